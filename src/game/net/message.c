// The fields of each message, and the one reader and writer that go by them.
#include "game/net/message.h"

#include <string.h>

#include "engine/core/utf8.h"

enum { MOST_FIELDS = 8 };
enum shape { SHAPE_NONE, SHAPE_NUMBER, SHAPE_RAW, SHAPE_TEXT, SHAPE_REST };

struct field {
    enum shape shape;
    uint16_t offset, size;
    uint64_t least, most;
};

// clang-format off
#define FIELD(shape, member, least, most) \
    {shape, offsetof(struct net_message, member), sizeof(((struct net_message *)0)->member), least, most}
// clang-format on
#define UP_TO(member, most) FIELD(SHAPE_NUMBER, member, 0, most)
#define NUMBER(member) UP_TO(member, UINT64_MAX)
#define FLAG(member) UP_TO(member, 1)
#define SEAT(member) UP_TO(member, MAX_SEATS - 1)
#define TEAM(member) FIELD(SHAPE_NUMBER, member, 1, MAX_SEATS)
#define OFFSET(member) UP_TO(member, INT64_MAX)
#define RAW(member) FIELD(SHAPE_RAW, member, 0, 0)
#define TEXT(member) FIELD(SHAPE_TEXT, member, 0, 0)
#define REST(member) FIELD(SHAPE_REST, member, 0, 0)

static const struct field layouts[MESSAGE_KIND_COUNT][MOST_FIELDS + 1] = {
    [MESSAGE_CHALLENGE] = {RAW(challenge.salt), RAW(challenge.nonce), FLAG(challenge.is_locked)},
    [MESSAGE_WELCOME] = {SEAT(welcome.seat), FLAG(welcome.may_choose), TEXT(welcome.prospectus.subject),
                         NUMBER(welcome.prospectus.side), NUMBER(welcome.prospectus.population),
                         UP_TO(welcome.prospectus.age, AGE_COUNT), UP_TO(welcome.prospectus.wealth, WEALTH_COUNT - 1),
                         UP_TO(welcome.prospectus.contest, CONTEST_COUNT - 1)},
    [MESSAGE_SEAT] = {SEAT(seat.number), UP_TO(seat.is.presence, PRESENCE_COUNT - 1),
                      UP_TO(seat.is.farewell, FAREWELL_COUNT - 1), TEAM(seat.is.choice.team),
                      FLAG(seat.is.choice.is_ready), TEXT(seat.is.choice.people), TEXT(seat.is.name)},
    [MESSAGE_STATUS] = {NUMBER(status.serial), OFFSET(status.received), UP_TO(status.is.speed, FASTEST_SPEED),
                        UP_TO(status.is.paused_by, NO_SEAT), NUMBER(status.is.waiting), NUMBER(status.is.delay)},
    [MESSAGE_SNAPSHOT] = {NUMBER(snapshot.tick), FIELD(SHAPE_NUMBER, snapshot.size, 1, UINT32_MAX),
                          OFFSET(snapshot.offset)},
    [MESSAGE_PIECE] = {OFFSET(part.offset), REST(part.bytes)},
    [MESSAGE_HELLO] = {NUMBER(hello.build), NUMBER(hello.rules), RAW(hello.proof), FLAG(hello.hurries),
                       TEXT(hello.name)},
    [MESSAGE_CHOICE] = {TEAM(choice.team), FLAG(choice.is_ready), TEXT(choice.people)},
    [MESSAGE_PAUSE] = {FLAG(pauses)},
    [MESSAGE_PROGRESS] = {NUMBER(progress.tick), NUMBER(progress.checked), NUMBER(progress.hash),
                          OFFSET(progress.received), FLAG(progress.has_match)},
    [MESSAGE_REPORT] = {TEXT(report)},
    [MESSAGE_CHAT] = {SEAT(chat.seat), FLAG(chat.to_team), TEXT(chat.text)},
    [MESSAGE_STREAM] = {OFFSET(part.offset), REST(part.bytes)},
    [MESSAGE_ECHO] = {OFFSET(part.offset), REST(part.bytes)},
};

