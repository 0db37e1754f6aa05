// Whatever a caller gets wrong is an error with a message, and changes nothing. It is run under valgrind.

#include <hitscope.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(wanted, words, call) expect(wanted, words, call, __LINE__)
#define OK(call) EXPECT(HS_OK, "", call)
#define IS_NULL(call) EXPECT(HS_NULL_POINTER, "is null", call)
#define IS_STALE(call) EXPECT(HS_STALE_ID, "never", call)
#define HOLDS(condition) expect(HS_OK, "", (condition) ? HS_OK : -1, __LINE__)

static const char CHARACTER[] = "Character(version: 1, layers: [\"hurt\"], boxes: [(name: \"body\", src: [\"hurt\"])],"
                                "clips: [(name: \"idle\", frames: [(ticks: 1, boxes: [(name: \"body\", at: (0, 0),"
                                "shape: Rect(2, 2))])])])";

static HsManager manager;
static HsCharacter character;
static HsActor actor;
static HsBox box, other;

// Room for any result.
static union {
    uint64_t u64;
    uint32_t u32;
    bool flag;
    const char *text;
    HsBoxDef def;
    HsBoxState box;
    HsValue value;
    HsContact contact;
    HsCastHit hit;
    HsMovement movement;
    HsActorState actor;
    HsProjectile projectile;
    HsImpact impact;
} out;

static void expect(HsStatus wanted, const char *words, HsStatus status, int line) {
    if (status != wanted || strstr(hs_error_message(), words) == NULL) {
        fprintf(stderr, "line %d: the status is %d, and the last message: %s\n", line, status, hs_error_message());
        exit(EXIT_FAILURE);
    }
}

static uint64_t hash(void) {
    uint64_t found;
    OK(hs_state_hash(manager, &found));
    return found;
}

static void null_pointers(void) {
    const HsBoxDef def = {0};
    const HsQuery query = {0};
    const HsSlideOptions options = {0};
    const HsValue value = {0};
    const HsVec2 at = {1, 1};
    IS_NULL(hs_manager_new(NULL));
    IS_NULL(hs_state_hash(manager, NULL));
    IS_NULL(hs_layer(manager, NULL, &out.u64));
    IS_NULL(hs_layer(manager, "new", NULL));
    IS_NULL(hs_layer_find(manager, NULL, &out.u64));
    IS_NULL(hs_layer_find(manager, "new", NULL));
    IS_NULL(hs_layer_name(manager, 0, NULL));
    IS_NULL(hs_recording(manager, NULL));
    IS_NULL(hs_box_create(manager, NULL, &out.u64));
    IS_NULL(hs_box_create(manager, &def, NULL));
    IS_NULL(hs_box_create(manager, &(HsBoxDef){.shape = {.kind = HS_POLYGON, .corner_count = 3}}, &out.u64));
    IS_NULL(hs_box_get(manager, box, NULL));
    IS_NULL(hs_box_set(manager, box, NULL));
    IS_NULL(hs_box_state(manager, box, NULL));
    IS_NULL(hs_box_name(manager, box, NULL));
    IS_NULL(hs_box_find(manager, NULL, &out.u64));
    IS_NULL(hs_box_find(manager, "a", NULL));
    IS_NULL(hs_boxes(manager, NULL, 1, &out.u32));
    IS_NULL(hs_boxes(manager, NULL, 0, NULL));
    IS_NULL(hs_set_positions(manager, NULL, &at, 1));
    IS_NULL(hs_set_positions(manager, &box, NULL, 1));
    IS_NULL(hs_box_data(manager, box, NULL, &out.value));
    IS_NULL(hs_box_data(manager, box, "a", NULL));
    IS_NULL(hs_box_set_data(manager, box, NULL, &value));
    IS_NULL(hs_box_set_data(manager, box, "a", NULL));
    IS_NULL(hs_box_set_data(manager, box, "a", &(HsValue){.kind = HS_TEXT}));
    IS_NULL(hs_events(manager, NULL, 1, &out.u32));
    IS_NULL(hs_contact(manager, box, other, NULL));
    IS_NULL(hs_explain(manager, box, other, NULL));
    IS_NULL(hs_wireframes(manager, NULL, 1, &out.u32));
    IS_NULL(hs_query(manager, NULL, NULL, 0, &out.u32));
    IS_NULL(hs_query(manager, &query, NULL, 0, NULL));
    IS_NULL(hs_cast_first(manager, NULL, 0, 0, &out.hit));
    IS_NULL(hs_cast_first(manager, &query, 0, 0, NULL));
    IS_NULL(hs_cast_all(manager, &query, 0, 0, NULL, 1, &out.u32));
    IS_NULL(hs_default_slide_options(NULL));
    IS_NULL(hs_move_and_slide(manager, box, 1, 0, NULL, &out.movement));
    IS_NULL(hs_move_and_slide(manager, box, 1, 0, &options, NULL));
    IS_NULL(hs_character_load(NULL, 1, &out.u32));
    IS_NULL(hs_character_load(CHARACTER, sizeof CHARACTER - 1, NULL));
    IS_NULL(hs_character_sheet(character, NULL));
    IS_NULL(hs_level_spawn(manager, NULL, 1, NULL, 0));
    IS_NULL(hs_level_spawn(manager, "a", 1, NULL, 1));
    IS_NULL(hs_level_spawn(manager, "a", 1, &(HsCharacterFile){.character = character}, 1));
    IS_NULL(hs_actor_spawn(manager, character, NULL, &out.u32));
    IS_NULL(hs_actor_spawn(manager, character, &(HsActorDef){0}, &out.u32));
    IS_NULL(hs_actor_spawn(manager, character, &(HsActorDef){.name = "a"}, NULL));
    IS_NULL(hs_actor_spawn(manager, character, &(HsActorDef){.name = "a", .rename_count = 1}, &out.u32));
    IS_NULL(hs_actors(manager, NULL, 1, &out.u32));
    IS_NULL(hs_actor_state(manager, actor, NULL));
    IS_NULL(hs_actor_advance_and_slide(manager, actor, NULL, 1, 0, &options, &out.movement));
    IS_NULL(hs_actor_advance_and_slide(manager, actor, "body", 1, 0, &options, NULL));
    IS_NULL(hs_actor_play(manager, actor, NULL));
    IS_NULL(hs_actor_box(manager, actor, NULL, &out.u64));
    IS_NULL(hs_actor_enable_box(manager, actor, NULL, false));
    IS_NULL(hs_actor_data(manager, actor, "a", NULL));
    IS_NULL(hs_actor_next_projectile(manager, actor, NULL));
    IS_NULL(hs_react(manager, box, other, NULL));
    IS_NULL(hs_live_is_connected(manager, NULL));
    IS_NULL(hs_live_may_tick(manager, NULL));
    IS_NULL(hs_live_swap_characters(manager, NULL));
}

