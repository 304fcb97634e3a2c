#pragma once

#include "wits/scene.hpp"

namespace wits::scene {

/// Checks the syntax and fields of a command file. The names that it uses can be checked only against a scene.
Diagnostics checkCommandFile(const std::string& path, const Registry& registry);

/// Calls `read`, which reads commands for `scene` from the file `path` and returns them. It then checks what the
/// commands refer to, and adds the documents that they need to the scene's setup.
void readCommandsFor(Scene& scene, const Registry& registry, const std::string& path, Diagnostics& diagnostics,
                     const std::function<std::span<const TimedCommand>(FieldPass&)>& read);

} // namespace wits::scene
