// Reads a scenario's areas, objectives and events, and compiles them with the game's own script.
#include <stdio.h>
#include <string.h>

#include "engine/script/embed.h"
#include "engine/script/names.h"
#include "engine/script/schema.h"
#include "game/sim/scenario.h"
#include "game/sim/vocabulary.h"

struct loader {
    struct setup *setup;
    struct story *story;
    struct data_reader *reader;
    struct name_table names; // of the kind that is being read
};

static bool claim_name(struct loader *loader, const struct data_node *node, const char *name)
{
    if (!name)
        return false;
    struct name_entry *entry = name_table_add(&loader->names, loader->reader->arena, name, strlen(name));
    if (!entry)
        return data_out_of_memory(loader->reader);
    if (entry->value)
        return data_value_error(loader->reader, data_find(node, "name"), "the name '%.60s' is taken by an earlier %s",
                                name, node->key);
    entry->value = loader;
    return true;
}

static void read_area(struct loader *loader, const struct data_node *node)
{
    struct entry {
        const char *name;
        const struct data_node *from, *to;
    } entry = {0};
    static const struct data_field fields[] = {
        {DATA_MEMBER(struct entry, name), DATA_STRING, .required = true},
        {DATA_MEMBER(struct entry, from), DATA_NODE, .required = true},
        {DATA_MEMBER(struct entry, to), DATA_NODE},
    };
    data_read_struct(loader->reader, node, fields, COUNT_OF(fields), &entry);
    struct area area = {.name = entry.name};
    scenario_read_box(loader->reader, &loader->setup->map, entry.from, entry.to, &area.box);
    if (claim_name(loader, node, entry.name))
        loader->story->areas[loader->story->area_count++] = area;
}

// Script may name an objective that comes later, so the names are read first.
static void name_objective(struct loader *loader, const struct data_node *node)
{
    const struct data_node *name = data_find(node, "name");
    struct objective *objective = &loader->story->objectives[loader->story->objective_count++];
    if (name && claim_name(loader, node, name->text))
        objective->name = name->text;
}

// The one that is named, counted from 1; or else the first human, or else the first.
static uint8_t choose_seat(const struct loader *loader, const struct data_node *node, uint8_t named)
{
    const struct setup_seat *seats = loader->setup->seats;
    if (named) {
        scenario_check_seat(loader->setup, loader->reader, node, named);
        return (uint8_t)(named - 1);
    }
    uint32_t chosen = 0;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (seats[seat].control == CONTROL_HUMAN)
            return (uint8_t)seat;
        chosen = seats[chosen].control == CONTROL_EMPTY ? seat : chosen;
    }
    return (uint8_t)chosen;
}

// What messages and `explain` call a block of an entry: "the trigger of event 'dawn'".
struct title {
    char text[128];
};

static struct title title_of(const struct data_node *entry, const struct data_node *block)
{
    const struct data_node *name = data_find(entry, "name");
    struct title title;
    if (name)
        snprintf(title.text, sizeof title.text, "%.20s '%.60s' (%.20s)", entry->key, name->text, block->key);
    else
        snprintf(title.text, sizeof title.text, "%.20s (%.20s)", entry->key, block->key);
    return title;
}

static fyrd_trigger add_trigger(const struct loader *loader, const struct data_node *entry, const char *key)
{
    const struct data_node *block = data_find(entry, key);
    if (!data_read_block(loader->reader, block))
        return (fyrd_trigger){0};
    return script_add_trigger(loader->story->script, block, title_of(entry, block).text, "player", NULL);
}

static fyrd_effect add_effect(const struct loader *loader, const struct data_node *entry, const char *key)
{
    const struct data_node *block = data_find(entry, key);
    if (!data_read_block(loader->reader, block))
        return (fyrd_effect){0};
    return script_add_effect(loader->story->script, block, title_of(entry, block).text, "player", NULL);
}

struct written {
    const char *name, *title, *hint;
    const struct data_node *block; // any of them: they are found by their keys
    fixed repeat;
    uint8_t player;
};

#define BLOCK(key) DATA_KEYED(key, struct written, block), DATA_NODE

static void read_objective(struct loader *loader, const struct data_node *node)
{
    static const struct data_field fields[] = {
        {DATA_MEMBER(struct written, name), DATA_STRING, .required = true},
        {DATA_MEMBER(struct written, title), DATA_STRING, .required = true},
        {DATA_MEMBER(struct written, hint), DATA_STRING},
        {DATA_MEMBER(struct written, player), DATA_INT, .min = 1, .max = MAX_SEATS},
        {BLOCK("visible")},
        {BLOCK("trigger")},
        {BLOCK("effect")},
        {BLOCK("fail_trigger")},
        {BLOCK("fail_effect")},
    };
    struct written written = {0};
    data_read_struct(loader->reader, node, fields, COUNT_OF(fields), &written);
    struct objective *objective = &loader->story->objectives[loader->story->objective_count++];
    objective->title = written.title;
    objective->hint = written.hint;
    objective->seat = choose_seat(loader, node, written.player);
    objective->visible = add_trigger(loader, node, "visible");
    objective->trigger = add_trigger(loader, node, "trigger");
    objective->effect = add_effect(loader, node, "effect");
    objective->fail_trigger = add_trigger(loader, node, "fail_trigger");
    objective->fail_effect = add_effect(loader, node, "fail_effect");
    objective->state = objective->visible.id ? OBJECTIVE_HIDDEN : OBJECTIVE_ACTIVE;
}

