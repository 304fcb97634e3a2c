// A warren of rooms in which four guards lose a player. A benchmark and a test share it.
#pragma once

#include "core/random.hpp"
#include "wits/wits.hpp"

namespace wits {

class Warren {
public:
    static constexpr int roomsPerSide = 7;
    /// The size of a room with one of its walls, in cells of 1 m.
    static constexpr int pitch = 7;

    /// The `search` settings of the squad's shared search, of the default lone one, and of a lone one that is tuned to
    /// cover the hiding places.
    static constexpr const char* shared = R"({"time": 60})";
    static constexpr const char* alone = R"({"time": 60, "spots": 4})";
    static constexpr const char* aloneAndTuned = R"({"time": 60, "spots": 12, "radius": 25})";

    Warren(std::uint64_t seed, const char* search, std::uint64_t hidingSeed = 0)
        : world(*World::create({.rows = rowsOf(seed)}, {.seed = seed})) {
        const Vec3 origin{pitch * 3.5F, 0, pitch * 3.5F};
        component::Brain guard{.preset = "guard", .squad = "Watch"};
        guard.settings.set("search", *Json::parse(search));
        for (const Vec3 offset : {Vec3{-1, 0, -1}, Vec3{1, 0, -1}, Vec3{-1, 0, 1}, Vec3{1, 0, 1}})
            guards.push_back(world.send(Spawn{{.transform = {origin + offset}, .components = {guard}}}).entity);
        world.step({});
        hidingPlace = findHidingPlace(origin, hashCombine(seed, hidingSeed));
        player = world.send(Spawn{{.transform = {hidingPlace}, .components = {component::Player{}}}}).entity;
        for (const Entity each : guards) world.send(Alert{each, player, origin});
    }

    /// Steps once, and returns whether any guard now senses the player.
    bool step() {
        world.step(Duration::hz(30));
        return std::ranges::any_of(guards, [&](Entity guard) {
            return std::ranges::any_of(world.spots(guard),
                                       [&](const Spot& spot) { return spot.inView || spot.touching; });
        });
    }

    /// Returns when a guard spots or touches the player, or nothing if they have all given up.
    std::optional<double> secondsToFind() {
        const auto hasFound = [&](Entity guard) { return std::ranges::any_of(world.spots(guard), &Spot::present); };
        const auto hasGivenUp = [&](Entity guard) { return world.bearing(guard).state == "patrol"; };
        while (world.now().inSeconds() < 1 || !std::ranges::all_of(guards, hasGivenUp)) {
            if (step() && std::ranges::any_of(guards, hasFound)) return world.now().inSeconds();
            if (world.now().inSeconds() > 66) break;
        }
        return std::nullopt;
    }

    World world;
    std::vector<Entity> guards;
    Entity player;
    Vec3 hidingPlace;

private:
    /// Every room has a pillar, and a doorway in most of its walls. A doorway joins it to the room above or to its
    /// left.
    static std::vector<std::string> rowsOf(std::uint64_t seed) {
        constexpr std::size_t side = roomsPerSide * pitch + 1;
        Random random(seed);
        std::vector<std::string> rows(side, std::string(side, '#'));
        for (std::size_t top = 0; top + 1 < side; top += pitch) {
            for (std::size_t left = 0; left + 1 < side; left += pitch) {
                for (std::size_t z = top + 1; z < top + pitch; ++z)
                    rows[z].replace(left + 1, pitch - 1, pitch - 1, '.');
                const bool isCentral = top == left && top == std::size_t{pitch} * (roomsPerSide / 2);
                const std::size_t pillarRow = top + 2 + random.below(3);
                if (!isCentral) rows[pillarRow][left + 2 + random.below(3)] = '#';
                const std::uint32_t shape = random.below(4);
                if (top > 0 && (left == 0 || shape != 0)) rows[top][left + 1 + random.below(pitch - 1)] = '.';
                if (left > 0 && (top == 0 || shape != 1)) rows[top + 1 + random.below(pitch - 1)][left] = '.';
            }
        }
        return rows;
    }

    /// Returns a random place 10 to 25 m from the origin by path, out of sight of it.
    [[nodiscard]] Vec3 findHidingPlace(Vec3 origin, std::uint64_t seed) const {
        for (Random random(seed);;) {
            const Path path = world.findPath(origin, origin + random.inDisc(25));
            float metres = 0;
            for (std::size_t end = 1; end < path.points.size(); ++end)
                metres += length(path.points[end] - path.points[end - 1]);
            if (path.status == Path::Status::found && metres >= 10 && metres <= 25 &&
                !world.clear(origin + Vec3{0, 1, 0}, path.points.back() + Vec3{0, 1, 0}))
                return path.points.back();
        }
    }
};

} // namespace wits
