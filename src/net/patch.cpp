// A checkpoint mostly repeats the one before it, though a list that grows shifts all that follows.
#include "net/wire.hpp"

#include <algorithm>
#include <array>

namespace wits::net {
namespace {

/// Finds where a run of bytes stood in the base.
class RunFinder {
public:
    static constexpr std::size_t shortest = 4;

    explicit RunFinder(ByteView base) : base_(base) {
        for (std::size_t at = 0; at + window <= base.size(); ++at)
            places_[bucketOf(base.subspan(at))] = static_cast<std::uint32_t>(at);
    }

    /// Its place and its length. `likely` is where it would be if nothing had shifted.
    [[nodiscard]] std::pair<std::size_t, std::size_t> find(ByteView bytes, std::size_t likely) const {
        const std::size_t other = bytes.size() >= window ? places_[bucketOf(bytes)] : likely;
        const std::size_t here = lengthAt(likely, bytes);
        const std::size_t there = other != likely ? lengthAt(other, bytes) : 0;
        return there > here + window ? std::pair(other, there) : std::pair(likely, here);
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
    std::array<std::uint32_t, 2048> places_{};
};

} // namespace

// A patch is a list of: fresh bytes, how far the base has shifted, and how many bytes to copy from it.

Bytes patchFrom(ByteView base, ByteView bytes) {
    const RunFinder finder(base);
    WireWriter patch;
    std::size_t written = 0;
    std::size_t inBase = 0;
    for (std::size_t at = base.empty() ? bytes.size() : 0; at < bytes.size();) {
        const std::size_t likely = inBase + (at - written);
        const auto [from, length] = finder.find(bytes.subspan(at), likely);
        if (length < RunFinder::shortest) {
            ++at;
            continue;
        }
        patch.blob(bytes.subspan(written, at - written));
        patch.integer(static_cast<std::int64_t>(from) - static_cast<std::int64_t>(likely)).count(length);
        written = at += length;
        inBase = from + length;
    }
    patch.blob(bytes.subspan(written));
    return std::move(patch.bytes);
}

std::optional<Bytes> patched(ByteView base, ByteView patch) {
    WireReader in(patch);
    WireWriter out;
    std::size_t inBase = 0;
    while (true) {
        const ByteView fresh = in.blob();
        out.raw(fresh);
        if (!in.more()) break;
        inBase += fresh.size() + static_cast<std::size_t>(in.integer(2 * longestMessage));
        const std::size_t length = in.count(longestMessage);
        if (inBase > base.size() || length > base.size() - inBase || out.size() + length > longestMessage) return {};
        out.raw(base.subspan(inBase, length));
        inBase += length;
    }
    return in.failed() ? std::nullopt : std::optional(std::move(out.bytes));
}

} // namespace wits::net
