#include "scene/formats/object_nodes.hpp"

#include "brain/content.hpp"
#include "core/geometry.hpp"
#include "core/json_parse.hpp"
#include "core/text.hpp"
#include "model/field_tables.hpp"

#include <fmt/format.h>

namespace wits::scene {
namespace {

/// The classes that stand for the component of the same name.
constexpr std::array<std::string_view, 3> componentClasses{"player", "door", "light"};

bool isComponent(const Json& component, std::string_view name) {
    return equalIgnoringCase(component["component"].text(), name);
}

Json* findComponentJson(std::vector<Json>& components, std::string_view name) {
    const auto found = std::ranges::find_if(components, [&](const Json& each) { return isComponent(each, name); });
    return found != components.end() ? &*found : nullptr;
}

Json& ensureComponentJson(std::vector<Json>& components, std::string_view name) {
    Json* found = findComponentJson(components, name);
    return found != nullptr ? *found : components.emplace_back(Json::object({{"component", name}}));
}

std::size_t countKeys(const Json& json) {
    std::size_t count = json.members().size();
    for (const Json::Member& member : json.members()) count += countKeys(member.value);
    for (const Json& item : json.items()) count += countKeys(item);
    return count;
}

/// Editors have few types, so a list or an object may be written as JSON in a string. Other text stays as it is.
Json withJsonParsed(const Json& value) {
    if (!value.text().starts_with('[') && !value.text().starts_with('{')) return value;
    Result<Json> parsed = Json::parse(value.text());
    return parsed ? *std::move(parsed) : Json(value);
}

/// Turns the path `a.b` into `{"a": {"b": value}}`. The name of a blackboard key may itself have dots.
Json nestUnder(std::string_view path, Json value) {
    const std::size_t dot = path.find('.');
    const std::string_view key = path.substr(0, dot);
    Json object = Json::object();
    if (dot == std::string_view::npos) {
        object.set(key, std::move(value));
    } else if (key == "blackboard") {
        object.set(key, Json::object()).set(path.substr(dot + 1), std::move(value));
    } else {
        object.set(key, nestUnder(path.substr(dot + 1), std::move(value)));
    }
    return object;
}

void applyRoute(const LevelObject& object, std::vector<Json>& components) {
    if (object.route.empty() || components.empty()) return;
    Json stops = Json::array();
    for (const Vec3 stop : object.route) stops.push(jsonOf(stop));
    if (Json* brain = findComponentJson(components, "brain")) {
        brain->set("route", std::move(stops));
    } else if (!object.routeIsImplied || findComponentJson(components, "patrol") != nullptr) {
        ensureComponentJson(components, "patrol").set("stops", std::move(stops));
    }
}

/// Gives a box the extents that its `halfExtents` leaves open.
void fillHalfExtents(Json& box, Vec3 size) {
    if (!box.is(Json::Type::object)) return;
    Json extents = Json::object({{"x", jsonOf(size.x)}, {"y", jsonOf(size.y)}, {"z", jsonOf(size.z)}});
    if (const Json* given = box.find("halfExtents")) extents.merge(*given);
    box.set("halfExtents", std::move(extents));
}

/// Sizes a door, an area or an obstacle. Returns whether the component is one of those.
bool applySize(Json& component, Vec3 size) {
    if (isComponent(component, "physics_body")) {
        Json shape = component.find("shape") != nullptr ? component["shape"] : Json::object();
        fillHalfExtents(shape, size);
        component.set("shape", std::move(shape));
        return true;
    }
    if (!isComponent(component, "door") && !isComponent(component, "area")) return false;
    if (component.find("radius") == nullptr) fillHalfExtents(component, size);
    return true;
}

/// Returns how far a box's centre is above the ground that it stands on, or 0 for any other component.
float halfHeightOf(const Component& component) {
    if (const auto* door = std::get_if<component::Door>(&component.kind)) return door->halfExtents.y;
    if (const auto* body = std::get_if<component::PhysicsBody>(&component.kind)) return body->shape.halfExtents.y;
    const auto* area = std::get_if<component::Area>(&component.kind);
    return area != nullptr ? area->halfExtents.value_or(Vec3{}).y : 0;
}

} // namespace

float yawOfSide(Vec3 side) {
    return yawOf({-side.z, 0, side.x});
}

ObjectBox ObjectBox::around(std::span<const Vec3> points, Vec3 side) {
    constexpr float minHalfExtent = 0.05F;
    const Vec3 x = normalized(flat(side)) == Vec3{} ? Vec3{1, 0, 0} : normalized(flat(side));
    const Vec3 z{-x.z, 0, x.x};
    Vec3 low;
    Vec3 high;
    for (const Vec3 point : points) {
        const Vec3 offset = point - points.front();
        const Vec3 local{dot(offset, x), offset.y, dot(offset, z)};
        low = componentMin(low, local);
        high = componentMax(high, local);
    }
    const Vec3 half = (high - low) / 2;
    return {raised(points.front() + x * (low.x + half.x) + z * (low.z + half.z), low.y),
            {std::max(half.x, minHalfExtent), half.y < 1e-3F ? component::Door{}.halfExtents.y : half.y,
             std::max(half.z, minHalfExtent)},
            yawOfSide(x)};
}

ObjectNodes::ObjectNodes(const ObjectRequest& request, const std::string& path, Diagnostics& diagnostics)
    : request_(request), path_(path), diagnostics_(diagnostics),
      presets_(request.objects.presets.begin(), request.objects.presets.end()) {
    request.objects.file = path;
    for (const brain::ContentFile& file : brain::builtInContent()) {
        if (file.isPreset()) presets_.emplace(file.name());
    }
}

std::optional<ObjectNodes::Components> ObjectNodes::findClass(const std::string& className) const {
    if (const Json* mapped = request_.classes.find(className)) {
        if (mapped->is(Json::Type::array)) return Components(mapped->items().begin(), mapped->items().end());
        return Components(1, *mapped);
    }
    for (const std::string& name : {className, lowerCase(className)}) {
        if (std::ranges::find(componentClasses, name) != componentClasses.end())
            return Components(1, Json::object({{"component", name}}));
        if (presets_.contains(name)) return Components(1, Json::object({{"component", "brain"}, {"preset", name}}));
    }
    return std::nullopt;
}

const std::optional<ObjectNodes::Components>& ObjectNodes::componentsOf(std::string_view className, Place place) {
    auto found = classes_.find(className);
    if (found == classes_.end()) {
        found = classes_.emplace(className, findClass(std::string(className))).first;
        if (!found->second && classes_.size() <= limits::suggestions) warnIfMisspelt(className, place);
    }
    return found->second;
}

/// Most unknown classes are the game's own. Comparing only names that start alike keeps `floor` apart from `door`.
void ObjectNodes::warnIfMisspelt(std::string_view className, Place place) {
    std::vector<std::string_view> known(componentClasses.begin(), componentClasses.end());
    known.insert(known.end(), presets_.begin(), presets_.end());
    for (const Json::Member& each : request_.classes.members()) known.emplace_back(each.key);
    std::erase_if(known, [&](std::string_view name) {
        return className.size() < 4 || !equalIgnoringCase(name.substr(0, 1), className.substr(0, 1));
    });
    if (const std::string hint = didYouMean(className, known); !hint.empty())
        diagnostics_.warning(path_, place, fmt::format("the class {} makes no node{}", inQuotes(className), hint));
}

bool ObjectNodes::checkLimit(bool isWithin, Place place, std::string_view message) {
    if (!isWithin && !std::exchange(full_, true)) diagnostics_.error(path_, place, std::string(message));
    return !full_;
}

bool ObjectNodes::spend(std::size_t bytes, Place place) {
    bytes_ += bytes;
    return checkLimit(bytes_ <= std::size_t{16} << 20U, place,
                      "the nodes of this file are past the limit of 16 MiB of names, properties and points");
}

bool ObjectNodes::checkPropertyCount(std::size_t count, const LevelObject& object) {
    return checkLimit(count <= maxProperties, object.place,
                      fmt::format("{} is past the limit of {} properties", inQuotes(object.name), maxProperties));
}

void ObjectNodes::fail(const LevelObject& object, std::string_view property, std::string_view problem) {
    diagnostics_.error(path_, object.place,
                       fmt::format("{} {} (in {})", inQuotes(property), problem, shortened(object.name)));
}

std::string ObjectNodes::claim(std::string_view className, std::string_view name, double id, Place place) {
    constexpr std::size_t maxClassBytes = 256;
    if (full_ || className.empty() || className.size() > maxClassBytes || !componentsOf(className, place)) return {};
    if (!checkLimit(++claimed_ <= 100'000, place, "this file is past the limit of 100000 nodes")) return {};
    if (!spend(name.size(), place)) return {};
    // Editors allow any number of objects with one name, and a template gives its name to all of its copies.
    std::string unique(name);
    while (unique.empty() || !names_.insert(unique).second) {
        unique = fmt::format("{}#{}", unique.empty() ? className : unique, id);
        if (!spend(unique.size(), place)) return {};
    }
    return unique;
}

bool ObjectNodes::isComponentName(std::string_view name) const {
    if (name == "settings") return false; // It is also a key of a brain, which is what an object means by it.
    const detail::Extensions* extensions = request_.pass.extensions;
    return !std::holds_alternative<CustomData>(componentNamed(name).kind) ||
           (extensions != nullptr && findCustomType(extensions->components, name) != nullptr);
}

/// A property sets a key of the first component, unless its path starts with the name of a component.
bool ObjectNodes::applyProperties(const LevelObject& object, Components& components) {
    std::size_t count = 0;
    for (const Json::Member& property : object.properties) {
        if (!spend(property.key.size() + property.value.dump().size(), object.place)) return false;
        Json value = withJsonParsed(property.value);
        count += 1 + static_cast<std::size_t>(std::ranges::count(property.key, '.')) + countKeys(value);
        if (!checkPropertyCount(count, object)) return false;
        const Json change = nestUnder(property.key, std::move(value));
        const Json::Member& outer = change.members().front();
        if (outer.value.is(Json::Type::object) && isComponentName(outer.key)) {
            ensureComponentJson(components, outer.key).merge(outer.value);
        } else if (!components.empty()) {
            components.front().merge(change);
        }
    }
    return true;
}

/// Reads the components as a scene's are read, with every problem reported at the object.
Node ObjectNodes::readNode(const LevelObject& object, Components components) {
    const bool isBox = object.box && !components.empty() && applySize(components.front(), object.box->halfExtents);
    Json json = Json::object({{"name", object.name}});
    json.set("transform", Json::object({{"position", jsonOf(isBox ? object.box->base : object.position)},
                                        {"rotation", jsonOf(Vec3{0, isBox ? object.box->yaw : object.yaw, 0})}}));
    Json& list = json.set("components", Json::array());
    for (Json& each : components) list.push(std::move(each));
    setPlace(json, object.place);

    const FieldPass& outer = request_.pass;
    FieldPass pass{.diagnostics = diagnostics_,
                   .file = path_,
                   .onName = outer.onName,
                   .extensions = outer.extensions,
                   .defersCustomTypes = outer.defersCustomTypes};
    Node node;
    readFields(json, node, pass);
    if (!node.components.empty()) node.transform.position.y += halfHeightOf(node.components.front());
    return node;
}

void ObjectNodes::add(const LevelObject& object) {
    Components components = *componentsOf(object.className, object.place);
    for (const Json& each : components) spend(each.dump().size(), object.place);
    if (!spend(object.route.size() * sizeof(Vec3), object.place)) return;
    applyRoute(object, components);
    if (!applyProperties(object, components)) return;
    request_.objects.nodes.push_back(readNode(object, std::move(components)));
    request_.objects.lines.push_back(object.place.line);
}

} // namespace wits::scene
