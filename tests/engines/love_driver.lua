-- Replaces the LÖVE example's main.lua, and plays it with scripted keys. It writes a screenshot to SCREENSHOT.
require("game")

local keys, shown = {}, nil
local realPrint = love.graphics.print
love.keyboard.isDown = function(key) return keys[key] end
love.graphics.print = function(text, ...)
  shown = text
  realPrint(text, ...)
end

local canvas = love.graphics.newCanvas()

local function play(held, seconds)
  keys = held
  for _ = 1, seconds * 30 do love.update(1 / 30) end
  canvas:renderTo(love.draw)
  return canvas:newImageData()
end

local function isBlue(picture, x, y)
  local red, _, blue = picture:getPixel(x, y)
  return blue > 0.9 and red < 0.5
end

local function playOn(text)
  for _ = 1, 120 do
    local picture = play({}, 0.5)
    if shown:find(text) then return picture end
  end
  error(("the game says %q, and never %q"):format(shown, text))
end

local function test()
  love.load()
  assert(isBlue(play({}, 0.1), 74, 528), "the prisoner is not drawn at the start")
  assert(not isBlue(play({ d = true }, 1.4), 74, 528), "the prisoner does not move")
  play({ w = true }, 1)
  local file = assert(io.open(os.getenv("SCREENSHOT"), "wb"))
  file:write(playOn("has seen you"):encode("png"):getString())
  file:close()
  playOn("Caught")
  love.keypressed("r")
  love.mousepressed(200, 500)
  assert(isBlue(play({}, 1), 74, 528) and shown:find("Reach the exit"), "R does not restart")
end

function love.run()
  local passed, problem = pcall(test)
  print(passed and "The game was played." or problem)
  return function() return passed and 0 or 1 end
end
