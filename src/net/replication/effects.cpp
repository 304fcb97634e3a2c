// Replicates one-off occurrences: visible events, footsteps, reports to allies, and the hits and sounds that reach
// replicas.
#include "brain/script_system.hpp"
#include "model/event_table.hpp"
#include "net/authority/authority.hpp"
#include "net/commands/reliable_commands.hpp"
#include "net/replication/replication.hpp"

namespace wits::net {
namespace {

/// The listener's authority decides whether a sound is heard. This margin, in metres, covers the replica's error.
constexpr float earshotMargin = 3;
constexpr std::size_t maxSpeechBytes = 65'536;

} // namespace

void Replication::sendEffects() {
    for (const std::span<const Event> events = world_.events(); eventsSent_ < events.size(); ++eventsSent_) {
        const Event& event = events[eventsSent_];
        if (!declarationOf(event.type).replicated) continue;
        NetEntity* entry = context_.find(event.entity);
        if (event.type == EventType::respawned && entry != nullptr && entry->local) ++entry->local->teleports;
        if (event.type == EventType::reloaded && brain::isScript(event.message())) continue;
        WireWriter out;
        out.byte(static_cast<std::uint8_t>(event.type)).entity(event.entity).entity(event.target());
        out.vec3(event.position()).amount(event.amount()).symbol(event.action()).symbol(event.from());
        out.text((event.text().empty() ? event.message() : event.text()).substr(0, maxSpeechBytes));
        peers_.broadcast(MessageType::effect, out);
    }
}

/// Returns whether the message is well formed and its sender may report what `entity` does.
bool Replication::acceptsEffect(const MessageContext& message, Entity entity) {
    const NetEntity* entry = context_.find(entity);
    if (message.in.failed() || !peers_.ready) return false;
    return context_.trusts(message.sender.id) ||
           (entry != nullptr && peers_.authorityFor(entry->ownership) == message.sender.id);
}

void Replication::receiveEffect(MessageContext& message) {
    WireReader& in = message.in;
    const auto type = static_cast<EventType>(in.byte());
    const Entity entity = in.entity();
    detail::EventDetails details{in.entity(), in.vec3(), in.float32(maxAmount), in.symbol(), in.symbol()};
    const std::string_view text = in.text();
    in.require(declarationOf(type).replicated);
    if (!acceptsEffect(message, entity)) return;
    if (hasKey(type, EventKey::Source::text)) details.data = std::make_shared<const Json>(text);
    if (hasKey(type, EventKey::Source::message))
        details.data = std::make_shared<const Json>(Json::object({{"message", text}, {"file", text}, {"line", 0}}));
    // Send the local events first, so that this one can be skipped and is not echoed back.
    sendEffects();
    world_.raise(Event(type, entity, std::move(details)));
    ++eventsSent_;
}

void Replication::sendHitsAndSounds() {
    for (const combat::Hit& hit : world_.takeRemoteHits()) {
        NetEntity* entry = context_.find(hit.target);
        if (entry != nullptr && !entry->despawnedAt) commands_.enqueue(*entry, {.payload = hit});
    }
    if (context_.stepLength == Duration{} || !peers_.ready || peers_.all.empty()) return;
    for (const senses::Sound& sound : world_.newLocalSounds()) {
        if (sound.isFootstep) {
            WireWriter out;
            writeSound(out, sound);
            peers_.broadcast(MessageType::footstep, out);
        } else {
            for (const Slot slot : world_.replicasInEarshot(sound, earshotMargin))
                commands_.enqueue(authority_.track(slot), {.payload = sound});
        }
    }
}

void Replication::receiveFootstep(MessageContext& message) {
    const senses::Sound sound = readSound(message.in);
    if (acceptsEffect(message, sound.by)) world_.makeSound(sound);
}

void Replication::sendReports() {
    constexpr Duration repeatInterval = Duration::seconds(0.3);
    std::erase_if(recentReports_, [&](const senses::Report& each) {
        return each.time + repeatInterval <= world_.now() || each.time > world_.now();
    });
    for (const senses::Report& report : world_.takeReports()) {
        // In a mob, one NPC speaks for those around it.
        const auto covers = [&](const senses::Report& sent) { return world_.overlap(sent, report); };
        if (!peers_.ready || std::ranges::any_of(recentReports_, covers) || !world_.concernsReplica(report)) continue;
        recentReports_.push_back(report);
        WireWriter out;
        out.entity(report.by).entity(report.who).vec3(report.position).vec3(report.velocity);
        peers_.broadcast(MessageType::report, out);
    }
}

void Replication::receiveReport(MessageContext& message) {
    WireReader& in = message.in;
    const senses::Report report{in.entity(), in.entity(), in.vec3(), in.vec3(), world_.now()};
    if (acceptsEffect(message, report.by) && context_.stepLength > Duration{}) world_.deliverReport(report);
}

} // namespace wits::net
