// An expression of the host code, rewritten so that a directive can hold it.
#include "scene/source/host.h"

enum { DEPTH_LIMIT = 12, LENGTH_LIMIT = 200 };

// Each add_ function appends what stands at `at`, and returns the next token, or GIVE_UP.
enum { GIVE_UP = -1 };

static const char *axis_of(wg_host *host, wg_host_expr expr, int axis);

static bool line_has_token(const char *line, const char *text)
{
    for (wg_token_kind kind = WG_TOKEN_SPACE; kind != WG_TOKEN_NEWLINE && kind != WG_TOKEN_END;) {
        const char *end = wg_token_end(line, &kind);
        if ((size_t)(end - line) == strlen(text) && wg_starts_with(line, text))
            return true;
        line = end;
    }
    return false;
}

// The position after the tokens that spell `value`, or GIVE_UP.
static int match_value(const wg_tokens *tokens, wg_span span, const char *value)
{
    int at = span.first;
    for (; *value && at < span.end && wg_starts_with(value, wg_token_text(tokens, at)); at++) {
        value += strlen(wg_token_text(tokens, at));
        value += *value == ' ';
    }
    return *value || at == span.first ? GIVE_UP : at;
}

// The user wrote N, not the 1024 that the preprocessor made of it.
static int add_macro_name(wg_host *host, wg_span span, wg_text *out)
{
    const wg_reader *reader = host->reader;
    wg_place place = reader->tokens.items[span.first].place;
    if (strcmp(place.file, reader->request->path) != 0 || place.line < 1 ||
        place.line > host->lines.count)
        return GIVE_UP;
    const char *line = host->lines.items[place.line - 1];
    const wg_source_macro *longest = NULL;
    int next = GIVE_UP, matches = 0;
    WG_EACH (const wg_source_macro, macro, reader->source->macros) {
        int end = wg_host_spend(host) ? match_value(&reader->tokens, span, macro->value) : GIVE_UP;
        if (end == GIVE_UP || end < next || !line_has_token(line, macro->name))
            continue;
        matches = end == next ? matches + 1 : 1 + line_has_token(line, macro->value);
        longest = macro;
        next = end;
    }
    if (matches != 1)
        return GIVE_UP;
    wg_text_add(out, longest->name);
    return next;
}

// Whether it needs no brackets, whatever stands around it.
static bool is_atom(const char *text)
{
    int depth = 0;
    for (const char *at = text; *at; at++) {
        depth += (*at == '(') - (*at == ')');
        if (depth == 0 && (strchr("+-*/%<>?&|^=", *at) || (*at == ')' && at[1])))
            return false;
    }
    return true;
}

static int add_part(const char *text, wg_span whole, wg_span part, wg_text *out)
{
    if (!text)
        return GIVE_UP;
    bool is_whole = part.first == whole.first && part.end == whole.end;
    wg_text_printf(out, is_whole || is_atom(text) ? "%s" : "(%s)", text);
    return part.end;
}

// A helper such as `int divide_up(int a, int b) { return ...; }` is written out in place.
static const char *inline_call(wg_host *host, const wg_frame *frame, int name)
{
    const wg_tokens *tokens = &host->reader->tokens;
    WG_EACH (wg_declaration *, each, tokens->items[name].symbol->declarations) {
        const wg_declaration *function = *each;
        if (function->kind != WG_DECLARES_FUNCTION || function->body < 0 ||
            !wg_token_is(tokens, function->body + 1, "return"))
            continue;
        wg_frame *called = WG_ARENA_NEW(tokens->arena, wg_frame, 1);
        *called = (wg_frame){function, frame, name + 1};
        wg_span result = {function->body + 2, function->span.end};
        result.end = wg_tokens_find(tokens, result, ";");
        return wg_host_number(host, (wg_host_expr){called, result});
    }
    return NULL;
}

