// What a game may do in place of the library. Put a `Host` in `WorldOptions`, and fill in only what the game has.
//
// Each provider but `jobs` is called from inside `World::step`, on the thread that steps, with a batch of questions to
// fill in. It must not use the world meanwhile. A `Recorder` keeps the answers, so a replay needs no host.
#pragma once

#include "wits/components.hpp"

#include <functional>
#include <span>

namespace wits {

struct Ray {
    Vec3 from;
    Vec3 to;
    Passage passage = Passage::sight;
    /// The answer. Characters' own bodies block nothing.
    bool blocked = false;
};

struct LightProbe {
    Vec3 point;
    /// The answer, from 0 to 1.
    float level = 1;
};

struct RouteRequest {
    Entity entity;
    Vec3 from;
    Vec3 to;
    float radius = 0;
    /// The answer: the corners after `from`, up to the goal. None, if it cannot be reached.
    std::vector<Vec3> corners;
    /// They end short of the goal, as near to it as can be reached.
    bool partial = false;
};

/// A blow, a shot, a burn or a heal that has reached someone, before their resistances.
struct Blow {
    Entity target;
    Entity by;
    Symbol damageType;
    /// Negative heals. The game may change it; 0 is a miss.
    float amount = 0;
};

/// Calls `job` once with each index below `count`, on any threads, and returns when all have returned.
using JobRunner = std::function<void(std::size_t count, const std::function<void(std::size_t index)>& job)>;

struct LogLine {
    enum class Level : std::uint8_t { debug = 0, info = 1, warning = 2, error = 3 };

    Level level = Level::info;
    /// What it is about, if that is a file.
    std::string file;
    std::uint32_t line = 0;
    /// It may quote a script or a name, and so hold any bytes.
    std::string text;
};

struct Host {
    /// Replaces the level's walls for sight, sound, touch and shots.
    std::function<void(std::span<Ray>)> rays;
    /// Replaces the scene's lights.
    std::function<void(std::span<LightProbe>)> light;
    /// Replaces the level's ground, so the world needs no `Navigation`. Bodies cut a corner only where `rays` says that
    /// they can walk, and only the game can keep a crowd from pushing one into a wall: see `movedBy`.
    std::function<void(std::span<RouteRequest>)> routes;
    /// For armour, critical hits and the like. To keep health itself, a game sets `health.keptBy`.
    std::function<void(std::span<Blow>)> damage;
    /// Spreads a large world's looks, thinks and moves over threads, with the same result as on one. With `rays`,
    /// `light` or `routes`, whatever may ask those stays on the thread that steps. See also `wits/threads.hpp`.
    JobRunner jobs;
    /// Told of each rejected command, reload and failure of a script or of the game's own code. Never during a replay.
    std::function<void(const LogLine&)> log;
};

} // namespace wits
