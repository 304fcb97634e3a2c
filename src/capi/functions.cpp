// The C forms of the queries and of the functions of `Mind`.
// Generated from api/ by ./dev generate. Do not edit.
#include "capi/calls.hpp"
#include "inspect/bound_calls.hpp"

// NOLINTBEGIN(readability-function-*): these are tables.
namespace wits::capi {

Gait gaitFromC(const WitsGait& from) {
    Gait to;
    to.speed = convert<float>(from.speed);
    if (from.has_arrive_radius != 0) to.arriveRadius = convert<float>(from.arrive_radius);
    if (from.has_waypoint_radius != 0) to.waypointRadius = convert<float>(from.waypoint_radius);
    if (from.has_reports_arrival != 0) to.reportsArrival = convert<bool>(from.reports_arrival);
    if (from.has_repath_interval != 0) to.repathInterval = convert<Duration>(from.repath_interval);
    return to;
}

WitsSpot toC(Output& out, const Spot& value) {
    const Duration now = out.now;
    WitsSpot to{};
    to.who = toC(out, value.who);
    to.source = toC(out, value.source);
    to.position = toC(out, value.position);
    to.age = toC(out, static_cast<float>((now - value.time).inSeconds()));
    to.strength = toC(out, value.strengthAt(now));
    to.in_sight = toC(out, value.inSight());
    to.present = toC(out, value.present());
    to.velocity = toC(out, value.velocity);
    to.seen_at = toC(out, value.seenAt);
    to.expires_at = toC(out, value.until);
    to.awareness = toC(out, value.awareness);
    to.relation = toC(out, value.relation);
    to.stance = toC(out, value.stance);
    to.attacker = toC(out, value.attacker);
    to.dead = toC(out, value.dead);
    to.player = toC(out, value.player);
    to.hazard = toC(out, value.hazard);
    to.alarming = toC(out, value.alarming);
    to.dealt_with = toC(out, value.dealtWith);
    to.touching = toC(out, value.touching);
    to.in_view = toC(out, value.inView);
    to.in_focus = toC(out, value.inFocus);
    to.tag = toC(out, value.tag);
    return to;
}

WitsAlly toC(Output& out, const Ally& value) {
    WitsAlly to{};
    to.entity = toC(out, value.entity);
    to.position = toC(out, value.position);
    to.velocity = toC(out, value.velocity);
    to.health = toC(out, value.health);
    to.same_group = toC(out, value.sameGroup);
    to.yaw = toC(out, value.yaw);
    return to;
}

WitsAdvice toC(Output& out, const Advice& value) {
    WitsAdvice to{};
    to.target = toC(out, value.target);
    to.position = toC(out, value.position);
    to.may_attack = toC(out, value.mayAttack);
    return to;
}

WitsSearchGoal toC(Output& out, const SearchGoal& value) {
    WitsSearchGoal to{};
    to.position = toC(out, value.position);
    to.hiding_place = toC(out, value.hidingPlace);
    return to;
}

WitsThreatEntry toC(Output& out, const ThreatEntry& value) {
    WitsThreatEntry to{};
    to.who = toC(out, value.who);
    to.threat = toC(out, value.threat);
    return to;
}

WitsBody toC(Output& out, const Body& value) {
    WitsBody to{};
    to.entity = toC(out, value.entity);
    to.user_data = toC(out, value.userData);
    to.position = toC(out, value.position);
    to.yaw = toC(out, value.yaw);
    to.velocity = toC(out, value.velocity);
    to.radius = toC(out, value.radius);
    to.height = toC(out, value.height);
    to.wanted_velocity = toC(out, value.wantedVelocity);
    to.wanted_yaw = toC(out, value.wantedYaw);
    return to;
}

WitsBearing toC(Output& out, const Bearing& value) {
    WitsBearing to{};
    to.team = toC(out, value.team);
    to.player = toC(out, value.player);
    to.preset = toC(out, value.preset);
    to.state = toC(out, value.state);
    to.label = toC(out, value.label);
    to.alert = toC(out, value.alert);
    if (value.health) to.health = toC(out, *value.health);
    to.has_health = toC(out, value.health.has_value());
    to.max_health = toC(out, value.maxHealth);
    to.dead = toC(out, value.dead);
    to.phase = toC(out, value.phase);
    to.pose = toC(out, value.pose);
    to.aiming = toC(out, value.aimPoint.has_value());
    if (value.aimPoint) to.aim_point = toC(out, *value.aimPoint);
    to.squad = toC(out, value.squad);
    to.role = toC(out, value.role);
    if (value.squadPosition) to.squad_position = toC(out, *value.squadPosition);
    to.has_squad_position = toC(out, value.squadPosition.has_value());
    to.script = toC(out, value.script);
    to.asleep = toC(out, value.asleep);
    to.runner = toC(out, value.runner);
    to.name = toC(out, value.name);
    to.wariness = toC(out, value.wariness);
    to.ability = toC(out, value.ability);
    to.wind_up_progress = toC(out, value.windUpProgress);
    to.area_shape = toC(out, value.areaShape);
    to.area_origin = toC(out, value.areaOrigin);
    to.area_yaw = toC(out, value.areaYaw);
    to.area_length = toC(out, value.areaLength);
    to.area_width = toC(out, value.areaWidth);
    to.area_angle = toC(out, value.areaAngle);
    to.stunned = toC(out, value.stunned);
    to.slowed = toC(out, value.slowed);
    to.knockback = toC(out, value.knockback);
    to.crouched = toC(out, value.crouched);
    return to;
}

WitsPath toC(Output& out, const Path& value) {
    WitsPath to{};
    to.status = toC(out, value.status);
    to.points = toC(out, value.points);
    to.points_count = value.points.size();
    to.length = toC(out, value.length);
    if (value.gridLength) to.grid_length = toC(out, *value.gridLength);
    to.has_grid_length = toC(out, value.gridLength.has_value());
    return to;
}

WitsBlackboardEntry toC(Output& out, const Blackboard::Entry& value) {
    WitsBlackboardEntry to{};
    to.key = toC(out, value.key);
    to.value = toC(out, value.value);
    to.written = toC(out, value.written);
    to.expires = toC(out, value.expires);
    return to;
}

WitsNodeReport toC(Output& out, const NodeReport& value) {
    WitsNodeReport to{};
    to.path = toC(out, value.path);
    to.kind = toC(out, value.kind);
    to.id = toC(out, value.id);
    to.parent = toC(out, static_cast<int>(value.parent));
    to.answer = toC(out, value.answer);
    return to;
}

WitsSightReport toC(Output& out, const SightReport& value) {
    WitsSightReport to{};
    to.verdict = toC(out, value.verdict);
    to.text = toC(out, value.text);
    to.distance = toC(out, value.distance);
    to.range = toC(out, value.range);
    to.angle = toC(out, value.angle);
    to.widest_angle = toC(out, value.widestAngle);
    if (value.blockedAt) to.blocked_at = toC(out, *value.blockedAt);
    to.has_blocked_at = toC(out, value.blockedAt.has_value());
    to.blocker = toC(out, value.blocker);
    to.light = toC(out, value.light);
    to.light_needed = toC(out, value.lightNeeded);
    to.awareness = toC(out, value.awareness);
    return to;
}

WitsStepStats toC(Output& out, const StepStats& value) {
    WitsStepStats to{};
    to.dt = toC(out, value.dt);
    to.looks = toC(out, value.looks);
    to.thinks = toC(out, value.thinks);
    to.routes = toC(out, value.routes);
    to.routes_waiting = toC(out, value.routesWaiting);
    return to;
}

WitsPhaseTime toC(Output& out, const StepStats::Phase& value) {
    WitsPhaseTime to{};
    to.name = toC(out, value.name);
    to.micros = toC(out, value.micros);
    return to;
}

WitsQueryResult toC(Output& out, const QueryResult& value) {
    WitsQueryResult to{};
    to.status = toC(out, value.status);
    to.position = toC(out, value.position);
    return to;
}

WitsQueryPoint toC(Output& out, const QueryPoint& value) {
    WitsQueryPoint to{};
    to.position = toC(out, value.position);
    to.passed = toC(out, value.passed);
    to.score = toC(out, value.score);
    to.lost_on = toC(out, value.lostOn);
    return to;
}

WitsCover toC(Output& out, const Cover& value) {
    WitsCover to{};
    to.low = toC(out, value.low);
    if (value.peek) to.peek = toC(out, *value.peek);
    to.has_peek = toC(out, value.peek.has_value());
    return to;
}

} // namespace wits::capi

