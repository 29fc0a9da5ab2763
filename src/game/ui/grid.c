// What the command grid offers for the selection. A command keeps its cell, and so its key, for the whole match.
#include "game/ui/grid.h"

#include "engine/script/schema.h"
#include "game/sim/sources.h"
#include "game/ui/lineage.h"
#include "game/ui/panels.h"

enum { COLUMNS = 5, MOST_LEAVES = 4, CELL_WIDTH = 60, CELL_HEIGHT = 46, CELL_GAP = 3 };

// Cells are named for their keys on a US keyboard. V is kept for turning to more commands.
enum cell { Q, W, E, R, T, A, S, D, F, G, Z, X, C, V, B, CELLS = MOST_LEAVES * UI_COMMANDS };

struct cells {
    struct ui_button buttons[CELLS];
    bool taken[CELLS]; // by a line, even one that has come to its end
};

void grid_read(struct grid_place *places, const struct rules *rules, struct data_reader *reader,
               const struct data_sources *sources)
{
    static const char *const pages[] = {[GRID_ECONOMY] = "economy", [GRID_MILITARY] = "military"};
    static const char *const keys[] = {"Q", "W", "E", "R", "T", "A", "S", "D", "F", "G", "Z", "X", "C"};
    static const struct data_field fields[] = {
        {DATA_MEMBER(struct grid_place, page), DATA_ENUM, .names = DATA_NAMES(pages), .required = true},
        {DATA_KEYED("key", struct grid_place, cell), DATA_ENUM, .names = DATA_NAMES(keys), .required = true}};
    DATA_EACH(entry, data_load(reader, sources, "grid.txt")) {
        struct grid_place place = {0};
        // A building that a mod has removed may keep its entry.
        int32_t type = rules ? rules_find_type(rules, entry->key) : NONE;
        if (data_read_struct(reader, entry, fields, COUNT_OF(fields), &place) && type != NONE)
            places[type] = place;
    }
}

// The wished-for cell, or else the next that is free. Returns CELLS if there is none.
static uint32_t claim(struct cells *cells, uint32_t wish)
{
    for (uint32_t i = 0; i < CELLS; i++) {
        uint32_t cell = i < UI_COMMANDS ? (wish + i) % UI_COMMANDS : i;
        if (!cells->taken[cell] && cell % UI_COMMANDS != V) {
            cells->taken[cell] = true;
            return cell;
        }
    }
    return CELLS;
}

static void put(struct cells *cells, uint32_t cell, struct ui_button button)
{
    if (cell < CELLS) {
        cells->buttons[cell] = button;
        cells->taken[cell] = true;
    }
}

static void put_verb(const struct ui *ui, struct cells *cells, uint32_t cell, uint32_t verb)
{
    put(cells, cell, verbs_button(ui, (enum verb)verb));
}

static uint32_t queued_in_selection(const struct ui *ui, uint32_t product)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < ui->picked.now.count && !ui->picked.summary.movers; i++) {
        const struct works *works = fyrd_ecs_read(ui->world->ecs, ui->picked.now.units[i], WORKS);
        for (uint32_t place = 0; works && place < works->count; place++)
            count += works->products[place] == product;
    }
    return count;
}

static void put_product(const struct ui *ui, struct cells *cells, uint32_t cell, uint32_t product)
{
    enum refusal barrier = offer_barrier(ui->world, ui->chooser.seat, product);
    if (barrier != REFUSAL_NOT_OFFERED && barrier != REFUSAL_KNOWN)
        put(cells, cell,
            (struct ui_button){.action = {.kind = ACTION_PRODUCT, .item = product},
                               .count = product < ui->world->rules->type_count ? queued_in_selection(ui, product) : 0,
                               .lit = action_is(ui->armed, ACTION_PRODUCT, product),
                               .disabled = barrier != REFUSAL_NONE});
}

// The first technology of a line, from `product` on, that is not yet known.
static void put_next_technology(const struct ui *ui, struct cells *cells, uint32_t cell, int32_t product)
{
    const struct rules *rules = ui->world->rules;
    while (product != NONE && research_knows(&own_player(ui)->research, (uint32_t)product - rules->type_count))
        product = lineage_child(rules, (uint32_t)product);
    if (product != NONE)
        put_product(ui, cells, cell, (uint32_t)product);
}

static bool begins_line(const struct ui *ui, uint32_t product, uint32_t maker)
{
    return lineage_is_at(ui->world, ui->chooser.seat, product, maker) && lineage_is_first(ui->world->rules, product);
}

// Along the top row, those of the earliest age first, each with its upgrade beneath.
static void put_units(const struct ui *ui, struct cells *cells, uint32_t maker)
{
    const struct rules *rules = ui->world->rules;
    for (int32_t age = 1; age <= AGE_COUNT; age++)
        for (uint32_t type = 0; type < rules->type_count; type++) {
            if (clamp_i32(rules->types[type].offer.age, 1, AGE_COUNT) != age || !begins_line(ui, type, maker))
                continue;
            uint32_t cell = claim(cells, Q);
            put_product(ui, cells, cell, offer_upgraded(ui->world, ui->chooser.seat, type));
            if (lineage_child(rules, type) != NONE)
                put_next_technology(ui, cells, claim(cells, cell + COLUMNS), lineage_child(rules, type));
        }
}

