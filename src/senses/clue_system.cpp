// The state of `ClueSystem`: which things are out of place, what each NPC knows of them, and its wariness.
#include "senses/clue_system.hpp"

#include "core/sort.hpp"

namespace wits::senses {

void ClueSystem::attach(const Attachment& attachment) {
    const Slot slot = attachment.slot;
    const std::uint32_t version = noticed_.has(slot) ? noticed_.find(slot)->version + 1 : 1;
    const auto track = [&](bool isNoticed, Kind kind, bool normal) {
        detach(slot, attachment.component);
        if (isNoticed)
            noticed_.ensure(slot) = {
                .slot = slot, .kind = kind, .normal = normal, .version = version, .position = attachment.frame.origin};
    };
    if (const auto* door = attachment.as<component::Door>()) track(door->noticed, Kind::door, door->open);
    if (const auto* light = attachment.as<component::Light>()) track(light->noticed, Kind::light, light->on);
    if (const auto* object = attachment.as<component::Perceivable>()) track(object->noticed, Kind::object, false);
}

bool ClueSystem::detach(Slot slot, const Component& type) {
    const Noticed* thing = noticed_.find(slot);
    const std::array isOfKind{isA<component::Door>(type), isA<component::Light>(type),
                              isA<component::Perceivable>(type)};
    return thing != nullptr && isOfKind[static_cast<std::size_t>(thing->kind)] && noticed_.remove(slot);
}

void ClueSystem::onSwitched(Slot slot, Entity by) {
    Noticed* thing = noticed_.find(slot);
    if (thing == nullptr) return;
    ++thing->version;
    thing->changedBy = by;
    thing->changedAt = sim_.now();
}

void ClueSystem::onDeath(Slot slot) {
    beforeRowsRemoved(slot);
    finders_.remove(slot);
}

void ClueSystem::beforeRowsRemoved(Slot slot) {
    senses_.setWariness(slot, 0);
}

bool ClueSystem::isOutOfPlace(const Noticed& thing) const {
    const level::Obstacle* door = level_.obstacles().find(thing.slot);
    const level::LightSystem::Source* light = lights_.sources.find(thing.slot);
    const StimulusSource* source = senses_.stimulusSources.find(thing.slot);
    switch (thing.kind) {
    case Kind::door: return door != nullptr && door->isDoor && door->open != thing.normal;
    case Kind::light: return light != nullptr && light->on != lights_.isDue(thing.slot).value_or(thing.normal);
    case Kind::object: break;
    }
    return source != nullptr && source->visible && !source->player && !senses_.sensors.has(thing.slot);
}

bool ClueSystem::exists(const KnownClue& clue) const {
    const Slot slot = sim_.entities.find(clue.entity);
    if (clue.version != 0) return noticed_.has(slot) && noticed_.find(slot)->version == clue.version;
    return senses_.stimulusSources.has(slot) && senses_.stimulusSources.find(slot)->dead;
}

void ClueSystem::updateFinders() {
    knownBy_.clear();
    for (std::size_t row = finders_.size(); row-- > 0;) {
        Finder& finder = finders_.row(row);
        std::erase_if(finder.clues, [&](const KnownClue& clue) { return !exists(clue); });
        for (const KnownClue& clue : finder.clues) knownBy_.emplace_back(clue.entity, finder.slot);
        senses_.setWariness(finder.slot, warinessOf(finder.slot));
        if (finder.clues.empty() && finder.waryUntil <= sim_.now()) finders_.remove(finder.slot);
    }
    sortBy(knownBy_);
}

float ClueSystem::warinessOf(Slot slot) const {
    const Finder* finder = finders_.find(slot);
    const Sensor* sensor = senses_.sensors.find(slot);
    if (finder == nullptr || sensor == nullptr || finder->waryUntil <= sim_.now()) return 0;
    const float fade = toSeconds(sensor->profile->memory.forgetWariness);
    return fade > 0 ? std::min(1.F, toSeconds(finder->waryUntil - sim_.now()) / fade) : 0;
}

void ClueSystem::raiseWariness(const Sensor& sensor, float amount) {
    const double fraction = std::min(1.F, warinessOf(sensor.slot) + amount);
    finders_.ensure(sensor.slot).waryUntil =
        sim_.now() + Duration::seconds(fraction * sensor.profile->memory.forgetWariness.inSeconds());
}

const ClueSystem::KnownClue* ClueSystem::findKnown(Slot slot, Entity clue) const {
    const Finder* finder = finders_.find(slot);
    if (finder == nullptr) return nullptr;
    const auto found = std::ranges::find(finder->clues, clue, &KnownClue::entity);
    return found != finder->clues.end() ? &*found : nullptr;
}

ClueSystem::KnownClue& ClueSystem::remember(Slot slot, Entity clue, std::uint32_t version) {
    constexpr std::size_t maxKnownClues = 64;
    std::vector<KnownClue>& clues = finders_.ensure(slot).clues;
    const auto found = std::ranges::find(clues, clue, &KnownClue::entity);
    if (found != clues.end()) return *found;
    knownBy_.emplace(std::ranges::upper_bound(knownBy_, std::pair(clue, slot)), clue, slot);
    if (clues.size() >= maxKnownClues) clues.erase(clues.begin());
    return clues.emplace_back(KnownClue{clue, version});
}

bool ClueSystem::anyAlly(Slot slot, Entity clue, FunctionRef<bool(Slot, const KnownClue&)> test) const {
    const auto entries = std::ranges::equal_range(knownBy_, clue, {}, &std::pair<Entity, Slot>::first);
    return std::ranges::any_of(entries, [&](const auto& entry) {
        const Slot ally = entry.second;
        const KnownClue* known = ally != slot ? findKnown(ally, clue) : nullptr;
        return known != nullptr && sim_.relation(slot, ally) == Relation::friendly && test(ally, *known);
    });
}

void ClueSystem::markInvestigated(Slot slot, Entity clue) {
    if (const KnownClue* known = findKnown(slot, clue)) remember(slot, clue, known->version).investigated = true;
}

std::optional<Command> ClueSystem::commandToRestore(Slot slot, Entity clue) const {
    constexpr float reach = 3.5F;
    const Noticed* thing = noticed_.find(sim_.entities.find(clue));
    if (thing == nullptr || thing->kind == Kind::object || !isOutOfPlace(*thing) ||
        groundDistance(sim_.entities.position(slot), sim_.entities.position(thing->slot)) > reach)
        return std::nullopt;
    const Entity self = sim_.entities.id(slot);
    if (thing->kind == Kind::light) return SetLight{clue, lights_.isDue(thing->slot).value_or(thing->normal), self};
    const level::DoorRules* rules = level_.doorRules().find(thing->slot);
    const bool isForbidden =
        rules != nullptr &&
        ((!rules->opensFor.empty() && !senses_.isAnyOf(slot, rules->opensFor)) || (rules->locked && thing->normal));
    return isForbidden ? std::nullopt : std::optional<Command>(SetDoor{clue, thing->normal, self});
}

std::uint64_t ClueSystem::replicationKey(Slot slot) const {
    std::uint64_t key = 0;
    if (const Finder* finder = finders_.find(slot)) {
        for (const KnownClue& clue : finder->clues) key = hashCombine(key + clue.entity.id, clue.investigated ? 1 : 0);
    }
    return key;
}

void ClueSystem::inspect(Slot slot, Bearing& bearing) const {
    bearing.wariness = warinessOf(slot);
}

void ClueSystem::listNoticedColumns(Columns<Noticed>& columns) {
    columns.add("kind", &Noticed::kind, valid::upTo(Kind::object));
    columns.add("normal", &Noticed::normal);
    columns.add("version", &Noticed::version);
    columns.add("changedBy", &Noticed::changedBy);
    columns.addTimestamp("changedAt", &Noticed::changedAt);
    columns.add("position", &Noticed::position, valid::position);
}

void ClueSystem::listFinderColumns(Columns<Finder>& columns) {
    columns.addTimestamp("waryUntil", &Finder::waryUntil);
    columns.add("clues", &Finder::clues);
}

} // namespace wits::senses
