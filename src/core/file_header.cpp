#include "core/file_header.hpp"

#include "core/text.hpp"

#include <fmt/format.h>
#ifdef __EMSCRIPTEN__
#include <emscripten.h> // xxhash.h would include it with C linkage, which its templates cannot have.
#endif
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <cstring>

namespace wits::inline core {
namespace {

struct FileHeader {
    std::array<char, 8> magic{};
    std::uint64_t version = 0;
    std::uint64_t size = 0;
    std::uint64_t checksum = 0;
};

std::array<char, 8> magicOf(const FileFormat& format) {
    return {'W', 'I', 'T', 'S', format.code[0], format.code[1], format.code[2], format.code[3]};
}

} // namespace

std::uint64_t hashBytes(std::span<const std::byte> bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

std::vector<std::byte> wrapFile(const FileFormat& format, std::span<const std::byte> contents) {
    const FileHeader header{magicOf(format), format.version, contents.size(), hashBytes(contents)};
    std::vector<std::byte> file;
    file.reserve(sizeof header + contents.size());
    for (const auto part : {std::as_bytes(std::span(&header, 1)).subspan(0), contents}) {
        file.insert(file.end(), part.begin(), part.end());
    }
    return file;
}

Result<std::span<const std::byte>> unwrapFile(const FileFormat& format, std::span<const std::byte> file) {
    FileHeader header;
    if (!file.empty()) std::memcpy(static_cast<void*>(&header), file.data(), std::min(sizeof header, file.size()));
    if (header.magic != magicOf(format) || (header.version == 0 && file.size() >= sizeof header)) {
        return makeError(fmt::format("this is not a Wits {}", format.name));
    }
    if (header.version > format.version) {
        return makeError(fmt::format("this {} has format {}, from a newer Wits; this one reads up to format {}",
                                     format.name, header.version, format.version));
    }
    if (file.size() < sizeof header || file.size() - sizeof header < header.size) {
        return makeError(fmt::format("this {} is cut short at {} bytes", format.name, file.size()));
    }
    const auto contents = file.subspan(sizeof header);
    if (contents.size() != header.size || hashBytes(contents) != header.checksum) {
        return makeError(fmt::format("this {} is damaged: its checksum does not match", format.name));
    }
    return contents;
}

} // namespace wits::inline core
