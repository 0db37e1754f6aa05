// Does what bindings/reference does, through the C ABI.

#include <ctype.h>
#include <hitscope.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROOM = 4096, CROWD = 3000, PERIOD = 64, ROUNDS = 41 };

// A call that fails ends its command.
#define TRY(call) \
    do { \
        if ((call) != HS_OK) return false; \
    } while (0)

static HsManager manager, snapshot;
static HsBox crowd[CROWD];
static uint32_t crowd_size, crowd_ticks;
static HsEvent events[4 * CROWD];

static bool is(const char *word, const char *wanted) { return word != NULL && strcmp(word, wanted) == 0; }
static const char *flag(bool is_set) { return is_set ? "true" : "false"; }
static long fixed(double number) { return (long)floor(number * 256 + 0.5); }
static float number(const char *word) { return strtof(word, NULL); }
static void print_point(HsVec2 at) { printf("%ld %ld ", fixed(at.x), fixed(at.y)); }

static char *read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    char *text = calloc(1, 1 << 16);
    if (file == NULL || text == NULL || fread(text, 1, (1 << 16) - 1, file) == 0) abort();
    fclose(file);
    return text;
}

static bool load(const char *path, HsCharacter *character) {
    char *text = read_file(path);
    const HsStatus status = hs_character_load(text, strlen(text), character);
    free(text);
    return status == HS_OK;
}

static const char *name_of(HsBox id) {
    const char *name = "";
    hs_box_name(manager, id, &name);
    return name;
}

static HsBox box(const char *name) {
    HsBox id = 0;
    hs_box_find(manager, name, &id);
    return id;
}

static HsActor actor(const char *name) {
    HsActor all[ROOM];
    uint32_t count = 0;
    hs_actors(manager, all, ROOM, &count);
    for (uint32_t i = 0; i < count; i++) {
        HsActorState state;
        if (hs_actor_state(manager, all[i], &state) == HS_OK && is(state.name, name)) return all[i];
    }
    return 0;
}

static HsLayers layers(char *names) {
    HsLayers all = 0, one = 0;
    for (const char *name = strtok(names, ","); name != NULL; name = strtok(NULL, ",")) {
        hs_layer(manager, name, &one);
        all |= one;
    }
    return all;
}

static HsShape shape(char *word) {
    static HsVec2 corners[32];
    float sizes[64] = {0};
    uint32_t count = 0;
    const char *kind = strtok(word, ":");
    for (const char *size; (size = strtok(NULL, ":")) != NULL;) sizes[count++] = number(size);
    if (is(kind, "rect")) return (HsShape){.kind = HS_RECT, .width = sizes[0], .height = sizes[1]};
    if (is(kind, "circle")) return (HsShape){.kind = HS_CIRCLE, .radius = sizes[0]};
    if (is(kind, "capsule")) return (HsShape){.kind = HS_CAPSULE, .length = sizes[0], .radius = sizes[1]};
    for (uint32_t i = 0; i < count / 2; i++) corners[i] = (HsVec2){sizes[2 * i], sizes[2 * i + 1]};
    return (HsShape){.kind = HS_POLYGON, .corner_count = count / 2, .corners = corners};
}

static void set_flag(HsBoxDef *def, uint32_t bit, bool is_set) { def->flags = (def->flags & ~bit) | (is_set ? bit : 0); }

static void set_fields(HsBoxDef *def, char **fields) {
    for (; *fields != NULL; fields++) {
        const char *key = strtok(*fields, "=");
        char *word = strtok(NULL, "");
        if (is(key, "shape")) def->shape = shape(word);
        if (is(key, "angle")) def->angle = number(word);
        if (is(key, "src")) def->src = layers(word);
        if (is(key, "dst")) def->dst = layers(word);
        if (is(key, "stopped_by")) def->stopped_by = layers(word);
        if (is(key, "enabled")) set_flag(def, HS_DISABLED, is(word, "0"));
        if (is(key, "swept")) set_flag(def, HS_SWEPT, is(word, "1"));
        if (is(key, "swing")) set_flag(def, HS_SWING, is(word, "1"));
        if (is(key, "owner")) def->owner = word;
        if (is(key, "attack")) def->attack = word;
        if (is(key, "target")) def->target = word;
        if (is(key, "repeat")) def->repeat = is(word, "once") ? HS_ONCE : (uint32_t)atoi(word);
        if (is(key, "max_targets")) def->max_targets = atoi(word);
        if (is(key, "priority")) def->priority = atoi(word);
        if (is(key, "invulnerable_for")) def->invulnerable_for = atoi(word);
        if (is(key, "kind")) def->kind = HS_KIND_GUARD;
        if (is(key, "tag")) def->tag = atoi(word);
        if (is(key, "clash")) {
            def->clash = atoi(word);
            def->flags |= HS_HAS_CLASH;
        }
        if (is(key, "origin")) {
            def->origin = (HsVec2){number(word), number(strchr(word, ':') + 1)};
            def->flags |= HS_HAS_ORIGIN;
        }
    }
}

