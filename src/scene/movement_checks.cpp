#include "scene/movement_checks.hpp"

namespace wits::scene {
namespace {

template <class T>
constexpr bool isSimpleBehavior =
    std::is_same_v<T, component::Patrol> || std::is_same_v<T, component::Chase> || std::is_same_v<T, component::Flee>;

bool needsNavigation(const Component& component, ReferenceResolver& resolver) {
    return std::visit(
        [&]<class T>(const T& kind) {
            if constexpr (std::is_base_of_v<component::Logic, T>) {
                if (!resolver.isValid(Names::logic, kind.asset)) return false;
                const Result<Behavior> behavior = resolver.assets.behavior(kind.asset);
                return behavior && brain::needsGround(**behavior);
            } else if constexpr (std::is_same_v<T, component::Brain>) {
                if (kind.preset && !resolver.isValid(Names::preset, std::string(kind.preset.text()))) return false;
                const auto resolved = resolver.presets.resolve(kind);
                return resolved && !kind.script && (*resolved)->preset.move.walk > 0 && (*resolved)->behavior &&
                       brain::needsGround(*(*resolved)->behavior);
            } else {
                return isSimpleBehavior<T> || std::is_same_v<T, component::Spawner>;
            }
        },
        component.kind);
}

bool hasMovementConflict(const std::vector<Component>& components, ReferenceResolver& resolver) {
    const Component* brain = nullptr;
    bool hasSimpleBehavior = false;
    for (const Component& each : components) {
        const auto* spawner = std::get_if<component::Spawner>(&each.kind);
        if (spawner != nullptr && hasMovementConflict(spawner->components, resolver)) return true;
        if (std::holds_alternative<component::Brain>(each.kind)) brain = &each;
        hasSimpleBehavior |= std::visit([]<class T>(const T&) { return isSimpleBehavior<T>; }, each.kind);
    }
    return hasSimpleBehavior && brain != nullptr && needsNavigation(*brain, resolver);
}

} // namespace

bool needsNavigation(const Node& node, ReferenceResolver& resolver) {
    return std::ranges::any_of(node.components,
                               [&](const Component& each) { return needsNavigation(each, resolver); }) ||
           std::ranges::any_of(node.children, [&](const Node& child) { return needsNavigation(child, resolver); });
}

bool hasChunk(const Node& node) {
    return std::ranges::any_of(node.components, isA<component::LevelChunk>) ||
           std::ranges::any_of(node.children, [](const Node& child) { return hasChunk(child); });
}

bool addsChunk(const Command& command) {
    if (const auto* spawn = std::get_if<Spawn>(&command)) return hasChunk(spawn->node);
    const auto* set = std::get_if<SetComponent>(&command);
    return set != nullptr && isA<component::LevelChunk>(set->component);
}

bool hasMovementConflict(const Node& node, ReferenceResolver& resolver) {
    return hasMovementConflict(node.components, resolver) ||
           std::ranges::any_of(node.children, [&](const Node& child) { return hasMovementConflict(child, resolver); });
}

bool needsNavigation(const Command& command, ReferenceResolver& resolver) {
    if (const auto* spawn = std::get_if<Spawn>(&command)) return needsNavigation(spawn->node, resolver);
    if (const auto* set = std::get_if<SetComponent>(&command)) return needsNavigation(set->component, resolver);
    return std::holds_alternative<Walk>(command);
}

} // namespace wits::scene
