// Sharing a world: each peer has its own, of the same scene. One peer thinks for each character; the others show it.
#pragma once

#include "wits/transport.hpp"
#include "wits/world.hpp"

namespace wits {

struct RoomOptions {
    /// The name of the `player` node that is this peer's.
    std::string player;
    /// If none is named: where a new player is to be spawned for this peer. It is despawned when the peer has gone.
    std::optional<Vec3> spawnPlayerAt;
    /// For the first host: the commands, such as "setRoute", that the others may send beyond their own player's pose,
    /// noises, speech and hits. Unless given: all if this peer has a player, and none if it has not.
    std::optional<std::vector<std::string>> guestsMay;
};

/// Bytes handed to the transport so far.
struct Traffic {
    /// Positions, and what characters show.
    std::uint64_t state = 0;
    std::uint64_t checkpoints = 0;
    /// Commands, hits, noises and effects.
    std::uint64_t commands = 0;
    std::uint64_t debug = 0;
    /// Greetings, announcements and the heads of messages.
    std::uint64_t upkeep = 0;

    [[nodiscard]] std::uint64_t total() const { return state + checkpoints + commands + debug + upkeep; }
};

struct Session;

/// One peer's place in a room. Use the world as before: each of its steps now takes in what has arrived, and tells the
/// others. A step by 0 keeps a paused peer in the room. When the room is destroyed, the world runs everything again.
class Room {
public:
    /// The world must be as its scene made it, with the same seed on every peer; the commands that wait in it are taken
    /// for the scene's timeline. It and the transport must stay where they are for as long as the room lasts.
    static Result<Room> host(World& world, Transport& transport, const RoomOptions& options = {});
    static Result<Room> join(World& world, Transport& transport, const RoomOptions& options = {});

    Room(Room&& other) noexcept;
    Room& operator=(Room&& other) noexcept;
    ~Room();

    /// Whether the room's present state has arrived. Until then nothing runs here, and commands wait.
    [[nodiscard]] bool ready() const;
    /// Why this peer was not let in, or was put out. Empty while all is well.
    [[nodiscard]] std::string_view refusal() const;
    /// Who came, went or became host in the last step, as sentences that are safe to print.
    [[nodiscard]] std::span<const std::string> news() const;

    [[nodiscard]] PeerId self() const;
    [[nodiscard]] PeerId hostPeer() const;
    /// In rising order, this one included.
    [[nodiscard]] std::vector<PeerId> peers() const;

    /// This peer's, once the room has granted it.
    [[nodiscard]] Entity player() const;
    /// While it is open, `World::spots` also answers for characters that others run.
    void setDebugView(bool open);

    [[nodiscard]] Traffic traffic() const;

private:
    explicit Room(std::unique_ptr<Session> session);

    std::unique_ptr<Session> session_;
};

} // namespace wits
