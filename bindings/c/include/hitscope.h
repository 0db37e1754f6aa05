// Hitscope: hit detection for 2D games. This header is made by cbindgen.
//
// Units are pixels, x runs right and y down, and angles are degrees clockwise. A box's position is its centre.
//
// - A call that fails changes nothing, and hs_error_message() says why.
// - Ids are integers. 0 is never one, and one that has been freed is an error and never another object.
// - Text is UTF-8 and ends in a zero. Text that a call gives lasts until the thread's next call that gives text.
// - A call that gives a list sets `count` to its whole length, and writes as much as `capacity` allows. With a capacity of 0,
//   the list may be null.
// - A struct of zeros is the default, unless it says otherwise. Leave `reserved` at zero.
// - Any thread may use a manager, but only one at a time.

#ifndef HITSCOPE_H
#define HITSCOPE_H

#include <stdbool.h>
#include <stdint.h>

#define HS_RECT 0

#define HS_CIRCLE 1

#define HS_CAPSULE 2

#define HS_POLYGON 3

#define HS_NO_VALUE 0

#define HS_BOOL 1

#define HS_INT 2

#define HS_FLOAT 3

#define HS_TEXT 4

// It neither hits nor is hit.
#define HS_DISABLED 1

// Its whole move is tested, so that it cannot skip over a thin box.
#define HS_SWEPT 2

// Its whole turn is tested too.
#define HS_SWING 4

// Its `clash` counts.
#define HS_HAS_CLASH 8

// Its `origin` counts.
#define HS_HAS_ORIGIN 16

// For `repeat`: it hits each target once, until it is re-armed.
#define HS_ONCE 4294967295

// An attack if it hits some layer, and else a hurt box.
#define HS_KIND_BY_LAYERS 0

#define HS_KIND_ATTACK 1

#define HS_KIND_HURT 2

#define HS_KIND_GUARD 3

#define HS_KIND_PUSH 4

#define HS_KIND_OTHER 5

#define HS_ENTER 0

#define HS_STAY 1

#define HS_EXIT 2

#define HS_NOT_BLOCKED 0

// Another contact of the same attack and target came first.
#define HS_OUTRANKED 1

#define HS_ALREADY_HIT 2

#define HS_COOLDOWN 3

// The attack has hit as many targets as it may.
#define HS_SPENT 4

#define HS_FILTERED 5

#define HS_OBSTRUCTED 6

#define HS_CLASHED 7

#define HS_INVULNERABLE 8

// A cast passes over a box that it only moves out of, away from or along, as a ricochet needs.
#define HS_IGNORE_LEAVING 1

// The body lets go of the one-way platform that it stands on.
#define HS_DROP_THROUGH 1

// An actor is mirrored about its pivot.
#define HS_FACES_LEFT 2

// Degrees clockwise about its pivot.
#define HS_ACTOR_ANGLE 0

// Above zero. It starts at 1.
#define HS_ACTOR_SCALE 1

// How many ticks of its clip pass in each advance, from 0 to 1,000. It starts at 1.
#define HS_ACTOR_SPEED 2

// 1 or 0. A stunned actor does not turn.
#define HS_ACTOR_FACES_LEFT 3

// 1 or 0. A disabled actor still moves and plays, and its boxes are out of play.
#define HS_ACTOR_ENABLED 4

// `HS_OK`, or why a call failed.
typedef int32_t HsStatus;

// Holds the boxes and the actors of a game.
typedef uint32_t HsManager;

// A set of up to 64 layers, a bit for each.
typedef uint64_t HsLayers;

typedef struct HsVec2 {
  float x;
  float y;
} HsVec2;

// A shape uses only the fields of its kind. Zeros are a point.
typedef struct HsShape {
  // `HS_RECT`, `HS_CIRCLE`, `HS_CAPSULE` or `HS_POLYGON`.
  uint32_t kind;
  // Of a rectangle.
  float width;
  float height;
  // Of a circle or a capsule.
  float radius;
  // Of the horizontal segment in the middle of a capsule.
  float length;
  // From 3 to 32.
  uint32_t corner_count;
  // Of a convex polygon.
  const struct HsVec2 *corners;
} HsShape;

