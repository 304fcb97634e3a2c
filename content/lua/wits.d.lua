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

---A mobile as `mobile.get` returns it, which also has its position in the fields that Moongate uses.
---@class wits.FoundMobile: wits.Mobile
---@field map integer Always 0
---@field x integer
---@field y integer
---@field z integer
---@field direction string The compass point that it faces, such as `NorthEast`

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

---@alias wits.Sensed wits.Spot|integer A perception record, or the id of an entity that the NPC has a record of
---@alias wits.Status wits.NodeStatus
---@alias wits.Progress wits.MoveStatus
---@alias wits.Memory boolean|number|string A value that the `memory` module can store

---Tile-based actions of the NPC whose hook is running. A move is one tile, is instant and uses no pathfinding. Each
---function returns false if an argument is invalid, or if a wall or a living body blocks the move.
ai = {}

---Says `text`, which is audible for 15 tiles. Returns false if it is blank or longer than 128 characters. With
---the setting `scripts.speechMarks`, `;` whispers, `!` yells, `*...*` is an emote, and a leading `.` is refused.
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
---@return wits.FoundMobile?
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
---A handler that declares `state` runs once for each awake NPC with this brain, as a hook does. Any other runs once.
---@param name string
---@param handler fun(event: wits.WorldEvent, state?: table, ctx?: wits.Context)
---@return boolean
function events.subscribe(name, handler) end

---The agent context of the NPC whose hook is running: its perception, pathfinding, combat and blackboard. Distances are
---in metres. A yaw is in radians, and 0 faces +Z.
mind = {}

---Queries of the whole world. They do not depend on what any NPC has perceived.
world = {}

-- BEGIN GENERATED declarations, from api/. Do not edit.

---A collision channel: something that an obstacle can block.
---@alias wits.CollisionChannel
---| "walk"
---| "sight"
---| "shot"
---| "light"
---| "sound"

---The status of a node or an action. `running` means that it continues on the next tick.
---@alias wits.NodeStatus
---| "success"
---| "failure"
---| "running"

---The status of a move.
---@alias wits.MoveStatus
---| "idle"
---| "walking"
---| "arrived"
---| "unreachable"
---| "stuck"

---Whether a shot could hit its target. An ally is in the way only with `friendlyFire`.
---@alias wits.LineOfFire
---| "clear"
---| "blocked"
---| "ally_in_way"

---How one team or entity regards another.
---@alias wits.Relation
---| "hostile"
---| "neutral"
---| "friendly"

---An NPC's attitude toward an entity, from its engagement rules.
---@alias wits.Stance
---| "attack"
---| "flee"
---| "ignore"
---| "approach"

---Whether a path reaches its goal, ends short of it or does not exist.
---@alias wits.PathStatus
---| "found"
---| "partial"
---| "unreachable"

---The result of a node's last tick.
---@alias wits.NodeOutcome
---| "success"
---| "failure"
---| "running"
---| "aborted"
---| "none"

---That a target is in view, or else the first test of sight that it fails.
---@alias wits.SightVerdict
---| "in_view"
---| "no_eyes"
---| "inactive"
---| "invisible"
---| "ignored"
---| "outside_territory"
---| "too_far"
---| "outside_cone"
---| "blocked"
---| "too_dark"

---A perception record: what an NPC knows about one entity or noise.
---@class wits.Spot
---@field who? integer The perceived entity; none for a noise whose source is unknown
---@field source? string The sense: `sight`, `glimpse`, `told`, `sound`, `touch` or one that the game defines
---@field position wits.Vector The last known position
---@field age number The seconds since the entity was at that position
---@field strength number The current strength of the stimulus, from 0 to 1
---@field in_sight boolean Whether the entity has been spotted and is still visible
---@field present boolean Whether the NPC currently sees or touches the entity
---@field velocity wits.Vector The velocity when it was last seen, in metres per second
---@field seen_at number The world time of the last confirmed contact; far in the past if there has been none
---@field expires_at number The world time at which the record expires
---@field awareness number The detection progress of sight, from 0 to 1
---@field relation wits.Relation The NPC's relation toward the entity
---@field stance wits.Stance The NPC's attitude toward it
---@field attacker boolean Whether the entity has damaged the NPC
---@field dead boolean Whether it was found dead
---@field player boolean Whether it has been seen to be a player
---@field hazard boolean Whether it is a hazard, such as a fire
---@field alarming boolean Whether the stimulus calls for investigation whoever caused it
---@field dealt_with boolean Whether `deal_with` has marked the record as handled
---@field touching boolean Whether the entity is within touch range
---@field in_view boolean Whether it is visible, at any level of awareness
---@field in_focus boolean Whether it is in the main view cone, and not only in the peripheral one
---@field tag? string The kind of lead: `body`, `door`, `light`, `object`, `alarm` or the type of a noise

---A nearby friendly entity.
---@class wits.Ally
---@field id? integer The ally
---@field position wits.Vector Its position
---@field velocity wits.Vector Its velocity, in metres per second
---@field health number Its fraction of maximum health, from 0 to 1
---@field same_group boolean Whether its brain has the same `group` as the NPC's
---@field yaw number The direction that it faces

---A squad assignment: the target, slot and attack token that a squad gives to one member.
---@class wits.Advice
---@field target? integer The enemy to engage
---@field position wits.Vector Where the member should stand
---@field may_attack boolean False while the member waits for its turn

---Where a squad's search sends one member.
---@class wits.SearchGoal
---@field position wits.Vector The place to look at
---@field hiding_place? integer The smart object to check there, if any

---One row of a threat table.
---@class wits.ThreatEntry
---@field who? integer The enemy
---@field threat number Its threat

---An entity's pose, velocity and size.
---@class wits.Body
---@field entity? integer The entity
---@field user_data integer The value that it was spawned with
---@field position wits.Vector The position of its feet
---@field yaw number The direction that it faces
---@field velocity wits.Vector Its velocity, in metres per second
---@field radius number The radius of its body, or 0 if it has none
---@field height number The height of its body, or 0 if it has none
---@field wanted_velocity wits.Vector With `movedBy: host`, the velocity at which the game is asked to move it
---@field wanted_yaw number With `movedBy: host`, the yaw to which the game is asked to turn it

---An entity's status, for animation and display. A field that does not apply to the entity is empty or 0.
---@class wits.Bearing
---@field team? string Its team (faction)
---@field player boolean Whether it has a `player` component
---@field preset? string The name of its brain's preset
---@field state? string The current state of its brain, or else of its state machine or behaviour tree
---@field label string The display text of that state. It is valid until the world's next step or restore
---@field alert number How alert it is, from 0 (calm) to 1 (it sees or touches an enemy)
---@field health? number Its current health in points, if it has health
---@field max_health number Its maximum health
---@field dead boolean Whether it is dead
---@field phase integer The number that `show_phase` has set, such as the phase of a boss fight
---@field pose? string A hint for animation, such as `wind_up`
---@field aiming boolean Whether it is aiming
---@field aim_point? wits.Vector The point that it is aiming at, while it aims
---@field squad? string The name of its squad
---@field role? string Its role in a squad
---@field squad_position? wits.Vector The position that its squad has assigned to it
---@field script? string The id of its Lua brain
---@field asleep boolean Whether it is dormant, because no player is near or the chunk under it has gone
---@field runner integer The peer that has authority over it. This is 0 in a world that is not shared
---@field name string Its name, if it has one. It is valid until the world's next step or restore
---@field wariness number How much the clues that it has found still sharpen its senses, from 0 to 1
---@field ability? string The ability, or the stock attack, that it is winding up
---@field wind_up_progress number The progress of that wind-up, from 0 to 1
---@field area_shape? string The shape of the area that it will affect: `circle`, `cone` or `line`
---@field area_origin wits.Vector The centre of that circle, or the start of that cone or line
---@field area_yaw number The direction of that cone or line
---@field area_length number The radius of that circle, or the length of that cone or line
---@field area_width number The width of that line
---@field area_angle number The full angle of that cone, in degrees
---@field stunned boolean Whether it is stunned
---@field slowed number The fraction of its speed that a slow, a stun or a wind-up takes away
---The velocity at which it is being knocked back. A game applies it to a body that it moves.
---@field knockback wits.Vector
---@field crouched boolean Whether it crouches

