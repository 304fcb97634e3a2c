// Debugging output: JSON traces, a text log, sight diagnostics and SVG plots. Nothing here modifies a world.
#pragma once

#include "wits/world.hpp"

namespace wits {

/// Returns an event of the last step as one line of a JSON Lines trace, without the newline.
std::string traceEvent(const World& world, const Event& event);

/// Returns the world's current state as one line of a JSON Lines trace, without the newline. `detail` adds blackboards
/// and perception records.
std::string traceFrame(const World& world, bool detail = false);

/// An event formatter for a human-readable log. It suppresses events that repeat one that it has just formatted, so use
/// one instance for each world.
class Storyteller {
public:
    /// Returns a sentence such as `Guard spots Player`, or an empty string if the event is suppressed. The text is safe
    /// to print on a terminal. Its wording may change between releases.
    std::string tell(const World& world, const Event& event);

private:
    struct LastHeard {
        Entity who;
        Symbol kind;
        Duration time;
    };
    std::map<Entity, LastHeard> lastHeard_;
};

/// The result of `explainSight`: why one entity currently does or does not see another.
struct SightReport {
    /// `inView`, or else the first test that failed, in this order. The numeric values are stable. Later releases may
    /// add values.
    enum class Verdict : std::uint8_t {
        /// The target passes every test. The watcher may not be fully aware of it yet: see `awareness`.
        inView = 0,
        /// The watcher has no sense of sight, or does not exist.
        noEyes = 1,
        /// The watcher is dead, dormant or deactivated.
        inactive = 2,
        /// The target is not perceivable, is invisible, does not exist or is the watcher itself.
        invisible = 3,
        /// The watcher's team relations and engagement rules make it ignore the target.
        ignored = 4,
        /// The target is outside the watcher's `Leash`.
        outsideTerritory = 5,
        /// The target is beyond the watcher's sight range.
        tooFar = 6,
        /// The target is outside the watcher's field of view.
        outsideCone = 7,
        /// There is no line of sight.
        blocked = 8,
        /// The light on the target is below the watcher's threshold.
        tooDark = 9,
    };

    Verdict verdict = Verdict::noEyes;
    /// The verdict as a sentence, such as `Hedge is in the way`.
    std::string text;

    // The measurements below are filled in even if an earlier test has failed, provided that the watcher has sight and
    // the target is another perceivable entity.

    /// The distance to the target, in metres.
    float distance = 0;
    /// The watcher's sight range at the target's angle, in metres. If no view cone covers that angle, its longest
    /// range.
    float range = 0;
    /// The horizontal angle between the watcher's facing and the target, in degrees.
    float angle = 0;
    /// The largest such angle at which the watcher sees at that distance, in degrees.
    float widestAngle = 0;
    /// The point at which the line of sight is blocked, if it is.
    std::optional<Vec3> blockedAt;
    /// The obstacle that blocks the line of sight. Null if nothing does, or if the static level geometry does.
    Entity blocker;
    /// The light level at the target's chest, from 0 to 1.
    float light = 1;
    /// The light level that the watcher requires, or 0 if it requires none at that distance.
    float lightNeeded = 0;
    /// The watcher's awareness of the target at its last sight update, from 0 to 1.
    float awareness = 0;
};

/// Runs each sight test of `watcher` against `target`, and returns the results. It uses the game's `rays` and `light`
/// callbacks if it has them.
SightReport explainSight(const World& world, Entity watcher, Entity target);

/// A top-down SVG plot of a run: the level, trails coloured by state, sightings, noises and a legend.
class Picture {
public:
    explicit Picture(std::string title);
    Picture(Picture&& other) noexcept;
    Picture& operator=(Picture&& other) noexcept;
    ~Picture();

    /// Samples the world. Call it before the first step and after each step. Memory use is bounded, because a long run
    /// is downsampled.
    void record(const World& world);
    /// Returns the SVG document for everything recorded so far. `world` must be the world that was recorded.
    [[nodiscard]] std::string svg(const World& world) const;

    struct Record;

private:
    std::unique_ptr<Record> record_;
};

} // namespace wits
