#include "playtest/audit/vantage_points.hpp"

namespace wits::playtest {
namespace {

/// Two vantages are at least this many metres apart.
constexpr float vantageSpacing = 8;

/// Goes through `places` from the NPC outward, and returns the vantage numbered `rank` among those that `tryPlace`
/// makes.
template <class TryPlace>
std::optional<Vantage> pickVantage(const Bot& bot, std::vector<Vec3> places, int rank, TryPlace tryPlace) {
    const Vec3 npc = bot.npcPose().position;
    std::ranges::stable_sort(places, {}, [&](Vec3 place) { return lengthSquared(place - npc); });
    std::vector<Vantage> found;
    for (const Vec3 place : places) {
        const auto isClose = [&](const Vantage& each) { return length(each.stances.front() - place) < vantageSpacing; };
        if (std::ranges::any_of(found, isClose)) continue;
        if (std::optional<Vantage> vantage = tryPlace(place)) found.push_back(*std::move(vantage));
        if (std::ssize(found) > rank) break;
    }
    return found.empty() ? std::nullopt : std::optional(found[static_cast<std::size_t>(rank) % found.size()]);
}

std::vector<Vec3> samplesNearNpc(const Bot& bot, float distance) {
    std::vector<Vec3> places;
    bot.ground.forEachNear(bot.npcPose().position, distance,
                           [&](std::size_t sample) { places.push_back(bot.ground.points()[sample]); });
    return places;
}

/// Adds points along the edge of a box's top, from where a player can shoot down. On a grid no box is walkable ground.
void addBoxTop(const level::Level& level, const level::Obstacle& obstacle, std::vector<Vec3>& places) {
    constexpr float minHalfWidth = 0.2F;
    constexpr float inset = 0.2F;
    const level::Obb& box = obstacle.box;
    if (obstacle.isDoor || !obstacle.blocksPassage(Passage::walk) || std::min(box.half.x, box.half.z) < minHalfWidth)
        return;
    const Vec3 centre = raised(flat(box.centre), box.bounds().high.y);
    const std::array<Vec3, 4> corners = box.footprint();
    for (std::size_t side = 0; side < corners.size(); ++side) {
        const Vec3 from = raised(flat(corners.at(side)), centre.y);
        const Vec3 to = raised(flat(corners.at((side + 1) % corners.size())), centre.y);
        const int count = std::clamp(ceilToInt(length(to - from) / 1.5F), 2, 200);
        const Vec3 inward = normalized(centre - lerp(from, to, 0.5F)) * inset;
        for (int index = 0; index < count; ++index) {
            const Vec3 place = lerp(from, to, (static_cast<float>(index) + 0.5F) / static_cast<float>(count)) + inward;
            if (!level.encloses(place, 1.8F) && level.isClear(raised(place, 0.1F), raised(place, 1.8F), Passage::walk))
                places.push_back(place);
        }
    }
}

/// Returns the nearest place that the NPC can walk to and that a player on `perch` can shoot at.
std::optional<Vec3> findFootOfPerch(const Bot& bot, Vec3 perch, const std::vector<bool>& isReachable) {
    constexpr float maxGap = 12;
    constexpr float maxHeight = 8;
    std::optional<Vec3> foot;
    bot.ground.forEachNear(perch, maxGap, [&](std::size_t sample) {
        const Vec3 point = bot.ground.points()[sample];
        if (!isReachable[sample] || std::abs(point.y - perch.y) > maxHeight) return;
        if ((!foot || lengthSquared(point - perch) < lengthSquared(*foot - perch)) && bot.canShoot(perch, point))
            foot = point;
    });
    return foot;
}

/// Returns whether walls close in on both sides of a point, and the way is open along them.
bool isChokePoint(const level::Level& level, Vec3 point) {
    constexpr float maxHalfWidth = 1.6F;
    const auto isOpen = [&](Vec3 offset) {
        return level.isClear(raised(point, 0.7F), raised(point + offset, 0.7F), Passage::walk);
    };
    return std::ranges::any_of(std::array{0.F, pi / 4, pi / 2, 3 * pi / 4}, [&](float yaw) {
        const Vec3 across = forward(yaw) * maxHalfWidth;
        const Vec3 along = forward(yaw + pi / 2) * 3;
        return !isOpen(across) && !isOpen(-across) && isOpen(along) && isOpen(-along);
    });
}

} // namespace

std::optional<Vantage> findPerch(const Bot& bot, int rank) {
    const std::span<const Vec3> ground = bot.ground.points();
    std::vector<bool> isReachable(ground.size());
    std::vector<Vec3> places;
    for (const level::Obstacle& obstacle : bot.inspector.level().obstacles())
        addBoxTop(bot.inspector.level(), obstacle, places);
    std::erase_if(places, [&](Vec3 place) { return bot.npcCanReach(place); });
    for (std::size_t sample = 0; sample < ground.size(); ++sample) {
        isReachable[sample] = bot.npcCanReach(ground[sample]);
        if (!isReachable[sample] && !bot.inspector.level().encloses(ground[sample], 1.8F))
            places.push_back(ground[sample]);
    }
    // The search for a foot is costly, so it is made once for each cube of this side, in metres.
    constexpr float cube = 2;
    std::set<std::array<int, 3>> tried;
    return pickVantage(bot, places, rank, [&](Vec3 perch) -> std::optional<Vantage> {
        if (!tried.insert({floorToInt(perch.x / cube), floorToInt(perch.y / cube), floorToInt(perch.z / cube)}).second)
            return std::nullopt;
        const std::optional<Vec3> foot = findFootOfPerch(bot, perch, isReachable);
        if (!foot) return std::nullopt;
        Vantage vantage{{perch}, *foot};
        std::ranges::copy_if(places, std::back_inserter(vantage.stances), [&](Vec3 other) {
            return groundDistance(other, perch) < 4 && std::abs(other.y - perch.y) < 0.5F &&
                   bot.inspector.level().isClear(raised(perch, 0.7F), raised(other, 0.7F), Passage::walk);
        });
        return vantage;
    });
}

std::optional<Vantage> findDoorway(const Bot& bot, int rank) {
    return pickVantage(bot, samplesNearNpc(bot, 40), rank, [&](Vec3 place) -> std::optional<Vantage> {
        if (!isChokePoint(bot.inspector.level(), place) || !bot.isOnNpcsGround(place)) return std::nullopt;
        return Vantage{{place}, place};
    });
}

std::optional<Vantage> findLeashEdge(const Bot& bot, int rank) {
    const senses::Sensor* sensor = bot.inspector.sensor(bot.npcSlot());
    if (sensor == nullptr || sensor->territory.leash == nullptr) return std::nullopt;
    return pickVantage(bot, samplesNearNpc(bot, 150), rank, [&](Vec3 place) -> std::optional<Vantage> {
        const Vec3 edge = sensor->territory.nearest(place);
        const float gap = groundDistance(edge, place) - bot.npcReach();
        if (gap < 1 || gap > 3 || !bot.isOnNpcsGround(place) || !bot.canShoot(place, edge)) return std::nullopt;
        return Vantage{{place}, place};
    });
}

} // namespace wits::playtest
