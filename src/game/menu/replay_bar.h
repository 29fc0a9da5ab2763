// The bar over a replay: pause, speed, a slider to seek with, whose view it is, and taking over.
#ifndef FYRD_GAME_MENU_REPLAY_BAR_H
#define FYRD_GAME_MENU_REPLAY_BAR_H

#include "game/menu/menu.h"
#include "game/store/replay.h"
#include "game/ui/form.h"

struct replay_wishes {
    bool pause; // or go on
    bool view;  // the bar's `seat` or `is_revealed` has changed
    bool seek, take_over;
    uint32_t tick;
};

struct replay_bar {
    const struct replay *replay;
    uint32_t seat;
    bool is_revealed;

    // Its owner keeps these up to date.
    bool is_paused, is_seeking;
    uint32_t goal;

    struct form form;
    struct rect rect;
    uint32_t speed; // its place among those on offer
    bool is_dragged;
    int32_t dragged_to; // in seconds
    struct replay_wishes wishes;
};

void replay_bar_init(struct replay_bar *bar, const struct replay *replay, fixed speed);

// Returns true if the input was for the bar. The menu lends its letters and captions.
bool replay_bar_input(struct replay_bar *bar, struct menu *menu, struct point window, const struct input *input);
struct replay_wishes replay_bar_take_wishes(struct replay_bar *bar);
void replay_bar_draw(struct replay_bar *bar, struct menu *menu, struct point window, struct draw_list *list);

struct rect replay_bar_place(const struct replay_bar *bar, const struct menu *menu, struct point window);
fixed replay_bar_speed(const struct replay_bar *bar);
const char *replay_bar_note(const struct replay_bar *bar, const struct menu *menu); // its last line, or NULL

#endif
