// Setting up a match: the seats, the map and the terms.
#include "game/menu/menu_local.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/core/random.h"
#include "game/sim/generate.h"
#include "game/sim/land.h"

enum { LEFT_WIDTH = 580, RIGHT = MARGIN + LEFT_WIDTH + 28, RIGHT_WIDTH = PAGE_WIDTH - MARGIN - RIGHT, SEAT_STEP = 33 };
enum { SEEDS_OFFERED = 1000000 };

static void set_seed(struct menu *menu, uint64_t seed)
{
    menu->game.seed = menu->battle.seed = seed;
    snprintf(menu->seed, sizeof menu->seed, "%" PRIu64, seed);
}

void setup_init(struct menu *menu)
{
    menu->game =
        (struct match_plan){.kind = MATCH_GAME, .players = 2, .terms = {.population = DEFAULT_POPULATION, .age = 1}};
    menu->battle = (struct match_plan){.kind = MATCH_BATTLE, .players = 2, .units = 2000};
    snprintf(menu->game.path, sizeof menu->game.path, "%s", menu->captions.maps[0].key);
    snprintf(menu->battle.path, sizeof menu->battle.path, "%s", menu->captions.maps[0].key);
    for (uint8_t seat = 0; seat < (uint8_t)MAX_SEATS; seat++)
        menu->game.terms.seats[seat] = (struct seat_terms){.control = seat ? CONTROL_COMPUTER : CONTROL_HUMAN,
                                                           .team = (uint8_t)(seat + 1),
                                                           .difficulty = DIFFICULTY_EASY};
    set_seed(menu, menu->def.seed % SEEDS_OFFERED);
}

static void choose_control(struct menu *menu, struct rect rect, struct match_plan *plan, uint32_t seat)
{
    static const uint8_t levels[] = {DIFFICULTY_NORMAL, DIFFICULTY_EASY, DIFFICULTY_NORMAL, DIFFICULTY_HARD};
    const char *name = menu->def.settings->name;
    const char *const labels[] = {name[0] ? name : caption(menu, CAPTION_YOU), caption(menu, CAPTION_EASY),
                                  caption(menu, CAPTION_NORMAL), caption(menu, CAPTION_HARD)};
    struct seat_terms *terms = &plan->terms.seats[seat];
    uint32_t chosen = 0;
    for (uint32_t i = 1; i < COUNT_OF(levels) && terms->control != CONTROL_HUMAN; i++)
        chosen = levels[i] == terms->difficulty ? i : chosen;
    if (!form_choice(&menu->form, rect, labels, COUNT_OF(labels), &chosen, 0))
        return;
    for (uint32_t other = 0; other < MAX_SEATS && chosen == 0; other++)
        plan->terms.seats[other].control = CONTROL_COMPUTER;
    terms->control = chosen ? CONTROL_COMPUTER : CONTROL_HUMAN;
    terms->difficulty = chosen ? levels[chosen] : terms->difficulty;
}

// Its number plus one, or 0 for one that the seed picks.
static uint32_t people_of(const struct menu *menu, const struct seat_terms *terms)
{
    for (uint32_t people = 0; people < menu->rules.effects.people_count; people++)
        if (strcmp(menu->rules.effects.peoples[people].key, terms->people) == 0)
            return people + 1;
    return 0;
}

static void choose_people(struct menu *menu, struct rect rect, struct seat_terms *terms, uint32_t seat,
                          uint32_t *described)
{
    const struct effects *effects = &menu->rules.effects;
    const char *labels[1 + MAX_PEOPLES] = {caption(menu, CAPTION_RANDOM_PEOPLE)};
    for (uint32_t people = 0; people < effects->people_count; people++)
        labels[1 + people] = effects->peoples[people].name;
    uint32_t chosen = people_of(menu, terms);
    if (form_choice(&menu->form, rect, labels, 1 + effects->people_count, &chosen, 0))
        snprintf(terms->people, sizeof terms->people, "%s", chosen ? effects->peoples[chosen - 1].key : "");
    if (form_is_pointed_at(&menu->form))
        menu->described_seat = seat;
    if (menu->described_seat == seat)
        *described = menu->form.popup.owner == menu->form.count ? menu->form.popup.marked : chosen;
}

