// Tooltips: a block's conditions as they were written, and which of them hold.
#include <string.h>

#include "engine/script/arithmetic.h"
#include "engine/script/evaluate.h"

struct tooltip {
    struct evaluator evaluator;
    fyrd_script_condition *conditions, overflow;
    uint32_t count, capacity;
};

// The trees as written have no memos, so evaluating them keeps nothing.
static void begin(struct tooltip *tooltip, const fyrd_script *script, fyrd_script_condition *conditions,
                  uint32_t capacity)
{
    *tooltip = (struct tooltip){.conditions = conditions, .capacity = capacity};
    evaluator_begin(&tooltip->evaluator, script);
    tooltip->evaluator.profiler = NULL;
    tooltip->evaluator.audits = false;
}

static fyrd_script_condition *add_row(struct tooltip *tooltip, const struct origin *origin, uint32_t depth, bool holds)
{
    fyrd_script_condition *row =
        tooltip->count < tooltip->capacity ? &tooltip->conditions[tooltip->count] : &tooltip->overflow;
    tooltip->count++;
    *row = (fyrd_script_condition){
        .text = origin->text, .file = origin->file, .line = origin->line, .depth = depth, .holds = holds};
    return row;
}

// Evaluates without leaving a trace in the temporaries.
static bool peek(struct evaluator *evaluator, const struct node *node)
{
    int64_t saved[MAX_TEMPORARIES];
    memcpy(saved, evaluator->temporaries, sizeof saved);
    bool holds = evaluate(evaluator, node);
    memcpy(evaluator->temporaries, saved, sizeof saved);
    return holds;
}

static void describe(struct tooltip *tooltip, const struct node *node, fyrd_script_condition *row, uint32_t depth);

static void describe_inside(struct tooltip *tooltip, const struct node *node, fyrd_script_condition *row,
                            uint32_t depth)
{
    struct evaluator *evaluator = &tooltip->evaluator;
    if (node->kind == NODE_COMPARE || node->kind == NODE_ANY) {
        row->has_amount = true;
        row->amount = node->kind == NODE_COMPARE
                          ? evaluate_number(evaluator, node->operands)
                          : number_from_host((int64_t)loop_count(evaluator, node, UINT64_MAX), 1);
        return;
    }
    if (node->kind == NODE_IF) {
        for (const struct node *limit = node->first; limit; limit = limit->next->next) {
            bool applies = peek(evaluator, limit);
            describe(tooltip, limit, row, depth);
            if (applies) {
                describe(tooltip, limit->next, row, depth);
                return;
            }
        }
        return;
    }
    if (node->kind == NODE_TEMPORARIES)
        memset(evaluator->temporaries, 0, sizeof evaluator->temporaries);
    if ((node->kind == NODE_LET && !evaluate_let(evaluator, node)) ||
        (node->kind == NODE_GUARD && !evaluator->slots[node->subject]))
        return;
    for (const struct node *child = node->first; child; child = child->next)
        describe(tooltip, child, row, depth);
}

// `row` is the one that the node belongs to, if it has none of its own.
static void describe(struct tooltip *tooltip, const struct node *node, fyrd_script_condition *row, uint32_t depth)
{
    if (!node)
        return;
    struct evaluator *evaluator = &tooltip->evaluator;
    if (node->heading)
        row = add_row(tooltip, node->heading, depth++, peek(evaluator, node));

    // Looking at every child must not change what the conditions after this one see.
    int64_t before[MAX_TEMPORARIES];
    memcpy(before, evaluator->temporaries, sizeof before);
    if (!node->hides_children)
        describe_inside(tooltip, node, row, depth);
    memcpy(evaluator->temporaries, before, sizeof before);
    if (node->written)
        evaluate(evaluator, node);
}

uint32_t fyrd_script_tooltip(const fyrd_script *script, fyrd_trigger trigger, fyrd_entity root, fyrd_entity from,
                             fyrd_script_condition *conditions, uint32_t capacity)
{
    const struct program *program = script_trigger(script, trigger);
    if (!program)
        return 0;
    struct tooltip tooltip;
    begin(&tooltip, script, conditions, capacity);
    if (evaluator_enter(&tooltip.evaluator, program->root_scope, root, program->from_scope, from))
        describe(&tooltip, program->code.written, &tooltip.overflow, 0);
    return tooltip.count;
}

uint32_t fyrd_decision_tooltip(const fyrd_script *script, fyrd_decision decision, fyrd_decision_stage stage,
                               fyrd_decision_pair pair, fyrd_script_condition *conditions, uint32_t capacity)
{
    const struct decision *found = script_decision(script, decision);
    if (!found)
        return 0;
    struct tooltip tooltip;
    begin(&tooltip, script, conditions, capacity);
    if (!evaluator_enter(&tooltip.evaluator, (uint8_t)found->info.scope, pair.root, decision_target_scope(found),
                         pair.target) ||
        (found->targets && !tooltip.evaluator.slots[FROM_SLOT]))
        return 0;
    if (stage == FYRD_DECISION_SHOWN) {
        if (found->allowance)
            add_row(&tooltip, found->allowed.written->origin, 0, decision_is_allowed(script, found, pair.root));
        describe(&tooltip, found->root_trigger, &tooltip.overflow, 0);
        describe(&tooltip, found->shown, &tooltip.overflow, 0);
        return tooltip.count;
    }
    describe(&tooltip, found->available, &tooltip.overflow, 0);
    for (uint32_t i = 0, place = tooltip.count - found->price_count; i < found->price_count && place < capacity;
         i++, place++) {
        conditions[place].is_price = true;
        conditions[place].currency = found->prices[i].currency;
        conditions[place].price = found->prices[i].amount;
    }
    if (found->cooldown_end) {
        int64_t left =
            decision_cooldown_left(script, found, (fyrd_decision_pair){pair.root, tooltip.evaluator.slots[FROM_SLOT]});
        fyrd_script_condition *row = add_row(&tooltip, found->cooldown_origin, 0, left == 0);
        row->has_amount = row->is_cooldown = true;
        row->amount = number_from_host(left, script->def.time_scale);
    }
    return tooltip.count;
}
