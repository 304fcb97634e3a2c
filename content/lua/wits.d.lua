---@meta
-- Type annotations of the Wits scripting API, for the Lua language server. Add this file's folder to
-- `workspace.library`.

---A position in whole tiles: `x` is the column, `y` the row (north is -y) and `z` the height.
---@class wits.Tile
---@field x integer
---@field y integer
---@field z integer

---Any entity that has a body, including a dormant or dead one.
---@class wits.Mobile
---@field id integer The entity's id, which is never reused
---@field name string
---@field is_player boolean
---@field map_id integer Always 0, because a world has one map
---@field position wits.Tile
---@field hits integer Current health
---@field hits_max integer Maximum health
---@field hits_percent integer Current health, as a percentage of the maximum
---@field warmode boolean Whether the mobile is in combat: see `ai.engage`
---@field combatant_id? integer The id of the entity that it is fighting
---@field criminal boolean The value of its blackboard key `criminal`
---@field kills integer The value of its blackboard key `kills`

---The context of one hook call. Its fields are computed when first read, so keep the fields, not the table, for later.
---@class wits.Context
---@field now_ms integer World time in milliseconds, plus the epoch that the game has set
---@field self wits.Mobile The NPC whose hook is running
---@field home { map_id: integer, position: wits.Tile } The NPC's home position
---@field nearby wits.Mobile[] The other mobiles within `perception_range`, in id order, regardless of walls

---The argument of an event hook.
---@class wits.Event
---@field type string The hook's name without `on_` and underscores, such as `speechheard`

---The NPC has died.
---@class wits.Death: wits.Event
---@field killer_id? integer

---An attack has hit the NPC.
---@class wits.Attack: wits.Event
---@field attacker_id? integer

---The NPC has lost health.
---@class wits.Damage: wits.Attack
---@field amount number

---Another entity has spoken within `hearing_range`.
---@class wits.Speech: wits.Event
---@field speaker_id integer
---@field speaker_name? string
---@field speaker_is_player boolean
---@field speech_type string
---@field text string

---Another mobile has entered or left `perception_range`, or has changed tile within it.
---@class wits.Movement: wits.Event
---@field mobile_id integer
---@field mobile_name? string
---@field mobile_is_player boolean
---@field from_position? wits.Tile Nil if the mobile has just appeared
---@field to_position? wits.Tile Nil if the mobile no longer exists

---The table that a brain's file returns. All NPCs with that brain share it, and each has its own `state` table. A hook
---may return the delay until the next `think`, in milliseconds.
---@class wits.Brain
---@field id string The file's name, without `.lua`
---@field default_tick_ms integer The delay between two calls of `think`, unless a hook returns another
---@field perception_range integer From 0 to 64 tiles; the range of `ctx.nearby` and the `on_mobile_` hooks
---@field hearing_range integer From 0 to 64 tiles; the range of `on_speech_heard`
---@field think? fun(ctx: wits.Context, state: table): number? The periodic AI tick. Required, but may be added later
---@field on_activate? fun(ctx: wits.Context, state: table, event: wits.Event): number?
---@field on_deactivate? fun(ctx: wits.Context, state: table, event: wits.Event): number?
---@field on_death? fun(ctx: wits.Context, state: table, event: wits.Death): number?
---@field on_attacked? fun(ctx: wits.Context, state: table, event: wits.Attack): number?
---@field on_damage? fun(ctx: wits.Context, state: table, event: wits.Damage): number?
---@field on_speech_heard? fun(ctx: wits.Context, state: table, event: wits.Speech): number?
---@field on_mobile_entered_range? fun(ctx: wits.Context, state: table, event: wits.Movement): number?
---@field on_mobile_left_range? fun(ctx: wits.Context, state: table, event: wits.Movement): number?
---@field on_mobile_moved? fun(ctx: wits.Context, state: table, event: wits.Movement): number?

---A position or direction in world space: metres, with Y up.
---@class wits.Vector
---@field x number
---@field y number
---@field z number

