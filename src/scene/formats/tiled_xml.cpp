// Parses Tiled's XML formats: `.tmx` maps, `.tsx` tilesets and `.tx` templates. This is the only file that includes
// pugixml.
#include "core/limits.hpp"
#include "core/text.hpp"
#include "scene/formats/tiled_map.hpp"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>
#include <cmath>

namespace wits::scene {
namespace {

std::string_view xmlText(pugi::xml_node node, const char* name) {
    return node.attribute(name).value();
}

std::optional<double> xmlNumberIfGiven(pugi::xml_node node, const char* name) {
    const pugi::xml_attribute attribute = node.attribute(name);
    return attribute.empty() ? std::nullopt : std::optional(parseNumber(attribute.value()).value_or(NAN));
}

double xmlNumber(pugi::xml_node node, const char* name) {
    return xmlNumberIfGiven(node, name).value_or(0);
}

TiledPoint xmlPoint(pugi::xml_node node, const char* x, const char* y) {
    return {xmlNumber(node, x), xmlNumber(node, y)};
}

/// Tiled 1.9 writes `class`, and all other versions write `type`.
std::string xmlClass(pugi::xml_node node) {
    return std::string(xmlText(node, xmlText(node, "class").empty() ? "type" : "class"));
}

/// Parses a list such as `0,0 16,-8`.
std::vector<TiledPoint> xmlPoints(std::string_view text) {
    std::vector<TiledPoint> points;
    for (const std::string_view word : splitWords(text)) {
        const std::size_t comma = word.find(',');
        const std::string_view y = comma == std::string_view::npos ? "" : word.substr(comma + 1);
        points.push_back({parseNumber(word.substr(0, comma)).value_or(NAN), parseNumber(y).value_or(NAN)});
    }
    return points;
}

/// Converts a property's text to its type. Text that is not of that type stays text.
Json xmlPropertyValue(std::string_view type, std::string_view text) {
    if (type == "bool" && (text == "true" || text == "false" || text.empty())) return text == "true";
    if (type != "int" && type != "float" && type != "object") return text;
    const std::optional<double> number = text.empty() ? 0 : parseNumber(text);
    if (!number) return text;
    return isIntegerInRange(*number, -0x1p53, 0x1p53) ? Json(static_cast<std::int64_t>(*number)) : Json(*number);
}

class TmxReader : TiledParser {
public:
    TmxReader(std::string_view text, const std::string& path) : TiledParser(path), text_(text), places_(text) {}

    Result<TiledMap> read() {
        pugi::xml_document document;
        const pugi::xml_parse_result parsed =
            document.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
        const pugi::xml_node root = document.document_element();
        const std::string_view kind = root.name();
        if (!parsed) {
            const bool atEnd = parsed.offset + 2 >= std::ssize(text_);
            fail(placeAt(parsed.offset),
                 fmt::format("this XML is {}: {}", atEnd ? "cut short" : "malformed", lowerCase(parsed.description())));
        } else if (kind == "tileset") {
            addTileset(root);
        } else if (kind == "map") {
            readMap(root);
        } else if (kind == "template" && !root.child("object").empty()) {
            map_.kind = TiledMap::Kind::objectTemplate;
            for (const pugi::xml_node tileset : root.children("tileset")) addTileset(tileset);
            map_.templateObject = objectOf(root.child("object"));
        } else {
            fail(placeOf(root), "a Tiled file holds a <map>, a <tileset>, or a <template> with an <object>");
        }
        return result(std::move(map_));
    }

private:
    Place placeAt(std::ptrdiff_t offset) {
        return places_.at(std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text_)));
    }

    Place placeOf(pugi::xml_node node) { return placeAt(node.offset_debug()); }

    bool isTooDeep(pugi::xml_node node, std::size_t depth, std::string_view what) {
        if (depth > limits::nesting)
            fail(placeOf(node), fmt::format("{} are past the limit of {} levels of nesting", what, limits::nesting));
        return depth > limits::nesting;
    }

    void readMap(pugi::xml_node root) {
        map_ = {placeOf(root),
                TiledMap::Kind::map,
                root.attribute("orientation").value(),
                root.attribute("infinite").as_bool(),
                xmlNumber(root, "width"),
                xmlNumber(root, "height"),
                xmlPoint(root, "tilewidth", "tileheight")};
        for (const pugi::xml_node tileset : root.children("tileset")) addTileset(tileset);
        addLayers(root, {});
    }

