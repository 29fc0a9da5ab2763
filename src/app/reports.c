// Writing the summary, the dump and the trace.
#include "app/reports.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "app/mod_files.h"
#include "engine/core/error.h"
#include "engine/core/json.h"
#include "game/sim/ledger.h"
#include "platform/process.h"

static void put_microseconds(struct json *json, const char *key, uint64_t nanoseconds)
{
    json_decimal(json, key, (int64_t)nanoseconds, 3);
}

static void put_milliseconds(struct json *json, const char *key, uint64_t nanoseconds)
{
    json_decimal(json, key, (int64_t)mean_of(nanoseconds, 1000), 3);
}

static void put_battle(struct json *json, const struct world *world)
{
    const struct tally *tally = &world->tally;
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, world_hash(world));
    json_unsigned(json, "tick", world->tick);
    json_string(json, "hash", hash);
    if (world->winner == NO_WINNER)
        json_string(json, "winner", NULL);
    else
        json_unsigned(json, "winner", (uint64_t)world->winner + 1);
    json_open(json, "units", '{');
    json_unsigned(json, "mean", world->tick ? mean_of(tally->unit_ticks, world->tick) : world->unit_count);
    json_unsigned(json, "end", world->unit_count);
    json_unsigned(json, "peak", world->tick ? tally->peak_units : world->unit_count);
    json_decimal(json, "active_share", (int64_t)mean_of(tally->active_units * 10000, tally->sampled_units), 4);
    json_close(json, '}');
    json_unsigned(json, "attacks", tally->attacks);
    json_unsigned(json, "deaths", tally->deaths);
    json_decimal(json, "unaccounted", ledger_audit(world), 0);
}

static void put_ticks(struct json *json, const struct match *match)
{
    json_open(json, "tick_us", '{');
    put_microseconds(json, "mean", mean_of(match->ticks.total, match->ticks.count));
    put_microseconds(json, "p99", timings_p99(&match->ticks));
    put_microseconds(json, "worst", match->ticks.worst);
    json_close(json, '}');
    json_open(json, "systems", '{');
    for (uint32_t system = 0; system < match->system_count; system++) {
        fyrd_profile_row row = fyrd_profile_total(match->profile, FYRD_PROFILE_ALL, match->systems[system]);
        json_open(json, row.name, '{');
        put_microseconds(json, "mean_us", mean_of(row.total_ns, match->ticks.count));
        put_microseconds(json, "worst_us", row.worst_call_ns);
        json_close(json, '}');
    }
    json_close(json, '}');
    json_unsigned(json, "routes", match->world->tally.routes);
    json_unsigned(json, "route_nodes", match->world->tally.route_nodes);
}

static void put_frames(struct json *json, const struct meter *meter, const char *back_end)
{
    const struct frame_totals *totals = &meter->totals;
    uint64_t count = totals->times.count;
    json_open(json, "frames", '{');
    json_unsigned(json, "count", meter->frames);
    put_milliseconds(json, "mean_ms", mean_of(totals->times.total, count));
    put_milliseconds(json, "p99_ms", timings_p99(&totals->times));
    put_milliseconds(json, "worst_ms", totals->times.worst);
    json_unsigned(json, "over_16_7", totals->slow);
    put_milliseconds(json, "first_60_worst_ms", meter->early_worst);
    json_unsigned(json, "sprites", mean_of(totals->sprites, count));
    json_unsigned(json, "batches", mean_of(totals->batches, count));
    json_string(json, "back_end", back_end);
    json_open(json, "stages_ms", '{');
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        put_milliseconds(json, stage_names[stage], mean_of(totals->stages[stage], count));
    json_close(json, '}');
    json_close(json, '}');
}

static void put_economy(struct json *json, const struct world *world, uint32_t seat)
{
    const struct player *player = &world->players[seat];
    json_string(json, "people", player->people ? world->rules->effects.peoples[player->people - 1].key : NULL);
    json_unsigned(json, "age", player->age);
    json_open(json, "age_ticks", '[');
    for (uint32_t age = 0; age < player->age; age++)
        json_unsigned(json, NULL, player->age_ticks[age]);
    json_close(json, ']');
    json_decimal(json, "population", player->population, 0);
    json_decimal(json, "gathered", ledger_gathered(player), 0);
    json_open(json, "resources", '{');
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++)
        json_decimal(json, resource_names[resource], player->stock[resource], 0);
    json_close(json, '}');
    json_decimal(json, "idle_share", (int64_t)mean_of(player->idle_worker_ticks * 10000, player->worker_ticks), 4);
    json_unsigned(json, "score", score_of(world, seat).total);
}

