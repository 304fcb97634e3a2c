// Hot reload: from changed files to commands.
#include "brain/script_system.hpp"
#include "scene/files.hpp"
#include "scene/preset_files.hpp"
#include "scene/script_files.hpp"
#include "wits/scene.hpp"

#include <chrono>

namespace wits {
namespace {

/// Its name, and what it says.
std::pair<std::string, std::string> gistOf(const TimedCommand& timed) {
    if (const auto* define = std::get_if<Define>(&timed.command)) return {define->name, define->document.dump()};
    const auto* preset = std::get_if<DefinePreset>(&timed.command);
    return preset != nullptr ? std::pair("preset " + preset->name, preset->settings.dump())
                             : std::pair<std::string, std::string>();
}

} // namespace

struct Watcher::Files {
    struct File {
        /// Of the document that it holds; empty for a preset or the scene.
        std::string name;
        std::uint64_t taken = 0;
        std::uint64_t seen = 0;
        bool broken = false;
    };

    std::string scene;
    std::string folder;
    Registry registry;
    component::Settings::Scripts scriptSettings;
    /// By path.
    std::map<std::string, File> watched;
    /// The last good version of each definition, by its gist's name.
    std::map<std::string, TimedCommand> defined;
    std::chrono::steady_clock::time_point lookedAt;

    /// Answers whether it differs from the last of that name.
    bool take(const TimedCommand& timed) {
        const auto [key, text] = gistOf(timed);
        if (key.empty()) return false;
        const auto* define = std::get_if<Define>(&timed.command);
        if (!watched.contains(timed.file))
            watched[timed.file] = {define != nullptr ? define->name : "", scene::modificationStamp(timed.file),
                                   scene::modificationStamp(timed.file)};
        const bool differs = !defined.contains(key) || gistOf(defined[key]).second != text;
        defined[key] = timed;
        return differs;
    }

    Result<std::vector<TimedCommand>> read(const std::string& path, const std::string& name) {
        if (path == scene) {
            Result<Scene> again = readScene(path, registry);
            return again ? Result(std::move(again->setup)) : again.diagnostics();
        }
        Diagnostics problems;
        scene::Links links(registry, folder, problems);
        links.assets.scriptSettings = scriptSettings;
        for (const auto& [key, timed] : defined) {
            if (timed.file != path) links.know(timed);
        }
        if (name.empty()) {
            scene::addPresetFile(path, links, problems);
        } else if (brain::isScript(name)) {
            links.readScript(name);
            problems.add(links.problemsOfScript(name));
        } else {
            problems.add(links.assets.check(name));
        }
        links.resolve();
        return problems.errors() == 0 ? Result(links.definitions()) : problems;
    }

    void look(const std::string& path, File& file, std::vector<TimedCommand>& commands) {
        // A file that is missing may be in the middle of being saved by a rename.
        const std::uint64_t stamp = scene::modificationStamp(path);
        if (std::exchange(file.seen, stamp) != stamp || stamp == 0) return;
        const bool changed = std::exchange(file.taken, stamp) != stamp;
        // One that was rejected is tried again in silence, since what it lacked may have been written since.
        if (!changed && (!file.broken || path == scene)) return;

        Result<std::vector<TimedCommand>> read = this->read(path, file.name);
        const bool mended = std::exchange(file.broken, !read);
        if (!read) {
            if (!changed) return;
            const Diagnostics problems = read.diagnostics().placed(path, {});
            const Diagnostic& first = *std::ranges::find(problems, Severity::error, &Diagnostic::severity);
            commands.push_back({.file = first.file, .line = first.place.line, .problem = first.message});
            return;
        }
        // What a document names comes after it in the list, and must be defined before it.
        std::ranges::stable_partition(*read, [&](const TimedCommand& each) {
            return each.file != path && std::holds_alternative<Define>(each.command);
        });
        for (const TimedCommand& timed : *read) {
            if (take(timed) || (mended && timed.file == path && !gistOf(timed).first.empty()))
                commands.push_back(timed);
        }
    }
};

Watcher::Watcher(const Scene& scene, Registry registry)
    : files_(std::make_unique<Files>(
          Files{scene.file, scene.folder, std::move(registry), scene::scriptSettingsOf(scene.setup)})) {
    const scene::ScopedFileSystem store(files_->registry.files);
    files_->watched[scene.file] = {"", scene::modificationStamp(scene.file), scene::modificationStamp(scene.file)};
    for (const TimedCommand& timed : scene.setup) files_->take(timed);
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
    if (now - files_->lookedAt < std::chrono::duration<double>(settle.inSeconds())) return {};
    files_->lookedAt = now;
    const scene::ScopedFileSystem store(files_->registry.files);
    if (files_->registry.scripts) {
        for (const std::string& name : scene::scriptsIn(files_->folder))
            files_->watched.try_emplace(scene::joinPath(files_->folder, name), Files::File{name});
    }
    std::vector<TimedCommand> commands;
    // Modules first, since a brain that was saved with one may need it.
    for (const bool modules : {true, false}) {
        for (auto& [path, file] : files_->watched) {
            if (modules == (brain::isScript(file.name) && !file.name.starts_with(brain::brainsFolder)))
                files_->look(path, file, commands);
        }
    }
    return commands;
}

} // namespace wits
