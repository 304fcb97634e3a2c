#include "core/text.hpp"
#include "scene/files.hpp"
#include "scene/level_file.hpp"
#include "scene/preset_files.hpp"
#include "scene/script_files.hpp"
#include "wits/scene.hpp"

namespace wits {
namespace {

bool isScene(const std::string& path) {
    return hasSuffix(path, ".scene.json") || hasSuffix(path, ".project.json");
}

bool isDocument(const std::string& path) {
    return std::ranges::any_of(
        std::array{".tree.json", ".machine.json", ".perception.json", ".factions.json", ".preset.json"},
        [&](const char* suffix) { return hasSuffix(path, suffix); });
}

/// Outside a project, paths are relative to a scene; so take the nearest folder above that has one.
std::string assetFolderOf(const std::string& path, const std::vector<std::string>& sceneFolders) {
    if (const auto project = projectFolderOf(path)) return *project;
    std::optional<std::string> nearest;
    for (const std::string& folder : sceneFolders) {
        const bool holdsIt = folder.empty() || path.starts_with(folder + "/");
        if (holdsIt && (!nearest || folder.size() > nearest->size())) nearest = folder;
    }
    return nearest.value_or(folderOf(path));
}

/// Its base may be any of the presets that lie beside it.
Diagnostics checkPreset(const std::string& path, const Registry& registry, const std::string& folder) {
    Diagnostics diagnostics;
    Links links(registry, folder, diagnostics);
    links.readScripts();
    for (const std::string& other : filesUnder(folderOf(path).empty() ? "." : folderOf(path))) {
        Diagnostics ignored;
        const auto json =
            other != path && hasSuffix(other, ".preset.json") ? readJsonFile(other, ignored) : std::nullopt;
        if (json) links.presets.add(presetNameOf(other), *json);
    }
    diagnostics.add(readPresetFile(path, links));
    links.resolve();
    return diagnostics;
}

Diagnostics checkScript(const std::string& path, const Registry& registry) {
    const std::string whole = absolutePath(path);
    const std::size_t root = whole.rfind("/scripts/");
    if (root == std::string::npos)
        return problem("a script lies under a folder called scripts, and a brain in scripts/brains", path);
    const std::string name = whole.substr(root + 1);
    const std::string folder =
        path.ends_with(name) ? path.substr(0, path.size() - name.size()) : whole.substr(0, root + 1);
    const Result<std::string> text = readScript(folder, name);
    if (!text) return text.diagnostics();
    Diagnostics diagnostics;
    Links links(registry, folder, diagnostics);
    links.library.scriptSettings = scriptSettingsUnder(folder);
    for (const std::string& other : scriptsIn(folder)) {
        if (const Result<std::string> module = readScript(folder, other))
            links.library.add(other, {*module, joinPath(folder, other)});
    }
    links.library.add(name, {*text, joinPath(folder, name)});
    return links.library.check(name);
}

Diagnostics checkFile(const std::string& path, const Registry& registry, const std::vector<std::string>& sceneFolders) {
    if (isLevelFile(path)) return loadLevel(path, registry).diagnostics();
    if (hasSuffix(path, ".lua")) return checkScript(path, registry);
    if (isScene(path)) return loadScene(path, {.registry = registry}).diagnostics();

    if (hasSuffix(path, ".preset.json")) return checkPreset(path, registry, assetFolderOf(path, sceneFolders));

    Diagnostics diagnostics;
    std::optional<Json> json = readJsonFile(path, diagnostics);
    if (!json) return diagnostics;
    if (!isDocument(path) && json->find("nodes") != nullptr)
        return loadScene(path, {.registry = registry}).diagnostics();
    Links links(registry, assetFolderOf(path, sceneFolders), diagnostics);
    links.readScripts();
    links.library.add(path, {std::move(*json), path});
    const Diagnostics found = links.library.check(path);
    diagnostics.add(found);
    return diagnostics;
}

} // namespace

Diagnostics checkPath(const std::string& path, const Registry& registry) {
    const ReadingFrom store(registry.files);
    std::vector<std::string> files{joinPath({}, path)};
    if (isFolder(path)) {
        files = filesUnder(path);
        const bool hasScenes = std::ranges::any_of(files, isScene);
        std::erase_if(files, [&](const std::string& file) {
            if (hasSuffix(file, ".lua")) return absolutePath(file).find("/scripts/") == std::string::npos;
            return !isScene(file) && !isDocument(file) && !isLevelInFolder(file, hasScenes);
        });
        if (files.empty())
            return problem("there is no scene, tree, machine, preset, script or level in this folder", path);
    }
    std::vector<std::string> sceneFolders;
    for (const std::string& file : files) {
        if (isScene(file)) sceneFolders.push_back(folderOf(file));
    }
    Diagnostics diagnostics;
    for (const std::string& file : files) diagnostics.add(checkFile(file, registry, sceneFolders).placed(file, {}));
    diagnostics.sort();
    return diagnostics;
}

} // namespace wits
