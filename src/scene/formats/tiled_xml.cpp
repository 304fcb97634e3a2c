// Parses Tiled's XML formats: `.tmx` maps and `.tsx` tilesets. This is the only file that includes pugixml.
#include "core/limits.hpp"
#include "core/text.hpp"
#include "scene/formats/tiled_map.hpp"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>
#include <cmath>

namespace wits::scene {
namespace {

class TmxReader {
public:
    TmxReader(std::string_view text, const std::string& path) : text_(text), path_(path), places_(text) {}

    Result<TiledMap> read() {
        pugi::xml_document document;
        const pugi::xml_parse_result parsed =
            document.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
        const pugi::xml_node root = document.document_element();
        const std::string_view kind = root.name();
        if (!parsed) {
            const bool atEnd = parsed.offset + 2 >= std::ssize(text_);
            diagnostics_.error(
                path_, placeAt(parsed.offset),
                fmt::format("this XML is {}: {}", atEnd ? "cut short" : "malformed", lowerCase(parsed.description())));
        } else if (kind == "tileset") {
            addTileset(root);
        } else if (kind == "map") {
            readMap(root);
        } else {
            diagnostics_.error(path_, placeAt(root.offset_debug()), "a Tiled file holds a <map> or a <tileset>");
        }
        if (!diagnostics_.empty()) return diagnostics_;
        return std::move(map_);
    }

private:
    static double numberOf(pugi::xml_node node, const char* name) {
        const pugi::xml_attribute attribute = node.attribute(name);
        return attribute.empty() ? 0 : parseNumber(attribute.value()).value_or(NAN);
    }

    Place placeAt(std::ptrdiff_t offset) {
        return places_.at(std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text_)));
    }

    void readMap(pugi::xml_node root) {
        map_ = {placeAt(root.offset_debug()),
                true,
                root.attribute("orientation").value(),
                root.attribute("infinite").as_bool(),
                numberOf(root, "width"),
                numberOf(root, "height")};
        for (const pugi::xml_node tileset : root.children("tileset")) addTileset(tileset);
        addLayers(root);
    }

    void addTileset(pugi::xml_node node) {
        Tileset tileset{placeAt(node.offset_debug()), numberOf(node, "firstgid"), node.attribute("source").value()};
        for (const pugi::xml_node tile : node.children("tile")) {
            for (const pugi::xml_node property : tile.child("properties").children("property")) {
                if (equalIgnoringCase(property.attribute("name").value(), "collides") &&
                    equalIgnoringCase(property.attribute("value").value(), "true"))
                    tileset.colliding.push_back(numberOf(tile, "id"));
            }
        }
        map_.tilesets.push_back(std::move(tileset));
    }

    void addLayers(pugi::xml_node parent) {
        if (names_.size() > limits::nesting) {
            diagnostics_.error(path_, placeAt(parent.offset_debug()),
                               fmt::format("groups are past the limit of {} levels of nesting", limits::nesting));
            return;
        }
        for (const pugi::xml_node node : parent.children()) {
            names_.emplace_back(node.attribute("name").value());
            if (std::string_view(node.name()) == "group") addLayers(node);
            if (std::string_view(node.name()) == "layer") addLayer(node);
            names_.pop_back();
        }
    }

    void addLayer(pugi::xml_node node) {
        const pugi::xml_node data = node.child("data");
        TiledLayer layer{names_, data.attribute("encoding").value(), data.attribute("compression").value()};
        for (const pugi::xml_node chunk : data.children("chunk")) layer.chunks.push_back(chunkOf(chunk, chunk));
        if (layer.chunks.empty() && !map_.infinite) layer.chunks.push_back(chunkOf(node, data));
        map_.layers.push_back(std::move(layer));
    }

    TiledChunk chunkOf(pugi::xml_node shape, pugi::xml_node data) {
        TiledChunk chunk{placeAt(shape.offset_debug()), numberOf(shape, "x"), numberOf(shape, "y"),
                         numberOf(shape, "width"), numberOf(shape, "height")};
        chunk.text = data.text().get();
        for (const pugi::xml_node tile : data.children("tile")) chunk.listed.push_back(numberOf(tile, "gid"));
        return chunk;
    }

    std::string_view text_;
    const std::string& path_;
    LineIndex places_;
    std::vector<std::string> names_;
    TiledMap map_;
    Diagnostics diagnostics_;
};

} // namespace

Result<TiledMap> parseTiledXml(std::string_view text, const std::string& path) {
    return TmxReader(text, path).read();
}

} // namespace wits::scene
