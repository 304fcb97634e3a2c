#include "nav/walkable_grid.hpp"

namespace wits::nav {

WalkableGrid::WalkableGrid(const GroundNav& nav, const AgentProfile& size)
    : nav_(nav), geometry_(nav.ground->geometry), height_(size.height), fly_(size.fly), cells_(geometry_.openCells()) {
    for (int z = 0; ignoresWalls() && z < cells_.height(); ++z) cells_.fill(z, 0, cells_.width() - 1, true);
    closeBlockedCells({{}, {cells_.width() - 1, cells_.height() - 1}});
}

void WalkableGrid::update(const level::Aabb& extent) {
    const level::CellRect changed = geometry_.layout().cellsOver(extent.low, extent.high);
    if (changed.empty()) return;
    for (int z = changed.low.z; z <= changed.high.z; ++z) {
        for (int x = changed.low.x; x <= changed.high.x; ++x)
            cells_.set(x, z, ignoresWalls() || geometry_.openCells().get(x, z));
    }
    closeBlockedCells(changed);
}

void WalkableGrid::closeBlockedCells(level::CellRect within) {
    // An agent on foot steps over what is lower than this, such as a floor slab.
    constexpr float stepHeight = 0.2F;
    const level::GridLayout& layout = geometry_.layout();
    const Vec3 halfCell{layout.cellSize / 2, 0, layout.cellSize / 2};
    const level::Aabb region{layout.centreOf(within.low), layout.centreOf(within.high)};
    nav_.forEachBlocker(region.grown(raised(halfCell, 1e9F)), [&](const level::Obb& box) {
        const level::CellRect under = layout.cellsOver(box.bounds().low, box.bounds().high);
        for (int z = std::max(under.low.z, within.low.z); z <= std::min(under.high.z, within.high.z); ++z) {
            for (int x = std::max(under.low.x, within.low.x); x <= std::min(under.high.x, within.high.x); ++x) {
                const Vec3 floor = raised(flat(layout.centreOf({x, z})), geometry_.heightAt(layout.centreOf({x, z})));
                const level::Aabb body{raised(floor, std::max(fly_, stepHeight)), raised(floor, fly_ + height_)};
                if (box.overlaps(body.grown(halfCell))) cells_.set(x, z, false);
            }
        }
    });
}

} // namespace wits::nav
