// The tip that explains the button under the pointer: lines are added, and then it is drawn.
#ifndef FYRD_GAME_UI_TIPS_H
#define FYRD_GAME_UI_TIPS_H

#include "game/ui/ui_local.h"

enum { TIP_LINES = 36 };

enum tip_line_kind { TIP_TITLE, TIP_TEXT, TIP_FIGURE, TIP_PRICE };

struct tip_line {
    struct phrase label;
    char figure[64]; // at the right
    enum tip_line_kind kind;
    uint32_t colour;
    int32_t indent;
    const char *mark; // before the label, or NULL
    bool struck;      // through: it does not count
};

// Set `count` to 0 to begin.
struct tip {
    struct tip_line lines[TIP_LINES + 1]; // the last takes those that do not fit
    int32_t count;
    struct price price;
};

void tip_title(const struct ui *ui, struct tip *tip, const char *text, const struct binding *binding);
void tip_text(struct tip *tip, const char *text, uint32_t colour);
struct tip_line *tip_figure(struct tip *tip, const char *label, const char *figure, uint32_t colour);
void tip_part(struct tip *tip, const char *label, const char *figure); // of the figure above
void tip_condition(const struct ui *ui, struct tip *tip, const char *text, bool holds, uint32_t depth);
void tip_price(struct tip *tip, struct price price, const char *figure);

// A stat's value, then each source that goes into it. `owner` is a unit's or a kind's: see numbers.h.
void tip_breakdown(const struct ui *ui, struct tip *tip, fyrd_owner owner, fyrd_stat stat);

// Only the technologies, bonuses and effects that change it, if there are any. Returns how many lines that is.
uint32_t tip_changes(const struct ui *ui, struct tip *tip, fyrd_owner owner, fyrd_stat stat, bool names_stat);

// What a technology or a bonus does, from its modifiers, and to whom.
void tip_effect(const struct ui *ui, struct tip *tip, fyrd_source source);

const char *tip_stat_name(const struct ui *ui, fyrd_stat stat);
struct phrase tip_stat_value(const struct ui *ui, fyrd_stat stat, int64_t value);

// Above `beside` or below it, whichever has more room.
void tip_draw(const struct ui *ui, const struct tip *tip, struct rect beside);

#endif
