// A walk from kernels to every declaration that they name, and on to what those name. Keeping too
// much is harmless unless it is host code, so most of the rules here are about that.
#include "scene/source/reader.h"

// The ways in which a name has been mentioned.
enum { AS_MEMBER = 1, AS_GLOBAL = 2, CALLED_AS_MEMBER = 4, CALLED_AS_GLOBAL = 8 };

typedef struct {
    wg_reader *reader;
    wg_tokens *tokens;
    int number;
    bool keeps; // it marks what it reaches as kept
    wg_declarations reached;
    unsigned traits; // of every word met
} walker;

static unsigned mentions_at(const walker *walk, int at)
{
    const wg_symbol *symbol = at < 0 ? NULL : walk->tokens->items[at].symbol;
    return symbol && symbol->walk == walk->number ? symbol->mentions : 0;
}

static bool declares_a_mentioned_name(const walker *walk, const wg_declaration *declaration)
{
    WG_EACH (const wg_declarator, declarator, declaration->declarators)
        if (mentions_at(walk, declarator->name))
            return true;
    return false;
}

static bool needs_function(const walker *walk, const wg_declaration *function)
{
    const wg_tokens *tokens = walk->tokens;
    unsigned mentions = mentions_at(walk, function->name);
    bool is_defaulted = wg_token_among(tokens, function->span.end - 2, "default delete");
    bool suits_device = function->is_device || is_defaulted ||
                        wg_tokens_find(tokens, (wg_span){function->start, function->name},
                                       "constexpr") < function->name;
    // Outside a whole program a function needs no qualifier.
    bool may_suit = suits_device || (!walk->reader->is_program && !function->is_host_only);
    if (function->parent && function->is_implicit)
        return may_suit && !function->is_host_only;
    if (function->parent)
        return suits_device ? mentions != 0 : mentions & CALLED_AS_MEMBER && may_suit;
    if (function->is_operator)
        return may_suit && mentions;
    if (may_suit)
        return mentions & AS_GLOBAL;
    // A host function that a kernel calls is kept, so that any error points inside it.
    return mentions & CALLED_AS_GLOBAL &&
           !wg_token_has(tokens, function->name, WG_WORD_DEVICE_FUNCTION);
}

// A field of a type that we cannot supply is left out, unless device code uses it.
static bool needs_member(const walker *walk, const wg_declaration *member)
{
    if (member->is_host_only)
        return false;
    if (member->is_supplied ||
        (member->kind != WG_DECLARES_VARIABLE && member->kind != WG_DECLARES_ALIAS))
        return true;
    if (member->is_static && !member->is_const)
        return false;
    return wg_declarator_is_known(walk->tokens, member->declarators.items) ||
           declares_a_mentioned_name(walk, member);
}

// Asked when one of its names has been mentioned, or its record reached.
static bool is_needed(const walker *walk, const wg_declaration *declaration)
{
    if (declaration->parent && declaration->parent->walk != walk->number)
        return false;
    if (!declaration->parent && declaration->signature)
        return declaration->signature->walk == walk->number;
    if (declaration->kind == WG_DECLARES_FUNCTION)
        return needs_function(walk, declaration);
    if (declaration->parent)
        return needs_member(walk, declaration);
    if (declaration->kind == WG_DECLARES_VARIABLE)
        return !declaration->is_host_only &&
               (declaration->is_device || declaration->is_const || declaration->is_texture);
    return !declaration->is_host_only;
}

static void reach(walker *walk, wg_declaration *declaration)
{
    if (declaration->walk == walk->number)
        return;
    declaration->walk = walk->number;
    WG_PUSH(walk->reached, declaration);
}

static wg_symbol *meet(walker *walk, wg_symbol *symbol)
{
    if (symbol->walk != walk->number) {
        symbol->walk = walk->number;
        symbol->mentions = 0;
        symbol->deferred.count = 0;
    }
    return symbol;
}

static void consider(walker *walk, const wg_declarations *candidates)
{
    WG_EACH (wg_declaration *, each, *candidates)
        if ((*each)->walk != walk->number && is_needed(walk, *each))
            reach(walk, *each);
}

static void defer(walker *walk, wg_declaration *declaration, int name)
{
    if (name < 0 || declaration->walk == walk->number)
        return;
    wg_symbol *symbol = meet(walk, walk->tokens->items[name].symbol);
    WG_ARENA_PUSH(walk->tokens->arena, symbol->deferred, declaration);
}

// For what belongs to a record that has just been reached.
static void consider_now_or_later(walker *walk, const wg_declarations *candidates)
{
    consider(walk, candidates);
    WG_EACH (wg_declaration *, each, *candidates) {
        defer(walk, *each, (*each)->name);
        WG_EACH (const wg_declarator, declarator, (*each)->declarators)
            defer(walk, *each, declarator->name);
    }
}

static void mention(walker *walk, wg_symbol *symbol, unsigned how)
{
    unsigned before = meet(walk, symbol)->mentions;
    if ((before | how) == before)
        return;
    symbol->mentions |= how;
    walk->traits |= symbol->traits;
    consider(walk, &symbol->deferred);
    if (how & AS_GLOBAL)
        consider(walk, &symbol->declarations);
    if (!before)
        consider_now_or_later(walk, &symbol->waiting);
}

