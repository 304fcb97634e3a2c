// Tiled's `.tmj` and `.tsj`.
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
bool saysCollides(const Json& properties) {
    const auto says = [](std::string_view name, const Json& value) {
        return equalIgnoringCase(name, "collides") && (value.boolean() || equalIgnoringCase(value.text(), "true"));
    };
    return std::ranges::any_of(properties.items(),
                               [&](const Json& each) { return says(each["name"].text(), each["value"]); }) ||
           std::ranges::any_of(properties.members(),
                               [&](const Json::Member& each) { return says(each.key, each.value); });
}

TiledSet setOfJson(const Json& json) {
    TiledSet set{json.place(), tiledNumber(json["firstgid"]), std::string(json["source"].text())};
    for (const Json& tile : json["tiles"].items()) {
        if (saysCollides(tile["properties"])) set.colliding.push_back(tiledNumber(tile["id"]));
    }
    for (const Json::Member& tile : json["tileproperties"].members()) {
        if (saysCollides(tile.value)) set.colliding.push_back(parseNumber(tile.key).value_or(NAN));
    }
    return set;
}

TiledPiece pieceOfJson(const Json& json) {
    TiledPiece piece{json.place(), tiledNumber(json["x"]), tiledNumber(json["y"]), tiledNumber(json["width"]),
                     tiledNumber(json["height"])};
    piece.text = json["data"].text();
    for (const Json& tile : json["data"].items()) piece.listed.push_back(tiledNumber(tile));
    return piece;
}

void addJsonLayers(const Json& parent, const std::vector<std::string>& groups, TiledMap& map) {
    for (const Json& json : parent["layers"].items()) {
        TiledLayer layer{groups};
        layer.names.emplace_back(json["name"].text());
        addJsonLayers(json, layer.names, map);
        if (!equalIgnoringCase(json["type"].text(), "tilelayer")) continue;
        // Here "csv" means a list.
        if (!equalIgnoringCase(json["encoding"].text(), "csv")) layer.encoding = json["encoding"].text();
        layer.compression = json["compression"].text();
        for (const Json& chunk : json["chunks"].items()) layer.pieces.push_back(pieceOfJson(chunk));
        if (layer.pieces.empty() && !map.infinite) layer.pieces.push_back(pieceOfJson(json));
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
    if (!map.isMap) map.sets.push_back(setOfJson(json));
    for (const Json& set : json["tilesets"].items()) map.sets.push_back(setOfJson(set));
    addJsonLayers(json, {}, map);
    return map;
}

} // namespace wits::scene
