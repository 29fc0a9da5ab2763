// The game, headless, with a program where its human would be. After the game's own reports it prints a line of JSON.
// Usage: peer plays|strays|steals|floods|garbles FLAGS_OF_FYRD...
#include <arpa/inet.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/network_local.h"
#include "engine/core/random.h"
#include "game/store/monkey.h"
#include "platform/process.h"
#include "program/allocations.h"

enum { DEED_TICK = 100 };

static uint8_t seat_of(const struct app *app)
{
    return app->network->lobby->seat;
}

static fyrd_entity next_unit_of(const struct world *world, uint32_t seat, uint32_t *index)
{
    while (++*index <= world->unit_capacity) {
        fyrd_entity entity = fyrd_ecs_entity_at(world->ecs, *index);
        const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
        if (unit && unit->seat == seat)
            return entity;
    }
    return 0;
}

// Every kind of order but the one that would soon leave it nothing to order; and once it has its seat, a greeting.
static void play(struct app *app)
{
    struct journal *orders = &app->match->orders;
    monkey_play(app->match->world, seat_of(app), orders);
    struct command command;
    for (size_t at = 0, length;
         at < orders->size && (length = command_read(orders->bytes + at, orders->size - at, &command)); at += length)
        if (command.kind == COMMAND_DELETE)
            journal_clear(orders);
    static bool has_spoken;
    const struct world *world = app->match->world;
    if (!has_spoken && world->tick >= DEED_TICK && world->players[seat_of(app)].control == CONTROL_HUMAN) {
        has_spoken = true;
        session_say(app->network->session, "%s \"hæl\"\x1B[2J", false);
    }
}

static void stray(struct app *app)
{
    fyrd_entity entity = next_unit_of(app->match->world, 0, &(uint32_t){0});
    ((struct health *)fyrd_ecs_get(app->match->world->ecs, entity, HEALTH))->points -= 7;
    fprintf(stderr, "harmed entity %" PRIu64 "\n", entity);
}

// It deletes all that the host has, and resigns: first in the host's name, then in its own.
static void steal(struct app *app)
{
    struct journal *orders = &app->match->orders;
    journal_write(orders, &(struct command){.kind = COMMAND_RESIGN});
    uint32_t index = 0;
    for (fyrd_entity entity; (entity = next_unit_of(app->match->world, 0, &index));) {
        journal_write_order(orders, &(struct command){.kind = COMMAND_DELETE}, &entity, 1);
        journal_write_order(orders, &(struct command){.kind = COMMAND_DELETE, .seat = seat_of(app)}, &entity, 1);
    }
}

static void flood(struct app *app)
{
    for (uint32_t i = 0; i < 20000; i++)
        session_say(app->network->session, "!", false);
}

// Noise from a stranger, and then from the guest itself.
static void garble(struct app *app)
{
    const struct sockaddr_in host = {.sin_family = AF_INET,
                                     .sin_port = htons(app->network->endpoint.port),
                                     .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int stranger = socket(AF_INET, SOCK_DGRAM, 0);
    struct sockaddr_in own = host;
    own.sin_port = 0;
    if (bind(stranger, (const struct sockaddr *)&own, sizeof own) != 0)
        abort();
    struct random_stream random = {1};
    uint8_t noise[5000];
    for (uint32_t round = 0; round < 2000; round++) {
        size_t size = random_next_below(&random, round % 16 ? 64 : sizeof noise);
        for (size_t i = 0; i < size; i++)
            noise[i] = (uint8_t)(random_next(&random) >> (24 + round % 8));
        sendto(stranger, noise, size, 0, (const struct sockaddr *)&host, sizeof host);
    }
    close(stranger);
    memset(noise, 0xEE, sizeof noise);
    app->network->link->send(app->network->link, 0, (struct bytes){noise, 100}, false);
}

static const struct deed {
    const char *name;
    void (*run)(struct app *app);
} deeds[] = {{"plays", play}, {"strays", stray}, {"steals", steal}, {"floods", flood}, {"garbles", garble}};

struct reckoning {
    uint64_t began, ended, allocations, delays;
    uint32_t ticks, commands[MAX_SEATS];
};

static void count_tick(struct reckoning *tally, const struct app *app)
{
    struct bytes given = app->match->given;
    struct command command;
    for (size_t at = 0, length; (length = command_read(given.at + at, given.size - at, &command)); at += length)
        tally->commands[command.seat % MAX_SEATS]++;
    tally->delays += app->network->lobby->status.delay;
    tally->ended = clock_now(app->def.clock);
    if (tally->ticks++ == 0) {
        tally->began = tally->ended;
        tally->allocations = allocations_so_far();
    }
}

static bool run(struct app *app, const struct deed *deed, fyrd_error *error)
{
    struct reckoning tally = {0};
    while (!app->done) {
        uint32_t tick = app->match->world->tick;
        if (deed->run == play || tick == DEED_TICK)
            deed->run(app);
        if (!app_step(app, error))
            return false;
        if (app->match->world->tick != tick)
            count_tick(&tally, app);
    }
    uint64_t allocations = allocations_so_far() - tally.allocations;
    if (!app_finish(app, error))
        return false;
    printf("{\"seat\": %u, \"speed\": %.4f, \"delay_ms\": %.0f, \"mallocs\": %" PRIu64 ", \"commands\": [",
           seat_of(app) + 1, (tally.ticks - 1) * 1000.0 * TICK_MICROSECONDS / (double)(tally.ended - tally.began + 1),
           (double)tally.delays * TICK_MICROSECONDS / 1000 / max_u32(tally.ticks, 1), allocations);
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        printf("%u%s", tally.commands[seat], seat + 1 < MAX_SEATS ? ", " : "]}\n");
    return true;
}

int main(int count, char **arguments)
{
    const struct deed *deed = NULL;
    for (size_t i = 0; i < COUNT_OF(deeds) && count > 1; i++)
        deed = strcmp(deeds[i].name, arguments[1]) == 0 ? &deeds[i] : deed;
    fyrd_error error = {.message = "usage: peer plays|strays|steals|floods|garbles --headless --host|--join ..."};
    static struct options options;
    static struct locations locations = {.data = SOURCE_DIR "/data"};
    if (getenv("XDG_DATA_HOME"))
        snprintf(locations.own, sizeof locations.own, "%s/fyrd", getenv("XDG_DATA_HOME"));
    fyrd_heap *heap = fyrd_heap_create(NULL, &error);
    process_catch_stop();
    struct app *app = NULL;
    if (deed && options_parse(&options, count - 1, arguments + 1, &error) && options.headless &&
        (options.host || options.join))
        app = app_create(&(struct app_def){heap, &options, &locations, &system_clock, stdout, .has_network = true},
                         &error);
    bool ok = app && run(app, deed, &error);
    app_destroy(app);
    fyrd_heap_destroy(heap);
    if (!ok)
        fprintf(stderr, "peer: %s\n", error.message);
    return !ok;
}
