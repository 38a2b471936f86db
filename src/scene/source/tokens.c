#include "scene/source/tokens.h"

#include "scene/source.h"

// Bounds the look-ahead at each `<`, which may be a comparison.
enum { ANGLE_LOOKAHEAD = 256 };

void wg_tokens_free(wg_tokens *tokens)
{
    free(tokens->items);
    free(tokens->buckets);
}

static wg_symbol **bucket_of(const wg_tokens *tokens, const char *text, size_t length)
{
    size_t hash = 2166136261u;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)text[i]) * 16777619u;
    return &tokens->buckets[hash % tokens->bucket_count];
}

static void grow_buckets(wg_tokens *tokens)
{
    wg_symbol **old = tokens->buckets;
    size_t old_count = tokens->bucket_count;
    tokens->bucket_count = old_count * 4 + 1021;
    tokens->buckets = WG_NEW(wg_symbol *, tokens->bucket_count);
    for (size_t i = 0; i < old_count; i++) {
        while (old[i]) {
            wg_symbol *symbol = old[i];
            wg_symbol **bucket = bucket_of(tokens, symbol->text, strlen(symbol->text));
            old[i] = symbol->next;
            symbol->next = *bucket;
            *bucket = symbol;
        }
    }
    free(old);
}

wg_symbol *wg_symbol_get_bytes(wg_tokens *tokens, const char *text, size_t length)
{
    if (tokens->symbol_count >= tokens->bucket_count)
        grow_buckets(tokens);
    wg_symbol **bucket = bucket_of(tokens, text, length);
    for (wg_symbol *symbol = *bucket; symbol; symbol = symbol->next)
        if (strncmp(symbol->text, text, length) == 0 && !symbol->text[length])
            return symbol;

    wg_symbol *symbol = WG_ARENA_NEW(tokens->arena, wg_symbol, 1);
    symbol->text = wg_arena_strndup(tokens->arena, text, length);
    wg_token_end(symbol->text, &symbol->kind);
    if (wg_starts_with(symbol->text, "#pragma"))
        symbol->kind = WG_TOKEN_PRAGMA;
    if (symbol->kind == WG_TOKEN_WORD)
        symbol->traits = wg_word_traits(symbol->text);
    symbol->next = *bucket;
    *bucket = symbol;
    tokens->symbol_count++;
    return symbol;
}

wg_symbol *wg_symbol_get(wg_tokens *tokens, const char *text)
{
    return wg_symbol_get_bytes(tokens, text, strlen(text));
}

void wg_tokens_add(wg_tokens *tokens, wg_symbol *symbol, wg_place place, bool spaced)
{
    wg_token token = {.symbol = symbol, .place = place, .partner = tokens->count, .spaced = spaced};
    WG_PUSH(*tokens, token);
}

const char *wg_tokens_add_line(wg_tokens *tokens, const char *line, wg_place *place)
{
    for (bool spaced = true;;) {
        wg_token_kind kind;
        const char *end = wg_token_end(line, &kind);
        if (kind >= WG_TOKEN_WORD)
            wg_tokens_add(tokens, wg_symbol_get_bytes(tokens, line, (size_t)(end - line)), *place,
                          spaced);
        for (; line < end; line++)
            place->line += *line == '\n';
        if (kind == WG_TOKEN_NEWLINE || kind == WG_TOKEN_END)
            return end;
        spaced = kind == WG_TOKEN_SPACE;
    }
}

static bool close_bracket(wg_tokens *tokens, int open, int close, wg_error *error)
{
    wg_token *opener = &tokens->items[open], *closer = &tokens->items[close];
    const char *expected = strchr("()[]{}", opener->symbol->text[0]) + 1;
    if (closer->symbol->text[0] == *expected) {
        opener->partner = close;
        closer->partner = open;
        return true;
    }
    if (*expected == '}')
        return WG_FAIL_AT(error, closer->place, "this '%s' closes nothing", closer->symbol->text);
    return WG_FAIL_AT(error, opener->place, "this '%s' is not closed: expected '%c' before '%s'",
                      opener->symbol->text, *expected, closer->symbol->text);
}

