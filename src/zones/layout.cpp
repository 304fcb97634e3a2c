#include "zones/layout.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "model/entities.hpp"

#include <fmt/format.h>

namespace wits::zones {
namespace {

/// How far a doorway reaches past its threshold, and above and below it, in metres.
constexpr float doorwayDepth = 4;
constexpr float doorwayHeight = 3;

int squaresAlong(float extent, std::optional<float> size) {
    return size && extent > 0 ? std::max(1, ceilToInt(extent / *size - 1e-3F)) : 1;
}

} // namespace

float Doorway::depthOf(Vec3 point) const {
    const float depth = dot(point - position, outward);
    const bool isInside = depth < doorwayDepth && std::abs(point.y - position.y) < doorwayHeight &&
                          groundDistance(point - outward * depth, position) < width / 2;
    return isInside ? depth : -1;
}

bool Doorway::isPassedBy(Vec3 from, Vec3 to) const {
    const float before = dot(from - position, outward) - 1;
    const float after = dot(to - position, outward) - 1;
    return before < 0 && after >= 0 && depthOf(lerp(from, to, before / (before - after))) >= 0;
}

float Doorway::distanceTo(Vec3 point) const {
    if (depthOf(point) >= 0) return 0;
    return dot(point - position, outward) < 0 ? std::max(0.F, length(point - position) - width / 2) : INFINITY;
}

Result<Layout> Layout::of(scene::ZoneSettings settings, std::span<const level::Aabb> bounds) {
    Layout layout;
    layout.settings_ = std::move(settings);
    const scene::ZoneSettings& given = layout.settings_;
    for (const level::Aabb& box : bounds) {
        const Grid grid{layout.size(), box.empty() ? Vec3{} : box.low, squaresAlong(box.size().x, given.size),
                        squaresAlong(box.size().z, given.size)};
        if (std::cmp_greater(layout.size() + std::int64_t{grid.columns} * grid.rows, limits::zones))
            return makeError(fmt::format(R"("zones" is past the limit of {} zones; raise its "size")", limits::zones));
        layout.grids_.push_back(grid);
        for (int index = 0; index < grid.columns * grid.rows; ++index)
            layout.addZone(layout.grids_.size() - 1, index % grid.columns, index / grid.columns);
    }
    for (const scene::Portal& portal : given.portals) {
        const std::size_t from = given.indexOf(portal.from);
        const std::size_t to = given.indexOf(portal.to);
        for (const std::size_t side : {from, to}) {
            const Vec3 place = flat(portal.position + given.offsetBetween(from, side));
            if (bounds[side].empty() || bounds[side].flattened().grown({1, 0, 1}).contains(place)) continue;
            return makeError(fmt::format(
                "the portal from {} to {} is at x = {}, z = {} of {}, which is outside that scene's level",
                inQuotes(portal.from), inQuotes(portal.to), place.x, place.z, inQuotes(given.scenes[side].name)));
        }
        layout.addDoorway(from, {portal.position, forward(portal.yaw), portal.width, to});
        layout.addDoorway(to,
                          {portal.position + given.offsetBetween(from, to), -forward(portal.yaw), portal.width, from});
    }
    return layout;
}

void Layout::addZone(std::size_t scene, int column, int row) {
    constexpr float far = 1e30F;
    const Grid& grid = grids_[scene];
    const auto line = [&](float start, int index, int count) {
        if (index == 0 || index == count) return index == 0 ? -far : far;
        return start + *settings_.size * static_cast<float>(index);
    };
    ZoneInfo zone{settings_.scenes[scene].name, scene};
    if (settings_.size) zone.name += fmt::format("{}{}_{}", zone.name.empty() ? "" : "_", column, row);
    if (zone.name.empty()) zone.name = "main";
    zone.region = {{line(grid.corner.x, column, grid.columns), -far, line(grid.corner.z, row, grid.rows)},
                   {line(grid.corner.x, column + 1, grid.columns), far, line(grid.corner.z, row + 1, grid.rows)}};
    for (int z = std::max(0, row - 1); z < std::min(grid.rows, row + 2); ++z) {
        for (int x = std::max(0, column - 1); x < std::min(grid.columns, column + 2); ++x) {
            if (x != column || z != row) zone.neighbours.push_back({grid.first + z * grid.columns + x});
        }
    }
    zones_.push_back(std::move(zone));
}

void Layout::addDoorway(std::size_t from, const Doorway& doorway) {
    // Each side belongs to the zone just inside its threshold, in case the portal lies on a line of the grid.
    const Vec3 inside = doorway.position - doorway.outward;
    const ZoneId there =
        zoneAt(doorway.leadsTo, doorway.position + doorway.outward + settings_.offsetBetween(from, doorway.leadsTo));
    std::vector<Neighbour>& neighbours = zones_[zoneAt(from, inside)].neighbours;
    auto found = std::ranges::find(neighbours, there, &Neighbour::zone);
    if (found == neighbours.end()) found = neighbours.insert(found, {there});
    found->doorways.push_back(doorway);
    grids_[from].doorways.push_back(doorway);
}

std::optional<ZoneId> Layout::find(std::string_view name) const {
    const auto found = std::ranges::find(zones_, name, &ZoneInfo::name);
    return found != zones_.end() ? std::optional(static_cast<ZoneId>(found - zones_.begin())) : std::nullopt;
}

ZoneId Layout::zoneAt(std::size_t scene, Vec3 point) const {
    const Grid& grid = grids_[scene];
    const Vec3 cell = (point - grid.corner) / settings_.size.value_or(INFINITY);
    return grid.first + std::clamp(floorToInt(cell.z), 0, grid.rows - 1) * grid.columns +
           std::clamp(floorToInt(cell.x), 0, grid.columns - 1);
}

Vec3 Layout::offsetBetween(ZoneId from, ZoneId to) const {
    return settings_.offsetBetween(zones_[from].scene, zones_[to].scene);
}

float Layout::distanceTo(const Neighbour& neighbour, Vec3 point) const {
    if (neighbour.doorways.empty()) return zones_[neighbour.zone].distanceTo(point);
    float nearest = INFINITY;
    for (const Doorway& doorway : neighbour.doorways) nearest = std::min(nearest, doorway.distanceTo(point));
    return nearest;
}

const Doorway* Layout::doorwayToward(std::size_t from, std::size_t to) const {
    // A breadth-first search, in which each scene inherits the first doorway of the way that reached it.
    std::vector<const Doorway*> firstStep(grids_.size());
    std::vector<std::size_t> reached{from};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const Doorway& doorway : grids_[reached[next]].doorways) {
            if (doorway.leadsTo == from || firstStep[doorway.leadsTo] != nullptr) continue;
            firstStep[doorway.leadsTo] = next == 0 ? &doorway : firstStep[reached[next]];
            reached.push_back(doorway.leadsTo);
        }
    }
    return firstStep[to];
}

