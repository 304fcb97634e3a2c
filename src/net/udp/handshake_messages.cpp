#include "net/udp/handshake_messages.hpp"

namespace wits::net {
namespace {

constexpr std::string_view helloMagic = "WITSROOM";
constexpr std::uint64_t maxRetryMilliseconds = 24 * std::uint64_t{3'600'000};

WireWriter& writeSecret(WireWriter& out, const Secret& secret) {
    return out.raw(std::as_bytes(std::span(secret)));
}

Secret readSecret(WireReader& in) {
    Secret secret{};
    if (const ByteView bytes = in.raw(secret.size()); !in.failed())
        std::memcpy(secret.data(), bytes.data(), bytes.size());
    return secret;
}

JoinRequest readIdentity(WireReader& in) {
    return {in.peer(), in.peer(), readSecret(in)};
}

} // namespace

Bytes encode(const Hello& hello) {
    return writeSecret(WireWriter().text(helloMagic).varint(hello.version), hello.nonce).bytes;
}

Bytes encode(const JoinRequest& joinRequest) {
    return writeSecret(WireWriter().peer(joinRequest.self).peer(joinRequest.highest), joinRequest.room).bytes;
}

Bytes encode(const Welcome& welcome) {
    WireWriter out{encode(welcome.responder)};
    out.peer(welcome.assignedId);
    for (const Welcome::OtherPeer& other : welcome.others)
        out.peer(other.peer).varint(other.host).varint(other.port).varint(other.retryFor.count());
    return out.bytes;
}

std::optional<Hello> readHello(ByteView bytes) {
    WireReader in(bytes);
    in.require(in.text() == helloMagic);
    Hello hello{in.varint()};
    if (hello.version == protocolVersion) hello.nonce = readSecret(in);
    return in.failed() ? std::nullopt : std::optional(hello);
}

std::optional<JoinRequest> readJoinRequest(ByteView bytes) {
    WireReader in(bytes);
    const JoinRequest joinRequest = readIdentity(in);
    return in.failed() || in.more() ? std::nullopt : std::optional(joinRequest);
}

std::optional<Welcome> readWelcome(ByteView bytes) {
    WireReader in(bytes);
    Welcome welcome{readIdentity(in), in.peer()};
    in.require(welcome.responder.self != 0 && welcome.assignedId != 0 && welcome.responder.self != welcome.assignedId);
    while (in.more()) {
        welcome.others.push_back({in.peer(), static_cast<std::uint32_t>(in.varint(UINT32_MAX)),
                                  static_cast<std::uint16_t>(in.varint(UINT16_MAX)),
                                  std::chrono::milliseconds(in.varint(maxRetryMilliseconds))});
        in.require(welcome.others.back().peer != 0);
    }
    return in.failed() ? std::nullopt : std::optional(std::move(welcome));
}

} // namespace wits::net
