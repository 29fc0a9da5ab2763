// Decisions: their blocks, cost, cooldown and weight.
#include <string.h>

#include "engine/script/arithmetic.h"
#include "engine/script/compiler.h"
#include "engine/script/schema.h"

struct written_decision {
    const struct data_node *allowed, *target_root_trigger, *target_trigger, *visible, *available, *complete_effect;
    const struct data_node *ai_will_do, *targets, *cost, *cooldown, *scope;
    const char *title, *description, *icon;
};

// The first ones mark an entry as a decision.
enum { TELLING_FIELDS = 10 };
static const struct data_field fields[] = {
    {DATA_MEMBER(struct written_decision, allowed), DATA_NODE},
    {DATA_MEMBER(struct written_decision, target_root_trigger), DATA_NODE},
    {DATA_MEMBER(struct written_decision, target_trigger), DATA_NODE},
    {DATA_MEMBER(struct written_decision, visible), DATA_NODE},
    {DATA_MEMBER(struct written_decision, available), DATA_NODE},
    {DATA_MEMBER(struct written_decision, complete_effect), DATA_NODE},
    {DATA_MEMBER(struct written_decision, ai_will_do), DATA_NODE},
    {DATA_MEMBER(struct written_decision, targets), DATA_NODE},
    {DATA_MEMBER(struct written_decision, cost), DATA_NODE},
    {DATA_MEMBER(struct written_decision, cooldown), DATA_NODE},
    {DATA_MEMBER(struct written_decision, scope), DATA_NODE},
    {DATA_MEMBER(struct written_decision, title), DATA_STRING},
    {DATA_MEMBER(struct written_decision, description), DATA_STRING},
    {DATA_MEMBER(struct written_decision, icon), DATA_STRING},
};

bool is_decision(const struct data_node *entry)
{
    DATA_EACH(item, entry)
        if (item->relation == DATA_ASSIGN &&
            data_names_find((struct data_names)DATA_NAMES_IN(fields, TELLING_FIELDS, key), item->key) >= 0)
            return true;
    return false;
}

// Targets ------------------------------------------------------------------------------------------------------------

// The list that is named; or else the first of the root's own kind, best of all one that leaves the root out.
static const struct binding *choose_list(struct compiler *compiler, const struct written_decision *written,
                                         uint8_t scope)
{
    const fyrd_script *script = compiler->script;
    const struct binding *chosen = NULL;
    const char *name = NULL;
    if (written->targets && !data_read_string(compiler->reader, written->targets, &name))
        return NULL;
    struct name_guess guess = {.word = name};
    for (const struct binding *list = script->host.lists; list < script->host.lists + script->def.list_count; list++) {
        if (name && (list->scope == NO_SCOPE || list->scope == scope)) {
            name_guess_offer(&guess, list->name);
            chosen = data_same(list->name, name) ? list : chosen;
        } else if (!name && list->scope == NO_SCOPE && list->result_scope == scope &&
                   (!chosen || list->others > chosen->others)) {
            chosen = list;
        }
    }
    if (!chosen && name)
        compiler_report_unknown(compiler, written->targets, true, "list", &guess);
    else if (!chosen)
        data_error(compiler->reader, written->target_trigger,
                   "it is not clear what the targets are; add 'targets = <list>'");
    return chosen;
}

// Returns FROM's scope.
static uint8_t compile_targets(struct compiler *compiler, const struct written_decision *written,
                               struct decision *decision)
{
    if (!written->targets && !written->target_trigger)
        return NO_SCOPE;
    const struct binding *list = choose_list(compiler, written, (uint8_t)decision->info.scope);
    struct node *loop = list ? compile_list(compiler, list, decision->origin) : NULL;
    if (!loop)
        return ANY_SCOPE;
    loop->slot = FROM_SLOT;
    decision->targets = loop;
    decision->info.has_target = true;
    decision->info.target_scope = list->result_scope;
    return list->result_scope;
}

// Cost ---------------------------------------------------------------------------------------------------------------

