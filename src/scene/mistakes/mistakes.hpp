// Warnings about a valid scene that probably does not do what its author meant.
#pragma once

#include "scene/compact_scene.hpp"
#include "world/world_inspector.hpp"

namespace wits::scene {

/// Returns the warnings for a scene. `world` must have been made from it, and not have been stepped.
Diagnostics findMistakes(const CompactScene& read, const World& world);
/// Returns the warnings for the goals of a behaviour that belongs to no scene.
Diagnostics findUnreachableGoals(const Program& program, const Json& document);

/// A component of a node that the scene spawns, at the start or from its timeline.
struct PlacedComponent {
    const Component& component;
    const Node& node;
    /// The file and line of the node or its outermost parent.
    std::string_view file;
    std::uint32_t line;
    /// The node's position, or nothing for a spawner's component.
    std::optional<Vec3> position;
    /// Whether the node exists when the scene starts.
    bool atStart;
    /// For a `brain` component, its preset with its settings applied.
    std::shared_ptr<const brain::ResolvedPreset> resolved{};

    template <class T>
    [[nodiscard]] const T* as() const {
        return std::get_if<T>(&component.kind);
    }
    /// For a `brain` component, returns whether it may do what a node of that kind does. A script or a game's own node
    /// may do anything.
    [[nodiscard]] bool mayRun(std::string_view kind) const;
};

/// What the checks share.
struct MistakeContext {
    const Scene& scene;
    const World& world;
    world::WorldInspector inspector{world};
    std::vector<PlacedComponent> components{};
    Diagnostics warnings{};

    /// Adds a warning at the node's line, with the node's name in front of `message`.
    void warn(const PlacedComponent& where, std::string_view message);
};

/// Checks that bodies, waypoints and crowds fit where they are put.
void checkPlacement(MistakeContext& context);
/// Checks for goals that no action can reach, and for schedules that nothing follows.
void checkDailyLife(MistakeContext& context, brain::AssetStore& assets);
/// Checks for abilities that a brain would not use.
void checkAbilities(MistakeContext& context);
/// Checks for tags, teams and entity names that look misspelt.
void checkSpelling(MistakeContext& context);

} // namespace wits::scene