// Returns the people to describe.
static uint32_t show_seats(struct menu *menu, struct match_plan *plan)
{
    static const uint32_t teams[] = {1, 2, 3, 4, 5, 6, 7, 8};
    static const struct {
        int32_t x, width;
    } columns[] = {{MARGIN + 112, 196}, {MARGIN + 316, 180}, {MARGIN + 504, 76}};
    for (uint32_t i = 0; i < COUNT_OF(columns); i++)
        form_label(&menu->form, place(menu, columns[i].x + 2, TOP - 6, columns[i].width, 22), plain(12, COLOUR_FAINT),
                   caption(menu, (enum caption)(CAPTION_PLAYER + i)));
    uint32_t described = 0;
    bool adds = false;
    menu->described_seat = min_u32(menu->described_seat, plan->players - 1);
    for (uint32_t seat = 0; seat < plan->players; seat++) {
        struct seat_terms *terms = &plan->terms.seats[seat];
        int32_t y = TOP + 18 + (int32_t)seat * SEAT_STEP;
        uint32_t team = terms->team;
        frame_swatch(menu, place(menu, MARGIN, y, 106, WIDGET), seat, menu_seat_name(menu, seat), COLOUR_INK);
        choose_control(menu, place(menu, columns[0].x, y, columns[0].width, WIDGET), plan, seat);
        choose_people(menu, place(menu, columns[1].x, y, columns[1].width, WIDGET), terms, seat, &described);
        frame_numbers(menu, place(menu, columns[2].x, y, columns[2].width, WIDGET), teams, MAX_SEATS, &team, 0);
        terms->team = (uint8_t)team;
    }
    for (uint32_t seat = plan->players; seat < MAX_SEATS; seat++) {
        int32_t y = TOP + 18 + (int32_t)seat * SEAT_STEP;
        frame_swatch(menu, place(menu, MARGIN, y, 106, WIDGET), seat, menu_seat_name(menu, seat), COLOUR_DISABLED);
        if (seat == plan->players)
            adds = form_button(&menu->form, place(menu, columns[0].x, y, columns[0].width, WIDGET),
                               caption(menu, CAPTION_ADD_PLAYER), 0);
        else
            form_label(&menu->form, place(menu, columns[0].x + 10, y, columns[0].width, WIDGET),
                       plain(14, COLOUR_DISABLED), caption(menu, CAPTION_EMPTY_SEAT));
    }
    plan->players += adds;
    return described;
}

static void describe_people(struct menu *menu, uint32_t described)
{
    enum {
        Y = TOP + 26 + MAX_SEATS * SEAT_STEP,
        HEIGHT = PAGE_HEIGHT - 80 - Y,
        X = MARGIN + 128,
        WIDTH = LEFT_WIDTH - 140
    };
    const struct pen *pen = &menu->form.pen;
    const struct effects *effects = &menu->rules.effects;
    const struct people *people = described ? &effects->peoples[described - 1] : NULL;
    pen_well(pen, place(menu, MARGIN, Y, LEFT_WIDTH, HEIGHT));
    artwork_emblem(menu, place(menu, MARGIN + 12, Y + 14, 104, 104), described ? people->key : "population",
                   menu_seat_colour(menu, 0));
    frame_heading(menu, X, Y + 8, WIDTH, described ? people->name : caption(menu, CAPTION_RANDOM_PEOPLE));
    struct rect rest = place(menu, X, Y + 40, WIDTH, HEIGHT - 42);
    for (uint32_t i = 0; i <= (described ? people->bonus_count : 0); i++) {
        const struct effect *bonus = i ? &effects->by_source[people->first_bonus + i - 1] : NULL;
        struct phrase line =
            bonus ? words_fill(caption(menu, CAPTION_BONUS), bonus->about[0] ? bonus->about : bonus->name, NULL)
                  : (struct phrase){""};
        const char *text = bonus ? line.text : people ? people->about : caption(menu, CAPTION_RANDOM_PEOPLE_ABOUT);
        int32_t height = pen_paragraph(pen, rest, plain(13, bonus ? COLOUR_INK : COLOUR_FAINT), text) +
                         pen_scaled(pen, bonus ? 1 : 5);
        rest.y += height;
        rest.height -= height;
    }
}

