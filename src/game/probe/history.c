// Keeping frames.
#include "game/probe/history.h"

#include <string.h>

// A frame with more readings than fit loses lines of script, so that the rest of its tree stays whole.
enum { MOST_SCRIPT_READINGS = HISTORY_READINGS - 128 };

static bool reserve_readings(struct kept_frame *frame, fyrd_arena *arena)
{
    frame->readings = FYRD_RESERVE(arena, struct reading, HISTORY_READINGS);
    return frame->readings != NULL;
}

bool history_init(struct history *history, const struct history_def *def)
{
    *history = (struct history){.def = *def,
                                .places = FYRD_RESERVE(def->arena, struct place, def->most_rows + 1),
                                .rows = FYRD_RESERVE(def->arena, fyrd_profile_row, def->most_rows),
                                .order = FYRD_RESERVE(def->arena, uint32_t, def->most_rows),
                                .spare_order = FYRD_RESERVE(def->arena, uint32_t, def->most_rows)};
    bool fits = history->places && history->rows && history->order && history->spare_order &&
                reserve_readings(&history->spare, def->arena) && reserve_readings(&history->worst, def->arena);
    for (uint32_t i = 0; i < HISTORY_FRAMES && fits; i++)
        fits = reserve_readings(&history->ring[i], def->arena);
    if (fits)
        history->places[history->place_count++] = (struct place){.name = ""};
    return fits;
}

// Of all the points, only the lines of script have a colon in their names.
static enum place_kind kind_of(const struct history *history, const fyrd_profile_row *row)
{
    for (uint32_t i = 0; i < history->def.system_count; i++)
        if (history->def.systems[i].id == row->point.id)
            return PLACE_SYSTEM;
    return strchr(row->name, ':') ? PLACE_SCRIPT : PLACE_PLAIN;
}

// `previous` is the place of the row before.
static uint32_t add_place(struct history *history, const fyrd_profile_row *row, uint32_t previous)
{
    struct place *places = history->places;
    uint32_t index = history->place_count++, parent = previous;
    while (parent && places[parent].depth >= row->depth)
        parent = places[parent].parent;
    struct place *place = &places[index];
    *place = (struct place){.name = row->name,
                            .point = row->point,
                            .kind = kind_of(history, row),
                            .thread = row->thread,
                            .depth = row->depth,
                            .parent = parent,
                            .first = 1};
    while (places[place->first].point.id != row->point.id)
        place->first++;
    for (uint32_t above = parent; above; above = places[above].parent)
        place->is_recursive |= places[above].point.id == row->point.id;
    uint32_t *link = &places[parent].first_child;
    while (*link)
        link = &places[*link].next_sibling;
    return *link = index;
}

// A profile's tree only grows, and a new row comes after its siblings. So the next row that was known before is
// shallower than any new one ahead of it, or in a later thread.
static void follow_tree(struct history *history, uint32_t row_count)
{
    uint32_t *order = history->spare_order;
    for (uint32_t row = 0, next = 0, known = history->place_count - 1; row < row_count; row++) {
        const fyrd_profile_row *found = &history->rows[row];
        const struct place *expected = &history->places[next < known ? history->order[next] : 0];
        bool is_known = next < known && expected->depth == found->depth && expected->thread == found->thread;
        order[row] = is_known ? history->order[next++] : add_place(history, found, row ? order[row - 1] : 0);
    }
    history->spare_order = history->order;
    history->order = order;
}

static void read_frame(struct history *history, struct kept_frame *frame)
{
    const struct history_def *def = &history->def;
    uint32_t row_count = fyrd_profile_tree(def->profile, FYRD_PROFILE_LAST_FRAME, history->rows, def->most_rows);
    if (row_count >= history->place_count)
        follow_tree(history, row_count);
    frame->reading_count = 0;
    for (uint32_t i = 0; i < row_count; i++) {
        const fyrd_profile_row *row = &history->rows[i];
        if (!row->calls && !row->count)
            continue;
        uint32_t place = history->order[i];
        uint32_t room = history->places[place].kind == PLACE_SCRIPT ? MOST_SCRIPT_READINGS : HISTORY_READINGS;
        if (frame->reading_count < room)
            frame->readings[frame->reading_count++] =
                (struct reading){place, row->calls, row->count, row->total_ns, row->self_ns, row->worst_call_ns};
        else
            history->left_out++;
    }
    for (uint32_t stage = 0; stage < HISTORY_STAGES; stage++)
        frame->stages[stage] = fyrd_profile_total(def->profile, FYRD_PROFILE_LAST_FRAME, def->stages[stage]).total_ns;
}

static void copy_frame(struct kept_frame *to, const struct kept_frame *from)
{
    struct reading *readings = memcpy(to->readings, from->readings, from->reading_count * sizeof *readings);
    *to = *from;
    to->readings = readings;
}

void history_record(struct history *history, struct frame_facts facts)
{
    struct kept_frame *frame = history->is_stopped ? &history->spare : &history->ring[history->kept++ % HISTORY_FRAMES];
    frame->facts = facts;
    read_frame(history, frame);
    if (facts.time >= history->worst.facts.time)
        copy_frame(&history->worst, frame);
}

void history_forget_worst(struct history *history)
{
    history->worst = (struct kept_frame){.readings = history->worst.readings};
}

void history_reset(struct history *history)
{
    history->kept = history->left_out = 0;
    history_forget_worst(history);
}

struct history_summary history_summarise(const struct history *history)
{
    enum { SLOWEST = HISTORY_FRAMES / 100 + 1 };
    uint64_t slowest[SLOWEST + 1] = {0}, total = 0;
    uint32_t count = history_count(history);
    if (!count)
        return (struct history_summary){0};
    for (uint32_t age = 0; age < count; age++) {
        uint64_t time = history_frame(history, age)->facts.time;
        uint32_t rank = SLOWEST;
        for (; rank > 0 && slowest[rank - 1] < time; rank--)
            slowest[rank] = slowest[rank - 1];
        slowest[rank] = time;
        total += time;
    }
    // A freeze leaves a gap in the ring, which the frames' numbers span too.
    const struct frame_facts *first = &history_frame(history, count - 1)->facts;
    const struct frame_facts *last = &history_frame(history, 0)->facts;
    double seconds = (double)(last->ended - first->ended) / 1e9;
    return (struct history_summary){total / count, slowest[count / 100], slowest[0],
                                    seconds > 0 ? (double)(last->number - first->number) / seconds : 0};
}
