// One peer's side of a room.
//
// Nobody claims an entity: who runs it follows from its title and from who is present, so peers that have the same of
// both agree. A runner streams checkpoints and views of what it runs, and everything else reaches it as letters.
#pragma once

#include "net/commons.hpp"
#include "net/peers.hpp"
#include "net/record.hpp"

#include <algorithm>
#include <set>

namespace wits::net {

/// What peers other than the host may do, beyond playing their own player. A bit for each kind of command.
struct Rights {
    std::uint64_t commands = 0;

    [[nodiscard]] bool allow(const Command& command) const { return ((commands >> command.index()) & 1U) != 0; }
    /// Those who may give a character to anyone are believed about who has it.
    [[nodiscard]] bool amongFriends() const { return allow(SetOwner{}); }
};

} // namespace wits::net

namespace wits {

struct Session final : world::NetHook {
    /// With the rights that it is `founding` it on, it opens a new room.
    Session(World& shared, Transport& transport, const RoomOptions& options, std::optional<net::Rights> founding);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() override;

    void open(Duration dt) override;
    void close() override;
    bool take(const world::PendingCommand& pending, Entity from) override;
    Rejection setOwner(Slot slot, int peer) override;

    [[nodiscard]] Duration now() const { return world.sim.now(); }
    [[nodiscard]] PeerId self() const { return peers.self(); }
    [[nodiscard]] Slot slotOf(const net::Record& record) const { return world.sim.entities.find(record.entity); }
    /// For waits that must end though the world is paused, or steps slower than the clock.
    [[nodiscard]] double secondsPassed() const { return std::max(stepLength.inSeconds(), 1.0 / 120); }
    /// Whether its word is taken for entities that it does not run.
    [[nodiscard]] bool trusts(PeerId peer) const { return peer == peers.host() || rights.amongFriends(); }
    net::Record* find(Entity entity);
    net::Record& commonsRecord() { return records[{}]; }

    World& facade;
    WorldState& world;
    net::Peers peers;
    net::Rights rights;
    net::Commons commons{world};
    std::map<Entity, net::Record> records;

    /// The scene's commands that may still be to do, by room time, which is this world's time and the lead.
    std::deque<net::Letter> timeline;
    Duration timelineLead;
    std::uint64_t sceneHash = 0;

    /// The player that this peer has asked for.
    std::optional<net::Seat> seat;
    bool watching = false;
    std::string rejection;
    /// A refusal that takes effect once the present message has been read.
    std::string leaving;
    std::vector<std::string> news;

    /// Commands that wait for the room's state, or for an earlier one that they may depend on.
    std::deque<std::pair<world::PendingCommand, Entity>> held;
    /// Those whose outboxes have letters in them.
    std::set<Entity> addressees;
    std::uint64_t lastLetter = 0;
    std::uint64_t lastRevision = 0;
    /// Every checkpoint is loaded here first, so that a bad one cannot leave half a character in the real world.
    std::unique_ptr<WorldState> trial;

    /// Once it has been welcomed: the peers that it has yet to meet, and for how many more seconds it will wait.
    struct Awaited {
        std::set<PeerId> peers;
        double patience = 5;
    };
    std::optional<Awaited> awaited;
    /// Until then there is no other state that this one could lose to.
    bool everMet = false;
    PeerId knownHost = 0;
    /// Since when each of those who were present has been gone.
    std::map<PeerId, Duration> missing;
    /// Something has changed that may let a record be loaded or run.
    bool unsettled = false;
    /// How many of this step's events have been looked through for effects.
    std::size_t eventsShared = 0;
    Duration stepLength;
    Duration nextPublishing;
    Duration nextRoll;
    Duration nextAsking;
    Duration nextSpots;
};

} // namespace wits

