// Squad membership: joining, leaving, recruiting and merging.
#include "squad/squad_system.hpp"

#include "core/file_header.hpp"
#include "core/sort.hpp"
#include "model/component_fields.hpp"

namespace wits::component {

void serialize(Columns<Squad::Token>& columns) {
    columns.add("name", &Squad::Token::name);
    columns.add("count", &Squad::Token::count);
}

void serialize(Columns<Squad::Formation>& columns) {
    columns.add("shape", &Squad::Formation::shape, valid::upTo(Squad::Formation::Shape::wedge));
    columns.add("offsets", &Squad::Formation::offsets, ValidRange{-100, 100});
}

} // namespace wits::component

namespace wits::squad {
namespace {

constexpr Duration planInterval = Duration::seconds(0.25);
/// A member that has left a squad cannot be recruited for this long, so that it can get away.
constexpr Duration recruitCooldown = Duration::seconds(10);

} // namespace

void SquadSystem::rebuild(EntitySpec& spec) {
    if (spec.brain || !members.has(spec.slot)) return;
    join(spec.slot, {}, {});
    members.remove(spec.slot);
}

void SquadSystem::beforeRowsRemoved(Slot slot) {
    squadsValid_ = squadsValid_ && !members.has(slot) && !settings_.has(slot);
}

void SquadSystem::apply(CommandCall& call) {
    call.dispatch(
        Overloads{[&](const LeaveSquad& /*command*/) { return rejectUnless(leave(call.slot), "it is in no squad"); },
                  [&](const MergeSquads& command) -> Rejection {
                      if (merge(command.squad, command.into)) return {};
                      return "there is nobody in a squad called " + inQuotes(command.squad.text());
                  }});
}

void SquadSystem::inspect(Slot slot, Bearing& bearing) const {
    const Member* member = members.find(slot);
    if (member == nullptr || !member->squad) return;
    bearing.squad = member->squad;
    bearing.role = role(slot);
    if (const auto advice = assignmentOf(slot)) bearing.squadPosition = advice->position;
}

void SquadSystem::join(Slot slot, Symbol squad, Symbol role) {
    if (!squad && !role && !members.has(slot)) return;
    Member& member = members.ensure(slot);
    member.assignedRole = role;
    if (member.squad == squad) return;
    member = {.slot = slot, .squad = squad, .assignedRole = role};
    squadsValid_ = false;
}

bool SquadSystem::leave(Slot slot) {
    Member* member = members.find(slot);
    if (member == nullptr || !member->squad) return false;
    join(slot, {}, member->assignedRole);
    member->excludedUntil = sim_.now() + recruitCooldown;
    return true;
}

bool SquadSystem::merge(Symbol squad, Symbol into) {
    bool any = false;
    for (const Member& member : members) {
        if (member.squad != squad) continue;
        join(member.slot, into, member.assignedRole);
        any = true;
    }
    return any;
}

void SquadSystem::attach(const Attachment& attachment) {
    const auto* settings = attachment.as<component::Squad>();
    if (settings == nullptr) return;
    settings_.ensure(attachment.slot).settings = *settings;
    squadsValid_ = false;
}

bool SquadSystem::detach(Slot slot, const Component& type) {
    if (!isA<component::Squad>(type)) return false;
    squadsValid_ = squadsValid_ && !settings_.has(slot);
    return settings_.remove(slot);
}

const Tactic* SquadSystem::tacticNamed(Symbol name) const {
    if (const auto found = registry_.tactics.find(name.text()); found != registry_.tactics.end())
        return found->second.get();
    // A fireteam differs in its tokens. Its soldiers choose their own places, and any other members encircle.
    return equalIgnoringCase(name.text(), "encircle") || equalIgnoringCase(name.text(), "fireteam") ? &encircle_
                                                                                                    : nullptr;
}

void SquadSystem::rebuildSquads() {
    std::map<std::string_view, std::vector<Slot>> membersBySquad;
    for (const Member& member : members) {
        if (member.squad) membersBySquad[member.squad.text()].push_back(member.slot);
    }
    squads_.clear();
    for (auto& [name, slots] : membersBySquad) {
        const SquadSettings* row = settings_.find(sim_.entities.findByName(std::string(name)));
        const component::Squad settings = row != nullptr ? row->settings : component::Squad{};
        for (const Slot slot : slots) members.find(slot)->node = row != nullptr ? row->slot : noSlot;
        sortBy(slots, [&](Slot slot) { return sim_.entities.id(slot); });
        squads_.push_back({name, hashBytes(std::as_bytes(std::span(name))), settings, tacticNamed(settings.tactic),
                           std::move(slots)});
    }
}

void SquadSystem::run(Phase phase) {
    if (phase != Phase::plan) return;
    if (!std::exchange(squadsValid_, true)) rebuildSquads();
    const Clock before{sim_.now() - sim_.clock.dt};
    for (const Squad& squad : squads_) {
        if (before.nextStaggeredTick(planInterval, squad.seed) > sim_.now()) continue;
        plan(squad);
        recruitAndMergeNearby(squad);
    }
    if (!std::exchange(squadsValid_, true)) rebuildSquads();
}

void SquadSystem::recruitAndMergeNearby(const Squad& squad) {
    const float radius = std::max(squad.settings.recruitRadius, squad.settings.mergeRadius);
    if (radius <= 0) return;
    for (const Slot slot : squad.members) {
        if (!memberInfoOf(slot).canFight) continue;
        const Vec3 here = sim_.entities.position(slot);
        senses_.forEachSensorNear(here, radius, [&](const senses::Sensor& sensor) {
            const Member* other = members.find(sensor.slot);
            if ((other != nullptr && other->squad == squad.name) || !memberInfoOf(sensor.slot).canFight ||
                members.find(slot)->squad != squad.name)
                return;
            const Vec3 there = sim_.entities.position(sensor.slot);
            if (sim_.relation(slot, sensor.slot) == Relation::friendly &&
                fightImpl_.level.isClear(raised(here, 1), raised(there, 1), Passage::sight))
                recruitOrMerge(squad, sensor.slot, length(there - here));
        });
    }
}

void SquadSystem::recruitOrMerge(const Squad& squad, Slot slot, float distance) {
    const Member other = members.has(slot) ? *members.find(slot) : Member{slot};
    const auto within = [&](float radius) { return radius > 0 && distance <= radius; };
    if (!other.squad) {
        if (within(squad.settings.recruitRadius) && sim_.now() >= other.excludedUntil)
            join(other.slot, squad.name, other.assignedRole);
    } else if (within(squad.settings.mergeRadius)) {
        // If both squads can merge, the larger keeps its name and its settings.
        const Squad& theirs = *std::ranges::find(squads_, other.squad, &Squad::name);
        const bool yields = theirs.settings.mergeRadius > 0 && std::pair(theirs.members.size(), squad.name.text()) >
                                                                   std::pair(squad.members.size(), theirs.name.text());
        merge(yields ? squad.name : theirs.name, yields ? theirs.name : squad.name);
    }
}

void SquadSystem::listMemberColumns(Columns<Member>& columns) {
    columns.add("squad", &Member::squad);
    columns.add("role", &Member::assignedRole);
    columns.add("target", &Member::target);

    columns.add("place", &Member::place);
    columns.add("placed", &Member::placed);
    columns.add("mayAttack", &Member::mayAttack);
    columns.addTimestamp("aloneUntil", &Member::excludedUntil);
}

void SquadSystem::listSettingsColumns(Columns<SquadSettings>& columns) const {
    Archive& archive = columns.archive();
    columns.nest("settings", &SquadSettings::settings, [](Columns<component::Squad>& settings) {
        settings.add("tactic", &component::Squad::tactic);
        settings.add("radius", &component::Squad::radius);
        settings.add("maxAttackers", &component::Squad::maxAttackers);
        settings.add("recruitRadius", &component::Squad::recruitRadius);
        settings.add("mergeRadius", &component::Squad::mergeRadius);
        settings.add("tokens", &component::Squad::tokens);
        settings.add("formation", &component::Squad::formation);
        settings.add("formationLeader", &component::Squad::formationLeader);
    });
    for (const SquadSettings* each : columns.loaded()) {
        const Symbol tactic = each->settings.tactic;
        archive.require(checkFields(each->settings).errors() == 0, "a squad has impossible settings");
        if (tacticNamed(tactic) != nullptr || equalIgnoringCase(tactic.text(), "none")) continue;
        archive.reportMissing("it needs a tactic that is not registered");
        archive.unregistered.emplace(tactic.text());
    }
}

void SquadSystem::serialize(Archive& archive, SerializeScope /*scope*/) {
    squadsValid_ = squadsValid_ && !archive.loading();
}

} // namespace wits::squad
