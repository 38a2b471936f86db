// The names in `const float *a, b[N] = {...}`, and what their types are called.
#include "scene/source/reader.h"

// Qualifiers, attributes and the "C" of `extern "C"`.
static int after_decoration(const wg_tokens *tokens, int at, int end)
{
    while (at < end) {
        if (wg_token_has(tokens, at, WG_WORD_ATTRIBUTE) && wg_token_is(tokens, at + 1, "("))
            at = wg_token_after(tokens, at + 1);
        else if (wg_token_is(tokens, at, "[") && wg_token_is(tokens, at + 1, "["))
            at = wg_token_after(tokens, at);
        else if (wg_token_has(tokens, at, WG_WORD_QUALIFIER) || wg_token_is(tokens, at, "\"C\""))
            at++;
        else
            break;
    }
    return WG_MIN(at, end);
}

// `::a::b<c>::d`
static int after_qualified_name(const wg_tokens *tokens, int at)
{
    at += wg_token_is(tokens, at, "::");
    while (wg_token_is_name(tokens, at)) {
        at = wg_token_after_angles(tokens, at + 1);
        if (!wg_token_is(tokens, at, "::"))
            break;
        at++;
    }
    return at;
}

// Finds the type's own name, and returns where the declarators start.
static int read_specifiers(const wg_tokens *tokens, wg_span span, wg_span *base)
{
    int at = after_decoration(tokens, span.first, span.end);
    bool is_record = wg_token_has(tokens, at, WG_WORD_RECORD);
    while (at < span.end && wg_token_has(tokens, at, WG_WORD_RECORD))
        at = after_decoration(tokens, at + 1, span.end);
    base->first = at;
    if (wg_token_is(tokens, at, "decltype"))
        at = wg_token_after(tokens, at + 1);
    else if (!wg_token_has(tokens, at, WG_WORD_BASIC))
        at = after_qualified_name(tokens, at);
    while (at < span.end && wg_token_has(tokens, at, WG_WORD_BASIC))
        at++;
    base->end = at = WG_MIN(at, span.end);
    if (is_record && wg_token_among(tokens, at, "{ : final"))
        at = wg_token_after(tokens, wg_tokens_find(tokens, (wg_span){at, span.end}, "{"));
    return after_decoration(tokens, at, span.end);
}

static void read_own_part(const wg_tokens *tokens, wg_span span, wg_declarator *declarator)
{
    int at = span.first;
    for (; at < span.end && wg_token_among(tokens, at, "* & && ( ...");
         at = after_decoration(tokens, at + 1, span.end))
        declarator->is_pointer |= wg_token_is(tokens, at, "*");
    int name_end = after_qualified_name(tokens, at);
    bool named = name_end > at && name_end <= span.end && wg_token_is_name(tokens, name_end - 1);
    declarator->name = named ? name_end - 1 : -1;

    int end = wg_tokens_find(tokens, span, "= { :");
    if (named && at == span.first && name_end < end && wg_token_is(tokens, name_end, "("))
        end = name_end;
    declarator->own = (wg_span){span.first, end};
    declarator->is_bit_field = end < span.end && wg_token_is(tokens, end, ":");
    declarator->value = (wg_span){WG_MIN(end + wg_token_is(tokens, end, "="), span.end), span.end};
}

void wg_declarators_read(wg_tokens *tokens, wg_span span, wg_declarators *list)
{
    wg_declarator declarator = {0};
    wg_span rest = {read_specifiers(tokens, span, &declarator.base), span.end};
    declarator.specifiers = (wg_span){span.first, rest.first};
    wg_span item = {rest.first, rest.first};
    wg_tokens_next_item(tokens, &rest, &item);
    do {
        declarator.is_pointer = false;
        read_own_part(tokens, item, &declarator);
        WG_ARENA_PUSH(tokens->arena, *list, declarator);
    } while (wg_tokens_next_item(tokens, &rest, &item));
}

