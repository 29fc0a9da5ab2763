// A libFuzzer target for the packet reader, and for the host and the guest that act on what it reads.
//
// An input is a byte that picks the side, and then steps: a byte for the step and the peer, a length (2 bytes), and so
// many bytes. The argument before libFuzzer's own is the folder of the corpus, into which it first writes an honest
// conversation for each side.
#include <stdio.h>
#include <string.h>

#include "engine/core/files.h"
#include "support/fixture.h"
#include "toy.h"

enum step { STEP_PACKET, STEP_OPEN, STEP_CLOSE, STEP_WAIT, STEP_START, STEP_ACT, STEP_LEAVE, STEP_COUNT };
enum { PEERS = 4, HEADING = 3, MOST_TICKS = 40 };

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// libFuzzer passes no context.
static fyrd_arena *arena; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

struct trial {
    struct net_link link;
    struct link_event event;
    bool has_event;
    struct session *session;
    struct toy toy;
    bool has_match;
    struct journal commands;
    uint64_t now;
};

static bool give_event(struct net_link *link, struct link_event *event)
{
    struct trial *trial = (struct trial *)link;
    bool has_event = trial->has_event;
    *event = trial->event;
    trial->has_event = false;
    return has_event;
}

// Whatever it has been sent, a session must send only what the other side can read.
static bool check_packet(struct net_link *link, uint32_t peer, struct bytes packet, bool may_be_lost)
{
    (void)link;
    struct net_message message;
    require(peer < PEERS && message_read(packet.at, packet.size, &message));
    require(may_be_lost == message_may_be_lost(message.kind));
    return true;
}

static uint32_t no_backlog(struct net_link *link, uint32_t peer)
{
    (void)link;
    require(peer < PEERS);
    return 0;
}

static void no_flush(struct net_link *link)
{
    (void)link;
}

static void check_close(struct net_link *link, uint32_t peer, uint32_t code)
{
    (void)link;
    require(peer < PEERS && code < FAREWELL_COUNT);
}

static void check_notice(void *user, const struct net_notice *notice)
{
    (void)user;
    char clean[REPORT_SIZE];
    text_clean(clean, sizeof clean, notice->text ? notice->text : "");
    require(notice->seat < MAX_SEATS && (!notice->text || strcmp(clean, notice->text) == 0));
}

static void check_round_trip(struct bytes packet)
{
    struct net_message message;
    uint8_t again[MOST_PACKET_BYTES];
    if (message_read(packet.at, packet.size, &message))
        require(message_write(&message, again) == packet.size && memcmp(again, packet.at, packet.size) == 0);
}

static void act(struct trial *trial, uint32_t how)
{
    uint8_t order[COMMAND_HEADER_BYTES] = {COMMAND_VERSION, COMMAND_STOP, session_lobby(trial->session)->seat};
    session_order(trial->session, order, sizeof order);
    session_say(trial->session, "hail", how & 1);
    session_pause(trial->session, how & 2);
    session_offer_seat(trial->session, how >> 3 & 7, how & 4);
}

static void run_frame(struct trial *trial, uint32_t ticks)
{
    struct session *session = trial->session;
    session_update(session, trial->now);
    if (session_arrival(session).size) {
        toy_load(&trial->toy, session_arrival(session));
        session_begin(session, &trial->toy.stake, trial->toy.now.tick, 0);
        trial->has_match = true;
    }
    require(session_pace(session) >= 0);
    for (uint32_t tick = 0; tick < ticks && session_turn(session, &trial->commands); tick++)
        toy_tick(&trial->toy, &trial->commands);
    // No guest can have the host run a command in a name that is not its own, or for another tick.
    require(!session_lobby(session)->is_host || (!trial->toy.now.orders[MAX_SEATS - 1] && !trial->toy.now.misdated));
    session_flush(session);
}

