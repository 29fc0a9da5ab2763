// The messages on the screen, the reasons for refusals, and the places that a message points to.
#include <string.h>

#include "game/ui/ui_local.h"

// In microseconds.
enum { NOTICE_TIME = 2500000, NOTICE_TIME_A_BYTE = 90000, ALARM_TIME = 8000000, ALARM_MEMORY = 60000000 };

static const enum word reasons[REFUSAL_COUNT] = {
    [REFUSAL_NO_UNITS] = WORD_NO_UNITS,
    [REFUSAL_NO_TARGET] = WORD_NO_TARGET,
    [REFUSAL_QUEUE_FULL] = WORD_QUEUE_FULL,
    [REFUSAL_TOO_MANY_ORDERS] = WORD_TOO_MANY_ORDERS,
    [REFUSAL_KNOWN] = WORD_IS_KNOWN,
    [REFUSAL_TOO_EARLY] = WORD_TOO_EARLY,
    [REFUSAL_RESEARCHING] = WORD_IS_QUEUED,
    [REFUSAL_UNAVAILABLE] = WORD_UNAVAILABLE,
    [REFUSAL_NO_FOOD] = WORD_NO_FOOD,
    [REFUSAL_NO_WOOD] = WORD_NO_WOOD,
    [REFUSAL_NO_GOLD] = WORD_NO_GOLD,
    [REFUSAL_NO_STONE] = WORD_NO_STONE,
    [REFUSAL_NOT_OFFERED] = WORD_NOT_OFFERED,
    [REFUSAL_AGE] = WORD_LATER_AGE,
    [REFUSAL_NEEDS_BUILDING] = WORD_NO_BUILDING,
    [REFUSAL_NO_HOUSING] = WORD_NO_HOUSING,
    [REFUSAL_POPULATION] = WORD_AT_POPULATION,
    [REFUSAL_TOO_MANY_BUILDINGS] = WORD_TOO_MANY_BUILDINGS,
    [REFUSAL_UNEXPLORED] = WORD_UNEXPLORED,
    [REFUSAL_BAD_GROUND] = WORD_BAD_GROUND,
    [REFUSAL_NEEDS_SHORE] = WORD_NEEDS_SHORE,
    [REFUSAL_OCCUPIED] = WORD_OCCUPIED,
    [REFUSAL_NO_EXIT] = WORD_NO_EXIT,
    [REFUSAL_NO_MARKET] = WORD_NO_MARKET,
    [REFUSAL_NO_ROOM] = WORD_NO_ROOM,
    [REFUSAL_EMPTY] = WORD_NOBODY_INSIDE,
    [REFUSAL_NO_LANDING] = WORD_NO_LANDING,
};

const char *notices_reason(const struct ui *ui, enum refusal refusal)
{
    return say(ui, refusal < REFUSAL_COUNT && reasons[refusal] ? reasons[refusal] : WORD_REFUSED);
}

static void remove_notice(struct notices *notices, uint32_t index)
{
    notices->count--;
    memmove(&notices->lines[index], &notices->lines[index + 1], (notices->count - index) * sizeof(struct notice));
}

void notices_add(struct ui *ui, struct phrase phrase, bool urgent)
{
    struct notices *notices = &ui->notices;
    for (uint32_t i = notices->count; i-- > 0;)
        if (strcmp(notices->lines[i].phrase.text, phrase.text) == 0)
            remove_notice(notices, i);
    if (notices->count == MOST_NOTICES)
        remove_notice(notices, 0);
    uint64_t until = ui->now + NOTICE_TIME + strlen(phrase.text) * NOTICE_TIME_A_BYTE;
    notices->lines[notices->count++] = (struct notice){.phrase = phrase, .until = until, .urgent = urgent};
}

void notices_say(struct ui *ui, uint32_t word)
{
    notices_add(ui, say_with(ui, word, NULL, NULL), false);
}

void notices_refuse(struct ui *ui, enum refusal refusal)
{
    notices_add(ui, words_plain(notices_reason(ui, refusal)), true);
    ui->wishes.cues |= CUE_REFUSED;
}

void notices_sound_alarm(struct ui *ui, struct vec place, bool urgent)
{
    struct notices *notices = &ui->notices;
    const struct alarm *last = &notices->alarms[(notices->alarm_count - 1) % MOST_ALARMS];
    // Lesser news does not come between the player and a fight that has just been reported.
    if (!urgent && last->urgent && ui->now < last->until)
        return;
    notices->alarms[notices->alarm_count++ % MOST_ALARMS] = (struct alarm){place, ui->now + ALARM_TIME, urgent};
    notices->alarms_visited = 0;
}

// Each press goes one further back, and after the oldest comes the selection.
void notices_visit_alarm(struct ui *ui)
{
    struct notices *notices = &ui->notices;
    const struct alarm *alarm = &notices->alarms[(notices->alarm_count - 1 - notices->alarms_visited) % MOST_ALARMS];
    if (notices->alarms_visited < min_u32(notices->alarm_count, MOST_ALARMS) && ui->now < alarm->until + ALARM_MEMORY) {
        camera_look_at(&ui->camera, alarm->place);
        notices->alarms_visited++;
        return;
    }
    notices->alarms_visited = 0;
    if (ui->picked.now.count)
        camera_look_at(&ui->camera, ui->picked.summary.centre);
    else if (notices->alarm_count)
        camera_look_at(&ui->camera, notices->alarms[(notices->alarm_count - 1) % MOST_ALARMS].place);
}

void notices_advance(struct ui *ui)
{
    for (uint32_t i = ui->notices.count; i-- > 0;)
        if (ui->now >= ui->notices.lines[i].until)
            remove_notice(&ui->notices, i);
    alerts_tell(ui);
    objectives_tell(ui);
}
