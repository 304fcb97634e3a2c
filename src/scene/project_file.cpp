#include "scene/project_file.hpp"

#include "core/custom_fields.hpp"
#include "scene/files.hpp"
#include "scene/schemas.hpp"
#include "scene/stubs.hpp"

namespace wits::scene {
namespace {

struct ProjectDocument {
    std::string entryScene;
    RegisteredNames registered;
};

void describe(Fields& f, ProjectDocument& project) {
    f.need("entryScene", project.entryScene, "The path of the scene to run");
    f.add("registered", project.registered,
          "The names that the game's code registers, which `wits check` accepts without validation");
    f.ignoreOtherKeys(); // Other keys belong to the game engine.
}

/// Loading a scene ignores the zones, so a game does not link the code that reads them.
struct ZonedProjectDocument : ProjectDocument {
    ZoneSettings zones;
};

void describe(Fields& f, ZonedProjectDocument& project) {
    describe(f, static_cast<ProjectDocument&>(project));
    f.add("zones", project.zones, "How `wits serve` divides the world");
}

RegisteredNames readRegisteredNames(const std::string& projectFile, Diagnostics& diagnostics) {
    RegisteredNames names;
    FieldPass pass{diagnostics, projectFile, "registered"};
    const std::optional<Json> json = readJsonFile(projectFile, diagnostics);
    if (json && json->find("registered") != nullptr) readFields((*json)["registered"], names, pass);
    return names;
}

} // namespace

Json projectSchema(SchemaWriter& writer) {
    return writer.schemaOf<ZonedProjectDocument>();
}

Result<EntryScene> readEntryScene(const std::string& projectFile) {
    Diagnostics diagnostics;
    ProjectDocument project;
    const std::optional<Json> json = readJsonFile(projectFile, diagnostics);
    if (!json || !readFields(*json, project, diagnostics, projectFile) || diagnostics.errors() > 0) return diagnostics;
    std::string path = joinPath(folderOf(projectFile), project.entryScene);
    Result<std::string> text = readFile(path);
    if (!text) return text.diagnostics().placed(projectFile, (*json)["entryScene"].place());
    return EntryScene{std::move(path), *std::move(text)};
}

Result<ZoneSettings> readZoneSettings(const std::string& path) {
    const std::optional<std::string> projectFile = isFolder(path) ? projectFileIn(path) : path;
    if (!projectFile || !hasSuffix(*projectFile, ".project.json")) return ZoneSettings{.scenes = {{"", path}}};
    Diagnostics diagnostics;
    ZonedProjectDocument project;
    const std::optional<Json> json = readJsonFile(*projectFile, diagnostics);
    if (!json || !readFields(*json, project, diagnostics, *projectFile)) return diagnostics;
    std::vector<ZonedScene>& scenes = project.zones.scenes;
    for (std::size_t index = 0; index < scenes.size(); ++index) {
        std::string& scene = scenes[index].scene;
        scene = joinPath(folderOf(*projectFile), scene);
        if (isFile(scene)) continue;
        const Place place = (*json)["zones"]["scenes"].items()[index]["scene"].place();
        diagnostics.add(readFile(scene).diagnostics().placed(*projectFile, place));
    }
    if (diagnostics.errors() > 0) return diagnostics;
    if (scenes.empty()) scenes.push_back({"", *projectFile});
    return {std::move(project.zones), std::move(diagnostics)};
}

Registry withStubs(Registry registry, const std::string& projectFile, Diagnostics& diagnostics) {
    return withStubs(std::move(registry), readRegisteredNames(projectFile, diagnostics));
}

std::vector<std::string> missingGameCode(const std::string& scenePath, const Registry& registry) {
    const std::optional<std::string> folder = isFolder(scenePath) ? scenePath : projectFolderOf(scenePath);
    const std::optional<std::string> projectFile = folder ? projectFileIn(*folder) : std::nullopt;
    if (!projectFile) return {};
    Diagnostics ignored; // Reading the scene reports these.
    const RegisteredNames names = readRegisteredNames(*projectFile, ignored);
    const detail::Extensions& types = registry.extensions;
    const auto isRegistered = [&](const std::string& name) {
        return registry.logic.contains(name) || registry.kinds.contains(name) || registry.tactics.contains(name) ||
               registry.queryTests.contains(name) || findCustomType(types.components, name) != nullptr ||
               findCustomType(types.commands, name) != nullptr || findCustomType(types.presetBlocks, name) != nullptr;
    };
    std::vector<std::string> missing;
    for (const auto* list : {&names.brains, &names.kinds, &names.states, &names.tactics, &names.components,
                             &names.commands, &names.presetBlocks, &names.queryTests})
        std::ranges::remove_copy_if(*list, std::back_inserter(missing), isRegistered);
    return missing;
}

} // namespace wits::scene
