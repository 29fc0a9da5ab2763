// The host's side of a match: sealing turns, waiting for those who lag, comparing hashes, and sending snapshots.
#include <string.h>

#include "game/net/session_local.h"

enum {
    MOST_OWN_DELAY = 16, // ticks
    PACK_INTERVAL = SECOND,
    MENDING_COST = 60, // seconds
    MENDING_BURST = 4,
};

void turns_begin(struct session *session, uint32_t humans)
{
    session->lobby.phase = PHASE_MATCH;
    session->host.humans = humans;
    EACH_VISITOR(visitor, session)
    {
        if (visitor->standing != STANDING_SEATED)
            continue;
        visitor_become(session, visitor, STANDING_WANTING);
        host_set_presence(session, visitor->seat, PRESENCE_ARRIVING);
    }
}

static uint32_t most_lead(const struct session *session)
{
    return (uint32_t)(MOST_LEAD * session->host.speed / FIXED_ONE);
}

static bool is_streamed_to(const struct visitor *visitor)
{
    return visitor->standing >= STANDING_FETCHING || (visitor->standing == STANDING_WANTING && visitor->is_mending);
}

static bool disagrees(const struct session *session, const struct visitor *visitor, const struct progress *progress)
{
    uint32_t place = progress->checked / HASH_TICKS % HASHES_KEPT;
    return progress->checked > visitor->trusted_after && session->host.hashes[place].tick == progress->checked &&
           session->host.hashes[place].hash != progress->hash;
}

// Reports may be lost, repeated or overtaken, so only what is new in one counts.
void turns_hear_progress(struct session *session, struct visitor *visitor, const struct progress *progress)
{
    if (!is_streamed_to(visitor))
        return;
    if (progress->received > session->turns.end || (progress->has_match && progress->tick > session->tick)) {
        host_drop(session, visitor, FAREWELL_GARBAGE);
        return;
    }
    if (progress->received > visitor->turns.received)
        visitor->turns.received = progress->received;
    if (!progress->has_match || progress->tick < visitor->tick)
        return;
    // In a hurried match someone is always being waited for, and only standing still is a fault.
    if (progress->tick > visitor->tick && !session->lobby.status.speed)
        visitor->owed = 0;
    visitor->has_match = true;
    visitor->tick = progress->tick;
    visitor->delay += min_u32(session->tick - visitor->tick, UINT8_MAX) - visitor->delay / 16;
    if (visitor->standing != STANDING_PLAYING || !disagrees(session, visitor, progress))
        return;
    if (!allowance_spend(&visitor->mendings, session->now, MENDING_COST, 1, MENDING_COST * MENDING_BURST)) {
        host_drop(session, visitor, FAREWELL_DESYNC);
        return;
    }
    visitor->is_mending = true;
    visitor_become(session, visitor, STANDING_WANTING);
}

// One that is mended runs up to this tick, so that the two states can be compared.
static void offer_snapshot(struct session *session, struct visitor *visitor)
{
    struct hosting *host = &session->host;
    struct net_message message = {MESSAGE_SNAPSHOT,
                                  .snapshot = {session->tick, (uint32_t)host->snapshot.size, session->turns.end}};
    if (!host->snapshot.size || host->snapshot.size > MOST_SNAPSHOT_BYTES ||
        !session_send(session, peer_of(session, visitor), &message)) {
        host_drop(session, visitor, FAREWELL_DESYNC);
        return;
    }
    if (visitor->is_mending) {
        host->to_mend |= 1U << visitor->seat;
    } else {
        visitor->turns = (struct sending){.sent = session->turns.end, .received = session->turns.end};
        visitor->tick = session->tick;
    }
    visitor->snapshot_sent = 0;
    visitor->trusted_after = session->tick;
    visitor_become(session, visitor, STANDING_FETCHING);
}

// There is room for one, so those who want another wait until it has gone out.
static void serve_snapshots(struct session *session)
{
    struct hosting *host = &session->host;
    bool is_wanted = false;
    EACH_VISITOR(visitor, session)
    {
        if (visitor->standing == STANDING_FETCHING && visitor->snapshot_sent < host->snapshot.size)
            return;
        is_wanted |= visitor->standing == STANDING_WANTING;
    }
    if (!is_wanted || session->awake < host->may_pack)
        return;
    host->may_pack = session->awake + PACK_INTERVAL;
    host->snapshot = session->stake->pack(session->stake);
    EACH_VISITOR(visitor, session)
    {
        visitor->snapshot_sent = SIZE_MAX;
        if (visitor->standing == STANDING_WANTING)
            offer_snapshot(session, visitor);
    }
}

