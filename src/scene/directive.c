#include "scene/directive.h"

#include <limits.h>
#include <string.h>

enum { PAIR_LIMIT = 1024, MOST_KEYS = 12 };

const char *const wg_line_kind_names[WG_LINE_KINDS] = {"title",   "canvas", "param",   "buffer",
                                                       "texture", "pass",   "loop",    "show",
                                                       "preset",  "try",    "exercise"};

typedef struct {
    int least_names, most_names;
    bool takes_settings; // any other key is a param's name
    const char *keys[MOST_KEYS];
} form;

static const form forms[WG_LINE_KINDS] = {
    [WG_LINE_CANVAS] = {.keys = {"size", "origin", "format", "layout", "clear", "colormap", "min",
                                 "max"}},
    [WG_LINE_PARAM] = {1,
                       1,
                       false,
                       {"default", "min", "max", "step", "scale", "choices", "group", "widget",
                        "value"}},
    [WG_LINE_BUFFER] = {1,
                        1,
                        false,
                        {"size", "init", "values", "file", "format", "layout", "type", "reset"}},
    [WG_LINE_TEXTURE] = {1,
                         1,
                         false,
                         {"file", "from", "format", "type", "size", "filter", "address", "coords",
                          "read", "memory"}},
    [WG_LINE_PASS] = {1,
                      1,
                      false,
                      {"threads", "grid", "block", "shared", "when", "if", "repeat", "bind", "swap",
                       "as"}},
    [WG_LINE_LOOP] = {1, INT_MAX, false, {"repeat", "swap"}},
    [WG_LINE_SHOW] = {1, INT_MAX, false, {"as", "colormap", "min", "max"}},
    [WG_LINE_PRESET] = {1, 1, true, {0}},
    [WG_LINE_TRY] = {0, 0, true, {"overlay", "block", "path", "view", "preset", "against"}},
    [WG_LINE_EXERCISE] = {.keys = {"against", "tolerance"}},
};

typedef struct {
    wg_arena *arena;
    const char *at;
    wg_directive *directive;
    wg_error *error;
} parser;

#define REFUSE(p, ...) WG_FAIL_AT((p)->error, (p)->directive->place, __VA_ARGS__)

// No-break and ideographic spaces come along when a line is copied from a page.
static size_t space_length(const char *text)
{
    if (*text == ' ' || *text == '\t')
        return 1;
    return wg_starts_with(text, "\xC2\xA0") ? 2 : wg_starts_with(text, "\xE3\x80\x80") ? 3 : 0;
}

static const char *after_spaces(const char *text)
{
    while (space_length(text))
        text += space_length(text);
    return text;
}

// A straight quote, or one of U+201C to U+201F.
static size_t quote_length(const char *text)
{
    if (wg_starts_with(text, "\xE2\x80") && text[2] && strchr("\x9C\x9D\x9E\x9F", text[2]))
        return 3;
    return *text == '"';
}

// Within straight quotes, curly ones are text.
static const char *read_quoted(parser *p)
{
    bool straight = *p->at == '"' && strchr(p->at + 1, '"');
    const char *opening = p->at;
    wg_text text = {0};
    for (p->at += quote_length(p->at); *p->at; p->at++) {
        if (straight ? *p->at == '"' : quote_length(p->at) > 0)
            break;
        p->at += p->at[0] == '\\' && (p->at[1] == '"' || p->at[1] == '\\');
        wg_text_add_bytes(&text, p->at, 1);
    }
    const char *quoted = *p->at ? wg_arena_strdup(p->arena, wg_text_string(&text)) : NULL;
    wg_text_free(&text);
    if (!quoted)
        REFUSE(p, "the quote at %.30s is never closed", opening);
    p->at += quote_length(p->at);
    return quoted;
}

// It runs on through spaces that are inside brackets or beside a comma.
static const char *read_bare(parser *p, bool is_value)
{
    const char *start = p->at;
    for (int depth = 0; *p->at; p->at++) {
        if (space_length(p->at)) {
            const char *next = after_spaces(p->at);
            bool in_list = is_value && p->at > start && (p->at[-1] == ',' || *next == ',');
            if (!*next || (depth <= 0 && !in_list))
                break;
            p->at = next;
        }
        if (!is_value && depth <= 0 && (*p->at == '=' || *p->at == ',' || quote_length(p->at)))
            break;
        depth +=
            !!strchr(is_value ? "([{" : "(<", *p->at) - !!strchr(is_value ? ")]}" : ")>", *p->at);
    }
    return wg_arena_strndup(p->arena, start, (size_t)(p->at - start));
}

static int key_count(const form *of)
{
    int count = 0;
    while (count < MOST_KEYS && of->keys[count])
        count++;
    return count;
}

static const char *settle_key(parser *p, const char *key)
{
    wg_line_kind kind = p->directive->kind;
    const form *of = &forms[kind];
    int known = wg_name_index(key, of->keys, key_count(of));
    if (known >= 0)
        return of->keys[known];
    if (of->takes_settings)
        return key;
    if (kind == WG_LINE_BUFFER && strncasecmp(key, "init.", 5) == 0 && key[5])
        return wg_arena_printf(p->arena, "init.%s", key + 5);
    REFUSE(p, "%s has no key '%.60s'%s", wg_line_kind_names[kind], key,
           wg_name_hint(key, of->keys, key_count(of)).text);
    return NULL;
}

