// Counts the player's workers and queues, and everyone's score, a few times a second.
#include "game/sim/chores.h"
#include "game/ui/ui_local.h"

enum { CENSUS_MICROSECONDS = 200000, CENSUS_TICKS = 25 };

bool census_is_idle(const struct world *world, fyrd_entity entity, const struct order *order)
{
    const struct pose *pose = fyrd_ecs_read(world->ecs, entity, POSE);
    return !order->plan && pose->activity != ACTIVITY_ATTACK;
}

enum resource census_work_of(const struct world *world, fyrd_entity worker)
{
    const struct chore *chore = chore_of(world, worker);
    if (chore && chore->kind == CHORE_GATHER && chore->harvest < HARVEST_COUNT)
        return resource_of(chore->harvest);
    return chore && chore->kind == CHORE_TRADE ? GOLD : RESOURCE_COUNT;
}

static void count_workers(struct ui *ui)
{
    const struct world *world = ui->world;
    struct census *census = &ui->census;
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, UNIT, ORDER, LOAD);
    while (fyrd_view_next(&view)) {
        const struct unit *unit = fyrd_view_read(&view, 0);
        const struct order *order = fyrd_view_read(&view, 1);
        for (uint32_t i = 0; i < view.count; i++) {
            if (unit[i].seat != ui->chooser.seat)
                continue;
            enum resource work = census_work_of(world, view.entities[i]);
            census->workers++;
            census->idle += census_is_idle(world, view.entities[i], &order[i]);
            if (work != RESOURCE_COUNT)
                census->gatherers[work]++;
        }
    }
}

// They stay in the order of the rules, so that a button does not move as rows do. Past the room, the last are left out.
static void count_queued(struct census *census, struct underway entry)
{
    uint32_t place = 0;
    while (place < census->underway_count && census->underway[place].product < entry.product)
        place++;
    if (place == MOST_UNDERWAY)
        return;
    struct underway *found = &census->underway[place];
    if (place < census->underway_count && found->product == entry.product) {
        entry.count += found->count;
        if (entry.progress > found->progress)
            *found = entry;
        found->count = entry.count;
        return;
    }
    census->underway_count = min_u32(census->underway_count + 1, MOST_UNDERWAY);
    for (uint32_t later = census->underway_count - 1; later > place; later--)
        census->underway[later] = census->underway[later - 1];
    *found = entry;
}

static void count_queues(struct ui *ui)
{
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)ui->world->ecs, UNIT, WORKS);
    while (fyrd_view_next(&view)) {
        const struct unit *unit = fyrd_view_read(&view, 0);
        const struct works *works = fyrd_view_read(&view, 1);
        for (uint32_t i = 0; i < view.count; i++)
            for (uint32_t place = 0; place < works[i].count && unit[i].seat == ui->chooser.seat; place++) {
                uint32_t product = works[i].products[place];
                count_queued(&ui->census,
                             (struct underway){view.entities[i], product, 1, place ? 0 : works[i].progress});
                const struct technology *technology = product_technology(ui->world->rules, product);
                if (technology && technology->opens_age)
                    ui->census.ageing = view.entities[i];
            }
    }
}

void census_advance(struct ui *ui)
{
    if (ui->now < ui->census.due && ui->world->tick - ui->census.tick < CENSUS_TICKS)
        return;
    ui->census = (struct census){.due = ui->now + CENSUS_MICROSECONDS, .tick = ui->world->tick};
    for (uint32_t group = 0; group < CONTROL_GROUPS; group++)
        picked_group(&ui->picked, &ui->chooser, group);
    if (!has_economy(ui))
        return;
    count_workers(ui);
    count_queues(ui);
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (ui->world->players[seat].control != CONTROL_EMPTY)
            ui->census.scores[seat] = score_of(ui->world, seat).total;
}
