// Describes the objects of a Tiled map to `ObjectNodes`: their places, routes and typed properties.
#include "core/geometry.hpp"
#include "core/text.hpp"
#include "scene/formats/object_nodes.hpp"
#include "scene/formats/tiled_reading.hpp"
#include "scene/native_path.hpp"
#include "scene/paths.hpp"

#include <fmt/format.h>

namespace wits::scene {
namespace {

std::size_t countTiledProperties(std::span<const TiledProperty> properties) {
    std::size_t count = properties.size();
    for (const TiledProperty& each : properties) count += countTiledProperties(each.members);
    return count;
}

/// Tiled writes a colour as `#aarrggbb`. In JSON, only that form shows that a member of a class is one.
bool hasAlphaFirst(const TiledProperty& property) {
    const std::string_view text = property.value.text();
    return (property.type == "color" || property.type.empty()) && text.size() == 9 && text.starts_with('#') &&
           text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

/// Returns whether a colour, a file or an object reference has been left empty.
bool isUnsetProperty(const TiledProperty& property) {
    if (property.type == "object") return property.value.isNumeric() && property.value.number() == 0;
    return (property.type == "color" || property.type == "file") && property.value.text().empty();
}

class TiledNodeReader {
public:
    explicit TiledNodeReader(TiledReading& reading)
        : reading_(reading), nodes_(*reading.request, reading.path, reading.diagnostics) {}

    void read() {
        constexpr std::size_t maxRouteNameBytes = 256;
        for (PlacedObject& each : reading_.objects) {
            const ResolvedObject& object = each.object;
            const bool hasId = isIntegerInRange(object.own->id, 1, UINT32_MAX);
            if (hasId) byId_.emplace(object.own->id, &each);
            if (object.hasPoints() && object.name.size() <= maxRouteNameBytes) linesByName_.emplace(object.name, &each);
            const auto number = static_cast<double>(&each - reading_.objects.data() + 1);
            each.nodeName =
                nodes_.claim(object.className, object.name, hasId ? object.own->id : number, object.own->place);
        }
        for (const PlacedObject& each : reading_.objects) {
            if (!each.nodeName.empty() && !nodes_.isFull()) addNode(each);
        }
    }

private:
    Vec3 positionOf(const PlacedObject& placed) {
        const TiledPoint cells = reading_.geometry.positionOf(placed.object, placed.layer->offset);
        return reading_.checkPlausible({&cells, 1}, placed.object) ? reading_.toWorld(cells) : Vec3{};
    }

    std::vector<Vec3> outlineOf(const PlacedObject& placed) {
        const ResolvedObject& object = placed.object;
        std::vector<Vec3> points;
        if (!nodes_.spend(object.points.size() * sizeof(Vec3), object.own->place)) return points;
        const Outline outline = reading_.geometry.outlineOf(object, placed.layer->offset);
        if (!reading_.checkPlausible(outline.points, object)) return points;
        for (const TiledPoint point : outline.points) points.push_back(reading_.toWorld(point));
        return points;
    }

    /// Returns the waypoints of a loop: around a polygon or a line that meets itself, and otherwise there and back.
    std::vector<Vec3> routeAlong(const PlacedObject& line) {
        std::vector<Vec3> stops = outlineOf(line);
        if (stops.size() > 1 && stops.front() == stops.back()) {
            stops.pop_back();
        } else if (line.object.shape == TiledShape::polyline && stops.size() > 2) {
            const std::vector<Vec3> wayBack(stops.rbegin() + 1, stops.rend() - 1);
            stops.insert(stops.end(), wayBack.begin(), wayBack.end());
        }
        return stops;
    }

    /// Returns the object that a property gives the id or the name of. It reports an error if there is not one.
    const PlacedObject* targetOf(const TiledProperty& property, const LevelObject& owner) {
        if (property.value.isNumeric()) {
            if (const auto found = byId_.find(property.value.number()); found != byId_.end()) return found->second;
            nodes_.fail(owner, property.name,
                        fmt::format("refers to object {}, which the map does not have", property.value.number()));
            return nullptr;
        }
        const auto [first, end] = linesByName_.equal_range(property.value.text());
        if (first != end && std::next(first) == end) return first->second;
        nodes_.fail(owner, property.name,
                    fmt::format("refers to {}, but {} polyline or polygon has that name",
                                inQuotes(property.value.text()), first == end ? "no" : "more than one"));
        return nullptr;
    }

    /// A reference is the name of the node that its target becomes, or else the target's position.
    Json referenceOf(const TiledProperty& property, const LevelObject& owner) {
        const PlacedObject* target = targetOf(property, owner);
        if (target == nullptr || !nodes_.spend(target->nodeName.size(), owner.place)) return {};
        return target->nodeName.empty() ? jsonOf(positionOf(*target)) : Json(target->nodeName);
    }

    /// Tiled's paths are relative to its own files, and a component's to the scene's folder.
    [[nodiscard]] std::string assetPathOf(std::string_view file) const {
        const std::string folder = joinPath(reading_.request->objects.folder, ".");
        const std::string path = absolutePath(std::string(file));
        const std::string relative = toUtf8(toNativePath(path).lexically_relative(toNativePath(absolutePath(folder))));
        return relative.empty() ? path : relative;
    }

    Json valueOf(const TiledProperty& property, const LevelObject& owner) {
        if (property.type == "object") return referenceOf(property, owner);
        if (property.type == "file") return assetPathOf(property.value.text());
        if (hasAlphaFirst(property)) return std::string("#").append(property.value.text().substr(3));
        if (property.type != "class" && property.type != "list") return property.value;
        Json value = property.type == "list" ? Json::array() : Json::object();
        for (const TiledProperty& member : property.members) {
            if (isUnsetProperty(member)) continue;
            if (property.type == "list") value.push(valueOf(member, owner));
            if (property.type == "class") value.set(member.name, valueOf(member, owner));
        }
        return value;
    }

    void setRoute(const TiledProperty& property, LevelObject& object) {
        const PlacedObject* line = targetOf(property, object);
        if (line == nullptr) return;
        if (!line->object.hasPoints()) {
            nodes_.fail(object, property.name,
                        fmt::format("refers to {}, which is not a polyline or a polygon", line->object.label()));
            return;
        }
        object.route = routeAlong(*line);
        object.routeIsImplied = false;
    }

    void setElevation(const TiledProperty& property, LevelObject& object) {
        if (!property.value.isNumeric() || !(std::abs(property.value.number()) <= worldExtent)) {
            nodes_.fail(
                object, property.name,
                fmt::format("must be a number within {} m of 0, not {}", worldExtent, summarizeJson(property.value)));
            return;
        }
        object.position.y = static_cast<float>(property.value.number());
        if (object.box) object.box->base.y = object.position.y;
    }

    void addProperty(const TiledProperty& property, LevelObject& object) {
        const std::string_view text = property.value.text();
        const bool isReference = property.value.isNumeric() || (!text.starts_with('[') && !text.starts_with('{'));
        if (isUnsetProperty(property) || equalIgnoringCase(property.name, "collides")) return;
        if (property.name == "elevation") {
            setElevation(property, object);
        } else if (property.name == "route" && isReference && property.type != "list" && property.type != "class") {
            if (property.value.isNumeric() || !text.empty()) setRoute(property, object);
        } else if (Json value = valueOf(property, object); !value.is(Json::Type::null)) {
            object.properties.push_back({property.name, std::move(value)});
        }
    }

    /// An object's own properties replace those of its template, and those replace its tile's.
    void addProperties(const ResolvedObject& source, LevelObject& object) {
        using Properties = std::span<const TiledProperty>;
        std::vector<const TiledProperty*> inForce;
        std::size_t count = 0;
        for (const Properties properties : {source.tile ? Properties(source.tile->tile->properties) : Properties(),
                                            Properties(source.base->properties), Properties(source.own->properties)}) {
            count += countTiledProperties(properties);
            if (!nodes_.checkPropertyCount(count, object)) return;
            for (const TiledProperty& each : properties) {
                if (!nodes_.spend(each.name.size() + 1, object.place)) return;
                // The members of a class are overridden one by one.
                if (each.type != "class")
                    std::erase_if(inForce, [&](const TiledProperty* other) { return other->name == each.name; });
                inForce.push_back(&each);
            }
        }
        for (const TiledProperty* each : inForce) addProperty(*each, object);
    }

    void addNode(const PlacedObject& placed) {
        const ResolvedObject& source = placed.object;
        const std::size_t errors = reading_.diagnostics.errors();
        LevelObject object{source.own->place, placed.nodeName, source.className, positionOf(placed)};
        if (reading_.diagnostics.errors() > errors) return;
        const TiledPoint axis = reading_.geometry.sideOf(source);
        const double scale = 1 / std::max(std::abs(axis.x), std::abs(axis.y));
        const Vec3 side{static_cast<float>(axis.x * scale), 0, static_cast<float>(axis.y * scale)};
        object.yaw = yawOfSide(side);
        const std::vector<Vec3> outline = outlineOf(placed);
        const bool isLine = source.hasPoints() && outline.size() > 1;
        if (!outline.empty()) object.box = ObjectBox::around(outline, isLine ? outline[1] - outline[0] : side);
        if (isLine) object.route = routeAlong(placed);
        object.routeIsImplied = isLine;
        addProperties(source, object);
        nodes_.add(object);
    }

    TiledReading& reading_;
    ObjectNodes nodes_;
    std::map<double, const PlacedObject*> byId_;
    std::multimap<std::string_view, const PlacedObject*> linesByName_;
};

} // namespace

void readTiledNodes(TiledReading& reading) {
    TiledNodeReader(reading).read();
}

} // namespace wits::scene
