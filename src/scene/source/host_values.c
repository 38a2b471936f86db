// Where a variable of the host code got its value.
#include "scene/source/host.h"

enum { EFFORT_LIMIT = 1 << 20 };

wg_host wg_host_start(wg_reader *reader)
{
    wg_host host = {.reader = reader};
    for (const char *line = reader->request->text; line; line = strchr(line, '\n')) {
        line += host.lines.count > 0;
        WG_ARENA_PUSH(reader->tokens.arena, host.lines, line);
    }
    return host;
}

bool wg_host_spend(wg_host *host)
{
    return ++host->effort < EFFORT_LIMIT;
}

const wg_frame *wg_host_frame_at(wg_host *host, int at)
{
    const wg_declarations *top = &host->reader->top;
    int low = 0, high = top->count - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (top->items[middle]->span.first <= at)
            low = middle;
        else
            high = middle - 1;
    }
    wg_frame *frame = WG_ARENA_NEW(host->reader->tokens.arena, wg_frame, 1);
    frame->function = top->items[low];
    return frame;
}

typedef enum { LEFT_ALONE, SET, CHANGED } effect;

// What the mention of a variable at `at` does to it.
static effect effect_at(const wg_tokens *tokens, int at, const char *field, wg_span *value)
{
    int next = at + 1;
    if (wg_token_among(tokens, at - 1, ". -> ::"))
        return LEFT_ALONE;
    if (field && !(wg_token_is(tokens, next, ".") && wg_token_is(tokens, next + 1, field)))
        return LEFT_ALONE;
    next += field ? 2 : 0;
    if (wg_token_is(tokens, next, "=")) {
        *value =
            (wg_span){next + 1, wg_tokens_find(tokens, (wg_span){next, tokens->count}, "; , ) }")};
        return SET;
    }
    if (!field && wg_token_among(tokens, next, "( {")) {
        *value = (wg_span){next, wg_token_after(tokens, next)};
        return SET;
    }
    bool is_lent = wg_token_is(tokens, at - 1, "&") && wg_token_among(tokens, at - 2, "( , )");
    bool is_read_in = wg_token_is(tokens, at - 1, ">") && wg_token_is(tokens, at - 2, ">");
    return is_lent || is_read_in || wg_token_among(tokens, at - 1, "++ --") ||
                   wg_token_among(tokens, next, "++ -- += -= *= /= <<=")
               ? CHANGED
               : LEFT_ALONE;
}

// `n = atoi(argv[1])` only overrides a default, which is the better hint.
static bool reads_command_line(const wg_tokens *tokens, wg_span value)
{
    for (int at = value.first; at < value.end; at++)
        if (wg_token_is(tokens, at, "argv"))
            return true;
    return false;
}

// Searches `within` backwards. A variable that a loop steps has no one value.
static effect last_effect(wg_host *host, wg_span within, int name, const char *field,
                          wg_span *value)
{
    const wg_tokens *tokens = &host->reader->tokens;
    for (int at = within.end - 1; at >= within.first; at--) {
        if (!wg_host_spend(host))
            return CHANGED;
        if (tokens->items[at].symbol != tokens->items[name].symbol)
            continue;
        effect found = effect_at(tokens, at, field, value);
        bool is_own_value = found == SET && at < name && name < value->end;
        if (found == CHANGED ||
            (found == SET && !is_own_value && !reads_command_line(tokens, *value)))
            return found;
    }
    return LEFT_ALONE;
}

// The opening bracket of the first call from another function, or -1.
static int find_call(wg_host *host, const wg_declaration *function)
{
    const wg_tokens *tokens = &host->reader->tokens;
    for (int at = 0; at < host->reader->code.end && wg_host_spend(host); at++) {
        if (tokens->items[at].symbol != tokens->items[function->name].symbol)
            continue;
        int open = wg_token_after_angles(tokens, at + 1);
        const wg_declaration *caller = wg_host_frame_at(host, at)->function;
        if (wg_token_is(tokens, open, "(") && caller != function && caller->body >= 0 &&
            at > caller->body)
            return open;
    }
    return -1;
}

static bool find_argument(wg_host *host, const wg_frame *frame, int position, wg_host_expr *value)
{
    int call = frame->caller ? frame->call : find_call(host, frame->function);
    if (call < 0)
        return false;
    value->frame = frame->caller ? frame->caller : wg_host_frame_at(host, call);
    wg_span rest = wg_tokens_inside(&host->reader->tokens, call);
    for (int i = 0; i <= position; i++)
        if (!wg_tokens_next_item(&host->reader->tokens, &rest, &value->span))
            return false;
    return true;
}

static int argument_position(wg_tokens *tokens, const wg_declaration *function, int name)
{
    wg_declarators arguments = {0};
    if (function->kind == WG_DECLARES_FUNCTION)
        arguments = wg_arguments_read(tokens, function);
    for (int i = 0; i < arguments.count; i++)
        if (wg_token_is(tokens, arguments.items[i].name, wg_token_text(tokens, name)))
            return i;
    return -1;
}

bool wg_host_find_value(wg_host *host, const wg_frame *frame, int name, const char *field,
                        wg_host_expr *value)
{
    wg_tokens *tokens = &host->reader->tokens;
    const wg_declaration *function = frame->function;
    value->frame = frame;
    wg_span before = {function->body < 0 ? name : function->body, name};
    effect found = last_effect(host, before, name, field, &value->span);
    if (found != LEFT_ALONE || field)
        return found == SET;

    int position = argument_position(tokens, function, name);
    if (position >= 0)
        return find_argument(host, frame, position, value);
    if (tokens->items[name].local)
        return false;
    WG_EACH (wg_declaration *, global, tokens->items[name].symbol->declarations) {
        if ((*global)->kind == WG_DECLARES_VARIABLE && !(*global)->parent &&
            last_effect(host, (*global)->span, name, NULL, &value->span) == SET) {
            value->frame = wg_host_frame_at(host, value->span.first);
            return true;
        }
    }
    return false;
}
