// The measure of a match's frames, and the lines that --perf, --frames and --stress print.
#ifndef FYRD_APP_METER_H
#define FYRD_APP_METER_H

#include "app/match.h"

// Each is a point of the profile. After STAGE_SIMULATION they are in the order of enum render_stage.
enum stage {
    STAGE_SIMULATION,
    STAGE_TERRAIN,
    STAGE_GROUND,
    STAGE_FOG,
    STAGE_STANDING,
    STAGE_INTERFACE,
    STAGE_SHOWN,
    STAGE_COUNT,
};

extern const char *const stage_names[STAGE_COUNT];

// The first frames bake the ground and touch fresh pages, so their worst is told apart.
enum { EARLY_FRAMES = 60 };

struct frame_sample {
    uint64_t nanoseconds; // of work, without the sleep under the cap
    uint32_t sprites, batches;
};

// Sums over the frames after the early ones; or over those, while there are no others.
struct frame_totals {
    struct timings times;
    uint64_t slow; // frames over 16.7 ms
    uint64_t sprites, batches;
    uint64_t stages[STAGE_COUNT];
};

struct meter {
    const struct match *match;
    FILE *perf; // or NULL
    fyrd_point stages[STAGE_COUNT];
    uint64_t frames;
    uint64_t last_frame; // its time; or in a headless run with a profile, the last tick's
    uint64_t early_worst;
    struct frame_totals totals;

    // Since the last whole second.
    uint64_t period_start, period_frames, period_work;
    struct tally period_tally; // at its start

    // Of the last whole second, in tenths of a frame a second and in microseconds.
    uint32_t frame_rate, frame_time;
};

void meter_init(struct meter *meter, const struct match *match, FILE *perf);

// Ends a frame of the profile. `sample` is NULL for a tick of a headless run.
void meter_end_frame(struct meter *meter, const struct frame_sample *sample);

void meter_print_frames(const struct meter *meter, FILE *file);

// The match must have a profile.
void meter_print_stress(const struct meter *meter, FILE *file);

// The dearest lines of script, over the whole run. The match must have a profile.
void meter_print_script(const struct meter *meter, FILE *file);

#endif
