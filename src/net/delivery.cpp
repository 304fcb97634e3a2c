// Carrying out a letter, where its entity runs.
#include "net/session.hpp"

#include <fmt/format.h>

namespace wits::net {
namespace {

/// What a command does shows without a reload, for these.
bool leavesShapeAlone(const WorldState& world, Slot slot, const Command& command) {
    if (isOneOf<SetPose, Teleport>(command)) return world.motion.agents.has(slot);
    return isOneOf<Walk, Damage, Heal, Say, Shoot, Throw, Stimulus, Alert, Forget, SetOwner>(command);
}

void capHarm(Command& command, float most) {
    if (auto* damage = std::get_if<Damage>(&command)) damage->amount = std::min(damage->amount, most);
    if (auto* heal = std::get_if<Heal>(&command)) heal->amount = std::min(heal->amount, most);
    if (auto* shoot = std::get_if<Shoot>(&command)) shoot->damage = std::min(shoot->damage, most);
}

/// Answers with the reason in place of a `rejected` event, since that belongs where the command was sent.
Rejection applyForAnswer(WorldState& world, const world::PendingCommand& pending) {
    std::vector<Event>& events = world.sim.events;
    const std::size_t before = events.size();
    world::applyCommand(world, pending);
    if (events.size() == before || events.back().type != EventType::rejected) return {};
    std::string why(events.back().message());
    events.pop_back();
    return why;
}

struct Carrier {
    Session& session;
    Record& record;
    PeerId origin;
    WorldState& world = session.world;
    Slot slot = session.slotOf(record);

    [[nodiscard]] float mostHarm() const {
        return origin == 0 || origin == session.self() ? INFINITY : world.sim.settings.maxRemoteDamage;
    }

    Rejection operator()(world::PendingCommand pending) const {
        Command& command = pending.timed.command;
        if (!pending.problem.empty()) return pending.problem;
        if (venueOf(command) != (record.entity ? Venue::runner : Venue::commons)) return "it cannot be sent to a peer";
        if (!record.entity) return changeCommons(pending);
        if (world.sim.entities.resolve(*subjectOf(command)) != slot) return "another entity has taken that name";
        if (Rejection rejection = keepsPlain(session, session.self(), slot) ? objectionToPlain(command) : Rejection())
            return rejection;
        capHarm(command, mostHarm());
        const bool reshapes = !leavesShapeAlone(world, slot, command);
        const Vec3 before = world.sim.entities.position(slot);
        if (Rejection rejection = applyForAnswer(world, pending)) return rejection;
        if (reshapes) revise(session, record);
        if (isOneOf<Teleport>(command) && world.sim.entities.position(slot) != before) ++record.running->leaps;
        return {};
    }

    [[nodiscard]] Rejection changeCommons(const world::PendingCommand& pending) const {
        const Command& command = pending.timed.command;
        if (isOneOf<Spawn>(command)) {
            if (isMade(pending.ticket.entity)) return {};
            if (Rejection rejection = unlessOwnId(pending.ticket.entity)) return rejection;
        }
        const std::size_t before = world.sim.events.size();
        if (Rejection rejection = session.commons.vet(command)) return rejection;
        if (Rejection rejection = applyForAnswer(world, pending)) return rejection;
        session.commons.note(command);
        if (isOneOf<Define, DefinePreset, TunePreset>(command)) afterRedefining(session, before);
        revise(session, record);
        return {};
    }

    /// The other side of a partition may have made it already.
    [[nodiscard]] bool isMade(Entity entity) const {
        return entity && (session.find(entity) != nullptr || world.sim.entities.find(entity) != noSlot);
    }

    [[nodiscard]] Rejection unlessOwnId(Entity entity) const {
        if (entity && peerThatMade(entity) == origin) return {};
        return "it was sent before its peer was let into the room";
    }

    Rejection operator()(const combat::Hit& hit) const {
        if (slot == noSlot) return {};
        world.combat.applyHit(slot, hit.by, std::clamp(hit.amount, -mostHarm(), mostHarm()), hit.type);
        world::applyCombatOutcomes(world);
        return {};
    }

    Rejection operator()(const senses::Sound& sound) const {
        world.senses.deliverSound(slot, sound);
        return {};
    }

    Rejection operator()(const Seat& seat) const {
        if (seat.spawnAt && !record.entity) return isMade(seat.player) ? Rejection() : spawnPlayer(seat);
        if (!isPlayer(world, record.entity)) return "it is not a player";
        const PeerId owner = record.title.owner;
        if (owner != origin && session.peers.present(owner)) return fmt::format("peer {} has it", owner);
        giveTo(session, record, origin);
        return {};
    }

    [[nodiscard]] Rejection spawnPlayer(const Seat& seat) const {
        if (Rejection rejection = unlessOwnId(seat.player)) return rejection;
        // The name also keeps a peer to one such player.
        const Node node{.name = fmt::format("Player {}", origin),
                        .transform = {*seat.spawnAt},
                        .components = {component::Player{}, Health{.death = Health::Death::respawn}}};
        if (Rejection rejection = world::spawn(world, {node}, {.entity = seat.player})) return rejection;
        world::flushPending(world);
        Record& player = recordOf(session, world.sim.entities.find(seat.player));
        giveTo(session, player, origin);
        reconcile(session, player);
        return {};
    }
};

/// A mark for one of these can wait a little, for more of them.
bool comesInStreams(const Letter& letter) {
    const world::PendingCommand* pending = letter.pending();
    return pending != nullptr ? isOneOf<SetPose>(pending->timed.command)
                              : std::holds_alternative<senses::Sound>(letter.content);
}

} // namespace

void deliver(Session& session, Record& record, const Letter& letter) {
    record.marks[letter.origin] = letter.number;
    Duration& due = record.running->checkpointDue;
    due = comesInStreams(letter) ? std::min(due, session.now() + Duration::seconds(1.5)) : Duration{};
    Rejection rejection = objectionTo(session, letter);
    if (!rejection) rejection = std::visit(Carrier{session, record, letter.origin}, letter.content);
    Peer* origin = session.peers.find(letter.origin);
    if (rejection && origin != nullptr) {
        session.peers.send(*origin, MessageType::refusal,
                           WireWriter().entity(letter.to).count(letter.number).text(*rejection));
    } else if (rejection) {
        takeRefusal(session, letter, *rejection);
    }
    reconcile(session, record);
}

void hearLetter(Reading& reading) {
    Session& session = reading.session;
    const PeerId origin = reading.peer.id;
    const bool insists = reading.in.flag();
    const std::uint64_t forerunner = reading.in.count();
    const std::uint64_t commonsMark = reading.in.count();
    const Letter letter = readLetter(reading.in, origin);
    Record* record = session.find(letter.to);
    if (reading.in.failed() || record == nullptr || !record->running) return;
    if (letter.to && session.slotOf(*record) == noSlot) return;
    // One that has come too soon is sent again.
    if (letter.author() && session.find(letter.author()) == nullptr && !insists) return;
    const std::uint64_t mark = record->markOf(origin);
    if (letter.number > mark && forerunner <= mark && commonsMark <= session.commonsRecord().markOf(origin))
        deliver(session, *record, letter);
}

} // namespace wits::net
