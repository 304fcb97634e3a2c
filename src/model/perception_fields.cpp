// The field tables of perceivers, perceivables, lights, noise makers and factions.
#include "core/time_of_day.hpp"
#include "model/component_fields.hpp"

#include <fmt/format.h>

#include <map>

namespace wits::inline model {
namespace {

struct FocusedSight : Sight {};

void describe(Fields& f, FocusedSight& sight) {
    f.add("focusRange", sight.range, "The sight range of the main view cone", distanceBounds);
    f.add("focusAngle", sight.angle, "The field of view: the full angle of the main view cone", angleBounds);
    addSightBasics(f, sight);
}

struct RangedHearing {
    float range = 0;
    float muffledBy = 0;
};

void describe(Fields& f, RangedHearing& hearing) {
    f.add("range", hearing.range, "The distance at which a noise of radius 10 m is heard", between(0, 10'000, "m"));
    f.add("muffledBy", hearing.muffledBy, "The fraction of the hearing range that remains through a wall",
          fractionBounds);
}

void requireConsistentRows(Fields& f, const std::vector<component::Factions::Row>& rows) {
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> firstRow;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const auto agrees = [&](Symbol from, Symbol to) {
            const std::size_t first = firstRow.try_emplace({from.text(), to.text()}, index).first->second;
            if (rows[first].relation == rows[index].relation) return true;
            const Place place = f.input() != nullptr ? (*f.input())["relations"].items()[index].place() : Place{};
            f.report(Severity::error, place,
                     fmt::format("this row contradicts row {} on how {} regards {}", first + 1, inQuotes(from.text()),
                                 inQuotes(to.text())));
            return false;
        };
        if (agrees(rows[index].from, rows[index].to) && rows[index].mutual) agrees(rows[index].to, rows[index].from);
    }
}

} // namespace

void describe(Fields& f, component::Perceiver::Keys& keys) {
    const auto add = [&](std::string_view name, std::optional<Symbol>& key, std::string_view help) {
        f.add(name, key, help, naming(Names::key));
        if (f.output() != nullptr && !key) f.output()->set(name, {});
    };
    add("target", keys.target, "The key for the nearest visible hostile, or else the one perceived last");
    add("targetPosition", keys.targetPosition, "The key for the target's last known position");
    add("seesHostile", keys.seesHostile, "The key for whether a hostile is visible");
    add("hostilesInSight", keys.hostilesInSight, "The key for the number of visible hostiles");
    add("noisePosition", keys.noisePosition, "The key for the position of the latest noise");
}

void describe(Fields& f, component::Perceiver::Settings& settings) {
    std::optional<FocusedSight> sight;
    if (settings.sight) sight = FocusedSight{*settings.sight};
    std::optional hearing = RangedHearing{settings.hearingRange, settings.muffledBy};
    addSwitchable(f, "sight", sight, "Sight settings, or false for no sight");
    addSwitchable(f, "hearing", hearing, "Hearing settings, or false for no hearing");
    f.add("forgetAfter", settings.forgetAfter, "How long a perception record is kept", timeBounds);
    f.add("updateInterval", settings.updateInterval, "The time between two perception updates; 0 for every step",
          timeBounds);
    f.add("keys", settings.keys, "The blackboard keys that perception writes; null disables a key");
    if (f.input() == nullptr) return;
    settings.sight = sight;
    settings.hearingRange = hearing.value_or(RangedHearing{}).range;
    settings.muffledBy = hearing.value_or(RangedHearing{}).muffledBy;
}

void describe(Fields& f, component::Perceiver& perceiver) {
    f.add("faction", perceiver.faction, "The faction (team) that the entity belongs to");
    if (f.input() != nullptr || perceiver.asset.empty())
        f.add("settings", perceiver.settings, "The perception settings");
    f.add("asset", perceiver.asset, "A *.perception.json file to read the settings from", naming(Names::perception));
    f.require(f.input() == nullptr || perceiver.asset.empty() || f.input()->find("settings") == nullptr, "asset",
              "cannot be given together with \"settings\"");
}

void describe(Fields& f, component::Perceivable& perceivable) {
    f.add("faction", perceivable.faction, "The faction (team) that the entity belongs to");
    f.add("visible", perceivable.visible, "Whether the entity can be seen at all");
    f.add("visibility", perceivable.visibility,
          "Multiplies how fast observers notice the entity; less than 1 when crouched or disguised", between(0, 100));
    f.add("height", perceivable.height, "The entity's height", between(0, 1'000, "m"));
    f.add("samplePoints", perceivable.samplePoints,
          "The targets of line-of-sight tests, relative to the entity's feet");
    f.add("tags", perceivable.tags, "Tags that NPCs perceive, and that their engagement rules can match");
    f.add("whenDead", perceivable.whenDead, "Whether NPCs can discover the entity's corpse");
    f.add("noticed", perceivable.noticed, "Whether NPCs investigate the entity as something that was left lying about");
    f.require(perceivable.samplePoints.size() <= 16, "samplePoints", "is past the limit of 16 points");
}

void describe(Fields& f, component::Light::Type& type) {
    describeChoice(f, type, {"ambient", "directional", "point", "spot"});
}

namespace {

struct Colour {
    Vec3& value;
};

/// Parses `#rgb` or `#rrggbb`. An alpha value may follow either form.
std::optional<Vec3> colourOfHex(std::string_view text) {
    if (!text.starts_with('#')) return std::nullopt;
    text.remove_prefix(1);
    const std::size_t width = text.size() < 6 ? 1 : 2;
    if ((text.size() != 3 * width && text.size() != 4 * width) ||
        text.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos)
        return std::nullopt;
    const auto channel = [&](std::size_t index) {
        return static_cast<float>(std::stoi(std::string(text.substr(index * width, width)), nullptr, 16)) /
               (width == 1 ? 15.F : 255.F);
    };
    return Vec3{channel(0), channel(1), channel(2)};
}

void describe(Fields& f, Colour& colour) {
    const Json* input = f.input();
    const auto has = [&](std::string_view key) { return input != nullptr && input->find(key) != nullptr; };
    float alpha = 1;
    if (input != nullptr && input->is(Json::Type::text)) {
        const std::optional<Vec3> read = colourOfHex(input->text());
        f.require(read.has_value(), {}, R"(must be "#rrggbb", [r, g, b] or {"r", "g", "b"})");
        colour.value = read.value_or(colour.value);
    } else if (input != nullptr && input->items().size() == 4) {
        std::size_t index = 0;
        for (float* channel : {&colour.value.x, &colour.value.y, &colour.value.z, &alpha}) f.item(index++, *channel);
    } else if (has("r") || has("g") || has("b")) {
        colour.value = {};
        f.add("r", colour.value.x, "Red", f.bounds());
        f.add("g", colour.value.y, "Green", f.bounds());
        f.add("b", colour.value.z, "Blue", f.bounds());
        f.add("a", alpha, "Not used");
    } else {
        describe(f, colour.value);
    }
}

} // namespace

void describe(Fields& f, component::Light::Hours& hours) {
    addHourRange(f, hours.from, hours.to);
}

void describe(Fields& f, component::Light& light) {
    Colour colour{light.color};
    f.add("type", light.type, "The type of light source");
    f.add("intensity", light.intensity, "The light's intensity", between(0, 1e6));
    f.add("color", colour, "The light's colour, whose luminance scales the intensity", between(0, 1e4));
    f.add("range", light.range, "How far a point or spot light reaches", distanceBounds);
    f.add("direction", light.direction, "The direction toward a directional light, or along a spot light's beam");
    f.add("angle", light.angle, "The full angle of a spot light's cone", angleBounds);
    f.add("on", light.on, "Whether the light starts switched on");
    f.add("hours", light.hours, "The part of each day for which the clock switches the light on");
    f.add("noticed", light.noticed, "Whether NPCs investigate the light if they see that it has been switched");
    f.require(!light.noticed || light.type >= component::Light::Type::point, "noticed",
              "is only for a point or spot light, which has a place to go to");
}

void describe(Fields& f, component::NoiseMaker& maker) {
    f.add("interval", maker.interval, "The time between two noises; 0 for none", timeBounds);
    f.add("scatter", maker.scatter, "The maximum distance of each noise from the node", distanceBounds);
    f.add("kind", maker.kind, "The noise type");
    f.add("radius", maker.radius, "How far each noise carries; by default the radius of its type", distanceBounds);
    requireNoiseKind(f, maker.kind, maker.radius.has_value());
}

void describe(Fields& f, Relation& relation) {
    describeChoice(f, relation, {"hostile", "neutral", "friendly"});
}

void describe(Fields& f, component::Factions::Row& row) {
    f.need("from", row.from, "The faction that holds the relation", naming(Names::team));
    f.need("to", row.to, "The faction that the relation is toward", naming(Names::team));
    f.need("relation", row.relation, "The relation of the first faction toward the second");
    f.add("mutual", row.mutual, "Whether the relation also holds in the opposite direction");
}

void describe(Fields& f, component::Factions& factions) {
    f.add("relations", factions.relations, "The relations between pairs of factions");
    f.add("otherwise", factions.otherwise, "The relation between factions that no row lists");
    f.add("sameFaction", factions.sameFaction, "The relation between members of one faction");
    f.add("asset", factions.asset, "A *.factions.json file to read the relations from", naming(Names::factions));
    f.require(factions.asset.empty() || factions.relations.empty(), "asset",
              "cannot be given together with \"relations\"");
    if (f.output() == nullptr) requireConsistentRows(f, factions.relations);
}

} // namespace wits::inline model
