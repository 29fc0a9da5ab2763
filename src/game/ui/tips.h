// Tips that explain numbers: where a unit's come from, what a technology would do to them, and what a decision needs.
#ifndef FYRD_GAME_UI_TIPS_H
#define FYRD_GAME_UI_TIPS_H

#include "game/ui/ui_local.h"

// Each draws a small panel beside `beside`, on whichever side has room.
void tips_explain(const struct ui *ui, struct draw_list *list, struct rect beside, const struct unit *unit,
                  enum number first, enum number last);
void tips_describe(const struct ui *ui, struct draw_list *list, struct rect beside, uint32_t technology);

// Which of a decision's conditions hold, and which do not.
void tips_weigh(const struct ui *ui, struct draw_list *list, struct rect beside, const struct proposal *offer);

#endif
