-- Notes what it hears in a book that refers to itself, and counts that in its durable memory.

---@class ScribeState
---@field book? { lines: string[], ink: number, open: boolean, self: table }

---@type wits.Brain
local scribe = { id = "scribe", default_tick_ms = 300, perception_range = 12, hearing_range = 12 }

---@param state ScribeState
function scribe.think(_, state)
  state.book = state.book or { lines = {}, ink = 0.5, open = true }
  state.book.self = state.book
end

---@param state ScribeState
function scribe.on_speech_heard(ctx, state, event)
  if not event.speaker_is_player then return end
  scribe.think(ctx, state)
  local book = state.book.self
  table.insert(book.lines, event.text)
  memory.set("lines", (memory.get("lines") or 0) + 1)
  memory.set("last", event.text)
  memory.set("ink", book.ink)
  memory.set("open", book.open)
  ai.say(("%s (%d, %s)"):format(table.concat(book.lines, ", "), memory.get("lines"), book.ink))
end

---@param state ScribeState
function scribe.on_mobile_moved(_, state)
  if state.book then state.book.open = true end
end

return scribe
