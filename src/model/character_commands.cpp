#include "model/character_commands.hpp"

namespace wits {
namespace {

template <class Change>
void addHealthChange(Fields& f, Change& command) {
    f.need("amount", command.amount, "How much", anAmount);
    f.add("by", command.by, "Who does it");
    f.add("damageType", command.damageType, "What kind it is");
}

/// An entity or a team, so its name need not be a node's.
struct PartyName {
    EntityRef& ref;
};

void describe(Fields& f, PartyName& party) {
    if (f.input() != nullptr && f.input()->is(Json::Type::text)) {
        party.ref = std::string(f.input()->text());
        if (FieldPass::of(f).onName) FieldPass::of(f).onName(f, Names::team, party.ref.name);
    } else {
        describe(f, party.ref);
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
    f.need("on", command.on, "Whether it is to shine");
}

void addKeys(Fields& f, Shoot& command) {
    f.need("toward", command.toward, "A position or an entity");
    f.add("damage", command.damage, "What a hit takes", anAmount);
}

void addKeys(Fields& f, Throw& command) {
    f.need("toward", command.toward, "A position or an entity");
    f.add("kind", command.kind, "The named noise that it makes on landing");
    requireNoiseKind(f, command.kind, false);
}

void addKeys(Fields& f, Stimulus& command) {
    f.need("source", command.source, "The game's own sense");
    f.need("position", command.position, "Where it points");
    f.add("who", command.who, "Whom it is of");
    f.add("strength", command.strength, "How strong it is", aShare);
}

void addKeys(Fields& f, Alert& command) {
    f.add("who", command.who, "Whom it is told of");
    f.add("position", command.position, "Where; by default where they are");
    f.require(command.who || command.position, "who", R"(is missing: give it, a "position" or both)");
}

void addKeys(Fields& f, Forget& command) {
    f.add("who", command.who, "Whom to forget; by default everything");
}

void addKeys(Fields& f, FinishAction& command) {
    auto ticket = static_cast<std::int64_t>(command.ticket);
    ActionResult result{command.succeeded};
    f.need("ticket", ticket, "From the actionRequested event", atLeast(0));
    f.add("result", result, "How it went");
    if (f.input() != nullptr) command.ticket = static_cast<std::uint64_t>(ticket);
}

void addKeys(Fields& f, Say& command) {
    f.need("text", command.text, "What it says");
    f.add("speechType", command.speechType, "How");
}

void addKeys(Fields& f, Damage& command) {
    addHealthChange(f, command);
}

void addKeys(Fields& f, Heal& command) {
    addHealthChange(f, command);
}

void addKeys(Fields& f, SetPreset& command) {
    f.need("preset", command.preset, "Its new preset", naming(Names::preset));
}

void addKeys(Fields& f, SetLeader& command) {
    f.add("leader", command.leader, "Whom it follows; null for nobody");
}

void addKeys(Fields& f, SetRelation& command) {
    PartyName from{command.from};
    PartyName to{command.to};
    f.need("from", from, "A team or an entity");
    f.need("to", to, "A team or an entity");
    f.need("relation", command.relation, "How the first regards the second");
    f.add("mutual", command.mutual, "Whether it holds the other way too");
}

void addKeys(Fields& f, DefinePreset& command) {
    f.need("name", command.name, "What it is called");
    addPresetChanges(f, "settings", command.settings, "The preset");
}

void addKeys(Fields& f, TunePreset& command) {
    f.need("name", command.name, "The preset to change", naming(Names::preset));
    addPresetChanges(f, "settings", command.settings, "The changes");
}

void addKeys(Fields& f, SetScript& command) {
    f.add("script", command.script, "The id of its new Lua brain; null for its preset's brain", naming(Names::script));
}

void addKeys(Fields& f, JoinSquad& command) {
    f.need("squad", command.squad, "The squad to join");
    addRole(f, command.role, "Its part there; by default as it was");
    f.require(command.squad || f.failed(), "squad", "must not be empty");
}

void addKeys(Fields& /*f*/, LeaveSquad& /*command*/) {}

void addKeys(Fields& f, MergeSquads& command) {
    f.need("squad", command.squad, "The squad whose members move");
    f.need("into", command.into, "The squad that they join");
    f.require((command.squad && command.into) || f.failed(), {}, "needs the names of two squads");
}

void addKeys(Fields& f, SetOwner& command) {
    f.add("peer", command.peer, "Its new owner; 0 for none", atLeast(0));
}

} // namespace wits
