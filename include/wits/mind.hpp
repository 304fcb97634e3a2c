// The interface through which an NPC's brain perceives and acts. A node gets it from `Tick::mind`.
#pragma once

#include "wits/commands.hpp"
#include "wits/gait.hpp"
#include "wits/kinds.hpp"
#include "wits/queries.hpp"
#include "wits/spot.hpp"

#include <span>

namespace wits {

/// A nearby friendly entity, as returned by `Mind::allies`.
struct Ally {
    Entity entity;
    Vec3 position;
    Vec3 velocity;
    /// The fraction of maximum health, from 0 to 1.
    float health = 1;
    /// Whether the ally has the same `component::Brain::group` as the NPC. Two NPCs with no group count as the same.
    bool sameGroup = false;
    /// The direction that the ally faces.
    float yaw = 0;
};

/// The result of `Mind::lineOfFire`.
enum class LineOfFire : std::uint8_t {
    clear = 0,     ///< A part of the target is exposed.
    blocked = 1,   ///< The whole target is behind cover.
    allyInWay = 2, ///< A part is exposed, but a shot could hurt an ally. This needs `friendlyFire`.
};

struct MindImpl;

/// An agent context: the API of one NPC for one AI tick. It exposes the NPC's own state and what the NPC has perceived,
/// not the whole world. Do not keep it, or any pointer, reference or span from it, after the tick.
///
/// Positions are in world space and distances in metres. A yaw is in radians: 0 faces +Z and π/2 faces +X. A function
/// that returns "nothing" returns a null pointer or `std::nullopt`.
class Mind {
public:
    // BEGIN GENERATED functions, from api/mind.js. Do not edit.

    // The NPC.

    /// Returns the NPC's entity.
    [[nodiscard]] Entity self() const;
    /// Returns the world time.
    [[nodiscard]] Duration now() const;
    /// Returns the position of the NPC's feet.
    [[nodiscard]] Vec3 position() const;
    /// Returns the direction that the NPC faces.
    [[nodiscard]] float yaw() const;
    /// Returns the NPC's home position: where it was spawned.
    [[nodiscard]] Vec3 home() const;
    /// Returns the direction that the NPC faced when it was spawned.
    [[nodiscard]] float homeYaw() const;
    /// Returns the NPC's preset, with its own overrides applied. An entity with no `brain` component has the default
    /// settings.
    [[nodiscard]] const Preset& preset() const;
    /// Returns the fraction of maximum health, from 0 to 1. It is 1 if the NPC has no health.
    [[nodiscard]] float health() const;
    /// Returns the time since the NPC last took damage, or nothing if it has taken none in this life.
    [[nodiscard]] std::optional<Duration> sinceDamage() const;
    /// Returns the points of the NPC's patrol route.
    [[nodiscard]] std::vector<Vec3> route() const;
    /// Returns whether the NPC has a patrol route.
    [[nodiscard]] bool hasRoute() const;
    /// Returns the entity with this name, or a null entity. The NPC need not have perceived it.
    [[nodiscard]] Entity find(const std::string& name) const;
    /// Returns the NPC's custom component of that name as JSON, or else its preset's block of that name, or else null.
    [[nodiscard]] Json customJson(const std::string& name) const;
    /// Merges `changes` into the NPC's custom component of that name. Returns false, and changes nothing, if it has no
    /// such component or the result is invalid.
    bool setCustomJson(const std::string& name, const Json& changes);

    // Blackboard.

    /// Returns the blackboard that the NPC's brain, behaviour tree and state machine share.
    [[nodiscard]] Blackboard& blackboard() const;
    /// Converts a blackboard value to a position: a vector as it is, a sensed entity to its last known position, and
    /// any other entity to its true position. Returns nothing for other types, and for an entity that is forgotten or
    /// gone.
    [[nodiscard]] std::optional<Vec3> locate(const Value& value) const;
    /// Like `locate`, but returns a whole record for the combat functions. A vector, or an entity that is not sensed,
    /// gives a record that counts as in sight.
    [[nodiscard]] std::optional<Spot> spotFor(const Value& value) const;

    // Perception. A function that returns one record returns nothing if there is none.