std::optional<ZoneId> Layout::neighbourToward(ZoneId from, Vec3 point) const {
    std::optional<ZoneId> nearest;
    for (const auto& [zone, doorways] : zones_[from].neighbours) {
        if (doorways.empty() && (!nearest || zones_[zone].distanceTo(point) < zones_[*nearest].distanceTo(point)))
            nearest = zone;
    }
    return nearest;
}

std::optional<ZoneId> Layout::neighbourThrough(ZoneId from, const Doorway& doorway) const {
    for (const auto& [zone, doorways] : zones_[from].neighbours) {
        if (zones_[zone].scene == doorway.leadsTo &&
            std::ranges::count(doorways, doorway.position, &Doorway::position) > 0)
            return zone;
    }
    return neighbourToward(from, doorway.position - doorway.outward);
}

bool Layout::isSceneNode(Entity entity) const {
    return (entity.id >> Entities::idRangeBits) - 1 < grids_.size();
}

std::size_t Layout::homeSceneOf(Entity entity) const {
    const std::uint64_t range = (entity.id >> Entities::idRangeBits) - 1;
    if (range < grids_.size()) return static_cast<std::size_t>(range);
    return range - grids_.size() < size() ? zones_[static_cast<ZoneId>(range - grids_.size())].scene : 0;
}

} // namespace wits::zones