// Whether it names a number that a directive can use as it is.
static bool is_constant(const wg_tokens *tokens, int name)
{
    WG_EACH (wg_declaration *, each, tokens->items[name].symbol->declarations) {
        const wg_declaration *global = *each;
        if (tokens->items[name].local || global->parent || *global->scope)
            continue;
        if (global->kind == WG_DECLARES_VARIABLE)
            return global->is_const &&
                   !wg_token_is(tokens, global->declarators.items[0].base.first, "dim3");
        if (global->kind == WG_DECLARES_ENUM)
            return true;
    }
    return false;
}

static const char *variable_value(wg_host *host, const wg_frame *frame, int name)
{
    const wg_tokens *tokens = &host->reader->tokens;
    const char *word = wg_token_text(tokens, name), *text = NULL;
    wg_host_expr value;
    if (is_constant(tokens, name))
        return word;
    if (wg_host_find_value(host, frame, name, NULL, &value))
        text = wg_host_number(host, value);
    // A directive knows these two as the canvas's size.
    return text || !wg_word_among(word, "width height") ? text : word;
}

static int add_name(wg_host *host, wg_host_expr expr, int at, wg_text *out)
{
    const wg_tokens *tokens = &host->reader->tokens;
    const char *word = wg_token_text(tokens, at);
    word += wg_starts_with(word, "wg_std_") ? strlen("wg_std_") : 0;
    if (wg_token_is(tokens, at + 1, "(") &&
        wg_word_among(word, "min max ceil ceilf floor floorf sqrt sqrtf pow powf")) {
        wg_text_add(out, word);
        return at + 1;
    }
    wg_span part = {at, at + 1};
    const char *text = NULL;
    if (wg_token_is(tokens, at + 1, "(")) {
        text = inline_call(host, expr.frame, at);
        part.end = wg_token_after(tokens, at + 1);
    } else if (wg_token_is(tokens, at + 1, ".") && wg_token_among(tokens, at + 2, "x y z")) {
        text =
            axis_of(host, (wg_host_expr){expr.frame, part}, *wg_token_text(tokens, at + 2) - 'x');
        part.end = at + 3;
    } else {
        text = variable_value(host, expr.frame, at);
    }
    return add_part(text, expr.span, part, out);
}

const char *wg_host_sizeof(wg_host *host, const char *type)
{
    if (wg_word_among(type, "unsigned uint"))
        type = "int";
    type += wg_starts_with(type, "unsigned ") ? strlen("unsigned ") : 0;
    return wg_arena_printf(host->reader->tokens.arena, "sizeof(%s)", type);
}

static int add_sizeof(wg_host *host, int open, wg_text *out)
{
    wg_tokens *tokens = &host->reader->tokens;
    wg_span inside = wg_tokens_inside(tokens, open);
    if (!wg_token_is(tokens, open, "(") ||
        !wg_token_has(tokens, inside.end - 1, WG_WORD_BASIC | WG_WORD_TYPE))
        return GIVE_UP;
    wg_declarators type = {0};
    wg_declarators_read(tokens, inside, &type);
    wg_text_add(out,
                wg_host_sizeof(host, wg_reader_describe_one(host->reader, type.items, "").base));
    return inside.end + 1;
}

// `(unsigned int)x`, `static_cast<float>(x)` and `float(x)`
static int add_cast(const wg_tokens *tokens, int at, wg_text *out)
{
    int end = at + 1;
    if (wg_token_is(tokens, at, "static_cast"))
        end = wg_token_after_angles(tokens, at + 1);
    else if (wg_token_is(tokens, at, "("))
        end = wg_token_after(tokens, at);
    int last = end - 1 - (end > at + 1);
    if (!wg_token_has(tokens, last, WG_WORD_BASIC) &&
        !wg_token_among(tokens, last, "size_t uint uint32_t"))
        return GIVE_UP;
    wg_text_add(out, wg_token_among(tokens, last, "float double") ? "(float)" : "(int)");
    return end;
}

