// What a snapshot holds of scripts: each character's plain data, and no code. That is loaded again from the library.
#include "script/troupe.hpp"

namespace wits::lua {
namespace {

void listActorColumns(Columns<Actor>& columns) {
    columns.add("id", &Actor::id);
    columns.add("awake", &Actor::awake);
    columns.add("failures", &Actor::failures);
    columns.addTimestamp("nextThink", &Actor::nextThink);
    columns.addTimestamp("retryAt", &Actor::retryAt);
    columns.add("mailbox", &Actor::mailbox);
    columns.add("state", &Actor::packed);
    columns.nest("dice", &Actor::dice, [](Columns<Dice>& dice) {
        dice.add("seed", &Dice::seed);
        dice.add("draws", &Dice::draws);
    });
    columns.add("combatant", &Actor::combatant);
    columns.add("inRange", &Actor::inRange);
    for (const Actor* actor : columns.loaded()) {
        const bool idle = !actor->awake && actor->mailbox.letters.empty();
        columns.archive().require(actor->id || idle, "a character has events for a script that it does not run");
    }
}

} // namespace

void Troupe::serialize(Archive& archive, SerializeScope scope) {
    const std::string name = scope.whole() ? "" : world.entities().identity(scope.only).name;
    if (archive.loading()) {
        if (scope.whole()) memories.forgetAll();
        actors_.remove(scope.only);
    } else if (scope.whole() ? actors_.empty() && memories.empty()
                             : !actors_.has(scope.only) && memories.of(name).empty()) {
        return;
    }
    archive.section("scripts", [&] {
        visitActors(archive, scope);
        if (scope.whole()) {
            memories.serialize(archive);
            post_.serialize(archive, scope);
        } else {
            memories.serialize(archive, name);
        }
    });
    if (archive.loading() || archive.hashing()) return;
    for (const auto& [file, script] : scripts_) {
        if (std::ranges::any_of(script->subscriptions, &Script::Subscription::madeInHook))
            warnOnce({LogLine::Level::warning, file, 0, "a snapshot leaves out a subscription that a hook has made"});
        if (script->failure && script->table)
            warnOnce({LogLine::Level::warning, file, 0, "a snapshot holds this as it is now, and it does not load"});
    }
}

void Troupe::visitActors(Archive& archive, SerializeScope scope) {
    const auto forEachActor = [&](auto work) {
        if (scope.whole()) std::ranges::for_each(actors_, work);
        if (Actor* only = actors_.find(scope.only)) work(*only);
    };
    Sandbox& sandbox = runtime_.sandbox;
    lua_State* lua = sandbox.main();
    sandbox.heap.billTo(common);
    forEachActor([&](Actor& actor) {
        if (!actor.state) return;
        std::vector<std::string> losses;
        actor.state.push(lua);
        actor.packed = popPlainData(lua, "state", losses);
        for (const std::string& loss : archive.hashing() ? std::span<std::string>() : losses) {
            warnOnce({LogLine::Level::warning, actor.id ? brain::scriptPath(actor.id) : "", 0,
                      "a snapshot holds only plain data, and " + loss});
        }
    });
    actors_.archiveRows(archive, "actors", scope, listActorColumns);
    forEachActor([&](Actor& actor) {
        const PlainData packed = std::exchange(actor.packed, {});
        if (!archive.loading() || archive.failed() || packed.tables.empty()) return;
        sandbox.heap.billTo(actor.owner());
        pushPlainData(lua, packed);
        actor.state = sandbox.keep(lua);
    });
}

void Troupe::warnOnce(const LogLine& line) {
    constexpr std::size_t mostWarnings = 100;
    if (!world.replaying() && warned_.size() < mostWarnings && warned_.insert(line.file + line.text).second)
        runtime_.log(line);
}

} // namespace wits::lua