static HsValue value(const char *word) {
    if (is(word, "none")) return (HsValue){.kind = HS_NO_VALUE};
    if (is(word, "true") || is(word, "false")) return (HsValue){.kind = HS_BOOL, .whole = is(word, "true")};
    if (!isdigit((unsigned char)word[0])) return (HsValue){.kind = HS_TEXT, .text = word};
    if (strchr(word, '.') != NULL) return (HsValue){.kind = HS_FLOAT, .number = atof(word)};
    return (HsValue){.kind = HS_INT, .whole = atoi(word)};
}

static void print_value(HsValue found) {
    if (found.kind == HS_INT || found.kind == HS_FLOAT) printf("%ld\n", fixed(found.number));
    else puts(found.kind == HS_TEXT ? found.text : found.kind == HS_BOOL ? flag(found.whole) : "none");
}

static void print_hit(HsCastHit hit) {
    if (hit.id == 0) {
        puts("none");
        return;
    }
    printf("%s %ld ", name_of(hit.id), fixed(hit.fraction));
    print_point(hit.point);
    printf("%ld %ld\n", fixed(hit.normal.x), fixed(hit.normal.y));
}

static void print_movement(const HsMovement *moved) {
    print_point(moved->position);
    print_point(moved->velocity);
    print_point(moved->carried);
    puts(flag(moved->crushed_by != 0));
    print_hit(moved->floor);
    print_hit(moved->wall);
    print_hit(moved->ceiling);
}

static bool make_crowd(uint32_t count) {
    HsBoxDef def = {.shape = {.width = 16, .height = 16}};
    TRY(hs_layer(manager, "body", &def.src));
    def.dst = def.src;
    for (crowd_size = 0; crowd_size < count; crowd_size++) TRY(hs_box_create(manager, &def, &crowd[crowd_size]));
    return true;
}

static float crowd_coordinate(int *random, int tick) {
    *random = *random * 3001 % 65537;
    return *random % (int)sqrt(900.0 * crowd_size) + abs(tick % PERIOD - PERIOD / 2) * (*random % 5 - 2);
}

static void place_crowd(HsVec2 *positions, int tick) {
    int random = 1;
    for (uint32_t i = 0; i < crowd_size; i++) {
        positions[i].x = crowd_coordinate(&random, tick);
        positions[i].y = crowd_coordinate(&random, tick);
    }
}

static bool have_one_tag(void *context, HsBox from, HsBox to, uint64_t from_tag, uint64_t to_tag) {
    (void)context, (void)from, (void)to;
    return from_tag == to_tag;
}

static bool print_event(HsEvent event) {
    static const char *const PHASES[] = {[HS_ENTER] = "enter", [HS_STAY] = "stay", [HS_EXIT] = "exit"};
    static const char *const RULES[] = {
        [HS_NOT_BLOCKED] = "over",      [HS_OUTRANKED] = "outranked", [HS_ALREADY_HIT] = "alreadyhit",
        [HS_COOLDOWN] = "cooldown",     [HS_SPENT] = "spent",         [HS_FILTERED] = "filtered",
        [HS_OBSTRUCTED] = "obstructed", [HS_CLASHED] = "clashed",     [HS_INVULNERABLE] = "invulnerable"};
    printf("%s ", name_of(event.from));
    printf("%s %s ", name_of(event.to), PHASES[event.phase]);
    printf("%s %ld\n", event.is_hit ? "hit" : RULES[event.blocked], event.is_swept ? fixed(event.fraction) : -1);
    HsImpact impact = {0};
    if (event.is_hit) TRY(hs_react(manager, event.from, event.to, &impact));
    if (impact.has_reacted) {
        printf("impact %u %u %ld %s\n", impact.hitstop, impact.stun, fixed(impact.pushback), flag(impact.is_guarded));
    }
    return true;
}

