// Each cutter clips the convex polygons that it overlaps. What is left of a polygon is split into convex parts that use
// no further vertices, so a cut reaches a neighbouring polygon or tile only where the cutter does.
#include "nav/mesh/carve.hpp"

#include "nav/mesh/convex_parts.hpp"
#include "nav/mesh/tile_detail.hpp"

#include <map>

namespace wits::nav {
namespace {

constexpr std::size_t maxTileCorners = level::BakedTile::maxCorners;
/// A cut that passes this close to a vertex goes through it, in metres.
constexpr float weldDistance = 0.005F;
/// Detour limits the polygons of a tile. Past this many, further areas get no outline.
constexpr std::size_t maxFacesForAreas = 400;

class TileCarver {
public:
    TileCarver(const Tiling& tiling, const level::BakedTile& tile, std::vector<Vec3>& vertices)
        : tiling_(tiling), tile_(tile), vertices_(vertices) {
        for (std::size_t polygon = 0; polygon < tile.polygonCount(); ++polygon) {
            const auto row = std::span(tile.polygons).subspan(polygon * 2 * maxTileCorners, 2 * maxTileCorners);
            const Ring ring(row.begin(), std::ranges::find(row.first(maxTileCorners), level::BakedTile::none));
            for (std::size_t edge = 0; edge < ring.size(); ++edge) {
                const std::uint16_t neighbour = row[maxTileCorners + edge];
                if (neighbour >= level::BakedTile::atTileEdge && neighbour != level::BakedTile::none)
                    tileEdges_[edgeOf(ring, edge)] = neighbour;
            }
            faces_.push_back({ring, polygon});
        }
    }

    void cut(const Cutter& cutter) {
        if (cutter.kind != Cutter::Kind::box && faces_.size() > maxFacesForAreas) return;
        const std::vector<HalfSpace> widest = cutter.outlineFor(tiling_, -1e9F, 1e9F);
        for (std::size_t face = 0, count = faces_.size(); face < count; ++face) {
            std::vector<ClipCorner> inside = overlapOf(faces_[face], cutter, widest);
            if (!inside.empty()) cutOut(face, inside, cutter.kind != Cutter::Kind::box);
        }
        std::erase_if(faces_, [](const Face& face) { return face.ring.empty(); });
    }

    level::BakedTile result() {
        std::vector<Face> parts;
        for (const Face& face : faces_) {
            if (!face.changed) parts.push_back(face);
            if (face.changed) addConvexParts(face.ring, face.source, parts);
        }
        std::map<Edge, std::uint16_t> polygonOfEdge;
        for (std::size_t part = 0; part < parts.size(); ++part) {
            for (std::size_t edge = 0; edge < parts[part].ring.size(); ++edge)
                polygonOfEdge[edgeOf(parts[part].ring, edge)] = static_cast<std::uint16_t>(part);
        }
        level::BakedTile carved{.bottom = tile_.bottom, .top = tile_.top};
        for (const Face& part : parts) addPolygon(part, polygonOfEdge, carved);
        return carved;
    }

private:
    using Edge = std::pair<std::uint32_t, std::uint32_t>;

    /// A convex polygon. If it has changed, it may have collinear edges and any number of corners.
    struct Face {
        Ring ring;
        /// The baked polygon that it is a part of.
        std::size_t source;
        bool changed = false;
    };

    static Edge edgeOf(const Ring& ring, std::size_t at) { return {ring[at], ring[(at + 1) % ring.size()]}; }

    void addConvexParts(const Ring& ring, std::size_t source, std::vector<Face>& faces) const {
        for (Ring& part : convexPartsOf(ring, vertices_, maxTileCorners))
            faces.push_back({std::move(part), source, true});
    }

