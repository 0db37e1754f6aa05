// Two boxes, one on the arrow keys. They turn green on a hit. With `hitscope live` running, the editor shows them too.

#include <SDL.h>
#include <hitscope.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIZE = 60, SPEED = 4 };

static void check(HsStatus status) {
    if (status != HS_OK) {
        fprintf(stderr, "error: %s\n", hs_error_message());
        exit(EXIT_FAILURE);
    }
}

static void draw(SDL_Renderer *renderer, HsManager manager, HsBox box) {
    HsBoxState state;
    check(hs_box_state(manager, box, &state));
    const SDL_FRect square = {state.at.x - SIZE / 2.0f, state.at.y - SIZE / 2.0f, SIZE, SIZE};
    SDL_RenderFillRectF(renderer, &square);
}

int main(int argc, char **argv) {
    (void)argc;
    (void)argv;
    SDL_Window *window;
    SDL_Renderer *renderer;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(480, 270, 0, &window, &renderer) != 0) {
        fprintf(stderr, "error: %s\n", SDL_GetError());
        return EXIT_FAILURE;
    }
    SDL_SetWindowTitle(window, "Two boxes");

    HsManager manager;
    HsLayers body;
    HsBox player, target;
    HsVec2 at = {100, 135};
    const HsShape square = {.kind = HS_RECT, .width = SIZE, .height = SIZE};
    check(hs_manager_new(&manager));
    check(hs_live_connect(manager, 0));
    check(hs_layer(manager, "body", &body));
    check(hs_box_create(manager, &(HsBoxDef){.name = "player", .shape = square, .at = at, .dst = body}, &player));
    check(hs_box_create(manager, &(HsBoxDef){.name = "target", .shape = square, .at = {300, 135}, .src = body}, &target));

    while (!SDL_QuitRequested()) {
        const Uint8 *keys = SDL_GetKeyboardState(NULL);
        at.x += SPEED * (keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]);
        at.y += SPEED * (keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP]);
        check(hs_box_move(manager, player, at.x, at.y));
        check(hs_collide(manager, NULL, NULL));

        HsEvent event;
        uint32_t count;
        check(hs_events(manager, &event, 1, &count));
        const bool is_hit = count > 0 && event.is_hit;

        SDL_SetRenderDrawColor(renderer, 32, 36, 46, 255);
        SDL_RenderClear(renderer);
        SDL_SetRenderDrawColor(renderer, is_hit ? 0 : 200, 200, is_hit ? 0 : 200, 255);
        draw(renderer, manager, player);
        draw(renderer, manager, target);
        SDL_RenderPresent(renderer);
        SDL_Delay(16);
    }
    check(hs_manager_free(manager));
    SDL_Quit();
    return EXIT_SUCCESS;
}
