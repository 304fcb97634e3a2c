#include "model/character_commands.hpp"

namespace wits::inline model {
namespace {

template <class Change>
void addHealthChange(Fields& f, Change& command) {
    f.need("amount", command.amount, "The amount of health", amountBounds);
    f.add("by", command.by, "The entity responsible");
    f.add("damageType", command.damageType, "The damage type");
}

/// One side of a relation. It names an entity or a team, so the name need not be a node's.
struct RelationSide {
    EntityRef& ref;
};

void describe(Fields& f, RelationSide& side) {
    if (f.input() != nullptr && f.input()->is(Json::Type::text)) {
        side.ref = std::string(f.input()->text());
        if (FieldPass::of(f).onName) FieldPass::of(f).onName(f, Names::team, side.ref.name);
    } else {
        describe(f, side.ref);
    }
}

struct ActionResult {
    bool& succeeded;
};

void describe(Fields& f, ActionResult& result) {
    if (f.input() != nullptr && f.input()->is(Json::Type::boolean)) {
        describe(f, result.succeeded);
    } else {
        describeChoice(f, result.succeeded, {"failure", "success"});
    }
}

} // namespace

void describe(Fields& f, Aim& aim) {
    const bool named = f.input() != nullptr ? f.input()->is(Json::Type::text) || f.input()->isNumeric()
                                            : static_cast<bool>(aim.entity);
    if (named) {
        describe(f, aim.entity);
    } else {
        describe(f, aim.point);
    }
}

void addKeys(Fields& f, SetLight& command) {
    f.need("on", command.on, "True switches the light on, and false switches it off");
}

void addKeys(Fields& f, Shoot& command) {
    f.need("toward", command.toward, "The position or entity to aim at");
    f.add("damage", command.damage, "The damage of a hit", amountBounds);
}

void addKeys(Fields& f, Throw& command) {
    f.need("toward", command.toward, "The position or entity to aim at");
    f.add("kind", command.kind, "The built-in noise type that the object makes on landing");
    requireNoiseKind(f, command.kind, false);
}

void addKeys(Fields& f, Stimulus& command) {
    f.need("source", command.source, "The name of the game's custom sense");
    f.need("position", command.position, "The perceived position");
    f.add("who", command.who, "The perceived entity");
    f.add("strength", command.strength, "The stimulus strength", fractionBounds);
}

void addKeys(Fields& f, Alert& command) {
    f.add("who", command.who, "The entity that the NPC is alerted to");
    f.add("position", command.position, "The reported position; by default that entity's current position");
    f.require(command.who || command.position, "who", R"(is missing: give it, a "position" or both)");
}

void addKeys(Fields& f, Forget& command) {
    f.add("who", command.who, "The entity to forget; by default all perception records are erased");
}

void addKeys(Fields& f, FinishAction& command) {
    auto ticket = static_cast<std::int64_t>(command.ticket);
    ActionResult result{command.succeeded};
    f.need("ticket", ticket, "The ticket of the actionRequested event", atLeast(0));
    f.add("result", result, "The result of the action");
    if (f.input() != nullptr) command.ticket = static_cast<std::uint64_t>(ticket);
}

void addKeys(Fields& f, Say& command) {
    f.need("text", command.text, "The text to say");
    f.add("speechType", command.speechType, "A category of speech that the game defines");
}

void addKeys(Fields& f, Damage& command) {
    addHealthChange(f, command);
}

void addKeys(Fields& f, Heal& command) {
    addHealthChange(f, command);
}

void addKeys(Fields& f, SetPreset& command) {
    f.need("preset", command.preset, "The NPC's new preset", naming(Names::preset));
}

void addKeys(Fields& f, SetLeader& command) {
    f.add("leader", command.leader, "The entity that the NPC follows; null for none");
}

void addKeys(Fields& f, SetRelation& command) {
    RelationSide from{command.from};
    RelationSide to{command.to};
    f.need("from", from, "The team or entity that holds the relation");
    f.need("to", to, "The team or entity that the relation is toward");
    f.need("relation", command.relation, "The relation of the first toward the second");
    f.add("mutual", command.mutual, "Whether the relation also holds in the opposite direction");
}

void addKeys(Fields& f, DefinePreset& command) {
    f.need("name", command.name, "The name of the preset");
    addPresetChanges(f, "settings", command.settings, "The preset's settings");
}

void addKeys(Fields& f, TunePreset& command) {
    f.need("name", command.name, "The preset to change", naming(Names::preset));
    addPresetChanges(f, "settings", command.settings, "The preset keys to change");
}

void addKeys(Fields& f, SetScript& command) {
    f.add("script", command.script, "The id of the NPC's new Lua brain; null for its preset's brain",
          naming(Names::script));
}

void addKeys(Fields& f, JoinSquad& command) {
    f.need("squad", command.squad, "The squad to join");
    addRole(f, command.role, "The NPC's role in the squad; by default unchanged");
    f.require(command.squad || f.failed(), "squad", "must not be empty");
}

void addKeys(Fields& /*f*/, LeaveSquad& /*command*/) {}

void addKeys(Fields& f, MergeSquads& command) {
    f.need("squad", command.squad, "The squad whose members move");
    f.need("into", command.into, "The squad that they join");
    f.require((command.squad && command.into) || f.failed(), {}, "needs the names of two squads");
}

void addKeys(Fields& f, SetOwner& command) {
    f.add("peer", command.peer, "The peer that becomes the entity's owner and authority; 0 for no owner", atLeast(0));
}

} // namespace wits::inline model
