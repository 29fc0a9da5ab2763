// The profiler on the screen: figures and a graph of the latest frames, over a table.
#ifndef FYRD_GAME_PROBE_PROFILER_PANEL_H
#define FYRD_GAME_PROBE_PROFILER_PANEL_H

#include "game/probe/board.h"
#include "game/probe/ranking.h"

enum { PROFILER_WIDTH = 520, PROFILER_INSIDE = PROFILER_WIDTH - 2 * BOARD_PAD, MOST_GAUGES = 16 };

// The first three are in the order of enum place_kind.
enum profiler_tab { TAB_TREE, TAB_SYSTEMS, TAB_SCRIPT, TAB_MEMORY, TAB_COUNT };

// Which frames the table is of.
enum profiler_mode { PROFILER_LIVE, PROFILER_WORST, PROFILER_PICKED };

enum profiler_action {
    PROFILER_SET_MODE = BOARD_OWN_ACTIONS,
    PROFILER_RESET,
    PROFILER_PICK,
    PROFILER_SET_TAB,
    PROFILER_SORT,
    PROFILER_FOLD,
};

// How full an arena or a pool is.
struct gauge { // NOLINT(clang-analyzer-optin.performance.Padding): there are only a few
    enum label label;
    fyrd_usage usage;
    bool is_in_items; // not in bytes
};

struct profiler_panel {
    struct board board;
    struct history history;
    struct ranking ranking;
    enum profiler_tab tab;
    enum profiler_mode mode;
    uint32_t picked_age;
    uint64_t allocations; // in all the frames that were recorded

    // Figures that changed in every frame could not be read.
    struct history_summary summary;
    uint64_t refreshed; // by the clock
    bool is_stale;

    struct rect graph;     // in the window
    uint32_t pointed_line; // a place, or 0
    struct gauge gauges[MOST_GAUGES];
    uint32_t gauge_count;
};

// Returns false if the arena is full. The panel must not move afterwards.
bool profiler_init(struct profiler_panel *panel, const struct labels *labels, const struct history_def *def);

// Call it after every frame, whether the panel is shown or not.
void profiler_record(struct profiler_panel *panel, struct frame_facts facts);

// F3 shows and hides it; with Shift, freezes on the worst frame or goes on; with Ctrl, turns to the next tab.
bool profiler_input(struct profiler_panel *panel, const struct input *input);

void profiler_draw(struct profiler_panel *panel, const struct pen *pen, struct point window);

// The one frame that the table is of, or NULL if it is of them all.
const struct kept_frame *profiler_frozen_frame(const struct profiler_panel *panel);

// The panel's parts.
void profiler_draw_table(struct profiler_panel *panel);
void profiler_draw_graph(struct profiler_panel *panel, int32_t top, int32_t height);
uint32_t profiler_age_at(const struct profiler_panel *panel, int32_t x); // of the frame that the graph has there

#endif
