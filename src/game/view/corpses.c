// The dead fall, lie a while and fade. They are drawn from the world's log of deaths, and have no state of their own.
#include "game/view/scene.h"

enum {
    LYING = AGE_SECOND * 9,
    FADING = AGE_SECOND * 5,
    VANISHING = AGE_SECOND * 3 / 2,     // for what sinks or has no fall
    LAST_OF_LOG = DEATH_LOG_LENGTH / 8, // these fade early, since the log is about to forget them
};

static int32_t fade_of(const struct scene *scene, const struct death *death, int32_t age)
{
    if (!scene->view->looks.types[death->type].dies)
        return age * 255 / VANISHING;
    if (scene->world->rules->types[death->type].layer == LAYER_SHIP)
        return (age - FALLING) * 255 / VANISHING;
    return (age - LYING) * 255 / FADING;
}

static void draw_corpse(const struct scene *scene, const struct death *death, int32_t age, int32_t least_fade)
{
    const struct look *look = &scene->view->looks.types[death->type];
    int32_t fade = max_i32(fade_of(scene, death, age), least_fade);
    if (fade >= 255)
        return;
    struct pack_animation die = look->die;
    if (look->dresses && look->dies)
        die = look_dress(look, scene->world->players[death->seat].age)->die;
    // A foundation has little to fall.
    bool falling = age < FALLING && !death->was_foundation;
    uint32_t step = falling ? (uint32_t)(age * die.steps / FALLING) : die.steps - 1U;
    struct sprite sprite = {
        .at = project(scene->map, death->position),
        .depth = death->position.x + death->position.y,
        .id = fyrd_entity_index(death->entity),
        .colour = scene->colours[death->seat],
        .graphic = look->graphic,
        .frame = look_frame(die, death->facing, look->dies ? step : 0),
        // The dead are duller, so that the living stand out from them.
        .shade = (uint8_t)clamp_i32((age - FALLING) * 64 / AGE_SECOND, 0, 64),
        .fade = (uint8_t)fade,
        .flags = fade < 64 ? SPRITE_SHADOW : 0,
    };
    if ((falling || !look->dies) && !type_has(&scene->world->rules->types[death->type], TRAIT_FARM))
        draw_standing(scene->list, &sprite);
    else
        draw_lying(scene->list, &sprite);
}

void draw_corpses(const struct scene *scene)
{
    const struct world *world = scene->world;
    struct rect near_unit = anchors_for(scene->sees.world, scene->view->looks.unit_bounds);
    struct rect near_building = anchors_for(scene->sees.world, scene->view->looks.building_bounds);
    uint32_t count = world->tally.deaths < DEATH_LOG_LENGTH ? (uint32_t)world->tally.deaths : DEATH_LOG_LENGTH;
    for (uint32_t back = 0; back < count; back++) {
        const struct death *death = &world->death_log[(world->tally.deaths - 1 - back) % DEATH_LOG_LENGTH];
        if (world->tick - death->tick > (LYING + FADING) / AGE_TICK)
            return;
        struct rect near = world->rules->types[death->type].footprint ? near_building : near_unit;
        // A team sees its own fall, though they took its sight of the place with them.
        bool is_own = world->players[death->seat].team == scene->team;
        if (!rect_holds(near, project_flat(death->position)) || !(is_own || scene_sees(scene, death->position)))
            continue;
        int32_t least_fade = max_i32(0, ((int32_t)back - (DEATH_LOG_LENGTH - LAST_OF_LOG)) * 255 / LAST_OF_LOG);
        draw_corpse(scene, death, (int32_t)scene_age(scene, death->tick), least_fade);
    }
}
