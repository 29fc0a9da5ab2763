// Choosing an entity, and listing its components.
#include "game/probe/inspector.h"

#include "engine/core/random.h"
#include "game/view/seat_colour.h"

enum { WIDTH = 340, INSIDE_WIDTH = WIDTH - 2 * BOARD_PAD, NAME_WIDTH = 112, ROWS_TOP = 74, LIT_TICKS = 30 };

#define COLOUR_LINK 0xFF8CC8F0U

enum access { ACCESS_NONE, ACCESS_OUTWARD, ACCESS_ALL };

bool inspector_init(struct inspector *inspector, fyrd_arena *arena, const struct labels *labels,
                    const struct world *world)
{
    *inspector = (struct inspector){.board = {.labels = labels, .pointer = {-1, -1}}, .world = world};
    if (!domains_init(&inspector->domains, arena, world->setup))
        return false;
    uint32_t most_lines = COMPONENT_COUNT;
    for (fyrd_component component = 0; component < COMPONENT_COUNT; component++) {
        const fyrd_component_def *def = fyrd_ecs_describe(world->ecs, component);
        inspector->fields[component] = FYRD_PUSH(arena, struct inspected_field, def->field_count);
        if (!inspector->fields[component])
            return false;
        for (uint32_t i = 0; i < def->field_count; i++) {
            inspector->fields[component][i].look = field_look_of(&def->fields[i], &inspector->domains);
            most_lines += def->fields[i].count;
        }
    }
    inspector->lines = FYRD_RESERVE(arena, struct inspector_line, most_lines);
    return inspector->lines != NULL;
}

bool inspector_input(struct inspector *inspector, const struct input *input)
{
    if (input->kind == INPUT_KEY_DOWN && input->key == KEY_FUNCTION(4) && !(input->modifiers & MODIFIER_ALT)) {
        inspector->board.is_shown ^= true;
        return true;
    }
    struct spot clicked;
    bool is_taken = board_input(&inspector->board, input, &clicked);
    if (clicked.action == INSPECTOR_STEP)
        inspector->origin = clicked.item;
    if (clicked.action == INSPECTOR_FOLD)
        inspector->is_folded[clicked.item] ^= true;
    if (clicked.action == INSPECTOR_BACK)
        inspector->trail_length -= inspector->trail_length > 0;
    if (clicked.action == INSPECTOR_FOLLOW) {
        inspector->trail_length = min_u32(inspector->trail_length + 1, INSPECTOR_TRAIL);
        inspector->trail[inspector->trail_length - 1] = clicked.item;
        inspector->board.first_row = 0;
    }
    return is_taken;
}

// What is shown ------------------------------------------------------------------------------------------------------

// When others of the selection die, the inspector stays with its entity.
static fyrd_entity choose(struct inspector *inspector, const struct view_frame *frame)
{
    fyrd_entity origin = inspector->origin;
    bool is_over_panel = rect_holds(inspector->board.rect, inspector->board.pointer);
    if (frame->selection_count) {
        uint32_t found = 0;
        while (found < frame->selection_count && frame->selection[found] != origin)
            found++;
        inspector->turn = found % frame->selection_count;
        origin = frame->selection[inspector->turn];
    } else if (frame->hovered && !is_over_panel) {
        origin = frame->hovered;
    }
    if (origin != inspector->origin)
        inspector->trail_length = 0;
    inspector->origin = origin;
    return inspector->trail_length ? inspector->trail[inspector->trail_length - 1] : origin;
}

static enum access access_to(const struct world *world, const struct view_frame *frame, fyrd_entity entity)
{
    uint32_t team = world->players[frame->seat].team;
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    const struct plan *plan = fyrd_ecs_read(world->ecs, entity, PLAN);
    if (frame->revealed || (unit && unit->team == team) || (plan && plan->team == team))
        return ACCESS_ALL;
    return world_knows_of(world, team, entity) ? ACCESS_OUTWARD : ACCESS_NONE;
}

static bool is_outward(fyrd_component component)
{
    return component == POSITION || component == HEALTH || component == POSE || component == WILD;
}

// By its type; or if it has none, by its first component.
static const char *name_of(const struct inspector *inspector, fyrd_entity entity)
{
    const struct world *world = inspector->world;
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    const struct wild *wild = fyrd_ecs_read(world->ecs, entity, WILD);
    if (unit || wild)
        return world->rules->types[unit ? unit->type : wild->type].key;
    for (fyrd_component component = 0; component < COMPONENT_COUNT; component++)
        if (component != POSITION && fyrd_ecs_read(world->ecs, entity, component))
            return fyrd_ecs_describe(world->ecs, component)->name;
    return board_label(&inspector->board, LABEL_ENTITY);
}

