-- What the shared scenes leave out, because it is particular to Lua.

local hitscope = require("hitscope")

local function assertSame(found, wanted, path)
  if type(wanted) ~= "table" then
    return assert(found == wanted, ("%s is %s, not %s"):format(path, found, wanted))
  end
  for _, keys in ipairs({ found, wanted }) do
    for key in pairs(keys) do
      assertSame(found[key], wanted[key], path .. "." .. key)
    end
  end
end

local function assertFails(words, call, ...)
  local hasWorked, failure = pcall(call, ...)
  assert(not hasWorked and failure:find(words, 1, true), ("no %q in %s"):format(words, failure))
end

local manager = hitscope.newManager()
local sword = manager:newBox({ name = "sword", shape = hitscope.rect(4, 4), dst = "body" })
local slime = manager:newBox({ name = "slime", shape = hitscope.circle(2), src = "body" })

-- Settings read back as they were given, and false turns one off.
local settings = {
  name = "é", owner = "o", attack = "a", target = "t", x = 100, y = 2, angle = 3, tag = 2 ^ 50,
  src = { "a", "b" }, dst = { "b" }, stoppedBy = { "c" }, enabled = false, swept = true, swing = true, kind = "push",
  repeats = 7, maxTargets = 2, priority = -4, clash = -1, invulnerableFor = 9, origin = { x = 5, y = 6 },
  shape = hitscope.polygon(0, 0, 4, 0, 0, 4),
}
local full = manager:newBox(settings)
assertSame(full:get(), settings, "settings")
full:set({ owner = false, clash = false, origin = false, kind = false })
settings.owner, settings.clash, settings.origin, settings.kind = nil, nil, nil, nil
assertSame(full:get(), settings, "settings")

-- A rollback brings back the same tables.
local snapshot = manager:snapshot()
slime:destroy()
for _ = 1, 3 do
  manager:collide()
  manager:newBox({ shape = hitscope.rect(1, 1) })
end
assert(slime:isDestroyed())
collectgarbage()
manager:restore(snapshot)
assert(manager:collide() == 1 and manager:getEvent(1).to == slime and not slime:isDestroyed())
assert(manager:getEvent(0) == nil and manager:getEvent(2) == nil)
assertFails("not taken of this manager", manager.restore, hitscope.newManager(), snapshot)

-- So it does with those that were first asked for after the snapshot.
local level = hitscope.newManager()
level:spawnLevel('Level(version: 1, layers: ["a"], boxes: [(name: "wall", at: (0, 0), shape: Rect(2, 2), src: ["a"])])')
snapshot = level:snapshot()
local wall = level:findBox("wall")
level:restore(snapshot)
assert(level:findBox("wall") == wall)

-- A query leaves the hash alone.
local hash = level:getStateHash()
assert(level:query({ x = 0, y = 0, layers = { "pickup", "a" } })[1] == wall and level:getStateHash() == hash)

-- A mistake raises an error that names it.
assertFails('no setting "swpet"', sword.set, sword, { swpet = true })
assertFails("maxTargets is 1.5", sword.set, sword, { maxTargets = 1.5 })
assertFails("no kind of box", sword.set, sword, { kind = "sword" })
assertFails("zero byte", sword.set, sword, { name = "a\0b" })
assertFails("needs a shape", manager.newBox, manager, {})
assertFails("need 2 numbers", manager.setPositions, manager, { sword }, { 1 })

-- A filter may follow many passes without one, and may fail.
for _ = 1, 2000 do
  manager:collide()
end
for _ = 1, 2000 do
  manager:collide(function() end)
end
assert(manager:getEvent(1).blocked == "filtered")
assertFails("in use", manager.collide, manager, sword.getName)

-- Long lists are whole.
for x = 1, 200 do
  manager:newBox({ shape = hitscope.rect(1, 1), x = x, y = 100, src = "tile" })
end
assert(#manager:query({ shape = hitscope.rect(200, 2), x = 0, y = 100, layers = "tile" }) == 100)

manager:release()
assertFails("has been freed", sword.moveTo, sword, 0, 0)
