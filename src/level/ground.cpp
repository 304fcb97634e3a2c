#include "level/ground.hpp"

#include "core/envelope.hpp"
#include "core/random.hpp"
#include "level/sweep.hpp"

namespace wits {

Ground::Ground(const Navigation& navigation) {
    if (!navigation.rows.empty()) layRows(navigation);
    if (navigation.size) layFloor(navigation);
    hash_ = mix(hashBytes(std::as_bytes(std::span(&layout_, 1))), hashBytes(std::as_bytes(open_.words())));
}

void Ground::layRows(const Navigation& navigation) {
    const float cell = navigation.cellSize.value_or(1);
    layout_ = {{navigation.originX - cell / 2, 0, navigation.originZ - cell / 2},
               cell,
               static_cast<int>(navigation.rows.front().size()),
               static_cast<int>(navigation.rows.size())};
    open_ = BitGrid(layout_.width, layout_.height);
    for (int z = 0; z < layout_.height; ++z) {
        const std::string& row = navigation.rows[static_cast<std::size_t>(z)];
        for (std::size_t first = row.find('.'); first != std::string::npos;) {
            const std::size_t end = std::min(row.find('#', first), row.size());
            open_.fill(z, static_cast<int>(first), static_cast<int>(end) - 1, true);
            first = row.find('.', end);
        }
        hasWalls_ |= row.find('#') != std::string::npos;
    }
}

void Ground::layFloor(const Navigation& navigation) {
    const float cell = navigation.cellSize.value_or(0.5F);
    const Vec3 size = navigation.size.value_or(Vec3{});
    const int width = std::max(1, ceilToInt(size.x / cell - 1e-3F));
    const int height = std::max(1, ceilToInt(size.z / cell - 1e-3F));
    layout_ = {Vec3{static_cast<float>(width), 0, static_cast<float>(height)} * (-cell / 2), cell, width, height};
    open_ = BitGrid(width, height);
    for (int z = 0; z < height; ++z) open_.fill(z, 0, width - 1, true);
}

Extent Ground::extent() const {
    if (!hasGrid()) return {};
    return {layout_.toWorld(0, 0),
            layout_.toWorld(static_cast<float>(layout_.width), static_cast<float>(layout_.height))};
}

bool Ground::clear(Vec3 from, Vec3 to) const {
    // A ray has a hair's width, so that it cannot slip between two walls that meet at a corner.
    constexpr float hair = 0.002F;
    return !hasWalls_ || sweepIsClear(open_, layout_.toGrid(from), layout_.toGrid(to), hair, Outside::open);
}

} // namespace wits
