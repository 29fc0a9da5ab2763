// Streams of bytes.
#include "game/net/stream.h"

#include <string.h>

// So much is forgotten before the rest is moved down, which keeps most of the room untouched.
enum { SLACK = 1 << 15 };

bool stream_init(struct stream *stream, fyrd_arena *arena, size_t capacity)
{
    *stream = (struct stream){.room = FYRD_RESERVE(arena, uint8_t, capacity), .capacity = capacity};
    return stream->room != NULL;
}

void stream_restart(struct stream *stream, uint64_t offset)
{
    stream->base = stream->start = stream->end = offset;
}

uint8_t *stream_grow(struct stream *stream, size_t size)
{
    size_t forgotten = (size_t)(stream->start - stream->base), live = (size_t)(stream->end - stream->start);
    if (size > stream->capacity - live)
        return NULL;
    if (size > stream->capacity - live - forgotten || forgotten > SLACK + live) {
        memmove(stream->room, stream->room + forgotten, live);
        stream->base = stream->start;
    }
    stream->end += size;
    return stream->room + (stream->end - size - stream->base);
}

enum arrival stream_accept(struct stream *stream, uint64_t offset, struct bytes bytes)
{
    if (offset > stream->end)
        return ARRIVAL_EARLY;
    if (stream->end - offset >= bytes.size)
        return ARRIVAL_TAKEN;
    size_t known = (size_t)(stream->end - offset);
    uint8_t *room = stream_grow(stream, bytes.size - known);
    if (!room)
        return ARRIVAL_NO_ROOM;
    memcpy(room, bytes.at + known, bytes.size - known);
    return ARRIVAL_TAKEN;
}