    /// Returns the NPC's perception records, of which there are at most `memory.spots`.
    [[nodiscard]] std::span<const Spot> spots() const;
    /// Returns `target` if the NPC currently sees or touches it, or else the nearest enemy that it does. An enemy is an
    /// entity toward which its stance is to attack.
    [[nodiscard]] const Spot* enemy() const;
    /// Returns the enemy that target selection has chosen. With no enemy in view and no recent attacker, it is the
    /// remembered enemy that was seen last.
    [[nodiscard]] const Spot* target() const;
    /// Returns the point of interest to investigate: an alarming stimulus, or an entity to attack or approach, that has
    /// not been passed to `dealWith`. Records in view come first, and then the most recent.
    [[nodiscard]] const Spot* lead() const;
    /// Returns the entity to flee from: the nearest one with the stance `flee` that the NPC has seen within 3 s, or
    /// else the most recent. A hazard counts only while the NPC is inside it.
    [[nodiscard]] const Spot* threat() const;
    /// Returns the NPC's threat table, highest threat first. It is empty if the NPC has none.
    [[nodiscard]] std::vector<ThreatEntry> threatTable() const;
    /// Returns the record of the entity that last damaged the NPC, for as long as the NPC remembers it.
    [[nodiscard]] const Spot* attacker() const;
    /// Returns the NPC's perception record of `who`.
    [[nodiscard]] const Spot* spotOf(Entity who) const;
    /// Returns the time since the NPC last heard a noise, or nothing if it remembers none.
    [[nodiscard]] std::optional<Duration> sinceNoise() const;
    /// Marks a perception record as handled, so that `lead` no longer returns it.
    void dealWith(const Spot& spot);

    // Allies.

    /// Returns up to eight friendly entities within `radius` that have health and are alive, nearest first. They need
    /// not be perceived. The list is valid until the next call.
    [[nodiscard]] std::span<const Ally> allies(float radius) const;
    /// Returns the true position of the NPC's leader, or nothing if it has none.
    [[nodiscard]] std::optional<Vec3> leader() const;
    /// Returns the NPC's squad assignment, or nothing if it should act alone. The assigned position follows the
    /// target's position as this NPC knows it.
    [[nodiscard]] std::optional<Advice> advice() const;
    /// Returns the name of the NPC's squad, which is empty if it is in none.
    [[nodiscard]] Symbol squad() const;
    /// Returns the NPC's squad role, such as `melee`, `ranged` or `healer`.
    [[nodiscard]] Symbol role() const;
    /// Returns a seed that all NPCs of one `group` share, for random choices that they must agree on.
    [[nodiscard]] std::uint64_t groupSeed() const;

    // Places.

    /// Returns whether a path to `goal` exists for the NPC's body.
    [[nodiscard]] bool canReach(Vec3 goal) const;
    /// Returns whether the NPC is within `radius` of `goal` horizontally, on the same storey, and with no wall between
    /// them.
    [[nodiscard]] bool isAt(Vec3 goal, float radius = 0.5F) const;
    /// Returns whether the NPC is within `radius` of `goal`, or of the nearest point to `goal` where its body fits.
    [[nodiscard]] bool hasReached(Vec3 goal, float radius = 0.5F) const;
    /// Returns whether the NPC's facing is within 0.02 radians of `yaw`.
    [[nodiscard]] bool faces(float yaw) const;
    /// Returns whether nothing blocks `passage` between the NPC's chest and that of a character standing at `feet`.
    /// That character is the one that the NPC perceives there, or else 1.8 m tall.
    [[nodiscard]] bool hasLineTo(Vec3 feet, Passage passage = Passage::sight) const;
    /// Returns whether a character standing at `threat` can see neither the NPC's chest nor its head.
    [[nodiscard]] bool isHiddenFrom(Vec3 threat) const;
    /// Returns the radius of the hazard that `spot` records, or nothing if that entity is not a hazard now.
    [[nodiscard]] std::optional<float> hazardRadius(const Spot& spot) const;
    /// Returns whether the NPC is within `margin` of a hazard that no obstacle shields it from. The hazard need not be
    /// perceived. Unless `tag` is empty, the hazard must have that tag.
    [[nodiscard]] bool nearHazard(Symbol tag, float margin) const;
    /// Returns a random reachable point within `radius` of `centre`, or nothing if none is found. The same seed gives
    /// the same point.
    [[nodiscard]] std::optional<Vec3> randomPointNear(Vec3 centre, float radius, std::uint64_t seed) const;
    /// Returns a reachable point up to about `distance` away that is further from `threat`, in a direction at most
    /// `widest` degrees from directly away, or nothing. Like `coverFrom` and `firingPoint`, it keeps to the NPC's
    /// territory and out of the areas that it fears.
    [[nodiscard]] std::optional<Vec3> fleePoint(Vec3 threat, float distance, float widest = 90) const;
    /// Returns a reachable point within `radius` that a character standing at `threat` cannot see, or nothing. It
    /// samples 48 points in four rings, nearest first. Within 2 s of being hurt, the NPC needs cover that also stops
    /// shots, and samples 192 more. Unlike `coverAt`, it counts only places that hide a standing body.
    [[nodiscard]] std::optional<Vec3> coverFrom(Vec3 threat, float radius = 12) const;
    /// Returns a reachable point within `radius` from which `spot` is in range and the line of fire is clear, or
    /// nothing. It samples 48 points around the NPC, nearest first, and then 12 around `spot`.
    [[nodiscard]] std::optional<Vec3> firingPoint(const Spot& spot, float radius = 30) const;

