// The "keep" scene in tests/compat/keep: a small castle with a little of every kind of saved state.
#pragma once

#include "wits/scene.hpp"
#include "wits/scripts.hpp"

#include <stdexcept>

namespace wits {

template <class T>
T orThrow(Result<T> result) {
    if (!result) throw std::runtime_error(result.diagnostics().text());
    return *std::move(result);
}

inline WorldOptions withLua(ScriptOptions scripts = {}) {
    WorldOptions options;
    orThrow(addScripts(options.registry, std::move(scripts)));
    return options;
}

inline const Scene& keepScene() {
    static const Scene scene = [] {
        Scene read = orThrow(readScene(WITS_SOURCE "/tests/compat/keep", withLua().registry));
        // A save says where its waiting commands were written, and a fixture must not hold one machine's folders.
        for (TimedCommand& command : read.timeline) command.file = "keep.scene.json";
        return read;
    }();
    return scene;
}

/// After this many steps the scene has a fight, an arrow in the air, an open gate and an entry in persistent memory.
inline constexpr int keepIsBusyAfter = 90;

inline void stepTimes(World& world, int steps) {
    for (; steps > 0; --steps) world.step(Duration::hz(30));
}

/// Returns the keep scene's world after that many steps at 30 Hz.
inline World keepAfter(int steps, WorldOptions options = withLua()) {
    World world = orThrow(makeWorld(keepScene(), std::move(options)));
    stepTimes(world, steps);
    return world;
}

} // namespace wits
