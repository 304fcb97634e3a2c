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

Diagnostics unpacksTooFar(std::size_t mostBytes) {
    return makeError(fmt::format("unpacks to more than the {} bytes that its size calls for", mostBytes));
}

} // namespace

Result<std::string> inflated(std::string_view packed, std::size_t mostBytes) {
    constexpr int eitherHeader = MAX_WBITS + 32;
    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    std::string bytes;
    std::array<char, 16'384> piece{};
    int status = inflateInit2(&stream, eitherHeader);
    while (status == Z_OK && bytes.size() <= mostBytes) {
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = static_cast<uInt>(piece.size());
        status = inflate(&stream, Z_NO_FLUSH);
        bytes.append(piece.data(), piece.size() - stream.avail_out);
    }
    const std::string why = stream.msg != nullptr ? stream.msg : "it is cut short";
    inflateEnd(&stream);
    if (bytes.size() > mostBytes) return unpacksTooFar(mostBytes);
    if (status != Z_STREAM_END) return makeError("cannot be unpacked: " + why);
    return bytes;
}

Result<std::string> fromZstd(std::string_view packed, std::size_t mostBytes) {
    std::string bytes(mostBytes, '\0');
    const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return unpacksTooFar(mostBytes);
    if (ZSTD_isError(size) != 0) return makeError("cannot be unpacked: " + lowerCase(ZSTD_getErrorName(size)));
    bytes.resize(size);
    return bytes;
}

std::uint32_t crcOf(std::string_view bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

} // namespace wits::scene
