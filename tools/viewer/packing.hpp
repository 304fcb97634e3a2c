// Bulk numbers for the page: their bytes in Base64, which is smaller than JSON and quicker to write and to read.
#pragma once

#include "wits/json.hpp"
#include "wits/types.hpp"

#include <algorithm>

namespace wits::viewer {

inline Json packedBytes(std::span<const std::byte> bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    for (std::size_t first = 0; first < bytes.size(); first += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - first);
        std::uint32_t group = 0;
        for (std::size_t index = 0; index < count; ++index)
            group |= std::to_integer<std::uint32_t>(bytes[first + index]) << (16 - 8 * index);
        for (std::size_t index = 0; index <= count; ++index)
            text[first / 3 * 4 + index] = digits[(group >> (18 - 6 * index)) & 63U];
    }
    return text;
}

/// The page is on the same machine, so the order of bytes is the same.
template <class T>
Json packed(const std::vector<T>& values) {
    return packedBytes(std::as_bytes(std::span(values)));
}

/// To a thousandth.
inline Json brief(double number) {
    return std::round(number * 1000) / 1000;
}

inline Json brief(Vec3 point) {
    return Json::array({brief(point.x), brief(point.y), brief(point.z)});
}

} // namespace wits::viewer
