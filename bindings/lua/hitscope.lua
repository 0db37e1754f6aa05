-- Hitscope for LÖVE and LuaJIT: hit detection for 2D games, which can tell you why a hit did not land.
--
-- Put this file and the native library hitscope_c beside main.lua. Units are pixels, x runs right and y down, and
-- angles are degrees clockwise. A box's position is its centre. A call that is refused raises an error.

local bit = require("bit")
local ffi = require("ffi")

ffi.cdef([[
typedef int32_t HsStatus;
typedef uint32_t HsManager;
typedef uint64_t HsLayers;
typedef struct HsVec2 { float x; float y; } HsVec2;
typedef struct HsShape { uint32_t kind; float width; float height; float radius; float length; uint32_t corner_count; const struct HsVec2 *corners; } HsShape;
typedef struct HsBoxDef { HsLayers src; HsLayers dst; HsLayers stopped_by; uint64_t tag; const char *name; const char *owner; const char *attack; const char *target; struct HsShape shape; struct HsVec2 at; float angle; uint32_t flags; uint32_t repeat; uint32_t max_targets; int32_t priority; int32_t clash; uint32_t invulnerable_for; uint32_t kind; struct HsVec2 origin; uint32_t reserved[8]; } HsBoxDef;
typedef uint64_t HsBox;
typedef uint32_t HsActor;
typedef struct HsBoxState { uint64_t tag; struct HsVec2 at; HsActor actor; uint32_t invulnerable_ticks; bool is_alive; bool is_beaten; bool is_frozen; } HsBoxState;
typedef struct HsValue { int64_t whole; double number; const char *text; uint32_t kind; } HsValue;
typedef bool (*HsFilter)(void *context, HsBox from, HsBox to, uint64_t from_tag, uint64_t to_tag);
typedef struct HsEvent { HsBox from; HsBox to; float fraction; uint8_t phase; uint8_t blocked; bool is_hit; bool is_swept; } HsEvent;
typedef struct HsContact { struct HsVec2 point; struct HsVec2 normal; float depth; bool is_contact; } HsContact;
typedef struct HsLine { struct HsVec2 from; struct HsVec2 to; uint8_t red; uint8_t green; uint8_t blue; } HsLine;
typedef struct HsQuery { HsLayers layers; HsBox ignore_box; const char *ignore_owner; struct HsShape shape; struct HsVec2 at; float angle; uint32_t flags; } HsQuery;
typedef struct HsCastHit { HsBox id; struct HsVec2 point; struct HsVec2 normal; float fraction; } HsCastHit;
typedef struct HsSlideOptions { HsLayers solid; HsLayers one_way; struct HsVec2 up; float max_floor_angle; float snap; uint32_t flags; uint32_t reserved[3]; } HsSlideOptions;
typedef struct HsMovement { struct HsCastHit floor; struct HsCastHit wall; struct HsCastHit ceiling; HsBox crushed_by; struct HsVec2 position; struct HsVec2 velocity; struct HsVec2 carried; } HsMovement;
typedef uint32_t HsCharacter;
typedef struct HsCharacterFile { const char *path; HsCharacter character; } HsCharacterFile;
typedef struct HsLayerRename { const char *from; const char *to; } HsLayerRename;
typedef struct HsActorDef { const char *name; const char *clip; const char *owner; const struct HsLayerRename *renames; uint32_t rename_count; struct HsVec2 at; uint32_t flags; uint32_t reserved[4]; } HsActorDef;
typedef struct HsCell { int32_t x; int32_t y; uint32_t width; uint32_t height; struct HsVec2 corner; } HsCell;
typedef struct HsActorState { const char *name; const char *clip; uint32_t frame; struct HsCell cell; struct HsVec2 at; float angle; float scale; float speed; bool faces_left; bool is_enabled; bool is_free; bool is_stunned; bool is_frozen; } HsActorState;
typedef struct HsProjectile { HsActor actor; uint32_t lifetime; bool pierces; } HsProjectile;
typedef struct HsImpact { uint32_t hitstop; uint32_t stun; float pushback; bool is_guarded; bool has_reacted; } HsImpact;
const char *hs_error_message(void);
const char *hs_version(void);
HsStatus hs_manager_new(HsManager *manager);
HsStatus hs_manager_free(HsManager manager);
HsStatus hs_manager_copy(HsManager from, HsManager to);
HsStatus hs_state_hash(HsManager manager, uint64_t *hash);
HsStatus hs_layer(HsManager manager, const char *name, HsLayers *layer);
HsStatus hs_layer_find(HsManager manager, const char *name, HsLayers *layer);
HsStatus hs_layer_name(HsManager manager, uint32_t bit, const char **name);
HsStatus hs_set_touching_hits(HsManager manager, bool hits);
HsStatus hs_record(HsManager manager, uint32_t ticks, uint32_t max_bytes);
HsStatus hs_recording(HsManager manager, const char **text);
HsStatus hs_box_create(HsManager manager, const struct HsBoxDef *def, HsBox *id);
HsStatus hs_box_destroy(HsManager manager, HsBox id);
HsStatus hs_box_get(HsManager manager, HsBox id, struct HsBoxDef *def);
HsStatus hs_box_set(HsManager manager, HsBox id, const struct HsBoxDef *def);
HsStatus hs_box_state(HsManager manager, HsBox id, struct HsBoxState *state);
HsStatus hs_box_name(HsManager manager, HsBox id, const char **name);
HsStatus hs_box_find(HsManager manager, const char *name, HsBox *id);
HsStatus hs_boxes(HsManager manager, HsBox *boxes, uint32_t capacity, uint32_t *count);
HsStatus hs_set_positions(HsManager manager, const HsBox *boxes, const struct HsVec2 *positions, uint32_t count);
HsStatus hs_box_move(HsManager manager, HsBox id, float x, float y);
HsStatus hs_box_teleport(HsManager manager, HsBox id, float x, float y);
HsStatus hs_box_rearm(HsManager manager, HsBox id);
HsStatus hs_box_freeze(HsManager manager, HsBox id, uint32_t ticks);
HsStatus hs_box_data(HsManager manager, HsBox id, const char *key, struct HsValue *value);
HsStatus hs_box_set_data(HsManager manager, HsBox id, const char *key, const struct HsValue *value);
HsStatus hs_collide(HsManager manager, HsFilter filter, void *context);
HsStatus hs_events(HsManager manager, struct HsEvent *events, uint32_t capacity, uint32_t *count);
HsStatus hs_contact(HsManager manager, HsBox from, HsBox to, struct HsContact *contact);
HsStatus hs_explain(HsManager manager, HsBox from, HsBox to, const char **text);
HsStatus hs_wireframes(HsManager manager, struct HsLine *lines, uint32_t capacity, uint32_t *count);
HsStatus hs_query(HsManager manager, const struct HsQuery *query, HsBox *boxes, uint32_t capacity, uint32_t *count);
HsStatus hs_cast_first(HsManager manager, const struct HsQuery *query, float to_x, float to_y, struct HsCastHit *hit);
HsStatus hs_cast_all(HsManager manager, const struct HsQuery *query, float to_x, float to_y, struct HsCastHit *hits, uint32_t capacity, uint32_t *count);
HsStatus hs_default_slide_options(struct HsSlideOptions *options);
HsStatus hs_move_and_slide(HsManager manager, HsBox id, float velocity_x, float velocity_y, const struct HsSlideOptions *options, struct HsMovement *movement);
HsStatus hs_character_load(const char *text, uint32_t length, HsCharacter *character);
HsStatus hs_character_free(HsCharacter character);
HsStatus hs_character_sheet(HsCharacter character, const char **path);
HsStatus hs_level_spawn(HsManager manager, const char *text, uint32_t length, const struct HsCharacterFile *characters, uint32_t character_count);
HsStatus hs_actor_spawn(HsManager manager, HsCharacter character, const struct HsActorDef *def, HsActor *actor);
HsStatus hs_actor_destroy(HsManager manager, HsActor actor);
HsStatus hs_actors(HsManager manager, HsActor *actors, uint32_t capacity, uint32_t *count);
HsStatus hs_actor_state(HsManager manager, HsActor actor, struct HsActorState *state);
HsStatus hs_actor_set(HsManager manager, HsActor actor, uint32_t property, float value);
HsStatus hs_actor_advance(HsManager manager, HsActor actor, float velocity_x, float velocity_y);
HsStatus hs_actor_advance_and_slide(HsManager manager, HsActor actor, const char *body, float velocity_x, float velocity_y, const struct HsSlideOptions *options, struct HsMovement *movement);
HsStatus hs_actor_play(HsManager manager, HsActor actor, const char *clip);
HsStatus hs_actor_move(HsManager manager, HsActor actor, float x, float y);
HsStatus hs_actor_teleport(HsManager manager, HsActor actor, float x, float y);
HsStatus hs_actor_freeze(HsManager manager, HsActor actor, uint32_t ticks);
HsStatus hs_actor_box(HsManager manager, HsActor actor, const char *name, HsBox *id);
HsStatus hs_actor_enable_box(HsManager manager, HsActor actor, const char *name, bool enabled);
HsStatus hs_actor_data(HsManager manager, HsActor actor, const char *key, struct HsValue *value);
HsStatus hs_actor_set_character(HsManager manager, HsActor actor, HsCharacter character);
HsStatus hs_actor_next_projectile(HsManager manager, HsActor actor, struct HsProjectile *projectile);
HsStatus hs_keep_apart(HsManager manager);
HsStatus hs_react(HsManager manager, HsBox from, HsBox to, struct HsImpact *impact);
HsStatus hs_live_connect(HsManager manager, uint16_t port);
HsStatus hs_live_is_connected(HsManager manager, bool *is_connected);
HsStatus hs_live_may_tick(HsManager manager, bool *may_tick);
HsStatus hs_live_swap_characters(HsManager manager, uint32_t *count);
]])

