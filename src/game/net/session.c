// What a host and a guest do alike, and the parting of their ways.
#include <string.h>

#include "engine/core/error.h"
#include "game/net/session_local.h"

enum { MOST_EVENTS = 4096, LONGEST_GAP = SECOND / 2 };
enum { ECHO_INTERVAL = 15 * MILLISECOND, MOST_ECHO_BYTES = 600, STUCK = 120 * MILLISECOND, MOST_ECHOES = 8 };

bool allowance_spend(struct allowance *allowance, uint64_t now, uint64_t cost, uint64_t per_second, uint64_t burst)
{
    uint64_t leaked = (now - allowance->when) * per_second;
    *allowance = (struct allowance){allowance->used > leaked ? allowance->used - leaked : 0, now};
    if (allowance->used + cost * SECOND > burst * SECOND)
        return false;
    allowance->used += cost * SECOND;
    return true;
}

bool session_send(struct session *session, uint32_t peer, const struct net_message *message)
{
    uint8_t packet[MOST_PACKET_BYTES];
    struct net_link *link = session->def.link;
    return link->send(link, peer, (struct bytes){packet, message_write(message, packet)},
                      message_may_be_lost(message->kind));
}

// Returns how far it got.
static uint64_t send_part(struct session *session, uint32_t peer, enum message_kind kind, const struct stream *stream,
                          uint64_t from)
{
    struct net_message message = {(uint8_t)kind, .part = {from, stream_from(stream, from)}};
    size_t *size = &message.part.bytes.size;
    *size = *size < MOST_PIECE_BYTES ? *size : MOST_PIECE_BYTES;
    return session_send(session, peer, &message) ? from + *size : from;
}

// Each loss holds up all the packets that may not be lost, so on a bad connection it is the echoes that keep a stream
// up to date. They repeat its latest bytes, and go back further if the peer seems to be stuck at a gap.
static void send_echoes(struct session *session, uint32_t peer, const struct stream *stream, struct sending *sending)
{
    uint64_t from = sending->received > stream->start ? sending->received : stream->start;
    if (from >= stream->end || from != sending->stuck_at) {
        sending->stuck_at = from;
        sending->stuck_since = session->now;
    }
    if (from >= stream->end || session->now - sending->echoed < ECHO_INTERVAL)
        return;
    sending->echoed = session->now;
    if (session->now - sending->stuck_since >= STUCK)
        sending->stuck_since = session->now;
    else if (stream->end - from > MOST_ECHO_BYTES)
        from = stream->end - MOST_ECHO_BYTES;
    for (uint32_t count = 0; count < MOST_ECHOES && from < stream->end; count++)
        from = send_part(session, peer, MESSAGE_ECHO, stream, from);
}

void session_send_stream(struct session *session, uint32_t peer, const struct stream *stream, struct sending *sending)
{
    struct net_link *link = session->def.link;
    for (uint64_t before = UINT64_MAX;
         sending->sent != before && sending->sent < stream->end && link->backlog(link, peer) < MOST_BACKLOG;) {
        before = sending->sent;
        sending->sent = send_part(session, peer, MESSAGE_STREAM, stream, before);
    }
    send_echoes(session, peer, stream, sending);
}

void session_tell(const struct session *session, struct net_notice notice)
{
    if (session->def.tell)
        session->def.tell(session->def.user, &notice);
}

void session_tell_chat(const struct session *session, const struct chat *chat)
{
    session_tell(session,
                 (struct net_notice){chat->to_team ? NOTICE_TEAM_CHAT : NOTICE_CHAT, chat->seat, .text = chat->text});
}

void session_set_seat(struct session *session, uint32_t seat, const struct lobby_seat *now)
{
    uint8_t before = session->lobby.seats[seat].presence;
    session->lobby.seats[seat] = *now;
    // A guest hears of each seat only so often, and so may never see it stand open. What it hears first is no news.
    if (before != PRESENCE_EMPTY && before <= PRESENCE_OPEN && now->presence > PRESENCE_OPEN)
        session_tell(session, (struct net_notice){NOTICE_CAME, .seat = (uint8_t)seat});
    if (before > PRESENCE_OPEN && now->presence <= PRESENCE_OPEN)
        session_tell(session, (struct net_notice){NOTICE_WENT, .seat = (uint8_t)seat});
}

static struct session *create(const struct session_def *def, fyrd_error *error)
{
    if (def->password && strlen(def->password) >= PASSWORD_SIZE) {
        error_write(error, FYRD_ERROR_LIMIT, "a password may be at most %d bytes long", PASSWORD_SIZE - 1);
        return NULL;
    }
    struct session *session = FYRD_PUSH(def->arena, struct session, 1);
    if (!session || !stream_init(&session->turns, def->arena, TURN_ROOM)) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for the network");
        return NULL;
    }
    session->def = *def;
    session->def.name = def->name ? def->name : "";
    session->def.password = def->password ? def->password : "";
    session->lobby.status = (struct status){.speed = FIXED_ONE, .paused_by = NO_SEAT};
    return password_start(error) ? session : NULL;
}

struct session *session_host(const struct session_def *def, const struct lobby *lobby, fyrd_error *error)
{
    struct session *session = create(def, error);
    return session && host_init(session, lobby, error) ? session : NULL;
}