---The result of a pathfinding query.
---@class wits.Path
---@field status wits.PathStatus Whether it reaches the goal
---@field points wits.Vector[] Its corners, from the start on. In C and C#, the next such query overwrites them
---@field length number Its length in metres
---@field grid_length? number On a grid, the length of the best 8-way path before string pulling

---One key of a blackboard.
---@class wits.BlackboardEntry
---@field key? string The key
---@field value any Its value
---@field written number The world time of the last write
---@field expires number The world time at which it expires; far in the future if it has no lifetime

---The state of one node of a behaviour tree or state machine.
---@class wits.NodeReport
---@field path string Its position: `0` is a tree's root, and `0.2` is the root's third child
---@field kind string Its node type
---@field id string Its `id`, or the name of a state
---@field parent integer The index of its parent in the report, counted from 0. The root is its own parent
---@field answer wits.NodeOutcome The result of its last tick

---Why one entity does or does not see another.
---@class wits.SightReport
---@field verdict wits.SightVerdict The outcome
---@field text string The outcome as a sentence
---@field distance number The distance to the target
---@field range number The watcher's sight range at the target's angle
---@field angle number The angle between the watcher's facing and the target, in degrees
---@field widest_angle number The largest such angle at which the watcher sees at that distance
---@field blocked_at? wits.Vector The point at which the line of sight is blocked
---@field blocker? integer The obstacle that blocks it, if that is an entity
---@field light number The light level at the target's chest, from 0 to 1
---@field light_needed number The light level that the watcher requires
---@field awareness number The watcher's awareness of the target, from 0 to 1

---Counts of the work in the last step.
---@class wits.StepStats
---@field dt number The length of the last step that advanced time
---@field looks integer The number of sight updates
---@field thinks integer The number of AI ticks
---@field routes integer The number of path searches
---@field routes_waiting integer The number of bodies that are still queued for a path search

---The wall-clock time of one phase of a step.
---@class wits.PhaseTime
---@field name string The name of the phase
---@field micros number Its time in microseconds

---The answer to a position query.
---@class wits.QueryResult
---@field status wits.NodeStatus Whether a point has been found, or the query is still running
---@field position wits.Vector The best point

---One point of a position query.
---@class wits.QueryPoint
---@field position wits.Vector The point
---@field passed boolean Whether it passed every filter
---@field score number The sum of its weighted scores, if it passed
---The test that it failed, or else the one in which it fell furthest behind the winner; or `claimed` or `reachable`.
---@field lost_on? string

---What a place offers as cover from one threat.
---@class wits.Cover
---@field low boolean Whether the NPC must crouch to be shielded
---@field peek? wits.Vector The nearest place from which it can fire toward the threat

---Removes an entity, and the entities that were spawned from its child nodes.
---@class wits.DespawnCommand
---@field ["do"] "despawn"
---@field entity string|integer The entity that the command acts on

---Creates an entity from a scene node, and one from each of its children. The command's ticket holds the new entity.
---@class wits.SpawnCommand
---@field ["do"] "spawn"
---@field node table The scene node to spawn
---@field userData? integer An opaque integer for the game's use, returned with the entity's body
---The entity that the new ones belong to, which has nothing to do with `setOwner`. Hazards spare its friends, NPCs
---start with its enemies, and with `evade` it removes them when it evades or dies.
---@field owner? string|integer

---Moves or turns an entity instantly, without footstep noise. At least one of `to` and `yaw` is required.
---@class wits.TeleportCommand
---@field ["do"] "teleport"
---@field entity string|integer The entity that the command acts on
---@field to? wits.Vector The entity's new position
---@field yaw? number The entity's new facing

---Reports the pose of an entity that the game moves. Velocity and footstep noise are derived from successive poses. At
---least one of `to` and `yaw` is required.
---@class wits.SetPoseCommand
---@field ["do"] "setPose"
---@field entity string|integer The entity that the command acts on
---@field to? wits.Vector The entity's new position
---@field yaw? number The entity's new facing

---Makes a player or a plain body find a path and follow it. It is rejected if the entity has no body, is dead or has an
---active brain, or if the world has no navigation.
---@class wits.WalkCommand
---@field ["do"] "walk"
---@field entity string|integer The entity that the command acts on
---@field to wits.Vector The destination to find a path to
---@field speed? number The movement speed; by default the body's speed

---Adds a component to an entity, or replaces its component of the same type.
---@class wits.SetComponentCommand
---@field ["do"] "setComponent"
---@field entity string|integer The entity that the command acts on
---@field component table The component to add or replace

---Removes a component from an entity. It is rejected if the entity has no such component.
---@class wits.RemoveComponentCommand
---@field ["do"] "removeComponent"
---@field entity string|integer The entity that the command acts on
---@field component string The name of the component to remove, such as `physics_body`

---Makes a noise that NPCs can hear. The built-in types (`noise`, `footstep`, `run`, `door`, `bottle`, `shout`,
---`gunshot` and `explosion`) have defaults for `radius` and `alarming`. Any other type requires a `radius`.
---@class wits.NoiseCommand
---@field ["do"] "noise"
---@field position wits.Vector The position of the noise
---@field kind? string The noise type
---@field radius? number How far a listener of sensitivity 1 hears it; by default the radius of its type
---@field by? string|integer The entity that made the noise, which listeners then identify
---@field alarming? boolean Whether the maker's own team also reacts to the noise