// Everything about a box but its data. Any text may be null.
typedef struct HsBoxDef {
  // The layers that it is on.
  HsLayers src;
  // The layers that it hits.
  HsLayers dst;
  // It does not hit what lies behind a box on one of these layers, as seen from its origin.
  HsLayers stopped_by;
  // A number for the game, such as an entity's id.
  uint64_t tag;
  // What explanations and the editor call it.
  const char *name;
  // Boxes with the same owner never hit each other.
  const char *owner;
  // Boxes with the same attack name count as one blow.
  const char *attack;
  // Boxes with the same target name count as one victim.
  const char *target;
  struct HsShape shape;
  struct HsVec2 at;
  float angle;
  // Any of `HS_DISABLED`, `HS_SWEPT`, `HS_SWING`, `HS_HAS_CLASH` and `HS_HAS_ORIGIN`.
  uint32_t flags;
  // After how many ticks its attack may hit a target again, or `HS_ONCE`. With 0 it hits on every tick, unless it has
  // `max_targets`.
  uint32_t repeat;
  // How many targets its attack may hit. 0 is any number.
  uint32_t max_targets;
  // Of an attack's contacts with one target, the one with the highest priority hits.
  int32_t priority;
  // When two boxes that have it meet, the attack with the lower number is beaten, and in a tie both are.
  int32_t clash;
  // After a hit on its target, for how many ticks nothing hits that target.
  uint32_t invulnerable_for;
  // One of `HS_KIND_`...
  uint32_t kind;
  // Where its attack comes from, for `stopped_by`, measured from its centre.
  struct HsVec2 origin;
  uint32_t reserved[8];
} HsBoxDef;

// A box of one manager and of its copies. Ids sort in creation order, and the low 32 bits are a small number that no other
// box has, until the pass after the one that reports its exits.
typedef uint64_t HsBox;

// An actor of one manager and of its copies.
typedef uint32_t HsActor;

// What a box is now, beside its definition.
typedef struct HsBoxState {
  uint64_t tag;
  struct HsVec2 at;
  // The actor that it belongs to, or 0.
  HsActor actor;
  // For how many ticks its target is invulnerable, of which the last pass was the first.
  uint32_t invulnerable_ticks;
  // If not, only its tag is given.
  bool is_alive;
  // Its attack has lost a clash, and has not been re-armed since.
  bool is_beaten;
  // It sits out the coming tick.
  bool is_frozen;
} HsBoxState;

// A value that a box or a frame carries for the game, such as its damage.
typedef struct HsValue {
  // Of `HS_INT`. For `HS_BOOL` it is 0 or 1.
  int64_t whole;
  // Of `HS_FLOAT`. A call also gives it for `HS_INT`, since a designer may type 2 for 2.0.
  double number;
  // Of `HS_TEXT`.
  const char *text;
  // `HS_NO_VALUE`, `HS_BOOL`, `HS_INT`, `HS_FLOAT` or `HS_TEXT`.
  uint32_t kind;
} HsValue;

// Says whether a contact may go on to the hit rules. It is given the tags of the two boxes, and must not call the manager.
typedef bool (*HsFilter)(void *context, HsBox from, HsBox to, uint64_t from_tag, uint64_t to_tag);

// A contact of this tick, or one of the last tick that has ended.
typedef struct HsEvent {
  // The attacker.
  HsBox from;
  // The receiver.
  HsBox to;
  // The moment of the tick at which the two began to meet, from 0 to 1. It is 1 unless `is_swept`.
  float fraction;
  // `HS_ENTER`, `HS_STAY` or `HS_EXIT`.
  uint8_t phase;
  // `HS_NOT_BLOCKED`, or the rule that kept it from being a hit. Later versions may have further rules.
  uint8_t blocked;
  // It is a contact that the hit rules let through.
  bool is_hit;
  bool is_swept;
} HsEvent;

// Where two boxes met.
typedef struct HsContact {
  // The place for a spark.
  struct HsVec2 point;
  // The unit direction from the attacker into the receiver.
  struct HsVec2 normal;
  // Moving the receiver this far along `normal` leaves them touching.
  float depth;
  // If not, the rest is zeros.
  bool is_contact;
} HsContact;

