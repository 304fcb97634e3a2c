#include "net/transports/greetings.hpp"

namespace wits::net {
namespace {

constexpr std::string_view knockMagic = "WITSROOM";
constexpr std::uint64_t longestCalling = 24 * std::uint64_t{3'600'000};

WireWriter& writeSecret(WireWriter& out, const Secret& secret) {
    return out.raw(std::as_bytes(std::span(secret)));
}

Secret readSecret(WireReader& in) {
    Secret secret{};
    if (const ByteView bytes = in.raw(secret.size()); !in.failed())
        std::memcpy(secret.data(), bytes.data(), bytes.size());
    return secret;
}

JoinRequest readWho(WireReader& in) {
    return {in.peer(), in.peer(), readSecret(in)};
}

} // namespace

Bytes encode(const Hello& knock) {
    return writeSecret(WireWriter().text(knockMagic).varint(knock.version), knock.nonce).bytes;
}

Bytes encode(const JoinRequest& introduction) {
    return writeSecret(WireWriter().peer(introduction.self).peer(introduction.highest), introduction.room).bytes;
}

Bytes encode(const Welcome& welcome) {
    WireWriter out{encode(welcome.answerer)};
    out.peer(welcome.given);
    for (const Welcome::Other& other : welcome.others)
        out.peer(other.peer).varint(other.host).varint(other.port).varint(other.worthCallingFor.count());
    return out.bytes;
}

std::optional<Hello> readHello(ByteView bytes) {
    WireReader in(bytes);
    in.require(in.text() == knockMagic);
    Hello knock{in.varint()};
    if (knock.version == protocolVersion) knock.nonce = readSecret(in);
    return in.failed() ? std::nullopt : std::optional(knock);
}

std::optional<JoinRequest> readJoinRequest(ByteView bytes) {
    WireReader in(bytes);
    const JoinRequest introduction = readWho(in);
    return in.failed() || in.more() ? std::nullopt : std::optional(introduction);
}

std::optional<Welcome> readWelcome(ByteView bytes) {
    WireReader in(bytes);
    Welcome welcome{readWho(in), in.peer()};
    in.require(welcome.answerer.self != 0 && welcome.given != 0 && welcome.answerer.self != welcome.given);
    while (in.more()) {
        welcome.others.push_back({in.peer(), static_cast<std::uint32_t>(in.varint(UINT32_MAX)),
                                  static_cast<std::uint16_t>(in.varint(UINT16_MAX)),
                                  std::chrono::milliseconds(in.varint(longestCalling))});
        in.require(welcome.others.back().peer != 0);
    }
    return in.failed() ? std::nullopt : std::optional(std::move(welcome));
}

} // namespace wits::net
