// The command line of `fyrd`: one table gives the parsing, the messages and the help.
#include "app/options.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "app/clashes.h"
#include "engine/core/error.h"
#include "engine/script/schema.h"
#include "game/net/udp.h"

enum flag_kind {
    SWITCH,
    TEXT,
    WHOLE,
    CHOICE,
    SEED,
    MOD,
    SPEED,
    ZOOM,
    SPIKE,
    LOOK,
    RESOLUTION,
    DIFFICULTIES,
    PEOPLES,
    TEAMS
};

struct flag { // NOLINT(clang-analyzer-optin.performance.Padding): in the order in which the table reads best
    const char *name;
    const char *value; // as the help shows it. Of a CHOICE, the choices, in the order of their numbers
    enum flag_kind kind;
    size_t offset;
    const char *help;
    int64_t least, most;
    const char *heading; // of the part of the help that starts here
    bool suits_menu;     // any other flag starts a match at once
};

#define AT(member) .offset = offsetof(struct options, member)

static const char SCREENS[] = "match"
#define PAGE(name, word, needs_match) "|" #word
#include "game/menu/pages.def"
#undef PAGE
    ;

static const struct flag flags[] = {
    {"map", "NAME|FILE.png", TEXT, AT(map), "plains, forest, coastal, islands, highlands, rivers, or a painted map",
     .heading = "The match"},
    {"size", "N", WHOLE, AT(size), "tiles a side", MAP_MIN_SIDE, MAP_MAX_SIDE},
    {"seed", "N", SEED, AT(seed), "the same seed gives the same match (default 1)"},
    {"players", "N", WHOLE, AT(players), "seats", 2, MAX_SEATS},
    {"difficulty", "L[,L...]", DIFFICULTIES, AT(terms), "easy, normal or hard: for all, or seat by seat"},
    {"people", "P[,P...]", PEOPLES, AT(terms), "for all, or seat by seat; 'any' is one that the seed picks"},
    {"teams", "N[,N...]", TEAMS, AT(terms), "seat by seat; without it, each seat is alone"},
    {"population", "N", WHOLE, AT(population), "the cap for each player (default 200)", LEAST_POPULATION,
     MOST_POPULATION},
    {"age", "N", WHOLE, AT(age), "the age to start in", 1, AGE_COUNT},
    {"resources", "standard|high|vast", CHOICE, AT(wealth), "the stock to start with"},
    {"victory", "all|conquest|wonder|relics", CHOICE, AT(contest), "what wins besides conquest"},
    {"units", "N", WHOLE, AT(units), "in all armies of --stress, or else of a plain battle", 1, MAX_UNITS},
    {"ai-only", NULL, SWITCH, AT(ai_only), "watch the computer play every seat"},
    {"speed", "1|1.5|2", SPEED, AT(speed), "how fast the match runs"},
    {"stress", NULL, SWITCH, AT(stress), "eight computer players in a battle that never ends"},
    {"scenario", "FILE", TEXT, AT(scenario), "play a scenario file"},
    {"mod", "DIR", MOD, AT(mods), "add a mod; repeat it for more, and a later one wins", .suits_menu = true},
    {"watch", NULL, SWITCH, AT(watch), "begin again whenever a map, a rules file or a script is saved",
     .suits_menu = true},

    {"movie", "FILE.avi", TEXT, AT(movie), "play a movie, and no match", .heading = "Movies"},
    {"capture", "FILE.avi", TEXT, AT(capture), "write the frames as a movie; needs no display"},

    {"load", "FILE", TEXT, AT(load), "resume a save", .heading = "Saves and replays"},
    {"save", "FILE", TEXT, AT(save), "save the match at its end"},
    {"autosave", "SECONDS", WHOLE, AT(autosave), "of play between autosaves, whatever the settings say; 0: none", 0,
     1000000, .suits_menu = true},
    {"replay", "FILE", TEXT, AT(replay), "play a recording back"},
    {"seek", "TICK", WHOLE, AT(seek), "start the replay there", 0, INT32_MAX},
    {"record", "FILE", TEXT, AT(record), "record the match there, and not among the player's replays"},
    {"no-record", NULL, SWITCH, AT(no_record), "make no automatic recording", .suits_menu = true},

    {"host", "[ADDRESS:]PORT", TEXT, AT(host), "host the match, on that UDP port", .heading = "Network play"},
    {"humans", "N", WHOLE, AT(humans), "it starts when so many are in, the host included (default 2)", 1, MAX_SEATS},
    {"join", "HOST:PORT", TEXT, AT(join), "join a match, or take a seat back in one that is under way"},
    {"name", "NAME", TEXT, AT(name), "what the other players see, in place of the name in the settings"},
    {"password", "WORD", TEXT, AT(password), "that guests must know; or set FYRD_PASSWORD"},
    {"real-time", NULL, SWITCH, AT(real_time), "hold a match of --headless players to its --speed"},

    {"headless", NULL, SWITCH, AT(headless), "no window, full speed", .heading = "Running"},
    {"ticks", "N", WHOLE, AT(ticks), "stop after N more ticks, or when the match is decided", 0, INT32_MAX},
    {"frames", "N", WHOLE, AT(frames), "stop after N frames, and print their times", 1, INT32_MAX},
    {"ticks-per-frame", "N", WHOLE, AT(ticks_per_frame), "no clock: the same flags give the same pixels", 0, 1000000,
     .suits_menu = true},
    {"threads", "N", WHOLE, AT(threads), "how many to use (default one a core)", 1, JOBS_MAX_THREADS,
     .suits_menu = true},
    {"ecs-layout", "packed|pools", CHOICE, AT(pooled), "how components are stored", .suits_menu = true},
    {"script-mode", "naive|hoisted|incremental", CHOICE, AT(script_mode), "how triggers are evaluated",
     .suits_menu = true},

    {"look", "X Y", LOOK, AT(look), "the tile at the centre", .heading = "The picture"},
    {"zoom", "Z", ZOOM, AT(zoom), "0.125 to 2"},
    {"reveal", NULL, SWITCH, AT(reveal), "no fog"},
    {"select-army", NULL, SWITCH, AT(select_army), "begin with the whole army selected; for a watcher, every army"},
    {"overlay", "none|nav|profiler|inspector", CHOICE, AT(overlay), "start with what F2, F3 or F4 shows"},
    {"screen", SCREENS, CHOICE, AT(screen), "open a page of the menus, such as setup, settings or graphs"},
    {"windowed", NULL, SWITCH, AT(windowed), "a window, not the whole screen", .suits_menu = true},
    {"resolution", "WxH", RESOLUTION, AT(resolution), "a window of this size", .suits_menu = true},
    {"no-vsync", NULL, SWITCH, AT(no_vsync), "do not wait for the display", .suits_menu = true},
    {"mute", NULL, SWITCH, AT(mute), "no sound", .suits_menu = true},
    {"renderer", "auto|software|gpu", CHOICE, AT(renderer), "auto takes a GPU only if it is a real one",
     .suits_menu = true},
    {"simd", "auto|scalar|sse2|avx2|neon", CHOICE, AT(simd), "the software renderer's kernels", .suits_menu = true},

    {"screenshot", "FILE.png", TEXT, AT(screenshot), "write the last frame; needs no display", .heading = "Reports"},
    {"fps", NULL, SWITCH, AT(fps), "show the frame rate", .suits_menu = true},
    {"perf", NULL, SWITCH, AT(perf), "print where the time goes, two lines a second", .suits_menu = true},
    {"trace", "FILE.json", TEXT, AT(trace), "write a Chrome trace", .suits_menu = true},
    {"spike", "MS", SPIKE, AT(spike), "write a trace of the frames round any that is slower", .suits_menu = true},
    {"spike-folder", "DIR", TEXT, AT(spike_folder), "for those traces, in place of this one", .suits_menu = true},
    {"json", NULL, SWITCH, AT(json), "end with a summary, as one line of JSON", .suits_menu = true},
    {"dump", "FILE.json", TEXT, AT(dump), "write every unit and building at the end", .suits_menu = true},
    {"help", NULL, SWITCH, AT(help), "print this"},
    {"version", NULL, SWITCH, AT(version), "print the version"},
};

