#pragma once

#include "level/nearby.hpp"
#include "motion/member.hpp"

namespace wits {

struct Contact {
    const CrowdMember* other;
    /// Toward the other.
    Flat normal;
    /// Negative for an overlap.
    float gap;
    /// The most that it may, and would like to, move along the normal.
    float most;
    float polite;
};

/// Those who are in one body's way.
struct Neighbours {
    /// The nearest that it touches, nearest first.
    SmallList<Contact, 6> contacts;
    /// The one that it would run into first.
    const CrowdMember* threat = nullptr;
};

/// Every body's `CrowdMember`, in the order of a grid, which keeps each one's neighbours in the cache.
struct Throng {
    Nearby places;
    /// One for each of `places.points()`.
    std::vector<CrowdMember> members;
    float widest = 0;
    /// How many steps ahead a collision is foreseen.
    float foresight = 0;

    void findNeighbours(std::uint32_t place, Neighbours& found) const;
};

} // namespace wits
