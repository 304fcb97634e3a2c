// A delta is a sequence of: literal bytes after their count, a shift of the offset in the base, and a number of bytes
// to copy from there. It ends after literal bytes. Numbers are LEB128, and the shift is zigzag-encoded.
#include "core/delta.hpp"

#include <bit>

namespace wits::inline core {
namespace {

constexpr std::size_t minMatch = 4;
constexpr std::size_t hashWindow = 8;

void putNumber(Bytes& out, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) out.push_back(static_cast<std::byte>(number | 0x80U));
    out.push_back(static_cast<std::byte>(number));
}

void putLiteral(Bytes& out, std::span<const std::byte> literal) {
    putNumber(out, literal.size());
    out.insert(out.end(), literal.begin(), literal.end());
}

/// Returns the largest number if the input is cut short or the number is too long, so that it fits nowhere.
std::uint64_t takeNumber(std::span<const std::byte>& in) {
    std::uint64_t number = 0;
    for (unsigned shift = 0; shift < 63 && !in.empty(); shift += 7) {
        const auto byte = std::to_integer<std::uint64_t>(in.front());
        in = in.subspan(1);
        number |= (byte & 0x7FU) << shift;
        if (byte < 0x80) return number;
    }
    return UINT64_MAX;
}

} // namespace

DeltaEncoder::DeltaEncoder(std::span<const std::byte> base)
    : base_(base), offsets_(std::bit_ceil(std::max<std::size_t>(base.size() / 8, 2'048))) {
    for (std::size_t at = 0; at + hashWindow <= base.size(); ++at)
        offsets_[bucketOf(base.subspan(at))] = static_cast<std::uint32_t>(at);
}

std::size_t DeltaEncoder::bucketOf(std::span<const std::byte> bytes) const {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data(), hashWindow);
    const auto bits = static_cast<unsigned>(std::countr_zero(offsets_.size()));
    return static_cast<std::size_t>((word * 0x9e3779b97f4a7c15U) >> (64 - bits));
}

std::pair<std::size_t, std::size_t> DeltaEncoder::findMatch(std::span<const std::byte> bytes,
                                                            std::size_t expected) const {
    const auto lengthAt = [&](std::size_t at) -> std::size_t {
        if (at >= base_.size()) return 0;
        return static_cast<std::size_t>(std::ranges::mismatch(bytes, base_.subspan(at)).in1 - bytes.begin());
    };
    const std::size_t hashed = bytes.size() >= hashWindow ? offsets_[bucketOf(bytes)] : expected;
    const std::size_t expectedLength = lengthAt(expected);
    const std::size_t hashedLength = hashed != expected ? lengthAt(hashed) : 0;
    return hashedLength > expectedLength + hashWindow ? std::pair(hashed, hashedLength)
                                                      : std::pair(expected, expectedLength);
}

Bytes DeltaEncoder::encode(std::span<const std::byte> bytes) const {
    Bytes delta;
    std::size_t written = 0;
    std::size_t baseOffset = 0;
    for (std::size_t at = base_.empty() ? bytes.size() : 0; at < bytes.size();) {
        const std::size_t expected = baseOffset + (at - written);
        const auto [from, length] = findMatch(bytes.subspan(at), expected);
        if (length < minMatch) {
            ++at;
            continue;
        }
        putLiteral(delta, bytes.subspan(written, at - written));
        putNumber(delta, from >= expected ? 2 * (from - expected) : 2 * (expected - from) - 1);
        putNumber(delta, length);
        written = at += length;
        baseOffset = from + length;
    }
    putLiteral(delta, bytes.subspan(written));
    return delta;
}

std::optional<Bytes> decodeDelta(std::span<const std::byte> base, std::span<const std::byte> delta,
                                 std::size_t maxSize) {
    Bytes out;
    const auto append = [&](std::span<const std::byte> source, std::uint64_t offset, std::uint64_t length) {
        if (offset > source.size() || length > source.size() - offset || length > maxSize - out.size()) return false;
        const auto run = source.subspan(static_cast<std::size_t>(offset), static_cast<std::size_t>(length));
        out.insert(out.end(), run.begin(), run.end());
        return true;
    };
    for (std::uint64_t baseOffset = 0;;) {
        const std::uint64_t literal = takeNumber(delta);
        if (!append(delta, 0, literal)) return std::nullopt;
        delta = delta.subspan(static_cast<std::size_t>(literal));
        if (delta.empty()) return out;
        const std::uint64_t shift = takeNumber(delta);
        baseOffset += literal + ((shift & 1U) != 0 ? ~(shift >> 1U) : shift >> 1U);
        const std::uint64_t length = takeNumber(delta);
        if (!append(base, baseOffset, length)) return std::nullopt;
        baseOffset += length;
    }
}

} // namespace wits::inline core
