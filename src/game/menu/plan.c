// From a plan to the set-up of a world.
#include "game/menu/plan.h"

struct setup_def plan_setup_def(const struct match_plan *plan, const struct data_sources *sources)
{
    bool is_scenario = plan->kind == MATCH_SCENARIO || plan->kind == MATCH_BACKDROP;
    // The backdrop does without mods, which may have removed what stands in it.
    return (struct setup_def){.data_folder = sources->base,
                              .mods = sources->mods,
                              .mod_count = plan->kind == MATCH_BACKDROP ? 0 : sources->mod_count,
                              .scenario = is_scenario ? plan->path : NULL,
                              .stress = plan->kind == MATCH_STRESS,
                              .battle = plan->kind == MATCH_BATTLE,
                              .terms = plan->terms,
                              .map = !is_scenario && plan->path[0] ? plan->path : NULL,
                              .side = plan->side,
                              .players = plan->players,
                              .units = plan->units,
                              .seed = plan->seed,
                              .ai_only = plan->ai_only};
}