static void list_field(struct inspector *inspector, struct inspector_line line, const void *values, bool is_new)
{
    struct inspected_field *field = line.field;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < field->look.field->count; i++)
        hash = random_mix(hash + field_bits(field->look.field, values, i) + 1);
    if (hash != field->hash || is_new)
        field->changed_tick = inspector->world->tick - (is_new ? LIT_TICKS : 0);
    field->hash = hash;
    uint32_t count = inspector->is_folded[line.component] ? 0 : field_line_count(&field->look, values);
    for (; line.line < count; line.line++)
        inspector->lines[inspector->line_count++] = line;
}

static void list_lines(struct inspector *inspector, fyrd_entity entity, enum access access)
{
    const fyrd_ecs *ecs = inspector->world->ecs;
    inspector->line_count = 0;
    for (fyrd_component component = 0; component < COMPONENT_COUNT && access != ACCESS_NONE; component++) {
        const void *values = fyrd_ecs_read(ecs, entity, component);
        if (!values || (access == ACCESS_OUTWARD && !is_outward(component)))
            continue;
        inspector->lines[inspector->line_count++] = (struct inspector_line){.component = component};
        for (uint32_t i = 0; i < fyrd_ecs_describe(ecs, component)->field_count; i++)
            list_field(inspector, (struct inspector_line){component, &inspector->fields[component][i], 0}, values,
                       entity != inspector->shown);
    }
    inspector->shown = entity;
}

// Drawing ------------------------------------------------------------------------------------------------------------

static void draw_heading(struct inspector *inspector, int32_t row)
{
    struct board *board = &inspector->board;
    fyrd_component component = inspector->lines[row].component;
    const fyrd_component_def *def = fyrd_ecs_describe(inspector->world->ecs, component);
    struct rect whole = board_cell(board, row, BOARD_PAD, INSIDE_WIDTH);
    bool is_pointed_at = def->size && board_spot(board, (struct spot){whole, INSPECTOR_FOLD, component});
    draw_rect(board->pen.list, whole, with_alpha(COLOUR_BRASS, is_pointed_at ? 80 : 42));
    if (def->size)
        board_fold_mark(board, board_cell(board, row, BOARD_PAD + 2, 12), inspector->is_folded[component]);
    pen_text(&board->pen, board_cell(board, row, BOARD_PAD + 15, 150),
             (struct text_style){.size = BOARD_TEXT, .colour = COLOUR_GOLD, .face = TEXT_BOLD}, def->name);
    struct phrase size =
        def->size ? labels_bytes(board->labels, def->size) : words_plain(board_label(board, LABEL_TAG));
    if (def->storage == FYRD_POOLED)
        size = words_fill(board_label(board, LABEL_POOLED), size.text, NULL);
    board_text(board, board_cell(board, row, BOARD_PAD + 170, INSIDE_WIDTH - 173), COLOUR_FAINT, TEXT_RIGHT, size.text);
}

static void draw_link(struct inspector *inspector, const struct view_frame *frame, struct rect cell, fyrd_entity entity)
{
    struct board *board = &inspector->board;
    bool is_open = access_to(inspector->world, frame, entity) != ACCESS_NONE;
    bool is_alive = fyrd_ecs_alive(inspector->world->ecs, entity);
    const char *name = !is_open   ? board_label(board, LABEL_ENTITY)
                       : is_alive ? name_of(inspector, entity)
                                  : board_label(board, LABEL_STALE);
    if (is_open && is_alive && board_spot(board, (struct spot){cell, INSPECTOR_FOLLOW, entity}))
        draw_rect(board->pen.list, cell, with_alpha(COLOUR_LINK, 40));
    board_text(board, cell, is_open && is_alive ? COLOUR_LINK : COLOUR_FAINT, TEXT_LEFT,
               words_fill("$1 #$2", name, labels_whole(fyrd_entity_index(entity)).text).text);
}

