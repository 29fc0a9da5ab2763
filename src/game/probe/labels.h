// The text of the profiler and the inspector, read from profiler.txt.
#ifndef FYRD_GAME_PROBE_LABELS_H
#define FYRD_GAME_PROBE_LABELS_H

#include "game/ui/words.h"

enum label {
#define LABEL(name, key) LABEL_##name,
#include "game/probe/labels.def"
#undef LABEL
    LABEL_TOTAL_COUNT
};

struct labels {
    const char *text[LABEL_TOTAL_COUNT];
};

// Every key must be there. The text lives in the reader's arena, and mistakes go to it.
void labels_read(struct labels *labels, struct data_reader *reader, const struct data_sources *sources);

struct phrase labels_whole(uint64_t number);
struct phrase labels_decimal(double number, int places);
struct phrase labels_milliseconds(const struct labels *labels, uint64_t nanoseconds); // 4.21 ms
struct phrase labels_bytes(const struct labels *labels, uint64_t bytes);              // 12.5 KiB

#endif
