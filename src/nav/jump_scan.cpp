#include "nav/jump_scan.hpp"

#include "nav/frontier.hpp"

namespace wits::nav {

template <int X, int Z>
inline void JumpScan::straight(level::Cell from) {
    using enum Heading;
    constexpr int step = X + Z;
    constexpr Heading heading = X != 0 ? (X > 0 ? east : west) : (Z > 0 ? south : north);
    const JumpLines& lines = X != 0 ? grid_.rows() : grid_.columns();
    const int at = X != 0 ? from.x : from.z;
    const int line = X != 0 ? from.z : from.x;
    const int stop = lines.jump<step>(at, line);
    int distance = (stop - at) * step;
    work_ += 1 + distance / cellsPerUnit;
    level::Cell& corner = step > 0 ? reach_.high : reach_.low;
    int& edge = X != 0 ? corner.x : corner.z;
    edge = step > 0 ? std::max(edge, stop) : std::min(edge, stop);

    const int toGoal = ((X != 0 ? goal_.x : goal_.z) - at) * step;
    if (line == (X != 0 ? goal_.z : goal_.x) && toGoal > 0 && toGoal <= distance) {
        distance = toGoal;
    } else if (!lines.open.get(stop, line)) {
        return;
    }
    found_({from.x + X * distance, from.z + Z * distance}, heading);
}

template <int X, int Z>
void JumpScan::diagonal() {
    using enum Heading;
    const level::BitGrid& open = grid_.open();
    level::Cell at = origin_;
    for (int steps = 1; open.get(at.x + X, at.z) && open.get(at.x, at.z + Z) && open.get(at.x + X, at.z + Z); ++steps) {
        at = {at.x + X, at.z + Z};
        if (at == goal_) {
            found_(at, everywhere);
            return;
        }
        straight<X, 0>(at);
        straight<0, Z>(at);
        if (steps % 8 == 0 && static_cast<std::uint64_t>(steps) * diagonalCost + octileCost(at, goal_) > bound_) {
            found_(at, X > 0 ? (Z > 0 ? southEast : northEast) : (Z > 0 ? southWest : northWest));
            return;
        }
    }
}

/// Jumps straight ahead, and around each corner that the jump to the origin has just passed.
template <int X, int Z>
void JumpScan::continueToward() {
    const level::BitGrid& open = grid_.open();
    const auto [x, z] = origin_;
    straight<X, Z>(origin_);
    if (open.get(x + Z, z + X) && !open.get(x + Z - X, z + X - Z)) {
        straight<Z, X>(origin_);
        diagonal<X + Z, Z + X>();
    }
    if (open.get(x - Z, z - X) && !open.get(x - Z - X, z - X - Z)) {
        straight<-Z, -X>(origin_);
        diagonal<X - Z, Z - X>();
    }
}

void JumpScan::run(Heading heading) {
    switch (heading) {
    case Heading::east: continueToward<1, 0>(); break;
    case Heading::west: continueToward<-1, 0>(); break;
    case Heading::south: continueToward<0, 1>(); break;
    case Heading::north: continueToward<0, -1>(); break;
    case Heading::southEast: diagonal<1, 1>(); break;
    case Heading::northEast: diagonal<1, -1>(); break;
    case Heading::southWest: diagonal<-1, 1>(); break;
    case Heading::northWest: diagonal<-1, -1>(); break;
    default:
        straight<1, 0>(origin_);
        straight<-1, 0>(origin_);
        straight<0, 1>(origin_);
        straight<0, -1>(origin_);
        diagonal<1, 1>();
        diagonal<1, -1>();
        diagonal<-1, 1>();
        diagonal<-1, -1>();
    }
}

} // namespace wits::nav