    void addTileset(pugi::xml_node node) {
        Tileset tileset{.place = placeOf(node),
                        .firstTile = xmlNumber(node, "firstgid"),
                        .source = pathOf(xmlText(node, "source")),
                        .tileSize = xmlPoint(node, "tilewidth", "tileheight"),
                        .tileOffset = xmlPoint(node.child("tileoffset"), "x", "y"),
                        .alignment = std::string(xmlText(node, "objectalignment")),
                        .fitsGrid = xmlText(node, "tilerendersize") == "grid",
                        .keepsAspect = xmlText(node, "fillmode") == "preserve-aspect-fit"};
        if (const pugi::xml_node grid = node.child("grid"); xmlText(grid, "orientation") == "isometric")
            tileset.isometricGrid = xmlPoint(grid, "width", "height");
        for (const pugi::xml_node each : node.children("tile")) {
            if (!admit(tileset.place)) break;
            TiledTile& tile = tileset.tile(xmlNumber(each, "id"));
            tile.className = xmlClass(each);
            tile.size = xmlPoint(each.attribute("width").empty() ? each.child("image") : each, "width", "height");
            tile.properties = propertiesOf(each.child("properties"), "property", 0);
            tile.collides = tile.collides || collidesProperty(tile.properties).value_or(false);
            tile.shapes = objectsOf(each.child("objectgroup"));
        }
        map_.tilesets.push_back(std::move(tileset));
    }

    /// Reads the children of `parent` that are called `element`, which is `property`, or `item` in a list.
    std::vector<TiledProperty> propertiesOf(pugi::xml_node parent, const char* element, std::size_t depth) {
        std::vector<TiledProperty> properties;
        if (parent.empty() || isTooDeep(parent, depth, "properties")) return properties;
        for (const pugi::xml_node node : parent.children(element)) {
            if (!admit(map_.place)) break;
            TiledProperty property{std::string(xmlText(node, "name")), node.attribute("type").as_string("string")};
            // Text of several lines is written inside the element.
            const std::string_view text = node.attribute("value").as_string(node.text().get());
            property.value = property.type == "file" ? pathOf(text) : xmlPropertyValue(property.type, text);
            property.members = property.type == "list" ? propertiesOf(node, "item", depth + 1)
                                                       : propertiesOf(node.child("properties"), "property", depth + 1);
            properties.push_back(std::move(property));
        }
        return properties;
    }

    TiledObject objectOf(pugi::xml_node node) {
        TiledObject object{placeOf(node),
                           xmlNumber(node, "id"),
                           std::string(xmlText(node, "name")),
                           xmlClass(node),
                           pathOf(xmlText(node, "template")),
                           xmlPoint(node, "x", "y"),
                           xmlNumberIfGiven(node, "width"),
                           xmlNumberIfGiven(node, "height"),
                           xmlNumberIfGiven(node, "rotation"),
                           xmlNumberIfGiven(node, "gid")};
        for (const auto& [name, shape] : tiledShapeNames) {
            if (node.child(name).empty()) continue;
            object.shape = shape;
            object.points = xmlPoints(xmlText(node.child(name), "points"));
        }
        object.properties = propertiesOf(node.child("properties"), "property", 0);
        return object;
    }

    std::vector<TiledObject> objectsOf(pugi::xml_node group) {
        std::vector<TiledObject> objects;
        for (const pugi::xml_node node : group.children("object")) {
            if (admit(map_.place)) objects.push_back(objectOf(node));
        }
        return objects;
    }

    void addLayers(pugi::xml_node parent, const TiledLayer& group) {
        if (isTooDeep(parent, group.names.size(), "groups")) return;
        for (const pugi::xml_node node : parent.children()) {
            const std::string_view kind = node.name();
            if (kind != "group" && kind != "layer" && kind != "objectgroup" && kind != "imagelayer") continue;
            TiledLayer layer = group.child(placeOf(node), xmlText(node, "name"), xmlPoint(node, "offsetx", "offsety"));
            if (kind == "group") {
                addLayers(node, layer);
                continue;
            }
            if (kind == "layer") {
                readTiles(node, layer);
            } else {
                layer.kind = kind == "objectgroup" ? TiledLayer::Kind::objects : TiledLayer::Kind::image;
                layer.objects = objectsOf(node);
            }
            map_.layers.push_back(std::move(layer));
        }
    }

    void readTiles(pugi::xml_node node, TiledLayer& layer) {
        const pugi::xml_node data = node.child("data");
        layer.encoding = xmlText(data, "encoding");
        layer.compression = xmlText(data, "compression");
        for (const pugi::xml_node chunk : data.children("chunk")) layer.chunks.push_back(chunkOf(chunk, chunk));
        if (layer.chunks.empty() && !map_.infinite) layer.chunks.push_back(chunkOf(node, data));
    }

    TiledChunk chunkOf(pugi::xml_node shape, pugi::xml_node data) {
        TiledChunk chunk{placeOf(shape), xmlNumber(shape, "x"), xmlNumber(shape, "y"), xmlNumber(shape, "width"),
                         xmlNumber(shape, "height")};
        chunk.text = data.text().get();
        for (const pugi::xml_node tile : data.children("tile")) chunk.listed.push_back(xmlNumber(tile, "gid"));
        return chunk;
    }

    std::string_view text_;
    LineIndex places_;
    TiledMap map_;
};

} // namespace

Result<TiledMap> parseTiledXml(std::string_view text, const std::string& path) {
    return TmxReader(text, path).read();
}

} // namespace wits::scene
