// Decides which tiles and objects of a Tiled map are walls, and warns of those that are left out.
#include "core/text.hpp"
#include "scene/formats/tiled_chunk.hpp"
#include "scene/formats/tiled_reading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace wits::scene {
namespace {

constexpr std::string_view needsObjectsKey = R"( only with the navigation key "objects": true)";

class TiledWallPainter {
public:
    TiledWallPainter(TiledReading& reading, WallGrid empty)
        : reading_(reading), hasObjects_(reading.request != nullptr), grid_(std::move(empty)) {
        // Release 0.1.0 let the tiles of a tileset that had grown overlap those of the next.
        for (const auto& [firstTile, tileset] : reading.library.tilesets()) {
            for (const auto& [id, tile] : tileset->tiles) {
                if (tile.collides) legacyColliding_.push_back(firstTile + static_cast<double>(id));
            }
        }
        std::ranges::sort(legacyColliding_);
        if (mayDifferFromLegacy()) legacy_ = grid_;
    }

    TiledWalls paint() {
        for (const TiledLayer& layer : reading_.map.layers) drawLayer(layer);
        for (const PlacedObject& each : reading_.objects) {
            if (each.nodeName.empty() && !stopped()) drawObject(each);
        }
        if (grid_.isExhausted())
            fail(reading_.map.place,
                 fmt::format("the shapes of this map are past the limit of {:.0f} drawing steps", WallGrid::maxSteps));
        const bool tilesMarkWalls = reading_.layerName.empty() && !legacyColliding_.empty();
        const bool shapesMarkWalls = reading_.layerName.empty() && drewShapes_;
        const bool marksWalls = hasTileWalls_ || hasObjectWalls_ || tilesMarkWalls || shapesMarkWalls;
        if (!marksWalls && reading_.library.isComplete()) reportNoWalls();
        const bool wasAccepted =
            (hasTileWalls_ || tilesMarkWalls) && !reading_.map.isIsometric() && reading_.library.isComplete();
        return {std::move(grid_), wasAccepted ? std::move(legacy_.rows) : std::vector<std::string>()};
    }

private:
    /// The reasons for a warning that is given once for a map, since it could apply to thousands of objects.
    enum class Omission : std::uint8_t { tileShapes, smallTileShape, collides, wallClass };

    void fail(Place place, std::string message) {
        reading_.diagnostics.error(reading_.path, place, std::move(message));
    }
    void warn(Place place, std::string message) {
        reading_.diagnostics.warning(reading_.path, place, std::move(message));
    }
    bool isFirst(Omission omission) { return omissions_.insert(omission).second; }
    [[nodiscard]] bool stopped() const { return grid_.isExhausted() || malformed_; }

    /// Returns whether the map has anything that release 0.1.0 ignored or misread.
    [[nodiscard]] bool mayDifferFromLegacy() const {
        const auto isMoved = [](const TiledLayer& layer) { return layer.offset != TiledPoint{}; };
        const auto hasShapes = [](const TiledLibrary::Range& range) {
            return std::ranges::any_of(range.tileset->tiles,
                                       [](const auto& each) { return !each.second.shapes.empty(); });
        };
        const auto isOverlapped = [&](double id) {
            return id <= UINT32_MAX && !reading_.library.tile(static_cast<std::uint32_t>(id)).tile->collides;
        };
        return !reading_.objects.empty() || std::ranges::any_of(reading_.map.layers, isMoved) ||
               std::ranges::any_of(reading_.library.tilesets(), hasShapes) ||
               std::ranges::any_of(legacyColliding_, isOverlapped);
    }

    /// Returns the offset of a layer that has walls. Without the `objects` key it does not count.
    TiledPoint offsetOf(const TiledLayer& layer) {
        if (hasObjects_ || layer.offset == TiledPoint{}) return layer.offset;
        if (std::exchange(lastOffsetWarning_, &layer) != &layer)
            warn(layer.place, fmt::format("the offset of the layer {} moves its walls{}", inQuotes(layer.fullName()),
                                          needsObjectsKey));
        return {};
    }

