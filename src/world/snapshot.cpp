// Saves, restores and hashes whole worlds.
#include "core/file_header.hpp"
#include "core/out_of_memory.hpp"
#include "core/text.hpp"
#include "world/world_state.hpp"

namespace wits::world {
namespace {

constexpr FileFormat worldFormat{"SAVE", "snapshot", 2};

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

} // namespace

Diagnostics loadError(const Archive& archive, const WorldState& world) {
    std::set<std::string> missing = world.definitions.assets.unregistered();
    missing.insert(archive.unregistered.begin(), archive.unregistered.end());
    if (missing.empty() || archive.failed()) return makeError("this snapshot cannot be loaded: " + archive.problem());
    std::string names;
    for (const std::string& name : missing) names += (names.empty() ? "" : ", ") + inQuotes(name);
    return makeError("this snapshot needs code that is not registered: " + names);
}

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
    // The preset may have been given another brain since the character was saved.
    brain::Brain* brain = world.brains.brains.find(slot);
    if (brain != nullptr && brain->behavior() != brain->runner.behavior()) world.brains.followPreset(*brain);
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

} // namespace wits
