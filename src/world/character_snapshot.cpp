// Saves one character, and restores it into the same world or another.
#include "core/file_header.hpp"
#include "core/text.hpp"
#include "world/world_state.hpp"

namespace wits::world {
namespace {

constexpr FileFormat characterFormat{"CHAR", "character snapshot", 2};

/// The parts of a character snapshot that are not the systems' state.
struct CharacterHeader {
    Entity entity;
    std::string name;
    Duration savedAt;
    /// The entities that the character's state refers to, and their names. A snapshot in format 1 may list none.
    std::vector<Entity> known;
    std::vector<std::string> knownNames;

    void serialize(Archive& archive) {
        archive.value("entity", entity);
        archive.value("name", name);
        archive.value("savedAt", savedAt, valid::timestamp);
        archive.value("known", known);
        archive.value("knownNames", knownNames);
        archive.require(entity && savedAt >= Duration{} && savedAt < never && known.size() == knownNames.size(),
                        "it does not say who or when it is");
    }
};

/// Changes nothing, and lists each entity that it is given in a header.
class ListKnown final : public Relocation {
public:
    ListKnown(const Entities& entities, CharacterHeader& header) : entities_(entities), header_(header) {}

    void operator()(Vec3& /*position*/) const override {}
    void operator()(Entity& entity) const override {
        if (!entity || std::ranges::count(header_.known, entity) > 0) return;
        header_.known.push_back(entity);
        header_.knownNames.emplace_back(entities_.nameOf(entity));
    }

private:
    const Entities& entities_;
    CharacterHeader& header_;
};

/// Gives the entities of a snapshot their ids in the world that loads it.
class MatchKnown final : public Relocation {
public:
    MatchKnown(Entities& entities, const CharacterHeader& header, Entity self, Vec3 offset)
        : saved_(header.known), offset_(offset) {
        const bool isHome = entities.isSpent(header.entity) && entities.nameOf(header.entity) == header.name;
        for (std::size_t index = 0; index < saved_.size(); ++index) {
            const Entity saved = saved_[index];
            const std::string& name = header.knownNames[index];
            const bool isSame = (isHome || !name.empty()) && entities.isSpent(saved) && entities.nameOf(saved) == name;
            const Slot namesake = entities.findByName(name);
            if (saved == header.entity) {
                here_.push_back(self);
            } else if (isSame && (isHome || namesake == noSlot)) {
                here_.push_back(saved);
            } else {
                here_.push_back(namesake != noSlot ? entities.id(namesake) : entities.reserveFor(name));
            }
        }
    }

    void operator()(Vec3& position) const override { position += offset_; }
    void operator()(Entity& entity) const override {
        const auto found = std::ranges::find(saved_, entity);
        if (found != saved_.end()) entity = here_[static_cast<std::size_t>(found - saved_.begin())];
    }

private:
    std::span<const Entity> saved_;
    std::vector<Entity> here_;
    Vec3 offset_;
};

/// Returns the slot that a restored character takes, which is a new one unless the character is in the world.
Slot slotFor(Entities& entities, const CharacterHeader& header) {
    const Slot slot = entities.find(header.entity);
    if (slot != noSlot && entities.identity(slot).name == header.name) return slot;
    return entities.add(entities.reserveFor(header.name), header.name);
}

Result<Entity> loadCharacterSnapshot(WorldState& world, std::span<const std::byte> snapshot, Vec3 offset) {
    if (world.damaged) return makeError("a character cannot be restored into a damaged world");
    if (world.stepping) return makeError("a character cannot be restored from inside a step");
    if (world.hooks.net != nullptr) return makeError("a character cannot be restored into a shared world");
    const auto contents = unwrapFile(characterFormat, snapshot);
    if (!contents) return contents.diagnostics();
    Archive archive(*contents);
    CharacterHeader header;
    header.serialize(archive);
    if (archive.failed()) return loadError(archive, world);
    archive.timeShift = world.sim.now() - header.savedAt;
    archive.adapting = true; // This world's definitions take precedence over the snapshot's.

    const std::unique_ptr<WorldState> trial = makeValidationWorld(world);
    const Slot trialSlot = trial->sim.entities.add(header.entity, header.name);
    loadCharacter(*trial, archive, trialSlot);
    trial->sim.relations.serializeOverrides(archive, {});
    if (!archive.good()) return loadError(archive, *trial);
    const Vec3 position = trial->sim.entities.position(trialSlot) + offset;
    if (offset != Vec3{} && !ValidRange{-worldExtent, worldExtent}.contains(position))
        return makeError("the offset puts the character outside the world");

    Entities& entities = world.sim.entities;
    Slot slot = entities.findByName(header.name);
    if (slot != noSlot && entities.id(slot) != header.entity)
        return makeError("the name " + inQuotes(header.name) + " is taken");
    const bool loaded = unlessDamaged(world, [&] {
        slot = slotFor(entities, header);
        const MatchKnown relocation(entities, header, entities.id(slot), offset);
        archive.relocation = &relocation;
        loadCharacter(world, archive, slot);
        world.sim.relations.serializeOverrides(archive, {});
        world.motion.revalidatePath(slot);
        flushPending(world);
        world.bodyView.reset();
        if (world.hooks.recorder != nullptr) world.hooks.recorder->restored();
        return true;
    });
    if (!loaded) return outOfMemory({});
    return archive.good() ? Result<Entity>(entities.id(slot)) : loadError(archive, world);
}

} // namespace
} // namespace wits::world

namespace wits {

std::vector<std::byte> World::saveCharacter(Entity entity) const {
    if (state_->stepping || state_->damaged) return {};
    const Slot slot = state_->sim.entities.find(entity);
    if (slot == noSlot) return {};
    return orEmpty([&] {
        world::CharacterHeader header{entity, std::string(name(entity)), now()};
        const world::ListKnown listKnown(state_->sim.entities, header);
        Archive archive(Archive::Purpose::save);
        archive.relocation = &listKnown;
        state_->serialize(archive, slot);
        state_->sim.relations.serializeOverrides(archive, entity);
        archive.relocation = nullptr;
        header.serialize(archive);
        return wrapFile(world::characterFormat, archive.bytes());
    });
}

Result<Entity> World::restoreCharacter(std::span<const std::byte> snapshot, Vec3 offset) {
    return orElse([&] { return world::loadCharacterSnapshot(*state_, snapshot, offset); }, outOfMemoryIfPossible);
}

} // namespace wits
