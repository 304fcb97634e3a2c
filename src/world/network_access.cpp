#include "world/network_access.hpp"

#include "brain/script_system.hpp"
#include "core/archive_fields.hpp"
#include "core/file_header.hpp"
#include "core/random.hpp"
#include "world/suppress_events.hpp"

namespace wits::world {
namespace {

bool isPlainPlayerIn(const WorldState& world, Slot slot) {
    // A smart object would have the host's NPCs send commands of its owner's choice.
    const ComponentSet& components = world.componentSets.of(slot);
    return components.find<component::Player>() != nullptr && components.find<component::SmartObject>() == nullptr &&
           world.brains.primaryBehavior(slot) == nullptr;
}

ValidationResult loadSilently(WorldState& world, Slot slot, std::span<const std::byte> state, Duration timeShift) {
    Archive archive(state, Archive::Purpose::wire);
    archive.timeShift = timeShift;
    const SuppressEvents suppress(world);
    loadCharacter(world, archive, slot);
    return {archive.failed(), archive.good(), isPlainPlayerIn(world, slot)};
}

} // namespace

VisualState VisualState::of(const Bearing& bearing, const VisualState& previous) {
    return {.state = bearing.state,
            .label = previous.label.text() == bearing.label ? previous.label : Symbol(bearing.label),
            .pose = bearing.pose,
            .alert = static_cast<std::uint8_t>(std::lround(std::clamp(bearing.alert, 0.F, 1.F) * 100)),
            .phase = bearing.phase,
            .aimPoint = bearing.aimPoint,
            .health = bearing.health.value_or(0)};
}

NetworkAccess::NetworkAccess(World& world)
    : facade_(world), world_(WorldState::of(world)), sim_(world_.sim), globalState_(world_) {}

NetworkAccess::~NetworkAccess() = default;

Rejection NetworkAccess::checkAttachable(const World& world) {
    const WorldState& state = WorldState::of(world);
    if (state.hooks.net != nullptr) return "this world is in a room already";
    if (state.stepping) return "a world cannot enter a room from inside its own step";
    return {};
}

std::vector<std::string_view> NetworkAccess::customCommandNames(const World& world) {
    std::vector<std::string_view> names;
    for (const detail::CustomType& type : WorldState::of(world).sim.extensions.commands) names.emplace_back(type.name);
    return names;
}

void NetworkAccess::setHook(NetHook* hook) {
    world_.hooks.net = hook;
    world_.senses.reports = hook != nullptr ? std::optional(std::vector<senses::Report>()) : std::nullopt;
}

void NetworkAccess::invalidateBodies() {
    world_.bodyView.reset();
}

void NetworkAccess::runUnlessDamaged(const std::function<void()>& work) {
    unlessDamaged(world_, [&] {
        work();
        return true;
    });
}

std::uint64_t NetworkAccess::hashScene(std::span<const std::string> timeline) {
    std::uint64_t hash = hashCombine(world_.level.geometry().hash(), hashBytes(globalState_.save()));
    const auto add = [&](const std::string& text) {
        hash = hashCombine(hash, hashBytes(std::as_bytes(std::span(text))));
    };
    for (const Entity entity : facade_.entities()) hash = hashCombine(hash, hashBytes(saveEntity(find(entity))));
    for (const std::string& command : timeline) add(command);
    for (const auto& [name, preset] : world_.definitions.presets.documents()) add(name + preset.json.dump());
    for (const auto& [name, document] : world_.definitions.assets.documents()) {
        if (!brain::isScript(name)) continue;
        std::string text(document.json.text());
        std::erase(text, '\r');
        add(name + text);
    }
    return hash;
}

Entity NetworkAccess::targetOf(Slot slot) const {
    const brain::Character* character = world_.brains.characters.find(slot);
    return character != nullptr ? character->target : Entity{};
}

float NetworkAccess::storedHealth(Slot slot) const {
    const combat::HealthState* health = world_.combat.healthStates.find(slot);
    return health != nullptr ? health->value : 0;
}

std::uint64_t NetworkAccess::replicationKey(Slot slot) const {
    return sim_.systems.replicationKey(slot);
}

bool NetworkAccess::isSimulated(Slot slot) const {
    return sim_.systems.isSimulated(slot);
}

bool NetworkAccess::hasAgent(Slot slot) const {
    return world_.motion.agents.has(slot);
}

bool NetworkAccess::hasPlayerAgent(Slot slot) const {
    const motion::NavAgent* agent = world_.motion.agents.find(slot);
    return agent != nullptr && agent->params.player;
}

bool NetworkAccess::isPlayer(const World& world, Entity entity) {
    const WorldState& state = WorldState::of(world);
    return state.componentSets.of(state.sim.entities.find(entity)).find<component::Player>() != nullptr;
}

bool NetworkAccess::isPlainPlayer(Slot slot) const {
    return isPlainPlayerIn(world_, slot);
}

std::optional<Vec3> NetworkAccess::findPlayerPosition(const std::function<bool(Entity)>& matches) const {
    for (const senses::StimulusSource& source : world_.senses.stimulusSources.live()) {
        if (source.player && matches(idOf(source.slot))) return pose(source.slot).position;
    }
    return {};
}

std::vector<Entity> NetworkAccess::squadMembers(Symbol squad) const {
    std::vector<Entity> members;
    for (const auto& member : world_.squads.members) {
        if (member.squad == squad) members.push_back(idOf(member.slot));
    }
    return members;
}

void NetworkAccess::useIdRangeOf(int peer) {
    const std::uint64_t first = static_cast<std::uint64_t>(peer) << Entities::idRangeBits;
    const std::uint64_t last = sim_.entities.exchangeLastId(first);
    if (last > first) sim_.entities.exchangeLastId(last);
}

Rejection NetworkAccess::spawnPlayer(Entity entity, std::string name, Vec3 position) {
    const Node node{.name = std::move(name),
                    .transform = {position},
                    .components = {component::Player{}, Health{.death = Health::Death::respawn}}};
    if (Rejection rejection = spawn(world_, {node}, {.entity = entity})) return rejection;
    flushPending(world_);
    return {};
}

Slot NetworkAccess::addReplica(Entity entity, const std::string& name, Entity parent, bool hasChildren) {
    const Slot slot = sim_.entities.add(entity, name);
    Identity& added = sim_.entities.identity(slot);
    added.parent = parent;
    added.hasChildren = hasChildren;
    added.remote = true;
    return slot;
}

void NetworkAccess::despawnSilently(Slot slot) {
    const SuppressEvents suppress(world_);
    despawn(world_, slot);
}

Bytes NetworkAccess::saveEntity(Slot slot) {
    Archive archive(Archive::Purpose::wire);
    world_.serialize(archive, slot);
    return archive.bytes();
}

ValidationResult NetworkAccess::validateEntity(Entity entity, std::span<const std::byte> state, Duration savedAt) {
    if (!validationWorld_) validationWorld_ = makeValidationWorld(world_);
    WorldState& scratch = *validationWorld_;
    const Slot slot = scratch.sim.entities.add(entity, {});
    scratch.sim.entities.identity(slot).remote = true;
    const ValidationResult result = loadSilently(scratch, slot, state, now() - savedAt);
    if (!result.loads) {
        validationWorld_.reset();
        return result;
    }
    const SuppressEvents suppress(scratch);
    scratch.sim.systems.removeRows(slot); // Removing the rows first keeps `despawn` from aborting the game's nodes.
    despawn(scratch, slot);
    scratch.level.applyChanges();
    return result;
}

void NetworkAccess::loadEntity(Slot slot, std::span<const std::byte> state, Duration savedAt) {
    loadSilently(world_, slot, state, now() - savedAt);
}

void NetworkAccess::loadReplica(Slot slot, std::span<const std::byte> state, Duration savedAt, bool keepPose) {
    const Entity entity = idOf(slot);
    const Pose displayed = pose(slot);
    const bool wasDead = world_.combat.isDead(slot);
    loadEntity(slot, state, savedAt);
    world_.motion.stop(slot);
    if (keepPose && hasAgent(slot)) setPose(slot, displayed);
    if (!wasDead && world_.combat.isDead(slot)) world_.senses.witnessDeaths({&entity, 1});
}

void NetworkAccess::onDefinitionsChanged(std::size_t firstEvent) {
    const auto isOfReplica = [&](const Event& event) {
        const Slot slot = find(event.entity);
        return slot != noSlot && identity(slot).remote;
    };
    const auto first = sim_.events.begin() + static_cast<std::ptrdiff_t>(firstEvent);
    sim_.events.erase(std::remove_if(first, sim_.events.end(), isOfReplica), sim_.events.end());
    validationWorld_.reset();
}

void NetworkAccess::setAuthority(Slot slot, int peer, bool isReplica) {
    world::setAuthority(world_, slot, peer, isReplica);
}

void NetworkAccess::resumeMovement(Slot slot, const Pose& displayed, Vec3 reported, bool extrapolated) {
    const motion::NavAgent* agent = world_.motion.agents.find(slot);
    if (agent == nullptr) return;
    const bool reachable =
        extrapolated && world_.level.isClear(raised(reported, 1), raised(displayed.position, 1), Passage::walk);
    Pose& current = sim_.entities.pose(slot);
    const Vec3 saved = std::exchange(current.position, reachable ? displayed.position : reported);
    current.yaw = displayed.yaw;
    flushPending(world_);
    if (current.position != saved && agent->followsPath()) {
        world_.motion.relocateToGround(slot);
    } else {
        world_.motion.revalidatePath(slot);
    }
}

void NetworkAccess::setPose(Slot slot, const Pose& value) {
    sim_.entities.pose(slot) = value;
    world_.lights.onMoved(slot);
}

void NetworkAccess::moveReplica(Slot slot, const Pose& value, Duration duration) {
    setPose(slot, value);
    motion::NavAgent& agent = *world_.motion.agents.find(slot);
    agent.posedAt = now();
    agent.poseWindow = duration;
}

void NetworkAccess::showVisualState(Slot slot, const VisualState& visual) {
    world_.replicas.states.ensure(slot) = {slot, visual.state, visual.label, static_cast<float>(visual.alert) / 100};
    if (brain::Character* character = world_.brains.characters.find(slot)) {
        character->phase = visual.phase;
        character->pose = visual.pose;
        character->aiming = visual.aimPoint.has_value();
        character->aimPoint = visual.aimPoint.value_or(Vec3{});
    }
    if (combat::HealthState* health = world_.combat.healthStates.find(slot)) {
        health->value = visual.health;
        health->since = now();
    }
}

std::vector<PendingCommand> NetworkAccess::takeQueuedCommands() {
    const std::span<PendingCommand> queued = world_.queue.takeDue(never);
    return {queued.begin(), queued.end()};
}

void NetworkAccess::enqueue(PendingCommand pending) {
    world_.queue.push(std::move(pending));
}

void NetworkAccess::apply(const PendingCommand& pending) {
    applyCommand(world_, pending);
}

Rejection NetworkAccess::tryApply(const PendingCommand& pending) {
    const std::size_t before = sim_.events.size();
    apply(pending);
    if (sim_.events.size() == before || sim_.events.back().type != EventType::rejected) return {};
    std::string reason(sim_.events.back().message());
    sim_.events.pop_back();
    return reason;
}

void NetworkAccess::reject(const PendingCommand& pending, Entity entity, const std::string& reason) {
    rejectCommand(world_, pending, entity, reason);
}

void NetworkAccess::reportOwnerChange(Slot slot, int owner) {
    sim_.report(EventType::ownerChanged, slot, {.ticket = static_cast<std::uint64_t>(owner)});
}

std::vector<combat::Hit> NetworkAccess::takeRemoteHits() {
    return std::exchange(world_.combat.remoteHits, {});
}

void NetworkAccess::applyHit(Slot slot, const combat::Hit& hit) {
    world_.combat.applyHit(slot, hit);
    applyCombatOutcomes(world_);
}

} // namespace wits::world
