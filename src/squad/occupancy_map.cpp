#include "squad/occupancy_map.hpp"

#include <numeric>

namespace wits::squad {
namespace {

/// Two points of one lattice column are on one storey if their heights differ by less than this, in metres.
constexpr float storeyGap = 1.5F;
/// The ground for a cell may be this far from its lattice point, in metres.
constexpr float maxCellShift = 0.75F;

/// Returns the links of the meshes and the components, and the ways through closed doors that open.
std::vector<MeshLink> linksNear(const level::Level& level, Vec3 origin) {
    std::vector<MeshLink> links = level.allLinks();
    for (const level::Link& link : level.links()) {
        if (link.isDoor) links.push_back({link.from, link.to, true});
    }
    std::erase_if(links,
                  [&](const MeshLink& link) { return groundDistance(link.from, origin) > OccupancyMap::maxDistance; });
    for (std::size_t index = 0, count = links.size(); index < count; ++index) {
        if (links[index].twoWay) links.push_back({links[index].to, links[index].from});
    }
    return links;
}

} // namespace

OccupancyMap::OccupancyMap(Vec3 origin, Vec3 heading) : origin_(origin), heading_(normalized(flat(heading))) {
    cells_.push_back({.position = origin, .x = maxDistance, .z = maxDistance});
    addToIndexes(0);
}

void OccupancyMap::addToIndexes(Index cell) {
    topCell_.resize(std::size_t{side} * side, noCell);
    cellBelow_.push_back(std::exchange(topCell_[std::size_t{cells_[cell].z} * side + cells_[cell].x], cell));
    if (!cells_[cell].reached) frontier_.push_back(cell);
}

OccupancyMap::Index OccupancyMap::find(int x, int z, float height) const {
    if (x < 0 || z < 0 || x >= side || z >= side || cells_.empty()) return noCell;
    Index cell = topCell_[static_cast<std::size_t>(z) * side + x];
    while (cell != noCell && std::abs(cells_[cell].position.y - height) >= storeyGap) cell = cellBelow_[cell];
    return cell;
}

int OccupancyMap::spread(const Ground& ground, float distance, int limit) {
    if (!isSpreading()) return 0;
    const std::vector<MeshLink> links = linksNear(ground.level, origin_);
    int count = 0;
    for (; count < limit && isSpreading(); ++count) {
        const auto nearest = std::ranges::min_element(frontier_, {}, [&](Index cell) { return cells_[cell].distance; });
        if (cells_[*nearest].distance > distance) break;
        const Index cell = *nearest;
        frontier_.erase(nearest);
        expand(ground, links, cell);
    }
    return count;
}

void OccupancyMap::expand(const Ground& ground, std::span<const MeshLink> links, Index from) {
    // A target more likely stops near where it was lost than far away, and ahead of that place than behind it.
    Cell& reached = cells_[from];
    reached.reached = true;
    reached.probability =
        (1 + 0.3F * dot(heading_, normalized(flat(reached.position - origin_)))) / (1 + squared(reached.distance / 25));
    total_ += reached.probability;
    const Cell cell = reached;
    for (int z = cell.z - 1; z <= cell.z + 1; ++z) {
        for (int x = cell.x - 1; x <= cell.x + 1; ++x) connect(ground, from, x, z, cell.position.y, false);
    }
    for (const MeshLink& link : links) {
        if (groundDistance(link.from, cell.position) > 1.3F || std::abs(link.from.y - cell.position.y) > storeyGap ||
            !ground.level.isClear(raised(cell.position, 0.5F), raised(flat(link.from), cell.position.y + 0.5F),
                                  Passage::walk))
            continue;
        // The lattice point nearest to the end could be on the wrong side of a door, so this aims a little beyond it.
        const Vec3 end = link.to + normalized(flat(link.to - link.from)) * 0.4F - origin_;
        connect(ground, from, maxDistance + floorToInt(end.x + 0.5F), maxDistance + floorToInt(end.z + 0.5F), link.to.y,
                true);
    }
}

void OccupancyMap::connect(const Ground& ground, Index from, int x, int z, float height, bool byLink) {
    if (x < 0 || z < 0 || x >= side || z >= side) return;
    Index to = find(x, z, height);
    if (to == from || cells_[from].neighbours.full() || std::ranges::count(cells_[from].neighbours, to) > 0) return;
    const Vec3 point{origin_.x + static_cast<float>(x - maxDistance), height,
                     origin_.z + static_cast<float>(z - maxDistance)};
    const std::optional<Vec3> position = to != noCell ? cells_[to].position : ground.nav.snap(point, ground.body);
    if (!position || groundDistance(*position, point) > maxCellShift || std::abs(position->y - height) >= storeyGap)
        return;
    const Vec3 start = cells_[from].position;
    const float distance = cells_[from].distance + length(*position - start);
    if (!byLink && !ground.level.isClear(raised(start, 0.6F), raised(*position, 0.6F), Passage::walk)) return;
    if (to == noCell) to = find(x, z, position->y);
    if (to == noCell) {
        if (distance > maxDistance || cells_.size() == maxCells) return;
        to = static_cast<Index>(cells_.size());
        cells_.push_back({*position, distance, 0, static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(z)});
        addToIndexes(to);
    }
    if (!cells_[to].reached) cells_[to].distance = std::min(cells_[to].distance, distance);
    cells_[from].neighbours.push(to);
    if (!cells_[to].neighbours.full() && std::ranges::count(cells_[to].neighbours, from) == 0)
        cells_[to].neighbours.push(from);
}

float OccupancyMap::remaining() const {
    float left = 0;
    for (const Cell& cell : cells_) left += cell.probability;
    return total_ > 0 ? left / total_ : 1;
}

OccupancyMap::Index OccupancyMap::nearestCell(Vec3 position) const {
    const auto nearest =
        std::ranges::min_element(cells_, {}, [&](const Cell& cell) { return lengthSquared(cell.position - position); });
    return static_cast<Index>(nearest - cells_.begin());
}

std::vector<OccupancyMap::Index> OccupancyMap::stepsFrom(Index from, Index limit) const {
    std::vector<Index> steps(cells_.size(), noCell);
    std::vector<Index> queue{from};
    steps[from] = 0;
    for (std::size_t next = 0; next < queue.size() && steps[queue[next]] < limit; ++next) {
        const Index cell = queue[next];
        for (const Index neighbour : cells_[cell].neighbours) {
            if (steps[neighbour] != noCell) continue;
            steps[neighbour] = static_cast<Index>(steps[cell] + 1);
            queue.push_back(neighbour);
        }
    }
    return steps;
}

std::vector<float> OccupancyMap::blurred() const {
    std::vector<float> values(cells_.size());
    std::ranges::transform(cells_, values.begin(), &Cell::probability);
    for (int pass = 0; pass < 2; ++pass) {
        const std::vector<float> before = values;
        for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
            for (const Index neighbour : cells_[cell].neighbours) values[cell] += before[neighbour];
        }
    }
    return values;
}