static bool read_pair(parser *p, const char *written)
{
    const char *key = settle_key(p, written);
    if (!key)
        return false;
    if (wg_directive_pair(p->directive, key))
        return REFUSE(p, "%.60s= is written twice", key);
    if (p->directive->pairs.count == PAIR_LIMIT)
        return REFUSE(p, "a line can hold at most %d keys", PAIR_LIMIT);
    p->at = after_spaces(p->at);
    bool quoted = quote_length(p->at) > 0;
    const char *value = quoted ? read_quoted(p) : read_bare(p, true);
    if (!value)
        return false;
    if (!quoted && !*value)
        return REFUSE(p, "%.60s= has no value", key);
    WG_ARENA_PUSH(p->arena, p->directive->pairs, (wg_pair){key, value, p->directive->place});
    return true;
}

static bool take_word(parser *p, const char *word, bool quoted)
{
    wg_directive *line = p->directive;
    const form *of = &forms[line->kind];
    if (quoted && line->names.count >= of->least_names) {
        if (line->text)
            return REFUSE(p, "a line has one text, but \"%.40s\" is a second", word);
        line->text = word;
        return true;
    }
    if (*word && !line->pairs.count && line->names.count < of->most_names) {
        WG_ARENA_PUSH(p->arena, line->names, word);
        return true;
    }
    if (wg_name_index(word, of->keys, key_count(of)) >= 0)
        return REFUSE(p, "'%s' needs a value: write %s=VALUE", word, word);
    return REFUSE(p,
                  "'%.60s' is out of place: write key=value, and put a value or a text that "
                  "has spaces in double quotes",
                  word);
}

static bool read_item(parser *p)
{
    if (*p->at == ',' && forms[p->directive->kind].most_names > 1) {
        p->at++;
        return true;
    }
    bool quoted = quote_length(p->at) > 0;
    const char *word = quoted ? read_quoted(p) : read_bare(p, false);
    if (!word)
        return false;
    p->at = after_spaces(p->at);
    if (!quoted && !*word)
        return REFUSE(p,
                      "'%.30s' is out of place: write key=value, and put a value that has "
                      "spaces in double quotes",
                      p->at);
    if (*p->at != '=' || p->at[1] == '=')
        return take_word(p, word, quoted);
    p->at++;
    return read_pair(p, word);
}

static const char *trimmed(wg_arena *arena, const char *start, const char *end)
{
    start = after_spaces(start);
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    return wg_arena_strndup(arena, start, end > start ? (size_t)(end - start) : 0);
}

static bool ends_line(const char *at)
{
    return !*at || *at == '#' || wg_starts_with(at, "//");
}

bool wg_directive_parse(wg_arena *arena, const char *line, wg_place place, wg_directive *directive,
                        wg_error *error)
{
    *directive = (wg_directive){.place = place};
    parser p = {arena, after_spaces(line), directive, error};
    const char *word = read_bare(&p, false);
    int kind = wg_name_index(word, wg_line_kind_names, WG_LINE_KINDS);
    if (kind < 0)
        return REFUSE(&p, "there is no directive '%.60s'%s", word,
                      wg_name_hint(word, wg_line_kind_names, WG_LINE_KINDS).text);
    directive->kind = (wg_line_kind)kind;
    p.at = after_spaces(p.at);
    if (kind == WG_LINE_TITLE && *p.at && !quote_length(p.at)) {
        directive->text = trimmed(arena, p.at, p.at + strlen(p.at));
        return true;
    }
    for (; !ends_line(p.at); p.at = after_spaces(p.at))
        if (!read_item(&p))
            return false;
    if (directive->names.count < forms[kind].least_names)
        return REFUSE(&p, "%s needs a name after it", wg_line_kind_names[kind]);
    bool needs_text = kind == WG_LINE_TITLE || kind == WG_LINE_TRY || kind == WG_LINE_EXERCISE;
    return !needs_text || directive->text ||
           REFUSE(&p, "%s needs its text, in double quotes", wg_line_kind_names[kind]);
}

const wg_pair *wg_directive_pair(const wg_directive *directive, const char *key)
{
    if (directive)
        WG_EACH (const wg_pair, pair, directive->pairs)
            if (strcmp(pair->key, key) == 0)
                return pair;
    return NULL;
}

const char *wg_directive_value(const wg_directive *directive, const char *key)
{
    const wg_pair *pair = wg_directive_pair(directive, key);
    return pair ? pair->value : NULL;
}

bool wg_pair_choose(const wg_pair *pair, const char *const *names, int count, int *index,
                    wg_error *error)
{
    if (!pair)
        return true;
    int found = wg_name_index(pair->value, names, count);
    if (found < 0)
        return WG_FAIL_AT(error, pair->place, "%s cannot be '%.60s'%s", pair->key, pair->value,
                          wg_name_hint(pair->value, names, count).text);
    *index = found;
    return true;
}

wg_strings wg_value_split(wg_arena *arena, const char *value)
{
    wg_strings items = {0};
    int depth = 0;
    for (const char *at = value;; at++) {
        if (!*at || (*at == ',' && depth <= 0)) {
            WG_ARENA_PUSH(arena, items, trimmed(arena, value, at));
            value = at + 1;
        }
        if (!*at)
            return items;
        depth += !!strchr("([{", *at) - !!strchr(")]}", *at);
    }
}
