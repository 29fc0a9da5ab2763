// A profile's kept events, in the Trace Event Format that Chrome and Perfetto open.
#include "engine/core/profile_local.h"

#include <stdio.h>

#include "engine/core/integer.h"
#include "engine/core/json.h"
#include "engine/core/profile_clip.h"

static void open_event(struct json *json, const char *name, const char *phase, uint32_t thread)
{
    json_open(json, NULL, '{');
    json_string(json, "name", name);
    json_string(json, "ph", phase);
    json_unsigned(json, "pid", 1);
    json_unsigned(json, "tid", thread);
}

static void write_thread_name(struct json *json, uint32_t thread)
{
    char name[32];
    snprintf(name, sizeof name, "worker %u", thread);
    open_event(json, "thread_name", "M", thread);
    json_open(json, "args", '{');
    json_string(json, "name", thread ? name : "main");
    json_close(json, '}');
    json_close(json, '}');
}

// What a trace is written from. Of the profile, it reads only what recording never changes.
struct profile_clip {
    const fyrd_profile *profile;
    struct profile_event *events; // event number n is at n % capacity
    uint32_t capacity;
    uint64_t first, end;
    uint64_t overwritten;
    double nanoseconds_per_tick;
    const char *flag_name; // or NULL
    uint64_t flag_ticks;
};

static int64_t nanoseconds_at(const struct profile_clip *clip, uint64_t ticks)
{
    uint64_t origin = clip->profile->origin.ticks;
    return ticks > origin ? (int64_t)((double)(ticks - origin) * clip->nanoseconds_per_tick) : 0;
}

static void write_event(struct json *json, const struct profile_clip *clip, const struct profile_event *event)
{
    int64_t start = nanoseconds_at(clip, event->start);
    open_event(json, clip->profile->points[event->point].name, event->is_count ? "C" : "X", event->thread);
    json_decimal(json, "ts", start, 3);
    if (event->is_count) {
        json_open(json, "args", '{');
        json_unsigned(json, "count", event->value);
        json_close(json, '}');
    } else {
        // Both ends are rounded alike, so that no zone sticks out of the one that holds it.
        json_decimal(json, "dur", nanoseconds_at(clip, event->start + event->value) - start, 3);
    }
    json_close(json, '}');
}

static void write_flag(struct json *json, const struct profile_clip *clip)
{
    open_event(json, clip->flag_name, "i", 0);
    json_decimal(json, "ts", nanoseconds_at(clip, clip->flag_ticks), 3);
    json_string(json, "s", "g");
    json_close(json, '}');
}

bool profile_clip_write(const struct profile_clip *clip, bool (*write)(void *user, const char *bytes, size_t size),
                        void *user)
{
    struct json json = {.write = write, .user = user};
    json_open(&json, NULL, '{');
    json_open(&json, "otherData", '{');
    json_unsigned(&json, "overwritten", clip->overwritten);
    json_close(&json, '}');
    json_open(&json, "traceEvents", '[');
    for (uint32_t thread = 0; thread < clip->profile->def.threads; thread++)
        write_thread_name(&json, thread);
    if (clip->flag_name)
        write_flag(&json, clip);
    for (uint64_t number = clip->first; number < clip->end && !json.failed; number++)
        write_event(&json, clip, &clip->events[number % clip->capacity]);
    json_close(&json, ']');
    json_close(&json, '}');
    return json_finish(&json);
}

// The latest `most` events from number `first` on, in the profile's own ring.
static struct profile_clip clip_of(const fyrd_profile *profile, uint64_t first, uint32_t most)
{
    uint64_t count = profile->event_count - first, lost = count > most ? count - most : 0;
    return (struct profile_clip){.profile = profile,
                                 .events = profile->events,
                                 .capacity = profile->def.trace_events,
                                 .first = first + lost,
                                 .end = profile->event_count,
                                 .overwritten = lost,
                                 .nanoseconds_per_tick = profile->nanoseconds_per_tick};
}

bool fyrd_profile_write_trace(const fyrd_profile *profile, bool (*write)(void *user, const char *bytes, size_t size),
                              void *user)
{
    const struct profile_clip whole = clip_of(profile, 0, profile->def.trace_events);
    return profile_clip_write(&whole, write, user);
}

struct profile_bookmark profile_bookmark_now(const fyrd_profile *profile)
{
    return (struct profile_bookmark){profile->event_count, profile_now(profile->threads)};
}

struct profile_clip *profile_clip_create(fyrd_arena *arena, uint32_t most_events)
{
    struct profile_clip *clip = FYRD_PUSH(arena, struct profile_clip, 1);
    struct profile_event *events = FYRD_RESERVE(arena, struct profile_event, most_events);
    if (!clip || !events)
        return NULL;
    *clip = (struct profile_clip){.events = events, .capacity = most_events};
    return clip;
}

void profile_clip_take(struct profile_clip *clip, const fyrd_profile *profile, struct profile_bookmark from,
                       struct profile_bookmark flag, const char *flag_name)
{
    const struct profile_clip kept = clip_of(profile, from.event, min_u32(clip->capacity, profile->def.trace_events));
    for (uint64_t number = kept.first; number < kept.end; number++)
        clip->events[number - kept.first] = kept.events[number % kept.capacity];
    *clip = (struct profile_clip){.profile = profile,
                                  .events = clip->events,
                                  .capacity = clip->capacity,
                                  .end = kept.end - kept.first,
                                  .overwritten = kept.overwritten,
                                  .nanoseconds_per_tick = kept.nanoseconds_per_tick,
                                  .flag_name = flag_name,
                                  .flag_ticks = flag.ticks};
}
