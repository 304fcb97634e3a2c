// Where each zone lies, and which zones it borders.
#pragma once

#include "level/box.hpp"
#include "scene/zone_settings.hpp"

namespace wits::zones {

/// The index of a zone in its `Layout`.
using ZoneId = std::uint32_t;

/// One side of a portal, in the coordinates of the scene on that side.
struct Doorway {
    Vec3 position;
    /// The direction that leads out of the scene.
    Vec3 outward;
    float width = 0;
    std::size_t leadsTo = 0;

    /// Returns how many metres a point is past the threshold, or a negative number if it is not in the doorway.
    [[nodiscard]] float depthOf(Vec3 point) const;
    /// Returns whether a straight move leads out through the doorway.
    [[nodiscard]] bool isPassedBy(Vec3 from, Vec3 to) const;
    /// Returns the distance to a point, which is infinite if the point cannot be seen through the doorway.
    [[nodiscard]] float distanceTo(Vec3 point) const;
};

struct Neighbour {
    ZoneId zone = 0;
    /// It is empty for a zone of the same scene.
    std::vector<Doorway> doorways;
};

struct ZoneInfo {
    std::string name;
    std::size_t scene = 0;
    /// The zone's part of its scene, at any height. The outer zones extend without limit.
    level::Aabb region;
    std::vector<Neighbour> neighbours;

    [[nodiscard]] float distanceTo(Vec3 point) const { return length(region.nearestTo(point) - point); }
};

class Layout {
public:
    /// `bounds` has the extent of each scene of `settings`. It fails if there are too many zones.
    static Result<Layout> of(scene::ZoneSettings settings, std::span<const level::Aabb> bounds);

    [[nodiscard]] const scene::ZoneSettings& settings() const { return settings_; }
    [[nodiscard]] float margin() const { return settings_.marginOrDefault(); }
    /// Returns how far past its border a zone keeps a character that has companions, in metres.
    [[nodiscard]] float slack() const { return margin() / 4; }
    [[nodiscard]] ZoneId size() const { return static_cast<ZoneId>(zones_.size()); }
    const ZoneInfo& operator[](ZoneId zone) const { return zones_[zone]; }
    [[nodiscard]] std::optional<ZoneId> find(std::string_view name) const;
    [[nodiscard]] ZoneId zoneAt(std::size_t scene, Vec3 point) const;
    /// Returns what must be added to a position in one zone to give the same place in another.
    [[nodiscard]] Vec3 offsetBetween(ZoneId from, ZoneId to) const;
    /// Returns the distance from a point of a zone to one of that zone's neighbours.
    [[nodiscard]] float distanceTo(const Neighbour& neighbour, Vec3 point) const;
    /// Returns the first doorway on the way through the fewest portals from one scene to another, or null.
    [[nodiscard]] const Doorway* doorwayToward(std::size_t from, std::size_t to) const;
    /// Returns the neighbour of a zone that is next on the way to a point of its scene, if it has any there.
    [[nodiscard]] std::optional<ZoneId> neighbourToward(ZoneId from, Vec3 point) const;
    /// Returns the neighbour of a zone that is next on the way through one of its scene's doorways.
    [[nodiscard]] std::optional<ZoneId> neighbourThrough(ZoneId from, const Doorway& doorway) const;

    // Each scene's nodes, and each zone's later entities, take their ids from a range of their own.

    [[nodiscard]] static int idRangeOfScene(std::size_t scene) { return static_cast<int>(scene) + 1; }
    [[nodiscard]] int idRangeOfZone(ZoneId zone) const { return idRangeOfScene(grids_.size() + zone); }
    /// Returns the scene in which an entity was spawned.
    [[nodiscard]] std::size_t homeSceneOf(Entity entity) const;
    /// Returns whether an entity is a node of a scene file, which every zone of that scene starts with if it is
    /// scenery.
    [[nodiscard]] bool isSceneNode(Entity entity) const;

private:
    struct Grid {
        ZoneId first = 0;
        Vec3 corner;
        int columns = 1;
        int rows = 1;
        std::vector<Doorway> doorways;
    };

    void addZone(std::size_t scene, int column, int row);
    void addDoorway(std::size_t from, const Doorway& doorway);

    scene::ZoneSettings settings_;
    std::vector<Grid> grids_;
    std::vector<ZoneInfo> zones_;
};

} // namespace wits::zones
