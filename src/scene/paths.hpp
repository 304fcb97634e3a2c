// Paths as UTF-8 text. Nothing here looks at a file.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace wits::scene {

/// `relative` may have backslashes, and is taken as it is if it is absolute.
std::string joinPath(const std::string& folder, std::string relative);
std::string folderOf(const std::string& file);
std::string absolutePath(const std::string& path);

// The suffixes are in lower case, and match in any.
bool hasSuffix(std::string_view path, std::string_view suffix);
bool hasAnySuffix(std::string_view path, std::initializer_list<std::string_view> suffixes);

} // namespace wits::scene