---@return any
local function loadLibrary()
  local file = ({ Windows = "hitscope_c.dll", OSX = "libhitscope_c.dylib" })[ffi.os] or "libhitscope_c.so"
  local folders = { debug.getinfo(1, "S").source:match("^@(.*)[/\\]") or "." }
  if love and love.filesystem then
    local game = love.filesystem.getSource()
    folders = { game .. "/" .. folders[1], game, love.filesystem.getSourceBaseDirectory() }
  end
  for _, folder in ipairs(folders) do
    local found = io.open(folder .. "/" .. file)
    if found then
      found:close()
      return ffi.load(folder .. "/" .. file)
    end
  end
  local isInstalled, library = pcall(ffi.load, "hitscope_c")
  return isInstalled and library or error(("hitscope needs %s, in %s"):format(file, table.concat(folders, " or ")), 0)
end

local C = loadLibrary()

---@type fun(type: string, ...): any
local new = ffi.new

-- Room for the results of calls.
local out = {
  u32 = new("uint32_t[1]"),
  u64 = new("uint64_t[1]"),
  flag = new("bool[1]"),
  text = new("const char *[1]"),
  box = new("HsBoxState"),
  actor = new("HsActorState"),
  value = new("HsValue"),
  hit = new("HsCastHit"),
  movement = new("HsMovement"),
}

local DISABLED, SWEPT, SWING, HAS_CLASH, HAS_ORIGIN, FACES_LEFT = 1, 2, 4, 8, 16, 2
local ONCE = 2 ^ 32 - 1
local STALE_ID, PANIC = 2, 7
local SHAPES = { [0] = "rect", "circle", "capsule", "polygon" }
local KINDS = { "attack", "hurt", "guard", "push", "other" }
local PHASES = { [0] = "enter", "stay", "exit" }
local RULES = { "outranked", "alreadyHit", "cooldown", "spent", "filtered", "obstructed", "clashed", "invulnerable" }

---@alias hitscope.Layers string|string[] The name of a layer, or several. A new name is a new layer, of at most 64.
---@alias hitscope.Value boolean|number|string|nil
---@alias hitscope.Point { x: number, y: number }

---@param status integer
local function check(status)
  if status ~= 0 then
    error(ffi.string(C.hs_error_message()), 3)
  end
end

---@param pointer any
---@return string?
local function textAt(pointer)
  return pointer ~= nil and ffi.string(pointer) or nil
end

---@param text string
---@return string
local function checkName(text)
  if type(text) ~= "string" or text:find("%z") then
    error("a name must be a string without a zero byte, and this is " .. tostring(text), 0)
  end
  return text
end

-- A count or a rank, which would otherwise be cut to 32 bits without a word.
---@param what string
---@param value number
---@param least? number
---@return number
local function whole(what, value, least)
  local most = least and least < 0 and 2 ^ 31 - 1 or ONCE - 1
  if type(value) ~= "number" or value % 1 ~= 0 or value < (least or 0) or value > most then
    error(("%s is %s, but must be a whole number from %.0f to %.0f"):format(what, value, least or 0, most), 0)
  end
  return value
end

---@param what string
---@param words table<integer, string>
---@param word string
---@return integer
local function numberOf(what, words, word)
  for number, known in pairs(words) do
    if known == word then
      return number
    end
  end
  error(("%s is no kind of %s"):format(word, what), 0)
end

---@return hitscope.Point
local function point(vector)
  return { x = vector.x, y = vector.y }
end

-- Calls a function that gives a list, until that fits.
---@param ctype string
---@param call fun(items: any, capacity: integer): integer
---@param read fun(item: any): any
---@return any[]
local function list(ctype, call, read)
  local items
  local capacity, count = 0, 32
  while count > capacity do
    capacity = count
    items = new(ctype, capacity)
    check(call(items, capacity))
    count = out.u32[0]
  end
  local found = {}
  for index = 1, count do
    found[index] = read(items[index - 1])
  end
  return found
