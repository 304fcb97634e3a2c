#pragma once

#include "scene/test_file.hpp"
#include "wits/playtest.hpp"
#include "wits/replay.hpp"

namespace wits::playtest {

/// How an expectation failed in one run. The bookmark's note says what happened instead.
struct Violation {
    Duration time;
    Bookmark bookmark;
};

/// Returns what an expectation asks for, such as `{"event":"heard"} before 3 s`.
std::string describeExpectation(const scene::Expectation& expectation);

/// Follows one expectation through one run.
class ExpectationCheck {
public:
    explicit ExpectationCheck(const scene::Expectation& expectation) : expectation_(expectation) {}

    /// Call it before the first step and after each. `blunders` are those of that step.
    void observe(const World& world, std::span<const Blunder> blunders, bool isLastStep);
    /// Returns the violation, if there was one. Call it after the last step.
    [[nodiscard]] std::optional<Violation> result() const;

private:
    /// Returns the item of the sequence that is to happen next.
    [[nodiscard]] const scene::Match& awaited() const { return expectation_.sequence[next_]; }
    [[nodiscard]] bool isOpen(Duration time) const {
        return expectation_.window.contains(time) && awaited().window.contains(time);
    }
    void followSequence(const World& world);
    /// Notes that the awaited item has happened, to `entity`.
    void advance(const World& world, Entity entity, const std::string& what);
    /// Keeps what may explain why the awaited item does not happen in time.
    void collectClues(const World& world, bool isLastStep);
    void violate(const World& world, Entity entity, const std::string& what);
    [[nodiscard]] std::string explainAbsence() const;

    const scene::Expectation& expectation_;
    std::size_t next_ = 0;
    /// How many times the whole sequence has happened.
    int count_ = 0;
    /// Whether a lone condition held in the step before.
    bool held_ = false;
    std::optional<Violation> violation_;

    /// What is known about the awaited item.
    struct Clues {
        /// The moment at which its time ran out, with the state of its subject.
        std::optional<Violation> deadline;
        std::optional<Duration> happenedOutsideWindow;
        /// The first few events of the right type, and how many there were.
        std::vector<std::string> similarEvents;
        std::size_t similarCount = 0;
        /// For `near`: the smallest distance in metres, and when that was.
        float nearest = INFINITY;
        Duration nearestAt;
    } clues_;
    /// When the item before the awaited one happened.
    Duration advancedAt_;
};

} // namespace wits::playtest
