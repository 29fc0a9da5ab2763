// Adding up, folding and sorting.
#include "game/probe/ranking.h"

bool ranking_init(struct ranking *ranking, fyrd_arena *arena, const struct history *history)
{
    uint32_t places = history->def.most_rows + 1;
    *ranking = (struct ranking){.history = history,
                                .by = RANK_BY_TOTAL,
                                .is_toggled = FYRD_PUSH(arena, bool, places),
                                .sums = FYRD_RESERVE(arena, struct reading, places),
                                .lines = FYRD_RESERVE(arena, uint32_t, places),
                                .pending = FYRD_RESERVE(arena, uint32_t, places)};
    return ranking->is_toggled && ranking->sums && ranking->lines && ranking->pending;
}

static bool is_tree(const struct ranking *ranking)
{
    return ranking->kind == PLACE_PLAIN;
}

static uint32_t line_of(const struct ranking *ranking, const struct reading *reading)
{
    return is_tree(ranking) ? reading->place : ranking->history->places[reading->place].first;
}

// A zone inside another of the same point is not timed twice on their one line.
static uint64_t time_of(const struct ranking *ranking, const struct reading *reading)
{
    return is_tree(ranking) || !ranking->history->places[reading->place].is_recursive ? reading->total : 0;
}

static void add_frame(struct ranking *ranking, const struct kept_frame *frame)
{
    for (const struct reading *reading = frame->readings; reading < frame->readings + frame->reading_count; reading++) {
        struct reading *sum = &ranking->sums[line_of(ranking, reading)];
        sum->calls += reading->calls;
        sum->count += reading->count;
        sum->total += time_of(ranking, reading);
        sum->self += reading->self;
        sum->worst = reading->worst > sum->worst ? reading->worst : sum->worst;
    }
    ranking->frames++;
    ranking->whole += frame->facts.time;
}

static uint64_t key_of(const struct ranking *ranking, uint32_t place)
{
    const struct reading *sum = &ranking->sums[place];
    const uint64_t keys[RANK_COLUMNS] = {0, sum->total, sum->self, sum->worst, sum->calls, sum->count};
    return keys[ranking->by];
}

// Keeps `places` sorted, and returns their new count. What did not run has no line.
static uint32_t insert(const struct ranking *ranking, uint32_t *places, uint32_t count, uint32_t place)
{
    if (!ranking->sums[place].calls && !ranking->sums[place].count)
        return count;
    uint32_t at = count;
    for (uint64_t key = key_of(ranking, place); at > 0 && key_of(ranking, places[at - 1]) < key; at--)
        places[at] = places[at - 1];
    places[at] = place;
    return count + 1;
}

// It recurses as deep as zones nest, which the profile limits.
static void list_inside(struct ranking *ranking, uint32_t parent, uint32_t *children)
{
    const struct place *places = ranking->history->places;
    uint32_t count = 0;
    for (uint32_t child = places[parent].first_child; child; child = places[child].next_sibling)
        count = insert(ranking, children, count, child);
    for (uint32_t i = 0; i < count; i++) {
        ranking->lines[ranking->line_count++] = children[i];
        if (!ranking_is_folded(ranking, children[i]))
            list_inside(ranking, children[i], children + count);
    }
}

static void list_kind(struct ranking *ranking)
{
    ranking->whole = 0;
    for (uint32_t place = 1; place < ranking->history->place_count; place++) {
        const struct reading *sum = &ranking->sums[place];
        if (ranking->history->places[place].kind != ranking->kind)
            continue;
        ranking->line_count = insert(ranking, ranking->lines, ranking->line_count, place);
        ranking->whole += ranking->kind == PLACE_SYSTEM ? sum->total : sum->self;
        if (ranking->kind == PLACE_SYSTEM && sum->calls > ranking->ticks)
            ranking->ticks = sum->calls;
    }
}

void ranking_update(struct ranking *ranking, const struct kept_frame *frame)
{
    const struct history *history = ranking->history;
    for (uint32_t place = 0; place < history->place_count; place++)
        ranking->sums[place] = (struct reading){.place = place};
    ranking->line_count = ranking->frames = 0;
    ranking->ticks = ranking->whole = 0;
    if (frame)
        add_frame(ranking, frame);
    for (uint32_t age = 0; !frame && age < history_count(history); age++)
        add_frame(ranking, history_frame(history, age));
    if (is_tree(ranking))
        list_inside(ranking, 0, ranking->pending);
    else
        list_kind(ranking);
}

bool ranking_is_folded(const struct ranking *ranking, uint32_t place)
{
    const struct place *places = ranking->history->places;
    bool starts_folded = places[place].kind != PLACE_PLAIN || places[places[place].first_child].kind != PLACE_PLAIN;
    return starts_folded != ranking->is_toggled[place];
}

uint64_t ranking_time_in(const struct ranking *ranking, uint32_t place, const struct kept_frame *frame)
{
    uint64_t time = 0;
    for (const struct reading *reading = frame->readings; reading < frame->readings + frame->reading_count; reading++)
        time += line_of(ranking, reading) == place ? time_of(ranking, reading) : 0;
    return time;
}
