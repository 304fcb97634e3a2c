// The header of every binary file: "WITS", what it holds, the format's version, its size and a checksum.
#pragma once

#include "wits/result.hpp"

#include <cstddef>
#include <span>
#include <string_view>

namespace wits::inline core {

struct FileFormat {
    std::string_view code; ///< Four letters.
    std::string_view name; ///< For messages.
    std::uint32_t version;
};

std::uint64_t hashBytes(std::span<const std::byte> bytes);

std::vector<std::byte> wrapFile(const FileFormat& format, std::span<const std::byte> contents);

/// The contents, unless the file is something else, newer, cut or damaged.
Result<std::span<const std::byte>> unwrapFile(const FileFormat& format, std::span<const std::byte> file);

} // namespace wits::inline core