    // Readiness for combat.

    /// Returns the distance between the centres of the NPC and of `spot`'s entity when their bodies touch.
    [[nodiscard]] float contactDistance(const Spot& spot) const;
    /// Returns the distance between centres within which the NPC can strike `spot`: its `combat.reach`, or 0.5 m more
    /// than `contactDistance` if that is longer.
    [[nodiscard]] float meleeRange(const Spot& spot) const;
    /// Returns whether `spot` is within `meleeRange` plus `margin`, and a part of it is exposed to a blow.
    [[nodiscard]] bool inReach(const Spot& spot, float margin = 0) const;
    /// Returns whether the NPC can attack `spot` from here, or from a place in its territory that it can walk to. An
    /// NPC whose brain shoots or heals, and never strikes, needs a line of fire; any other needs to get in reach. For
    /// the current target, the result is up to 0.5 s old.
    [[nodiscard]] bool canEngage(const Spot& spot) const;
    /// Tests whether the NPC could hit `spot` with a shot from where it stands, at any range.
    [[nodiscard]] LineOfFire lineOfFire(const Spot& spot) const;
    /// Returns the point to shoot at: the first exposed one of the target's chest, head and legs, led by its velocity
    /// in proportion to the NPC's `aimSkill`.
    [[nodiscard]] Vec3 aimPoint(const Spot& spot) const;
    /// Returns whether the NPC has a target, and its `reactionTime` has passed since it acquired that target.
    [[nodiscard]] bool hasReacted() const;
    /// Returns true until the attack cooldown has ended.
    [[nodiscard]] bool onCooldown() const;
    /// Returns whether `hasReacted` is true and the attack cooldown has ended.
    [[nodiscard]] bool readyToStrike() const;
    /// Like `readyToStrike`, with a seeded random extra delay so that shots are not evenly spaced.
    [[nodiscard]] bool readyToShoot() const;
    /// Returns the ability that `useAbility` would start or continue now, or an empty name.
    [[nodiscard]] Symbol readyAbility(Symbol name = {}, Entity target = {}) const;

    // Movement. A move or a facing belongs to the node that requested it, and is cancelled when that node finishes or
    // is aborted.

    /// Finds a path to `goal`, follows it, and returns the status of the move. Call it on every tick, with a new goal
    /// if that moves. A goal outside the NPC's territory is clamped to it. If the goal is not finite or the gait is
    /// invalid, the NPC stops and the result is `unreachable`. While the NPC steps out of a hazard, this and the other
    /// movement functions wait, and the result is `walking`.
    Progress moveTo(Vec3 goal, const Gait& gait);
    /// Like `moveTo`, for staying near a moving goal. While the goal is within the arrival radius, the NPC stands still
    /// and the result is `arrived`. No `arrived` event fires.
    Progress follow(Vec3 goal, const Gait& gait);
    /// Continues along the patrol route, and waits for the preset's `patrol.wait` at each waypoint. Call it on every
    /// tick. It does nothing if the NPC has no route, or if the gait is invalid.
    void patrol(const Gait& gait);
    /// Makes the nearest reachable waypoint the next one of the patrol, and returns it, or nothing if there is none.
    std::optional<Vec3> rejoinRoute();
    /// Fires an `unreachable` event for a goal that the NPC will not try to move to. Repeated calls for one goal fire
    /// one event.
    void reportUnreachable(Vec3 goal);
    /// Moves at `velocity`, in metres per second, without pathfinding.
    void steer(Vec3 velocity);
    /// Cancels the current move or steering.
    void stop();
    /// Turns toward `point`, and holds the resulting yaw even while moving.
    void face(Vec3 point);
    /// Turns toward `yaw` at the NPC's turn rate, and holds that facing even while moving.
    void face(float yaw);
    /// Cancels `face`, so that the NPC faces its direction of movement again.
    void faceAhead();

    // Actions. Each function from `attack` on fires an `acted` event, and neither checks the cooldown nor calls
    // `request`. Damage and healing are applied later in the step, after all NPCs have been ticked and moved.

