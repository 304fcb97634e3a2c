// A position query as it runs: its targets have been turned into positions, so it is plain data that can be saved.
#pragma once

#include "core/curve.hpp"
#include "core/geometry.hpp"
#include "wits/preset.hpp"

namespace wits::brain {

/// Where a query's points come from. Distances are in metres.
struct PointSource {
    enum class Shape : std::uint8_t { ring = 0, disc = 1, grid = 2, cover = 3, objects = 4, entities = 5 };
    /// The largest radius of a grid, in multiples of its spacing. It keeps a grid within `limits::queryPoints`.
    static constexpr float maxGridRadius = 36;

    Shape shape = Shape::ring;
    Vec3 centre;
    float radius = 10;
    /// The number of points in a ring or a disc.
    int count = 16;
    /// The direction of a ring's first point, and the largest angle from it of any other, in radians.
    float yaw = 0;
    float widest = 2 * pi;
    float spacing = 1;
    /// The position that cover must shield from.
    Vec3 threat;
    Symbol tag;
    Relation relation = Relation::hostile;
};

/// One filter or score. A test that is true or false has the value 1 or 0.
struct PointTest {
    /// In ascending order of cost, which is the order in which tests run.
    enum class Kind : std::uint8_t {
        distance = 0,
        angle = 1,
        height = 2,
        hazard = 3,
        allySpacing = 4,
        inLineOfFire = 5,
        visibleFrom = 6,
        canShoot = 7,
        light = 8,
        custom = 9,
        pathLength = 10,
        pathExposure = 11,
    };
    /// No value is further than this from 0.
    static constexpr float limit = 1e6F;

    Kind kind = Kind::distance;
    /// It is set for a test that was read from JSON.
    Symbol name;
    Vec3 of;
    /// The entity at `of`, if the NPC knows it.
    Entity who;
    Vec3 from;
    bool hasSubject = true;
    bool crouched = false;
    bool peeking = false;
    float min = -limit;
    float max = limit;
    float weight = 0;
    Curve curve;

    [[nodiscard]] bool isFilter() const { return min > -limit || max < limit; }
};

struct QueryPlan {
    PointSource source;
    std::vector<PointTest> tests;
};

void serialize(Columns<QueryPlan>& columns);

} // namespace wits::brain