using namespace wits;
using namespace wits::capi;

WitsStatus wits_now(WitsWorld world, double* result) {
    return queryWorld(world, OneResult<double>{result}, [&](const World& subject) { return subject.now(); });
}

WitsStatus wits_steps(WitsWorld world, uint64_t* result) {
    return queryWorld(world, OneResult<uint64_t>{result}, [&](const World& subject) { return subject.steps(); });
}

WitsStatus wits_stats(WitsWorld world, WitsStepStats* result, size_t size) {
    return queryWorld(world, OneResult<WitsStepStats>{result, size},
                      [&](const World& subject) { return subject.stats(); });
}

WitsStatus wits_phases(WitsWorld world, WitsPhaseTime* result, size_t capacity, size_t stride, size_t* count) {
    return queryWorld(world, ListResult<WitsPhaseTime>{result, capacity, stride, count},
                      [&](const World& subject) { return subject.stats().phases; });
}

WitsStatus wits_entities(WitsWorld world, WitsEntity* result, size_t capacity, size_t stride, size_t* count) {
    return queryWorld(world, ListResult<WitsEntity>{result, capacity, stride, count},
                      [&](const World& subject) { return subject.entities(); });
}

WitsStatus wits_name(WitsWorld world, WitsEntity entity, const char** result) {
    return queryWorld(world, OneResult<const char*>{result},
                      [&](const World& subject) { return subject.name(convert<Entity>(entity)); });
}

WitsStatus wits_bodies(WitsWorld world, WitsBody* result, size_t capacity, size_t stride, size_t* count) {
    return queryWorld(world, ListResult<WitsBody>{result, capacity, stride, count},
                      [&](const World& subject) { return subject.bodies(); });
}

