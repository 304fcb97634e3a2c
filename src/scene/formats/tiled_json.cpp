// Parses Tiled's JSON formats: `.tmj` maps, `.tsj` tilesets and `.tj` templates.
#include "core/text.hpp"
#include "scene/formats/tiled_map.hpp"

#include <algorithm>
#include <cmath>

namespace wits::scene {
namespace {

double tiledNumber(const Json& value) {
    return value.isNumeric() || value.is(Json::Type::null) ? value.number() : NAN;
}

std::optional<double> tiledNumberIfGiven(const Json& value) {
    return value.is(Json::Type::null) ? std::nullopt : std::optional(tiledNumber(value));
}

TiledPoint tiledPoint(const Json& json, std::string_view x, std::string_view y) {
    return {tiledNumber(json[x]), tiledNumber(json[y])};
}

/// Tiled 1.9 writes `class`, and all other versions write `type`.
std::string tiledClass(const Json& json) {
    return std::string(json[json["class"].text().empty() ? "type" : "class"].text());
}

TiledChunk chunkOfJson(const Json& json) {
    TiledChunk chunk{json.place(), tiledNumber(json["x"]), tiledNumber(json["y"]), tiledNumber(json["width"]),
                     tiledNumber(json["height"])};
    chunk.text = json["data"].text();
    for (const Json& tile : json["data"].items()) chunk.listed.push_back(tiledNumber(tile));
    return chunk;
}

class TmjReader : TiledParser {
public:
    using TiledParser::TiledParser;

    Result<TiledMap> read(const Json& json) {
        map_ = {json.place(),
                TiledMap::Kind::map,
                std::string(json["orientation"].text()),
                json["infinite"].boolean(),
                tiledNumber(json["width"]),
                tiledNumber(json["height"]),
                tiledPoint(json, "tilewidth", "tileheight")};
        if (json.find("layers") != nullptr) {
            for (const Json& tileset : json["tilesets"].items()) addTileset(tileset);
            addLayers(json, {});
        } else if (json["object"].is(Json::Type::object)) {
            map_.kind = TiledMap::Kind::objectTemplate;
            if (json.find("tileset") != nullptr) addTileset(json["tileset"]);
            map_.templateObject = objectOf(json["object"]);
        } else {
            map_.kind = TiledMap::Kind::tileset;
            addTileset(json);
        }
        return result(std::move(map_));
    }

private:
    TiledProperty propertyOf(std::string_view name, std::string_view type, const Json& value) {
        TiledProperty property{std::string(name), std::string(type)};
        if (value.is(Json::Type::object) || value.is(Json::Type::array)) {
            property.type = value.is(Json::Type::object) ? "class" : "list";
            property.members = propertiesOf(value);
        } else {
            property.value = type == "file" ? pathOf(value.text()) : value;
        }
        return property;
    }

    /// Properties and the items of a list have their types. The members of a class, and properties before Tiled 1.2,
    /// are a plain object.
    std::vector<TiledProperty> propertiesOf(const Json& json) {
        std::vector<TiledProperty> properties;
        for (const Json& each : json.items()) {
            const Json& value = each.is(Json::Type::object) ? each["value"] : each;
            if (admit(each.place())) properties.push_back(propertyOf(each["name"].text(), each["type"].text(), value));
        }
        for (const Json::Member& each : json.members()) {
            if (admit(each.place)) properties.push_back(propertyOf(each.key, {}, each.value));
        }
        return properties;
    }

    TiledObject objectOf(const Json& json) {
        TiledObject object{json.place(),
                           tiledNumber(json["id"]),
                           std::string(json["name"].text()),
                           tiledClass(json),
                           pathOf(json["template"].text()),
                           tiledPoint(json, "x", "y"),
                           tiledNumberIfGiven(json["width"]),
                           tiledNumberIfGiven(json["height"]),
                           tiledNumberIfGiven(json["rotation"]),
                           tiledNumberIfGiven(json["gid"])};
        for (const auto& [name, shape] : tiledShapeNames) {
            const Json& given = json[name];
            if (!given.boolean() && !given.is(Json::Type::array) && !given.is(Json::Type::object)) continue;
            object.shape = shape;
            for (const Json& point : given.items())
                object.points.push_back(point.is(Json::Type::object) ? tiledPoint(point, "x", "y") : TiledPoint{NAN});
        }
        object.properties = propertiesOf(json["properties"]);
        return object;
    }

