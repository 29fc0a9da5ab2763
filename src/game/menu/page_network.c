// Hosting or joining a match, and its lobby.
#include <stdio.h>
#include <string.h>

#include "game/menu/menu_local.h"

enum { NETWORK_WIDTH = 640, NETWORK_HEIGHT = 560, INNER = NETWORK_WIDTH - 2 * MARGIN };
enum { SEAT_STEP = 33, SEATS_TOP = TOP + 52, TALK_TOP = SEATS_TOP + MAX_SEATS * SEAT_STEP + 8, TALK_HEIGHT = 134 };
enum { FULL_WIDTH = PAGE_WIDTH - 2 * MARGIN, NAME_X = MARGIN + 124, PEOPLE_X = 450, TEAM_X = 690, STATE_X = 790 };

static void note(const struct menu *menu, int32_t y, enum caption which)
{
    form_paragraph(&menu->form, place(menu, MARGIN, y, INNER, 40), plain(12, COLOUR_FAINT), caption(menu, which));
}

// An address, and the button that Enter in it presses.
static bool address_line(struct menu *menu, int32_t y, enum caption label, char *address, enum caption deed)
{
    bool entered = form_field(&menu->form, frame_line(menu, MARGIN, y, INNER - FOOT_WIDTH - 10, label), address,
                              HOST_NAME_SIZE, false);
    bool pressed = form_button(&menu->form, place(menu, MARGIN + INNER - FOOT_WIDTH, y, FOOT_WIDTH, WIDGET),
                               caption(menu, deed), address[0] ? FORM_LIT : FORM_DISABLED);
    return address[0] && (entered || pressed);
}

void page_network(struct menu *menu)
{
    struct company *company = &menu->company;
    struct form *form = &menu->form;
    frame_open(menu, NETWORK_WIDTH, NETWORK_HEIGHT, caption(menu, CAPTION_MULTIPLAYER), COLOUR_GOLD);
    form_field(form, frame_line(menu, MARGIN, TOP, INNER - FOOT_WIDTH - 10, CAPTION_NET_NAME), menu->def.settings->name,
               sizeof menu->def.settings->name, false);
    form_field(form, frame_line(menu, MARGIN, TOP + LINE, INNER - FOOT_WIDTH - 10, CAPTION_NET_PASSWORD),
               company->password, sizeof company->password, true);
    note(menu, TOP + 2 * LINE, CAPTION_NET_TRUST);

    frame_heading(menu, MARGIN, TOP + 124, INNER, caption(menu, CAPTION_NET_JOIN_TITLE));
    bool joins = address_line(menu, TOP + 160, CAPTION_NET_ADDRESS, company->address, CAPTION_NET_JOIN);
    note(menu, TOP + 196, CAPTION_NET_JOIN_NOTE);

    frame_heading(menu, MARGIN, TOP + 256, INNER, caption(menu, CAPTION_NET_HOST_TITLE));
    bool hosts = address_line(menu, TOP + 292, CAPTION_NET_PORT, company->listen, CAPTION_NET_HOST);
    note(menu, TOP + 328, CAPTION_NET_HOST_NOTE);
    if (frame_back(menu))
        return;
    company->wishes.join |= joins;
    if (hosts)
        menu_open(menu, PAGE_SETUP);
}

bool company_is_hosting(const struct menu *menu)
{
    return menu->depth >= 2 && menu->open[menu->depth - 2].page == PAGE_NETWORK;
}

void company_foot_note(const struct menu *menu, const char *text)
{
    form_label(&menu->form, place(menu, 220, PAGE_HEIGHT - 66, 600, 38), aligned(plain(14, COLOUR_FAINT), TEXT_CENTRE),
               text);
}

static void choose(struct menu *menu, const struct choice *choice)
{
    menu->company.wishes.chooses = true;
    menu->company.wishes.choice = *choice;
}

static void choose_side(struct menu *menu, int32_t y, struct choice choice, bool is_free)
{
    static const uint32_t teams[] = {1, 2, 3, 4, 5, 6, 7, 8};
    const struct effects *effects = &menu->rules.effects;
    const char *labels[1 + MAX_PEOPLES] = {caption(menu, CAPTION_RANDOM_PEOPLE)};
    uint32_t people = 0, team = choice.team;
    for (uint32_t i = 0; i < effects->people_count; i++) {
        labels[1 + i] = effects->peoples[i].name;
        people = strcmp(effects->peoples[i].key, choice.people) == 0 ? 1 + i : people;
    }
    struct rect first = place(menu, PEOPLE_X, y, TEAM_X - PEOPLE_X - 10, WIDGET),
                second = place(menu, TEAM_X, y, 76, WIDGET);
    if (!is_free) {
        form_label(&menu->form, place(menu, PEOPLE_X + 10, y, 220, WIDGET), plain(14, COLOUR_INK), labels[people]);
        form_label(&menu->form, place(menu, TEAM_X + 10, y, 60, WIDGET), plain(14, COLOUR_INK),
                   number(menu, team).text);
        return;
    }
    bool has_changed = form_choice(&menu->form, first, labels, 1 + effects->people_count, &people, 0);
    has_changed |= frame_numbers(menu, second, teams, MAX_SEATS, &team, 0);
    snprintf(choice.people, sizeof choice.people, "%s", people ? effects->peoples[people - 1].key : "");
    choice.team = (uint8_t)team;
    if (has_changed)
        choose(menu, &choice);
}

