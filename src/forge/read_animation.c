// Reads animations, and a graphic's choice of them.
#include "forge/library_local.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void read_pose(struct loader *loader, const struct data_node *node, struct key *key)
{
    uint32_t count = loader_numbers(loader, node, 3, POSE_VALUES, -MODEL_MAX_NUMBER, MODEL_MAX_NUMBER, key->values);
    if (count == 4 || count == 5)
        data_value_error(loader->reader, node, "a pose is 3 numbers to move, then 3 to turn, then 1 to grow; not %u",
                         count);
}

static void read_key(struct loader *loader, const struct data_node *node, struct track *track)
{
    if (track->key_count == MODEL_MAX_KEYS) {
        data_error(loader->reader, node, "a joint may have at most %d poses", MODEL_MAX_KEYS);
        return;
    }
    struct key *key = &track->keys[track->key_count++];
    char *end = NULL;
    long percent = strtol(node->key, &end, 10);
    key->time = (float)percent / 100;
    if (*end || end == node->key || percent < 0 || percent > 100)
        data_error(loader->reader, node, "expected a time from 0 to 100, 'like' or 'delay', not '%s'", node->key);
    else if (key > track->keys && key->time <= key[-1].time)
        data_error(loader->reader, node, "time %s is not later than the one before it", node->key);
    read_pose(loader, node, key);
}

static void copy_track(struct loader *loader, const struct data_node *node, struct track *track)
{
    const struct track *other = track->next;
    while (other && other->joint != loader_name_hash(node->text))
        other = other->next;
    if (!other) {
        data_value_error(loader->reader, node, "no joint above this one in the animation is named '%s'", node->text);
        return;
    }
    track->key_count = other->key_count;
    for (uint32_t i = 0; i < other->key_count; i++)
        track->keys[i] = other->keys[i];
}

static void read_track(struct loader *loader, const struct data_node *block, struct track *track)
{
    if (block->first && block->first->relation == DATA_BARE) {
        read_pose(loader, block, &track->keys[track->key_count++]);
        return;
    }
    DATA_EACH(node, block) {
        if (data_key_is(node, "like"))
            copy_track(loader, node, track);
        else if (!data_key_is(node, "delay"))
            read_key(loader, node, track);
        else if (loader_numbers(loader, node, 1, 1, 0, 100, &track->delay))
            track->delay /= 100;
    }
    if (track->key_count == 0)
        data_error(loader->reader, block, "joint '%s' has no pose", block->key);
}

const struct track *read_animation(struct loader *loader, const struct data_node *block)
{
    const struct track *last = NULL;
    DATA_EACH(node, block) {
        struct track *track = loader_push(loader, 1, sizeof *track);
        if (node->relation != DATA_ASSIGN)
            data_error(loader->reader, node, "expected JOINT = { ... }");
        else if (track && data_read_block(loader->reader, node)) {
            track->next = last;
            track->joint = loader_name_hash(node->key);
            read_track(loader, node, track);
            last = track;
        }
    }
    return last;
}

static void read_layer(struct loader *loader, const struct data_node *node, struct clip *clip)
{
    const char *name = NULL;
    if (clip->layer_count == MODEL_MAX_LAYERS)
        data_value_error(loader->reader, node, "at most %d animations may play at once", MODEL_MAX_LAYERS);
    else if (data_read_string(loader->reader, node, &name)) {
        const struct entry *entry = loader_resolve(loader, node, name, ENTRY_ANIMATION);
        clip->layers[clip->layer_count++] = entry ? entry->value : NULL;
    }
}