WitsStatus wits_body(WitsWorld world, WitsEntity entity, WitsBody* result, size_t size, int32_t* found) {
    return queryWorld(world, OptionalResult<WitsBody>{{result, size}, found},
                      [&](const World& subject) { return subject.body(convert<Entity>(entity)); });
}

WitsStatus wits_bearing(WitsWorld world, WitsEntity entity, WitsBearing* result) {
    return queryWorld(world, SizedResult<WitsBearing>{result},
                      [&](const World& subject) { return subject.bearing(existingEntity(subject, entity)); });
}

WitsStatus wits_spots(WitsWorld world, WitsEntity entity, WitsSpot* result, size_t capacity, size_t stride,
                      size_t* count) {
    return queryWorld(world, ListResult<WitsSpot>{result, capacity, stride, count},
                      [&](const World& subject) { return subject.spots(existingEntity(subject, entity)); });
}

WitsStatus wits_threat_table(WitsWorld world, WitsEntity entity, WitsThreatEntry* result, size_t capacity,
                             size_t stride, size_t* count) {
    return queryWorld(world, ListResult<WitsThreatEntry>{result, capacity, stride, count},
                      [&](const World& subject) { return subject.threatTable(existingEntity(subject, entity)); });
}

WitsStatus wits_blackboard(WitsWorld world, WitsEntity entity, WitsBlackboardEntry* result, size_t capacity,
                           size_t stride, size_t* count) {
    return queryWorld(
        world, ListResult<WitsBlackboardEntry>{result, capacity, stride, count},
        [&](const World& subject) { return subject.blackboard(existingEntity(subject, entity)).entries(); });
}

WitsStatus wits_blackboard_value(WitsWorld world, WitsEntity entity, const char* key, WitsValue* result) {
    return queryWorld(world, OneResult<WitsValue>{result}, [&](const World& subject) {
        return subject.blackboard(existingEntity(subject, entity)).get(convert<Symbol>(key));
    });
}

WitsStatus wits_custom_json(WitsWorld world, WitsEntity entity, const char* name, const char** result) {
    return queryWorld(world, OneResult<const char*>{result}, [&](const World& subject) {
        return subject.customJson(existingEntity(subject, entity), convert<std::string>(name));
    });
}

WitsStatus wits_tree_report(WitsWorld world, WitsEntity entity, WitsNodeReport* result, size_t capacity, size_t stride,
                            size_t* count) {
    return queryWorld(world, ListResult<WitsNodeReport>{result, capacity, stride, count}, [&](const World& subject) {
        return inspect::treeReportOf(subject, existingEntity(subject, entity));
    });
}

WitsStatus wits_preset(WitsWorld world, const char* name, const char** result) {
    return queryWorld(world, OneResult<const char*>{result},
                      [&](const World& subject) { return inspect::presetJson(subject, convert<std::string>(name)); });
}

WitsStatus wits_find_path(WitsWorld world, WitsVec3 from, WitsVec3 to, float radius, WitsPath* result, size_t size) {
    return queryWorld(world, OneResult<WitsPath>{result, size}, [&](const World& subject) {
        return subject.findPath(convert<Vec3>(from), convert<Vec3>(to), convert<float>(radius));
    });
}

WitsStatus wits_is_clear(WitsWorld world, WitsVec3 from, WitsVec3 to, int32_t passage, int32_t* result) {
    return queryWorld(world, OneResult<int32_t>{result}, [&](const World& subject) {
        return subject.clear(convert<Vec3>(from), convert<Vec3>(to), checkedEnum<Passage>(passage, 5));
    });
}

WitsStatus wits_light_at(WitsWorld world, WitsVec3 point, float* result) {
    return queryWorld(world, OneResult<float>{result},
                      [&](const World& subject) { return subject.lightAt(convert<Vec3>(point)); });
}

WitsStatus wits_explain_sight(WitsWorld world, WitsEntity watcher, WitsEntity target, WitsSightReport* result,
                              size_t size) {
    return queryWorld(world, OneResult<WitsSightReport>{result, size}, [&](const World& subject) {
        return explainSight(subject, convert<Entity>(watcher), convert<Entity>(target));
    });
}

WitsStatus wits_run_query(WitsWorld world, WitsEntity entity, const char* query, int32_t all, WitsQueryPoint* result,
                          size_t capacity, size_t stride, size_t* count) {
    return queryWorld(world, ListResult<WitsQueryPoint>{result, capacity, stride, count}, [&](const World& subject) {
        return subject.runQuery(existingEntity(subject, entity), convert<PositionQuery>(query), convert<bool>(all));
    });
}

WitsStatus wits_time_of_day(WitsWorld world, double* result) {
    return queryWorld(world, OneResult<double>{result}, [&](const World& subject) { return subject.timeOfDay(); });
}

WitsStatus wits_mind_self(WitsMind mind, WitsEntity* result) {
    return callMind(mind, OneResult<WitsEntity>{result}, [&](Mind& subject) { return subject.self(); });
}

