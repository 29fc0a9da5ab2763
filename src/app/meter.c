// Measuring frames, and printing times for people.
#include "app/meter.h"

#include <inttypes.h>
#include <string.h>

#include "engine/script/print.h"

enum { SECOND = 1000000000, SLOW_FRAME = 16700000, DEAREST_SYSTEMS = 6 };

const char *const stage_names[STAGE_COUNT] = {"simulation", "terrain",   "ground", "fog",
                                              "standing",   "interface", "shown"};

static double milliseconds(uint64_t nanoseconds)
{
    return (double)nanoseconds / 1e6;
}

void meter_init(struct meter *meter, const struct match *match, FILE *perf)
{
    *meter = (struct meter){.match = match, .perf = perf, .period_start = clock_now(match->clock)};
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        meter->stages[stage] = fyrd_profiler_point(match->profiler, stage_names[stage]);
}

static void print_mean_and_worst(FILE *file, fyrd_profile_row row, uint64_t ticks)
{
    fprintf(file, "%s=%.1f/%.1f ", row.name, (double)mean_of(row.total_ns, ticks) / 1e3,
            (double)row.worst_call_ns / 1e3);
}

static fyrd_profile_row period_of(const struct meter *meter, fyrd_point point)
{
    return fyrd_profile_total(meter->match->profile, FYRD_PROFILE_PERIOD, point);
}

static void print_frame_line(const struct meter *meter, uint64_t ticks)
{
    // A headless run has no frames, and gives each stage for the whole second.
    uint64_t frames = meter->period_frames ? meter->period_frames : 1;
    fprintf(meter->perf, "fps=%.1f frame=%.2fms ", meter->frame_rate / 10.0, meter->frame_time / 1e3);
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        fyrd_profile_row row = period_of(meter, meter->stages[stage]);
        fprintf(meter->perf, "%s=%.2f ", row.name, milliseconds(mean_of(row.total_ns, frames)));
        if (stage == STAGE_SIMULATION)
            fprintf(meter->perf, "ticks=%" PRIu64 " ", ticks);
    }
    fprintf(meter->perf, "entities=%u\n", fyrd_ecs_count(meter->match->world->ecs));
}

static void print_tick_line(const struct meter *meter, fyrd_profile_row tick)
{
    const struct match *match = meter->match;
    fyrd_profile_row dearest[DEAREST_SYSTEMS + 1];
    uint32_t count = 0;
    for (uint32_t system = 0; system < match->system_count; system++) {
        fyrd_profile_row row = period_of(meter, match->systems[system]);
        uint32_t place = count;
        for (; place > 0 && dearest[place - 1].total_ns < row.total_ns; place--)
            dearest[place] = dearest[place - 1];
        dearest[place] = row;
        count = min_u32(count + 1, DEAREST_SYSTEMS);
    }
    print_mean_and_worst(meter->perf, tick, tick.calls);
    for (uint32_t i = 0; i < count; i++)
        print_mean_and_worst(meter->perf, dearest[i], tick.calls);
    fprintf(meter->perf, "(mean/worst µs) routes_searched=%" PRIu64 " nodes_expanded=%" PRIu64 "\n",
            match->world->tally.routes - meter->period_tally.routes,
            match->world->tally.route_nodes - meter->period_tally.route_nodes);
}

static void end_period(struct meter *meter, uint64_t now)
{
    meter->frame_rate = (uint32_t)mean_of(meter->period_frames * 10 * SECOND, now - meter->period_start);
    meter->frame_time = (uint32_t)mean_of(meter->period_work, meter->period_frames * 1000);
    if (meter->perf) {
        fyrd_profile_row tick = period_of(meter, meter->match->tick_point);
        print_frame_line(meter, tick.calls);
        print_tick_line(meter, tick);
        fflush(meter->perf);
        fyrd_profile_begin_period(meter->match->profile);
    }
    meter->period_start = now;
    meter->period_frames = meter->period_work = 0;
    meter->period_tally = meter->match->world->tally;
}

