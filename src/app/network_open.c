// Opening a session, and turning its lobby into the plan of a match.
#include <string.h>

#include "app/network_local.h"
#include "engine/core/error.h"

void network_drop(struct app *app)
{
    if (!app->network)
        return;
    if (app->screen.menu)
        company_show(app->screen.menu, NULL, 0);
    udp_close(app->network->link);
    fyrd_arena_destroy(app->network->arena);
    app->network = NULL;
}

static bool read_rules(const struct app *app, uint64_t *rules, fyrd_error *error)
{
    const struct options *options = app->def.options;
    const struct data_sources sources = {
        .base = app->def.locations->data, .mods = options->mods, .mod_count = options->mod_count};
    fyrd_arena *scratch = fyrd_arena_create(&(fyrd_arena_def){.heap = app->def.heap, .grows = true}, error);
    bool is_read = scratch && stake_rules(&sources, scratch, rules, error);
    fyrd_arena_destroy(scratch);
    return is_read;
}

static bool prepare(struct app *app, const char *address, bool listens, struct session_def *def, fyrd_error *error)
{
    const struct options *options = app->def.options;
    if (!app->def.has_network)
        return error_set(error, FYRD_ERROR_SYSTEM, "this run has no network");
    network_drop(app);
    fyrd_arena *arena = fyrd_arena_create(&(fyrd_arena_def){.heap = app->def.heap, .grows = true}, error);
    if (!arena)
        return false;
    app->network = FYRD_PUSH(arena, struct network, 1);
    app->network->arena = arena;
    *def = (struct session_def){.arena = arena,
                                .build = stake_build(),
                                .name = options->name ? options->name : app->settings.name,
                                .password = def->password,
                                .hurries = options->headless && !options->real_time,
                                .tell = network_tell,
                                .user = app};
    return endpoint_read(&app->network->endpoint, address, listens, error) && read_rules(app, &def->rules, error);
}

static bool conclude(struct app *app, struct session *session)
{
    if (!session) {
        network_drop(app);
        return false;
    }
    app->network->session = session;
    app->network->lobby = session_lobby(session);
    return true;
}

// Those that the match means for humans, then the computer's, and last those that nobody plays.
static uint32_t choose_seats(const struct world *world, uint32_t humans, uint8_t *first)
{
    static const uint8_t controls[] = {CONTROL_HUMAN, CONTROL_COMPUTER, CONTROL_NONE};
    uint32_t open = 0, count = 0;
    for (uint32_t i = 0; i < COUNT_OF(controls); i++)
        for (uint8_t seat = 0; seat < (uint8_t)MAX_SEATS && count < humans; seat++) {
            if (world->players[seat].control != controls[i] || world->players[seat].defeated)
                continue;
            *first = count++ ? *first : seat;
            open |= 1U << seat;
        }
    return open;
}

static void describe(struct network *network, const struct world *world, uint32_t open, struct lobby *lobby)
{
    const struct effects *effects = &world->rules->effects;
    const struct match_plan *plan = &network->plan;
    lobby->prospectus = (struct prospectus){.side = (uint32_t)world->map.width,
                                            .population = world->setup->population,
                                            .age = plan->kind == MATCH_GAME ? (uint8_t)max_u32(plan->terms.age, 1) : 0,
                                            .wealth = plan->terms.wealth,
                                            .contest = plan->terms.contest};
    const char *slash = strrchr(plan->path, '/');
    text_clean(lobby->prospectus.subject, SUBJECT_SIZE, slash ? slash + 1 : plan->path);
    for (uint32_t people = 0; people < effects->people_count; people++)
        text_clean(network->peoples[people], PEOPLE_SIZE, effects->peoples[people].key);
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        const struct player *player = &world->players[seat];
        struct lobby_seat *shown = &lobby->seats[seat];
        shown->presence = open >> seat & 1 ? PRESENCE_OPEN : player->control ? PRESENCE_COMPUTER : PRESENCE_EMPTY;
        shown->choice.team = player->team + 1;
        const char *drawn = player->people ? network->peoples[player->people - 1] : "";
        text_clean(shown->choice.people, PEOPLE_SIZE,
                   lobby->may_choose ? network->plan.terms.seats[seat].people : drawn);
    }
}

