// Decompression and checksums. An error has no location, and completes a sentence such as "the layer's data ...".
#pragma once

#include "wits/result.hpp"

#include <string_view>

namespace wits::scene {

/// Decompresses a zlib or gzip stream. It fails as soon as the output exceeds `maxBytes`.
Result<std::string> decompressZlib(std::string_view compressed, std::size_t maxBytes);
/// Decompresses Zstandard data. It fails if the output would exceed `maxBytes`.
Result<std::string> decompressZstd(std::string_view compressed, std::size_t maxBytes);

/// Returns the CRC-32 that PNG and gzip use.
std::uint32_t crc32Of(std::string_view bytes);

} // namespace wits::scene
