// The messages with which a peer joins the mesh, inside DTLS. The initiator is the end that opened the connection.
#pragma once

#include "net/udp/dtls_session.hpp"

#include <chrono>

namespace wits::net {

/// Each end sends this first.
struct Hello {
    std::uint64_t version = protocolVersion;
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
        Endpoint endpoint;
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

// These return `std::nullopt` for malformed input. `readHello` ignores what a later version appends.
std::optional<Hello> readHello(ByteView bytes);
std::optional<JoinRequest> readJoinRequest(ByteView bytes);
std::optional<Welcome> readWelcome(ByteView bytes);

} // namespace wits::net
