---@param settings table
function love.conf(settings)
  settings.window.title = "Escape from the keep"
  settings.window.width, settings.window.height = 768, 576
  settings.modules.audio = false
end
