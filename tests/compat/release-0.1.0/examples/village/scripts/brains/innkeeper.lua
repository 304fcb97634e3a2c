-- Greets guests, and remembers them. Run twice with `--memory inn.db`, and it knows them the second time.

---@class InnkeeperState
---@field greeted? table<integer, boolean> Who has been greeted since they came in, by id

---@type wits.Brain
local innkeeper = {
  id = "innkeeper",
  default_tick_ms = 2000,
  perception_range = 4,
  hearing_range = 5,
}

---Names outlast a restart, and ids do not.
---@param name string
---@return integer visits This one included
local function count_visit(name)
  local key = "visits:" .. name
  local visits = (memory.get(key) or 0) + 1
  memory.set(key, visits)
  return visits
end

---@param state InnkeeperState
function innkeeper.on_speech_heard(_, state, event)
  if not event.speaker_is_player then return end
  state.greeted = state.greeted or {}
  if state.greeted[event.speaker_id] then
    ai.say(event.text:lower():find("room", 1, true) and "Upstairs, first on the left." or "Is that so?")
    return
  end
  state.greeted[event.speaker_id] = true
  local name = event.speaker_name or "stranger"
  local visits = count_visit(name)
  ai.say(visits == 1 and "A new face! Welcome, " .. name .. "." or ("Welcome back, %s. Visit %d."):format(name, visits))
end

---@param state InnkeeperState
function innkeeper.on_mobile_left_range(_, state, event)
  if not (state.greeted and state.greeted[event.mobile_id]) then return end
  state.greeted[event.mobile_id] = nil
  ai.say("Safe travels.")
end

function innkeeper.think()
  ai.return_home()
end

return innkeeper
