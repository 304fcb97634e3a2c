// Reads commands from JSON, and from command files in which each line holds a command or a list of commands.
#include "scene/command_file.hpp"

#include "core/json_parse.hpp"
#include "model/field_tables.hpp"
#include "scene/chunk_file.hpp"
#include "scene/files.hpp"
#include "scene/reference_resolver.hpp"
#include "scene/script_files.hpp"
#include "wits/scene.hpp"

namespace wits::scene {
namespace {

std::vector<TimedCommand> parseCommands(const std::string& text, const std::string& path, FieldPass& pass) {
    std::vector<TimedCommand> commands;
    for (const Json& line : parseJsonLines(text, path, pass.diagnostics)) {
        for (const Json& each : line.is(Json::Type::array) ? line.items() : std::span(&line, 1)) {
            readFields(each, commands.emplace_back(), pass);
        }
    }
    return commands;
}

Result<std::vector<TimedCommand>> readCommandFile(const std::string& path, Scene& scene, const Registry& registry) {
    const Result<std::string> text = readFile(path);
    if (!text) return text.diagnostics();
    Diagnostics diagnostics;
    std::vector<TimedCommand> commands;
    readCommandsFor(scene, registry, path, diagnostics, [&](FieldPass& pass) -> std::span<const TimedCommand> {
        return commands = parseCommands(*text, path, pass);
    });
    diagnostics.sort();
    if (diagnostics.errors() > 0) return diagnostics;
    return {std::move(commands), std::move(diagnostics)};
}

} // namespace

void readCommandsFor(Scene& scene, const Registry& registry, const std::string& path, Diagnostics& diagnostics,
                     const std::function<std::span<const TimedCommand>(FieldPass&)>& read) {
    ReferenceResolver resolver(registry, scene.folder, diagnostics);
    resolver.inCommands = true;
    resolver.assets.scriptSettings = scriptSettingsOf(scene.setup);
    for (const TimedCommand& timed : scene.setup) resolver.declare(timed);
    resolver.readScripts();
    FieldPass pass{diagnostics, path};
    resolver.observe(pass);

    const std::span<const TimedCommand> commands = read(pass);
    resolver.declareUnchecked(scene.timeline);
    resolver.declareUnchecked(commands);
    resolver.resolve();
    if (diagnostics.errors() > 0) return;
    const std::vector<TimedCommand> definitions = resolver.definitions();
    scene.setup.insert(scene.setup.end(), definitions.begin(), definitions.end());
}

Diagnostics checkCommandFile(const std::string& path, const Registry& registry) {
    const Result<std::string> text = readFile(path);
    Diagnostics diagnostics = text.diagnostics();
    FieldPass pass{.diagnostics = diagnostics, .file = path, .extensions = &registry.extensions};
    readChunkFilesIn(pass, projectFolderOf(path).value_or(folderOf(path)));
    if (text) parseCommands(*text, path, pass);
    return diagnostics;
}

} // namespace wits::scene

namespace wits {

Result<TimedCommand> readCommand(const Json& command) {
    return readCommand(command, {});
}

Result<TimedCommand> readCommand(const Json& command, const Registry& registry) {
    TimedCommand timed;
    Diagnostics diagnostics;
    FieldPass pass{.diagnostics = diagnostics, .extensions = &registry.extensions};
    const scene::ScopedFileSystem fileSystem(registry.files);
    scene::readChunkFilesIn(pass, {});
    if (!readFields(command, timed, pass)) return diagnostics;
    return {std::move(timed), std::move(diagnostics)};
}

Result<std::vector<TimedCommand>> readCommands(const std::string& path, Scene& scene, const Registry& registry) {
    return scene::runReader(path, registry.files, [&] { return scene::readCommandFile(path, scene, registry); });
}

} // namespace wits