// A piece of a box's outline.
typedef struct HsLine {
  struct HsVec2 from;
  struct HsVec2 to;
  uint8_t red;
  uint8_t green;
  uint8_t blue;
} HsLine;

// A shape at a place, and which boxes it sees.
typedef struct HsQuery {
  // It sees the enabled boxes that are on one of these.
  HsLayers layers;
  // It does not see this box.
  HsBox ignore_box;
  // Nor any box of this owner. It may be null.
  const char *ignore_owner;
  // A point, unless it is set. The cast of a point is a ray.
  struct HsShape shape;
  struct HsVec2 at;
  float angle;
  // `HS_IGNORE_LEAVING`, or 0.
  uint32_t flags;
} HsQuery;

// A box that is in the way.
typedef struct HsCastHit {
  // 0 if there is none.
  HsBox id;
  // Where they touch.
  struct HsVec2 point;
  // The unit direction out of the box there.
  struct HsVec2 normal;
  // How much of the way was free, from 0 to 1.
  float fraction;
} HsCastHit;

// How a body moves among solids. Start from `hs_default_slide_options`.
typedef struct HsSlideOptions {
  // The layers that stop it from every side.
  HsLayers solid;
  // The layers that stop it only from above.
  HsLayers one_way;
  // The direction against gravity. With zero, as for a game seen from above, every surface is a wall.
  struct HsVec2 up;
  // The steepest floor, from 0 to 89 degrees.
  float max_floor_angle;
  // How far it is pulled down to stay on a floor.
  float snap;
  // `HS_DROP_THROUGH`, or 0.
  uint32_t flags;
  uint32_t reserved[3];
} HsSlideOptions;

// What came of a move among solids.
typedef struct HsMovement {
  // What the body stands on now.
  struct HsCastHit floor;
  // The last wall that stopped, turned or pushed it.
  struct HsCastHit wall;
  struct HsCastHit ceiling;
  // The solid that left it no room, or 0.
  HsBox crushed_by;
  struct HsVec2 position;
  // The velocity to go on with: a floor ends a fall, a ceiling a jump, and a wall a run into it.
  struct HsVec2 velocity;
  // How far moving solids carried and pushed it.
  struct HsVec2 carried;
} HsMovement;

// A character, which any manager may use.
typedef uint32_t HsCharacter;

// A character that a level's actors may play.
typedef struct HsCharacterFile {
  // As the level has it, or only the name of the file, such as `knight.ron`.
  const char *path;
  HsCharacter character;
} HsCharacterFile;

// A layer to use wherever a character names another. This is how two teams share a character.
typedef struct HsLayerRename {
  const char *from;
  const char *to;
} HsLayerRename;

// How an actor starts.
typedef struct HsActorDef {
  // Its boxes are called `name/box`. It is their owner too, so actors that are to hit each other need different names.
  const char *name;
  // Null for its character's first.
  const char *clip;
  // Null for its own name.
  const char *owner;
  const struct HsLayerRename *renames;
  uint32_t rename_count;
  // Where its pivot is.
  struct HsVec2 at;
  // Any of `HS_DISABLED` and `HS_FACES_LEFT`.
  uint32_t flags;
  uint32_t reserved[4];
} HsActorDef;

// The part of a sprite sheet to draw. It is empty for a frame without a picture.
typedef struct HsCell {
  int32_t x;
  int32_t y;
  uint32_t width;
  uint32_t height;
  // From the actor's position to the top-left corner of the picture. Scale it, mirror it, and then turn it.
  struct HsVec2 corner;
} HsCell;

typedef struct HsActorState {
  const char *name;
  const char *clip;
  // The index of its frame in that clip.
  uint32_t frame;
  struct HsCell cell;
  // Where its pivot is.
  struct HsVec2 at;
  float angle;
  float scale;
  float speed;
  bool faces_left;
  bool is_enabled;
  // A player may act: it is not stunned, has not sat out its step, and is not in a clip that attacks.
  bool is_free;
  bool is_stunned;
  // It will skip its next advance.
  bool is_frozen;
} HsActorState;

