#include "scene/script_files.hpp"

#include "brain/script_system.hpp"
#include "core/encoding.hpp"
#include "core/text.hpp"
#include "scene/files.hpp"

namespace wits::scene {

void collectScriptSettings(const Node& node, component::Settings::Scripts& found) {
    for (const Component& each : node.components) {
        // Each `settings` component overwrites `found`, so the last one wins.
        if (const auto* settings = std::get_if<component::Settings>(&each.kind)) found = settings->scripts;
    }
    for (const Node& child : node.children) collectScriptSettings(child, found);
}

std::vector<std::string> scriptsIn(const std::string& folder) {
    const std::string root = joinPath(folder, "scripts");
    std::vector<std::string> names;
    for (const std::string& path : filesUnder(root)) {
        if (brain::isScript(path)) names.push_back("scripts" + path.substr(root.size()));
    }
    // Brains go last, so that the shared scripts that they require are defined before them.
    std::ranges::stable_partition(names,
                                  [](const std::string& name) { return !name.starts_with(brain::brainsFolder); });
    return names;
}

Result<std::string> readScriptFile(const std::string& folder, const std::string& name) {
    const std::string path = joinPath(folder, name);
    if (isSymlink(path)) return makeError("a script must not be a symbolic link", path);
    Result<std::string> text = readText(path, limits::scriptBytes);
    if (!text) return text.diagnostics().placed(path, {});
    const std::size_t end = validUtf8Length(*text);
    if (end == text->size()) return text;
    return makeError("this is not UTF-8; save the file as UTF-8").placed(path, LineIndex(*text).at(end));
}

component::Settings::Scripts scriptSettingsOf(std::span<const TimedCommand> commands) {
    component::Settings::Scripts found;
    for (const TimedCommand& timed : commands) {
        if (const auto* spawn = std::get_if<Spawn>(&timed.command)) collectScriptSettings(spawn->node, found);
    }
    return found;
}

} // namespace wits::scene
