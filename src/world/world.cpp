// Creating a world, sending it commands and stepping it. `runStep` lists the phases of a step in order.
#include "core/out_of_memory.hpp"
#include "core/sort.hpp"
#include "core/symbol_table.hpp"
#include "model/field_tables.hpp"
#include "nav/mesh_check.hpp"
#include "nav/surface.hpp"
#include "world/stopwatch.hpp"
#include "world/world_access.hpp"
#include "world/world_state.hpp"

namespace wits::world {
namespace {

/// Tells the game's profiler that a phase begins, and that it ends even if an exception ends it.
class ProfilerZone {
public:
    ProfilerZone(const Host* host, const char* name) : host_(host), name_(name) { notify(&Host::beginPhase); }
    ProfilerZone(const ProfilerZone&) = delete;
    ProfilerZone& operator=(const ProfilerZone&) = delete;
    ~ProfilerZone() { notify(&Host::endPhase); }

private:
    void notify(std::function<void(const char*)> Host::* hook) const {
        if (host_ != nullptr && host_->*hook) tryCatch([&] { (host_->*hook)(name_); }, [] {});
    }

    const Host* host_;
    const char* name_;
};

/// Runs one phase, and records its wall-clock time for `World::stats`.
template <class Work>
void runTimed(WorldState& world, const char* name, Work work) {
    const ProfilerZone zone(world.options.host.get(), name);
    const Stopwatch stopwatch;
    work();
    world.phases.push_back({name, stopwatch.microseconds()});
}

/// Applies a command, unless the network layer takes it over. `from` is the NPC whose brain issued it, or null.
void routeCommand(WorldState& world, const PendingCommand& pending, Entity from) {
    NetHook* net = world.hooks.net;
    if (net == nullptr || !pending.problem.empty() || !net->take(pending, from)) applyCommand(world, pending);
}

void applyDueCommands(WorldState& world, Duration dt) {
    if (world.hooks.net != nullptr) chargedTo(Subsystem::network, [&] { world.hooks.net->open(dt); });
    for (const PendingCommand& pending : world.queue.takeDue(world.sim.now())) routeCommand(world, pending, {});
    flushPending(world);
}

/// Runs the systems' `act` phase, then applies its combat outcomes and the commands that brains issued in this step.
void runActPhase(WorldState& world) {
    world.sim.systems.run(Phase::act);
    applyCombatOutcomes(world);
    flushPending(world); // Systems may have changed the level, and a snapshot holds no pending changes.
    if (world.services.commands.empty()) return;
    // Applying these may abort nodes that issue more commands, which wait for the next step.
    std::vector<brain::BrainCommand> commands = std::exchange(world.services.commands, {});
    stableSortBy(commands, &brain::BrainCommand::from);
    for (brain::BrainCommand& each : commands)
        routeCommand(world, world.queue.admit({std::move(each.command)}), each.from);
    flushPending(world);
}

/// Queues, for the next step, the commands that brains issued too late for the `act` phase.
void queueLateBrainCommands(WorldState& world) {
    for (brain::BrainCommand& each : world.services.commands)
        world.queue.push(world.queue.admit({std::move(each.command)}));
    world.services.commands.clear();
}

void beginStep(WorldState& world) {
    world.stepping = true;
    world.sim.events.clear();
    world.phases.clear();
    world.sim.counts = {};
    world.lights.onBodiesMoved(); // A query between steps must not decide which positions this step sees.
    world.bakes.defers = world.sim.clock.steps > 0;
    openHost(world);
}

void endStep(WorldState& world) {
    closeHost(world);
    world.bakes.defers = false;
    world.combat.invalidateIndex();
    world.bodyView.reset();
    world.stepping = false;
}

/// `applyFirst` runs at the start of the commands phase.
bool runStep(World& owner, Duration dt, FunctionRef<void()> applyFirst) {
    WorldState& world = WorldState::of(owner);
    if (dt < Duration{} || dt >= never - world.sim.now() || world.stepping) return false;
    const auto phase = [&](const char* label, auto work) { runTimed(world, label, work); };
    SystemList& systems = world.sim.systems;
    world.owner = &owner;

    const bool finished = unlessDamaged(world, [&] {
        beginStep(world);
        phase("commands", [&] {
            applyFirst();
            applyDueCommands(world, dt);
        });
        if (dt > Duration{}) {
            world.sim.clock.advance(dt);
            phase("schedule", [&] { systems.run(Phase::schedule); });
            phase("sense", [&] { systems.run(Phase::sense); });
            phase("share", [&] { systems.run(Phase::share); });
            phase("plan", [&] { systems.run(Phase::plan); });
            phase("think", [&] { systems.run(Phase::think); });
            phase("route", [&] { systems.run(Phase::route); });
            allowHostThreads(world, !world.onHostGround);
            phase("move", [&] { systems.run(Phase::move); });
            phase("act", [&] { runActPhase(world); });
            world.sim.lodActive = false;
        }
        systems.run(Phase::endOfStep);
        queueLateBrainCommands(world);
        if (world.hooks.net != nullptr)
            phase("publish", [&] { chargedTo(Subsystem::network, [&] { world.hooks.net->close(); }); });
        endStep(world);

        if (world.hooks.recorder != nullptr && !world.damaged) world.hooks.recorder->stepped(dt);
        return !world.damaged; // A call that the game made from inside the step may have failed.
    });
    world.stepping = false; // An exception skips `endStep`.
    if (finished && world.hooks.observer != nullptr) world.hooks.observer->stepped(dt);
    return finished;
}

} // namespace

void runSetupStep(World& world, std::size_t count, std::size_t spawns,
                  FunctionRef<TimedCommand(std::size_t)> commandAt) {
    WorldState& state = WorldState::of(world);
    Ticket last = state.queue.reserve(count, spawns);
    runStep(world, {}, [&] {
        state.sim.entities.makeRoom(spawns);
        for (std::size_t index = 0; index < count; ++index) {
            PendingCommand pending = state.queue.admitReserved(commandAt(index), last);
            if (pending.timed.at <= state.sim.now()) {
                routeCommand(state, pending, {});
            } else {
                state.queue.push(std::move(pending));
            }
        }
    });
}

} // namespace wits::world

namespace wits {

bool World::step(Duration dt) {
    return world::runStep(*this, dt, [] {});
}

World::World(std::unique_ptr<WorldState> state) : state_(std::move(state)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<World> World::create(const Navigation& navigation, WorldOptions options) {
    const auto build = [&]() -> Result<World> {
        if (hasShutDown()) return makeError("no world can be created after wits::shutdown");
        if (Diagnostics problems = checkFields(navigation); problems.errors() > 0) return problems;
        if (Diagnostics problems = checkExtensions(options.registry.extensions); !problems.empty()) return problems;
        const MemoryScope scope(Subsystem::world);
        auto state = std::make_unique<WorldState>(nav::geometryOf(navigation), std::move(options));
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

bool World::damaged() const {
    return state_->damaged;
}

} // namespace wits