// What `item` is paid in: what its key names, or for a bare `cost = 50` the first thing that can be spent.
static const struct binding *find_currency(struct compiler *compiler, const struct data_node *item, bool is_named)
{
    const fyrd_script_def *def = &compiler->script->def;
    struct name_guess guess = {.word = item->key};
    for (uint32_t i = 0; i < def->primitive_count; i++) {
        const char *name = def->primitives[i].name;
        const struct word *word = compiler_host_word(compiler, name, strlen(name), compiler->root.scope);
        bool fits = word->scope == NO_SCOPE || word->scope == compiler->root.scope;
        if (!def->primitives[i].spend || !fits || word->binding->primitive != &def->primitives[i])
            continue;
        if (!is_named || data_key_is(item, name))
            return word->binding;
        name_guess_offer(&guess, name);
    }
    if (is_named)
        compiler_report_unknown(compiler, item, false, "thing to pay in", &guess);
    else
        data_error(compiler->reader, item, "the scope has nothing to pay in");
    return NULL;
}

struct bill {
    struct node_list checks, payments;
    const struct binding *currencies[MOST_PRICES];
    int64_t amounts[MOST_PRICES];
    uint32_t count;
};

static void add_price(struct compiler *compiler, struct bill *bill, const struct data_node *item, bool is_named)
{
    const struct binding *currency = find_currency(compiler, item, is_named);
    int64_t scale = currency ? number_scale(currency->primitive->scale) : 1, amount = 0;
    if (!currency || !compiler_read_equality(compiler, item, NULL) ||
        !data_read_scaled(compiler->reader, item, scale, 0, number_to_host(INT64_MAX, scale) / 2, &amount))
        return;
    bool is_new = bill->count < MOST_PRICES;
    for (uint32_t i = 0; i < bill->count; i++)
        is_new &= bill->currencies[i] != currency;
    if (!is_new) {
        data_error(compiler->reader, item, "a cost names each thing once, and at most %d things", MOST_PRICES);
        return;
    }
    bill->amounts[bill->count] = number_from_host(amount, scale);
    bill->currencies[bill->count++] = currency;
    struct data_node condition = {.key = currency->name,
                                  .text = item->text,
                                  .offset = item->offset,
                                  .file = item->file,
                                  .relation = DATA_GREATER_EQUAL};
    const struct origin *origin = compiler_origin(compiler, &condition, NULL);
    struct node *held = compiler_finish(compiler, compile_bare_call(compiler, currency, &compiler->root, origin));
    struct wrap none;
    wrap_begin(compiler, &none);
    struct node *check = compile_comparison(compiler, &none, held, &condition, origin);
    struct node *payment = compile_bare_call(compiler, currency, &compiler->root, origin);
    if (!check || !payment)
        return;
    check->heading = origin;
    payment->kind = NODE_APPLY;
    payment->is_effect = true;
    payment->index = compiler->slot_count;
    payment->operands = compiler_constant(compiler, amount, origin);
    node_append(&bill->checks, check);
    node_append(&bill->payments, compiler_finish(compiler, payment));
}

static struct bill compile_cost(struct compiler *compiler, const struct data_node *cost)
{
    struct bill bill = {0};
    if (cost && cost->kind != DATA_BLOCK)
        add_price(compiler, &bill, cost, false);
    DATA_EACH(item, cost)
        add_price(compiler, &bill, item, true);
    return bill;
}

// Weight -------------------------------------------------------------------------------------------------------------

static const char *const weight_keys[] = {"base", "add", "factor", "modifier", NULL};
static const enum change weight_changes[] = {CHANGE_SET, CHANGE_ADD, CHANGE_MULTIPLY};
enum { MODIFIER_KEY = 3 };

static struct node *change_weight(struct compiler *compiler, enum change change, struct node *by)
{
    struct node *node = by ? compiler_node(compiler, NODE_CHANGE_TEMPORARY, by->origin) : NULL;
    if (node) {
        node->is_effect = true;
        node->index = WEIGHT_TEMPORARY;
        node->operation = (uint8_t)change;
        node->operands = by;
    }
    return compiler_finish(compiler, node);
}

