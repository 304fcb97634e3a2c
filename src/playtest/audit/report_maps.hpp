#pragma once

#include "inspect/svg.hpp"
#include "playtest/audit/coverage.hpp"

namespace wits::playtest {

/// One class of a heat map: the values up to `limit` that no earlier class takes.
struct HeatClass {
    float limit;
    std::string_view colour;
    std::string_view label;
};

/// Draws the maps of a report, as SVG elements for an HTML page.
class ReportMaps {
public:
    explicit ReportMaps(const AuditScene& scene);

    /// Returns the level's drawing, which the page must contain once. Every map refers to it.
    [[nodiscard]] std::string definitions() const;
    /// Returns a map with the characters, the numbered findings, and the goal and the way to it.
    [[nodiscard]] std::string findings(const Audit& audit, std::optional<Vec3> goal) const;
    /// Returns a map of the samples for which `valueOf` has a value. Upper storeys cover lower ones.
    [[nodiscard]] std::string heat(std::span<const HeatClass> classes,
                                   const std::function<std::optional<float>(std::size_t sample)>& valueOf) const;

private:
    [[nodiscard]] std::string wrap(const inspect::Svg& overlay) const;
    void drawCharacters(inspect::Svg& svg) const;
    void drawRoute(inspect::Svg& svg, std::span<const Audit::Waypoint> route) const;

    const AuditScene& scene_;
    World world_;
    inspect::MapProjection projection_;
};

} // namespace wits::playtest