WitsStatus wits_mind_now(WitsMind mind, double* result) {
    return callMind(mind, OneResult<double>{result}, [&](Mind& subject) { return subject.now(); });
}

WitsStatus wits_mind_position(WitsMind mind, WitsVec3* result) {
    return callMind(mind, OneResult<WitsVec3>{result}, [&](Mind& subject) { return subject.position(); });
}

WitsStatus wits_mind_yaw(WitsMind mind, float* result) {
    return callMind(mind, OneResult<float>{result}, [&](Mind& subject) { return subject.yaw(); });
}

WitsStatus wits_mind_home(WitsMind mind, WitsVec3* result) {
    return callMind(mind, OneResult<WitsVec3>{result}, [&](Mind& subject) { return subject.home(); });
}

WitsStatus wits_mind_home_yaw(WitsMind mind, float* result) {
    return callMind(mind, OneResult<float>{result}, [&](Mind& subject) { return subject.homeYaw(); });
}

WitsStatus wits_mind_preset(WitsMind mind, const char** result) {
    return callMind(mind, OneResult<const char*>{result}, [&](Mind& subject) { return subject.preset(); });
}

WitsStatus wits_mind_preset_value(WitsMind mind, const char* path, WitsValue* result) {
    return callMind(mind, OneResult<WitsValue>{result},
                    [&](Mind& subject) { return inspect::presetValue(subject.preset(), convert<std::string>(path)); });
}

WitsStatus wits_mind_health(WitsMind mind, float* result) {
    return callMind(mind, OneResult<float>{result}, [&](Mind& subject) { return subject.health(); });
}

WitsStatus wits_mind_since_damage(WitsMind mind, double* result, int32_t* found) {
    return callMind(mind, OptionalResult<double>{{result}, found},
                    [&](Mind& subject) { return subject.sinceDamage(); });
}

WitsStatus wits_mind_route(WitsMind mind, WitsVec3* result, size_t capacity, size_t stride, size_t* count) {
    return callMind(mind, ListResult<WitsVec3>{result, capacity, stride, count},
                    [&](Mind& subject) { return subject.route(); });
}

WitsStatus wits_mind_has_route(WitsMind mind, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result}, [&](Mind& subject) { return subject.hasRoute(); });
}

WitsStatus wits_mind_find(WitsMind mind, const char* name, WitsEntity* result) {
    return callMind(mind, OneResult<WitsEntity>{result},
                    [&](Mind& subject) { return subject.find(convert<std::string>(name)); });
}

WitsStatus wits_mind_custom_json(WitsMind mind, const char* name, const char** result) {
    return callMind(mind, OneResult<const char*>{result},
                    [&](Mind& subject) { return subject.customJson(convert<std::string>(name)); });
}

WitsStatus wits_mind_set_custom_json(WitsMind mind, const char* name, const char* changes, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result}, [&](Mind& subject) {
        return subject.setCustomJson(convert<std::string>(name), convert<Json>(changes));
    });
}

WitsStatus wits_mind_blackboard(WitsMind mind, WitsBlackboardEntry* result, size_t capacity, size_t stride,
                                size_t* count) {
    return callMind(mind, ListResult<WitsBlackboardEntry>{result, capacity, stride, count},
                    [&](Mind& subject) { return subject.blackboard().entries(); });
}

WitsStatus wits_mind_get(WitsMind mind, const char* key, WitsValue* result) {
    return callMind(mind, OneResult<WitsValue>{result},
                    [&](Mind& subject) { return subject.blackboard().get(convert<Symbol>(key)); });
}

WitsStatus wits_mind_age(WitsMind mind, const char* key, double* result, int32_t* found) {
    return callMind(mind, OptionalResult<double>{{result}, found},
                    [&](Mind& subject) { return subject.blackboard().age(convert<Symbol>(key)); });
}

WitsStatus wits_mind_set(WitsMind mind, const char* key, WitsValue value, const double* lifetime) {
    return callMind(mind, NoResult{}, [&](Mind& subject) {
        subject.blackboard().set(convert<Symbol>(key), convert<Value>(value),
                                 convert<std::optional<Duration>>(lifetime));
    });
}

WitsStatus wits_mind_locate(WitsMind mind, WitsValue value, WitsVec3* result, int32_t* found) {
    return callMind(mind, OptionalResult<WitsVec3>{{result}, found},
                    [&](Mind& subject) { return subject.locate(convert<Value>(value)); });
}

WitsStatus wits_mind_spot_for(WitsMind mind, WitsValue value, WitsSpot* result, size_t size, int32_t* found) {
    return callMind(mind, OptionalResult<WitsSpot>{{result, size}, found},
                    [&](Mind& subject) { return subject.spotFor(convert<Value>(value)); });
}

WitsStatus wits_mind_spots(WitsMind mind, WitsSpot* result, size_t capacity, size_t stride, size_t* count) {
    return callMind(mind, ListResult<WitsSpot>{result, capacity, stride, count},
                    [&](Mind& subject) { return subject.spots(); });
}

