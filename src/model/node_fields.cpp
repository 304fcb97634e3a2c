// The field tables of scene nodes, components and entity references.
#include "core/text.hpp"
#include "model/component_fields.hpp"
#include "model/tagged.hpp"

#include <fmt/format.h>

#include <set>

namespace wits::inline model {
namespace {

constexpr Tags<Component::Kind> componentTags{"",          "physics_body",  "body",
                                              "player",    "patrol",        "chase",
                                              "flee",      "behavior_tree", "state_machine",
                                              "perceiver", "perceivable",   "factions",
                                              "brain",     "spawner",       "settings",
                                              "door",      "area",          "health",
                                              "hazard",    "light",         "noise_maker",
                                              "squad",     "waiver",        "level_chunk",
                                              "link",      "smart_object",  ""};
// The first and the last alternatives, the empty and the custom component, have no fixed tag.
static_assert(!componentTags[componentTags.size() - 2].empty());

/// Components that only the scene loader reads. They cannot be added to a running world.
constexpr std::array<std::string_view, 3> sceneOnlyTags{"navigation", "timeline", "presets"};

void describeOtherComponent(Fields& f, const std::string& tag, Component& component) {
    if (!tag.empty() && FieldPass::of(f).onOtherTag && FieldPass::of(f).onOtherTag(f, tag)) return;
    if (CustomData data; customComponentFamily().read(f, tag, data)) {
        component = std::move(data);
        return;
    }
    f.ignoreOtherKeys();
    if (tag.empty()) return;
    const Place place = (*f.input())["component"].place();
    if (std::ranges::find(sceneOnlyTags, lowerCase(tag)) != sceneOnlyTags.end()) {
        f.report(Severity::error, place, fmt::format("{} belongs on one of the scene's own nodes", inQuotes(tag)));
        return;
    }
    const std::span<const std::string_view> builtIn = customComponentFamily().builtInNames;
    std::vector<std::string_view> known(builtIn.begin() + 1, builtIn.end());
    for (const detail::CustomType& type : customComponentFamily().typesIn(f)) known.emplace_back(type.name);
    f.report(Severity::warning, place,
             fmt::format("unknown component {} is skipped{}", inQuotes(tag), didYouMean(tag, known)));
}

} // namespace

const CustomFamily& customComponentFamily() {
    static constexpr std::array<std::string_view, 1> reservedKeys{"component"};
    static constexpr auto builtInNames = [] {
        std::array<std::string_view, componentTags.size() - 1 + sceneOnlyTags.size()> names;
        std::ranges::copy(sceneOnlyTags, std::copy(componentTags.begin(), componentTags.end() - 1, names.begin()));
        return names;
    }();
    static constexpr CustomFamily family{"component", &detail::Extensions::components, reservedKeys, builtInNames};
    return family;
}

std::string_view nameOf(const Component& component) {
    const auto* custom = std::get_if<CustomData>(&component.kind);
    return custom != nullptr ? custom->name.text() : componentTags[component.kind.index()];
}

Component componentNamed(std::string_view name) {
    Component component;
    if (!emplaceByTag(component.kind, componentTags, name)) component = CustomData(name, Json());
    return component;
}

void describe(Fields& f, Component& component) {
    // An unknown component that was skipped leaves an empty variant behind.
    if (f.input() == nullptr && component.kind.index() == 0) return;
    if (f.input() != nullptr && f.input()->is(Json::Type::null)) return;

    f.unknownKeysAre(Severity::warning);
    const auto other = describeTag(f, "component", component.kind, componentTags);
    f.call(other.value_or(std::string(nameOf(component))));
    if (other) {
        describeOtherComponent(f, *other, component);
        return;
    }
    std::visit(
        [&]<class Kind>(Kind& kind) {
            if constexpr (std::is_same_v<Kind, CustomData>) {
                customComponentFamily().writeOrCheck(f, kind);
            } else if constexpr (!std::is_same_v<Kind, std::monostate>) {
                describe(f, kind);
            }
        },
        component.kind);
}

void describe(Fields& f, Transform& transform) {
    f.add("position", transform.position, "The position relative to the parent node");
    f.add("rotation", transform.rotation, "Euler angles in radians, about X, then Y, then Z");
    f.add("scale", transform.scale, "Scales the node's boxes and its children");
}

namespace {

void warnOfDuplicates(const Fields& f, const std::vector<Component>& components) {
    if (f.input() == nullptr) return;
    const std::span<const Json> given = (*f.input())["components"].items();
    std::set<std::string_view> seen;
    for (std::size_t index = 0; index < std::min(components.size(), given.size()); ++index) {
        const Component& each = components[index];
        const bool mayRepeat =
            std::holds_alternative<std::monostate>(each.kind) || std::holds_alternative<component::Spawner>(each.kind);
        if (!seen.insert(nameOf(each)).second && !mayRepeat) {
            f.report(Severity::warning, given[index].place(),
                     fmt::format("this {} replaces the one before it: a node has one of each", inQuotes(nameOf(each))));
        }
    }
}

} // namespace

void describe(Fields& f, Node& node) {
    f.unknownKeysAre(Severity::warning);
    f.add("name", node.name, "The entity's name in commands and traces", naming(Names::newEntity));
    f.call(node.name);
    f.add("transform", node.transform, "The node's position, rotation and scale");
    f.add("components", node.components, "The node's components");
    warnOfDuplicates(f, node.components);
    f.add("children", node.children, "Child nodes, which are placed relative to this one");
}

void describe(Fields& f, EntityRef& ref) {
    if (const Json* input = f.input()) {
        ref = {};
        const double id = input->number();
        if (input->integer() > 0) {
            ref.entity = {static_cast<std::uint64_t>(input->integer())};
        } else if (id >= 1 && id < 0x1p53 && id == std::floor(id)) {
            ref.entity = {static_cast<std::uint64_t>(id)};
        } else if (!input->is(Json::Type::null) && f.expect(Json::Type::text, "a node's name")) {
            ref.name = input->text();
            if (!ref.name.empty() && FieldPass::of(f).onName) FieldPass::of(f).onName(f, Names::entity, ref.name);
        }
    } else if (Json* output = f.output(); output != nullptr && ref) {
        *output = ref.entity ? Json(ref.entity.id) : Json(ref.name);
    }
}

} // namespace wits::inline model
