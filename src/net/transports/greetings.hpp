// What the two ends of a call say before they are peers.
#pragma once

#include "net/transports/cipher.hpp"

#include <chrono>

namespace wits::net {

/// From each end, in the clear.
struct Hello {
    std::uint64_t version = protocolVersion;
    Secret nonce{};
};

/// From the caller. A newcomer's is all zeros.
struct JoinRequest {
    PeerId self = 0;
    /// The highest id that it knows to have been given out.
    PeerId highest = 0;
    Secret room{};
};

/// The answer to that.
struct Welcome {
    /// Someone else for the caller to call.
    struct Other {
        PeerId peer = 0;
        std::uint32_t host = 0;
        std::uint16_t port = 0;
        std::chrono::milliseconds worthCallingFor{};
    };

    JoinRequest answerer;
    /// The caller's id.
    PeerId given = 0;
    std::vector<Other> others;
};

Bytes encode(const Hello& knock);
Bytes encode(const JoinRequest& introduction);
Bytes encode(const Welcome& welcome);

// These give nothing for what is malformed.
/// Of another version, only that is read.
std::optional<Hello> readHello(ByteView bytes);
std::optional<JoinRequest> readJoinRequest(ByteView bytes);
std::optional<Welcome> readWelcome(ByteView bytes);

} // namespace wits::net
