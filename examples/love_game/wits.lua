-- A small wrapper of Wits' C API for LuaJIT. It reads the declarations from wits.h, so it needs no generated code.
local ffi = require("ffi")

-- A shipped game has wits.h and the library in its own folder. Two environment variables can name other places.
local folder = love.filesystem.getSource()
local libraryName = ({ Windows = "wits.dll", OSX = "libwits.dylib" })[ffi.os] or "libwits.so"
local header = assert(io.open(os.getenv("WITS_HEADER") or folder .. "/wits.h")):read("*a")
ffi.cdef((header:match('extern "C" {%s*#endif(.*)#ifdef __cplusplus'):gsub("WITS_API", "")))
local C = ffi.load(os.getenv("WITS_LIBRARY") or folder .. "/" .. libraryName)

---@param status integer
local function check(status)
  if status ~= C.WITS_OK then error(ffi.string(C.wits_message()), 3) end
end

local count = ffi.new("size_t[1]")

--- Returns a function that iterates over the array that a C function fills. It reuses one buffer.
---@param struct string
---@param fill fun(...): integer Takes the array, capacity, stride and count, and then the function's arguments
---@return fun(...): fun(): ffi.cdata*?
local function list(struct, fill)
  local items, capacity = nil, 0
  return function(...)
    check(fill(items, capacity, ffi.sizeof(struct), count, ...))
    if count[0] > capacity then
      capacity = 2 * tonumber(count[0])
      items = ffi.new(struct .. "[?]", capacity)
      check(fill(items, capacity, ffi.sizeof(struct), count, ...))
    end
    local index, total = -1, tonumber(count[0])
    return function()
      index = index + 1
      return index < total and items[index] or nil
    end
  end
end

---@class World
---@field handle ffi.cdata*
local World = {}
World.__index = World

World.events = list("WitsEvent", function(items, capacity, stride, total, world)
  return C.wits_events(world.handle, items, capacity, stride, total)
end)
World.bodies = list("WitsBody", function(items, capacity, stride, total, world)
  return C.wits_bodies(world.handle, items, capacity, stride, total)
end)
World.viewCones = list("WitsShape", function(items, capacity, stride, total, world)
  return C.wits_debug_shapes(world.handle, ffi.new("WitsVec3"), C.WITS_STYLE_CONES, items, capacity, stride, total)
end)

---@param seconds number
function World:step(seconds)
  check(C.wits_step(self.handle, seconds))
end

--- Queues a command, which is JSON with `string.format` fields.
---@param json string
function World:send(json, ...)
  check(C.wits_send(self.handle, json:format(...), nil))
end

---@param name string
---@return ffi.cdata* entity
function World:find(name)
  local entity = ffi.new("WitsEntity[1]")
  check(C.wits_find(self.handle, name, entity))
  return entity[0]
end

---@param entity ffi.cdata*
---@return ffi.cdata* status A WitsBearing
function World:status(entity)
  local status = ffi.new("WitsBearing", ffi.sizeof("WitsBearing"))
  check(C.wits_bearing(self.handle, entity, status))
  return status
end

function World:destroy()
  check(C.wits_destroy(self.handle))
end

return {
  C = C,
  ---@param scene string The scene as JSON
  ---@return World
  createWorld = function(scene)
    local handle = ffi.new("WitsWorld[1]")
    check(C.wits_create(ffi.new("WitsOptions", { size = ffi.sizeof("WitsOptions"), scene_text = scene }), handle))
    return setmetatable({ handle = handle[0] }, World)
  end,
}