static bool tick(bool is_filtered) {
    static HsVec2 positions[CROWD];
    HsActor actors[ROOM];
    uint32_t count, hits = 0;
    uint64_t hash;
    TRY(hs_actors(manager, actors, ROOM, &count));
    for (uint32_t i = 0; i < count; i++) {
        TRY(hs_actor_advance(manager, actors[i], 0, 0));
        for (HsProjectile next; hs_actor_next_projectile(manager, actors[i], &next) == HS_OK && next.actor != 0;) {
            printf("projectile %u %s\n", next.lifetime, flag(next.pierces));
        }
    }
    TRY(hs_keep_apart(manager));
    place_crowd(positions, crowd_ticks++);
    TRY(hs_set_positions(manager, crowd, positions, crowd_size));
    TRY(hs_collide(manager, is_filtered ? have_one_tag : NULL, NULL));
    TRY(hs_events(manager, events, 4 * CROWD, &count));
    for (uint32_t i = 0; i < count; i++) {
        hits += events[i].is_hit;
        if (crowd_size == 0 && !print_event(events[i])) return false;
    }
    TRY(hs_state_hash(manager, &hash));
    printf("%u events, %u hits, %016" PRIx64 "\n", count, hits, hash);
    return true;
}

static bool ask(char **words) {
    static HsCastHit hits[ROOM];
    const bool is_cast = is(words[0], "cast");
    char **rest = words + (is_cast ? 6 : 4);
    HsQuery query = {.shape = shape(words[1]), .at = {number(words[2]), number(words[3])}, .ignore_owner = rest[1]};
    HsBox found[ROOM];
    uint32_t count;
    query.layers = layers(rest[0]);
    if (is_cast) {
        TRY(hs_cast_first(manager, &query, number(words[4]), number(words[5]), hits));
        TRY(hs_cast_all(manager, &query, number(words[4]), number(words[5]), hits + 1, ROOM - 1, &count));
        for (uint32_t i = 0; i <= count; i++) print_hit(hits[i]);
    } else {
        TRY(hs_query(manager, &query, found, ROOM, &count));
        for (uint32_t i = 0; i < count; i++) puts(name_of(found[i]));
    }
    return true;
}

static bool change(const char *command, HsBox id, char **words) {
    HsBoxDef def;
    if (is(command, "move")) TRY(hs_box_move(manager, id, number(words[0]), number(words[1])));
    if (is(command, "teleport")) TRY(hs_box_teleport(manager, id, number(words[0]), number(words[1])));
    if (is(command, "destroy")) TRY(hs_box_destroy(manager, id));
    if (is(command, "rearm")) TRY(hs_box_rearm(manager, id));
    if (is(command, "freeze")) TRY(hs_box_freeze(manager, id, atoi(words[0])));
    if (is(command, "set")) {
        TRY(hs_box_get(manager, id, &def));
        set_fields(&def, words);
        TRY(hs_box_set(manager, id, &def));
    } else if (is(command, "put")) {
        const HsValue given = value(words[1]);
        TRY(hs_box_set_data(manager, id, words[0], &given));
    } else if (is(command, "data")) {
        HsValue found;
        TRY(hs_box_data(manager, id, words[0], &found));
        print_value(found);
    } else if (is(command, "state")) {
        HsBoxState state;
        TRY(hs_box_state(manager, id, &state));
        print_point(state.at);
        printf("%s %s %u %" PRIu64 "\n", flag(state.is_beaten), flag(state.is_frozen), state.invulnerable_ticks, state.tag);
    } else if (is(command, "explain")) {
        const char *text;
        TRY(hs_explain(manager, id, box(words[0]), &text));
        puts(text);
    } else if (is(command, "contact")) {
        HsContact contact;
        TRY(hs_contact(manager, id, box(words[0]), &contact));
        if (!contact.is_contact) return puts("none") >= 0;
        print_point(contact.point);
        print_point(contact.normal);
        printf("%ld\n", fixed(contact.depth));
    } else if (is(command, "slide")) {
        HsSlideOptions options;
        HsMovement moved;
        TRY(hs_default_slide_options(&options));
        options.solid = layers(words[2]);
        options.one_way = layers(words[3]);
        TRY(hs_move_and_slide(manager, id, number(words[0]), number(words[1]), &options, &moved));
        print_movement(&moved);
    }
    return true;
}

