-- A LÖVE game: sneak past two guards to the exit. After `./dev test`, run it from the root of the repository with
--   WITS_HEADER=include/wits/wits.h WITS_LIBRARY=build/release/src/libwits.so love examples/love_game
local ffi = require("ffi")
local wits = require("wits")

local pixelsPerMetre, stepSeconds = 32, 1 / 30
local exit = { x = 21, z = 1 }
local scene = love.filesystem.read("keep.scene.json")
local world, prisoner, message, over, unsimulated
local position, moving = { x = 0, z = 0 }, false

local function restart()
  if world then world:destroy() end
  world = wits.createWorld(scene)
  prisoner = world:find("Prisoner")
  message, over, unsimulated = "Reach the exit. WASD moves, Shift sneaks, and a click throws a stone.", false, 0
end

---@param key string
---@return integer
local function held(key)
  return love.keyboard.isDown(key) and 1 or 0
end

local function steer()
  local x, z = held("d") - held("a"), held("s") - held("w")
  if x ~= 0 or z ~= 0 or moving then
    world:send('{"do": "walk", "entity": "Prisoner", "to": [%f, 0, %f], "speed": %f}',
      position.x + 0.7 * x, position.z + 0.7 * z, held("lshift") == 1 and 1.1 or 4)
  end
  moving = x ~= 0 or z ~= 0
end

local function step()
  steer()
  world:step(stepSeconds)
  for body in world:bodies() do
    if body.entity == prisoner then position.x, position.z = body.position.x, body.position.z end
  end
  for event in world:events() do
    if event.type == wits.C.WITS_EVENT_SPOTTED then
      message = ffi.string(world:status(event.entity).name) .. " has seen you!"
    elseif event.type == wits.C.WITS_EVENT_DIED and event.entity == prisoner then
      message, over = "Caught. Press R to try again.", true
    end
  end
  if (position.x - exit.x) ^ 2 + (position.z - exit.z) ^ 2 < 1 then
    message, over = "Free! Press R to play again.", true
  end
end

--- A cell's centre has whole coordinates.
---@param point { x: number, z: number }
---@return number, number
local function toScreen(point)
  return (point.x + 0.5) * pixelsPerMetre, (point.z + 1.5) * pixelsPerMetre
end

---@param x number
---@param z number
local function fillCell(x, z)
  local left, top = toScreen({ x = x - 0.5, z = z - 0.5 })
  love.graphics.rectangle("fill", left, top, pixelsPerMetre, pixelsPerMetre)
end

local function drawLevel()
  local z = 0
  love.graphics.setColor(0.35, 0.39, 0.47)
  for row in scene:gmatch('"([#.]+)"') do
    for x in row:gmatch("()#") do fillCell(x - 1, z) end
    z = z + 1
  end
  love.graphics.setColor(0.37, 0.92, 0.83)
  fillCell(exit.x, exit.z)
end

local function drawViewCones()
  for shape in world:viewCones() do
    if shape.form == wits.C.WITS_FORM_FILL then
      local corners = {}
      for index = 0, tonumber(shape.count) - 1 do
        corners[2 * index + 1], corners[2 * index + 2] = toScreen(shape.points[index])
      end
      love.graphics.setColor(shape.color[0] / 255, shape.color[1] / 255, shape.color[2] / 255, 0.2)
      love.graphics.polygon("fill", corners)
    end
  end
end

local function drawCharacters()
  for body in world:bodies() do
    local status, x, y = world:status(body.entity), toScreen(body.position)
    local radius = body.radius * pixelsPerMetre
    local guardColor = { 0.4 + status.alert, 0.8 - status.alert / 2, 0.3 }
    love.graphics.setColor(body.entity == prisoner and { 0.34, 0.66, 1 } or guardColor)
    love.graphics.circle("fill", x, y, radius)
    love.graphics.setColor(1, 1, 1)
    love.graphics.line(x, y, x + radius * math.sin(body.yaw), y + radius * math.cos(body.yaw))
    love.graphics.printf(ffi.string(status.state), x - 50, y - radius - 16, 100, "center")
  end
end

love.load = restart

---@param seconds number
function love.update(seconds)
  unsimulated = math.min(unsimulated + seconds, 0.25)
  while unsimulated >= stepSeconds and not over do
    unsimulated = unsimulated - stepSeconds
    step()
  end
end

function love.draw()
  love.graphics.clear(0.07, 0.09, 0.13)
  drawViewCones()
  drawLevel()
  drawCharacters()
  love.graphics.print(message, 10, 9)
end

---@param key string
function love.keypressed(key)
  if key == "r" then restart() end
end

---@param x number
---@param y number
function love.mousepressed(x, y)
  world:send('{"do": "throw", "entity": "Prisoner", "toward": [%f, 0, %f]}',
    x / pixelsPerMetre - 0.5, y / pixelsPerMetre - 1.5)
end
