// DTLS 1.2 (RFC 6347) from Mbed TLS, with the one cipher suite TLS_ECDHE_PSK_WITH_CHACHA20_POLY1305_SHA256 on X25519.
// The pre-shared key is the SHA-256 of the room key, and the ephemeral key exchange gives forward secrecy.
#pragma once

#include "net/udp/udp_socket.hpp"

#include <functional>

namespace wits::net {

using Secret = std::array<unsigned char, 32>;

/// No datagram is longer, so none is fragmented on any IPv6 path.
inline constexpr std::size_t maxDatagramBytes = 1'200;
/// What is left of that after a record's header and its authentication tag.
inline constexpr std::size_t maxPayloadBytes = maxDatagramBytes - 13 - 16;

/// The key, the random number generator and the cookie secret that the sessions of one socket share.
class DtlsConfig {
public:
    /// Returns null if the system cannot supply random numbers.
    static std::unique_ptr<DtlsConfig> create(std::string_view roomKey);

    DtlsConfig(const DtlsConfig&) = delete;
    DtlsConfig& operator=(const DtlsConfig&) = delete;
    ~DtlsConfig();

    Secret randomSecret();

private:
    friend class DtlsSession;
    struct State;
    DtlsConfig();

    std::unique_ptr<State> state_;
};

/// One handshake with one endpoint, and the records that follow it.
class DtlsSession {
public:
    enum class Status : std::uint8_t {
        handshaking,
        open,
        /// A server has answered a first hello with a cookie, and keeps nothing until the client repeats that.
        sentCookie,
        wrongKey,
        failed,
    };
    using Transmit = std::function<void(ByteView datagram)>;

    /// `config` must outlive the session. A client's first `advance` sends its hello.
    DtlsSession(DtlsConfig& config, bool isClient, const Endpoint& other, Transmit transmit);
    DtlsSession(const DtlsSession&) = delete;
    DtlsSession& operator=(const DtlsSession&) = delete;
    ~DtlsSession();

    /// Continues the handshake with a datagram. With an empty one it only retransmits, if that is due.
    Status advance(ByteView datagram);
    /// Returns the payload of a datagram of an open session, which is empty if it is forged, repeated or not data.
    ByteView decrypt(ByteView datagram, std::span<std::byte> buffer);
    void send(ByteView payload);
    [[nodiscard]] bool hasSent() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace wits::net
