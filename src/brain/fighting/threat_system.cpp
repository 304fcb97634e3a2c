#include "brain/fighting/threat_system.hpp"

#include "brain/debug_name.hpp"
#include "core/sort.hpp"

#include <fmt/format.h>

namespace wits {

void serialize(Columns<ThreatEntry>& columns) {
    columns.add("who", &ThreatEntry::who);
    columns.add("threat", &ThreatEntry::threat, ValidRange{0, valid::amount.max});
}

} // namespace wits

namespace wits::brain {
namespace {

constexpr float maxThreat = 1e30F;

void addTo(ThreatEntry& entry, float amount) {
    entry.threat = std::clamp(entry.threat + amount, 0.F, maxThreat);
}

} // namespace

ThreatSystem::ThreatSystem(BrainServices& services, BrainSystem& brains, const Ownership& ownership)
    : System(services.sim, Subsystem::decisions), services_(services), sim_(services.sim), brains_(brains),
      ownership_(ownership),
      tables_(*this, {.tag = "threatTables", .dormant = Dormant::whileAsleepOrRemote}, listColumns) {
    services.threat = this;
}

ThreatEntry* ThreatSystem::Table::find(Entity who) {
    const auto found = std::ranges::lower_bound(entries, who, {}, &ThreatEntry::who);
    return found != entries.end() && found->who == who ? &*found : nullptr;
}

void ThreatSystem::rebuild(EntitySpec& spec) {
    if (spec.brain && spec.brain->preset->threat) {
        tables_.ensure(spec.slot).settings = &*spec.brain->preset->threat;
    } else {
        tables_.remove(spec.slot);
    }
}

std::vector<ThreatEntry> ThreatSystem::entriesOf(Slot slot) const {
    std::vector<ThreatEntry> entries = tables_.has(slot) ? tables_.find(slot)->entries : std::vector<ThreatEntry>();
    stableSortBy(entries, [](const ThreatEntry& entry) { return -entry.threat; });
    return entries;
}

bool ThreatSystem::canThreaten(Slot slot, Entity who) const {
    const Slot enemy = sim_.entities.find(who);
    return enemy != noSlot && enemy != slot && !services_.combat.isDead(enemy) &&
           !services_.combat.hazards.has(enemy) && sim_.relation(slot, enemy) != Relation::friendly;
}

ThreatEntry* ThreatSystem::entryFor(Slot slot, Entity who) {
    Table* table = tables_.find(slot);
    if (table == nullptr || sim_.entities.identity(slot).remote) return nullptr;
    if (ThreatEntry* known = table->find(who)) return known;
    if (!brains_.brains.find(slot)->active || services_.combat.isDead(slot) || !canThreaten(slot, who)) return nullptr;
    return &*table->entries.insert(std::ranges::lower_bound(table->entries, who, {}, &ThreatEntry::who), {who});
}

void ThreatSystem::add(Slot slot, Entity who, float amount) {
    if (ThreatEntry* entry = entryFor(slot, who)) addTo(*entry, amount);
}

void ThreatSystem::taunt(Slot slot, Entity who, Duration time) {
    ThreatEntry* entry = entryFor(slot, who);
    if (entry == nullptr) return;
    Table& table = *tables_.find(slot);
    entry->threat = std::ranges::max(table.entries, {}, &ThreatEntry::threat).threat;
    table.victim = table.taunter = who;
    table.tauntedUntil = sim_.now() + time;
}

void ThreatSystem::clear(Slot slot) {
    if (Table* table = tables_.find(slot)) *table = {.slot = slot, .inherited = true, .settings = table->settings};
}

void ThreatSystem::apply(CommandCall& call) {
    const auto check = [&](const EntityRef& who) -> Rejection {
        if (!tables_.has(call.slot)) return "it has no threat table";
        return who ? call.requireExists(who) : noSuchEntity(who);
    };
    call.dispatch(Overloads{[&](const AddThreat& command) {
                                Rejection rejection = check(command.who);
                                if (!rejection) add(call.slot, call.entityOf(command.who), command.amount);
                                return rejection;
                            },
                            [&](const Taunt& command) {
                                Rejection rejection = check(command.who);
                                if (!rejection)
                                    taunt(call.slot, call.entityOf(command.who),
                                          command.seconds.value_or(Duration::seconds(3)));
                                return rejection;
                            }});
}

void ThreatSystem::run(Phase phase) {
    if (phase != Phase::plan && phase != Phase::endOfStep) return;
    if (!tables_.empty()) readEvents();
    eventsRead_ = phase == Phase::plan ? sim_.events.size() : 0;
    if (phase != Phase::plan) return;
    for (Table& table : tables_.live()) {
        const float kept = std::max(0.F, 1 - table.settings->decay * toSeconds(sim_.clock.dt));
        for (ThreatEntry& entry : kept < 1 ? table.entries : std::span<ThreatEntry>()) entry.threat *= kept;
        const Brain& brain = *brains_.brains.find(table.slot);
        if (brain.active && brain.nextTick <= sim_.now() && !services_.combat.isDead(table.slot)) update(table);
    }
}

void ThreatSystem::readEvents() {
    // Pulling a squad may report further events, so the list can move.
    for (std::size_t index = eventsRead_; index < sim_.events.size(); ++index) {
        const EventType type = sim_.events[index].type;
        if (type != EventType::damaged && type != EventType::healed) continue;
        const Event event = sim_.events[index];
        if (type == EventType::healed) {
            noteHealing(event.by(), event.entity, event.amount());
            continue;
        }
        const Slot slot = sim_.entities.find(event.entity);
        Table* table = tables_.find(slot);
        if (table == nullptr) continue;
        const ThreatEntry* known = table->find(event.by());
        const bool isFirstHit = known == nullptr || known->threat == 0;
        add(slot, event.by(), table->settings->damage * event.amount());
        if (isFirstHit && canThreaten(slot, event.by())) pullSquad(slot, event.by());
    }
}

void ThreatSystem::noteHealing(Entity healer, Entity healed, float amount) {
    fighting_.clear();
    for (Table& table : tables_) {
        if (table.find(healed) != nullptr && canThreaten(table.slot, healer)) fighting_.push_back(&table);
    }
    for (const Table* table : fighting_)
        add(table->slot, healer, table->settings->healing * amount / static_cast<float>(fighting_.size()));
}

void ThreatSystem::pullSquad(Slot slot, Entity attacker) {
    const squad::SquadSystem::Member* victim = services_.squads.members.find(slot);
    const Slot enemy = sim_.entities.find(attacker);
    if (victim == nullptr || !victim->squad) return;
    for (const squad::SquadSystem::Member& member : services_.squads.members) {
        if (member.squad != victim->squad || member.slot == slot || sim_.entities.identity(member.slot).remote)
            continue;
        add(member.slot, attacker, 0);
        if (!tables_.has(member.slot))
            services_.senses.addStimulus(member.slot, enemy,
                                         {.position = sim_.entities.position(enemy),
                                          .source = "told",
                                          .time = sim_.now(),
                                          .seenAt = sim_.now(),
                                          .strength = 1});
    }
}

void ThreatSystem::update(Table& table) {
    const Slot slot = table.slot;
    std::erase_if(table.entries, [&](const ThreatEntry& entry) { return !canThreaten(slot, entry.who); });
    const Table* owners = std::exchange(table.inherited, true)
                              ? nullptr
                              : tables_.find(sim_.entities.find(ownership_.ownerOf(slot).entity));
    for (const ThreatEntry& entry :
         owners != nullptr && owners != &table ? owners->entries : std::span<const ThreatEntry>())
        add(slot, entry.who, 0);
    for (const Spot& spot : services_.senses.sensors.find(slot)->spots) {
        if (spot.stance == Stance::attack && spot.present()) add(slot, spot.who, 0);
    }
    chooseVictim(table);
    if (table.victim) track(table);
}

void ThreatSystem::chooseVictim(Table& table) const {
    if (table.tauntedUntil > sim_.now() && table.find(table.taunter) != nullptr) {
        table.victim = table.taunter;
        return;
    }
    const ThreatEntry* current = table.find(table.victim);
    const Vec3 position = sim_.entities.position(table.slot);
    const float reach = brains_.brains.find(table.slot)->resolved->preset.combat.reach;
    // Among equals the nearest is chosen.
    std::pair best{-1.F, 0.F};
    table.victim = current != nullptr ? current->who : Entity{};
    for (const ThreatEntry& entry : table.entries) {
        if (current != nullptr && entry.threat <= current->threat) continue;
        const Slot enemy = sim_.entities.find(entry.who);
        const float distance = combat::meleeDistance(position, sim_.entities.position(enemy));
        const bool isInReach = distance <= std::max(reach, services_.motion.contactDistance(table.slot, enemy) + 0.5F);
        const float ratio = isInReach ? table.settings->switchAt : table.settings->switchAtRange;
        if ((current != nullptr && entry.threat <= ratio * current->threat) ||
            std::pair(entry.threat, -distance) <= best)
            continue;
        best = {entry.threat, -distance};
        table.victim = entry.who;
    }
}

void ThreatSystem::track(const Table& table) {
    const Spot* known = services_.senses.sensors.find(table.slot)->spotOf(table.victim);
    if (known != nullptr && known->present() && known->stance == Stance::attack) return;
    const Slot victim = sim_.entities.find(table.victim);
    const Pose& pose = sim_.entities.pose(victim);
    services_.senses.addStimulus(table.slot, victim,
                                 {.position = pose.position,
                                  .velocity = pose.velocity,
                                  .source = source_,
                                  .time = sim_.now(),
                                  .seenAt = sim_.now(),
                                  .strength = 1,
                                  .attacker = true});
}

std::uint64_t ThreatSystem::replicationKey(Slot slot) const {
    return tables_.has(slot) ? tables_.find(slot)->entries.size() : 0;
}

void ThreatSystem::listDebugValues(Slot slot, std::vector<DebugValue>& values) const {
    constexpr std::size_t maxShown = 10;
    const std::vector<ThreatEntry> entries = entriesOf(slot);
    const auto victim = std::ranges::find(entries, victimOf(slot), &ThreatEntry::who);
    for (std::size_t rank = 0; rank < std::min(entries.size(), maxShown); ++rank) {
        const auto [who, threat] = entries[rank];
        std::string text = fmt::format("{}: {:.0f}", debugName(sim_.entities, who), threat);
        if (victim != entries.end() && victim->threat > 0)
            text += fmt::format(" ({:.0f}%)", 100 * threat / victim->threat);
        values.push_back({fmt::format("threat {}", rank + 1), std::move(text)});
    }
    if (entries.size() > maxShown) values.push_back({"threat", fmt::format("and {} more", entries.size() - maxShown)});
}

void ThreatSystem::listColumns(Columns<Table>& columns) {
    columns.add("entries", &Table::entries);
    columns.add("victim", &Table::victim);
    columns.add("taunter", &Table::taunter);
    columns.addTimestamp("tauntedUntil", &Table::tauntedUntil);
    columns.add("inherited", &Table::inherited);
    for (Table* table : columns.loaded()) {
        if (columns.archive().relocation != nullptr) stableSortBy(table->entries, &ThreatEntry::who);
        const auto isOutOfOrder = [](const ThreatEntry& a, const ThreatEntry& b) { return a.who >= b.who; };
        columns.archive().require(std::ranges::adjacent_find(table->entries, isOutOfOrder) == table->entries.end(),
                                  "a threat table is out of order");
    }
}

} // namespace wits::brain
