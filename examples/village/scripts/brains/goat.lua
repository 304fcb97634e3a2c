-- Grazes near home, a tile at a time, and shies away from players.

local shelter = require("shelter")

---@class GoatState: ShelterState
---@field startled? boolean

---@type wits.Brain
local goat = {
  id = "goat",
  default_tick_ms = 1000,
  perception_range = 3,
  hearing_range = 0,
}

---@param ctx wits.Context
---@return wits.Mobile?
local function player_near(ctx)
  for _, other in ipairs(ctx.nearby) do
    if other.is_player then return other end
  end
end

---@param state GoatState
function goat.think(ctx, state)
  if shelter.seek(state) then return 200 end
  local player, was_startled = player_near(ctx), state.startled
  if player and not was_startled then ai.say("Meh-eh-eh!") end
  state.startled = player ~= nil
  if not player then
    -- It keeps its distance for a while, or it would step straight back.
    if was_startled then return 4000 end
    ai.patrol()
    return math.random(800, 2500)
  end
  ai.move_away(player.id)
  return 300
end

---Thinks again as soon as anyone comes close.
function goat.on_mobile_entered_range()
  return 0
end

function goat.on_attacked()
  return 0
end

return goat
