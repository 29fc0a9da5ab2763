// The table of what each kind of button does.
#include "game/ui/panels.h"

static const struct behaviour *const behaviours[ACTION_KINDS] = {
    [ACTION_VERB] = &verb_behaviour,
    [ACTION_PRODUCT] = &product_behaviour,
    [ACTION_BUY] = &deal_behaviour,
    [ACTION_SELL] = &deal_behaviour,
    [ACTION_CARD] = &card_behaviour,
    [ACTION_PORTRAIT] = &portrait_behaviour,
    [ACTION_NUMBER] = &number_behaviour,
    [ACTION_QUEUED] = &queued_behaviour,
    [ACTION_GUEST] = &guest_behaviour,
    [ACTION_UNDERWAY] = &underway_behaviour,
    [ACTION_STOCK] = &stock_behaviour,
    [ACTION_POPULATION] = &population_behaviour,
    [ACTION_IDLE] = &idle_behaviour,
    [ACTION_AGE] = &age_behaviour,
    [ACTION_DIALOG] = &dialog_behaviour,
    [ACTION_MENU] = &menu_behaviour,
    [ACTION_SEAT] = &seat_behaviour,
    [ACTION_GROUP] = &group_behaviour,
    [ACTION_COUNTDOWN] = &countdown_behaviour,
    [ACTION_UPGRADE] = &upgrade_behaviour,
    [ACTION_DECISION] = &decision_behaviour,
    [ACTION_BRANCH] = &branch_behaviour,
    [ACTION_LEAF] = &leaf_behaviour,
    [ACTION_TRIBUTE] = &tribute_behaviour,
};

const struct behaviour *behaviour_of(struct action action)
{
    return behaviours[action.kind];
}

void action_perform(struct ui *ui, struct action action)
{
    if (!behaviour_of(action)->perform)
        return;
    behaviour_of(action)->perform(ui, action);
    ui->wishes.cues |= ui->wishes.cues & CUE_REFUSED ? 0U : CUE_CLICK;
}
