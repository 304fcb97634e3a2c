// Reading files. Paths are UTF-8, and every problem is listed in one pass.
#pragma once

#include "wits/world.hpp"

namespace wits {

/// A game's own store of files, such as an archive or memory. Put it in `Registry::files`, and everything that is read
/// with that registry comes from it. Paths are as scenes spell them, joined with `/` and with no `.` or `..` left
/// inside.
struct GameFiles {
    /// Nothing, if there is no such file.
    std::function<std::optional<std::string>(const std::string& path)> read;
    /// The paths of all the files under a folder, however deep. Only Lua scripts and whole folders need it.
    std::function<std::vector<std::string>(const std::string& folder)> list;
};

/// A scene with all that it names read in, so that making a world of it touches no file.
struct Scene {
    std::string name;
    std::string file;
    /// What its paths are relative to: the nearest project folder above it, or else its own.
    std::string folder;
    Navigation navigation;
    /// Defines its documents and spawns its nodes.
    std::vector<TimedCommand> setup;
    std::vector<TimedCommand> timeline;
};

/// `path` is a scene file, or a project folder that names an `entryScene`.
Result<Scene> readScene(const std::string& path, const Registry& registry = {});
/// The same from memory. `path` names it in diagnostics, and says where the files that it names are.
Result<Scene> parseScene(std::string_view text, const std::string& path = {}, const Registry& registry = {});

/// A world with the scene's nodes in it, at time 0.
Result<World> makeWorld(const Scene& scene, WorldOptions options = {});

/// `readScene`, and then `makeWorld`.
Result<World> loadScene(const std::string& path, WorldOptions options = {});

/// Timed commands for `scene`, as JSON Lines or one array. The documents that they name are added to its `setup`.
Result<std::vector<TimedCommand>> readCommands(const std::string& path, Scene& scene, const Registry& registry = {});

/// One command, such as `{"do": "despawn", "entity": "Guard"}`. It reads no file that the command names.
Result<TimedCommand> readCommand(const Json& command);

/// Notices when the files of a scene's trees, machines, presets and scripts change.
class Watcher {
public:
    Watcher(const Scene& scene, Registry registry);
    Watcher(Watcher&& other) noexcept;
    Watcher& operator=(Watcher&& other) noexcept;
    ~Watcher();

    /// Commands to schedule, for the files that have changed and then stayed the same for `settle` by the wall clock. A
    /// good file gives `reloaded` and a bad one `rejected`. It looks at the disk at most once in that time.
    [[nodiscard]] std::vector<TimedCommand> poll(Duration settle = Duration::seconds(0.1));

private:
    struct Files;
    std::unique_ptr<Files> files_;
};

/// A world with the ground of a map file, or all of a scene.
Result<World> loadLevel(const std::string& path, const Registry& registry = {});

/// Checks one file, or every file of ours under a folder, and all that they name.
Diagnostics checkPath(const std::string& path, const Registry& registry = {});

} // namespace wits