namespace wits::net {

/// Whose range an id is from; 0 for the scene's.
inline PeerId peerThatMade(Entity entity) {
    return static_cast<PeerId>(entity.id >> Entities::idRangeBits);
}

/// One item of a message, to be read from `in`.
struct Reading {
    Session& session;
    Peer& peer;
    WireReader& in;
    /// By its sender's clock.
    Duration time;
    /// Set to have the peer dropped; or, if empty, to hear no more of it.
    std::optional<std::string> parting{};
};

/// Takes back the events and commands that come of changing an entity that another peer runs.
class Hush {
public:
    explicit Hush(WorldState& world)
        : world_(world), events_(std::ssize(world.sim.events)), intents_(std::ssize(world.services.commands)) {}
    Hush(const Hush&) = delete;
    Hush& operator=(const Hush&) = delete;
    ~Hush();

private:
    WorldState& world_;
    std::ptrdiff_t events_;
    std::ptrdiff_t intents_;
};

// Reading what arrives: hearing.cpp
void hearAll(Session& session);
/// Charges a peer with what a failed trial costs.
void strainWithTrial(Peer& peer);
/// The peer bears the strain of it.
void oweWelcome(const Session& session, Peer& peer);
/// What the sender has said of an entity. Naming too many that are not known here is malformed.
Heard& heardOf(Reading& reading, Entity entity);

// Who is in the room: membership.cpp and welcome.cpp
void meet(Session& session, PeerId id);
/// So that no two peers give out the same id. It does nothing until this peer has been let in.
void drawIdsFromOwnRange(Session& session);
/// With no `why`, it has left for good.
void part(Session& session, PeerId id, const std::string& why);
void expel(Session& session, PeerId id, const std::string& why);
/// Leaves everyone, for a peer that is not wanted.
void shutOut(Session& session, const std::string& why);
void noteMembers(Session& session);
void hearHello(Reading& reading);
void hearReady(Reading& reading);
void hearExpulsion(Reading& reading);
std::uint64_t hashScene(Session& session);
void serveNewcomers(Session& session);
void hearWelcome(Reading& reading);
void hearWelcomed(Reading& reading);
/// A newcomer that went ahead sooner would stand in for owners that it simply has not heard from yet.
void enterWhenMet(Session& session);
void becomeReady(Session& session);

// Who runs what: ownership.cpp and roll.cpp
/// Made if this is a new entity of this world.
Record& recordOf(Session& session, Slot slot);
/// Takes up the best checkpoint of an entity that any peer has sent.
void follow(Session& session, Entity entity);
/// Takes up a checkpoint if it should be believed. A copy is of something that its sender does not run.
bool consider(Session& session, const CheckpointRef& checkpoint, PeerId sender, bool isCopy);
/// Starts or stops running it, as its title and the peers present require.
void reconcile(Session& session, Record& record);
void standDown(Session& session, Record& record);
void reviewAll(Session& session);
void giveTo(Session& session, Record& record, PeerId owner);
/// Notices the entities that this step has made and unmade.
void takeCensus(Session& session);
/// Takes it out of this world, if it is still there.
void bury(Session& session, Record& record);
void buryEverywhere(Session& session, Record& record);
void callRoll(Session& session);
void hearRoll(Reading& reading);
void hearGrave(Reading& reading);
/// Tells a peer that is behind what has become of an entity.
void correct(Session& session, Peer& peer, const Record& record);

// Whole entities: checkpoints.cpp and loading.cpp
void revise(Session& session, Record& record);
void checkpoint(Session& session, Record& record);
void checkpointSoon(Session& session, Record& record);
void checkpointIfDue(Session& session, Record& record);
void sendWhole(Session& session, Peer& peer, MessageType item, const CheckpointRef& checkpoint);
void hearCheckpoint(Reading& reading);
void hearCopy(Reading& reading);
bool changesByItself(const WorldState& world, Slot slot);
/// What came of loading a checkpoint into a world that is kept for that.
struct Trial {
    bool malformed = false;
    /// One that is well formed may still name a definition that has yet to arrive.
    bool loads = false;
    bool isPlainPlayer = false;
};
Trial tryOut(Session& session, const Checkpoint& checkpoint);
/// Loads `latest` for showing.
void loadReplica(Session& session, Record& record);
/// Takes back what new definitions have stirred up in those that are only shown here.
void afterRedefining(Session& session, std::size_t firstEvent);
/// Loads it to go on from, where it is being shown.
void resume(Session& session, Record& record);

// Letters: post.cpp, delivery.cpp, rights.cpp and timeline.cpp
void dispatch(Session& session, const world::PendingCommand& pending, Entity from);
void releaseHeld(Session& session);
void post(Session& session, Record& record, Letter letter);
/// Those that were posted to what has since come to run here.
void deliverOwnLetters(Session& session);
void sendLetters(Session& session);
/// Rejects the commands that an entity that is gone did not take in.
void returnLetters(Session& session, Record& record);
void hearRefusal(Reading& reading);
void hearLetter(Reading& reading);
/// Marks a letter, carries it out and answers it. The entity must be running here.
void deliver(Session& session, Record& record, const Letter& letter);
void takeRefusal(Session& session, const Letter& letter, const std::string& why);
Result<Rights> rightsFrom(const RoomOptions& options);
Rejection objectionTo(Session& session, const Letter& letter);
bool isPlayer(const WorldState& world, Entity entity);
/// A player with no brain, tree or machine.
bool isPlainPlayer(const WorldState& world, Slot slot);
/// Whether the entity is such a player, and must stay one while that peer runs it. Were it to become anything else,
/// its peer could send what that may: any command at all.
bool keepsPlain(const Session& session, PeerId runner, Slot slot);
/// Why a command cannot be applied to one that must, if it cannot.
Rejection objectionToPlain(const Command& command);
void takeTimeline(Session& session);
void runTimeline(Session& session);
void giveBackTimeline(Session& session);

// Views: observing.cpp, telling.cpp and showing.cpp
void observe(Session& session, Record& record);
void tellViews(Session& session, Peer& peer);
/// Tells everyone exactly where and how an entity is left, at rest.
void tellLastView(Session& session, Record& record);
void hearMissed(Reading& reading);
void hearLooks(Reading& reading);
void hearCourses(Reading& reading);
/// Shows what its source has last said of it.
void showHeard(Session& session, Record& record);
void showLook(WorldState& world, Slot slot, const Look& look);
/// It is shown too far from where it is to be taken over without a jump, and is on its way there.
bool isCatchingUp(Session& session, const Record& record);
void moveReplicas(Session& session);

// What is seen and heard once: effects.cpp and spots.cpp
void shareEffects(Session& session);
void shareHitsAndNoises(Session& session);
void hearEffect(Reading& reading);
void hearFootstep(Reading& reading);
void setWatching(Session& session, bool open);
void shareSpots(Session& session);
void hearSpots(Reading& reading);

} // namespace wits::net
