// Compact encodings of numbers for the page.
#pragma once

#include "core/base64.hpp"
#include "wits/json.hpp"
#include "wits/types.hpp"

#include <cmath>

namespace wits::viewer {

/// Returns the raw bytes of an array in Base64, which is smaller and faster than a JSON array. The page runs on the
/// same machine, so its byte order is the same.
template <class T>
Json packed(const std::vector<T>& values) {
    return toBase64({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
}

/// Rounds a number to three decimal places, to keep the JSON short.
inline Json rounded(double number) {
    return std::round(number * 1000) / 1000;
}

inline Json rounded(Vec3 point) {
    return Json::array({rounded(point.x), rounded(point.y), rounded(point.z)});
}

} // namespace wits::viewer