// Nobody waits for one who joins late, unless the match is so fast that it could never catch up.
static bool holds_up(const struct session *session, const struct visitor *visitor)
{
    if (visitor->standing < STANDING_WANTING)
        return false;
    bool hurries = !session->lobby.status.speed;
    if (!visitor->has_match)
        return hurries || session->turns.end == 0;
    return (hurries || visitor->standing == STANDING_PLAYING) && session->tick - visitor->tick >= most_lead(session);
}

static void watch(struct session *session, struct visitor *visitor)
{
    uint64_t elapsed = session->elapsed;
    if (visitor->standing == STANDING_PLAYING) {
        bool is_waited_for = holds_up(session, visitor) && session->lobby.status.paused_by == NO_SEAT;
        visitor->owed = is_waited_for ? visitor->owed + elapsed : visitor->owed > elapsed ? visitor->owed - elapsed : 0;
        if (visitor->owed > GUEST_SILENCE)
            host_drop(session, visitor, FAREWELL_SLOW);
    } else if (visitor->standing == STANDING_FETCHING && visitor->has_match && !visitor->is_mending &&
               session->tick - visitor->tick < most_lead(session)) {
        visitor_become(session, visitor, STANDING_PLAYING);
        host_set_presence(session, visitor->seat, PRESENCE_HERE);
    } else if (visitor->is_mending && session->lobby.status.paused_by != NO_SEAT) {
        visitor->since += elapsed;
    } else if (session->awake - visitor->since > MOST_ARRIVING) {
        host_drop(session, visitor, FAREWELL_SLOW);
    }
}

void turns_update(struct session *session)
{
    serve_snapshots(session);
    struct status *status = &session->lobby.status;
    uint64_t needed = session->turns.end;
    uint32_t least_delay = UINT32_MAX;
    status->waiting = 0;
    EACH_VISITOR(visitor, session)
    {
        if (visitor->standing >= STANDING_WANTING)
            watch(session, visitor);
        if (holds_up(session, visitor))
            status->waiting |= (uint8_t)(1 << visitor->seat);
        if (is_streamed_to(visitor) && sending_needs(&visitor->turns) < needed)
            needed = sending_needs(&visitor->turns);
        if (visitor->standing == STANDING_PLAYING)
            least_delay = min_u32(least_delay, visitor->delay / 16);
    }
    // The host's own orders wait as long as the nearest guest's, so that hosting is no advantage.
    status->delay = least_delay == UINT32_MAX ? 0 : (uint8_t)min_u32(least_delay, MOST_OWN_DELAY);
    session->turns.start = needed;
}

void turns_send(struct session *session, struct visitor *visitor)
{
    if (!is_streamed_to(visitor))
        return;
    uint32_t peer = peer_of(session, visitor);
    struct net_link *link = session->def.link;
    session_send_stream(session, peer, &session->turns, &visitor->turns);
    const struct bytes *snapshot = &session->host.snapshot;
    while (session->stake && visitor->standing == STANDING_FETCHING && visitor->snapshot_sent < snapshot->size &&
           link->backlog(link, peer) < MOST_BACKLOG / 2) {
        size_t left = snapshot->size - visitor->snapshot_sent;
        struct bytes piece = {snapshot->at + visitor->snapshot_sent, left < MOST_PIECE_BYTES ? left : MOST_PIECE_BYTES};
        if (!session_send(session, peer, &(struct net_message){MESSAGE_PIECE, .part = {visitor->snapshot_sent, piece}}))
            break;
        visitor->snapshot_sent += piece.size;
    }
}

static void stamp_all(uint8_t *commands, size_t size, uint32_t tick)
{
    struct command command;
    for (size_t at = 0; at < size; at += command_read(commands + at, size - at, &command))
        command_stamp(commands + at, tick);
}

bool turns_order(struct session *session, const uint8_t *commands, size_t size)
{
    uint8_t *room = stream_grow(&session->host.orders[session->lobby.seat], size);
    if (!room)
        return false;
    memcpy(room, commands, size);
    stamp_all(room, size, session->tick + session->lobby.status.delay);
    return true;
}

