#include "zones/effects.hpp"

#include "core/archive_fields.hpp"
#include "model/command_table.hpp"
#include "model/event_table.hpp"
#include "model/field_tables.hpp"

namespace wits::zones {
namespace {

constexpr Duration maxWait = Duration::seconds(2);
constexpr int maxHops = 4;

/// Returns whether a command sets a component that applies to its whole world, whichever entity holds it.
bool setsWorldComponent(const Command& command) {
    const auto* set = std::get_if<SetComponent>(&command);
    return set != nullptr && (isA<component::Settings>(set->component) || isA<component::Factions>(set->component));
}

/// Returns where a command that has no subject takes effect, if that is in one place.
std::optional<Vec3> placeOf(const Command& command) {
    if (const auto* spawn = std::get_if<Spawn>(&command)) return spawn->node.transform.position;
    if (const auto* noise = std::get_if<Noise>(&command)) return noise->position;
    return std::nullopt;
}

/// Moves the position of a command with which a game moves or aims a character, for one that has passed a portal.
void shift(Command& command, Vec3 offset) {
    const auto add = [&]<class Type>(Type& each) {
        if constexpr (std::is_same_v<Type, SetPose> || std::is_same_v<Type, Teleport>) {
            if (each.to) *each.to += offset;
        } else if constexpr (std::is_same_v<Type, Walk>) {
            each.to += offset;
        } else if constexpr (std::is_same_v<Type, Shoot> || std::is_same_v<Type, Throw>) {
            each.toward.point += offset;
        }
    };
    std::visit(add, command);
}

} // namespace

Effects::Effects(ZoneContext& context, const Replicas& replicas, Border& border)
    : context_(context), replicas_(replicas), border_(border) {
    context_.access.setHook(this);
}

void Effects::receive(ZoneId from, BorderMessage& message) {
    for (Delivery& delivery : message.deliveries)
        deliveries_.push_back({std::move(delivery), from, context_.elapsed + maxWait});
    std::ranges::copy(message.sounds, std::back_inserter(sounds_));
    std::ranges::copy(message.reports, std::back_inserter(reports_));
}

void Effects::open(Duration dt) {
    dt_ = dt;
    std::erase_if(deliveries_, [&](const Received& each) { return deliver(each) || each.until < context_.elapsed; });
    if (dt == Duration{}) { // Nobody hears anything in a zone that sleeps.
        sounds_.clear();
        reports_.clear();
    }
    for (senses::Sound& sound : std::exchange(sounds_, {})) {
        sound.time = never;
        sound.relayed = true;
        context_.access.makeSound(sound);
    }
    for (senses::Report& report : std::exchange(reports_, {})) {
        report.time = context_.access.now();
        context_.access.deliverReport(report);
    }
}

bool Effects::deliver(const Received& received) {
    const Slot slot = context_.access.find(received.delivery.to);
    const std::optional<ZoneId> owner = replicas_.ownerOf(slot);
    if (slot == noSlot || owner == received.from) return false;
    if (!owner && received.delivery.command.empty()) {
        context_.access.applyHit(slot, received.delivery.hit);
    } else if (!owner) {
        apply(received.delivery, context_.layout.offsetBetween(received.from, context_.id));
    } else if (received.delivery.hops < maxHops && context_.layout[received.from].scene == context_.info().scene) {
        ++context_.outgoing[*owner].deliveries.emplace_back(received.delivery).hops;
    }
    return true;
}

void Effects::apply(const Delivery& delivery, Vec3 offset) {
    const Result<Json> json = Json::parse(delivery.command);
    world::PendingCommand pending;
    Command& command = pending.timed.command;
    Diagnostics problems;
    if (!json || !readStoredFields(*json, command, problems) || subjectOf(command) == nullptr) return;
    shift(command, offset);
    const_cast<EntityRef&>(*subjectOf(command)) = delivery.to; // Its name may differ between zones.
    pending.problem = rejectionFrom(checkFields(command)).value_or("");
    markChanged(command, delivery.to);
    context_.access.apply(pending);
}

void Effects::markChanged(const Command& command, Entity subject) {
    if (std::holds_alternative<Despawn>(command)) border_.markDespawned(context_.access.find(subject));
    const bool onlyMoves = std::holds_alternative<SetPose>(command) || std::holds_alternative<Teleport>(command);
    if (onlyMoves ? !context_.access.hasAgent(context_.access.find(subject)) : !policyOf(command).keepsRevision)
        border_.markChanged(subject);
}

bool Effects::take(const world::PendingCommand& pending, Entity from) {
    const Command& command = pending.timed.command;
    // Every zone of a scene has the scene's whole timeline, and applies its own part.
    const bool isTimeline = !from && !pending.timed.file.empty();
    const EntityRef* subject = subjectOf(command);
    if (subject == nullptr) {
        const std::optional<Vec3> place = placeOf(command);
        return isTimeline && place && context_.layout.zoneAt(context_.info().scene, *place) != context_.id;
    }
    const Slot slot = context_.access.resolve(*subject);
    if (slot == noSlot) return isTimeline;
    const Entity entity = context_.access.idOf(slot);
    const std::optional<ZoneId> owner = replicas_.ownerOf(slot);
    if (!owner) markChanged(command, entity);
    if (!owner || setsWorldComponent(command)) return false;
    if (isTimeline) return true;
    Delivery delivery{.to = entity, .command = fieldsToText(command)};
    if (replicas_.hasSilentOwner(slot)) {
        context_.access.reject(pending, entity, "its zone " + context_.layout[*owner].name + " does not answer");
    } else if (delivery.size() <= maxItemBytes) {
        context_.outgoing[*owner].deliveries.push_back(std::move(delivery));
    } else {
        context_.access.reject(pending, entity, "it is too large to be passed to another zone");
    }
    return true;
}

void Effects::forEachNeighbourWithin(float reach, Vec3 point, FunctionRef<void(BorderMessage&)> add) {
    for (const Neighbour& neighbour : context_.info().neighbours) {
        if (context_.layout.distanceTo(neighbour, point) < reach + context_.layout.slack())
            add(context_.outgoing[neighbour.zone]);
    }
}

void Effects::close() {
    constexpr float keenHearing = 2;
    world::ZoneAccess& access = context_.access;
    for (const combat::Hit& hit : access.takeRemoteHits()) {
        if (const std::optional<ZoneId> owner = replicas_.ownerOf(access.find(hit.target)))
            context_.outgoing[*owner].deliveries.push_back({hit.target, hit});
    }
    for (const Event& event : access.events()) {
        if (event.type == EventType::doorChanged || event.type == EventType::lightChanged) {
            border_.markChanged(event.entity);
        } else if (event.type == EventType::stateChanged || declarationOf(event.type).replicated) {
            border_.markStale(event.entity);
        }
    }
    for (const senses::Report& report : access.takeReports()) {
        const Slot slot = access.find(report.by);
        if (slot == noSlot) continue;
        forEachNeighbourWithin(std::min(access.reachOf(report), context_.layout.margin()), access.pose(slot).position,
                               [&](BorderMessage& message) { message.reports.push_back(report); });
    }
    if (dt_ == Duration{}) return;
    for (const senses::Sound& sound : access.newLocalSounds()) {
        forEachNeighbourWithin(sound.radius * keenHearing, sound.position,
                               [&](BorderMessage& message) { message.sounds.push_back(sound); });
    }
}

} // namespace wits::zones
