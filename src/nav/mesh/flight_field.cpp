#include "nav/mesh/flight_field.hpp"

#include "core/fixed_vector.hpp"
#include "wits/types.hpp"

#include <cstdlib>
#include <functional>
#include <utility>
#include <vector>

namespace wits::nav {
namespace {

class FlightLevels {
public:
    FlightLevels(const rcHeightfield& solid, FlightSize size)
        : solid_(solid), size_(size), bridged_(static_cast<std::size_t>(solid.width) * solid.height) {}

    /// Carries each floor's level across the columns that follow it along one line, if a like floor comes soon enough.
    void bridgeLine(int first, int stride) {
        for (int at = 0; at + 2 < solid_.width; ++at) {
            forEachFloor(first + at * stride, [&](int floor) {
                int end = at + 1;
                const int limit = std::min(at + size_.maxGap, solid_.width - 1);
                while (end < limit && !hasFloorNear(first + end * stride, floor) && isFree(first + end * stride, floor))
                    ++end;
                if (end == at + 1 || !hasFloorNear(first + end * stride, floor)) return;
                for (int over = at + 1; over < end; ++over)
                    bridged_[first + over * stride].insertSorted(floor, std::less());
            });
        }
    }

    /// Visits the floors of a column from the lowest up, leaving out those that the agent flies over from a lower one.
    template <class Visit>
    void forEachLevel(int column, Visit visit) const {
        FixedVector<int, 64> floors;
        forEachFloor(column, [&](int floor) { floors.insertSorted(floor, std::less()); });
        for (const int floor : bridged_[column]) floors.insertSorted(floor, std::less());
        int covered = -1;
        for (const int floor : floors) {
            if (floor <= covered) continue;
            visit(floor);
            covered = floor + size_.altitude + size_.height;
        }
    }

private:
    [[nodiscard]] bool isFree(int column, int floor) const {
        const int bottom = floor + size_.altitude;
        for (const rcSpan* span = solid_.spans[column]; span != nullptr; span = span->next) {
            if (std::cmp_greater(+span->smax, bottom) && std::cmp_less(+span->smin, bottom + size_.height))
                return false;
        }
        return true;
    }

    /// Visits the height of each floor above which the agent has room.
    template <class Visit>
    void forEachFloor(int column, Visit visit) const {
        for (const rcSpan* span = solid_.spans[column]; span != nullptr; span = span->next) {
            const auto floor = static_cast<int>(span->smax);
            if (span->area != RC_NULL_AREA && isFree(column, floor)) visit(floor);
        }
    }

    [[nodiscard]] bool hasFloorNear(int column, int height) const {
        bool found = false;
        forEachFloor(column, [&](int floor) { found = found || std::abs(floor - height) <= size_.climb; });
        return found;
    }

    const rcHeightfield& solid_;
    FlightSize size_;
    /// For each column, the lowest of the levels that are carried across it.
    std::vector<FixedVector<int, 5>> bridged_;
};

} // namespace

bool buildFlightField(rcContext& context, const rcHeightfield& solid, FlightSize size, rcHeightfield& levels) {
    const int side = solid.width - 2 * size.maxGap;
    const Vec3 inset = Vec3{1, 0, 1} * (static_cast<float>(size.maxGap) * solid.cs);
    const Vec3 low = Vec3{solid.bmin[0], solid.bmin[1], solid.bmin[2]} + inset;
    const Vec3 high = Vec3{solid.bmax[0], solid.bmax[1], solid.bmax[2]} - inset;
    if (!rcCreateHeightfield(&context, levels, side, side, &low.x, &high.x, solid.cs, solid.ch)) return false;

    FlightLevels flight(solid, size);
    for (int line = size.maxGap; line < size.maxGap + side; ++line) {
        flight.bridgeLine(line * solid.width, 1);
        flight.bridgeLine(line, solid.width);
    }
    bool added = true;
    for (int z = 0; z < side; ++z) {
        for (int x = 0; x < side; ++x) {
            flight.forEachLevel((z + size.maxGap) * solid.width + x + size.maxGap, [&](int floor) {
                const auto top = static_cast<unsigned short>(std::min(floor + size.altitude, RC_SPAN_MAX_HEIGHT));
                added = added && rcAddSpan(&context, levels, x, z, static_cast<unsigned short>(top - 1), top,
                                           RC_WALKABLE_AREA, 0);
            });
        }
    }
    return added;
}

} // namespace wits::nav
