// Reads the level files of chunks. A mesh is baked as it is read, so that no step has to do it.
#include "scene/chunk_file.hpp"

#include "nav/surface.hpp"
#include "scene/files.hpp"
#include "scene/level_file.hpp"
#include "wits/scene.hpp"

namespace wits {

void scene::readChunkFilesIn(FieldPass& pass, const std::string& folder) {
    pass.onLevelChunk = [folder](Fields& fields, Navigation& navigation) {
        LevelObjects objects{folder};
        readNavigation(fields, folder, navigation, &objects);
        fields.require(objects.nodes.empty(), "objects", "cannot add nodes to a chunk: make them children of its node");
        if (!fields.failed()) nav::bakeInPlace(navigation);
    };
}

Result<component::LevelChunk> readChunk(const std::string& path, const Registry& registry) {
    return scene::runReader(path, registry.files, [&]() -> Result<component::LevelChunk> {
        Result<Navigation> navigation = scene::readLevelFile(path);
        if (!navigation) return navigation.diagnostics();
        nav::bakeInPlace(*navigation);
        component::LevelChunk chunk(std::move(*navigation));
        nav::geometryOf(chunk);
        return {std::move(chunk), navigation.diagnostics()};
    });
}

} // namespace wits