// A seat passes to the computer, and back, inside a tick, so that every machine agrees on which.
static void hand_over(struct session *session, struct journal *commands)
{
    uint32_t here = lobby_seats_with(&session->lobby, PRESENCE_HERE);
    for (uint32_t changed = here ^ session->host.humans; changed; changed &= changed - 1) {
        uint8_t seat = (uint8_t)__builtin_ctz(changed);
        uint8_t control = here >> seat & 1 ? CONTROL_HUMAN : CONTROL_COMPUTER;
        journal_write(commands, &(struct command){.kind = COMMAND_CONTROL, .seat = seat, .option = control});
    }
    session->host.humans = here;
}

// `visitor` is NULL for the host's own. What does not fit, or has not all come, waits for a later turn.
static void take_orders(struct session *session, uint32_t seat, struct visitor *visitor, struct journal *commands)
{
    struct stream *orders = &session->host.orders[seat];
    for (struct bytes rest; (rest = stream_from(orders, orders->start)).size >= COMMAND_HEADER_BYTES;) {
        uint64_t length = command_length(rest.at);
        if (visitor && (!length || length > ORDER_BURST || length > commands->capacity)) {
            host_drop(session, visitor, FAREWELL_GARBAGE);
            return;
        }
        struct command command;
        if (!command_read(rest.at, rest.size, &command) || length > commands->capacity - commands->size ||
            (!visitor && command.tick > session->tick))
            return;
        if (visitor &&
            !allowance_spend(&visitor->orders, session->now, command_cost(length), 2 * ORDER_RATE, ORDER_ROOM)) {
            host_drop(session, visitor, FAREWELL_FLOOD);
            return;
        }
        orders->start += length;
        if (command.seat != seat || command.kind == COMMAND_CONTROL || !(session->host.humans >> seat & 1))
            continue;
        memcpy(commands->bytes + commands->size, rest.at, length);
        commands->size += length;
    }
}

// No seat is always first, to fill a turn or to win a tie.
static void take_all_orders(struct session *session, struct journal *commands)
{
    struct visitor *seated[MAX_SEATS] = {0};
    EACH_VISITOR(visitor, session)
    if (visitor->standing >= STANDING_WANTING)
        seated[visitor->seat] = visitor;
    for (uint32_t i = 0; i < MAX_SEATS; i++) {
        uint32_t seat = (session->tick + i) % MAX_SEATS;
        if (seated[seat] || seat == session->lobby.seat)
            take_orders(session, seat, seated[seat], commands);
    }
}

// Whoever keeps the log from being forgotten is dropped to make room.
static bool make_room(struct session *session, size_t size)
{
    const struct stream *turns = &session->turns;
    if (turns->capacity - (turns->end - turns->start) >= size)
        return true;
    EACH_VISITOR(visitor, session)
    if (is_streamed_to(visitor) && turns->end - sending_needs(&visitor->turns) + size > turns->capacity)
        host_drop(session, visitor, FAREWELL_SLOW);
    return false;
}

bool turns_seal(struct session *session, struct journal *commands)
{
    struct hosting *host = &session->host;
    struct journal turn = {commands->bytes, 0, commands->capacity < ORDER_ROOM ? commands->capacity : ORDER_ROOM};
    if (session->lobby.status.paused_by != NO_SEAT || !make_room(session, TURN_HEADING_BYTES + turn.capacity))
        return false;
    EACH_VISITOR(visitor, session)
    if (holds_up(session, visitor))
        return false;
    if (session->tick % HASH_TICKS == 0 &&
        lobby_seats_with(&session->lobby, PRESENCE_HERE) != 1U << session->lobby.seat) {
        uint32_t place = session->tick / HASH_TICKS % HASHES_KEPT;
        host->hashes[place].tick = session->tick;
        host->hashes[place].hash = session->stake->hash(session->stake);
    }
    hand_over(session, &turn);
    take_all_orders(session, &turn);
    stamp_all(turn.bytes, turn.size, session->tick);
    commands->size = turn.size;

    bool is_empty = !turn.size && !host->to_mend;
    uint8_t *room = stream_grow(&session->turns, is_empty ? 1 : TURN_HEADING_BYTES + turn.size);
    room[0] = !is_empty;
    if (!is_empty) {
        room[1] = (uint8_t)host->to_mend;
        little_write(room + 2, turn.size, 4);
        memcpy(room + TURN_HEADING_BYTES, turn.bytes, turn.size);
    }
    host->to_mend = 0;
    return true;
}
