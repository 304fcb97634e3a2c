// Multiplayer replication. Each peer has its own world, created from the same scene. One peer has authority over each
// entity and simulates it, and the other peers hold replicas.
#pragma once

#include "wits/transport.hpp"
#include "wits/world.hpp"

namespace wits {

/// Options for hosting or joining a multiplayer session.
struct RoomOptions {
    /// The name of the scene's `player` node that this peer controls, if any.
    std::string player;
    /// If `player` is empty, the position at which to spawn a new player for this peer. That player is despawned when
    /// the peer has left.
    std::optional<Vec3> spawnPlayerAt;
    /// For the first host only: the commands, such as "setRoute", that other peers may send in addition to their own
    /// player's movement, noises, speech and attacks. By default all are allowed if this peer has a player, and none if
    /// it is a dedicated server.
    std::optional<std::vector<std::string>> guestsMay;
};

/// The total bytes that a session has passed to its transport, by category.
struct Traffic {
    /// Replicated positions and display state.
    std::uint64_t state = 0;
    /// Full entity state, from which another peer can take over authority.
    std::uint64_t checkpoints = 0;
    /// Commands, hits, noises and effects.
    std::uint64_t commands = 0;
    /// Perception records sent to the peers that have called `Room::setDebugView`.
    std::uint64_t debug = 0;
    /// Handshakes, authority announcements and message headers.
    std::uint64_t upkeep = 0;

    [[nodiscard]] std::uint64_t total() const { return state + checkpoints + commands + debug + upkeep; }
};

struct Session;

/// This peer's membership of a multiplayer session (network session). Use the world as usual: each `World::step` also
/// receives and sends network messages. While paused, keep stepping by 0, or the other peers time this one out. When
/// the `Room` is destroyed, the world simulates every entity locally again.
class Room {
public:
    /// Starts a session with this peer as its host.
    ///
    /// The world must be in the state that its scene created, with the same seed on every peer. Commands that are
    /// queued in it are treated as the scene's timeline. The world and the transport must outlive the session, and must
    /// not be moved. Fails if the world is already in a session or is being stepped, if `options` is invalid, or if the
    /// transport has no peer id.
    static Result<Room> host(World& world, Transport& transport, const RoomOptions& options = {});
    /// Starts to join a session, and returns without waiting: poll `ready` and `refusal` while stepping. The
    /// requirements are those of `host`, except that the transport need not have a peer id yet.
    static Result<Room> join(World& world, Transport& transport, const RoomOptions& options = {});

    Room(Room&& other) noexcept;
    Room& operator=(Room&& other) noexcept;
    ~Room();

    /// Returns true once the session's current state has been received. Until then nothing is simulated locally, and
    /// commands stay queued.
    [[nodiscard]] bool ready() const;
    /// Returns the reason why this peer was rejected or disconnected, or an empty string if it was not.
    [[nodiscard]] std::string_view refusal() const;
    /// Returns messages about the peers that joined, left or became host during the last step. They are safe to print
    /// on a terminal, and valid until the next step.
    [[nodiscard]] std::span<const std::string> news() const;

    /// Returns this peer's id, or 0 until it has been admitted.
    [[nodiscard]] PeerId self() const;
    /// Returns the id of the current host, which is the lowest id present.
    [[nodiscard]] PeerId hostPeer() const;
    /// Returns the ids of the peers in the session in ascending order, including this one once it is `ready`.
    [[nodiscard]] std::vector<PeerId> peers() const;

    /// Returns this peer's player, or a null entity until this peer has been given authority over it.
    [[nodiscard]] Entity player() const;
    /// Enables or disables replication of perception records to this peer. While it is enabled, `World::spots` also
    /// works for NPCs that other peers simulate.
    void setDebugView(bool open);

    /// Returns the number of bytes sent so far.
    [[nodiscard]] Traffic traffic() const;

private:
    explicit Room(std::unique_ptr<Session> session);

    std::unique_ptr<Session> session_;
};

} // namespace wits
