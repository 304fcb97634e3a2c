-- Repeats what it has heard, from its state, and how often, from its durable memory.

---@type wits.Brain
local farmer = { id = "farmer", default_tick_ms = 300, perception_range = 12, hearing_range = 12 }

function farmer.think() end

---@param state { heard?: string }
function farmer.on_speech_heard(_, state, event)
  if not event.speaker_is_player then return end
  state.heard = state.heard and state.heard .. ", " .. event.text or event.text
  memory.set("lines", (memory.get("lines") or 0) + 1)
  ai.say(("%s (%d)"):format(state.heard, memory.get("lines")))
end

return farmer