    void drawLayer(const TiledLayer& layer) {
        const bool solid = isCollisionLayer(layer, reading_.layerName);
        hasTileWalls_ = hasTileWalls_ || (solid && layer.kind == TiledLayer::Kind::tiles);
        hasObjectWalls_ = hasObjectWalls_ || (solid && layer.kind == TiledLayer::Kind::objects);
        if (grid_.rows.empty()) return; // The sizes are invalid, so no chunk can be decoded.
        if (solid && layer.kind == TiledLayer::Kind::image)
            warn(layer.place, fmt::format("the layer {} is an image, so it has no walls", inQuotes(layer.fullName())));
        TiledPoint shift;
        if (hasObjects_ && layer.offset != TiledPoint{}) shift = reading_.geometry.shiftOf(layer.offset);
        if (!TiledGeometry::isPlausible(shift) && !layer.chunks.empty()) {
            fail(layer.place, "the layer " + inQuotes(layer.fullName()).append(reading_.geometry.whyImplausible()));
            return;
        }
        for (const TiledChunk& chunk : layer.chunks)
            drawChunk(layer, chunk, solid, {std::round(shift.x), std::round(shift.y)});
    }

    void drawChunk(const TiledLayer& layer, const TiledChunk& chunk, bool solid, TiledPoint shift) {
        const Result<std::vector<std::uint32_t>> tiles = decodeChunk(layer, chunk);
        if (!tiles) {
            fail(chunk.place, fmt::format("the data of the layer {} {}", inQuotes(layer.fullName()),
                                          tiles.diagnostics().begin()->message));
            return;
        }
        TileUse use = reading_.library.tile(0);
        bool wasWall = false;
        TiledPoint next{chunk.x, chunk.y};
        for (const std::uint32_t id : *tiles) {
            const TiledPoint cell = next;
            next =
                cell.x + 1 < chunk.x + chunk.width ? TiledPoint{cell.x + 1, cell.y} : TiledPoint{chunk.x, cell.y + 1};
            if ((id & ~tileFlipBits) == 0) continue;
            if (id != use.id) {
                use = reading_.library.tile(id);
                wasWall =
                    solid || std::ranges::binary_search(legacyColliding_, static_cast<double>(id & ~tileFlipBits));
                if (solid || use.tile->collides) offsetOf(layer);
            }
            if (wasWall) legacy_.block(cell);
            if (solid || use.tile->collides) grid_.block(cell + shift);
            if (use.tile->shapes.empty() || stopped()) continue;
            if (hasObjects_) {
                drawTileShapes(use, reading_.geometry.imageOf(use, cell, layer.offset), chunk.place);
            } else if (!grid_.isSolid(cell)) {
                omitTileShapes(chunk.place);
            }
        }
    }

    void omitTileShapes(Place place) {
        if (isFirst(Omission::tileShapes))
            warn(place, fmt::format("some tiles have collision shapes, which are walls{}", needsObjectsKey));
    }

    const std::vector<ResolvedObject>& shapesOf(const TiledTile& tile) {
        const auto [found, inserted] = tileShapes_.try_emplace(&tile);
        if (!inserted) return found->second;
        for (const TiledObject& each : tile.shapes) {
            if (const std::optional<ResolvedObject> shape = reading_.library.resolve(each))
                found->second.push_back(*shape);
        }
        return found->second;
    }

    void drawTileShapes(const TileUse& use, const TiledFrame& image, Place place) {
        drewShapes_ = true;
        const auto label = [&] { return fmt::format("a collision shape of tile {}", use.id & ~tileFlipBits); };
        for (const ResolvedObject& shape : shapesOf(*use.tile)) {
            Outline outline = reading_.geometry.outlineOf(shape, use, image);
            if (!std::ranges::all_of(outline.points, TiledGeometry::isPlausible)) {
                fail(place, label().append(reading_.geometry.whyImplausible()));
                malformed_ = true;
            } else if (!grid_.draw(std::move(outline)) && isFirst(Omission::smallTileShape)) {
                warn(place, label() + " is too small to be a wall, so it is left out");
            }
            if (stopped()) return;
        }
    }