static struct node *compile_step(struct compiler *compiler, const struct data_node *item, int32_t key)
{
    struct wrap wrap;
    wrap_begin(compiler, &wrap);
    struct node *by = compile_number(compiler, &wrap, item, compiler_origin(compiler, item, NULL));
    return wrap_close(compiler, &wrap, change_weight(compiler, weight_changes[key], by), true);
}

static struct node *compile_modifier(struct compiler *compiler, const struct data_node *block)
{
    static const char *const steps_keys[] = {"base", "add", "factor", NULL};
    if (!compiler_read_block(compiler, block))
        return NULL;
    const struct origin *origin = compiler_origin(compiler, block, block->key);
    struct node_list steps = {0}, parts = {0};
    DATA_EACH(item, block) {
        int32_t key = data_names_find((struct data_names)DATA_NAMES(steps_keys), item->key);
        if (key >= 0 && compiler_read_equality(compiler, item, NULL))
            node_append(&steps, compile_step(compiler, item, key));
    }
    node_append(&parts, compile_block(compiler, block, steps_keys, false, origin));
    node_append(&parts, compiler_parent(compiler, NODE_SEQUENCE, steps.first, origin));
    struct node *node = compiler_parent(compiler, NODE_IF, parts.first, origin);
    if (node)
        node->is_effect = true;
    return node;
}

// It is compiled as an effect on a temporary, which starts at 1.
static struct node *compile_weight(struct compiler *compiler, const struct data_node *block)
{
    if (!block || !compiler_read_block(compiler, block))
        return NULL;
    const struct origin *origin = compiler_origin(compiler, block, block->key);
    struct node_list steps = {0};
    node_append(&steps, change_weight(compiler, CHANGE_SET, compiler_constant(compiler, FYRD_SCRIPT_ONE, origin)));
    for (const struct data_node *item = block->first; item && compiler_within_limits(compiler, item);
         item = item->next) {
        int32_t key = data_read_key(compiler->reader, item, (struct data_names)DATA_NAMES(weight_keys));
        if (key >= 0)
            node_append(&steps,
                        key == MODIFIER_KEY ? compile_modifier(compiler, item) : compile_step(compiler, item, key));
    }
    return compiler_parent(compiler, NODE_SEQUENCE, steps.first, origin);
}

// The whole ----------------------------------------------------------------------------------------------------------

static void compile_cooldown(struct compiler *compiler, const struct data_node *item, struct decision *decision)
{
    const fyrd_script_def *def = &compiler->script->def;
    if (!data_read_scaled(compiler->reader, item, number_scale(def->time_scale), 0, INT64_MAX / 2,
                          &decision->cooldown) ||
        decision->cooldown == 0)
        return;
    if (!def->now)
        data_error(compiler->reader, item, "'cooldown' needs time, and this game gives script none");
    decision->cooldown_end =
        compiler_symbol(compiler, FYRD_SCRIPT_COOLDOWN, decision->info.name, strlen(decision->info.name));
    decision->cooldown_origin = compiler_origin(compiler, item, NULL);
    compiler->script->host.scopes[decision->info.scope].holds_values = true;
    compiler->script->host.scopes[decision->info.target_scope].holds_values |= decision->info.has_target;
}

static void begin_part(struct compiler *compiler, const struct decision *decision, uint8_t from_scope, bool is_effect)
{
    compiler_begin(compiler, (uint8_t)decision->info.scope, from_scope, false, is_effect);
    compiler->in_long_loop =
        from_scope != NO_SCOPE && !is_effect && decision->targets && decision->targets->binding->near;
}

static struct node *compile_part(struct compiler *compiler, const struct decision *decision,
                                 const struct data_node *block, uint8_t from_scope, bool is_effect)
{
    begin_part(compiler, decision, from_scope, is_effect);
    return block ? compile_whole(compiler, block, compiler_origin(compiler, block, block->key)) : NULL;
}

