// json-c parses each event and each other member. Only the object and the array round them are walked here.
#include "app/trace_file.h"

#include <errno.h>
#include <inttypes.h>
#include <json.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "engine/core/error.h"

enum { CHUNK_BYTES = 1 << 16, MOST_VALUE_BYTES = 4 << 20, MOST_DEPTH = 64 };

// Times count in microseconds, perhaps from 1970. Twice this still fits in 64 bits as nanoseconds.
#define MOST_MICROSECONDS 4e15

struct spot_in_file {
    uint64_t line, column;
};

struct trace_reader {
    const char *path;
    FILE *file;
    struct json_tokener *tokener;
    struct trace_times *times;
    uint32_t side;
    fyrd_error *error;
    struct spot_in_file here, value; // of the next byte, and of the last value's start
    size_t at, size;
    char chunk[CHUNK_BYTES];
};

static bool refuse(const struct trace_reader *reader, struct spot_in_file spot, const char *why, const char *detail)
{
    if (ferror(reader->file))
        return error_set(reader->error, FYRD_ERROR_SYSTEM, "cannot read '%.300s': %s", reader->path, strerror(errno));
    return error_set(reader->error, FYRD_ERROR_INVALID, "%.300s:%" PRIu64 ":%" PRIu64 ": %s%s", reader->path, spot.line,
                     spot.column, why, detail);
}

static bool has_more(struct trace_reader *reader)
{
    if (reader->at == reader->size) {
        reader->at = 0;
        reader->size = fread(reader->chunk, 1, sizeof reader->chunk, reader->file);
    }
    return reader->at < reader->size;
}

static void pass(struct trace_reader *reader, size_t count)
{
    for (size_t end = reader->at + count; reader->at < end; reader->at++) {
        if (reader->chunk[reader->at] == '\n')
            reader->here = (struct spot_in_file){reader->here.line + 1, 1};
        else
            reader->here.column += (reader->chunk[reader->at] & 0xC0) != 0x80;
    }
}

// The next byte that is not white space, or EOF.
static int peek(struct trace_reader *reader)
{
    for (; has_more(reader); pass(reader, 1)) {
        unsigned char next = (unsigned char)reader->chunk[reader->at];
        if (next != ' ' && next != '\n' && next != '\r' && next != '\t')
            return next;
    }
    return EOF;
}

static bool take(struct trace_reader *reader, char mark)
{
    bool is_next = peek(reader) == mark;
    pass(reader, is_next);
    return is_next;
}

static bool refuse_end(const struct trace_reader *reader)
{
    return refuse(reader, reader->here, "the file ends in the middle of the trace; was it cut short?", "");
}

static bool expect(struct trace_reader *reader, char mark, const char *wanted)
{
    return take(reader, mark) ||
           (peek(reader) == EOF ? refuse_end(reader) : refuse(reader, reader->here, "expected ", wanted));
}

// The caller releases `*value`, which is NULL for null.
static bool read_value(struct trace_reader *reader, struct json_object **value)
{
    peek(reader);
    reader->value = reader->here;
    json_tokener_reset(reader->tokener);
    for (size_t taken = 0; taken < MOST_VALUE_BYTES;) {
        if (!has_more(reader))
            return refuse_end(reader);
        *value = json_tokener_parse_ex(reader->tokener, reader->chunk + reader->at, (int)(reader->size - reader->at));
        enum json_tokener_error status = json_tokener_get_error(reader->tokener);
        size_t count = json_tokener_get_parse_end(reader->tokener);
        pass(reader, count);
        taken += count;
        if (status == json_tokener_error_depth)
            return refuse(reader, reader->here, "values nest more than 64 deep", "");
        if (status != json_tokener_continue)
            return status == json_tokener_success ||
                   refuse(reader, reader->here, "this is not JSON: ", json_tokener_error_desc(status));
    }
    return refuse(reader, reader->value, "this value is larger than 4 MiB", "");
}

// Events -------------------------------------------------------------------------------------------------------------

// Some tools write their times as strings.
static bool read_time(struct json_object *value, int64_t *nanoseconds)
{
    double time = json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double)
                      ? json_object_get_double(value)
                      : NAN;
    if (json_object_is_type(value, json_type_string)) {
        char *end;
        const char *text = json_object_get_string(value);
        time = strtod(text, &end);
        time = end == text || *end ? NAN : time;
    }
    if (!(fabs(time) <= MOST_MICROSECONDS))
        return false;
    double whole = floor(time);
    *nanoseconds = (int64_t)whole * 1000 + llround((time - whole) * 1000);
    return true;
}

static uint64_t hash_id(struct json_object *id, uint64_t seed)
{
    if (json_object_is_type(id, json_type_string))
        return XXH3_64bits_withSeed(json_object_get_string(id), (size_t)json_object_get_string_len(id), seed);
    int64_t number = json_object_get_int64(id);
    return XXH3_64bits_withSeed(&number, sizeof number, seed);
}

static const char *string_in(struct json_object *event, const char *key)
{
    struct json_object *value = json_object_object_get(event, key);
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : NULL;
}