// getopt_long returns this plus the flag's place in the table.
enum { FIRST_FLAG = 256 };

void options_print_help(FILE *file)
{
    fputs("Usage: fyrd [FLAGS]\n"
          "       fyrd map export FILE.png [FLAGS]\n"
          "       fyrd map legend\n"
          "       fyrd script check [--syntax-only] [--json] [--mod DIR] FILE|DIR...\n"
          "       fyrd script explain [--mod DIR] FILE\n"
          "       fyrd trace compare [--top N] [--per POINT] [--json] A.json B.json\n"
          "With no flags, it opens the menu. A flag that describes a match starts it.\n",
          file);
    for (const struct flag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
        if (flag->heading)
            fprintf(file, "\n%s\n", flag->heading);
        const char *value = flag->value == SCREENS ? "PAGE" : flag->value ? flag->value : "";
        int width = fprintf(file, "  --%s%s%s", flag->name, *value ? " " : "", value);
        fprintf(file, "%s%*s%s", width > 25 ? "\n" : "", width > 25 ? 27 : 27 - width, "", flag->help);
        if (flag->kind == WHOLE && flag->most < 1000000)
            fprintf(file, ": %" PRId64 " to %" PRId64, flag->least, flag->most);
        fputc('\n', file);
    }
    fputs("\nExit status: 0 done, 1 bad input or a failure, 2 bad usage.\n", file);
}

