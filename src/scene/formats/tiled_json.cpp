// Parses Tiled's JSON formats: `.tmj` maps and `.tsj` tilesets.
#include "core/text.hpp"
#include "scene/formats/tiled_map.hpp"

#include <algorithm>
#include <cmath>

namespace wits::scene {
namespace {

double tiledNumber(const Json& value) {
    return value.isNumeric() || value.is(Json::Type::null) ? value.number() : NAN;
}

/// Properties are a list; before Tiled 1.2 they were an object.
bool hasCollidesProperty(const Json& properties) {
    const auto isCollides = [](std::string_view name, const Json& value) {
        return equalIgnoringCase(name, "collides") && (value.boolean() || equalIgnoringCase(value.text(), "true"));
    };
    return std::ranges::any_of(properties.items(),
                               [&](const Json& each) { return isCollides(each["name"].text(), each["value"]); }) ||
           std::ranges::any_of(properties.members(),
                               [&](const Json::Member& each) { return isCollides(each.key, each.value); });
}

Tileset tilesetOfJson(const Json& json) {
    Tileset tileset{json.place(), tiledNumber(json["firstgid"]), std::string(json["source"].text())};
    for (const Json& tile : json["tiles"].items()) {
        if (hasCollidesProperty(tile["properties"])) tileset.colliding.push_back(tiledNumber(tile["id"]));
    }
    for (const Json::Member& tile : json["tileproperties"].members()) {
        if (hasCollidesProperty(tile.value)) tileset.colliding.push_back(parseNumber(tile.key).value_or(NAN));
    }
    return tileset;
}

TiledChunk chunkOfJson(const Json& json) {
    TiledChunk chunk{json.place(), tiledNumber(json["x"]), tiledNumber(json["y"]), tiledNumber(json["width"]),
                     tiledNumber(json["height"])};
    chunk.text = json["data"].text();
    for (const Json& tile : json["data"].items()) chunk.listed.push_back(tiledNumber(tile));
    return chunk;
}

void addJsonLayers(const Json& parent, const std::vector<std::string>& groups, TiledMap& map) {
    for (const Json& json : parent["layers"].items()) {
        TiledLayer layer{groups};
        layer.names.emplace_back(json["name"].text());
        addJsonLayers(json, layer.names, map);
        if (!equalIgnoringCase(json["type"].text(), "tilelayer")) continue;
        // In JSON, the encoding "csv" means a plain array.
        if (!equalIgnoringCase(json["encoding"].text(), "csv")) layer.encoding = json["encoding"].text();
        layer.compression = json["compression"].text();
        for (const Json& chunk : json["chunks"].items()) layer.chunks.push_back(chunkOfJson(chunk));
        if (layer.chunks.empty() && !map.infinite) layer.chunks.push_back(chunkOfJson(json));
        map.layers.push_back(std::move(layer));
    }
}

} // namespace

Result<TiledMap> parseTiledJson(std::string_view text, const std::string& path) {
    const Result<Json> parsed = Json::parse(text, path);
    if (!parsed) return parsed.diagnostics();
    const Json& json = *parsed;
    TiledMap map{json.place(),
                 json.find("layers") != nullptr,
                 std::string(json["orientation"].text()),
                 json["infinite"].boolean(),
                 tiledNumber(json["width"]),
                 tiledNumber(json["height"])};
    if (!map.isMap) map.tilesets.push_back(tilesetOfJson(json));
    for (const Json& tileset : json["tilesets"].items()) map.tilesets.push_back(tilesetOfJson(tileset));
    addJsonLayers(json, {}, map);
    return map;
}

} // namespace wits::scene
