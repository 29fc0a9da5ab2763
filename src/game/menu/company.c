// A network match in words: its notices, its chat box, and the strip that says why it stands still.
#include <stdio.h>
#include <string.h>

#include "game/menu/menu_local.h"

enum { CHAT_WIDTH = 620, CHAT_HEIGHT = 46, STRIP_WIDTH = 520, PATIENCE_MICROSECONDS = 400000 };

void company_show(struct menu *menu, const struct lobby *lobby, uint16_t port)
{
    menu->company.lobby = lobby;
    menu->company.port = port;
    menu->company.line_count = 0;
    menu->company.typed[0] = '\0';
}

void company_remember(struct menu *menu, const char *address, const char *password)
{
    snprintf(menu->company.address, sizeof menu->company.address, "%s", address);
    snprintf(menu->company.password, sizeof menu->company.password, "%s", password ? password : "");
}

struct company_wishes company_take_wishes(struct menu *menu)
{
    struct company_wishes wishes = menu->company.wishes;
    menu->company.wishes = (struct company_wishes){0};
    if (menu->company.rejoins && !menu->match.world) {
        menu->company.rejoins = false;
        menu_open(menu, PAGE_NETWORK);
        wishes.join = true;
    }
    wishes.address = wishes.host ? menu->company.listen : menu->company.address;
    wishes.password = menu->company.password;
    return wishes;
}

struct phrase company_tell(struct menu *menu, const struct net_notice *notice)
{
    struct company *company = &menu->company;
    enum caption pattern = (enum caption)(CAPTION_NET_CAME + notice->kind);
    uint8_t farewell = company->lobby->seats[notice->seat].farewell;
    if (notice->kind == NOTICE_WENT && company->lobby->phase == PHASE_MATCH)
        pattern = farewell == FAREWELL_LEFT || farewell == FAREWELL_REMOVED ? CAPTION_NET_QUIT : CAPTION_NET_DROPPED;
    bool is_chat = notice->kind == NOTICE_CHAT || notice->kind == NOTICE_TEAM_CHAT;
    struct company_line *line = &company->lines[company->line_count++ % COMPANY_LINES];
    *line = (struct company_line){words_fill(caption(menu, pattern), menu_seat_name(menu, notice->seat), notice->text),
                                  is_chat ? COLOUR_INK : COLOUR_FAINT};
    return line->phrase;
}

void company_part(struct menu *menu, enum farewell farewell)
{
    company_show(menu, NULL, 0);
    for (uint32_t depth = 0; depth < menu->depth; depth++)
        while (menu->open[depth].page == PAGE_LOBBY && menu->depth > depth)
            menu_back(menu);
    if (farewell == FAREWELL_LEFT)
        return;
    const char *why = caption(menu, (enum caption)(CAPTION_FAREWELL_LOST + farewell));
    menu_report(menu, menu->match.world ? words_fill(caption(menu, CAPTION_NET_ALONE), why, NULL).text : why);
    menu->company.may_rejoin =
        menu->match.world && (farewell == FAREWELL_LOST || farewell == FAREWELL_SLOW || farewell == FAREWELL_DESYNC);
}

bool company_is_needed(const struct menu *menu)
{
    const struct lobby *lobby = menu->company.lobby;
    return lobby && lobby->is_host && !menu->match.world->decided &&
           lobby_seats_with(lobby, PRESENCE_HERE) != 1U << lobby->seat;
}

void company_open_chat(struct menu *menu, bool to_team)
{
    menu->company.to_team = to_team;
    menu_open(menu, PAGE_CHAT);
    menu->form.focus = 1;
}

bool company_chat_field(struct menu *menu, struct rect rect, bool to_team)
{
    struct company *company = &menu->company;
    if (!form_field(&menu->form, rect, company->typed, sizeof company->typed, false))
        return false;
    memcpy(company->wishes.saying, company->typed, sizeof company->typed);
    company->wishes.to_team = to_team;
    company->typed[0] = '\0';
    return true;
}

// The match goes on meanwhile, so it neither shades nor covers it.
void page_chat(struct menu *menu)
{
    struct company *company = &menu->company;
    const struct pen *pen = &menu->form.pen;
    struct point size = {pen_scaled(pen, CHAT_WIDTH), pen_scaled(pen, CHAT_HEIGHT)};
    menu->panel = (struct rect){(menu->window.x - size.x) / 2, menu->window.y * 5 / 8, size.x, size.y};
    if (is_drawing(menu))
        pen_panel(pen, menu->panel);
    company->to_team ^= form_takes_key(&menu->form, KEY_TAB);
    bool is_done = form_takes_key(&menu->form, KEY_ESCAPE);
    is_done |= company_chat_field(menu, place(menu, 136, 8, CHAT_WIDTH - 144, WIDGET), company->to_team);
    if (form_button(&menu->form, place(menu, 8, 8, 120, WIDGET),
                    caption(menu, company->to_team ? CAPTION_TO_TEAM : CAPTION_TO_ALL), 0)) {
        company->to_team = !company->to_team;
        menu->form.focus = 1;
    }
    if (is_done)
        menu_back(menu);
}

static struct phrase names_of(const struct menu *menu, uint32_t seats)
{
    struct phrase names = words_plain(menu_seat_name(menu, (uint32_t)__builtin_ctz(seats)));
    while (seats &= seats - 1)
        names = words_fill(caption(menu, CAPTION_NET_AND), names.text,
                           menu_seat_name(menu, (uint32_t)__builtin_ctz(seats)));
    return names;
}

void company_draw(struct menu *menu, struct draw_list *list, struct point window)
{
    struct company *company = &menu->company;
    const struct lobby *lobby = company->lobby;
    if (!lobby->status.waiting)
        company->waiting_since = menu->now;
    if (menu_page(menu) != PAGE_NONE && menu_page(menu) != PAGE_CHAT)
        return;
    struct phrase line;
    if (lobby->status.is_host_silent)
        line = words_plain(caption(menu, CAPTION_NET_HOST_SILENT));
    else if (lobby->status.paused_by != NO_SEAT)
        line = words_fill(caption(menu, CAPTION_NET_PAUSED), menu_seat_name(menu, lobby->status.paused_by), NULL);
    else if (lobby->seats[lobby->seat].presence == PRESENCE_ARRIVING)
        line = words_plain(caption(menu, CAPTION_NET_CATCHING_UP));
    else if (lobby->status.waiting && menu->now - company->waiting_since > PATIENCE_MICROSECONDS)
        line = words_fill(caption(menu, CAPTION_NET_WAITING), names_of(menu, lobby->status.waiting).text, NULL);
    else
        return;
    const struct pen pen = {list, menu->text, theme_scale(window, 115)};
    int32_t width = pen_scaled(&pen, STRIP_WIDTH);
    struct rect strip = {(window.x - width) / 2, window.y / 4, width, pen_scaled(&pen, CHAT_HEIGHT)};
    pen_panel(&pen, strip);
    pen_text(&pen, rect_inset(strip, pen_scaled(&pen, 8)),
             (struct text_style){.size = 20, .colour = COLOUR_GOLD, .face = TEXT_TITLE, .align = TEXT_CENTRE},
             line.text);
}
