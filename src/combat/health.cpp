// The pipeline.
#include "combat/combat.hpp"

namespace wits {
namespace {

float multiplierFor(const Vitals& victim, Symbol type) {
    for (const std::span<const Resistance> list :
         {std::span<const Resistance>(victim.resistances), {victim.settings->resistances}}) {
        if (const auto found = std::ranges::find(list, type, &Resistance::damageType); found != list.end())
            return found->multiplier;
    }
    return 1;
}

} // namespace

void Combat::equip(Slot slot, const Health& settings, float radius, float height) {
    Vitals& own = vitals.ensure(slot);
    // What it has regained so far was at the old rate, and toward the old limit.
    if (own.settings != nullptr && !own.dead && (own.regen != settings.regen || own.most != settings.most)) {
        own.value = own.at(sim_.now());
        own.since = sim_.now();
    }
    if (own.most != settings.most) {
        own.value = own.most > 0 ? own.value / own.most * settings.most : settings.most;
        own.most = settings.most;
    }
    own.settings = &settings;
    own.radius = radius;
    own.height = height;
    own.regen = settings.regen;
    const auto place = std::ranges::lower_bound(fallen_, slot);
    if (own.dead && (place == fallen_.end() || *place != slot)) fallen_.insert(place, slot);
}

bool Combat::spares(Relations::Key by, Slot target) const {
    return !sim_.settings.friendlyFire && by.entity != sim_.entities.id(target) &&
           sim_.relations.between(by, sim_.relationKey(target)) == Relation::friendly;
}

void Combat::applyHit(Slot target, Entity by, float amount, Symbol type, bool byHost) {
    Vitals* victim = vitals.find(target);
    const Slot attacker = sim_.entities.find(by);
    if (victim == nullptr || victim->dead ||
        (amount > 0 && attacker != noSlot && spares(sim_.relationKey(attacker), target)))
        return;
    if (sim_.entities.identity(target).remote) {
        // Every peer has the hazard, and burns its own.
        if (!hazards.has(attacker)) abroad.push_back({by, sim_.entities.id(target), amount, type});
        return;
    }
    if (!byHost && sim_.hostBridge.has(HostBridge::Callback::damage)) {
        unweighed_.push_back({sim_.entities.id(target), by, type, amount});
    } else {
        deliver(*victim, by, amount, type, byHost);
    }
}

void Combat::weighBlows() {
    if (sim_.hostBridge.has(HostBridge::Callback::damage)) sim_.hostBridge.query(unweighed_);
    for (const Blow& blow : unweighed_) {
        Vitals* victim = vitals.find(sim_.entities.find(blow.target));
        if (victim != nullptr && !victim->dead) deliver(*victim, blow.by, blow.amount, blow.damageType, false);
    }
    unweighed_.clear();
}

void Combat::deliver(Vitals& victim, Entity by, float amount, Symbol type, bool byHost) {
    const Slot target = victim.slot;
    if (amount > 0) amount *= multiplierFor(victim, type);
    if (amount == 0) return;
    if (victim.settings->keptBy == Agency::host && !byHost) {
        sim_.report(EventType::hit, target,
                      {.other = by, .position = sim_.entities.position(target), .amount = amount, .name = type});
    } else if (amount > 0) {
        hurt(victim, by, amount, type);
    } else if (const float before = victim.at(sim_.now()); before < victim.most) {
        victim.value = std::min(victim.most, before - amount);
        victim.since = sim_.now();
        sim_.report(
            EventType::healed, target,
            {.other = by, .position = sim_.entities.position(target), .amount = victim.value - before, .name = type});
    }
}

void Combat::hurt(Vitals& victim, Entity by, float amount, Symbol type) {
    const Entity entity = sim_.entities.id(victim.slot);
    const detail::EventDetails details{
        .other = by, .position = sim_.entities.position(victim.slot), .amount = amount, .name = type};
    victim.value = std::max(0.F, victim.at(sim_.now()) - amount);
    victim.since = victim.attackedAt = sim_.now();
    victim.lastAttacker = by;
    victim.dead = victim.value <= 0;
    sim_.report(EventType::damaged, victim.slot, details);
    if (victim.dead) sim_.report(EventType::died, victim.slot, details);
    outcomes.push_back({victim.dead ? Outcome::Kind::died : Outcome::Kind::hurt, entity, by});
    if (victim.dead && victim.settings->death == Health::Death::remove)
        outcomes.push_back({Outcome::Kind::gone, entity, by});
}

void Combat::resolve() {
    outdate();
    std::ranges::sort(hits_, {}, [](const Hit& hit) {
        return std::tuple(hit.by, hit.target, hit.amount, hit.radius, hit.type.text(), hit.from.x, hit.from.y,
                          hit.from.z);
    });
    for (const Hit& hit : hits_) land(hit);
    hits_.clear();
    std::erase_if(shots, [&](Shot& shot) { return !fly(shot); });
    for (const Entity entity : putOut_) {
        if (Hazard* hazard = hazards.find(sim_.entities.find(entity)))
            hazard->until = std::min(hazard->until, sim_.now());
    }
    putOut_.clear();
    for (Hazard& hazard : hazards) burn(hazard);
    weighBlows();
    std::erase_if(fallen_, [&](Slot slot) { return !awaitsReturn(slot); });
    outdate();
}

bool Combat::awaitsReturn(Slot slot) {
    Vitals* own = vitals.find(slot);
    if (own == nullptr || !own->dead || own->settings->death != Health::Death::respawn) return false;
    if (sim_.now() < own->since + own->settings->respawnAfter || vitals.isDormant(slot) ||
        sim_.entities.identity(slot).remote)
        return true;
    *own = {.slot = slot,
            .value = own->most,
            .most = own->most,
            .since = sim_.now(),
            .settings = own->settings,
            .radius = own->radius,
            .height = own->height,
            .regen = own->regen};
    outcomes.push_back({Outcome::Kind::respawned, sim_.entities.id(slot), {}});
    return false;
}

void serialize(Columns<Blow>& columns) {
    columns.add("target", &Blow::target);
    columns.add("by", &Blow::by);
    columns.add("type", &Blow::damageType);
    columns.add("amount", &Blow::amount, valid::amount);
}

void serialize(Columns<Resistance>& columns) {
    columns.add("damageType", &Resistance::damageType);
    columns.add("multiplier", &Resistance::multiplier, ValidRange{0, 1e6});
}

void serialize(Columns<Hit>& columns) {
    columns.add("by", &Hit::by);
    columns.add("target", &Hit::target);
    columns.add("amount", &Hit::amount, valid::amount);
    columns.add("type", &Hit::type);
    columns.add("from", &Hit::from);
    columns.add("radius", &Hit::radius, ValidRange{0, HUGE_VAL});
}

void serialize(Columns<Shot>& columns) {
    columns.add("by", &Shot::by);
    columns.add("team", &Shot::team);
    columns.add("position", &Shot::position);
    columns.add("direction", &Shot::direction, valid::direction);
    columns.add("speed", &Shot::speed, valid::distance);
    columns.add("rangeLeft", &Shot::rangeLeft, valid::distance);
    columns.add("damage", &Shot::damage, valid::amount);
    columns.add("type", &Shot::type);
}

void serialize(Columns<Vitals>& columns) {
    columns.add("dead", &Vitals::dead);
    columns.add("value", &Vitals::value, ValidRange{0, valid::amount.max});
    columns.add("most", &Vitals::most, ValidRange{0, valid::amount.max});
    columns.addTimestamp("since", &Vitals::since);
    columns.add("lastAttacker", &Vitals::lastAttacker);
    columns.addTimestamp("attackedAt", &Vitals::attackedAt);
    columns.add("resistances", &Vitals::resistances);
}

void serialize(Columns<Hazard>& columns) {
    columns.add("radius", &Hazard::radius, valid::distance);
    columns.add("damagePerSecond", &Hazard::damagePerSecond, valid::amount);
    columns.add("type", &Hazard::type);
    columns.addTimestamp("until", &Hazard::until);
    columns.addTimestamp("burntAt", &Hazard::burntAt);
}

void Combat::serialize(Archive& archive, SerializeScope scope) {
    if (!scope.whole()) return;
    archive.value("shots", shots);
    archive.value("hits", hits_);
    archive.value("putOut", putOut_);
    archive.value("unweighed", unweighed_);
}

} // namespace wits
