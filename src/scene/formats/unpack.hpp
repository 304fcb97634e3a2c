// Undoing encodings. An error has no file of its own, and completes a sentence such as "the layer's data ...".
#pragma once

#include "wits/result.hpp"

#include <string_view>

namespace wits::scene {

/// Of a zlib or a gzip stream. It stops, with an error, as soon as there are more than `mostBytes`.
Result<std::string> inflated(std::string_view packed, std::size_t mostBytes);
/// The same for Zstandard.
Result<std::string> fromZstd(std::string_view packed, std::size_t mostBytes);

std::uint32_t crcOf(std::string_view bytes);

} // namespace wits::scene