static void add_frame(struct meter *meter, const struct frame_sample *sample)
{
    struct frame_totals *totals = &meter->totals;
    if (meter->frames++ == EARLY_FRAMES)
        *totals = (struct frame_totals){0};
    timings_add(&totals->times, sample->nanoseconds);
    if (meter->frames <= EARLY_FRAMES)
        meter->early_worst = totals->times.worst;
    totals->slow += sample->nanoseconds > SLOW_FRAME;
    totals->sprites += sample->sprites;
    totals->batches += sample->batches;
    for (int stage = 0; stage < STAGE_COUNT && meter->match->profile; stage++)
        totals->stages[stage] +=
            fyrd_profile_total(meter->match->profile, FYRD_PROFILE_LAST_FRAME, meter->stages[stage]).total_ns;
    meter->last_frame = sample->nanoseconds;
    meter->period_frames++;
    meter->period_work += sample->nanoseconds;
}

void meter_end_frame(struct meter *meter, const struct frame_sample *sample)
{
    fyrd_profile *profile = meter->match->profile;
    if (profile)
        fyrd_profile_end_frame(profile);
    if (sample)
        add_frame(meter, sample);
    else if (profile)
        meter->last_frame = fyrd_profile_total(profile, FYRD_PROFILE_LAST_FRAME, meter->match->tick_point).total_ns;
    uint64_t now = clock_now(meter->match->clock);
    if (now - meter->period_start >= SECOND)
        end_period(meter, now);
}

void meter_print_frames(const struct meter *meter, FILE *file)
{
    const struct timings *times = &meter->totals.times;
    fprintf(file, "frames=%" PRIu64 " mean_ms=%.2f worst_ms=%.2f over_16_7=%" PRIu64 " first_60_worst_ms=%.2f\n",
            meter->frames, milliseconds(mean_of(times->total, times->count)), milliseconds(times->worst),
            meter->totals.slow, milliseconds(meter->early_worst));
}

void meter_print_stress(const struct meter *meter, FILE *file)
{
    const struct match *match = meter->match;
    uint64_t ticks = match->ticks.count;
    fprintf(file, "stress=%u ticks=%" PRIu64 " ", match->world->unit_count, ticks);
    print_mean_and_worst(file, fyrd_profile_total(match->profile, FYRD_PROFILE_ALL, match->tick_point), ticks);
    for (uint32_t system = 0; system < match->system_count; system++)
        print_mean_and_worst(file, fyrd_profile_total(match->profile, FYRD_PROFILE_ALL, match->systems[system]), ticks);
    fputs("(mean/worst µs)\n", file);
}

static bool is_dearer(const fyrd_profile_row *a, const fyrd_profile_row *b)
{
    return a->total_ns != b->total_ns ? a->total_ns > b->total_ns : a->count > b->count;
}

// Of all the points, only the lines of script have a colon in their names.
void meter_print_script(const struct meter *meter, FILE *file)
{
    enum { MOST_LINES = 12 };
    fyrd_profile_row dearest[MOST_LINES + 1];
    uint32_t count = 0;
    for (fyrd_point point = {1}; point.id <= PROFILE_POINTS; point.id++) {
        fyrd_profile_row row = fyrd_profile_total(meter->match->profile, FYRD_PROFILE_ALL, point);
        if (!strchr(row.name, ':') || !(row.calls || row.count))
            continue;
        uint32_t place = count;
        for (; place > 0 && is_dearer(&row, &dearest[place - 1]); place--)
            dearest[place] = dearest[place - 1];
        dearest[place] = row;
        count = min_u32(count + 1, MOST_LINES);
    }
    for (const fyrd_profile_row *row = dearest; row < dearest + count; row++) {
        fputs("script=", file);
        data_print_text(row->name, strlen(row->name), file);
        fprintf(file, " total_us=%" PRIu64 " runs=%" PRIu64 " evaluations=%" PRIu64 "\n", row->total_ns / 1000,
                row->calls, row->count);
    }
}
