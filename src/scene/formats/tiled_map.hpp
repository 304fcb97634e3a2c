// The contents of a Tiled file, independent of whether it was saved as XML or JSON. Numbers are as the file gives them:
// one that is malformed is NaN, and is reported only if it is used. Paths are already joined to the file's folder.
#pragma once

#include "wits/json.hpp"

#include <array>
#include <map>

namespace wits::scene {

/// The most objects, described tiles and properties that one file may hold in all.
inline constexpr std::size_t maxTiledItems = 2'000'000;

/// A position or a size, in pixels or in cells. Y points down the screen.
struct TiledPoint {
    double x = 0;
    double y = 0;

    friend TiledPoint operator+(TiledPoint a, TiledPoint b) { return {a.x + b.x, a.y + b.y}; }
    friend TiledPoint operator-(TiledPoint a, TiledPoint b) { return {a.x - b.x, a.y - b.y}; }
    friend TiledPoint operator*(TiledPoint a, double factor) { return {a.x * factor, a.y * factor}; }
    friend bool operator==(TiledPoint a, TiledPoint b) = default;
};

struct TiledProperty {
    std::string name;
    /// Tiled's name for the type, such as `color`. It is empty where JSON omits it, as for the members of a class.
    std::string type{};
    Json value{};
    /// The members of a `class`, or the items of a `list`.
    std::vector<TiledProperty> members{};
};

enum class TiledShape : std::uint8_t { rectangle, ellipse, capsule, point, polygon, polyline, text };

/// The shapes by the XML element or JSON key that selects them. An object with none of these is a rectangle.
inline constexpr std::array<std::pair<const char*, TiledShape>, 6> tiledShapeNames{{{"ellipse", TiledShape::ellipse},
                                                                                    {"capsule", TiledShape::capsule},
                                                                                    {"point", TiledShape::point},
                                                                                    {"polygon", TiledShape::polygon},
                                                                                    {"polyline", TiledShape::polyline},
                                                                                    {"text", TiledShape::text}}};

/// An object as it is written. A member that is unset or empty is inherited from its template.
struct TiledObject {
    Place place;
    double id = 0;
    std::string name{};
    std::string className{};
    std::string templatePath{};
    TiledPoint position{};
    std::optional<double> width{};
    std::optional<double> height{};
    /// In degrees, clockwise about `position`.
    std::optional<double> rotation{};
    /// The global id of a tile object's tile, with its flip bits.
    std::optional<double> tile{};
    std::optional<TiledShape> shape{};
    /// The points of a polygon or a polyline, relative to `position`.
    std::vector<TiledPoint> points{};
    std::vector<TiledProperty> properties{};
};

/// A rectangle of a layer's tiles, still encoded. A layer of a finite map is a single chunk.
struct TiledChunk {
    Place place;
    // The position and size in tiles.
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
    /// The tile ids, if the file lists them one by one.
    std::vector<double> listed{};
    /// The tile ids as CSV or base64, if the layer has an encoding.
    std::string text{};
};

/// A layer, or a group while its layers are being read.
struct TiledLayer {
    enum class Kind : std::uint8_t { tiles, objects, image };

    Place place{};
    /// The names of the enclosing groups, outermost first, and then the layer's own name.
    std::vector<std::string> names{};
    /// The sum of the layer's offset and those of its groups, in pixels on the screen.
    TiledPoint offset{};
    Kind kind = Kind::tiles;
    /// `csv` or `base64`, or empty if the tiles are listed one by one.
    std::string encoding{};
    std::string compression{};
    std::vector<TiledChunk> chunks{};
    std::vector<TiledObject> objects{};

    /// Returns the name with its groups, such as `Walls` or `Upstairs/Walls`.
    [[nodiscard]] std::string fullName() const;
    /// Returns an empty layer inside this group.
    [[nodiscard]] TiledLayer child(Place where, std::string_view name, TiledPoint ownOffset) const;
};

/// What a tileset says about one of its tiles.
struct TiledTile {
    std::string className;
    /// The size of the tile's own image, or zero if it has the tileset's tile size.
    TiledPoint size;
    std::vector<TiledProperty> properties;
    bool collides = false;
    /// The collision shapes, in the pixels of the tile's image.
    std::vector<TiledObject> shapes;
};

struct Tileset {
    /// The key in `tiles` of those whose id is not a whole number.
    static constexpr std::int64_t invalidId = -1;

    Place place{};
    /// The global id of the tileset's first tile, which Tiled calls `firstgid`.
    double firstTile = 0;
    /// The path of the tileset's own file, or empty if it is embedded.
    std::string source{};
    TiledPoint tileSize{};
    /// How far the tiles are drawn from their places, in pixels.
    TiledPoint tileOffset{};
    /// The point of its image at which a tile object is anchored, such as `bottomleft`.
    std::string alignment{};
    /// The size of a cell of the tileset's own grid, if the collision shapes are drawn on an isometric one.
    std::optional<TiledPoint> isometricGrid{};
    /// Whether a tile layer scales the tiles to the map's tile size.
    bool fitsGrid = false;
    /// Whether a tile that is scaled keeps its aspect ratio.
    bool keepsAspect = false;
    /// The tiles that the file describes, by their ids relative to `firstTile`.
    std::map<std::int64_t, TiledTile> tiles{};

    /// Returns the tile with that id, which is added if it is new.
    TiledTile& tile(double id);
};

/// A map. A tileset file has only one tileset, and a template file has an object and the tileset that it needs.
struct TiledMap {
    enum class Kind : std::uint8_t { map, tileset, objectTemplate };

    Place place{};
    Kind kind = Kind::tileset;
    std::string orientation{};
    bool infinite = false;
    double width = 0;
    double height = 0;
    TiledPoint tileSize{};
    std::vector<Tileset> tilesets{};
    std::vector<TiledLayer> layers{};
    TiledObject templateObject{};

    [[nodiscard]] bool isIsometric() const;
};

/// Returns the value of the property `collides`, if there is one.
std::optional<bool> collidesProperty(std::span<const TiledProperty> properties);

bool isIntegerInRange(double number, double min, double max);

/// What the parsers of both formats share.
class TiledParser {
public:
    explicit TiledParser(const std::string& path);

protected:
    /// Counts one item, and returns whether it is within `maxTiledItems`. The first that is not is an error.
    bool admit(Place place);
    /// Returns a path that the file gives, joined to the file's folder. An empty path stays empty.
    [[nodiscard]] std::string pathOf(std::string_view relative) const;
    void fail(Place place, std::string message) { diagnostics_.error(path_, place, std::move(message)); }
    /// Returns `map`, or the errors if there were any.
    [[nodiscard]] Result<TiledMap> result(TiledMap map) const;

private:
    std::string path_;
    std::string folder_;
    std::size_t items_ = 0;
    Diagnostics diagnostics_;
};

Result<TiledMap> parseTiledXml(std::string_view text, const std::string& path);
Result<TiledMap> parseTiledJson(std::string_view text, const std::string& path);

/// Reads a map, a tileset or a template, in either format.
Result<TiledMap> readTiledFile(const std::string& path);

} // namespace wits::scene