static void put_players(struct json *json, const struct world *world)
{
    json_open(json, "players", '[');
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        const struct player *player = &world->players[seat];
        if (player->control == CONTROL_EMPTY)
            continue;
        json_open(json, NULL, '{');
        json_unsigned(json, "id", seat + 1);
        json_unsigned(json, "team", player->team + 1U);
        put_economy(json, world, seat);
        json_unsigned(json, "kills", player->kills);
        json_unsigned(json, "losses", player->losses);
        json_unsigned(json, "conversions", player->conversions);
        json_unsigned(json, "decisions", world->story->decisions_taken[seat]);
        json_bool(json, "defeated", player->defeated);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void put_story(struct json *json, const struct story *story)
{
    static const char *const states[] = {"hidden", "active", "completed", "failed"};
    json_open(json, "objectives", '[');
    for (uint32_t i = 0; i < story->objective_count; i++) {
        json_open(json, NULL, '{');
        json_string(json, "name", story->objectives[i].name);
        json_string(json, "title", story->objectives[i].title);
        json_unsigned(json, "player", story->objectives[i].seat + 1U);
        json_string(json, "state", states[story->objectives[i].state]);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_open(json, "messages", '[');
    for (uint32_t i = story_oldest_message(story); i < story->message_count; i++) {
        const struct message *message = &story->messages[i % MESSAGE_LOG_LENGTH];
        json_open(json, NULL, '{');
        json_unsigned(json, "tick", message->tick);
        json_unsigned(json, "player", message->seat + 1U);
        json_string(json, "text", message->text);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_unsigned(json, "units_turned_away", story->turned_away);
    json_unsigned(json, "values_refused", fyrd_script_value_usage(story->script).refusals);
}

static void put_saves(struct json *json, const struct timings *stalls)
{
    json_open(json, "saves", '{');
    json_unsigned(json, "count", stalls->count);
    put_microseconds(json, "mean_stall_us", mean_of(stalls->total, stalls->count));
    put_microseconds(json, "worst_stall_us", stalls->worst);
    json_close(json, '}');
}

static void put_replay(struct json *json, const struct replay *replay)
{
    json_open(json, "replay", '{');
    json_unsigned(json, "first_tick", replay->first_tick);
    json_unsigned(json, "last_tick", replay->last_tick);
    json_unsigned(json, "keyframes", replay->keyframe_count);
    json_bool(json, "approximate", replay->is_foreign || replay->strayed_tick);
    json_bool(json, "cut_short", replay->is_cut_short);
    json_open(json, "chat", '[');
    for (const struct chat_line *line = replay->chat; line < replay->chat + replay->chat_count; line++) {
        json_open(json, NULL, '{');
        json_unsigned(json, "tick", line->tick);
        json_unsigned(json, "player", line->seat + 1U);
        json_string(json, "speaker", line->speaker);
        json_string(json, "text", line->text);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
}

void reports_print_summary(const struct summary *summary, FILE *file)
{
    const struct match *match = summary->meter->match;
    struct json json = {.write = json_write_to_file, .user = file};
    json_open(&json, NULL, '{');
    put_battle(&json, match->world);
    put_ticks(&json, match);
    if (summary->back_end)
        put_frames(&json, summary->meter, summary->back_end);
    json_unsigned(&json, "allocations", summary->allocations);
    json_decimal(&json, "peak_rss_mib", (int64_t)mean_of(summary->peak_memory * 10, 1 << 20), 1);
    put_players(&json, match->world);
    put_story(&json, match->world->story);
    if (match->save_stalls.count)
        put_saves(&json, &match->save_stalls);
    if (match->replay)
        put_replay(&json, match->replay);
    json_close(&json, '}');
    json_finish(&json);
}

static bool cannot_write(const char *flag, const char *path, int reason, fyrd_error *error)
{
    return error_set(error, FYRD_ERROR_SYSTEM, "%s: cannot write '%.300s': %s", flag, path, strerror(reason));
}

bool reports_check_path(const char *flag, const char *path, fyrd_error *error)
{
    int reason = path ? process_check_writable(path) : 0;
    return !reason || cannot_write(flag, path, reason, error);
}

static bool write_file(const char *flag, const char *path, bool (*write)(const void *subject, FILE *file),
                       const void *subject, fyrd_error *error)
{
    FILE *file = fopen(path, "w");
    if (!file)
        return cannot_write(flag, path, errno, error);
    bool written = write(subject, file);
    int reason = errno;
    if (fclose(file) != 0)
        return cannot_write(flag, path, errno, error);
    return written || cannot_write(flag, path, reason, error);
}

// Five places tell every 16.16 value apart.
static void put_fixed(struct json *json, const char *key, fixed value)
{
    json_decimal(json, key, ((int64_t)value * 100000 + FIXED_HALF) >> FIXED_BITS, 5);
}

static void put_entity(struct json *json, const struct world *world, fyrd_entity entity, const struct unit *unit)
{
    const struct vec *position = fyrd_ecs_read(world->ecs, entity, POSITION);
    const struct health *health = fyrd_ecs_read(world->ecs, entity, HEALTH);
    const struct unit_type *type = world_type_of(world, unit);
    json_open(json, NULL, '{');
    json_unsigned(json, "id", entity);
    json_string(json, "type", type->key);
    json_unsigned(json, "player", unit->seat + 1U);
    json_string(json, "group", unit->group ? world->setup->groups[unit->group - 1].name : NULL);
    put_fixed(json, "x", position->x);
    put_fixed(json, "y", position->y);
    put_fixed(json, "radius", type->radius);
    json_decimal(json, "hp", health->points, 0);
    json_close(json, '}');
}

// By index, not by row, so that the same world always gives the same file.
static bool write_dump(const void *subject, FILE *file)
{
    const struct world *world = subject;
    struct json json = {.write = json_write_to_file, .user = file};
    json_open(&json, NULL, '{');
    json_unsigned(&json, "tick", world->tick);
    json_open(&json, "entities", '[');
    size_t last = fyrd_ecs_usage(world->ecs).high_water;
    for (uint32_t index = 1; index <= last; index++) {
        fyrd_entity entity = fyrd_ecs_entity_at(world->ecs, index);
        const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
        if (unit)
            put_entity(&json, world, entity, unit);
    }
    json_close(&json, ']');
    json_close(&json, '}');
    return json_finish(&json);
}

bool reports_write_dump(const struct world *world, const char *path, fyrd_error *error)
{
    return write_file("--dump", path, write_dump, world, error);
}

static bool write_trace(const void *profile, FILE *file)
{
    return fyrd_profile_write_trace(profile, json_write_to_file, file);
}

bool reports_write_trace(const fyrd_profile *profile, const char *path, fyrd_error *error)
{
    return write_file("--trace", path, write_trace, profile, error);
}

void reports_print_unread_files(const struct options *options, const char *data_folder, fyrd_arena *arena)
{
    fyrd_mark mark = fyrd_arena_mark(arena);
    struct data_reader reader = {.arena = arena};
    for (uint32_t i = 0; i < options->mod_count; i++)
        mod_files_check(&reader, data_folder, options->mods[i], options->scenario);
    reports_print_warnings(reader.diagnostics);
    fyrd_arena_rewind(arena, mark);
}

void reports_print_warnings(const struct data_diagnostic *warnings)
{
    for (const struct data_diagnostic *warning = warnings; warning; warning = warning->next) {
        // By way of an error, which keeps a file's bytes from driving the terminal.
        fyrd_error line;
        const struct data_place *place = &warning->place;
        if (place->line)
            error_write(&line, FYRD_OK, "%s:%u:%u: %s", place->path, place->line, place->column, warning->message);
        else
            error_write(&line, FYRD_OK, "%s%s%s", place->path ? place->path : "",
                        place->path && *place->path ? ": " : "", warning->message);
        fprintf(stderr, "fyrd: warning: %s\n", line.message);
    }
}