end

---@return hitscope.Value
local function readValue()
  local kind = out.value.kind
  if kind == 1 then
    return out.value.whole ~= 0
  end
  return (kind == 2 or kind == 3) and out.value.number or textAt(out.value.text)
end

local hitscope = { version = ffi.string(C.hs_version()) }

-- Shapes

---@class hitscope.Shape
---@field type "rect"|"circle"|"capsule"|"polygon"
---@field width? number
---@field height? number
---@field radius? number
---@field length? number
---@field corners? number[] The x and then the y of each.

---@param width number
---@param height number
---@return hitscope.Shape
function hitscope.rect(width, height)
  return { type = "rect", width = width, height = height }
end

---@param radius number
---@return hitscope.Shape
function hitscope.circle(radius)
  return { type = "circle", radius = radius }
end

--- All points within the radius of a horizontal segment of this length.
---@param length number
---@param radius number
---@return hitscope.Shape
function hitscope.capsule(length, radius)
  return { type = "capsule", length = length, radius = radius }
end

--- It is convex, and has 3 to 32 corners.
---@param ... number x1, y1, x2, y2 and so on
---@return hitscope.Shape
function hitscope.polygon(...)
  return { type = "polygon", corners = { ... } }
end

-- The corners of the last polygon that was written, which its struct only points at.
local corners

