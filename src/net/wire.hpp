// Numbers and text as they travel.
#pragma once

#include "core/archive.hpp"
#include "wits/transport.hpp"

namespace wits::net {

/// Raise it with any change to what is sent.
inline constexpr std::uint64_t protocolVersion = 1;
/// Why a peer of that version is refused, in words that hold at either end.
std::string otherProtocol(std::uint64_t version);

using ByteView = std::span<const std::byte>;

/// Of health, harm or a radius.
inline constexpr float largestAmount = 1e30F;

/// Signed numbers as unsigned ones, with the small ones of either sign first.
constexpr std::uint64_t folded(std::int64_t value) {
    const std::uint64_t doubled = static_cast<std::uint64_t>(value) << 1U;
    return value < 0 ? ~doubled : doubled;
}

constexpr std::int64_t unfolded(std::uint64_t value) {
    return static_cast<std::int64_t>((value & 1U) != 0 ? ~(value >> 1U) : value >> 1U);
}

class WireWriter {
public:
    WireWriter& byte(std::uint8_t value);
    WireWriter& flag(bool value) { return byte(value ? 1 : 0); }
    /// Seven bits a byte, so small numbers are short.
    WireWriter& count(std::uint64_t value);
    WireWriter& integer(std::int64_t value) { return count(folded(value)); }
    WireWriter& real(float value);
    /// These three hold a value within what a reader takes.
    WireWriter& amount(float value);
    WireWriter& place(Vec3 value);
    WireWriter& time(Duration value);
    WireWriter& entity(Entity value) { return count(value.id); }
    WireWriter& peer(PeerId value) { return count(static_cast<std::uint64_t>(value)); }
    WireWriter& symbol(Symbol value);
    WireWriter& text(std::string_view value) { return blob(std::as_bytes(std::span(value))); }
    WireWriter& blob(ByteView value) { return count(value.size()).raw(value); }
    WireWriter& raw(ByteView value);

    [[nodiscard]] std::size_t size() const { return bytes.size(); }

    Bytes bytes;
};

/// Whatever it is given, it answers with finite values within their ranges. After a fault it gives only zeros.
class WireReader {
public:
    explicit WireReader(ByteView bytes) : left_(bytes) {}

    std::uint8_t byte();
    bool flag() { return count(1) == 1; }
    std::uint64_t count(std::uint64_t most = UINT64_MAX);
    /// How many items follow, each of at least a byte.
    std::size_t length() { return count(left_.size()); }
    std::int64_t integer(std::int64_t most) { return unfolded(count(folded(most))); }
    float real(float most);
    Vec3 place();
    Duration time();
    Entity entity() { return {count()}; }
    PeerId peer() { return static_cast<PeerId>(count(highestPeer)); }
    Symbol symbol();
    std::string_view text();
    ByteView blob() { return raw(length()); }
    ByteView raw(std::size_t size);
    ByteView rest() { return raw(left_.size()); }

    void require(bool holds);
    [[nodiscard]] bool failed() const { return failed_; }
    [[nodiscard]] bool more() const { return !left_.empty(); }

private:
    ByteView left_;
    bool failed_ = false;
};

/// `bytes` as runs to copy from `base`, which may be empty, and what lies between them.
Bytes patchFrom(ByteView base, ByteView bytes);
/// Nothing, if it is not a patch of `base` or would make more than `longestMessage`.
std::optional<Bytes> patched(ByteView base, ByteView patch);

} // namespace wits::net
