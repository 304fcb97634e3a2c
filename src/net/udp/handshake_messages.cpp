#include "net/udp/handshake_messages.hpp"

namespace wits::net {
namespace {

constexpr std::string_view helloMagic = "WITSROOM";
constexpr std::uint64_t maxRetryMilliseconds = 24 * std::uint64_t{3'600'000};

WireWriter& writeArray(WireWriter& out, std::span<const std::uint8_t> array) {
    return out.raw(std::as_bytes(array));
}

template <std::size_t Size>
std::array<std::uint8_t, Size> readArray(WireReader& in) {
    std::array<std::uint8_t, Size> array{};
    if (const ByteView bytes = in.raw(Size); !in.failed()) std::memcpy(array.data(), bytes.data(), Size);
    return array;
}

JoinRequest readIdentity(WireReader& in) {
    return {in.peer(), in.peer(), readArray<sizeof(Secret)>(in)};
}

} // namespace

Bytes encode(const Hello& hello) {
    return WireWriter().text(helloMagic).varint(hello.version).bytes;
}

Bytes encode(const JoinRequest& joinRequest) {
    return writeArray(WireWriter().peer(joinRequest.self).peer(joinRequest.highest), joinRequest.room).bytes;
}

Bytes encode(const Welcome& welcome) {
    WireWriter out{encode(welcome.responder)};
    out.peer(welcome.assignedId);
    for (const Welcome::OtherPeer& other : welcome.others)
        writeArray(out.peer(other.peer), other.endpoint.address)
            .varint(other.endpoint.port)
            .varint(other.retryFor.count());
    return out.bytes;
}

std::optional<Hello> readHello(ByteView bytes) {
    WireReader in(bytes);
    in.require(in.text() == helloMagic);
    const Hello hello{in.varint()};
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
        welcome.others.push_back({in.peer(),
                                  {readArray<16>(in), static_cast<std::uint16_t>(in.varint(UINT16_MAX))},
                                  std::chrono::milliseconds(in.varint(maxRetryMilliseconds))});
        in.require(welcome.others.back().peer != 0);
    }
    return in.failed() ? std::nullopt : std::optional(std::move(welcome));
}

} // namespace wits::net