// The host gives a seat to the computer, which puts out whoever is in it, or opens it again.
static void choose_occupant(struct menu *menu, const struct lobby *lobby, uint32_t seat, int32_t y)
{
    uint8_t presence = lobby->seats[seat].presence;
    const char *const labels[] = {presence > PRESENCE_OPEN ? menu_seat_name(menu, seat)
                                                           : caption(menu, CAPTION_NET_OPEN),
                                  caption(menu, CAPTION_NET_COMPUTER)};
    uint32_t chosen = presence == PRESENCE_COMPUTER;
    if (!lobby->is_host || seat == lobby->seat)
        form_label(&menu->form, place(menu, NAME_X + 10, y, PEOPLE_X - NAME_X - 20, WIDGET),
                   plain(14, seat == lobby->seat        ? COLOUR_GOLD
                             : presence > PRESENCE_OPEN ? COLOUR_INK
                                                        : COLOUR_FAINT),
                   labels[chosen]);
    else if (form_choice(&menu->form, place(menu, NAME_X, y, PEOPLE_X - NAME_X - 10, WIDGET), labels, 2, &chosen, 0))
        *(chosen ? &menu->company.wishes.closes : &menu->company.wishes.opens) |= 1U << seat;
}

static void show_state(const struct menu *menu, const struct lobby *lobby, const struct lobby_seat *seat, int32_t y)
{
    bool has_begun = lobby->phase == PHASE_MATCH;
    bool is_good = has_begun ? seat->presence == PRESENCE_HERE : seat->choice.is_ready;
    enum caption state = has_begun ? (is_good ? CAPTION_NET_PLAYING : CAPTION_NET_LOADING)
                                   : (is_good ? CAPTION_NET_READY : CAPTION_NET_NOT_READY);
    if (has_begun || lobby->may_choose)
        form_label(&menu->form, place(menu, STATE_X, y, 200, WIDGET), plain(14, is_good ? COLOUR_GOOD : COLOUR_FAINT),
                   caption(menu, state));
}

static void show_seats(struct menu *menu, const struct lobby *lobby)
{
    static const int32_t columns[] = {NAME_X, PEOPLE_X, TEAM_X};
    for (uint32_t i = 0; i < COUNT_OF(columns); i++)
        form_label(&menu->form, place(menu, columns[i] + 10, SEATS_TOP - 24, 90, 22), plain(12, COLOUR_FAINT),
                   caption(menu, (enum caption)(CAPTION_PLAYER + i)));
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        const struct lobby_seat *shown = &lobby->seats[seat];
        int32_t y = SEATS_TOP + (int32_t)seat * SEAT_STEP;
        frame_swatch(menu, place(menu, MARGIN, y, 116, WIDGET), seat,
                     words_colour(&menu->words, seat, menu->def.settings->preferences.colour_blind),
                     shown->presence ? COLOUR_INK : COLOUR_DISABLED);
        if (shown->presence == PRESENCE_EMPTY)
            continue;
        choose_occupant(menu, lobby, seat, y);
        choose_side(menu, y, shown->choice, seat == lobby->seat && lobby->may_choose && lobby->phase == PHASE_LOBBY);
        if (shown->presence > PRESENCE_OPEN)
            show_state(menu, lobby, shown, y);
    }
}

// The newest line is at the foot, and there are as many as fit.
static void show_talk(const struct menu *menu)
{
    const struct company *company = &menu->company;
    struct pen pen = menu->form.pen, ruler = pen;
    struct rect room = place(menu, MARGIN + 10, TALK_TOP + 6, FULL_WIDTH - 20, TALK_HEIGHT - 12);
    ruler.list = NULL;
    pen_well(&pen, place(menu, MARGIN, TALK_TOP, FULL_WIDTH, TALK_HEIGHT));
    int32_t foot = room.height;
    for (uint32_t back = 1; back <= min_u32(company->line_count, COMPANY_LINES); back++) {
        const struct company_line *line = &company->lines[(company->line_count - back) % COMPANY_LINES];
        int32_t height = pen_paragraph(&ruler, room, plain(13, 0), line->phrase.text);
        if ((foot -= height) < 0)
            return;
        pen_paragraph(&pen, (struct rect){room.x, room.y + foot, room.width, height}, plain(13, line->colour),
                      line->phrase.text);
    }
}

static void add_term(const struct menu *menu, struct phrase *line, enum caption pattern, const char *value)
{
    struct phrase term =
        pattern == CAPTION_COUNT ? words_plain(value) : words_fill(caption(menu, pattern), value, NULL);
    *line = line->text[0] ? words_fill(caption(menu, CAPTION_NET_TERMS), line->text, term.text) : term;
}

