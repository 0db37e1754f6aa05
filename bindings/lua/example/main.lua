-- The arrow keys walk the knight, and X slashes. With `hitscope live .` running, the editor shows the fight.

local hitscope = require("hitscope")

local TICK = 1 / 60

local manager = hitscope.newManager()
local knight = hitscope.newCharacter(love.filesystem.read("knight.ron"))
local hero = manager:spawn(knight, { name = "hero", x = 130, y = 130 })
local rival = manager:spawn(knight, { name = "rival", x = 174, y = 130, facing = "left" })
local sheet = love.graphics.newImage(knight.sheet)
local quad = love.graphics.newQuad(0, 0, 1, 1, sheet)
local message = "Arrows walk, and X slashes."
local wantsToSlash = false
local owed = 0

sheet:setFilter("nearest")
manager:connectLive()

local function tick()
  local keys = love.keyboard
  local walk = hero:isFree() and (keys.isDown("right") and 1 or 0) - (keys.isDown("left") and 1 or 0) or 0
  hero:advance(walk, 0)
  rival:advance()
  if walk ~= 0 then
    hero:setFacing(walk < 0 and "left" or "right")
  end
  if hero:isFree() and wantsToSlash then
    hero:play("slash")
  end
  wantsToSlash = false

  manager:collide()
  for _, from, to in manager:hits() do
    manager:react(from, to)
    love.window.setTitle(("Knights: a hit for %s damage"):format(from:getData("damage")))
  end
  local clip, frame = hero:getClip()
  if clip == "slash" and frame == 2 then
    message = manager:explain(hero:getBox("blade"), rival:getBox("body"))
  end
end

---@param key string
function love.keypressed(key)
  wantsToSlash = wantsToSlash or key == "x"
end

---@param seconds number
function love.update(seconds)
  manager:swapCharacters()
  owed = math.min(owed + seconds, 0.25)
  while owed >= TICK do
    owed = owed - TICK
    if manager:mayTick() then
      tick()
    end
  end
end

function love.draw()
  love.graphics.clear(0.13, 0.14, 0.18)
  love.graphics.print(message, 16, 16)
  love.graphics.scale(3)
  for _, actor in ipairs(manager:getActors()) do
    local left, top, width, height, originX, originY = actor:getCell()
    if left then
      local x, y = actor:getPosition()
      quad:setViewport(left, top, width, height)
      love.graphics.draw(sheet, quad, x, y, 0, actor:getFacing() == "left" and -1 or 1, 1, originX, originY)
    end
  end
  love.graphics.setLineWidth(1 / 3)
  manager:draw()
end
