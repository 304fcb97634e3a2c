// How bodies keep apart, and who yields.
//
// No two bodies sink further into each other than a small give, because each closes at most half of what is left
// between them in a step. Within that, of two that go the same way the one behind yields. Otherwise the lower claim
// yields: a claim is older the longer ago the order was given, and spreads along a file that goes one way, so a whole
// file clears a door before the other starts. A body that is shoved passes the shove on to those behind it.
//
// Each body's step is worked out from where everyone stood when the phase began, so their order does not matter.
#pragma once

#include "motion/neighbours.hpp"
#include "nav/ways.hpp"

namespace wits {

/// A body goes the way of a file while the cosine of the angle between them is more than this.
inline constexpr float sameFile = 0.3F;
/// After this long with no hope a body gives up its claim, and after twice as long it is stuck.
inline constexpr Duration patience = Duration::seconds(2.5);

/// Fills in what others may know of a body's standing.
void showStanding(CrowdMember& member, const Standing& standing, Duration now);

/// One body's dealings with its neighbours, for one step.
struct Encounter {
    const CrowdMember& self;
    /// Its own, which this changes.
    Standing& standing;
    Neighbours& neighbours;
    Duration now;

    /// The step that it would like to take.
    Flat wish = self.wanted;
    bool shoved = false;
    /// It touches one that has arrived at the same goal.
    bool goalTaken = false;
};

/// Sets each contact's limits, and the wish of a body that gives way: right_of_way.cpp
void negotiate(Encounter& encounter);

/// Where a body that has neighbours ends its step: crowd.cpp
Vec3 stepAmong(Encounter& encounter, Ways& ways);

} // namespace wits
