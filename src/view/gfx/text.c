#include "text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct phrase phrase(const char *format, ...) {
    struct phrase result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

struct phrase figure(double value) {
    const double size = fabs(value);
    const char *sign = value < 0 ? "−" : "";
    if (size >= 1e6 || size < 0.1) {
        return phrase("%s%.2g", sign, size);
    }
    return phrase("%s%.*f", sign, size >= 1000 ? 0 : size >= 10 ? 1 : 2, size);
}

/* SDL_ttf decodes only whole strings, which it would have to lay out and render every frame. */
static Uint32 next_codepoint(const char **text) {
    const Uint8 lead = (Uint8) * (*text)++;
    int more = (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
    Uint32 codepoint = more ? lead & (0x3fU >> more) : lead;
    for (; more > 0 && (**text & 0xc0) == 0x80; more--) {
        codepoint = codepoint << 6 | (*(*text)++ & 0x3f);
    }
    return more == 0 && codepoint >= ' ' && (lead & 0xc0) != 0x80 ? codepoint : '?';
}

struct fitted {
    const char *end;
    float width;
};

/* As much of the text before `end` as fits. */
static struct fitted fit(struct atlas *atlas, enum text_style style, const char *text,
                         const char *end, float room) {
    struct fitted fitted = {text, 0};
    while (text < end) {
        const float advance = atlas_glyph(atlas, style, next_codepoint(&text))->advance;
        if (fitted.width + advance / atlas->scale > room) {
            break;
        }
        fitted = (struct fitted){text, fitted.width + advance / atlas->scale};
    }
    return fitted;
}

float text_width(struct atlas *atlas, enum text_style style, const char *text) {
    return fit(atlas, style, text, text + strlen(text), HUGE_VALF).width;
}

static void draw_run(struct canvas *canvas, vec2s left_middle, enum text_style style,
                     SDL_Color color, const char *text, const char *end) {
    float pen = roundf(left_middle.x * canvas->scale);
    const float baseline = roundf((left_middle.y + text_cap_height(style) / 2) * canvas->scale);
    while (text < end) {
        const Uint32 codepoint = next_codepoint(&text);
        const struct glyph *glyph = atlas_glyph(canvas->atlas, style, codepoint);
        SDL_Rect source = glyph->first_phase;
        source.x += (int)((pen - floorf(pen)) * GLYPH_PHASES) * (source.w + 1);
        if (codepoint != ' ') {
            canvas_stamp(canvas,
                         (SDL_FRect){floorf(pen) + (float)glyph->offset.x,
                                     baseline + (float)glyph->offset.y, (float)source.w,
                                     (float)source.h},
                         source, color);
        }
        pen += glyph->advance;
    }
}

void text_draw(struct canvas *canvas, SDL_FRect box, enum align align, enum text_style style,
               SDL_Color color, const char *text) {
    static const char ELLIPSIS[] = "…";
    const char *end = text + strlen(text);
    const struct fitted whole = fit(canvas->atlas, style, text, end, box.w + 0.5f);
    vec2s at = xy(box.x, rect_center(box).y);
    if (whole.end == end) {
        at.x += (box.w - whole.width) * (float)align / 2;
        draw_run(canvas, at, style, color, text, end);
        return;
    }
    const struct fitted part =
        fit(canvas->atlas, style, text, end, box.w - text_width(canvas->atlas, style, ELLIPSIS));
    draw_run(canvas, at, style, color, text, part.end);
    at.x += part.width;
    draw_run(canvas, at, style, color, ELLIPSIS, ELLIPSIS + strlen(ELLIPSIS));
}

vec2s text_wrap(struct atlas *atlas, struct canvas *canvas, vec2s corner, float width,
                SDL_Color color, const char *text) {
    const char *end = text + strlen(text);
    vec2s size = xy(0, 0);
    while (text < end) {
        struct fitted line = fit(atlas, TEXT_BODY, text, end, fmaxf(width, 40));
        const char *space = line.end;
        while (line.end < end && space > text && *space != ' ') {
            space--;
        }
        if (space > text) {
            line = fit(atlas, TEXT_BODY, text, space, HUGE_VALF);
        }
        if (canvas) {
            draw_run(canvas, xy(corner.x, corner.y + size.y + LINE_HEIGHT / 2), TEXT_BODY, color,
                     text, line.end);
        }
        size = xy(fmaxf(size.x, line.width), size.y + LINE_HEIGHT);
        text = line.end == text ? end : line.end + strspn(line.end, " ");
    }
    return size;
}
