// Hot reload: polls a scene's files, and turns their changes into commands that redefine documents and presets.
#include "brain/script_system.hpp"
#include "scene/definition_key.hpp"
#include "scene/files.hpp"
#include "scene/preset_files.hpp"
#include "scene/script_files.hpp"
#include "wits/scene.hpp"

#include <chrono>

namespace wits {

struct Watcher::Files {
    struct File {
        /// The name of the document in the file. It is empty for a preset and for the scene.
        std::string name;
        /// The file's modification stamp when it was last read.
        std::uint64_t loadedStamp = 0;
        /// The stamp at the last poll. A file is read only once its stamp is the same in two polls (debouncing).
        std::uint64_t seenStamp = 0;
        /// The last read found errors.
        bool broken = false;
    };

    std::string scene;
    std::string folder;
    Registry registry;
    component::Settings::Scripts scriptSettings;
    /// The watched files, by path.
    std::map<std::string, File> watched;
    /// The last valid version of each definition, by its key from `definitionIn`.
    std::map<std::string, TimedCommand> defined;
    std::chrono::steady_clock::time_point lastPollAt;

    /// Stores a definition and watches its file. Returns whether it differs from the previous one with the same key.
    bool recordDefinition(const TimedCommand& timed) {
        const auto [key, json] = scene::definitionIn(timed);
        if (key.empty()) return false;
        const auto* define = std::get_if<Define>(&timed.command);
        if (!watched.contains(timed.file))
            watched[timed.file] = {define != nullptr ? define->name : "", scene::modificationStamp(timed.file),
                                   scene::modificationStamp(timed.file)};
        const bool differs = !defined.contains(key) || scene::definitionIn(defined[key]).second->dump() != json->dump();
        defined[key] = timed;
        return differs;
    }

    Result<std::vector<TimedCommand>> read(const std::string& path, const std::string& name) {
        if (path == scene) {
            Result<Scene> reloaded = readScene(path, registry);
            return reloaded ? Result(std::move(reloaded->setup)) : reloaded.diagnostics();
        }
        Diagnostics problems;
        scene::ReferenceResolver resolver(registry, folder, problems);
        resolver.assets.scriptSettings = scriptSettings;
        for (const auto& [key, timed] : defined) {
            if (timed.file != path) resolver.declare(timed);
        }
        if (name.empty()) {
            scene::addPresetFile(path, resolver, problems);
        } else if (brain::isScript(name)) {
            resolver.readScript(name);
            problems.add(resolver.scriptDiagnostics(name));
        } else {
            problems.add(resolver.assets.check(name));
        }
        resolver.resolve();
        return problems.errors() == 0 ? Result(resolver.definitions()) : problems;
    }

    void pollFile(const std::string& path, File& file, std::vector<TimedCommand>& commands) {
        // A file that is missing may be in the middle of being saved by a rename.
        const std::uint64_t stamp = scene::modificationStamp(path);
        if (std::exchange(file.seenStamp, stamp) != stamp || stamp == 0) return;
        const bool changed = std::exchange(file.loadedStamp, stamp) != stamp;
        // A broken file is retried without new errors, since a file that it needs may have been written in the
        // meantime.
        if (!changed && (!file.broken || path == scene)) return;

        Result<std::vector<TimedCommand>> read = this->read(path, file.name);
        const bool fixed = std::exchange(file.broken, !read);
        if (!read) {
            if (!changed) return;
            const Diagnostics problems = read.diagnostics().placed(path, {});
            const Diagnostic& first = *std::ranges::find(problems, Severity::error, &Diagnostic::severity);
            commands.push_back({.file = first.file, .line = first.place.line, .problem = first.message});
            return;
        }
        // A document's dependencies come after it in the list, but must be defined before it.
        std::ranges::stable_partition(*read, [&](const TimedCommand& each) {
            return each.file != path && std::holds_alternative<Define>(each.command);
        });
        for (const TimedCommand& timed : *read) {
            if (recordDefinition(timed) || (fixed && timed.file == path && !scene::definitionIn(timed).first.empty()))
                commands.push_back(timed);
        }
    }
};

Watcher::Watcher(const Scene& scene, Registry registry)
    : files_(std::make_unique<Files>(
          Files{scene.file, scene.folder, std::move(registry), scene::scriptSettingsOf(scene.setup)})) {
    const scene::ScopedFileSystem fileSystem(files_->registry.files);
    files_->watched[scene.file] = {"", scene::modificationStamp(scene.file), scene::modificationStamp(scene.file)};
    for (const TimedCommand& timed : scene.setup) files_->recordDefinition(timed);
    for (const std::string& name :
         files_->registry.scripts ? scene::scriptsIn(scene.folder) : std::vector<std::string>()) {
        const std::string path = scene::joinPath(scene.folder, name);
        files_->watched.try_emplace(path,
                                    Files::File{name, scene::modificationStamp(path), scene::modificationStamp(path)});
    }
}

Watcher::Watcher(Watcher&& other) noexcept = default;
Watcher& Watcher::operator=(Watcher&& other) noexcept = default;
Watcher::~Watcher() = default;

std::vector<TimedCommand> Watcher::poll(Duration settle) {
    const auto now = std::chrono::steady_clock::now();
    if (now - files_->lastPollAt < std::chrono::duration<double>(settle.inSeconds())) return {};
    files_->lastPollAt = now;
    const scene::ScopedFileSystem fileSystem(files_->registry.files);
    if (files_->registry.scripts) {
        for (const std::string& name : scene::scriptsIn(files_->folder))
            files_->watched.try_emplace(scene::joinPath(files_->folder, name), Files::File{name});
    }
    std::vector<TimedCommand> commands;
    // Lua modules go first, since a brain that was saved at the same time may require one.
    for (const bool modules : {true, false}) {
        for (auto& [path, file] : files_->watched) {
            if (modules == (brain::isScript(file.name) && !file.name.starts_with(brain::brainsFolder)))
                files_->pollFile(path, file, commands);
        }
    }
    return commands;
}

} // namespace wits
