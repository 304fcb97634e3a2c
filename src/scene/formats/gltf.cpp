// Loads a `.gltf` or `.glb` file, and the buffers that it names, with tinygltf.
#include "scene/formats/gltf.hpp"

#include "core/json_parse.hpp"
#include "core/out_of_memory.hpp"
#include "scene/files.hpp"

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

/// Returns the text for tinygltf to load. tinygltf would read `+` in a URI as a space, and would look for the contents
/// of a buffer that has none.
std::string loadableText(Json geometry) {
    const std::vector<bool> placeholders = findMeshoptPlaceholders(geometry);
    Json buffers = Json::array();
    for (Json buffer : geometry["buffers"].items()) {
        if (placeholders[buffers.items().size()]) {
            buffer = Json::object({{"byteLength", 1}, {"uri", "data:application/octet-stream;base64,AA=="}});
        } else if (const std::string_view uri = buffer["uri"].text(); !uri.empty() && !uri.starts_with("data:")) {
            std::string escaped;
            for (const char byte : uri) escaped += byte == '+' ? std::string("%2B") : std::string(1, byte);
            buffer.set("uri", std::move(escaped));
        }
        buffers.push(std::move(buffer));
    }
    geometry.set("buffers", std::move(buffers));
    return geometry.dump();
}

/// Some exporters do write `+` for a space. Returns the path of that reading if only it exists.
std::string existingBufferPath(const std::string& path, const std::string& folder) {
    std::string spaced = path;
    const std::size_t uriStart = path.starts_with(folder) ? folder.size() : 0;
    std::replace(spaced.begin() + static_cast<std::ptrdiff_t>(uriStart), spaced.end(), '+', ' ');
    return spaced != path && !isFile(joinPath({}, path)) && isFile(joinPath({}, spaced)) ? spaced : path;
}

/// Returns callbacks that read through `readFile`. It is a template because tinygltf's versions differ in their
/// members.
template <class Callbacks>
Callbacks fileCallbacks(std::string& folder) {
    Callbacks callbacks{};
    callbacks.user_data = &folder;
    callbacks.FileExists = [](const std::string& path, void*) { return isFile(joinPath({}, path)); };
    callbacks.ExpandFilePath = [](const std::string& path, void* base) {
        return existingBufferPath(path, *static_cast<const std::string*>(base));
    };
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
    std::string folder = folderOf(path);
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(fileCallbacks<tinygltf::FsCallbacks>(folder));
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

Result<MeshData> readGltfModel(const GltfFile& gltf, tinygltf::Model& model, const ObjectRequest* request) {
    decodeMeshopt(gltf, model);
    if (gltf.diagnostics.errors() > 0) return gltf.diagnostics;
    GltfScene scene = flattenGltfScene(gltf, model);
    if (request != nullptr && gltf.diagnostics.errors() == 0) readGltfNodes(gltf, *request, scene);
    if (gltf.diagnostics.errors() > 0) return gltf.diagnostics;
    return {std::move(scene.mesh), gltf.diagnostics};
}

Result<MeshData> parseGltf(std::string_view file, const std::string& path, const ObjectRequest* request) {
    const bool binary = file.starts_with("glTF");
    if (!binary && hasSuffix(path, ".glb")) return unreadable("it does not start as a GLB file does", path);
    const Result<std::string_view> text = binary ? jsonChunkOf(file, path) : file;
    if (!text) return text.diagnostics();
    Diagnostics diagnostics;
    const std::optional<Json> document = parseJson(*text, path, diagnostics);
    if (!document) return diagnostics;
    const Json geometry = gltfGeometry(*document, path, diagnostics);
    const GltfFile gltf{path, *document, geometry, diagnostics};
    checkGltfExtensions(gltf);
    if (diagnostics.errors() > 0) return diagnostics;
    const std::string loadable = loadableText(geometry);
    Result<tinygltf::Model> model =
        loadModel(binary ? replaceJsonChunk(file, *text, loadable) : loadable, binary, path);
    return model ? readGltfModel(gltf, *model, request) : model.diagnostics();
}

} // namespace

Result<MeshData> readGltf(const std::string& path, const ObjectRequest* request) {
    const Result<std::string> file = readFile(path, maxLevelFileBytes);
    if (!file) return file.diagnostics();
    return tryCatch([&] { return parseGltf(*file, path, request); },
                    [&] { return caughtOutOfMemory() ? outOfMemory(path) : unreadable(caughtMessage(), path); });
}

} // namespace wits::scene