---Writes a key on an entity's blackboard. In JSON, the value `{"entity": NAME}` stores an entity, and `{"entity": ID,
---"sensed": true}` one that the NPC finds at its last known position.
---@class wits.SetCommand
---@field ["do"] "set"
---@field entity string|integer The entity that the command acts on
---@field key string The blackboard key
---@field value? any The value to write; null removes the key
---@field lifetime? number The time until the key expires; by default it never does

---Replaces the patrol route of an entity's `brain` or `patrol` component.
---@class wits.SetRouteCommand
---@field ["do"] "setRoute"
---@field entity string|integer The entity that the command acts on
---@field route table The new patrol route

---Moves an entity to another team (faction).
---@class wits.SetTeamCommand
---@field ["do"] "setTeam"
---@field entity string|integer The entity that the command acts on
---@field team string The entity's new team

---Enables or disables an entity's perception and decision making. Disabling them aborts the running actions. A state
---machine stays in its state, and resumes there without rerunning its entry actions. It is rejected if the entity is
---dead, or has no brain, behaviour tree, state machine or perceiver.
---@class wits.SetActiveCommand
---@field ["do"] "setActive"
---@field entity string|integer The entity that the command acts on
---@field active boolean Whether perception and decision making are enabled

---Sets the target of an entity's `chase` component or, if it has none, the threat of its `flee` component.
---@class wits.SetTargetCommand
---@field ["do"] "setTarget"
---@field entity string|integer The entity that the command acts on
---@field target? string|integer The entity to chase or flee from; null for none

---Forces an entity's state machine into a state. It is rejected if the entity runs no state machine with that state.
---@class wits.SetStateCommand
---@field ["do"] "setState"
---@field entity string|integer The entity that the command acts on
---@field state string The state to enter
---@field reason? string The reason to report in the `stateChanged` event

---Adds or replaces a behaviour tree, a state machine, a perception or factions document, or a Lua script. Entities that
---use it switch to the new version immediately. Hot reload uses this command.
---@class wits.DefineCommand
---@field ["do"] "define"
---The name by which components and presets refer to the document; for a script, its path in the project.
---@field name string
---@field document any The behaviour tree, state machine or settings, or the source code of a script as a string

---Opens or closes a door, even a locked one. Paths and lines of sight are updated in the same step.
---@class wits.SetDoorCommand
---@field ["do"] "setDoor"
---@field entity string|integer The entity that the command acts on
---@field open boolean True opens the door, and false closes it
---@field by? string|integer The character that works the door, which then makes the `door` noise
---@field locked? boolean Whether the door is locked from now on; by default unchanged

---Switches a `light` component on or off.
---@class wits.SetLightCommand
---@field ["do"] "setLight"
---@field entity string|integer The entity that the command acts on
---@field on boolean True switches the light on, and false switches it off
---@field by? string|integer The character that switches the light

---Fires a hitscan shot with a range of 200 m, and makes a `gunshot` noise. A shot that is aimed at the height of the
---shooter's feet travels horizontally. It is rejected if the shooter is dead.
---@class wits.ShootCommand
---@field ["do"] "shoot"
---@field entity string|integer The entity that the command acts on
---@field toward wits.Vector|string|integer The position or entity to aim at
---@field damage? number The `physical` damage of a hit, before resistances

---Throws an object over any obstacles. It lands within one second, and makes a noise that does not reveal the thrower.
---It is rejected if the thrower is dead.
---@class wits.ThrowCommand
---@field ["do"] "throw"
---@field entity string|integer The entity that the command acts on
---@field toward wits.Vector|string|integer The position or entity to aim at
---@field kind? string The built-in noise type that the object makes on landing

---Gives an NPC a perception record (spot) from a sense that the game implements, such as smell. It is rejected if the
---entity has no brain or perceiver.
---@class wits.StimulusCommand
---@field ["do"] "stimulus"
---@field entity string|integer The entity that the command acts on
---@field source string The name of the game's custom sense
---@field position wits.Vector The perceived position
---@field who? string|integer The perceived entity, if it is known
---@field strength? number The stimulus strength

---Gives an NPC an alarming perception record with the source `told`, as if an ally had reported it. At least one of
---`who` and `position` is required. It is rejected if the entity has no brain or perceiver.
---@class wits.AlertCommand
---@field ["do"] "alert"
---@field entity string|integer The entity that the command acts on
---@field who? string|integer The entity that the NPC is alerted to
---@field position? wits.Vector The reported position; by default that entity's current position

---Erases one of an NPC's perception records, or all of them.
---@class wits.ForgetCommand
---@field ["do"] "forget"
---@field entity string|integer The entity that the command acts on
---@field who? string|integer The entity to forget; by default all perception records are erased

---Completes an action that an `actionRequested` event asked the game to carry out. It is rejected if the action is no
---longer pending.
---@class wits.FinishActionCommand
---@field ["do"] "finishAction"
---@field ticket integer The ticket of the `actionRequested` event
---@field result? boolean|"success"|"failure" Whether the action succeeded

---Makes an entity speak. This fires a `said` event, which nearby Lua brains hear.
---@class wits.SayCommand
---@field ["do"] "say"
---@field entity string|integer The entity that the command acts on
---@field text string The text to say
---@field speechType? string A category of speech that the game defines

---Reduces an entity's health. Damage from a friendly entity is ignored unless `friendlyFire` is on. It is rejected if
---the entity has no health or is dead.
---@class wits.DamageCommand
---@field ["do"] "damage"
---@field entity string|integer The entity that the command acts on
---@field amount number The health to remove, before resistances
---@field by? string|integer The attacker
---@field damageType? string The damage type, which selects the resistance that applies

---Restores an entity's health, up to its maximum. It is rejected if the entity has no health or is dead.
---@class wits.HealCommand
---@field ["do"] "heal"
---@field entity string|integer The entity that the command acts on
---@field amount number The health to restore
---@field by? string|integer The healer
---@field damageType? string The type to report in the `healed` event. Resistances do not apply

---Switches an NPC to another preset. The NPC keeps its home, its perception records, its fraction of maximum health and
---its brain's `settings`.
---@class wits.SetPresetCommand
---@field ["do"] "setPreset"
---@field entity string|integer The entity that the command acts on
---@field preset string The NPC's new preset

---Sets the entity that an NPC follows.
---@class wits.SetLeaderCommand
---@field ["do"] "setLeader"
---@field entity string|integer The entity that the command acts on
---@field leader? string|integer The entity that the NPC follows; null for none

---Sets the relation of `from` toward `to`. A name refers to an entity or, if no entity has that name, to a team.
---@class wits.SetRelationCommand
---@field ["do"] "setRelation"
---@field from string|integer The team or entity that holds the relation
---@field to string|integer The team or entity that the relation is toward
---@field relation wits.Relation The relation of the first toward the second
---@field mutual? boolean Whether the relation also holds in the opposite direction

---Adds or replaces a preset.
---@class wits.DefinePresetCommand
---@field ["do"] "definePreset"
---@field name string The name of the preset
---@field settings? any The preset's settings, as in a preset file

---Changes a preset, the presets that derive from it, and the existing NPCs that use them.
---@class wits.TunePresetCommand
---@field ["do"] "tunePreset"
---@field name string The preset to change
---@field settings? any The keys to change, as in a preset file

---Gives an NPC a Lua brain, with a new `state` table and a new home position.
---@class wits.SetScriptCommand
---@field ["do"] "setScript"
---@field entity string|integer The entity that the command acts on
---@field script? string The id of the NPC's new Lua brain; null for its preset's brain

---Moves an NPC into a squad. It is rejected if the entity has no brain.
---@class wits.JoinSquadCommand
---@field ["do"] "joinSquad"
---@field entity string|integer The entity that the command acts on
---@field squad string The squad to join
---@field role? string The NPC's role in the squad; by default unchanged

---Removes an NPC from its squad. It is rejected if the NPC is in none.
---@class wits.LeaveSquadCommand
---@field ["do"] "leaveSquad"
---@field entity string|integer The entity that the command acts on

---Moves every member of one squad to another. It is rejected if the first has no members.
---@class wits.MergeSquadsCommand
---@field ["do"] "mergeSquads"
---@field squad string The squad whose members move
---@field into string The squad that they join

---Transfers ownership of an entity, and with it authority, to a peer. The hosting peer simulates the entities that have
---no owner. It is rejected outside a multiplayer session.
---@class wits.SetOwnerCommand
---@field ["do"] "setOwner"
---@field entity string|integer The entity that the command acts on
---@field peer? integer The peer that becomes the entity's owner; 0 for none

---Digs out or walls up a rectangle of cells, on the grid of the scene or of its chunks. Paths and lines of sight are
---updated in the same step. It is rejected if the rectangle covers no cell.
---@class wits.SetCellsCommand
---@field ["do"] "setCells"
---@field from wits.Vector A point in the cell at one corner of the rectangle
---@field to? wits.Vector A point in the cell at the opposite corner; by default the same cell
---@field open boolean True makes the cells walkable, and false makes them walls

---Makes an NPC say one of its preset's `barks`. It says nothing if it has no line for the situation, or must keep quiet
---for now. It is rejected if the entity has no brain.
---@class wits.BarkCommand
---@field ["do"] "bark"
---@field entity string|integer The entity that the command acts on
---@field situation string A key of the preset's `barks`

---Starts one of an NPC's or a player's abilities. With neither `target` nor `position`, an NPC chooses by the ability's
---rule, and a player aims ahead. It is rejected if the ability is not ready or its target is out of range, or if the
---entity is dead, stunned or busy with another.
---@class wits.UseAbilityCommand
---@field ["do"] "useAbility"
---@field entity string|integer The entity that the command acts on
---@field ability string The name of the ability
---@field target? string|integer The entity to use it on
---@field position? wits.Vector The place to aim it at, instead of an entity

---Cancels an entity's wind-up. It is rejected if there is none, or if the ability is not `interruptible`.
---@class wits.InterruptCommand
---@field ["do"] "interrupt"
---@field entity string|integer The entity that the command acts on

---Changes an enemy's threat on an NPC's threat table, and adds that enemy if need be. It is rejected if the NPC has no
---table.
---@class wits.AddThreatCommand
---@field ["do"] "addThreat"
---@field entity string|integer The entity that the command acts on
---@field who string|integer The enemy
---@field amount number The threat to add; negative to take some away

---Makes an NPC attack an enemy for a while, and raises that enemy's threat to the highest on its table. It is rejected
---if the NPC has no table.
---@class wits.TauntCommand
---@field ["do"] "taunt"
---@field entity string|integer The entity that the command acts on
---@field who string|integer The enemy that taunts
---@field seconds? number How long the NPC must attack it; by default 3 s

---Moves the clock forward to a time of day, or back if that time is less than half an hour ago. After a skip of half an
---hour or more, each NPC is where its schedule says. To own the clock, a game stops it and sends its own time as often
---as it likes.
---@class wits.SetClockCommand
---@field ["do"] "setClock"
---@field time number|string The time of day
---@field dayLength? number The length of a day from now on; 0 stops the clock

---A command for `mind.send`. The game's own commands are tables of the same form.
---@alias wits.Command
---| wits.DespawnCommand
---| wits.SpawnCommand
---| wits.TeleportCommand
---| wits.SetPoseCommand
---| wits.WalkCommand
---| wits.SetComponentCommand
---| wits.RemoveComponentCommand
---| wits.NoiseCommand
---| wits.SetCommand
---| wits.SetRouteCommand
---| wits.SetTeamCommand
---| wits.SetActiveCommand
---| wits.SetTargetCommand
---| wits.SetStateCommand
---| wits.DefineCommand
---| wits.SetDoorCommand
---| wits.SetLightCommand
---| wits.ShootCommand
---| wits.ThrowCommand
---| wits.StimulusCommand
---| wits.AlertCommand
---| wits.ForgetCommand
---| wits.FinishActionCommand
---| wits.SayCommand
---| wits.DamageCommand
---| wits.HealCommand
---| wits.SetPresetCommand
---| wits.SetLeaderCommand
---| wits.SetRelationCommand
---| wits.DefinePresetCommand
---| wits.TunePresetCommand
---| wits.SetScriptCommand
---| wits.JoinSquadCommand
---| wits.LeaveSquadCommand
---| wits.MergeSquadsCommand
---| wits.SetOwnerCommand
---| wits.SetCellsCommand
---| wits.BarkCommand
---| wits.UseAbilityCommand
---| wits.InterruptCommand
---| wits.AddThreatCommand
---| wits.TauntCommand
---| wits.SetClockCommand
---| table

---The NPC becomes fully aware of an entity that it sees.
---@class wits.SpottedEvent
---@field type "spotted"
---@field entity? integer The entity that it happened to
---@field who? integer The perceived entity, if the NPC knows it
---@field position wits.Vector The perceived position

---The NPC loses sight of an entity that it had spotted.
---@class wits.LostEvent
---@field type "lost"
---@field entity? integer The entity that it happened to
---@field who? integer The perceived entity, if the NPC knows it
---@field position wits.Vector The perceived position

---A perception record expires or is removed.
---@class wits.ForgotEvent
---@field type "forgot"
---@field entity? integer The entity that it happened to
---@field who? integer The perceived entity, if the NPC knows it
---@field position wits.Vector The perceived position

---The NPC hears a noise.
---@class wits.HeardEvent
---@field type "heard"
---@field entity? integer The entity that it happened to
---@field kind? string The noise type, such as `footstep`
---@field strength number The loudness at the listener, from 0 to 1
---@field who? integer The perceived entity, if the NPC knows it
---@field position wits.Vector The perceived position

---The NPC's state machine changes state, or the label of its behaviour tree changes.
---@class wits.StateChangedEvent
---@field type "stateChanged"
---@field entity? integer The entity that it happened to
---@field from? string The previous state
---@field to? string The new state
---@field reason? string The reason that the transition or the `setState` command gives, if any

---The entity reaches its goal, or gets as close as earlier arrivals allow.
---@class wits.ArrivedEvent
---@field type "arrived"
---@field entity? integer The entity that it happened to
---@field position wits.Vector The goal

---No path leads to the goal, and the entity stands still. If its behaviour keeps requesting the move, it starts when a
---path opens.
---@class wits.UnreachableEvent
---@field type "unreachable"
---@field entity? integer The entity that it happened to
---@field position wits.Vector The goal
---@field reason? string `start` or `goal` if that end of the move is not on walkable ground, and otherwise `noPath`

---Neither the entity nor any that it is queued behind has made progress for 5 s.
---@class wits.StuckEvent
---@field type "stuck"
---@field entity? integer The entity that it happened to
---@field position wits.Vector Where the entity is

---A behaviour tree or a script emits a custom event.
---@class wits.EmittedEvent
---@field type "emitted"
---@field entity? integer The entity that it happened to
---@field event? string The name of the custom event
---@field payload any The data that was sent with it, or null

---A command cannot be applied, or a changed file is invalid.
---@class wits.RejectedEvent
---@field type "rejected"
---@field entity? integer The entity that it happened to
---@field ticket integer The number of the command's ticket
---@field file string The source file, if it is known
---@field line integer The line in that file, counted from 1, or 0
---@field message string What went wrong

---The entity attacks, shoots, heals, slams, shouts, throws, explodes, extinguishes a hazard or performs a custom
---action.
---@class wits.ActedEvent
---@field type "acted"
---@field entity? integer The entity that it happened to
---@field action? string The name of the action, such as `attack`
---@field target? integer The target of the action, if any

---The entity loses health.
---@class wits.DamagedEvent
---@field type "damaged"
---@field entity? integer The entity that it happened to
---@field by? integer The attacker or healer, if any
---@field amount number The amount of health
---@field damage_type? string The damage type

---The entity is healed.
---@class wits.HealedEvent
---@field type "healed"
---@field entity? integer The entity that it happened to
---@field by? integer The attacker or healer, if any
---@field amount number The amount of health
---@field damage_type? string The damage type

---The entity's health reaches zero.
---@class wits.DiedEvent
---@field type "died"
---@field entity? integer The entity that it happened to
---@field by? integer The attacker or healer, if any
---@field amount number The amount of health
---@field damage_type? string The damage type

---The entity returns to life at its home position.
---@class wits.RespawnedEvent
---@field type "respawned"
---@field entity? integer The entity that it happened to
---@field by? integer The attacker or healer, if any
---@field amount number The amount of health
---@field damage_type? string The damage type

---The entity speaks.
---@class wits.SaidEvent
---@field type "said"
---@field entity? integer The entity that it happened to
---@field text string The spoken text
---@field speech_type? string The category of the speech, or `broadcast` for a script's broadcast
---@field line_id? string The `id` of the bark's line, if it has one

---The NPC asks the game to carry out an action, which the game completes with `finishAction`.
---@class wits.ActionRequestedEvent
---@field type "actionRequested"
---@field entity? integer The entity that it happened to
---@field ticket integer The id of the action, for `finishAction`
---@field action? string The name of the action, such as `attack`
---@field target? integer The target of the action, if any

---A requested action is aborted or times out.
---@class wits.ActionCancelledEvent
---@field type "actionCancelled"
---@field entity? integer The entity that it happened to
---@field ticket integer The id of the action, for `finishAction`
---@field action? string The name of the action, such as `attack`
---@field target? integer The target of the action, if any

---Damage, or a heal with a negative amount, reaches an entity whose health the game manages.
---@class wits.HitEvent
---@field type "hit"
---@field entity? integer The entity that it happened to
---@field by? integer The attacker or healer, if any
---@field amount number The amount of health
---@field damage_type? string The damage type

---A Lua hook fails, or the game's own code throws.
---@class wits.ScriptFailedEvent
---@field type "scriptFailed"
---@field entity? integer The entity that it happened to
---@field file string The source file, if it is known
---@field line integer The line in that file, counted from 1, or 0
---@field message string What went wrong

---A document, preset or script is replaced by a new version.
---@class wits.ReloadedEvent
---@field type "reloaded"
---@field entity? integer The entity that it happened to
---@field file string The source file, if it is known
---@field line integer The line in that file, counted from 1, or 0
---@field message string The name of what was replaced

---The entity is transferred to another peer.
---@class wits.OwnerChangedEvent
---@field type "ownerChanged"
---@field entity? integer The entity that it happened to
---@field peer integer The new owner, or 0 for none

---The NPC has reached a smart object, and starts to use it.
---@class wits.UseStartedEvent
---@field type "useStarted"
---@field entity? integer The entity that it happened to
---@field target? integer The smart object

---The NPC stops using a smart object.
---@class wits.UseEndedEvent
---@field type "useEnded"
---@field entity? integer The entity that it happened to
---@field target? integer The smart object
---@field completed boolean Whether the use took effect, and was not interrupted

---The door opens or closes.
---@class wits.DoorChangedEvent
---@field type "doorChanged"
---@field entity? integer The entity that it happened to
---@field open boolean Whether the door is now open
---@field by? integer Who did it, if the command says

---The light is switched on or off.
---@class wits.LightChangedEvent
---@field type "lightChanged"
---@field entity? integer The entity that it happened to
---@field on boolean Whether the light is now on
---@field by? integer Who did it, if the command says

---The NPC finds a clue.
---@class wits.NoticedEvent
---@field type "noticed"
---@field entity? integer The entity that it happened to
---@field tag? string The kind of clue: `body`, `door`, `light` or `object`
---@field who? integer The perceived entity, if the NPC knows it
---@field position wits.Vector The perceived position

---The entity begins to wind up an ability or a stock attack.
---@class wits.AbilityStartedEvent
---@field type "abilityStarted"
---@field entity? integer The entity that it happened to
---@field action? string The name of the action, such as `attack`
---@field target? integer The target of the action, if any

---A wind-up is cancelled.
---@class wits.AbilityInterruptedEvent
---@field type "abilityInterrupted"
---@field entity? integer The entity that it happened to
---@field action? string The name of the action, such as `attack`
---@field target? integer The target of the action, if any

---The NPC chooses another target.
---@class wits.TargetChangedEvent
---@field type "targetChanged"
---@field entity? integer The entity that it happened to
---@field who? integer The new target, if there is one

---The NPC gives up a fight, and sets off for home.
---@class wits.EvadedEvent
---@field type "evaded"
---@field entity? integer The entity that it happened to

---An event of the world, as `events.subscribe` delivers it.
---@alias wits.WorldEvent
---| wits.SpottedEvent
---| wits.LostEvent
---| wits.ForgotEvent
---| wits.HeardEvent
---| wits.StateChangedEvent
---| wits.ArrivedEvent
---| wits.UnreachableEvent
---| wits.StuckEvent
---| wits.EmittedEvent
---| wits.RejectedEvent
---| wits.ActedEvent
---| wits.DamagedEvent
---| wits.HealedEvent
---| wits.DiedEvent
---| wits.RespawnedEvent
---| wits.SaidEvent
---| wits.ActionRequestedEvent
---| wits.ActionCancelledEvent
---| wits.HitEvent
---| wits.ScriptFailedEvent
---| wits.ReloadedEvent
---| wits.OwnerChangedEvent
---| wits.UseStartedEvent
---| wits.UseEndedEvent
---| wits.DoorChangedEvent
---| wits.LightChangedEvent
---| wits.NoticedEvent
---| wits.AbilityStartedEvent
---| wits.AbilityInterruptedEvent
---| wits.TargetChangedEvent
---| wits.EvadedEvent

---Returns the NPC's entity.
---@return integer
function mind.self() end

---Returns the world time.
---@return number
function mind.now() end

---Returns the position of the NPC's feet.
---@return wits.Vector
function mind.position() end

---Returns the direction that the NPC faces.
---@return number
function mind.yaw() end

---Returns the NPC's home position: where it was spawned.
---@return wits.Vector
function mind.home() end

---Returns the direction that the NPC faced when it was spawned.
---@return number
function mind.home_yaw() end

---Returns the NPC's preset, with its own overrides applied. An entity with no `brain` component has the default
---settings.
---@return table
function mind.preset() end

---Returns one number, boolean, text or vector of the NPC's preset, such as `move.run`, or an empty value.
---@param path string
---@return any
function mind.preset_value(path) end

---Returns the fraction of maximum health, from 0 to 1. It is 1 if the NPC has no health.
---@return number
function mind.health() end

---Returns the time since the NPC last took damage, or nothing if it has taken none in this life.
---@return number?
function mind.since_damage() end

---Returns the points of the NPC's patrol route.
---@return wits.Vector[]
function mind.route() end

---Returns whether the NPC has a patrol route.
---@return boolean
function mind.has_route() end

---Returns the entity with this name, or a null entity. The NPC need not have perceived it.
---@param name string
---@return integer?
function mind.find(name) end

---Returns the NPC's custom component of that name as JSON, or else its preset's block of that name, or else null.
---@param name string
---@return any
function mind.custom_json(name) end

---Merges `changes` into the NPC's custom component of that name. Returns false, and changes nothing, if it has no such
---component or the result is invalid.
---@param name string
---@param changes any
---@return boolean
function mind.set_custom_json(name, changes) end

---Returns the blackboard that the NPC's brain, behaviour tree and state machine share.
---@return wits.BlackboardEntry[]
function mind.blackboard() end

---Returns the value of a key of the NPC's blackboard or its squad's, or an empty value.
---@param key string
---@return any
function mind.get(key) end

---Returns the time since a blackboard key was written, or nothing if it is absent.
---@param key string
---@return number?
function mind.age(key) end

---Writes a blackboard key, which expires after `lifetime` if that is given. An empty value removes the key. It raises
---an error if the blackboard would exceed 256 keys.
---@param key string
---@param value any
---@param lifetime? number
function mind.set(key, value, lifetime) end

---Converts a blackboard value to a position: a vector as it is, a sensed entity to its last known position, and any
---other entity to its true position. Returns nothing for other types, and for an entity that is forgotten or gone.
---@param key string
---@return wits.Vector?
function mind.locate(key) end

---Like `locate`, but returns a whole record for the combat functions. A vector, or an entity that is not sensed, gives
---a record that counts as in sight.
---@param key string
---@return wits.Spot?
function mind.spot_for(key) end

---Returns the NPC's perception records, of which there are at most `memory.spots`.
---@return wits.Spot[]
function mind.spots() end

---Returns `target` if the NPC currently sees or touches it, or else the nearest enemy that it does. An enemy is an
---entity toward which its stance is to attack.
---@return wits.Spot?
function mind.enemy() end

---Returns the enemy that target selection has chosen. With no enemy in view and no recent attacker, it is the
---remembered enemy that was seen last.
---@return wits.Spot?
function mind.target() end

---Returns the point of interest to investigate: an alarming stimulus, or an entity to attack or approach, that has not
---been passed to `deal_with`. Records in view come first, and then the most recent.
---@return wits.Spot?
function mind.lead() end

---Returns the entity to flee from: the nearest one with the stance `flee` that the NPC has seen within 3 s, or else the
---most recent. A hazard counts only while the NPC is inside it.
---@return wits.Spot?
function mind.threat() end

---Returns the NPC's threat table, highest threat first. It is empty if the NPC has none.
---@return wits.ThreatEntry[]
function mind.threat_table() end

---Returns the record of the entity that last damaged the NPC, for as long as the NPC remembers it.
---@return wits.Spot?
function mind.attacker() end

---Returns the NPC's perception record of `who`.
---@param who integer
---@return wits.Spot?
function mind.spot_of(who) end

---Returns the time since the NPC last heard a noise, or nothing if it remembers none.
---@return number?
function mind.since_noise() end

---Marks a perception record as handled, so that `lead` no longer returns it. It returns false if the NPC has no such
---record.
---@param spot wits.Sensed
---@return boolean
function mind.deal_with(spot) end

---Returns up to eight friendly entities within `radius` that have health and are alive, nearest first. They need not be
---perceived. The list is valid until the next call.
---@param radius number
---@return wits.Ally[]
function mind.allies(radius) end

---Returns the true position of the NPC's leader, or nothing if it has none.
---@return wits.Vector?
function mind.leader() end

---Returns the NPC's squad assignment, or nothing if it should act alone. The assigned position follows the target's
---position as this NPC knows it.
---@return wits.Advice?
function mind.advice() end

---Returns the name of the NPC's squad, which is empty if it is in none.
---@return string?
function mind.squad() end

---Returns the NPC's squad role, such as `melee`, `ranged` or `healer`.
---@return string?
function mind.role() end

---Returns a seed that all NPCs of one `group` share, for random choices that they must agree on.
---@return integer
function mind.group_seed() end

---Returns whether a path to `goal` exists for the NPC's body.
---@param goal wits.Vector
---@return boolean
function mind.can_reach(goal) end

---Returns whether the NPC is within `radius` of `goal` horizontally, on the same storey, and with no wall between them.
---@param goal wits.Vector
---@param radius? number 0.5 by default
---@return boolean
function mind.is_at(goal, radius) end

---Returns whether the NPC is within `radius` of `goal`, or of the nearest point to `goal` where its body fits.
---@param goal wits.Vector
---@param radius? number 0.5 by default
---@return boolean
function mind.has_reached(goal, radius) end

---Returns whether the NPC's facing is within 0.02 radians of `yaw`.
---@param yaw number
---@return boolean
function mind.faces(yaw) end

---Returns whether nothing blocks `passage` between the NPC's chest and that of a character standing at `feet`. That
---character is the one that the NPC perceives there, or else 1.8 m tall.
---@param feet wits.Vector
---@param passage? wits.CollisionChannel sight by default
---@return boolean
function mind.has_line_to(feet, passage) end

---Returns whether a character standing at `threat` can see neither the NPC's chest nor its head.
---@param threat wits.Vector
---@return boolean
function mind.is_hidden_from(threat) end

---Returns the radius of the hazard that `spot` records, or nothing if that entity is not a hazard now.
---@param spot wits.Sensed
---@return number?
function mind.hazard_radius(spot) end

---Returns whether the NPC is within `margin` of a hazard that no obstacle shields it from. The hazard need not be
---perceived. Unless `tag` is empty, the hazard must have that tag.
---@param tag string
---@param margin number
---@return boolean
function mind.near_hazard(tag, margin) end

---Returns a random reachable point within `radius` of `centre`, or nothing if none is found. The same seed gives the
---same point. The seed comes from the NPC's `math.random` sequence.
---@param centre wits.Vector
---@param radius number
---@return wits.Vector?
function mind.random_point_near(centre, radius) end

---Returns a reachable point up to about `distance` away that is further from `threat`, in a direction at most `widest`
---degrees from directly away, or nothing. Like `cover_from` and `firing_point`, it keeps to the NPC's territory and out
---of the areas that it fears.
---@param threat wits.Vector
---@param distance number
---@param widest? number 90 by default
---@return wits.Vector?
function mind.flee_point(threat, distance, widest) end

---Returns a reachable point within `radius` that a character standing at `threat` cannot see, or nothing. It samples 48
---points in four rings, nearest first. Within 2 s of being hurt, the NPC needs cover that also stops shots, and samples
---192 more. Unlike `cover_at`, it counts only places that hide a standing body.
---@param threat wits.Vector
---@param radius? number 12 by default
---@return wits.Vector?
function mind.cover_from(threat, radius) end

---Returns a reachable point within `radius` from which `spot` is in range and the line of fire is clear, or nothing. It
---samples 48 points around the NPC, nearest first, and then 12 around `spot`.
---@param spot wits.Sensed
---@param radius? number 30 by default
---@return wits.Vector?
function mind.firing_point(spot, radius) end

---Returns the distance between the centres of the NPC and of `spot`'s entity when their bodies touch.
---@param spot wits.Sensed
---@return number?
function mind.contact_distance(spot) end

---Returns the distance between centres within which the NPC can strike `spot`: its `combat.reach`, or 0.5 m more than
---`contact_distance` if that is longer.
---@param spot wits.Sensed
---@return number?
function mind.melee_range(spot) end

---Returns whether `spot` is within `melee_range` plus `margin`, and a part of it is exposed to a blow.
---@param spot wits.Sensed
---@param margin? number
---@return boolean
function mind.in_reach(spot, margin) end

---Returns whether the NPC can attack `spot` from here, or from a place in its territory that it can walk to. An NPC
---whose brain shoots or heals, and never strikes, needs a line of fire; any other needs to get in reach. For the
---current target, the result is up to 0.5 s old.
---@param spot wits.Sensed
---@return boolean
function mind.can_engage(spot) end

---Tests whether the NPC could hit `spot` with a shot from where it stands, at any range.
---@param spot wits.Sensed
---@return wits.LineOfFire
function mind.line_of_fire(spot) end

---Returns the point to shoot at: the first exposed one of the target's chest, head and legs, led by its velocity in
---proportion to the NPC's `aimSkill`.
---@param spot wits.Sensed
---@return wits.Vector?
function mind.aim_point(spot) end

---Returns whether the NPC has a target, and its `reactionTime` has passed since it acquired that target.
---@return boolean
function mind.has_reacted() end

---Returns true until the attack cooldown has ended.
---@return boolean
function mind.on_cooldown() end

---Returns whether `has_reacted` is true and the attack cooldown has ended.
---@return boolean
function mind.ready_to_strike() end

---Like `ready_to_strike`, with a seeded random extra delay so that shots are not evenly spaced.
---@return boolean
function mind.ready_to_shoot() end

---Returns the ability that `use_ability` would start or continue now, or an empty name.
---@param name? string
---@param target? integer
---@return string?
function mind.ready_ability(name, target) end

---Finds a path to `goal`, follows it, and returns the status of the move. Call it on every tick, with a new goal if
---that moves. A goal outside the NPC's territory is clamped to it. If the goal is not finite or the gait is invalid,
---the NPC stops and the result is `unreachable`. While the NPC steps out of a hazard, this and the other movement
---functions wait, and the result is `walking`. The NPC keeps moving between hook calls.
---@param goal wits.Vector
---@param speed? "walk"|"run"|number walk by default
---@param radius? number 0.5 by default
---@return wits.MoveStatus
function mind.move_to(goal, speed, radius) end

---Like `move_to`, for staying near a moving goal. While the goal is within the arrival radius, the NPC stands still and
---the result is `arrived`. No `arrived` event fires. The NPC keeps moving between hook calls.
---@param goal wits.Vector
---@param speed? "walk"|"run"|number walk by default
---@param radius? number 2 by default
---@return wits.MoveStatus
function mind.follow(goal, speed, radius) end

---Continues along the patrol route, and waits for the preset's `patrol.wait` at each waypoint. Call it on every tick.
---It does nothing if the NPC has no route, or if the gait is invalid.
---@param speed? "walk"|"run"|number walk by default
function mind.patrol(speed) end

---Makes the nearest reachable waypoint the next one of the patrol, and returns it, or nothing if there is none.
---@return wits.Vector?
function mind.rejoin_route() end

---Fires an `unreachable` event for a goal that the NPC will not try to move to. Repeated calls for one goal fire one
---event.
---@param goal wits.Vector
function mind.report_unreachable(goal) end

---Moves at `velocity`, in metres per second, without pathfinding.
---@param velocity wits.Vector
function mind.steer(velocity) end

---Cancels the current move or steering.
function mind.stop() end

---Turns toward `point`, and holds the resulting yaw even while moving. It also accepts a yaw.
---@param point wits.Vector|number
function mind.face(point) end

---Turns toward `yaw` at the NPC's turn rate, and holds that facing even while moving.
---@param yaw number
function mind.face_yaw(yaw) end

---Cancels `face`, so that the NPC faces its direction of movement again.
function mind.face_ahead() end

---Asks the game to carry out an action. Call it on every tick before an attack, until it stops returning `running`.
---With `actedBy: host`, the first call fires `actionRequested`, and the result is `running` until the game sends
---`finishAction` or `actionTimeout` passes. Otherwise it succeeds immediately.
---@param action string
---@param target? integer
---@return wits.NodeStatus
function mind.request(action, target) end

---Performs an action that the game defines: calls `request`, and fires an `acted` event when that succeeds.
---@param action string
---@param target? integer
---@return wits.NodeStatus
function mind.perform(action, target) end

---Uses the preset's ability `name`, or else the best that is ready, on `target` or else on whom the ability's rule
---chooses. Call it on every tick, until it stops returning `running`. It fails if nothing is ready with a target in
---range, or if the wind-up is interrupted.
---@param name? string
---@param target? integer
---@return wits.NodeStatus
function mind.use_ability(name, target) end

---Telegraphs an attack that the node times itself, so that it can be seen, dodged and interrupted as an ability can.
---`radius` is that of the circle around the NPC that it will hit, if any. Call it on every tick of the wind-up. Returns
---false if that has been interrupted.
---@param action string
---@param remaining number
---@param target? integer
---@param radius? number
---@return boolean
function mind.wind_up(action, remaining, target, radius) end

---Makes a melee attack and starts the attack cooldown. The attack misses if the target is out of reach or behind an
---obstacle when damage is applied. It returns false if the NPC has no such record.
---@param spot wits.Sensed
---@return boolean
function mind.attack(spot) end

---Fires at `aim_point`, with the spread of the NPC's `aimAccuracy`, and starts the attack cooldown. A hitscan shot also
---makes a `gunshot` noise. It returns false if the NPC has no such record.
---@param spot wits.Sensed
---@return boolean
function mind.shoot(spot) end

---Heals `ally` by the preset's `combat.heal` if it is in range, and starts the attack cooldown.
---@param ally integer
function mind.heal(ally) end

---Damages every other entity within `radius` that no obstacle shields, and starts the attack cooldown. Friendly
---entities are spared unless `friendlyFire` is on.
---@param radius number
---@param damage number
function mind.slam(radius, damage) end

---Deals `explosion` damage as `slam` does, makes an `explosion` noise and kills the NPC. An NPC with no health is
---despawned.
---@param radius number
---@param damage number
function mind.explode(radius, damage) end

---Makes an alarming `shout` noise.
function mind.shout() end

---Puts out a hazard if it is within reach, and marks its record as handled in either case. It returns false if the NPC
---has no such record.
---@param hazard wits.Sensed
---@return boolean
function mind.extinguish(hazard) end

---Reserves the free slot with the shortest path, among the smart objects with `tag` that lie within `within`, or else
---of `smartObject` if that is given. It fails if there is none. Claims are settled after all NPCs have ticked, so the
---result is `running` until the next tick. A claim that is neither repeated nor taken up by `use` lapses after a
---second.
---@param tag string
---@param within? number 30 by default
---@param smart_object? integer
---@return wits.NodeStatus
function mind.claim(tag, within, smart_object) end

---Claims a slot as `claim` does, walks there at `speed` or else at the preset's `move.walk`, and uses the object. Call
---it on every tick, until it stops returning `running`. The slot is released when the node finishes or is aborted. With
---`hold` it never succeeds: the use repeats if the object has `seconds` or a `tree`, and otherwise does not end.
---@param tag string
---@param within? number 30 by default
---@param smart_object? integer
---@param speed? number
---@param hold? boolean
---@return wits.NodeStatus
function mind.use(tag, within, smart_object, speed, hold) end

---Interrupts `use`, and releases its slot. A node need not call it.
function mind.stop_using() end

---Puts the door or the light that `clue` records back as it was. Returns false if it is as it was, is out of reach, or
---is a door that the NPC may not work.
---@param clue wits.Sensed
---@return boolean
function mind.restore_clue(clue) end

---Takes part in the search of the NPC's squad, and returns where to look next. Call it on every tick. Returns nothing
---once little is left to search, or if the NPC is in no squad or its preset sets `search.spots` or `search.radius`.
---@return wits.SearchGoal?
function mind.search_goal() end

---Asks a position query. Call it on every tick, until it stops returning `running`: queries run after all NPCs have
---ticked, within `queryBudget`. With `claim`, the best point replaces the NPC's claimed one, and no ally's query
---chooses a point there.
---@param query table
---@param claim? boolean
---@return wits.QueryResult
function mind.query(query, claim) end

---Returns the point that the NPC has claimed, or nothing. A claim lapses once the NPC is neither within 3 m of the
---point nor on its way there.
---@return wits.Vector?
function mind.claimed_point() end

---Returns the cover that the NPC would have at `point` from the shots of a character at `threat`, or nothing.
---@param point wits.Vector
---@param threat wits.Vector
---@return wits.Cover?
function mind.cover_at(point, threat) end

---Crouches or stands up. A crouching body is 0.55 times as high for sight and shots. The NPC stands up by itself to
---move or to attack.
---@param down? boolean true by default
function mind.crouch(down) end

---Returns the time since an enemy's shot hit the NPC or its cover, or passed within 1.5 m. Returns nothing after 10 s.
---@return number?
function mind.since_shot_at() end

---Takes or keeps one of the squad's tokens, and returns whether the NPC has it. An NPC with no squad always has. Call
---it on every tick: the token is released when the node finishes or is aborted, or stops asking. Do not call it from a
---node type that is marked as thread-safe.
---@param name string
---@return boolean
function mind.take_token(name) end

---Gives a token back. Nobody can take it until `delay` has passed. Do not call it from a node type that is marked as
---thread-safe.
---@param name string
---@param delay? number
function mind.release_token(name, delay) end

---Moves to the NPC's place in its squad's formation. Call it on every tick. Returns false, and does nothing, if the NPC
---has no place, as the leader has none.
---@return boolean
function mind.keep_formation() end

---Returns the time on the clock, in hours after midnight.
---@return number
function mind.time_of_day() end

---Does what the preset's `schedule` says, walking at `speed` or else at the preset's `move.walk`. Call it on every
---tick. It is `running`, or fails in free time and while no object is free.
---@param speed? number
---@return wits.NodeStatus
function mind.follow_schedule(speed) end

---Returns the `label` of the schedule's entry that the NPC is following, or an empty name.
---@return string?
function mind.activity() end

---Returns the level of one of the preset's `needs`, from 0 to 1. It is 0 for a need that the NPC does not have.
---@param name string
---@return number
function mind.need(name) end

---Returns the free smart object that best satisfies the needs that have reached their `threshold`, by urgency and
---distance. Returns a null entity if there is none, or during a `strict` entry of the schedule.
---@param within? number 50 by default
---@return integer?
function mind.object_for_needs(within) end

---Shows that the NPC would stop to talk with one that it meets. Call it on every tick. It fails until the NPC has a
---partner, is `running` while the two talk, and succeeds as they part.
---@return wits.NodeStatus
function mind.converse() end

---Fires a `said` event with `text`. It is the same as `ai.say`.
---@param text string
---@return boolean
function mind.say(text) end

---Fires an `emitted` event with a custom name and payload. In C++, a node calls `Tick::observer`.
---@param name string
---@param payload? any
function mind.emit(name, payload) end

---Sets the multiplier for the damage of one type that the NPC takes from now on. It does nothing if the NPC has no
---health, or if `multiplier` is not between 0 and 1,000,000.
---@param damage_type string
---@param multiplier number
function mind.resist(damage_type, multiplier) end

---Queues a command, which must not have `at`. It is applied near the end of the current step, after all NPCs have been
---ticked and moved and damage has been resolved, so a node can safely despawn its own NPC or replace its brain. A
---command that is sent later than that waits for the next step. It raises an error if the command is malformed, or is a
---`define` from a script that is not trusted.
---@param command wits.Command
function mind.send(command) end

---Sets the `state` of the NPC's status, overriding that of its behaviour. An empty name removes the override. It does
---nothing for an entity with no `brain` component.
---@param state string
function mind.show_state(state) end

---Sets the `phase` of the NPC's status, such as the phase of a boss fight.
---@param phase integer
function mind.show_phase(phase) end

---Sets the `pose` of the NPC's status: a hint for animation, such as `wind_up`.
---@param pose? string
function mind.show_pose(pose) end

---Sets the aim point of the NPC's status. Nil clears it.
---@param point? wits.Vector
function mind.show_aim(point) end

---Clears the aim point of the NPC's status.
function mind.clear_aim() end

---Returns the world time, which is the sum of the lengths of all steps.
---@return number
function world.now() end

---Returns the number of steps that have advanced time.
---@return integer
function world.steps() end

---Returns profiling figures for the last step.
---@return wits.StepStats
function world.stats() end

---Returns the entity with this name, or a null entity if there is none. C returns `WITS_STALE` instead.
---@param name string
---@return integer?
function world.find(name) end

---Returns all entities, in the order in which they were spawned.
---@return integer[]
function world.entities() end

---Returns the name of an entity that exists or was despawned recently, or else an empty string.
---@param entity integer
---@return string
function world.name(entity) end

---Returns the pose of every entity that has a body.
---@return wits.Body[]
function world.bodies() end

---Returns an entity's pose, or nothing if the entity does not exist.
---@param entity integer
---@return wits.Body?
function world.body(entity) end

---Returns an entity's status, for animation and display.
---@param entity integer
---@return wits.Bearing
function world.bearing(entity) end

---Returns an entity's perception records, of which there are at most `memory.spots`.
---@param entity integer
---@return wits.Spot[]
function world.spots(entity) end

---Returns an NPC's threat table, highest threat first. It is empty if the NPC has none.
---@param entity integer
---@return wits.ThreatEntry[]
function world.threat_table(entity) end

---Returns a copy of an entity's blackboard. Send a `set` command to change the original.
---@param entity integer
---@return wits.BlackboardEntry[]
function world.blackboard(entity) end

---Returns the value of one key of an entity's blackboard, or an empty value.
---@param entity integer
---@param key string
---@return any
function world.blackboard_value(entity, key) end

---Returns the entity's custom component of that name as JSON, or else its preset's block of that name, or else null.
---@param entity integer
---@param name string
---@return any
function world.custom_json(entity, name) end

---Returns the last status of every node of an entity's brain, state machine or behaviour tree, in depth-first order.
---@param entity integer
---@return wits.NodeReport[]
function world.tree_report(entity) end

---Returns the keys that a preset and its bases set, or null if there is no such preset.
---@param name string
---@return any
function world.preset(name) end

---Finds a path for a body of that radius, through the game's `routes` callback if there is one. The search does not
---count against the step's pathfinding budget.
---@param from wits.Vector
---@param to wits.Vector
---@param radius? number 0.4 by default
---@return wits.Path
function world.find_path(from, to, radius) end

---Casts a ray, and returns whether nothing that blocks `passage` lies between the two points. Between steps it tests
---the level's own walls, and does not call the game's `rays`.
---@param from wits.Vector
---@param to wits.Vector
---@param passage? wits.CollisionChannel sight by default
---@return boolean
function world.clear(from, to, passage) end

---Returns the brightness at a point, from 0 (dark) to 1 (fully lit). Between steps it uses the scene's own lights, and
---does not call the game's `light`.
---@param point wits.Vector
---@return number
function world.light_at(point) end

---Runs each sight test of `watcher` against `target`, and returns the results.
---@param watcher integer
---@param target integer
---@return wits.SightReport
function world.explain_sight(watcher, target) end

---Runs a position query at once, with what an NPC knows, and returns the best point if there is one. With `all`, it
---tests every point and returns them from the best to the worst, each with why it lost. It claims nothing, and does not
---count against the step's budget.
---@param entity integer
---@param query table
---@param all? boolean
---@return wits.QueryPoint[]
function world.run_query(entity, query, all) end

---Returns the time on the clock, in hours after midnight.
---@return number
function world.time_of_day() end

-- END GENERATED declarations
