#include "scene/project_file.hpp"

#include "core/custom_fields.hpp"
#include "scene/files.hpp"
#include "scene/schemas.hpp"
#include "wits/tactics.hpp"

namespace wits::scene {
namespace {

struct RegisteredNames {
    std::vector<std::string> brains;
    std::vector<std::string> kinds;
    std::vector<std::string> states;
    std::vector<std::string> tactics;
    std::vector<std::string> components;
    std::vector<std::string> commands;
    std::vector<std::string> presetBlocks;
    std::vector<std::string> queryTests;
};

void describe(Fields& f, RegisteredNames& names) {
    f.add("brains", names.brains, "The names of brains, behaviour trees and state machines");
    f.add("kinds", names.kinds, "The names of action and condition node types");
    f.add("states", names.states, "The names of state types");
    f.add("tactics", names.tactics, "The names of squad tactics");
    f.add("components", names.components, "Custom components");
    f.add("commands", names.commands, "Custom commands");
    f.add("presetBlocks", names.presetBlocks, "Custom preset blocks");
    f.add("queryTests", names.queryTests, "Custom tests of position queries");
}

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

struct Stub {};

void describe(Fields& f, Stub& /*kind*/) {
    f.ignoreOtherKeys();
}

struct StubAction : Stub {
    static Status tick(Tick& /*tick*/) { return Status::running; }
};

struct StubState : Stub {
    static Symbol update(Tick& /*tick*/) { return {}; }
};

struct StubCommand : Stub {
    static std::optional<std::string> apply(Tick& /*tick*/) { return std::nullopt; }
};

struct StubTactic final : Tactic {
    void plan(Fight& /*fight*/) const override {}
};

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
    const RegisteredNames names = readRegisteredNames(projectFile, diagnostics);
    const std::shared_ptr<const detail::Leaf> action = detail::leafOf(StubAction{});
    for (const std::string& name : names.brains) registry.logic.try_emplace(name, Tree{{.kind = name, .code = action}});
    for (const std::string& name : names.kinds) registry.kinds.try_emplace(name, action);
    for (const std::string& name : names.states) registry.kinds.try_emplace(name, detail::leafOf(StubState{}));
    for (const std::string& name : names.tactics) registry.tactics.try_emplace(name, std::make_shared<StubTactic>());
    for (const std::string& name : names.queryTests)
        registry.queryTests.try_emplace(name, [](const Mind& /*mind*/, Vec3 /*point*/) { return 0.F; });
    const detail::Extensions real = registry.extensions;
    for (const std::string& name : names.components) {
        if (findCustomType(real.components, name) == nullptr) registry.addComponent<Stub>(name);
    }
    for (const std::string& name : names.commands) {
        if (findCustomType(real.commands, name) == nullptr) registry.addCommand<StubCommand>(name);
    }
    for (const std::string& name : names.presetBlocks) {
        if (findCustomType(real.presetBlocks, name) == nullptr) registry.addPresetBlock<Stub>(name);
    }
    return registry;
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
