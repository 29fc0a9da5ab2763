// The buttons that build, train and research: what each costs and does, and what it waits for.
#include "game/sim/numbers.h"
#include "game/ui/panels.h"

enum { HALF_A_SECOND = 500000 / TICK_MICROSECONDS }; // in ticks: the clock rounds down

static const enum number compared[] = {NUMBER_HIT_POINTS,    NUMBER_DAMAGE, NUMBER_BONUS, NUMBER_MELEE_ARMOUR,
                                       NUMBER_PIERCE_ARMOUR, NUMBER_RANGE,  NUMBER_SPEED};

static const int32_t *numbers_of_kind(const struct ui *ui, int32_t type)
{
    return fyrd_stats_row(ui->world->numbers, numbers_kind(ui->world->rules, ui->chooser.seat, (uint32_t)type));
}

// A line for each condition that keeps the player from it.
static void list_obstacles(const struct ui *ui, struct tip *tip, uint32_t product)
{
    const struct rules *rules = ui->world->rules;
    const struct player *player = own_player(ui);
    const struct offer *offer = product_offer(rules, product);
    const struct technology *technology = product_technology(rules, product);
    enum refusal barrier = offer_barrier(ui->world, ui->chooser.seat, product);
    int32_t before = tip->count;
    if (barrier == REFUSAL_KNOWN) {
        tip_condition(ui, tip, say(ui, WORD_IS_KNOWN), true, 0);
        return;
    }
    if (barrier == REFUSAL_NOT_OFFERED || barrier == REFUSAL_RESEARCHING) {
        tip_condition(ui, tip, barrier == REFUSAL_RESEARCHING ? say(ui, WORD_IS_QUEUED) : notices_reason(ui, barrier),
                      false, 0);
        return;
    }
    if (barrier && offer->age > player->age)
        tip_condition(ui, tip, say_with(ui, WORD_NEEDS_AGE, age_name(ui, offer->age), NULL).text, false, 0);
    if (barrier && offer->after != NONE && !research_knows(&player->research, (uint32_t)offer->after) &&
        !rules->effects.technologies[offer->after].opens_age) {
        const char *name = product_name(ui, product_of_technology(rules, (uint32_t)offer->after));
        tip_condition(ui, tip, say_with(ui, WORD_NEEDS_RESEARCH, name, NULL).text, false, 0);
    }
    if (barrier && offer->needs != NONE && !player->owned[offer->needs])
        tip_condition(ui, tip, say_with(ui, WORD_NEEDS_BUILDING, rules->types[offer->needs].name, NULL).text, false, 0);
    uint32_t built = barrier && technology ? offer_kinds_built(ui->world, ui->chooser.seat, offer->age) : UINT32_MAX;
    if (technology && built < technology->buildings) {
        struct phrase lack =
            say_with(ui, WORD_NEEDS_KINDS, say_count(ui, technology->buildings - built).text, age_name(ui, offer->age));
        tip_condition(ui, tip, lack.text, false, 0);
    }
    if (barrier && tip->count == before)
        tip_condition(ui, tip, notices_reason(ui, barrier), false, 0);
    struct price price = offer_price(ui->world, ui->chooser.seat, product);
    for (enum resource resource = 0; resource < RESOURCE_COUNT; resource++)
        if (player->stock[resource] < price.of[resource]) {
            struct phrase lack = say_count(ui, price.of[resource] - player->stock[resource]);
            tip_condition(ui, tip, say_with(ui, WORD_NEEDS_FOOD + resource, lack.text, NULL).text, false, 0);
        }
}

static void describe_type(const struct ui *ui, struct tip *tip, uint32_t product)
{
    const struct unit_type *type = &ui->world->rules->types[product];
    const int32_t *numbers = numbers_of_kind(ui, (int32_t)product);
    fyrd_owner kind = numbers_kind(ui->world->rules, ui->chooser.seat, product);
    for (const enum number *number = compared; number < compared + COUNT_OF(compared); number++)
        if (details_tells(type, numbers, *number)) {
            tip_figure(tip, details_number_name(ui, type, *number).text,
                       tip_stat_value(ui, *number, numbers[*number]).text, COLOUR_INK);
            tip_changes(ui, tip, kind, *number, false);
        }
    tip_changes(ui, tip, kind, NUMBER_PRICE, true);
    tip_changes(ui, tip, kind, NUMBER_TIME, true);
}

