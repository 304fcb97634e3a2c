#include "scene/zone_settings.hpp"

#include "core/geometry.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits::scene {
namespace {

/// Returns what is wrong with a portal, or an empty string.
std::string problemOf(const Portal& portal, const ZoneSettings& zones) {
    for (const std::string& name : {portal.from, portal.to}) {
        if (zones.indexOf(name) == zones.scenes.size())
            return fmt::format(R"(names {}, which is not in "scenes")", inQuotes(name));
    }
    if (portal.from == portal.to) return "leads to its own scene";
    const Vec3 there = portal.position + zones.offsetBetween(zones.indexOf(portal.from), zones.indexOf(portal.to));
    if (std::max({std::abs(there.x), std::abs(there.y), std::abs(there.z)}) <= worldExtent) return {};
    return fmt::format("lies more than {} m from the origin of {}", worldExtent, inQuotes(portal.to));
}

} // namespace

bool isPlainName(std::string_view name) {
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    return !name.empty() && name.size() <= 64 && name.find_first_not_of(allowed) == std::string_view::npos;
}

std::size_t ZoneSettings::indexOf(const std::string& name) const {
    return static_cast<std::size_t>(std::ranges::find(scenes, name, &ZonedScene::name) - scenes.begin());
}

Vec3 ZoneSettings::offsetBetween(std::size_t from, std::size_t to) const {
    const Origin& a = scenes[from].origin;
    const Origin& b = scenes[to].origin;
    return {static_cast<float>(a.x - b.x), static_cast<float>(a.y - b.y), static_cast<float>(a.z - b.z)};
}

void describe(Fields& f, Origin& origin) {
    constexpr Bounds bounds = between(-1e6, 1e6, "m");
    if (const Json* input = f.input(); input != nullptr && input->items().size() == 3) {
        std::size_t index = 0;
        for (double* coordinate : {&origin.x, &origin.y, &origin.z}) f.item(index++, *coordinate);
        const double furthest = std::max({std::abs(origin.x), std::abs(origin.y), std::abs(origin.z)});
        if (furthest > bounds.most) f.fail("must be within 1000000 m of the world's origin");
        return;
    }
    f.add("x", origin.x, "The X coordinate", bounds);
    f.add("y", origin.y, "The Y coordinate", bounds);
    f.add("z", origin.z, "The Z coordinate", bounds);
}

void describe(Fields& f, ZonedScene& scene) {
    f.need("name", scene.name, "The name of the scene's zone, or the first part of the names of its zones");
    f.need("scene", scene.scene, "The path of the scene");
    f.add("origin", scene.origin, "Where the scene's own origin lies in the whole world");
    f.require(f.failed() || isPlainName(scene.name), "name", plainNameRule);
}

void describe(Fields& f, Portal& portal) {
    f.need("from", portal.from, "The name of the scene on one side");
    f.need("to", portal.to, "The name of the scene on the other side");
    f.need("position", portal.position, "The middle of the doorway's threshold, in the scene `from`");
    f.add("yaw", portal.yaw, "The direction that leads into the scene `to`: 0 is +Z, and 1.57 is +X",
          between(-7, 7, "radians"));
    f.add("width", portal.width, "The width of the doorway", above(0, "m", 2 * worldExtent));
}

void describe(Fields& f, ZoneSettings& zones) {
    f.add("size", zones.size, "The side of the squares that each scene is cut into; by default a scene is one zone",
          between(4, 2 * worldExtent, "m"));
    f.add("margin", zones.margin, "How far across a border entities are perceived; by default 32, or `size` if less",
          between(4, 1'024, "m"));
    f.add("sleeps", zones.sleeps, "Whether a zone stops while no player is near");
    f.add("scenes", zones.scenes, "The scenes of the world; by default only `entryScene`");
    f.add("portals", zones.portals, "The doorways between those scenes");
    if (f.failed()) return;
    f.require(zones.marginOrDefault() <= zones.size.value_or(INFINITY), "margin", R"(must not exceed "size")");
    for (const auto& [key, count] : {std::pair{"scenes", zones.scenes.size()}, {"portals", zones.portals.size()}})
        f.require(count <= limits::zones, key, fmt::format("is past the limit of {}", limits::zones));
    for (std::size_t index = 0; index < zones.scenes.size() && !f.failed(); ++index) {
        const std::string& name = zones.scenes[index].name;
        f.require(zones.indexOf(name) == index, "scenes", "has two called " + inQuotes(name));
    }
    for (std::size_t index = 0; index < zones.portals.size() && !f.failed(); ++index) {
        const std::string problem = problemOf(zones.portals[index], zones);
        f.require(problem.empty(), "portals", fmt::format("has a portal, number {}, that {}", index + 1, problem));
    }
}

} // namespace wits::scene
