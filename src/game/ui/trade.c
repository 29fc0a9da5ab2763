// The market's buttons, and the page of players: who is on which side, tribute, and decisions aimed at them.
#include "game/sim/ledger.h"
#include "game/sim/market.h"
#include "game/sim/numbers.h"
#include "game/ui/panels.h"

enum { DIALOG_WIDTH = 980, ROW_HEIGHT = 44, HEADINGS = 22, FOOTER = 40, GIFT_WIDTH = 44, DECISION_WIDTH = 140 };
enum { NAME_WIDTH = 116, PEOPLE_WIDTH = 150, SIDE_WIDTH = 130, SCORE_WIDTH = 64, GAP = 4 };

static int32_t deal_price(const struct ui *ui, struct action action)
{
    return action.kind == ACTION_BUY ? market_buying_price(ui->world, ui->chooser.seat, action.item)
                                     : market_selling_price(ui->world, ui->chooser.seat, action.item);
}

static struct price deal_outlay(const struct ui *ui, struct action action)
{
    struct price price = {0};
    if (action.kind == ACTION_BUY)
        price.of[GOLD] = deal_price(ui, action);
    else
        price.of[action.item] = ui->world->rules->economy.lot;
    return price;
}

static void draw_deal(const struct ui *ui, const struct ui_button *button)
{
    bool buys = button->action.kind == ACTION_BUY;
    struct price outlay = deal_outlay(ui, button->action);
    struct rect strip = widget_cell(ui, button, PICTURE_RESOURCE + button->action.item, false);
    uint32_t colour = ledger_lack(ui->world, ui->chooser.seat, &outlay) ? COLOUR_ALARM : COLOUR_INK;
    strip.y -= hairline(ui);
    cut_left(ui, &strip, 1);
    pen_text(&ui->pen, cut_left(ui, &strip, 21), plain(10, buys ? COLOUR_GOLD : COLOUR_GOOD, TEXT_LEFT),
             say(ui, buys ? WORD_BUY_FOR : WORD_SELL_FOR));
    widget_picture(ui, PICTURE_RESOURCE + GOLD, cut_left(ui, &strip, 12), false);
    pen_text(&ui->pen, strip, plain(10, colour, TEXT_CENTRE), say_count(ui, deal_price(ui, button->action)).text);
}

static void explain_outlay(const struct ui *ui, struct tip *tip, struct price outlay)
{
    enum refusal lack = ledger_lack(ui->world, ui->chooser.seat, &outlay);
    tip_figure(tip, tip_stat_name(ui, NUMBER_FEE),
               tip_stat_value(ui, NUMBER_FEE, market_fee(ui->world, ui->chooser.seat)).text, COLOUR_INK);
    const struct rules *rules = ui->world->rules;
    for (uint32_t type = 0; type < rules->type_count; type++)
        if (own_player(ui)->owned[type] && type_has(&rules->types[type], TRAIT_MARKET))
            tip_changes(ui, tip, numbers_kind(rules, ui->chooser.seat, type), NUMBER_FEE, false);
    tip_text(tip, say(ui, WORD_FIVE_TIMES), COLOUR_HINT);
    if (lack)
        tip_condition(ui, tip, notices_reason(ui, lack), false, 0);
}

static void explain_deal(const struct ui *ui, const struct ui_button *button, struct tip *tip)
{
    struct action action = button->action;
    struct phrase lot =
        say_with(ui, WORD_SOME_FOOD + action.item, say_count(ui, ui->world->rules->economy.lot).text, NULL);
    struct phrase gold = say_with(ui, WORD_SOME_FOOD + GOLD, say_count(ui, deal_price(ui, action)).text, NULL);
    tip_title(ui, tip, say_with(ui, action.kind == ACTION_BUY ? WORD_BUY : WORD_SELL, lot.text, NULL).text,
              button->binding);
    tip_text(tip, say_with(ui, WORD_DEAL_TIP, gold.text, NULL).text, COLOUR_INK);
    explain_outlay(ui, tip, deal_outlay(ui, action));
}

static void deal(struct ui *ui, struct action action)
{
    orders_give_one(ui,
                    (struct command){.kind = action.kind == ACTION_BUY ? COMMAND_BUY : COMMAND_SELL,
                                     .item = (uint16_t)action.item,
                                     .option = holds_shift(ui) ? WITH_SHIFT : 1},
                    0);
}

