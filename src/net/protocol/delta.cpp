// Delta compression in the style of LZ77. A checkpoint mostly repeats the previous one, but a list that grows shifts
// everything after it, so matches are found by hashing and not only at the same offset.
#include "net/protocol/wire.hpp"

#include <algorithm>
#include <array>

namespace wits::net {
namespace {

/// Finds runs of bytes in the base.
class MatchFinder {
public:
    static constexpr std::size_t minMatch = 4;

    explicit MatchFinder(ByteView base) : base_(base) {
        for (std::size_t at = 0; at + window <= base.size(); ++at)
            offsets_[bucketOf(base.subspan(at))] = static_cast<std::uint32_t>(at);
    }

    /// Returns the offset and length of a match for the start of `bytes`. `expected` is the offset if nothing has
    /// shifted.
    [[nodiscard]] std::pair<std::size_t, std::size_t> find(ByteView bytes, std::size_t expected) const {
        const std::size_t hashed = bytes.size() >= window ? offsets_[bucketOf(bytes)] : expected;
        const std::size_t expectedLength = lengthAt(expected, bytes);
        const std::size_t hashedLength = hashed != expected ? lengthAt(hashed, bytes) : 0;
        return hashedLength > expectedLength + window ? std::pair(hashed, hashedLength)
                                                      : std::pair(expected, expectedLength);
    }

private:
    static constexpr std::size_t window = 8;

    static std::size_t bucketOf(ByteView bytes) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes.data(), window);
        return (word * 0x9e3779b97f4a7c15U) >> 53U;
    }

    [[nodiscard]] std::size_t lengthAt(std::size_t at, ByteView bytes) const {
        if (at >= base_.size()) return 0;
        return static_cast<std::size_t>(std::ranges::mismatch(bytes, base_.subspan(at)).in1 - bytes.begin());
    }

    ByteView base_;
    std::array<std::uint32_t, 2048> offsets_{};
};

} // namespace

// A delta is a sequence of: literal bytes, a shift of the offset in the base, and a number of bytes to copy from there.
// It ends after literal bytes.

Bytes encodeDelta(ByteView base, ByteView bytes) {
    const MatchFinder finder(base);
    WireWriter delta;
    std::size_t written = 0;
    std::size_t baseOffset = 0;
    for (std::size_t at = base.empty() ? bytes.size() : 0; at < bytes.size();) {
        const std::size_t expected = baseOffset + (at - written);
        const auto [from, length] = finder.find(bytes.subspan(at), expected);
        if (length < MatchFinder::minMatch) {
            ++at;
            continue;
        }
        delta.blob(bytes.subspan(written, at - written));
        delta.signedVarint(static_cast<std::int64_t>(from) - static_cast<std::int64_t>(expected)).varint(length);
        written = at += length;
        baseOffset = from + length;
    }
    delta.blob(bytes.subspan(written));
    return std::move(delta.bytes);
}

std::optional<Bytes> decodeDelta(ByteView base, ByteView delta) {
    WireReader in(delta);
    WireWriter out;
    std::size_t baseOffset = 0;
    while (true) {
        const ByteView literal = in.blob();
        out.raw(literal);
        if (!in.more()) break;
        baseOffset += literal.size() + static_cast<std::size_t>(in.signedVarint(2 * longestMessage));
        const std::size_t length = in.varint(longestMessage);
        if (baseOffset > base.size() || length > base.size() - baseOffset || out.size() + length > longestMessage)
            return {};
        out.raw(base.subspan(baseOffset, length));
        baseOffset += length;
    }
    return in.failed() ? std::nullopt : std::optional(std::move(out.bytes));
}

} // namespace wits::net
