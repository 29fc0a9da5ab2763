// Selecting without pointing: the army, the next idle worker or building of a kind, and the control groups.
#include "game/sim/chores.h"
#include "game/ui/ui_local.h"

enum { DOUBLE_PRESS_MICROSECONDS = 400000 };

static bool trains_soldiers(const struct rules *rules, uint32_t maker)
{
    for (const struct unit_type *type = rules->types; type < rules->types + rules->type_count; type++)
        if (type->offer.at == (int32_t)maker && type_is_soldier(type) && type->layer != LAYER_SHIP)
            return true;
    return false;
}

static bool is_sought(const struct ui *ui, enum sought sought, fyrd_entity entity, const struct unit *unit)
{
    const struct world *world = ui->world;
    const struct unit_type *type = world_type_of(world, unit);
    if (sought == SEEK_IDLE_WORKER || sought == SEEK_IDLE_SOLDIER) {
        const struct order *order = fyrd_ecs_read(world->ecs, entity, ORDER);
        bool suits = sought == SEEK_IDLE_WORKER ? type_is_worker(type) : type_is_soldier(type);
        return suits && order && census_is_idle(world, entity, order);
    }
    if (sought >= SEEK_GATHERER)
        return census_work_of(world, entity) == (enum resource)(sought - SEEK_GATHERER);
    if (!type->footprint || fyrd_ecs_read(world->ecs, entity, SITE))
        return false;
    if (sought == SEEK_BARRACKS)
        return trains_soldiers(world->rules, unit->type);
    return type_has(type, sought == SEEK_TOWN_CENTRE ? TRAIT_CENTRE : sought == SEEK_DOCK ? TRAIT_SHORE : TRAIT_MARKET);
}

static void look_at_selection(struct ui *ui)
{
    if (ui->picked.now.count)
        camera_look_at(&ui->camera, ui->picked.summary.centre);
}

void finding_show(struct ui *ui, fyrd_entity entity)
{
    picked_set(&ui->picked, &ui->chooser, &entity, 1);
    look_at_selection(ui);
}

// They are taken in the order of their indexes, going on from the one that is selected.
void finding_next(struct ui *ui, enum sought sought)
{
    uint32_t count = 0, after = fyrd_entity_index(sole_selected(ui)), nearest = UINT32_MAX;
    fyrd_entity next = 0;
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)ui->world->ecs, UNIT);
    while (fyrd_view_next(&view)) {
        const struct unit *unit = fyrd_view_read(&view, 0);
        for (uint32_t i = 0; i < view.count; i++) {
            if (unit[i].seat != ui->chooser.seat || !is_sought(ui, sought, view.entities[i], &unit[i]))
                continue;
            ui->found[count++] = view.entities[i];
            uint32_t onward = fyrd_entity_index(view.entities[i]) - after - 1;
            if (onward <= nearest) {
                nearest = onward;
                next = view.entities[i];
            }
        }
    }
    if (!count)
        notices_say(ui, sought <= SEEK_IDLE_SOLDIER ? WORD_NONE_IDLE
                        : sought >= SEEK_GATHERER   ? WORD_NONE_AT_WORK
                                                    : WORD_NO_SUCH_BUILDING);
    else if (holds_shift(ui))
        picked_set(&ui->picked, &ui->chooser, ui->found, count);
    else
        finding_show(ui, next);
}

static bool is_exploring(const struct world *world, fyrd_entity entity)
{
    const struct chore *chore = chore_of(world, entity);
    return chore && chore->kind == CHORE_SCOUT;
}

// Ships and soldiers cannot go to the same place, so it takes those that can win and leaves explorers be, unless
// there are no others.
void finding_army(struct ui *ui)
{
    bool at_sea = ui->world->setup->victory == VICTORY_AT_SEA, takes_all = ui->chooser.watches && ui->chooser.revealed;
    uint32_t count = 0;
    for (int pass = 0; pass < 2 && !count; pass++) {
        fyrd_view view = fyrd_view_of((const fyrd_ecs *)ui->world->ecs, UNIT, MOTION);
        while (fyrd_view_next(&view)) {
            const struct unit *unit = fyrd_view_read(&view, 0);
            for (uint32_t i = 0; i < view.count; i++)
                if ((unit[i].seat == ui->chooser.seat || takes_all) &&
                    (!has_economy(ui) || type_is_soldier(world_type_of(ui->world, &unit[i]))) &&
                    (pass || ((unit[i].layer == LAYER_SHIP) == at_sea && !is_exploring(ui->world, view.entities[i]))))
                    ui->found[count++] = view.entities[i];
        }
    }
    picked_set(&ui->picked, &ui->chooser, ui->found, count);
}

void finding_store_group(struct ui *ui, uint32_t group)
{
    const struct selection *stored = picked_group(&ui->picked, &ui->chooser, group);
    if (holds_shift(ui))
        picked_add(&ui->picked, &ui->chooser, stored->units, stored->count);
    picked_refresh(&ui->picked, &ui->chooser);
    picked_store_group(&ui->picked, group);
    uint32_t count = picked_group(&ui->picked, &ui->chooser, group)->count;
    notices_add(ui, say_with(ui, WORD_GROUP_SET, say_count(ui, group).text, say_count(ui, count).text), false);
}

void finding_recall_group(struct ui *ui, uint32_t group)
{
    const struct selection *stored = picked_group(&ui->picked, &ui->chooser, group);
    if (!stored->count) {
        notices_add(ui, say_with(ui, WORD_GROUP_EMPTY, say_count(ui, group).text, NULL), false);
        return;
    }
    if (holds_shift(ui))
        picked_add(&ui->picked, &ui->chooser, stored->units, stored->count);
    else
        picked_set(&ui->picked, &ui->chooser, stored->units, stored->count);
    if (group == ui->last_group && ui->now < ui->last_group_until)
        look_at_selection(ui);
    ui->last_group = group;
    ui->last_group_until = ui->now + DOUBLE_PRESS_MICROSECONDS;
}
