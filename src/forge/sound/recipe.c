// Reads the descriptions of sounds.
#include "forge/sound/recipe.h"

#include <string.h>

enum { ONE = FIXED_ONE, LONGEST = RECIPE_MAX_SECONDS * ONE, LOWEST = 20 * ONE, HIGHEST = 12000 * ONE };

// Seconds of notes in one sound, over all its takes, and of samples in a bank. They bound the forge's time and memory.
enum { MOST_WORK = 2000, MOST_SECONDS = 1800 };

static const char *const kind_names[SOUND_KINDS] = {"interface", "order", "alert", "work", "combat", "ambience"};
static const char *const source_names[SOURCE_COUNT] = {"bar",   "plate",  "bell", "wood",  "drum",
                                                       "noise", "string", "horn", "voice", "whistle"};
static const char *const vowel_names[VOWEL_COUNT] = {"a", "e", "i", "o", "u"};

static const struct data_field layer_fields[] = {
    {DATA_MEMBER(struct layer, source), DATA_ENUM, .names = DATA_NAMES(source_names), .required = true},
    {DATA_MEMBER(struct layer, vowel), DATA_ENUM, .names = DATA_NAMES(vowel_names)},
    {DATA_MEMBER(struct layer, at), DATA_FIXED, .max = LONGEST},
    {DATA_MEMBER(struct layer, length), DATA_FIXED, .min = ONE / 500, .max = LONGEST},
    {DATA_MEMBER(struct layer, pitch), DATA_FIXED, .min = LOWEST, .max = HIGHEST, .required = true},
    {DATA_MEMBER(struct layer, to), DATA_FIXED, .min = LOWEST, .max = HIGHEST},
    {DATA_MEMBER(struct layer, gain), DATA_FIXED, .min = -60 * ONE, .max = 20 * ONE},
    {DATA_MEMBER(struct layer, attack), DATA_FIXED, .min = ONE / 4000, .max = LONGEST},
    {DATA_MEMBER(struct layer, release), DATA_FIXED, .min = ONE / 4000, .max = LONGEST},
    {DATA_MEMBER(struct layer, decay), DATA_FIXED, .min = ONE / 500, .max = LONGEST},
    {DATA_MEMBER(struct layer, brightness), DATA_FIXED, .max = ONE},
    {DATA_MEMBER(struct layer, width), DATA_FIXED, .min = ONE / 100, .max = 4 * ONE},
    {DATA_MEMBER(struct layer, vibrato), DATA_FIXED, .count = 2, .max = 200 * ONE},
    {DATA_MEMBER(struct layer, flutter), DATA_FIXED, .count = 2, .max = 200 * ONE},
    {DATA_MEMBER(struct layer, times), DATA_INT, .min = 1, .max = 1000},
    {DATA_MEMBER(struct layer, every), DATA_FIXED, .max = LONGEST},
    {DATA_MEMBER(struct layer, jitter), DATA_FIXED, .max = LONGEST},
    {DATA_MEMBER(struct layer, scatter), DATA_FIXED, .max = 24 * ONE},
    {DATA_MEMBER(struct layer, fade), DATA_FIXED, .max = 60 * ONE},
    {.key = "notes", .type = DATA_SKIP},
};

static const struct data_field recipe_fields[] = {
    {DATA_MEMBER(struct recipe, kind), DATA_ENUM, .names = DATA_NAMES(kind_names), .required = true},
    {DATA_MEMBER(struct recipe, length), DATA_FIXED, .min = ONE / 50, .max = LONGEST, .required = true},
    {DATA_MEMBER(struct recipe, level), DATA_FIXED, .min = -60 * ONE, .max = -6 * ONE},
    {DATA_MEMBER(struct recipe, takes), DATA_INT, .min = 1, .max = BANK_MAX_TAKES},
    {DATA_MEMBER(struct recipe, voices), DATA_INT, .min = 1, .max = 12},
    {DATA_MEMBER(struct recipe, gap), DATA_FIXED, .max = 60 * ONE},
    {DATA_MEMBER(struct recipe, vary), DATA_FIXED, .max = 12 * ONE},
    {DATA_MEMBER(struct recipe, room), DATA_FIXED, .max = ONE},
    {DATA_MEMBER(struct recipe, loops), DATA_BOOL},
    {DATA_MEMBER(struct recipe, also), DATA_NODE},
    {.key = "layers", .type = DATA_SKIP},
};

