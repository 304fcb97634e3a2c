#pragma once

#include "net/wire.hpp"
#include "world/world_state.hpp"

namespace wits::net {

/// What belongs to no entity: relations, settings, and the presets and documents that have been defined since the room
/// opened. The host runs it as it does an entity with no owner. Scripts are never part of it.
class Commons {
public:
    explicit Commons(WorldState& world);

    /// Why a command would make the commons too long to send, if it would.
    [[nodiscard]] Rejection vet(const Command& command) const;
    /// Call after one has been applied.
    void note(const Command& command);

    [[nodiscard]] Bytes pack() const;

    static bool isMalformed(ByteView bytes);
    enum class Loaded : std::uint8_t { no, yes, withDefinitions };
    Loaded load(ByteView bytes);

private:
    using Documents = std::map<std::string, brain::AssetStore::Document>;

    [[nodiscard]] Json definitions() const;
    void redefine(const Json& definitions);

    WorldState& world_;
    /// As the scene gave them.
    Documents sceneDocuments_;
    Documents scenePresets_;
    std::set<std::string> changedDocuments_;
    std::set<std::string> changedPresets_;
    /// `definitions`, spelt.
    std::string text_;
};

} // namespace wits::net
