// A stretch of a profile's kept events, copied out so that another thread can write it while recording goes on.
#ifndef FYRD_ENGINE_CORE_PROFILE_CLIP_H
#define FYRD_ENGINE_CORE_PROFILE_CLIP_H

#include <fyrd/profile_report.h>

struct profile_clip;

// A place in a recording.
struct profile_bookmark {
    uint64_t event; // how many came before it
    uint64_t ticks;
};

// The profile's owner calls this and profile_clip_take, between frames.
struct profile_bookmark profile_bookmark_now(const fyrd_profile *profile);

// Returns NULL if the arena is full.
struct profile_clip *profile_clip_create(fyrd_arena *arena, uint32_t most_events);

// Copies the events since `from`, or the latest of them that are still kept and fit. The trace has an instant called
// `flag_name` at `flag`. The profile and that name must outlive the writing.
void profile_clip_take(struct profile_clip *clip, const fyrd_profile *profile, struct profile_bookmark from,
                       struct profile_bookmark flag, const char *flag_name);

// As fyrd_profile_write_trace, from any thread.
bool profile_clip_write(const struct profile_clip *clip, bool (*write)(void *user, const char *bytes, size_t size),
                        void *user);

#endif
