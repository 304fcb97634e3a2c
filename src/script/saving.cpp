// Saves and loads scripts. A snapshot holds each character's plain data and no code, which is reloaded from the assets.
#include "script/lua_system.hpp"

namespace wits::lua {
namespace {

void listInstanceColumns(Columns<ScriptInstance>& columns) {
    columns.add("id", &ScriptInstance::id);
    columns.add("awake", &ScriptInstance::awake);
    columns.add("failures", &ScriptInstance::failures);
    columns.addTimestamp("nextThink", &ScriptInstance::nextThink);
    columns.add("interval", &ScriptInstance::interval, ValidRange{1, valid::timestamp.max});
    columns.addTimestamp("retryAt", &ScriptInstance::retryAt);
    columns.add("mailbox", &ScriptInstance::mailbox);
    columns.add("state", &ScriptInstance::packed);
    columns.nest("dice", &ScriptInstance::rng, [](Columns<RngState>& rng) {
        rng.add("seed", &RngState::seed);
        rng.add("draws", &RngState::draws);
    });
    columns.add("combatant", &ScriptInstance::combatant);
    columns.add("inRange", &ScriptInstance::inRange);
    for (const ScriptInstance* instance : columns.loaded()) {
        const bool idle = !instance->awake && instance->mailbox.events.empty();
        columns.archive().require(instance->id || idle, "a character has events for a script that it does not run");
    }
}

} // namespace

void LuaSystem::serialize(Archive& archive, SerializeScope scope) {
    const std::string name = scope.whole() ? "" : world.entities().identity(scope.only).name;
    if (archive.loading()) {
        if (scope.whole()) store.clear();
        instances_.remove(scope.only);
    } else if (scope.whole() ? instances_.empty() && store.empty()
                             : !instances_.has(scope.only) && store.of(name).empty()) {
        return;
    }
    archive.section("scripts", [&] {
        serializeInstances(archive, scope);
        if (scope.whole()) {
            store.serialize(archive);
            dispatcher_.serialize(archive, scope);
        } else {
            store.serialize(archive, name);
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

void LuaSystem::serializeInstances(Archive& archive, SerializeScope scope) {
    const auto forEachInstance = [&](auto work) {
        if (scope.whole()) std::ranges::for_each(instances_, work);
        if (ScriptInstance* only = instances_.find(scope.only)) work(*only);
    };
    Sandbox& sandbox = runtime_.sandbox;
    lua_State* lua = sandbox.main();
    sandbox.heap.setOwner(sharedOwner);
    forEachInstance([&](ScriptInstance& instance) {
        if (!instance.state) return;
        std::vector<std::string> losses;
        instance.state.push(lua);
        instance.packed = popPlainData(lua, "state", losses);
        for (const std::string& loss : archive.hashing() ? std::span<std::string>() : losses) {
            warnOnce({LogLine::Level::warning, instance.id ? brain::scriptPath(instance.id) : "", 0,
                      "a snapshot holds only plain data, and " + loss});
        }
    });
    instances_.archiveRows(archive, "actors", scope, listInstanceColumns);
    forEachInstance([&](ScriptInstance& instance) {
        const PlainData packed = std::exchange(instance.packed, {});
        if (!archive.loading() || archive.failed() || packed.tables.empty()) return;
        sandbox.heap.setOwner(instance.owner());
        pushPlainData(lua, packed);
        instance.state = sandbox.popRef(lua);
    });
}

void LuaSystem::warnOnce(const LogLine& line) {
    constexpr std::size_t maxWarnings = 100;
    if (!world.replaying() && warned_.size() < maxWarnings && warned_.insert(line.file + line.text).second)
        runtime_.log(line);
}

} // namespace wits::lua