bool wg_tokens_pair(wg_tokens *tokens, wg_span span, wg_error *error)
{
    int open[WG_NESTING_LIMIT], depth = 0;
    for (int at = span.first; at < span.end; at++) {
        const wg_token *token = &tokens->items[at];
        char sign = token->symbol->text[0];
        if (sign == '(' || sign == '[' || sign == '{') {
            if (depth == WG_NESTING_LIMIT)
                return WG_FAIL_AT(error, token->place, "brackets nest more than %d deep",
                                  WG_NESTING_LIMIT);
            open[depth++] = at;
        } else if (sign == ')' || sign == ']' || sign == '}') {
            if (depth == 0)
                return WG_FAIL_AT(error, token->place, "this '%c' closes nothing", sign);
            if (!close_bracket(tokens, open[--depth], at, error))
                return false;
        }
    }
    if (depth == 0)
        return true;
    const wg_token *unclosed = &tokens->items[open[depth - 1]];
    return WG_FAIL_AT(error, unclosed->place, "this '%s' is never closed", unclosed->symbol->text);
}

static const wg_symbol *symbol_at(const wg_tokens *tokens, int at)
{
    static const wg_symbol nothing = {.text = ""};
    return at >= 0 && at < tokens->count ? tokens->items[at].symbol : &nothing;
}

const char *wg_token_text(const wg_tokens *tokens, int at)
{
    return symbol_at(tokens, at)->text;
}

wg_token_kind wg_token_kind_at(const wg_tokens *tokens, int at)
{
    return symbol_at(tokens, at)->kind;
}

bool wg_token_has(const wg_tokens *tokens, int at, unsigned traits)
{
    return symbol_at(tokens, at)->traits & traits;
}

bool wg_token_is_name(const wg_tokens *tokens, int at)
{
    return wg_token_kind_at(tokens, at) == WG_TOKEN_WORD &&
           !wg_token_has(tokens, at, WG_WORD_RESERVED);
}

int wg_token_after(const wg_tokens *tokens, int at)
{
    return (at >= 0 && at < tokens->count ? WG_MAX(at, tokens->items[at].partner) : at) + 1;
}

int wg_token_after_angles(const wg_tokens *tokens, int at)
{
    if (!wg_token_is(tokens, at, "<"))
        return at;
    int depth = 0, end = WG_MIN(at + ANGLE_LOOKAHEAD, tokens->count);
    for (int i = at; i < end && !wg_token_among(tokens, i, "; { } ) ]");
         i = wg_token_after(tokens, i)) {
        depth += wg_token_is(tokens, i, "<") - wg_token_is(tokens, i, ">");
        if (depth == 0)
            return i + 1;
    }
    return at;
}

int wg_tokens_find(const wg_tokens *tokens, wg_span span, const char *choices)
{
    int at = span.first;
    while (at < span.end && !wg_token_among(tokens, at, choices))
        at = wg_token_has(tokens, at, WG_WORD_TEMPLATE) ? wg_token_after_angles(tokens, at + 1)
                                                        : wg_token_after(tokens, at);
    return WG_MIN(at, span.end);
}

wg_span wg_tokens_inside(const wg_tokens *tokens, int open)
{
    return (wg_span){open + 1, WG_MAX(open + 1, wg_token_after(tokens, open) - 1)};
}

bool wg_tokens_next_item(const wg_tokens *tokens, wg_span *rest, wg_span *item)
{
    if (rest->first >= rest->end)
        return false;
    *item = (wg_span){rest->first, wg_tokens_find(tokens, *rest, ",")};
    rest->first = item->end + 1;
    return true;
}

void wg_tokens_spell(const wg_tokens *tokens, wg_span span, wg_text *out)
{
    for (int at = span.first; at < WG_MIN(span.end, tokens->count); at++) {
        if (tokens->items[at].spaced && out->length > 0)
            wg_text_add(out, " ");
        wg_text_add(out, tokens->items[at].symbol->text);
    }
}

const char *wg_tokens_string(const wg_tokens *tokens, wg_span span, wg_arena *arena)
{
    wg_text text = {0};
    wg_tokens_spell(tokens, span, &text);
    const char *string = wg_arena_strdup(arena, wg_text_string(&text));
    wg_text_free(&text);
    return string;
}