const struct map_caption *setup_map_choice(struct menu *menu, struct rect rect, struct match_plan *plan, uint32_t flags)
{
    const struct captions *captions = &menu->captions;
    const char *labels[COUNT_OF(captions->maps)];
    uint32_t chosen = 0;
    for (uint32_t i = 0; i < captions->map_count; i++) {
        labels[i] = captions->maps[i].name;
        chosen = strcmp(captions->maps[i].key, plan->path) == 0 ? i : chosen;
    }
    if (form_choice(&menu->form, rect, labels, captions->map_count, &chosen, flags))
        snprintf(plan->path, sizeof plan->path, "%s", captions->maps[chosen].key);
    if (land_is_painted(plan->path) && !(flags & FORM_DISABLED))
        plan->side = 0;
    return &captions->maps[menu->form.popup.owner == menu->form.count ? menu->form.popup.marked : chosen];
}

static void choose_size(struct menu *menu, struct rect rect, struct match_plan *plan, uint32_t flags)
{
    static const int32_t sides[] = {0, 80, 120, 144, 168, 200, 240, 320, 400, 600};
    struct phrase phrases[COUNT_OF(sides)];
    const char *labels[COUNT_OF(sides)];
    uint32_t chosen = 0;
    for (uint32_t i = 0; i < COUNT_OF(sides); i++) {
        phrases[i] =
            words_fill(caption(menu, i ? CAPTION_TILES : CAPTION_TILES_TO_SUIT),
                       number(menu, (uint32_t)(i ? sides[i] : generate_settled_side(plan->players))).text, NULL);
        labels[i] = phrases[i].text;
        chosen = sides[i] <= plan->side ? i : chosen;
    }
    if (land_is_painted(plan->path)) {
        labels[chosen] = caption(menu, CAPTION_AS_PAINTED);
        flags |= FORM_DISABLED;
    }
    if (form_choice(&menu->form, rect, labels, COUNT_OF(sides), &chosen, flags))
        plan->side = sides[chosen];
}

void setup_seed_line(struct menu *menu, struct rect rect)
{
    struct rect field = rect, button = rect;
    button.width = rect.width * 2 / 5;
    button.x += rect.width - button.width;
    field.width -= button.width + pen_scaled(&menu->form.pen, 6);
    // Nineteen digits always fit in a seed.
    form_field(&menu->form, field, menu->seed, 20, false);
    menu->seed[strspn(menu->seed, "0123456789")] = '\0';
    menu->game.seed = menu->battle.seed = strtoull(menu->seed, NULL, 10);
    if (form_button(&menu->form, button, caption(menu, CAPTION_ANOTHER), 0))
        setup_draw_seed(menu);
}

void setup_draw_seed(struct menu *menu)
{
    set_seed(menu, random_mix(menu->game.seed + menu->now) % SEEDS_OFFERED);
}

static void choose_byte(struct menu *menu, struct rect rect, const char *const *labels, uint32_t count, uint8_t *value,
                        uint8_t first, uint32_t flags)
{
    uint32_t chosen = *value > first ? (uint32_t)(*value - first) : 0;
    if (form_choice(&menu->form, rect, labels, count, &chosen, flags))
        *value = (uint8_t)(chosen + first);
}

