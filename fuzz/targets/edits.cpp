// Fuzzes the editor's rewriting of a JSON file. An input is the file, and the value that it is to hold.
#include "core/encoding.hpp"
#include "folders.hpp"
#include "scene/files.hpp"
#include "scene/paths.hpp"
#include "viewer/editing/json_text.hpp"
#include "viewer/editing/json_values.hpp"

namespace wits::fuzz {
namespace {

/// Each built-in brain and preset, to be left alone and to be turned into the one before it.
std::vector<Bytes> seeds() {
    std::vector<Bytes> inputs;
    std::string previous = "{}";
    for (const std::string& path : scene::filesUnder(sourcePath("content"))) {
        if (!scene::hasSuffix(path, ".json")) continue;
        const std::string text(textOf(contentsOf(path)));
        for (const std::string& wanted : {text, std::exchange(previous, text)})
            inputs.push_back(packed({{"file.json", text}, {"wanted.json", wanted}}));
    }
    return inputs;
}

bool read(Input input) {
    const Folder folder = unpacked(input);
    if (folder.size() != 2) return false;
    // The editor keeps its files as UTF-8, with no byte order mark.
    const Result<std::string> text = decodeText(folder[0].contents, folder[0].name);
    const Result<Json> old = text ? Json::parse(*text) : text.diagnostics();
    const Result<Json> wanted = Json::parse(folder[1].contents);
    if (!old || !wanted) return false;
    expect(viewer::rewriteJson(*text, *old, *old) == *text, "a file with no change keeps every byte");
    const Result<Json> written = Json::parse(viewer::rewriteJson(*text, *old, *wanted));
    expect(written && viewer::sameValue(*written, *wanted), "a rewritten file holds the wanted value");
    return true;
}

} // namespace

Target target() {
    return {seeds, read, FolderMutator(seeds(), {"//", "/*", "*/", ",", "\r\n", "\\\"", "\\u0000", "\xEF\xBB\xBF"})};
}

} // namespace wits::fuzz