---A perception record: what an NPC knows about one entity or noise.
---@class wits.Spot
---@field who? integer The perceived entity's id; nil for a noise whose source is unknown
---@field position wits.Vector The last known position
---@field velocity wits.Vector The velocity when last seen, in metres per second
---@field source string The sense: `sight`, `glimpse`, `told`, `sound`, `touch` or one that the game defines
---@field age number Seconds since the entity was at `position`
---@field strength number The stimulus strength, from 0 to 1
---@field awareness number The detection progress of sight, from 0 to 1
---@field relation "hostile"|"neutral"|"friendly" The NPC's relation toward the entity
---@field stance "attack"|"flee"|"ignore"|"approach" The NPC's attitude, from its engagement rules
---@field in_sight boolean Whether the entity has been spotted and is still visible
---@field present boolean Whether the NPC currently sees or touches the entity
---@field attacker boolean Whether the entity has damaged the NPC
---@field dead boolean Whether the entity was found dead
---@field player boolean Whether the entity has been seen to be a player
---@field hazard boolean Whether the entity is a hazard, such as a fire
---@field alarming boolean Whether the stimulus calls for investigation whoever caused it
---@field dealt_with boolean Whether `mind.deal_with` has marked the record as handled

---A nearby friendly entity.
---@class wits.Ally
---@field id integer
---@field position wits.Vector
---@field velocity wits.Vector
---@field health number The fraction of maximum health, from 0 to 1
---@field same_group boolean Whether its brain has the same `group` as the NPC's

---A squad assignment: the target, slot and attack token that a squad gives to one member.
---@class wits.Advice
---@field target? integer The id of the enemy to engage
---@field position wits.Vector Where the member should stand
---@field may_attack boolean False while the member waits for its turn

---@alias wits.Sensed wits.Spot|integer A perception record, or the id of an entity that the NPC has a record of
---@alias wits.Status "success"|"failure"|"running" The status of an action
---@alias wits.Progress "idle"|"walking"|"arrived"|"unreachable"|"stuck" The status of a move
---@alias wits.Memory boolean|number|string A value that the `memory` module can store

---Tile-based actions of the NPC whose hook is running. A move is one tile, is instant and uses no pathfinding. Each
---function returns false if an argument is invalid, or if a wall or a living body blocks the move.
ai = {}

---Says `text`, which is audible for 15 tiles. Returns false if it is blank or longer than 128 characters.
---@param text string
---@return boolean
function ai.say(text) end

---Moves one tile in a compass direction: `north`, `northeast`, `north_east`, `ne` and so on, in any letter case.
---@param direction string
---@return boolean
function ai.step(direction) end

---Moves one tile straight toward the tile at `x`, `y`. For pathfinding, use `mind.move_to`.
---@param x integer
---@param y integer
---@return boolean
function ai.move_to(x, y) end

---Moves one tile toward a mobile, which must be in `ctx.nearby`.
---@param id integer
---@return boolean
function ai.move_toward(id) end

---Moves one tile away from a mobile, which must be in `ctx.nearby`.
---@param id integer
---@return boolean
function ai.move_away(id) end

---Moves one tile toward the NPC's home. Returns false if it is already there.
---@return boolean
function ai.return_home() end

---Moves one tile in a random direction, staying within 8 tiles of home.
---@return boolean
function ai.patrol() end

---Sets the NPC's `combatant_id` and `warmode`, without dealing damage. The mobile must be in `ctx.nearby`.
---@param id integer
---@return boolean
function ai.engage(id) end

---Undoes `ai.engage`. Always returns true.
---@return boolean
function ai.clear_target() end

---Persistent key-value storage, kept under the NPC's name. It survives a change of brain and, if the game has set a
---memory file, a restart.
memory = {}

---Returns the value of `key`, or nil if there is none.
---@param key string
---@return wits.Memory?
function memory.get(key) end

---Stores a value. Returns false if the NPC has no name, or past a limit: 128 keys, 64 characters in a key, or 256
---characters in a string.
---@param key string
---@param value wits.Memory
---@return boolean
function memory.set(key, value) end

