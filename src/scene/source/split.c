// Cuts the tokens into declarations, and each record's body into members.
#include "scene/source/reader.h"

typedef struct {
    const char *name; // with its "::"
    wg_declaration *record;
    bool is_public;
} scope;

// What has been passed so far, outside brackets, in one declaration.
typedef struct {
    int record;  // the word `struct`, or -1
    bool valued; // an `=`
    bool listed; // the `:` before a constructor's initialisers
    bool ended;
} progress;

static bool split_span(wg_reader *reader, wg_span span, scope within);

static wg_declaration *add_declaration(wg_reader *reader, int first, const scope *within)
{
    wg_arena *arena = reader->tokens.arena;
    wg_declaration *declaration = WG_ARENA_NEW(arena, wg_declaration, 1);
    *declaration = (wg_declaration){
        .span = {first, first + 1},
        .start = first,
        .name = -1,
        .arguments = -1,
        .body = -1,
        .scope = within->name,
        .parent = within->record,
        .is_public = within->is_public,
        .is_supplied = strcmp(reader->tokens.items[first].place.file, WG_SUPPLIED_FILE) == 0};
    wg_declarations *siblings = within->record ? &within->record->members : &reader->top;
    WG_ARENA_PUSH(arena, *siblings, declaration);
    WG_ARENA_PUSH(arena, reader->all, declaration);
    return declaration;
}

static void read_template_heads(wg_tokens *tokens, wg_declaration *declaration)
{
    while (wg_token_is(tokens, declaration->start, "template")) {
        int first = declaration->start + 1;
        declaration->start = wg_token_after_angles(tokens, first);
        declaration->is_template = true;
        declaration->is_specialisation = declaration->start <= first + 2;
        for (int at = first; at < declaration->start && !declaration->is_supplied; at++)
            if (wg_token_among(tokens, at - 1, "class typename") && wg_token_is_name(tokens, at))
                tokens->items[at].symbol->traits |= WG_WORD_TYPE;
    }
}

static void read_qualifier(const char *word, wg_declaration *declaration)
{
    bool before_arguments = declaration->arguments < 0;
    declaration->is_kernel |= strcmp(word, "__global__") == 0;
    declaration->is_constant |= strcmp(word, "__constant__") == 0;
    declaration->is_device |=
        wg_word_among(word, "__global__ __device__ __constant__ __managed__ __shared__");
    declaration->is_typedef |= strcmp(word, "typedef") == 0;
    declaration->is_static |= strcmp(word, "static") == 0;
    declaration->is_const |=
        strcmp(word, "constexpr") == 0 || (before_arguments && strcmp(word, "const") == 0);
    declaration->is_implicit |= strcmp(word, "virtual") == 0;
}

// Tells `void f(int)` from `dim3 block(16, 16)` and from `float (*f)(int)`.
static bool opens_arguments(const wg_tokens *tokens, int open)
{
    if (wg_token_among(tokens, open + 1, "* &"))
        return false;
    if (!wg_token_among(tokens, wg_token_after(tokens, open), "; ,"))
        return true;
    if (wg_token_kind_at(tokens, open + 1) != WG_TOKEN_WORD)
        return wg_token_among(tokens, open + 1, ") :: ... [");
    bool declares = wg_token_kind_at(tokens, open + 2) == WG_TOKEN_WORD ||
                    wg_token_has(tokens, open + 1, WG_WORD_TYPE);
    return declares || !wg_token_has(tokens, open + 1, WG_WORD_VARIABLE);
}

static int read_operator(const wg_tokens *tokens, int at, int end, wg_declaration *declaration)
{
    int open = wg_token_after(tokens, at + 1);
    while (open < end && !wg_token_among(tokens, open, "( ;"))
        open = wg_token_after(tokens, open);
    if (open >= end || !wg_token_is(tokens, open, "("))
        return at + 1;
    declaration->is_operator = declaration->is_implicit = true;
    declaration->name = at + 1;
    declaration->arguments = open;
    return wg_token_after(tokens, open);
}

static int read_name(const wg_tokens *tokens, int at, wg_declaration *declaration,
                     const progress *seen)
{
    int next = wg_token_after_angles(tokens, at + 1);
    if (declaration->arguments >= 0 || declaration->body >= 0)
        return next;
    if (wg_token_is(tokens, next, "(") && !declaration->is_typedef &&
        opens_arguments(tokens, next)) {
        declaration->name = at;
        declaration->arguments = next;
        return wg_token_after(tokens, next);
    }
    if (seen->record >= 0 && declaration->name < 0 && !seen->listed &&
        !wg_token_is(tokens, next, "::"))
        declaration->name = at;
    return next;
}

