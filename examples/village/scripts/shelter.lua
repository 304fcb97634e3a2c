-- Makes an NPC that is attacked run for cover, and stay there for a while.

---@class ShelterState
---@field shelter? wits.Vector The place that it runs to

local shelter = {}

---Call it first in `think`.
---@param state ShelterState
---@return boolean busy Whether the NPC is running or hiding
function shelter.seek(state)
  local attacker = mind.attacker()
  if not attacker or attacker.age > 8 then
    if state.shelter then mind.stop() end
    state.shelter = nil
    return false
  end
  if not state.shelter or (mind.move_to(state.shelter, "run", 0.1) ~= "walking" and attacker.age < 0.5) then
    local from = attacker.position
    state.shelter = mind.cover_from(from, 24) or mind.flee_point(from, 10, 180) or mind.position()
    mind.move_to(state.shelter, "run", 0.1)
  end
  return true
end

return shelter