---Removes `key`. Returns false if it did not exist.
---@param key string
---@return boolean
function memory.delete(key) end

---Returns a copy of all the NPC's stored keys and values.
---@return table<string, wits.Memory>
function memory.all() end

---Lookup of entities that have a body.
mobile = {}

---Returns the mobile with this id, at any distance, or nil if it does not exist.
---@param id integer
---@return wits.Mobile?
function mobile.get(id) end

---Speech by any entity, and announcements.
chat = {}

---Like `ai.say`, with the entity `id` as the speaker. Also returns false if that entity does not exist.
---@param id integer
---@param text string
---@return boolean
function chat.say(id, text) end

---Fires a `said` event with no speaker, for the game to display. No brain hears it. The limits are those of `ai.say`.
---@param text string
---@return boolean
function chat.broadcast(text) end

---Writes to the game's log. In a message, `{0}` is replaced by the first extra argument, `{1}` by the second, and so
---on.
log = {}

---@param message string
---@param ... any
function log.debug(message, ...) end

---@param message string
---@param ... any
function log.info(message, ...) end

---@param message string
---@param ... any
function log.warn(message, ...) end

---@param message string
---@param ... any
function log.error(message, ...) end

---Subscriptions to the world's events.
events = {}

---Calls `handler` at the end of a step for each event whose type, or emitted name, is `name`. Returns false if the
---brain already has 64 subscriptions. Subscribe while the file loads: a subscription that a hook makes is not saved.
---@param name string
---@param handler fun(event: table)
---@return boolean
function events.subscribe(name, handler) end

---The agent context of the NPC whose hook is running: its perception, pathfinding, combat and blackboard. Distances are
---in metres. A yaw is in radians, and 0 faces +Z.
mind = {}

---Returns the NPC's entity id.
---@return integer
function mind.self() end

---Returns the world time, in seconds.
---@return number
function mind.now() end

---Returns the position of the NPC's feet.
---@return wits.Vector
function mind.position() end

---Returns the direction that the NPC faces.
---@return number
function mind.yaw() end

---Returns the NPC's home position.
---@return wits.Vector
function mind.home() end

---Returns the direction that the NPC first faced.
---@return number
function mind.home_yaw() end

---Returns a copy of the NPC's settings, with the keys of a preset file.
---@return table
function mind.preset() end

---Returns the fraction of maximum health, from 0 to 1. Returns 1 if the NPC has no health.
---@return number
function mind.health() end

---Returns the points of the NPC's patrol route.
---@return wits.Vector[]
function mind.route() end

---Returns the NPC's perception records, of which there are at most eight.
---@return wits.Spot[]
function mind.spots() end

---Returns the target if the NPC currently sees or touches it, or else the nearest enemy that it does.
---@return wits.Spot?
function mind.enemy() end

---Returns the enemy that target selection has chosen. It may be out of view.
---@return wits.Spot?
function mind.target() end

---Returns the point of interest to investigate: the most recent sign of an enemy, or alarm, that has not been passed to
---`mind.deal_with`. Records in view come first.
---@return wits.Spot?
function mind.lead() end

---Returns the entity that the NPC should flee from, according to its engagement rules.
---@return wits.Spot?
function mind.threat() end

---Returns the entity that last damaged the NPC, for as long as the NPC remembers it.
---@return wits.Spot?
function mind.attacker() end

---Returns the NPC's perception record of the entity `id`.
---@param id integer
---@return wits.Spot?
function mind.spot_of(id) end

---Returns the seconds since the NPC last heard a noise, or nil if it remembers none.
---@return number?
function mind.since_noise() end

---Returns up to eight living friendly entities within `radius`, nearest first.
---@param radius number
---@return wits.Ally[]
function mind.allies(radius) end

---Returns the position of the NPC's leader, or nil if it has none.
---@return wits.Vector?
function mind.leader() end

---Returns the NPC's squad assignment, or nil if it should act alone.
---@return wits.Advice?
function mind.advice() end