// An actor that a frame of another has sent off.
typedef struct HsProjectile {
  // 0 if none is due.
  HsActor actor;
  // The game is to destroy it after so many ticks.
  uint32_t lifetime;
  // If not, the game is also to destroy it when it has landed a hit.
  bool pierces;
} HsProjectile;

// What one hit comes to, from the data of the box that landed it.
typedef struct HsImpact {
  // For how many ticks both freeze.
  uint32_t hitstop;
  // For how many more the victim is stunned.
  uint32_t stun;
  // How far the victim goes meanwhile, in pixels to the right.
  float pushback;
  bool is_guarded;
  // If not, the victim is no actor with reactions or the hit is harmless, and the rest is zeros.
  bool has_reacted;
} HsImpact;

#define HS_OK 0

#define HS_NULL_POINTER 1

// The manager, box, character or actor has been freed, or never was one.
#define HS_STALE_ID 2

// Text is not UTF-8, or is no valid level or character.
#define HS_BAD_TEXT 3

// A number is out of range, a name is not known, or the call makes no sense now.
#define HS_BAD_VALUE 4

// Another thread is using the manager, or its own filter has called it.
#define HS_BUSY 5

// The pass had too many contacts and gave up. It counts as a tick, whose events are the exits of all earlier contacts.
#define HS_OVERLOADED 6

// Hitscope has a bug. The manager can only be freed.
#define HS_PANIC 7

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why this thread's last call that failed did so. It lasts until the next that fails, and is never null.
const char *hs_error_message(void);

// Such as "0.1.0". It lasts for good.
const char *hs_version(void);

// A manager without boxes or layers, in which touching hits.
HsStatus hs_manager_new(HsManager *manager);

// Frees it with its boxes and actors, and ends its live link.
HsStatus hs_manager_free(HsManager manager);

// Makes `to` a snapshot of `from`: its boxes, contacts, actors and recorder. Copy it back to roll the game back. Given the
// same calls, the two then issue the same ids and events.
HsStatus hs_manager_copy(HsManager from,
                         HsManager to);

// A hash of all that decides later ids and events, for peers to compare. It is the same in every language and on every
// platform, for one version of Hitscope.
HsStatus hs_state_hash(HsManager manager, uint64_t *hash);

// The layer with this name. A new name takes the next of the 64 bits.
HsStatus hs_layer(HsManager manager, const char *name, HsLayers *layer);

// The layer with this name, in any letter case if none has it exactly, or else 0. Unlike `hs_layer`, it leaves the hash alone.
HsStatus hs_layer_find(HsManager manager,
                       const char *name,
                       HsLayers *layer);

// The name of the layer that has this bit, from 0, or null if there is none.
HsStatus hs_layer_name(HsManager manager, uint32_t bit, const char **name);

// Sets whether boxes that share only an edge or a corner meet.
HsStatus hs_set_touching_hits(HsManager manager, bool hits);

// Keeps the last `ticks` passes from now on, or fewer if they would take more than `max_bytes`. 0 ticks turn that off.
HsStatus hs_record(HsManager manager, uint32_t ticks, uint32_t max_bytes);

// What the recorder has kept, as the text of a level that replays it and expects its hits. Save it as a `.ron` file.
HsStatus hs_recording(HsManager manager, const char **text);

// Adds a box, which takes part from the next pass.
HsStatus hs_box_create(HsManager manager, const struct HsBoxDef *def, HsBox *id);

// The next pass reports its exits. Its name, data and state can be read until the pass after that.
HsStatus hs_box_destroy(HsManager manager, HsBox id);

// Everything about the box. Change some of it, and hand it to `hs_box_set`. A polygon's corners last until the next call.
HsStatus hs_box_get(HsManager manager,
                    HsBox id,
                    struct HsBoxDef *def);

// Sets everything about the box. It keeps its id, contacts and data. Switching it on re-arms its attack.
HsStatus hs_box_set(HsManager manager, HsBox id, const struct HsBoxDef *def);

HsStatus hs_box_state(HsManager manager, HsBox id, struct HsBoxState *state);