void serialize(Columns<OccupancyMap::Cell>& columns) {
    using Cell = OccupancyMap::Cell;
    constexpr ValidRange coordinate{0, 2 * OccupancyMap::maxDistance};
    columns.add("position", &Cell::position);
    columns.add("distance", &Cell::distance, valid::distance);
    columns.add("probability", &Cell::probability, valid::distance);
    columns.add("x", &Cell::x, coordinate);
    columns.add("z", &Cell::z, coordinate);
    columns.add("reached", &Cell::reached);
    columns.add("neighbours", &Cell::neighbours);
}

void serialize(Columns<OccupancyMap>& columns) {
    columns.add("origin", &OccupancyMap::origin_);
    columns.add("heading", &OccupancyMap::heading_, valid::direction);
    columns.add("total", &OccupancyMap::total_, valid::distance);
    columns.add("cells", &OccupancyMap::cells_);
    for (OccupancyMap* map : columns.loaded()) {
        const std::size_t count = map->cells_.size();
        const auto isValid = [&](const OccupancyMap::Cell& cell) {
            return std::ranges::all_of(cell.neighbours, [&](OccupancyMap::Index each) { return each < count; });
        };
        columns.archive().require(count > 0 && count <= OccupancyMap::maxCells &&
                                      std::ranges::all_of(map->cells_, isValid),
                                  "a search's map is impossible");
        for (OccupancyMap::Index cell = 0; cell < count && !columns.archive().failed(); ++cell) map->addToIndexes(cell);
    }
}

} // namespace wits::squad
