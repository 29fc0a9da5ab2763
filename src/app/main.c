// The entry point of the game: its exit status, and its one line of error.
#include <errno.h>
#include <string.h>

#include "app/app.h"
#include "app/clashes.h"
#include "app/map_command.h"
#include "app/script_command.h"
#include "app/trace_command.h"
#include "engine/core/error.h"
#include "platform/process.h"

enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE };

static int fail(const fyrd_error *error, int status)
{
    // Advice follows a semicolon, and some messages bring their own.
    bool needs_advice = error->code == FYRD_ERROR_MEMORY && !strchr(error->message, ';');
    fprintf(stderr, "fyrd: %s%s\n", error->message, needs_advice ? "; try fewer --units or a smaller --size" : "");
    return status;
}

static bool play(const struct options *options, const char *invoked_as, fyrd_error *error)
{
    clashes_print_ignored(options, stderr);
    struct locations locations;
    if (!locations_find(&locations, invoked_as, error))
        return false;
    fyrd_heap *heap = fyrd_heap_create(NULL, error);
    if (!heap)
        return false;
    process_catch_stop();
    struct app *app = app_create(&(struct app_def){.heap = heap,
                                                   .options = options,
                                                   .locations = &locations,
                                                   .clock = &system_clock,
                                                   .output = stdout,
                                                   .has_network = true},
                                 error);
    bool ok = app != NULL;
    while (ok && !app->done)
        ok = app_step(app, error);
    ok = ok && app_finish(app, error);
    app_destroy(app);
    fyrd_heap_destroy(heap);
    return ok;
}

static bool flush_output(fyrd_error *error)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    return error_set(error, FYRD_ERROR_SYSTEM, "cannot write to standard output: %s", strerror(errno));
}

int main(int count, char **arguments)
{
    // libc would otherwise allocate this at the first line of --perf, in the middle of a match.
    static char output_buffer[BUFSIZ];
    setvbuf(stdout, output_buffer, _IOFBF, sizeof output_buffer);

    fyrd_error error = {0};
    if (count > 1 && strcmp(arguments[1], "script") == 0) {
        int status = script_command(count, arguments, stdout, stderr);
        return flush_output(&error) ? status : fail(&error, EXIT_FAILED);
    }
    if (count > 1 && strcmp(arguments[1], "map") == 0) {
        int status = map_command(count, arguments, stdout, &error);
        return status == EXIT_DONE && flush_output(&error) ? EXIT_DONE : fail(&error, status ? status : EXIT_FAILED);
    }
    if (count > 1 && strcmp(arguments[1], "trace") == 0) {
        int status = trace_command(count, arguments, stdout, stderr);
        return flush_output(&error) ? status : fail(&error, EXIT_FAILED);
    }
    struct options options;
    if (!options_parse(&options, count, arguments, &error))
        return fail(&error, EXIT_USAGE);
    if (options.help)
        options_print_help(stdout);
    else if (options.version)
        puts("fyrd " FYRD_VERSION);
    else if (!play(&options, arguments[0], &error))
        return fail(&error, EXIT_FAILED);
    return flush_output(&error) ? EXIT_DONE : fail(&error, EXIT_FAILED);
}
