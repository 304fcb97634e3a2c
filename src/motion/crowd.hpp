// How bodies keep apart, and who yields.
//
// No two bodies sink further into each other than a small give, because each closes at most half of what is left
// between them in a step. Within that, of two that go the same way the one behind yields. Otherwise the lower claim
// yields: a claim is older the longer ago the order was given, and spreads along a file that goes one way, so a whole
// file clears a door before the other starts. A body that is shoved passes the shove on to those behind it.
//
// Each body's step is worked out from where everyone stood when the phase began, so their order does not matter.
#pragma once

#include "motion/leeway.hpp"

namespace wits::motion {

/// A claim, which is the weaker for each body that it has passed through as a shove.
struct Force {
    Claim4 claim;
    Int4 depth;

    [[nodiscard]] Mask beats(const Force& other) const {
        return (claim > other.claim) | ((claim == other.claim) & (depth < other.depth));
    }
};

/// A quartet's dealings with its neighbours, for one step.
class Encounter {
public:
    Encounter(const Quartet& quartet, nav::NavProvider* nav)
        : quartet_(quartet), self_(sideBySide(quartet)), leeway_(quartet, self_.position, self_.stride, nav) {}

    /// Works out where each of the first `count` can step. It needs ground to walk on.
    void resolve(const Throng& throng, std::size_t count);

    /// Whether anyone is in its way. The rest is only for those of which this holds.
    [[nodiscard]] bool hindered(std::size_t lane) const { return laneOf(hindered_, lane) != 0; }
    [[nodiscard]] Vec2 step(std::size_t lane) const { return laneOf(step_, lane); }
    [[nodiscard]] bool shoved(std::size_t lane) const { return laneOf(shoved_, lane) != 0; }
    /// It touches one that has arrived at the same goal.
    [[nodiscard]] bool goalTaken(std::size_t lane) const { return laneOf(goalTaken_, lane) != 0; }
    void update(Standing& standing, std::size_t lane, Duration now) const;

private:
    /// One other for each of the four, while they deal with each other.
    struct Contact;
    /// The one that each would run into first.
    struct Threat {
        /// Until they are nearest.
        Float4 steps = INFINITY;
        Flat4 apart{};
        Flat4 closing{};
        Float4 radii = 0.F;
        /// It is walking too, and so does half of the avoiding.
        Mask helps = 0;
    };

    // Each contact's limits, and the wish of a body that gives way: right_of_way.cpp
    void negotiate(const Member4& other, const Others& touching, Float4 distance);
    [[nodiscard]] Contact contactWith(const Member4& other, const Others& touching, Float4 distance) const;
    void learnFrom(const Contact& contact);
    Mask queueUp(Contact& contact, Mask queued) const;
    Mask contest(Contact& contact, Mask rivals, Mask inOneFile) const;
    void giveWay(Contact& contact, Mask yields, const Force& shove, Flat4 pushing);

    // The step that it takes: crowd.cpp
    void foresee(const Member4& other, Mask present, Float4 gap, float foresight);
    [[nodiscard]] Flat4 sidestep() const;
    [[nodiscard]] Flat4 bestStep(Flat4 wish) const;

    const Quartet& quartet_;
    Member4 self_;
    Leeway leeway_;
    Threat threat_;

    Mask hindered_ = 0;
    Flat4 step_{};
    Mask goalTaken_ = 0;

    // What each one's standing is to become.
    Claim4 claim_ = self_.claim;
    Flat4 claimWay_ = self_.claimWay;
    /// It moves, or has someone ahead to wait for.
    Mask free_ = 0;
    std::array<Duration, 4> hopeAt_{distantPast, distantPast, distantPast, distantPast};
    Mask shoved_ = 0;
    Force shove_{};
    Flat4 shoveWay_{};
    /// The share of its stride with which it would get out of the way.
    Float4 haste_ = 0.F;
};

} // namespace wits::motion
