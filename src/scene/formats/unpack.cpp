#include "scene/formats/unpack.hpp"

#include "core/text.hpp"

#include <fmt/format.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <array>
#include <memory>

namespace wits::scene {
namespace {

Diagnostics outputTooLarge(std::size_t maxBytes) {
    return makeError(fmt::format("unpacks to more than the {} bytes that its size calls for", maxBytes));
}

} // namespace

Result<std::string> decompressZlib(std::string_view compressed, std::size_t maxBytes) {
    constexpr int eitherHeader = MAX_WBITS + 32;
    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(compressed.data());
    stream.avail_in = static_cast<uInt>(compressed.size());
    std::string bytes;
    std::array<char, 16'384> buffer{};
    int status = inflateInit2(&stream, eitherHeader);
    while (status == Z_OK && bytes.size() <= maxBytes) {
        stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
        stream.avail_out = static_cast<uInt>(buffer.size());
        status = inflate(&stream, Z_NO_FLUSH);
        bytes.append(buffer.data(), buffer.size() - stream.avail_out);
    }
    const std::string why = stream.msg != nullptr ? stream.msg : "it is cut short";
    inflateEnd(&stream);
    if (bytes.size() > maxBytes) return outputTooLarge(maxBytes);
    if (status != Z_STREAM_END) return makeError("cannot be unpacked: " + why);
    return bytes;
}

Result<std::string> decompressZstd(std::string_view compressed, std::size_t maxBytes) {
    std::string bytes(maxBytes, '\0');
    const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), compressed.data(), compressed.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return outputTooLarge(maxBytes);
    if (ZSTD_isError(size) != 0) return makeError("cannot be unpacked: " + lowerCase(ZSTD_getErrorName(size)));
    bytes.resize(size);
    return bytes;
}

std::uint32_t crc32Of(std::string_view bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

} // namespace wits::scene
