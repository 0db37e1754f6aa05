// The header as programs may rely on it. Declarations are added here, and never changed or removed.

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

#define HS_DISABLED 1

#define HS_SWEPT 2

#define HS_SWING 4

#define HS_HAS_CLASH 8

#define HS_HAS_ORIGIN 16

#define HS_ONCE 4294967295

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

#define HS_OUTRANKED 1

#define HS_ALREADY_HIT 2

#define HS_COOLDOWN 3

#define HS_SPENT 4

#define HS_FILTERED 5

#define HS_OBSTRUCTED 6

#define HS_CLASHED 7

#define HS_INVULNERABLE 8

#define HS_IGNORE_LEAVING 1

#define HS_DROP_THROUGH 1

#define HS_FACES_LEFT 2

#define HS_ACTOR_ANGLE 0

#define HS_ACTOR_SCALE 1

#define HS_ACTOR_SPEED 2

#define HS_ACTOR_FACES_LEFT 3

#define HS_ACTOR_ENABLED 4

typedef int32_t HsStatus;

typedef uint32_t HsManager;

typedef uint64_t HsLayers;

typedef struct HsVec2 {
  float x;
  float y;
} HsVec2;

typedef struct HsShape {
  uint32_t kind;
  float width;
  float height;
  float radius;
  float length;
  uint32_t corner_count;
  const struct HsVec2 *corners;
} HsShape;

typedef struct HsBoxDef {
  HsLayers src;
  HsLayers dst;
  HsLayers stopped_by;
  uint64_t tag;
  const char *name;
  const char *owner;
  const char *attack;
  const char *target;
  struct HsShape shape;
  struct HsVec2 at;
  float angle;
  uint32_t flags;
  uint32_t repeat;
  uint32_t max_targets;
  int32_t priority;
  int32_t clash;
  uint32_t invulnerable_for;
  uint32_t kind;
  struct HsVec2 origin;
  uint32_t reserved[8];
} HsBoxDef;

typedef uint64_t HsBox;

typedef uint32_t HsActor;

typedef struct HsBoxState {
  uint64_t tag;
  struct HsVec2 at;
  HsActor actor;
  uint32_t invulnerable_ticks;
  bool is_alive;
  bool is_beaten;
  bool is_frozen;
} HsBoxState;

typedef struct HsValue {
  int64_t whole;
  double number;
  const char *text;
  uint32_t kind;
} HsValue;

typedef bool (*HsFilter)(void *context, HsBox from, HsBox to, uint64_t from_tag, uint64_t to_tag);

typedef struct HsEvent {
  HsBox from;
  HsBox to;
  float fraction;
  uint8_t phase;
  uint8_t blocked;
  bool is_hit;
  bool is_swept;
} HsEvent;

typedef struct HsContact {
  struct HsVec2 point;
  struct HsVec2 normal;
  float depth;
  bool is_contact;
} HsContact;

typedef struct HsLine {
  struct HsVec2 from;
  struct HsVec2 to;
  uint8_t red;
  uint8_t green;
  uint8_t blue;
} HsLine;

typedef struct HsQuery {
  HsLayers layers;
  HsBox ignore_box;
  const char *ignore_owner;
  struct HsShape shape;
  struct HsVec2 at;
  float angle;
  uint32_t flags;
} HsQuery;

typedef struct HsCastHit {
  HsBox id;
  struct HsVec2 point;
  struct HsVec2 normal;
  float fraction;
} HsCastHit;

typedef struct HsSlideOptions {
  HsLayers solid;
  HsLayers one_way;
  struct HsVec2 up;
  float max_floor_angle;
  float snap;
  uint32_t flags;
  uint32_t reserved[3];
} HsSlideOptions;

typedef struct HsMovement {
  struct HsCastHit floor;
  struct HsCastHit wall;
  struct HsCastHit ceiling;
  HsBox crushed_by;
  struct HsVec2 position;
  struct HsVec2 velocity;
  struct HsVec2 carried;
} HsMovement;

typedef uint32_t HsCharacter;

typedef struct HsCharacterFile {
  const char *path;
  HsCharacter character;
} HsCharacterFile;

typedef struct HsLayerRename {
  const char *from;
  const char *to;
} HsLayerRename;

typedef struct HsActorDef {
  const char *name;
  const char *clip;
  const char *owner;
  const struct HsLayerRename *renames;
  uint32_t rename_count;
  struct HsVec2 at;
  uint32_t flags;
  uint32_t reserved[4];
} HsActorDef;

typedef struct HsCell {
  int32_t x;
  int32_t y;
  uint32_t width;
  uint32_t height;
  struct HsVec2 corner;
} HsCell;

typedef struct HsActorState {
  const char *name;
  const char *clip;
  uint32_t frame;
  struct HsCell cell;
  struct HsVec2 at;
  float angle;
  float scale;
  float speed;
  bool faces_left;
  bool is_enabled;
  bool is_free;
  bool is_stunned;
  bool is_frozen;
} HsActorState;

typedef struct HsProjectile {
  HsActor actor;
  uint32_t lifetime;
  bool pierces;
} HsProjectile;