    /// Asks the game to carry out an action. Call it on every tick before an attack, until it stops returning
    /// `running`. With `actedBy: host`, the first call fires `actionRequested`, and the result is `running` until the
    /// game sends `finishAction` or `actionTimeout` passes. Otherwise it succeeds immediately.
    Status request(Symbol action, Entity target = {});
    /// Performs an action that the game defines: calls `request`, and fires an `acted` event when that succeeds.
    Status perform(Symbol action, Entity target = {});
    /// Uses the preset's ability `name`, or else the best that is ready, on `target` or else on whom the ability's rule
    /// chooses. Call it on every tick, until it stops returning `running`. It fails if nothing is ready with a target
    /// in range, or if the wind-up is interrupted.
    Status useAbility(Symbol name = {}, Entity target = {});
    /// Telegraphs an attack that the node times itself, so that it can be seen, dodged and interrupted as an ability
    /// can. `radius` is that of the circle around the NPC that it will hit, if any. Call it on every tick of the
    /// wind-up. Returns false if that has been interrupted.
    bool windUp(Symbol action, Duration remaining, Entity target = {}, float radius = 0);
    /// Makes a melee attack and starts the attack cooldown. The attack misses if the target is out of reach or behind
    /// an obstacle when damage is applied.
    void attack(const Spot& spot);
    /// Fires at `aimPoint`, with the spread of the NPC's `aimAccuracy`, and starts the attack cooldown. A hitscan shot
    /// also makes a `gunshot` noise.
    void shoot(const Spot& spot);
    /// Heals `ally` by the preset's `combat.heal` if it is in range, and starts the attack cooldown.
    void heal(Entity ally);
    /// Damages every other entity within `radius` that no obstacle shields, and starts the attack cooldown. Friendly
    /// entities are spared unless `friendlyFire` is on.
    void slam(float radius, float damage);
    /// Deals `explosion` damage as `slam` does, makes an `explosion` noise and kills the NPC. An NPC with no health is
    /// despawned.
    void explode(float radius, float damage);
    /// Makes an alarming `shout` noise.
    void shout();
    /// Puts out a hazard if it is within reach, and marks its record as handled in either case.
    void extinguish(const Spot& hazard);

    // Smart objects, clues and searches.

    /// Reserves the free slot with the shortest path, among the smart objects with `tag` that lie within `within`, or
    /// else of `smartObject` if that is given. It fails if there is none. Claims are settled after all NPCs have
    /// ticked, so the result is `running` until the next tick. A claim that is neither repeated nor taken up by `use`
    /// lapses after a second.
    Status claim(Symbol tag, float within = 30, Entity smartObject = {});
    /// Claims a slot as `claim` does, walks there at `speed` or else at the preset's `move.walk`, and uses the object.
    /// Call it on every tick, until it stops returning `running`. The slot is released when the node finishes or is
    /// aborted. With `hold` it never succeeds: the use repeats if the object has `seconds` or a `tree`, and otherwise
    /// does not end.
    Status use(Symbol tag, float within = 30, Entity smartObject = {}, float speed = 0, bool hold = false);
    /// Interrupts `use`, and releases its slot. A node need not call it.
    void stopUsing();
    /// Puts the door or the light that `clue` records back as it was. Returns false if it is as it was, is out of
    /// reach, or is a door that the NPC may not work.
    bool restoreClue(const Spot& clue);
    /// Takes part in the search of the NPC's squad, and returns where to look next. Call it on every tick. Returns
    /// nothing once little is left to search, or if the NPC is in no squad or its preset sets `search.spots` or
    /// `search.radius`.
    std::optional<SearchGoal> searchGoal();

    // Position queries, cover and squad tactics.