static bool show(HsActor id) {
    HsActorState state;
    HsValue found;
    TRY(hs_actor_state(manager, id, &state));
    printf("%s %u ", state.clip, state.frame);
    print_point(state.at);
    printf("%s %s %s ", flag(state.faces_left), flag(state.is_free), flag(state.is_stunned));
    if (state.cell.width == 0) {
        printf("none ");
    } else {
        printf("%d %d %u %u ", state.cell.x, state.cell.y, state.cell.width, state.cell.height);
        print_point(state.cell.corner);
    }
    TRY(hs_actor_data(manager, id, "can_cancel", &found));
    print_value(found);
    return true;
}

static bool direct(const char *command, HsActor id, char **words) {
    if (is(command, "play")) TRY(hs_actor_play(manager, id, words[0]));
    if (is(command, "place")) TRY(hs_actor_teleport(manager, id, number(words[0]), number(words[1])));
    if (is(command, "kill")) TRY(hs_actor_destroy(manager, id));
    if (is(command, "show")) return show(id);
    if (is(command, "swap")) {
        HsCharacter character;
        if (!load(words[0], &character)) return false;
        TRY(hs_actor_set_character(manager, id, character));
        TRY(hs_character_free(character));
    } else if (is(command, "pose")) {
        TRY(hs_actor_set(manager, id, HS_ACTOR_ANGLE, number(words[0])));
        TRY(hs_actor_set(manager, id, HS_ACTOR_SCALE, number(words[1])));
        TRY(hs_actor_set(manager, id, HS_ACTOR_SPEED, number(words[2])));
    } else if (is(command, "walk")) {
        HsSlideOptions options;
        HsMovement moved;
        TRY(hs_default_slide_options(&options));
        options.solid = layers(words[3]);
        TRY(hs_actor_advance_and_slide(manager, id, words[0], number(words[1]), number(words[2]), &options, &moved));
        print_movement(&moved);
    }
    return true;
}

static bool spawn(char **words) {
    HsActorDef def = {.name = words[0], .at = {number(words[2]), number(words[3])}, .clip = words[5]};
    HsLayerRename rename;
    HsCharacter character;
    HsActor id;
    def.flags = is(words[4], "left") ? HS_FACES_LEFT : 0;
    if (words[6] != NULL) {
        rename.from = strtok(words[6], ":");
        rename.to = strtok(NULL, "");
        def.renames = &rename;
        def.rename_count = 1;
    }
    if (!load(words[1], &character)) return false;
    TRY(hs_actor_spawn(manager, character, &def, &id));
    return hs_character_free(character) == HS_OK;
}

static bool spawn_level(const char *path) {
    HsCharacterFile files[] = {{.path = "knight.ron"}, {.path = "characters/slime.ron"}};
    if (!load("characters/knight.ron", &files[0].character) || !load(files[1].path, &files[1].character)) return false;
    char *text = read_file(path);
    const HsStatus status = hs_level_spawn(manager, text, strlen(text), files, 2);
    free(text);
    return status == HS_OK;
}

static bool print_wireframes(void) {
    static HsLine lines[ROOM];
    long places = 0, greens = 0;
    uint32_t count;
    TRY(hs_wireframes(manager, lines, ROOM, &count));
    for (uint32_t i = 0; i < count; i++) {
        places += fixed(lines[i].from.x) + fixed(lines[i].to.y);
        greens += lines[i].green;
    }
    return printf("%u %ld %ld\n", count, places, greens) > 0;
}

static bool run(char **words) {
    const char *command = words[0], *text;
    if (is(command, "layers")) return layers(words[1]) != 0;
    if (is(command, "touching")) return hs_set_touching_hits(manager, is(words[1], "1")) == HS_OK;
    if (is(command, "crowd")) return make_crowd(atoi(words[1]));
    if (is(command, "record")) return hs_record(manager, atoi(words[1]), 1 << 24) == HS_OK;
    if (is(command, "recording")) return hs_recording(manager, &text) == HS_OK && puts(text) >= 0;
    if (is(command, "save")) return hs_manager_copy(manager, snapshot) == HS_OK;
    if (is(command, "restore")) return hs_manager_copy(snapshot, manager) == HS_OK;
    if (is(command, "wireframes")) return print_wireframes();
    if (is(command, "query") || is(command, "cast")) return ask(words);
    if (is(command, "level")) return spawn_level(words[1]);
    if (is(command, "actor")) return spawn(words + 1);
    if (is(command, "tick")) {
        for (int left = atoi(words[1]); left > 0; left--) {
            if (!tick(words[2] != NULL)) return false;
        }
        return true;
    }
    if (is(command, "box")) {
        HsBoxDef def = {.name = words[1], .shape = shape(words[2]), .at = {number(words[3]), number(words[4])}};
        HsBox id;
        set_fields(&def, words + 5);
        return hs_box_create(manager, &def, &id) == HS_OK;
    }
    return actor(words[1]) != 0 ? direct(command, actor(words[1]), words + 2) : change(command, box(words[1]), words + 2);
}