static void read_event(struct loader *loader, const struct data_node *node)
{
    static const struct data_field fields[] = {
        {DATA_MEMBER(struct written, name), DATA_STRING},
        {DATA_MEMBER(struct written, player), DATA_INT, .min = 1, .max = MAX_SEATS},
        {DATA_MEMBER(struct written, repeat), DATA_FIXED, .min = FIXED_ONE / 4, .max = 30000 * FIXED_ONE},
        {BLOCK("trigger")},
        {BLOCK("effect"), .required = true},
    };
    struct written written = {0};
    data_read_struct(loader->reader, node, fields, COUNT_OF(fields), &written);
    struct event *event = &loader->story->events[loader->story->event_count++];
    event->seat = choose_seat(loader, node, written.player);
    event->period = written.repeat ? ticks_from_seconds(written.repeat) : 0;
    event->trigger = add_trigger(loader, node, "trigger");
    event->effect = add_effect(loader, node, "effect");
}

static void read_each(struct loader *loader, const struct data_node *scenario, const char *key,
                      void (*read)(struct loader *, const struct data_node *))
{
    loader->names = (struct name_table){0};
    DATA_EACH(node, scenario) {
        if (data_key_is(node, key)) {
            const struct data_node *name = data_find(node, "name");
            data_describe(loader->reader, key, name ? name->text : NULL);
            read(loader, node);
        }
    }
    data_describe(loader->reader, NULL, NULL);
}

static bool is_within(struct data_reader *reader, const struct data_node *scenario, const char *key, uint32_t most)
{
    return data_count(scenario, key) <= most ||
           data_error(reader, data_find(scenario, key), "a scenario can have at most %u %ss", most, key);
}

static struct story *make_story(const struct setup *setup, struct data_reader *reader, const struct data_node *scenario)
{
    if (!is_within(reader, scenario, "area", MAX_AREAS) || !is_within(reader, scenario, "objective", MAX_OBJECTIVES) ||
        !is_within(reader, scenario, "event", MAX_EVENTS))
        return NULL;
    struct story *story = FYRD_PUSH(reader->arena, struct story, 1);
    if (story)
        *story =
            (struct story){.areas = FYRD_PUSH(reader->arena, struct area, data_count(scenario, "area")),
                           .objectives = FYRD_PUSH(reader->arena, struct objective, data_count(scenario, "objective")),
                           .events = FYRD_PUSH(reader->arena, struct event, data_count(scenario, "event")),
                           .has_come = FYRD_PUSH(reader->arena, bool, setup->group_count)};
    if (!story || !story->areas || !story->objectives || !story->events || !story->has_come) {
        data_out_of_memory(reader);
        return NULL;
    }
    for (uint32_t i = 0; i < setup->group_count; i++)
        story->awaited += setup->groups[i].reserve ? setup->groups[i].count : 0;
    return story;
}

static bool make_script(const struct loader *loader, const struct setup_def *def)
{
    struct story *story = loader->story;
    fyrd_script_def script_def;
    if (!vocabulary_register(&script_def, loader->reader->arena, loader->setup))
        return data_out_of_memory(loader->reader);
    script_def.mode = def->script_mode;
    script_def.profiler = def->profiler;
    fyrd_error error;
    story->script = script_create_with_reader(&script_def, loader->reader, &error);
    if (!story->script) {
        setup_report(loader->reader, NULL, &error);
        return false;
    }
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        char name[16];
        snprintf(name, sizeof name, "player_%u", seat + 1);
        fyrd_script_name(story->script, SCOPE_PLAYER, name, story_player(seat));
    }
    for (uint32_t i = 0; i < story->area_count; i++)
        fyrd_script_name(story->script, SCOPE_AREA, story->areas[i].name, i + 1);
    return true;
}

// Only a player gives commands, so no other scope could take a decision.
static void add_definitions(const struct loader *loader, const struct data_node *entries)
{
    script_add_definitions(loader->story->script, entries);
    DATA_EACH(entry, entries) {
        const struct data_node *scope = data_find(entry, "scope");
        if (scope && data_names_find((struct data_names)DATA_NAMES_IN(story_vocabulary.scopes, SCOPE_COUNT, name),
                                     scope->text) > SCOPE_PLAYER)
            data_value_error(loader->reader, scope, "only a player can take a decision; use 'targets' for the %.20s",
                             scope->text);
    }
}

void story_read(struct setup *setup, struct data_reader *reader, const struct data_sources *sources,
                const struct data_node *scenario, const struct setup_def *def)
{
    setup->story = make_story(setup, reader, scenario);
    struct loader loader = {.setup = setup, .story = setup->story, .reader = reader};
    if (!setup->story)
        return;
    read_each(&loader, scenario, "area", read_area);
    read_each(&loader, scenario, "objective", name_objective);
    if (!make_script(&loader, def))
        return;
    add_definitions(&loader, data_load(reader, sources, "script"));
    DATA_EACH(node, scenario)
        if (data_key_is(node, "script") && data_read_block(reader, node))
            add_definitions(&loader, node);
    setup->story->objective_count = 0;
    read_each(&loader, scenario, "objective", read_objective);
    read_each(&loader, scenario, "event", read_event);
    if (fyrd_script_compile(setup->story->script, NULL) &&
        fyrd_script_decision_count(setup->story->script) > MAX_DECISIONS)
        data_error(reader, NULL, "the game, its mods and a scenario can have at most %d decisions in all",
                   MAX_DECISIONS);
}