static void take_step(struct trial *trial, enum step step, uint32_t peer, struct bytes bytes)
{
    bool is_host = session_lobby(trial->session)->is_host;
    uint32_t number = bytes.size ? bytes.at[0] : 0;
    // A copy of the exact size, for the sanitizer to guard.
    uint8_t *copy = malloc(bytes.size ? bytes.size : 1);
    require(copy);
    struct bytes packet = {memcpy(copy, bytes.at, bytes.size), bytes.size};
    trial->has_event = step <= STEP_CLOSE;
    trial->event = (struct link_event){step == STEP_OPEN    ? LINK_OPENED
                                       : step == STEP_CLOSE ? LINK_CLOSED
                                                            : LINK_PACKET,
                                       is_host ? peer : 0, step == STEP_OPEN ? PROTOCOL + number : number, packet};
    check_round_trip(packet);
    if (step == STEP_START && is_host && !trial->has_match) {
        session_begin(trial->session, &trial->toy.stake, 0, 0);
        trial->has_match = true;
    }
    if (step == STEP_ACT)
        act(trial, number);
    if (step == STEP_LEAVE) {
        session_leave(trial->session);
        trial->has_match = true;
    }
    for (uint32_t frame = 0; frame <= (step == STEP_WAIT ? number % 32 : 0); frame++) {
        trial->now += step == STEP_WAIT ? 500000 : 3000;
        run_frame(trial, step == STEP_WAIT ? MOST_TICKS : 0);
    }
    free(copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (!size)
        return 0;
    fyrd_arena_reset(arena);
    struct trial trial = {.link = {give_event, check_packet, no_backlog, no_flush, check_close}};
    struct lobby lobby = {.seat = 1, .may_choose = true, .seats[0].presence = PRESENCE_COMPUTER};
    lobby.seats[1].presence = lobby.seats[2].presence = lobby.seats[3].presence = PRESENCE_OPEN;
    const struct session_def def = {
        .arena = arena, .link = &trial.link, .hurries = bytes[0] & 2, .tell = check_notice, .snapshot_bytes = 1 << 13};
    trial.session = bytes[0] & 1 ? session_host(&def, &lobby, NULL) : session_join(&def, NULL);
    require(trial.session && journal_init(&trial.commands, arena, 512));
    toy_init(&trial.toy, 0);
    for (size_t at = 1; size - at >= HEADING;) {
        size_t length = min_u32((uint32_t)little_read(bytes + at + 1, 2), (uint32_t)(size - at - HEADING));
        take_step(&trial, bytes[at] / PEERS % STEP_COUNT, bytes[at] % PEERS,
                  (struct bytes){bytes + at + HEADING, length});
        at += HEADING + length;
    }
    return 0;
}

// The corpus ---------------------------------------------------------------------------------------------------------

struct script {
    uint8_t bytes[4096];
    size_t size;
};

static void add_step(struct script *script, enum step step, uint32_t peer, const struct net_message *message)
{
    uint8_t *at = script->bytes + script->size;
    size_t length = message ? message_write(message, at + HEADING) : 1;
    at[0] = (uint8_t)(step * PEERS + peer);
    little_write(at + 1, length, 2);
    script->size += HEADING + length;
}

#define ADD_MESSAGE(script, peer, ...) add_step(script, STEP_PACKET, peer, &(struct net_message){__VA_ARGS__})

static void speak_to_host(struct script *script)
{
    static const uint8_t order[COMMAND_HEADER_BYTES] = {COMMAND_VERSION, COMMAND_STOP, 2};
    for (uint32_t peer = 0; peer < 2; peer++) {
        add_step(script, STEP_OPEN, peer, NULL);
        ADD_MESSAGE(script, peer, MESSAGE_HELLO, .hello.name = {(char)('A' + peer)});
    }
    ADD_MESSAGE(script, 0, MESSAGE_CHOICE, .choice = {"danes", 2, true});
    ADD_MESSAGE(script, 1, MESSAGE_CHAT, .chat.text = "hæl");
    add_step(script, STEP_START, 0, NULL);
    for (uint32_t peer = 0; peer < 2; peer++)
        ADD_MESSAGE(script, peer, MESSAGE_PROGRESS, .progress.has_match = true);
    ADD_MESSAGE(script, 0, MESSAGE_STREAM, .part.bytes = {order, sizeof order});
    add_step(script, STEP_WAIT, 0, NULL);
    ADD_MESSAGE(script, 0, MESSAGE_PROGRESS, .progress = {.tick = 33, .checked = 32, .has_match = true});
    add_step(script, STEP_WAIT, 0, NULL);
    add_step(script, STEP_WAIT, 0, NULL);
    ADD_MESSAGE(script, 0, MESSAGE_REPORT, .report = "x");
    ADD_MESSAGE(script, 1, MESSAGE_PAUSE, .pauses = true);
}

static void speak_to_guest(struct script *script)
{
    static const uint8_t turns[] = {0, 1, 0, 1, 0, 0, 0, 9, 1, 2, 0, 0, 0, 0, 0};
    ADD_MESSAGE(script, 0, .kind = MESSAGE_CHALLENGE);
    ADD_MESSAGE(script, 0, MESSAGE_WELCOME, .welcome = {1, true, {.subject = "Toy"}});
    ADD_MESSAGE(script, 0, MESSAGE_SEAT, .seat = {1, {"A", {"danes", 1, true}, PRESENCE_HERE, 0}});
    ADD_MESSAGE(script, 0, MESSAGE_STATUS, .status = {1, 0, {.speed = FIXED_ONE, .paused_by = NO_SEAT}});
    for (uint32_t tick = 0; tick <= 2; tick += 2) {
        ADD_MESSAGE(script, 0, MESSAGE_SNAPSHOT, .snapshot = {tick, 2, 0});
        ADD_MESSAGE(script, 0, MESSAGE_PIECE, .part.bytes = {turns, 2});
        ADD_MESSAGE(script, 0, tick ? MESSAGE_ECHO : MESSAGE_STREAM, .part.bytes = {turns, sizeof turns});
        add_step(script, STEP_ACT, 0, NULL);
        add_step(script, STEP_WAIT, 0, NULL);
    }
}

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    require(*count >= 2);
    arena = fyrd_arena_create(&(fyrd_arena_def){.heap = fyrd_heap_create(NULL, NULL), .capacity = 64 << 20}, NULL);
    for (uint8_t side = 0; side < 2; side++) {
        struct script script = {{side}, 1};
        (side ? speak_to_host : speak_to_guest)(&script);
        char path[FILE_PATH_SIZE];
        snprintf(path, sizeof path, "%s/start-%u", (*arguments)[1], side);
        require(arena && file_replace(path, script.bytes, script.size, NULL));
    }
    return 0;
}