static void describe_upgrade(const struct ui *ui, struct tip *tip, const struct technology *technology)
{
    const struct unit_type *types = ui->world->rules->types;
    tip_text(tip, say_with(ui, WORD_BECOMES, types[technology->from].name, types[technology->to].name).text,
             COLOUR_INK);
    const int32_t *before = numbers_of_kind(ui, technology->from), *after = numbers_of_kind(ui, technology->to);
    for (const enum number *number = compared; number < compared + COUNT_OF(compared); number++)
        if (before[*number] != after[*number]) {
            struct phrase change = say_with(ui, WORD_CHANGE, details_number_value(ui, *number, before[*number]).text,
                                            details_number_value(ui, *number, after[*number]).text);
            tip_figure(tip, details_number_name(ui, &types[technology->to], *number).text, change.text, COLOUR_GOOD);
        }
}

void products_explain(const struct ui *ui, struct tip *tip, uint32_t product, const struct binding *binding)
{
    const struct rules *rules = ui->world->rules;
    const struct technology *technology = product_technology(rules, product);
    tip_title(ui, tip, product_name(ui, product), binding);
    tip_price(tip, offer_price(ui->world, ui->chooser.seat, product),
              words_clock(offer_ticks(ui->world, ui->chooser.seat, product) + HALF_A_SECOND).text);
    tip_text(tip, technology ? product_words(rules, product)->about : rules->types[product].about, COLOUR_INK);
    if (!technology)
        describe_type(ui, tip, product);
    else if (technology->from != NONE)
        describe_upgrade(ui, tip, technology);
    if (technology)
        tip_effect(ui, tip, technology->source);
    list_obstacles(ui, tip, product);
}

static bool is_trained(const struct rules *rules, uint32_t product)
{
    return product < rules->type_count && !rules->types[product].footprint;
}

static void explain(const struct ui *ui, const struct ui_button *button, struct tip *tip)
{
    products_explain(ui, tip, button->action.item, button->binding);
    if (is_trained(ui->world->rules, button->action.item) && !button->disabled)
        tip_text(tip, say(ui, WORD_TRAIN_HINT), COLOUR_HINT);
}

static void perform(struct ui *ui, struct action action)
{
    const struct rules *rules = ui->world->rules;
    uint32_t product = action.item;
    struct tip obstacles;
    obstacles.count = 0;
    if (offer_refusal(ui->world, ui->chooser.seat, product)) {
        ui->wishes.cues |= CUE_REFUSED;
        list_obstacles(ui, &obstacles, product);
        notices_add(ui,
                    say_with(ui, WORD_CANNOT_HAVE, product_name(ui, product),
                             obstacles.count ? obstacles.lines[0].label.text : ""),
                    true);
    } else if (product < rules->type_count && rules->types[product].footprint) {
        ui->armed = action;
        ui->armed_again = false;
    } else {
        uint8_t count = is_trained(rules, product) && holds_shift(ui) ? WITH_SHIFT : 1;
        orders_give(ui, (struct command){.kind = COMMAND_PRODUCE, .item = (uint16_t)product, .option = count});
    }
}

// Cancels the last of it that waits at a selected building; with Shift, five.
static void undo(struct ui *ui, struct action action)
{
    uint32_t left = holds_shift(ui) ? WITH_SHIFT : 1;
    for (uint32_t place = WORKS_QUEUE_LENGTH; place-- > 0;)
        for (uint32_t i = 0; i < ui->picked.now.count && left; i++) {
            fyrd_entity building = ui->picked.now.units[i];
            const struct works *works = fyrd_ecs_read(ui->world->ecs, building, WORKS);
            if (!works || place >= works->count || works->products[place] != action.item)
                continue;
            orders_give_one(ui, (struct command){.kind = COMMAND_CANCEL, .option = (uint8_t)place, .target = building},
                            0);
            left--;
        }
}

static void draw(const struct ui *ui, const struct ui_button *button)
{
    struct price price = offer_price(ui->world, ui->chooser.seat, button->action.item);
    widget_small_price(ui, widget_cell(ui, button, PICTURE_PRODUCT + button->action.item, true), &price,
                       button->disabled);
}

const struct behaviour product_behaviour = {draw, explain, perform, undo};
