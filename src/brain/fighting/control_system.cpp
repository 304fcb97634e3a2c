#include "brain/fighting/control_system.hpp"

namespace wits::brain {
namespace {

constexpr Duration knockbackTime = Duration::seconds(0.25);

/// Effects may come from another peer, so this bounds them as the field table does.
Duration effectTime(float seconds) {
    return Duration::seconds(std::clamp(seconds, 0.F, 3'600.F));
}

} // namespace

ControlSystem::ControlSystem(BrainServices& services, BrainSystem& brains)
    : System(services.sim, Subsystem::combat), services_(services), sim_(services.sim), brains_(brains),
      rows_(*this, {"control"}, listColumns) {}

void ControlSystem::afflict(Slot slot, const combat::Effects& effects, Vec3 from) {
    const Duration now = sim_.now();
    if (effects.stun > 0) {
        Row& row = rows_.ensure(slot);
        row.stunnedUntil = std::max(row.stunnedUntil, now + effectTime(effects.stun));
        brains_.suspend(slot, row.stunnedUntil);
    }
    // The strongest slow applies.
    if (Row* row = effects.slow > 0 ? &rows_.ensure(slot) : nullptr;
        row != nullptr && (row->slowedUntil <= now || effects.slow >= row->slow)) {
        row->slow = std::min(effects.slow, 1.F);
        row->slowedUntil = now + effectTime(effects.slowTime);
    }
    if (effects.knockback > 0) {
        const Pose& pose = sim_.entities.pose(slot);
        const Vec3 away =
            flat(pose.position) == flat(from) ? -forward(pose.yaw) : normalized(flat(pose.position - from));
        Row& row = rows_.ensure(slot);
        row.push = away * (std::min(effects.knockback, 100.F) / toSeconds(knockbackTime));
        row.pushedUntil = now + knockbackTime;
    }
}

void ControlSystem::root(Slot slot, Duration until) {
    if (until > sim_.now() || rows_.has(slot)) rows_.ensure(slot).rootedUntil = until;
}

void ControlSystem::clear(Slot slot) {
    motion::NavAgent* agent = services_.motion.agents.find(slot);
    if (rows_.remove(slot) && agent != nullptr) agent->params.slowdown = 0;
}

float ControlSystem::slowdownAt(const Row& row, Duration time) {
    if (std::max({row.stunnedUntil, row.rootedUntil, row.pushedUntil}) > time) return 1;
    return row.slowedUntil > time ? row.slow : 0;
}

void ControlSystem::run(Phase phase) {
    if (phase != Phase::route) return;
    for (std::size_t index = rows_.size(); index-- > 0;) {
        const Row row = rows_.row(index);
        const float slowdown = slowdownAt(row, sim_.now() - sim_.clock.dt);
        motion::NavAgent* agent = services_.motion.agents.find(row.slot);
        if (slowdown == 0) clear(row.slot);
        if (slowdown == 0 || agent == nullptr || sim_.entities.identity(row.slot).remote) continue;
        agent->params.slowdown = static_cast<std::uint8_t>(floorToInt(100 * slowdown + 0.5F));
        agent->avoidance.lastProgressAt = agent->advancedAt = sim_.now(); // It is held, and not stuck.
        push(row, *agent);
    }
}

void ControlSystem::push(const Row& row, const motion::NavAgent& agent) {
    const Duration remaining = std::min(sim_.clock.dt, row.pushedUntil - (sim_.now() - sim_.clock.dt));
    const bool isMovable = agent.params.movedBy == Agency::wits && agent.params.speed > 0 && !agent.onLink;
    if (remaining <= Duration{} || !isMovable) return;
    const Vec3 from = sim_.entities.position(row.slot);
    const Vec3 to = from + row.push * toSeconds(remaining);
    nav::NavProvider& nav = services_.motion.nav();
    services_.motion.teleport(row.slot, nav.hasGround() ? nav.moveAlongSurface(from, to, agent.params) : to);
}

std::uint64_t ControlSystem::replicationKey(Slot slot) const {
    const Row* row = rows_.find(slot);
    return row != nullptr ? (row->stunnedUntil > sim_.now() ? 1U : 0U) | (row->slowedUntil > sim_.now() ? 2U : 0U) : 0U;
}

void ControlSystem::inspect(Slot slot, Bearing& bearing) const {
    const Row* row = rows_.find(slot);
    if (row == nullptr) return;
    bearing.stunned = isStunned(slot);
    bearing.slowed = slowdownAt(*row, sim_.now());
    if (row->pushedUntil > sim_.now()) bearing.knockback = row->push;
}

void ControlSystem::listColumns(Columns<Row>& columns) {
    columns.addTimestamp("stunnedUntil", &Row::stunnedUntil);
    columns.addTimestamp("rootedUntil", &Row::rootedUntil);
    columns.addTimestamp("slowedUntil", &Row::slowedUntil);
    columns.add("slow", &Row::slow, valid::fraction);
    columns.addTimestamp("pushedUntil", &Row::pushedUntil);
    columns.add("push", &Row::push, ValidRange{-1'000, 1'000});
}

} // namespace wits::brain