static void read_brace(const wg_tokens *tokens, int at, wg_declaration *declaration, progress *seen)
{
    bool initialises =
        seen->listed && (wg_token_is_name(tokens, at - 1) || wg_token_is(tokens, at - 1, ">"));
    if (declaration->arguments >= 0 && !initialises) {
        declaration->body = at;
        seen->ended = !wg_token_is(tokens, wg_token_after(tokens, at), "catch");
    } else if (declaration->arguments < 0 && seen->record >= 0 && declaration->body < 0) {
        declaration->body = at;
    }
}

// Reads one step of a declaration, and returns where the next starts.
static int read_step(const wg_tokens *tokens, int at, int end, wg_declaration *declaration,
                     progress *seen)
{
    const char *text = wg_token_text(tokens, at);
    if (*text == ';')
        seen->ended = true;
    else if (seen->valued)
        return wg_token_after(tokens, at);
    else if (wg_token_has(tokens, at, WG_WORD_QUALIFIER))
        read_qualifier(text, declaration);
    else if (wg_token_has(tokens, at, WG_WORD_RECORD) && seen->record < 0)
        seen->record = at;
    else if (strcmp(text, "operator") == 0 && declaration->arguments < 0)
        return read_operator(tokens, at, end, declaration);
    else if (wg_token_is_name(tokens, at))
        return read_name(tokens, at, declaration, seen);
    else if (*text == '{')
        read_brace(tokens, at, declaration, seen);
    seen->valued |= strcmp(text, "=") == 0;
    seen->listed |= strcmp(text, ":") == 0;
    return wg_token_after(tokens, at);
}

// `using a = b;`, `using a::b;` and `namespace a = b;`
static void read_alias(wg_tokens *tokens, wg_declaration *declaration, int end)
{
    int name = declaration->start + 1;
    declaration->kind = WG_DECLARES_ALIAS;
    if (wg_token_is(tokens, name + 1, "=") && name + 2 <= end) {
        declaration->is_typedef = true;
        wg_declarators_read(tokens, (wg_span){name + 2, end}, &declaration->declarators);
        declaration->declarators.items[0].name = name;
    } else {
        WG_ARENA_PUSH(tokens->arena, declaration->declarators, (wg_declarator){.name = end - 1});
    }
}

static void classify(wg_tokens *tokens, wg_declaration *declaration, const progress *seen)
{
    int start = declaration->start, end = declaration->span.end;
    end = WG_MAX(start, end - wg_token_is(tokens, end - 1, ";"));
    if (wg_token_is(tokens, start, "static_assert")) {
        declaration->kind = WG_DECLARES_ASSERTION;
    } else if (wg_token_is(tokens, start, "using") && wg_token_is(tokens, start + 1, "namespace")) {
        declaration->kind = WG_DECLARES_USING_NAMESPACE;
    } else if (wg_token_among(tokens, start, "using namespace")) {
        read_alias(tokens, declaration, end);
    } else if (declaration->arguments >= 0) {
        declaration->kind = WG_DECLARES_FUNCTION;
    } else {
        wg_declarators_read(tokens, (wg_span){start, end}, &declaration->declarators);
        bool names_only_its_tag = declaration->declarators.items[0].name < 0;
        if (seen->record >= 0 && (declaration->body >= 0 || names_only_its_tag))
            declaration->kind =
                wg_token_is(tokens, seen->record, "enum") ? WG_DECLARES_ENUM : WG_DECLARES_RECORD;
        else
            declaration->kind = declaration->is_typedef ? WG_DECLARES_ALIAS : WG_DECLARES_VARIABLE;
    }
    if (declaration->kind == WG_DECLARES_VARIABLE && !declaration->parent)
        WG_EACH (wg_declarator, declarator, declaration->declarators)
            if (declarator->name >= 0)
                tokens->items[declarator->name].symbol->traits |= WG_WORD_VARIABLE;
    if (declaration->is_template && declaration->name >= 0 && !declaration->is_operator)
        tokens->items[declaration->name].symbol->traits |= WG_WORD_TEMPLATE;
}

static bool split_members(wg_reader *reader, wg_declaration *record, int keyword)
{
    const wg_tokens *tokens = &reader->tokens;
    int name =
        record->name < 0 && record->is_typedef ? record->declarators.items[0].name : record->name;
    scope inside = {record->scope, record, !wg_token_is(tokens, keyword, "class")};
    if (name >= 0)
        inside.name =
            wg_arena_printf(tokens->arena, "%s%s::", record->scope, wg_token_text(tokens, name));
    return split_span(reader, wg_tokens_inside(tokens, record->body), inside);
}

