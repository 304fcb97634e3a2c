#include "scene/level_world.hpp"

#include "core/text.hpp"
#include "nav/mesh_check.hpp"
#include "scene/level_file.hpp"
#include "world/world_access.hpp"

#include <fmt/format.h>

namespace wits::scene {
namespace {

/// Warns of each off-mesh link with an end in the air or in a wall, which would otherwise be ignored silently.
Diagnostics checkLinkEnds(const Navigation& navigation, nav::NavProvider& nav, const std::string& path) {
    const float radius = std::ranges::min(navigation.agentRadius);
    Diagnostics warnings;
    for (std::size_t index = 0; index < navigation.links.size(); ++index) {
        for (const auto& [key, end] :
             {std::pair{"from", navigation.links[index].from}, {"to", navigation.links[index].to}}) {
            const std::optional<Vec3> ground = nav.snap(end, radius);
            if (ground && std::abs(ground->y - end.y) <= radius + nav::snapDistance) continue;
            warnings.warning(
                path, {},
                fmt::format(R"(link {} is not used, since its "{}" is not near walkable ground)", index + 1, key));
        }
    }
    return warnings;
}

} // namespace

Result<World> makeWorldOn(const Navigation& navigation, const std::string& path, WorldOptions options) {
    Result<World> world = World::create(navigation, std::move(options));
    if (!world) return world.diagnostics().placed(path, {});
    if (navigation.triangles.empty()) return world;
    nav::NavProvider& nav = world::navProviderOf(*world);
    if (Random random(0); nav.randomPoint(random, {0}))
        return {*std::move(world), checkLinkEnds(navigation, nav, path)};
    return makeError(nav::explainMissingFloor(*world::levelGeometryOf(*world).mesh()), path);
}

Result<World> makeWorldOnFile(const std::string& path, const Json& settings) {
    const Result<Navigation> navigation = readLevelFile(path, settings);
    if (!navigation) return navigation.diagnostics();
    Result<World> world = makeWorldOn(*navigation, path);
    Diagnostics diagnostics = navigation.diagnostics();
    diagnostics.add(world.diagnostics());
    if (!world) return diagnostics;
    return {*std::move(world), std::move(diagnostics)};
}

} // namespace wits::scene
