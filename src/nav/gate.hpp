#pragma once

#include "nav/ground_nav.hpp"

namespace wits::nav {

/// A way between two pieces of ground, for one class of agent. Each piece's walkable area stops an agent's radius short
/// of its edge, so a gate is a rectangle that bridges the strip between them. For a link it is a line.
struct Gate {
    /// The gate's side on each piece, where the agent can stand: a start, and the vector to the other end.
    std::array<Vec3, 2> starts;
    std::array<Vec3, 2> spans{};
    /// The horizontal unit vector from the first side to the second.
    Vec3 across{};
    /// The radius of the agent that it was measured for. A narrower one has more room to the left and right.
    float radius = 0;
    /// The region of each side in its piece.
    std::array<std::optional<GroundNav::Region>, 2> regions{};

    /// The part of a segment that is inside a gate, as fractions of its length.
    struct Overlap {
        float begin;
        float end;
    };

    [[nodiscard]] Vec3 pointOn(std::size_t side, float fraction) const { return starts[side] + spans[side] * fraction; }
    /// Returns the fraction of the gate's width at which a path between two points best crosses it.
    [[nodiscard]] float crossingBetween(Vec3 from, Vec3 to) const;
    /// Returns the gate's nearest point as seen from above, at the gate's own height.
    [[nodiscard]] Vec3 nearestTo(Vec3 point, float agentRadius) const;
    [[nodiscard]] bool contains(Vec3 point, float agentRadius) const;
    /// Ignores heights.
    [[nodiscard]] std::optional<Overlap> overlapWith(Vec3 from, Vec3 to, float agentRadius) const;

private:
    [[nodiscard]] Vec3 along() const { return {across.z, 0, -across.x}; }
    /// Returns the gate as a box whose X runs along it and whose Z runs across it, from `starts[0]`.
    [[nodiscard]] level::Aabb localBox(float agentRadius) const;
    [[nodiscard]] Vec3 toLocal(Vec3 point) const {
        return {dot(point - starts[0], along()), 0, dot(point - starts[0], across)};
    }
};

/// Returns the part of a segment that is inside a box, as seen from above.
std::optional<Gate::Overlap> overlapOf(const level::Aabb& box, Vec3 from, Vec3 to);

/// Returns the gates where two pieces of ground meet within `region`. Their regions are not set.
std::vector<Gate> findGates(std::array<GroundNav*, 2> pieces, const level::Aabb& region, const AgentProfile& agent);

} // namespace wits::nav
