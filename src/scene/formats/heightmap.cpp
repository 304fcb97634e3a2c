// Reads greyscale PNG and 16-bit RAW heightmaps. This is the only file that includes stb.
#include "core/text.hpp"
#include "scene/files.hpp"
#include "scene/formats/formats.hpp"
#include "scene/formats/unpack.hpp"

#include <fmt/format.h>
#include <stb_image.h>

#include <cmath>
#include <memory>

namespace wits::scene {
namespace {

constexpr std::string_view pngSignature = "\x89PNG\r\n\x1a\n";

std::size_t bigEndianAt(std::string_view bytes, std::size_t at) {
    std::size_t number = 0;
    for (const char byte : bytes.substr(at, 4)) number = number << 8U | static_cast<unsigned char>(byte);
    return number;
}

/// Returns why a file is not an acceptable PNG, or an empty string. stb verifies no checksums, and would decompress a
/// small image's data to any size.
std::string validatePng(std::string_view file) {
    constexpr std::size_t framing = 12; // A chunk's length, type and checksum, in bytes.
    if (!file.starts_with(pngSignature))
        return "a heightmap must be a PNG, and this is not one; the name of a RAW file must end in .r16 or .raw";
    std::string compressed;
    std::string_view chunkType;
    for (std::string_view rest = file.substr(pngSignature.size()); chunkType != "IEND";) {
        const std::size_t size = bigEndianAt(rest, 0);
        if (rest.size() < framing || rest.size() - framing < size)
            return fmt::format("this PNG is cut short at {} bytes", file.size());
        if (crc32Of(rest.substr(4, size + 4)) != bigEndianAt(rest, size + 8))
            return "this PNG is damaged: a checksum does not match";
        if (chunkType.empty() && (rest.substr(4, 4) != "IHDR" || size != 13))
            return "this PNG does not start with its header";
        chunkType = rest.substr(4, 4);
        if (chunkType == "IDAT") compressed += rest.substr(8, size);
        rest.remove_prefix(size + framing);
    }
    const std::size_t width = bigEndianAt(file, 16);
    const std::size_t height = bigEndianAt(file, 20);
    if (std::max(width, height) > limits::gridSide)
        return fmt::format("this PNG has {} x {} pixels, which is past the limit of {} cells a grid side", width,
                           height, limits::gridSide);
    // At most four channels of two bytes, and a few bytes a row for filters and interlacing.
    const Result<std::string> pixels = decompressZlib(compressed, (width * 8 + 16) * height);
    return pixels ? "" : "this PNG's picture " + pixels.diagnostics().begin()->message;
}

/// Returns whether a RAW file is far smoother when read as big-endian. It has no header that would say so.
bool looksBigEndian(std::string_view file) {
    const auto step = [&](std::size_t at) {
        return static_cast<unsigned char>(file[at]) - static_cast<unsigned char>(file[at - 2]);
    };
    double asLittle = 0;
    double asBig = 0;
    bool lowByteVaries = false; // It does not in terrain that was widened from 8 bits, which is smooth either way.
    for (std::size_t at = 2; at < file.size(); at += 2) {
        asLittle += std::abs(step(at) + 256 * step(at + 1));
        asBig += std::abs(256 * step(at) + step(at + 1));
        lowByteVaries = lowByteVaries || step(at) != 0;
    }
    return lowByteVaries && asBig * 8 < asLittle;
}

/// Reads a square of unsigned 16-bit samples in little-endian order, as terrain editors export it.
Result<std::vector<std::vector<float>>> readRawHeightmap(std::string_view file, const std::string& path,
                                                         float heightScale) {
    const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(file.size()) / 2));
    if (side == 0 || 2 * side * side != file.size())
        return makeError(fmt::format("a RAW heightmap must be a square of 16-bit samples, and {} bytes are not; "
                                     "export any other terrain as a PNG",
                                     file.size()),
                         path);
    if (side > limits::gridSide)
        return makeError(fmt::format("this RAW file is past the limit of {} cells a grid side", limits::gridSide),
                         path);
    std::vector<std::vector<float>> rows(side, std::vector<float>(side));
    for (std::size_t at = 0; at < side * side; ++at) {
        const int sample =
            static_cast<unsigned char>(file[2 * at]) + 256 * static_cast<unsigned char>(file[2 * at + 1]);
        rows[at / side][at % side] = static_cast<float>(sample / 65'535.0 * heightScale);
    }
    Diagnostics warnings;
    if (looksBigEndian(file))
        warnings.warning(path, {}, "this RAW file looks big-endian, but is read as little-endian (Windows byte order)");
    return {std::move(rows), std::move(warnings)};
}

} // namespace

Result<std::vector<std::vector<float>>> readHeightmap(const std::string& path, float heightScale) {
    const Result<std::string> file = readFile(path, maxLevelFileBytes);
    if (!file) return file.diagnostics();
    if (isRawHeightmap(path) && !file->starts_with(pngSignature)) return readRawHeightmap(*file, path, heightScale);
    if (std::string why = validatePng(*file); !why.empty()) return makeError(std::move(why), path);
    int width = 0;
    int height = 0;
    int channels = 0;
    const std::unique_ptr<stbi_us, void (*)(void*)> pixels(
        stbi_load_16_from_memory(reinterpret_cast<const stbi_uc*>(file->data()), static_cast<int>(file->size()), &width,
                                 &height, &channels, 0),
        stbi_image_free);
    if (!pixels) {
        const char* why = stbi_failure_reason();
        return makeError(fmt::format("this PNG cannot be decoded: {}", why != nullptr ? why : "it is malformed"), path);
    }
    std::vector<std::vector<float>> rows(height, std::vector<float>(width));
    const stbi_us* pixel = pixels.get();
    for (int z = 0; z < height; ++z) {
        for (int x = 0; x < width; ++x, pixel += channels) {
            if (channels >= 3 && (pixel[0] != pixel[1] || pixel[0] != pixel[2]))
                return makeError(fmt::format("a heightmap must be grey, but the pixel at {}, {} has a colour", x, z),
                                 path);
            rows[z][x] = static_cast<float>(pixel[0] / 65'535.0 * heightScale);
        }
    }
    return rows;
}

} // namespace wits::scene
