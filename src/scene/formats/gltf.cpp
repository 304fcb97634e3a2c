// Loads a `.gltf` or `.glb` file, and the buffers that it names, with tinygltf.
#include "scene/formats/gltf.hpp"

#include "core/json_parse.hpp"
#include "core/text.hpp"
#include "scene/files.hpp"
#include "scene/formats/formats.hpp"

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <cstring>

namespace wits::scene {
namespace {

/// `readGltf` catches this, together with tinygltf's own exceptions.
using BadGltf = std::runtime_error;

/// Returns the JSON chunk of a GLB file.
std::string_view jsonChunkOf(std::string_view file) {
    std::array<std::uint32_t, 5> header{}; // Magic, version and size; then the first chunk's size and type.
    std::memcpy(header.data(), file.data(), std::min(file.size(), sizeof header));
    if (file.size() < std::max<std::size_t>(header[2], sizeof header + header[3]))
        throw BadGltf(fmt::format("it is cut short at {} bytes", file.size()));
    if (header[1] != 2) throw BadGltf(fmt::format("it is of version {}, and only version 2 is read", header[1]));
    return file.substr(sizeof header, header[3]);
}

/// Returns a copy of a GLB file with `document` in place of its JSON chunk `old`.
std::string replaceJsonChunk(std::string_view file, std::string_view old, std::string document) {
    document.append((4 - document.size() % 4) % 4, ' ');
    std::string result = std::string(file.substr(0, 20)).append(document).append(file.substr(20 + old.size()));
    const std::array sizes{static_cast<std::uint32_t>(result.size()), static_cast<std::uint32_t>(document.size())};
    std::memcpy(&result[8], sizes.data(), sizeof sizes);
    return result;
}

tinygltf::Model loadModel(const std::string& file, bool binary, const std::string& folder) {
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks({[](const std::string& path, void*) { return isFile(joinPath({}, path)); },
                           [](const std::string& path, void*) { return path; },
                           [](std::vector<unsigned char>* out, std::string* error, const std::string& path, void*) {
                               const Result<std::string> bytes = readFile(joinPath({}, path), maxLevelFileBytes);
                               if (bytes) out->assign(bytes->begin(), bytes->end());
                               if (!bytes) *error = bytes.diagnostics().begin()->message;
                               return static_cast<bool>(bytes);
                           },
                           nullptr, nullptr});
    tinygltf::Model model;
    std::string error;
    std::string warning;
    const auto size = static_cast<unsigned>(file.size());
    if (binary ? loader.LoadBinaryFromMemory(&model, &error, &warning,
                                             reinterpret_cast<const unsigned char*>(file.data()), size, folder)
               : loader.LoadASCIIFromString(&model, &error, &warning, file.data(), size, folder))
        return model;
    throw BadGltf(error.substr(0, std::min<std::size_t>(error.find('\n'), 200)));
}

} // namespace

Result<std::vector<Triangle>> readGltf(const std::string& path) {
    const Result<std::string> file = readFile(path, maxLevelFileBytes);
    if (!file) return file.diagnostics();
    try {
        const bool binary = file->starts_with("glTF");
        if (!binary && hasSuffix(path, ".glb")) throw BadGltf("it does not start as a GLB file does");
        const std::string_view text = binary ? jsonChunkOf(*file) : std::string_view(*file);
        Diagnostics diagnostics;
        const std::optional<Json> document = parseJson(text, path, diagnostics);
        if (!document) return diagnostics;
        const std::string geometry = gltfGeometry(*document, path, diagnostics).dump();
        if (diagnostics.errors() > 0) return diagnostics;
        return gltfTriangles(
            loadModel(binary ? replaceJsonChunk(*file, text, geometry) : geometry, binary, folderOf(path)), *document,
            path);
    } catch (const std::bad_alloc&) {
        return outOfMemory(path);
    } catch (const std::exception& error) {
        return makeError(fmt::format("this glTF file cannot be read: {}", error.what()), path);
    }
}

} // namespace wits::scene
