// The primitive encodings of the network protocol.
#pragma once

#include "core/archive.hpp"
#include "wits/transport.hpp"

namespace wits::net {

/// Increment this with any change to the existing messages.
inline constexpr std::uint64_t protocolVersion = 3;
/// Returns why a peer with another version is refused, worded so that it reads correctly at either end.
std::string versionMismatchReason(std::uint64_t version);

using ByteView = std::span<const std::byte>;

/// The largest health, damage or radius that can be sent.
inline constexpr float maxAmount = 1e30F;

/// Maps signed numbers to unsigned ones so that small magnitudes stay small (zigzag encoding).
constexpr std::uint64_t zigzagEncode(std::int64_t value) {
    const std::uint64_t doubled = static_cast<std::uint64_t>(value) << 1U;
    return value < 0 ? ~doubled : doubled;
}

constexpr std::int64_t zigzagDecode(std::uint64_t value) {
    return static_cast<std::int64_t>((value & 1U) != 0 ? ~(value >> 1U) : value >> 1U);
}

/// Appends values to `bytes`. The calls can be chained.
class WireWriter {
public:
    WireWriter& byte(std::uint8_t value);
    WireWriter& flag(bool value) { return byte(value ? 1 : 0); }
    /// Writes seven bits in each byte (LEB128), so that small numbers are short.
    WireWriter& varint(std::uint64_t value);
    WireWriter& signedVarint(std::int64_t value) { return varint(zigzagEncode(value)); }
    WireWriter& float32(float value);
    /// `amount`, `vec3` and `time` clamp the value to the range that a reader accepts.
    WireWriter& amount(float value);
    WireWriter& vec3(Vec3 value);
    WireWriter& time(Duration value);
    WireWriter& entity(Entity value) { return varint(value.id); }
    WireWriter& peer(PeerId value) { return varint(static_cast<std::uint64_t>(value)); }
    WireWriter& symbol(Symbol value);
    WireWriter& text(std::string_view value) { return blob(std::as_bytes(std::span(value))); }
    WireWriter& blob(ByteView value) { return varint(value.size()).raw(value); }
    WireWriter& raw(ByteView value);

    [[nodiscard]] std::size_t size() const { return bytes.size(); }

    Bytes bytes;
};

/// Reads untrusted bytes. Every value that it returns is finite and within its range. After a failure it returns only
/// zeros, so a caller can check `failed` once at the end.
class WireReader {
public:
    explicit WireReader(ByteView bytes) : remaining_(bytes) {}

    std::uint8_t byte();
    bool flag() { return varint(1) == 1; }
    std::uint64_t varint(std::uint64_t max = UINT64_MAX);
    /// Reads the length of a list whose items take at least a byte each.
    std::size_t length() { return varint(remaining_.size()); }
    std::int64_t signedVarint(std::int64_t max) { return zigzagDecode(varint(zigzagEncode(max))); }
    float float32(float max);
    Vec3 vec3();
    Duration time();
    Entity entity() { return {varint()}; }
    PeerId peer() { return static_cast<PeerId>(varint(highestPeer)); }
    Symbol symbol();
    std::string_view text();
    ByteView blob() { return raw(length()); }
    ByteView raw(std::size_t size);
    ByteView rest() { return raw(remaining_.size()); }

    /// Marks the input as malformed unless `condition` is true.
    void require(bool condition);
    [[nodiscard]] bool failed() const { return failed_; }
    [[nodiscard]] bool more() const { return !remaining_.empty(); }

private:
    ByteView remaining_;
    bool failed_ = false;
};

} // namespace wits::net