static void stale_ids(HsBox gone_box, HsActor gone_actor) {
    HsManager freed;
    OK(hs_manager_new(&freed));
    OK(hs_manager_free(freed));
    const HsManager managers[] = {freed, 0, character, UINT32_MAX};
    const HsBox boxes[] = {gone_box, 0, UINT64_MAX, box + (1ull << 40)};
    const HsActor actors[] = {gone_actor, 0, actor + 99, UINT32_MAX};
    for (int i = 0; i < 4; i++) {
        IS_STALE(hs_manager_free(managers[i]));
        IS_STALE(hs_collide(managers[i], NULL, NULL));
        IS_STALE(hs_manager_copy(managers[i], manager));
        IS_STALE(hs_manager_copy(manager, managers[i]));
        IS_STALE(hs_box_destroy(manager, boxes[i]));
        IS_STALE(hs_box_get(manager, boxes[i], &out.def));
        IS_STALE(hs_box_state(manager, boxes[i], &out.box));
        IS_STALE(hs_box_move(manager, boxes[i], 1, 1));
        IS_STALE(hs_box_teleport(manager, boxes[i], 1, 1));
        IS_STALE(hs_box_rearm(manager, boxes[i]));
        IS_STALE(hs_box_freeze(manager, boxes[i], 1));
        IS_STALE(hs_explain(manager, box, boxes[i], &out.text));
        IS_STALE(hs_set_positions(manager, (HsBox[]){box, boxes[i]}, (HsVec2[]){{9, 9}, {9, 9}}, 2));
        IS_STALE(hs_actor_advance(manager, actors[i], 1, 1));
        IS_STALE(hs_actor_destroy(manager, actors[i]));
        IS_STALE(hs_actor_next_projectile(manager, actors[i], &out.projectile));
    }
    IS_STALE(hs_character_free(manager));
    IS_STALE(hs_actor_set_character(manager, actor, 0));
}

static void bad_text_and_values(void) {
    const char level[] = "Level(version: 1, boxes: [(name: \"a\", at: (0, 0), shape: Circle(1))],"
                         "actors: [(name: \"b\", character: \"b.ron\", at: (0, 0))])";
    EXPECT(HS_BAD_TEXT, "name is not UTF-8, from byte 2", hs_layer(manager, "ab\xff", &out.u64));
    EXPECT(HS_BAD_TEXT, "owner is not UTF-8", hs_box_create(manager, &(HsBoxDef){.owner = "\xc3"}, &out.u64));
    EXPECT(HS_BAD_TEXT, "", hs_character_load(NULL, 0, &out.u32));
    EXPECT(HS_BAD_TEXT, "b.ron", hs_level_spawn(manager, level, sizeof level - 1, NULL, 0));
    for (uint32_t length = 1; length < sizeof CHARACTER - 1; length += 7) {
        EXPECT(HS_BAD_TEXT, "", hs_character_load(CHARACTER, length, &out.u32));
    }
    EXPECT(HS_BAD_VALUE, "NaN", hs_box_move(manager, box, NAN, 0));
    EXPECT(HS_BAD_VALUE, "no kind of shape", hs_box_create(manager, &(HsBoxDef){.shape.kind = 4}, &out.u64));
    EXPECT(HS_BAD_VALUE, "no kind of box", hs_box_set(manager, box, &(HsBoxDef){.kind = 6}));
    EXPECT(HS_BAD_VALUE, "not known: 0x20", hs_box_set(manager, box, &(HsBoxDef){.flags = 33}));
    EXPECT(HS_BAD_VALUE, "reserved", hs_box_set(manager, box, &(HsBoxDef){.reserved[7] = 1}));
    EXPECT(HS_BAD_VALUE, "no kind of value", hs_box_set_data(manager, box, "a", &(HsValue){.kind = 5}));
    EXPECT(HS_BAD_VALUE, "no property", hs_actor_set(manager, actor, 5, 1));
    EXPECT(HS_BAD_VALUE, "scale", hs_actor_set(manager, actor, HS_ACTOR_SCALE, 0));
    EXPECT(HS_BAD_VALUE, "\"idle\"", hs_actor_play(manager, actor, "idel"));
    EXPECT(HS_BAD_VALUE, "did not hit", hs_react(manager, other, box, &out.impact));
    EXPECT(HS_BAD_VALUE, "nothing has been recorded", hs_recording(manager, &out.text));
}

