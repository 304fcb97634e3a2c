// Checks for misspelt names. A scene does not declare its tags and teams, and a game may add more, so a name gets a
// warning only if it is close to another.
#include "core/text.hpp"
#include "scene/mistakes/mistakes.hpp"

#include <fmt/format.h>

#include <set>

namespace wits::scene {
namespace {

using NameSet = std::set<std::string_view>;

void insertAll(NameSet& names, std::span<const Symbol> more) {
    for (const Symbol name : more) names.insert(name.text());
}

/// The tags that areas and perceivable entities have.
struct Tags {
    NameSet ofAreas;
    NameSet ofEntities;

    void add(const PlacedComponent& each) {
        if (const auto* area = each.as<component::Area>()) ofAreas.insert(area->tag.text());
        if (const auto* link = each.as<component::Link>()) ofAreas.insert(link->tag.text());
        if (each.as<component::Door>() != nullptr) ofAreas.insert("door");
        if (const auto* hazard = each.as<component::Hazard>()) {
            for (NameSet* names : {&ofAreas, &ofEntities})
                insertAll(*names, hazard->tags.empty() ? std::span(&hazard->damageType, 1) : hazard->tags);
        }
        if (const auto* brain = each.as<component::Brain>()) insertAll(ofEntities, brain->tags);
        if (const auto* player = each.as<component::Player>()) insertAll(ofEntities, player->tags);
        if (const auto* thing = each.as<component::Perceivable>(); thing != nullptr && thing->tags)
            insertAll(ofEntities, *thing->tags);
        if (each.resolved) insertAll(ofEntities, each.resolved->preset.bodyTags);
    }
};

/// Returns a suggestion if `name` is not among `known` but is close to one of them, or else an empty string.
std::string nearMiss(std::string_view name, const NameSet& known) {
    return known.contains(name) ? "" : didYouMean(name, std::vector<std::string_view>(known.begin(), known.end()));
}

void checkTags(MistakeContext& context, const Tags& tags) {
    std::set<const brain::ResolvedPreset*> checked;
    for (const PlacedComponent& each : context.components) {
        if (!each.resolved || checked.size() >= limits::suggestions || !checked.insert(each.resolved.get()).second)
            continue;
        NameSet ruleTags;
        for (const Engagement::Rule& rule : each.resolved->preset.engagement.rules) {
            if (!rule.when.tag || !ruleTags.insert(rule.when.tag.text()).second) continue;
            if (const std::string hint = nearMiss(rule.when.tag.text(), tags.ofEntities); !hint.empty())
                context.warn(each, fmt::format("nothing has the tag {} of its engagement rule{}",
                                               inQuotes(rule.when.tag.text()), hint));
        }
        for (const AreaCost& cost : each.resolved->preset.move.costs) {
            // A rule that flees from a tag adds a cost for it.
            const std::string hint = ruleTags.contains(cost.tag.text()) ? "" : nearMiss(cost.tag.text(), tags.ofAreas);
            if (!hint.empty())
                context.warn(
                    each, fmt::format("no area has the tag {} of its move.costs{}", inQuotes(cost.tag.text()), hint));
        }
    }
}

Symbol teamOf(const PlacedComponent& each) {
    if (const auto* player = each.as<component::Player>()) return player->team;
    const auto* brain = each.as<component::Brain>();
    if (brain == nullptr || !each.resolved) return {};
    return brain->team ? brain->team : each.resolved->preset.team;
}

/// Checks the teams and tags that doors and smart objects admit.
void checkObjects(MistakeContext& context, const Tags& tags) {
    NameSet known = tags.ofEntities;
    known.insert({"players", "enemies", "neutral"});
    for (const PlacedComponent& each : context.components) {
        if (const Symbol team = teamOf(each)) known.insert(team.text());
    }
    NameSet checked;
    const auto check = [&](const PlacedComponent& where, std::string_view key, std::span<const Symbol> names) {
        for (const Symbol name : names) {
            if (checked.size() >= limits::suggestions || !checked.insert(name.text()).second) continue;
            if (const std::string hint = nearMiss(name.text(), known); !hint.empty())
                context.warn(where,
                             fmt::format("{} in its {} looks misspelt{}", inQuotes(name.text()), inQuotes(key), hint));
        }
    };
    for (const PlacedComponent& each : context.components) {
        if (const auto* door = each.as<component::Door>()) check(each, "opensFor", door->opensFor);
        if (const auto* object = each.as<component::SmartObject>()) check(each, "usableBy", object->usableBy);
    }
}

/// Returns whether two names are meant to differ, as `team1` and `team2` or `redA` and `redB` are.
bool areNumbered(std::string_view a, std::string_view b) {
    const auto stemOf = [](std::string_view name) { return name.substr(0, name.find_last_not_of("0123456789") + 1); };
    const bool differAtEnd = a.size() == b.size() && a.substr(0, a.size() - 1) == b.substr(0, b.size() - 1);
    return stemOf(a) == stemOf(b) || differAtEnd;
}

/// Of two similar team names, the one with fewer members is the suspect. The built-in teams are never suspects.
void checkTeams(MistakeContext& context) {
    std::map<std::string_view, std::size_t> members{
        {"players", SIZE_MAX / 2}, {"enemies", SIZE_MAX / 2}, {"neutral", SIZE_MAX / 2}};
    for (const PlacedComponent& each : context.components) {
        if (const Symbol team = teamOf(each)) ++members[team.text()];
    }
    NameSet checked;
    for (const PlacedComponent& each : context.components) {
        const std::string_view team = teamOf(each).text();
        if (team.empty() || checked.size() >= limits::suggestions || !checked.insert(team).second) continue;
        NameSet larger;
        for (const auto& [other, count] : members) {
            // Two edits are too many for a short name: `red` and `reds` are close, but `orcs` and `ants` are not.
            const bool comparable =
                std::min(team.size(), other.size()) > 4 || other.starts_with(team) || team.starts_with(other);
            if (comparable && std::pair(count, other) > std::pair(members[team], team) && !areNumbered(team, other))
                larger.insert(other);
        }
        if (const std::string hint = nearMiss(team, larger); !hint.empty())
            context.warn(each, fmt::format("its team {} is nearly the name of another{}", inQuotes(team), hint));
    }
}

/// Calls `visit` for the name in each node parameter of the form `{"entity": "Name"}`.
template <class Visit>
void forEachEntityTarget(const Json& json, bool inParams, const Visit& visit) {
    if (inParams && json.members().size() == 1 && json["entity"].is(Json::Type::text)) visit(json["entity"]);
    for (const Json& item : json.items()) forEachEntityTarget(item, false, visit);
    for (const Json::Member& member : json.members()) {
        if (member.key != "params") {
            forEachEntityTarget(member.value, false, visit);
            continue;
        }
        for (const Json::Member& parameter : member.value.members()) forEachEntityTarget(parameter.value, true, visit);
    }
}

void checkEntityTargets(MistakeContext& context) {
    NameSet names;
    for (const Entity entity : context.world.entities()) names.insert(context.world.name(entity));
    for (const TimedCommand& each : context.scene.timeline) {
        if (const auto* spawn = std::get_if<Spawn>(&each.command)) names.insert(spawn->node.name);
    }
    std::size_t misses = 0;
    for (const TimedCommand& each : context.scene.setup) {
        const auto* define = std::get_if<Define>(&each.command);
        if (define == nullptr) continue;
        forEachEntityTarget(define->document, false, [&](const Json& name) {
            if (names.contains(name.text())) return;
            const std::string hint = ++misses <= limits::suggestions ? nearMiss(name.text(), names) : "";
            context.warnings.warning(
                each.file, name.place(),
                fmt::format("{} has no node called {}{}", inQuotes(context.scene.file), inQuotes(name.text()), hint));
        });
    }
}

} // namespace

void checkSpelling(MistakeContext& context) {
    Tags tags;
    for (const PlacedComponent& each : context.components) tags.add(each);
    checkTags(context, tags);
    checkObjects(context, tags);
    checkTeams(context);
    checkEntityTargets(context);
}

} // namespace wits::scene
