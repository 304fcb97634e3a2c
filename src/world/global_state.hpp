#pragma once

#include "brain/asset_store.hpp"
#include "model/sim_context.hpp"

#include <set>

namespace wits {
struct WorldState;
} // namespace wits

namespace wits::world {

/// Returns whether a command defines a document or a preset, or tunes a preset.
bool changesDefinitions(const Command& command);

/// The replicated state that belongs to no entity: relations, settings, the clock, edited cells, and the presets and
/// documents that have been defined since the session began. Scripts are never part of it.
class GlobalState {
public:
    enum class LoadResult : std::uint8_t { failed, loaded, definitionsChanged };

    explicit GlobalState(WorldState& world);

    /// Returns the reason if a command would make the state too large to send.
    [[nodiscard]] Rejection validate(const Command& command) const;
    /// Records which definitions a command has changed.
    void onApplied(const Command& command);

    [[nodiscard]] Bytes save() const;
    static bool isMalformed(std::span<const std::byte> bytes);
    /// `savedAt` is the sender's world time, which differs from this world's.
    LoadResult load(std::span<const std::byte> bytes, Duration savedAt);

private:
    using Documents = std::map<std::string, brain::AssetStore::Document>;

    [[nodiscard]] Json definitions() const;
    void redefine(const Json& definitions);

    WorldState& world_;
    /// The definitions as they were when the session began.
    Documents sceneDocuments_;
    Documents scenePresets_;
    std::set<std::string> changedDocuments_;
    std::set<std::string> changedPresets_;
    /// The JSON text of `definitions()`.
    std::string text_;
};

} // namespace wits::world
