#include "core/text.hpp"
#include "model/field_tables.hpp"
#include "scene/command_file.hpp"
#include "scene/files.hpp"
#include "scene/level_file.hpp"
#include "scene/preset_files.hpp"
#include "scene/project_file.hpp"
#include "scene/script_files.hpp"
#include "wits/scene.hpp"

namespace wits {
namespace {

bool isScene(const std::string& path) {
    return scene::hasAnySuffix(path, {".scene.json", ".project.json"});
}

bool isDocument(const std::string& path) {
    return scene::hasAnySuffix(path,
                               {".tree.json", ".machine.json", ".perception.json", ".factions.json", ".preset.json"});
}

/// Tells `links` of the presets and script settings that the files under a folder give. Their own checks report what
/// is wrong with them.
void survey(const std::string& folder, scene::Links& links) {
    Diagnostics ignored;
    FieldPass pass{ignored};
    pass.onOtherTag = [&](Fields& fields, std::string_view tag) {
        if (!equalIgnoringCase(tag, "presets")) return false;
        for (const Json::Member& each : (*fields.input())["definitions"].members())
            links.know({DefinePreset{each.key, each.value}});
        return false;
    };
    for (const std::string& path : scene::filesUnder(folder.empty() ? "." : folder)) {
        const bool isPreset = scene::hasSuffix(path, ".preset.json");
        const auto json =
            isPreset || scene::hasSuffix(path, ".scene.json") ? scene::readJsonFile(path, ignored) : std::nullopt;
        if (json && isPreset) links.know({DefinePreset{scene::presetNameOf(path), *json}});
        std::vector<Node> nodes;
        if (json && !isPreset) readFields((*json)["nodes"], nodes, pass);
        for (const Node& node : nodes) scene::takeScriptSettings(node, links.assets.scriptSettings);
    }
}

/// Checks files one by one. What the files of one folder share is read once.
class Checker {
public:
    Checker(const Registry& registry, const std::vector<std::string>& files) : registry_(registry) {
        for (const std::string& file : files) {
            if (isScene(file)) sceneFolders_.insert(scene::folderOf(file));
        }
    }

    void check(const std::string& path) {
        Diagnostics found;
        if (scene::isLevelFile(path)) {
            found = loadLevel(path, registry_).diagnostics();
        } else if (scene::hasSuffix(path, ".lua")) {
            found = checkScript(path);
        } else if (scene::hasSuffix(path, ".preset.json")) {
            found = checkPreset(path);
        } else if (scene::hasSuffix(path, ".jsonl")) {
            found = scene::checkCommandFile(path, registryFor(path));
        } else {
            found = isScene(path) ? checkScene(path) : checkDocument(path);
        }
        diagnostics.add(found.placed(path, {}));
    }

    Diagnostics diagnostics;

private:
    struct Folder {
        std::unique_ptr<scene::Links> links;
        bool surveyed = false;
    };

    const Registry& registryFor(const std::string& path) {
        const std::optional<std::string> folder = scene::projectFolderOf(path);
        if (!folder) return registry_;
        const auto [found, fresh] = registries_.try_emplace(*folder);
        if (fresh)
            found->second = scene::withStandIns(registry_, scene::projectFileIn(*folder).value_or(""), diagnostics);
        return found->second;
    }

    /// Outside a project, paths are relative to a scene; so take the nearest folder above that has one.
    [[nodiscard]] std::string assetFolderOf(const std::string& path) const {
        if (const auto project = scene::projectFolderOf(path)) return *project;
        for (std::string folder = scene::folderOf(path);; folder = scene::folderOf(folder)) {
            if (sceneFolders_.contains(folder)) return folder;
            if (folder == scene::folderOf(folder)) return scene::folderOf(path);
        }
    }

    scene::Links& linksFor(const std::string& path, const std::string& folder, bool needsSurvey) {
        auto& [links, surveyed] = folders_[folder];
        if (!links) {
            links = std::make_unique<scene::Links>(registryFor(path), folder, diagnostics);
            links->readScripts();
        }
        if (!surveyed && (needsSurvey || scene::isFolder(scene::joinPath(folder, "scripts")))) {
            survey(folder, *links);
            surveyed = true;
        }
        return *links;
    }

    Diagnostics checkScene(const std::string& path) {
        return loadScene(path, {.registry = registryFor(path)}).diagnostics();
    }

    Diagnostics checkScript(const std::string& path) {
        const std::string whole = scene::absolutePath(path);
        const std::size_t root = whole.rfind("/scripts/");
        if (root == std::string::npos)
            return makeError("a script lies under a folder called scripts, and a brain in scripts/brains", path);
        const std::string name = whole.substr(root + 1);
        const std::string folder =
            path.ends_with(name) ? path.substr(0, path.size() - name.size()) : whole.substr(0, root + 1);
        scene::Links& links = linksFor(path, folder, true);
        links.readScript(name);
        return links.problemsOfScript(name);
    }

    Diagnostics checkPreset(const std::string& path) {
        scene::Links& links = linksFor(path, assetFolderOf(path), true);
        Diagnostics found;
        if (const auto json = scene::readPresetFile(path, links, found))
            links.know({DefinePreset{scene::presetNameOf(path), *json}});
        links.presets.clearCache();
        links.resolve();
        return found;
    }

    Diagnostics checkDocument(const std::string& path) {
        Diagnostics found;
        std::optional<Json> json = scene::readJsonFile(path, found);
        if (!json) return found;
        if (!isDocument(path) && json->find("nodes") != nullptr) return checkScene(path);
        if (!isDocument(path) && (json->is(Json::Type::array) || json->find("do") != nullptr))
            return scene::checkCommandFile(path, registryFor(path));
        if (!isDocument(path) && json->find("component") != nullptr)
            return makeError(R"(this is one component: put it in the "components" of a node, and check that scene)",
                             path);
        brain::AssetStore& assets = linksFor(path, assetFolderOf(path), false).assets;
        assets.add(path, {std::move(*json), path});
        found.add(assets.check(path));
        assets.remove(path);
        return found;
    }

    const Registry& registry_;
    std::set<std::string> sceneFolders_;
    /// By project folder.
    std::map<std::string, Registry> registries_;
    /// By the folder that paths are relative to.
    std::map<std::string, Folder> folders_;
};

/// Those of its files that are ours.
std::vector<std::string> filesToCheck(const std::string& folder) {
    std::vector<std::string> files = scene::filesUnder(folder);
    const bool hasScenes = std::ranges::any_of(files, isScene);
    std::erase_if(files, [&](const std::string& file) {
        if (scene::hasSuffix(file, ".lua")) return scene::absolutePath(file).find("/scripts/") == std::string::npos;
        return !isScene(file) && !isDocument(file) && !scene::isLevelInFolder(file, hasScenes);
    });
    return files;
}

} // namespace

Diagnostics checkPath(const std::string& path, const Registry& registry) {
    return scene::reading(path, registry.files, [&] {
        const std::vector<std::string> files =
            scene::isFolder(path) ? filesToCheck(path) : std::vector{scene::joinPath({}, path)};
        if (files.empty())
            return makeError("there is no scene, tree, machine, preset, script or level in this folder", path);
        Checker checker(registry, files);
        for (const std::string& file : files) checker.check(file);
        checker.diagnostics.sort();
        return std::move(checker.diagnostics);
    });
}

} // namespace wits
