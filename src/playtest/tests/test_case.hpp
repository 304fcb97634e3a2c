#pragma once

#include "playtest/tests/expectation_check.hpp"
#include "playtest/tests/vacuity_check.hpp"

#include <mutex>

namespace wits::playtest {

/// The runs of one test file. Different threads may run different seeds at once.
class TestCase {
public:
    TestCase(scene::TestFile test, const WorldOptions& options);

    /// Checks that the scene makes a world. Call it first.
    Diagnostics prepare();
    [[nodiscard]] std::size_t runs() const { return static_cast<std::size_t>(test_.seeds); }
    void run(std::size_t index);
    /// Adds the outcome of all runs to `result`, and records each failure's first run again.
    void finish(TestResult& result) const;

private:
    /// The violations of one expectation, or the problems that fail any test.
    struct Tally {
        int failedSeeds = 0;
        /// The lowest seed that failed, with its violation.
        std::uint64_t seed = UINT64_MAX;
        Violation violation;
        std::uint32_t line = 0;

        void add(std::uint64_t failedSeed, const Violation& found, std::uint32_t atLine);
    };

    /// Makes the world of one seed, calls `onStart`, and then runs it until `end`. `afterStep` is also called before
    /// the first step.
    Diagnostics simulate(std::uint64_t seed, Duration end, const std::function<void(World&)>& onStart,
                         const std::function<void(const World&)>& afterStep) const;
    /// Returns whether an event is a failed script or a rejected command of the test, which no expectation mentions.
    [[nodiscard]] bool isUnexpectedError(const Event& event) const;
    [[nodiscard]] TestFailure failureOf(const Tally& tally, const std::string& expected) const;

    scene::TestFile test_;
    const WorldOptions& options_;
    std::mutex mutex_;
    /// One for each expectation.
    std::vector<Tally> tallies_;
    Tally errors_;
    VacuityCheck vacuity_;
    Diagnostics diagnostics_;
};

} // namespace wits::playtest
