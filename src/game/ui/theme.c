// Panels, faces and fitted text.
#include "game/ui/theme.h"

#include <string.h>

#include "engine/core/utf8.h"

enum { LINE_BYTES = 512, LEAST_SHRINK_PERCENT = 75 };

// Past the size that it was designed for, the interface grows more slowly than the window, leaving more for the world.
fixed theme_scale(struct point window, uint32_t percent)
{
    fixed fit = min_i32(window.y * FIXED_ONE / DESIGN_HEIGHT, window.x * FIXED_ONE / DESIGN_WIDTH);
    fixed usual = fit > FIXED_ONE ? FIXED_ONE + (fit - FIXED_ONE) * 3 / 5 : fit;
    return min_i32(usual / 4 * (int32_t)percent / 25, min_i32(fit, MOST_SCALE * FIXED_ONE));
}

void pen_outline(const struct pen *pen, struct rect rect, int32_t width, uint32_t colour)
{
    int32_t side = rect.height - 2 * width;
    draw_rect(pen->list, (struct rect){rect.x, rect.y, rect.width, width}, colour);
    draw_rect(pen->list, (struct rect){rect.x, rect.y + rect.height - width, rect.width, width}, colour);
    draw_rect(pen->list, (struct rect){rect.x, rect.y + width, width, side}, colour);
    draw_rect(pen->list, (struct rect){rect.x + rect.width - width, rect.y + width, width, side}, colour);
}

void pen_panel(const struct pen *pen, struct rect rect)
{
    int32_t line = pen_hairline(pen), stud = 3 * line;
    pen_outline(pen, rect_inset(rect, -2 * line), 2 * line, with_alpha(COLOUR_SHADE, 70));
    draw_gradient(pen->list, rect, 0xFF33281C, 0xFF19130D);
    pen_outline(pen, rect, line, COLOUR_SHADE);
    pen_outline(pen, rect_inset(rect, line), line, COLOUR_BRASS);
    pen_outline(pen, rect_inset(rect, 2 * line), line, 0xFF4E3C1E);
    struct rect inner = rect_inset(rect, line);
    for (int corner = 0; corner < 4; corner++) {
        int32_t x = corner & 1 ? inner.x + inner.width - stud : inner.x;
        int32_t y = corner & 2 ? inner.y + inner.height - stud : inner.y;
        draw_rect(pen->list, (struct rect){x, y, stud, stud}, COLOUR_GOLD);
    }
}

void pen_well(const struct pen *pen, struct rect rect)
{
    int32_t line = pen_hairline(pen);
    draw_gradient(pen->list, rect, 0xE00E0A07, 0xE017110B);
    pen_outline(pen, rect, line, with_alpha(COLOUR_BRASS, 70));
    draw_rect(pen->list, (struct rect){rect.x, rect.y, rect.width, line}, COLOUR_SHADE);
}

uint32_t pen_face(const struct pen *pen, struct rect rect, uint32_t state)
{
    int32_t line = pen_hairline(pen);
    bool is_disabled = state & FACE_DISABLED;
    state = is_disabled ? 0 : state;
    uint32_t top = state & FACE_LIT ? 0xFF8A6626 : is_disabled ? 0xFF322819 : 0xFF54432D;
    uint32_t bottom = state & FACE_LIT ? 0xFF543B14 : is_disabled ? 0xFF261E14 : 0xFF2C2217;
    draw_gradient(pen->list, rect, state & FACE_PRESSED ? bottom : top, state & FACE_PRESSED ? top : bottom);
    if (state & FACE_HOVERED)
        draw_rect(pen->list, rect, with_alpha(COLOUR_GOLD, 36));
    pen_outline(pen, rect, line, COLOUR_SHADE);
    pen_outline(pen, rect_inset(rect, line), line,
                state & (FACE_LIT | FACE_HOVERED) ? COLOUR_GOLD : with_alpha(COLOUR_BRASS, is_disabled ? 40 : 100));
    return is_disabled ? COLOUR_DISABLED : COLOUR_INK;
}

static int32_t pixel_size(const struct pen *pen, int32_t size)
{
    return clamp_i32(pen_scaled(pen, size), TEXT_MIN_SIZE, TEXT_MAX_SIZE);
}

// Copies the characters that fit in `width`, up to a newline, and at least one. Returns how many bytes they are.
static size_t take_fitting(const struct pen *pen, const struct text_style *style, const char *string, int32_t width,
                           char line[LINE_BYTES])
{
    const char *at = string;
    for (int32_t used = 0; *at && *at != '\n' && at - string < LINE_BYTES - 8;) {
        const char *next = at;
        char character[5] = "";
        utf8_next(&next);
        memcpy(character, at, (size_t)(next - at));
        used += text_width(pen->text, style, character);
        if (used > width && at > string)
            break;
        at = next;
    }
    size_t length = (size_t)(at - string);
    memcpy(line, string, length);
    line[length] = '\0';
    return length;
}

static int32_t draw_line_in(const struct pen *pen, struct rect rect, const struct text_style *style, const char *line)
{
    int32_t x = rect.x + (style->align == TEXT_CENTRE ? rect.width / 2 : style->align == TEXT_RIGHT ? rect.width : 0);
    int32_t y = rect.y + (rect.height - text_line_height(pen->text, style)) / 2;
    return text_draw(pen->text, pen->list, style, (struct point){x, y}, line);
}

int32_t pen_text(const struct pen *pen, struct rect rect, struct text_style style, const char *string)
{
    static const char ellipsis[] = "\xE2\x80\xA6";
    style.size = pixel_size(pen, style.size);
    int32_t least = max_i32(style.size * LEAST_SHRINK_PERCENT / 100, TEXT_MIN_SIZE);
    int32_t width = text_width(pen->text, &style, string);
    while (width > rect.width && style.size > least) {
        style.size = max_i32(style.size * max_i32(rect.width, 0) / max_i32(width, 1), least);
        width = text_width(pen->text, &style, string);
    }
    if (width <= rect.width)
        return draw_line_in(pen, rect, &style, string);
    text_note_cut(pen->text);
    char line[LINE_BYTES];
    size_t length = take_fitting(pen, &style, string, rect.width - text_width(pen->text, &style, ellipsis), line);
    memcpy(line + length, ellipsis, sizeof ellipsis);
    return draw_line_in(pen, rect, &style, line);
}

int32_t pen_paragraph(const struct pen *pen, struct rect rect, struct text_style style, const char *string)
{
    style.size = pixel_size(pen, style.size);
    int32_t step = text_line_height(pen->text, &style) * 6 / 5, height = 0;
    for (char line[LINE_BYTES]; *string && height + step <= rect.height; height += step) {
        size_t length = take_fitting(pen, &style, string, rect.width, line);
        char *space = strrchr(line, ' ');
        if (string[length] && string[length] != '\n' && string[length] != ' ' && space && space > line) {
            *space = '\0';
            length = (size_t)(space - line);
        }
        if (pen->list)
            draw_line_in(pen, (struct rect){rect.x, rect.y + height, rect.width, step}, &style, line);
        string += length + strspn(string + length, " ");
        string += *string == '\n';
    }
    if (*string && pen->list)
        text_note_cut(pen->text);
    return height;
}
