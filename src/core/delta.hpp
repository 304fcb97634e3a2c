// Delta compression in the style of LZ77. Saved state mostly repeats its previous version, but a list that grows shifts
// everything after it, so matches are found by hashing and not only at the same offset.
#pragma once

#include "core/archive.hpp"

namespace wits::inline core {

/// Encodes byte strings as literal runs and runs copied from one base.
class DeltaEncoder {
public:
    /// `base` may be empty, and must outlive the encoder.
    explicit DeltaEncoder(std::span<const std::byte> base);

    [[nodiscard]] Bytes encode(std::span<const std::byte> bytes) const;

private:
    /// Returns the offset and length of a match for the start of `bytes`. `expected` is the offset if nothing has
    /// shifted.
    [[nodiscard]] std::pair<std::size_t, std::size_t> findMatch(std::span<const std::byte> bytes,
                                                                std::size_t expected) const;
    [[nodiscard]] std::size_t bucketOf(std::span<const std::byte> bytes) const;

    std::span<const std::byte> base_;
    /// A hash table of offsets in the base. Its size is a power of two.
    std::vector<std::uint32_t> offsets_;
};

/// Returns `std::nullopt` if `delta` does not fit `base`, or if the result would exceed `maxSize` bytes.
std::optional<Bytes> decodeDelta(std::span<const std::byte> base, std::span<const std::byte> delta,
                                 std::size_t maxSize);

} // namespace wits::inline core
