#include "scene/needs_ground.hpp"

namespace wits::scene {
namespace {

template <class Kind>
constexpr bool isHabit = std::is_same_v<Kind, component::Patrol> || std::is_same_v<Kind, component::Chase> ||
                         std::is_same_v<Kind, component::Flee>;

bool needsGround(const Component& component, Links& links) {
    return std::visit(
        [&]<class Kind>(const Kind& kind) {
            if constexpr (std::is_base_of_v<component::Logic, Kind>) {
                if (!links.isSound(Names::logic, kind.asset)) return false;
                const Result<Behavior> behavior = links.assets.behavior(kind.asset);
                return behavior && brain::walks(**behavior);
            } else if constexpr (std::is_same_v<Kind, component::Brain>) {
                if (kind.preset && !links.isSound(Names::preset, std::string(kind.preset.text()))) return false;
                const auto profile = links.presets.resolve(kind);
                return profile && !kind.script && (*profile)->preset.move.walk > 0 && (*profile)->behavior &&
                       brain::walks(*(*profile)->behavior);
            } else {
                return isHabit<Kind> || std::is_same_v<Kind, component::Spawner>;
            }
        },
        component.kind);
}

bool needsGround(const Node& node, Links& links) {
    return std::ranges::any_of(node.components, [&](const Component& each) { return needsGround(each, links); }) ||
           std::ranges::any_of(node.children, [&](const Node& child) { return needsGround(child, links); });
}

bool isPulledTwoWays(const std::vector<Component>& components, Links& links) {
    const Component* brain = nullptr;
    bool hasHabit = false;
    for (const Component& each : components) {
        const auto* spawner = std::get_if<component::Spawner>(&each.kind);
        if (spawner != nullptr && isPulledTwoWays(spawner->components, links)) return true;
        if (std::holds_alternative<component::Brain>(each.kind)) brain = &each;
        hasHabit |= std::visit([]<class Kind>(const Kind&) { return isHabit<Kind>; }, each.kind);
    }
    return hasHabit && brain != nullptr && needsGround(*brain, links);
}

} // namespace

bool isPulledTwoWays(const Node& node, Links& links) {
    return isPulledTwoWays(node.components, links) ||
           std::ranges::any_of(node.children, [&](const Node& child) { return isPulledTwoWays(child, links); });
}

bool needsGround(const Command& command, Links& links) {
    if (const auto* spawn = std::get_if<Spawn>(&command)) return needsGround(spawn->node, links);
    if (const auto* set = std::get_if<SetComponent>(&command)) return needsGround(set->component, links);
    return std::holds_alternative<Walk>(command);
}

} // namespace wits::scene
