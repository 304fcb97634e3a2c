#pragma once

#include "level/level.hpp"
#include "nav/nav_provider.hpp"

namespace wits::nav {

/// Keeps the `level_chunk` components, and adds their ground to the level for as long as they exist.
class ChunkSystem final : public System {
public:
    /// `nav` is updated when a snapshot is loaded, since the path searches that come later in it need their ground.
    ChunkSystem(SimContext& sim, level::Level& level, NavProvider& nav)
        : System(sim, Subsystem::level), entities_(sim.entities), level_(level), nav_(nav) {}

    /// Lets a load share the chunks that another world has too, and so skip reading and baking them. That world must
    /// outlive the load.
    void shareWith(const ChunkSystem* other) { shared_ = other; }
    /// Moves an entity's chunk by `offset`, if it has one.
    void move(Slot slot, Vec3 offset);

    Rejection validate(const Component& component) override;
    void attach(const Attachment& attachment) override;
    bool detach(Slot slot, const Component& type) override;
    void beforeRowsRemoved(Slot slot) override;
    void serialize(Archive& archive, SerializeScope scope) override;

private:
    struct Chunk {
        Slot slot = noSlot;
        component::LevelChunk contents;
        Vec3 origin;
        /// The hash of the geometry, which stands for `contents` in the world's hash.
        std::uint64_t hash = 0;
    };

    void listColumns(Columns<Chunk>& columns);
    [[nodiscard]] component::LevelChunk chunkFromText(Archive& archive, std::string_view text) const;
    void addGround(Chunk& chunk);

    const Entities& entities_;
    level::Level& level_;
    NavProvider& nav_;
    const ChunkSystem* shared_ = nullptr;
    ComponentPool<Chunk> chunks_{*this, {"chunks"}, [this](Columns<Chunk>& columns) { listColumns(columns); }};
};

} // namespace wits::nav