// What has just changed is lit.
static void draw_field(struct inspector *inspector, const struct view_frame *frame, int32_t row)
{
    struct board *board = &inspector->board;
    const struct inspector_line *line = &inspector->lines[row];
    const struct field_look *look = &line->field->look;
    const void *values = fyrd_ecs_read(inspector->world->ecs, inspector->shown, line->component);
    board_text(board, board_cell(board, row, BOARD_PAD + 15, NAME_WIDTH - 19), COLOUR_FAINT, TEXT_LEFT,
               field_line_name(look, line->line).text);
    struct rect cell = board_cell(board, row, BOARD_PAD + NAME_WIDTH, INSIDE_WIDTH - NAME_WIDTH - 3);
    fyrd_entity linked = look->field->type == FYRD_ENTITY ? field_bits(look->field, values, line->line) : 0;
    if (linked) {
        draw_link(inspector, frame, cell, linked);
        return;
    }
    bool is_lit = inspector->world->tick - line->field->changed_tick < LIT_TICKS;
    struct text_style style = {.size = BOARD_TEXT, .colour = is_lit ? COLOUR_GOOD : COLOUR_INK};
    int32_t used = pen_text(&board->pen, cell, style, field_line_text(look, board->labels, values, line->line).text);
    cell.x += used;
    cell.width -= used;
    if (cell.width > pen_scaled(&board->pen, 56))
        pen_text(&board->pen, cell, (struct text_style){.size = 10, .colour = 0xFF8E8268, .align = TEXT_RIGHT},
                 look->unit);
}

static void draw_steps(struct inspector *inspector, const struct view_frame *frame)
{
    struct board *board = &inspector->board;
    uint32_t count = frame->selection_count;
    if (inspector->trail_length) {
        board_button(board, (struct spot){board_part(board, 230, 9, 70, 20), INSPECTOR_BACK, 0},
                     board_label(board, LABEL_BACK), 0);
    } else if (count > 1) {
        fyrd_entity before = frame->selection[(inspector->turn + count - 1) % count];
        fyrd_entity after = frame->selection[(inspector->turn + 1) % count];
        board_button(board, (struct spot){board_part(board, 156, 9, 20, 20), INSPECTOR_STEP, before}, "\xE2\x80\xB9",
                     0);
        board_button(board, (struct spot){board_part(board, 280, 9, 20, 20), INSPECTOR_STEP, after}, "\xE2\x80\xBA", 0);
        board_text(board, board_part(board, 178, 9, 100, 20), COLOUR_INK, TEXT_CENTRE,
                   words_fill(board_label(board, LABEL_ONE_OF), labels_whole(inspector->turn + 1).text,
                              labels_whole(count).text)
                       .text);
    }
}

static void draw_identity(const struct inspector *inspector, const struct view_frame *frame)
{
    const struct board *board = &inspector->board;
    fyrd_entity entity = inspector->shown;
    const struct unit *unit = fyrd_ecs_read(inspector->world->ecs, entity, UNIT);
    draw_rect(board->pen.list, board_part(board, BOARD_PAD, 37, 5, 30),
              unit ? seat_colour_in(unit->seat, frame->colour_blind) : NOBODYS_COLOUR);
    pen_text(&board->pen, board_part(board, BOARD_PAD + 12, 34, INSIDE_WIDTH - 12, 20),
             (struct text_style){.size = 15, .colour = COLOUR_INK, .face = TEXT_BOLD}, name_of(inspector, entity));
    board_text(board, board_part(board, BOARD_PAD + 12, 54, INSIDE_WIDTH - 12, 14), COLOUR_FAINT, TEXT_LEFT,
               words_fill(board_label(board, LABEL_IDENTITY), labels_whole(fyrd_entity_index(entity)).text,
                          labels_whole(entity >> 32).text)
                   .text);
}

void inspector_draw(struct inspector *inspector, const struct pen *pen, struct point window,
                    const struct view_frame *frame)
{
    struct board *board = &inspector->board;
    if (!board->is_shown)
        return;
    const fyrd_ecs *ecs = inspector->world->ecs;
    fyrd_entity entity = choose(inspector, frame);
    enum access access = access_to(inspector->world, frame, entity);
    list_lines(inspector, entity, access);
    board_begin(board, pen, window,
                (struct board_shape){WIDTH, ROWS_TOP, (int32_t)inspector->line_count, true, LABEL_INSPECTOR});
    draw_steps(inspector, frame);
    if (!inspector->line_count) {
        enum label why = !entity ? LABEL_SELECT_SOMETHING : access == ACCESS_NONE ? LABEL_UNSEEN : LABEL_GONE;
        board_text(board, board_cell(board, 0, BOARD_PAD, INSIDE_WIDTH), COLOUR_FAINT, TEXT_CENTRE,
                   board_label(board, why));
        return;
    }
    draw_identity(inspector, frame);
    for (int32_t row = board->first_row; row < board_end_row(board); row++) {
        if (inspector->lines[row].field)
            draw_field(inspector, frame, row);
        else
            draw_heading(inspector, row);
    }
    enum label note = access == ACCESS_OUTWARD        ? LABEL_NOT_YOURS
                      : fyrd_ecs_enabled(ecs, entity) ? LABEL_INSPECTOR_HINT
                                                      : LABEL_DISABLED;
    board_foot(board, COLOUR_FAINT, board_label(board, note));
}