static int add_next(wg_host *host, wg_host_expr expr, int at, wg_text *out)
{
    const wg_tokens *tokens = &host->reader->tokens;
    const char *text = wg_token_text(tokens, at);
    int next = add_macro_name(host, (wg_span){at, expr.span.end}, out);
    if (next == GIVE_UP)
        next = add_cast(tokens, at, out);
    if (next != GIVE_UP)
        return next;
    if (strcmp(text, "sizeof") == 0)
        return add_sizeof(host, at + 1, out);
    if (wg_token_is_name(tokens, at))
        return add_name(host, expr, at, out);
    bool is_number = wg_token_kind_at(tokens, at) == WG_TOKEN_LITERAL && !strpbrk(text, "\"'");
    if (wg_word_among(text, "true false"))
        wg_text_add(out, *text == 't' ? "1" : "0");
    else if (is_number || wg_word_among(text, "( ) , + - * / % << < > <= >= == != ? : && ||"))
        wg_text_add(out, text);
    else if (strcmp(text, "::") != 0)
        return GIVE_UP;
    return at + 1;
}

const char *wg_host_number(wg_host *host, wg_host_expr expr)
{
    const wg_tokens *tokens = &host->reader->tokens;
    if (wg_token_is(tokens, expr.span.first, "{"))
        expr.span = wg_tokens_inside(tokens, expr.span.first);
    if (host->depth >= DEPTH_LIMIT || wg_token_is(tokens, expr.span.first, "*") ||
        wg_tokens_find(tokens, expr.span, ",") < expr.span.end)
        return NULL;
    wg_text text = {0};
    int at = expr.span.first;
    host->depth++;
    while (at != GIVE_UP && at < expr.span.end)
        at = text.length < LENGTH_LIMIT && wg_host_spend(host) ? add_next(host, expr, at, &text)
                                                               : GIVE_UP;
    host->depth--;
    const char *number =
        at == GIVE_UP || !text.length ? NULL : wg_arena_strdup(host->reader->arena, text.data);
    wg_text_free(&text);
    return number;
}

static const char *axis_of_variable(wg_host *host, const wg_frame *frame, int name, int axis)
{
    static const char *const fields[] = {"x", "y", "z"};
    wg_host_expr value;
    if (wg_host_find_value(host, frame, name, fields[axis], &value))
        return wg_host_number(host, value);
    if (!wg_host_find_value(host, frame, name, NULL, &value))
        return axis > 0 ? "1" : variable_value(host, frame, name);
    host->depth++;
    const char *text = host->depth < DEPTH_LIMIT ? axis_of(host, value, axis) : NULL;
    host->depth--;
    return text;
}

// Of `dim3(a, b)`, `(a, b)`, `{a, b}`, a variable or a plain number.
static const char *axis_of(wg_host *host, wg_host_expr expr, int axis)
{
    const wg_tokens *tokens = &host->reader->tokens;
    wg_span span = expr.span;
    wg_text name = {0};
    bool is_macro = span.first < span.end && add_macro_name(host, span, &name) == span.end;
    wg_text_free(&name);
    if (span.end == span.first + 1 && wg_token_is_name(tokens, span.first) &&
        !is_constant(tokens, span.first))
        return axis_of_variable(host, expr.frame, span.first, axis);
    int open = span.first + wg_token_among(tokens, span.first, "dim3 make_uint3");
    if (is_macro || !wg_token_among(tokens, open, "( {") ||
        wg_token_after(tokens, open) != span.end)
        return axis == 0 ? wg_host_number(host, expr) : "1";
    wg_span rest = wg_tokens_inside(tokens, open);
    for (int i = 0; i <= axis; i++)
        if (!wg_tokens_next_item(tokens, &rest, &expr.span))
            return "1";
    return wg_host_number(host, expr);
}

const char *wg_host_shape(wg_host *host, wg_host_expr expr)
{
    const char *axes[3];
    for (int axis = 0; axis < 3; axis++) {
        axes[axis] = axis_of(host, expr, axis);
        if (!axes[axis])
            return NULL;
    }
    wg_arena *arena = host->reader->arena;
    if (strcmp(axes[2], "1") != 0)
        return wg_arena_printf(arena, "%s,%s,%s", axes[0], axes[1], axes[2]);
    return strcmp(axes[1], "1") != 0 ? wg_arena_printf(arena, "%s,%s", axes[0], axes[1])
                                     : wg_arena_strdup(arena, axes[0]);
}
