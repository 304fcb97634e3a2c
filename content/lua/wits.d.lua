---@meta
-- What a Wits script can use, for the Lua language server. Name this file's folder in `workspace.library`.

---Whole tiles: `x` is the column, `y` the row (north is -y) and `z` the height.
---@class wits.Tile
---@field x integer
---@field y integer
---@field z integer

---@class wits.Mobile
---@field id integer Never reused
---@field name string
---@field is_player boolean
---@field map_id integer Always 0: a world is one map
---@field position wits.Tile
---@field hits integer
---@field hits_max integer
---@field hits_percent integer
---@field warmode boolean
---@field combatant_id? integer
---@field criminal boolean Its blackboard's `criminal`
---@field kills integer Its blackboard's `kills`

---It belongs to one call. Keep its fields if you need them later, and not the table itself.
---@class wits.Context
---@field now_ms integer World time, plus the host's epoch
---@field self wits.Mobile
---@field home { map_id: integer, position: wits.Tile }
---@field nearby wits.Mobile[] The others within `perception_range`, in the order of their ids

---@class wits.Event
---@field type string

---@class wits.Death: wits.Event
---@field killer_id? integer

---@class wits.Attack: wits.Event
---@field attacker_id? integer

---@class wits.Damage: wits.Attack
---@field amount number

---@class wits.Speech: wits.Event
---@field speaker_id integer
---@field speaker_name? string
---@field speaker_is_player boolean
---@field speech_type string
---@field text string

---@class wits.Movement: wits.Event
---@field mobile_id integer
---@field mobile_name? string
---@field mobile_is_player boolean
---@field from_position? wits.Tile Nil for one that has just appeared
---@field to_position? wits.Tile Nil for one that is gone

---What a brain's file returns. `state` is the character's own table. A hook may return the milliseconds to the next
---`think`.
---@class wits.Brain
---@field id string The file's name, without `.lua`
---@field default_tick_ms integer
---@field perception_range integer From 0 to 64 tiles; bounds `ctx.nearby` and the range hooks
---@field hearing_range integer From 0 to 64 tiles
---@field think? fun(ctx: wits.Context, state: table): number? Required, though it may be added after the table is made
---@field on_activate? fun(ctx: wits.Context, state: table, event: wits.Event): number?
---@field on_deactivate? fun(ctx: wits.Context, state: table, event: wits.Event): number?
---@field on_death? fun(ctx: wits.Context, state: table, event: wits.Death): number?
---@field on_attacked? fun(ctx: wits.Context, state: table, event: wits.Attack): number?
---@field on_damage? fun(ctx: wits.Context, state: table, event: wits.Damage): number?
---@field on_speech_heard? fun(ctx: wits.Context, state: table, event: wits.Speech): number?
---@field on_mobile_entered_range? fun(ctx: wits.Context, state: table, event: wits.Movement): number?
---@field on_mobile_left_range? fun(ctx: wits.Context, state: table, event: wits.Movement): number?
---@field on_mobile_moved? fun(ctx: wits.Context, state: table, event: wits.Movement): number?

---Metres, with Y up.
---@class wits.Vector
---@field x number
---@field y number
---@field z number

---One thing that a character has sensed.
---@class wits.Spot
---@field who? integer Nil for a noise whose maker is unknown
---@field position wits.Vector
---@field velocity wits.Vector
---@field source string `sight`, `glimpse`, `told`, `sound`, `touch`, or a game's own sense
---@field age number Seconds
---@field strength number From 0 to 1
---@field awareness number From 0 to 1
---@field relation "hostile"|"neutral"|"friendly"
---@field stance "attack"|"flee"|"ignore"|"approach"
---@field in_sight boolean
---@field present boolean
---@field attacker boolean
---@field dead boolean
---@field player boolean
---@field hazard boolean
---@field alarming boolean
---@field dealt_with boolean

---@class wits.Ally
---@field id integer
---@field position wits.Vector
---@field velocity wits.Vector
---@field health number From 0 to 1
---@field same_group boolean