// Returns the ages that it names. `extra` is for one that takes its name from its block.
static uint32_t read_clip(struct loader *loader, const struct data_node *block, bool extra, struct clip *clip)
{
    enum { FRAMES, PLAY, LOOPS, SEEDED, COLLAPSES, DIRECTIONS, AGES, START, RISES, CLOSE_UP, NAME, KEYS };
    static const char *const keys[KEYS] = {"frames", "play",  "loops", "seeded",   "collapses", "directions",
                                           "ages",   "start", "rises", "close_up", "name"};
    const struct data_node *found[KEYS] = {0};
    loader_gather(loader, block, (struct data_names){keys, extra ? KEYS : NAME, 0}, found);
    if (extra)
        data_read_string(loader->reader, data_require(loader->reader, block, "name"), &clip->name);
    int32_t frames = 1, directions = (int32_t)clip->directions;
    data_read_int(loader->reader, found[FRAMES], 1, MODEL_MAX_FRAMES, &frames);
    data_read_int(loader->reader, found[DIRECTIONS], 1, MODEL_MAX_DIRECTIONS, &directions);
    float view[4] = {0};
    loader_numbers(loader, found[CLOSE_UP], 4, 4, -MODEL_MAX_NUMBER, MODEL_MAX_NUMBER, view);
    if (found[CLOSE_UP] && view[3] < 20)
        data_value_error(loader->reader, found[CLOSE_UP], "a close-up is x, y, z and a side of at least 20");
    clip->family = loader_name_hash(clip->name);
    clip->frames = (uint32_t)frames;
    clip->directions = found[CLOSE_UP] ? 1 : (uint32_t)directions;
    clip->focus = vec3(view[0], view[1], view[2]);
    clip->close_up = view[3];
    loader_numbers(loader, found[RISES], 1, 1, 1, MODEL_MAX_NUMBER, &clip->rises);
    loader_numbers(loader, found[START], 1, 1, 0, 100, &clip->start);
    clip->start /= 100;
    clip->loops &= !found[RISES];
    data_read_bool(loader->reader, found[LOOPS], &clip->loops);
    data_read_bool(loader->reader, found[SEEDED], &clip->seeded);
    data_read_bool(loader->reader, found[COLLAPSES], &clip->collapses);
    if (found[PLAY] && found[PLAY]->kind != DATA_BLOCK)
        read_layer(loader, found[PLAY], clip);
    DATA_EACH(node, found[PLAY])
        read_layer(loader, node, clip);
    return loader_ages(loader, found[AGES]);
}

static struct clip *add_clip(struct loader *loader, const struct data_node *block, struct model *model)
{
    if (model->clip_count < MODEL_MAX_CLIPS)
        return &model->clips[model->clip_count++];
    data_error(loader->reader, block, "a graphic may have at most %d animations, counting each age", MODEL_MAX_CLIPS);
    return NULL;
}

// The clip takes the first of `ages`, and a copy named NAME_AGE takes each of the others.
static void spread_over_ages(struct loader *loader, const struct data_node *block, struct model *model,
                             struct clip *clip, uint32_t ages)
{
    clip->age = ages ? (uint32_t)__builtin_ctz(ages) : 0;
    for (uint32_t age = clip->age + 1; age < MODEL_AGES; age++) {
        struct clip *copy = ages >> age & 1 ? add_clip(loader, block, model) : NULL;
        size_t size = strlen(clip->name) + sizeof "_4";
        char *name = copy ? loader_push(loader, size, 1) : NULL;
        if (!name)
            continue;
        snprintf(name, size, "%s_%c", clip->name, (char)('1' + age));
        *copy = *clip;
        copy->name = name;
        copy->age = age;
    }
}

static void read_extra(struct loader *loader, const struct data_node *block, struct model *model)
{
    struct clip *clip = add_clip(loader, block, model);
    if (!clip)
        return;
    *clip = (struct clip){.name = "", .directions = model->directions, .loops = true};
    uint32_t ages = read_clip(loader, block, true, clip);
    for (const struct clip *other = model->clips; other < clip; other++)
        if (other->name && data_same(other->name, clip->name))
            data_error(loader->reader, block, "there is already an animation named '%s'", clip->name);
    spread_over_ages(loader, block, model, clip, ages);
}

void read_clips(struct loader *loader, const struct data_node *block, struct model *model)
{
    model->clips = loader_push(loader, MODEL_MAX_CLIPS, sizeof *model->clips);
    if (!model->clips)
        return;
    model->clip_count = MODEL_CLIPS;
    for (uint32_t i = 0; i < MODEL_CLIPS; i++) {
        struct clip *clip = &model->clips[i];
        const struct data_node *node = data_find(block, clip_names[i]);
        *clip = (struct clip){clip_names[i], loader_name_hash(clip_names[i]), .frames = i == 0,
                              .directions = model->directions, .loops = i != MODEL_CLIPS - 1};
        if (node)
            spread_over_ages(loader, node, model, clip, read_clip(loader, node, false, clip));
    }
    DATA_EACH(node, block)
        if (data_key_is(node, "extra"))
            read_extra(loader, node, model);
}
