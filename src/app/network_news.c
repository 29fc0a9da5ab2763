// Telling the player, the terminal and the disk what happens in a session.
#include <inttypes.h>

#include "app/keeping.h"
#include "app/network_local.h"
#include "engine/core/error.h"
#include "engine/core/files.h"
#include "game/sound/cue.h"

// For the terminal: as the host says it of a guest, and as that guest hears it.
static const char *const farewells[FAREWELL_COUNT][2] = {
    [FAREWELL_LOST] = {"the connection was lost", "the connection was lost"},
    [FAREWELL_VERSION] = {"another version", "the host has another build of the game"},
    [FAREWELL_RULES] = {"other rules", "the host has other rules; give the same --mod flags, and the same data"},
    [FAREWELL_PASSWORD] = {"a wrong password", "the host wants another --password"},
    [FAREWELL_FULL] = {"no seat", "every seat is taken"},
    [FAREWELL_LEFT] = {"by choice", "the match was left"},
    [FAREWELL_ENDED] = {"the match ended", "the host ended the match"},
    [FAREWELL_SLOW] = {"too slow", "this machine, or its connection, could not keep up"},
    [FAREWELL_FLOOD] = {"it sent too much", "the host was sent too much"},
    [FAREWELL_GARBAGE] = {"it sent what is not in the protocol", "one side sent what is not in the protocol"},
    [FAREWELL_DESYNC] = {"it could not be kept in step", "the match could not be kept in step"},
    [FAREWELL_NO_ANSWER] = {"no answer", "no answer; is a game hosted there, and is its UDP port open?"},
    [FAREWELL_REMOVED] = {"put out by the host", "the host gave the seat to the computer"},
};

bool network_explain_end(const struct network *network, fyrd_error *error)
{
    return error_set(error, FYRD_ERROR_SYSTEM, "--join %s:%u: %s", network->endpoint.host, network->endpoint.port,
                     farewells[network->lobby->farewell][1]);
}

static void write_report(const struct app *app, const struct net_notice *notice)
{
    const char *side = app->network->lobby->is_host ? "host" : "guest", *home = app->def.locations->own;
    uint64_t seed = app->match->world->seed;
    char path[FILE_PATH_SIZE], text[REPORT_SIZE + 512];
    int length =
        snprintf(text, sizeof text,
                 "Fyrd " FYRD_VERSION " desync report, written by the %s\nbuild: %016" PRIx64 "\nseed: %" PRIu64
                 "\ntick: %u\nseat: %u\nfirst difference, as that seat's machine found it: %s\n"
                 "The match went on from the host's state.\n",
                 side, stake_build(), seed, notice->tick, notice->seat + 1, notice->text);
    fyrd_error error = {.message = "there is no folder for its report"};
    bool is_written = home[0] &&
                      snprintf(path, sizeof path, "%s/desyncs/seed-%" PRIu64 "-tick-%u-seat-%u-%s.txt", home, seed,
                               notice->tick, notice->seat + 1, side) < FILE_PATH_SIZE &&
                      folders_make_for(path, &error) && file_replace(path, text, (size_t)length, &error);
    fprintf(stderr, "fyrd: warning: desync of seat %u at tick %u: %s; %s%s\n", notice->seat + 1, notice->tick,
            notice->text, is_written ? "see " : "", is_written ? path : error.message);
}

static void print(const struct lobby *lobby, const struct net_notice *notice)
{
    const struct lobby_seat *seat = &lobby->seats[notice->seat];
    const char *gap = seat->name[0] ? ", " : "";
    if (notice->kind == NOTICE_CAME)
        fprintf(stderr, "fyrd: joined: seat %u%s%s\n", notice->seat + 1, gap, seat->name);
    else if (notice->kind == NOTICE_WENT)
        fprintf(stderr, "fyrd: left (%s): seat %u%s%s\n", farewells[seat->farewell][0], notice->seat + 1, gap,
                seat->name);
    else if (notice->kind != NOTICE_DESYNC)
        fprintf(stderr, "fyrd: chat: seat %u%s%s: %s\n", notice->seat + 1, gap, seat->name, notice->text);
}

void network_tell(void *user, const struct net_notice *notice)
{
    struct app *app = user;
    const struct network *network = app->network;
    bool is_chat = notice->kind == NOTICE_CHAT || notice->kind == NOTICE_TEAM_CHAT;
    if (network->has_left)
        return;
    if (notice->kind == NOTICE_DESYNC)
        write_report(app, notice);
    if (notice->kind == NOTICE_DESYNC && !network->lobby->is_host)
        keeping_record_jump(app);
    if (is_chat && network->is_playing) {
        char speaker[NAME_SIZE];
        snprintf(speaker, sizeof speaker, "%u", notice->seat + 1);
        const char *name = network->lobby->seats[notice->seat].name;
        keeping_record_chat(app, notice->seat, name[0] ? name : speaker, notice->text);
    }
    if (!network->is_shown) {
        print(network->lobby, notice);
        return;
    }
    struct phrase line = company_tell(app->screen.menu, notice);
    app->wishes.cues |= is_chat ? CUE_CHAT : CUE_NOTICE;
    if (network->is_playing)
        ui_tell(app->screen.ui, line.text);
}
