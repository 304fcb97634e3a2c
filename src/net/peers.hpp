// Who is in the room, and the stream of items to each.
#pragma once

#include "net/checkpoint.hpp"
#include "net/look.hpp"
#include "wits/net.hpp"

namespace wits::net {

/// A message is its sender's time and then a run of these. `hello` and its first number keep their place in every
/// version. Only `courses` and `missed` travel unreliably.
enum class MessageType : std::uint8_t {
    hello = 0,
    ready,
    ask,
    welcome,
    welcomed,
    farewell,
    expulsion,
    roll,
    watching,
    checkpoint,
    copy,
    grave,
    looks,
    courses,
    missed,
    letter,
    refusal,
    effect,
    footstep,
    spots,
};

constexpr bool isUnreliable(MessageType item) {
    return item == MessageType::courses || item == MessageType::missed;
}

/// What one peer has last said of an entity. It is kept whether or not that peer is believed, since later word builds
/// on it, and since that peer may yet turn out to be the runner.
struct Heard {
    CheckpointRef checkpoint;
    std::optional<Look> look;
    std::optional<Course> course;
};

/// One connection. All of this starts afresh with the next.
struct Peer {
    PeerId id = 0;
    /// Its `hello` has come, and agrees with ours.
    bool greeted = false;
    /// It has the room's state, and so counts as present.
    bool ready = false;
    /// It has been sent all that runs here, and now gets the changes.
    bool served = false;
    bool wantsWelcome = false;
    bool watching = false;
    /// How many of its announcements running have named something that is unknown here.
    int strangeRolls = 0;

    std::map<Entity, Heard> heard;
    /// Of the checkpoints among those.
    std::size_t bytesKept = 0;
    /// A checkpoint that has no forerunner of its own is a patch of the last one, of any entity.
    CheckpointRef lastSent;
    CheckpointRef lastHeard;

    /// The time on its newest message, and what its clock is taken to read.
    Duration latest;
    Duration clock;
    /// What it has cost to read, less what time has forgiven.
    double strain = 0;

    WireWriter unsent;
    /// Since the last flush.
    std::size_t letterBytes = 0;
    /// Datagrams of courses are numbered, and a gap is reported, so that nothing need be said twice in case it was
    /// lost.
    std::uint64_t datagramsSent = 0;
    std::uint64_t datagramsHeard = 0;
    /// The first and last numbers of what it has lately reported.
    std::optional<std::pair<std::uint64_t, std::uint64_t>> missed;
    /// Until then it is sent a datagram now and again, even an empty one.
    Duration heartbeatsEnd;
    Duration nextHeartbeat;

    /// Its clock is not run on further than this past its last word, so that its bodies stop when it falls silent.
    static constexpr Duration longestSilence = Duration::seconds(0.3);
    [[nodiscard]] bool stalled() const { return clock >= latest + longestSilence; }
    void forgetAllBut(const std::map<Entity, Ownership>& entities);
};

class Peers {
public:
    Peers(Transport& given, const World& world) : transport(given), world_(world) {}

    [[nodiscard]] PeerId self() const { return transport.self(); }
    Peer* find(PeerId id);
    [[nodiscard]] bool present(PeerId id) const;
    /// The lowest that is present, or 0.
    [[nodiscard]] PeerId host() const;
    /// Who should run an entity: its owner, or else the host. Only a peer that is ready is made an owner, so one that
    /// is connected counts before it has said so here.
    [[nodiscard]] PeerId rightful(const Ownership& title) const {
        return title.owner != 0 && (title.owner == self() || all.contains(title.owner)) ? title.owner : host();
    }

    /// Items wait for `flush`, apart from those that travel unreliably.
    void send(Peer& peer, MessageType item, const WireWriter& body = {});
    /// To all who are served.
    void broadcast(MessageType item, const WireWriter& body = {});
    void flush();

    Transport& transport;
    std::map<PeerId, Peer> all;
    /// Whether this peer is present.
    bool ready = false;
    Traffic traffic;

private:
    void transmit(const Peer& peer, Delivery delivery, const WireWriter& items);

    const World& world_;
};

/// The time at the head of a message.
Duration readMessageTime(WireReader& in);

} // namespace wits::net