// Reads the digits at `*text`, and moves past them.
static bool read_digits(const char **text, uint64_t *value)
{
    if (**text < '0' || **text > '9')
        return false;
    char *end;
    errno = 0;
    *value = strtoull(*text, &end, 10);
    *text = end;
    return errno == 0;
}

static bool read_whole(const char **text, int64_t least, int64_t most, int64_t *value)
{
    uint64_t digits;
    if (!read_digits(text, &digits) || digits < (uint64_t)least || digits > (uint64_t)most)
        return false;
    *value = (int64_t)digits;
    return true;
}

static bool read_fixed(const char *text, int64_t least, int64_t most, int64_t *value)
{
    char *end;
    double scaled = strtod(text, &end) * FIXED_ONE;
    if (end == text || text[strspn(text, "0123456789.")] || *end || scaled < (double)least || scaled > (double)most)
        return false;
    *value = (int64_t)(scaled + 0.5);
    return true;
}

static bool read_choice(const char *text, const char *choices, int64_t *value)
{
    for (*value = 0; *choices; ++*value) {
        size_t length = strcspn(choices, "|");
        if (length == strlen(text) && strncmp(choices, text, length) == 0)
            return true;
        choices += length + (choices[length] == '|');
    }
    return false;
}

static bool read_resolution(const char *text, int64_t size[2])
{
    return read_whole(&text, WINDOW_MIN_WIDTH, DRAW_MAX_SIDE, &size[0]) && (*text == 'x' || *text == 'X') && *++text &&
           read_whole(&text, WINDOW_MIN_HEIGHT, DRAW_MAX_SIDE, &size[1]) && !*text;
}

static bool read_seat(struct seat_terms *seat, enum flag_kind kind, const char *word)
{
    int64_t number = 0;
    bool is_read = true;
    if (kind == PEOPLES) {
        snprintf(seat->people, sizeof seat->people, "%s", strcmp(word, "any") == 0 ? "" : word);
    } else if (kind == TEAMS) {
        is_read = read_whole(&word, 1, MAX_SEATS, &number) && !*word;
        seat->team = (uint8_t)number;
    } else {
        number = data_names_find((struct data_names)DATA_NAMES(difficulty_names), word);
        is_read = number >= 0;
        seat->difficulty = (uint8_t)number;
    }
    return is_read;
}

// The last in the list goes for the remaining seats too.
static bool read_seats(struct options *options, enum flag_kind kind, const char *text)
{
    char word[sizeof options->terms.seats[0].people];
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        size_t length = strcspn(text, ",");
        snprintf(word, sizeof word, "%.*s", (int)length, text);
        if (!length || length >= sizeof word || *word == '-' || !read_seat(&options->terms.seats[seat], kind, word))
            return false;
        if (!text[length])
            continue;
        text += length + 1;
        options->seats_listed = max_u32(options->seats_listed, seat + 2);
    }
    return options->seats_listed <= MAX_SEATS;
}

