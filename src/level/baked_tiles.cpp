#include "level/baked_tiles.hpp"

#include "core/geometry.hpp"

namespace wits::level {

void serialize(Columns<BakedTile>& columns) {
    columns.add("key", &BakedTile::key);
    columns.add("bottom", &BakedTile::bottom);
    columns.add("top", &BakedTile::top);
    columns.add("vertices", &BakedTile::vertices);
    columns.add("vertexBottoms", &BakedTile::vertexBottoms);
    columns.add("polygons", &BakedTile::polygons);
    columns.add("details", &BakedTile::details);
    columns.add("detailVertices", &BakedTile::detailVertices);
    columns.add("detailTriangles", &BakedTile::detailTriangles);
}

namespace {

bool polygonIsValid(const BakedTile& tile, std::size_t index) {
    constexpr std::size_t maxCorners = BakedTile::maxCorners;
    const auto row = std::span(tile.polygons).subspan(index * 2 * maxCorners, 2 * maxCorners);
    std::size_t corners = 0;
    for (; corners < maxCorners && row[corners] != BakedTile::none; ++corners) {
        const std::uint16_t neighbour = row[maxCorners + corners];
        if (row[corners] >= tile.vertices.size() / 3 ||
            (neighbour < BakedTile::atTileEdge && neighbour >= tile.polygonCount()))
            return false;
    }
    const auto detail = std::span(tile.details).subspan(index * 4, 4);
    const std::size_t vertices = detail[1];
    const std::size_t triangles = detail[3];
    if (corners < 3 || vertices < corners || vertices > UINT8_MAX || triangles == 0 || triangles > UINT8_MAX ||
        detail[0] + vertices > tile.detailVertices.size() || detail[2] + triangles > tile.detailTriangles.size() / 4)
        return false;
    const auto bytes = std::span(tile.detailTriangles).subspan(std::size_t{detail[2]} * 4, triangles * 4);
    bool hasOutline = false;
    for (std::size_t at = 0; at < bytes.size(); at += 4) {
        if (std::max({bytes[at], bytes[at + 1], bytes[at + 2]}) >= vertices) return false;
        hasOutline |= (bytes[at + 3] & 0b010101U) != 0;
    }
    return hasOutline;
}

} // namespace

bool BakedTile::isValid() const {
    const auto isNearWorld = [](Vec3 point) { return length(point) < 4 * worldExtent; };
    if (details.size() != polygonCount() * 4 || !isNearWorld({bottom, top, 0}) ||
        !std::ranges::all_of(detailVertices, isNearWorld))
        return false;
    if ((!vertexBottoms.empty() && vertexBottoms.size() != vertices.size() / 3) ||
        !std::ranges::all_of(vertexBottoms, [&](float height) { return isNearWorld({0, height, 0}); }))
        return false;
    for (std::size_t index = 0; index < polygonCount(); ++index) {
        if (!polygonIsValid(*this, index)) return false;
    }
    return true;
}

void BakedTile::appendBand(const BakedTile& above) {
    if (above.polygons.empty()) return;
    if (polygons.empty()) {
        *this = above;
        return;
    }
    const std::size_t firstVertex = vertices.size() / 3;
    const std::size_t firstPolygon = polygonCount();
    for (std::size_t at = 0; at < above.polygons.size(); ++at) {
        const std::uint16_t index = above.polygons[at];
        const bool isVertex = at % (2 * maxCorners) < maxCorners;
        const bool isIndex = isVertex ? index != none : index < atTileEdge;
        const std::size_t offset = isVertex ? firstVertex : firstPolygon;
        polygons.push_back(isIndex ? static_cast<std::uint16_t>(index + offset) : index);
    }
    const std::array<std::size_t, 4> detailOffsets{detailVertices.size(), 0, detailTriangles.size() / 4, 0};
    for (std::size_t at = 0; at < above.details.size(); ++at)
        details.push_back(static_cast<std::uint32_t>(above.details[at] + detailOffsets[at % 4]));
    vertices.insert(vertices.end(), above.vertices.begin(), above.vertices.end());
    detailVertices.insert(detailVertices.end(), above.detailVertices.begin(), above.detailVertices.end());
    detailTriangles.insert(detailTriangles.end(), above.detailTriangles.begin(), above.detailTriangles.end());
    vertexBottoms.resize(firstVertex, bottom);
    vertexBottoms.resize(vertices.size() / 3, above.bottom);
    top = above.top;
}

void BakedTiles::load(std::span<const std::byte> bytes) {
    std::vector<BakedTile> tiles;
    Archive archive(bytes);
    archive.value("tiles", tiles);
    if (archive.failed()) return;
    for (BakedTile& tile : tiles) {
        if (tile.isValid()) add(std::move(tile));
    }
}

const BakedTile* BakedTiles::find(std::uint64_t key) const {
    const std::scoped_lock lock(mutex_);
    const auto found = tiles_.find(key);
    return found != tiles_.end() ? &found->second : nullptr;
}

const BakedTile& BakedTiles::add(BakedTile tile) {
    const std::scoped_lock lock(mutex_);
    const auto [entry, isNew] = tiles_.try_emplace(tile.key);
    if (isNew) entry->second = std::move(tile);
    return entry->second;
}

Bytes BakedTiles::bytes() const {
    const std::scoped_lock lock(mutex_);
    std::vector<BakedTile> tiles;
    tiles.reserve(tiles_.size());
    for (const auto& [key, tile] : tiles_) tiles.push_back(tile);
    Archive archive(Archive::Purpose::save);
    archive.value("tiles", tiles);
    return archive.bytes();
}

} // namespace wits::level