---@param shape hitscope.Shape
local function writeShape(into, shape)
  into.kind = numberOf("shape", SHAPES, type(shape) == "table" and shape.type or tostring(shape))
  into.width, into.height = shape.width or 0, shape.height or 0
  into.radius, into.length = shape.radius or 0, shape.length or 0
  if shape.corners then
    into.corner_count = whole("half the length of a polygon's list", #shape.corners / 2)
    corners = new("float[?]", #shape.corners, shape.corners)
    into.corners = ffi.cast("const HsVec2 *", corners)
  end
end

---@return hitscope.Shape
local function readShape(shape)
  local kind = SHAPES[shape.kind]
  if kind == "polygon" then
    local numbers = {}
    for index = 0, shape.corner_count - 1 do
      numbers[2 * index + 1], numbers[2 * index + 2] = shape.corners[index].x, shape.corners[index].y
    end
    return hitscope.polygon(unpack(numbers))
  end
  return kind == "circle" and hitscope.circle(shape.radius)
    or kind == "capsule" and hitscope.capsule(shape.length, shape.radius)
    or hitscope.rect(shape.width, shape.height)
end

-- Characters

--- Named boxes, and the clips that place them, as the editor saves them. Any manager may use it.
---@class hitscope.Character
---@field sheet? string The path of its sprite sheet, from its own file.
---@field package id integer
---@field package keeper any Frees it when it is collected.

--- Reads and validates the text of a character's .ron file.
---@param text string
---@return hitscope.Character
function hitscope.newCharacter(text)
  local keeper = new("uint32_t[1]")
  check(C.hs_character_load(text, #text, keeper))
  ffi.gc(keeper, function(id)
    C.hs_character_free(id[0])
  end)
  check(C.hs_character_sheet(keeper[0], out.text))
  return { id = keeper[0], keeper = keeper, sheet = textAt(out.text[0]) }
end

-- The classes

--- A manager's boxes, contacts, actors and recorder at one moment.
---@class hitscope.Snapshot
---@field package id integer
---@field package keeper any Frees it when it is collected.
---@field package boxesBySlot table<integer, hitscope.Box>
---@field package serialsBySlot table<integer, integer> Reading them from the boxes would miss the cache.
---@field package actorsById table<integer, hitscope.Actor>
---@field package source? hitscope.Manager

--- Holds the boxes and the actors of a game, and decides once a tick which boxes hit which.
---@class hitscope.Manager: hitscope.Snapshot
---@field package events any
---@field package eventWords any
---@field package eventCount integer
---@field package hasUnseenBoxes boolean? Hitscope has created boxes that may have no table yet.
---@field package eventCapacity integer
local Manager = {}
Manager.__index = Manager

--- One box of a manager. Events and queries give the same table that newBox did, and the game may add fields to it.
---@class hitscope.Box
---@field package _manager hitscope.Manager
---@field package _id any
---@field package [integer] integer The two halves of its id, which are quickest to read here.
local Box = {}
Box.__index = Box

--- A character being played. Each tick, advance it, act on the player's input, and then run the pass.
---@class hitscope.Actor
---@field package _manager hitscope.Manager
---@field package _id integer
local Actor = {}
Actor.__index = Actor

---@param manager hitscope.Manager
---@param slot integer The low half of the id.
---@param serial integer
---@return hitscope.Box
local function boxOf(manager, slot, serial)
  if manager.serialsBySlot[slot] ~= serial then
    local id = new("uint64_t", serial % 2 ^ 32) * 2 ^ 32 + slot
    manager.boxesBySlot[slot] = setmetatable({ slot, serial, _manager = manager, _id = id }, Box)
    manager.serialsBySlot[slot] = serial
  end
  return manager.boxesBySlot[slot]
end

---@param manager hitscope.Manager
---@return hitscope.Box?
local function boxWithId(manager, id)
  local slot, serial = tonumber(id % 2 ^ 32), tonumber(id / 2 ^ 32)
  return id ~= 0 and boxOf(manager, slot --[[@as integer]], bit.tobit(serial --[[@as integer]])) or nil
end

---@param manager hitscope.Manager
---@param id integer
---@return hitscope.Actor
local function actorOf(manager, id)
  manager.actorsById[id] = manager.actorsById[id] or setmetatable({ _manager = manager, _id = id }, Actor)
  return manager.actorsById[id]
end

---@param manager hitscope.Manager
---@param layers? hitscope.Layers|false
---@param lookUp? function Unless it is given, a new name is a new layer.
local function layerBits(manager, layers, lookUp)
  local bits = new("uint64_t", 0)
  for _, name in ipairs(type(layers) == "table" and layers or { layers or nil }) do
    check((lookUp or C.hs_layer)(manager.id, checkName(name --[[@as string]]), out.u64))
    bits = bit.bor(bits, out.u64[0])
  end
  return bits
end

---@param manager hitscope.Manager
---@return string[]
local function layerNames(manager, bits)
  local names = {}
  for index = 0, 63 do
    if bit.band(bit.rshift(bits, index), 1) ~= 0 then
      check(C.hs_layer_name(manager.id, index, out.text))
      names[#names + 1] = textAt(out.text[0])
    end
  end
  return names
end

-- Settings

--- Everything about a box. `false` turns a setting off.
---@class hitscope.Settings
---@field shape? hitscope.Shape
---@field x? number
---@field y? number
---@field angle? number
---@field name? string What explanations and the editor call it.
---@field src? hitscope.Layers The layers that it is on.
---@field dst? hitscope.Layers The layers that it hits.
---@field enabled? boolean
---@field swept? boolean Its whole move is tested, so that it cannot skip over a thin box.
---@field swing? boolean Its whole turn is tested too.
---@field owner? string|false Boxes with the same owner never hit each other.
---@field attack? string|false Boxes with the same attack name count as one blow.
---@field target? string|false Boxes with the same target name count as one victim.
---@field repeats? "once"|integer|false It hits a target once until it is re-armed, or again after so many ticks.
---@field maxTargets? integer|false How many targets its attack may hit.
---@field priority? integer Of an attack's contacts with one target, the one with the highest priority hits.
---@field stoppedBy? hitscope.Layers It does not hit what lies behind a box on one of these, seen from its origin.
---@field origin? hitscope.Point|false Where its attack comes from, measured from its centre.
---@field invulnerableFor? integer After a hit on its target, for how many ticks nothing hits that target.
---@field clash? integer|false Of two boxes with it that meet, the lower is beaten, and in a tie both are.
---@field kind? "attack"|"hurt"|"guard"|"push"|"other"|false What it is for in a fight.
---@field tag? integer A number for the game, which is part of snapshots and of the hash.

---@param flag integer
---@param isSet any
local function setFlag(def, flag, isSet)
  def.flags = isSet and bit.bor(def.flags, flag) or bit.band(def.flags, bit.bnot(flag))
end

local LAYER_FIELDS = { src = "src", dst = "dst", stoppedBy = "stopped_by" }
local FLAGS = { swept = SWEPT, swing = SWING }

---@param key string
---@param value any
local function writeSetting(def, key, value)
  if key == "name" or key == "owner" or key == "attack" or key == "target" then
    def[key] = value and checkName(value) or nil
  elseif key == "x" or key == "y" then
    def.at[key] = value
  elseif key == "angle" or key == "tag" then
    def[key] = value
  elseif key == "shape" then
    writeShape(def.shape, value)
  elseif key == "enabled" then
    setFlag(def, DISABLED, not value)
  elseif FLAGS[key] then
    setFlag(def, FLAGS[key], value)
  elseif key == "repeats" then
    def["repeat"] = value == "once" and ONCE or value and whole(key, value, 1) or 0
  elseif key == "maxTargets" then
    def.max_targets = value and whole(key, value, 1) or 0
  elseif key == "invulnerableFor" then
    def.invulnerable_for = whole(key, value or 0)
  elseif key == "priority" then
    def.priority = whole(key, value, -2 ^ 31)
  elseif key == "clash" then
    setFlag(def, HAS_CLASH, value)
    def.clash = whole(key, value or 0, -2 ^ 31)
  elseif key == "kind" then
    def.kind = value and numberOf("box", KINDS, value) or 0
  elseif key == "origin" then
    setFlag(def, HAS_ORIGIN, value)
    def.origin = value or {}
  elseif not LAYER_FIELDS[key] then
    error(("a box has no setting %q"):format(key), 0)
  end
end

---@param manager hitscope.Manager
---@param settings hitscope.Settings
local function writeSettings(manager, def, settings)
  for key, value in pairs(settings) do
    writeSetting(def, key, value)
  end
  -- New layers get their bits in a fixed order, which that of a table is not.
  for _, key in ipairs({ "src", "dst", "stoppedBy" }) do
    if settings[key] ~= nil then
      def[LAYER_FIELDS[key]] = layerBits(manager, settings[key])
    end
  end
end

-- Queries and moves among solids

--- A shape at a place, and which boxes it sees.
---@class hitscope.Query
---@field x number
---@field y number
---@field layers hitscope.Layers It sees the enabled boxes that are on one of these.
---@field shape? hitscope.Shape Without one it is a point, whose cast is a ray.
---@field angle? number
---@field ignoreBox? hitscope.Box
---@field ignoreOwner? string
---@field ignoreLeaving? boolean A cast passes over a box that it only leaves or slides along, as a ricochet needs.

--- A box that is in the way.
---@class hitscope.CastHit
---@field box hitscope.Box
---@field fraction number How much of the way was free, from 0 to 1.
---@field point hitscope.Point
---@field normal hitscope.Point The unit direction out of the box there.

--- How a body moves among solids.
---@class hitscope.SlideOptions
---@field solid hitscope.Layers The layers that stop it from every side.
---@field oneWay? hitscope.Layers The layers that stop it only from above.
---@field dropThrough? boolean Lets go of the one-way platform that it stands on.
---@field up? hitscope.Point Against gravity; 0, -1 unless given. With zero, every surface is a wall.
---@field maxFloorAngle? number From 0 to 89 degrees; 45 unless given.
---@field snap? number How far it is pulled down to stay on a floor; 4 unless given.

--- What came of a move among solids.
---@class hitscope.Movement
---@field position hitscope.Point
---@field velocity hitscope.Point The one to go on with: a floor ends a fall, a ceiling a jump, and a wall a run.
---@field floor? hitscope.CastHit What the body stands on now.
---@field wall? hitscope.CastHit
---@field ceiling? hitscope.CastHit
---@field carried hitscope.Point How far moving solids carried and pushed it.
---@field crushedBy? hitscope.Box The solid that left it no room.

---@param manager hitscope.Manager
---@param query hitscope.Query
local function writeQuery(manager, query)
  local written = new("HsQuery")
  written.layers = layerBits(manager, query.layers, C.hs_layer_find)
  written.ignore_box = query.ignoreBox and query.ignoreBox._id or 0
  written.ignore_owner = query.ignoreOwner and checkName(query.ignoreOwner)
  written.at.x, written.at.y, written.angle = query.x, query.y, query.angle or 0
  written.flags = query.ignoreLeaving and 1 or 0
  writeShape(written.shape, query.shape or hitscope.rect(0, 0))
  return written
end

---@param manager hitscope.Manager
---@return hitscope.CastHit?
local function readHit(manager, hit)
  local box = boxWithId(manager, hit.id)
  return box and { box = box, fraction = hit.fraction, point = point(hit.point), normal = point(hit.normal) }
end

---@param manager hitscope.Manager
---@param options hitscope.SlideOptions
local function writeSlideOptions(manager, options)
  local written = new("HsSlideOptions")
  check(C.hs_default_slide_options(written))
  written.solid = layerBits(manager, options.solid)
  written.one_way = layerBits(manager, options.oneWay)
  written.up = options.up or written.up
  written.max_floor_angle = options.maxFloorAngle or written.max_floor_angle
  written.snap = options.snap or written.snap
  written.flags = options.dropThrough and 1 or 0
  return written
end

---@param manager hitscope.Manager
---@return hitscope.Movement
local function readMovement(manager)
  local moved = out.movement
  return {
    position = point(moved.position),
    velocity = point(moved.velocity),
    floor = readHit(manager, moved.floor),
    wall = readHit(manager, moved.wall),
    ceiling = readHit(manager, moved.ceiling),
    carried = point(moved.carried),
    crushedBy = boxWithId(manager, moved.crushed_by),
  }
end

-- A box

---@param box hitscope.Box
local function boxState(box)
  check(C.hs_box_state(box._manager.id, box._id, out.box))
  return out.box
end

--- Everything about it, as it is now.
---@return hitscope.Settings
function Box:get()
  local manager, def = self._manager, new("HsBoxDef")
  check(C.hs_box_get(manager.id, self._id, def))
  local function has(flag)
    return bit.band(def.flags, flag) ~= 0
  end
  local settings = {
    name = textAt(def.name),
    owner = textAt(def.owner),
    attack = textAt(def.attack),
    target = textAt(def.target),
    shape = readShape(def.shape),
    x = def.at.x,
    y = def.at.y,
    angle = def.angle,
    enabled = not has(DISABLED),
    swept = has(SWEPT),
    swing = has(SWING),
    repeats = def["repeat"] == ONCE and "once" or def["repeat"] > 0 and def["repeat"] or nil,
    maxTargets = def.max_targets > 0 and def.max_targets or nil,
    priority = def.priority,
    origin = has(HAS_ORIGIN) and point(def.origin) or nil,
    invulnerableFor = def.invulnerable_for,
    clash = has(HAS_CLASH) and def.clash or nil,
    kind = KINDS[def.kind],
    tag = tonumber(def.tag),
  }
  -- The layers come last, since asking for their names ends the life of the others.
  for key, field in pairs(LAYER_FIELDS) do
    settings[key] = layerNames(manager, def[field])
  end
  return settings
end

--- Changes the settings that are given. Switching it on re-arms its attack.
---@param settings hitscope.Settings
function Box:set(settings)
  local def = new("HsBoxDef")
  check(C.hs_box_get(self._manager.id, self._id, def))
  writeSettings(self._manager, def, settings)
  check(C.hs_box_set(self._manager.id, self._id, def))
end

--- It can still be read while the exits of a destroyed box are reported.
---@return string
function Box:getName()
  check(C.hs_box_name(self._manager.id, self._id, out.text))
  return ffi.string(out.text[0])
end

---@return number x
---@return number y
function Box:getPosition()
  local at = boxState(self).at
  return at.x, at.y
end

--- The actor that it belongs to.
---@return hitscope.Actor?
function Box:getActor()
  local id = boxState(self).actor
  return id ~= 0 and actorOf(self._manager, id) or nil
end

--- For how many ticks its target is invulnerable, of which the last pass was the first.
---@return integer
function Box:getInvulnerableTicks()
  return boxState(self).invulnerable_ticks
end

--- Whether its attack has lost a clash, and has not been re-armed since.
---@return boolean
function Box:isBeaten()
  return boxState(self).is_beaten
end

---@return boolean
function Box:isFrozen()
  return boxState(self).is_frozen
end

---@return boolean
function Box:isDestroyed()
  return C.hs_box_state(self._manager.id, self._id, out.box) == STALE_ID or not boxState(self).is_alive
end

--- A sweep tests the straight way from where the last pass saw it. For many boxes, setPositions is quicker.
---@param x number
---@param y number
function Box:moveTo(x, y)
  check(C.hs_box_move(self._manager.id, self._id, x, y))
end

--- Puts it somewhere else, without a sweep of the way there.
---@param x number
---@param y number
function Box:teleport(x, y)
  check(C.hs_box_teleport(self._manager.id, self._id, x, y))
end

--- Moves it by a tick's velocity as a platformer's character. Move the solids first, and run the pass afterwards.
---@param vx number
---@param vy number
---@param options hitscope.SlideOptions
---@return hitscope.Movement
function Box:moveAndSlide(vx, vy, options)
  local manager = self._manager
  check(C.hs_move_and_slide(manager.id, self._id, vx, vy, writeSlideOptions(manager, options), out.movement))
  return readMovement(manager)
end

--- Makes its attack forget whom it has hit.
function Box:rearm()
  check(C.hs_box_rearm(self._manager.id, self._id))
end

--- Hitstop: the next passes do not count towards its attack's cooldown. Holding it still is the game's part.
---@param ticks integer
function Box:freeze(ticks)
  check(C.hs_box_freeze(self._manager.id, self._id, whole("ticks", ticks)))
end

---@param key string
---@return hitscope.Value
function Box:getData(key)
  check(C.hs_box_data(self._manager.id, self._id, checkName(key), out.value))
  return readValue()
end

---@param key string
---@param value hitscope.Value
function Box:setData(key, value)
  local written = new("HsValue")
  if type(value) == "boolean" then
    written.kind, written.whole = 1, value and 1 or 0
  elseif type(value) == "number" and value % 1 == 0 and math.abs(value) < 2 ^ 53 then
    written.kind, written.whole = 2, value
  elseif type(value) == "number" then
    written.kind, written.number = 3, value
  elseif value ~= nil then
    written.kind, written.text = 4, checkName(value)
  end
  check(C.hs_box_set_data(self._manager.id, self._id, checkName(key), written))
end

--- The next pass reports its exits.
function Box:destroy()
  check(C.hs_box_destroy(self._manager.id, self._id))
end

-- An actor

---@param actor hitscope.Actor
local function actorState(actor)
  check(C.hs_actor_state(actor._manager.id, actor._id, out.actor))
  return out.actor
end

---@param facing "left"|"right"
---@return boolean
local function isLeft(facing)
  return numberOf("facing", { "left", "right" }, facing) == 1
end

---@return string
function Actor:getName()
  return ffi.string(actorState(self).name)
end

--- The clip that it is playing, and the number of its frame in that, from 0 as in the editor.
---@return string clip
---@return integer frame
function Actor:getClip()
  local state = actorState(self)
  return ffi.string(state.clip), state.frame
end

--- The part of its sheet to draw, and the origin to draw that with. Nothing if its frame has no picture.
---@return integer? x
---@return integer? y
---@return integer? width
---@return integer? height
---@return number? originX
---@return number? originY
function Actor:getCell()
  local cell = actorState(self).cell
  if cell.width > 0 then
    return cell.x, cell.y, cell.width, cell.height, -cell.corner.x, -cell.corner.y
  end
end

--- Where its pivot is.
---@return number x
---@return number y
function Actor:getPosition()
  local at = actorState(self).at
  return at.x, at.y
end

---@return number degrees
function Actor:getAngle()
  return actorState(self).angle
end

---@param degrees number Clockwise about its pivot.
function Actor:setAngle(degrees)
  check(C.hs_actor_set(self._manager.id, self._id, 0, degrees))
end

---@return number
function Actor:getScale()
  return actorState(self).scale
end

---@param scale number
function Actor:setScale(scale)
  check(C.hs_actor_set(self._manager.id, self._id, 1, scale))
end

---@return number
function Actor:getSpeed()
  return actorState(self).speed
end

---@param speed number How many ticks of its clip pass in each advance, from 0 to 1,000.
function Actor:setSpeed(speed)
  check(C.hs_actor_set(self._manager.id, self._id, 2, speed))
end

---@return "left"|"right"
function Actor:getFacing()
  return actorState(self).faces_left and "left" or "right"
end

--- A stunned actor does not turn.
---@param facing "left"|"right"
function Actor:setFacing(facing)
  check(C.hs_actor_set(self._manager.id, self._id, 3, isLeft(facing) and 1 or 0))
end

---@return boolean
function Actor:isEnabled()
  return actorState(self).is_enabled
end

--- A disabled actor still moves and plays, and its boxes are out of play.
---@param enabled boolean
function Actor:setEnabled(enabled)
  check(C.hs_actor_set(self._manager.id, self._id, 4, enabled and 1 or 0))
end

--- Whether a player may act: it is not stunned, has not sat out its step, and is not in a clip that attacks.
---@return boolean
function Actor:isFree()
  return actorState(self).is_free
end

---@return boolean
function Actor:isStunned()
  return actorState(self).is_stunned
end

--- Whether it will skip its next advance.
---@return boolean
function Actor:isFrozen()
  return actorState(self).is_frozen
end

--- One tick: unless it is frozen, it moves by this velocity plus its frame's, and its clip goes on.
---@param vx? number
---@param vy? number
function Actor:advance(vx, vy)
  check(C.hs_actor_advance(self._manager.id, self._id, vx or 0, vy or 0))
end

--- The same among solids, which stop it as they would its box of this name.
---@param body string
---@param vx number
---@param vy number
---@param options hitscope.SlideOptions
---@return hitscope.Movement
function Actor:advanceAndSlide(body, vx, vy, options)
  local manager, written = self._manager, writeSlideOptions(self._manager, options)
  check(C.hs_actor_advance_and_slide(manager.id, self._id, checkName(body), vx, vy, written, out.movement))
  return readMovement(manager)
end

--- Starts a clip from its first frame, which re-arms its attacks. It does nothing while the actor is stunned.
---@param clip string
function Actor:play(clip)
  check(C.hs_actor_play(self._manager.id, self._id, checkName(clip)))
end

--- Moves its pivot. A sweep tests the way there.
---@param x number
---@param y number
function Actor:moveTo(x, y)
  check(C.hs_actor_move(self._manager.id, self._id, x, y))
end

---@param x number
---@param y number
function Actor:teleport(x, y)
  check(C.hs_actor_teleport(self._manager.id, self._id, x, y))
end

--- Hitstop: it skips its next advances.
---@param ticks integer
function Actor:freeze(ticks)
  check(C.hs_actor_freeze(self._manager.id, self._id, whole("ticks", ticks)))
end

--- The box that has this name in its character.
---@param name string
---@return hitscope.Box
function Actor:getBox(name)
  check(C.hs_actor_box(self._manager.id, self._id, checkName(name), out.u64))
  return assert(boxWithId(self._manager, out.u64[0]))
end

--- Switches one box, apart from the actor's own switch. A hurt box that is off makes it invulnerable.
---@param name string
---@param enabled boolean
function Actor:setBoxEnabled(name, enabled)
  check(C.hs_actor_enable_box(self._manager.id, self._id, checkName(name), enabled))
end

--- One of the values of its present frame.
---@param key string
---@return hitscope.Value
function Actor:getData(key)
  check(C.hs_actor_data(self._manager.id, self._id, checkName(key), out.value))
  return readValue()
end

--- Spawns the projectiles that its frames have sent off since the last call. The game is to destroy each after its
--- lifetime in ticks or, unless it pierces, when it has landed a hit.
---@return { actor: hitscope.Actor, lifetime: integer, pierces: boolean }[]
function Actor:spawnProjectiles()
  local projectiles, due = {}, new("HsProjectile")
  while true do
    check(C.hs_actor_next_projectile(self._manager.id, self._id, due))
    if due.actor == 0 then
      return projectiles
    end
    self._manager.hasUnseenBoxes = true
    local actor = actorOf(self._manager, due.actor)
    projectiles[#projectiles + 1] = { actor = actor, lifetime = due.lifetime, pierces = due.pierces }
  end
end

--- Has it play another version of its character. It gets new boxes if the list of boxes has changed.
---@param character hitscope.Character
function Actor:setCharacter(character)
  check(C.hs_actor_set_character(self._manager.id, self._id, character.id))
  self._manager.hasUnseenBoxes = true
end

--- With its boxes.
function Actor:destroy()
  check(C.hs_actor_destroy(self._manager.id, self._id))
  self._manager.actorsById[self._id] = nil
end

-- A manager

---@return hitscope.Snapshot
local function newState()
  local keeper = new("uint32_t[1]")
  check(C.hs_manager_new(keeper))
  ffi.gc(keeper, function(id)
    C.hs_manager_free(id[0])
  end)
  return { id = keeper[0], keeper = keeper, boxesBySlot = {}, serialsBySlot = {}, actorsById = {} }
end

---@param from hitscope.Snapshot
---@param to hitscope.Snapshot
local function copyState(from, to)
  check(C.hs_manager_copy(from.id, to.id))
  to.boxesBySlot, to.serialsBySlot, to.actorsById = {}, {}, {}
  for slot, box in pairs(from.boxesBySlot) do
    to.boxesBySlot[slot], to.serialsBySlot[slot] = box, box[2]
  end
  for id, actor in pairs(from.actorsById) do
    to.actorsById[id] = actor
  end
end

---@param manager hitscope.Manager
local function readEvents(manager)
  check(C.hs_events(manager.id, manager.events, manager.eventCapacity, out.u32))
  manager.eventCount = out.u32[0]
  if manager.eventCount > manager.eventCapacity then
    manager.eventCapacity = 2 * manager.eventCount
    manager.events = new("HsEvent[?]", manager.eventCapacity)
    -- An id is read as its two halves, which makes no garbage.
    manager.eventWords = ffi.cast("int32_t *", manager.events)
    readEvents(manager)
  end
end

--- One without boxes or layers, in which touching hits.
---@return hitscope.Manager
function hitscope.newManager()
  local manager = setmetatable(newState(), Manager) --[[@as hitscope.Manager]]
  manager.eventCount, manager.eventCapacity = 0, 0
  return manager
end

--- Frees it now, and not when it is collected. That ends its live link.
function Manager:release()
  C.hs_manager_free(self.id)
end

--- Declares layers ahead of their use. Peers that compare hashes must name their layers in the same order.
---@param layers hitscope.Layers
function Manager:addLayers(layers)
  layerBits(self, layers)
end

--- Sets whether boxes that share only an edge or a corner meet.
---@param hits boolean
function Manager:setTouchingHits(hits)
  check(C.hs_set_touching_hits(self.id, hits))
end

--- Adds a box, which takes part from the next pass.
---@param settings hitscope.Settings It needs a shape.
---@return hitscope.Box
function Manager:newBox(settings)
  local def = new("HsBoxDef")
  writeSettings(self, def, settings.shape and settings or error("a box needs a shape", 2))
  check(C.hs_box_create(self.id, def, out.u64))
  return assert(boxWithId(self, out.u64[0]))
end

--- Every box, in creation order.
---@return hitscope.Box[]
function Manager:getBoxes()
  return list("HsBox[?]", function(boxes, capacity)
    return C.hs_boxes(self.id, boxes, capacity, out.u32)
  end, function(id)
    return boxWithId(self, id)
  end)
end

--- The first box with this name. An actor's box is called actor/box. It looks through all of them.
---@param name string
---@return hitscope.Box?
function Manager:findBox(name)
  check(C.hs_box_find(self.id, checkName(name), out.u64))
  return boxWithId(self, out.u64[0])
end

-- Kept from call to call.
local moves = { capacity = 0 }
local BOX_LIST = ffi.typeof("HsBox *")

--- Moves many boxes at once. If one is refused, none is moved.
---@param boxes hitscope.Box[]
---@param positions number[] The x and then the y of each.
function Manager:setPositions(boxes, positions)
  local count = #boxes
  if #positions ~= 2 * count then
    error(("%d boxes need %d numbers, and there are %d"):format(count, 2 * count, #positions), 2)
  end
  if count > moves.capacity then
    moves = { capacity = 2 * count, ids = new("int32_t[?]", 4 * count), places = new("HsVec2[?]", 2 * count) }
  end
  local ids, places = moves.ids, moves.places
  for index = 0, count - 1 do
    local box = boxes[index + 1]
    ids[2 * index], ids[2 * index + 1] = box[1], box[2]
    places[index].x, places[index].y = positions[2 * index + 1], positions[2 * index + 2]
  end
  check(C.hs_set_positions(self.id, ffi.cast(BOX_LIST, ids), places, count))
end

-- An error must not cross the pass, so it is raised when that is over.
---@param manager hitscope.Manager
---@param filter fun(from: hitscope.Box, to: hitscope.Box): boolean
---@return integer status
---@return string? failure
local function collideThrough(manager, filter)
  local failure
  ---@type any
  local callback = ffi.cast("HsFilter", function(_, from, to)
    local hasWorked, answer = pcall(filter, boxWithId(manager, from), boxWithId(manager, to))
    failure = failure or not hasWorked and answer or nil
    return not hasWorked or not not answer
  end)
  local status = C.hs_collide(manager.id, callback, nil)
  callback:free()
  return status, failure
end

-- Compiled code must not call what calls back.
jit.off(collideThrough)

--- Runs one tick: finds the contacts, and applies the hit rules.
---@param filter? fun(from: hitscope.Box, to: hitscope.Box): boolean Says whether a contact may go on to the hit rules.
--- It may read the fields that the game has given the boxes, and call nothing.
---@return integer events How many there are.
function Manager:collide(filter)
  local status, failure
  if filter then
    status, failure = collideThrough(self, filter)
  else
    status = C.hs_collide(self.id, nil, nil)
  end
  if status ~= PANIC then
    readEvents(self)
  end
  check(status)
  if failure then
    error(failure, 0)
  end
  return self.eventCount
end

---@param manager hitscope.Manager
---@param index integer
---@return integer?, hitscope.Box?, hitscope.Box?
local function nextHit(manager, index)
  if index >= manager.eventCount then
    return nil
  elseif not manager.events[index].is_hit then
    -- LuaJIT would not compile the game's loop if its iterator had a loop of its own.
    return nextHit(manager, index + 1)
  end
  local words, at = manager.eventWords, 6 * index
  return index + 1, boxOf(manager, words[at], words[at + 1]), boxOf(manager, words[at + 2], words[at + 3])
end

--- The hits of the last pass, as `for _, from, to in manager:hits() do`. The first value is the event's number.
---@return fun(manager: hitscope.Manager, index: integer): integer, hitscope.Box, hitscope.Box
---@return hitscope.Manager
---@return integer
function Manager:hits()
  return nextHit --[[@as function]], self, 0
end

--- A contact of this tick, or one of the last tick that has ended.
---@class hitscope.Event
---@field from hitscope.Box The attacker.
---@field to hitscope.Box The receiver.
---@field phase "enter"|"stay"|"exit"
---@field isHit boolean It is a contact that the hit rules let through.
---@field blocked? string The rule that kept it from being a hit, such as "alreadyHit".
---@field fraction? number With a swept box, the moment of the tick at which the two began to meet, from 0 to 1.

--- One of the last pass's events, which are ordered by attacker and then receiver.
---@param number integer From 1.
---@return hitscope.Event?
function Manager:getEvent(number)
  if number % 1 == 0 and number >= 1 and number <= self.eventCount then
    local event = self.events[number - 1]
    return {
      from = assert(boxWithId(self, event.from)),
      to = assert(boxWithId(self, event.to)),
      phase = PHASES[event.phase],
      isHit = event.is_hit,
      blocked = RULES[event.blocked],
      fraction = event.is_swept and event.fraction or nil,
    }
  end
end

--- Why one box did or did not hit the other on the last pass, in plain words.
---@param from hitscope.Box
---@param to hitscope.Box
---@return string
function Manager:explain(from, to)
  check(C.hs_explain(self.id, from._id, to._id, out.text))
  return ffi.string(out.text[0])
end

--- Where the two met on the last pass, if they did. The normal leads from the attacker into the receiver.
---@param from hitscope.Box
---@param to hitscope.Box
---@return { point: hitscope.Point, normal: hitscope.Point, depth: number }?
function Manager:getContact(from, to)
  local found = new("HsContact")
  check(C.hs_contact(self.id, from._id, to._id, found))
  return found.is_contact and { point = point(found.point), normal = point(found.normal), depth = found.depth } or nil
end

--- The boxes that meet a shape or a point now, in creation order.
---@param query hitscope.Query
---@return hitscope.Box[]
function Manager:query(query)
  return list("HsBox[?]", function(boxes, capacity)
    return C.hs_query(self.id, writeQuery(self, query), boxes, capacity, out.u32)
  end, function(id)
    return boxWithId(self, id)
  end)
end

--- The first box in the way of a shape or a ray to a position.
---@param query hitscope.Query
---@param x number
---@param y number
---@return hitscope.CastHit?
function Manager:cast(query, x, y)
  check(C.hs_cast_first(self.id, writeQuery(self, query), x, y, out.hit))
  return readHit(self, out.hit)
end

--- Every box in its way, the nearest first.
---@param query hitscope.Query
---@param x number
---@param y number
---@return hitscope.CastHit[]
function Manager:castAll(query, x, y)
  return list("HsCastHit[?]", function(hits, capacity)
    return C.hs_cast_all(self.id, writeQuery(self, query), x, y, hits, capacity, out.u32)
  end, function(hit)
    return readHit(self, hit)
  end)
end

--- The outline of every box, where it is now. Each line is x1, y1, x2, y2, and its red, green and blue from 0 to 1.
---@return number[][]
function Manager:getWireframes()
  return list("HsLine[?]", function(lines, capacity)
    return C.hs_wireframes(self.id, lines, capacity, out.u32)
  end, function(line)
    return { line.from.x, line.from.y, line.to.x, line.to.y, line.red / 255, line.green / 255, line.blue / 255 }
  end)
end

--- Draws those with LÖVE: light red for an enabled box, and grey for a disabled one.
function Manager:draw()
  love.graphics.push("all")
  for _, line in ipairs(self:getWireframes()) do
    love.graphics.setColor(unpack(line, 5))
    love.graphics.line(unpack(line, 1, 4))
  end
  love.graphics.pop()
end

--- How an actor starts.
---@class hitscope.ActorOptions
---@field name string Its boxes are called name/box. Actors that are to hit each other need different names.
---@field x? number Where its pivot is.
---@field y? number
---@field facing? "left"|"right"
---@field clip? string If not its character's first.
---@field owner? string If not its name.
---@field enabled? boolean
---@field renameLayers? table<string, string> The layer to use wherever the character names the key.

--- Creates the character's boxes, and starts a clip.
---@param character hitscope.Character
---@param options hitscope.ActorOptions
---@return hitscope.Actor
function Manager:spawn(character, options)
  local def, pairsOfNames = new("HsActorDef"), {}
  for from, to in pairs(options.renameLayers or {}) do
    pairsOfNames[#pairsOfNames + 1] = { checkName(from), checkName(to) }
  end
  -- The struct only points at the list, so the manager holds that during the call.
  self.keptList = new("HsLayerRename[?]", #pairsOfNames, pairsOfNames)
  def.renames, def.rename_count = self.keptList, #pairsOfNames
  def.name = checkName(options.name)
  def.clip = options.clip and checkName(options.clip)
  def.owner = options.owner and checkName(options.owner)
  def.at.x, def.at.y = options.x or 0, options.y or 0
  def.flags = (options.enabled == false and DISABLED or 0) + (isLeft(options.facing or "right") and FACES_LEFT or 0)
  self.hasUnseenBoxes = true
  check(C.hs_actor_spawn(self.id, character.id, def, out.u32))
  return actorOf(self, out.u32[0])
end

--- Creates the boxes and the actors of a level, from the text of its file. Its scripts are left out.
---@param text string
---@param characters? table<string, hitscope.Character> By their paths in the level, or by the names of their files.
function Manager:spawnLevel(text, characters)
  local files = {}
  for path, character in pairs(characters or {}) do
    files[#files + 1] = { checkName(path), character.id }
  end
  self.hasUnseenBoxes = true
  check(C.hs_level_spawn(self.id, text, #text, new("HsCharacterFile[?]", #files, files), #files))
end

--- Every actor, in the order of their spawning.
---@return hitscope.Actor[]
function Manager:getActors()
  return list("HsActor[?]", function(actors, capacity)
    return C.hs_actors(self.id, actors, capacity, out.u32)
  end, function(id)
    return actorOf(self, id)
  end)
end

--- Moves the actors that have reactions apart, by the overlap of their push boxes. Call it before the pass.
function Manager:keepApart()
  check(C.hs_keep_apart(self.id))
end

--- Gives a hit its hitstop, stun and pushback, if its victim is an actor with reactions.
--- Call it before the next advance.
---@param from hitscope.Box
---@param to hitscope.Box
---@return { hitstop: integer, stun: integer, pushback: number, isGuarded: boolean }?
function Manager:react(from, to)
  local impact = new("HsImpact")
  check(C.hs_react(self.id, from._id, to._id, impact))
  if impact.has_reacted then
    return { hitstop = impact.hitstop, stun = impact.stun, pushback = impact.pushback, isGuarded = impact.is_guarded }
  end
end

--- A hash of all that decides later events, for peers to compare. It is the same in every language.
---@return string hash 16 hexadecimal digits.
function Manager:getStateHash()
  check(C.hs_state_hash(self.id, out.u64))
  return bit.tohex(out.u64[0], 16)
end

--- For rollback.
---@param into? hitscope.Snapshot An old one, to be overwritten.
---@return hitscope.Snapshot
function Manager:snapshot(into)
  if self.hasUnseenBoxes then
    -- A table that was first made after the snapshot would not come back with it.
    self:getBoxes()
    self:getActors()
    self.hasUnseenBoxes = false
  end
  into = into or newState()
  copyState(self, into)
  into.source = self
  return into
end

--- Goes back to one of its snapshots. The boxes and the actors of that moment are the same tables as they were.
---@param snapshot hitscope.Snapshot
function Manager:restore(snapshot)
  copyState(snapshot.source == self and snapshot or error("the snapshot was not taken of this manager", 2), self)
  readEvents(self)
end

--- Keeps the last so many passes from now on, or fewer if they would take more bytes. 0 turns that off.
---@param ticks integer
---@param maxBytes? integer 16 MiB unless given.
function Manager:record(ticks, maxBytes)
  check(C.hs_record(self.id, whole("ticks", ticks), whole("maxBytes", maxBytes or (2 ^ 24))))
end

--- What the recorder has kept, as the text of a level that replays it and expects its hits. Save it as a .ron file.
---@return string
function Manager:getRecording()
  check(C.hs_recording(self.id, out.text))
  return ffi.string(out.text[0])
end

--- Looks for the editor on this computer, and shows it the running game. No pass ever waits for it.
---@param port? integer If not the editor's usual one.
function Manager:connectLive(port)
  check(C.hs_live_connect(self.id, port or 0))
end

--- Whether an editor is watching.
---@return boolean
function Manager:isLive()
  check(C.hs_live_is_connected(self.id, out.flag))
  return out.flag[0]
end

--- Whether the game is to run a tick now. A game that asks before each tick can be paused and stepped from the editor.
---@return boolean
function Manager:mayTick()
  check(C.hs_live_may_tick(self.id, out.flag))
  return out.flag[0]
end

--- Gives each actor the version of its character that was last saved in the editor.
---@return integer count How many have changed.
function Manager:swapCharacters()
  check(C.hs_live_swap_characters(self.id, out.u32))
  self.hasUnseenBoxes = self.hasUnseenBoxes or out.u32[0] > 0
  return out.u32[0]
end

return hitscope
