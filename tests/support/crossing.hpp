// Crowds that cross from one room to another: the doorway and the bridge.
#pragma once

#include "core/random.hpp"
#include "wits/world.hpp"

#include <functional>

namespace wits {

/// Two rooms of 20 x 20 m, either side of a wall across x = 0 that has one gap.
class Crossing {
public:
    struct Plan {
        float gap = 2;
        float wallDepth = 1;
        int eastward = 100;
        int westward = 0;
        std::uint64_t seed = 1;
        double hz = 30;
    };
    struct Outcome {
        /// The time until the last agent has left the gap for the far room; infinity if that took over 300 s.
        double seconds = HUGE_VAL;
        int arrived = 0;
        int stuck = 0;
        float worstOverlap = 0;
        float topSpeed = 0;
        /// The minimum distance from any agent's centre to a wall.
        float minClearance = 99;
    };

    explicit Crossing(const Plan& plan)
        : world(*World::create({.size = Vec3{40 + plan.wallDepth, 0, 20}})), plan_(plan), random_(plan.seed) {
        const float half = (20 - plan.gap) / 4;
        for (const float side : {-1.F, 1.F}) {
            world.send(Spawn{{.transform = {{0, 1, side * (10 - half)}},
                              .components = {component::PhysicsBody{{.halfExtents = {plan.wallDepth / 2, 1, half}}}}}});
        }
        std::vector<Vec3> starts;
        std::vector<Vec3> goals;
        for (int count = 0; count < plan.eastward + plan.westward; ++count) {
            const float way = count < plan.eastward ? 1 : -1;
            const Entity body =
                world.send(Spawn{{.transform = {scatter(starts, -way)}, .components = {component::Body{}}}}).entity;
            world.send(Walk{body, scatter(goals, way)});
            nav_.push_back(way);
        }
    }

    /// Runs until all agents have arrived.
    Outcome run(const std::function<void()>& afterEachStep = {}) {
        Outcome outcome;
        while ((outcome.arrived < std::ssize(nav_) || std::isinf(outcome.seconds)) && outcome.stuck == 0 &&
               world.now() < Duration::seconds(300)) {
            world.step(Duration::hz(plan_.hz));
            outcome.arrived += static_cast<int>(std::ranges::count(world.events(), EventType::arrived, &Event::type));
            outcome.stuck += static_cast<int>(std::ranges::count(world.events(), EventType::stuck, &Event::type));
            measure(outcome);
            if (afterEachStep) afterEachStep();
        }
        return outcome;
    }

    World world;

private:
    Vec3 scatter(std::vector<Vec3>& taken, float side) {
        while (true) {
            const Vec3 place{side * (plan_.wallDepth / 2 + random_.between(2, 19)), 0, random_.between(-9, 9)};
            if (std::ranges::all_of(taken, [&](Vec3 other) { return length(other - place) > 1; }))
                return taken.emplace_back(place);
        }
    }

    void measure(Outcome& outcome) const {
        const std::span<const Body> bodies = world.bodies();
        bool allThrough = true;
        for (std::size_t index = 0; index < nav_.size(); ++index) {
            const Vec3 at = bodies[index].position;
            allThrough = allThrough && at.x * nav_[index] > plan_.wallDepth / 2;
            outcome.topSpeed = std::max(outcome.topSpeed, length(bodies[index].velocity));
            const Vec3 fromWall{std::max(0.F, std::abs(at.x) - plan_.wallDepth / 2), 0,
                                std::max(0.F, plan_.gap / 2 - std::abs(at.z))};
            outcome.minClearance = std::min({outcome.minClearance, length(fromWall), 10 - std::abs(at.z)});
            for (const Body& other : bodies.first(index)) {
                const float x = at.x - other.position.x;
                const float z = at.z - other.position.z;
                if (x * x + z * z < 0.64F)
                    outcome.worstOverlap = std::max(outcome.worstOverlap, 0.8F - std::sqrt(x * x + z * z));
            }
        }
        if (allThrough) outcome.seconds = std::min(outcome.seconds, world.now().inSeconds());
    }

    Plan plan_;
    Random random_;
    std::vector<float> nav_;
};

} // namespace wits
