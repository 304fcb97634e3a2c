#include "scene/formats/tiled_library.hpp"

#include "core/text.hpp"
#include "scene/files.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits::scene {

std::string ResolvedObject::label() const {
    if (name.empty()) return own->id > 0 ? fmt::format("the object with id {}", own->id) : "an unnamed object";
    return fmt::format("the object {}{}", inQuotes(name), own->id > 0 ? fmt::format(" (id {})", own->id) : "");
}

TiledLibrary::TiledLibrary(const TiledMap& map, const std::string& path, bool needsTilesets, Diagnostics& diagnostics)
    : map_(map), path_(path), diagnostics_(diagnostics) {
    ranges_ = rangesOf(map, path, needsTilesets);
    const auto isMissing = [&](const Range& range) { return range.tileset == &noTileset_; };
    complete_ = ranges_.size() == map.tilesets.size() && std::ranges::none_of(ranges_, isMissing);
    templates_[""].object = &noObject_;
}

/// Returns the contents of a file that `referrer` names at `place`, or null if they are not of that kind.
const TiledMap* TiledLibrary::open(const std::string& file, TiledMap::Kind kind, const std::string& referrer,
                                   Place place, bool required) {
    const bool isTileset = kind == TiledMap::Kind::tileset;
    const auto [found, inserted] = files_.try_emplace(file);
    if (inserted) {
        Result<TiledMap> read = readTiledFile(file);
        if (read) {
            found->second = *std::move(read);
        } else if (required || isFile(file)) {
            diagnostics_.add(read.diagnostics().placed(referrer, place));
        } else {
            diagnostics_.warning(referrer, place,
                                 fmt::format("{} left out: {}",
                                             isTileset
                                                 ? "the classes, properties and collision shapes of some tiles are"
                                                 : "every object that has this template is",
                                             read.diagnostics().begin()->message));
        }
    }
    if (!found->second) return nullptr;
    if (found->second->kind == kind) return &*found->second;
    diagnostics_.error(referrer, place,
                       fmt::format("{} is not a {}", inQuotes(file), isTileset ? "tileset" : "template"));
    return nullptr;
}

std::vector<TiledLibrary::Range> TiledLibrary::rangesOf(const TiledMap& owner, const std::string& file, bool required) {
    std::vector<Range> ranges;
    std::size_t describedTiles = 0;
    for (const Tileset& given : owner.tilesets) {
        const Tileset* tileset = &given;
        if (!given.source.empty()) {
            const TiledMap* external = open(given.source, TiledMap::Kind::tileset, file, given.place, required);
            tileset = external != nullptr ? &external->tilesets.front() : &noTileset_;
        }
        const auto invalid = tileset->tiles.find(Tileset::invalidId);
        describedTiles += tileset->tiles.size();
        if (describedTiles > maxTiledItems) {
            diagnostics_.error(file, given.place,
                               fmt::format("the tilesets are past the limit of {} described tiles", maxTiledItems));
            break;
        }
        if (!isIntegerInRange(given.firstTile, 1, UINT32_MAX)) {
            diagnostics_.error(file, given.place, R"(a tileset needs a "firstgid" of at least 1)");
        } else if (invalid != tileset->tiles.end() && invalid->second.collides) {
            diagnostics_.error(file, given.place, R"(a tile that collides needs a whole "id")");
        } else {
            ranges.push_back({given.firstTile, tileset});
        }
    }
    std::ranges::stable_sort(ranges, {}, &Range::firstTile);
    return ranges;
}

/// A tile belongs to the last tileset that starts at or before it, even if an earlier one has grown past that point.
TileUse TiledLibrary::tileIn(std::span<const Range> ranges, std::uint32_t id) const {
    const double number = id & ~tileFlipBits;
    const auto after = std::ranges::upper_bound(ranges, number, {}, &Range::firstTile);
    if (after == ranges.begin()) return {&noTileset_, &noTile_, id};
    const auto& [firstTile, tileset] = *std::prev(after);
    const auto found = tileset->tiles.find(static_cast<std::int64_t>(number - firstTile));
    return {tileset, found != tileset->tiles.end() ? &found->second : &noTile_, id};
}

TiledPoint TiledLibrary::imageSize(const TileUse& use) const {
    if (use.tile->size != TiledPoint{}) return use.tile->size;
    return use.tileset->tileSize != TiledPoint{} ? use.tileset->tileSize : map_.tileSize;
}

const TiledLibrary::Template& TiledLibrary::templateOf(const TiledObject& object) {
    const std::string& file = object.templatePath;
    const auto [found, inserted] = templates_.try_emplace(file);
    if (!inserted) return found->second;
    if (const TiledMap* read = open(file, TiledMap::Kind::objectTemplate, path_, object.place, false)) {
        const TiledObject& base = read->templateObject;
        found->second = {&base, rangesOf(*read, file, false), collidesProperty(base.properties)};
    }
    return found->second;
}

std::optional<ResolvedObject> TiledLibrary::resolve(const TiledObject& object) {
    const Template& inherited = templateOf(object);
    if (inherited.object == nullptr) return std::nullopt;
    const TiledObject& base = *inherited.object;
    const TiledObject& shaped = object.shape ? object : base;
    ResolvedObject resolved{&object,
                            &base,
                            object.name.empty() ? base.name : object.name,
                            object.className.empty() ? base.className : object.className,
                            shaped.shape.value_or(TiledShape::rectangle),
                            shaped.points,
                            {object.width.value_or(base.width.value_or(0)), //
                             object.height.value_or(base.height.value_or(0))},
                            object.rotation.value_or(base.rotation.value_or(0))};
    const double id = object.tile.value_or(base.tile.value_or(0));
    if (!isIntegerInRange(id, 0, UINT32_MAX)) {
        diagnostics_.error(path_, object.place, resolved.label() + R"( has a "gid" that is not a tile's number)");
        return std::nullopt;
    }
    if (id != 0) {
        const TileUse use = tileIn(object.tile ? ranges_ : inherited.ranges, static_cast<std::uint32_t>(id));
        resolved.tile = use;
        resolved.collides = use.tile->collides;
        if (resolved.className.empty()) resolved.className = use.tile->className;
        if (resolved.size == TiledPoint{}) resolved.size = imageSize(use);
    }
    resolved.collides = collidesProperty(object.properties).value_or(inherited.collides.value_or(resolved.collides));
    return resolved;
}

} // namespace wits::scene