    /// Returns the part of a face that is inside a cutter's outline, at the height of the floor there.
    [[nodiscard]] std::vector<ClipCorner> overlapOf(const Face& face, const Cutter& cutter,
                                                    std::span<const HalfSpace> widest) const {
        const auto excludesFace = [&](const HalfSpace& side) {
            return std::ranges::all_of(face.ring,
                                       [&](auto each) { return dot(vertices_[each], side.normal) >= side.limit; });
        };
        if (std::ranges::any_of(widest, excludesFace)) return {};
        std::vector<ClipCorner> corners;
        corners.reserve(face.ring.size());
        for (std::uint32_t at = 0; at < face.ring.size(); ++at)
            corners.push_back({vertices_[face.ring[at]], face.ring[at], at, at});
        level::Aabb floor;
        for (const ClipCorner& corner : clipped(corners, widest, weldDistance))
            floor.include(onDetail(tile_, face.source, corner.point));
        if (floor.empty()) return {};
        const std::vector<HalfSpace> outline = cutter.outlineFor(tiling_, floor.low.y, floor.high.y);
        return outline.empty() ? std::vector<ClipCorner>() : clipped(std::move(corners), outline, weldDistance);
    }

    /// Puts a new vertex into an edge, in the faces on both sides of it.
    void splitEdge(Edge edge, std::uint32_t vertex) {
        for (Face& face : faces_) {
            for (std::size_t at = 0; at < face.ring.size(); ++at) {
                if (edgeOf(face.ring, at) != edge && edgeOf(face.ring, at) != Edge{edge.second, edge.first}) continue;
                face.ring.insert(face.ring.begin() + static_cast<std::ptrdiff_t>(at) + 1, vertex);
                face.changed = true;
                break;
            }
        }
        if (const auto found = tileEdges_.find(edge); found != tileEdges_.end())
            tileEdges_[{edge.first, vertex}] = tileEdges_[{vertex, edge.second}] = found->second;
    }

    /// Gives the corners of `inside` vertices, adds those on the face's outline to it, and returns their ring.
    Ring addVertices(std::size_t face, std::vector<ClipCorner>& inside) {
        const Ring original = faces_[face].ring;
        // Start after a cut, so that two new vertices on one edge come in the order of that edge.
        const auto cutEdge = std::ranges::find(inside, ClipCorner::none, &ClipCorner::nextEdge);
        if (cutEdge != inside.end()) std::ranges::rotate(inside, cutEdge + 1);
        Ring edgeStarts = original;
        Ring ring;
        for (const ClipCorner& corner : inside) {
            ring.push_back(corner.vertex != ClipCorner::none ? corner.vertex
                                                             : static_cast<std::uint32_t>(vertices_.size()));
            if (corner.vertex != ClipCorner::none) continue;
            vertices_.push_back(onDetail(tile_, faces_[face].source, corner.point));
            if (corner.onEdge == ClipCorner::none) continue;
            const Edge edge{std::exchange(edgeStarts[corner.onEdge], ring.back()),
                            edgeOf(original, corner.onEdge).second};
            // The next tile may still have the whole edge, and Detour joins two edges only if their heights agree.
            if (tileEdges_.contains(edge)) vertices_.back() = corner.point;
            splitEdge(edge, ring.back());
        }
        return ring;
    }

    /// A position in the inner ring, and one in the outer ring that it touches or is joined to.
    using Bridge = std::pair<std::size_t, std::size_t>;

    /// Returns at least two bridges, in the order of the inner ring. They divide the space between the rings into
    /// simple polygons.
    [[nodiscard]] std::vector<Bridge> bridgesOf(const Ring& inner, const Ring& outer) const {
        std::vector<Bridge> bridges;
        Vec3 centre;
        for (std::size_t at = 0; at < inner.size(); ++at) {
            centre += vertices_[inner[at]] / static_cast<float>(inner.size());
            const auto shared = std::ranges::find(outer, inner[at]);
            if (shared != outer.end()) bridges.emplace_back(at, shared - outer.begin());
        }
        // The line between the two rings' furthest vertices in any direction stays outside the inner ring.
        while (bridges.size() < 2) {
            const Vec3 direction = bridges.empty() ? Vec3{1, 0, 0.3F} : awayFrom(bridges.front(), inner, outer, centre);
            const auto furthestOf = [&](const Ring& ring) {
                const auto reach = [&](std::uint32_t each) { return dot(vertices_[each], direction); };
                return static_cast<std::size_t>(std::ranges::max_element(ring, {}, reach) - ring.begin());
            };
            bridges.emplace_back(furthestOf(inner), furthestOf(outer));
        }
        return bridges;
    }

