// Sending letters until they are marked.
#include "net/session.hpp"

namespace wits::net {
namespace {

/// Longer than a checkpoint takes to come round with the mark.
constexpr Duration retryInterval = Duration::seconds(3);
/// After this many, a letter is to be judged even if whoever it is by is still unknown to the runner.
constexpr int patientRetries = 5;
/// Longer than a partition can last and still heal.
constexpr Duration letterKept = Duration::seconds(90);
constexpr Duration noiseKept = Duration::seconds(10);
/// For each peer, each time that it is published to. This keeps an honest peer from being taken for a flood.
constexpr std::size_t mostLetterBytes = 16'384;
constexpr std::size_t longestLetter = std::size_t{1} << 18U;

std::deque<Letter>::iterator firstAfter(Record& record, std::uint64_t number) {
    return std::ranges::upper_bound(record.outbox.letters, number, {}, &Letter::number);
}

/// A letter may name a preset or an entity that an earlier one to the commons makes.
bool awaitsCommons(Session& session, std::uint64_t number) {
    Record& commons = session.commonsRecord();
    const auto unmarked = firstAfter(commons, commons.markOf(session.self()));
    return unmarked != commons.outbox.letters.end() && unmarked->number < number;
}

void deliverOwn(Session& session, Record& record) {
    while (record.running && (!record.entity || session.slotOf(record) != noSlot)) {
        const auto next = firstAfter(record, record.markOf(session.self()));
        if (next == record.outbox.letters.end() || awaitsCommons(session, next->number)) return;
        deliver(session, record, Letter(*next));
    }
}

void sendOn(Session& session, Record& record) {
    Outbox& outbox = record.outbox;
    // A checkpoint from the rightful runner shows that it is ready for them.
    Peer* runner = record.source == session.peers.rightful(record.title) ? session.peers.find(record.source) : nullptr;
    if (runner == nullptr || !runner->served) return;
    const std::uint64_t mark = record.markOf(session.self());
    const bool afresh = std::exchange(outbox.sentTo, runner->id) != runner->id || mark >= outbox.sentUpTo;
    if (afresh || session.now() >= outbox.retryAt) {
        outbox.retries = afresh ? 0 : outbox.retries + 1;
        outbox.sentUpTo = mark;
        outbox.retryAt = session.now() + retryInterval;
    }
    for (auto next = firstAfter(record, outbox.sentUpTo); next != outbox.letters.end(); ++next) {
        if (runner->letterBytes > mostLetterBytes || (record.entity && awaitsCommons(session, next->number))) return;
        WireWriter out;
        out.flag(outbox.retries >= patientRetries).count(next == outbox.letters.begin() ? 0 : std::prev(next)->number);
        writeLetter(out.count(record.entity ? session.commonsRecord().markOf(session.self()) : 0), *next);
        session.peers.send(*runner, MessageType::letter, out);
        runner->letterBytes += out.size();
        outbox.sentUpTo = next->number;
    }
}

void discardOld(Session& session, Record& record) {
    if (session.now() < record.outbox.discardAt) return;
    record.outbox.discardAt = session.now() + Duration::seconds(0.5);
    const std::uint64_t mark = record.markOf(session.self());

    std::erase_if(record.outbox.letters, [&](const Letter& letter) {
        const Duration age = session.now() - letter.postedAt;
        if (letter.number > mark) return std::holds_alternative<senses::Sound>(letter.content) && age > noiseKept;
        return !session.everMet || letter.fleeting() || age > letterKept;
    });
}

/// Each member may be run by a different peer.
void mergeSquads(Session& session, const world::PendingCommand& pending, const MergeSquads& merge, Entity from) {
    std::vector<Entity> members;
    for (const squad::SquadSystem::Member& member : session.world.squads.members) {
        if (member.squad == merge.squad) members.push_back(session.world.sim.entities.id(member.slot));
    }
    if (members.empty()) world::applyCommand(session.world, pending);
    for (const Entity member : members) {
        world::PendingCommand join = pending;
        join.timed.command = JoinSquad{member, merge.into};
        dispatch(session, join, from);
    }
}

void applyHere(Session& session, const Letter& letter) {
    const world::PendingCommand& pending = *letter.pending();
    const std::size_t before = session.world.sim.events.size();
    if (const auto* merge = std::get_if<MergeSquads>(&pending.timed.command)) {
        mergeSquads(session, pending, *merge, letter.from);
    } else if (const Rejection objection = objectionTo(session, letter)) {
        world::rejectCommand(session.world, pending, {}, *objection);
    } else {
        world::applyCommand(session.world, pending);
        if (isOneOf<Define>(pending.timed.command)) afterRedefining(session, before);
    }
}

} // namespace

void dispatch(Session& session, const world::PendingCommand& pending, Entity from) {
    const Command& command = pending.timed.command;
    const Letter letter{.origin = session.self(), .from = from, .content = pending};
    const Venue venue = venueOf(command);
    if (venue == Venue::here) {
        applyHere(session, letter);
    } else if (WireWriter out; writeLetter(out, letter), out.size() > longestLetter) {
        world::rejectCommand(session.world, pending, {}, "it is past the limit of 256 KiB for a command in a room");
    } else if (venue == Venue::commons) {
        post(session, session.commonsRecord(), letter);
    } else if (const Slot slot = session.world.sim.entities.resolve(*subjectOf(command)); slot != noSlot) {
        post(session, recordOf(session, slot), letter);
    } else {
        world::applyCommand(session.world, pending); // Which says that there is no such entity.
    }
}

void releaseHeld(Session& session) {
    while (!session.held.empty()) {
        const Venue venue = venueOf(session.held.front().first.timed.command);
        if (venue != Venue::commons && awaitsCommons(session, UINT64_MAX)) return;
        const auto [pending, from] = std::move(session.held.front());
        session.held.pop_front();
        dispatch(session, pending, from);
    }
}

void post(Session& session, Record& record, Letter letter) {
    letter.origin = session.self();
    letter.number = ++session.lastLetter;
    letter.to = record.entity;
    letter.postedAt = session.now();
    record.outbox.letters.push_back(std::move(letter));
    session.addressees.insert(record.entity);
    deliverOwn(session, record);
}

void deliverOwnLetters(Session& session) {
    for (const Entity entity : std::vector(session.addressees.begin(), session.addressees.end())) {
        if (Record* record = session.find(entity)) deliverOwn(session, *record);
    }
}

void sendLetters(Session& session) {
    std::erase_if(session.addressees, [&](Entity entity) {
        Record* record = session.find(entity);
        if (record == nullptr) return true;
        discardOld(session, *record);
        if (!record->running) sendOn(session, *record);
        return record->outbox.letters.empty();
    });
}

void returnLetters(Session& session, Record& record) {
    for (const Letter& letter : std::exchange(record.outbox.letters, {})) {
        if (letter.number > record.markOf(session.self())) takeRefusal(session, letter, "it has been despawned");
    }
}

void takeRefusal(Session& session, const Letter& letter, const std::string& why) {
    if (const world::PendingCommand* pending = letter.pending())
        world::rejectCommand(session.world, *pending, letter.to, why);
    if (std::holds_alternative<Seat>(letter.content)) session.leaving = "it cannot have that player: " + why;
    if (Record* record = session.find(letter.to); record != nullptr && letter.origin != 0)
        std::erase_if(record->outbox.letters, [&](const Letter& each) { return each.number == letter.number; });
}

void hearRefusal(Reading& reading) {
    Record* record = reading.session.find(reading.in.entity());
    const std::uint64_t number = reading.in.count();
    const std::string why(reading.in.text());
    if (reading.in.failed() || record == nullptr) return;
    if (record->outbox.sentTo != reading.peer.id && !reading.session.trusts(reading.peer.id)) return;
    const auto letter = firstAfter(*record, number - 1);
    if (letter != record->outbox.letters.end() && letter->number == number)
        takeRefusal(reading.session, Letter(*letter), why);
}

} // namespace wits::net