typedef struct HsImpact {
  uint32_t hitstop;
  uint32_t stun;
  float pushback;
  bool is_guarded;
  bool has_reacted;
} HsImpact;

#define HS_OK 0

#define HS_NULL_POINTER 1

#define HS_STALE_ID 2

#define HS_BAD_TEXT 3

#define HS_BAD_VALUE 4

#define HS_BUSY 5

#define HS_OVERLOADED 6

#define HS_PANIC 7

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

const char *hs_error_message(void);

const char *hs_version(void);

HsStatus hs_manager_new(HsManager *manager);

HsStatus hs_manager_free(HsManager manager);

HsStatus hs_manager_copy(HsManager from,
                         HsManager to);

HsStatus hs_state_hash(HsManager manager, uint64_t *hash);

HsStatus hs_layer(HsManager manager, const char *name, HsLayers *layer);

HsStatus hs_layer_find(HsManager manager,
                       const char *name,
                       HsLayers *layer);

HsStatus hs_layer_name(HsManager manager, uint32_t bit, const char **name);

HsStatus hs_set_touching_hits(HsManager manager, bool hits);

HsStatus hs_record(HsManager manager, uint32_t ticks, uint32_t max_bytes);

HsStatus hs_recording(HsManager manager, const char **text);

HsStatus hs_box_create(HsManager manager, const struct HsBoxDef *def, HsBox *id);

HsStatus hs_box_destroy(HsManager manager, HsBox id);

HsStatus hs_box_get(HsManager manager,
                    HsBox id,
                    struct HsBoxDef *def);

HsStatus hs_box_set(HsManager manager, HsBox id, const struct HsBoxDef *def);

HsStatus hs_box_state(HsManager manager, HsBox id, struct HsBoxState *state);

HsStatus hs_box_name(HsManager manager, HsBox id, const char **name);

HsStatus hs_box_find(HsManager manager,
                     const char *name,
                     HsBox *id);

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

HsStatus hs_cast_all(HsManager manager,
                     const struct HsQuery *query,
                     float to_x,
                     float to_y,
                     struct HsCastHit *hits,
                     uint32_t capacity,
                     uint32_t *count);

HsStatus hs_default_slide_options(struct HsSlideOptions *options);

HsStatus hs_move_and_slide(HsManager manager,
                           HsBox id,
                           float velocity_x,
                           float velocity_y,
                           const struct HsSlideOptions *options,
                           struct HsMovement *movement);

HsStatus hs_character_load(const char *text, uint32_t length, HsCharacter *character);

HsStatus hs_character_free(HsCharacter character);

HsStatus hs_character_sheet(HsCharacter character, const char **path);

HsStatus hs_level_spawn(HsManager manager,
                        const char *text,
                        uint32_t length,
                        const struct HsCharacterFile *characters,
                        uint32_t character_count);

HsStatus hs_actor_spawn(HsManager manager, HsCharacter character, const struct HsActorDef *def, HsActor *actor);

HsStatus hs_actor_destroy(HsManager manager, HsActor actor);

HsStatus hs_actors(HsManager manager, HsActor *actors, uint32_t capacity, uint32_t *count);

HsStatus hs_actor_state(HsManager manager, HsActor actor, struct HsActorState *state);

HsStatus hs_actor_set(HsManager manager, HsActor actor, uint32_t property, float value);

HsStatus hs_actor_advance(HsManager manager, HsActor actor, float velocity_x, float velocity_y);

HsStatus hs_actor_advance_and_slide(HsManager manager,
                                    HsActor actor,
                                    const char *body,
                                    float velocity_x,
                                    float velocity_y,
                                    const struct HsSlideOptions *options,
                                    struct HsMovement *movement);

HsStatus hs_actor_play(HsManager manager, HsActor actor, const char *clip);

HsStatus hs_actor_move(HsManager manager, HsActor actor, float x, float y);

HsStatus hs_actor_teleport(HsManager manager, HsActor actor, float x, float y);

HsStatus hs_actor_freeze(HsManager manager, HsActor actor, uint32_t ticks);

HsStatus hs_actor_box(HsManager manager, HsActor actor, const char *name, HsBox *id);

HsStatus hs_actor_enable_box(HsManager manager, HsActor actor, const char *name, bool enabled);

HsStatus hs_actor_data(HsManager manager, HsActor actor, const char *key, struct HsValue *value);

HsStatus hs_actor_set_character(HsManager manager,
                                HsActor actor,
                                HsCharacter character);

HsStatus hs_actor_next_projectile(HsManager manager, HsActor actor, struct HsProjectile *projectile);

HsStatus hs_keep_apart(HsManager manager);

HsStatus hs_react(HsManager manager, HsBox from, HsBox to, struct HsImpact *impact);

HsStatus hs_live_connect(HsManager manager,
                         uint16_t port);

HsStatus hs_live_is_connected(HsManager manager, bool *is_connected);

HsStatus hs_live_may_tick(HsManager manager,
                          bool *may_tick);

HsStatus hs_live_swap_characters(HsManager manager,
                                 uint32_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* HITSCOPE_H */
