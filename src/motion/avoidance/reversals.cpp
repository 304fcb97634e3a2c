// Keeps an agent in a crowd from going back and forth.
#include "motion/avoidance/solver.hpp"

namespace wits::motion::WITS_AVOIDANCE_VERSION {
namespace {

/// Above this level of `AvoidanceState::setbacks`, an agent reverses only slowly.
constexpr float maxToTurnFreely = 1'800;

} // namespace

/// An agent that is wedged between others is sent one way and then the other, and would vibrate. Each reversal shortens
/// its next steps, until it settles or finds a way. A shorter step breaks no hard limit.
void AvoidanceSolver::dampChatter(ReversalHistory& history) {
    const Float8 change = select(dot(displacement_, self_.lastDisplacement) < 0.F, Float8(4.F), -2.F);
    const Float8 chatter = minOf(maxOf(toFloat(load(query_.history.chatter)) + change, 0.F), float{maxChatter});
    // The scale is 1 up to a chatter of 5, and then falls by about a quarter for each further unit.
    const Float8 root = minOf((21.F - chatter) * (1 / 15.9F), 1.F);
    displacement_ = displacement_ * maxOf((root * root) * (root * root), 0.05F);
    store(history.chatter, obstructed_ & truncated(chatter));
}

/// Counts the times that an agent's steps reverse. `dampChatter` stops a vibration, and this count stops the slower
/// back and forth of an agent that the crowd keeps turning. Such an agent only leans away from a new push,
/// and soon waits for the crowd to pass.
void AvoidanceSolver::countSetbacks(ReversalHistory& history) {
    const Float8 setbacks = toFloat(load(query_.history.setbacks));
    const Vec2Of<Int8> lastHeading{load(query_.history.heading.x), load(query_.history.heading.z)};
    const Vec2x8 step = select(obstructed_, displacement_, self_.desiredDisplacement);
    const float minFullStep = 0.3F * query_.seconds;
    const Mask isFullStep = (obstructed_ | (setbacks > 0.F)) & (lengthSquared(step) > squared(minFullStep));
    const Vec2x8 heading = normalized(step);
    const Vec2x8 before =
        select(lengthSquared(self_.lastDisplacement) > squared(minFullStep), normalized(self_.lastDisplacement),
               Vec2x8{toFloat(lastHeading.x), toFloat(lastHeading.z)} * (1.F / 127));
    // A dense, walking queue sorts itself out by backing up, and would only be slowed by waiting. Runners overshoot.
    const Mask isQueued = (queueContacts_ > 1) & (self_.speed < 2.5F);
    const Mask reverses = isFullStep & (dot(heading, before) < -0.3F) & ~isQueued;
    const Mask leans = reverses & obstructed_ & ~leavesOverlap() & (setbacks > maxToTurnFreely);
    displacement_ = select(leans, heading * (0.93F * minFullStep), displacement_);

    const Float8 faded = maxOf(setbacks - toFloat(truncated(Float8(1'000 * query_.seconds))), 0.F);
    const Float8 added = select(reverses & ~leans, Float8(setbackMillis), 0.F);
    store(history.setbacks, truncated(minOf(faded + added, float{maxSetbacks})));
    store(history.heading.x, select(isFullStep & ~leans, truncated(heading.x * 127.F), lastHeading.x));
    store(history.heading.z, select(isFullStep & ~leans, truncated(heading.z * 127.F), lastHeading.z));
}

} // namespace wits::motion::WITS_AVOIDANCE_VERSION