    void drawObject(const PlacedObject& placed) {
        const ResolvedObject& object = placed.object;
        const Place place = object.own->place;
        const bool isWall = placed.inCollisionLayer || (hasObjects_ && object.collides);
        const bool hasShapes = object.tile && !object.tile->tile->shapes.empty();
        if (isWall) drawOutline(object, offsetOf(*placed.layer));
        if (hasShapes && hasObjects_) {
            drawTileShapes(*object.tile, reading_.geometry.imageOf(object, placed.layer->offset), place);
        } else if (hasShapes && !isWall) {
            omitTileShapes(place);
        } else if (!isWall) {
            warnIfMeantAsWall(object);
        }
    }

    void drawOutline(const ResolvedObject& object, TiledPoint offset) {
        drewShapes_ = true;
        Outline outline = reading_.geometry.outlineOf(object, offset);
        malformed_ = !reading_.checkPlausible(outline.points, object);
        if (malformed_ || grid_.draw(std::move(outline))) return;
        const bool isText = object.shape == TiledShape::text;
        warn(object.own->place, fmt::format("{} is {}, so it is left out", object.label(),
                                            isText ? "a text and not a wall" : "too small to be a wall"));
    }

    void warnIfMeantAsWall(const ResolvedObject& object) {
        const std::string_view name = object.className;
        const bool hasWallClass = equalIgnoringCase(name.substr(0, 9), "collision") || equalIgnoringCase(name, "wall");
        if (object.collides && isFirst(Omission::collides)) {
            warn(object.own->place, fmt::format(R"({} has a true "collides" property, which makes an object a wall{})",
                                                object.label(), needsObjectsKey));
        } else if (hasWallClass && isFirst(Omission::wallClass)) {
            warn(object.own->place,
                 fmt::format("{} has the class {}, but is not a wall, since it is not in the collision layer",
                             object.label(), inQuotes(name)));
        }
    }

    /// A map that has nodes may be an open field. Otherwise its walls are probably in a layer of another name.
    void reportNoWalls() {
        const std::string& wanted = reading_.layerName;
        std::vector<std::string> names;
        for (const TiledLayer& layer : reading_.map.layers) {
            if (layer.kind != TiledLayer::Kind::image) names.push_back(layer.fullName());
        }
        const std::vector<std::string_view> known(names.begin(), names.end());
        const std::string choices =
            (names.empty() ? "but the map has no layer of tiles or objects" : "which can be " + alternatives(known)) +
            didYouMean(wanted.empty() ? "collision" : wanted, known);
        const std::string missing = wanted.empty()
                                        ? R"("collision" and no tile has a true "collides" property, so give a)"
                                        : inQuotes(wanted) + "; give another";
        const bool isField = wanted.empty() && hasObjects_ && !reading_.request->objects.nodes.empty();
        reading_.diagnostics.add({isField ? Severity::warning : Severity::error, reading_.path, reading_.map.place,
                                  fmt::format(R"(no layer is called {} "collisionLayer", {})", missing, choices)});
    }

    TiledReading& reading_;
    bool hasObjects_;
    WallGrid grid_;
    /// The walls as release 0.1.0 read them. It has no cells if they cannot differ.
    WallGrid legacy_{{}, 0, 0};
    /// The sorted global ids of the tiles that collided in release 0.1.0.
    std::vector<double> legacyColliding_;
    /// A cache of `shapesOf`.
    std::map<const TiledTile*, std::vector<ResolvedObject>> tileShapes_;
    // Whether the map has a collision layer of each kind.
    bool hasTileWalls_ = false;
    bool hasObjectWalls_ = false;
    bool drewShapes_ = false;
    /// Set by the first shape whose numbers are wrong, so that its error is not repeated for each use.
    bool malformed_ = false;
    std::set<Omission> omissions_;
    const TiledLayer* lastOffsetWarning_ = nullptr;
};

} // namespace

TiledWalls drawTiledWalls(TiledReading& reading, WallGrid empty) {
    return TiledWallPainter(reading, std::move(empty)).paint();
}

} // namespace wits::scene
