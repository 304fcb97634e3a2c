// Stubs that replace the level file readers in a build with WITS_LEVEL_FILES off.
#if !WITS_LEVEL_FILES

#include "core/text.hpp"
#include "scene/formats/formats.hpp"

namespace wits::scene {
namespace {

Diagnostics builtWithout(const std::string& kind, const std::string& path) {
    return makeError("this Wits cannot read " + kind + ", since it was built with WITS_LEVEL_FILES off", path);
}

} // namespace

Result<MeshData> readObj(const std::string& path) {
    return builtWithout("OBJ files", path);
}

Result<MeshData> readGltf(const std::string& path, const ObjectRequest* /*request*/) {
    return builtWithout("glTF files", path);
}

Result<std::vector<std::vector<float>>> readHeightmap(const std::string& path, float /*heightScale*/) {
    return builtWithout("PNG or RAW files", path);
}

Diagnostics readTiledMap(const std::string& path, const std::string& /*collisionLayer*/,
                         const ObjectRequest* /*request*/, Navigation& /*navigation*/) {
    return builtWithout("Tiled maps", path);
}

} // namespace wits::scene

#endif
