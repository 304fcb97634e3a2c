#include "nav/chunk_system.hpp"

#include "core/archive_fields.hpp"
#include "core/limits.hpp"
#include "model/chunk_data.hpp"
#include "model/component_fields.hpp"
#include "model/entity_spec.hpp"
#include "nav/surface.hpp"

#include <fmt/format.h>

namespace wits::nav {

void ChunkSystem::addGround(Chunk& chunk) {
    chunk.hash = geometryOf(chunk.contents)->hash();
    level_.editGrounds().remove(entities_.id(chunk.slot));
    level_.editGrounds().add(entities_.id(chunk.slot), geometryOf(chunk.contents), chunk.origin);
}

Rejection ChunkSystem::validate(const Component& component) {
    if (!isA<component::LevelChunk>(component) || chunks_.size() < limits::chunks) return {};
    return fmt::format("the world is at the limit of {} level chunks", limits::chunks);
}

void ChunkSystem::attach(const Attachment& attachment) {
    if (const auto* contents = attachment.as<component::LevelChunk>())
        addGround(chunks_.ensure(attachment.slot) = {attachment.slot, *contents, attachment.frame.origin});
}

void ChunkSystem::move(Slot slot, Vec3 offset) {
    Chunk* chunk = chunks_.find(slot);
    if (chunk == nullptr || offset == Vec3{}) return;
    chunk->origin += offset;
    addGround(*chunk);
}

bool ChunkSystem::detach(Slot slot, const Component& type) {
    if (!isA<component::LevelChunk>(type)) return false;
    beforeRowsRemoved(slot);
    return chunks_.remove(slot);
}

void ChunkSystem::beforeRowsRemoved(Slot slot) {
    if (chunks_.has(slot)) level_.editGrounds().remove(entities_.id(slot));
}

component::LevelChunk ChunkSystem::chunkFromText(Archive& archive, std::string_view text) const {
    for (std::size_t row = 0; shared_ != nullptr && row < shared_->chunks_.size(); ++row) {
        if (textOf(shared_->chunks_.row(row).contents) == text) return shared_->chunks_.row(row).contents;
    }
    component::LevelChunk chunk;
    fieldsFromText(archive, text, chunk);
    return archive.good() ? chunk : component::LevelChunk();
}

void ChunkSystem::listColumns(Columns<Chunk>& columns) {
    Archive& archive = columns.archive();
    columns.add("origin", &Chunk::origin, ValidRange{-worldExtent, worldExtent});
    if (archive.hashing()) columns.add("hash", &Chunk::hash);
    columns.addDefinition(
        "contents", &Chunk::contents,
        [](const component::LevelChunk& chunk) -> std::string_view { return textOf(chunk); },
        [&](std::string_view text) { return chunkFromText(archive, text); });
    for (const Chunk* chunk : columns.loaded())
        archive.require(chunk->contents.data || !archive.good(), "a chunk is empty");
}

void ChunkSystem::serialize(Archive& archive, SerializeScope scope) {
    if (!archive.loading() || !archive.good()) return;
    for (Chunk& chunk : chunks_) {
        if (scope.whole() || chunk.slot == scope.only) addGround(chunk);
    }
    if (scope.whole()) nav_.update(level_.applyChanges());
}

} // namespace wits::nav
