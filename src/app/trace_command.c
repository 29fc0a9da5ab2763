// Ranks the points of two traces by how much their own time changed.
#include "app/trace_command.h"

#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "app/trace_file.h"
#include "engine/core/error.h"
#include "engine/core/json.h"
#include "engine/script/print.h"

enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE };
enum { USUAL_TOP = 15 };

static const char usage[] =
    "Usage: fyrd trace compare [--top N] [--per POINT] [--json] A.json B.json\n"
    "Names the points whose own time changed most from the Chrome trace A to B.\n"
    "  --top N       how many to list (default 15)\n"
    "  --per POINT   divide each trace by its calls of this point (default: frame, or else tick, if both have it)\n"
    "  --json        one line of JSON\n";

struct request {
    const char *paths[TRACE_SIDES];
    const char *per;
    unsigned long top;
    bool json, help;
};

// In microseconds and calls, for each call of the point that the traces are divided by.
struct change {
    const char *name;
    double self[TRACE_SIDES], total[TRACE_SIDES], calls[TRACE_SIDES];
    double more; // self time in B, less that in A
};

struct comparison {
    const struct request *request;
    const struct trace_times *times;
    const struct trace_point *per; // or NULL
    double all[TRACE_SIDES];       // the time of every point
    struct change *changes;
    uint32_t count;
};

