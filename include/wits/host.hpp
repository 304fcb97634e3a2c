// Engine callbacks, with which a game replaces built-in services. Set only the ones that the game provides, and put the
// `Host` in `WorldOptions::host`.
//
// Each callback except `jobs` is called on the thread that is using the world, and must not use the world itself.
// Besides `World::step`, the queries `findPath` and `explainSight` and the debug view call them. A
// query callback receives a batch, which is valid only during the call, and fills in the results. If it throws, the
// exception is logged and the batch is used as it is. A `Recorder` stores the results, so a replay needs no callbacks.
#pragma once

#include "wits/components.hpp"

#include <functional>
#include <span>

namespace wits {

/// A raycast query between two points in world space.
struct Ray {
    Vec3 from;
    Vec3 to;
    /// The collision channel to test.
    Passage passage = Passage::sight;
    /// Output: whether anything blocks the segment. Characters' bodies must not count as blocking.
    bool blocked = false;
};

/// A query for the light level at a point.
struct LightProbe {
    Vec3 point;
    /// Output: from 0 (dark) to 1 (fully lit). Other values are clamped.
    float level = 1;
};

/// A pathfinding query.
struct RouteRequest {
    /// The entity that needs the path, or null for `World::findPath`.
    Entity entity;
    Vec3 from;
    Vec3 to;
    /// The radius of the entity's body, in metres.
    float radius = 0;
    /// Output: the path's corners, excluding `from` and including the goal. Leave it empty if the goal is unreachable.
    /// A path of more than 4,096 corners is truncated and treated as partial.
    std::vector<Vec3> corners;
    /// Output: true if the path ends short of the goal, at the nearest reachable point.
    bool partial = false;
};

/// Damage information: a melee hit, shot, hazard or heal that has reached its target, before resistances apply.
struct Blow {
    Entity target;
    /// The attacker, healer or hazard.
    Entity by;
    Symbol damageType;
    /// Input and output: the damage. A negative amount heals, and 0 is a miss.
    float amount = 0;
};

/// A parallel-for. It must call `job` once for each index below `count`, on any threads, and return when all calls have
/// finished.
using JobRunner = std::function<void(std::size_t count, const std::function<void(std::size_t index)>& job)>;

/// One log message.
struct LogLine {
    enum class Level : std::uint8_t { debug = 0, info = 1, warning = 2, error = 3 };

    Level level = Level::info;
    /// The file and line that the message refers to. Empty and 0 if there are none.
    std::string file;
    std::uint32_t line = 0;
    /// The message. It can quote scripts and names, so it can contain any bytes, including control characters.
    std::string text;
};

/// The engine callbacks. Where one is empty, Wits uses its built-in implementation. This type is unrelated to the
/// hosting peer of a multiplayer session.
struct Host {
    /// Performs raycasts for sight, hearing, touch and shots, instead of the level's geometry.
    std::function<void(std::span<Ray>)> rays;
    /// Computes light levels, instead of the scene's lights.
    std::function<void(std::span<LightProbe>)> light;
    /// Finds paths instead of the built-in pathfinding, so the world needs no `Navigation`. Bodies cut a corner only
    /// where `rays` reports `Passage::walk` as clear. Wits cannot then prevent a crowd from pushing a body into a wall,
    /// so the game should resolve collisions: see `component::Body::movedBy`.
    std::function<void(std::span<RouteRequest>)> routes;
    /// Adjusts damage before it is applied, as for armour or critical hits. To manage health entirely in the game, set
    /// `Health::keptBy` instead.
    std::function<void(std::span<Blow>)> damage;
    /// Runs the perception, decision making and movement of a large world in parallel. Results are identical for any
    /// number of threads. Work that can call `rays`, `light` or `routes` stays on the thread that calls `World::step`.
    /// `wits/threads.hpp` has a ready-made implementation.
    JobRunner jobs;
    /// Receives a message for each rejected command, hot reload, script failure and exception from the game's code. It
    /// is not called during a replay.
    std::function<void(const LogLine&)> log;
    /// Profiler hooks, called in pairs around each phase of a step. `phase` is a string literal, such as "sense", so a
    /// profiler may keep the pointer. An exception from either hook is ignored.
    std::function<void(const char* phase)> beginPhase;
    std::function<void(const char* phase)> endPhase;
};

} // namespace wits
