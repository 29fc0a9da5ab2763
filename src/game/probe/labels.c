// Loading profiler.txt, and writing figures.
#include "game/probe/labels.h"

#include <inttypes.h>
#include <stdio.h>

#include "engine/script/schema.h"

static const struct data_field fields[] = {
#define LABEL(name, word) {DATA_KEYED(#word, struct labels, text[LABEL_##name]), DATA_STRING, .required = true},
#include "game/probe/labels.def"
#undef LABEL
};

void labels_read(struct labels *labels, struct data_reader *reader, const struct data_sources *sources)
{
    uint32_t earlier = reader->error_count;
    const struct data_node *entries = data_load(reader, sources, "profiler.txt");
    if (reader->error_count == earlier)
        data_read_struct(reader, entries, fields, COUNT_OF(fields), labels);
}

struct phrase labels_whole(uint64_t number)
{
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%" PRIu64, number);
    return phrase;
}

struct phrase labels_decimal(double number, int places)
{
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%.*f", places, number);
    return phrase;
}

struct phrase labels_milliseconds(const struct labels *labels, uint64_t nanoseconds)
{
    int places = nanoseconds < 100000 ? 3 : nanoseconds < 10000000 ? 2 : 1;
    return words_fill(labels->text[LABEL_MILLISECONDS], labels_decimal((double)nanoseconds / 1e6, places).text, NULL);
}

struct phrase labels_bytes(const struct labels *labels, uint64_t bytes)
{
    int power = bytes >> 20 ? 2 : bytes >> 10 ? 1 : 0;
    return words_fill(labels->text[LABEL_BYTES + power],
                      labels_decimal((double)bytes / (double)(1 << 10 * power), power > 0).text, NULL);
}
