// A scene as it is read. A command is four times the size of a node, so a loader that needs no `Scene` works on this.
#pragma once

#include "wits/scene.hpp"

namespace wits::scene {

/// A node at the top level of a scene file, or an object of its level file.
struct SceneNode {
    Node node;
    Symbol file;
    std::uint32_t line = 0;
};

inline TimedCommand spawnOf(SceneNode placed) {
    return {Spawn{std::move(placed.node)}, {}, std::string(placed.file.text()), placed.line};
}

struct CompactScene {
    /// Its `setup` holds only the definitions, and not the commands that spawn `nodes` after them.
    Scene scene;
    std::vector<SceneNode> nodes;
};

/// Reads what `readScene` reads.
Result<CompactScene> readCompactScene(const std::string& path, const Registry& registry);

/// Like the public `makeWorld`, and spawns `nodes` after the scene's setup commands.
Result<World> makeWorldWith(const Scene& scene, std::span<const SceneNode> nodes, WorldOptions options);

} // namespace wits::scene
