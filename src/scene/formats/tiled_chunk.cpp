#include "scene/formats/tiled_chunk.hpp"

#include "core/base64.hpp"
#include "core/text.hpp"
#include "scene/formats/unpack.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace wits::scene {
namespace {

using TileNumbers = std::vector<std::uint32_t>;

bool isTileNumber(double number) {
    return isIntegerInRange(number, 0, UINT32_MAX);
}

Result<TileNumbers> listedTiles(std::span<const double> listed) {
    if (!std::ranges::all_of(listed, isTileNumber)) return makeError("has something other than a tile's number in it");
    TileNumbers tiles(listed.size());
    std::ranges::transform(listed, tiles.begin(), [](double number) { return static_cast<std::uint32_t>(number); });
    return tiles;
}

Result<TileNumbers> csvTiles(std::string_view text) {
    constexpr std::string_view separators = ", \t\r\n";
    TileNumbers tiles;
    for (std::size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
        const std::string_view word = text.substr(at, text.find_first_of(separators, at) - at);
        const double number = parseNumber(word).value_or(-1);
        if (!isTileNumber(number))
            return makeError(fmt::format("has {} in it, which is not a tile's number", inQuotes(word)));
        tiles.push_back(static_cast<std::uint32_t>(number));
        at = text.find_first_not_of(separators, at + word.size());
    }
    return tiles;
}

Result<TileNumbers> base64Tiles(std::string_view text, const std::string& compression, std::size_t count) {
    std::optional<std::string> decoded = fromBase64(text);
    if (!decoded) return makeError("is not base64");
    Result<std::string> bytes = *std::move(decoded);
    if (compression == "zlib" || compression == "gzip") {
        bytes = decompressZlib(*bytes, 4 * count);
    } else if (compression == "zstd") {
        bytes = decompressZstd(*bytes, 4 * count);
    } else if (!compression.empty()) {
        return makeError(fmt::format(R"(has the compression {}, not "zlib", "gzip" or "zstd")", inQuotes(compression)));
    }
    if (!bytes) return bytes.diagnostics();
    TileNumbers tiles(bytes->size() / 4);
    if (!tiles.empty()) std::memcpy(tiles.data(), bytes->data(), 4 * tiles.size());
    return tiles;
}

Result<TileNumbers> decodedTiles(const TiledLayer& layer, const TiledChunk& chunk, std::size_t count) {
    const std::string encoding = lowerCase(layer.encoding);
    if (encoding.empty()) return listedTiles(chunk.listed);
    if (encoding == "csv") return csvTiles(chunk.text);
    if (encoding == "base64") return base64Tiles(chunk.text, lowerCase(layer.compression), count);
    return makeError(fmt::format(R"(has the encoding {}, not "csv" or "base64")", inQuotes(encoding)));
}

} // namespace

Result<TileNumbers> decodeChunk(const TiledLayer& layer, const TiledChunk& chunk) {
    const auto count = static_cast<std::size_t>(chunk.width * chunk.height);
    Result<TileNumbers> tiles = decodedTiles(layer, chunk, count);
    if (!tiles) return tiles;
    if (tiles->size() != count)
        return makeError(
            fmt::format("has {} tiles, but {} x {} calls for {}", tiles->size(), chunk.width, chunk.height, count));
    return tiles;
}

} // namespace wits::scene
