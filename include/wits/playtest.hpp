// Automated playtesting: blunder detectors, scene tests, and audits by bots. docs/testing.md describes all three.
#pragma once

#include "wits/host.hpp"
#include "wits/scene.hpp"

namespace wits {

/// Returns the name of `kind` as written in scenes and reports, such as "freeKill". The string is static.
std::string_view nameOf(BlunderKind kind);

/// A mistake by an NPC that a player would notice.
struct Blunder {
    BlunderKind kind = BlunderKind::freeKill;
    Entity entity;
    /// The NPC's name, or `#` and its id if it has none.
    std::string name;
    /// Where the NPC was or, for `unreachableWaypoint`, where the waypoint is.
    Vec3 position;
    /// The world time, and the value of `World::steps`, at which it was detected.
    Duration time;
    std::uint64_t step = 0;
    /// What happened, as a sentence that is safe to print on a terminal. Its wording may change between releases.
    std::string text;
};

/// Watches a live or replayed world for blunders, and never changes it. Use one instance for each world.
class BlunderDetector {
public:
    BlunderDetector();
    BlunderDetector(BlunderDetector&& other) noexcept;
    BlunderDetector& operator=(BlunderDetector&& other) noexcept;
    ~BlunderDetector();

    /// Call it once after each step. Returns the blunders of that step that no `waiver` component covers. It reports
    /// each kind at most once in 10 s for an NPC. The span is valid until the next call. After a restore or a seek, the
    /// detector forgets what it has seen.
    std::span<const Blunder> observe(const World& world);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// How tests and audits make and run their worlds.
struct PlaytestOptions {
    /// The game's code and callbacks. Its `seed` is the first seed.
    WorldOptions world;
    /// Runs several worlds at once: see `wits/threads.hpp`. All of the game's code in `world` must then be thread-safe.
    /// The results are the same without it.
    JobRunner jobs;
    /// Receives the fraction of the work that is done. It is called by one thread at a time.
    std::function<void(double fraction)> progress;
};

/// An expectation that did not hold on enough seeds, or a run that went wrong.
struct TestFailure {
    /// The line of the expectation or command in the test file, or 0.
    std::uint32_t line = 0;
    /// The number of seeds on which it failed. The other members describe the first of them.
    int failedSeeds = 0;
    std::uint64_t seed = 0;
    Duration time;
    std::uint64_t step = 0;
    /// What was expected and what happened instead. It is safe to print on a terminal, and may have several lines.
    std::string message;
    /// The contents of a recording file of that run, with a `Bookmark` at the failure.
    std::vector<std::byte> recording;
};

/// The outcome of one `*.test.json` file.
struct TestResult {
    std::string file;
    /// The test's `name`, if it has one.
    std::string name;
    int seeds = 0;
    /// Problems with the test or its scene. An error fails the test.
    Diagnostics diagnostics;
    std::vector<TestFailure> failures;
    /// If the test was skipped, the names that its project file lists as `registered` and that the registry lacks.
    std::vector<std::string> missingCode;

    [[nodiscard]] bool failed() const { return diagnostics.errors() > 0 || !failures.empty(); }
};

/// Runs test files, and every `*.test.json` under the paths that are folders. If `filter` is not empty, it runs only
/// those whose path or name contains that text, in any letter case. Fails if there is no test to run.
Result<std::vector<TestResult>> runTests(const std::vector<std::string>& paths, const PlaytestOptions& options = {},
                                         const std::string& filter = {});

/// What an audit tries, and what it produces.
struct AuditSettings {
    /// How long a bot plays each tactic. A run without a bot lasts four times as long, and so may a bot's walk to lure
    /// an NPC somewhere.
    Duration length = Duration::seconds(30);
    /// How many seeds each tactic is tried with.
    int seeds = 3;
    /// Whether to fill in `Finding::recording`.
    bool record = false;
    /// Whether to fill in `Audit::report`.
    bool report = false;
    /// If set, a bot looks for a way from the player's start to this point on which nobody sees it.
    std::optional<Vec3> goal;
};

/// A blunder that an audit has found, with the first run in which it occurred.
struct Finding {
    Blunder blunder;
    /// What the bot was doing, such as `perch`, or `none` if the scene ran without a bot.
    std::string tactic;
    std::uint64_t seed = 0;
    /// Where the bot was, if there was one.
    std::optional<Vec3> botPosition;
    /// The number of runs in which this NPC, or another from the same spawner, made this kind of blunder.
    int runs = 0;
    /// The contents of a recording file, with a `Bookmark` at the blunder.
    std::vector<std::byte> recording;
};

/// The result of `audit`.
struct Audit {
    /// A position on a route, and the world time at which to be there.
    struct Waypoint {
        Vec3 position;
        Duration time;
    };

    /// The findings, worst first.
    std::vector<Finding> findings;
    /// The number of runs that were simulated.
    int runs = 0;
    /// The way to `AuditSettings::goal` on which a bot went unseen with the first seed. Empty if none was found.
    std::vector<Waypoint> unseenRoute;
    /// With `AuditSettings::record`, a recording of the bot on that route.
    std::vector<std::byte> unseenRouteRecording;
    /// A self-contained HTML page with the findings and heat maps.
    std::string report;
};

/// Plays a scene with bots that try what players try, and returns the blunders of its NPCs. The same scene and settings
/// give the same result. Warnings say what the bots left out, and which scripts failed.
Result<Audit> audit(const Scene& scene, const AuditSettings& settings = {}, const PlaytestOptions& options = {});

} // namespace wits