static void read_notes(struct data_reader *reader, const struct data_node *block, struct layer *layer)
{
    if (!data_read_block(reader, block))
        return;
    DATA_EACH(node, block) {
        if (layer->note_count == RECIPE_MAX_NOTES) {
            data_value_error(reader, node, "a layer may have at most %d notes", RECIPE_MAX_NOTES);
            return;
        }
        if (!data_read_list(reader, node, 3))
            continue;
        struct note *note = &layer->notes[layer->note_count++];
        data_read_fixed(reader, node->first, 0, LONGEST, &note->at);
        data_read_fixed(reader, node->first->next, -36 * ONE, 36 * ONE, &note->semitones);
        data_read_fixed(reader, node->first->next->next, ONE / 500, LONGEST, &note->length);
    }
}

static void read_layer(struct data_reader *reader, const struct data_node *node, struct recipe *recipe)
{
    struct layer *layer = &recipe->layers[recipe->layer_count++];
    *layer =
        (struct layer){.attack = ONE / 1000, .release = ONE / 100, .brightness = ONE / 2, .width = ONE, .times = 1};
    if (!data_read_struct(reader, node, layer_fields, COUNT_OF(layer_fields), layer))
        return;
    if (layer->flutter[1] > ONE)
        data_value_error(reader, data_find(node, "flutter"), "the depth of a flutter is from 0 to 1");
    if (layer->vibrato[1] > 12 * ONE)
        data_value_error(reader, data_find(node, "vibrato"), "the depth of a vibrato is from 0 to 12 semitones");
    if (!layer->decay && (layer->source <= SOURCE_DRUM || layer->source == SOURCE_STRING))
        data_error(reader, node, "what is struck or plucked needs a 'decay'");
    layer->to = layer->to ? layer->to : layer->pitch;
    // Only now, since a loop is made a little longer than it is, and its end laid over its start.
    if (!layer->length)
        layer->length = layer->decay ? layer->attack + layer->decay : recipe->length + (recipe->loops ? ONE : 0);
    read_notes(reader, data_find(node, "notes"), layer);
    if (!layer->note_count)
        layer->notes[layer->note_count++] = (struct note){.length = layer->length};
}

static bool check_name(struct data_reader *reader, const struct data_node *node, const char *name)
{
    return (*name && strlen(name) < BANK_NAME_SIZE) ||
           data_error(reader, node, "a sound's name is 1 to %d bytes long", BANK_NAME_SIZE - 1);
}

static void read_recipe(struct data_reader *reader, const struct data_node *entry, struct recipe *recipe)
{
    *recipe = (struct recipe){.takes = 1, .voices = 3, .level = -24 * ONE, .gap = ONE / 20};
    data_describe(reader, "sound", entry->key);
    if (!check_name(reader, entry, entry->key) ||
        !data_read_struct(reader, entry, recipe_fields, COUNT_OF(recipe_fields), recipe))
        return;
    memcpy(recipe->name, entry->key, strlen(entry->key));
    if (data_read_block(reader, recipe->also))
        DATA_EACH(other, recipe->also)
            check_name(reader, other, other->text);
    const struct data_node *layers = data_require(reader, entry, "layers");
    if (!data_read_block(reader, layers))
        return;
    if (!layers->first || data_count(layers, NULL) > RECIPE_MAX_LAYERS) {
        data_error(reader, layers, "a sound has 1 to %d layers", RECIPE_MAX_LAYERS);
        return;
    }
    DATA_EACH(node, layers)
        read_layer(reader, node, recipe);
    int64_t work = 0;
    for (const struct layer *layer = recipe->layers; layer != recipe->layers + recipe->layer_count; layer++)
        for (uint32_t i = 0; i < layer->note_count; i++)
            work += (int64_t)layer->notes[i].length * layer->times * recipe->takes;
    if (work > (int64_t)MOST_WORK * ONE)
        data_error(reader, entry, "its notes add up to more than %d seconds", MOST_WORK);
}

struct recipes recipes_read(struct data_reader *reader, const struct data_node *entries)
{
    uint32_t room = min_u32(data_count(entries, NULL), BANK_MAX_SOUNDS) + 1;
    struct recipes recipes = {.items = FYRD_PUSH(reader->arena, struct recipe, room)};
    if (!recipes.items) {
        data_out_of_memory(reader);
        return recipes;
    }
    int64_t seconds = 0;
    DATA_EACH(entry, entries) {
        struct recipe *recipe = &recipes.items[recipes.count++];
        read_recipe(reader, entry, recipe);
        recipes.name_count += 1 + data_count(recipe->also, NULL);
        seconds += (int64_t)recipe->length * recipe->takes;
        if (recipes.name_count > BANK_MAX_SOUNDS || seconds > (int64_t)MOST_SECONDS * ONE) {
            data_error(reader, entry, "a bank holds at most %d names and %d seconds", BANK_MAX_SOUNDS, MOST_SECONDS);
            break;
        }
    }
    data_describe(reader, NULL, NULL);
    return recipes;
}