WitsStatus wits_mind_enemy(WitsMind mind, WitsSpot* result, size_t size, int32_t* found) {
    return callMind(mind, OptionalResult<WitsSpot>{{result, size}, found},
                    [&](Mind& subject) { return subject.enemy(); });
}

WitsStatus wits_mind_target(WitsMind mind, WitsSpot* result, size_t size, int32_t* found) {
    return callMind(mind, OptionalResult<WitsSpot>{{result, size}, found},
                    [&](Mind& subject) { return subject.target(); });
}

WitsStatus wits_mind_lead(WitsMind mind, WitsSpot* result, size_t size, int32_t* found) {
    return callMind(mind, OptionalResult<WitsSpot>{{result, size}, found},
                    [&](Mind& subject) { return subject.lead(); });
}

WitsStatus wits_mind_threat(WitsMind mind, WitsSpot* result, size_t size, int32_t* found) {
    return callMind(mind, OptionalResult<WitsSpot>{{result, size}, found},
                    [&](Mind& subject) { return subject.threat(); });
}

WitsStatus wits_mind_threat_table(WitsMind mind, WitsThreatEntry* result, size_t capacity, size_t stride,
                                  size_t* count) {
    return callMind(mind, ListResult<WitsThreatEntry>{result, capacity, stride, count},
                    [&](Mind& subject) { return subject.threatTable(); });
}

WitsStatus wits_mind_attacker(WitsMind mind, WitsSpot* result, size_t size, int32_t* found) {
    return callMind(mind, OptionalResult<WitsSpot>{{result, size}, found},
                    [&](Mind& subject) { return subject.attacker(); });
}

WitsStatus wits_mind_spot_of(WitsMind mind, WitsEntity who, WitsSpot* result, size_t size, int32_t* found) {
    return callMind(mind, OptionalResult<WitsSpot>{{result, size}, found},
                    [&](Mind& subject) { return subject.spotOf(convert<Entity>(who)); });
}

WitsStatus wits_mind_since_noise(WitsMind mind, double* result, int32_t* found) {
    return callMind(mind, OptionalResult<double>{{result}, found}, [&](Mind& subject) { return subject.sinceNoise(); });
}

WitsStatus wits_mind_deal_with(WitsMind mind, const WitsSpot* spot) {
    return callMind(mind, NoResult{}, [&](Mind& subject) { subject.dealWith(resolveSpot(subject, spot)); });
}

WitsStatus wits_mind_allies(WitsMind mind, float radius, WitsAlly* result, size_t capacity, size_t stride,
                            size_t* count) {
    return callMind(mind, ListResult<WitsAlly>{result, capacity, stride, count},
                    [&](Mind& subject) { return subject.allies(convert<float>(radius)); });
}

WitsStatus wits_mind_leader(WitsMind mind, WitsVec3* result, int32_t* found) {
    return callMind(mind, OptionalResult<WitsVec3>{{result}, found}, [&](Mind& subject) { return subject.leader(); });
}

WitsStatus wits_mind_advice(WitsMind mind, WitsAdvice* result, size_t size, int32_t* found) {
    return callMind(mind, OptionalResult<WitsAdvice>{{result, size}, found},
                    [&](Mind& subject) { return subject.advice(); });
}

WitsStatus wits_mind_squad(WitsMind mind, const char** result) {
    return callMind(mind, OneResult<const char*>{result}, [&](Mind& subject) { return subject.squad(); });
}

WitsStatus wits_mind_role(WitsMind mind, const char** result) {
    return callMind(mind, OneResult<const char*>{result}, [&](Mind& subject) { return subject.role(); });
}

WitsStatus wits_mind_group_seed(WitsMind mind, uint64_t* result) {
    return callMind(mind, OneResult<uint64_t>{result}, [&](Mind& subject) { return subject.groupSeed(); });
}

WitsStatus wits_mind_can_reach(WitsMind mind, WitsVec3 goal, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result},
                    [&](Mind& subject) { return subject.canReach(convert<Vec3>(goal)); });
}

WitsStatus wits_mind_is_at(WitsMind mind, WitsVec3 goal, float radius, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result},
                    [&](Mind& subject) { return subject.isAt(convert<Vec3>(goal), convert<float>(radius)); });
}

WitsStatus wits_mind_has_reached(WitsMind mind, WitsVec3 goal, float radius, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result},
                    [&](Mind& subject) { return subject.hasReached(convert<Vec3>(goal), convert<float>(radius)); });
}

WitsStatus wits_mind_faces(WitsMind mind, float yaw, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result},
                    [&](Mind& subject) { return subject.faces(convert<float>(yaw)); });
}

WitsStatus wits_mind_has_line_to(WitsMind mind, WitsVec3 feet, int32_t passage, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result}, [&](Mind& subject) {
        return subject.hasLineTo(convert<Vec3>(feet), checkedEnum<Passage>(passage, 5));
    });
}

WitsStatus wits_mind_is_hidden_from(WitsMind mind, WitsVec3 threat, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result},
                    [&](Mind& subject) { return subject.isHiddenFrom(convert<Vec3>(threat)); });
}