    /// Asks a position query. Call it on every tick, until it stops returning `running`: queries run after all NPCs
    /// have ticked, within `queryBudget`. With `claim`, the best point replaces the NPC's claimed one, and no ally's
    /// query chooses a point there.
    QueryResult query(const PositionQuery& query, bool claim = false);
    /// Returns the point that the NPC has claimed, or nothing. A claim lapses once the NPC is neither within 3 m of the
    /// point nor on its way there.
    [[nodiscard]] std::optional<Vec3> claimedPoint() const;
    /// Returns the cover that the NPC would have at `point` from the shots of a character at `threat`, or nothing.
    [[nodiscard]] std::optional<Cover> coverAt(Vec3 point, Vec3 threat) const;
    /// Crouches or stands up. A crouching body is 0.55 times as high for sight and shots. The NPC stands up by itself
    /// to move or to attack.
    void crouch(bool down = true);
    /// Returns the time since an enemy's shot hit the NPC or its cover, or passed within 1.5 m. Returns nothing after
    /// 10 s.
    [[nodiscard]] std::optional<Duration> sinceShotAt() const;
    /// Takes or keeps one of the squad's tokens, and returns whether the NPC has it. An NPC with no squad always has.
    /// Call it on every tick: the token is released when the node finishes or is aborted, or stops asking. Do not call
    /// it from a node type that is marked as thread-safe.
    bool takeToken(Symbol name);
    /// Gives a token back. Nobody can take it until `delay` has passed. Do not call it from a node type that is marked
    /// as thread-safe.
    void releaseToken(Symbol name, Duration delay = {});
    /// Moves to the NPC's place in its squad's formation. Call it on every tick. Returns false, and does nothing, if
    /// the NPC has no place, as the leader has none.
    bool keepFormation();

    // The clock, schedules, needs and conversations.

    /// Returns the time on the clock, in hours after midnight.
    [[nodiscard]] double timeOfDay() const;
    /// Does what the preset's `schedule` says, walking at `speed` or else at the preset's `move.walk`. Call it on every
    /// tick. It is `running`, or fails in free time and while no object is free.
    Status followSchedule(float speed = 0);
    /// Returns the `label` of the schedule's entry that the NPC is following, or an empty name.
    [[nodiscard]] Symbol activity() const;
    /// Returns the level of one of the preset's `needs`, from 0 to 1. It is 0 for a need that the NPC does not have.
    [[nodiscard]] float need(Symbol name) const;
    /// Returns the free smart object that best satisfies the needs that have reached their `threshold`, by urgency and
    /// distance. Returns a null entity if there is none, or during a `strict` entry of the schedule.
    [[nodiscard]] Entity objectForNeeds(float within = 50) const;
    /// Shows that the NPC would stop to talk with one that it meets. Call it on every tick. It fails until the NPC has
    /// a partner, is `running` while the two talk, and succeeds as they part.
    Status converse();

    // Other effects.

    /// Fires a `said` event with `text`.
    void say(std::string_view text);
    /// Sets the multiplier for the damage of one type that the NPC takes from now on. It does nothing if the NPC has no
    /// health, or if `multiplier` is not between 0 and 1,000,000.
    void resist(Symbol damageType, float multiplier);
    /// Calls a function of a Lua brain or module, as the `ai.script` node does, and returns its status. It fails if the
    /// world has no Lua. Do not call it from a node type that is marked as thread-safe.
    Status callScript(const std::string& script, const std::string& function, const Json& arguments = {});
    /// Queues a command, which must not have `at`. It is applied near the end of the current step, after all NPCs have
    /// been ticked and moved and damage has been resolved, so a node can safely despawn its own NPC or replace its
    /// brain. A command that is sent later than that waits for the next step.
    void send(Command command);

    // Display. A pose and an aim point are cleared when the node that set them finishes or is aborted.

    /// Sets the `state` of the NPC's status, overriding that of its behaviour. An empty name removes the override. It
    /// does nothing for an entity with no `brain` component.
    void showState(Symbol state);
    /// Sets the `phase` of the NPC's status, such as the phase of a boss fight.
    void showPhase(int phase);
    /// Sets the `pose` of the NPC's status: a hint for animation, such as `windUp`.
    void showPose(Symbol pose = {});
    /// Sets the aim point of the NPC's status.
    void showAim(Vec3 point);
    /// Clears the aim point of the NPC's status.
    void clearAim();
    // END GENERATED functions

    // The game's own data, as C++ types: see `wits/custom.hpp`.

    /// Returns a copy of the NPC's custom component of type `T`, or else of its preset's block of that type, or else
    /// nothing.
    template <class T>
    [[nodiscard]] std::optional<T> customData() const {
        return detail::copyOf<T>(findCustomData(&detail::typeTag<T>));
    }
    /// Replaces the NPC's custom component of type `T` immediately. Returns false, and changes nothing, if the NPC has
    /// no such component or if `value` breaks the rules of its field table.
    template <class T>
    bool setCustomData(const T& value) {
        return replaceCustomData(&detail::typeTag<T>, &value);
    }

private:
    friend struct MindImpl;
    explicit Mind(MindImpl& impl) : impl_(&impl) {}
    [[nodiscard]] const void* findCustomData(const void* tag) const;
    bool replaceCustomData(const void* tag, const void* value);

    MindImpl* impl_;
};

} // namespace wits
