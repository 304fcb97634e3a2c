#include "scene/formats/tiled_map.hpp"

#include "core/text.hpp"
#include "scene/files.hpp"

#include <fmt/format.h>

#include <cmath>

namespace wits::scene {

std::string TiledLayer::fullName() const {
    std::string name;
    for (const std::string& part : names) name.append(name.empty() ? "" : "/").append(part);
    return name;
}

TiledLayer TiledLayer::child(Place where, std::string_view name, TiledPoint ownOffset) const {
    TiledLayer layer{where, names, offset + ownOffset};
    layer.names.emplace_back(name);
    return layer;
}

TiledTile& Tileset::tile(double id) {
    return tiles[isIntegerInRange(id, 0, UINT32_MAX) ? static_cast<std::int64_t>(id) : invalidId];
}

bool TiledMap::isIsometric() const {
    return equalIgnoringCase(orientation, "isometric");
}

std::optional<bool> collidesProperty(std::span<const TiledProperty> properties) {
    std::optional<bool> collides;
    for (const TiledProperty& each : properties) {
        if (equalIgnoringCase(each.name, "collides"))
            collides = collides.value_or(false) || each.value.boolean() || equalIgnoringCase(each.value.text(), "true");
    }
    return collides;
}

bool isIntegerInRange(double number, double min, double max) {
    return number >= min && number <= max && number == std::floor(number);
}

TiledParser::TiledParser(const std::string& path) : path_(path), folder_(folderOf(path)) {}

bool TiledParser::admit(Place place) {
    if (++items_ == maxTiledItems + 1)
        fail(place, fmt::format("this file is past the limit of {} objects, tiles and properties", maxTiledItems));
    return items_ <= maxTiledItems;
}

std::string TiledParser::pathOf(std::string_view relative) const {
    return relative.empty() ? "" : joinPath(folder_, std::string(relative));
}

Result<TiledMap> TiledParser::result(TiledMap map) const {
    if (!diagnostics_.empty()) return diagnostics_;
    return map;
}

Result<TiledMap> readTiledFile(const std::string& path) {
    const Result<std::string> text = readText(path, limits::documentBytes);
    if (!text) return text.diagnostics();
    const std::size_t first = text->find_first_not_of(" \t\r\n");
    if (first == std::string::npos) return makeError("this file is empty", path);
    return (*text)[first] == '<' ? parseTiledXml(*text, path) : parseTiledJson(*text, path);
}

} // namespace wits::scene
