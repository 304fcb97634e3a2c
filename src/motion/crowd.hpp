#pragma once

#include "level/nearby.hpp"
#include "motion/walker.hpp"
#include "nav/ways.hpp"

namespace wits {

/// Keeps bodies apart, and decides who yields.
///
/// No two bodies sink further into each other than a small give, because each closes at most half of what is left
/// between them in a step. Within that, of two that go the same way the one behind yields. Otherwise the lower claim
/// yields: a claim is older the longer ago the order was given, and spreads along a file that goes one way, so a whole
/// file clears a door before the other starts. A body that is shoved passes the shove on to those behind it.
///
/// Each body's step is worked out from where everyone stood when the phase began, so their order does not matter.
class Crowd {
public:
    /// One body, for one step.
    struct Member {
        Vec3 position;
        float radius = 0;
        /// Where it would get to alone, less its position.
        Vec3 wanted;
        float height = 0;
        /// Its last step.
        Vec3 moved;
        /// The most that it can move.
        float stride = 0;
        /// The way that its route leads, beyond the next corner too. Zero unless it is walking.
        Vec3 course;
        /// To its next corner.
        float ahead = 0;
        Standing standing;
        Entity entity;
        /// Its goal, if it is on its last leg or has arrived.
        Vec3 goal;
        bool hasGoal = false;
        bool arrived = false;
        bool fixed = false;
        bool player = false;
    };

    /// A claim, and minus the number of bodies that it has passed through as a shove.
    using Force = std::pair<Claim, int>;

    struct Step {
        Vec3 to;
        Standing standing;
        /// It touches one that has arrived at the same goal.
        bool goalTaken = false;
    };

    Crowd(const Stage& stage, Ways* ways) : stage_(stage), ways_(ways) {}

    void clear(std::size_t bodies);
    /// Answers with its index.
    std::uint32_t add(const Member& member);
    /// Works out every step.
    void resolve(float seconds);
    [[nodiscard]] const Member& member(std::uint32_t index) const { return members_[index]; }
    /// Nothing, for one that nobody is in the way of.
    [[nodiscard]] const Step* stepOf(std::uint32_t index) const {
        return stepOf_[index] != unhindered ? &steps_[stepOf_[index]] : nullptr;
    }

private:
    static constexpr std::uint32_t unhindered = UINT32_MAX;

    struct Contact {
        const Member* other = nullptr;
        /// Toward the other.
        Vec3 normal;
        /// Negative for an overlap.
        float gap = 0;
        /// The most that it may, and would like to, move along the normal.
        float most = 0;
        float polite = 0;
    };
    struct Encounter {
        const Member& self;
        SmallList<Contact, 6> contacts{};
        /// The body that it would run into first, and in how many of its own strides.
        const Member* threat = nullptr;
        float threatIn = 0;
        Vec3 wish{};
        bool shoved = false;
        Step step{};
    };

    void meet(Encounter& encounter, const Member& other, float squaredDistance) const;
    void foresee(Encounter& encounter, const Member& other, float squaredDistance) const;
    static void sidestep(Encounter& encounter);
    void negotiate(Encounter& encounter, Contact& contact) const;
    void giveWay(Encounter& encounter, Contact& contact, Force shove) const;
    void learnFrom(Encounter& encounter, const Member& other) const;
    void settleWhoYields(Encounter& encounter, Contact& contact) const;
    void queueUp(Encounter& encounter, Contact& contact) const;
    [[nodiscard]] Vec3 attempt(const Encounter& encounter, Vec3 wish) const;
    [[nodiscard]] Vec3 bestMove(const Encounter& encounter) const;

    const Stage& stage_;
    Ways* ways_;
    std::vector<Member> members_;
    std::vector<Member> sorted_;
    Nearby nearby_;
    float widest_ = 0;
    /// How many steps ahead a collision is foreseen.
    float foresight_ = 0;
    std::vector<std::uint32_t> stepOf_;
    std::vector<Step> steps_;
};

/// A body goes the way of a file while the cosine of the angle between them is more than this.
inline constexpr float sameFile = 0.3F;

/// After this long with no hope a body gives up its claim, and after twice as long it is stuck.
inline constexpr Duration patience = Duration::seconds(2.5);

} // namespace wits