struct session *session_join(const struct session_def *def, fyrd_error *error)
{
    struct session *session = create(def, error);
    return session && guest_init(session, error) ? session : NULL;
}

const struct lobby *session_lobby(const struct session *session)
{
    return &session->lobby;
}

static bool is_over(const struct session *session)
{
    return session->lobby.phase == PHASE_OVER;
}

void session_update(struct session *session, uint64_t now)
{
    session->elapsed = now - session->now < LONGEST_GAP ? now - session->now : LONGEST_GAP;
    session->awake += session->elapsed;
    session->now = now;
    struct net_link *link = session->def.link;
    struct link_event event;
    for (uint32_t count = 0; count < MOST_EVENTS && link->poll(link, &event); count++)
        (session->lobby.is_host ? host_hear : guest_hear)(session, &event);
    if (!is_over(session))
        (session->lobby.is_host ? host_update : guest_update)(session);
}

void session_flush(struct session *session)
{
    if (!is_over(session))
        (session->lobby.is_host ? host_flush : guest_flush)(session);
    session->def.link->flush(session->def.link);
}

static bool is_seated(const struct session *session)
{
    return session->lobby.phase == PHASE_LOBBY || session->lobby.phase == PHASE_MATCH;
}

void session_choose(struct session *session, const struct choice *choice)
{
    struct net_message message = {MESSAGE_CHOICE, .choice = {.team = (uint8_t)clamp_i32(choice->team, 1, MAX_SEATS),
                                                             .is_ready = choice->is_ready != 0}};
    text_clean(message.choice.people, PEOPLE_SIZE, choice->people);
    if (session->lobby.is_host)
        host_choose(session, session->lobby.seat, &message.choice);
    else if (is_seated(session))
        session_send(session, 0, &message);
}

void session_say(struct session *session, const char *text, bool to_team)
{
    struct net_message message = {MESSAGE_CHAT, .chat = {.seat = session->lobby.seat, .to_team = to_team}};
    text_clean(message.chat.text, SAYING_SIZE, text);
    if (!message.chat.text[0] || !is_seated(session))
        return;
    if (session->lobby.is_host)
        host_relay(session, &message.chat);
    else
        session_send(session, 0, &message);
}

void session_pause(struct session *session, bool pauses)
{
    if (session->lobby.is_host)
        host_pause(session, session->lobby.seat, pauses);
    else if (is_seated(session))
        session_send(session, 0, &(struct net_message){MESSAGE_PAUSE, .pauses = pauses});
}

void session_set_speed(struct session *session, fixed speed)
{
    if (session->lobby.is_host)
        session->host.speed = clamp_i32(speed, FIXED_ONE, FASTEST_SPEED);
}

void session_offer_seat(struct session *session, uint32_t seat, bool is_open)
{
    const struct lobby *lobby = &session->lobby;
    if (!lobby->is_host || seat >= MAX_SEATS || seat == lobby->seat || lobby->seats[seat].presence == PRESENCE_EMPTY ||
        is_open == (lobby->seats[seat].presence != PRESENCE_COMPUTER))
        return;
    EACH_VISITOR(visitor, session)
    if (visitor->standing >= STANDING_SEATED && visitor->seat == seat)
        host_drop(session, visitor, FAREWELL_REMOVED);
    host_set_presence(session, seat, is_open ? PRESENCE_OPEN : PRESENCE_COMPUTER);
}

struct bytes session_arrival(const struct session *session)
{
    if (session->lobby.is_host || session->stake || session->lobby.phase != PHASE_MATCH ||
        session->guest.snapshot.end != session->guest.heading.size)
        return (struct bytes){0};
    return stream_from(&session->guest.snapshot, 0);
}

void session_begin(struct session *session, struct stake *stake, uint32_t tick, uint32_t humans)
{
    session->stake = stake;
    session->tick = tick;
    if (session->lobby.is_host)
        turns_begin(session, humans);
    else
        guest_begin(session, tick);
}

bool session_order(struct session *session, const uint8_t *commands, size_t size)
{
    uint64_t cost = 0;
    struct command command;
    for (size_t at = 0, length; at < size; at += length) {
        length = command_read(commands + at, size - at, &command);
        if (!length)
            return false;
        cost += command_cost(length);
    }
    if (!session->stake || !allowance_spend(&session->own_orders, session->now, cost, ORDER_RATE, ORDER_BURST))
        return false;
    if (session->lobby.is_host)
        return turns_order(session, commands, size);
    struct stream *orders = &session->guest.orders;
    return stream_accept(orders, orders->end, (struct bytes){commands, size}) == ARRIVAL_TAKEN;
}

fixed session_pace(const struct session *session)
{
    if (!session->lobby.status.speed)
        return PACE_UNLIMITED;
    return session->lobby.is_host ? (fixed)session->lobby.status.speed : guest_pace(session);
}

bool session_turn(struct session *session, struct journal *commands)
{
    if (!session->stake || is_over(session) || !(session->lobby.is_host ? turns_seal : guest_turn)(session, commands))
        return false;
    session->tick++;
    return true;
}

void session_leave(struct session *session)
{
    session->stake = NULL;
    if (!session->lobby.is_host) {
        guest_part(session, FAREWELL_LEFT);
    } else if (!session->host.has_left) {
        session->host.has_left = true;
        session->host.left = session->awake;
    }
}
