// The Lua forms of the queries and of the functions of `Mind`.
// Generated from api/ by ./dev generate. Do not edit.
#include "inspect/bound_calls.hpp"
#include "script/modules/conversions.hpp"

// NOLINTBEGIN(readability-function-*): these are tables.
namespace wits::lua {

void pushConverted(lua_State* lua, Passage value) {
    pushName(lua, value, {"walk", "sight", "shot", "light", "sound"});
}

void pushConverted(lua_State* lua, Status value) {
    pushName(lua, value, {"success", "failure", "running"});
}

void pushConverted(lua_State* lua, Progress value) {
    pushName(lua, value, {"idle", "walking", "arrived", "unreachable", "stuck"});
}

void pushConverted(lua_State* lua, LineOfFire value) {
    pushName(lua, value, {"clear", "blocked", "ally_in_way"});
}

void pushConverted(lua_State* lua, Relation value) {
    pushName(lua, value, {"hostile", "neutral", "friendly"});
}

void pushConverted(lua_State* lua, Stance value) {
    pushName(lua, value, {"attack", "flee", "ignore", "approach"});
}

void pushConverted(lua_State* lua, Path::Status value) {
    pushName(lua, value, {"found", "partial", "unreachable"});
}

void pushConverted(lua_State* lua, Answer value) {
    pushName(lua, value, {"success", "failure", "running", "aborted", "none"});
}

void pushConverted(lua_State* lua, SightReport::Verdict value) {
    pushName(lua, value,
             {"in_view", "no_eyes", "inactive", "invisible", "ignored", "outside_territory", "too_far", "outside_cone",
              "blocked", "too_dark"});
}

void pushConverted(lua_State* lua, const Spot& value) {
    const Duration now = currentTime(lua);
    charge(lua, 23);
    lua_createtable(lua, 0, 23);
    putConverted(lua, "who", value.who);
    putConverted(lua, "source", value.source);
    putConverted(lua, "position", value.position);
    putConverted(lua, "age", static_cast<float>((now - value.time).inSeconds()));
    putConverted(lua, "strength", value.strengthAt(now));
    putConverted(lua, "in_sight", value.inSight());
    putConverted(lua, "present", value.present());
    putConverted(lua, "velocity", value.velocity);
    putConverted(lua, "seen_at", value.seenAt);
    putConverted(lua, "expires_at", value.until);
    putConverted(lua, "awareness", value.awareness);
    putConverted(lua, "relation", value.relation);
    putConverted(lua, "stance", value.stance);
    putConverted(lua, "attacker", value.attacker);
    putConverted(lua, "dead", value.dead);
    putConverted(lua, "player", value.player);
    putConverted(lua, "hazard", value.hazard);
    putConverted(lua, "alarming", value.alarming);
    putConverted(lua, "dealt_with", value.dealtWith);
    putConverted(lua, "touching", value.touching);
    putConverted(lua, "in_view", value.inView);
    putConverted(lua, "in_focus", value.inFocus);
    putConverted(lua, "tag", value.tag);
}

void pushConverted(lua_State* lua, const Ally& value) {
    charge(lua, 6);
    lua_createtable(lua, 0, 6);
    putConverted(lua, "id", value.entity);
    putConverted(lua, "position", value.position);
    putConverted(lua, "velocity", value.velocity);
    putConverted(lua, "health", value.health);
    putConverted(lua, "same_group", value.sameGroup);
    putConverted(lua, "yaw", value.yaw);
}

void pushConverted(lua_State* lua, const Advice& value) {
    charge(lua, 3);
    lua_createtable(lua, 0, 3);
    putConverted(lua, "target", value.target);
    putConverted(lua, "position", value.position);
    putConverted(lua, "may_attack", value.mayAttack);
}

void pushConverted(lua_State* lua, const SearchGoal& value) {
    charge(lua, 2);
    lua_createtable(lua, 0, 2);
    putConverted(lua, "position", value.position);
    putConverted(lua, "hiding_place", value.hidingPlace);
}

void pushConverted(lua_State* lua, const ThreatEntry& value) {
    charge(lua, 2);
    lua_createtable(lua, 0, 2);
    putConverted(lua, "who", value.who);
    putConverted(lua, "threat", value.threat);
}

void pushConverted(lua_State* lua, const Body& value) {
    charge(lua, 9);
    lua_createtable(lua, 0, 9);
    putConverted(lua, "entity", value.entity);
    putConverted(lua, "user_data", value.userData);
    putConverted(lua, "position", value.position);
    putConverted(lua, "yaw", value.yaw);
    putConverted(lua, "velocity", value.velocity);
    putConverted(lua, "radius", value.radius);
    putConverted(lua, "height", value.height);
    putConverted(lua, "wanted_velocity", value.wantedVelocity);
    putConverted(lua, "wanted_yaw", value.wantedYaw);
}

void pushConverted(lua_State* lua, const Bearing& value) {
    charge(lua, 33);
    lua_createtable(lua, 0, 33);
    putConverted(lua, "team", value.team);
    putConverted(lua, "player", value.player);
    putConverted(lua, "preset", value.preset);
    putConverted(lua, "state", value.state);
    putConverted(lua, "label", value.label);
    putConverted(lua, "alert", value.alert);
    putConverted(lua, "health", value.health);
    putConverted(lua, "max_health", value.maxHealth);
    putConverted(lua, "dead", value.dead);
    putConverted(lua, "phase", value.phase);
    putConverted(lua, "pose", value.pose);
    putConverted(lua, "aiming", value.aimPoint.has_value());
    putConverted(lua, "aim_point", value.aimPoint);
    putConverted(lua, "squad", value.squad);
    putConverted(lua, "role", value.role);
    putConverted(lua, "squad_position", value.squadPosition);
    putConverted(lua, "script", value.script);
    putConverted(lua, "asleep", value.asleep);
    putConverted(lua, "runner", value.runner);
    putConverted(lua, "name", value.name);
    putConverted(lua, "wariness", value.wariness);
    putConverted(lua, "ability", value.ability);
    putConverted(lua, "wind_up_progress", value.windUpProgress);
    putConverted(lua, "area_shape", value.areaShape);
    putConverted(lua, "area_origin", value.areaOrigin);
    putConverted(lua, "area_yaw", value.areaYaw);
    putConverted(lua, "area_length", value.areaLength);
    putConverted(lua, "area_width", value.areaWidth);
    putConverted(lua, "area_angle", value.areaAngle);
    putConverted(lua, "stunned", value.stunned);
    putConverted(lua, "slowed", value.slowed);
    putConverted(lua, "knockback", value.knockback);
    putConverted(lua, "crouched", value.crouched);
}

void pushConverted(lua_State* lua, const Path& value) {
    charge(lua, 4);
    lua_createtable(lua, 0, 4);
    putConverted(lua, "status", value.status);
    putConverted(lua, "points", value.points);
    putConverted(lua, "length", value.length);
    putConverted(lua, "grid_length", value.gridLength);
}

void pushConverted(lua_State* lua, const Blackboard::Entry& value) {
    charge(lua, 4);
    lua_createtable(lua, 0, 4);
    putConverted(lua, "key", value.key);
    putConverted(lua, "value", value.value);
    putConverted(lua, "written", value.written);
    putConverted(lua, "expires", value.expires);
}

void pushConverted(lua_State* lua, const NodeReport& value) {
    charge(lua, 5);
    lua_createtable(lua, 0, 5);
    putConverted(lua, "path", value.path);
    putConverted(lua, "kind", value.kind);
    putConverted(lua, "id", value.id);
    putConverted(lua, "parent", static_cast<int>(value.parent));
    putConverted(lua, "answer", value.answer);
}

void pushConverted(lua_State* lua, const SightReport& value) {
    charge(lua, 11);
    lua_createtable(lua, 0, 11);
    putConverted(lua, "verdict", value.verdict);
    putConverted(lua, "text", value.text);
    putConverted(lua, "distance", value.distance);
    putConverted(lua, "range", value.range);
    putConverted(lua, "angle", value.angle);
    putConverted(lua, "widest_angle", value.widestAngle);
    putConverted(lua, "blocked_at", value.blockedAt);
    putConverted(lua, "blocker", value.blocker);
    putConverted(lua, "light", value.light);
    putConverted(lua, "light_needed", value.lightNeeded);
    putConverted(lua, "awareness", value.awareness);
}

void pushConverted(lua_State* lua, const StepStats& value) {
    charge(lua, 5);
    lua_createtable(lua, 0, 5);
    putConverted(lua, "dt", value.dt);
    putConverted(lua, "looks", value.looks);
    putConverted(lua, "thinks", value.thinks);
    putConverted(lua, "routes", value.routes);
    putConverted(lua, "routes_waiting", value.routesWaiting);
}

void pushConverted(lua_State* lua, const StepStats::Phase& value) {
    charge(lua, 2);
    lua_createtable(lua, 0, 2);
    putConverted(lua, "name", value.name);
    putConverted(lua, "micros", value.micros);
}

void pushConverted(lua_State* lua, const QueryResult& value) {
    charge(lua, 2);
    lua_createtable(lua, 0, 2);
    putConverted(lua, "status", value.status);
    putConverted(lua, "position", value.position);
}

void pushConverted(lua_State* lua, const QueryPoint& value) {
    charge(lua, 4);
    lua_createtable(lua, 0, 4);
    putConverted(lua, "position", value.position);
    putConverted(lua, "passed", value.passed);
    putConverted(lua, "score", value.score);
    putConverted(lua, "lost_on", value.lostOn);
}

void pushConverted(lua_State* lua, const Cover& value) {
    charge(lua, 2);
    lua_createtable(lua, 0, 2);
    putConverted(lua, "low", value.low);
    putConverted(lua, "peek", value.peek);
}

void bindDeclaredMindFunctions(lua_State* lua) {
    bindMethod<10>(lua, "self", [](Mind& mind) { return mind.self(); });
    bindMethod<10>(lua, "now", [](Mind& mind) { return mind.now(); });
    bindMethod<10>(lua, "position", [](Mind& mind) { return mind.position(); });
    bindMethod<10>(lua, "yaw", [](Mind& mind) { return mind.yaw(); });
    bindMethod<10>(lua, "home", [](Mind& mind) { return mind.home(); });
    bindMethod<10>(lua, "home_yaw", [](Mind& mind) { return mind.homeYaw(); });
    bindMethod<500>(lua, "preset", [](Mind& mind) { return mind.preset(); });
    bindMethod<500>(lua, "preset_value",
                    [](Mind& mind, const std::string& path) { return inspect::presetValue(mind.preset(), path); });
    bindMethod<10>(lua, "health", [](Mind& mind) { return mind.health(); });
    bindMethod<10>(lua, "since_damage", [](Mind& mind) { return mind.sinceDamage(); });
    bindMethod<10>(lua, "route", [](Mind& mind) { return mind.route(); });
    bindMethod<10>(lua, "has_route", [](Mind& mind) { return mind.hasRoute(); });
    bindMethod<10>(lua, "find", [](Mind& mind, const std::string& name) { return mind.find(name); });
    bindMethod<500>(lua, "custom_json", [](Mind& mind, const std::string& name) { return mind.customJson(name); });
    bindMethod<2000>(lua, "set_custom_json", [](Mind& mind, const std::string& name, const Json& changes) {
        return mind.setCustomJson(name, changes);
    });
    bindMethod<100>(lua, "blackboard", [](Mind& mind) { return mind.blackboard().entries(); });
    bindMethod<10>(lua, "get", [](Mind& mind, Symbol key) { return mind.blackboard().get(key); });
    bindMethod<10>(lua, "age", [](Mind& mind, Symbol key) { return mind.blackboard().age(key); });
    bindMethod<10>(lua, "locate", [](Mind& mind, Symbol key) { return mind.locate(mind.blackboard().get(key)); });
    bindMethod<10>(lua, "spot_for", [](Mind& mind, Symbol key) { return mind.spotFor(mind.blackboard().get(key)); });
    bindMethod<10>(lua, "spots", [](Mind& mind) { return mind.spots(); });
    bindMethod<10>(lua, "enemy", [](Mind& mind) { return mind.enemy(); });
    bindMethod<10>(lua, "target", [](Mind& mind) { return mind.target(); });
    bindMethod<10>(lua, "lead", [](Mind& mind) { return mind.lead(); });
    bindMethod<10>(lua, "threat", [](Mind& mind) { return mind.threat(); });
    bindMethod<100>(lua, "threat_table", [](Mind& mind) { return mind.threatTable(); });
    bindMethod<10>(lua, "attacker", [](Mind& mind) { return mind.attacker(); });
    bindMethod<10>(lua, "spot_of", [](Mind& mind, Entity who) { return mind.spotOf(who); });
    bindMethod<10>(lua, "since_noise", [](Mind& mind) { return mind.sinceNoise(); });
    bindMethod<10>(lua, "deal_with", [](Mind& mind, const SpotArgument& spot) {
        if (spot.found) mind.dealWith(*spot.found);
        return spot.found.has_value();
    });
    bindMethod<500>(lua, "allies",
                    [](Mind& mind, float radius) { return mind.allies(std::clamp(radius, 0.F, 16384.F)); });
    bindMethod<10>(lua, "leader", [](Mind& mind) { return mind.leader(); });
    bindMethod<10>(lua, "advice", [](Mind& mind) { return mind.advice(); });
    bindMethod<10>(lua, "squad", [](Mind& mind) { return mind.squad(); });
    bindMethod<10>(lua, "role", [](Mind& mind) { return mind.role(); });
    bindMethod<10>(lua, "group_seed", [](Mind& mind) { return mind.groupSeed(); });
    bindMethod<100>(lua, "can_reach", [](Mind& mind, Vec3 goal) { return mind.canReach(goal); });
    bindMethod<10>(lua, "is_at", [](Mind& mind, Vec3 goal, std::optional<float> radius) {
        return mind.isAt(goal, radius.value_or(0.5F));
    });
    bindMethod<100>(lua, "has_reached", [](Mind& mind, Vec3 goal, std::optional<float> radius) {
        return mind.hasReached(goal, radius.value_or(0.5F));
    });
    bindMethod<10>(lua, "faces", [](Mind& mind, float yaw) { return mind.faces(yaw); });
    bindMethod<100>(lua, "has_line_to", [](Mind& mind, Vec3 feet, std::optional<Passage> passage) {
        return mind.hasLineTo(feet, passage.value_or(Passage::sight));
    });
    bindMethod<100>(lua, "is_hidden_from", [](Mind& mind, Vec3 threat) { return mind.isHiddenFrom(threat); });
    bindMethod<10>(lua, "hazard_radius", [](Mind& mind, const SpotArgument& spot) {
        return spot.found ? std::optional(mind.hazardRadius(*spot.found)) : std::nullopt;
    });
    bindMethod<500>(lua, "near_hazard", [](Mind& mind, Symbol tag, float margin) {
        return mind.nearHazard(tag, std::clamp(margin, 0.F, 16384.F));
    });
    bindMethod<2000>(lua, "flee_point", [](Mind& mind, Vec3 threat, float distance, std::optional<float> widest) {
        return mind.fleePoint(threat, std::clamp(distance, 0.F, 16384.F),
                              std::clamp(widest.value_or(90.F), 0.F, 180.F));
    });
    bindMethod<2000>(lua, "cover_from", [](Mind& mind, Vec3 threat, std::optional<float> radius) {
        return mind.coverFrom(threat, std::clamp(radius.value_or(12.F), 0.F, 16384.F));
    });
    bindMethod<2000>(lua, "firing_point", [](Mind& mind, const SpotArgument& spot, std::optional<float> radius) {
        return spot.found
                   ? std::optional(mind.firingPoint(*spot.found, std::clamp(radius.value_or(30.F), 0.F, 16384.F)))
                   : std::nullopt;
    });
    bindMethod<10>(lua, "contact_distance", [](Mind& mind, const SpotArgument& spot) {
        return spot.found ? std::optional(mind.contactDistance(*spot.found)) : std::nullopt;
    });
    bindMethod<10>(lua, "melee_range", [](Mind& mind, const SpotArgument& spot) {
        return spot.found ? std::optional(mind.meleeRange(*spot.found)) : std::nullopt;
    });
    bindMethod<10>(lua, "in_reach", [](Mind& mind, const SpotArgument& spot, std::optional<float> margin) {
        return spot.found && mind.inReach(*spot.found, margin.value_or(0.F));
    });
    bindMethod<2000>(lua, "can_engage",
                     [](Mind& mind, const SpotArgument& spot) { return spot.found && mind.canEngage(*spot.found); });
    bindMethod<500>(lua, "line_of_fire", [](Mind& mind, const SpotArgument& spot) {
        return spot.found ? mind.lineOfFire(*spot.found) : LineOfFire::blocked;
    });
    bindMethod<10>(lua, "aim_point", [](Mind& mind, const SpotArgument& spot) {
        return spot.found ? std::optional(mind.aimPoint(*spot.found)) : std::nullopt;
    });
    bindMethod<10>(lua, "has_reacted", [](Mind& mind) { return mind.hasReacted(); });
    bindMethod<10>(lua, "on_cooldown", [](Mind& mind) { return mind.onCooldown(); });
    bindMethod<10>(lua, "ready_to_strike", [](Mind& mind) { return mind.readyToStrike(); });
    bindMethod<10>(lua, "ready_to_shoot", [](Mind& mind) { return mind.readyToShoot(); });
    bindMethod<2000>(lua, "ready_ability", [](Mind& mind, std::optional<Symbol> name, std::optional<Entity> target) {
        return mind.readyAbility(name.value_or(Symbol()), target.value_or(Entity()));
    });
    bindMethod<2000>(lua, "rejoin_route", [](Mind& mind) { return mind.rejoinRoute(); });
    bindMethod<500>(lua, "report_unreachable", [](Mind& mind, Vec3 goal) { mind.reportUnreachable(goal); });
    bindMethod<10>(lua, "steer", [](Mind& mind, Vec3 velocity) { mind.steer(velocity); });
    bindMethod<10>(lua, "stop", [](Mind& mind) { mind.stop(); });
    bindMethod<10>(lua, "face_yaw", [](Mind& mind, float yaw) { mind.face(yaw); });
    bindMethod<10>(lua, "face_ahead", [](Mind& mind) { mind.faceAhead(); });
    bindMethod<500>(lua, "request", [](Mind& mind, Symbol action, std::optional<Entity> target) {
        return mind.request(action, target.value_or(Entity()));
    });
    bindMethod<500>(lua, "perform", [](Mind& mind, Symbol action, std::optional<Entity> target) {
        return mind.perform(action, target.value_or(Entity()));
    });
    bindMethod<2000>(lua, "use_ability", [](Mind& mind, std::optional<Symbol> name, std::optional<Entity> target) {
        return mind.useAbility(name.value_or(Symbol()), target.value_or(Entity()));
    });
    bindMethod<500>(
        lua, "wind_up",
        [](Mind& mind, Symbol action, Duration remaining, std::optional<Entity> target, std::optional<float> radius) {
            return mind.windUp(action, remaining, target.value_or(Entity()),
                               std::clamp(radius.value_or(0.F), 0.F, 16384.F));
        });
    bindMethod<500>(lua, "attack", [](Mind& mind, const SpotArgument& spot) {
        if (spot.found) mind.attack(*spot.found);
        return spot.found.has_value();
    });
    bindMethod<500>(lua, "shoot", [](Mind& mind, const SpotArgument& spot) {
        if (spot.found) mind.shoot(*spot.found);
        return spot.found.has_value();
    });
    bindMethod<500>(lua, "heal", [](Mind& mind, Entity ally) { mind.heal(ally); });
    bindMethod<2000>(lua, "slam", [](Mind& mind, float radius, float damage) { mind.slam(radius, damage); });
    bindMethod<2000>(lua, "explode", [](Mind& mind, float radius, float damage) { mind.explode(radius, damage); });
    bindMethod<2000>(lua, "shout", [](Mind& mind) { mind.shout(); });
    bindMethod<500>(lua, "extinguish", [](Mind& mind, const SpotArgument& hazard) {
        if (hazard.found) mind.extinguish(*hazard.found);
        return hazard.found.has_value();
    });
    bindMethod<2000>(
        lua, "claim", [](Mind& mind, Symbol tag, std::optional<float> within, std::optional<Entity> smartObject) {
            return mind.claim(tag, std::clamp(within.value_or(30.F), 0.F, 16384.F), smartObject.value_or(Entity()));
        });
    bindMethod<2000>(lua, "use",
                     [](Mind& mind, Symbol tag, std::optional<float> within, std::optional<Entity> smartObject,
                        std::optional<float> speed, std::optional<bool> hold) {
                         return mind.use(tag, std::clamp(within.value_or(30.F), 0.F, 16384.F),
                                         smartObject.value_or(Entity()), speed.value_or(0.F), hold.value_or(false));
                     });
    bindMethod<10>(lua, "stop_using", [](Mind& mind) { mind.stopUsing(); });
    bindMethod<500>(lua, "restore_clue",
                    [](Mind& mind, const SpotArgument& clue) { return clue.found && mind.restoreClue(*clue.found); });
    bindMethod<100>(lua, "search_goal", [](Mind& mind) { return mind.searchGoal(); });
    bindMethod<2000>(lua, "query", [](Mind& mind, const PositionQuery& query, std::optional<bool> claim) {
        return mind.query(query, claim.value_or(false));
    });
    bindMethod<10>(lua, "claimed_point", [](Mind& mind) { return mind.claimedPoint(); });
    bindMethod<500>(lua, "cover_at", [](Mind& mind, Vec3 point, Vec3 threat) { return mind.coverAt(point, threat); });
    bindMethod<10>(lua, "crouch", [](Mind& mind, std::optional<bool> down) { mind.crouch(down.value_or(true)); });
    bindMethod<10>(lua, "since_shot_at", [](Mind& mind) { return mind.sinceShotAt(); });
    bindMethod<100>(lua, "take_token", [](Mind& mind, Symbol name) { return mind.takeToken(name); });
    bindMethod<10>(lua, "release_token", [](Mind& mind, Symbol name, std::optional<Duration> delay) {
        mind.releaseToken(name, delay.value_or(Duration()));
    });
    bindMethod<500>(lua, "keep_formation", [](Mind& mind) { return mind.keepFormation(); });
    bindMethod<10>(lua, "time_of_day", [](Mind& mind) { return mind.timeOfDay(); });
    bindMethod<500>(lua, "follow_schedule",
                    [](Mind& mind, std::optional<float> speed) { return mind.followSchedule(speed.value_or(0.F)); });
    bindMethod<10>(lua, "activity", [](Mind& mind) { return mind.activity(); });
    bindMethod<10>(lua, "need", [](Mind& mind, Symbol name) { return mind.need(name); });
    bindMethod<2000>(lua, "object_for_needs", [](Mind& mind, std::optional<float> within) {
        return mind.objectForNeeds(std::clamp(within.value_or(50.F), 0.F, 16384.F));
    });
    bindMethod<10>(lua, "converse", [](Mind& mind) { return mind.converse(); });
    bindMethod<10>(lua, "resist",
                   [](Mind& mind, Symbol damageType, float multiplier) { mind.resist(damageType, multiplier); });
    bindMethod<10>(lua, "show_state", [](Mind& mind, Symbol state) { mind.showState(state); });
    bindMethod<10>(lua, "show_phase", [](Mind& mind, int phase) { mind.showPhase(phase); });
    bindMethod<10>(lua, "show_pose",
                   [](Mind& mind, std::optional<Symbol> pose) { mind.showPose(pose.value_or(Symbol())); });
    bindMethod<10>(lua, "clear_aim", [](Mind& mind) { mind.clearAim(); });
}

void bindDeclaredWorldFunctions(lua_State* lua) {
    bindMethod<10>(lua, "now", [](const World& world) { return world.now(); });
    bindMethod<10>(lua, "steps", [](const World& world) { return world.steps(); });
    bindMethod<10>(lua, "stats", [](const World& world) { return world.stats(); });
    bindMethod<10>(lua, "find", [](const World& world, const std::string& name) { return world.find(name); });
    bindMethod<100>(lua, "entities", [](const World& world) { return world.entities(); });
    bindMethod<10>(lua, "name", [](const World& world, Entity entity) { return world.name(entity); });
    bindMethod<100>(lua, "bodies", [](const World& world) { return world.bodies(); });
    bindMethod<10>(lua, "body", [](const World& world, Entity entity) { return world.body(entity); });
    bindMethod<100>(lua, "bearing", [](const World& world, Entity entity) { return world.bearing(entity); });
    bindMethod<10>(lua, "spots", [](const World& world, Entity entity) { return world.spots(entity); });
    bindMethod<100>(lua, "threat_table", [](const World& world, Entity entity) { return world.threatTable(entity); });
    bindMethod<100>(lua, "blackboard",
                    [](const World& world, Entity entity) { return world.blackboard(entity).entries(); });
    bindMethod<100>(lua, "blackboard_value",
                    [](const World& world, Entity entity, Symbol key) { return world.blackboard(entity).get(key); });
    bindMethod<500>(lua, "custom_json", [](const World& world, Entity entity, const std::string& name) {
        return world.customJson(entity, name);
    });
    bindMethod<500>(lua, "tree_report",
                    [](const World& world, Entity entity) { return inspect::treeReportOf(world, entity); });
    bindMethod<2000>(lua, "preset",
                     [](const World& world, const std::string& name) { return inspect::presetJson(world, name); });
    bindMethod<10000>(lua, "find_path", [](const World& world, Vec3 from, Vec3 to, std::optional<float> radius) {
        return world.findPath(from, to, radius.value_or(0.4F));
    });
    bindMethod<100>(lua, "clear", [](const World& world, Vec3 from, Vec3 to, std::optional<Passage> passage) {
        return world.clear(from, to, passage.value_or(Passage::sight));
    });
    bindMethod<100>(lua, "light_at", [](const World& world, Vec3 point) { return world.lightAt(point); });
    bindMethod<2000>(lua, "explain_sight", [](const World& world, Entity watcher, Entity target) {
        return explainSight(world, watcher, target);
    });
    bindMethod<20000>(lua, "run_query",
                      [](const World& world, Entity entity, const PositionQuery& query, std::optional<bool> all) {
                          return world.runQuery(entity, query, all.value_or(false));
                      });
    bindMethod<10>(lua, "time_of_day", [](const World& world) { return world.timeOfDay(); });
}

} // namespace wits::lua
// NOLINTEND(readability-function-*)
