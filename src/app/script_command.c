// The designers' tools on the command line.
#include "app/script_command.h"

#include <getopt.h>
#include <string.h>

#include "app/locations.h"
#include "app/script_check.h"
#include "engine/core/error.h"
#include "engine/core/json.h"
#include "engine/core/paths.h"
#include "engine/script/print.h"

enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE };

static const char usage[] = "usage: fyrd script check [--syntax-only] [--json] [--mod DIR] FILE|DIR...\n"
                            "       fyrd script explain [--mod DIR] FILE\n";

struct request {
    bool explains, syntax_only, json, help;
    const char *mods[MAX_MODS];
    uint32_t mod_count;
    char **files;
    int file_count;
    struct checker checker;
};

static bool read_request(int argc, char **argv, struct request *request, FILE *errors)
{
    static const struct option known[] = {{"syntax-only", no_argument, NULL, 1},
                                          {"json", no_argument, NULL, 2},
                                          {"mod", required_argument, NULL, 3},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
    optind = 0;
    opterr = 0;
    for (int flag; (flag = getopt_long(argc, argv, ":h", known, NULL)) != -1;) {
        request->syntax_only |= flag == 1;
        request->json |= flag == 2;
        request->help |= flag == 'h';
        if (flag == ':' || (flag == 3 && request->mod_count == MAX_MODS)) {
            fprintf(errors, "fyrd script %s: --mod takes a folder (%d at most)\n", argv[0], MAX_MODS);
            return false;
        }
        if (flag == 3)
            request->mods[request->mod_count++] = optarg;
        if (flag == '?' || (request->explains && (request->syntax_only || request->json))) {
            fprintf(errors, "fyrd script %s: unknown flag '%s'\n", argv[0], argv[optind - 1]);
            return false;
        }
    }
    request->files = argv + optind;
    request->file_count = argc - optind;
    if (request->help || request->file_count == 1 || (request->file_count > 1 && !request->explains))
        return true;
    fprintf(errors, "fyrd script %s: name %s file\n", argv[0], request->explains ? "one" : "a");
    return false;
}

// It names its file if that is not the one that was asked about.
static void write_diagnostic(struct json *json, const char *path, struct data_place place, const char *message)
{
    json_open(json, NULL, '{');
    if (place.path && *place.path && strcmp(place.path, path) != 0)
        json_string(json, "file", place.path);
    json_unsigned(json, "line", place.line);
    json_unsigned(json, "column", place.column);
    json_string(json, "message", message);
    json_close(json, '}');
}

static void write_diagnostics(struct json *json, const struct data_reader *reader, const char *path, bool errors)
{
    json_open(json, errors ? "errors" : "warnings", '[');
    for (const struct data_diagnostic *diagnostic = reader->diagnostics; diagnostic; diagnostic = diagnostic->next)
        if ((diagnostic->code != FYRD_OK) == errors)
            write_diagnostic(json, path, diagnostic->place, diagnostic->message);
    if (errors && reader->out_of_memory)
        write_diagnostic(json, path, (struct data_place){0}, "not enough memory");
    json_close(json, ']');
}

static void report_as_json(const struct data_reader *reader, const char *path, FILE *out)
{
    struct json json = {.write = json_write_to_file, .user = out};
    json_open(&json, NULL, '{');
    json_string(&json, "file", path);
    json_unsigned(&json, "blocks", reader->block_count);
    write_diagnostics(&json, reader, path, true);
    write_diagnostics(&json, reader, path, false);
    json_close(&json, '}');
    json_finish(&json);
}

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static int check(const struct request *request, fyrd_arena *arena, FILE *out)
{
    unsigned long long errors = 0, warnings = 0;
    for (int i = 0; i < request->file_count; i++) {
        fyrd_arena_reset(arena);
        struct data_reader reader = {.arena = arena};
        if (request->syntax_only)
            data_parse_file(&reader, request->files[i]);
        else
            checker_run(&request->checker, &reader, request->files[i], request->files, request->file_count);
        if (request->json)
            report_as_json(&reader, request->files[i], out);
        else
            data_print_diagnostics(&reader, out);
        errors += reader.error_count;
        warnings += reader.warning_count;
    }
    if (!request->json)
        fprintf(out, "%d file%s: %llu error%s, %llu warning%s\n", request->file_count,
                plural((uint64_t)request->file_count), errors, plural(errors), warnings, plural(warnings));
    return errors ? STATUS_FAILED : STATUS_DONE;
}

struct account {
    FILE *out;
    bool is_empty;
};

static bool write_account(void *user, const char *bytes, size_t size)
{
    struct account *account = user;
    account->is_empty &= size == 0;
    return json_write_to_file(account->out, bytes, size);
}

// A folder is explained whole, with the game's own script.
static int explain(const struct request *request, fyrd_arena *arena, FILE *out, FILE *errors)
{
    const char *path = request->files[0];
    struct data_reader reader = {.arena = arena};
    const fyrd_script *script = checker_run(&request->checker, &reader, path, NULL, 0);
    data_print_diagnostics(&reader, errors);
    if (reader.error_count)
        return STATUS_FAILED;
    struct account account = {out, true};
    if (script)
        fyrd_script_explain(script, path_is_folder(path) ? NULL : checker_name_of(&reader, path), write_account,
                            &account);
    if (account.is_empty)
        fputs("There is no decision, objective or event in it.\n", out);
    return STATUS_DONE;
}

// A check of syntax needs no game.
static bool find_game(struct request *request, struct locations *locations, const char *invoked_as, fyrd_error *error)
{
    if (request->syntax_only)
        return true;
    if (!locations_find(locations, invoked_as, error))
        return false;
    request->checker.data_folder = locations->data;
    bool fits = true;
    for (uint32_t i = 0; i < request->mod_count; i++)
        fits &= checker_add(&request->checker, request->mods[i], true);
    for (int i = 0; i < request->file_count; i++)
        fits &= checker_add(&request->checker, request->files[i], path_is_folder(request->files[i]));
    return fits || error_set(error, FYRD_ERROR_LIMIT, "at most %d mods can be checked together", MAX_MODS);
}

static int run(struct request *request, const char *invoked_as, FILE *out, FILE *errors)
{
    fyrd_error error;
    struct locations locations;
    fyrd_heap *heap = find_game(request, &locations, invoked_as, &error) ? fyrd_heap_create(NULL, &error) : NULL;
    fyrd_arena *arena = heap ? fyrd_arena_create(&(fyrd_arena_def){.heap = heap, .grows = true}, &error) : NULL;
    int status = STATUS_FAILED;
    request->checker.heap = heap;
    if (arena)
        status = request->explains ? explain(request, arena, out, errors) : check(request, arena, out);
    else
        fprintf(errors, "fyrd script: %s\n", error.message);
    request->checker.data_folder = NULL;
    fyrd_arena_destroy(arena);
    fyrd_heap_destroy(heap);
    return status;
}

int script_command(int argc, char **argv, FILE *out, FILE *errors)
{
    const char *verb = argc > 2 ? argv[2] : "";
    struct request request = {.help = strcmp(verb, "--help") == 0 || strcmp(verb, "-h") == 0,
                              .explains = strcmp(verb, "explain") == 0};
    if (!request.help &&
        ((!request.explains && strcmp(verb, "check") != 0) || !read_request(argc - 2, argv + 2, &request, errors))) {
        fputs(usage, errors);
        return STATUS_USAGE;
    }
    if (request.help) {
        fputs(usage, out);
        return STATUS_DONE;
    }
    int status = run(&request, argv[0], out, errors);
    if (fflush(out) == 0 && !ferror(out))
        return status;
    fputs("fyrd script: cannot write the result\n", errors);
    return STATUS_FAILED;
}
