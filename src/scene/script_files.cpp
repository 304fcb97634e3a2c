#include "scene/script_files.hpp"

#include "brain/scripts.hpp"
#include "core/text.hpp"
#include "model/field_tables.hpp"
#include "scene/files.hpp"

namespace wits {
namespace {

void findScriptSettings(const Node& node, std::optional<component::Settings::Scripts>& found) {
    for (const Component& each : node.components) {
        if (const auto* settings = std::get_if<component::Settings>(&each.kind)) found = settings->scripts;
    }
    for (const Node& child : node.children) findScriptSettings(child, found);
}

} // namespace

std::vector<std::string> scriptsIn(const std::string& folder) {
    const std::string root = joinPath(folder, "scripts");
    std::vector<std::string> names;
    for (const std::string& path : filesUnder(root)) {
        if (isScript(path)) names.push_back("scripts" + path.substr(root.size()));
    }
    std::ranges::stable_partition(names, [](const std::string& name) { return !name.starts_with(brainsFolder); });
    return names;
}

Result<std::string> readScript(const std::string& folder, const std::string& name) {
    const std::string path = joinPath(folder, name);
    if (isLink(path)) return problem("a script must not be a symbolic link", path);
    Result<std::string> text = readText(path, limits::scriptBytes);
    return text ? std::move(text) : text.diagnostics().placed(path, {});
}

component::Settings::Scripts scriptSettingsOf(std::span<const TimedCommand> commands) {
    std::optional<component::Settings::Scripts> found;
    for (const TimedCommand& timed : commands) {
        if (const auto* spawn = std::get_if<Spawn>(&timed.command)) findScriptSettings(spawn->node, found);
    }
    return found.value_or(component::Settings::Scripts{});
}

component::Settings::Scripts scriptSettingsUnder(const std::string& folder) {
    std::optional<component::Settings::Scripts> found;
    for (const std::string& path : filesUnder(folder.empty() ? "." : folder)) {
        Diagnostics ignored; // The scene's own check reports them.
        const auto scene = !found && hasSuffix(path, ".scene.json") ? readJsonFile(path, ignored) : std::nullopt;
        std::vector<Node> nodes;
        if (scene) readFields((*scene)["nodes"], nodes, ignored);
        for (const Node& node : nodes) findScriptSettings(node, found);
    }
    return found.value_or(component::Settings::Scripts{});
}

} // namespace wits
