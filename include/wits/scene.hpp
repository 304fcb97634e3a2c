// Loading scenes and other files. Paths are UTF-8. A load reports all the errors that it finds, not only the first.
#pragma once

#include "wits/world.hpp"

namespace wits {

/// A virtual file system, such as a game's archive. If `Registry::files` is set, every file that is loaded with that
/// registry comes from it. Paths are those written in scenes, joined with `/`, with inner `.` and `..` segments
/// resolved.
struct GameFiles {
    /// Must return the contents of a file, or `std::nullopt` if it does not exist.
    std::function<std::optional<std::string>(const std::string& path)> read;
    /// Must return the paths of all files under a folder, recursively. It is needed only for Lua scripts and for
    /// checking whole folders.
    std::function<std::vector<std::string>(const std::string& folder)> list;
};

/// A parsed scene together with every file that it refers to, so `makeWorld` reads no files.
struct Scene {
    /// The name given in the scene file.
    std::string name;
    /// The path of the scene file.
    std::string file;
    /// The folder that the scene's paths are relative to: the nearest enclosing project folder, or else the scene's
    /// own.
    std::string folder;
    /// The static level geometry.
    Navigation navigation;
    /// The commands that define the scene's documents and spawn its nodes.
    std::vector<TimedCommand> setup;
    /// The commands of the scene's `timeline` component, which are applied as the world runs.
    std::vector<TimedCommand> timeline;
};

/// Reads a scene. `path` is a scene file, a project folder whose project file has an `entryScene`, or a level file. The
/// objects of a Tiled map or a glTF file then become the scene's nodes. `registry` supplies the game's code that the
/// scene can refer to.
Result<Scene> readScene(const std::string& path, const Registry& registry = {});
/// Like `readScene`, for a scene in memory. `path` is used in diagnostics, and to locate the files that the scene
/// refers to.
Result<Scene> parseScene(std::string_view text, const std::string& path = {}, const Registry& registry = {});

/// Creates a world at time 0, with the scene's nodes spawned and its timeline scheduled. Fails if any setup command is
/// rejected.
Result<World> makeWorld(const Scene& scene, WorldOptions options = {});

/// Does what `readScene` and then `makeWorld` do, in less memory.
Result<World> loadScene(const std::string& path, WorldOptions options = {});

/// Reads a file of timed commands for `scene`, in JSON Lines or as one JSON array. Documents that the commands refer to
/// are added to `scene.setup`, so call it before `makeWorld`.
Result<std::vector<TimedCommand>> readCommands(const std::string& path, Scene& scene, const Registry& registry = {});

/// Converts one JSON command, such as `{"do": "despawn", "entity": "Guard"}`. The only file that it reads is that of
/// a `level_chunk`.
Result<TimedCommand> readCommand(const Json& command);
/// Like the above, and also accepts the custom commands, components and preset blocks of `registry`.
Result<TimedCommand> readCommand(const Json& command, const Registry& registry);

/// Hot reload: detects changes to the files of a scene's behaviour trees, state machines, presets and scripts.
class Watcher {
public:
    Watcher(const Scene& scene, Registry registry);
    Watcher(Watcher&& other) noexcept;
    Watcher& operator=(Watcher&& other) noexcept;
    ~Watcher();

    /// Returns commands, to pass to `World::schedule`, for the files that have changed and then stayed unchanged for
    /// `settle` of real time. A valid file produces a `reloaded` event, and an invalid one a `rejected` event. The
    /// files are checked at most once per `settle`, so it can be called on every frame.
    [[nodiscard]] std::vector<TimedCommand> poll(Duration settle = Duration::seconds(0.1));

private:
    struct Files;
    std::unique_ptr<Files> files_;
};

/// Creates a world from a level file, such as a map, a heightmap or a mesh, with default settings and without its
/// objects. Any other path is loaded as a whole scene.
Result<World> loadLevel(const std::string& path, const Registry& registry = {});

/// Reads a level file as a chunk for streaming, and does the work that spawning it would otherwise do in a step, such
/// as baking a mesh. It may be called on a loading thread.
Result<component::LevelChunk> readChunk(const std::string& path, const Registry& registry = {});

/// Validates one file, or every Wits file under a folder, together with the files that they refer to.
Diagnostics checkPath(const std::string& path, const Registry& registry = {});

} // namespace wits
