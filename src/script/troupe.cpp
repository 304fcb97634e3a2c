#include "script/troupe.hpp"

#include "script/sandbox/notes.hpp"

namespace wits::lua {
namespace {

/// A file was held to the budget when it was defined, and the budget may have been lowered since.
constexpr int leastToLoad = 1'000'000;

} // namespace

const std::shared_ptr<Script>& Troupe::scriptCalled(const std::string& name) {
    std::shared_ptr<Script>& script = scripts_[name];
    if (!script) {
        script = std::make_shared<Script>(Script{name});
        reload(*script);
    }
    return script;
}

bool Troupe::reload(Script& script) {
    Script fresh =
        loadScript(runtime_, world.assets(), script.name, std::max(settings().instructionBudget, leastToLoad));
    if (fresh.failure) {
        script.sources = std::move(fresh.sources);
        script.failure = std::move(fresh.failure);
    } else {
        script = std::move(fresh);
    }
    return !script.failure;
}

void Troupe::onDefinitionsChanged() {
    const auto forgive = [](Actor& actor) {
        actor.failures = 0;
        actor.retryAt = distantPast;
    };
    // Which files a tree's leaves call is not saved, so any change may be the one that mends them.
    for (Actor& actor : actors_) {
        if (!actor.id) forgive(actor);
    }
    for (const auto& [name, script] : scripts_) {
        if (!script->isStale(world.assets())) continue;
        // A module that is sound by itself can still break a brain that requires it.
        if (!reload(*script)) {
            if (script.use_count() > 1) report({}, *script->failure);
            continue;
        }
        for (Actor& actor : actors_) {
            if (actor.script != script) continue;
            forgive(actor);
            if (actor.awake) actor.nextThink = std::min(actor.nextThink, afterDelay(script->defaultTickMilliseconds));
        }
    }
}

void Troupe::onActivity(Slot slot, Activity activity) {
    const brain::Brain* brain = world.brainOf(slot);
    const Symbol id = brain != nullptr ? brain->script() : Symbol();
    census.touch(slot);
    post_.touch(slot);
    if (const Actor* old = actors_.find(slot); old != nullptr && (old->id != id || !world.isCharacter(slot))) {
        if (old->id) world.cancelBrainMove(slot);
        actors_.remove(slot);
    }
    if (id && !actors_.has(slot)) {
        Actor& fresh = actors_.ensure(slot);
        fresh.id = id;
        fresh.dice.seed = brain->seed;
    }
    Actor* actor = actors_.find(slot);
    if (actor == nullptr) return;
    if (id && !actor->script) actor->script = scriptCalled(brain::scriptPath(id));
    actor->comparedAt = 0;
    if (id && !activity.remote) setAwake(*actor, !activity.asleep && !world.isDead(slot));
    restIfIdle(*actor);
}

void Troupe::setAwake(Actor& actor, bool awake) {
    if (std::exchange(actor.awake, awake) == awake) return;
    actor.nextThink = awake ? world.now() : never;
    actor.inRange.clear();
    std::vector<Letter>& letters = actor.mailbox.letters;
    if (!awake) letters.clear();
    post_.send(actor, {awake ? Hook::activate : Hook::deactivate});
    // It comes before the blow that has woken it.
    std::ranges::stable_partition(letters, [](const Letter& each) { return each.hook <= Hook::deactivate; });
}

void Troupe::restIfIdle(const Actor& actor) {
    const bool idle = !actor.awake && actor.mailbox.letters.empty();
    actors_.setDormant(actor.slot, idle || world.entities().identity(actor.slot).remote);
}

void Troupe::listDebugValues(Slot slot, std::vector<DebugValue>& values) const {
    const Actor* actor = actors_.find(slot);
    if (actor == nullptr || !actor->state) return;
    actor->state.push(runtime_.sandbox.main());
    std::ranges::move(popNotes(runtime_.sandbox.main()), std::back_inserter(values));
}

Entity Troupe::combatantOf(Slot slot) const {
    const Actor* actor = actors_.find(slot);
    const bool choosesOwn = actor != nullptr && (actor->id || actor->combatant);
    const Entity who = choosesOwn ? actor->combatant : world.targetOf(slot);
    return who && world.entities().find(who) != noSlot ? who : Entity{};
}

} // namespace wits::lua
