// The field tables of the level geometry and its navigation settings.
#include "core/field_pass.hpp"
#include "core/geometry.hpp"
#include "core/limits.hpp"
#include "model/component_fields.hpp"

#include <fmt/format.h>

#include <set>

namespace wits::inline model {
namespace {

struct GridRows {
    std::vector<std::string>& rows;
};

struct GridRow {
    std::string& cells;
    const std::string& first;
};

void describe(Fields& f, GridRow& row) {
    describe(f, row.cells);
    if (f.failed() || f.output() != nullptr) return;
    if (const std::size_t odd = row.cells.find_first_not_of(".#"); odd != std::string::npos) {
        f.fail(fmt::format(R"(has something other than "." or "#" at cell {})", odd + 1));
    } else if (row.cells.size() != row.first.size() && !row.first.empty()) {
        f.fail(fmt::format("has {} cells, but the first row has {}", row.cells.size(), row.first.size()));
    } else if (row.cells.empty()) {
        f.fail("has no cells");
    }
}

void describe(Fields& f, GridRows& grid) {
    if (const Json* input = f.input()) {
        if (!f.expect(Json::Type::array, "a list")) return;
        f.require(!input->items().empty(), {}, "must hold at least one row");
        grid.rows.assign(input->items().size(), {});
    }
    for (std::size_t index = 0; index < grid.rows.size(); ++index) {
        GridRow row{grid.rows[index], grid.rows.front()};
        f.item(index, row);
    }
}

/// Rows of heights. There may be millions, so a pass that only validates does not create a field for each.
struct GridHeights {
    std::vector<std::vector<float>>& rows;
};

void describe(Fields& f, GridHeights& grid) {
    if (f.input() != nullptr || (f.output() != nullptr && !grid.rows.empty())) describe(f, grid.rows);
    if (f.failed() || f.output() != nullptr) return;
    f.require(f.input() == nullptr || !grid.rows.empty(), {}, "must hold at least one row");
    const auto isHeight = [](float height) { return std::abs(height) <= worldExtent; };
    for (std::size_t index = 0; index < grid.rows.size() && !f.failed(); ++index) {
        const std::vector<float>& row = grid.rows[index];
        if (row.empty() || row.size() != grid.rows.front().size()) {
            f.fail(fmt::format("must have rows of one length, and none empty, but row {} has {} heights", index + 1,
                               row.size()));
        } else if (!std::ranges::all_of(row, isHeight)) {
            f.fail(fmt::format("has a height in row {} that is not within {} m of 0", index + 1, worldExtent));
        }
    }
}

/// The agent radii to bake for. In JSON, one number or a list.
struct AgentRadii {
    std::vector<float>& radii;
};

void describe(Fields& f, AgentRadii& agents) {
    if (f.input() != nullptr && !f.input()->is(Json::Type::array)) {
        agents.radii.resize(1);
        describe(f, agents.radii.front());
        return;
    }
    describe(f, agents.radii);
    f.require(!agents.radii.empty() && agents.radii.size() <= 16, {}, "must hold from 1 to 16 radii");
}

template <class Rows>
std::size_t longerSide(const Rows& rows) {
    return rows.empty() ? 0 : std::max(rows.size(), rows.front().size());
}

void checkGrid(Fields& f, const Navigation& navigation) {
    const std::string tooLarge = fmt::format("is past the limit of {} cells a grid side", limits::gridSide);
    f.require(longerSide(navigation.rows) <= limits::gridSide, "rows", tooLarge);
    f.require(longerSide(navigation.heights) <= limits::gridSide, "heights", tooLarge);
    if (!navigation.walls.empty() && longerSide(navigation.rows) > limits::gridSide / 2)
        f.fail(fmt::format("has thin walls, and so is past the limit of {} cells a grid side", limits::gridSide / 2));
    if (!navigation.size || f.failed()) return;
    const Vec3 size = *navigation.size;
    f.require(navigation.rows.empty(), "size", "cannot be given together with \"rows\"");
    f.require(size.x > 0 && size.z > 0, "size", "must be more than 0 along both x and z");
    f.require(std::max(size.x, size.z) / navigation.cellSize.value_or(0.5F) <= limits::gridSide, "size",
              tooLarge + "; give a larger \"cellSize\"");
}

/// Returns why a navmesh cannot be baked from the triangles, or an empty string if it can.
std::string bakeError(const Navigation& navigation) {
    if (WITS_NAVMESH == 0) return "needs a navmesh, but this Wits was built with WITS_NAVMESH off";
    if (navigation.triangles.size() > limits::triangles)
        return fmt::format("is past the limit of {} million triangles", limits::triangles / 1'000'000);
    if (!navigation.triangleAreas.empty() && navigation.triangleAreas.size() != navigation.triangles.size())
        return fmt::format("has {} triangles, but {} area tags", navigation.triangles.size(),
                           navigation.triangleAreas.size());
    std::set<std::string_view> tags{""};
    for (const Symbol tag : navigation.triangleAreas) tags.insert(tag.text());
    if (tags.size() > limits::triangleAreaTags + 1)
        return fmt::format("is past the limit of {} different area tags", limits::triangleAreaTags);
    Vec3 low = navigation.triangles.front().front();
    Vec3 high = low;
    bool hasArea = false;
    for (const auto& [a, b, c] : navigation.triangles) {
        for (const Vec3 corner : {a, b, c}) {
            if (!(std::abs(corner.x) <= worldExtent && std::abs(corner.y) <= worldExtent &&
                  std::abs(corner.z) <= worldExtent))
                return fmt::format(R"(has a corner that is not within {} m of the origin; is its "scale" right?)",
                                   worldExtent);
            low = componentMin(low, corner);
            high = componentMax(high, corner);
        }
        hasArea = hasArea || cross(b - a, c - a) != Vec3{};
    }
    if (!hasArea) return "has no triangle with any area";
    const float side = std::max(high.x - low.x, high.z - low.z);
    if (side / navigation.cellSize.value_or(limits::maxVoxelSize) <= limits::gridSide) return {};
    return fmt::format(
        R"(is {:.0f} m across, which is past the limit of {} cells a grid side; give a smaller "scale" or a larger "cellSize")",
        side, limits::gridSide);
}

} // namespace

void describe(Fields& f, MeshLink& link) {
    f.need("from", link.from, "The start of the off-mesh link");
    f.need("to", link.to, "The end of the off-mesh link");
    f.add("twoWay", link.twoWay, "Whether the link can be traversed in both directions");
    if (f.output() == nullptr || link.tag) f.add("tag", link.tag, "The kind of link; by default `link`");
}

void describe(Fields& f, AutoLinks& limits) {
    f.add("maxDrop", limits.maxDrop, "The highest ledge that a body drops from", between(0, 100, "m"));
    f.add("maxJump", limits.maxJump, "The widest gap that a body jumps over", between(0, 20, "m"));
}

void describe(Fields& f, ThinWall& wall) {
    f.need("from", wall.from, "One end of the wall, at a corner of a cell");
    f.need("to", wall.to, "The other end");
    f.require(std::min(std::abs(wall.from.x - wall.to.x), std::abs(wall.from.z - wall.to.z)) < 1e-3F || f.failed(), {},
              "must run along X or along Z");
}

void describe(Fields& f, Navigation& navigation) {
    GridRows rows{navigation.rows};
    GridHeights heights{navigation.heights};
    AgentRadii radii{navigation.agentRadius};
    f.add("rows", rows, "A grid: strings of . (open) and # (blocked), one for each row along Z");
    f.add("size", navigation.size, "The size of a flat, open floor centred on the origin");
    f.add("cellSize", navigation.cellSize, "The side of a grid cell or navmesh voxel", between(0.01, 1'000, "m"));
    f.add("originX", navigation.originX, "The X coordinate of the first cell's centre", between(-16'384, 16'384, "m"));
    f.add("originZ", navigation.originZ, "The Z coordinate of the first cell's centre", between(-16'384, 16'384, "m"));
    f.add("heights", heights, "A heightfield: lists of heights in metres, one for each row along Z");
    f.add("maxSlope", navigation.maxSlope, "The steepest walkable slope", between(0, 90, "degrees"));
    f.add("agentRadius", radii, "The agent radius to bake a navmesh for, or a list of radii", between(0, 50, "m"));
    f.add("agentHeight", navigation.agentHeight, "The headroom that an agent needs on a navmesh",
          between(0.1, 12, "m"));
    f.add("maxClimb", navigation.maxClimb, "The highest step that an agent can climb on a navmesh",
          between(0, 12, "m"));
    f.add("links", navigation.links, "Off-mesh links on a navmesh, such as jumps and ladders");
    if (f.output() == nullptr || !navigation.walls.empty())
        f.add("walls", navigation.walls, "Thin walls along the edges between the cells of a grid");
    if (f.output() == nullptr || navigation.autoLinks)
        addSwitchable(f, "autoLinks", navigation.autoLinks, "Generates `drop` and `jump` links at a mesh's ledges");
    if (f.output() != nullptr) return;

    checkGrid(f, navigation);
    const std::array given{!navigation.rows.empty() || navigation.size, !navigation.heights.empty(),
                           !navigation.triangles.empty()};
    f.require(std::ranges::count(given, true) <= 1 || f.input() != nullptr, {},
              R"(can have only one of "rows", "size", "heights" and "triangles")");
    const bool hasMesh =
        !navigation.triangles.empty() || (f.input() != nullptr && !(*f.input())["mesh"].is(Json::Type::null));
    f.require(hasMesh || navigation.links.empty(), "links", "can only be given with a mesh");
    f.require(hasMesh || !navigation.autoLinks, "autoLinks", "can only be given with a mesh");
    const bool hasRows = !navigation.rows.empty() || (f.input() != nullptr && f.input()->find("map") != nullptr);
    f.require(hasRows || navigation.walls.empty(), "walls", R"(can only be given with "rows" or "map")");
    f.require(hasMesh || navigation.triangleAreas.empty(), {}, "has area tags, but no triangles");
    if (navigation.triangles.empty() || f.failed()) return;
    if (const std::string why = bakeError(navigation); !why.empty()) f.report(Severity::error, {}, "the mesh " + why);
}

} // namespace wits::inline model
