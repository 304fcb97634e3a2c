// Saves, restores and hashes whole worlds and single characters.
#include "core/file_header.hpp"
#include "core/out_of_memory.hpp"
#include "core/text.hpp"
#include "world/world_state.hpp"

#include <fmt/format.h>

namespace wits::world {
namespace {

constexpr FileFormat worldFormat{"SAVE", "snapshot", 1};
constexpr FileFormat characterFormat{"CHAR", "character snapshot", 1};

Diagnostics loadError(const Archive& archive, const WorldState& world) {
    std::set<std::string> missing = world.definitions.assets.unregistered();
    missing.insert(archive.unregistered.begin(), archive.unregistered.end());
    if (missing.empty() || archive.failed()) return makeError("this snapshot cannot be loaded: " + archive.problem());
    std::string names;
    for (const std::string& name : missing) names += (names.empty() ? "" : ", ") + inQuotes(name);
    return makeError("this snapshot needs code that is not registered: " + names);
}

/// The start of a character snapshot, which comes before the systems' state.
struct CharacterHeader {
    Entity entity;
    std::string name;
    Duration savedAt;

    void serialize(Archive& archive) {
        archive.value("entity", entity);
        archive.value("name", name);
        archive.value("savedAt", savedAt, valid::timestamp);
        archive.require(entity && savedAt >= Duration{} && savedAt < never, "it does not say who or when it is");
    }
};

/// Rebuilds an entity's derived state after its saved state has been loaded.
void rebuildLoadedEntity(WorldState& world, Slot slot) {
    world.sim.systems.markDirty(slot);
    world.sim.systems.rebuildDirty();
    const motion::NavAgent* agent = world.motion.agents.find(slot);
    if (!world.nav.hasGround() && agent != nullptr && agent->followsPath()) world.motion.stop(slot);
}

enum class LoadMode : std::uint8_t {
    /// The snapshot must be of the same level, and keeps its own definitions.
    exact,
    /// The snapshot is loaded with its own definitions, and then hot-reloaded to the present ones.
    adapting,
    /// The snapshot is loaded with the present definitions, because its own need code that the game no longer has.
    overriding,
};

std::uint64_t groundHashIn(std::span<const std::byte> contents) {
    std::uint64_t ground = 0;
    Archive(contents).value("ground", ground);
    return ground;
}

Result<std::unique_ptr<WorldState>> readWorld(const WorldState& present, std::span<const std::byte> contents,
                                              LoadMode mode) {
    Archive archive(contents);
    archive.adapting = mode != LoadMode::exact;
    std::uint64_t ground = 0;
    archive.value("ground", ground);
    if (!archive.adapting && !archive.failed() && ground != present.level.geometry().hash() &&
        !present.level.geometry().hadHash(ground))
        return makeError("this snapshot was saved on a different level, so it must be adapted");

    // A replay has no host, but its agents must move as they did with one.
    bool hostGround = false;
    archive.value("hostGround", hostGround);
    auto loaded =
        std::make_unique<WorldState>(present.level.sharedGeometry(), present.options, hostGround && !archive.adapting);
    loaded->hooks = present.hooks;
    if (mode == LoadMode::overriding) loaded->definitions.addMissing(present.definitions);
    loaded->chunks.shareWith(present.damaged ? nullptr : &present.chunks);
    loaded->serialize(archive);
    loaded->chunks.shareWith(nullptr);
    if (archive.good()) return loaded;
    if (!archive.failed() && mode == LoadMode::adapting) return readWorld(present, contents, LoadMode::overriding);
    return loadError(archive, *loaded);
}

/// Loads a snapshot into a new world that is ready to replace `present`, which stays unchanged.
Result<std::unique_ptr<WorldState>> prepareReplacement(const WorldState& present, std::span<const std::byte> snapshot,
                                                       LoadMode mode) {
    const auto contents = unwrapFile(worldFormat, snapshot);
    if (!contents) return contents.diagnostics();
    Result<std::unique_ptr<WorldState>> read = readWorld(present, *contents, mode);
    if (!read) return read;

    WorldState& loaded = **read;
    // A rewind must not carry later definitions into the past.
    if (!present.hooks.replaying) loaded.definitions.addMissing(present.definitions);
    for (Slot slot = 0; slot < loaded.sim.entities.slots(); ++slot) rebuildLoadedEntity(loaded, slot);
    updateNavigation(loaded);
    if (mode != LoadMode::exact) {
        adaptTo(loaded, present);
    } else if (groundHashIn(*contents) != present.level.geometry().hash()) {
        fitToCorrectedGround(loaded);
    }
    return read;
}

Result<> load(std::unique_ptr<WorldState>& world, std::span<const std::byte> snapshot, LoadMode mode) {
    if (world->stepping) return makeError("a world cannot be restored from inside its own step");
    if (world->hooks.net != nullptr) return makeError("a world cannot be restored while it is shared with other peers");
    if (world->damaged && mode != LoadMode::exact) return makeError("a snapshot cannot be adapted to a damaged world");
    auto read = prepareReplacement(*world, snapshot, mode);
    if (!read) return read.diagnostics();
    world = *std::move(read);
    const bool recorded = unlessDamaged(*world, [&] {
        if (world->hooks.recorder != nullptr) world->hooks.recorder->restored();
        return true;
    });
    return recorded ? Result<>(Done{}) : outOfMemory({});
}

Result<Entity> loadCharacterSnapshot(WorldState& world, std::span<const std::byte> snapshot) {
    if (world.damaged) return makeError("a character cannot be restored into a damaged world");
    if (world.stepping) return makeError("a character cannot be restored from inside a step");
    if (world.hooks.net != nullptr) return makeError("a character cannot be restored into a shared world");
    const auto contents = unwrapFile(characterFormat, snapshot);
    if (!contents) return contents.diagnostics();
    Archive archive(*contents);
    CharacterHeader header;
    header.serialize(archive);
    if (archive.failed()) return makeError("this snapshot cannot be loaded: " + archive.problem());
    archive.timeShift = world.sim.now() - header.savedAt;
    archive.adapting = true; // This world's definitions take precedence over the snapshot's.

    const std::unique_ptr<WorldState> trial = makeValidationWorld(world);
    loadCharacter(*trial, archive, trial->sim.entities.add(header.entity, header.name));
    if (!archive.good()) return loadError(archive, *trial);

    Entities& entities = world.sim.entities;
    Slot slot = entities.find(header.entity);
    const bool adding = slot == noSlot || entities.identity(slot).name != header.name;
    if (adding && entities.findByName(header.name) != noSlot)
        return makeError(fmt::format("the name {} is taken", inQuotes(header.name)));
    const bool loaded = unlessDamaged(world, [&] {
        if (adding) slot = entities.add(entities.reserve(), header.name);
        loadCharacter(world, archive, slot);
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

std::unique_ptr<WorldState> makeValidationWorld(const WorldState& world) {
    auto trial =
        std::make_unique<WorldState>(std::make_shared<const level::LevelGeometry>(Navigation{}), world.options);
    trial->hooks.replaying = true;
    trial->definitions.addMissing(world.definitions);
    return trial;
}

void loadCharacter(WorldState& world, Archive& archive, Slot slot) {
    const Identity existing = world.sim.entities.identity(slot);
    world.serialize(archive, slot);
    if (!archive.good()) world.sim.systems.removeRows(slot);
    Identity& loaded = world.sim.entities.identity(slot);
    loaded = {existing.entity,      existing.parent,    loaded.team,     loaded.userData,   existing.name,
              existing.hasChildren, existing.fromScene, existing.remote, existing.authority};
    rebuildLoadedEntity(world, slot);
}

} // namespace wits::world

namespace wits {

std::uint64_t World::hash() const {
    if (state_->damaged) return 0;
    return orEmpty([&] {
        Archive archive(Archive::Purpose::hash);
        state_->serialize(archive);
        return hashBytes(archive.bytes());
    });
}

std::vector<std::byte> World::save() const {
    if (state_->stepping || state_->damaged) return {};
    return orEmpty([&] {
        Archive archive(Archive::Purpose::save);
        std::uint64_t ground = state_->level.geometry().hash();
        archive.value("ground", ground);
        archive.value("hostGround", state_->onHostGround);
        state_->serialize(archive);
        return wrapFile(world::worldFormat, archive.bytes());
    });
}

Result<> World::restore(std::span<const std::byte> snapshot) {
    return orElse([&] { return world::load(state_, snapshot, world::LoadMode::exact); }, outOfMemoryIfPossible);
}

Result<> World::adapt(std::span<const std::byte> snapshot) {
    return orElse([&] { return world::load(state_, snapshot, world::LoadMode::adapting); }, outOfMemoryIfPossible);
}

std::vector<std::byte> World::saveCharacter(Entity entity) const {
    if (state_->stepping || state_->damaged) return {};
    const Slot slot = state_->sim.entities.find(entity);
    if (slot == noSlot) return {};
    return orEmpty([&] {
        Archive archive(Archive::Purpose::save);
        world::CharacterHeader{entity, std::string(name(entity)), now()}.serialize(archive);
        state_->serialize(archive, slot);
        return wrapFile(world::characterFormat, archive.bytes());
    });
}

Result<Entity> World::restoreCharacter(std::span<const std::byte> snapshot) {
    return orElse([&] { return world::loadCharacterSnapshot(*state_, snapshot); }, outOfMemoryIfPossible);
}

} // namespace wits