wg_declarators wg_arguments_read(wg_tokens *tokens, const wg_declaration *function)
{
    wg_declarators list = {0};
    wg_span rest = wg_tokens_inside(tokens, function->arguments), base;
    if (rest.end == rest.first + 1 && wg_token_is(tokens, rest.first, "void"))
        return list;
    while (rest.first < rest.end) {
        // The commas of `Unknown<a, b> name` part nothing.
        int own = read_specifiers(tokens, rest, &base);
        int end = wg_tokens_find(tokens, (wg_span){own, rest.end}, ",");
        wg_declarators_read(tokens, (wg_span){rest.first, end}, &list);
        rest.first = end + 1;
    }
    return list;
}

int wg_declarator_type_name(const wg_tokens *tokens, const wg_declarator *declarator)
{
    int name = -1;
    for (int at = declarator->base.first; at < declarator->base.end;
         at = wg_token_after_angles(tokens, wg_token_after(tokens, at)))
        if (wg_token_kind_at(tokens, at) == WG_TOKEN_WORD)
            name = at;
    return name;
}

// How well a declaration fits a name that is written in `scope`, perhaps as `outer::name`.
static size_t closeness(const wg_tokens *tokens, int name, const char *scope,
                        const wg_declaration *candidate)
{
    size_t length = strlen(candidate->scope);
    bool fits = wg_starts_with(scope, candidate->scope);
    if (wg_token_is(tokens, name - 1, "::") && wg_token_is_name(tokens, name - 2)) {
        const char *outer = wg_token_text(tokens, name - 2);
        size_t outer_length = strlen(outer);
        fits = length >= outer_length + 2 &&
               wg_starts_with(candidate->scope + length - outer_length - 2, outer);
    } else if (candidate->parent && !fits) {
        return 0;
    }
    return 1 + (fits ? 2 + 2 * length : 0) + (candidate->body >= 0);
}

// Thousands of structs may each have a `type`, so only declarations near the use are compared.
static wg_declarations nearby(wg_declarations all, int at)
{
    enum { REACH = 32 };
    while (all.count > 4 * REACH) {
        int middle = all.count / 2;
        if (all.items[middle]->span.first <= at) {
            all.items += middle - REACH;
            all.count -= middle - REACH;
        } else {
            all.count = middle + REACH;
        }
    }
    return all;
}

wg_declaration *wg_type_find(const wg_tokens *tokens, int name, const char *scope)
{
    if (!wg_token_is_name(tokens, name))
        return NULL;
    wg_declaration *best = NULL;
    size_t best_closeness = 0;
    wg_declarations candidates = nearby(tokens->items[name].symbol->declarations, name);
    WG_EACH (wg_declaration *, each, candidates) {
        wg_declaration *candidate = *each;
        bool is_tag =
            (candidate->kind == WG_DECLARES_RECORD || candidate->kind == WG_DECLARES_ENUM) &&
            wg_token_is(tokens, candidate->name, wg_token_text(tokens, name));
        size_t fit =
            is_tag || candidate->is_typedef ? closeness(tokens, name, scope, candidate) : 0;
        if (fit > best_closeness) {
            best = candidate;
            best_closeness = fit;
        }
    }
    return best;
}

const wg_declarator *wg_declarator_follow(const wg_tokens *tokens, const wg_declarator *declarator,
                                          const char **scope)
{
    int name = wg_declarator_type_name(tokens, declarator);
    const wg_declaration *type = wg_type_find(tokens, name, *scope);
    if (!type || !type->is_typedef || type->is_template)
        return NULL;
    WG_EACH (const wg_declarator, alias, type->declarators) {
        // It must come earlier, or `typedef struct A A` would never end.
        bool has_base = alias->base.first < alias->base.end;
        if (has_base && alias->name < name &&
            wg_token_is(tokens, alias->name, wg_token_text(tokens, name))) {
            *scope = type->scope;
            return alias;
        }
    }
    return NULL;
}

const wg_declarator *wg_declarator_resolve(const wg_tokens *tokens, const wg_declarator *declarator,
                                           const char **scope)
{
    for (int steps = 0; steps < WG_NESTING_LIMIT; steps++) {
        const wg_declarator *next = wg_declarator_follow(tokens, declarator, scope);
        if (!next)
            break;
        declarator = next;
    }
    return declarator;
}

bool wg_declarator_is_known(const wg_tokens *tokens, const wg_declarator *declarator)
{
    int name = wg_declarator_type_name(tokens, declarator);
    return name < 0 || wg_token_has(tokens, name, WG_WORD_BASIC | WG_WORD_TYPE);
}
