local speaker = { id = "speaker", default_tick_ms = 500, perception_range = 4, hearing_range = 4 }

function speaker.think()
  local _, message = pcall(error, "an error", 0)
  ai.say("The brain runs " .. _VERSION .. " and catches " .. message)
end

return speaker