// `second` is the argument after `text`, or "".
static bool read_value(struct options *options, const struct flag *flag, const char *text, const char *second)
{
    void *member = (char *)options + flag->offset;
    int64_t *number = member;
    switch (flag->kind) {
    case SWITCH:
        *(bool *)member = true;
        return true;
    case TEXT:
        *(const char **)member = text;
        return *text && strncmp(text, "--", 2) != 0;
    case WHOLE:
        return read_whole(&text, flag->least, flag->most, number) && !*text;
    case CHOICE:
        return read_choice(text, flag->value, number);
    case SEED:
        return read_digits(&text, member) && !*text;
    case MOD:
        if (options->mod_count == MAX_MODS)
            return false;
        options->mods[options->mod_count++] = text;
        return *text && strncmp(text, "--", 2) != 0;
    case SPEED:
        return read_fixed(text, FIXED_ONE, 2 * FIXED_ONE, number) && *number % FIXED_HALF == 0;
    case ZOOM:
        return read_fixed(text, DRAW_MIN_ZOOM, DRAW_MAX_ZOOM, number);
    case SPIKE:
        return read_fixed(text, FIXED_ONE / 1000, 10000 * FIXED_ONE, number);
    case LOOK:
        return read_fixed(text, 0, fixed_from_int(MAP_MAX_SIDE), &number[0]) &&
               read_fixed(second, 0, fixed_from_int(MAP_MAX_SIDE), &number[1]);
    case RESOLUTION:
        return read_resolution(text, number);
    case DIFFICULTIES:
    case PEOPLES:
    case TEAMS:
        return read_seats(options, flag->kind, text);
    }
    return false;
}

// `text` is NULL if the flag came last.
static bool refuse_value(const struct flag *flag, const char *text, const char *second, fyrd_error *error)
{
    char takes[256];
    if (flag->kind == WHOLE)
        snprintf(takes, sizeof takes, "a whole number from %" PRId64 " to %" PRId64, flag->least, flag->most);
    else if (flag->kind == SEED)
        snprintf(takes, sizeof takes, "a whole number from 0 to %" PRIu64, UINT64_MAX);
    else if (flag->kind == ZOOM)
        snprintf(takes, sizeof takes, "a number from %s", flag->help);
    else if (flag->kind == SPIKE)
        snprintf(takes, sizeof takes, "milliseconds, from 0.001 to 10000");
    else if (flag->kind == LOOK)
        snprintf(takes, sizeof takes, "the X and Y of a tile on the map, as in --look 20 35");
    else if (flag->kind == MOD)
        snprintf(takes, sizeof takes, "a folder (%d at most)", MAX_MODS);
    else if (flag->kind >= DIFFICULTIES && flag->kind <= TEAMS)
        snprintf(takes, sizeof takes, "%s, or up to %d of them with commas between",
                 flag->kind == TEAMS     ? "a team from 1 to 8"
                 : flag->kind == PEOPLES ? "a people"
                                         : "easy, normal or hard",
                 MAX_SEATS);
    else if (flag->kind == RESOLUTION)
        snprintf(takes, sizeof takes, "a size from %dx%d to %dx%d", WINDOW_MIN_WIDTH, WINDOW_MIN_HEIGHT, DRAW_MAX_SIDE,
                 DRAW_MAX_SIDE);
    else
        snprintf(takes, sizeof takes, "%s%s", flag->kind == TEXT && *flag->value != '[' ? "a " : "", flag->value);
    if (!text)
        return error_set(error, FYRD_ERROR_INVALID, "--%s needs %s", flag->name, takes);
    bool has_two = flag->kind == LOOK && *second;
    return error_set(error, FYRD_ERROR_INVALID, "--%s takes %s, not '%.80s%s%.80s'", flag->name, takes, text,
                     has_two ? " " : "", has_two ? second : "");
}

static bool refuse_flag(const char *argument, fyrd_error *error)
{
    const char *start = argument + strspn(argument, "-");
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    const char *nearest = data_names_nearest((struct data_names)DATA_NAMES_IN(flags, COUNT_OF(flags), name), name);
    if (nearest)
        return error_set(error, FYRD_ERROR_INVALID, "unknown flag '%.80s'; did you mean '--%s'?", argument, nearest);
    return error_set(error, FYRD_ERROR_INVALID, "unknown flag '%.80s'; fyrd --help lists the flags", argument);
}

