// The nodes for the clock, schedules, needs and conversations.
#include "brain/nodes/node_types.hpp"
#include "brain/nodes/params.hpp"
#include "core/time_of_day.hpp"

namespace wits::brain {
namespace {

struct TimeNode {
    double from = 0;
    double to = 24;

    bool test(Tick& tick) const { return isWithinHours(tick.mind->timeOfDay(), from, to); }
};

void describe(Fields& f, TimeNode& node) {
    addHourRange(f, node.from, node.to);
}

/// It has no `start`, so that it interrupts no other branch in free time.
struct ScheduleNode {
    struct State {
        std::uint32_t showsActivity = 0;
    };
    Speed speed = walkingSpeed;

    Status tick(Tick& tick, State& state) const {
        const Status status = tick.mind->followSchedule(speed.of(*tick.mind));
        if (status != Status::running) return status;
        tick.mind->showState(tick.mind->activity());
        state.showsActivity = 1;
        return status;
    }
    static void abort(Tick& tick, State& state) {
        if (std::exchange(state.showsActivity, 0) != 0) tick.mind->showState({});
    }
    static void finish(Tick& tick, State& state, Status /*status*/) { abort(tick, state); }
};

void describe(Fields& f, ScheduleNode& node) {
    addWalkSpeed(f, node.speed);
}

struct SatisfyNode : InterruptingTask {
    struct State {
        Entity object;
        /// When the NPC next looks for an object.
        Duration looksAt;

        void relocate(const Relocation& relocation) { relocation(object); }
    };
    float within = 50;
    Speed speed = walkingSpeed;

    Status peek(Tick& tick, State& state) const {
        if (tick.now() < state.looksAt) return Status::failure;
        state.object = tick.mind->objectForNeeds(within);
        // The intervals differ, so that NPCs that were spawned together do not all look in one step.
        if (!state.object)
            state.looksAt = tick.now() + Duration::seconds(0.75 + hashToUnit(hashCombine(tick.seed, 0)) / 2);
        return state.object ? Status::running : Status::failure;
    }
    Status tick(Tick& tick, State& state) const {
        const Status status = tick.mind->use({}, 0, state.object, speed.of(*tick.mind));
        if (status == Status::failure) state.looksAt = tick.now() + Duration::seconds(2);
        return status;
    }
};

void describe(Fields& f, SatisfyNode& node) {
    f.add("within", node.within, "The greatest distance to an object, in a straight line", distanceBounds);
    addWalkSpeed(f, node.speed);
}

/// It has no `start`, so that it interrupts no other branch until the NPC has a partner.
struct ConverseNode {
    static Status tick(Tick& tick) { return tick.mind->converse(); }
};

} // namespace

void addDailyLifeMoveNodes(Registry& registry) {
    registry.addKind<ScheduleNode>("ai.schedule");
    registry.addKind<SatisfyNode>("ai.satisfy");
}

void addDailyLifeNodes(Registry& registry) {
    registry.addKind<TimeNode>("ai.time");
    registry.addKind<ConverseNode>("ai.converse");
}

} // namespace wits::brain
