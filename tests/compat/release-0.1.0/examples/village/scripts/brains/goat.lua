-- Grazes near home, a tile at a time, and shies away from players.

---@class GoatState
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
  local player = player_near(ctx)
  if player and not state.startled then ai.say("Meh-eh-eh!") end
  state.startled = player ~= nil
  if not player then
    ai.patrol()
    return math.random(800, 2500)
  end
  if not ai.move_away(player.id) then ai.patrol() end
  return 300
end

---Thinks again as soon as anyone comes close.
function goat.on_mobile_entered_range()
  return 0
end

return goat
