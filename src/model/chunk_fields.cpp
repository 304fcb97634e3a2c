// The field table of the `level_chunk` component.
#include "core/archive_fields.hpp"
#include "core/base64.hpp"
#include "model/chunk_data.hpp"
#include "model/component_fields.hpp"
#include "model/field_tables.hpp"

namespace wits {

component::LevelChunk::LevelChunk(Navigation navigation)
    : data(std::make_shared<const detail::ChunkData>(std::move(navigation))) {}

inline namespace model {
namespace {

constexpr std::string_view packedMeshHelp = "A mesh in the form that Wits writes to recordings and snapshots";

void serializeMesh(Archive& archive, Navigation& navigation) {
    archive.value("triangles", navigation.triangles);
    if (archive.loading() || !navigation.triangleAreas.empty())
        archive.value("triangleAreas", navigation.triangleAreas);
    archive.value("baked", navigation.baked);
}

/// A command carries content and never a path, so a mesh is written into the JSON as base64.
void writePackedMesh(Fields& f, Navigation& navigation) {
    if (navigation.triangles.empty()) return;
    Archive archive(Archive::Purpose::save);
    serializeMesh(archive, navigation);
    std::string text = toBase64({reinterpret_cast<const char*>(archive.bytes().data()), archive.bytes().size()});
    f.add("packedMesh", text, packedMeshHelp);
}

void readPackedMesh(Fields& f, Navigation& navigation) {
    std::string text;
    f.add("packedMesh", text, packedMeshHelp);
    const std::string bytes = fromBase64(text).value_or("");
    Archive archive(std::as_bytes(std::span(bytes)));
    serializeMesh(archive, navigation);
    f.require(!archive.failed() && !navigation.triangles.empty(), "packedMesh", "is damaged");
}

void requireGround(Fields& f, const Navigation& navigation) {
    const bool hasGround =
        !navigation.rows.empty() || navigation.size || !navigation.heights.empty() || !navigation.triangles.empty();
    f.require(hasGround || f.failed(), {}, "has no ground: give it one of the sources that a navigation takes");
}

void readChunkFields(Fields& f, component::LevelChunk& chunk) {
    Navigation navigation;
    const bool isPacked = f.input()->find("packedMesh") != nullptr;
    if (isPacked) readPackedMesh(f, navigation);
    if (const auto& readWithFiles = FieldPass::of(f).onLevelChunk; readWithFiles && !isPacked) {
        readWithFiles(f, navigation);
    } else {
        describe(f, navigation);
    }
    requireGround(f, navigation);
    chunk = component::LevelChunk(std::move(navigation));
}

} // namespace

void describe(Fields& f, component::LevelChunk& chunk) {
    if (f.input() != nullptr) {
        readChunkFields(f, chunk);
        return;
    }
    Navigation empty;
    // Only reading changes a value.
    Navigation& navigation = chunk.data ? const_cast<Navigation&>(chunk.data->navigation) : empty;
    describe(f, navigation);
    if (f.output() != nullptr) writePackedMesh(f, navigation);
    requireGround(f, navigation);
}

const std::string& textOf(const component::LevelChunk& chunk) {
    chunk.data->hasText.ensure([&] { chunk.data->text = fieldsToText(chunk); });
    return chunk.data->text;
}

} // namespace model
} // namespace wits
