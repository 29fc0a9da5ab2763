// Finds a match's sounds in the bank, listens once a frame, and answers the player.
#include <math.h>
#include <stdio.h>

#include "game/sound/soundscape_local.h"

// More ticks than this in one frame are a seek or a load, and what lay between is not heard.
enum { MOST_TICKS = 64 };

const char *const cue_names[CUE_COUNT] = {"click", "refused", "notice", "chat"};

static const char *const names[NAMED_COUNT] = {
    "wind",  "leaves",       "water",        "din",       "bird",       "other_bird", "gull",    "chop",
    "mine",  "forage",       "butcher",      "fish",      "farm",       "hammer",     "hunt",    "heal",
    "chant", "order_attack", "order_build",  "coins",     "refused",    "notice",     "built",   "researched",
    "age",   "housed",       "under_attack", "converted", "alarm_bell", "tolling",    "victory", "defeat"};

// The first that the bank has of DEED_KEY, DEED_GROUP and DEED.
static uint16_t find_for(const struct bank *bank, const char *deed, const char *key, const char *group)
{
    const char *const endings[] = {key, group};
    for (uint32_t i = 0; i < COUNT_OF(endings); i++) {
        char name[BANK_NAME_SIZE];
        if (snprintf(name, sizeof name, "%s_%s", deed, endings[i]) < BANK_NAME_SIZE &&
            bank_find(bank, name) != NO_SOUND)
            return bank_find(bank, name);
    }
    return bank_find(bank, deed);
}

static struct voice_box find_voice_box(const struct bank *bank, const struct unit_type *type)
{
    const char *group = unit_class_names[type->unit_class];
    const char *missile = type->projectile ? type->projectile : "";
    return (struct voice_box){.select = find_for(bank, "select", type->key, group),
                              .order = find_for(bank, "order", type->key, group),
                              .trained = find_for(bank, "trained", type->key, group),
                              .blow = type->projectile ? NO_SOUND : find_for(bank, "blow", type->key, group),
                              .launch = find_for(bank, "launch", type->key, missile),
                              .land = find_for(bank, "land", type->key, missile),
                              .death = find_for(bank, "death", type->key, group)};
}

static void catch_up(struct soundscape *scape)
{
    const struct world *world = scape->def.world;
    scape->tick = world->tick;
    scape->deaths = world->tally.deaths;
    scape->tidings = world->tidings.count;
}

struct soundscape *soundscape_create(const struct soundscape_def *def)
{
    const struct rules *rules = def->world->rules;
    struct soundscape *scape = FYRD_PUSH(def->arena, struct soundscape, 1);
    struct voice_box *types = FYRD_PUSH(def->arena, struct voice_box, MAX_UNIT_TYPES);
    if (!scape || !types)
        return NULL;
    *scape = (struct soundscape){.def = *def, .types = types, .random = {def->world->seed}};
    for (uint32_t i = 0; i < NAMED_COUNT; i++)
        scape->named[i] = bank_find(def->bank, names[i]);
    for (uint32_t i = 0; i < rules->type_count; i++)
        types[i] = find_voice_box(def->bank, &rules->types[i]);
    catch_up(scape);
    return scape;
}

void soundscape_play(const struct soundscape *scape, uint16_t sound, float gain, float pan)
{
    if (sound != NO_SOUND)
        scape->def.play(scape->def.user, (struct mixer_note){sound, gain, pan});
}

// It need only tell one click from the next, so it does not read all of a great selection.
static uint64_t digest_of(const struct view_frame *frame)
{
    uint32_t count = frame->selection_count;
    return count ? random_mix(random_mix(frame->selection[0] + count) + frame->selection[count - 1]) : 0;
}

void soundscape_listen(struct soundscape *scape, const struct view_frame *frame, uint32_t microseconds)
{
    const struct world *world = scape->def.world;
    const struct camera *camera = frame->camera;
    struct point corner = camera_to_world(camera, (struct point){0, 0});
    struct point far = camera_to_world(camera, (struct point){camera->now.width, camera->now.height});
    struct point size = {max_i32(far.x - corner.x, 1), max_i32(far.y - corner.y, 1)};
    if (world->tick - scape->tick > MOST_TICKS || scape->deaths > world->tally.deaths ||
        scape->tidings > world->tidings.count)
        catch_up(scape);
    const struct hearing hearing = {
        .scape = scape,
        .scene = scene_of(world, NULL, frame),
        .earshot = {corner.x - size.x / 6, corner.y - size.y / 6, size.x + size.x / 3, size.y + size.y / 3},
        .nearness = sqrtf(fminf((float)(camera->now.zoom ? camera->now.zoom : FIXED_ONE) / FIXED_ONE, 1)),
        .ticks = world->tick - scape->tick};
    hear_tidings(&hearing);
    if (hearing.ticks)
        hear_field(&hearing);
    else
        scape->fighters *= expf(-(float)microseconds / 300000);
    hear_land(&hearing, microseconds);
    catch_up(scape);
    scape->selection = digest_of(frame);
}

// `first` is the voice of the selection, or NULL.
static uint16_t answer_to(const struct soundscape *scape, const struct command *command, const struct voice_box *first)
{
    switch (command->kind) {
    case COMMAND_ATTACK:
    case COMMAND_ATTACK_MOVE:
    case COMMAND_ATTACK_GROUND:
        return scape->named[NAMED_ORDER_ATTACK];
    case COMMAND_BUILD:
    case COMMAND_WALL:
    case COMMAND_REPAIR:
        return scape->named[NAMED_ORDER_BUILD];
    case COMMAND_BUY:
    case COMMAND_SELL:
    case COMMAND_TRIBUTE:
        return scape->named[NAMED_COINS];
    case COMMAND_MOVE:
    case COMMAND_PATROL:
    case COMMAND_FOLLOW:
    case COMMAND_GUARD:
    case COMMAND_GATHER:
    case COMMAND_DELIVER:
    case COMMAND_TRADE:
    case COMMAND_RALLY:
    case COMMAND_GARRISON:
    case COMMAND_UNLOAD:
    case COMMAND_RELIC:
    case COMMAND_SCOUT:
        return first ? first->order : NO_SOUND;
    default: // it came from a button, which has clicked
        return NO_SOUND;
    }
}

void soundscape_answer(struct soundscape *scape, const struct view_frame *frame, const uint8_t *commands, size_t size)
{
    const struct unit *unit =
        frame->selection_count ? fyrd_ecs_read(scape->def.world->ecs, frame->selection[0], UNIT) : NULL;
    const struct voice_box *first = unit ? &scape->types[unit->type] : NULL;
    uint16_t answer = first && digest_of(frame) != scape->selection ? first->select : NO_SOUND;
    scape->selection = digest_of(frame);
    struct command command;
    for (size_t at = 0, length; at < size && (length = command_read(commands + at, size - at, &command)); at += length)
        if (answer_to(scape, &command, first) != NO_SOUND)
            answer = answer_to(scape, &command, first);
    soundscape_play(scape, answer, 1, 0);
}

void soundscape_end(struct soundscape *scape)
{
    for (uint32_t loop = 0; loop < NAMED_LOOPS; loop++)
        soundscape_play(scape, scape->named[loop], 0, 0);
}
