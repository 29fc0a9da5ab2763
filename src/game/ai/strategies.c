// Reads the computer's strategies, and chooses among them.
#include "game/ai/strategies.h"

#include <string.h>

#include "engine/script/embed.h"
#include "engine/script/schema.h"
#include "game/ai/thought.h"

enum { THE_PLAYER = 1, MOST_REMOVED = 256, MOST_VALUES = 4096, MOST_COST_A_THOUGHT = 1 << 18, CHOOSING = 0x57 };

struct glossary_words {
    const char **words;
    uint32_t count, capacity;
};

static bool list_words(struct glossary_words glossaries[static GLOSSARY_COUNT], fyrd_arena *arena,
                       const struct rules *rules)
{
    const struct effects *effects = &rules->effects;
    const uint32_t counts[GLOSSARY_COUNT] = {rules->type_count, effects->technology_count, effects->people_count};
    for (uint32_t kind = 0; kind < GLOSSARY_COUNT; kind++) {
        const char **words = FYRD_RESERVE(arena, const char *, counts[kind] + MOST_REMOVED);
        if (!words)
            return false;
        for (uint32_t i = 0; i < counts[kind]; i++)
            words[i] = kind == GLOSSARY_PEOPLE
                           ? effects->peoples[i].key
                           : product_words(rules, kind == GLOSSARY_TYPE ? i : product_of_technology(rules, i))->key;
        glossaries[kind] = (struct glossary_words){words, counts[kind], counts[kind] + MOST_REMOVED};
    }
    return true;
}

// A mod may remove what the game's own strategies name. Such a word stays legal in them, and stands for nothing.
static void admit_removed(struct glossary_words glossaries[static GLOSSARY_COUNT], const struct data_node *entries,
                          uint32_t own_file)
{
    static const struct {
        const char *key;
        enum glossary kind;
    } uses[] = {{"type", GLOSSARY_TYPE},
                {"research", GLOSSARY_TECHNOLOGY},
                {"has_begun", GLOSSARY_TECHNOLOGY},
                {"has_technology", GLOSSARY_TECHNOLOGY},
                {"is_people", GLOSSARY_PEOPLE}};
    const struct data_node *path[DATA_MAX_DEPTH + 1] = {data_first(entries)};
    for (int32_t depth = 0; depth >= 0;) {
        const struct data_node *node = path[depth];
        if (!node) {
            depth--;
            continue;
        }
        path[depth] = node->next;
        if (node->first && depth < DATA_MAX_DEPTH)
            path[++depth] = node->first;
        for (size_t i = 0; i < COUNT_OF(uses) && node->file == own_file && node->kind == DATA_WORD; i++) {
            struct glossary_words *glossary = &glossaries[uses[i].kind];
            if (data_key_is(node, uses[i].key) && glossary->count < glossary->capacity &&
                data_names_find((struct data_names){glossary->words, glossary->count, 0}, node->text) < 0)
                glossary->words[glossary->count++] = node->text;
        }
    }
}

static const fyrd_script_primitive_def *complete_words(fyrd_arena *arena, const struct glossary_words *glossaries)
{
    static const char *const nothing[] = {"none"};
    fyrd_script_primitive_def *primitives = FYRD_RESERVE(arena, fyrd_script_primitive_def, strategy_word_count);
    for (uint32_t i = 0; primitives && i < strategy_word_count; i++) {
        primitives[i] = strategy_words[i];
        for (fyrd_script_parameter *parameter = primitives[i].parameters; parameter->type; parameter++) {
            if (parameter->type != FYRD_SCRIPT_WORD || parameter->words)
                continue;
            const struct glossary_words *glossary = &glossaries[parameter->word_count];
            parameter->words = glossary->count ? glossary->words : nothing;
            parameter->word_count = max_u32(glossary->count, 1);
        }
    }
    return primitives;
}

