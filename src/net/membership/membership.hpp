#pragma once

#include "net/session_context.hpp"

#include <set>

namespace wits::net {

/// Tracks who is in the room: joining, leaving, kicking and the change of host.
///
/// Both ends of a new connection send `hello`, and each ready peer then sends the entities that it simulates. The
/// joining peer asks the host for a welcome: the rights, the owners of all entities, relayed checkpoints and the list
/// of peers. Once it has met those peers, it announces that it is ready and requests its player.
class Membership {
public:
    Membership(SessionContext& context, Authority& authority, Replication& replication, ReliableCommands& commands)
        : context_(context), authority_(authority), replication_(replication), commands_(commands) {}

    /// The peer that creates the room is ready at once.
    void start(std::uint64_t sceneHash, const std::optional<PlayerRequest>& player, bool createsRoom);
    /// Completes a pending join or refusal. Call it after the step's messages have been read.
    void update();
    /// Sends the initial state to newly connected peers, and a welcome to those that need one.
    void serveNewPeers();

    void addPeer(PeerId id);
    /// An empty `reason` means that the peer has left for good, and is not just unreachable.
    void removePeer(PeerId id, const std::string& reason);
    void kick(PeerId id, const std::string& reason);
    void sayGoodbye();
    /// Disconnects from everyone, because the room has refused this peer.
    void leaveRefused(const std::string& reason);
    /// Makes the next `update` leave the room.
    void onPlayerRefused(const std::string& reason) { pendingRefusal_ = "it cannot have that player: " + reason; }
    void onPeerReady(Peer& peer);
    /// A welcome is expensive, so it counts against the peer's rate limit.
    void scheduleWelcome(Peer& peer);

    void receiveHello(MessageContext& message);
    void receiveKick(MessageContext& message);
    void receiveWelcome(MessageContext& message);
    void receiveWelcomeEnd(MessageContext& message);

    /// Returns why this peer was refused, or an empty string.
    [[nodiscard]] const std::string& refusal() const { return refusal_; }
    /// Returns the player that this peer has asked for, whether or not it has been granted.
    [[nodiscard]] Entity requestedPlayer() const { return playerRequest_ ? playerRequest_->player : Entity{}; }
    /// Returns that player if this peer owns and simulates it.
    [[nodiscard]] Entity player() const;
    [[nodiscard]] bool everConnected() const { return everConnected_; }
    /// Returns whether a peer that was once present has been gone for `duration`, or has left for good.
    [[nodiscard]] bool hasBeenGoneFor(PeerId id, Duration duration) const;

private:
    /// A welcomed peer waits to meet the others. If it became ready sooner, it might take over the entities of owners
    /// that it has simply not heard from yet.
    struct PendingJoin {
        std::set<PeerId> awaitedPeers;
        double secondsLeft = 5;
    };

    void onMembersChanged();
    void sendWelcome(Peer& peer);
    void finishJoinIfMet();
    void becomeReady();

    SessionContext& context_;
    world::NetworkAccess& world_ = context_.world;
    PeerTable& peers_ = context_.peers;
    Authority& authority_;
    Replication& replication_;
    ReliableCommands& commands_;

    std::uint64_t sceneHash_ = 0;
    std::optional<PlayerRequest> playerRequest_;
    std::optional<PendingJoin> pendingJoin_;
    std::string refusal_;
    std::string pendingRefusal_;
    bool everConnected_ = false;
    PeerId knownHost_ = 0;
    /// When each peer that is no longer present was lost.
    std::map<PeerId, Duration> goneSince_;
};

} // namespace wits::net
