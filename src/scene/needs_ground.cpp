#include "scene/needs_ground.hpp"

namespace wits {
namespace {

bool needsGround(const Component& component, Links& links) {
    return std::visit(
        [&]<class Kind>(const Kind& kind) {
            if constexpr (std::is_base_of_v<component::Logic, Kind>) {
                if (!links.isSound(Names::logic, kind.asset)) return false;
                const Result<Behavior> behavior = links.library.behavior(kind.asset);
                return behavior && walks(**behavior);
            } else if constexpr (std::is_same_v<Kind, component::Brain>) {
                if (kind.preset && !links.isSound(Names::preset, std::string(kind.preset.text()))) return false;
                const auto profile = links.presets.profile(kind);
                return profile && !kind.script && (*profile)->preset.move.walk > 0 && (*profile)->behavior &&
                       walks(*(*profile)->behavior);
            } else {
                return std::is_same_v<Kind, component::Patrol> || std::is_same_v<Kind, component::Chase> ||
                       std::is_same_v<Kind, component::Flee> || std::is_same_v<Kind, component::Spawner>;
            }
        },
        component.kind);
}

bool needsGround(const Node& node, Links& links) {
    return std::ranges::any_of(node.components, [&](const Component& each) { return needsGround(each, links); }) ||
           std::ranges::any_of(node.children, [&](const Node& child) { return needsGround(child, links); });
}

} // namespace

bool needsGround(const Command& command, Links& links) {
    if (const auto* spawn = std::get_if<Spawn>(&command)) return needsGround(spawn->node, links);
    if (const auto* set = std::get_if<SetComponent>(&command)) return needsGround(set->component, links);
    return std::holds_alternative<Walk>(command);
}

} // namespace wits