static bool play(const char *path) {
    char *scene = read_file(path), *lines;
    for (char *line = strtok_r(scene, "\n", &lines); line != NULL; line = strtok_r(NULL, "\n", &lines)) {
        if (line[0] == '#') continue;
        printf("> %s\n", line);
        char *words[32] = {strtok(line, " ")};
        for (int i = 1; words[i - 1] != NULL; i++) words[i] = strtok(NULL, " ");
        if (!run(words)) printf("error %s\n", hs_error_message());
    }
    free(scene);
    return true;
}

static double microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

static int ascending(const void *a, const void *b) { return (*(const double *)a > *(const double *)b) * 2 - 1; }

static bool bench(void) {
    static HsVec2 frames[PERIOD][CROWD];
    double rounds[ROUNDS];
    volatile uint32_t found = 0;
    if (!make_crowd(CROWD)) return false;
    for (int frame = 0; frame < PERIOD; frame++) place_crowd(frames[frame], frame);
    for (int round = 0; round < ROUNDS; round++) {
        const double start = microseconds();
        for (int frame = 0; frame < PERIOD; frame++) {
            uint32_t count, hits = 0;
            TRY(hs_set_positions(manager, crowd, frames[frame], CROWD));
            TRY(hs_collide(manager, NULL, NULL));
            TRY(hs_events(manager, events, 4 * CROWD, &count));
            for (uint32_t i = 0; i < count; i++) hits += events[i].is_hit && events[i].from == crowd[0];
            found += hits;
        }
        rounds[round] = (microseconds() - start) / PERIOD;
    }
    qsort(rounds, ROUNDS, sizeof *rounds, ascending);
    return printf("%.1f\n", rounds[ROUNDS / 2]) > 0;
}

static bool live(uint16_t port, int ticks) {
    HsCharacter knight;
    HsActor hero, rival;
    uint32_t swapped = 0;
    if (!load("characters/knight.ron", &knight)) return false;
    TRY(hs_actor_spawn(manager, knight, &(HsActorDef){.name = "hero"}, &hero));
    TRY(hs_actor_spawn(manager, knight, &(HsActorDef){.name = "rival", .at = {24, 0}, .flags = HS_FACES_LEFT}, &rival));
    TRY(hs_live_connect(manager, port));
    while (ticks > 0 && swapped == 0) {
        bool is_connected, may_tick;
        HsActorState state;
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
        TRY(hs_live_swap_characters(manager, &swapped));
        TRY(hs_live_is_connected(manager, &is_connected));
        TRY(hs_live_may_tick(manager, &may_tick));
        if (!is_connected || !may_tick) continue;
        ticks--;
        TRY(hs_actor_advance(manager, hero, 0, 0));
        TRY(hs_actor_advance(manager, rival, 0, 0));
        TRY(hs_actor_state(manager, hero, &state));
        if (state.is_free) TRY(hs_actor_play(manager, hero, "poke"));
        TRY(hs_collide(manager, NULL, NULL));
    }
    return printf("swapped %u\n", swapped) > 0;
}

int main(int argc, char **argv) {
    if (hs_manager_new(&manager) != HS_OK || hs_manager_new(&snapshot) != HS_OK) return EXIT_FAILURE;
    const bool has_worked = argc == 4 ? live(atoi(argv[2]), atoi(argv[3])) : argc == 3 ? play(argv[2]) : bench();
    if (!has_worked) fprintf(stderr, "error: %s\n", hs_error_message());
    hs_manager_free(manager);
    hs_manager_free(snapshot);
    return has_worked ? EXIT_SUCCESS : EXIT_FAILURE;
}