// So that a header's `extern` and the definition count once.
static void add_reached_name(walker *walk, const char *name, wg_strings *names)
{
    wg_symbol *symbol =
        wg_symbol_get(walk->tokens, wg_arena_printf(walk->tokens->arena, "@%s", name));
    if (symbol->walk != walk->number)
        WG_ARENA_PUSH(walk->reader->arena, *names, name);
    meet(walk, symbol);
}

static void visit_tokens(walker *walk, wg_span span, const wg_declaration *owner)
{
    wg_tokens *tokens = walk->tokens;
    for (int at = span.first; at < span.end; at++) {
        wg_token *token = &tokens->items[at];
        token->kept |= walk->keeps;
        if (token->local)
            continue;
        bool is_members_name = owner && owner->signature && at == owner->name;
        unsigned how = AS_MEMBER;
        if (!is_members_name && !wg_token_among(tokens, at - 1, ". ->"))
            how |= AS_GLOBAL;
        if (wg_token_among(tokens, at + 1, "( <"))
            how |= how & AS_GLOBAL ? CALLED_AS_MEMBER | CALLED_AS_GLOBAL : CALLED_AS_MEMBER;
        mention(walk, token->symbol, how);
    }
}

static void visit(walker *walk, wg_declaration *declaration)
{
    wg_span span = declaration->span;
    declaration->kept |= walk->keeps;
    if (declaration->kind == WG_DECLARES_RECORD && declaration->body >= 0) {
        wg_span members = wg_tokens_inside(walk->tokens, declaration->body);
        visit_tokens(walk, (wg_span){span.first, members.first}, declaration);
        span.first = members.end;
        consider_now_or_later(walk, &declaration->members);
    }
    visit_tokens(walk, span, declaration);
    if (declaration->parent && declaration->signature) {
        consider(walk, &meet(walk, declaration->signature)->waiting);
    }
}

static void finish(walker *walk)
{
    for (int i = 0; i < walk->reached.count; i++)
        visit(walk, walk->reached.items[i]);
}

static bool opens_device_namespace(const wg_reader *reader, const wg_declaration *directive)
{
    int name = directive->start + 2;
    name += wg_token_is(&reader->tokens, name, "::");
    if (wg_token_has(&reader->tokens, name, WG_WORD_NAMESPACE))
        return !directive->is_host_only;
    WG_EACH (const wg_include, include, reader->includes)
        if (include->active &&
            wg_header_provides(include->name, wg_token_text(&reader->tokens, name)))
            return true;
    return false;
}

static bool is_root(const wg_reader *reader, const wg_declaration *declaration)
{
    // In a file of device code alone, a mistake is reported before anything calls it.
    bool is_checked = !reader->is_program && wg_reader_is_own(reader, declaration);
    bool is_known = declaration->declarators.count > 0 &&
                    wg_declarator_is_known(&reader->tokens, declaration->declarators.items);
    switch (declaration->kind) {
    case WG_DECLARES_NOTHING:
        return true;
    case WG_DECLARES_FUNCTION:
        return declaration->is_kernel
                   ? declaration->body >= 0
                   : is_checked && declaration->is_device && !declaration->signature;
    case WG_DECLARES_VARIABLE:
        if (declaration->is_device)
            return is_checked || (is_known && wg_reader_is_own(reader, declaration));
        return is_checked && !is_known && !declaration->is_host_only && reader->includes.count == 0;
    case WG_DECLARES_ASSERTION:
        return is_checked && !declaration->is_host_only;
    case WG_DECLARES_USING_NAMESPACE:
        return opens_device_namespace(reader, declaration);
    default:
        return false;
    }
}

void wg_reader_keep(wg_reader *reader)
{
    walker walk = {reader, &reader->tokens, ++reader->walks, .keeps = true};
    WG_EACH (wg_declaration *, each, reader->top)
        if (is_root(reader, *each))
            reach(&walk, *each);
    for (int i = 0; i < reader->request->snippets.count; i++)
        visit_tokens(&walk, reader->probes.items[i], NULL);
    finish(&walk);
    free(walk.reached.items);
}

void wg_reader_trace(wg_reader *reader, wg_declaration *definition, wg_source_kernel *kernel)
{
    walker walk = {reader, &reader->tokens, ++reader->walks, .keeps = false};
    reach(&walk, definition);
    finish(&walk);
    kernel->may_synchronise = walk.traits & WG_WORD_SYNCHRONISES;
    kernel->allocates = walk.traits & WG_WORD_ALLOCATES;
    WG_EACH (wg_declaration *, each, walk.reached) {
        if ((*each)->parent || (*each)->is_typedef || !((*each)->is_device || (*each)->is_texture))
            continue;
        WG_EACH (const wg_declarator, declarator, (*each)->declarators)
            if (declarator->name >= 0)
                add_reached_name(&walk, wg_reader_qualify(reader, *each, declarator->name),
                                 &kernel->reaches);
    }
    free(walk.reached.items);
}
