// Writes docs/script-reference.md from the game's registrations.
#include "reference.h"

#include <string.h>

#include "game/sim/vocabulary.h"

static const char *const lexicon_names[LEXICON_COUNT] = {
    [LEXICON_TYPE] = "TYPE",          [LEXICON_MOVING_TYPE] = "TYPE",    [LEXICON_GROUP] = "GROUP",
    [LEXICON_RESERVE] = "RESERVE",    [LEXICON_OBJECTIVE] = "OBJECTIVE", [LEXICON_TECHNOLOGY] = "TECHNOLOGY",
    [LEXICON_TIMED_EFFECT] = "EFFECT"};

// Names with spaces between, as a cell of a table.
static void write_names(FILE *file, const char *names, const char *none)
{
    for (const char *at = names ? names : none; *at; at++)
        if (*at == ' ')
            fputs(", ", file);
        else
            fputc(*at, file);
    fputs(" | ", file);
}

static void write_value(FILE *file, const fyrd_script_parameter *parameter)
{
    long long scale = parameter->scale ? parameter->scale : 1;
    if (parameter->type == FYRD_SCRIPT_NUMBER)
        fprintf(file, "%lld..%lld", parameter->min / scale, parameter->max / scale);
    else if (parameter->type == FYRD_SCRIPT_ENTITY)
        fputs(strcmp(parameter->scope, "player") == 0 ? "PLAYER" : "AREA", file);
    else if (parameter->type != FYRD_SCRIPT_WORD)
        fputs(parameter->type == FYRD_SCRIPT_TEXT ? "\"TEXT\"" : "yes/no", file);
    else if (!parameter->words)
        fputs(lexicon_names[parameter->word_count], file);
    for (uint32_t i = 0; parameter->words && i < parameter->word_count; i++)
        fprintf(file, "%s%s", i ? "/" : "", parameter->words[i]);
}

static void write_usage(FILE *file, const fyrd_script_primitive_def *def)
{
    const fyrd_script_parameter *parameters = def->parameters;
    fprintf(file, "| `%s ", def->name);
    if (!parameters[0].type) {
        fputs(def->measure ? "> N" : "= yes", file);
    } else if (!parameters[1].type && !def->measure) {
        fputs("= ", file);
        write_value(file, &parameters[0]);
    } else {
        fputs("= {", file);
        for (uint32_t i = 0; i < FYRD_SCRIPT_MAX_PARAMETERS && parameters[i].type; i++) {
            fprintf(file, " %s%s = ", parameters[i].optional ? "[" : "", parameters[i].name);
            write_value(file, &parameters[i]);
            fputs(parameters[i].optional ? "]" : "", file);
        }
        fputs(def->measure ? " value > N }" : " }", file);
    }
    fputs("` | ", file);
    write_names(file, def->scope, "any");
}

static void write_defaults(FILE *file, const fyrd_script_primitive_def *def)
{
    for (const fyrd_script_parameter *at = def->parameters; at < def->parameters + FYRD_SCRIPT_MAX_PARAMETERS; at++)
        if (at->optional && at->words)
            fprintf(file, " `%s` is `%s` unless given.", at->name, at->words[at->fallback]);
        else if (at->optional && at->type == FYRD_SCRIPT_NUMBER)
            fprintf(file, " `%s` is %lld unless given.", at->name, (long long)at->fallback);
}

static void write_structure(FILE *file, const fyrd_script_def *def)
{
    fputs("\n## Scopes\n\n| Scope | Is |\n|---|---|\n", file);
    for (uint32_t i = 0; i < def->scope_count; i++)
        fprintf(file, "| `%s` | %s |\n", def->scopes[i].name, def->scopes[i].description);
    fputs("\n## Links\n\n| Link | From | To | Leads to |\n|---|---|---|---|\n", file);
    for (const fyrd_script_link_def *link = def->links; link < def->links + def->link_count; link++)
        fprintf(file, "| `%s` | %s | %s | %s |\n", link->name, link->scope, link->to, link->description);
    fputs("\n## Lists\n\nThe list `unit` gives the conditions `any_unit` and `all_unit`, the effects `every_unit` and "
          "`random_unit`, and\na decision's `targets = unit`.\n\n| List | In | Of | Holds |\n|---|---|---|---|\n",
          file);
    for (const fyrd_script_list_def *list = def->lists; list < def->lists + def->list_count; list++) {
        fprintf(file, "| `%s` | %s | %s | %s", list->name, list->scope ? list->scope : "any", list->of,
                list->description);
        if (list->each_near)
            fprintf(file, " With `radius`, up to %d, those near this unit, building or area.", MAX_SCRIPT_RADIUS);
        fputs(" |\n", file);
    }
    fprintf(
        file,
        "\nA loop over `unit` or `building` inside another needs a `radius`, which is measured between middles. "
        "Where more\nthan %d units stand on one tile, a radius finds %d of them. It may miss the units that an effect "
        "raises until\nthat effect has ended.\n",
        GRID_CROWDED, GRID_CROWDED);
}

static void write_primitives(FILE *file, bool effects)
{
    const struct primitives *const tables[] = {&story_conditions, &story_effects, &story_economy};
    for (size_t table = 0; table < COUNT_OF(tables); table++) {
        for (uint32_t i = 0; i < tables[table]->count; i++) {
            const fyrd_script_primitive_def *def = &tables[table]->defs[i];
            if ((def->apply != NULL) != effects)
                continue;
            write_usage(file, def);
            if (!effects)
                write_names(file, def->reads.subject, "nothing");
            fputs(def->description, file);
            write_defaults(file, def);
            fputs(" |\n", file);
        }
    }
}

void reference_write(FILE *file)
{
    fputs("# Script reference\n\n"
          "The game's own conditions and effects. [Script](script.md) has the language, with its flags, variables and "
          "chance, and\n[Scenarios](scenarios.md) says where script goes. Times are in seconds, and distances in "
          "tiles. Keys in `[ ]` may be\nleft out; where all but the first may, `name = value` gives the first.\n\n"
          "This page is generated from the game's registrations: `build-test/tests/test_story --write-reference`.\n",
          file);
    write_structure(file, &story_vocabulary);
    fputs("\n## Conditions\n\nA result is kept until something that it reads changes. One that reads `clock`, "
          "`movement` or `work` is never kept.\nA script that sets a variable named `food`, `age` or another of the "
          "economy's quantities means that variable by\nthe name.\n\n| Condition | In | Reads | Meaning "
          "|\n|---|---|---|---|\n",
          file);
    write_primitives(file, false);
    fputs("\n## Effects\n\n| Effect | In | Does |\n|---|---|---|\n", file);
    write_primitives(file, true);
}
