// Loads a `.gltf` or `.glb` file, and the buffers that it names, with tinygltf.
#include "scene/formats/gltf.hpp"

#include "core/json_parse.hpp"
#include "core/out_of_memory.hpp"
#include "scene/files.hpp"
#include "scene/formats/formats.hpp"

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <cstring>

namespace wits::scene {
namespace {

Diagnostics unreadable(std::string_view why, const std::string& path) {
    return makeError(fmt::format("this glTF file cannot be read: {}", why), path);
}

/// Returns the JSON chunk of a GLB file.
Result<std::string_view> jsonChunkOf(std::string_view file, const std::string& path) {
    std::array<std::uint32_t, 5> header{}; // Magic, version and size; then the first chunk's size and type.
    std::memcpy(header.data(), file.data(), std::min(file.size(), sizeof header));
    if (file.size() < std::max<std::uint64_t>(header[2], std::uint64_t{sizeof header} + header[3]))
        return unreadable(fmt::format("it is cut short at {} bytes", file.size()), path);
    if (header[1] != 2)
        return unreadable(fmt::format("it is of version {}, and only version 2 is read", header[1]), path);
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

/// Returns callbacks that read through `readFile`. It is a template because tinygltf's versions differ in their
/// members.
template <class Callbacks>
Callbacks fileCallbacks() {
    Callbacks callbacks{};
    callbacks.FileExists = [](const std::string& path, void*) { return isFile(joinPath({}, path)); };
    callbacks.ExpandFilePath = [](const std::string& path, void*) { return path; };
    callbacks.ReadWholeFile = [](std::vector<unsigned char>* out, std::string* error, const std::string& path, void*) {
        const Result<std::string> bytes = readFile(joinPath({}, path), maxLevelFileBytes);
        if (bytes) out->assign(bytes->begin(), bytes->end());
        if (!bytes) *error = bytes.diagnostics().begin()->message;
        return static_cast<bool>(bytes);
    };
    callbacks.WriteWholeFile = [](std::string*, const std::string&, const std::vector<unsigned char>&, void*) {
        return false;
    };
    if constexpr (requires { callbacks.GetFileSizeInBytes; }) {
        // tinygltf uses the size only to enforce a limit, which `readFile` does already.
        callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string&, void*) {
            *size = 0;
            return true;
        };
    }
    return callbacks;
}

Result<tinygltf::Model> loadModel(const std::string& file, bool binary, const std::string& path) {
    const std::string folder = folderOf(path);
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(fileCallbacks<tinygltf::FsCallbacks>());
    tinygltf::Model model;
    std::string error;
    std::string warning;
    const auto size = static_cast<unsigned>(file.size());
    if (binary ? loader.LoadBinaryFromMemory(&model, &error, &warning,
                                             reinterpret_cast<const unsigned char*>(file.data()), size, folder)
               : loader.LoadASCIIFromString(&model, &error, &warning, file.data(), size, folder))
        return model;
    return unreadable(error.substr(0, std::min<std::size_t>(error.find('\n'), 200)), path);
}

Result<std::vector<Triangle>> parseGltf(std::string_view file, const std::string& path) {
    const bool binary = file.starts_with("glTF");
    if (!binary && hasSuffix(path, ".glb")) return unreadable("it does not start as a GLB file does", path);
    const Result<std::string_view> text = binary ? jsonChunkOf(file, path) : file;
    if (!text) return text.diagnostics();
    Diagnostics diagnostics;
    const std::optional<Json> document = parseJson(*text, path, diagnostics);
    if (!document) return diagnostics;
    const std::string geometry = gltfGeometry(*document, path, diagnostics).dump();
    if (diagnostics.errors() > 0) return diagnostics;
    const Result<tinygltf::Model> model =
        loadModel(binary ? replaceJsonChunk(file, *text, geometry) : geometry, binary, path);
    return model ? gltfTriangles(*model, *document, path) : model.diagnostics();
}

} // namespace

Result<std::vector<Triangle>> readGltf(const std::string& path) {
    const Result<std::string> file = readFile(path, maxLevelFileBytes);
    if (!file) return file.diagnostics();
    return tryCatch([&] { return parseGltf(*file, path); },
                    [&] { return caughtOutOfMemory() ? outOfMemory(path) : unreadable(caughtMessage(), path); });
}

} // namespace wits::scene
