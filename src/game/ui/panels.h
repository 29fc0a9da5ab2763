// The parts of the screen. Each adds its buttons to the layout, draws what lies behind them, and says how they behave.
#ifndef FYRD_GAME_UI_PANELS_H
#define FYRD_GAME_UI_PANELS_H

#include "game/ui/tips.h"
#include "game/ui/widgets.h"

// Of one kind of action. All but `draw` may be NULL.
struct behaviour {
    void (*draw)(const struct ui *ui, const struct ui_button *button);
    void (*explain)(const struct ui *ui, const struct ui_button *button, struct tip *tip);
    void (*perform)(struct ui *ui, struct action action);
    void (*undo)(struct ui *ui, struct action action); // for a right click
};

// actions.c
const struct behaviour *behaviour_of(struct action action);
void action_perform(struct ui *ui, struct action action);

// verbs.c
extern const struct behaviour verb_behaviour;
struct ui_button verbs_button(const struct ui *ui, enum verb verb);
struct intent verbs_intent(enum verb verb);
bool verbs_aim(struct ui *ui, const struct aim *aim); // for the armed verb; false if it needs another target

// products.c
extern const struct behaviour product_behaviour;
void products_explain(const struct ui *ui, struct tip *tip, uint32_t product, const struct binding *binding);

// bar.c, and for a match with no economy armies.c
extern const struct behaviour stock_behaviour, population_behaviour, idle_behaviour, age_behaviour, menu_behaviour;
void bar_place(struct ui *ui);
void bar_draw(const struct ui *ui);
void bar_describe_people(const struct ui *ui, struct tip *tip, uint32_t seat);
void armies_place(struct ui *ui);
void armies_draw(const struct ui *ui);

// cards.c
extern const struct behaviour card_behaviour, group_behaviour;
void cards_place(struct ui *ui);
void cards_draw(const struct ui *ui);

// details.c
extern const struct behaviour portrait_behaviour, number_behaviour;
void details_place(struct ui *ui);
void details_draw(const struct ui *ui);
bool details_tells(const struct unit_type *type, const int32_t *numbers, enum number number); // whether it matters
struct phrase details_number_name(const struct ui *ui, const struct unit_type *type, enum number number);
struct phrase details_number_value(const struct ui *ui, enum number number, int32_t value); // without its unit

// queues.c
extern const struct behaviour queued_behaviour, guest_behaviour, underway_behaviour;
void queues_place(struct ui *ui, fyrd_entity entity); // in layout.works
void queues_draw(const struct ui *ui, fyrd_entity entity);
void queues_place_all(struct ui *ui);

// map_panel.c
extern const struct behaviour seat_behaviour, countdown_behaviour;
void map_panel_place(struct ui *ui);
void map_panel_draw(struct ui *ui);

// upgrades.c and decisions.c
extern const struct behaviour upgrade_behaviour, decision_behaviour;
void upgrades_place(struct ui *ui);
void decisions_place(struct ui *ui);

// trade.c
extern const struct behaviour deal_behaviour, tribute_behaviour;
void diplomacy_place(struct ui *ui);
void diplomacy_draw(const struct ui *ui);

// tree.c
extern const struct behaviour branch_behaviour, leaf_behaviour;
void tree_place(struct ui *ui);
void tree_draw(const struct ui *ui);

// dialogs.c
extern const struct behaviour dialog_behaviour;
void dialogs_open(struct ui *ui, enum dialog dialog); // or closes it, if it is open
void dialogs_place(struct ui *ui);
void dialogs_draw(const struct ui *ui);

// objectives.c and hud.c
void objectives_draw(const struct ui *ui);
void hud_draw(struct ui *ui, uint32_t frame_rate, uint32_t frame_time);

#endif
