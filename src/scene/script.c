#include "scene/script.h"

#include <string.h>

#include "base/file.h"
#include "scene/source.h"

// Which way of giving a thing a key belongs to; 0 for a key with no rivals.
static int way_of(const char *key)
{
    static const char *const ways[] = {"threads", "grid",   "default", "value",
                                       "init",    "values", "file",    "from"};
    return wg_starts_with(key, "init.") ? WG_COUNT(ways) + 1
                                        : wg_name_index(key, ways, WG_COUNT(ways)) + 1;
}

static bool displaces(wg_line_kind kind, const wg_pair *later, const wg_pair *earlier)
{
    if (strcmp(later->key, earlier->key) == 0)
        return true;
    if (kind == WG_LINE_PRESET)
        return false;
    if (strcmp(later->key, "file") == 0 && strcmp(earlier->key, "size") == 0)
        return !wg_ends_with(later->value, ".raw");
    return way_of(later->key) && way_of(earlier->key) && way_of(later->key) != way_of(earlier->key);
}

static void override(wg_script *script, wg_line *line, const wg_directive *later)
{
    wg_directive *merged = &line->directive, earlier = *merged;
    memset(&merged->pairs, 0, sizeof merged->pairs);
    WG_EACH (const wg_pair, old, earlier.pairs) {
        bool stays = true;
        WG_EACH (const wg_pair, pair, later->pairs)
            stays = stays && !displaces(later->kind, pair, old);
        if (stays)
            WG_ARENA_PUSH(script->arena, merged->pairs, *old);
    }
    WG_EACH (const wg_pair, pair, later->pairs)
        WG_ARENA_PUSH(script->arena, merged->pairs, *pair);
    merged->text = later->text ? later->text : merged->text;
    if (later->kind == WG_LINE_PRESET)
        merged->place = later->place;
    // `pass LABEL` keeps its kernel; `pass blur<16>` and `pass other as=LABEL` replace it.
    if (later->kind == WG_LINE_PASS && strcmp(later->names.items[0], line->name) != 0) {
        merged->names = later->names;
        merged->place = later->place;
    }
}

static bool check_rivals(const wg_directive *directive, wg_error *error)
{
    const wg_pair *first = NULL;
    if (directive->kind == WG_LINE_PRESET || directive->kind == WG_LINE_TRY)
        return true;
    WG_EACH (const wg_pair, pair, directive->pairs) {
        if (first && way_of(pair->key) && way_of(pair->key) != way_of(first->key))
            return WG_FAIL_AT(error, directive->place, "give %.60s= or %.60s=, not both",
                              first->key, pair->key);
        first = !first && way_of(pair->key) ? pair : first;
    }
    return true;
}

static bool merge(wg_script *script, const wg_directive *directive, const char *name,
                  wg_error *error)
{
    wg_line_kind kind = directive->kind;
    bool found = false;
    WG_EACH (wg_line, line, script->lines[kind]) {
        // Within one source, each pass line is a launch of its own.
        bool is_sibling = kind == WG_LINE_PASS && line->source == script->sources;
        if (kind != WG_LINE_TRY && !is_sibling && strcmp(line->name, name) == 0) {
            override(script, line, directive);
            found = true;
        }
    }
    if (script->rows >= WG_DIRECTIVE_LIMIT || script->lines[kind].count >= WG_DIRECTIVE_LIMIT)
        return WG_FAIL_AT(error, directive->place, "a scene can have at most %d directives",
                          WG_DIRECTIVE_LIMIT);
    if (!found)
        WG_ARENA_PUSH(script->arena, script->lines[kind],
                      (wg_line){*directive, name, script->sources, script->rows});
    return true;
}

static const char *name_of(wg_arena *arena, const wg_directive *directive)
{
    if (directive->kind == WG_LINE_PASS && wg_directive_value(directive, "as"))
        return wg_directive_value(directive, "as");
    const char *name = directive->names.count ? directive->names.items[0] : "";
    if (directive->kind == WG_LINE_PASS)
        return wg_arena_strndup(arena, name, strcspn(name, "<( "));
    return name;
}

static bool add_directive(wg_script *script, const wg_directive *directive, wg_error *error)
{
    bool ok = check_rivals(directive, error) &&
              merge(script, directive, name_of(script->arena, directive), error);
    for (int i = 1; ok && directive->kind == WG_LINE_SHOW && i < directive->names.count; i++)
        ok = merge(script, directive, directive->names.items[i], error);
    script->rows++;
    return ok;
}

// What follows the "wg:" that starts a comment's text, or NULL.
static const char *after_mark(const char *comment)
{
    comment += strspn(comment, " \t\xC2\xA0");
    if (strncasecmp(comment, "wg", 2) != 0)
        return NULL;
    comment += 2 + strspn(comment + 2, " \t");
    if (wg_starts_with(comment, "\xEF\xBC\x9A")) // the colon of a Chinese keyboard
        return comment + 3;
    return comment[0] == ':' && comment[1] != ':' ? comment + 1 : NULL;
}