WitsStatus wits_mind_hazard_radius(WitsMind mind, const WitsSpot* spot, float* result, int32_t* found) {
    return callMind(mind, OptionalResult<float>{{result}, found},
                    [&](Mind& subject) { return subject.hazardRadius(resolveSpot(subject, spot)); });
}

WitsStatus wits_mind_near_hazard(WitsMind mind, const char* tag, float margin, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result},
                    [&](Mind& subject) { return subject.nearHazard(convert<Symbol>(tag), convert<float>(margin)); });
}

WitsStatus wits_mind_random_point_near(WitsMind mind, WitsVec3 centre, float radius, uint64_t seed, WitsVec3* result,
                                       int32_t* found) {
    return callMind(mind, OptionalResult<WitsVec3>{{result}, found}, [&](Mind& subject) {
        return subject.randomPointNear(convert<Vec3>(centre), convert<float>(radius), convert<std::uint64_t>(seed));
    });
}

WitsStatus wits_mind_flee_point(WitsMind mind, WitsVec3 threat, float distance, float widest, WitsVec3* result,
                                int32_t* found) {
    return callMind(mind, OptionalResult<WitsVec3>{{result}, found}, [&](Mind& subject) {
        return subject.fleePoint(convert<Vec3>(threat), convert<float>(distance), convert<float>(widest));
    });
}

WitsStatus wits_mind_cover_from(WitsMind mind, WitsVec3 threat, float radius, WitsVec3* result, int32_t* found) {
    return callMind(mind, OptionalResult<WitsVec3>{{result}, found},
                    [&](Mind& subject) { return subject.coverFrom(convert<Vec3>(threat), convert<float>(radius)); });
}

WitsStatus wits_mind_firing_point(WitsMind mind, const WitsSpot* spot, float radius, WitsVec3* result, int32_t* found) {
    return callMind(mind, OptionalResult<WitsVec3>{{result}, found}, [&](Mind& subject) {
        return subject.firingPoint(resolveSpot(subject, spot), convert<float>(radius));
    });
}

WitsStatus wits_mind_contact_distance(WitsMind mind, const WitsSpot* spot, float* result) {
    return callMind(mind, OneResult<float>{result},
                    [&](Mind& subject) { return subject.contactDistance(resolveSpot(subject, spot)); });
}

WitsStatus wits_mind_melee_range(WitsMind mind, const WitsSpot* spot, float* result) {
    return callMind(mind, OneResult<float>{result},
                    [&](Mind& subject) { return subject.meleeRange(resolveSpot(subject, spot)); });
}

WitsStatus wits_mind_in_reach(WitsMind mind, const WitsSpot* spot, float margin, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result},
                    [&](Mind& subject) { return subject.inReach(resolveSpot(subject, spot), convert<float>(margin)); });
}

WitsStatus wits_mind_can_engage(WitsMind mind, const WitsSpot* spot, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result},
                    [&](Mind& subject) { return subject.canEngage(resolveSpot(subject, spot)); });
}

WitsStatus wits_mind_line_of_fire(WitsMind mind, const WitsSpot* spot, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result},
                    [&](Mind& subject) { return subject.lineOfFire(resolveSpot(subject, spot)); });
}

WitsStatus wits_mind_aim_point(WitsMind mind, const WitsSpot* spot, WitsVec3* result) {
    return callMind(mind, OneResult<WitsVec3>{result},
                    [&](Mind& subject) { return subject.aimPoint(resolveSpot(subject, spot)); });
}

WitsStatus wits_mind_has_reacted(WitsMind mind, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result}, [&](Mind& subject) { return subject.hasReacted(); });
}

WitsStatus wits_mind_on_cooldown(WitsMind mind, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result}, [&](Mind& subject) { return subject.onCooldown(); });
}

WitsStatus wits_mind_ready_to_strike(WitsMind mind, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result}, [&](Mind& subject) { return subject.readyToStrike(); });
}

WitsStatus wits_mind_ready_to_shoot(WitsMind mind, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result}, [&](Mind& subject) { return subject.readyToShoot(); });
}

WitsStatus wits_mind_ready_ability(WitsMind mind, const char* name, WitsEntity target, const char** result) {
    return callMind(mind, OneResult<const char*>{result}, [&](Mind& subject) {
        return subject.readyAbility(convert<Symbol>(name), convert<Entity>(target));
    });
}

WitsStatus wits_mind_move(WitsMind mind, WitsVec3 goal, const WitsGait* gait, size_t gaitSize, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result}, [&](Mind& subject) {
        return subject.moveTo(convert<Vec3>(goal), gaitFromC(readInput<WitsGait>(gait, 0, gaitSize)));
    });
}

WitsStatus wits_mind_follow(WitsMind mind, WitsVec3 goal, const WitsGait* gait, size_t gaitSize, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result}, [&](Mind& subject) {
        return subject.follow(convert<Vec3>(goal), gaitFromC(readInput<WitsGait>(gait, 0, gaitSize)));
    });
}

WitsStatus wits_mind_patrol(WitsMind mind, const WitsGait* gait, size_t gaitSize) {
    return callMind(mind, NoResult{},
                    [&](Mind& subject) { subject.patrol(gaitFromC(readInput<WitsGait>(gait, 0, gaitSize))); });
}

