// A player for the game inside a test: events go through SDL's own queue.
#ifndef FYRD_TESTS_SUPPORT_PLAYER_H
#define FYRD_TESTS_SUPPORT_PLAYER_H

#include <SDL.h>

#include "engine/core/random.h"
#include "support/game.h"

void send_key(SDL_Scancode code, uint32_t type, uint16_t modifiers);
void send_button(uint8_t button, uint32_t type, struct point at, uint8_t clicks);
void send_click(uint8_t button, struct point at);
void send_wheel(int32_t notches);
void send_text(const char *text);
void send_finger(const struct game *game, uint32_t type, int finger, struct point at);

// Any key, button, movement, finger or controller event, in or a little outside the window.
void send_random_event(const struct game *game, struct random_stream *stream);

// Each of these runs a frame afterwards.
void player_press(struct game *game, SDL_Scancode code);
void player_click(struct game *game, const char *label);
void player_choose(struct game *game, const char *shown, const char *option);

// The middle of the first widget of the open page that has this label.
struct point widget_at(const struct game *game, const char *label);
struct rect bar_widget(const struct game *game, const char *label); // likewise, all of one on a replay's bar

static inline struct point middle_of(struct rect rect)
{
    return (struct point){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static inline enum page game_page(const struct game *game)
{
    return menu_page(game->app->screen.menu);
}

// The `nth` entity, from 0, of this type and seat; or 0.
fyrd_entity game_find(const struct game *game, const char *type, uint32_t seat, uint32_t nth);
struct vec game_position(const struct game *game, fyrd_entity entity);
struct point game_pixel(const struct game *game, struct vec position);

#endif
