// What happens once: visible actions, footsteps, and the hits and noises that reach those whom others run.
#include "brain/script_system.hpp"
#include "net/session.hpp"

namespace wits::net {
namespace {

/// Whether a noise carries is for the hearer's runner to say. This allows for the hearer being shown a little off.
constexpr float earshotMargin = 3;
constexpr std::size_t longestSpeech = 65'536;

bool isEffect(EventType type) {
    using enum EventType;
    return type == acted || type == said || type == damaged || type == healed || type == died || type == respawned ||
           type == reloaded;
}

void postNoise(Session& session, const senses::Sound& sound) {
    const Entities& entities = session.world.sim.entities;
    std::vector<Slot> hearers;
    for (const senses::Sensor& sensor : session.world.senses.sensors.dormant()) {
        const std::optional<Hearing>& hearing = sensor.profile->senses.hearing;
        const Identity& who = entities.identity(sensor.slot);
        const bool heeds = who.entity != sound.by && (sound.alarming || !sound.team || sound.team != who.team);
        if (who.remote && sensor.active && hearing && heeds &&
            length(entities.position(sensor.slot) - sound.position) <
                sound.radius * hearing->sensitivity + earshotMargin)
            hearers.push_back(sensor.slot);
    }
    for (const Slot slot : hearers) post(session, recordOf(session, slot), {.content = sound});
}

bool speaksFor(Reading& reading, Entity entity) {
    Session& session = reading.session;
    const Record* record = session.find(entity);
    if (reading.in.failed() || !session.peers.ready) return false;
    return session.trusts(reading.peer.id) ||
           (record != nullptr && session.peers.rightful(record->title) == reading.peer.id);
}

} // namespace

void shareEffects(Session& session) {
    const std::vector<Event>& events = session.world.sim.events;
    for (; session.eventsShared < events.size(); ++session.eventsShared) {
        const Event& event = events[session.eventsShared];
        if (!isEffect(event.type)) continue;
        Record* record = session.find(event.entity);
        if (event.type == EventType::respawned && record != nullptr && record->running) ++record->running->leaps;
        if (event.type == EventType::reloaded && brain::isScript(event.message())) continue;
        WireWriter out;
        out.byte(static_cast<std::uint8_t>(event.type)).entity(event.entity).entity(event.target());
        out.place(event.position()).amount(event.amount()).symbol(event.action());
        out.text((event.type == EventType::reloaded ? event.message() : event.text()).substr(0, longestSpeech));
        session.peers.broadcast(MessageType::effect, out);
    }
}

void hearEffect(Reading& reading) {
    Session& session = reading.session;
    WireReader& in = reading.in;
    const auto type = static_cast<EventType>(in.byte());
    const Entity entity = in.entity();
    detail::EventDetails details{in.entity(), in.place(), in.real(largestAmount), in.symbol()};
    const std::string_view text = in.text();
    in.require(isEffect(type));
    if (!speaksFor(reading, entity)) return;
    if (type == EventType::said) details.data = std::make_shared<const Json>(text);
    if (type == EventType::reloaded)
        details.data = std::make_shared<const Json>(Json::object({{"message", text}, {"file", text}, {"line", 0}}));
    shareEffects(session);
    session.world.sim.events.emplace_back(type, entity, std::move(details));
    ++session.eventsShared;
}

void shareHitsAndNoises(Session& session) {
    for (const combat::Hit& hit : std::exchange(session.world.combat.remoteHits, {})) {
        Record* record = session.find(hit.target);
        if (record != nullptr && !record->buriedAt) post(session, *record, {.content = hit});
    }
    if (session.stepLength == Duration{} || !session.peers.ready || session.peers.all.empty()) return;
    for (const senses::Sound& sound : session.world.senses.sounds()) {
        if (sound.relayed || sound.time != session.now()) continue;
        if (sound.isFootstep) {
            WireWriter out;
            writeSound(out, sound);
            session.peers.broadcast(MessageType::footstep, out);
        } else {
            postNoise(session, sound);
        }
    }
}

void hearFootstep(Reading& reading) {
    const senses::Sound sound = readSound(reading.in);
    if (speaksFor(reading, sound.by)) reading.session.world.senses.makeNoise(sound);
}

} // namespace wits::net