    /// Returns a direction in which neither ring's furthest vertex is that of `bridge`.
    [[nodiscard]] Vec3 awayFrom(Bridge bridge, const Ring& inner, const Ring& outer, Vec3 centre) const {
        const Vec3 touching = vertices_[inner[bridge.first]];
        return inner[bridge.first] == outer[bridge.second] ? flat(centre - touching) : Vec3{-1, 0, -0.3F};
    }

    /// Replaces a face with the parts that are outside `inside`, and with `inside` itself if `keepsInside` is set.
    void cutOut(std::size_t face, std::vector<ClipCorner>& inside, bool keepsInside) {
        const auto isOriginal = [](const ClipCorner& corner) { return corner.vertex != ClipCorner::none; };
        if (keepsInside && inside.size() == faces_[face].ring.size() && std::ranges::all_of(inside, isOriginal)) return;
        const Ring inner = addVertices(face, inside);
        const Ring outer = std::exchange(faces_[face].ring, {});
        const std::size_t source = faces_[face].source;
        const std::vector<Bridge> bridges = bridgesOf(inner, outer);
        for (std::size_t index = 0; index < bridges.size(); ++index) {
            const Bridge from = bridges[index];
            const Bridge to = bridges[(index + 1) % bridges.size()];
            Ring pocket{outer[from.second]};
            for (std::size_t at = from.second; at != to.second;) pocket.push_back(outer[at = (at + 1) % outer.size()]);
            for (std::size_t at = to.first;; at = (at + inner.size() - 1) % inner.size()) {
                if (inner[at] != pocket.back() && inner[at] != pocket.front()) pocket.push_back(inner[at]);
                if (at == from.first) break;
            }
            addConvexParts(pocket, source, faces_);
        }
        if (keepsInside) faces_.push_back({inner, source, true});
    }

    void addPolygon(const Face& face, const std::map<Edge, std::uint16_t>& polygonOfEdge,
                    level::BakedTile& carved) const {
        const std::size_t first = carved.polygons.size();
        carved.polygons.resize(first + 2 * maxTileCorners, level::BakedTile::none);
        std::vector<Vec3> corners;
        for (std::size_t at = 0; at < face.ring.size(); ++at) {
            const Edge edge = edgeOf(face.ring, at);
            corners.push_back(vertices_[edge.first]);
            carved.polygons[first + at] = static_cast<std::uint16_t>(edge.first);
            std::uint16_t& neighbour = carved.polygons[first + maxTileCorners + at];
            if (const auto across = polygonOfEdge.find({edge.second, edge.first}); across != polygonOfEdge.end())
                neighbour = across->second;
            if (const auto side = tileEdges_.find(edge); side != tileEdges_.end()) neighbour = side->second;
        }
        if (face.changed) addClippedDetail(tile_, face.source, corners, carved);
        if (!face.changed) addSameDetail(tile_, face.source, carved);
    }

    const Tiling& tiling_;
    const level::BakedTile& tile_;
    std::vector<Vec3>& vertices_;
    std::vector<Face> faces_;
    /// The edges that lie on a side of the tile, each with Recast's code for that side.
    std::map<Edge, std::uint16_t> tileEdges_;
};

} // namespace

std::vector<Vec3> verticesOf(const Tiling& tiling, int index, const level::BakedTile& tile) {
    const Vec3 corner = tiling.extentOf(index).low;
    std::vector<Vec3> vertices(tile.vertices.size() / 3);
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        const auto voxels = [&](std::size_t axis) { return static_cast<float>(tile.vertices[3 * vertex + axis]); };
        const float bottom = tile.vertexBottoms.empty() ? tile.bottom : tile.vertexBottoms[vertex];
        vertices[vertex] = {corner.x + voxels(0) * tiling.cell, bottom + voxels(1) * Tiling::cellHeight,
                            corner.z + voxels(2) * tiling.cell};
    }
    return vertices;
}

level::BakedTile carveTile(const Tiling& tiling, const level::BakedTile& tile, std::span<const Cutter> cutters,
                           std::vector<Vec3>& vertices) {
    TileCarver carver(tiling, tile, vertices);
    for (const Cutter& cutter : cutters) carver.cut(cutter);
    return carver.result();
}

} // namespace wits::nav
