// The inspector: one entity's components, field by field.
#ifndef FYRD_GAME_PROBE_INSPECTOR_H
#define FYRD_GAME_PROBE_INSPECTOR_H

#include "game/probe/board.h"
#include "game/probe/values.h"
#include "game/view/view.h"

enum { INSPECTOR_TRAIL = 16 };

enum inspector_action { INSPECTOR_STEP = BOARD_OWN_ACTIONS, INSPECTOR_FOLD, INSPECTOR_FOLLOW, INSPECTOR_BACK };

struct inspected_field {
    struct field_look look;
    uint64_t hash; // of its values, when they were last shown
    uint32_t changed_tick;
};

// A component's heading, or a line of one of its fields.
struct inspector_line {
    fyrd_component component;
    struct inspected_field *field; // NULL for the heading
    uint32_t line;
};

struct inspector {
    struct board board;
    const struct world *world;
    struct domains domains;
    struct inspected_field *fields[COMPONENT_COUNT];
    bool is_folded[COMPONENT_COUNT];
    struct inspector_line *lines;
    uint32_t line_count;

    uint32_t turn;                      // which of the selection
    fyrd_entity origin;                 // that one; or with no selection, what was last pointed at
    fyrd_entity trail[INSPECTOR_TRAIL]; // the ids that have been followed from it
    uint32_t trail_length;
    fyrd_entity shown;
};

// Returns false if the arena is full. The inspector must not move afterwards.
bool inspector_init(struct inspector *inspector, fyrd_arena *arena, const struct labels *labels,
                    const struct world *world);

// F4 shows and hides it.
bool inspector_input(struct inspector *inspector, const struct input *input);

// Unless the frame is revealed, it shows no more of another team's than the picture does.
void inspector_draw(struct inspector *inspector, const struct pen *pen, struct point window,
                    const struct view_frame *frame);

#endif