---@class wits.Advice
---@field target? integer
---@field position wits.Vector
---@field may_attack boolean

---@alias wits.Sensed wits.Spot|integer A spot, or the id of someone that the character has a spot of
---@alias wits.Status "success"|"failure"|"running"
---@alias wits.Progress "idle"|"walking"|"arrived"|"unreachable"|"stuck"
---@alias wits.Memory boolean|number|string

---Acts as the character whose hook is running. A move is one tile, at once and with no route.
ai = {}

---Carries 15 tiles. False if the text is blank or over 128 characters.
---@param text string
---@return boolean
function ai.say(text) end

---`north`, `northeast`, `north_east` or `ne`, and so on, in any case.
---@param direction string
---@return boolean
function ai.step(direction) end

---@param x integer
---@param y integer
---@return boolean
function ai.move_to(x, y) end

---The id must be in `ctx.nearby`.
---@param id integer
---@return boolean
function ai.move_toward(id) end

---@param id integer
---@return boolean
function ai.move_away(id) end

---@return boolean
function ai.return_home() end

---A random step, within 8 tiles of home.
---@return boolean
function ai.patrol() end

---Sets its combatant and war mode, and deals no damage.
---@param id integer
---@return boolean
function ai.engage(id) end

---@return boolean
function ai.clear_target() end

---Lasts through restarts and changes of brain. It is kept under the character's name.
memory = {}

---@param key string
---@return wits.Memory?
function memory.get(key) end

---False past 128 keys, 64 characters a key or 256 a string, and for a character with no name.
---@param key string
---@param value wits.Memory
---@return boolean
function memory.set(key, value) end

---False if there was no such key.
---@param key string
---@return boolean
function memory.delete(key) end

---@return table<string, wits.Memory>
function memory.all() end

mobile = {}

---Anyone, however far. Nil for one that is gone.
---@param id integer
---@return wits.Mobile?
function mobile.get(id) end

chat = {}

---`ai.say`, as anyone.
---@param id integer
---@param text string
---@return boolean
function chat.say(id, text) end

---A `said` event with no speaker, for the game to show. No brain hears it.
---@param text string
---@return boolean
function chat.broadcast(text) end

---`{0}` in a message stands for the first value after it, and so on.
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

events = {}

---Calls the handler for each of the world's events of that type, or that is emitted under that name. Subscribe at the
---top of the file: a subscription that a hook makes is not saved.
---@param name string
---@param handler fun(event: table)
---@return boolean
function events.subscribe(name, handler) end

---What the character has sensed, and what its body can do. Yaw is in radians, and 0 faces +Z.
mind = {}

---@return integer
function mind.self() end

---Seconds of world time.
---@return number
function mind.now() end

---@return wits.Vector
function mind.position() end

---@return number
function mind.yaw() end

---@return wits.Vector
function mind.home() end

---@return number
function mind.home_yaw() end

---A copy of its settings, spelt as in a preset file.
---@return table
function mind.preset() end

---From 0 to 1.
---@return number
function mind.health() end

---@return wits.Vector[]
function mind.route() end

---@return wits.Spot[]
function mind.spots() end

---The nearest enemy in plain sight or in touch.
---@return wits.Spot?
function mind.enemy() end

---That, or else the enemy that it saw last.
---@return wits.Spot?
function mind.target() end

---The freshest sign of an enemy that it has not dealt with.
---@return wits.Spot?
function mind.lead() end

---Someone that it means to flee from.
---@return wits.Spot?
function mind.threat() end

---@return wits.Spot?
function mind.attacker() end

---@param id integer
---@return wits.Spot?
function mind.spot_of(id) end

---Seconds.
---@return number?
function mind.since_noise() end

---The nearest eight.
---@param radius number
---@return wits.Ally[]
function mind.allies(radius) end

---@return wits.Vector?
function mind.leader() end

---What its squad suggests.
---@return wits.Advice?
function mind.advice() end

---@return string?
function mind.squad() end

---@return string?
function mind.role() end

---Reads its blackboard. An entity is given as its id.
---@param key string
---@return any
function mind.get(key) end