// Without this a forgotten semicolon would hide the kernel after it, with no word of why.
static bool runs_into_next(const wg_tokens *tokens, int at, const wg_declaration *declaration,
                           const progress *seen)
{
    bool is_complete = seen->valued || declaration->body >= 0;
    return is_complete &&
           wg_token_among(
               tokens, at,
               "__global__ __device__ __constant__ __host__ struct class template typedef") &&
           !wg_token_among(tokens, at - 1, "] :: . -> = <");
}

static bool split_declaration(wg_reader *reader, wg_span *rest, const scope *within)
{
    wg_tokens *tokens = &reader->tokens;
    wg_declaration *declaration = add_declaration(reader, rest->first, within);
    read_template_heads(tokens, declaration);
    progress seen = {.record = -1};
    int at = declaration->start;
    while (at < rest->end && !seen.ended && !runs_into_next(tokens, at, declaration, &seen))
        at = read_step(tokens, at, rest->end, declaration, &seen);
    declaration->span.end = rest->first = WG_MIN(at, rest->end);
    if (!seen.ended)
        return WG_FAIL_AT(reader->error, tokens->items[rest->first - 1].place,
                          "expected ';' after '%s'", wg_token_text(tokens, rest->first - 1));
    classify(tokens, declaration, &seen);
    bool has_members = declaration->kind == WG_DECLARES_RECORD && declaration->body >= 0;
    return !has_members || split_members(reader, declaration, seen.record);
}

// The `{` of `namespace a::b {` or `extern "C" {`, or -1.
static int block_opening(const wg_tokens *tokens, int at)
{
    if (wg_token_is(tokens, at, "extern"))
        return wg_token_is(tokens, at + 2, "{") && *wg_token_text(tokens, at + 1) == '"' ? at + 2
                                                                                         : -1;
    at += wg_token_is(tokens, at, "inline");
    if (!wg_token_is(tokens, at++, "namespace"))
        return -1;
    while (wg_token_is_name(tokens, at) || wg_token_is(tokens, at, "::"))
        at++;
    if (wg_token_has(tokens, at, WG_WORD_ATTRIBUTE))
        at = wg_token_after(tokens, at + 1);
    return wg_token_is(tokens, at, "{") ? at : -1;
}

static bool split_block(wg_reader *reader, wg_span *rest, int open, const scope *within)
{
    wg_tokens *tokens = &reader->tokens;
    scope inside = *within;
    for (int at = rest->first; at < open; at = wg_token_after(tokens, at)) {
        if (!wg_token_is_name(tokens, at))
            continue;
        tokens->items[at].symbol->traits |= WG_WORD_NAMESPACE;
        inside.name =
            wg_arena_printf(tokens->arena, "%s%s::", inside.name, wg_token_text(tokens, at));
    }
    add_declaration(reader, rest->first, within)->span.end = open + 1;
    rest->first = wg_token_after(tokens, open);
    bool ok = split_span(reader, wg_tokens_inside(tokens, open), inside);
    add_declaration(reader, rest->first - 1, within);
    return ok;
}

// `REGISTER(x)` on a line of its own: a macro of a header that was not found.
static bool is_stray_macro(const wg_tokens *tokens, int at)
{
    const char *name = wg_token_text(tokens, at);
    int next = wg_token_after(tokens, at + 1);
    return wg_token_is_name(tokens, at) &&
           !name[strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789")] &&
           wg_token_is(tokens, at + 1, "(") &&
           (wg_token_kind_at(tokens, next) == WG_TOKEN_WORD || wg_token_is(tokens, next, "[")) &&
           tokens->items[next].place.line > tokens->items[next - 1].place.line;
}

static bool split_span(wg_reader *reader, wg_span span, scope within)
{
    const wg_tokens *tokens = &reader->tokens;
    bool ok = true;
    while (ok && span.first < span.end) {
        int at = span.first, open = block_opening(tokens, at);
        if (open >= 0) {
            ok = split_block(reader, &span, open, &within);
        } else if (wg_token_is(tokens, at, ";")) {
            span.first++;
        } else if (wg_token_kind_at(tokens, at) == WG_TOKEN_PRAGMA) {
            add_declaration(reader, span.first++, &within);
        } else if (wg_token_among(tokens, at, "public protected private") &&
                   wg_token_is(tokens, at + 1, ":")) {
            within.is_public = wg_token_is(tokens, at, "public");
            add_declaration(reader, at, &within)->span.end = span.first = at + 2;
        } else if (!within.record && is_stray_macro(tokens, at)) {
            span.first = wg_token_after(tokens, at + 1);
        } else {
            ok = split_declaration(reader, &span, &within);
        }
    }
    return ok;
}

bool wg_reader_split(wg_reader *reader)
{
    return wg_tokens_pair(&reader->tokens, reader->code, reader->error) &&
           split_span(reader, reader->code, (scope){.name = "", .is_public = true});
}
