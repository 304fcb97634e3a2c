// What a screen needs of an entity that it does not run.
#pragma once

#include "net/courses.hpp"

namespace wits::net {

struct Look {
    Symbol state;
    Symbol label;
    Symbol pose;
    /// In hundredths.
    std::uint8_t alert = 0;
    int phase = 0;
    std::optional<Vec3> aimPoint;
    float health = 0;

    friend bool operator==(const Look&, const Look&) = default;
};

/// An exact course, which cannot be lost: the first, the last before a rest, or the one after a teleport.
struct Placement {
    Course course;
    bool leapt = false;
};

/// Only what differs from `before`, if there was one.
void writeLook(WireWriter& out, const std::optional<Look>& before, const Look& look,
               const std::optional<Placement>& placement);
/// Changes `look`.
std::optional<Placement> readLook(WireReader& in, Look& look, Duration time);

} // namespace wits::net
