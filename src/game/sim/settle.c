// The whole game: a town centre, a few villagers and a scout at each start of a furnished map.
#include <stdio.h>
#include <string.h>

#include "engine/core/random.h"
#include "engine/script/schema.h"
#include "game/sim/generate.h"
#include "game/sim/land.h"
#include "game/sim/scenario.h"

enum { SPARE_UNITS_A_SEAT = 32, PEOPLE_DRAW = 0x5E771E };

const char *const difficulty_names[DIFFICULTY_COUNT] = {"normal", "easy", "hard"};
const char *const contest_names[CONTEST_COUNT] = {"all", "conquest", "wonder", "relics"};

static uint8_t find_people(const struct setup *setup, struct data_reader *reader, const char *key)
{
    const struct effects *effects = &setup->rules.effects;
    const struct data_names keys = DATA_NAMES_IN(effects->peoples, effects->people_count, key);
    int32_t people = data_names_find(keys, key);
    char known[256] = "";
    for (size_t i = 0, used = 0; people < 0 && i < effects->people_count && used < sizeof known; i++)
        used += (size_t)snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", effects->peoples[i].key);
    if (*known)
        data_error(reader, NULL, "unknown people '%s'; the peoples are %s", key, known);
    return (uint8_t)(people + 1);
}

// By the seed, and each once before any comes twice.
static uint8_t draw_people(const struct setup *setup, uint32_t seat)
{
    uint32_t count = setup->rules.effects.people_count, uses[MAX_PEOPLES + 1] = {0}, best = 0;
    uint64_t least = UINT64_MAX;
    for (uint32_t other = 0; other < MAX_SEATS; other++)
        uses[setup->seats[other].people]++;
    for (uint32_t people = 1; people <= count; people++) {
        uint64_t key = (uint64_t)uses[people] << 32 | random_draw(setup->seed, seat, people, PEOPLE_DRAW);
        best = key < least ? people : best;
        least = key < least ? key : least;
    }
    return (uint8_t)best;
}

void setup_seat_players(struct setup *setup, struct data_reader *reader, const struct setup_def *def, uint32_t players)
{
    for (uint8_t seat = 0; seat < (uint8_t)players; seat++) {
        const struct seat_terms *terms = &def->terms.seats[seat];
        uint8_t control = terms->control ? terms->control : seat == 0 ? CONTROL_HUMAN : CONTROL_COMPUTER;
        setup->seats[seat] =
            (struct setup_seat){.control = def->ai_only && control == CONTROL_HUMAN ? CONTROL_COMPUTER : control,
                                .team = terms->team ? terms->team - 1 : seat,
                                .people = terms->people[0] ? find_people(setup, reader, terms->people) : 0,
                                .difficulty = terms->difficulty};
    }
}

// The first stands on the start. The others stand in rows beside it, each type on another side.
static void add_starters(struct setup *setup, uint8_t seat)
{
    static const struct tile sides[] = {{0, 1}, {1, 0}, {-1, 0}, {0, -1}};
    const struct economy *economy = &setup->rules.economy;
    struct tile start = setup->map.starts[seat];
    int32_t out = economy->starter_count ? setup->rules.types[economy->starters[0].type].footprint / 2 + 1 : 0;
    for (uint32_t i = 0; i < economy->starter_count; i++) {
        struct tile side = i ? sides[(i - 1) % COUNT_OF(sides)] : (struct tile){0, 0};
        struct tile middle = {start.x + side.x * out, start.y + side.y * out};
        struct tile_box row = {{middle.x - abs_i32(side.y), middle.y - abs_i32(side.x)},
                               {middle.x + abs_i32(side.y), middle.y + abs_i32(side.x)}};
        row = map_box_grown(&setup->map, row, 0);
        setup->groups[setup->group_count++] =
            (struct setup_group){.box = row,
                                 .muster = row,
                                 .count = economy->starters[i].count,
                                 .type = economy->starters[i].type,
                                 .seat = seat,
                                 .stance = setup->rules.types[economy->starters[i].type].stance,
                                 .facing = 1};
    }
}

void settle_arrange(struct setup *setup, struct data_reader *reader, const struct setup_def *def)
{
    const struct match_terms *terms = &def->terms;
    uint8_t teams[MAX_SEATS];
    for (size_t seat = 0; seat < MAX_SEATS; seat++)
        teams[seat] = terms->seats[seat].team ? terms->seats[seat].team : (uint8_t)(seat + 1);
    uint32_t players = land_make(setup, reader, NULL,
                                 &(struct land_def){.name = def->map ? def->map : "plains",
                                                    .side = def->side,
                                                    .usual_side = generate_settled_side(def->players),
                                                    .players = def->players,
                                                    .teams = teams});
    if (!players)
        return;
    setup_seat_players(setup, reader, def, players);
    for (uint8_t seat = 0; seat < (uint8_t)players; seat++) {
        struct setup_seat *slot = &setup->seats[seat];
        slot->people = slot->people ? slot->people : draw_people(setup, seat);
        slot->age = terms->age;
        memcpy(slot->stock, setup->rules.economy.stocks[terms->wealth], sizeof slot->stock);
    }
    setup->groups = FYRD_PUSH(reader->arena, struct setup_group, (size_t)players * MAX_STARTERS);
    if (!setup->groups) {
        data_out_of_memory(reader);
        return;
    }
    for (uint8_t seat = 0; seat < (uint8_t)players; seat++)
        add_starters(setup, seat);
    setup->population = terms->population ? terms->population : DEFAULT_POPULATION;
    setup->victory = VICTORY_CONQUEST;
    setup_take_contest(setup, terms->contest);
    setup->spare_units = players * SPARE_UNITS_A_SEAT;
    setup->look = tile_centre(setup->map.starts[0]);
    for (uint32_t seat = players; seat-- > 0;)
        if (setup->seats[seat].control == CONTROL_HUMAN)
            setup->look = tile_centre(setup->map.starts[seat]);
}
