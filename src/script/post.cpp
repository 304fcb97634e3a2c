#include "script/post.hpp"

#include "script/script_world.hpp"

namespace wits::lua {

bool Post::isListening(const Actor& actor) const {
    return actor.id && world_.brainOf(actor.slot)->active && !world_.isDead(actor.slot) &&
           !world_.entities().identity(actor.slot).remote;
}

void Post::send(Actor& actor, Letter letter) const {
    if (!actor.script->has(letter.hook)) return;
    actor.mailbox.post(std::move(letter), world_.now(), world_.settings().maxMailboxEvents);
}

Letter Post::letterAbout(Hook hook, Entity who) const {
    return {hook, who, std::string(world_.entities().nameOf(who)), world_.isPerceivedAsPlayer(who)};
}

void Post::sortEvents() {
    for (; sorted_ < world_.events().size() && !actors_.empty(); ++sorted_) {
        const Event& event = world_.events()[sorted_];
        if (event.type == EventType::said && event.entity) postSpeech(event);
        if (event.type == EventType::damaged || (event.type == EventType::hit && event.amount() > 0)) postBlow(event);
    }
}

void Post::endStep() {
    sortEvents();
    sorted_ = 0;
}

void Post::postBlow(const Event& event) {
    const Entities& entities = world_.entities();
    Actor* actor = actors_.find(entities.find(event.entity));
    if (actor == nullptr || !actor->id || !world_.brainOf(actor->slot)->active) return;
    if (entities.identity(actor->slot).remote) return;
    if (event.by() && event.by() != event.entity && !world_.isHazard(event.by()))
        send(*actor, {Hook::attacked, event.by()});
    if (event.type == EventType::damaged)
        send(*actor, {.hook = Hook::damage, .who = event.by(), .amount = event.amount()});
    if (!actor->mailbox.letters.empty()) actors_.setDormant(actor->slot, false);
}

void Post::postSpeech(const Event& event) {
    if (actors_.live().empty()) return;
    Letter letter = letterAbout(Hook::speech, event.entity);
    letter.speechType = event.speechType();
    letter.text = event.text();
    const Tile from = tileAt(census_.tiles(), event.position());
    const bool limited = event.strength() > 0 && event.strength() < longestRange;
    const int carries = limited ? static_cast<int>(event.strength()) : longestRange;
    for (const Mobile& mobile : census_.within(from, carries)) {
        Actor* actor = actors_.find(mobile.slot);
        if (actor == nullptr || !actor->awake || mobile.entity == event.entity || !isListening(*actor)) continue;
        if (rangeBetween(mobile.tile, from) <= actor->script->hearingRange) send(*actor, letter);
    }
}

void Post::compareRanges() {
    bool anyWatches = false;
    for (Actor& actor : actors_.live()) {
        if (!actor.awake) continue;
        const Script& script = *actor.script;
        const bool watches = script.has(Hook::entered) || script.has(Hook::left) || script.has(Hook::moved);
        const Mobile* self = watches && isListening(actor) ? census_.find(actor.slot) : nullptr;
        if (self == nullptr) continue;
        anyWatches = true;
        if (census_.changedSince(actor.comparedAt, self->tile, script.perceptionRange)) compareRange(actor, *self);
        actor.comparedAt = census_.version();
    }
    if (!anyWatches) {
        if (!lastSeen_.empty()) static_cast<SparseSet<Mobile>&>(lastSeen_) = {};
        return;
    }
    world_.forEachAwakeAgent([&](Slot slot) {
        if (const Mobile* mobile = census_.find(slot)) lastSeen_.ensure(slot) = *mobile;
    });
}

void Post::compareRange(Actor& actor, const Mobile& self) {
    before_.assign(actor.inRange.begin(), actor.inRange.end());
    const std::span<const Mobile> near = census_.within(self.tile, actor.script->perceptionRange);
    actor.inRange.assign(near.begin(), near.end());
    std::erase_if(actor.inRange, [&](const Mobile& each) { return each.slot == self.slot; });

    auto old = before_.begin();
    const auto postLeavers = [&](Entity upTo) {
        for (; old != before_.end() && old->entity < upTo; ++old)
            postMove(actor, Hook::left, old->entity, &*old, census_.find(world_.entities().find(old->entity)));
    };
    for (const Mobile& each : actor.inRange) {
        postLeavers(each.entity);
        if (old == before_.end() || old->entity != each.entity) {
            postMove(actor, Hook::entered, each.entity, lastSeen_.find(each.slot), &each);
        } else if (const Mobile& was = *old++; was.tile != each.tile) {
            postMove(actor, Hook::moved, each.entity, &was, &each);
        }
    }
    postLeavers({UINT64_MAX});
}

void Post::postMove(Actor& actor, Hook hook, Entity who, const Mobile* from, const Mobile* to) const {
    if (!actor.script->has(hook)) return;
    Letter letter = letterAbout(hook, who);
    letter.isPlayer = letter.isPlayer || (from != nullptr && from->isPlayer);
    letter.hasFrom = from != nullptr;
    letter.hasTo = to != nullptr;
    if (from != nullptr) letter.from = from->tile;
    if (to != nullptr) letter.to = to->tile;
    send(actor, std::move(letter));
}

void Post::touch(Slot slot) {
    if (!world_.isAgent(slot)) lastSeen_.remove(slot);
}

void Post::serialize(Archive& archive, SerializeScope scope) {
    lastSeen_.archiveRows(archive, "lastSeen", scope);
}

} // namespace wits::lua
