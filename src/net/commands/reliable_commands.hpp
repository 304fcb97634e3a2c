#pragma once

#include "net/session_context.hpp"

#include <set>

namespace wits::net {

/// Delivers commands, hits, sounds and player requests to the authority of their target, exactly once and in order.
///
/// Each waits in its target's `Outbox` and is resent until the target's `AckTable` covers it. Commands for locally
/// simulated entities take the same path, so that they survive a change of authority too.
class ReliableCommands {
public:
    ReliableCommands(SessionContext& context, Membership& membership, Authority& authority, Replication& replication)
        : context_(context), membership_(membership), authority_(authority), replication_(replication) {}

    /// Takes a command from the local world. Returns false if the world should apply it itself. See `NetHook::take`.
    bool submit(const world::PendingCommand& pending, Entity from);
    /// Numbers a command and adds it to the target's outbox. It is executed at once if the target is simulated here.
    void enqueue(NetEntity& target, ReliableCommand command);
    /// Executes the queued commands whose targets are now simulated here, the timeline's due commands, and held ones.
    void executeDue();
    /// Sends new commands, resends overdue ones, and discards those that are no longer needed.
    void sendPending();
    /// Replaces an entity's acknowledgements with those of a checkpoint.
    void acceptAcks(NetEntity& entry, const AckTable& acks) const;
    /// Rejects the commands that a despawned entity did not apply.
    void rejectUnacknowledged(NetEntity& entry);

    void receiveCommand(MessageContext& message);
    void receiveRejection(MessageContext& message);

    /// Moves the scene's timeline out of the world's command queue, when the session starts.
    void takeTimeline();
    /// Returns the JSON text of each command of the timeline.
    [[nodiscard]] std::vector<std::string> serializeTimeline() const;
    /// Puts the rest of the timeline and the held commands back in the world's queue, when the session ends.
    void returnToWorld();

private:
    // reliable_commands.cpp
    void releaseHeld();
    void route(const world::PendingCommand& pending, Entity from);
    void applyLocally(const ReliableCommand& command);
    void mergeSquads(const world::PendingCommand& pending, const MergeSquads& merge, Entity from);
    bool waitsForGlobalState(std::uint64_t sequence);
    void executeOutbox(NetEntity& target);
    void sendOutbox(NetEntity& target);
    void pruneOutbox(NetEntity& target);
    void onRejected(const ReliableCommand& command, const std::string& reason);

    // execute.cpp
    /// Acknowledges and applies a command, and reports any rejection to its origin. The target must be simulated here.
    void execute(NetEntity& target, const ReliableCommand& command);
    Rejection apply(NetEntity& target, PeerId origin, world::PendingCommand pending);
    Rejection apply(NetEntity& target, PeerId origin, combat::Hit hit);
    Rejection apply(NetEntity& target, PeerId origin, const senses::Sound& sound);
    Rejection apply(NetEntity& target, PeerId origin, const PlayerRequest& request);
    Rejection applyToGlobalState(NetEntity& target, PeerId origin, const world::PendingCommand& pending);
    Rejection spawnPlayer(PeerId origin, const PlayerRequest& request);
    [[nodiscard]] float maxDamageFrom(PeerId origin) const;
    [[nodiscard]] bool wasSpawned(Entity entity) const;

    // permissions.cpp
    /// Returns the reason if the command's origin may not send it.
    [[nodiscard]] Rejection checkPermission(const ReliableCommand& command) const;

    // timeline.cpp
    void runTimeline();
    bool tryTimelineCommand(ReliableCommand command);

    SessionContext& context_;
    world::NetworkAccess& world_ = context_.world;
    PeerTable& peers_ = context_.peers;
    Membership& membership_;
    Authority& authority_;
    Replication& replication_;

    std::uint64_t lastSequence_ = 0;
    /// Local commands, with the NPC that sent each, that wait for the room's state or for an earlier global command.
    std::deque<std::pair<world::PendingCommand, Entity>> held_;
    /// The entities whose outboxes are not empty.
    std::set<Entity> targets_;
    /// The scene's commands that may still have to be executed, in order of room time.
    std::deque<ReliableCommand> timeline_;
};

} // namespace wits::net
