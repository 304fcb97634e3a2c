// ENet between every pair of peers. A newcomer calls the host, which gives it an id and the others' addresses, and then
// it calls each of them. Both ends redial a connection that ends in any way other than a deliberate close or a refusal.
#pragma once

#include "net/transports/greetings.hpp"

#include <enet/enet.h>
#include <enet/time.h>

#include <algorithm>
#include <chrono>
#include <deque>
#include <map>
#include <set>

namespace wits::net {

std::string spellAddress(const ENetAddress& address);

class PeerMesh final : public UdpTransport {
public:
    /// Owns `socket`. With no `door` to call, it starts a room.
    PeerMesh(ENetHost* socket, const UdpOptions& options, const std::optional<ENetAddress>& door);
    PeerMesh(const PeerMesh&) = delete;
    PeerMesh& operator=(const PeerMesh&) = delete;
    ~PeerMesh() override;

    [[nodiscard]] PeerId self() const override { return self_; }
    [[nodiscard]] std::string address() const override { return spellAddress(socket_->address); }
    void send(PeerId to, Delivery delivery, ByteView bytes) override;
    void flush() override { enet_host_flush(socket_); }
    std::optional<Arrival> receive() override;
    void drop(PeerId peer, std::string_view reason) override;

private:
    using Time = std::chrono::steady_clock::time_point;

    /// The first byte of what is encrypted.
    enum class Word : std::uint8_t { introduction = 1, welcome = 2, message = 3, refusal = 4 };
    /// What an end that cannot be spoken to is told as it is disconnected. A version follows from the second byte on.
    /// ENet also reports `none` for its own timeouts and failed connection attempts, so `none` never ends redialling.
    enum class Farewell : std::uint8_t { none = 0, wrongKey = 1, wrongVersion = 2, closed = 3 };

    static constexpr std::chrono::seconds redialPeriod{60};

    struct Call {
        enum class Stage : std::uint8_t { knocking, proving, open, closing };

        ENetPeer* line = nullptr;
        bool calling = false;
        /// Whom we called, or who it has proved to be. 0 for a stranger, and for the host that a newcomer calls.
        PeerId peer = 0;
        /// For the handshake or the closing.
        Time deadline;
        Stage sim = Stage::knocking;
        Secret nonce = freshSecret();
        std::optional<Cipher> cipher;
    };

    /// Someone to go on calling until they answer.
    struct Wanted {
        ENetAddress address;
        Time until;
        Time nextDial{};
    };

    // Connections: mesh.cpp
    void handle(const ENetEvent& event);
    void tend();
    void expireHalfOpenConnections();
    void redial(Time now);
    void dial(PeerId peer, const ENetAddress& address);
    void hear(Call& call, Delivery delivery, ByteView bytes);
    static void say(Call& call, Word word, ByteView bytes, Delivery delivery = Delivery::reliable);
    static void transmit(const Call& call, Delivery delivery, ByteView bytes);
    /// Tells the room that the call is over, and why.
    void report(const Call& call, Arrival::Kind kind, std::string reason);
    void hangUp(Call& call, Farewell farewell = Farewell::closed);
    /// Discards a connection that failed. An established one is redialled, and so is a peer that was being dialled.
    void lose(Call& call, const std::string& why);
    Call* openCall(PeerId peer);

    // Letting a peer in: handshake.cpp
    static void knock(const Call& call);
    void hearKnock(Call& call, ByteView bytes);
    void hearIntroduction(Call& call, ByteView bytes);
    void hearWelcome(Call& call, ByteView bytes);
    void hearFarewell(Call& call, std::uint32_t data);
    [[nodiscard]] std::string objectionTo(const Call& call, const JoinRequest& caller);
    [[nodiscard]] bool mustWait(const Call& call, PeerId peer);
    [[nodiscard]] PeerId nextId() const;
    [[nodiscard]] std::vector<Welcome::Other> othersToCall() const;
    void turnAway(Call& call, Farewell farewell, const std::string& reason);
    /// Of two calls between the same pair, the one that the higher id made stands. Answers whether that is this one.
    bool prevails(const Call& call, PeerId peer);
    void admit(Call& call, PeerId peer);

    ENetHost* socket_;
    Secret key_;
    /// Tells this room from a later one at the same address.
    Secret room_{};
    std::chrono::milliseconds patience_;
    Time nextPing_;
    Time lastRedialCheck_ = std::chrono::steady_clock::now();
    PeerId self_ = 0;
    PeerId highest_ = 0;
    /// Since it last met a lower peer. See `nextId`.
    bool leftGap_ = false;
    /// By ENet's slot.
    std::map<std::uint16_t, Call> calls_;
    std::map<PeerId, Wanted> wanted_;
    std::set<PeerId> barred_;
    std::deque<Arrival> inbox_;
};

} // namespace wits::net