// In the rows below the units, if there are any.
static void put_technologies(const struct ui *ui, struct cells *cells, uint32_t maker, bool has_units)
{
    const struct rules *rules = ui->world->rules;
    enum cell first = has_units && !type_has(&rules->types[maker], TRAIT_MARKET) ? A : Q;
    for (uint32_t product = rules->type_count; product < product_count(rules); product++)
        if (begins_line(ui, product, maker))
            put_next_technology(ui, cells, claim(cells, product_technology(rules, product)->opens_age ? Z : first),
                                (int32_t)product);
}

static void put_market(const struct ui *ui, struct cells *cells)
{
    uint32_t column = 0;
    for (size_t i = 0; i < RESOURCE_COUNT; i++)
        if (shown_resources[i] != GOLD) {
            put(cells, A + column, (struct ui_button){.action = {.kind = ACTION_SELL, .item = shown_resources[i]}});
            put(cells, Z + column++, (struct ui_button){.action = {.kind = ACTION_BUY, .item = shown_resources[i]}});
        }
    put_verb(ui, cells, B, VERB_TRIBUTE);
}

static uint32_t trained_lines(const struct ui *ui, uint32_t maker)
{
    uint32_t count = 0;
    for (uint32_t type = 0; type < ui->world->rules->type_count; type++)
        count += begins_line(ui, type, maker);
    return count;
}

static void fill_for_buildings(const struct ui *ui, struct cells *cells)
{
    const struct selection_summary *summary = &ui->picked.summary;
    uint32_t maker = summary->kinds[0].type;
    const struct unit_type *type = &ui->world->rules->types[maker];
    if (summary->sites == ui->picked.now.count)
        return;
    uint32_t lines = has_economy(ui) ? trained_lines(ui, maker) : 0;
    if (lines)
        put_verb(ui, cells, lines < COLUMNS ? T : B, VERB_RALLY);
    if (summary->hosts || type_has(type, TRAIT_SHRINE))
        put_verb(ui, cells, G, VERB_UNGARRISON);
    if (type_has(type, TRAIT_CENTRE))
        put_verb(ui, cells, claim(cells, B), own_player(ui)->bell_is_rung ? VERB_BACK_TO_WORK : VERB_BELL);
    if (type_has(type, TRAIT_GATE))
        put_verb(ui, cells, Q, summary->locked ? VERB_UNLOCK : VERB_LOCK);
    bool is_mill = type->accepts == 1U << FOOD && !type_has(type, TRAIT_SHORE);
    if (has_economy(ui) && (is_mill || type_has(type, TRAIT_FARM)))
        put_verb(ui, cells, R, VERB_RESEED);
    if (has_economy(ui) && type_has(type, TRAIT_MARKET))
        put_market(ui, cells);
    if (has_economy(ui)) {
        put_units(ui, cells, maker);
        put_technologies(ui, cells, maker, lines > 0);
    }
    if (type->fights && !lines) {
        put_verb(ui, cells, claim(cells, A), VERB_ATTACK);
        put_verb(ui, cells, claim(cells, S), VERB_STOP);
    }
}

static enum grid_page page_of(const struct ui *ui, uint32_t product)
{
    const struct unit_type *type = &ui->world->rules->types[product];
    if (ui->grid_places[product].page != GRID_MAIN)
        return ui->grid_places[product].page;
    bool is_military = type->fights || type_has(type, TRAIT_WALL) || type_has(type, TRAIT_GATE);
    for (uint32_t made = 0; made < ui->world->rules->type_count; made++)
        is_military |= ui->world->rules->types[made].offer.at == (int32_t)product &&
                       type_is_soldier(&ui->world->rules->types[made]);
    return is_military ? GRID_MILITARY : GRID_ECONOMY;
}

// Those that grid.txt places go first.
static void fill_with_plans(const struct ui *ui, struct cells *cells)
{
    const struct rules *rules = ui->world->rules;
    const struct selection_summary *summary = &ui->picked.summary;
    for (uint32_t cell = B; cell < CELLS; cell += UI_COMMANDS)
        put_verb(ui, cells, cell, VERB_BACK);
    for (uint32_t i = 0; i < 2 * rules->type_count; i++) {
        uint32_t type = i % rules->type_count;
        if (!rules->types[type].footprint || (ui->grid_places[type].page != GRID_MAIN) != (i == type))
            continue;
        bool is_offered = false;
        for (uint32_t kind = 0; kind < summary->kind_count; kind++)
            is_offered |= lineage_is_at(ui->world, ui->chooser.seat, type, summary->kinds[kind].type);
        if (is_offered && lineage_is_first(rules, type) && page_of(ui, type) == ui->grid_page)
            put_product(ui, cells, claim(cells, ui->grid_places[type].cell),
                        offer_upgraded(ui->world, ui->chooser.seat, type));
    }
}

