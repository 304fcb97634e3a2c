#include "script/event_dispatcher.hpp"

#include "script/script_world.hpp"

namespace wits::lua {

bool EventDispatcher::isListening(const ScriptInstance& instance) const {
    return instance.id && world_.brainOf(instance.slot)->active && !world_.isDead(instance.slot) &&
           !world_.entities().identity(instance.slot).remote;
}

void EventDispatcher::send(ScriptInstance& instance, ScriptEvent queued) const {
    if (!instance.script->has(queued.hook)) return;
    instance.mailbox.push(std::move(queued), world_.now(), world_.settings().maxMailboxEvents);
}

ScriptEvent EventDispatcher::eventAbout(Hook hook, Entity who) const {
    return {hook, who, std::string(world_.entities().nameOf(who)), world_.isPerceivedAsPlayer(who)};
}

void EventDispatcher::dispatchEvents() {
    for (; dispatched_ < world_.events().size() && !instances_.empty(); ++dispatched_) {
        const Event& event = world_.events()[dispatched_];
        if (event.type == EventType::said && event.entity) sendSpeech(event);
        if (event.type == EventType::damaged || (event.type == EventType::hit && event.amount() > 0)) sendHit(event);
    }
}

void EventDispatcher::endStep() {
    dispatchEvents();
    dispatched_ = 0;
}

void EventDispatcher::sendHit(const Event& event) {
    const Entities& entities = world_.entities();
    ScriptInstance* instance = instances_.find(entities.find(event.entity));
    if (instance == nullptr || !instance->id || !world_.brainOf(instance->slot)->active) return;
    if (entities.identity(instance->slot).remote) return;
    if (event.by() && event.by() != event.entity && !world_.isHazard(event.by()))
        send(*instance, {Hook::attacked, event.by()});
    if (event.type == EventType::damaged)
        send(*instance, {.hook = Hook::damage, .who = event.by(), .amount = event.amount()});
    if (!instance->mailbox.events.empty()) instances_.setDormant(instance->slot, false);
}

void EventDispatcher::sendSpeech(const Event& event) {
    if (instances_.live().empty()) return;
    ScriptEvent queued = eventAbout(Hook::speech, event.entity);
    queued.speechType = event.speechType();
    queued.text = event.text();
    const Tile from = tileAt(grid_.tiles(), event.position());
    const bool limited = event.strength() > 0 && event.strength() < maxRange;
    const int range = limited ? static_cast<int>(event.strength()) : maxRange;
    for (const EntitySnapshot& mobile : grid_.within(from, range)) {
        ScriptInstance* instance = instances_.find(mobile.slot);
        if (instance == nullptr || !instance->awake || mobile.entity == event.entity || !isListening(*instance))
            continue;
        if (rangeBetween(mobile.tile, from) <= instance->script->hearingRange) send(*instance, queued);
    }
}

void EventDispatcher::compareRanges() {
    bool anyWatches = false;
    for (ScriptInstance& instance : instances_.live()) {
        if (!instance.awake) continue;
        const Script& script = *instance.script;
        const bool watches = script.has(Hook::entered) || script.has(Hook::left) || script.has(Hook::moved);
        const EntitySnapshot* self = watches && isListening(instance) ? grid_.find(instance.slot) : nullptr;
        if (self == nullptr) continue;
        anyWatches = true;
        if (grid_.changedSince(instance.comparedAt, self->tile, script.perceptionRange)) compareRange(instance, *self);
        instance.comparedAt = grid_.version();
    }
    if (!anyWatches) {
        if (!lastSeen_.empty()) static_cast<SparseSet<EntitySnapshot>&>(lastSeen_) = {};
        return;
    }
    world_.forEachAwakeAgent([&](Slot slot) {
        if (const EntitySnapshot* mobile = grid_.find(slot)) lastSeen_.ensure(slot) = *mobile;
    });
}

/// Merges the old and the new list of agents in range, both sorted by id, and queues the differences.
void EventDispatcher::compareRange(ScriptInstance& instance, const EntitySnapshot& self) {
    before_.assign(instance.inRange.begin(), instance.inRange.end());
    const std::span<const EntitySnapshot> near = grid_.within(self.tile, instance.script->perceptionRange);
    instance.inRange.assign(near.begin(), near.end());
    std::erase_if(instance.inRange, [&](const EntitySnapshot& each) { return each.slot == self.slot; });

    auto old = before_.begin();
    const auto sendDepartures = [&](Entity upTo) {
        for (; old != before_.end() && old->entity < upTo; ++old)
            sendMove(instance, Hook::left, old->entity, &*old, grid_.find(world_.entities().find(old->entity)));
    };
    for (const EntitySnapshot& each : instance.inRange) {
        sendDepartures(each.entity);
        if (old == before_.end() || old->entity != each.entity) {
            sendMove(instance, Hook::entered, each.entity, lastSeen_.find(each.slot), &each);
        } else if (const EntitySnapshot& was = *old++; was.tile != each.tile) {
            sendMove(instance, Hook::moved, each.entity, &was, &each);
        }
    }
    sendDepartures({UINT64_MAX});
}

void EventDispatcher::sendMove(ScriptInstance& instance, Hook hook, Entity who, const EntitySnapshot* from,
                               const EntitySnapshot* to) const {
    if (!instance.script->has(hook)) return;
    ScriptEvent queued = eventAbout(hook, who);
    queued.isPlayer = queued.isPlayer || (from != nullptr && from->isPlayer);
    queued.hasFrom = from != nullptr;
    queued.hasTo = to != nullptr;
    if (from != nullptr) queued.from = from->tile;
    if (to != nullptr) queued.to = to->tile;
    send(instance, std::move(queued));
}

void EventDispatcher::forgetIfGone(Slot slot) {
    if (!world_.isAgent(slot)) lastSeen_.remove(slot);
}

void EventDispatcher::serialize(Archive& archive, SerializeScope scope) {
    lastSeen_.archiveRows(archive, "lastSeen", scope);
}

} // namespace wits::lua
