// Flags that exclude, need or overrule others.
#include "app/clashes.h"

#include <string.h>

#include "engine/core/error.h"
#include "engine/core/files.h"

#define ECONOMY "population age resources victory"
#define DESCRIPTION "map size players people teams units " ECONOMY
#define WHOLE_MATCH "scenario stress difficulty " DESCRIPTION

// The lists are names with spaces between.
struct rule {
    const char *flags, *others, *why;
};

static const struct rule exclusions[] = {
    {"replay " WHOLE_MATCH, "load", "a save brings its own match"},
    {"ai-only " WHOLE_MATCH, "replay", "a replay brings its own match"},
    {"host load replay ai-only " WHOLE_MATCH, "join", "the host chooses the match"},
    {"replay", "host", "host a save, with --load"},
    {"watch", "host join", "a shared match cannot begin again"},
    {"load replay save record host join " WHOLE_MATCH, "movie",
     "it plays no match; to put a movie before one, set 'movie' in a scenario"},
    {"stress", "scenario", "they are different matches"},
    {DESCRIPTION, "scenario", "set that in the scenario's file"},
};

static const struct rule needs[] = {
    {"seek", "replay", "--replay"},
    {"humans", "host", "--host"},
    {"name password real-time", "host join", "--host or --join"},
    {"spike-folder", "spike", "--spike"},
};

// They do no harm, and a script may give one set of flags to several kinds of match.
static const struct rule overrulings[] = {
    {"map size players difficulty people teams " ECONOMY, "stress", "it has its own map and armies"},
    {ECONOMY, "units", "a battle has no economy"},
    {"seed", "load replay join", "the match already has one"},
};

static bool is_listed(const char *list, const char *name)
{
    for (size_t length; *list; list += length + (list[length] == ' ')) {
        length = strcspn(list, " ");
        if (length == strlen(name) && strncmp(list, name, length) == 0)
            return true;
    }
    return false;
}

static const char *first_given(const struct options *options, const char *list)
{
    for (uint32_t i = 0; i < options->given_count; i++)
        if (is_listed(list, options->given[i]))
            return options->given[i];
    return NULL;
}

static bool check_rules(const struct options *options, fyrd_error *error)
{
    for (const struct rule *rule = exclusions; rule < exclusions + COUNT_OF(exclusions); rule++) {
        const char *flag = first_given(options, rule->flags), *other = first_given(options, rule->others);
        if (flag && other)
            return error_set(error, FYRD_ERROR_INVALID, "--%s cannot go with --%s: %s", flag, other, rule->why);
    }
    for (const struct rule *rule = needs; rule < needs + COUNT_OF(needs); rule++) {
        const char *flag = first_given(options, rule->flags);
        if (flag && !first_given(options, rule->others))
            return error_set(error, FYRD_ERROR_INVALID, "--%s needs %s", flag, rule->why);
    }
    return true;
}

static bool has_one_team(const struct options *options)
{
    for (uint32_t seat = 1; seat < MAX_SEATS; seat++)
        if (options->terms.seats[seat].team != options->terms.seats[0].team)
            return false;
    return options->terms.seats[0].team != 0;
}

static bool check_values(const struct options *options, fyrd_error *error)
{
    int32_t seats = max_i32(max_i32((int32_t)options->players, (int32_t)options->humans), 2);
    const struct {
        bool found;
        const char *message;
    } clashes[] = {
        {options->players != NOT_GIVEN && options->humans > options->players,
         "--humans is more than --players; give more --players, or fewer --humans"},
        {!options->scenario && !options->stress && (int32_t)options->seats_listed > seats,
         "--difficulty, --people or --teams lists more seats than the match has; give --players too"},
        {!options->stress && has_one_team(options),
         "--teams leaves nobody to fight; give two teams or more, as in --teams 1,2"},
        {options->headless && options->frames != NOT_GIVEN, "--headless draws no --frames; stop it with --ticks"},
        {options->headless && options->overlay > OVERLAY_NAV,
         "--headless has no frames for this --overlay; use --frames, which needs no display either"},
        {options->ticks_per_frame == 0 && options->ticks > 0 && options->frames == NOT_GIVEN && !options->headless,
         "--ticks is never reached with --ticks-per-frame 0; stop it with --frames"},
    };
    for (size_t i = 0; i < COUNT_OF(clashes); i++)
        if (clashes[i].found)
            return error_set(error, FYRD_ERROR_INVALID, "%s", clashes[i].message);
    return true;
}

// A save may take the place of the one that it was loaded from.
static bool check_files(const struct options *options, fyrd_error *error)
{
    enum { WRITTEN = 6 }; // the first so many, from the save on; the next is the one that is loaded
    const char *const files[][2] = {
        {"save", options->save},         {"record", options->record},   {"dump", options->dump},
        {"trace", options->trace},       {"capture", options->capture}, {"screenshot", options->screenshot},
        {"load", options->load},         {"replay", options->replay},   {"movie", options->movie},
        {"scenario", options->scenario}, {"map", options->map}};
    for (size_t i = 0; i < WRITTEN; i++)
        for (size_t other = i + 1; other < COUNT_OF(files) && files[i][1]; other++)
            if (files[other][1] && !(i == 0 && other == WRITTEN) && files_are_one(files[i][1], files[other][1]))
                return error_set(error, FYRD_ERROR_INVALID,
                                 "--%s would write over the file of --%s, '%.200s'; name another", files[i][0],
                                 files[other][0], files[other][1]);
    return true;
}

bool clashes_check(const struct options *options, fyrd_error *error)
{
    return check_rules(options, error) && check_values(options, error) && check_files(options, error);
}

void clashes_print_ignored(const struct options *options, FILE *file)
{
    for (uint32_t i = 0; i < options->given_count; i++)
        for (const struct rule *rule = overrulings; rule < overrulings + COUNT_OF(overrulings); rule++) {
            const char *other = first_given(options, rule->others);
            if (other && is_listed(rule->flags, options->given[i])) {
                fprintf(file, "fyrd: warning: --%s does nothing with --%s: %s\n", options->given[i], other, rule->why);
                break;
            }
        }
}
