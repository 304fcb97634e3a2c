// Converts the C API's command structs.
// Generated from api/ by ./dev generate. Do not edit.
#include "capi/inputs.hpp"

// NOLINTBEGIN(readability-function-*): these are tables.
namespace wits::capi {
namespace {

Despawn despawnFromC(const WitsDespawnCommand& from) {
    Despawn to;
    to.entity = convert<EntityRef>(from.entity);
    return to;
}

Spawn spawnFromC(const WitsSpawnCommand& from) {
    Spawn to;
    to.node = convert<Node>(from.node);
    to.userData = convert<std::uint64_t>(from.user_data);
    to.owner = convert<EntityRef>(from.owner);
    return to;
}

Teleport teleportFromC(const WitsTeleportCommand& from) {
    Teleport to;
    to.entity = convert<EntityRef>(from.entity);
    if (from.has_to != 0) to.to = convert<Vec3>(from.to);
    if (from.has_yaw != 0) to.yaw = convert<float>(from.yaw);
    return to;
}

SetPose setPoseFromC(const WitsSetPoseCommand& from) {
    SetPose to;
    to.entity = convert<EntityRef>(from.entity);
    if (from.has_to != 0) to.to = convert<Vec3>(from.to);
    if (from.has_yaw != 0) to.yaw = convert<float>(from.yaw);
    return to;
}

Walk walkFromC(const WitsWalkCommand& from) {
    Walk to;
    to.entity = convert<EntityRef>(from.entity);
    to.to = convert<Vec3>(from.to);
    if (from.has_speed != 0) to.speed = convert<float>(from.speed);
    return to;
}

SetComponent setComponentFromC(const WitsSetComponentCommand& from) {
    SetComponent to;
    to.entity = convert<EntityRef>(from.entity);
    to.component = convert<Component>(from.component);
    return to;
}

RemoveComponent removeComponentFromC(const WitsRemoveComponentCommand& from) {
    RemoveComponent to;
    to.entity = convert<EntityRef>(from.entity);
    to.component = convert<std::string>(from.component);
    return to;
}

Noise noiseFromC(const WitsNoiseCommand& from) {
    Noise to;
    to.position = convert<Vec3>(from.position);
    if (from.kind != nullptr) to.kind = convert<Symbol>(from.kind);
    if (from.has_radius != 0) to.radius = convert<float>(from.radius);
    to.by = convert<EntityRef>(from.by);
    if (from.has_alarming != 0) to.alarming = convert<bool>(from.alarming);
    return to;
}

Set setFromC(const WitsSetCommand& from) {
    Set to;
    to.entity = convert<EntityRef>(from.entity);
    to.key = convert<Symbol>(from.key);
    to.value = convert<Value>(from.value);
    if (from.has_lifetime != 0) to.lifetime = convert<Duration>(from.lifetime);
    return to;
}

SetRoute setRouteFromC(const WitsSetRouteCommand& from) {
    SetRoute to;
    to.entity = convert<EntityRef>(from.entity);
    to.route = convert<Route>(from.route);
    return to;
}

SetTeam setTeamFromC(const WitsSetTeamCommand& from) {
    SetTeam to;
    to.entity = convert<EntityRef>(from.entity);
    to.team = convert<Symbol>(from.team);
    return to;
}

SetActive setActiveFromC(const WitsSetActiveCommand& from) {
    SetActive to;
    to.entity = convert<EntityRef>(from.entity);
    to.active = convert<bool>(from.active);
    return to;
}

SetTarget setTargetFromC(const WitsSetTargetCommand& from) {
    SetTarget to;
    to.entity = convert<EntityRef>(from.entity);
    to.target = convert<EntityRef>(from.target);
    return to;
}

SetState setStateFromC(const WitsSetStateCommand& from) {
    SetState to;
    to.entity = convert<EntityRef>(from.entity);
    to.state = convert<Symbol>(from.state);
    if (from.reason != nullptr) to.reason = convert<Symbol>(from.reason);
    return to;
}

Define defineFromC(const WitsDefineCommand& from) {
    Define to;
    to.name = convert<std::string>(from.name);
    to.document = convert<Json>(from.document);
    return to;
}

SetDoor setDoorFromC(const WitsSetDoorCommand& from) {
    SetDoor to;
    to.entity = convert<EntityRef>(from.entity);
    to.open = convert<bool>(from.open);
    to.by = convert<EntityRef>(from.by);
    if (from.has_locked != 0) to.locked = convert<bool>(from.locked);
    return to;
}

SetLight setLightFromC(const WitsSetLightCommand& from) {
    SetLight to;
    to.entity = convert<EntityRef>(from.entity);
    to.on = convert<bool>(from.on);
    to.by = convert<EntityRef>(from.by);
    return to;
}

Shoot shootFromC(const WitsShootCommand& from) {
    Shoot to;
    to.entity = convert<EntityRef>(from.entity);
    to.toward = convert<Aim>(from.toward);
    if (from.has_damage != 0) to.damage = convert<float>(from.damage);
    return to;
}

Throw throwFromC(const WitsThrowCommand& from) {
    Throw to;
    to.entity = convert<EntityRef>(from.entity);
    to.toward = convert<Aim>(from.toward);
    if (from.kind != nullptr) to.kind = convert<Symbol>(from.kind);
    return to;
}

Stimulus stimulusFromC(const WitsStimulusCommand& from) {
    Stimulus to;
    to.entity = convert<EntityRef>(from.entity);
    to.source = convert<Symbol>(from.source);
    to.position = convert<Vec3>(from.position);
    to.who = convert<EntityRef>(from.who);
    if (from.has_strength != 0) to.strength = convert<float>(from.strength);
    return to;
}

Alert alertFromC(const WitsAlertCommand& from) {
    Alert to;
    to.entity = convert<EntityRef>(from.entity);
    to.who = convert<EntityRef>(from.who);
    if (from.has_position != 0) to.position = convert<Vec3>(from.position);
    return to;
}

Forget forgetFromC(const WitsForgetCommand& from) {
    Forget to;
    to.entity = convert<EntityRef>(from.entity);
    to.who = convert<EntityRef>(from.who);
    return to;
}

FinishAction finishActionFromC(const WitsFinishActionCommand& from) {
    FinishAction to;
    to.ticket = convert<std::uint64_t>(from.ticket);
    if (from.has_succeeded != 0) to.succeeded = convert<bool>(from.succeeded);
    return to;
}

Say sayFromC(const WitsSayCommand& from) {
    Say to;
    to.entity = convert<EntityRef>(from.entity);
    to.text = convert<std::string>(from.text);
    if (from.speech_type != nullptr) to.speechType = convert<Symbol>(from.speech_type);
    return to;
}

Damage damageFromC(const WitsDamageCommand& from) {
    Damage to;
    to.entity = convert<EntityRef>(from.entity);
    to.amount = convert<float>(from.amount);
    to.by = convert<EntityRef>(from.by);
    if (from.damage_type != nullptr) to.damageType = convert<Symbol>(from.damage_type);
    return to;
}

Heal healFromC(const WitsHealCommand& from) {
    Heal to;
    to.entity = convert<EntityRef>(from.entity);
    to.amount = convert<float>(from.amount);
    to.by = convert<EntityRef>(from.by);
    if (from.damage_type != nullptr) to.damageType = convert<Symbol>(from.damage_type);
    return to;
}

SetPreset setPresetFromC(const WitsSetPresetCommand& from) {
    SetPreset to;
    to.entity = convert<EntityRef>(from.entity);
    to.preset = convert<Symbol>(from.preset);
    return to;
}

SetLeader setLeaderFromC(const WitsSetLeaderCommand& from) {
    SetLeader to;
    to.entity = convert<EntityRef>(from.entity);
    to.leader = convert<EntityRef>(from.leader);
    return to;
}

SetRelation setRelationFromC(const WitsSetRelationCommand& from) {
    SetRelation to;
    to.from = convert<EntityRef>(from.from);
    to.to = convert<EntityRef>(from.to);
    to.relation = checkedEnum<Relation>(from.relation, 3);
    if (from.has_mutual != 0) to.mutual = convert<bool>(from.mutual);
    return to;
}

DefinePreset definePresetFromC(const WitsDefinePresetCommand& from) {
    DefinePreset to;
    to.name = convert<std::string>(from.name);
    if (from.settings != nullptr) to.settings = convert<Json>(from.settings);
    return to;
}

TunePreset tunePresetFromC(const WitsTunePresetCommand& from) {
    TunePreset to;
    to.name = convert<std::string>(from.name);
    if (from.settings != nullptr) to.settings = convert<Json>(from.settings);
    return to;
}

SetScript setScriptFromC(const WitsSetScriptCommand& from) {
    SetScript to;
    to.entity = convert<EntityRef>(from.entity);
    if (from.script != nullptr) to.script = convert<Symbol>(from.script);
    return to;
}

JoinSquad joinSquadFromC(const WitsJoinSquadCommand& from) {
    JoinSquad to;
    to.entity = convert<EntityRef>(from.entity);
    to.squad = convert<Symbol>(from.squad);
    if (from.role != nullptr) to.role = convert<Symbol>(from.role);
    return to;
}

LeaveSquad leaveSquadFromC(const WitsLeaveSquadCommand& from) {
    LeaveSquad to;
    to.entity = convert<EntityRef>(from.entity);
    return to;
}

MergeSquads mergeSquadsFromC(const WitsMergeSquadsCommand& from) {
    MergeSquads to;
    to.squad = convert<Symbol>(from.squad);
    to.into = convert<Symbol>(from.into);
    return to;
}

SetOwner setOwnerFromC(const WitsSetOwnerCommand& from) {
    SetOwner to;
    to.entity = convert<EntityRef>(from.entity);
    to.peer = convert<int>(from.peer);
    return to;
}

SetCells setCellsFromC(const WitsSetCellsCommand& from) {
    SetCells to;
    to.from = convert<Vec3>(from.from);
    if (from.has_to != 0) to.to = convert<Vec3>(from.to);
    to.open = convert<bool>(from.open);
    return to;
}

Bark barkFromC(const WitsBarkCommand& from) {
    Bark to;
    to.entity = convert<EntityRef>(from.entity);
    to.situation = convert<Symbol>(from.situation);
    return to;
}

UseAbility useAbilityFromC(const WitsUseAbilityCommand& from) {
    UseAbility to;
    to.entity = convert<EntityRef>(from.entity);
    to.ability = convert<Symbol>(from.ability);
    to.target = convert<EntityRef>(from.target);
    if (from.has_position != 0) to.position = convert<Vec3>(from.position);
    return to;
}

Interrupt interruptFromC(const WitsInterruptCommand& from) {
    Interrupt to;
    to.entity = convert<EntityRef>(from.entity);
    return to;
}

AddThreat addThreatFromC(const WitsAddThreatCommand& from) {
    AddThreat to;
    to.entity = convert<EntityRef>(from.entity);
    to.who = convert<EntityRef>(from.who);
    to.amount = convert<float>(from.amount);
    return to;
}

Taunt tauntFromC(const WitsTauntCommand& from) {
    Taunt to;
    to.entity = convert<EntityRef>(from.entity);
    to.who = convert<EntityRef>(from.who);
    if (from.has_seconds != 0) to.seconds = convert<Duration>(from.seconds);
    return to;
}

SetClock setClockFromC(const WitsSetClockCommand& from) {
    SetClock to;
    to.time = convert<double>(from.time);
    if (from.has_day_length != 0) to.dayLength = convert<Duration>(from.day_length);
    return to;
}

} // namespace

Command commandFromC(std::int32_t type, const void* commands, std::size_t index, std::size_t stride) {
    switch (type) {
    case WITS_COMMAND_DESPAWN:
        return despawnFromC(readCommandStruct<WitsDespawnCommand>(
            commands, index, stride, offsetof(WitsDespawnCommand, entity) + sizeof(WitsDespawnCommand::entity)));
    case WITS_COMMAND_SPAWN:
        return spawnFromC(readCommandStruct<WitsSpawnCommand>(
            commands, index, stride, offsetof(WitsSpawnCommand, node) + sizeof(WitsSpawnCommand::node)));
    case WITS_COMMAND_TELEPORT:
        return teleportFromC(readCommandStruct<WitsTeleportCommand>(
            commands, index, stride, offsetof(WitsTeleportCommand, entity) + sizeof(WitsTeleportCommand::entity)));
    case WITS_COMMAND_SET_POSE:
        return setPoseFromC(readCommandStruct<WitsSetPoseCommand>(
            commands, index, stride, offsetof(WitsSetPoseCommand, entity) + sizeof(WitsSetPoseCommand::entity)));
    case WITS_COMMAND_WALK:
        return walkFromC(readCommandStruct<WitsWalkCommand>(
            commands, index, stride, offsetof(WitsWalkCommand, to) + sizeof(WitsWalkCommand::to)));
    case WITS_COMMAND_SET_COMPONENT:
        return setComponentFromC(readCommandStruct<WitsSetComponentCommand>(
            commands, index, stride,
            offsetof(WitsSetComponentCommand, component) + sizeof(WitsSetComponentCommand::component)));
    case WITS_COMMAND_REMOVE_COMPONENT:
        return removeComponentFromC(readCommandStruct<WitsRemoveComponentCommand>(
            commands, index, stride,
            offsetof(WitsRemoveComponentCommand, component) + sizeof(WitsRemoveComponentCommand::component)));
    case WITS_COMMAND_NOISE:
        return noiseFromC(readCommandStruct<WitsNoiseCommand>(
            commands, index, stride, offsetof(WitsNoiseCommand, position) + sizeof(WitsNoiseCommand::position)));
    case WITS_COMMAND_SET:
        return setFromC(readCommandStruct<WitsSetCommand>(commands, index, stride,
                                                          offsetof(WitsSetCommand, key) + sizeof(WitsSetCommand::key)));
    case WITS_COMMAND_SET_ROUTE:
        return setRouteFromC(readCommandStruct<WitsSetRouteCommand>(
            commands, index, stride, offsetof(WitsSetRouteCommand, route) + sizeof(WitsSetRouteCommand::route)));
    case WITS_COMMAND_SET_TEAM:
        return setTeamFromC(readCommandStruct<WitsSetTeamCommand>(
            commands, index, stride, offsetof(WitsSetTeamCommand, team) + sizeof(WitsSetTeamCommand::team)));
    case WITS_COMMAND_SET_ACTIVE:
        return setActiveFromC(readCommandStruct<WitsSetActiveCommand>(
            commands, index, stride, offsetof(WitsSetActiveCommand, active) + sizeof(WitsSetActiveCommand::active)));
    case WITS_COMMAND_SET_TARGET:
        return setTargetFromC(readCommandStruct<WitsSetTargetCommand>(
            commands, index, stride, offsetof(WitsSetTargetCommand, entity) + sizeof(WitsSetTargetCommand::entity)));
    case WITS_COMMAND_SET_STATE:
        return setStateFromC(readCommandStruct<WitsSetStateCommand>(
            commands, index, stride, offsetof(WitsSetStateCommand, state) + sizeof(WitsSetStateCommand::state)));
    case WITS_COMMAND_DEFINE:
        return defineFromC(readCommandStruct<WitsDefineCommand>(
            commands, index, stride, offsetof(WitsDefineCommand, document) + sizeof(WitsDefineCommand::document)));
    case WITS_COMMAND_SET_DOOR:
        return setDoorFromC(readCommandStruct<WitsSetDoorCommand>(
            commands, index, stride, offsetof(WitsSetDoorCommand, open) + sizeof(WitsSetDoorCommand::open)));
    case WITS_COMMAND_SET_LIGHT:
        return setLightFromC(readCommandStruct<WitsSetLightCommand>(
            commands, index, stride, offsetof(WitsSetLightCommand, on) + sizeof(WitsSetLightCommand::on)));
    case WITS_COMMAND_SHOOT:
        return shootFromC(readCommandStruct<WitsShootCommand>(
            commands, index, stride, offsetof(WitsShootCommand, toward) + sizeof(WitsShootCommand::toward)));
    case WITS_COMMAND_THROW:
        return throwFromC(readCommandStruct<WitsThrowCommand>(
            commands, index, stride, offsetof(WitsThrowCommand, toward) + sizeof(WitsThrowCommand::toward)));
    case WITS_COMMAND_STIMULUS:
        return stimulusFromC(readCommandStruct<WitsStimulusCommand>(
            commands, index, stride, offsetof(WitsStimulusCommand, position) + sizeof(WitsStimulusCommand::position)));
    case WITS_COMMAND_ALERT:
        return alertFromC(readCommandStruct<WitsAlertCommand>(
            commands, index, stride, offsetof(WitsAlertCommand, entity) + sizeof(WitsAlertCommand::entity)));
    case WITS_COMMAND_FORGET:
        return forgetFromC(readCommandStruct<WitsForgetCommand>(
            commands, index, stride, offsetof(WitsForgetCommand, entity) + sizeof(WitsForgetCommand::entity)));
    case WITS_COMMAND_FINISH_ACTION:
        return finishActionFromC(readCommandStruct<WitsFinishActionCommand>(
            commands, index, stride,
            offsetof(WitsFinishActionCommand, ticket) + sizeof(WitsFinishActionCommand::ticket)));
    case WITS_COMMAND_SAY:
        return sayFromC(readCommandStruct<WitsSayCommand>(
            commands, index, stride, offsetof(WitsSayCommand, text) + sizeof(WitsSayCommand::text)));
    case WITS_COMMAND_DAMAGE:
        return damageFromC(readCommandStruct<WitsDamageCommand>(
            commands, index, stride, offsetof(WitsDamageCommand, amount) + sizeof(WitsDamageCommand::amount)));
    case WITS_COMMAND_HEAL:
        return healFromC(readCommandStruct<WitsHealCommand>(
            commands, index, stride, offsetof(WitsHealCommand, amount) + sizeof(WitsHealCommand::amount)));
    case WITS_COMMAND_SET_PRESET:
        return setPresetFromC(readCommandStruct<WitsSetPresetCommand>(
            commands, index, stride, offsetof(WitsSetPresetCommand, preset) + sizeof(WitsSetPresetCommand::preset)));
    case WITS_COMMAND_SET_LEADER:
        return setLeaderFromC(readCommandStruct<WitsSetLeaderCommand>(
            commands, index, stride, offsetof(WitsSetLeaderCommand, entity) + sizeof(WitsSetLeaderCommand::entity)));
    case WITS_COMMAND_SET_RELATION:
        return setRelationFromC(readCommandStruct<WitsSetRelationCommand>(
            commands, index, stride,
            offsetof(WitsSetRelationCommand, relation) + sizeof(WitsSetRelationCommand::relation)));
    case WITS_COMMAND_DEFINE_PRESET:
        return definePresetFromC(readCommandStruct<WitsDefinePresetCommand>(
            commands, index, stride, offsetof(WitsDefinePresetCommand, name) + sizeof(WitsDefinePresetCommand::name)));
    case WITS_COMMAND_TUNE_PRESET:
        return tunePresetFromC(readCommandStruct<WitsTunePresetCommand>(
            commands, index, stride, offsetof(WitsTunePresetCommand, name) + sizeof(WitsTunePresetCommand::name)));
    case WITS_COMMAND_SET_SCRIPT:
        return setScriptFromC(readCommandStruct<WitsSetScriptCommand>(
            commands, index, stride, offsetof(WitsSetScriptCommand, entity) + sizeof(WitsSetScriptCommand::entity)));
    case WITS_COMMAND_JOIN_SQUAD:
        return joinSquadFromC(readCommandStruct<WitsJoinSquadCommand>(
            commands, index, stride, offsetof(WitsJoinSquadCommand, squad) + sizeof(WitsJoinSquadCommand::squad)));
    case WITS_COMMAND_LEAVE_SQUAD:
        return leaveSquadFromC(readCommandStruct<WitsLeaveSquadCommand>(
            commands, index, stride, offsetof(WitsLeaveSquadCommand, entity) + sizeof(WitsLeaveSquadCommand::entity)));
    case WITS_COMMAND_MERGE_SQUADS:
        return mergeSquadsFromC(readCommandStruct<WitsMergeSquadsCommand>(
            commands, index, stride, offsetof(WitsMergeSquadsCommand, into) + sizeof(WitsMergeSquadsCommand::into)));
    case WITS_COMMAND_SET_OWNER:
        return setOwnerFromC(readCommandStruct<WitsSetOwnerCommand>(
            commands, index, stride, offsetof(WitsSetOwnerCommand, entity) + sizeof(WitsSetOwnerCommand::entity)));
    case WITS_COMMAND_SET_CELLS:
        return setCellsFromC(readCommandStruct<WitsSetCellsCommand>(
            commands, index, stride, offsetof(WitsSetCellsCommand, open) + sizeof(WitsSetCellsCommand::open)));
    case WITS_COMMAND_BARK:
        return barkFromC(readCommandStruct<WitsBarkCommand>(
            commands, index, stride, offsetof(WitsBarkCommand, situation) + sizeof(WitsBarkCommand::situation)));
    case WITS_COMMAND_USE_ABILITY:
        return useAbilityFromC(readCommandStruct<WitsUseAbilityCommand>(commands, index, stride,
                                                                        offsetof(WitsUseAbilityCommand, ability) +
                                                                            sizeof(WitsUseAbilityCommand::ability)));
    case WITS_COMMAND_INTERRUPT:
        return interruptFromC(readCommandStruct<WitsInterruptCommand>(
            commands, index, stride, offsetof(WitsInterruptCommand, entity) + sizeof(WitsInterruptCommand::entity)));
    case WITS_COMMAND_ADD_THREAT:
        return addThreatFromC(readCommandStruct<WitsAddThreatCommand>(
            commands, index, stride, offsetof(WitsAddThreatCommand, amount) + sizeof(WitsAddThreatCommand::amount)));
    case WITS_COMMAND_TAUNT:
        return tauntFromC(readCommandStruct<WitsTauntCommand>(
            commands, index, stride, offsetof(WitsTauntCommand, who) + sizeof(WitsTauntCommand::who)));
    case WITS_COMMAND_SET_CLOCK:
        return setClockFromC(readCommandStruct<WitsSetClockCommand>(
            commands, index, stride, offsetof(WitsSetClockCommand, time) + sizeof(WitsSetClockCommand::time)));
    default: refuse(WITS_BAD_ARGUMENT, "there is no command type " + std::to_string(type));
    }
}

} // namespace wits::capi
// NOLINTEND(readability-function-*)