const struct behaviour deal_behaviour = {.draw = draw_deal, .explain = explain_deal, .perform = deal};

static void draw_tribute(const struct ui *ui, const struct ui_button *button)
{
    struct rect inner = rect_inset(button->rect, 3 * hairline(ui));
    widget_face(ui, button);
    widget_picture(ui, PICTURE_RESOURCE + button->action.item, inner, button->disabled);
    widget_tab(ui, inner, false, button->disabled ? COLOUR_FAINT : COLOUR_INK,
               say_count(ui, ui->world->rules->economy.lot).text);
}

static void explain_tribute(const struct ui *ui, const struct ui_button *button, struct tip *tip)
{
    struct action action = button->action;
    int32_t lot = ui->world->rules->economy.lot;
    struct phrase gift = say_with(ui, WORD_SOME_FOOD + action.item, say_count(ui, lot).text, NULL);
    tip_title(ui, tip, say_with(ui, WORD_SEND, gift.text, widget_seat_name(ui, (uint32_t)action.target)).text, NULL);
    if (button->disabled) {
        tip_condition(ui, tip, notices_reason(ui, REFUSAL_NO_MARKET), false, 0);
        return;
    }
    struct price outlay = {0};
    outlay.of[action.item] = market_tribute_cost(ui->world, ui->chooser.seat, lot);
    tip_price(tip, outlay, "");
    explain_outlay(ui, tip, outlay);
}

static void send_tribute(struct ui *ui, struct action action)
{
    if (market_fee(ui->world, ui->chooser.seat) == NONE) {
        notices_refuse(ui, REFUSAL_NO_MARKET);
        return;
    }
    uint64_t amount = (uint64_t)ui->world->rules->economy.lot * (holds_shift(ui) ? WITH_SHIFT : 1);
    orders_give_one(
        ui,
        (struct command){
            .kind = COMMAND_TRIBUTE, .item = (uint16_t)action.item, .option = (uint8_t)action.target, .target = amount},
        0);
}

const struct behaviour tribute_behaviour = {.draw = draw_tribute, .explain = explain_tribute, .perform = send_tribute};

static struct rect row_at(const struct ui *ui, int32_t row)
{
    return part_of_rect(ui, ui->layout.dialog,
                        (struct rect){DIALOG_PAD, DIALOG_TITLE + HEADINGS + row * ROW_HEIGHT,
                                      DIALOG_WIDTH - 2 * DIALOG_PAD, ROW_HEIGHT - GAP});
}

static void place_decisions(struct ui *ui, struct rect row, uint32_t seat)
{
    fyrd_script *script = ui->world->story->script;
    const fyrd_decision_pair pair = {story_player(ui->chooser.seat), story_player(seat)};
    struct ui_button buttons[SIDE_DECISIONS];
    int32_t count = 0;
    for (fyrd_decision decision = {1}; decision.id <= fyrd_script_decision_count(script) && count < SIDE_DECISIONS;
         decision.id++) {
        fyrd_decision_info info = fyrd_decision_describe(script, decision);
        if (info.has_target && info.target_scope == SCOPE_PLAYER &&
            fyrd_decision_is(script, decision, FYRD_DECISION_SHOWN, pair))
            buttons[count++] =
                (struct ui_button){.action = {ACTION_DECISION, decision.id, pair.target},
                                   .disabled = !fyrd_decision_is(script, decision, FYRD_DECISION_AVAILABLE, pair)};
    }
    for (int32_t i = 0; i < count; i++) {
        int32_t step = min_i32(row.width / count, scaled(ui, DECISION_WIDTH));
        buttons[i].rect = (struct rect){row.x + i * step, row.y, step - scaled(ui, GAP), row.height};
        layout_add(ui, buttons[i]);
    }
}

