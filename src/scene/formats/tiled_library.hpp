#pragma once

#include "scene/formats/tiled_map.hpp"

namespace wits::scene {

/// The bits of a global tile id that flip or rotate the tile.
inline constexpr std::uint32_t tileFlipBits = 0xf000'0000;

/// A tile as a layer or an object uses it. Neither pointer is null: what no file describes is empty.
struct TileUse {
    const Tileset* tileset;
    const TiledTile* tile;
    /// The global id, with its flip bits.
    std::uint32_t id;
};

/// An object together with what it inherits from its template and its tile. It points into the files that hold them.
struct ResolvedObject {
    const TiledObject* own = nullptr;
    /// The template's object, or an empty one.
    const TiledObject* base = nullptr;
    std::string_view name{};
    std::string_view className{};
    TiledShape shape = TiledShape::rectangle;
    std::span<const TiledPoint> points{};
    TiledPoint size{};
    double rotation = 0;
    std::optional<TileUse> tile{};
    bool collides = false;

    /// Returns whether the object is a polygon or a polyline.
    [[nodiscard]] bool hasPoints() const { return shape == TiledShape::polygon || shape == TiledShape::polyline; }
    /// Returns what messages call the object, such as `the object "Gate" (id 4)`.
    [[nodiscard]] std::string label() const;
};

/// The tilesets and templates that a map refers to. Each file is read once.
class TiledLibrary {
public:
    /// Reads the map's tilesets. A missing one is an error if `needsTilesets`, and otherwise a warning.
    TiledLibrary(const TiledMap& map, const std::string& path, bool needsTilesets, Diagnostics& diagnostics);

    /// A tileset, and the global id that the referring file gives its first tile.
    struct Range {
        double firstTile;
        const Tileset* tileset;
    };
    /// Returns the map's tilesets in order of their first tiles.
    [[nodiscard]] std::span<const Range> tilesets() const { return ranges_; }
    /// Returns whether every tileset of the map could be read.
    [[nodiscard]] bool isComplete() const { return complete_; }

    /// Returns the tile that the map calls `id`.
    [[nodiscard]] TileUse tile(std::uint32_t id) const { return tileIn(ranges_, id); }
    /// Returns the size of a tile's image in pixels.
    [[nodiscard]] TiledPoint imageSize(const TileUse& use) const;
    /// Returns an object with what it inherits, or nothing if it or its template has a problem, which is reported.
    std::optional<ResolvedObject> resolve(const TiledObject& object);

private:
    struct Template {
        /// Null if the file could not be read.
        const TiledObject* object = nullptr;
        std::vector<Range> ranges{};
        /// The object's `collides` property.
        std::optional<bool> collides{};
    };

    const TiledMap* open(const std::string& file, TiledMap::Kind kind, const std::string& referrer, Place place,
                         bool required);
    std::vector<Range> rangesOf(const TiledMap& owner, const std::string& file, bool required);
    const Template& templateOf(const TiledObject& object);
    [[nodiscard]] TileUse tileIn(std::span<const Range> ranges, std::uint32_t id) const;

    const TiledMap& map_;
    const std::string& path_;
    Diagnostics& diagnostics_;
    std::map<std::string, std::optional<TiledMap>> files_;
    std::map<std::string, Template> templates_;
    std::vector<Range> ranges_;
    bool complete_ = false;
    // What stands in for a tileset, a tile or a template that is absent.
    Tileset noTileset_;
    TiledTile noTile_;
    TiledObject noObject_{};
};

} // namespace wits::scene
