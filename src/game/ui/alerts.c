// The events of the world that call for a message.
#include "game/ui/ui_local.h"

// In microseconds: how long after one message another of its kind is held back.
enum { ATTACK_QUIET = 6000000, STALL_QUIET = 15000000 };

void alerts_skip(struct ui *ui)
{
    const struct world *world = ui->world;
    struct notices *notices = &ui->notices;
    notices->tidings = world->tidings.count;
    notices->messages = world->story->message_count;
    for (uint32_t i = 0; i < world->story->objective_count; i++)
        notices->objectives[i] = world->story->objectives[i].state;
}

static void tell(struct ui *ui, uint32_t word, const char *first, const char *second)
{
    notices_add(ui, say_with(ui, word, first, second), false);
}

static void warn(struct ui *ui, const struct tiding *tiding, uint32_t word)
{
    notices_add(ui, say_with(ui, word, product_name(ui, tiding->what), key_name(ui, HOTKEY_LAST_ALERT).text), true);
    notices_sound_alarm(ui, tiding->position, true);
}

// A fight that is in plain view needs no alarm.
static void tell_attack(struct ui *ui, const struct tiding *tiding)
{
    struct rect in_view = window_rect(ui);
    in_view.height = ui->dialog ? 0 : in_view.height - scaled(ui, CONSOLE_HEIGHT);
    if (ui->now < ui->notices.quiet_until || rect_holds(in_view, camera_pixel_of(&ui->camera, tiding->position)))
        return;
    ui->notices.quiet_until = ui->now + ATTACK_QUIET;
    warn(ui, tiding, WORD_ATTACKED);
}

static void tell_own(struct ui *ui, const struct tiding *tiding)
{
    const struct rules *rules = ui->world->rules;
    const struct unit_type *type = &rules->types[tiding->what < rules->type_count ? tiding->what : 0];
    switch (tiding->kind) {
    case TIDING_REFUSED:
        if (is_playing(ui))
            notices_add(ui, words_plain(notices_reason(ui, tiding->what)), true);
        break;
    case TIDING_BUILT:
        if (!type_has(type, TRAIT_WALL) && !type_has(type, TRAIT_FARM))
            tell(ui, WORD_BUILT, type->name, NULL);
        break;
    case TIDING_RESEARCHED:
        if (!rules->effects.technologies[tiding->what].opens_age)
            tell(ui, WORD_RESEARCHED, product_name(ui, product_of_technology(rules, tiding->what)), NULL);
        break;
    case TIDING_STALLED:
        if (ui->now >= ui->notices.stalled_until) {
            notices_add(ui, words_plain(notices_reason(ui, tiding->what)), true);
            ui->notices.stalled_until = ui->now + STALL_QUIET;
        }
        break;
    case TIDING_FARM_BARE:
        tell(ui, WORD_FARM_BARE, NULL, NULL);
        notices_sound_alarm(ui, tiding->position, false);
        break;
    case TIDING_TAMED:
        tell(ui, WORD_TAMED, type->name, NULL);
        notices_sound_alarm(ui, tiding->position, false);
        break;
    case TIDING_ATTACKED:
        tell_attack(ui, tiding);
        break;
    case TIDING_CONVERTED:
        warn(ui, tiding, WORD_LOST_TO_MONK);
        break;
    case TIDING_RELIC:
        tell(ui, WORD_ENSHRINED, NULL, NULL);
        break;
    default:
        break;
    }
}

static void tell_tribute(struct ui *ui, const struct tiding *tiding)
{
    struct phrase gift =
        say_with(ui, WORD_SOME_FOOD + tiding->what % RESOURCE_COUNT, say_count(ui, tiding->amount).text, NULL);
    if (tiding->seat == ui->chooser.seat)
        tell(ui, WORD_TRIBUTE_FROM, gift.text, seat_name(ui, tiding->other % MAX_SEATS));
    else if (tiding->other == ui->chooser.seat)
        tell(ui, WORD_TRIBUTE_TO, gift.text, seat_name(ui, tiding->seat));
}

static void tell_tiding(struct ui *ui, const struct tiding *tiding)
{
    const char *who = seat_name(ui, tiding->seat % MAX_SEATS);
    bool is_own = tiding->seat == ui->chooser.seat;
    if (tiding->kind == TIDING_AGE)
        tell(ui, is_own && !ui->chooser.watches ? WORD_OWN_AGE : WORD_OTHER_AGE, age_name(ui, tiding->what), who);
    else if (tiding->kind == TIDING_COUNTDOWN)
        notices_add(ui, say_with(ui, WORD_WONDER_BEGUN + tiding->what, who, words_clock((uint32_t)tiding->amount).text),
                    ui->world->players[tiding->seat].team != chooser_team(&ui->chooser));
    else if (tiding->kind == TIDING_REPRIEVE)
        tell(ui, WORD_WONDER_ENDED + tiding->what, who, NULL);
    else if (tiding->kind == TIDING_DEFEATED && !ui->world->decided)
        tell(ui, tiding->what ? WORD_SEAT_RESIGNED : WORD_SEAT_DEFEATED, who, NULL);
    else if (tiding->kind == TIDING_TRIBUTE)
        tell_tribute(ui, tiding);
    else if (is_own && !(ui->chooser.watches && ui->chooser.revealed))
        tell_own(ui, tiding);
}

void alerts_tell(struct ui *ui)
{
    const struct tidings *tidings = &ui->world->tidings;
    uint64_t *told = &ui->notices.tidings;
    if (*told > tidings->count || tidings->count - *told > TIDING_LOG_LENGTH)
        *told = tidings->count - (tidings->count > TIDING_LOG_LENGTH ? TIDING_LOG_LENGTH : 0);
    for (; *told < tidings->count; ++*told)
        tell_tiding(ui, &tidings->log[*told % TIDING_LOG_LENGTH]);
}