struct strategies *strategies_read(struct data_reader *reader, const struct data_sources *sources,
                                   const struct rules *rules)
{
    static const fyrd_script_scope_def scope = {"player", "The computer player that is thinking.", .capacity = 1};
    uint32_t own_file = reader->file_count;
    const struct data_node *entries = data_load(reader, sources, "strategies.txt");
    struct strategies *strategies = FYRD_PUSH(reader->arena, struct strategies, 1);
    struct glossary_words glossaries[GLOSSARY_COUNT];
    const fyrd_script_primitive_def *primitives = NULL;
    if (strategies && list_words(glossaries, reader->arena, rules)) {
        if (sources->mod_count || sources->loose_role)
            admit_removed(glossaries, entries, own_file);
        primitives = complete_words(reader->arena, glossaries);
    }
    // A strategy's conditions follow its effects, which change what they count, so it runs as it is written.
    const fyrd_script_def def = {.arena = reader->arena,
                                 .user = strategies,
                                 .mode = FYRD_SCRIPT_NAIVE,
                                 .scopes = &scope,
                                 .scope_count = 1,
                                 .primitives = primitives,
                                 .primitive_count = strategy_word_count,
                                 .max_cost = MOST_COST_A_THOUGHT,
                                 .max_values = MOST_VALUES,
                                 .cache_bytes = 1};
    fyrd_error error;
    if (!primitives || !(strategies->script = script_create_with_reader(&def, reader, &error))) {
        if (primitives && error.code != FYRD_ERROR_MEMORY)
            data_error(reader, NULL, "%s", error.message);
        else
            data_out_of_memory(reader);
        return NULL;
    }
    script_add_definitions(strategies->script, entries);
    return fyrd_script_compile(strategies->script, NULL) ? strategies : NULL;
}

void strategies_check(struct data_reader *reader, const struct data_sources *sources)
{
    struct data_reader quiet = {.arena = reader->arena};
    struct rules *rules = FYRD_PUSH(reader->arena, struct rules, 1);
    if (rules)
        rules_read(rules, &quiet, sources);
    if (!rules || quiet.out_of_memory)
        data_out_of_memory(reader);
    if (!rules || quiet.error_count)
        return;
    uint32_t earlier = reader->error_count;
    reader->error_count = 0;
    strategies_read(reader, sources, rules);
    reader->error_count += earlier;
}

// At random among those that are available, each as likely as its `ai_will_do`.
static uint32_t choose(fyrd_script *script, const struct thought *thought)
{
    const fyrd_decision_pair pair = {THE_PLAYER, 0};
    uint32_t chosen = 0;
    uint64_t total = 0;
    for (fyrd_decision strategy = {1}; strategy.id <= fyrd_script_decision_count(script); strategy.id++) {
        int64_t weight = fyrd_decision_is(script, strategy, FYRD_DECISION_AVAILABLE, pair)
                             ? fyrd_decision_weight(script, strategy, pair) / 1000
                             : 0;
        if (weight <= 0)
            continue;
        weight = weight < INT32_MAX ? weight : INT32_MAX;
        total += (uint64_t)weight;
        if (random_mix(random_draw(thought->world->seed, strategy.id, thought->seat, CHOOSING)) % total <
            (uint64_t)weight)
            chosen = strategy.id;
    }
    return chosen;
}

void strategies_follow(struct strategies *strategies, struct thought *thought)
{
    fyrd_script *script = strategies->script;
    struct steward *steward = thought->steward;
    const fyrd_decision_pair pair = {THE_PLAYER, 0};
    strategies->thought = thought;
    // Its variables last for one thought, so a save needs nothing of the script.
    script_forget(script);
    fyrd_script_created(script, 0, THE_PLAYER);
    steward->aims = (struct aims){.home = steward->aims.home};
    if (!fyrd_decision_take(script, (fyrd_decision){steward->strategy}, pair)) {
        steward->strategy = choose(script, thought);
        fyrd_decision_take(script, (fyrd_decision){steward->strategy}, pair);
    }
    strategies->thought = NULL;
}
