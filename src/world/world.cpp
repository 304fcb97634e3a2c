#include "brain/script_system.hpp"
#include "core/out_of_memory.hpp"
#include "model/field_tables.hpp"
#include "nav/host_nav.hpp"
#include "nav/mesh_check.hpp"
#include "world/world_state.hpp"

#include <chrono>

namespace wits::world {
namespace {

template <class Work>
void phase(WorldState& world, std::string_view name, Work work) {
    const auto began = std::chrono::steady_clock::now();
    work();
    world.phases.push_back(
        {name, std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began).count()});
}

void offer(WorldState& world, const PendingCommand& pending, Entity from) {
    NetHook* link = world.hooks.net;
    if (link == nullptr || !pending.problem.empty() || !link->take(pending, from)) applyCommand(world, pending);
}

void applyCommands(WorldState& world, Duration dt) {
    if (world.hooks.net != nullptr) world.hooks.net->open(dt);
    for (const PendingCommand& pending : world.queue.takeDue(world.sim.now())) offer(world, pending, {});
    flushPending(world);
}

void act(WorldState& world) {
    world.sim.systems.run(Phase::act);
    applyCombatOutcomes(world);
    if (world.services.commands.empty()) return;
    // An abort may add more, which wait for the next step.
    std::vector<brain::BrainCommand> intents = std::exchange(world.services.commands, {});
    std::ranges::stable_sort(intents, {}, &brain::BrainCommand::from);
    for (brain::BrainCommand& intent : intents)
        offer(world, world.queue.admit({std::move(intent.command)}), intent.from);
    flushPending(world);
}

void queueLateIntents(WorldState& world) {
    for (brain::BrainCommand& intent : world.services.commands)
        world.queue.push(world.queue.admit({std::move(intent.command)}));
    world.services.commands.clear();
}

void runPhases(WorldState& world, Duration dt) {
    world.sim.events.clear();
    world.phases.clear();
    world.sim.counts = {};
    openHost(world);
    const auto runSystems = [&](std::string_view name, Phase which) {
        phase(world, name, [&] { world.sim.systems.run(which); });
    };

    phase(world, "commands", [&] { applyCommands(world, dt); });
    if (dt > Duration{}) {
        world.sim.clock.advance(dt);
        runSystems("schedule", Phase::schedule);
        runSystems("sense", Phase::sense);
        runSystems("share", Phase::share);
        runSystems("plan", Phase::plan);
        runSystems("think", Phase::think);
        runSystems("route", Phase::route);
        lendThreads(world, !world.onHostGround);
        runSystems("move", Phase::move);
        phase(world, "act", [&] { act(world); });
        world.sim.lodActive = false;
    }

    world.sim.systems.run(Phase::endOfStep);
    queueLateIntents(world);
    if (world.hooks.net != nullptr) phase(world, "publish", [&] { world.hooks.net->close(); });
    closeHost(world);
    world.combat.invalidateIndex();
    world.bodyView.reset();
}

} // namespace

Systems::Systems(std::shared_ptr<const level::LevelGeometry> ground, WorldOptions given, bool hostGround)
    : options(std::move(given)), onHostGround(hostGround || (options.host && options.host->routes)),
      level(sim, std::move(ground)),
      nav(onHostGround ? std::make_unique<nav::HostNav>(level, sim.hostBridge) : nav::makeNavProvider(level)) {
    services.user = options.user;
}

} // namespace wits::world

namespace wits {

WorldState::WorldState(std::shared_ptr<const level::LevelGeometry> ground, WorldOptions given, bool hostGround)
    : world::Systems(std::move(ground), std::move(given), hostGround) {
    if (options.registry.scripts) {
        auto scripts =
            options.registry.scripts->open({services, definitions.assets, brains, dormancy, hooks.replaying});
        services.scripts = scripts.get();
        added.push_back(std::move(scripts));
    }
    for (const auto& factory : options.registry.extensions.systems) added.push_back(factory->create(*this));
}

} // namespace wits

namespace wits::world {

void setAuthority(WorldState& world, Slot slot, int peer, bool remote) {
    Identity& identity = world.sim.entities.identity(slot);
    identity.authority = peer;
    if (std::exchange(identity.remote, remote) == remote) return;
    if (remote) world.motion.stop(slot);
    world.sim.systems.markDirty(slot);
    world.sim.systems.rebuildDirty();
}

} // namespace wits::world

namespace wits {

World::World(std::unique_ptr<WorldState> state) : state_(std::move(state)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<World> World::create(const Navigation& navigation, WorldOptions options) {
    const auto build = [&]() -> Result<World> {
        if (Diagnostics problems = checkFields(navigation); problems.errors() > 0) return problems;
        if (Diagnostics problems = checkExtensions(options.registry.extensions); !problems.empty()) return problems;
        auto state =
            std::make_unique<WorldState>(std::make_shared<const level::LevelGeometry>(navigation), std::move(options));
        const level::Mesh* mesh = state->level.geometry().mesh();
        Diagnostics found = mesh != nullptr && !state->onHostGround ? nav::checkMesh(*mesh) : Diagnostics();
        if (found.errors() > 0) return found;
        return {World(std::move(state)), std::move(found)};
    };
    return orElse(build, outOfMemoryIfPossible);
}

Ticket World::send(Command command) {
    return schedule({std::move(command)});
}

Ticket World::schedule(TimedCommand command) {
    return world::unlessDamaged(*state_, [&] {
        if (state_->hooks.recorder != nullptr && !state_->stepping) state_->hooks.recorder->sent(command);
        world::PendingCommand pending = state_->queue.admit(std::move(command));
        const Ticket ticket = pending.ticket;
        state_->queue.push(std::move(pending));
        return ticket;
    });
}

bool World::step(Duration dt) {
    WorldState& world = *state_;
    if (dt < Duration{} || dt >= never - world.sim.now() || world.stepping) return false;
    const bool finished = world::unlessDamaged(world, [&] {
        world.stepping = true;
        world::runPhases(world, dt);
        world.stepping = false;
        if (world.hooks.recorder != nullptr && !world.damaged) world.hooks.recorder->stepped(dt);
        return !world.damaged; // A call that the game made from inside the step may have failed.
    });
    world.stepping = false;
    return finished;
}

bool World::damaged() const {
    return state_->damaged;
}

} // namespace wits
