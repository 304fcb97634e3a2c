#include "playtest/audit/report_maps.hpp"

#include "inspect/display_name.hpp"
#include "inspect/draw_level.hpp"
#include "playtest/npcs.hpp"

#include <fmt/format.h>

namespace wits::playtest {
namespace {

constexpr std::size_t maxNamedCharacters = 40;
constexpr std::string_view labelStyle = R"(class="label")";

level::Aabb mapBounds(const World& world) {
    level::Aabb bounds = inspect::levelBounds(world);
    for (const Body& body : world.bodies()) {
        if (body.radius > 0) bounds.include(body.position);
    }
    return bounds;
}

} // namespace

ReportMaps::ReportMaps(const AuditScene& scene)
    : scene_(scene), world_(scene.makeWorld(scene.firstSeed(), AuditScene::Control::scene)),
      projection_(inspect::fitProjection(mapBounds(world_))) {
    projection_.corner.y = projection_.corner.x; // A map has no title above it.
}

std::string ReportMaps::definitions() const {
    inspect::Svg svg;
    inspect::drawLevel(svg, projection_, world_);
    return fmt::format(R"(<svg class="definitions" aria-hidden="true"><defs><g id="level">{}</g></defs></svg>)",
                       svg.elements());
}

std::string ReportMaps::wrap(const inspect::Svg& overlay) const {
    const inspect::Pixel size{projection_.size().x + 2 * projection_.corner.x,
                              projection_.size().y + projection_.corner.y + 30};
    return fmt::format(R"(<svg class="map" role="img" viewBox="0 0 {:.0f} {:.0f}"><use href="#level"/>{}</svg>)",
                       size.x, size.y, overlay.elements());
}

void ReportMaps::drawCharacters(inspect::Svg& svg) const {
    std::vector<Entity> characters = playersIn(world_);
    const std::size_t players = characters.size();
    std::ranges::copy(npcsIn(world_), std::back_inserter(characters));
    const bool named = characters.size() <= maxNamedCharacters;
    for (std::size_t index = 0; index < characters.size(); ++index) {
        const inspect::Pixel at = projection_(world_.body(characters[index])->position);
        svg.circle(at, named ? 5 : 2, index < players ? R"(class="player")" : R"(class="npc")");
        if (named || index == 0)
            svg.text({at.x, at.y - 9}, inspect::displayName(world_, characters[index]), labelStyle);
    }
}

void ReportMaps::drawRoute(inspect::Svg& svg, std::span<const Audit::Waypoint> route) const {
    std::vector<inspect::Pixel> points;
    for (const Audit::Waypoint& each : route) points.push_back(projection_(each.position));
    svg.line(points, R"(class="route")");
    for (std::size_t index = 1; index < route.size(); ++index) {
        if (route[index].position != route[index - 1].position ||
            route[index].time - route[index - 1].time < Duration::seconds(2))
            continue;
        svg.circle(points[index], 4, R"(class="wait")");
        svg.text({points[index].x, points[index].y + 18},
                 fmt::format("wait until {:.0f} s", route[index].time.inSeconds()), labelStyle);
    }
}

std::string ReportMaps::findings(const Audit& audit, std::optional<Vec3> goal) const {
    inspect::Svg svg;
    if (!audit.unseenRoute.empty()) drawRoute(svg, audit.unseenRoute);
    drawCharacters(svg);
    if (goal) {
        svg.circle(projection_(*goal), 7, R"(class="wait")");
        svg.text({projection_(*goal).x, projection_(*goal).y - 11}, "Goal", labelStyle);
    }
    std::vector<inspect::Pixel> markers;
    for (const Finding& finding : audit.findings) {
        const inspect::Pixel at = projection_(finding.blunder.position);
        if (finding.botPosition) {
            svg.line(at, projection_(*finding.botPosition), R"(class="to-bot")");
            svg.circle(projection_(*finding.botPosition), 4, R"(class="bot")");
        }
        // A marker that would cover another is moved along.
        inspect::Pixel marker = at;
        const auto overlaps = [&](inspect::Pixel other) {
            return std::abs(other.x - marker.x) < 20 && std::abs(other.y - marker.y) < 20;
        };
        while (std::ranges::any_of(markers, overlaps)) marker.x += 21;
        markers.push_back(marker);
    }
    for (std::size_t index = 0; index < markers.size(); ++index) {
        svg.raw(fmt::format(R"(<a href="#finding-{}"><title>{}</title>)", index + 1,
                            inspect::escapeMarkup(audit.findings[index].blunder.text)));
        svg.circle(markers[index], 11, R"(class="finding")");
        svg.text({markers[index].x, markers[index].y + 4.5F}, std::to_string(index + 1), R"(class="number")");
        svg.raw("</a>");
    }
    return wrap(svg);
}

std::string ReportMaps::heat(std::span<const HeatClass> classes,
                             const std::function<std::optional<float>(std::size_t)>& valueOf) const {
    const GroundSurvey& ground = *scene_.ground();
    // The height and the class of the highest sample in each cell, by row and then by column.
    std::map<std::pair<int, int>, std::pair<float, std::size_t>> cells;
    for (std::size_t sample = 0; sample < ground.points().size(); ++sample) {
        const std::optional<float> value = valueOf(sample);
        if (!value) continue;
        const auto heatClass = static_cast<std::size_t>(
            std::ranges::lower_bound(classes, *value, {}, &HeatClass::limit) - classes.begin());
        const std::pair entry(ground.points()[sample].y, std::min(heatClass, classes.size() - 1));
        auto& highest = cells.try_emplace({ground.cellOf(sample).z, ground.cellOf(sample).x}, entry).first->second;
        highest = std::max(highest, entry);
    }
    // Each class is one path, made of horizontal runs of cells.
    std::vector<std::string> paths(classes.size());
    for (auto cell = cells.begin(); cell != cells.end();) {
        const auto [z, x] = cell->first;
        const std::size_t heatClass = cell->second.second;
        int width = 0;
        for (; cell != cells.end() && cell->first == std::pair(z, x + width) && cell->second.second == heatClass;
             ++cell)
            ++width;
        paths[heatClass] += fmt::format("M{} {}h{}v1H{}z", x, z, width, x);
    }
    inspect::Svg svg;
    const inspect::Pixel corner = projection_(ground.layout().corner);
    for (std::size_t index = 0; index < classes.size(); ++index) {
        svg.raw(fmt::format(
            R"x(<path class="heat" transform="translate({:.1f} {:.1f}) scale({:.4f})" fill="{}" d="{}"/>)x", corner.x,
            corner.y, ground.layout().cellSize * projection_.scale, classes[index].colour, paths[index]));
    }
    return wrap(svg);
}

} // namespace wits::playtest