HsStatus hs_box_name(HsManager manager, HsBox id, const char **name);

// The first box with this name, or 0. An actor's box is called `actor/box`. It looks through all of them, so keep the id.
HsStatus hs_box_find(HsManager manager,
                     const char *name,
                     HsBox *id);

// Every box, in creation order.
HsStatus hs_boxes(HsManager manager, HsBox *boxes, uint32_t capacity, uint32_t *count);

// Moves each box to the position at the same index. If one is refused, none is moved.
HsStatus hs_set_positions(HsManager manager, const HsBox *boxes, const struct HsVec2 *positions, uint32_t count);

// Moves one box. A sweep tests the straight way from where the last pass saw it.
HsStatus hs_box_move(HsManager manager, HsBox id, float x, float y);

// Puts it somewhere else, without a sweep of the way there.
HsStatus hs_box_teleport(HsManager manager, HsBox id, float x, float y);

// Makes its attack forget whom it has hit.
HsStatus hs_box_rearm(HsManager manager, HsBox id);

// Hitstop: the next `ticks` passes do not count towards its attack's cooldown. Holding it still is the game's part.
HsStatus hs_box_freeze(HsManager manager, HsBox id, uint32_t ticks);

// One of the values that it carries, which is `HS_NO_VALUE` if it has none of that key.
HsStatus hs_box_data(HsManager manager, HsBox id, const char *key, struct HsValue *value);

// Sets one of those values, or with `HS_NO_VALUE` removes it.
HsStatus hs_box_set_data(HsManager manager, HsBox id, const char *key, const struct HsValue *value);

// Runs one tick: finds the contacts, and applies the hit rules. `filter` may be null, and is handed `context`.
HsStatus hs_collide(HsManager manager, HsFilter filter, void *context);

// The events of the last pass, ordered by attacker and then receiver, each in creation order.
HsStatus hs_events(HsManager manager, struct HsEvent *events, uint32_t capacity, uint32_t *count);

// The point, normal and depth of the contact of `from` with `to` on the last pass.
HsStatus hs_contact(HsManager manager, HsBox from, HsBox to, struct HsContact *contact);

// Why `from` did or did not hit `to` on the last pass, in plain words.
HsStatus hs_explain(HsManager manager, HsBox from, HsBox to, const char **text);

// The outline of every box where it is now: light red if it is enabled, and grey if not.
HsStatus hs_wireframes(HsManager manager, struct HsLine *lines, uint32_t capacity, uint32_t *count);

// The boxes that meet the shape, in creation order.
HsStatus hs_query(HsManager manager, const struct HsQuery *query, HsBox *boxes, uint32_t capacity, uint32_t *count);

// The first box in the shape's way to a position.
HsStatus hs_cast_first(HsManager manager, const struct HsQuery *query, float to_x, float to_y, struct HsCastHit *hit);

// Every box in its way, the nearest first.
HsStatus hs_cast_all(HsManager manager,
                     const struct HsQuery *query,
                     float to_x,
                     float to_y,
                     struct HsCastHit *hits,
                     uint32_t capacity,
                     uint32_t *count);

// For a game seen from the side, with no solid layer yet: up is (0, -1), floors go to 45 degrees, and the snap is 4.
HsStatus hs_default_slide_options(struct HsSlideOptions *options);

// Moves a box by a tick's velocity as a platformer's character. Each tick, move the solids, then the bodies, and then run
// the pass.
HsStatus hs_move_and_slide(HsManager manager,
                           HsBox id,
                           float velocity_x,
                           float velocity_y,
                           const struct HsSlideOptions *options,
                           struct HsMovement *movement);

// Reads and validates the text of a character's file, which need not end in a zero.
HsStatus hs_character_load(const char *text, uint32_t length, HsCharacter *character);

// Its actors play on.
HsStatus hs_character_free(HsCharacter character);

// The path of its sprite sheet, from its own file, or null if it has none.
HsStatus hs_character_sheet(HsCharacter character, const char **path);