---Writes its blackboard, for that long if `seconds` is given. Nil removes the key.
---@param key string
---@param value boolean|number|string|wits.Vector|wits.Spot|nil
---@param seconds? number
function mind.set(key, value, seconds) end

---Where the position or the entity under a key is.
---@param key string
---@return wits.Vector?
function mind.locate(key) end

---@param goal wits.Vector
---@return boolean
function mind.can_reach(goal) end

---@param goal wits.Vector
---@param radius? number
---@return boolean
function mind.is_at(goal, radius) end

---Whether it is at the goal, or as near to it as its body fits.
---@param goal wits.Vector
---@param radius? number
---@return boolean
function mind.has_reached(goal, radius) end

---@param yaw number
---@return boolean
function mind.faces(yaw) end

---@param spot wits.Sensed
---@param margin? number
---@return boolean
function mind.in_reach(spot, margin) end

---@param centre wits.Vector
---@param radius number
---@return wits.Vector?
function mind.random_point_near(centre, radius) end

---@param threat wits.Vector
---@param distance number
---@param widest? number
---@return wits.Vector?
function mind.flee_point(threat, distance, widest) end

---@param threat wits.Vector
---@param radius? number
---@return wits.Vector?
function mind.cover_from(threat, radius) end

---@param spot wits.Sensed
---@return wits.Vector?
function mind.aim_point(spot) end

---@return boolean
function mind.has_reacted() end

---@return boolean
function mind.ready_to_strike() end

---@return boolean
function mind.ready_to_shoot() end

---@param feet wits.Vector
---@param passage? "walk"|"sight"|"shot"|"light"|"sound"
---@return boolean
function mind.has_line_to(feet, passage) end

---Routes it there. It walks on between thinks, and stops `radius` short.
---@param goal wits.Vector
---@param speed? "walk"|"run"|number
---@param radius? number
---@return wits.Progress
function mind.move_to(goal, speed, radius) end

---The same for keeping near another: it stands, and answers "arrived", while it is within `radius`.
---@param goal wits.Vector
---@param speed? "walk"|"run"|number
---@param radius? number 2 by default
---@return wits.Progress
function mind.follow(goal, speed, radius) end

---@param velocity wits.Vector
function mind.steer(velocity) end

function mind.stop() end

---A point or a yaw, which it holds until `face_ahead`.
---@param toward wits.Vector|number
function mind.face(toward) end

function mind.face_ahead() end

---@param spot wits.Sensed
---@return boolean
function mind.deal_with(spot) end

---With `actedBy: host`, asks the game and runs until it answers; otherwise succeeds at once.
---@param action string
---@param target? integer
---@return wits.Status
function mind.request(action, target) end

---`request`, and then an `acted` event.
---@param action string
---@param target? integer
---@return wits.Status
function mind.perform(action, target) end

---False if it has no such spot. Ask `ready_to_strike` first.
---@param spot wits.Sensed
---@return boolean
function mind.attack(spot) end

---@param spot wits.Sensed
---@return boolean
function mind.shoot(spot) end

---@param id integer
function mind.heal(id) end

---@param radius number
---@param damage number
function mind.slam(radius, damage) end

---@param radius number
---@param damage number
function mind.explode(radius, damage) end

function mind.shout() end

---@param hazard wits.Sensed
---@return boolean
function mind.extinguish(hazard) end

---The same as `ai.say`.
---@param text string
---@return boolean
function mind.say(text) end

---@param damage_type string
---@param multiplier number
function mind.resist(damage_type, multiplier) end

---@param state string
function mind.show_state(state) end

---@param phase integer
function mind.show_phase(phase) end

---@param pose? string
function mind.show_pose(pose) end

---@param point? wits.Vector
function mind.show_aim(point) end

---Fires an `emitted` event.
---@param name string
---@param payload? any
function mind.emit(name, payload) end

---A command as in a command file, such as `{ ["do"] = "despawn", entity = mind.self() }`.
---@param command table
function mind.send(command) end
