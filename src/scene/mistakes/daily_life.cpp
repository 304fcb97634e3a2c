// Checks for goals that no action can reach, and for schedules that cannot be followed.
#include "brain/script_system.hpp"
#include "core/text.hpp"
#include "logic/program.hpp"
#include "model/field_tables.hpp"
#include "scene/mistakes/mistakes.hpp"

#include <fmt/format.h>

#include <set>

namespace wits::scene {
namespace {

/// What can change an NPC's blackboard, besides the actions of a plan node.
struct Surroundings {
    std::vector<const PlanAction*> offers;
    /// The values that NPCs start with.
    Facts initial;
    /// The keys that a node, an object or a command writes.
    std::set<std::string, std::less<>> written;
    std::vector<std::string_view> scripts;
    /// The file of each document, by the name under which a world knows it.
    std::map<std::string, std::string> files;

    void addWrites(const Json& json) {
        const std::string_view kind = json["kind"].text();
        if (kind == "ai.set" || kind == "ai.add") written.emplace(json["params"]["key"].text());
        if (kind == "ai.copy") written.emplace(json["params"]["to"].text());
        if (kind == "ai.query") written.emplace(json["params"]["into"].text());
        if (json["do"].text() == "set") written.emplace(json["key"].text());
        for (const Json& item : json.items()) addWrites(item);
        for (const Json::Member& member : json.members()) addWrites(member.value);
    }

    [[nodiscard]] bool writes(Symbol key) const {
        const auto namesKey = [&](std::string_view text) { return text.find(key.text()) != std::string_view::npos; };
        return written.contains(key.text()) || std::ranges::any_of(scripts, namesKey);
    }
};

bool contains(const Facts& facts, Symbol key, const Value& value) {
    return std::ranges::any_of(
        facts, [&](const auto& each) { return each.first == key && logic::isSameFact(each.second, value); });
}

/// Finds the facts that some sequence of actions might bring about, as if no action undid anything.
class Reachability {
public:
    Reachability(const Program& program, const logic::PlanParams& plan, const Surroundings& surroundings)
        : surroundings_(surroundings), initial_(surroundings.initial) {
        initial_.insert(initial_.end(), program.initialValues.begin(), program.initialValues.end());
        if (plan.within > 0) actions_ = surroundings.offers;
        for (const auto& other : program.plans) {
            for (const PlanAction& action : other->params.actions) actions_.push_back(&action);
        }
        const auto isUsable = [&](const PlanAction* action) { return missingFor(*action) == nullptr; };
        for (std::size_t before = SIZE_MAX; before != reached_.size();) {
            before = reached_.size();
            for (const PlanAction* action : actions_) {
                for (const auto& fact : action->effects) {
                    if (!contains(reached_, fact.first, fact.second) && isUsable(action)) reached_.push_back(fact);
                }
            }
        }
    }

    /// Returns why a wanted fact can never come to hold, or an empty string.
    [[nodiscard]] std::string obstacleTo(const std::pair<Symbol, Value>& wanted) const {
        if (isPossible(wanted)) return {};
        const PlanAction* maker = findMaker(wanted);
        if (maker == nullptr)
            return fmt::format("no action has the effect {}{}", textOf(wanted), hintFor(wanted.first));
        const auto& missing = *missingFor(*maker);
        return fmt::format("{} requires {}, which nothing brings about{}; if the game sets that key, give it a first "
                           "value in the tree's \"blackboard\"",
                           inQuotes(maker->name.text()), textOf(missing), hintFor(missing.first));
    }

private:
    static std::string textOf(const std::pair<Symbol, Value>& fact) {
        return fmt::format("{}: {}", inQuotes(fact.first.text()), shortened(writeFields(fact.second).dump()));
    }

    [[nodiscard]] std::vector<std::string_view> effectKeys() const {
        std::vector<std::string_view> keys;
        for (const PlanAction* action : actions_) {
            for (const auto& effect : action->effects) keys.push_back(effect.first.text());
        }
        return keys;
    }

    [[nodiscard]] std::string hintFor(Symbol key) const {
        const std::vector<std::string_view> keys = effectKeys();
        std::string hint = std::ranges::count(keys, key.text()) > 0 ? "" : didYouMean(key.text(), keys);
        return hint.empty() ? hint : " (" + hint.substr(2) + ")";
    }

    [[nodiscard]] const PlanAction* findMaker(const std::pair<Symbol, Value>& fact) const {
        const auto found = std::ranges::find_if(
            actions_, [&](const PlanAction* each) { return contains(each->effects, fact.first, fact.second); });
        return found != actions_.end() ? *found : nullptr;
    }

    [[nodiscard]] bool isPossible(const std::pair<Symbol, Value>& fact) const {
        const auto& [key, value] = fact;
        return logic::isFalse(value) || contains(reached_, key, value) || contains(initial_, key, value) ||
               surroundings_.writes(key);
    }

    /// Returns a precondition that is not yet known to be possible, or null. A key that has a first value, and that no
    /// action makes true, is taken to be set by the game.
    [[nodiscard]] const std::pair<Symbol, Value>* missingFor(const PlanAction& action) const {
        const auto found = std::ranges::find_if(action.preconditions, [&](const auto& fact) {
            const bool isDeclared = std::ranges::count(initial_, fact.first, &std::pair<Symbol, Value>::first) > 0;
            return !isPossible(fact) && !(isDeclared && findMaker(fact) == nullptr);
        });
        return found != action.preconditions.end() ? &*found : nullptr;
    }