    std::vector<TiledObject> objectsOf(const Json& group) {
        std::vector<TiledObject> objects;
        for (const Json& each : group["objects"].items()) {
            if (admit(each.place())) objects.push_back(objectOf(each));
        }
        return objects;
    }

    void addProperties(const Json& json, TiledTile& tile) {
        std::vector<TiledProperty> properties = propertiesOf(json);
        tile.collides = tile.collides || collidesProperty(properties).value_or(false);
        std::ranges::move(properties, std::back_inserter(tile.properties));
    }

    void addTile(const Json& json, double id, Tileset& tileset) {
        if (!admit(json.place())) return;
        TiledTile& tile = tileset.tile(id);
        tile.className = tiledClass(json);
        tile.size = json.find("width") != nullptr ? tiledPoint(json, "width", "height")
                                                  : tiledPoint(json, "imagewidth", "imageheight");
        tile.shapes = objectsOf(json["objectgroup"]);
        addProperties(json["properties"], tile);
    }

    void addTileset(const Json& json) {
        Tileset tileset{.place = json.place(),
                        .firstTile = tiledNumber(json["firstgid"]),
                        .source = pathOf(json["source"].text()),
                        .tileSize = tiledPoint(json, "tilewidth", "tileheight"),
                        .tileOffset = tiledPoint(json["tileoffset"], "x", "y"),
                        .alignment = std::string(json["objectalignment"].text()),
                        .fitsGrid = json["tilerendersize"].text() == "grid",
                        .keepsAspect = json["fillmode"].text() == "preserve-aspect-fit"};
        if (json["grid"]["orientation"].text() == "isometric")
            tileset.isometricGrid = tiledPoint(json["grid"], "width", "height");
        for (const Json& tile : json["tiles"].items()) addTile(tile, tiledNumber(tile["id"]), tileset);
        // Before Tiled 1.2, tiles and their properties were two objects, with the ids as keys.
        for (const Json::Member& tile : json["tiles"].members())
            addTile(tile.value, parseNumber(tile.key).value_or(NAN), tileset);
        for (const Json::Member& tile : json["tileproperties"].members()) {
            if (admit(tile.place)) addProperties(tile.value, tileset.tile(parseNumber(tile.key).value_or(NAN)));
        }
        map_.tilesets.push_back(std::move(tileset));
    }

    void readTiles(const Json& json, TiledLayer& layer) const {
        // In JSON, the encoding "csv" means a plain array.
        if (!equalIgnoringCase(json["encoding"].text(), "csv")) layer.encoding = json["encoding"].text();
        layer.compression = json["compression"].text();
        for (const Json& chunk : json["chunks"].items()) layer.chunks.push_back(chunkOfJson(chunk));
        if (layer.chunks.empty() && !map_.infinite) layer.chunks.push_back(chunkOfJson(json));
    }

    void addLayers(const Json& parent, const TiledLayer& group) {
        for (const Json& json : parent["layers"].items()) {
            TiledLayer layer = group.child(json.place(), json["name"].text(), tiledPoint(json, "offsetx", "offsety"));
            addLayers(json, layer);
            const std::string kind = lowerCase(json["type"].text());
            if (kind == "tilelayer") {
                readTiles(json, layer);
            } else if (kind == "objectgroup" || kind == "imagelayer") {
                layer.kind = kind == "objectgroup" ? TiledLayer::Kind::objects : TiledLayer::Kind::image;
                layer.objects = objectsOf(json);
            } else {
                continue;
            }
            map_.layers.push_back(std::move(layer));
        }
    }

    TiledMap map_;
};

} // namespace

Result<TiledMap> parseTiledJson(std::string_view text, const std::string& path) {
    const Result<Json> json = Json::parse(text, path);
    return json ? TmjReader(path).read(*json) : json.diagnostics();
}

} // namespace wits::scene
