// A run of bytes that grows at its end and is forgotten from its start. Offsets count from the first byte ever.
#ifndef FYRD_GAME_NET_STREAM_H
#define FYRD_GAME_NET_STREAM_H

#include "game/store/tables.h"

struct stream {
    uint8_t *room;
    size_t capacity;
    uint64_t base; // the offset of room[0]
    uint64_t start, end;
};

bool stream_init(struct stream *stream, fyrd_arena *arena, size_t capacity);
void stream_restart(struct stream *stream, uint64_t offset);

// Room for `size` more bytes at the end, or NULL. It may move what is there.
uint8_t *stream_grow(struct stream *stream, size_t size);

enum arrival { ARRIVAL_TAKEN, ARRIVAL_EARLY, ARRIVAL_NO_ROOM };

// Adds whatever is new of bytes that belong at `offset`.
enum arrival stream_accept(struct stream *stream, uint64_t offset, struct bytes bytes);

// `offset` is from the start to the end.
static inline struct bytes stream_from(const struct stream *stream, uint64_t offset)
{
    return (struct bytes){stream->room + (offset - stream->base), (size_t)(stream->end - offset)};
}

#endif