---Returns the name of the NPC's squad, or nil if it is in none.
---@return string?
function mind.squad() end

---Returns the NPC's squad role, such as `melee`, `ranged` or `healer`.
---@return string?
function mind.role() end

---Returns the value of a blackboard key, or nil if it is absent. An entity is returned as its id.
---@param key string
---@return any
function mind.get(key) end

---Writes a blackboard key, which expires after `seconds` if that is given. Nil removes the key. Raises an error if the
---blackboard would exceed 256 keys.
---@param key string
---@param value boolean|number|string|wits.Vector|wits.Spot|nil
---@param seconds? number
function mind.set(key, value, seconds) end

---Returns the position that a blackboard key holds, or that of the entity that it holds, or else nil.
---@param key string
---@return wits.Vector?
function mind.locate(key) end

---Returns true if a path to `goal` exists.
---@param goal wits.Vector
---@return boolean
function mind.can_reach(goal) end

---Returns true if the NPC is within `radius` of `goal` horizontally, and on the same storey.
---@param goal wits.Vector
---@param radius? number Metres; 0.5 by default
---@return boolean
function mind.is_at(goal, radius) end

---Returns true if the NPC is within `radius` of `goal`, or of the nearest point to it where its body fits.
---@param goal wits.Vector
---@param radius? number Metres; 0.5 by default
---@return boolean
function mind.has_reached(goal, radius) end

---Returns true if the NPC's facing is within 0.02 radians of `yaw`.
---@param yaw number
---@return boolean
function mind.faces(yaw) end

---Returns true if the perceived entity is within melee range plus `margin`.
---@param spot wits.Sensed
---@param margin? number
---@return boolean
function mind.in_reach(spot, margin) end

---Returns a random reachable point within `radius` of `centre`, or nil if none is found.
---@param centre wits.Vector
---@param radius number
---@return wits.Vector?
function mind.random_point_near(centre, radius) end

---Returns a reachable point up to about `distance` away that is further from `threat`, or nil if none is found.
---@param threat wits.Vector
---@param distance number
---@param widest? number The maximum angle from directly away, in degrees; 90 by default
---@return wits.Vector?
function mind.flee_point(threat, distance, widest) end

---Returns a nearby reachable point that a character standing at `threat` cannot see, or nil if none is found.
---@param threat wits.Vector
---@param radius? number Metres; 12 by default
---@return wits.Vector?
function mind.cover_from(threat, radius) end

---Returns whether a character standing at `threat` can see neither the NPC's chest nor its head.
---@param threat wits.Vector
---@return boolean
function mind.is_hidden_from(threat) end

---Returns whether the NPC can attack a target from here, or from a place in its territory that it can walk to.
---@param spot wits.Sensed
---@return boolean
function mind.can_engage(spot) end

---Returns whether a shot could hit the target from here. `ally_in_way` needs the `friendlyFire` setting.
---@param spot wits.Sensed
---@return "clear"|"blocked"|"ally_in_way"
function mind.line_of_fire(spot) end

---Returns a reachable point from which the target is in range and the line of fire is clear, or nil if none is found.
---@param spot wits.Sensed
---@param radius? number Metres; 30 by default
---@return wits.Vector?
function mind.firing_point(spot, radius) end

---Returns the point to shoot at, leading a moving target, or nil if the NPC has no such perception record.
---@param spot wits.Sensed
---@return wits.Vector?
function mind.aim_point(spot) end

---Returns true if the NPC's reaction time has passed since it acquired its target.
---@return boolean
function mind.has_reacted() end

---Returns true if the NPC has reacted and its attack cooldown has ended.
---@return boolean
function mind.ready_to_strike() end

---Like `mind.ready_to_strike`, with a seeded random extra delay.
---@return boolean
function mind.ready_to_shoot() end

---Tests line of sight from the NPC's chest to that of a character standing at `feet`. Returns true if it is clear.
---@param feet wits.Vector
---@param passage? "walk"|"sight"|"shot"|"light"|"sound" The collision channel; "sight" by default
---@return boolean
function mind.has_line_to(feet, passage) end

