// Operations on paths as UTF-8 strings. None of them accesses a file.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace wits::scene {

/// Joins and normalises two paths. `relative` may use backslashes. If it is absolute, `folder` is ignored.
std::string joinPath(const std::string& folder, std::string relative);
std::string folderOf(const std::string& file);
std::string absolutePath(const std::string& path);

// These ignore the case of `path`. The suffixes must be in lower case.
bool hasSuffix(std::string_view path, std::string_view suffix);
bool hasAnySuffix(std::string_view path, std::initializer_list<std::string_view> suffixes);

} // namespace wits::scene
