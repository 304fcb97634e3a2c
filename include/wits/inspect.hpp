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