static bool call_back(void *status, HsBox from, HsBox to, uint64_t from_tag, uint64_t to_tag) {
    *(HsStatus *)status = hs_box_destroy(manager, from);
    return from == box && to == other && from_tag == 7 && to_tag == 0;
}

static void *collide_often(void *passes) {
    while (*(int *)passes < 50) {
        const HsStatus status = hs_collide(manager, NULL, NULL);
        HOLDS(status == HS_OK || status == HS_BUSY);
        *(int *)passes += status == HS_OK;
    }
    return NULL;
}

static void sharing(void) {
    HsStatus status = HS_OK;
    HsEvent event;
    OK(hs_collide(manager, call_back, &status));
    OK(hs_events(manager, &event, 1, &out.u32));
    HOLDS(status == HS_BUSY && out.u32 == 1 && event.is_hit);

    pthread_t thread;
    int passes[2] = {0, 0};
    HOLDS(pthread_create(&thread, NULL, collide_often, &passes[0]) == 0);
    collide_often(&passes[1]);
    pthread_join(thread, NULL);
    OK(hs_explain(manager, box, other, &out.text));
    HOLDS(strstr(out.text, "tick 102") != NULL);
}

static void what_is_given_can_be_handed_back(void) {
    HsBox *one = malloc(sizeof *one);
    OK(hs_boxes(manager, one, 1, &out.u32));
    HOLDS(out.u32 == 3 && *one == box);
    free(one);

    const HsVec2 corners[] = {{0, 0}, {4, 0}, {0, 4}};
    HsBoxDef def = {.name = "é", .owner = "", .shape = {.kind = HS_POLYGON, .corner_count = 3, .corners = corners}};
    OK(hs_box_set(manager, box, &def));
    OK(hs_box_get(manager, box, &def));
    OK(hs_box_set(manager, other, &def));
    OK(hs_box_get(manager, other, &def));
    HOLDS(strcmp(def.name, "é") == 0 && def.owner[0] == 0 && def.attack == NULL && def.shape.corners[2].y == 4);
    OK(hs_box_set_data(manager, box, "é", &(HsValue){.kind = HS_TEXT, .text = "found"}));
    OK(hs_box_data(manager, box, def.name, &out.value));
    HOLDS(strcmp(out.value.text, "found") == 0);
}

int main(void) {
    HOLDS(hs_error_message()[0] == 0 && hs_version()[0] != 0);
    HsLayers layer;
    HsBox gone_box;
    HsActor gone_actor;
    OK(hs_manager_new(&manager));
    OK(hs_character_load(CHARACTER, sizeof CHARACTER - 1, &character));
    OK(hs_layer(manager, "body", &layer));
    OK(hs_box_create(manager, &(HsBoxDef){.dst = layer, .tag = 7}, &box));
    OK(hs_box_create(manager, &(HsBoxDef){.src = layer}, &other));
    OK(hs_box_create(manager, &(HsBoxDef){0}, &gone_box));
    OK(hs_actor_spawn(manager, character, &(HsActorDef){.name = "a"}, &actor));
    OK(hs_actor_spawn(manager, character, &(HsActorDef){.name = "b"}, &gone_actor));
    OK(hs_box_destroy(manager, gone_box));
    OK(hs_actor_destroy(manager, gone_actor));
    OK(hs_collide(manager, NULL, NULL));
    OK(hs_collide(manager, NULL, NULL));

    const uint64_t before = hash();
    null_pointers();
    stale_ids(gone_box, gone_actor);
    bad_text_and_values();
    OK(hs_manager_copy(manager, manager));
    HOLDS(hash() == before);

    sharing();
    what_is_given_can_be_handed_back();
    OK(hs_character_free(character));
    OK(hs_actor_advance(manager, actor, 0, 0));
    OK(hs_manager_free(manager));
    return EXIT_SUCCESS;
}
