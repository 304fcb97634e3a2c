// The header of every binary file: "WITS", a code for the file type, the format version, the size and a checksum.
#pragma once

#include "wits/result.hpp"

#include <cstddef>
#include <span>
#include <string_view>

namespace wits::inline core {

struct FileFormat {
    std::string_view code; ///< The four letters that identify the file type.
    std::string_view name; ///< The file type's name in messages.
    std::uint32_t version;
};

/// Returns the 64-bit XXH3 hash of `bytes`.
std::uint64_t hashBytes(std::span<const std::byte> bytes);

/// Returns a header followed by `contents`.
std::vector<std::byte> wrapFile(const FileFormat& format, std::span<const std::byte> contents);

/// Returns the contents after the header. Fails if the file is of another type, newer, truncated or damaged.
Result<std::span<const std::byte>> unwrapFile(const FileFormat& format, std::span<const std::byte> file);

} // namespace wits::inline core
