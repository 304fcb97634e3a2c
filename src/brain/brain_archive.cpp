// Saves and loads characters, brains, trees and state machines. Definitions are stored by name, and compiled again on
// loading.
#include "brain/brain_system.hpp"
#include "brain/smart_objects/smart_object_system.hpp"
#include "core/limits.hpp"
#include "logic/runner_access.hpp"

namespace wits::brain {

void serialize(Columns<HostAction>& columns) {
    columns.add("ticket", &HostAction::ticket);
    columns.add("giver", &HostAction::owner);
    columns.add("action", &HostAction::action);
    columns.add("target", &HostAction::target);
    columns.addTimestamp("deadline", &HostAction::deadline);
    columns.add("result", &HostAction::result, valid::upTo(Status::running));
}

void serialize(Columns<InitialValues>& columns) {
    columns.add("values", &InitialValues::values);
}

namespace {

/// The limit is half a century in either direction, so that adding any duration to a character's time cannot overflow.
constexpr Duration maxClockLead{-distantPast.flicks / 2};

/// Returns the result's value. If there is none, it reports a missing definition to the archive and returns a default.
template <class T>
T valueOrReportMissing(Archive& archive, const Result<T>& result) {
    if (!result) archive.reportMissing(result.diagnostics().begin()->message);
    return result ? *result : T{};
}

} // namespace

template <class Row>
void BrainSystem::listRunnerColumns(Columns<Row>& columns, Controller controller) {
    Archive& archive = columns.archive();
    columns.add("active", &BehaviorSlot::active);
    columns.addTimestamp("nextThink", &BehaviorSlot::nextTick);
    columns.addTimestamp("lastThink", &BehaviorSlot::lastTick);
    columns.add("seed", &BehaviorSlot::seed);
    for (const Row* row : columns.loaded()) archive.require(characters.has(row->slot), "a tree has no blackboard");
    columns.nest("runner", &BehaviorSlot::runner, [&](Columns<Runner>& runners) {
        RunnerAccess::serialize(
            runners,
            [&](const std::string& name) { return valueOrReportMissing(archive, definitions_.assets.behavior(name)); },
            [&](std::size_t index) -> Blackboard& {
                return releaseRequests(columns.rows()[index]->slot, controller).blackboard;
            });
    });
}

Character& BrainSystem::releaseRequests(Slot slot, Controller controller) {
    const auto isOwn = [&](motion::RequestOwner owner) {
        return owner >= requestOwnerOf(controller) && owner <= requestOwnerOf(controller, limits::treeNodes);
    };
    if (const motion::NavAgent* agent = services_.motion.agents.find(slot)) {
        for (const motion::RequestOwner owner : {agent->moveOwner, agent->faceOwner}) {
            if (isOwn(owner)) services_.motion.release(slot, owner);
        }
    }
    if (Brain* brain = brains.find(slot); brain != nullptr && !brain->actions.get().empty())
        std::erase_if(brain->actions.edit(), [&](const HostAction& action) { return isOwn(action.owner); });
    services_.objects->interruptAll(slot, controller);
    Character& own = character(slot);
    if (isOwn(own.poseOwner)) std::tie(own.pose, own.aiming) = std::pair(Symbol(), false);
    return own;
}

void BrainSystem::listCharacterColumns(Columns<Character>& columns) {
    columns.add("home", &Character::home, valid::position);
    columns.add("homeYaw", &Character::homeYaw);
    columns.add("clockLead", &Character::clockLead);
    columns.add("blackboard", &Character::blackboard);
    columns.add("target", &Character::target);
    columns.addTimestamp("targetAt", &Character::targetAt);
    columns.add("targetOutOfReach", &Character::targetOutOfReach);
    columns.addTimestamp("nextAttack", &Character::nextAttack);
    columns.add("shots", &Character::shots);
    columns.add("phase", &Character::phase);
    columns.add("pose", &Character::pose);
    columns.add("aiming", &Character::aiming);
    columns.add("burstShots", &Character::burstShots, ValidRange{0, 100});
    columns.add("aimPoint", &Character::aimPoint, valid::position);
    columns.add("poser", &Character::poseOwner);
    for (Character* each : columns.loaded())
        each->clockLead =
            std::clamp(each->clockLead - columns.archive().timeShift, Duration{} - maxClockLead, maxClockLead);
}

void BrainSystem::listBrainColumns(Columns<Brain>& columns) {
    Archive& archive = columns.archive();
    columns.addDefinition(
        "profile", &Brain::resolved, [](const auto& resolved) -> std::string_view { return resolved->key; },
        [&](std::string_view key) { return valueOrReportMissing(archive, definitions_.presets.resolveKey(key)); });
    columns.add("state", &Brain::state);
    columns.add("round", &Brain::patrol);
    addRare(columns, "tags", &Brain::tags);
    columns.add("namedState", &Brain::namedState);
    columns.add("group", &Brain::group);
    addRare(columns, "leader", &Brain::leader);
    for (const Brain* each : columns.loaded()) mayHaveFollowers_ |= static_cast<bool>(each->leader.get());
    columns.add("addHealth", &Brain::addHealth);
    columns.add("ownTeam", &Brain::ownTeam);
    columns.add("hasLeashCenter", &Brain::hasLeashCenter);
    addRare(columns, "leashCenter", &Brain::leashCenter, valid::position);
    columns.add("actedBy", &Brain::actedBy, valid::upTo(Agency::host));
    addRare(columns, "actions", &Brain::actions);
    columns.add("script", &Brain::ownScript);
    columns.add("hasSleeps", &Brain::overridesSleep);
    columns.add("sleeps", &Brain::sleeps);
    listRunnerColumns(columns, Controller::brain);
    for (const Brain* brain : columns.loaded()) {
        archive.require(brain->resolved != nullptr || archive.hasMissing(), "a brain has no preset");
        if (const Diagnostics problems =
                brain->ownScript ? definitions_.assets.script(brain->ownScript) : Diagnostics();
            !problems.empty())
            archive.reportMissing(problems.begin()->message);
    }
}

void BrainSystem::listBehaviorColumns(Columns<BehaviorSlot>& columns, Controller controller) {
    listRunnerColumns(columns, controller);
    for (const BehaviorSlot* each : columns.loaded())
        columns.archive().require(each->runner.behavior() != nullptr || columns.archive().hasMissing(),
                                  "a tree has no nodes");
}

void BrainSystem::serialize(Archive& archive, SerializeScope scope) {
    if (scope.whole()) archive.value("lastActionTicket", services_.lastActionTicket);
}

} // namespace wits::brain