static struct phrase describe(const struct menu *menu, const struct prospectus *prospectus)
{
    struct phrase line = words_plain(prospectus->subject);
    for (uint32_t i = 0; i < menu->captions.map_count; i++)
        if (strcmp(menu->captions.maps[i].key, prospectus->subject) == 0)
            line = words_plain(menu->captions.maps[i].name);
    if (prospectus->side)
        add_term(menu, &line, CAPTION_TILES, number(menu, prospectus->side).text);
    if (prospectus->population)
        add_term(menu, &line, CAPTION_NET_POPULATION, number(menu, prospectus->population).text);
    if (prospectus->age) {
        add_term(menu, &line, CAPTION_COUNT, menu->rules.economy.age_names[prospectus->age - 1]);
        add_term(menu, &line, CAPTION_NET_WEALTH, menu->captions.text[CAPTION_WEALTH_STANDARD + prospectus->wealth]);
        add_term(menu, &line, CAPTION_NET_CONTEST, menu->captions.text[CAPTION_CONTEST_ALL + prospectus->contest]);
    }
    return line;
}

// Why the host cannot start yet, or CAPTION_COUNT.
static enum caption hindrance(const struct lobby *lobby)
{
    uint32_t teams = 0;
    bool are_ready = true;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        teams |= (uint32_t)(lobby->seats[seat].presence != PRESENCE_EMPTY) << lobby->seats[seat].choice.team;
        are_ready &= lobby->seats[seat].presence != PRESENCE_HERE || lobby->seats[seat].choice.is_ready;
    }
    return !(teams & (teams - 1)) ? CAPTION_ONE_TEAM : are_ready ? CAPTION_COUNT : CAPTION_NET_NOT_ALL_READY;
}

static void lobby_foot(struct menu *menu, const struct lobby *lobby)
{
    struct company *company = &menu->company;
    struct choice own = lobby->seats[lobby->seat].choice;
    enum caption why = !lobby->may_choose ? CAPTION_NET_STARTS_WHEN_FULL : hindrance(lobby);
    if (lobby->is_host) {
        bool can_start = !lobby->may_choose || why == CAPTION_COUNT;
        company->wishes.start |= frame_foot(menu, -1, CAPTION_START, can_start ? FORM_LIT : FORM_DISABLED);
    } else if (lobby->may_choose && frame_foot(menu, -1, own.is_ready ? CAPTION_NET_NOT_READY : CAPTION_NET_READY,
                                               lobby->phase != PHASE_LOBBY ? FORM_DISABLED
                                               : own.is_ready              ? 0
                                                                           : FORM_LIT)) {
        own.is_ready = !own.is_ready;
        choose(menu, &own);
    }
    if (lobby->phase != PHASE_LOBBY)
        why = lobby->phase == PHASE_MATCH ? CAPTION_NET_FETCHING : CAPTION_NET_KNOCKING;
    if (why != CAPTION_COUNT)
        company_foot_note(menu, caption(menu, why));
}

static void match_foot(struct menu *menu, const struct lobby *lobby)
{
    menu->company.wishes.pause |=
        frame_foot(menu, -1, lobby->status.paused_by == NO_SEAT ? CAPTION_NET_PAUSE : CAPTION_NET_UNPAUSE, 0);
    struct phrase delay = number(menu, lobby->status.delay * TICK_MICROSECONDS / 1000U);
    company_foot_note(menu, words_fill(caption(menu, CAPTION_NET_DELAY), delay.text, NULL).text);
}

// The chat comes first, so that it has the keys, and keeps its number as seats come and go.
void page_lobby(struct menu *menu)
{
    static const struct lobby nobody = {.phase = PHASE_KNOCKING};
    struct company *company = &menu->company;
    const struct lobby *lobby = company->lobby ? company->lobby : &nobody;
    struct phrase title = words_fill(caption(menu, lobby->is_host ? CAPTION_NET_LOBBY_ON : CAPTION_NET_LOBBY),
                                     words_tenths(10U * company->port).text, NULL);
    frame_open(menu, PAGE_WIDTH, PAGE_HEIGHT, title.text, COLOUR_GOLD);
    menu->form.focus = max_u32(menu->form.focus, 1);
    company_chat_field(menu, place(menu, MARGIN, TALK_TOP + TALK_HEIGHT + 6, FULL_WIDTH, WIDGET), false);
    (menu->match.world ? match_foot : lobby_foot)(menu, lobby);
    if (frame_back(menu)) {
        company->wishes.leave = !menu->match.world;
        return;
    }
    form_label(&menu->form, place(menu, MARGIN, TOP - 8, FULL_WIDTH, WIDGET),
               aligned(plain(14, COLOUR_INK), TEXT_CENTRE), describe(menu, &lobby->prospectus).text);
    if (is_drawing(menu))
        show_talk(menu);
    show_seats(menu, lobby);
}
