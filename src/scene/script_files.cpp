#include "scene/script_files.hpp"

#include "brain/scripts.hpp"
#include "core/text.hpp"
#include "scene/files.hpp"

namespace wits {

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

} // namespace wits