static void fill_for_movers(const struct ui *ui, struct cells *cells)
{
    const struct selection_summary *summary = &ui->picked.summary;
    put_verb(ui, cells, S, VERB_STOP);
    if (summary->fighters || summary->monks)
        put_verb(ui, cells, A, VERB_ATTACK);
    if (summary->soldiers) {
        for (uint32_t stance = 0; stance < STANCE_COUNT; stance++)
            put_verb(ui, cells, Q + stance, VERB_STANCE + stance);
        for (uint32_t formation = 0; formation < FORMATION_COUNT; formation++)
            put_verb(ui, cells, Z + formation, VERB_FORMATION + formation);
        for (uint32_t verb = VERB_PATROL; verb <= VERB_GUARD; verb++)
            put_verb(ui, cells, D + verb - VERB_PATROL, verb);
    } else if (summary->builders && has_economy(ui)) {
        put_verb(ui, cells, Q, VERB_BUILD_ECONOMY);
        put_verb(ui, cells, W, VERB_BUILD_MILITARY);
        put_verb(ui, cells, E, VERB_REPAIR);
    }
    if (summary->packed + summary->standing == summary->movers)
        put_verb(ui, cells, T, summary->packed ? VERB_SET_UP : VERB_PACK);
    else if (summary->guests || summary->hosts >= summary->movers)
        put_verb(ui, cells, T, summary->ships ? VERB_UNLOAD : VERB_UNGARRISON);
    else if (summary->ships < summary->movers)
        put_verb(ui, cells, T, VERB_GARRISON);
    put_verb(ui, cells, B, summary->bombards ? VERB_ATTACK_GROUND : summary->relics ? VERB_DROP_RELIC : VERB_SCOUT);
}

// With nothing to command the panel stays, so that what is beside it and above it keeps its place.
void grid_place(struct ui *ui)
{
    ui->layout.commands = (struct rect){0, ui->layout.map_panel.y,
                                        scaled(ui, COLUMNS * (CELL_WIDTH + CELL_GAP) - CELL_GAP + 2 * PANEL_PAD),
                                        ui->layout.map_panel.height};
    if (!can_command(ui))
        return;
    struct cells cells = {0};
    if (!ui->picked.summary.builders)
        ui->grid_page = GRID_MAIN;
    if (ui->grid_page != GRID_MAIN)
        fill_with_plans(ui, &cells);
    else if (ui->picked.summary.movers)
        fill_for_movers(ui, &cells);
    else
        fill_for_buildings(ui, &cells);

    uint32_t leaves = 1;
    for (uint32_t cell = UI_COMMANDS; cell < CELLS; cell++)
        leaves = cells.buttons[cell].action.kind == ACTION_PRODUCT ? cell / UI_COMMANDS + 1 : leaves;
    ui->grid_leaf %= leaves;
    if (leaves > 1)
        put_verb(ui, &cells, ui->grid_leaf * UI_COMMANDS + V, VERB_MORE);

    for (uint32_t cell = 0; cell < UI_COMMANDS; cell++) {
        struct ui_button button = cells.buttons[ui->grid_leaf * UI_COMMANDS + cell];
        button.rect = grid_cell_rect(ui, cell);
        button.binding = binding_of(ui, HOTKEY_GRID_1 + cell);
        if (button.action.kind)
            layout_add(ui, button);
    }
}

static void draw_emblem(const struct ui *ui)
{
    uint32_t people = own_player(ui)->people;
    struct rect inner = rect_inset(ui->layout.commands, scaled(ui, 2 * PANEL_PAD)), name = cut_bottom(ui, &inner, 26);
    widget_picture(ui, people ? PICTURE_PEOPLE + people - 1 : PICTURE_RALLY, inner, false);
    pen_text(&ui->pen, name, titled(15, COLOUR_GOLD, TEXT_CENTRE),
             people ? ui->world->rules->effects.peoples[people - 1].name : seat_name(ui, ui->chooser.seat));
}

void grid_draw(const struct ui *ui)
{
    widget_panel(ui, ui->layout.commands, can_command(ui) ? NO_CORNERS : ALL_CORNERS);
    if (!can_command(ui))
        draw_emblem(ui);
    for (uint32_t cell = 0; can_command(ui) && cell < UI_COMMANDS; cell++)
        draw_rect(ui->pen.list, grid_cell_rect(ui, cell), with_alpha(COLOUR_SHADE, 90));
}

struct rect grid_cell_rect(const struct ui *ui, uint32_t cell)
{
    int32_t column = (int32_t)cell % COLUMNS, row = (int32_t)cell / COLUMNS;
    return part_of_rect(ui, ui->layout.commands,
                        (struct rect){PANEL_PAD + column * (CELL_WIDTH + CELL_GAP),
                                      PANEL_PAD + row * (CELL_HEIGHT + CELL_GAP), CELL_WIDTH, CELL_HEIGHT});
}