bool message_may_be_lost(enum message_kind kind)
{
    return kind == MESSAGE_STATUS || kind == MESSAGE_PROGRESS || kind == MESSAGE_ECHO;
}

static bool is_shown(uint32_t code)
{
    bool controls = code < 0x20 || (code >= 0x7F && code < 0xA0);
    bool turns_or_breaks = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return !controls && !turns_or_breaks && code != UTF8_REPLACEMENT;
}

void text_clean(char *clean, size_t size, const char *text)
{
    size_t length = 0;
    while (*text) {
        const char *start = text;
        if (!is_shown(utf8_next(&text)))
            continue;
        if ((size_t)(text - start) >= size - length)
            break;
        while (start != text)
            clean[length++] = *start++;
    }
    clean[length] = '\0';
}

static void set_number(uint8_t *member, uint32_t size, uint64_t value)
{
    if (size == 1)
        *member = (uint8_t)value;
    else if (size == 4)
        memcpy(member, &(uint32_t){(uint32_t)value}, size);
    else
        memcpy(member, &value, sizeof value);
}

static uint64_t number_in(const uint8_t *member, uint32_t size)
{
    if (size == 1)
        return *member;
    return size == 4 ? *(const uint32_t *)(const void *)member : *(const uint64_t *)(const void *)member;
}

// `text` is zeroed.
static bool read_text(const uint8_t *bytes, size_t length, char *text)
{
    memcpy(text, bytes, length);
    const char *next = text;
    while (*next)
        if (!is_shown(utf8_next(&next)))
            return false;
    return next == text + length;
}

// Returns the bytes that it took, or 0.
static size_t read_field(const struct field *field, const uint8_t *bytes, size_t size, uint8_t *member)
{
    if (field->shape == SHAPE_REST) {
        memcpy(member, &(struct bytes){bytes, size}, sizeof(struct bytes));
        return size <= MOST_PIECE_BYTES ? size : 0;
    }
    if (field->shape == SHAPE_TEXT) {
        size_t length = size >= 2 ? little_read(bytes, 2) : field->size;
        return length < field->size && length <= size - 2 && read_text(bytes + 2, length, (char *)member) ? 2 + length
                                                                                                          : 0;
    }
    if (size < field->size)
        return 0;
    if (field->shape == SHAPE_RAW) {
        memcpy(member, bytes, field->size);
        return field->size;
    }
    uint64_t value = little_read(bytes, field->size);
    set_number(member, field->size, value);
    return value >= field->least && value <= field->most ? field->size : 0;
}

bool message_read(const uint8_t *packet, size_t size, struct net_message *message)
{
    if (size == 0 || packet[0] >= MESSAGE_KIND_COUNT)
        return false;
    memset(message, 0, sizeof *message);
    message->kind = packet[0];
    size_t at = 1;
    for (const struct field *field = layouts[message->kind]; field->shape; field++) {
        size_t taken = read_field(field, packet + at, size - at, (uint8_t *)message + field->offset);
        if (!taken)
            return false;
        at += taken;
    }
    return at == size;
}

size_t message_write(const struct net_message *message, uint8_t packet[MOST_PACKET_BYTES])
{
    uint8_t *at = packet;
    *at++ = message->kind;
    for (const struct field *field = layouts[message->kind]; field->shape; field++) {
        struct bytes value = {(const uint8_t *)message + field->offset, field->size};
        if (field->shape == SHAPE_REST)
            value = message->part.bytes;
        if (field->shape == SHAPE_TEXT) {
            value.size = strlen((const char *)value.at);
            little_write(at, value.size, 2);
            at += 2;
        }
        if (field->shape == SHAPE_NUMBER)
            little_write(at, number_in(value.at, field->size), field->size);
        else
            memcpy(at, value.at, value.size);
        at += value.size;
    }
    return (size_t)(at - packet);
}
