// Loads the rules, and chooses how the match begins.
#include "game/sim/setup.h"

#include "engine/core/error.h"
#include "game/sim/roster.h"
#include "game/sim/wild.h"

void setup_report(struct data_reader *reader, const struct data_node *node, const fyrd_error *error)
{
    if (error->code == FYRD_ERROR_MEMORY)
        data_out_of_memory(reader);
    else
        data_value_error(reader, node, "%s", error->message);
}

struct setup *setup_create(fyrd_arena *arena, const struct setup_def *def, fyrd_error *error)
{
    struct setup *setup = FYRD_PUSH(arena, struct setup, 1);
    struct data_archive *archive = FYRD_PUSH(arena, struct data_archive, 1);
    if (!setup || !archive) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory to set up a match");
        return NULL;
    }
    setup->seed = def->seed;
    struct data_reader reader = {.arena = arena};
    *archive = (struct data_archive){.arena = arena};
    const struct data_sources sources = setup->sources = (struct data_sources){
        .base = def->data_folder, .mods = def->mods, .mod_count = def->mod_count, .archive = archive};
    rules_read(&setup->rules, &reader, &sources);
    if (reader.error_count == 0 && def->scenario) {
        scenario_read(setup, &reader, &sources, def);
    } else if (reader.error_count == 0) {
        if (def->stress || def->battle || def->units)
            (def->stress ? stress_arrange : battle_arrange)(setup, &reader, &sources, def);
        else
            settle_arrange(setup, &reader, def);
        setup->spare_units += reader.error_count ? 0 : wild_count_on(&setup->map);
        if (reader.error_count == 0)
            story_read(setup, &reader, &sources, NULL, def);
    }
    setup->diagnostics = reader.diagnostics;
    return data_finish(&reader, error) ? setup : NULL;
}

// Each step gives up once the reader has an error, so it is run as if there had been none before it.
const fyrd_script *setup_check(struct data_reader *reader, const struct data_sources *sources, const char *scenario)
{
    struct setup *setup = FYRD_PUSH(reader->arena, struct setup, 1);
    if (!setup) {
        data_out_of_memory(reader);
        return NULL;
    }
    setup->sources = *sources;
    rules_read(&setup->rules, reader, sources);
    if (!setup->rules.type_count || reader->out_of_memory)
        return NULL;
    uint32_t earlier = reader->error_count;
    const char *const battles[] = {"battle", "stress"};
    for (size_t i = 0; i < COUNT_OF(battles) && !reader->out_of_memory; i++) {
        reader->error_count = 0;
        forces_read(&(struct forces){0}, &setup->rules, reader, sources, battles[i]);
        earlier += reader->error_count;
    }
    reader->error_count = 0;
    const struct setup_def def = {.scenario = scenario};
    if (!reader->out_of_memory && scenario)
        scenario_read(setup, reader, sources, &def);
    else if (!reader->out_of_memory)
        story_read(setup, reader, sources, NULL, &def);
    reader->error_count += earlier;
    return reader->error_count ? NULL : setup->story->script;
}

uint32_t setup_unit_capacity(const struct setup *setup)
{
    uint32_t capacity = setup->spare_units;
    for (uint32_t i = 0; i < setup->group_count; i++)
        capacity += setup->groups[i].count;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (setup->seats[seat].control != CONTROL_EMPTY)
            capacity += setup->population + setup_building_limit(setup);
    return capacity;
}