---Finds a path to `goal` and follows it, stopping within `radius`. The NPC keeps moving between hook calls.
---@param goal wits.Vector
---@param speed? "walk"|"run"|number A preset speed, or metres per second; "walk" by default
---@param radius? number Metres; 0.5 by default
---@return wits.Progress
function mind.move_to(goal, speed, radius) end

---Like `mind.move_to`, for staying near a moving goal. Within `radius`, the NPC stands still and this returns
---"arrived".
---@param goal wits.Vector
---@param speed? "walk"|"run"|number A preset speed, or metres per second; "walk" by default
---@param radius? number Metres; 2 by default
---@return wits.Progress
function mind.follow(goal, speed, radius) end

---Moves at `velocity`, in metres per second, without pathfinding.
---@param velocity wits.Vector
function mind.steer(velocity) end

---Cancels the current move or steering.
function mind.stop() end

---Turns toward a point or a yaw, and holds that facing until `mind.face_ahead`.
---@param toward wits.Vector|number
function mind.face(toward) end

---Makes the NPC face its direction of movement again.
function mind.face_ahead() end

---Marks a perception record as handled, so `mind.lead` skips it. Returns false if the NPC has no such record.
---@param spot wits.Sensed
---@return boolean
function mind.deal_with(spot) end

---Asks the game to carry out an action. With `actedBy: host`, returns "running" until the game finishes the action or
---it times out. Otherwise returns "success" immediately.
---@param action string
---@param target? integer
---@return wits.Status
function mind.request(action, target) end

---Calls `mind.request`, and fires an `acted` event when that succeeds.
---@param action string
---@param target? integer
---@return wits.Status
function mind.perform(action, target) end

---Makes a melee attack. It does not check the cooldown, so test `mind.ready_to_strike` first. Returns false if the NPC
---has no such perception record.
---@param spot wits.Sensed
---@return boolean
function mind.attack(spot) end

---Fires a shot. It does not check the cooldown, so test `mind.ready_to_shoot` first. Returns false if the NPC has no
---such perception record.
---@param spot wits.Sensed
---@return boolean
function mind.shoot(spot) end

---Heals the entity `id` by the preset's `combat.heal`, if it is in range.
---@param id integer
function mind.heal(id) end

---Damages every other entity within `radius`. Friendly entities are spared unless `friendlyFire` is on.
---@param radius number
---@param damage number
function mind.slam(radius, damage) end

---Deals damage as `mind.slam` does, makes an `explosion` noise and kills the NPC.
---@param radius number
---@param damage number
function mind.explode(radius, damage) end

---Makes an alarming `shout` noise.
function mind.shout() end

---Puts out a hazard if it is within reach. Returns false if the NPC has no such perception record.
---@param hazard wits.Sensed
---@return boolean
function mind.extinguish(hazard) end

---The same as `ai.say`.
---@param text string
---@return boolean
function mind.say(text) end

---Sets the multiplier for the damage of one type that the NPC takes from now on.
---@param damage_type string
---@param multiplier number
function mind.resist(damage_type, multiplier) end

---Sets the state that the NPC reports to the game, for animation and display.
---@param state string
function mind.show_state(state) end

---Sets the phase that the NPC reports to the game, such as the phase of a boss fight.
---@param phase integer
function mind.show_phase(phase) end

---Sets the animation hint that the NPC reports to the game. Nil clears it.
---@param pose? string
function mind.show_pose(pose) end

---Sets the aim point that the NPC reports to the game. Nil clears it.
---@param point? wits.Vector
function mind.show_aim(point) end

---Fires an `emitted` event with a custom name, and a payload that is converted to JSON.
---@param name string
---@param payload? any
function mind.emit(name, payload) end

---Queues a command, such as `{ ["do"] = "despawn", entity = mind.self() }`. It is applied near the end of the current
---step, after all NPCs have been ticked and moved. Raises an error if the command is malformed or has `at`, or if it is
---a `define` from a script that is not trusted.
---@param command table
function mind.send(command) end