static bool read_request(int count, char **arguments, struct request *request, fyrd_error *error)
{
    static const struct option known[] = {{"top", required_argument, NULL, 't'},
                                          {"per", required_argument, NULL, 'p'},
                                          {"json", no_argument, NULL, 'j'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
    optind = 0;
    for (int found; (found = getopt_long(count, arguments, ":h", known, NULL)) != -1;) {
        char *end = "";
        if (found == '?' || found == ':')
            return error_set(error, FYRD_ERROR_INVALID, found == '?' ? "unknown flag '%.80s'" : "%.80s needs a value",
                             arguments[optind - 1]);
        request->json |= found == 'j';
        request->help |= found == 'h';
        request->per = found == 'p' ? optarg : request->per;
        request->top = found == 't' ? strtoul(optarg, &end, 10) : request->top;
        if (found == 't' && (*optarg < '1' || *optarg > '9' || *end))
            return error_set(error, FYRD_ERROR_INVALID, "--top takes a whole number from 1, not '%.80s'", optarg);
    }
    if (count - optind != TRACE_SIDES)
        return request->help || error_set(error, FYRD_ERROR_INVALID, "it takes two traces, not %d", count - optind);
    memcpy(request->paths, arguments + optind, sizeof request->paths);
    return true;
}

static const struct trace_point *find_in_both(const struct trace_times *times, const char *name)
{
    const struct trace_point *point = trace_times_find(times, name);
    return point && point->sums[0].calls && point->sums[1].calls ? point : NULL;
}

static struct change change_of(const struct trace_point *point, const struct trace_point *per)
{
    struct change change = {.name = point->name};
    for (uint32_t side = 0; side < TRACE_SIDES; side++) {
        double times = per ? (double)per->sums[side].calls : 1;
        change.self[side] = point->sums[side].self / 1e3 / times;
        change.total[side] = point->sums[side].total / 1e3 / times;
        change.calls[side] = (double)point->sums[side].calls / times;
    }
    change.more = change.self[1] - change.self[0];
    return change;
}

static int greatest_first(const void *first, const void *second)
{
    const struct change *a = first, *b = second;
    return fabs(a->more) == fabs(b->more) ? strcmp(a->name, b->name) : fabs(a->more) > fabs(b->more) ? -1 : 1;
}

// Traces of unlike lengths are compared frame for frame. Less than half a nanosecond is no change.
static bool compare(struct comparison *comparison, fyrd_error *error)
{
    const struct trace_times *times = comparison->times;
    const char *per = comparison->request->per;
    comparison->per = find_in_both(times, per ? per : find_in_both(times, "frame") ? "frame" : "tick");
    if (per && !comparison->per)
        return error_set(error, FYRD_ERROR_INVALID, "--per: '%.80s' is not a point of both traces", per);
    comparison->changes = FYRD_PUSH(times->arena, struct change, times->point_count);
    if (!comparison->changes)
        return error_set(error, FYRD_ERROR_MEMORY, "not enough memory for the comparison");
    for (uint32_t i = 0; i < times->point_count; i++) {
        struct change change = change_of(&times->points[i], comparison->per);
        for (uint32_t side = 0; side < TRACE_SIDES; side++)
            comparison->all[side] += change.self[side];
        if (fabs(change.more) >= 0.0005)
            comparison->changes[comparison->count++] = change;
    }
    qsort(comparison->changes, comparison->count, sizeof *comparison->changes, greatest_first);
    if (comparison->count > comparison->request->top)
        comparison->count = (uint32_t)comparison->request->top;
    return true;
}

// For people ---------------------------------------------------------------------------------------------------------

static void print_text(const char *before, const char *text, FILE *out)
{
    fputs(before, out);
    data_print_text(text, strlen(text), out);
}

static void print_side(const struct comparison *comparison, uint32_t side, FILE *out)
{
    print_text(side ? "B: " : "A: ", comparison->request->paths[side], out);
    fprintf(out, ": %.2f µs", comparison->all[side]);
    if (comparison->per) {
        print_text(" per ", comparison->per->name, out);
        fprintf(out, ", the mean of %" PRIu64, comparison->per->sums[side].calls);
    } else {
        fputs(" in all", out);
    }
    if (comparison->times->unfinished[side])
        fprintf(out, "; unfinished zones left out: %" PRIu64, comparison->times->unfinished[side]);
    fputc('\n', out);
}

static void print_change(const struct change *change, FILE *out)
{
    char share[32];
    if (change->calls[0] == 0 || change->calls[1] == 0 || change->self[0] == 0)
        snprintf(share, sizeof share, "%s", change->calls[1] > 0 ? "new" : "gone");
    else
        snprintf(share, sizeof share, "%+.0f%%", 100 * change->more / change->self[0]);
    fprintf(out, "%+11.2f %7s %11.2f %11.2f %11.2f %11.2f %8.2f %8.2f", change->more, share, change->self[0],
            change->self[1], change->total[0], change->total[1], change->calls[0], change->calls[1]);
    print_text("  ", change->name, out);
    fputc('\n', out);
}

static void print_table(const struct comparison *comparison, FILE *out)
{
    for (uint32_t side = 0; side < TRACE_SIDES; side++)
        print_side(comparison, side, out);
    if (!comparison->count) {
        fputs("\nNo point changed.\n", out);
        return;
    }
    fputs("\n  change µs              self A      self B     total A     total B  calls A  calls B  point\n", out);
    for (uint32_t i = 0; i < comparison->count; i++)
        print_change(&comparison->changes[i], out);
}

// For scripts --------------------------------------------------------------------------------------------------------

static void put_number(struct json *json, const char *key, double number)
{
    json_decimal(json, key, llround(fmax(fmin(number * 1e3, 9e18), -9e18)), 3);
}

static void put_pair(struct json *json, const char *key, const double numbers[TRACE_SIDES])
{
    json_open(json, key, '[');
    for (uint32_t side = 0; side < TRACE_SIDES; side++)
        put_number(json, NULL, numbers[side]);
    json_close(json, ']');
}

static void print_json(const struct comparison *comparison, FILE *out)
{
    const uint64_t *unfinished = comparison->times->unfinished;
    struct json json = {.write = json_write_to_file, .user = out};
    json_open(&json, NULL, '{');
    json_string(&json, "per", comparison->per ? comparison->per->name : NULL);
    put_pair(&json, "all_us", comparison->all);
    put_pair(&json, "unfinished", (const double[]){(double)unfinished[0], (double)unfinished[1]});
    json_open(&json, "points", '[');
    for (const struct change *change = comparison->changes; change < comparison->changes + comparison->count;
         change++) {
        json_open(&json, NULL, '{');
        json_string(&json, "name", change->name);
        put_number(&json, "change_us", change->more);
        put_pair(&json, "self_us", change->self);
        put_pair(&json, "total_us", change->total);
        put_pair(&json, "calls", change->calls);
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_close(&json, '}');
    json_finish(&json);
}

static bool run(const struct request *request, FILE *out, fyrd_error *error)
{
    fyrd_heap *heap = fyrd_heap_create(NULL, error);
    if (!heap)
        return false;
    struct trace_times times;
    struct comparison comparison = {.request = request, .times = &times};
    bool is_done = trace_times_open(&times, heap, error) && trace_file_read(&times, 0, request->paths[0], error) &&
                   trace_file_read(&times, 1, request->paths[1], error) && compare(&comparison, error);
    if (is_done)
        (request->json ? print_json : print_table)(&comparison, out);
    trace_times_close(&times);
    fyrd_heap_destroy(heap);
    return is_done;
}

int trace_command(int argc, char **argv, FILE *out, FILE *errors)
{
    const char *verb = argc > 2 ? argv[2] : "";
    struct request request = {.top = USUAL_TOP, .help = strcmp(verb, "--help") == 0 || strcmp(verb, "-h") == 0};
    fyrd_error error;
    if (!request.help &&
        !(strcmp(verb, "compare") == 0 ? read_request(argc - 2, argv + 2, &request, &error)
                                       : error_set(&error, FYRD_ERROR_INVALID, "expected 'compare' after 'trace'"))) {
        fprintf(errors, "fyrd trace: %s\n%s", error.message, usage);
        return STATUS_USAGE;
    }
    if (request.help) {
        fputs(usage, out);
    } else if (!run(&request, out, &error)) {
        fprintf(errors, "fyrd trace: %s\n", error.message);
        return STATUS_FAILED;
    }
    return STATUS_DONE;
}