WitsStatus wits_mind_rejoin_route(WitsMind mind, WitsVec3* result, int32_t* found) {
    return callMind(mind, OptionalResult<WitsVec3>{{result}, found},
                    [&](Mind& subject) { return subject.rejoinRoute(); });
}

WitsStatus wits_mind_report_unreachable(WitsMind mind, WitsVec3 goal) {
    return callMind(mind, NoResult{}, [&](Mind& subject) { subject.reportUnreachable(convert<Vec3>(goal)); });
}

WitsStatus wits_mind_steer(WitsMind mind, WitsVec3 velocity) {
    return callMind(mind, NoResult{}, [&](Mind& subject) { subject.steer(convert<Vec3>(velocity)); });
}

WitsStatus wits_mind_stop(WitsMind mind) {
    return callMind(mind, NoResult{}, [&](Mind& subject) { subject.stop(); });
}

WitsStatus wits_mind_face(WitsMind mind, WitsVec3 point) {
    return callMind(mind, NoResult{}, [&](Mind& subject) { subject.face(convert<Vec3>(point)); });
}

WitsStatus wits_mind_face_yaw(WitsMind mind, float yaw) {
    return callMind(mind, NoResult{}, [&](Mind& subject) { subject.face(convert<float>(yaw)); });
}

WitsStatus wits_mind_face_ahead(WitsMind mind) {
    return callMind(mind, NoResult{}, [&](Mind& subject) { subject.faceAhead(); });
}

WitsStatus wits_mind_request(WitsMind mind, const char* action, WitsEntity target, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result},
                    [&](Mind& subject) { return subject.request(convert<Symbol>(action), convert<Entity>(target)); });
}

WitsStatus wits_mind_perform(WitsMind mind, const char* action, WitsEntity target, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result},
                    [&](Mind& subject) { return subject.perform(convert<Symbol>(action), convert<Entity>(target)); });
}

WitsStatus wits_mind_use_ability(WitsMind mind, const char* name, WitsEntity target, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result},
                    [&](Mind& subject) { return subject.useAbility(convert<Symbol>(name), convert<Entity>(target)); });
}

WitsStatus wits_mind_wind_up(WitsMind mind, const char* action, double remaining, WitsEntity target, float radius,
                             int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result}, [&](Mind& subject) {
        return subject.windUp(convert<Symbol>(action), convert<Duration>(remaining), convert<Entity>(target),
                              convert<float>(radius));
    });
}

WitsStatus wits_mind_attack(WitsMind mind, const WitsSpot* spot) {
    return callMind(mind, NoResult{}, [&](Mind& subject) { subject.attack(resolveSpot(subject, spot)); });
}

WitsStatus wits_mind_shoot(WitsMind mind, const WitsSpot* spot) {
    return callMind(mind, NoResult{}, [&](Mind& subject) { subject.shoot(resolveSpot(subject, spot)); });
}

WitsStatus wits_mind_heal(WitsMind mind, WitsEntity ally) {
    return callMind(mind, NoResult{}, [&](Mind& subject) { subject.heal(convert<Entity>(ally)); });
}

WitsStatus wits_mind_slam(WitsMind mind, float radius, float damage) {
    return callMind(mind, NoResult{},
                    [&](Mind& subject) { subject.slam(convert<float>(radius), convert<float>(damage)); });
}

WitsStatus wits_mind_explode(WitsMind mind, float radius, float damage) {
    return callMind(mind, NoResult{},
                    [&](Mind& subject) { subject.explode(convert<float>(radius), convert<float>(damage)); });
}

WitsStatus wits_mind_shout(WitsMind mind) {
    return callMind(mind, NoResult{}, [&](Mind& subject) { subject.shout(); });
}

WitsStatus wits_mind_extinguish(WitsMind mind, const WitsSpot* hazard) {
    return callMind(mind, NoResult{}, [&](Mind& subject) { subject.extinguish(resolveSpot(subject, hazard)); });
}

WitsStatus wits_mind_claim(WitsMind mind, const char* tag, float within, WitsEntity smartObject, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result}, [&](Mind& subject) {
        return subject.claim(convert<Symbol>(tag), convert<float>(within), convert<Entity>(smartObject));
    });
}

WitsStatus wits_mind_use(WitsMind mind, const char* tag, float within, WitsEntity smartObject, float speed,
                         int32_t hold, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result}, [&](Mind& subject) {
        return subject.use(convert<Symbol>(tag), convert<float>(within), convert<Entity>(smartObject),
                           convert<float>(speed), convert<bool>(hold));
    });
}

WitsStatus wits_mind_stop_using(WitsMind mind) {
    return callMind(mind, NoResult{}, [&](Mind& subject) { subject.stopUsing(); });
}

WitsStatus wits_mind_restore_clue(WitsMind mind, const WitsSpot* clue, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result},
                    [&](Mind& subject) { return subject.restoreClue(resolveSpot(subject, clue)); });
}

WitsStatus wits_mind_search_goal(WitsMind mind, WitsSearchGoal* result, size_t size, int32_t* found) {
    return callMind(mind, OptionalResult<WitsSearchGoal>{{result, size}, found},
                    [&](Mind& subject) { return subject.searchGoal(); });
}

