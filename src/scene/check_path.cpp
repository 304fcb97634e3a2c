// Implements `checkPath`, which validates one file, or every Wits file under a folder.
#include "core/text.hpp"
#include "model/field_tables.hpp"
#include "scene/command_file.hpp"
#include "scene/files.hpp"
#include "scene/level_file.hpp"
#include "scene/mistakes/mistakes.hpp"
#include "scene/preset_files.hpp"
#include "scene/project_file.hpp"
#include "scene/script_files.hpp"
#include "scene/test_file.hpp"
#include "wits/scene.hpp"

namespace wits {
namespace {

bool isScene(const std::string& path) {
    return scene::hasAnySuffix(path, {".scene.json", ".project.json"});
}

bool isDocument(const std::string& path) {
    return scene::hasAnySuffix(
        path, {".tree.json", ".machine.json", ".perception.json", ".factions.json", ".preset.json", ".query.json"});
}

/// Declares to `resolver` the presets and script settings in the files under a folder. Errors in those files are
/// ignored here, because each file's own check reports them.
void scanFolder(const std::string& folder, scene::ReferenceResolver& resolver) {
    Diagnostics ignored;
    FieldPass pass{ignored};
    pass.onOtherTag = [&](Fields& fields, std::string_view tag) {
        if (!equalIgnoringCase(tag, "presets")) return false;
        for (const Json::Member& each : (*fields.input())["definitions"].members())
            resolver.declare({DefinePreset{each.key, each.value}});
        return false;
    };
    for (const std::string& path : scene::filesUnder(folder.empty() ? "." : folder)) {
        const bool isPreset = scene::hasSuffix(path, ".preset.json");
        const auto json =
            isPreset || scene::hasSuffix(path, ".scene.json") ? scene::readJsonFile(path, ignored) : std::nullopt;
        if (json && isPreset) resolver.declare({DefinePreset{scene::presetNameOf(path), *json}});
        std::vector<Node> nodes;
        if (json && !isPreset) readFields((*json)["nodes"], nodes, pass);
        for (const Node& node : nodes) scene::collectScriptSettings(node, resolver.assets.scriptSettings);
    }
}

/// Checks files one at a time. The scripts and presets that a folder's files share are read only once.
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
            found = scene::canHoldObjects(path) ? checkScene(path) : loadLevel(path, registry_).diagnostics();
        } else if (scene::hasSuffix(path, ".lua")) {
            found = checkScript(path);
        } else if (scene::hasSuffix(path, ".preset.json")) {
            found = checkPreset(path);
        } else if (scene::hasSuffix(path, ".test.json")) {
            found = checkTest(path);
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
        std::unique_ptr<scene::ReferenceResolver> resolver;
        bool scanned = false;
    };

    const Registry& registryFor(const std::string& path) {
        const std::optional<std::string> folder = scene::projectFolderOf(path);
        if (!folder) return registry_;
        const auto [found, inserted] = registries_.try_emplace(*folder);
        if (inserted)
            found->second = scene::withStubs(registry_, scene::projectFileIn(*folder).value_or(""), diagnostics);
        return found->second;
    }

    /// Returns the folder that a file's asset paths are relative to: its project's folder, or else the nearest folder
    /// at or above it that holds a scene, or else its own folder.
    [[nodiscard]] std::string assetFolderOf(const std::string& path) const {
        if (const auto project = scene::projectFolderOf(path)) return *project;
        for (std::string folder = scene::folderOf(path);; folder = scene::folderOf(folder)) {
            if (sceneFolders_.contains(folder)) return folder;
            if (folder == scene::folderOf(folder)) return scene::folderOf(path);
        }
    }

    scene::ReferenceResolver& resolverFor(const std::string& path, const std::string& folder, bool needsScan) {
        auto& [resolver, scanned] = folders_[folder];
        if (!resolver) {
            resolver = std::make_unique<scene::ReferenceResolver>(registryFor(path), folder, diagnostics);
            resolver->readScripts();
        }
        if (!scanned && (needsScan || scene::isFolder(scene::joinPath(folder, "scripts")))) {
            scanFolder(folder, *resolver);
            scanned = true;
        }
        return *resolver;
    }

    Diagnostics checkScene(const std::string& path) {
        const Result<scene::CompactScene> read = scene::readCompactScene(path, registryFor(path));
        Diagnostics found = read.diagnostics();
        if (!read) return found;
        found.add(scene::readZoneSettings(path).diagnostics());
        const Result<World> world = scene::makeWorldWith(read->scene, read->nodes, {.registry = registryFor(path)});
        found.add(world.diagnostics());
        if (world) found.add(scene::findMistakes(*read, *world));
        return found;
    }

    Diagnostics checkTest(const std::string& path) {
        Diagnostics ignored; // Reading the test reports these.
        const std::string scenePath = scene::scenePathOf(path, scene::readJsonFile(path, ignored).value_or(Json()));
        return scene::readTestFile(path, registryFor(scene::projectFileIn(scenePath).value_or(scenePath)))
            .diagnostics();
    }

    Diagnostics checkScript(const std::string& path) {
        const std::string absolute = scene::absolutePath(path);
        const std::size_t root = absolute.rfind("/scripts/");
        if (root == std::string::npos)
            return makeError("a script lies under a folder called scripts, and a brain in scripts/brains", path);
        const std::string name = absolute.substr(root + 1);
        const std::string folder =
            path.ends_with(name) ? path.substr(0, path.size() - name.size()) : absolute.substr(0, root + 1);
        scene::ReferenceResolver& resolver = resolverFor(path, folder, true);
        resolver.readScript(name);
        return resolver.scriptDiagnostics(name);
    }

    Diagnostics checkPreset(const std::string& path) {
        scene::ReferenceResolver& resolver = resolverFor(path, assetFolderOf(path), true);
        Diagnostics found;
        if (const auto json = scene::readPresetFile(path, resolver, found))
            resolver.declare({DefinePreset{scene::presetNameOf(path), *json}});
        resolver.presets.clearCache();
        resolver.resolve();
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
        brain::AssetStore& assets = resolverFor(path, assetFolderOf(path), false).assets;
        assets.add(path, {std::move(*json), path});
        found.add(assets.check(path));
        // In a scene, smart objects may offer more actions, so the scene's own check covers its trees.
        if (sceneFolders_.empty() && !scene::projectFolderOf(path) && found.errors() == 0) {
            if (const Result<Behavior> behavior = assets.behavior(path))
                found.add(scene::findUnreachableGoals(**behavior, assets.documents().at(path).json));
        }
        assets.remove(path);
        return found;
    }

    const Registry& registry_;
    std::set<std::string> sceneFolders_;
    /// The registry of each project folder, with stubs for the game's code.
    std::map<std::string, Registry> registries_;
    /// The state of each asset folder. See `assetFolderOf`.
    std::map<std::string, Folder> folders_;
};

/// Returns the files under a folder that Wits can check.
std::vector<std::string> filesToCheck(const std::string& folder) {
    std::vector<std::string> files = scene::filesUnder(folder);
    const bool hasScenes = std::ranges::any_of(files, isScene);
    std::erase_if(files, [&](const std::string& file) {
        if (scene::hasSuffix(file, ".lua")) return scene::absolutePath(file).find("/scripts/") == std::string::npos;
        return !isScene(file) && !isDocument(file) && !scene::hasSuffix(file, ".test.json") &&
               !scene::isLevelInFolder(file, hasScenes);
    });
    return files;
}

} // namespace

Diagnostics checkPath(const std::string& path, const Registry& registry) {
    return scene::runReader(path, registry.files, [&] {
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
