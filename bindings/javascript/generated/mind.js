// Generated from api/ by ./dev generate. Do not edit.
import { asBoolean, asCount, asNumber, indexIn, toJson } from '../checks.js';
import { Handle } from '../heap.js';
import * as types from './types.js';
/** @import { Point, Value, Vec3 } from '../heap.js' */
/** @import { Command } from '../../typescript/wits.js' */

/** What one NPC knows and can do, during one callback of a node. */
export class Mind extends Handle {
  /**
   * Returns the NPC's entity.
   * @returns {number}
   */
  self() {
    const heap = this.heap;
    return heap.callFor(8, (result) => heap.wasm._wits_mind_self(this.handle, result), (at) => heap.getId(at));
  }

  /**
   * Returns the world time.
   * @returns {number}
   */
  now() {
    const heap = this.heap;
    return heap.callFor(8, (result) => heap.wasm._wits_mind_now(this.handle, result), (at) => heap.getDouble(at));
  }

  /**
   * Returns the position of the NPC's feet.
   * @returns {Vec3}
   */
  position() {
    const heap = this.heap;
    return heap.callFor(12, (result) => heap.wasm._wits_mind_position(this.handle, result), (at) => heap.getVector(at));
  }

  /**
   * Returns the direction that the NPC faces.
   * @returns {number}
   */
  yaw() {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_yaw(this.handle, result), (at) => heap.getFloat(at));
  }

  /**
   * Returns the NPC's home position: where it was spawned.
   * @returns {Vec3}
   */
  home() {
    const heap = this.heap;
    return heap.callFor(12, (result) => heap.wasm._wits_mind_home(this.handle, result), (at) => heap.getVector(at));
  }

  /**
   * Returns the direction that the NPC faced when it was spawned.
   * @returns {number}
   */
  homeYaw() {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_home_yaw(this.handle, result), (at) => heap.getFloat(at));
  }

  /**
   * Returns the NPC's preset, with its own overrides applied. An entity with no `brain` component has the default
   * settings.
   * @returns {any}
   */
  preset() {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_preset(this.handle, result), (at) => heap.getJson(at));
  }

  /**
   * Returns one number, boolean, text or vector of the NPC's preset, such as `move.run`, or an empty value.
   * @param {string} path
   * @returns {Value}
   */
  presetValue(path) {
    const heap = this.heap;
    return heap.callFor(56, (result) => heap.wasm._wits_mind_preset_value(this.handle, heap.putText(path), result), (at) => heap.getValue(at));
  }

  /**
   * Returns the fraction of maximum health, from 0 to 1. It is 1 if the NPC has no health.
   * @returns {number}
   */
  health() {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_health(this.handle, result), (at) => heap.getFloat(at));
  }

  /**
   * Returns the time since the NPC last took damage, or nothing if it has taken none in this life.
   * @returns {number | null}
   */
  sinceDamage() {
    const heap = this.heap;
    return heap.callForOptional(8, (result, found) => heap.wasm._wits_mind_since_damage(this.handle, result, found), (at) => heap.getDouble(at));
  }

  /**
   * Returns the points of the NPC's patrol route.
   * @returns {Vec3[]}
   */
  route() {
    const heap = this.heap;
    return heap.callForList(12, (items, capacity, count) => heap.wasm._wits_mind_route(this.handle, items, capacity, 12, count), (at) => heap.getVector(at));
  }

  /**
   * Returns whether the NPC has a patrol route.
   * @returns {boolean}
   */
  hasRoute() {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_has_route(this.handle, result), (at) => heap.getBool(at));
  }

  /**
   * Returns the entity with this name, or a null entity. The NPC need not have perceived it.
   * @param {string} name
   * @returns {number}
   */
  find(name) {
    const heap = this.heap;
    return heap.callFor(8, (result) => heap.wasm._wits_mind_find(this.handle, heap.putText(name), result), (at) => heap.getId(at));
  }

  /**
   * Returns the NPC's custom component of that name as JSON, or else its preset's block of that name, or else
   * null.
   * @param {string} name
   * @returns {any}
   */
  customJson(name) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_custom_json(this.handle, heap.putText(name), result), (at) => heap.getJson(at));
  }

  /**
   * Merges `changes` into the NPC's custom component of that name. Returns false, and changes nothing, if it has
   * no such component or the result is invalid.
   * @param {string} name
   * @param {any} changes
   * @returns {boolean}
   */
  setCustomJson(name, changes) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_set_custom_json(this.handle, heap.putText(name), heap.putText(toJson(changes)), result), (at) => heap.getBool(at));
  }

  /**
   * Returns the blackboard that the NPC's brain, behaviour tree and state machine share.
   * @returns {types.BlackboardEntry[]}
   */
  blackboard() {
    const heap = this.heap;
    return heap.callForList(80, (items, capacity, count) => heap.wasm._wits_mind_blackboard(this.handle, items, capacity, 80, count), (at) => types.readBlackboardEntry(heap, at));
  }

  /**
   * Returns the value of a key of the NPC's blackboard or its squad's, or an empty value.
   * @param {string} key
   * @returns {Value}
   */
  get(key) {
    const heap = this.heap;
    return heap.callFor(56, (result) => heap.wasm._wits_mind_get(this.handle, heap.putText(key), result), (at) => heap.getValue(at));
  }

  /**
   * Returns the time since a blackboard key was written, or nothing if it is absent.
   * @param {string} key
   * @returns {number | null}
   */
  age(key) {
    const heap = this.heap;
    return heap.callForOptional(8, (result, found) => heap.wasm._wits_mind_age(this.handle, heap.putText(key), result, found), (at) => heap.getDouble(at));
  }

  /**
   * Writes a blackboard key, which expires after `lifetime` if that is given. An empty value removes the key.
   * @param {string} key
   * @param {Value} value
   * @param {number | null} [lifetime]
   */
  set(key, value, lifetime = null) {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_set(this.handle, heap.putText(key), heap.put(56, heap.setValue, value), lifetime === null ? 0 : heap.put(8, heap.setDouble, lifetime)));
  }

  /**
   * Converts a blackboard value to a position: a vector as it is, a sensed entity to its last known position, and
   * any other entity to its true position. Returns nothing for other types, and for an entity that is forgotten or
   * gone.
   * @param {Value} value
   * @returns {Vec3 | null}
   */
  locate(value) {
    const heap = this.heap;
    return heap.callForOptional(12, (result, found) => heap.wasm._wits_mind_locate(this.handle, heap.put(56, heap.setValue, value), result, found), (at) => heap.getVector(at));
  }

  /**
   * Like `locate`, but returns a whole record for the combat functions. A vector, or an entity that is not sensed,
   * gives a record that counts as in sight.
   * @param {Value} value
   * @returns {types.Spot | null}
   */
  spotFor(value) {
    const heap = this.heap;
    return heap.callForOptional(128, (result, found) => heap.wasm._wits_mind_spot_for(this.handle, heap.put(56, heap.setValue, value), result, 128, found), (at) => types.readSpot(heap, at));
  }

  /**
   * Returns the NPC's perception records, of which there are at most `memory.spots`.
   * @returns {types.Spot[]}
   */
  spots() {
    const heap = this.heap;
    return heap.callForList(128, (items, capacity, count) => heap.wasm._wits_mind_spots(this.handle, items, capacity, 128, count), (at) => types.readSpot(heap, at));
  }

  /**
   * Returns `target` if the NPC currently sees or touches it, or else the nearest enemy that it does. An enemy is
   * an entity toward which its stance is to attack.
   * @returns {types.Spot | null}
   */
  enemy() {
    const heap = this.heap;
    return heap.callForOptional(128, (result, found) => heap.wasm._wits_mind_enemy(this.handle, result, 128, found), (at) => types.readSpot(heap, at));
  }

  /**
   * Returns the enemy that target selection has chosen. With no enemy in view and no recent attacker, it is the
   * remembered enemy that was seen last.
   * @returns {types.Spot | null}
   */
  target() {
    const heap = this.heap;
    return heap.callForOptional(128, (result, found) => heap.wasm._wits_mind_target(this.handle, result, 128, found), (at) => types.readSpot(heap, at));
  }

  /**
   * Returns the point of interest to investigate: an alarming stimulus, or an entity to attack or approach, that
   * has not been passed to `dealWith`. Records in view come first, and then the most recent.
   * @returns {types.Spot | null}
   */
  lead() {
    const heap = this.heap;
    return heap.callForOptional(128, (result, found) => heap.wasm._wits_mind_lead(this.handle, result, 128, found), (at) => types.readSpot(heap, at));
  }

  /**
   * Returns the entity to flee from: the nearest one with the stance `flee` that the NPC has seen within 3 s, or
   * else the most recent. A hazard counts only while the NPC is inside it.
   * @returns {types.Spot | null}
   */
  threat() {
    const heap = this.heap;
    return heap.callForOptional(128, (result, found) => heap.wasm._wits_mind_threat(this.handle, result, 128, found), (at) => types.readSpot(heap, at));
  }

  /**
   * Returns the NPC's threat table, highest threat first. It is empty if the NPC has none.
   * @returns {types.ThreatEntry[]}
   */
  threatTable() {
    const heap = this.heap;
    return heap.callForList(16, (items, capacity, count) => heap.wasm._wits_mind_threat_table(this.handle, items, capacity, 16, count), (at) => types.readThreatEntry(heap, at));
  }

  /**
   * Returns the record of the entity that last damaged the NPC, for as long as the NPC remembers it.
   * @returns {types.Spot | null}
   */
  attacker() {
    const heap = this.heap;
    return heap.callForOptional(128, (result, found) => heap.wasm._wits_mind_attacker(this.handle, result, 128, found), (at) => types.readSpot(heap, at));
  }

  /**
   * Returns the NPC's perception record of `who`.
   * @param {number} who
   * @returns {types.Spot | null}
   */
  spotOf(who) {
    const heap = this.heap;
    return heap.callForOptional(128, (result, found) => heap.wasm._wits_mind_spot_of(this.handle, BigInt(asCount(who)), result, 128, found), (at) => types.readSpot(heap, at));
  }

  /**
   * Returns the time since the NPC last heard a noise, or nothing if it remembers none.
   * @returns {number | null}
   */
  sinceNoise() {
    const heap = this.heap;
    return heap.callForOptional(8, (result, found) => heap.wasm._wits_mind_since_noise(this.handle, result, found), (at) => heap.getDouble(at));
  }

  /**
   * Marks a perception record as handled, so that `lead` no longer returns it.
   * @param {types.Spot} spot
   */
  dealWith(spot) {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_deal_with(this.handle, types.putSpot(heap, spot)));
  }

  /**
   * Returns up to eight friendly entities within `radius` that have health and are alive, nearest first. They need
   * not be perceived. The list is valid until the next call.
   * @param {number} radius
   * @returns {types.Ally[]}
   */
  allies(radius) {
    const heap = this.heap;
    return heap.callForList(48, (items, capacity, count) => heap.wasm._wits_mind_allies(this.handle, asNumber(radius), items, capacity, 48, count), (at) => types.readAlly(heap, at));
  }

  /**
   * Returns the true position of the NPC's leader, or nothing if it has none.
   * @returns {Vec3 | null}
   */
  leader() {
    const heap = this.heap;
    return heap.callForOptional(12, (result, found) => heap.wasm._wits_mind_leader(this.handle, result, found), (at) => heap.getVector(at));
  }

  /**
   * Returns the NPC's squad assignment, or nothing if it should act alone. The assigned position follows the
   * target's position as this NPC knows it.
   * @returns {types.Advice | null}
   */
  advice() {
    const heap = this.heap;
    return heap.callForOptional(24, (result, found) => heap.wasm._wits_mind_advice(this.handle, result, 24, found), (at) => types.readAdvice(heap, at));
  }

  /**
   * Returns the name of the NPC's squad, which is empty if it is in none.
   * @returns {string}
   */
  squad() {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_squad(this.handle, result), (at) => heap.getText(at));
  }

  /**
   * Returns the NPC's squad role, such as `melee`, `ranged` or `healer`.
   * @returns {string}
   */
  role() {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_role(this.handle, result), (at) => heap.getText(at));
  }

  /**
   * Returns a seed that all NPCs of one `group` share, for random choices that they must agree on.
   * @returns {number}
   */
  groupSeed() {
    const heap = this.heap;
    return heap.callFor(8, (result) => heap.wasm._wits_mind_group_seed(this.handle, result), (at) => heap.getId(at));
  }

  /**
   * Returns whether a path to `goal` exists for the NPC's body.
   * @param {Point} goal
   * @returns {boolean}
   */
  canReach(goal) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_can_reach(this.handle, heap.put(12, heap.setVector, goal), result), (at) => heap.getBool(at));
  }

  /**
   * Returns whether the NPC is within `radius` of `goal` horizontally, on the same storey, and with no wall
   * between them.
   * @param {Point} goal
   * @param {number} [radius]
   * @returns {boolean}
   */
  isAt(goal, radius = 0.5) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_is_at(this.handle, heap.put(12, heap.setVector, goal), asNumber(radius), result), (at) => heap.getBool(at));
  }

  /**
   * Returns whether the NPC is within `radius` of `goal`, or of the nearest point to `goal` where its body fits.
   * @param {Point} goal
   * @param {number} [radius]
   * @returns {boolean}
   */
  hasReached(goal, radius = 0.5) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_has_reached(this.handle, heap.put(12, heap.setVector, goal), asNumber(radius), result), (at) => heap.getBool(at));
  }

  /**
   * Returns whether the NPC's facing is within 0.02 radians of `yaw`.
   * @param {number} yaw
   * @returns {boolean}
   */
  faces(yaw) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_faces(this.handle, asNumber(yaw), result), (at) => heap.getBool(at));
  }

  /**
   * Returns whether nothing blocks `passage` between the NPC's chest and that of a character standing at `feet`.
   * That character is the one that the NPC perceives there, or else 1.8 m tall.
   * @param {Point} feet
   * @param {types.CollisionChannel} [passage]
   * @returns {boolean}
   */
  hasLineTo(feet, passage = 'sight') {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_has_line_to(this.handle, heap.put(12, heap.setVector, feet), indexIn(types.collisionChannelValues, passage), result), (at) => heap.getBool(at));
  }

  /**
   * Returns whether a character standing at `threat` can see neither the NPC's chest nor its head.
   * @param {Point} threat
   * @returns {boolean}
   */
  isHiddenFrom(threat) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_is_hidden_from(this.handle, heap.put(12, heap.setVector, threat), result), (at) => heap.getBool(at));
  }

  /**
   * Returns the radius of the hazard that `spot` records, or nothing if that entity is not a hazard now.
   * @param {types.Spot} spot
   * @returns {number | null}
   */
  hazardRadius(spot) {
    const heap = this.heap;
    return heap.callForOptional(4, (result, found) => heap.wasm._wits_mind_hazard_radius(this.handle, types.putSpot(heap, spot), result, found), (at) => heap.getFloat(at));
  }

  /**
   * Returns whether the NPC is within `margin` of a hazard that no obstacle shields it from. The hazard need not
   * be perceived. Unless `tag` is empty, the hazard must have that tag.
   * @param {string} tag
   * @param {number} margin
   * @returns {boolean}
   */
  nearHazard(tag, margin) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_near_hazard(this.handle, heap.putText(tag), asNumber(margin), result), (at) => heap.getBool(at));
  }

  /**
   * Returns a random reachable point within `radius` of `centre`, or nothing if none is found. The same seed gives
   * the same point.
   * @param {Point} centre
   * @param {number} radius
   * @param {number} seed
   * @returns {Vec3 | null}
   */
  randomPointNear(centre, radius, seed) {
    const heap = this.heap;
    return heap.callForOptional(12, (result, found) => heap.wasm._wits_mind_random_point_near(this.handle, heap.put(12, heap.setVector, centre), asNumber(radius), BigInt(asCount(seed)), result, found), (at) => heap.getVector(at));
  }

  /**
   * Returns a reachable point up to about `distance` away that is further from `threat`, in a direction at most
   * `widest` degrees from directly away, or nothing. Like `coverFrom` and `firingPoint`, it keeps to the NPC's
   * territory and out of the areas that it fears.
   * @param {Point} threat
   * @param {number} distance
   * @param {number} [widest]
   * @returns {Vec3 | null}
   */
  fleePoint(threat, distance, widest = 90) {
    const heap = this.heap;
    return heap.callForOptional(12, (result, found) => heap.wasm._wits_mind_flee_point(this.handle, heap.put(12, heap.setVector, threat), asNumber(distance), asNumber(widest), result, found), (at) => heap.getVector(at));
  }

  /**
   * Returns a reachable point within `radius` that a character standing at `threat` cannot see, or nothing. It
   * samples 48 points in four rings, nearest first. Within 2 s of being hurt, the NPC needs cover that also stops
   * shots, and samples 192 more. Unlike `coverAt`, it counts only places that hide a standing body.
   * @param {Point} threat
   * @param {number} [radius]
   * @returns {Vec3 | null}
   */
  coverFrom(threat, radius = 12) {
    const heap = this.heap;
    return heap.callForOptional(12, (result, found) => heap.wasm._wits_mind_cover_from(this.handle, heap.put(12, heap.setVector, threat), asNumber(radius), result, found), (at) => heap.getVector(at));
  }

  /**
   * Returns a reachable point within `radius` from which `spot` is in range and the line of fire is clear, or
   * nothing. It samples 48 points around the NPC, nearest first, and then 12 around `spot`.
   * @param {types.Spot} spot
   * @param {number} [radius]
   * @returns {Vec3 | null}
   */
  firingPoint(spot, radius = 30) {
    const heap = this.heap;
    return heap.callForOptional(12, (result, found) => heap.wasm._wits_mind_firing_point(this.handle, types.putSpot(heap, spot), asNumber(radius), result, found), (at) => heap.getVector(at));
  }

  /**
   * Returns the distance between the centres of the NPC and of `spot`'s entity when their bodies touch.
   * @param {types.Spot} spot
   * @returns {number}
   */
  contactDistance(spot) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_contact_distance(this.handle, types.putSpot(heap, spot), result), (at) => heap.getFloat(at));
  }

  /**
   * Returns the distance between centres within which the NPC can strike `spot`: its `combat.reach`, or 0.5 m more
   * than `contactDistance` if that is longer.
   * @param {types.Spot} spot
   * @returns {number}
   */
  meleeRange(spot) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_melee_range(this.handle, types.putSpot(heap, spot), result), (at) => heap.getFloat(at));
  }

  /**
   * Returns whether `spot` is within `meleeRange` plus `margin`, and a part of it is exposed to a blow.
   * @param {types.Spot} spot
   * @param {number} [margin]
   * @returns {boolean}
   */
  inReach(spot, margin = 0) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_in_reach(this.handle, types.putSpot(heap, spot), asNumber(margin), result), (at) => heap.getBool(at));
  }

  /**
   * Returns whether the NPC can attack `spot` from here, or from a place in its territory that it can walk to. An
   * NPC whose brain shoots or heals, and never strikes, needs a line of fire; any other needs to get in reach. For
   * the current target, the result is up to 0.5 s old.
   * @param {types.Spot} spot
   * @returns {boolean}
   */
  canEngage(spot) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_can_engage(this.handle, types.putSpot(heap, spot), result), (at) => heap.getBool(at));
  }

  /**
   * Tests whether the NPC could hit `spot` with a shot from where it stands, at any range.
   * @param {types.Spot} spot
   * @returns {types.LineOfFire}
   */
  lineOfFire(spot) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_line_of_fire(this.handle, types.putSpot(heap, spot), result), (at) => types.lineOfFireValues[heap.getInt(at)]);
  }

  /**
   * Returns the point to shoot at: the first exposed one of the target's chest, head and legs, led by its velocity
   * in proportion to the NPC's `aimSkill`.
   * @param {types.Spot} spot
   * @returns {Vec3}
   */
  aimPoint(spot) {
    const heap = this.heap;
    return heap.callFor(12, (result) => heap.wasm._wits_mind_aim_point(this.handle, types.putSpot(heap, spot), result), (at) => heap.getVector(at));
  }

  /**
   * Returns whether the NPC has a target, and its `reactionTime` has passed since it acquired that target.
   * @returns {boolean}
   */
  hasReacted() {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_has_reacted(this.handle, result), (at) => heap.getBool(at));
  }

  /**
   * Returns true until the attack cooldown has ended.
   * @returns {boolean}
   */
  onCooldown() {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_on_cooldown(this.handle, result), (at) => heap.getBool(at));
  }

  /**
   * Returns whether `hasReacted` is true and the attack cooldown has ended.
   * @returns {boolean}
   */
  readyToStrike() {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_ready_to_strike(this.handle, result), (at) => heap.getBool(at));
  }

  /**
   * Like `readyToStrike`, with a seeded random extra delay so that shots are not evenly spaced.
   * @returns {boolean}
   */
  readyToShoot() {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_ready_to_shoot(this.handle, result), (at) => heap.getBool(at));
  }

  /**
   * Returns the ability that `useAbility` would start or continue now, or an empty name.
   * @param {string} [name]
   * @param {number} [target]
   * @returns {string}
   */
  readyAbility(name = '', target = 0) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_ready_ability(this.handle, heap.putText(name), BigInt(asCount(target)), result), (at) => heap.getText(at));
  }

  /**
   * Finds a path to `goal`, follows it, and returns the status of the move. Call it on every tick, with a new goal
   * if that moves. A goal outside the NPC's territory is clamped to it. If the goal is not finite or the gait is
   * invalid, the NPC stops and the result is `unreachable`. While the NPC steps out of a hazard, this and the
   * other movement functions wait, and the result is `walking`.
   * @param {Point} goal
   * @param {types.Gait} gait
   * @returns {types.MoveStatus}
   */
  moveTo(goal, gait) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_move(this.handle, heap.put(12, heap.setVector, goal), types.putGait(heap, gait), 48, result), (at) => types.moveStatusValues[heap.getInt(at)]);
  }

  /**
   * Like `moveTo`, for staying near a moving goal. While the goal is within the arrival radius, the NPC stands
   * still and the result is `arrived`. No `arrived` event fires.
   * @param {Point} goal
   * @param {types.Gait} gait
   * @returns {types.MoveStatus}
   */
  follow(goal, gait) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_follow(this.handle, heap.put(12, heap.setVector, goal), types.putGait(heap, gait), 48, result), (at) => types.moveStatusValues[heap.getInt(at)]);
  }

  /**
   * Continues along the patrol route, and waits for the preset's `patrol.wait` at each waypoint. Call it on every
   * tick. It does nothing if the NPC has no route, or if the gait is invalid.
   * @param {types.Gait} gait
   */
  patrol(gait) {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_patrol(this.handle, types.putGait(heap, gait), 48));
  }

  /**
   * Makes the nearest reachable waypoint the next one of the patrol, and returns it, or nothing if there is none.
   * @returns {Vec3 | null}
   */
  rejoinRoute() {
    const heap = this.heap;
    return heap.callForOptional(12, (result, found) => heap.wasm._wits_mind_rejoin_route(this.handle, result, found), (at) => heap.getVector(at));
  }

  /**
   * Fires an `unreachable` event for a goal that the NPC will not try to move to. Repeated calls for one goal fire
   * one event.
   * @param {Point} goal
   */
  reportUnreachable(goal) {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_report_unreachable(this.handle, heap.put(12, heap.setVector, goal)));
  }

  /**
   * Moves at `velocity`, in metres per second, without pathfinding.
   * @param {Point} velocity
   */
  steer(velocity) {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_steer(this.handle, heap.put(12, heap.setVector, velocity)));
  }

  /**
   * Cancels the current move or steering.
   */
  stop() {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_stop(this.handle));
  }

  /**
   * Turns toward `point`, and holds the resulting yaw even while moving.
   * @param {Point} point
   */
  face(point) {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_face(this.handle, heap.put(12, heap.setVector, point)));
  }

  /**
   * Turns toward `yaw` at the NPC's turn rate, and holds that facing even while moving.
   * @param {number} yaw
   */
  faceYaw(yaw) {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_face_yaw(this.handle, asNumber(yaw)));
  }

  /**
   * Cancels `face`, so that the NPC faces its direction of movement again.
   */
  faceAhead() {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_face_ahead(this.handle));
  }

  /**
   * Asks the game to carry out an action. Call it on every tick before an attack, until it stops returning
   * `running`. With `actedBy: host`, the first call fires `actionRequested`, and the result is `running` until the
   * game sends `finishAction` or `actionTimeout` passes. Otherwise it succeeds immediately.
   * @param {string} action
   * @param {number} [target]
   * @returns {types.NodeStatus}
   */
  request(action, target = 0) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_request(this.handle, heap.putText(action), BigInt(asCount(target)), result), (at) => types.nodeStatusValues[heap.getInt(at)]);
  }

  /**
   * Performs an action that the game defines: calls `request`, and fires an `acted` event when that succeeds.
   * @param {string} action
   * @param {number} [target]
   * @returns {types.NodeStatus}
   */
  perform(action, target = 0) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_perform(this.handle, heap.putText(action), BigInt(asCount(target)), result), (at) => types.nodeStatusValues[heap.getInt(at)]);
  }

  /**
   * Uses the preset's ability `name`, or else the best that is ready, on `target` or else on whom the ability's
   * rule chooses. Call it on every tick, until it stops returning `running`. It fails if nothing is ready with a
   * target in range, or if the wind-up is interrupted.
   * @param {string} [name]
   * @param {number} [target]
   * @returns {types.NodeStatus}
   */
  useAbility(name = '', target = 0) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_use_ability(this.handle, heap.putText(name), BigInt(asCount(target)), result), (at) => types.nodeStatusValues[heap.getInt(at)]);
  }

  /**
   * Telegraphs an attack that the node times itself, so that it can be seen, dodged and interrupted as an ability
   * can. `radius` is that of the circle around the NPC that it will hit, if any. Call it on every tick of the
   * wind-up. Returns false if that has been interrupted.
   * @param {string} action
   * @param {number} remaining
   * @param {number} [target]
   * @param {number} [radius]
   * @returns {boolean}
   */
  windUp(action, remaining, target = 0, radius = 0) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_wind_up(this.handle, heap.putText(action), asNumber(remaining), BigInt(asCount(target)), asNumber(radius), result), (at) => heap.getBool(at));
  }

  /**
   * Makes a melee attack and starts the attack cooldown. The attack misses if the target is out of reach or behind
   * an obstacle when damage is applied.
   * @param {types.Spot} spot
   */
  attack(spot) {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_attack(this.handle, types.putSpot(heap, spot)));
  }

  /**
   * Fires at `aimPoint`, with the spread of the NPC's `aimAccuracy`, and starts the attack cooldown. A hitscan
   * shot also makes a `gunshot` noise.
   * @param {types.Spot} spot
   */
  shoot(spot) {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_shoot(this.handle, types.putSpot(heap, spot)));
  }

  /**
   * Heals `ally` by the preset's `combat.heal` if it is in range, and starts the attack cooldown.
   * @param {number} ally
   */
  heal(ally) {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_heal(this.handle, BigInt(asCount(ally))));
  }

  /**
   * Damages every other entity within `radius` that no obstacle shields, and starts the attack cooldown. Friendly
   * entities are spared unless `friendlyFire` is on.
   * @param {number} radius
   * @param {number} damage
   */
  slam(radius, damage) {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_slam(this.handle, asNumber(radius), asNumber(damage)));
  }

  /**
   * Deals `explosion` damage as `slam` does, makes an `explosion` noise and kills the NPC. An NPC with no health
   * is despawned.
   * @param {number} radius
   * @param {number} damage
   */
  explode(radius, damage) {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_explode(this.handle, asNumber(radius), asNumber(damage)));
  }

  /**
   * Makes an alarming `shout` noise.
   */
  shout() {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_shout(this.handle));
  }

  /**
   * Puts out a hazard if it is within reach, and marks its record as handled in either case.
   * @param {types.Spot} hazard
   */
  extinguish(hazard) {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_extinguish(this.handle, types.putSpot(heap, hazard)));
  }

  /**
   * Reserves the free slot with the shortest path, among the smart objects with `tag` that lie within `within`, or
   * else of `smartObject` if that is given. It fails if there is none. Claims are settled after all NPCs have
   * ticked, so the result is `running` until the next tick. A claim that is neither repeated nor taken up by `use`
   * lapses after a second.
   * @param {string} tag
   * @param {number} [within]
   * @param {number} [smartObject]
   * @returns {types.NodeStatus}
   */
  claim(tag, within = 30, smartObject = 0) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_claim(this.handle, heap.putText(tag), asNumber(within), BigInt(asCount(smartObject)), result), (at) => types.nodeStatusValues[heap.getInt(at)]);
  }

  /**
   * Claims a slot as `claim` does, walks there at `speed` or else at the preset's `move.walk`, and uses the
   * object. Call it on every tick, until it stops returning `running`. The slot is released when the node finishes
   * or is aborted. With `hold` it never succeeds: the use repeats if the object has `seconds` or a `tree`, and
   * otherwise does not end.
   * @param {string} tag
   * @param {number} [within]
   * @param {number} [smartObject]
   * @param {number} [speed]
   * @param {boolean} [hold]
   * @returns {types.NodeStatus}
   */
  use(tag, within = 30, smartObject = 0, speed = 0, hold = false) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_use(this.handle, heap.putText(tag), asNumber(within), BigInt(asCount(smartObject)), asNumber(speed), asBoolean(hold), result), (at) => types.nodeStatusValues[heap.getInt(at)]);
  }

  /**
   * Interrupts `use`, and releases its slot. A node need not call it.
   */
  stopUsing() {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_stop_using(this.handle));
  }

  /**
   * Puts the door or the light that `clue` records back as it was. Returns false if it is as it was, is out of
   * reach, or is a door that the NPC may not work.
   * @param {types.Spot} clue
   * @returns {boolean}
   */
  restoreClue(clue) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_restore_clue(this.handle, types.putSpot(heap, clue), result), (at) => heap.getBool(at));
  }

  /**
   * Takes part in the search of the NPC's squad, and returns where to look next. Call it on every tick. Returns
   * nothing once little is left to search, or if the NPC is in no squad or its preset sets `search.spots` or
   * `search.radius`.
   * @returns {types.SearchGoal | null}
   */
  searchGoal() {
    const heap = this.heap;
    return heap.callForOptional(24, (result, found) => heap.wasm._wits_mind_search_goal(this.handle, result, 24, found), (at) => types.readSearchGoal(heap, at));
  }

  /**
   * Asks a position query. Call it on every tick, until it stops returning `running`: queries run after all NPCs
   * have ticked, within `queryBudget`. With `claim`, the best point replaces the NPC's claimed one, and no ally's
   * query chooses a point there.
   * @param {any} query
   * @param {boolean} [claim]
   * @returns {types.QueryResult}
   */
  query(query, claim = false) {
    const heap = this.heap;
    return heap.callFor(16, (result) => heap.wasm._wits_mind_query(this.handle, heap.putText(toJson(query)), asBoolean(claim), result, 16), (at) => types.readQueryResult(heap, at));
  }

  /**
   * Returns the point that the NPC has claimed, or nothing. A claim lapses once the NPC is neither within 3 m of
   * the point nor on its way there.
   * @returns {Vec3 | null}
   */
  claimedPoint() {
    const heap = this.heap;
    return heap.callForOptional(12, (result, found) => heap.wasm._wits_mind_claimed_point(this.handle, result, found), (at) => heap.getVector(at));
  }

  /**
   * Returns the cover that the NPC would have at `point` from the shots of a character at `threat`, or nothing.
   * @param {Point} point
   * @param {Point} threat
   * @returns {types.Cover | null}
   */
  coverAt(point, threat) {
    const heap = this.heap;
    return heap.callForOptional(20, (result, found) => heap.wasm._wits_mind_cover_at(this.handle, heap.put(12, heap.setVector, point), heap.put(12, heap.setVector, threat), result, 20, found), (at) => types.readCover(heap, at));
  }

  /**
   * Crouches or stands up. A crouching body is 0.55 times as high for sight and shots. The NPC stands up by itself
   * to move or to attack.
   * @param {boolean} [down]
   */
  crouch(down = true) {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_crouch(this.handle, asBoolean(down)));
  }

  /**
   * Returns the time since an enemy's shot hit the NPC or its cover, or passed within 1.5 m. Returns nothing after
   * 10 s.
   * @returns {number | null}
   */
  sinceShotAt() {
    const heap = this.heap;
    return heap.callForOptional(8, (result, found) => heap.wasm._wits_mind_since_shot_at(this.handle, result, found), (at) => heap.getDouble(at));
  }

  /**
   * Takes or keeps one of the squad's tokens, and returns whether the NPC has it. An NPC with no squad always has.
   * Call it on every tick: the token is released when the node finishes or is aborted, or stops asking. Do not
   * call it from a node type that is marked as thread-safe.
   * @param {string} name
   * @returns {boolean}
   */
  takeToken(name) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_take_token(this.handle, heap.putText(name), result), (at) => heap.getBool(at));
  }

  /**
   * Gives a token back. Nobody can take it until `delay` has passed. Do not call it from a node type that is
   * marked as thread-safe.
   * @param {string} name
   * @param {number} [delay]
   */
  releaseToken(name, delay = 0) {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_release_token(this.handle, heap.putText(name), asNumber(delay)));
  }

  /**
   * Moves to the NPC's place in its squad's formation. Call it on every tick. Returns false, and does nothing, if
   * the NPC has no place, as the leader has none.
   * @returns {boolean}
   */
  keepFormation() {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_keep_formation(this.handle, result), (at) => heap.getBool(at));
  }

  /**
   * Returns the time on the clock, in hours after midnight.
   * @returns {number}
   */
  timeOfDay() {
    const heap = this.heap;
    return heap.callFor(8, (result) => heap.wasm._wits_mind_time_of_day(this.handle, result), (at) => heap.getDouble(at));
  }

  /**
   * Does what the preset's `schedule` says, walking at `speed` or else at the preset's `move.walk`. Call it on
   * every tick. It is `running`, or fails in free time and while no object is free.
   * @param {number} [speed]
   * @returns {types.NodeStatus}
   */
  followSchedule(speed = 0) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_follow_schedule(this.handle, asNumber(speed), result), (at) => types.nodeStatusValues[heap.getInt(at)]);
  }

  /**
   * Returns the `label` of the schedule's entry that the NPC is following, or an empty name.
   * @returns {string}
   */
  activity() {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_activity(this.handle, result), (at) => heap.getText(at));
  }

  /**
   * Returns the level of one of the preset's `needs`, from 0 to 1. It is 0 for a need that the NPC does not have.
   * @param {string} name
   * @returns {number}
   */
  need(name) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_need(this.handle, heap.putText(name), result), (at) => heap.getFloat(at));
  }

  /**
   * Returns the free smart object that best satisfies the needs that have reached their `threshold`, by urgency
   * and distance. Returns a null entity if there is none, or during a `strict` entry of the schedule.
   * @param {number} [within]
   * @returns {number}
   */
  objectForNeeds(within = 50) {
    const heap = this.heap;
    return heap.callFor(8, (result) => heap.wasm._wits_mind_object_for_needs(this.handle, asNumber(within), result), (at) => heap.getId(at));
  }

  /**
   * Shows that the NPC would stop to talk with one that it meets. Call it on every tick. It fails until the NPC
   * has a partner, is `running` while the two talk, and succeeds as they part.
   * @returns {types.NodeStatus}
   */
  converse() {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_converse(this.handle, result), (at) => types.nodeStatusValues[heap.getInt(at)]);
  }

  /**
   * Fires a `said` event with `text`.
   * @param {string} text
   */
  say(text) {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_say(this.handle, heap.putText(text)));
  }

  /**
   * Fires an `emitted` event with a custom name and payload. In C++, a node calls `Tick::observer`.
   * @param {string} name
   * @param {any} [payload]
   */
  emit(name, payload = null) {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_emit(this.handle, heap.putText(name), heap.putText(toJson(payload))));
  }

  /**
   * Sets the multiplier for the damage of one type that the NPC takes from now on. It does nothing if the NPC has
   * no health, or if `multiplier` is not between 0 and 1,000,000.
   * @param {string} damageType
   * @param {number} multiplier
   */
  resist(damageType, multiplier) {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_resist(this.handle, heap.putText(damageType), asNumber(multiplier)));
  }

  /**
   * Calls a function of a Lua brain or module, as the `ai.script` node does, and returns its status. It fails if
   * the world has no Lua. Do not call it from a node type that is marked as thread-safe.
   * @param {string} script
   * @param {string} function_
   * @param {any} [arguments_]
   * @returns {types.NodeStatus}
   */
  callScript(script, function_, arguments_ = null) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_mind_call_script(this.handle, heap.putText(script), heap.putText(function_), heap.putText(toJson(arguments_)), result), (at) => types.nodeStatusValues[heap.getInt(at)]);
  }

  /**
   * Queues a command, which must not have `at`. It is applied near the end of the current step, after all NPCs
   * have been ticked and moved and damage has been resolved, so a node can safely despawn its own NPC or replace
   * its brain. A command that is sent later than that waits for the next step.
   * @param {Command} command
   */
  send(command) {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_send(this.handle, heap.putText(toJson(command))));
  }

  /**
   * Sets the `state` of the NPC's status, overriding that of its behaviour. An empty name removes the override. It
   * does nothing for an entity with no `brain` component.
   * @param {string} state
   */
  showState(state) {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_show_state(this.handle, heap.putText(state)));
  }

  /**
   * Sets the `phase` of the NPC's status, such as the phase of a boss fight.
   * @param {number} phase
   */
  showPhase(phase) {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_show_phase(this.handle, asNumber(phase)));
  }

  /**
   * Sets the `pose` of the NPC's status: a hint for animation, such as `windUp`.
   * @param {string} [pose]
   */
  showPose(pose = '') {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_show_pose(this.handle, heap.putText(pose)));
  }

  /**
   * Sets the aim point of the NPC's status.
   * @param {Point} point
   */
  showAim(point) {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_show_aim(this.handle, heap.put(12, heap.setVector, point)));
  }

  /**
   * Clears the aim point of the NPC's status.
   */
  clearAim() {
    const heap = this.heap;
    heap.call(() => heap.wasm._wits_mind_clear_aim(this.handle));
  }
}
