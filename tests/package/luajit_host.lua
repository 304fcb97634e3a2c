-- Loads the shared library into LuaJIT, as LÖVE does, and runs Lua 5.4 brains in it.
-- usage: luajit luajit_host.lua LIBRARY HEADER SCENE
local ffi = require("ffi")
local library, header, scene = ...

local declarations = assert(io.open(header)):read("*a"):match('extern "C" {\n#endif\n(.*)#ifdef __cplusplus')
ffi.cdef((declarations:gsub("WITS_API", ""):gsub("#define (%S+) (%d+)", "enum { %1 = %2 };")))
local wits = ffi.load(library)

local function check(status)
  assert(status == wits.WITS_OK, ffi.string(wits.wits_message()))
end

local world = ffi.new("WitsWorld[1]")
check(wits.wits_create(ffi.new("WitsOptions", { size = ffi.sizeof("WitsOptions"), scene_path = scene }), world))
local events, count = ffi.new("WitsEvent[64]"), ffi.new("size_t[1]")
for _ = 1, 90 do
  check(wits.wits_step(world[0], 1 / 30))
  check(wits.wits_events(world[0], events, 64, ffi.sizeof("WitsEvent"), count))
  for index = 0, math.min(64, tonumber(count[0])) - 1 do
    if events[index].type == wits.WITS_EVENT_SAID then print(ffi.string(events[index].text)) end
  end
end
check(wits.wits_destroy(world[0]))
