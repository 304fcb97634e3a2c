-- Walks its route, and fights what it sees. It uses `mind`, so it knows only what its preset's senses tell it.

---@class WatchmanState
---@field stop? integer The stop of its route that it is walking to
---@field challenged? integer Whom it last shouted at

---@type wits.Brain
local watchman = {
  id = "watchman",
  default_tick_ms = 200,
  perception_range = 0,
  hearing_range = 0,
}

---@param state WatchmanState
---@param enemy wits.Spot
local function fight(state, enemy)
  mind.show_state("fight")
  if state.challenged ~= enemy.who then
    state.challenged = enemy.who
    ai.say("Stop, thief!")
  end
  mind.move_to(enemy.position, "run", 1)
  if mind.in_reach(enemy) and mind.ready_to_strike() then mind.attack(enemy) end
end

---@param lead wits.Spot
local function investigate(lead)
  mind.show_state("investigate")
  if mind.move_to(lead.position, "walk", 1) ~= "walking" then mind.deal_with(lead) end
end

---@param state WatchmanState
local function walk_route(state)
  mind.show_state("patrol")
  local route = mind.route()
  state.stop = state.stop or 1
  if mind.move_to(route[state.stop] or mind.home()) ~= "walking" then
    state.stop = state.stop < #route and state.stop + 1 or 1
  end
end

---@param state WatchmanState
function watchman.think(_, state)
  local enemy, lead = mind.enemy(), mind.lead()
  if enemy then
    fight(state, enemy)
  elseif lead then
    investigate(lead)
  else
    walk_route(state)
  end
end

return watchman