static struct rect term(const struct menu *menu, int32_t line, enum caption label)
{
    return frame_line(menu, RIGHT, TOP + 232 + line * SEAT_STEP, RIGHT_WIDTH, label);
}

static void show_terms(struct menu *menu, struct match_plan *plan, uint32_t flags)
{
    static const uint32_t seats[] = {2, 3, 4, 5, 6, 7, 8};
    static const uint32_t caps[] = {25, 50, 75, 100, 150, 200, 300, 500, 1000, 2000, 5000, 10000, MOST_POPULATION};
    const char *const *text = menu->captions.text;
    preview_show(menu, place(menu, RIGHT, TOP, RIGHT_WIDTH, 198), plan);
    const struct map_caption *map = setup_map_choice(menu, term(menu, 0, CAPTION_MAP), plan, flags);
    form_label(&menu->form, place(menu, RIGHT, TOP + 200, RIGHT_WIDTH, 26),
               aligned(plain(12, COLOUR_FAINT), TEXT_CENTRE), map->about);
    frame_numbers(menu, term(menu, 1, CAPTION_PLAYERS), seats, COUNT_OF(seats), &plan->players, flags);
    choose_size(menu, term(menu, 2, CAPTION_SIZE), plan, flags);
    setup_seed_line(menu, term(menu, 3, CAPTION_SEED));
    frame_numbers(menu, term(menu, 4, CAPTION_POPULATION), caps, COUNT_OF(caps), &plan->terms.population, flags);
    choose_byte(menu, term(menu, 5, CAPTION_STARTING_AGE), menu->rules.economy.age_names, AGE_COUNT, &plan->terms.age,
                1, flags);
    choose_byte(menu, term(menu, 6, CAPTION_RESOURCES), text + CAPTION_WEALTH_STANDARD, WEALTH_COUNT,
                &plan->terms.wealth, 0, flags);
    choose_byte(menu, term(menu, 7, CAPTION_VICTORY_BY), text + CAPTION_CONTEST_ALL, CONTEST_COUNT,
                &plan->terms.contest, 0, flags);
}

static bool has_two_teams(const struct match_plan *plan)
{
    for (uint32_t seat = 1; seat < plan->players; seat++)
        if (plan->terms.seats[seat].team != plan->terms.seats[0].team)
            return true;
    return false;
}

static bool has_human(const struct match_plan *plan)
{
    for (uint32_t seat = 0; seat < plan->players; seat++)
        if (plan->terms.seats[seat].control == CONTROL_HUMAN)
            return true;
    return false;
}

// The buttons come first, so that Enter starts the match, and so that they keep their numbers as seats come and go.
void page_setup(struct menu *menu)
{
    struct match_plan *plan = &menu->game;
    frame_open(menu, PAGE_WIDTH, PAGE_HEIGHT, caption(menu, CAPTION_NEW_MATCH), COLOUR_GOLD);
    bool hosts = company_is_hosting(menu);
    if (frame_foot(menu, -1,
                   hosts             ? CAPTION_NET_OPEN_LOBBY
                   : has_human(plan) ? CAPTION_START
                                     : CAPTION_WATCH,
                   has_two_teams(plan) ? FORM_LIT : FORM_DISABLED)) {
        if (hosts)
            menu->company.wishes.host = plan;
        else
            menu_start(menu, plan);
    }
    frame_back(menu);
    if (!has_two_teams(plan))
        form_label(&menu->form, place(menu, 220, PAGE_HEIGHT - 66, 600, 38),
                   aligned(plain(14, COLOUR_ALARM), TEXT_RIGHT), caption(menu, CAPTION_ONE_TEAM));
    else if (hosts)
        company_foot_note(menu, caption(menu, CAPTION_NET_SEATS_NOTE));
    show_terms(menu, plan, 0);
    uint32_t described = show_seats(menu, plan);
    if (is_drawing(menu))
        describe_people(menu, described);
}
