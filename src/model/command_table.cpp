// The names, network policies and field tables of the commands.
// Generated from api/ by ./dev generate. Do not edit.
#include "model/command_table.hpp"
#include "model/command_forms.hpp"

// NOLINTBEGIN(readability-function-*): these are tables.
namespace wits::inline model {
namespace {

void addKeys(Fields& f, Despawn& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
}

void addKeys(Fields& f, Spawn& command) {
    f.need("node", command.node, "The scene node to spawn");
    UnsignedForm userData{command.userData};
    f.add("userData", userData, "An opaque integer for the game's use, returned with the entity's body");
    f.add("owner", command.owner,
          "The entity that the new ones belong to, which has nothing to do with setOwner. Hazards spare its friends, "
          "NPCs start with its enemies, and with evade it removes them when it evades or dies");
}

void addKeys(Fields& f, Teleport& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.add("to", command.to, "The entity's new position");
    f.add("yaw", command.yaw, "The entity's new facing", between(-1000000, 1000000, "radians"));
    f.require(command.to || command.yaw, "to", R"(is missing: give a position, a "yaw" or both)");
}

void addKeys(Fields& f, SetPose& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.add("to", command.to, "The entity's new position");
    f.add("yaw", command.yaw, "The entity's new facing", between(-1000000, 1000000, "radians"));
    f.require(command.to || command.yaw, "to", R"(is missing: give a position, a "yaw" or both)");
}

void addKeys(Fields& f, Walk& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.need("to", command.to, "The destination to find a path to");
    f.add("speed", command.speed, "The movement speed; by default the body's speed", above(0, "m/s", 1000));
}

void addKeys(Fields& f, SetComponent& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.need("component", command.component, "The component to add or replace");
}

void addKeys(Fields& f, RemoveComponent& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.need("component", command.component, "The name of the component to remove, such as physics_body");
}

void addKeys(Fields& f, Noise& command) {
    f.need("position", command.position, "The position of the noise");
    f.add("kind", command.kind, "The noise type");
    f.add("radius", command.radius, "How far a listener of sensitivity 1 hears it; by default the radius of its type",
          between(0, 32768, "m"));
    f.add("by", command.by, "The entity that made the noise, which listeners then identify");
    f.add("alarming", command.alarming, "Whether the maker's own team also reacts to the noise");
    requireNoiseKind(f, command.kind, command.radius.has_value());
}

void addKeys(Fields& f, Set& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.need("key", command.key, "The blackboard key", naming(Names::key));
    addValueOrEntity(f, command, "The value to write; null removes the key");
    f.add("lifetime", command.lifetime, "The time until the key expires; by default it never does", atLeast(0, "s"));
}

void addKeys(Fields& f, SetRoute& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.need("route", command.route, "The new patrol route");
}

void addKeys(Fields& f, SetTeam& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.need("team", command.team, "The entity's new team");
}

void addKeys(Fields& f, SetActive& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.need("active", command.active, "Whether perception and decision making are enabled");
}

void addKeys(Fields& f, SetTarget& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.add("target", command.target, "The entity to chase or flee from; null for none");
}

void addKeys(Fields& f, SetState& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.need("state", command.state, "The state to enter");
    f.add("reason", command.reason, "The reason to report in the stateChanged event");
}

void addKeys(Fields& f, Define& command) {
    f.need("name", command.name,
           "The name by which components and presets refer to the document; for a script, its path in the project",
           naming(Names::newDocument));
    f.need("document", command.document,
           "The behaviour tree, state machine or settings, or the source code of a script as a string");
}

void addKeys(Fields& f, SetDoor& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.need("open", command.open, "True opens the door, and false closes it");
    f.add("by", command.by, "The character that works the door, which then makes the door noise");
    f.add("locked", command.locked, "Whether the door is locked from now on; by default unchanged");
}

void addKeys(Fields& f, SetLight& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.need("on", command.on, "True switches the light on, and false switches it off");
    f.add("by", command.by, "The character that switches the light");
}

void addKeys(Fields& f, Shoot& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.need("toward", command.toward, "The position or entity to aim at");
    f.add("damage", command.damage, "The physical damage of a hit, before resistances", between(0, 1000000000, ""));
}

void addKeys(Fields& f, Throw& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.need("toward", command.toward, "The position or entity to aim at");
    f.add("kind", command.kind, "The built-in noise type that the object makes on landing");
    requireNoiseKind(f, command.kind, false);
}

void addKeys(Fields& f, Stimulus& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.need("source", command.source, "The name of the game's custom sense");
    f.need("position", command.position, "The perceived position");
    f.add("who", command.who, "The perceived entity, if it is known");
    f.add("strength", command.strength, "The stimulus strength", between(0, 1, ""));
}

void addKeys(Fields& f, Alert& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.add("who", command.who, "The entity that the NPC is alerted to");
    f.add("position", command.position, "The reported position; by default that entity's current position");
    f.require(command.who || command.position, "who", R"(is missing: give it, a "position" or both)");
}

void addKeys(Fields& f, Forget& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.add("who", command.who, "The entity to forget; by default all perception records are erased");
}

void addKeys(Fields& f, FinishAction& command) {
    UnsignedForm ticket{command.ticket};
    f.need("ticket", ticket, "The ticket of the actionRequested event", atLeast(0, ""));
    ResultForm succeeded{command.succeeded};
    f.add("result", succeeded, "Whether the action succeeded");
}

void addKeys(Fields& f, Say& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.need("text", command.text, "The text to say");
    f.add("speechType", command.speechType, "A category of speech that the game defines");
}

void addKeys(Fields& f, Damage& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.need("amount", command.amount, "The health to remove, before resistances", between(0, 1000000000, ""));
    f.add("by", command.by, "The attacker");
    f.add("damageType", command.damageType, "The damage type, which selects the resistance that applies");
}

void addKeys(Fields& f, Heal& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.need("amount", command.amount, "The health to restore", between(0, 1000000000, ""));
    f.add("by", command.by, "The healer");
    f.add("damageType", command.damageType, "The type to report in the healed event. Resistances do not apply");
}

void addKeys(Fields& f, SetPreset& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.need("preset", command.preset, "The NPC's new preset", naming(Names::preset));
}

void addKeys(Fields& f, SetLeader& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.add("leader", command.leader, "The entity that the NPC follows; null for none");
}

void addKeys(Fields& f, SetRelation& command) {
    PartyForm from{command.from};
    f.need("from", from, "The team or entity that holds the relation");
    PartyForm to{command.to};
    f.need("to", to, "The team or entity that the relation is toward");
    f.need("relation", command.relation, "The relation of the first toward the second");
    f.add("mutual", command.mutual, "Whether the relation also holds in the opposite direction");
}

void addKeys(Fields& f, DefinePreset& command) {
    f.need("name", command.name, "The name of the preset");
    addPresetChanges(f, "settings", command.settings, "The preset's settings, as in a preset file");
}

void addKeys(Fields& f, TunePreset& command) {
    f.need("name", command.name, "The preset to change", naming(Names::preset));
    addPresetChanges(f, "settings", command.settings, "The keys to change, as in a preset file");
}

void addKeys(Fields& f, SetScript& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.add("script", command.script, "The id of the NPC's new Lua brain; null for its preset's brain",
          naming(Names::script));
}

void addKeys(Fields& f, JoinSquad& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.need("squad", command.squad, "The squad to join");
    addRole(f, command.role, "The NPC's role in the squad; by default unchanged");
    f.require(command.squad || f.failed(), "squad", "must not be empty");
}

void addKeys(Fields& f, LeaveSquad& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
}

void addKeys(Fields& f, MergeSquads& command) {
    f.need("squad", command.squad, "The squad whose members move");
    f.need("into", command.into, "The squad that they join");
    f.require((command.squad && command.into) || f.failed(), {}, "needs the names of two squads");
}

void addKeys(Fields& f, SetOwner& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.add("peer", command.peer, "The peer that becomes the entity's owner; 0 for none", atLeast(0, ""));
}

void addKeys(Fields& f, SetCells& command) {
    f.need("from", command.from, "A point in the cell at one corner of the rectangle");
    f.add("to", command.to, "A point in the cell at the opposite corner; by default the same cell");
    f.need("open", command.open, "True makes the cells walkable, and false makes them walls");
}

void addKeys(Fields& f, Bark& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.need("situation", command.situation, "A key of the preset's barks");
}

void addKeys(Fields& f, UseAbility& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.need("ability", command.ability, "The name of the ability");
    f.add("target", command.target, "The entity to use it on");
    f.add("position", command.position, "The place to aim it at, instead of an entity");
    f.require(!command.target || !command.position, "position", R"(cannot be given together with "target")");
}

void addKeys(Fields& f, Interrupt& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
}

void addKeys(Fields& f, AddThreat& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.need("who", command.who, "The enemy");
    f.need("amount", command.amount, "The threat to add; negative to take some away",
           between(-1000000000, 1000000000, ""));
}

void addKeys(Fields& f, Taunt& command) {
    f.need("entity", command.entity, "The entity that the command acts on");
    f.need("who", command.who, "The enemy that taunts");
    f.add("seconds", command.seconds, "How long the NPC must attack it; by default 3 s", between(0, 1000000, "s"));
}

void addKeys(Fields& f, SetClock& command) {
    TimeOfDayForm time{command.time};
    f.need("time", time, "The time of day");
    f.add("dayLength", command.dayLength, "The length of a day from now on; 0 stops the clock",
          between(0, 1000000000, "s"));
    requireDayLength(f, command.dayLength.value_or(Duration{}));
}

constexpr std::array<NetworkPolicy, std::variant_size_v<Command>> policies{{
    {},                                                               // despawn
    {},                                                               // spawn
    {.forOwnPlayer = true},                                           // teleport
    {.transient = true, .forOwnPlayer = true},                        // setPose
    {.keepsRevision = true, .forOwnPlayer = true},                    // walk
    {},                                                               // setComponent
    {},                                                               // removeComponent
    {.local = true},                                                  // noise
    {},                                                               // set
    {},                                                               // setRoute
    {},                                                               // setTeam
    {},                                                               // setActive
    {},                                                               // setTarget
    {},                                                               // setState
    {},                                                               // define
    {},                                                               // setDoor
    {},                                                               // setLight
    {.transient = true, .keepsRevision = true, .forOwnPlayer = true}, // shoot
    {.transient = true, .keepsRevision = true, .forOwnPlayer = true}, // throw
    {.keepsRevision = true},                                          // stimulus
    {.keepsRevision = true},                                          // alert
    {.keepsRevision = true},                                          // forget
    {.local = true},                                                  // finishAction
    {.transient = true, .keepsRevision = true, .forOwnPlayer = true}, // say
    {.keepsRevision = true},                                          // damage
    {.keepsRevision = true},                                          // heal
    {},                                                               // setPreset
    {},                                                               // setLeader
    {},                                                               // setRelation
    {},                                                               // definePreset
    {},                                                               // tunePreset
    {},                                                               // setScript
    {},                                                               // joinSquad
    {},                                                               // leaveSquad
    {.local = true},                                                  // mergeSquads
    {.keepsRevision = true},                                          // setOwner
    {},                                                               // setCells
    {.transient = true, .keepsRevision = true},                       // bark
    {.transient = true, .forOwnPlayer = true},                        // useAbility
    {.transient = true, .forOwnPlayer = true},                        // interrupt
    {},                                                               // addThreat
    {},                                                               // taunt
    {},                                                               // setClock
}};

} // namespace

const Tags<Command> commandTags{
    "despawn",         "spawn",     "teleport",   "setPose",    "walk",         "setComponent",
    "removeComponent", "noise",     "set",        "setRoute",   "setTeam",      "setActive",
    "setTarget",       "setState",  "define",     "setDoor",    "setLight",     "shoot",
    "throw",           "stimulus",  "alert",      "forget",     "finishAction", "say",
    "damage",          "heal",      "setPreset",  "setLeader",  "setRelation",  "definePreset",
    "tunePreset",      "setScript", "joinSquad",  "leaveSquad", "mergeSquads",  "setOwner",
    "setCells",        "bark",      "useAbility", "interrupt",  "addThreat",    "taunt",
    "setClock",        ""};

NetworkPolicy policyOf(const Command& command) {
    return policies[command.index()];
}

void addCommandKeys(Fields& fields, Command& command) {
    std::visit([&](auto& kind) { addKeys(fields, kind); }, command);
}

} // namespace wits::inline model
// NOLINTEND(readability-function-*)
