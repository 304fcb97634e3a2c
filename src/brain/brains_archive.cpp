// Saving and loading those who think. Definitions go by name, and are compiled again on loading.
#include "brain/brains.hpp"
#include "logic/runner_memory.hpp"

namespace wits {

void visit(Columns<HostAction>& columns) {
    columns.add("ticket", &HostAction::ticket);
    columns.add("giver", &HostAction::giver);
    columns.add("action", &HostAction::action);
    columns.add("target", &HostAction::target);
    columns.addMoment("deadline", &HostAction::deadline);
    columns.add("result", &HostAction::result);
}

namespace {

/// The value, or else a failed load.
template <class T>
T orFail(Archive& archive, const Result<T>& result) {
    if (!result) archive.require(false, result.diagnostics().begin()->message);
    return result ? *result : T{};
}

} // namespace

template <class Row>
void Brains::visitThinker(Columns<Row>& columns) {
    Archive& archive = columns.archive();
    columns.add("active", &Thinker::active);
    columns.addMoment("nextThink", &Thinker::nextThink);
    columns.addMoment("lastThink", &Thinker::lastThink);
    columns.add("seed", &Thinker::seed);
    columns.nest("runner", &Thinker::runner, [&](Columns<Runner>& runners) {
        runners.addDefinition(
            "behavior", RunnerMemory::behavior,
            [](const Behavior& each) { return each ? std::string_view(each->key) : std::string_view(); },
            [&](std::string_view key) {
                if (key.empty()) return Behavior();
                Behavior found = orFail(archive, library.behavior(std::string(key.substr(key.find(' ') + 1))));
                archive.require(!found || found->key == key, "a tree or machine is not the one that it was saved with");
                return found;
            });
        runners.add("memory", RunnerMemory::memory);
        for (const Runner* runner : runners.loaded())
            archive.require(RunnerMemory::fits(*runner), "a tree's state does not fit it");
    });
    for (const Row* row : columns.loaded()) archive.require(characters.has(row->slot), "a tree has no blackboard");
}

void Brains::visit(Archive& archive, Scope scope) {
    if (!archive.onWire()) {
        library.visit(archive);
        presets.visit(archive);
    }
    if (scope.whole()) archive.value("lastActionTicket", around_.lastActionTicket);
    characters.archive(archive, "characters", scope, [&](Columns<Character>& columns) {
        columns.add("home", &Character::home);
        columns.add("homeYaw", &Character::homeYaw);
        columns.add("clockLead", &Character::clockLead);
        columns.add("blackboard", &Character::blackboard);
        columns.add("target", &Character::target);
        columns.addMoment("targetAt", &Character::targetAt);
        columns.addMoment("nextAttack", &Character::nextAttack);
        columns.add("shots", &Character::shots);
        columns.add("phase", &Character::phase);
        columns.add("pose", &Character::pose);
        columns.add("aiming", &Character::aiming);
        columns.add("aimPoint", &Character::aimPoint);
        columns.add("poser", &Character::poser);
        for (Character* each : columns.loaded()) each->clockLead = each->clockLead - archive.timeShift;
    });
    brains.archive(archive, "brains", scope, [&](Columns<Brain>& columns) {
        columns.addDefinition(
            "profile", &Brain::profile, [](const auto& profile) -> std::string_view { return profile->key; },
            [&](std::string_view key) { return orFail(archive, presets.profileByKey(key)); });
        columns.add("state", &Brain::state);
        columns.add("round", &Brain::round);
        columns.add("tags", &Brain::tags);
        columns.add("namedState", &Brain::namedState);
        columns.add("group", &Brain::group);
        columns.add("leader", &Brain::leader);
        columns.add("addHealth", &Brain::addHealth);
        columns.add("ownTeam", &Brain::ownTeam);
        columns.add("hasLeashCenter", &Brain::hasLeashCenter);
        columns.add("leashCenter", &Brain::leashCenter);
        columns.add("actedBy", &Brain::actedBy);
        columns.add("actions", &Brain::actions);
        columns.add("script", &Brain::ownScript);
        columns.add("hasSleeps", &Brain::hasSleeps);
        columns.add("sleeps", &Brain::sleeps);
        visitThinker(columns);
        for (const Brain* brain : columns.loaded()) {
            archive.require(brain->profile != nullptr, "a brain has no preset");
            archive.require(!brain->ownScript || library.script(brain->ownScript).empty(), "a brain has no script");
        }
    });
    for (const auto& [tag, table] : {std::pair{"trees", &trees}, {"machines", &machines}}) {
        table->archive(archive, tag, scope, [&](Columns<Thinker>& columns) {
            visitThinker(columns);
            for (const Thinker* each : columns.loaded())
                archive.require(each->runner.behavior() != nullptr, "a tree has no nodes");
        });
    }
    habits.visit(archive, scope);
    sleep.visit(archive, scope);
}

} // namespace wits
