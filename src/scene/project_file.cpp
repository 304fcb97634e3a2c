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

RegisteredNames readRegisteredNames(const std::string& projectFile, Diagnostics& diagnostics) {
    RegisteredNames names;
    FieldPass pass{diagnostics, projectFile, "registered"};
    const std::optional<Json> json = readJsonFile(projectFile, diagnostics);
    if (json && json->find("registered") != nullptr) readFields((*json)["registered"], names, pass);
    return names;
}

} // namespace

Json projectSchema(SchemaWriter& writer) {
    return writer.schemaOf<ProjectDocument>();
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