static void note_given(struct options *options, const char *name)
{
    _Static_assert(COUNT_OF(flags) <= MOST_FLAGS, "no room to note every flag");
    for (uint32_t i = 0; i < options->given_count; i++)
        if (options->given[i] == name)
            return;
    options->given[options->given_count++] = name;
}

// `found` is what getopt_long made of `argument`.
static bool take_flag(struct options *options, int found, const char *argument, int count, char **arguments,
                      fyrd_error *error)
{
    if (found == 'h')
        return options->help = true;
    int index = (found >= FIRST_FLAG ? found : optopt) - FIRST_FLAG;
    // An abbreviation would stop working when a new flag began the same way, so none is taken.
    if (index < 0 || strcspn(argument + 2, "=") != strlen(flags[index].name))
        return refuse_flag(argument, error);
    const struct flag *flag = &flags[index];
    note_given(options, flag->name);
    options->opens_menu &= flag->suits_menu;
    if (found == '?')
        return error_set(error, FYRD_ERROR_INVALID, "--%s takes no value", flag->name);
    if (found == ':')
        return refuse_value(flag, NULL, "", error);
    const char *text = optarg ? optarg : "";
    const char *second = flag->kind == LOOK && optind < count ? arguments[optind++] : "";
    return read_value(options, flag, text, second) || refuse_value(flag, text, second, error);
}

static bool check_for_this_machine(const struct options *options, fyrd_error *error)
{
    fyrd_error cause;
    const char *address = options->host ? options->host : options->join;
    if (address && !endpoint_read(&(struct endpoint){0}, address, options->host != NULL, &cause))
        return error_set(error, cause.code, "%s: %s", options->host ? "--host" : "--join", cause.message);
    if (!simd_is_available((enum simd)options->simd))
        return error_set(error, FYRD_ERROR_INVALID, "--simd %s cannot run on this CPU; use --simd auto",
                         simd_name((enum simd)options->simd));
    return true;
}

static void set_defaults(struct options *options)
{
    *options = (struct options){.seed = 1,
                                .speed = FIXED_ONE,
                                .zoom = FIXED_ONE,
                                .look = {NOT_GIVEN, NOT_GIVEN},
                                .script_mode = NOT_GIVEN,
                                .opens_menu = true};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (flags[i].kind == WHOLE)
            *(int64_t *)((char *)options + flags[i].offset) = NOT_GIVEN;
}

// Movies need pictures, so --headless only hides their window. A capture runs by ticks, however slowly.
static void settle_movies(struct options *options)
{
    options->unseen = options->headless && (options->movie || options->capture);
    options->headless &= !options->unseen;
    options->opens_menu |= options->movie != NULL;
    if (!options->capture)
        return;
    int64_t ticks = options->ticks_per_frame;
    options->capture_ticks = ticks >= 1 && ticks <= CAPTURE_MOST_TICKS ? (uint32_t)ticks : CAPTURE_USUAL_TICKS;
    if (ticks == NOT_GIVEN)
        options->ticks_per_frame = CAPTURE_USUAL_TICKS * options->speed / FIXED_ONE;
    // Reading pixels back from a GPU is slow, and allocates.
    if (options->renderer == RENDERER_AUTO)
        options->renderer = RENDERER_SOFTWARE;
}

bool options_parse(struct options *options, int count, char **arguments, fyrd_error *error)
{
    struct option known[COUNT_OF(flags) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        known[i] =
            (struct option){flags[i].name, flags[i].value ? required_argument : no_argument, NULL, FIRST_FLAG + (int)i};
    set_defaults(options);
    optind = 0;
    for (int at = 1, found; (found = getopt_long(count, arguments, "+:h", known, NULL)) != -1; at = optind)
        if (!take_flag(options, found, arguments[at], count, arguments, error))
            return false;
    if (options->help || options->version)
        return true;
    if (optind < count)
        return error_set(error, FYRD_ERROR_INVALID, "unexpected argument '%.80s'; fyrd --help lists the flags",
                         arguments[optind]);
    settle_movies(options);
    if (options->screenshot && !options->headless && !options->unseen && !options->capture &&
        options->frames == NOT_GIVEN && options->ticks == NOT_GIVEN)
        options->frames = 1;
    if (options->screen != PAGE_NONE)
        options->opens_menu = !page_needs_match((enum page)options->screen);
    return clashes_check(options, error) && check_for_this_machine(options, error);
}
