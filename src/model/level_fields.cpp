// The field tables of the ground.
#include "core/limits.hpp"
#include "model/component_fields.hpp"

#include <fmt/core.h>

namespace wits {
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

} // namespace

void describe(Fields& f, Navigation& navigation) {
    GridRows rows{navigation.rows};
    f.add("rows", rows, "Strings of . (open) and # (blocked), one for each row along Z");
    f.add("size", navigation.size, "An open floor centred on the origin");
    f.add("cellSize", navigation.cellSize, "The side of a cell", between(0.01, 1'000, "m"));
    f.add("originX", navigation.originX, "The centre of the first cell", between(-16'384, 16'384, "m"));
    f.add("originZ", navigation.originZ, "The centre of the first cell", between(-16'384, 16'384, "m"));

    const std::string tooLarge = fmt::format("is past the limit of {} cells a grid side", limits::gridSide);
    const std::size_t side = navigation.rows.empty() ? 0 : std::max(navigation.rows.size(), navigation.rows[0].size());
    f.require(side <= limits::gridSide, "rows", tooLarge);
    if (!navigation.size || f.failed()) return;
    const Vec3 size = *navigation.size;
    f.require(navigation.rows.empty(), "size", "cannot be given together with \"rows\"");
    f.require(size.x > 0 && size.z > 0, "size", "must be more than 0 along both x and z");
    f.require(std::max(size.x, size.z) / navigation.cellSize.value_or(0.5F) <= limits::gridSide, "size",
              tooLarge + "; give a larger \"cellSize\"");
}

} // namespace wits