// Creates the boxes and the actors of a level, from the text of its file. Scripts and templates of actors are left out, since
// the game does the moving. Layers are joined to the manager's by name.
HsStatus hs_level_spawn(HsManager manager,
                        const char *text,
                        uint32_t length,
                        const struct HsCharacterFile *characters,
                        uint32_t character_count);

// Creates the character's boxes on the manager, and starts a clip.
HsStatus hs_actor_spawn(HsManager manager, HsCharacter character, const struct HsActorDef *def, HsActor *actor);

// With its boxes.
HsStatus hs_actor_destroy(HsManager manager, HsActor actor);

// Every actor, in the order of their spawning.
HsStatus hs_actors(HsManager manager, HsActor *actors, uint32_t capacity, uint32_t *count);

HsStatus hs_actor_state(HsManager manager, HsActor actor, struct HsActorState *state);

// Sets one of `HS_ACTOR_`...
HsStatus hs_actor_set(HsManager manager, HsActor actor, uint32_t property, float value);

// One tick: unless it is frozen, it moves by this velocity plus its frame's, and its clip goes on.
HsStatus hs_actor_advance(HsManager manager, HsActor actor, float velocity_x, float velocity_y);

// The same among solids, which stop it as they would its box named `body`.
HsStatus hs_actor_advance_and_slide(HsManager manager,
                                    HsActor actor,
                                    const char *body,
                                    float velocity_x,
                                    float velocity_y,
                                    const struct HsSlideOptions *options,
                                    struct HsMovement *movement);

// Starts a clip from its first frame, which re-arms its attacks. It does nothing while the actor is stunned.
HsStatus hs_actor_play(HsManager manager, HsActor actor, const char *clip);

// Moves its pivot. A sweep tests the way there.
HsStatus hs_actor_move(HsManager manager, HsActor actor, float x, float y);

// Puts its pivot somewhere else, without a sweep.
HsStatus hs_actor_teleport(HsManager manager, HsActor actor, float x, float y);

// Hitstop: it skips its next `ticks` advances.
HsStatus hs_actor_freeze(HsManager manager, HsActor actor, uint32_t ticks);

// The box that has this name in its character.
HsStatus hs_actor_box(HsManager manager, HsActor actor, const char *name, HsBox *id);

// Switches one box, apart from the actor's own switch. A hurt box that is off makes it invulnerable.
HsStatus hs_actor_enable_box(HsManager manager, HsActor actor, const char *name, bool enabled);

// One of the values of its present frame, which is `HS_NO_VALUE` if that has none of this key.
HsStatus hs_actor_data(HsManager manager, HsActor actor, const char *key, struct HsValue *value);

// Has it play another version of its character, and go on where it is. Its boxes keep their ids unless the list of boxes has
// changed.
HsStatus hs_actor_set_character(HsManager manager,
                                HsActor actor,
                                HsCharacter character);

// Spawns the next projectile that its frames have sent off. After an advance, call it until it gives none.
HsStatus hs_actor_next_projectile(HsManager manager, HsActor actor, struct HsProjectile *projectile);

// Moves the actors that have reactions apart, by the overlap of their push boxes. Call it before the pass.
HsStatus hs_keep_apart(HsManager manager);

// Gives a hit of the last pass its hitstop, stun and pushback. Call it for each hit, before the next advance.
HsStatus hs_react(HsManager manager, HsBox from, HsBox to, struct HsImpact *impact);

// Starts a thread that looks for the editor on this computer, and sends it the manager's passes. No pass ever waits for it.
// The port 0 stands for the editor's usual one. It lasts until the manager is freed.
HsStatus hs_live_connect(HsManager manager,
                         uint16_t port);

// Whether an editor is watching.
HsStatus hs_live_is_connected(HsManager manager, bool *is_connected);

// Whether the game is to run a tick now. A game that asks this once before each tick can be paused and stepped from the editor.
// Without a link or an editor it is always true.
HsStatus hs_live_may_tick(HsManager manager,
                          bool *may_tick);

// Gives each actor the version of its character that was last saved in the editor, and says how many have changed. Call it
// once a frame.
HsStatus hs_live_swap_characters(HsManager manager,
                                 uint32_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* HITSCOPE_H */