void diplomacy_place(struct ui *ui)
{
    layout_add_dialog(ui, DIALOG_WIDTH, DIALOG_TITLE + HEADINGS + (int32_t)layout_seat_count(ui) * ROW_HEIGHT + FOOTER);
    bool lacks_market = market_fee(ui->world, ui->chooser.seat) == NONE;
    for (uint32_t seat = 0, place = 0; seat < MAX_SEATS && is_playing(ui); seat++) {
        const struct player *player = &ui->world->players[seat];
        if (player->control == CONTROL_EMPTY)
            continue;
        struct rect row = rect_inset(row_at(ui, (int32_t)place++), scaled(ui, 3));
        cut_left(ui, &row, NAME_WIDTH + PEOPLE_WIDTH + SIDE_WIDTH + SCORE_WIDTH);
        for (size_t i = 0; i < RESOURCE_COUNT; i++) {
            struct rect cell = cut_left(ui, &row, GIFT_WIDTH + GAP);
            cut_right(ui, &cell, GAP);
            if (seat != ui->chooser.seat && !player->defeated && has_economy(ui))
                layout_add(ui, (struct ui_button){.rect = cell,
                                                  .action = {ACTION_TRIBUTE, shown_resources[i], seat},
                                                  .disabled = lacks_market});
        }
        cut_left(ui, &row, 2 * GAP);
        place_decisions(ui, row, seat);
    }
}

static void draw_player(const struct ui *ui, struct rect row, uint32_t seat)
{
    const struct player *player = &ui->world->players[seat];
    bool is_friend = player->team == chooser_team(&ui->chooser);
    pen_well(&ui->pen, row);
    cut_left(ui, &row, 10);
    pen_text(&ui->pen, widget_swatch(ui, cut_left(ui, &row, NAME_WIDTH - 10), seat),
             bold(14, player->defeated ? COLOUR_DISABLED : COLOUR_INK, TEXT_LEFT), widget_seat_name(ui, seat));
    struct rect people = cut_left(ui, &row, PEOPLE_WIDTH);
    if (player->people) {
        widget_picture(ui, PICTURE_PEOPLE + player->people - 1U, cut_left(ui, &people, 30), false);
        cut_left(ui, &people, 6);
        pen_text(&ui->pen, people, plain(13, COLOUR_INK, TEXT_LEFT),
                 ui->world->rules->effects.peoples[player->people - 1].name);
    }
    struct phrase side = say_with(ui, WORD_TEAM, say_count(ui, player->team + 1).text, NULL);
    if (player->defeated || (!ui->chooser.watches && seat != ui->chooser.seat))
        side = say_with(ui, WORD_BOTH, side.text,
                        say(ui, player->defeated ? WORD_DEFEATED
                                : is_friend      ? WORD_ALLY
                                                 : WORD_ENEMY));
    pen_text(&ui->pen, cut_left(ui, &row, SIDE_WIDTH),
             plain(13,
                   player->defeated ? COLOUR_DISABLED
                   : is_friend      ? COLOUR_GOOD
                                    : COLOUR_ALARM,
                   TEXT_LEFT),
             side.text);
    pen_text(&ui->pen, cut_left(ui, &row, SCORE_WIDTH - 10), bold(13, COLOUR_INK, TEXT_RIGHT),
             has_economy(ui) ? say_count(ui, ui->census.scores[seat]).text : "");
}

void diplomacy_draw(const struct ui *ui)
{
    struct rect above = row_at(ui, -1), headings = cut_bottom(ui, &above, HEADINGS - GAP);
    cut_left(ui, &headings, NAME_WIDTH + PEOPLE_WIDTH + SIDE_WIDTH);
    if (has_economy(ui)) {
        pen_text(&ui->pen, cut_left(ui, &headings, SCORE_WIDTH - 10), plain(12, COLOUR_FAINT, TEXT_RIGHT),
                 say(ui, WORD_SCORE));
        cut_left(ui, &headings, 13);
        pen_text(&ui->pen, headings, plain(12, COLOUR_FAINT, TEXT_LEFT), is_playing(ui) ? say(ui, WORD_TRIBUTE) : "");
    }
    int32_t place = 0;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (ui->world->players[seat].control != CONTROL_EMPTY)
            draw_player(ui, row_at(ui, place++), seat);
    struct rect footer = row_at(ui, place);
    pen_text(&ui->pen, cut_top(ui, &footer, 24), plain(12, COLOUR_FAINT, TEXT_CENTRE), say(ui, WORD_TEAMS_ARE_FIXED));
}
