// Who wakes in a step, and what a wake is.
#include "script/troupe.hpp"

namespace wits::lua {

void Troupe::run(Phase phase) {
    if (phase == Phase::think) world.countAiTicks(think());
    if (phase == Phase::endOfStep) afterStep();
}

void Troupe::outdate() {
    census.outdate();
    movers.clear();
}

std::size_t Troupe::think() {
    outdate();
    post_.sortEvents();
    post_.compareRanges();

    due_.clear();
    for (const Actor& actor : actors_.live()) {
        if (const Duration due = actor.dueAt(); due <= world.now() && post_.isListening(actor))
            due_.emplace_back(due, world.entities().id(actor.slot), actor.slot);
    }
    const auto count = std::min<std::ptrdiff_t>(std::ssize(due_), settings().maxBrainsPerLoop);
    std::ranges::nth_element(due_, due_.begin() + count);
    due_.resize(count);
    std::ranges::sort(due_);
    for (const auto& [due, entity, slot] : due_) {
        Actor& actor = *actors_.find(slot);
        wake(actor, settings().maxEventsPerBrainWake);
        restIfIdle(actor);
    }
    return due_.size();
}

void Troupe::wake(Actor& actor, int mostLetters) {
    const Duration now = world.now();
    if (now < actor.retryAt) return;
    actor.mailbox.since = now; // What is left over waits behind those who have waited longer.
    for (; mostLetters > 0 && !actor.mailbox.letters.empty(); --mostLetters) {
        if (!runHook(actor, actor.mailbox.take())) return;
    }
    if (actor.nextThink <= now && !runHook(actor, {Hook::think})) return;
    actor.failures = 0;
}

void Troupe::onDeath(Slot slot) {
    Actor* actor = actors_.find(slot);
    if (actor == nullptr || !actor->id || world.entities().identity(slot).remote) return;
    outdate();
    post_.sortEvents();
    actor = actors_.find(slot);
    actor->awake = false;
    actor->nextThink = never;
    // It has no later wake, so it gets all of its mail now.
    if (world.brainOf(slot)->active) {
        wake(*actor, settings().maxMailboxEvents);
        runHook(*actor, {Hook::death, world.healthOf(slot)->lastAttacker});
    }
    actor->mailbox.letters.clear();
    actor->inRange.clear();
    actor->combatant = {};
    outdate();
}

void Troupe::afterStep() {
    outdate();
    runSubscriptions();
    post_.endStep();
    outdate();
    for (const LogLine& line : memories.handOver()) runtime_.log(line);
}

Duration Troupe::afterDelay(double milliseconds) const {
    const double clamped =
        std::clamp<double>(milliseconds, settings().minTickMilliseconds, settings().maxTickMilliseconds);
    return world.now() + Duration{static_cast<std::int64_t>(clamped) * (Duration::flicksPerSecond / 1000)};
}

} // namespace wits::lua
