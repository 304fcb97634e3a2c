// The handshake messages of the UDP transport. The initiator is the end that opened the connection.
#pragma once

#include "net/udp/cipher.hpp"

#include <chrono>

namespace wits::net {

/// Each end sends this first, unencrypted.
struct Hello {
    std::uint64_t version = protocolVersion;
    Secret nonce{};
};

/// The initiator sends this next. It is all zeros from a peer that is not in the room yet.
struct JoinRequest {
    PeerId self = 0;
    /// The highest peer id that the sender knows to have been assigned.
    PeerId highest = 0;
    Secret room{};
};

/// The reply to an accepted `JoinRequest`.
struct Welcome {
    /// Another peer that the initiator should connect to.
    struct OtherPeer {
        PeerId peer = 0;
        std::uint32_t host = 0;
        std::uint16_t port = 0;
        std::chrono::milliseconds retryFor{};
    };

    JoinRequest responder;
    /// The initiator's peer id.
    PeerId assignedId = 0;
    std::vector<OtherPeer> others;
};

Bytes encode(const Hello& hello);
Bytes encode(const JoinRequest& joinRequest);
Bytes encode(const Welcome& welcome);

// These return `std::nullopt` for malformed input. `readHello` reads only the version if that differs from ours.
std::optional<Hello> readHello(ByteView bytes);
std::optional<JoinRequest> readJoinRequest(ByteView bytes);
std::optional<Welcome> readWelcome(ByteView bytes);

} // namespace wits::net