    const Surroundings& surroundings_;
    Facts initial_;
    std::vector<const PlanAction*> actions_;
    Facts reached_;
};

void checkGoals(const Program& program, const Surroundings& surroundings, Diagnostics& warnings) {
    for (const auto& plan : program.plans) {
        const Reachability reachability(program, plan->params, surroundings);
        for (const logic::PlanParams::Goal& goal : plan->params.goals) {
            for (const auto& wanted : goal.wants) {
                const std::string obstacle = reachability.obstacleTo(wanted);
                if (obstacle.empty()) continue;
                const std::string name = goal.name ? "the goal " + inQuotes(goal.name.text()) : "this goal";
                const auto file = surroundings.files.find(plan->file);
                warnings.warning(file != surroundings.files.end() ? file->second : plan->file, goal.place,
                                 fmt::format("no action can reach {}: {}", name, obstacle));
                break;
            }
        }
    }
}

void addComponents(const MistakeContext& context, Surroundings& all) {
    std::set<std::string> seenOffers;
    for (const PlacedComponent& each : context.components) {
        if (const auto* object = each.as<component::SmartObject>()) {
            const bool isNew =
                !object->actions.empty() && seenOffers.insert(writeFields(each.component)["actions"].dump()).second;
            for (const PlanAction& action : isNew ? object->actions : std::span<const PlanAction>())
                all.offers.push_back(&action);
            for (const auto& entry : object->blackboard) all.written.insert(entry.first);
            for (const Json& command : object->commands) all.addWrites(command);
        }
        if (const auto* brain = each.as<component::Brain>())
            all.initial.insert(all.initial.end(), brain->blackboard.begin(), brain->blackboard.end());
    }
}

Surroundings surroundingsIn(const MistakeContext& context) {
    Surroundings all;
    addComponents(context, all);
    for (const std::vector<TimedCommand>* commands : {&context.scene.setup, &context.scene.timeline}) {
        for (const TimedCommand& each : *commands) {
            if (const auto* set = std::get_if<Set>(&each.command)) all.written.emplace(set->key.text());
            const auto* define = std::get_if<Define>(&each.command);
            if (define == nullptr) continue;
            all.addWrites(define->document);
            all.files.try_emplace(define->name, each.file);
            if (brain::isScript(define->name)) all.scripts.push_back(define->document.text());
        }
    }
    return all;
}

void checkSchedule(MistakeContext& context, const PlacedComponent& where, const std::vector<std::string_view>& tags) {
    const brain::ResolvedPreset& resolved = *where.resolved;
    if (resolved.preset.schedule.empty()) return;
    if (!where.mayRun("ai.schedule") && !where.mayRun("ai.patrol"))
        context.warn(where, R"(its brain has neither "ai.schedule" nor "ai.patrol", so it ignores its schedule)");
    for (const ScheduleEntry& entry : resolved.preset.schedule) {
        const bool isUnknown = entry.use && std::ranges::count(tags, entry.use.text()) == 0;
        if (const std::string hint = isUnknown ? didYouMean(entry.use.text(), tags) : ""; !hint.empty())
            context.warn(where, fmt::format("no smart object has the tag {} of its schedule{}",
                                            inQuotes(entry.use.text()), hint));
    }
}

} // namespace

Diagnostics findUnreachableGoals(const Program& program, const Json& document) {
    Surroundings surroundings;
    surroundings.addWrites(document);
    Diagnostics warnings;
    checkGoals(program, surroundings, warnings);
    return warnings;
}

void checkDailyLife(MistakeContext& context, brain::AssetStore& assets) {
    const Surroundings surroundings = surroundingsIn(context);
    std::set<std::string_view> tags;
    std::set<const Program*> programs;
    const auto checkProgram = [&](const std::string& name) {
        const Result<Behavior> behavior = name.empty() ? Result<Behavior>(Behavior()) : assets.behavior(name);
        if (behavior && *behavior && programs.insert(behavior->get()).second)
            checkGoals(**behavior, surroundings, context.warnings);
    };
    for (const PlacedComponent& each : context.components) {
        if (const auto* tree = each.as<component::BehaviorTree>()) checkProgram(tree->asset);
        if (const auto* machine = each.as<component::StateMachine>()) checkProgram(machine->asset);
        const auto* object = each.as<component::SmartObject>();
        if (object == nullptr) continue;
        checkProgram(object->tree);
        for (const Symbol tag : object->tags) tags.insert(tag.text());
    }
    std::set<const brain::ResolvedPreset*> presets;
    for (const PlacedComponent& each : context.components) {
        if (!each.resolved || !presets.insert(each.resolved.get()).second) continue;
        if (each.resolved->behavior) checkProgram(each.resolved->preset.brain);
        for (const ScheduleEntry& entry : each.resolved->preset.schedule) checkProgram(entry.tree);
        if (presets.size() <= limits::suggestions) checkSchedule(context, each, {tags.begin(), tags.end()});
    }
}

} // namespace wits::scene
