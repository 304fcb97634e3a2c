// Finds a way on which no guard sees the player. The search is safe interval path planning (SIPP; Phillips and
// Likhachev, 2011) over the times at which each place is exposed. A bot then walks the result, to prove it.
#pragma once

#include "playtest/audit/coverage.hpp"

namespace wits::playtest {

/// Returns how long coverage must be measured to leave time for sneaking to `goal`. Fails if no path leads there.
Result<Duration> timeToSneak(const AuditScene& scene, Vec3 goal);

/// Returns a route from the player's start on which a bot went unnoticed, or an empty one.
std::vector<Audit::Waypoint> findUnseenRoute(const AuditScene& scene, const Coverage& coverage, Vec3 goal);

std::vector<std::byte> recordUnseenRoute(const AuditScene& scene, std::span<const Audit::Waypoint> route);

} // namespace wits::playtest
