// Sending events, and finding where things are on the screen.
#include "support/player.h"

#include <string.h>

#include "app/watching.h"
#include "game/menu/menu_local.h"

void send_key(SDL_Scancode code, uint32_t type, uint16_t modifiers)
{
    SDL_PushEvent(&(SDL_Event){.key = {.type = type, .keysym = {.scancode = code, .mod = modifiers}}});
}

void send_button(uint8_t button, uint32_t type, struct point at, uint8_t clicks)
{
    SDL_PushEvent(&(SDL_Event){.button = {.type = type, .button = button, .x = at.x, .y = at.y, .clicks = clicks}});
}

void send_click(uint8_t button, struct point at)
{
    send_button(button, SDL_MOUSEBUTTONDOWN, at, 1);
    send_button(button, SDL_MOUSEBUTTONUP, at, 1);
}

void send_wheel(int32_t notches)
{
    SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = notches}});
}

void send_text(const char *text)
{
    SDL_Event event = {.type = SDL_TEXTINPUT};
    SDL_strlcpy(event.text.text, text, sizeof event.text.text);
    SDL_PushEvent(&event);
}

void send_finger(const struct game *game, uint32_t type, int finger, struct point at)
{
    struct point size = game->app->screen.size;
    SDL_PushEvent(&(SDL_Event){.tfinger = {.type = type,
                                           .touchId = 1,
                                           .fingerId = finger,
                                           .x = ((float)at.x + 0.5F) / (float)size.x,
                                           .y = ((float)at.y + 0.5F) / (float)size.y}});
}

static void send_random_pad_event(struct random_stream *stream)
{
    uint32_t choice = random_next_below(stream, 100);
    int16_t value = (int16_t)(choice % 3 ? (int32_t)random_next_below(stream, 65536) - 32768 : 0);
    if (choice == 0)
        SDL_PushEvent(&(SDL_Event){.cdevice = {.type = SDL_CONTROLLERDEVICEREMOVED, .which = 99}});
    else if (choice < 50)
        SDL_PushEvent(&(SDL_Event){.caxis = {.type = SDL_CONTROLLERAXISMOTION,
                                             .axis = (uint8_t)random_next_below(stream, 7),
                                             .value = value}});
    else
        SDL_PushEvent(&(SDL_Event){.cbutton = {.type = choice & 1 ? SDL_CONTROLLERBUTTONDOWN : SDL_CONTROLLERBUTTONUP,
                                               .button = (uint8_t)random_next_below(stream, 17)}});
}

void send_random_event(const struct game *game, struct random_stream *stream)
{
    static const uint16_t modifiers[] = {0, 0, 0, KMOD_LSHIFT, KMOD_RCTRL};
    static const uint32_t touches[] = {SDL_FINGERDOWN, SDL_FINGERMOTION, SDL_FINGERUP, SDL_FINGERUP};
    static const char *const texts[] = {"7", "a\"\\", "\xC3\xA9\xE2\x82\xAC", "\xFF\n"};
    struct point size = game->app->screen.size;
    uint32_t choice = random_next_below(stream, 18), four = random_next_below(stream, 4);
    struct point at = {(int32_t)random_next_below(stream, (uint32_t)size.x + 40) - 20, 0};
    at.y = (int32_t)random_next_below(stream, (uint32_t)size.y + 40) - 20;
    uint8_t button = (uint8_t)(1 + four);
    if (choice < 3) {
        SDL_Scancode code = (SDL_Scancode)random_next_below(stream, SDL_SCANCODE_UP + 2);
        send_key(code, choice ? SDL_KEYDOWN : SDL_KEYUP, modifiers[random_next_below(stream, COUNT_OF(modifiers))]);
    } else if (choice < 7) {
        send_button(button, choice & 1 ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP, at, button & 3);
    } else if (choice < 9) {
        send_click(four ? SDL_BUTTON_LEFT : SDL_BUTTON_RIGHT, at);
    } else if (choice == 9) {
        SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = at.x, .y = at.y}});
    } else if (choice == 10) {
        send_wheel(button - 2);
    } else if (choice == 11) {
        send_text(texts[four]);
    } else if (choice < 15) {
        send_finger(game, touches[four], (int)random_next_below(stream, 3), at);
    } else {
        send_random_pad_event(stream);
    }
}

void player_press(struct game *game, SDL_Scancode code)
{
    send_key(code, SDL_KEYDOWN, 0);
    send_key(code, SDL_KEYUP, 0);
    // A key that opens the menu leaves the rest of the queue to the next frame.
    while (SDL_HasEvent(SDL_KEYUP))
        game_run(game, 1);
}

struct point widget_at(const struct game *game, const char *label)
{
    const struct form *form = &game->app->screen.menu->form;
    for (uint32_t id = 1; id <= form->count; id++)
        if (strcmp(form->widgets[id].label, label) == 0)
            return middle_of(form->widgets[id].rect);
    fail_msg("page %d has nothing labelled '%s'", game_page(game), label);
    return (struct point){0, 0};
}

struct rect bar_widget(const struct game *game, const char *label)
{
    const struct form *form = &watching_bar(game->app)->form;
    for (uint32_t id = 1; id <= form->count; id++)
        if (strcmp(form->widgets[id].label, label) == 0)
            return form->widgets[id].rect;
    fail_msg("the bar has nothing labelled '%s'", label);
    return (struct rect){0};
}

void player_click(struct game *game, const char *label)
{
    send_click(SDL_BUTTON_LEFT, widget_at(game, label));
    game_run(game, 1);
}

void player_choose(struct game *game, const char *shown, const char *option)
{
    const struct form_popup *popup = &game->app->screen.menu->form.popup;
    player_click(game, shown);
    require(popup->owner);
    uint32_t place = 0;
    while (place < popup->count && strcmp(popup->labels[place], option) != 0)
        place++;
    require(place < popup->count);
    struct rect row = popup->rect;
    row.height /= (int32_t)popup->count;
    row.y += (int32_t)place * row.height;
    send_click(SDL_BUTTON_LEFT, middle_of(row));
    game_run(game, 1);
}

fyrd_entity game_find(const struct game *game, const char *type, uint32_t seat, uint32_t nth)
{
    const struct world *world = game_world(game);
    for (uint32_t index = 1; index <= fyrd_ecs_usage(world->ecs).high_water; index++) {
        fyrd_entity entity = fyrd_ecs_entity_at(world->ecs, index);
        const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
        if (unit && unit->seat == seat && strcmp(world_type_of(world, unit)->key, type) == 0 && nth-- == 0)
            return entity;
    }
    return 0;
}

struct vec game_position(const struct game *game, fyrd_entity entity)
{
    const struct vec *position = fyrd_ecs_read(game_world(game)->ecs, entity, POSITION);
    require(position);
    return *position;
}

struct point game_pixel(const struct game *game, struct vec position)
{
    return camera_pixel_of(ui_view_frame(game->app->screen.ui).camera, position);
}
