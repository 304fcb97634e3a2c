#include "scene/paths.hpp"

#include "core/text.hpp"
#include "scene/native_path.hpp"

#include <algorithm>

namespace wits::scene {

std::string joinPath(const std::string& folder, std::string relative) {
    std::ranges::replace(relative, '\\', '/');
    return toUtf8((toNativePath(folder) / toNativePath(relative)).lexically_normal());
}

std::string folderOf(const std::string& file) {
    return toUtf8(toNativePath(file).parent_path());
}

std::string absolutePath(const std::string& path) {
    std::error_code error;
    return toUtf8(std::filesystem::absolute(toNativePath(path), error).lexically_normal());
}

bool hasSuffix(std::string_view path, std::string_view suffix) {
    return lowerCase(path).ends_with(suffix);
}

bool hasAnySuffix(std::string_view path, std::initializer_list<std::string_view> suffixes) {
    return std::ranges::any_of(suffixes, [&](std::string_view suffix) { return hasSuffix(path, suffix); });
}

} // namespace wits::scene
