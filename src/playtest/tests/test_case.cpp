#include "playtest/tests/test_case.hpp"

#include "core/text.hpp"
#include "playtest/runs.hpp"
#include "wits/inspect.hpp"

#include <fmt/format.h>

namespace wits::playtest {

TestCase::TestCase(scene::TestFile test, const WorldOptions& options)
    : test_(std::move(test)), options_(options), tallies_(test_.expectations.size()) {}

void TestCase::Tally::add(std::uint64_t failedSeed, const Violation& found, std::uint32_t atLine) {
    ++failedSeeds;
    if (failedSeed > seed) return;
    seed = failedSeed;
    violation = found;
    line = atLine;
}

Diagnostics TestCase::prepare() {
    return makeFirstWorld(test_.scene, options_).diagnostics();
}

Diagnostics TestCase::simulate(std::uint64_t seed, Duration end, const std::function<void(World&)>& onStart,
                               const std::function<void(const World&)>& afterStep) const {
    Result<World> world = makeWorldWithSeed(test_.scene, options_, seed);
    if (!world) return world.diagnostics();
    onStart(*world);
    for (const TimedCommand& command : test_.commands) world->schedule(command);
    for (afterStep(*world); world->now() < end; afterStep(*world)) stepOrThrow(*world, Duration::hz(test_.hz));
    return {};
}

bool TestCase::isUnexpectedError(const Event& event) const {
    if (event.type != EventType::scriptFailed && (event.type != EventType::rejected || event.file() != test_.file))
        return false;
    return std::ranges::none_of(test_.expectations, [&](const scene::Expectation& expectation) {
        return std::ranges::count(expectation.sequence, std::optional(event.type), &scene::Match::event) > 0;
    });
}

void TestCase::run(std::size_t index) {
    const std::uint64_t seed = options_.seed + index;
    std::vector<ExpectationCheck> checks(test_.expectations.begin(), test_.expectations.end());
    const bool detects =
        std::ranges::count(test_.expectations, scene::Expectation::Type::noBlunders, &scene::Expectation::type) > 0;
    BlunderDetector detector;
    VacuityCheck vacuity;
    Tally error;
    const auto observe = [&](const World& world) {
        const std::span<const Blunder> blunders = detects ? detector.observe(world) : std::span<const Blunder>();
        for (ExpectationCheck& check : checks) check.observe(world, blunders, world.now() >= test_.length);
        vacuity.observe(world, test_);
        for (const Event& event : world.events()) {
            if (error.failedSeeds > 0 || !isUnexpectedError(event)) continue;
            const std::string what =
                fmt::format("at {:.2f} s, {}", world.now().inSeconds(), Storyteller().tell(world, event));
            error.add(seed, {world.now(), {world.steps(), event.entity, what}},
                      event.file() == test_.file ? event.line() : 0);
        }
    };
    const Diagnostics problems = simulate(seed, test_.length, [](World& /*world*/) {}, observe);

    const std::scoped_lock lock(mutex_);
    diagnostics_.add(problems);
    if (problems.errors() > 0) return;
    vacuity_.merge(vacuity);
    if (error.failedSeeds > 0) errors_.add(seed, error.violation, error.line);
    for (std::size_t each = 0; each < checks.size(); ++each) {
        if (const std::optional<Violation> violation = checks[each].result())
            tallies_[each].add(seed, *violation, test_.expectations[each].place.line);
    }
}

TestFailure TestCase::failureOf(const Tally& tally, const std::string& expected) const {
    TestFailure failure{tally.line,
                        tally.failedSeeds,
                        tally.seed,
                        tally.violation.time,
                        tally.violation.bookmark.step,
                        printable("expected " + expected)};
    for (const std::string_view line : splitLines(tally.violation.bookmark.note))
        failure.message += "\n" + printable(line);

    std::optional<Recorder> recorder;
    const Duration end = std::min(test_.length, failure.time + aftermath);
    simulate(
        failure.seed, end,
        [&](World& world) {
            recorder.emplace(world, test_.scene.navigation,
                             RecorderOptions{test_.name.empty() ? test_.file : test_.name});
        },
        [&](const World& world) {
            if (world.now() >= end)
                failure.recording = saveWithBookmark(
                    *recorder, {failure.step, tally.violation.bookmark.entity, "Expected " + expected});
        });
    return failure;
}

void TestCase::finish(TestResult& result) const {
    result.diagnostics.add(diagnostics_);
    if (diagnostics_.errors() == 0) result.diagnostics.add(vacuity_.check(test_));
    result.diagnostics.sort();
    if (result.diagnostics.errors() > 0) return;
    if (errors_.failedSeeds > 0)
        result.failures.push_back(failureOf(errors_, "no rejected command and no failed script"));
    for (std::size_t index = 0; index < tallies_.size(); ++index) {
        const scene::Expectation& expectation = test_.expectations[index];
        const double share = expectation.share.value_or(test_.share);
        if (test_.seeds - tallies_[index].failedSeeds >= share * test_.seeds - 1e-9) continue;
        const std::string onSeeds = share < 1 ? fmt::format(" on {:g}% of the seeds", 100 * share) : "";
        result.failures.push_back(failureOf(tallies_[index], describeExpectation(expectation) + onSeeds));
    }
}

} // namespace wits::playtest
