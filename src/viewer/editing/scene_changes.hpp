#pragma once

#include "wits/scene.hpp"

namespace wits::viewer {

/// The commands that bring a running world from one version of its scene's nodes to another.
struct NodeChanges {
    /// Despawns and then spawns: a node that has changed is spawned again.
    std::vector<TimedCommand> commands;
    /// Whether a node has changed that cannot be despawned, because it has no name or holds settings of the whole
    /// world.
    bool isIncomplete = false;
};

NodeChanges changesBetween(const Scene& before, const Scene& after);

} // namespace wits::viewer
