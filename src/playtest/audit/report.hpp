#pragma once

#include "playtest/audit/coverage.hpp"

namespace wits::playtest {

/// Returns an audit as one HTML page, which has no scripts and loads nothing. `coverage` is null if the scene has no
/// ground.
std::string writeReport(const AuditScene& scene, const AuditSettings& settings, const Audit& audit,
                        const Coverage* coverage, const Diagnostics& warnings);

} // namespace wits::playtest