// The match is made once now, so that a mistake in it shows before anyone has come.
static bool lay_table(struct app *app, uint32_t humans, struct lobby *lobby, fyrd_error *error)
{
    struct network *network = app->network;
    struct match *match = match_create(&(struct match_def){.heap = app->def.heap,
                                                           .jobs = app->jobs,
                                                           .clock = app->def.clock,
                                                           .options = app->def.options,
                                                           .data_folder = app->def.locations->data,
                                                           .plan = &network->plan},
                                       error);
    if (!match)
        return false;
    uint32_t open = choose_seats(match->world, humans ? humans : MAX_SEATS, &lobby->seat);
    describe(network, match->world, open, lobby);
    match_destroy(match);
    return (uint32_t)__builtin_popcount(open) >= max_u32(humans, 1) ||
           error_set(error, FYRD_ERROR_INVALID, "--humans is %u, and the match has only %d seats to play", humans,
                     __builtin_popcount(open));
}

bool network_host(struct app *app, const struct match_plan *plan, uint32_t humans, const char *address,
                  const char *password, fyrd_error *error)
{
    struct session_def def = {.password = password};
    if (!prepare(app, address, true, &def, error))
        return conclude(app, NULL);
    struct network *network = app->network;
    network->plan = *plan;
    network->starts_when_full = humans != 0;
    for (uint32_t seat = 0; seat < humans; seat++)
        network->plan.terms.seats[seat].control = CONTROL_HUMAN;
    if (!plan->players && humans > 2 && (plan->kind == MATCH_GAME || plan->kind == MATCH_BATTLE))
        network->plan.players = humans;
    struct lobby lobby = {.may_choose = !humans};
    if (lay_table(app, humans, &lobby, error))
        def.link = network->link = udp_open(app->def.heap, &network->endpoint, true, error);
    return conclude(app, def.link ? session_host(&def, &lobby, error) : NULL);
}

bool network_join(struct app *app, const char *address, const char *password, fyrd_error *error)
{
    struct session_def def = {.password = password};
    if (prepare(app, address, false, &def, error))
        def.link = app->network->link = udp_open(app->def.heap, &app->network->endpoint, false, error);
    return conclude(app, def.link ? session_join(&def, error) : NULL);
}

static void take_choices(const struct network *network, struct match_plan *plan)
{
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        const struct lobby_seat *chosen = &network->lobby->seats[seat];
        struct seat_terms *terms = &plan->terms.seats[seat];
        if (chosen->presence == PRESENCE_EMPTY)
            continue;
        terms->control = chosen->presence == PRESENCE_HERE ? CONTROL_HUMAN : CONTROL_COMPUTER;
        terms->team = chosen->choice.team;
        terms->people[0] = '\0';
        for (uint32_t people = 0; people < MAX_PEOPLES; people++)
            if (strcmp(network->peoples[people], chosen->choice.people) == 0)
                text_clean(terms->people, sizeof terms->people, chosen->choice.people);
    }
}

bool network_is_due(const struct network *network, struct match_plan *plan)
{
    const struct lobby *lobby = network->lobby;
    if (network->is_playing || network->has_left)
        return false;
    if (lobby->is_host) {
        if (!network->wants_start && (!network->starts_when_full || lobby_seats_with(lobby, PRESENCE_OPEN)))
            return false;
        *plan = network->plan;
        if (lobby->may_choose)
            take_choices(network, plan);
    } else {
        if (!session_arrival(network->session).size)
            return false;
        *plan = (struct match_plan){.kind = MATCH_SAVE, .stored = session_arrival(network->session)};
    }
    plan->shared_seat = lobby->seat + 1U;
    return true;
}