// The two, of which either may be NULL, as one.
static struct node *combine(struct compiler *compiler, enum node_kind kind, struct node *first, struct node *second)
{
    if (!first || !second)
        return first ? first : second;
    first->next = second;
    return compiler_parent(compiler, kind, first, first->origin);
}

static uint64_t cost_of(const struct node *node)
{
    return node ? node->cost : 0;
}

static void check_costs(struct compiler *compiler, const struct data_node *entry, const struct decision *decision)
{
    uint64_t targets = decision->targets ? decision->targets->binding->cost : 1;
    uint64_t pair =
        cost_add(cost_of(decision->shown) + cost_of(decision->available), cost_of(decision->weight.written) + 1);
    uint64_t root =
        cost_add(cost_multiply(pair, targets), cost_of(decision->root_trigger) + cost_of(decision->allowed.written));
    uint64_t all = cost_multiply(root, compiler->script->def.scopes[decision->info.scope].capacity);
    uint64_t effect = cost_of(decision->effect.written);
    compiler_check_cost(compiler, entry, all > effect ? all : effect);
}

static void compile_blocks(struct compiler *compiler, const struct written_decision *written, struct decision *decision)
{
    uint8_t from = compile_targets(compiler, written, decision);
    struct bill bill = compile_cost(compiler, written->cost);
    for (uint32_t i = 0; i < bill.count; i++)
        decision->prices[decision->price_count++] =
            (struct decision_price){bill.amounts[i], bill.currencies[i]->primitive->detail};
    struct node *checks = bill.count ? compiler_parent(compiler, NODE_AND, bill.checks.first, decision->origin) : NULL;
    struct node *payments =
        bill.count ? compiler_parent(compiler, NODE_SEQUENCE, bill.payments.first, decision->origin) : NULL;
    decision->allowed.written = compile_part(compiler, decision, written->allowed, NO_SCOPE, false);
    decision->root_trigger = compile_part(compiler, decision, written->target_root_trigger, NO_SCOPE, false);
    struct node *target_trigger = compile_part(compiler, decision, written->target_trigger, from, false);
    decision->shown =
        combine(compiler, NODE_AND, target_trigger, compile_part(compiler, decision, written->visible, from, false));
    decision->available =
        combine(compiler, NODE_AND, compile_part(compiler, decision, written->available, from, false), checks);
    decision->effect.written = combine(compiler, NODE_SEQUENCE, payments,
                                       compile_part(compiler, decision, written->complete_effect, from, true));
    begin_part(compiler, decision, from, false);
    decision->weight.written = compile_weight(compiler, written->ai_will_do);
}

void compile_decision(struct compiler *compiler, const struct data_node *entry, struct decision *decision)
{
    const fyrd_script_def *def = &compiler->script->def;
    struct written_decision written = {.title = "", .description = "", .icon = ""};
    int32_t scope = 0;
    data_describe(compiler->reader, "decision", entry->key);
    data_read_struct(compiler->reader, entry, fields, COUNT_OF(fields), &written);
    data_read_enum(compiler->reader, written.scope, "scope",
                   (struct data_names)DATA_NAMES_IN(def->scopes, def->scope_count, name), &scope);
    compiler_begin(compiler, (uint8_t)scope, NO_SCOPE, false, false);
    *decision = (struct decision){.origin = compiler_origin(compiler, entry, entry->key),
                                  .info = {.name = compiler_keep(compiler, entry->key),
                                           .title = compiler_keep(compiler, written.title),
                                           .description = compiler_keep(compiler, written.description),
                                           .icon = compiler_keep(compiler, written.icon),
                                           .scope = (uint32_t)scope}};
    compile_blocks(compiler, &written, decision);
    compile_cooldown(compiler, written.cooldown, decision);
    if (decision->allowed.written) {
        decision->allowance = compiler_symbol(compiler, FYRD_SCRIPT_ALLOWED, entry->key, strlen(entry->key));
        compiler->script->host.scopes[scope].holds_values = true;
    }
    check_costs(compiler, entry, decision);
}