// The text of the line's `//` comment, or NULL.
static const char *find_comment(const char *line, bool *in_block)
{
    char quote = 0;
    for (const char *at = line; *at; at++) {
        if (*in_block) {
            *in_block = !wg_starts_with(at, "*/");
            at += !*in_block;
        } else if (quote) {
            quote = (char)(*at == quote ? 0 : quote);
            at += at[0] == '\\' && at[1];
        } else if (*at == '"' || *at == '\'') {
            quote = *at;
        } else if (wg_starts_with(at, "//")) {
            return at + strspn(at, "/");
        } else if (wg_starts_with(at, "/*")) {
            *in_block = true;
            at++;
        }
    }
    return NULL;
}

typedef struct {
    bool is_code, in_block, under_title;
    wg_text text;
    const char *joint; // what goes before the text's next line
} scanner;

// Lines flow together, but for those that are indented or start with a dash.
static void add_prose(scanner *scan, const char *comment)
{
    comment += *comment == ' ' || *comment == '\t';
    size_t length = strlen(comment);
    while (length && strchr(" \t", comment[length - 1]))
        length--;
    if (!length) {
        scan->joint = "\n\n";
        return;
    }
    bool indented = wg_starts_with(comment, "  ");
    if (scan->text.length)
        wg_text_add(&scan->text, *scan->joint == ' ' && (indented || wg_starts_with(comment, "- "))
                                     ? "\n"
                                     : scan->joint);
    wg_text_add_bytes(&scan->text, comment, length);
    scan->joint = indented ? "\n" : " ";
}

static bool scan_line(wg_script *script, scanner *scan, const char *line, wg_place place,
                      wg_error *error)
{
    line += strspn(line, " \t");
    const char *comment = NULL, *written = NULL;
    if (scan->is_code)
        comment = find_comment(line, &scan->in_block);
    else if (*line == '#' || wg_starts_with(line, "//"))
        comment = line + (*line == '#' ? 1 : strspn(line, "/"));
    else if (*line)
        written = after_mark(line) ? after_mark(line) : line;
    if (comment && (scan->is_code || *line != '#'))
        written = after_mark(comment);

    scan->under_title &= !written && comment && (!scan->is_code || wg_starts_with(line, "//"));
    if (scan->under_title)
        add_prose(scan, comment);
    if (!written)
        return true;
    wg_directive directive;
    if (!wg_directive_parse(script->arena, written, place, &directive, error))
        return false;
    scan->under_title = directive.kind == WG_LINE_TITLE;
    return add_directive(script, &directive, error);
}

bool wg_script_add(wg_script *script, const char *path, const char *text, bool is_code,
                   wg_error *error)
{
    script->sources++;
    wg_place place = {wg_arena_strdup(script->arena, path), 0};
    scanner scan = {.is_code = is_code, .joint = "\n\n"};
    char *copy = wg_strdup(text), *rest = copy;
    bool ok = true;
    while (ok && rest) {
        place.line++;
        ok = scan_line(script, &scan, strsep(&rest, "\n"), place, error);
    }
    if (scan.text.length)
        script->text = wg_arena_strdup(script->arena, scan.text.data);
    wg_text_free(&scan.text);
    free(copy);
    return ok;
}

static bool add_file(wg_script *script, const char *path, wg_error *error)
{
    wg_text text = {0};
    bool ok = wg_file_read_text(path, WG_SCENE_TEXT_LIMIT, &text, error) &&
              wg_script_add(script, path, wg_text_string(&text), false, error);
    wg_text_free(&text);
    return ok;
}

// `title Notes on a.wg` is a directive, and `my scene.wg` a file.
static bool names_a_file(wg_arena *arena, const char *with)
{
    const char *first = wg_arena_strndup(arena, with, strcspn(with, " \t"));
    return wg_ends_with(with, ".wg") &&
           (wg_file_exists(with) || wg_name_index(first, wg_line_kind_names, WG_LINE_KINDS) < 0);
}

bool wg_script_gather(wg_script *script, const char *path, const char *code, const wg_strings *with,
                      wg_arena *files_arena, wg_strings *files, wg_error *error)
{
    wg_arena *arena = script->arena;
    const char *beside = wg_path_join(arena, wg_path_folder(arena, path),
                                      wg_arena_printf(arena, "%s.wg", wg_path_stem(arena, path)));
    wg_strings_add(files, files_arena, beside);
    WG_EACH (const char *const, each, *with)
        if (names_a_file(arena, *each))
            wg_strings_add(files, files_arena, *each);
    if (!wg_script_add(script, path, code, true, error) ||
        (wg_file_exists(beside) && !add_file(script, beside, error)))
        return false;
    WG_EACH (const char *const, each, *with)
        if (!(names_a_file(arena, *each) ? add_file(script, *each, error)
                                         : wg_script_add(script, "--with", *each, false, error)))
            return false;
    return true;
}

const wg_directive *wg_script_find(const wg_script *script, wg_line_kind kind, const char *name)
{
    WG_EACH_LINE(line, *script, kind)
    if (strcmp(line->name, name) == 0)
        return &line->directive;
    return NULL;
}

wg_strings wg_script_names(const wg_script *script, wg_line_kind kind)
{
    wg_strings names = {0};
    WG_EACH_LINE(line, *script, kind)
    WG_ARENA_PUSH(script->arena, names, line->name);
    return names;
}