// Counters, instants, names and asynchronous events take no thread's time, and are passed over.
static bool take_event(struct trace_reader *reader, struct json_object *event)
{
    if (!json_object_is_type(event, json_type_object))
        return refuse(reader, reader->value, "an event must be an object, such as ",
                      "{\"name\": \"tick\", \"ph\": \"X\", \"ts\": 0, \"dur\": 5}");
    const char *phase = string_in(event, "ph"), *name = string_in(event, "name");
    if (!phase || !*phase || !strchr("XBE", *phase) || phase[1])
        return true;
    struct trace_zone zone = {
        .phase = *phase == 'X'   ? TRACE_WHOLE
                 : *phase == 'B' ? TRACE_BEGIN
                                 : TRACE_END,
        .thread = hash_id(json_object_object_get(event, "tid"), hash_id(json_object_object_get(event, "pid"), 0))};
    if (!name && zone.phase != TRACE_END)
        return refuse(reader, reader->value, "this event needs a 'name' that is a string", "");
    if (!read_time(json_object_object_get(event, "ts"), &zone.start))
        return refuse(reader, reader->value, "this event needs a 'ts' that is a time in microseconds", "");
    int64_t length = zone.phase == TRACE_WHOLE ? -1 : 0;
    struct json_object *duration = length ? json_object_object_get(event, "dur") : NULL;
    if (duration && !read_time(duration, &length))
        return refuse(reader, reader->value, "this event's 'dur' must be a time in microseconds", "");
    zone.end = zone.start + length;
    reader->times->unfinished[reader->side] += length < 0;
    fyrd_error cause;
    return length < 0 || trace_times_add(reader->times, name ? name : "", zone, &cause) ||
           refuse(reader, reader->value, cause.message, "");
}

// The format lets a file that is only the array stop after any event, for programs that never get to close it.
static bool read_events(struct trace_reader *reader, bool may_stop)
{
    if (!expect(reader, '[', "the array of events"))
        return false;
    do {
        struct json_object *event = NULL;
        if (peek(reader) == ']' || (may_stop && peek(reader) == EOF))
            break;
        bool is_taken = read_value(reader, &event) && take_event(reader, event);
        json_object_put(event);
        if (!is_taken)
            return false;
    } while (take(reader, ','));
    return (may_stop && peek(reader) == EOF) || expect(reader, ']', "',' or ']' after an event");
}

static bool read_member(struct trace_reader *reader, bool *has_events)
{
    struct json_object *key = NULL, *value = NULL;
    bool is_read = (peek(reader) == '"' || expect(reader, '"', "a key in double quotes")) && read_value(reader, &key) &&
                   expect(reader, ':', "':' after a key");
    bool is_events = is_read && strcmp(json_object_get_string(key), "traceEvents") == 0;
    *has_events |= is_events;
    is_read = is_read && (is_events ? read_events(reader, false) : read_value(reader, &value));
    json_object_put(key);
    json_object_put(value);
    return is_read;
}

static bool read_object(struct trace_reader *reader)
{
    struct spot_in_file start = reader->here;
    bool has_events = false;
    if (!expect(reader, '{', "a Chrome trace, which is JSON and starts with '{' or '['"))
        return false;
    for (bool goes_on = peek(reader) != '}'; goes_on; goes_on = take(reader, ','))
        if (!read_member(reader, &has_events))
            return false;
    return expect(reader, '}', "',' or '}'") &&
           (has_events || refuse(reader, start, "this has no 'traceEvents', so it is not a trace; ",
                                 "fyrd --trace FILE.json writes one"));
}

static bool starts_with(const struct trace_reader *reader, const char *bytes)
{
    return reader->size >= strlen(bytes) && memcmp(reader->chunk, bytes, strlen(bytes)) == 0;
}

static bool read_file(struct trace_reader *reader)
{
    if (has_more(reader) && starts_with(reader, "\xEF\xBB\xBF"))
        reader->at = 3;
    if (starts_with(reader, "\x1F\x8B"))
        return refuse(reader, reader->here, "this is compressed; unpack it with gunzip", "");
    if (starts_with(reader, "\xFF\xFE") || starts_with(reader, "\xFE\xFF"))
        return refuse(reader, reader->here, "this is UTF-16; save it as UTF-8", "");
    if (peek(reader) == EOF)
        return refuse(reader, reader->here, "the file is empty", "");
    if (!(peek(reader) == '[' ? read_events(reader, true) : read_object(reader)))
        return false;
    if (peek(reader) != EOF || ferror(reader->file))
        return refuse(reader, reader->here, "there is more after the end of the trace", "");
    return trace_times_settle(reader->times, reader->side) ||
           error_set(reader->error, FYRD_ERROR_INVALID, "%.300s: it has no timed zones: no 'X' events, nor 'B' and 'E'",
                     reader->path);
}

bool trace_file_read(struct trace_times *times, uint32_t side, const char *path, fyrd_error *error)
{
    struct trace_reader reader = {
        .path = path, .file = fopen(path, "rb"), .times = times, .side = side, .error = error, .here = {1, 1}};
    if (!reader.file)
        return error_set(error, FYRD_ERROR_SYSTEM, "cannot read '%.300s': %s", path, strerror(errno));
    reader.tokener = json_tokener_new_ex(MOST_DEPTH);
    bool is_read = reader.tokener || error_set(error, FYRD_ERROR_MEMORY, "not enough memory for the trace");
    if (is_read) {
        json_tokener_set_flags(reader.tokener, JSON_TOKENER_STRICT | JSON_TOKENER_ALLOW_TRAILING_CHARS);
        is_read = read_file(&reader);
        json_tokener_free(reader.tokener);
    }
    fclose(reader.file);
    return is_read;
}