WitsStatus wits_mind_query(WitsMind mind, const char* query, int32_t claim, WitsQueryResult* result, size_t size) {
    return callMind(mind, OneResult<WitsQueryResult>{result, size},
                    [&](Mind& subject) { return subject.query(convert<PositionQuery>(query), convert<bool>(claim)); });
}

WitsStatus wits_mind_claimed_point(WitsMind mind, WitsVec3* result, int32_t* found) {
    return callMind(mind, OptionalResult<WitsVec3>{{result}, found},
                    [&](Mind& subject) { return subject.claimedPoint(); });
}

WitsStatus wits_mind_cover_at(WitsMind mind, WitsVec3 point, WitsVec3 threat, WitsCover* result, size_t size,
                              int32_t* found) {
    return callMind(mind, OptionalResult<WitsCover>{{result, size}, found},
                    [&](Mind& subject) { return subject.coverAt(convert<Vec3>(point), convert<Vec3>(threat)); });
}

WitsStatus wits_mind_crouch(WitsMind mind, int32_t down) {
    return callMind(mind, NoResult{}, [&](Mind& subject) { subject.crouch(convert<bool>(down)); });
}

WitsStatus wits_mind_since_shot_at(WitsMind mind, double* result, int32_t* found) {
    return callMind(mind, OptionalResult<double>{{result}, found},
                    [&](Mind& subject) { return subject.sinceShotAt(); });
}

WitsStatus wits_mind_take_token(WitsMind mind, const char* name, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result},
                    [&](Mind& subject) { return subject.takeToken(convert<Symbol>(name)); });
}

WitsStatus wits_mind_release_token(WitsMind mind, const char* name, double delay) {
    return callMind(mind, NoResult{},
                    [&](Mind& subject) { subject.releaseToken(convert<Symbol>(name), convert<Duration>(delay)); });
}

WitsStatus wits_mind_keep_formation(WitsMind mind, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result}, [&](Mind& subject) { return subject.keepFormation(); });
}

WitsStatus wits_mind_time_of_day(WitsMind mind, double* result) {
    return callMind(mind, OneResult<double>{result}, [&](Mind& subject) { return subject.timeOfDay(); });
}

WitsStatus wits_mind_follow_schedule(WitsMind mind, float speed, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result},
                    [&](Mind& subject) { return subject.followSchedule(convert<float>(speed)); });
}

WitsStatus wits_mind_activity(WitsMind mind, const char** result) {
    return callMind(mind, OneResult<const char*>{result}, [&](Mind& subject) { return subject.activity(); });
}

WitsStatus wits_mind_need(WitsMind mind, const char* name, float* result) {
    return callMind(mind, OneResult<float>{result}, [&](Mind& subject) { return subject.need(convert<Symbol>(name)); });
}

WitsStatus wits_mind_object_for_needs(WitsMind mind, float within, WitsEntity* result) {
    return callMind(mind, OneResult<WitsEntity>{result},
                    [&](Mind& subject) { return subject.objectForNeeds(convert<float>(within)); });
}

WitsStatus wits_mind_converse(WitsMind mind, int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result}, [&](Mind& subject) { return subject.converse(); });
}

WitsStatus wits_mind_say(WitsMind mind, const char* text) {
    return callMind(mind, NoResult{}, [&](Mind& subject) { subject.say(convert<std::string>(text)); });
}

WitsStatus wits_mind_resist(WitsMind mind, const char* damageType, float multiplier) {
    return callMind(mind, NoResult{},
                    [&](Mind& subject) { subject.resist(convert<Symbol>(damageType), convert<float>(multiplier)); });
}

WitsStatus wits_mind_call_script(WitsMind mind, const char* script, const char* function, const char* arguments,
                                 int32_t* result) {
    return callMind(mind, OneResult<int32_t>{result}, [&](Mind& subject) {
        return subject.callScript(convert<std::string>(script), convert<std::string>(function),
                                  convert<Json>(arguments));
    });
}

WitsStatus wits_mind_show_state(WitsMind mind, const char* state) {
    return callMind(mind, NoResult{}, [&](Mind& subject) { subject.showState(convert<Symbol>(state)); });
}

WitsStatus wits_mind_show_phase(WitsMind mind, int32_t phase) {
    return callMind(mind, NoResult{}, [&](Mind& subject) { subject.showPhase(convert<int>(phase)); });
}

WitsStatus wits_mind_show_pose(WitsMind mind, const char* pose) {
    return callMind(mind, NoResult{}, [&](Mind& subject) { subject.showPose(convert<Symbol>(pose)); });
}

WitsStatus wits_mind_show_aim(WitsMind mind, WitsVec3 point) {
    return callMind(mind, NoResult{}, [&](Mind& subject) { subject.showAim(convert<Vec3>(point)); });
}

WitsStatus wits_mind_clear_aim(WitsMind mind) {
    return callMind(mind, NoResult{}, [&](Mind& subject) { subject.clearAim(); });
}

// NOLINTEND(readability-function-*)
