-- Does what bindings/reference does, through hitscope.lua.

local ffi = require("ffi")
local hitscope = require("hitscope")

ffi.cdef("int usleep(unsigned microseconds);")

local manager = hitscope.newManager()
local snapshot, crowd
local crowdTicks = 0

local function say(...)
  local words = { ... }
  for index = 1, select("#", ...) do
    words[index] = tostring(words[index])
  end
  print(table.concat(words, " "))
end

local function split(text, separator)
  local parts = {}
  for part in text:gmatch("[^" .. separator .. "]+") do
    parts[#parts + 1] = tonumber(part) or part
  end
  return parts
end

local function read(path)
  local file = assert(io.open(path, "rb"))
  return file:read("*a"), file:close()
end

local function fixed(number)
  return ("%d"):format(math.floor(number * 256 + 0.5))
end

local function point(x, y)
  return y and fixed(x) .. " " .. fixed(y) or point(x.x, x.y)
end

local function written(value)
  return type(value) == "number" and fixed(value) or value == nil and "none" or value
end

local function character(file)
  return hitscope.newCharacter((read(file)))
end

local function box(name)
  return manager:findBox(name)
end

local function actor(name)
  for _, found in ipairs(manager:getActors()) do
    if found:getName() == name then
      return found
    end
  end
end

local function shape(word)
  local parts = split(word, ":")
  return hitscope[parts[1]](unpack(parts, 2))
end

local function settings(all, ...)
  for _, field in ipairs({ ... }) do
    local key, value = unpack(split(field, "="))
    key = key == "repeat" and "repeats" or key:gsub("_(.)", string.upper)
    if key == "shape" then
      value = shape(value)
    elseif key == "src" or key == "dst" or key == "stoppedBy" then
      value = split(value, ",")
    elseif key == "enabled" or key == "swept" or key == "swing" then
      value = value == 1
    elseif key == "origin" then
      value = { x = split(value, ":")[1], y = split(value, ":")[2] }
    end
    all[key] = value
  end
  return all
end

local function sayHit(hit)
  if hit then
    say(hit.box:getName(), fixed(hit.fraction), point(hit.point), point(hit.normal))
  else
    say("none")
  end
end

local function sayMovement(moved)
  say(point(moved.position), point(moved.velocity), point(moved.carried), moved.crushedBy ~= nil)
  sayHit(moved.floor)
  sayHit(moved.wall)
  sayHit(moved.ceiling)
end

local function crowdPositions(tick)
  local side, steps, random = math.floor(math.sqrt(900 * #crowd)), math.abs(tick % 64 - 32), 1
  local positions = {}
  for index = 1, 2 * #crowd do
    random = random * 3001 % 65537
    positions[index] = random % side + steps * (random % 5 - 2)
  end
  return positions
end

local function haveOneTag(from, to)
  return from.lane == to.lane
end

local function tick(isFiltered)
  for _, each in ipairs(manager:getActors()) do
    each:advance()
    for _, projectile in ipairs(each:spawnProjectiles()) do
      say("projectile", projectile.lifetime, projectile.pierces)
    end
  end
  manager:keepApart()
  if crowd then
    manager:setPositions(crowd, crowdPositions(crowdTicks))
    crowdTicks = crowdTicks + 1
  end
  for _, each in ipairs(isFiltered and manager:getBoxes() or {}) do
    each.lane = each:get().tag
  end
  local count, hits = manager:collide(isFiltered and haveOneTag or nil), 0
  for number = 1, crowd and 0 or count do
    local event = manager:getEvent(number)
    local outcome = event.blocked and event.blocked:lower() or event.isHit and "hit" or "over"
    say(event.from:getName(), event.to:getName(), event.phase, outcome, event.fraction and fixed(event.fraction) or -1)
    local impact = event.isHit and manager:react(event.from, event.to)
    if impact then
      say("impact", impact.hitstop, impact.stun, fixed(impact.pushback), impact.isGuarded)
    end
  end
  for _ in manager:hits() do
    hits = hits + 1
  end
  say(("%d events, %d hits, %s"):format(count, hits, manager:getStateHash()))
end

local commands = {}

for command, method in pairs({ move = "moveTo", teleport = "teleport", destroy = "destroy", rearm = "rearm" }) do
  commands[command] = function(name, ...)
    box(name)[method](box(name), ...)
  end
end

for command, method in pairs({ play = "play", place = "teleport", kill = "destroy" }) do
  commands[command] = function(name, ...)
    actor(name)[method](actor(name), ...)
  end
end

function commands.layers(names)
  manager:addLayers(split(names, ","))
end

function commands.touching(hits)
  manager:setTouchingHits(hits == 1)
end

function commands.crowd(count)
  crowd = {}
  for index = 1, count do
    crowd[index] = manager:newBox({ shape = hitscope.rect(16, 16), src = "body", dst = "body" })
  end
end

function commands.record(ticks)
  manager:record(ticks)
end

function commands.recording()
  say(manager:getRecording())
end

function commands.save()
  snapshot = manager:snapshot()
end

function commands.restore()
  manager:restore(snapshot)
end

function commands.tick(count, filter)
  for _ = 1, count do
    tick(filter)
  end
end

function commands.wireframes()
  local lines, places, greens = manager:getWireframes(), 0, 0
  for _, line in ipairs(lines) do
    places = places + fixed(line[1]) + fixed(line[4])
    greens = greens + math.floor(line[6] * 255 + 0.5)
  end
  say(#lines, places, greens)
end

function commands.box(name, form, x, y, ...)
  manager:newBox(settings({ name = name, shape = shape(form), x = x, y = y }, ...))
end

function commands.set(name, ...)
  box(name):set(settings({}, ...))
end

function commands.freeze(name, ticks)
  box(name):freeze(ticks)
end

function commands.put(name, key, word)
  box(name):setData(key, word == "true" or word ~= "none" and word or nil)
end

function commands.data(name, key)
  say(written(box(name):getData(key)))
end

function commands.state(name)
  local found = box(name)
  say(point(found:getPosition()), found:isBeaten(), found:isFrozen(), found:getInvulnerableTicks(), found:get().tag)
end

function commands.explain(from, to)
  say(manager:explain(box(from), box(to)))
end

function commands.contact(from, to)
  local found = manager:getContact(box(from), box(to))
  say(found and point(found.point) .. " " .. point(found.normal) .. " " .. fixed(found.depth) or "none")
end

function commands.slide(name, x, y, solid, oneWay)
  sayMovement(box(name):moveAndSlide(x, y, { solid = solid, oneWay = oneWay }))
end

function commands.query(form, x, y, names, owner)
  local query = { shape = shape(form), x = x, y = y, layers = split(names, ","), ignoreOwner = owner }
  for _, found in ipairs(manager:query(query)) do
    say(found:getName())
  end
end

function commands.cast(form, x, y, toX, toY, names, owner)
  local query = { shape = shape(form), x = x, y = y, layers = split(names, ","), ignoreOwner = owner }
  sayHit(manager:cast(query, toX, toY))
  for _, hit in ipairs(manager:castAll(query, toX, toY)) do
    sayHit(hit)
  end
end

function commands.level(file)
  local knight, slime = character("characters/knight.ron"), character("characters/slime.ron")
  manager:spawnLevel(read(file), { ["knight.ron"] = knight, ["slime.ron"] = slime })
end

function commands.actor(name, file, x, y, facing, clip, rename)
  local renames = rename and { [split(rename, ":")[1]] = split(rename, ":")[2] }
  manager:spawn(character(file), { name = name, x = x, y = y, facing = facing, clip = clip, renameLayers = renames })
end

function commands.swap(name, file)
  actor(name):setCharacter(character(file))
end

function commands.pose(name, angle, scale, speed)
  actor(name):setAngle(angle)
  actor(name):setScale(scale)
  actor(name):setSpeed(speed)
end

function commands.walk(name, body, x, y, solid)
  sayMovement(actor(name):advanceAndSlide(body, x, y, { solid = solid }))
end

function commands.show(name)
  local found = actor(name)
  local clip, frame = found:getClip()
  local x, y, width, height, originX, originY = found:getCell()
  local cell = x and table.concat({ x, y, width, height, point(-originX, -originY) }, " ") or "none"
  local data, isLeft = written(found:getData("can_cancel")), found:getFacing() == "left"
  say(clip, frame, point(found:getPosition()), isLeft, found:isFree(), found:isStunned(), cell, data)
end

local modes = {}

function modes.scene(file)
  for line in io.lines(file) do
    if line:sub(1, 1) ~= "#" then
      say(">", line)
      local words = split(line, " ")
      local hasWorked, failure = pcall(commands[words[1]], unpack(words, 2))
      if not hasWorked then
        say("error", (failure:gsub("^[^\n]-%.lua:%d+: ", "")))
      end
    end
  end
end

function modes.bench()
  commands.crowd(3000)
  local frames, rounds, found = {}, {}, 0
  for frame = 1, 64 do
    frames[frame] = crowdPositions(frame - 1)
  end
  for round = 1, 41 do
    local start = os.clock()
    for _, positions in ipairs(frames) do
      manager:setPositions(crowd, positions)
      manager:collide()
      for _, from in manager:hits() do
        found = found + (rawequal(from, crowd[1]) and 1 or 0)
      end
    end
    rounds[round] = (os.clock() - start) * 1e6 / #frames
  end
  table.sort(rounds)
  say(("%.1f"):format(rounds[21]))
  return found
end

function modes.live(port, ticks)
  local knight = character("characters/knight.ron")
  local hero = manager:spawn(knight, { name = "hero" })
  local rival = manager:spawn(knight, { name = "rival", x = 24, facing = "left" })
  local left, swapped = tonumber(ticks), 0
  manager:connectLive(tonumber(port))
  while left > 0 and swapped == 0 do
    ffi.C.usleep(5000)
    swapped = manager:swapCharacters()
    if manager:isLive() and manager:mayTick() then
      left = left - 1
      hero:advance()
      rival:advance()
      if hero:isFree() then
        hero:play("poke")
      end
      manager:collide()
    end
  end
  say("swapped", swapped)
  manager:release()
end

modes[arg[1]](unpack(arg, 2))
