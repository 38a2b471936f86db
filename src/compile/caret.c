// g++ quotes a line from the user's file, but counts its columns in the text that it was given,
// where the line has no indentation, single spaces and its macros expanded.
#include <string.h>

#include "compile/backend.h"

// The column of `source` that became `column` when its spaces were squeezed.
static int unsqueezed(const char *source, int column)
{
    const char *at = source + strspn(source, " ");
    for (; column > 0 && *at; column--)
        at += *at == ' ' ? strspn(at, " ") : 1;
    return (int)(at - source);
}

// Where the word that the message quotes stands nearest to `guess`, if it has that length.
static int quoted_word(wg_arena *arena, const char *message, const char *source, int guess,
                       size_t length)
{
    const char *quote = strchr(message, '\'');
    if (!quote || strcspn(quote + 1, "'") != length)
        return guess;
    const char *word = wg_arena_strndup(arena, quote + 1, length);
    int best = -1;
    for (const char *at = strstr(source, word); at; at = strstr(at + 1, word))
        if (best < 0 || abs((int)(at - source) - guess) < abs(best - guess))
            best = (int)(at - source);
    return best < 0 ? guess : best;
}

static const char *next_line(const char *text)
{
    text += strcspn(text, "\n");
    return text + (*text != '\0');
}

const char *wg_log_mend_caret(wg_arena *arena, const char *message, const char *detail)
{
    int gutter = (int)strspn(detail, " 0123456789") + 2;
    const char *below = next_line(detail), *rest = next_line(below);
    if (!wg_starts_with(detail + gutter - 2, "| ") || (int)strspn(below, " ") != gutter - 2 ||
        !wg_starts_with(below + gutter - 2, "| "))
        return detail;
    const char *source = wg_arena_strndup(arena, detail + gutter, strcspn(detail + gutter, "\n"));
    int blank = (int)strspn(below + gutter, " "),
        length = (int)strspn(below + gutter + blank, "^~");
    if (!length)
        return detail;
    int from = quoted_word(arena, message, source, unsqueezed(source, blank), (size_t)length);
    // Labels and suggestions hang on the wrong column too, and the message has the same news.
    while ((int)strspn(rest, " ") == gutter - 2 && rest[gutter - 2] == '|')
        rest = next_line(rest);
    return wg_arena_printf(arena, "%.*s%*s%.*s\n%s", (int)(below - detail) + gutter, detail, from,
                           "", (int)strcspn(below + gutter + blank, "\n"), below + gutter + blank,
                           rest);
}
