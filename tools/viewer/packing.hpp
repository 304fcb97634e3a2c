// Bulk numbers for the page: their bytes in Base64, which is smaller than JSON and quicker to write and to read.
#pragma once

#include "core/base64.hpp"
#include "wits/json.hpp"
#include "wits/types.hpp"

#include <cmath>

namespace wits::viewer {

/// The page is on the same machine, so the order of bytes is the same.
template <class T>
Json packed(const std::vector<T>& values) {
    return toBase64({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
}

/// To a thousandth.
inline Json brief(double number) {
    return std::round(number * 1000) / 1000;
}

inline Json brief(Vec3 point) {
    return Json::array({brief(point.x), brief(point.y), brief(point.z)});
}

} // namespace wits::viewer
