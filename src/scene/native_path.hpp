// Conversions between UTF-8 strings and `std::filesystem::path`.
#pragma once

#include <filesystem>

namespace wits::scene {

inline std::filesystem::path toNativePath(const std::string& utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

inline std::string toUtf8(const std::filesystem::path& path) {
    const std::u8string utf8 = path.generic_u8string();
    return {utf8.begin(), utf8.end()};
}

} // namespace wits::scene
