// What the files of the hands ask of each other.
#ifndef FYRD_GAME_MENU_HANDS_LOCAL_H
#define FYRD_GAME_MENU_HANDS_LOCAL_H

#include "game/menu/hands.h"

enum { DOUBLE_CLICK_MICROSECONDS = 400000 };

void hands_emit(struct hands *hands, struct input input);
void hands_point(struct hands *hands, struct point to);
void hands_button(struct hands *hands, enum input_kind kind, enum button button, int32_t clicks); // at the pointer

void touch_input(struct hands *hands, const struct input *input);
void touch_advance(struct hands *hands);

void pad_input(struct hands *hands, const struct input *input, struct hands_wishes *wishes);
void pad_advance(struct hands *hands, uint32_t microseconds);

#endif
