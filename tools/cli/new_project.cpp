// `wits new`.
#include "core/text.hpp"
#include "registry.hpp"
#include "scene/files.hpp"
#include "scene/schemas.hpp"
#include "subcommands.hpp"
#include "terminal.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits::cli {
namespace {

/// Maps each file's path to its contents.
using ProjectFiles = std::map<std::string, std::string>;

std::string schemaPath(std::string_view kind) {
    return fmt::format("schemas/{}.schema.json", kind);
}

/// Returns the files of the manor example, each with a `$schema` key added.
ProjectFiles starterFiles() {
    ProjectFiles files{
#include "starter.inc"
    };
    for (auto& [path, text] : files) {
        const std::size_t dot = path.find('.');
        const std::string kind = path.substr(dot + 1, path.rfind('.') - dot - 1);
        const char* toRoot = path.find('/') == std::string::npos ? "./" : "../";
        text.insert(text.find("{\n") + 2, fmt::format("  \"$schema\": \"{}{}\",\n", toRoot, schemaPath(kind)));
    }
    return files;
}

[[maybe_unused]] void addLuaFiles(ProjectFiles& files) {
    const ProjectFiles brains{
#include "sample_brains.inc"
    };
    const ProjectFiles annotations{
#include "annotations.inc"
    };
    for (const auto& [path, text] : brains) files["scripts/" + path] = text;
    for (const auto& [path, text] : annotations) files["schemas/" + path] = text;
    files[".luarc.json"] =
        Json::object({{"runtime.version", "Lua 5.4"}, {"workspace.library", Json::array({"schemas"})}}).dump(2) + "\n";
}

/// Adds the schemas, and VS Code settings that apply them to new files and allow comments in those files.
void addSchemaFiles(ProjectFiles& files) {
    Json schemas = Json::array();
    Json languages = Json::object();
    for (const auto& [kind, schema] : scene::fileSchemas()) {
        const std::string pattern = fmt::format("*.{}.json", kind);
        files[schemaPath(kind)] = schema.dump(2) + "\n";
        schemas.push(Json::object({{"fileMatch", Json::array({pattern})}, {"url", "./" + schemaPath(kind)}}));
        languages.set(pattern, "jsonc");
    }
    files[".vscode/settings.json"] =
        Json::object({{"json.schemas", schemas}, {"files.associations", languages}}).dump(2) + "\n";
}

/// Writes a file unless something exists at its path. Returns whether it wrote the file.
Result<bool> writeIfMissing(const std::string& path, const std::string& text) {
    if (scene::isFile(path) || scene::isFolder(path) || scene::isSymlink(path)) return false;
    Result<> written = scene::makeFolders(scene::folderOf(path));
    if (written) written = scene::writeFile(path, text);
    return written ? Result(true) : written.diagnostics();
}

} // namespace

int newProject(const std::string& folder) {
    if (folder.empty()) return usageError("DIR must not be empty; give . for this folder");
    // An existing project has its own scenes, so it gets no starter files.
    ProjectFiles files = scene::projectFileIn(folder) ? ProjectFiles() : starterFiles();
    if (makeRegistry()->scripts) addLuaFiles(files);
    addSchemaFiles(files);
    for (const auto& [path, text] : files) {
        const Result<bool> written = writeIfMissing(scene::joinPath(folder, path), text);
        if (!report(written.diagnostics())) return flushOutput(exitBadInput);
        printLine(fmt::format("{}  {}", *written ? "wrote" : "kept ", path));
    }
    const char* quote = folder.find(' ') != std::string::npos ? "\"" : "";
    printLine(fmt::format("\nNext: wits play {0}{1}{0}", quote, printable(folder)));
    return flushOutput(exitSuccess);
}

} // namespace wits::cli
