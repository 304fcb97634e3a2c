// Telling people what a world did. All of it only reads.
#pragma once

#include "wits/world.hpp"

namespace wits {

/// An event of the last step as one line of a trace, without the line's end.
std::string traceEvent(const World& world, const Event& event);

/// The world as it stands, as one line of a trace. `detail` adds blackboards and spots.
std::string traceFrame(const World& world, bool detail = false);

/// Puts events into words, leaving out those that repeat what has just been said.
class Storyteller {
public:
    /// Such as `Guard spots Player`, safe to print on a terminal; or empty.
    std::string tell(const World& world, const Event& event);

private:
    struct LastHeard {
        Entity who;
        Symbol kind;
        Duration time;
    };
    std::map<Entity, LastHeard> lastHeard_;
};

/// Why one entity does or does not see another, as things stand.
struct SightReport {
    /// The first reason that applies, in this order. The numbers are fixed, and more may be added.
    enum class Verdict : std::uint8_t {
        inView = 0,
        noEyes = 1,
        inactive = 2,
        invisible = 3,
        ignored = 4,
        outsideTerritory = 5,
        tooFar = 6,
        outsideCone = 7,
        blocked = 8,
        tooDark = 9,
    };

    Verdict verdict = Verdict::noEyes;
    /// Such as `Hedge is in the way`.
    std::string text;

    // Each test is made even if an earlier one has failed.

    float distance = 0;
    /// How far it sees at that angle, or straight ahead if it does not see at that angle at all.
    float range = 0;
    /// From straight ahead, and the most at which it sees at that distance. In degrees.
    float angle = 0;
    float widestAngle = 0;
    /// Where the line to the target is stopped, and by which obstacle; by none, if it is the level's own ground.
    std::optional<Vec3> blockedAt;
    Entity blocker;
    float light = 1;
    /// 0 if it needs none, or needs none at that distance.
    float lightNeeded = 0;
    /// From 0 to 1: how sure its eyes were at its last look.
    float awareness = 0;
};

SightReport explainSight(const World& world, Entity watcher, Entity target);

/// A run seen from above: the level, trails coloured by state, sightings, noises and a legend.
class Picture {
public:
    explicit Picture(std::string title);
    Picture(Picture&& other) noexcept;
    Picture& operator=(Picture&& other) noexcept;
    ~Picture();

    /// Call before the first step and after each. Memory is bounded: a long run is thinned out.
    void record(const World& world);
    [[nodiscard]] std::string svg(const World& world) const;

    struct Record;

private:
    std::unique_ptr<Record> record_;
};

} // namespace wits
