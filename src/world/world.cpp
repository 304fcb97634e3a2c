#include "core/out_of_memory.hpp"
#include "model/field_tables.hpp"
#include "nav/host_ways.hpp"
#include "nav/mesh_check.hpp"
#include "world/state.hpp"

#include <chrono>

namespace wits {
namespace {

template <class Work>
void phase(WorldState& world, std::string_view name, Work work) {
    const auto began = std::chrono::steady_clock::now();
    work();
    world.phases.push_back(
        {name, std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began).count()});
}

void offer(WorldState& world, const Pending& pending, Entity from) {
    Link* link = world.wiring.link;
    if (link == nullptr || !pending.problem.empty() || !link->take(pending, from)) apply(world, pending);
}

void applyCommands(WorldState& world, Duration dt) {
    if (world.wiring.link != nullptr) world.wiring.link->open(dt);
    for (const Pending& pending : world.queue.takeDue(world.stage.now())) offer(world, pending, {});
    settle(world);
}

void move(WorldState& world) {
    lendThreads(world, !world.onHostGround);
    world.motion.move();
}

void act(WorldState& world) {
    world.combat.resolve();
    takeOutcomes(world);
    if (world.around.intents.empty()) return;
    // An abort may add more, which wait for the next step.
    std::vector<Intent> intents = std::exchange(world.around.intents, {});
    std::ranges::stable_sort(intents, {}, &Intent::from);
    for (Intent& intent : intents)
        offer(world, world.queue.admit({std::move(intent.command)}, world.stage.entities), intent.from);
    settle(world);
}

void queueLateIntents(WorldState& world) {
    for (Intent& intent : world.around.intents)
        world.queue.push(world.queue.admit({std::move(intent.command)}, world.stage.entities));
    world.around.intents.clear();
}

void runPhases(WorldState& world, Duration dt) {
    world.stage.events.clear();
    world.phases.clear();
    world.stats = {};
    openHost(world);

    phase(world, "commands", [&] { applyCommands(world, dt); });
    if (dt > Duration{}) {
        world.stage.clock.advance(dt);
        phase(world, "schedule", [&] { wits::schedule(world); });
        phase(world, "sense", [&] { world.stats.looks = world.senses.sense(); });
        phase(world, "share", [&] { world.senses.share(); });
        phase(world, "plan", [&] { world.squads.plan(); });
        phase(world, "think", [&] { world.stats.thinks = world.brains.think(); });
        phase(world, "route", [&] { world.stats.routes = world.motion.routing.serve(); });
        phase(world, "move", [&] { move(world); });
        phase(world, "act", [&] { act(world); });
        world.stage.pacing = false;
    }

    if (world.scripts) world.scripts->afterStep();
    queueLateIntents(world);
    if (world.wiring.link != nullptr) phase(world, "publish", [&] { world.wiring.link->close(); });
    closeHost(world);
    world.combat.outdate();
    world.bodyView.reset();
}

} // namespace

WorldState::WorldState(std::shared_ptr<const Ground> ground, WorldOptions given, bool hostGround)
    : options(std::move(given)), level(std::move(ground), &stage.providers),
      onHostGround(hostGround || (options.host && options.host->routes)),
      ways(onHostGround ? std::make_unique<HostWays>(level, stage.providers) : makeWays(level)) {
    stage.seed = options.seed;
    around.user = options.user;
    squads.kitOf = [this](Slot slot) { return brains.kitOf(slot); };
    if (options.registry.scripts) scripts = options.registry.scripts->open(*this);
    around.scripts = scripts.get();
}

World::World(std::unique_ptr<WorldState> state) : state_(std::move(state)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<World> World::create(const Navigation& navigation, WorldOptions options) {
    const auto build = [&]() -> Result<World> {
        if (Diagnostics problems = checkFields(navigation); problems.errors() > 0) return problems;
        auto state = std::make_unique<WorldState>(std::make_shared<const Ground>(navigation), std::move(options));
        const Mesh* mesh = state->level.ground().mesh();
        Diagnostics found = mesh != nullptr && !state->onHostGround ? checkMesh(*mesh) : Diagnostics();
        if (found.errors() > 0) return found;
        return {World(std::move(state)), std::move(found)};
    };
    return orElse(build, outOfMemoryIfPossible);
}

Ticket World::send(Command command) {
    return schedule({std::move(command)});
}

Ticket World::schedule(TimedCommand command) {
    return unlessDamaged(*state_, [&] {
        if (state_->wiring.journal != nullptr && !state_->stepping) state_->wiring.journal->sent(command);
        Pending pending = state_->queue.admit(std::move(command), state_->stage.entities);
        const Ticket ticket = pending.ticket;
        state_->queue.push(std::move(pending));
        return ticket;
    });
}

bool World::step(Duration dt) {
    WorldState& world = *state_;
    if (dt < Duration{} || dt >= never - world.stage.now() || world.stepping) return false;
    const bool finished = unlessDamaged(world, [&] {
        world.stepping = true;
        runPhases(world, dt);
        world.stepping = false;
        if (world.wiring.journal != nullptr && !world.damaged) world.wiring.journal->stepped(dt);
        return !world.damaged; // A call that the game made from inside the step may have failed.
    });
    world.stepping = false;
    return finished;
}

bool World::damaged() const {
    return state_->damaged;
}

} // namespace wits
