// Which declarations give each name a meaning, and which uses of it are a function's own.
#include "scene/source/reader.h"

bool wg_token_is_launch(const wg_tokens *tokens, int at)
{
    return wg_token_is(tokens, at, "<<") && wg_token_is(tokens, at + 1, "<") &&
           !wg_token_is(tokens, at - 1, "operator");
}

// Whether the name at `at` follows a type: `float x`, `const Ray *__restrict__ x`.
static bool is_being_declared(const wg_tokens *tokens, int at, bool is_argument)
{
    bool indirect = false;
    int type = at - 1;
    for (; wg_token_among(tokens, type, "* & const volatile __restrict__ __restrict"); type--)
        indirect |= wg_token_kind_at(tokens, type) == WG_TOKEN_SIGN;
    if (wg_token_has(tokens, type, WG_WORD_BASIC))
        return true;
    if (!wg_token_is_name(tokens, type) || tokens->items[type].local)
        return false;
    // `a * b` may be a product.
    return !indirect || wg_token_among(tokens, type - 1, "; } const volatile") ||
           (wg_token_has(tokens, type, WG_WORD_TYPE) &&
            !wg_token_has(tokens, type, WG_WORD_VARIABLE) &&
            wg_token_among(tokens, type - 1, is_argument ? "( ," : "{"));
}

// So that a kernel's `width` does not bring in the host's global of that name.
static void mark_locals(wg_tokens *tokens, wg_span span, int scope_end, bool are_arguments)
{
    for (int at = span.first; at < span.end; at = wg_token_after(tokens, at)) {
        wg_token *token = &tokens->items[at];
        if (token->partner > at) {
            int end = token->partner;
            if (wg_token_is(tokens, at, "(") && wg_token_is(tokens, end + 1, "{"))
                end = tokens->items[end + 1].partner;
            mark_locals(tokens, wg_tokens_inside(tokens, at), end, false);
        } else if (wg_token_is_name(tokens, at) && !wg_token_among(tokens, at - 1, ":: . ->")) {
            if (wg_token_among(tokens, at + 1, "= , ; ) [ { :") &&
                is_being_declared(tokens, at, are_arguments))
                token->symbol->local_until = WG_MAX(token->symbol->local_until, scope_end);
            token->local = at < token->symbol->local_until;
        }
    }
}

static void mark_function_locals(wg_tokens *tokens, const wg_declaration *function)
{
    int end = function->span.end;
    mark_locals(tokens, wg_tokens_inside(tokens, function->arguments), end, true);
    mark_locals(tokens, (wg_span){wg_token_after(tokens, function->arguments), end}, end, false);
}

static bool says_host_things(const wg_tokens *tokens, wg_span span)
{
    for (int at = span.first; at < span.end; at++)
        if ((wg_token_has(tokens, at, WG_WORD_HOST) && !tokens->items[at].local &&
             !wg_token_among(tokens, at - 1, ". ->")) ||
            wg_token_is_launch(tokens, at))
            return true;
    return false;
}

static void declare(wg_tokens *tokens, int name, wg_declaration *declaration, unsigned traits)
{
    if (name < 0)
        return;
    wg_symbol *symbol = tokens->items[name].symbol;
    // The file's own typedef replaces the one that we supply.
    if (symbol->declarations.count == 1 && !declaration->parent) {
        const wg_declaration *first = symbol->declarations.items[0];
        if (first->is_typedef && !first->parent && first->is_supplied)
            symbol->declarations.count = 0;
    }
    symbol->traits |= traits;
    WG_ARENA_PUSH(tokens->arena, symbol->declarations, declaration);
}

// The `A` of `A<T>::~name`, or -1.
static int owner_of(const wg_tokens *tokens, const wg_declaration *declaration, int name)
{
    int colons = name - 1 - declaration->is_operator - wg_token_is(tokens, name - 1, "~");
    if (!wg_token_is(tokens, colons, "::"))
        return -1;
    for (int at = declaration->start; at < colons; at++)
        if (wg_token_is_name(tokens, at) && wg_token_after_angles(tokens, at + 1) == colons)
            return wg_token_has(tokens, at, WG_WORD_TYPE) ? at : -1;
    return -1;
}

static wg_symbol *signature_of(wg_tokens *tokens, const wg_declaration *member, int owner, int name,
                               bool is_device)
{
    int count = member->arguments < 0 ? -1 : wg_arguments_read(tokens, member).count;
    return wg_symbol_get(tokens, wg_arena_printf(tokens->arena, "@%s %d %s %d %d",
                                                 wg_token_text(tokens, owner),
                                                 wg_token_is(tokens, name - 1, "~"),
                                                 wg_token_text(tokens, name), count, is_device));
}

// True for a member's definition outside its record, which is kept whenever that member is.
static bool join_to_member(wg_tokens *tokens, wg_declaration *declaration, int name)
{
    if (declaration->parent) {
        declaration->signature = signature_of(tokens, declaration, declaration->parent->name, name,
                                              declaration->is_device);
        WG_ARENA_PUSH(tokens->arena, declaration->signature->declarations, declaration);
        return false;
    }
    int owner = owner_of(tokens, declaration, name);
    if (owner < 0)
        return false;
    // Either of the two may leave `__device__` out.
    wg_symbol *signature = signature_of(tokens, declaration, owner, name, declaration->is_device);
    if (signature->declarations.count == 0)
        signature = signature_of(tokens, declaration, owner, name, !declaration->is_device);
    declaration->signature = signature;
    WG_ARENA_PUSH(tokens->arena, signature->waiting, declaration);
    if (declaration->is_device)
        WG_EACH (wg_declaration *, member, signature->declarations)
            (*member)->is_device = true;
    return true;
}

// An operator, or an overload of ours, is of no use until the record that it takes is.
static bool wait_for_a_record(wg_tokens *tokens, wg_declaration *function)
{
    if (!function->is_operator && !function->is_supplied)
        return false;
    wg_span head = {function->span.first, function->start};
    wg_declarators arguments = wg_arguments_read(tokens, function);
    WG_EACH (const wg_declarator, argument, arguments) {
        int name = wg_declarator_type_name(tokens, argument);
        const wg_declaration *type = wg_type_find(tokens, name, function->scope);
        if (!type || type->kind != WG_DECLARES_RECORD ||
            wg_tokens_find(tokens, head, wg_token_text(tokens, name)) < head.end)
            continue;
        wg_symbol *record = tokens->items[type->name < 0 ? name : type->name].symbol;
        WG_ARENA_PUSH(tokens->arena, record->waiting, function);
        return true;
    }
    return false;
}

static void index_function(wg_reader *reader, wg_declaration *function)
{
    wg_tokens *tokens = &reader->tokens;
    const char *name = wg_token_text(tokens, function->name);
    mark_function_locals(tokens, function);
    function->is_host_only = !function->is_device && says_host_things(tokens, function->span);
    if (function->parent)
        function->is_implicit |=
            wg_token_is(tokens, function->parent->name, name) || wg_word_among(name, "begin end");
    if (join_to_member(tokens, function, function->name) || function->parent ||
        wait_for_a_record(tokens, function))
        return;
    declare(tokens, function->name, function, function->is_device ? WG_WORD_DEVICE_FUNCTION : 0);
    if (function->body >= 0 && !*function->scope && wg_word_among(name, "main _tmain WinMain"))
        reader->main = function;
}

static void index_enumerators(wg_tokens *tokens, wg_declaration *declaration)
{
    wg_span rest = wg_tokens_inside(tokens, declaration->body), item;
    while (wg_tokens_next_item(tokens, &rest, &item))
        if (wg_token_is_name(tokens, item.first))
            declare(tokens, item.first, declaration, WG_WORD_CONSTANT);
}

static bool is_texture(const wg_tokens *tokens, const wg_declaration *variable)
{
    const char *scope = variable->scope;
    const wg_declarator *type = wg_declarator_resolve(tokens, variable->declarators.items, &scope);
    return wg_token_is(tokens, wg_declarator_type_name(tokens, type), WG_OLD_TEXTURE);
}

static void index_names(wg_tokens *tokens, wg_declaration *declaration)
{
    bool is_tagged =
        declaration->kind == WG_DECLARES_RECORD || declaration->kind == WG_DECLARES_ENUM;
    if (is_tagged)
        declare(tokens, declaration->name, declaration, WG_WORD_TYPE);
    else
        declaration->is_host_only =
            !declaration->is_device && says_host_things(tokens, declaration->span);
    if (declaration->kind == WG_DECLARES_ENUM && declaration->body >= 0)
        index_enumerators(tokens, declaration);
    // `typedef struct Node Node` may come before the record.
    if (declaration->kind == WG_DECLARES_ALIAS && declaration->name >= 0)
        tokens->items[declaration->name].symbol->traits |= WG_WORD_TYPE;
    if (declaration->kind == WG_DECLARES_VARIABLE && !declaration->parent)
        declaration->is_texture = is_texture(tokens, declaration);

    WG_EACH (wg_declarator, declarator, declaration->declarators) {
        if (declaration->parent && declarator->name >= 0)
            tokens->items[declarator->name].local = true;
        bool may_be_split = declaration->kind == WG_DECLARES_VARIABLE && declarator->name >= 0 &&
                            (declaration->is_static || !declaration->parent);
        if ((may_be_split && join_to_member(tokens, declaration, declarator->name)) ||
            (declaration->parent && !declaration->is_typedef))
            continue;
        bool is_known =
            is_tagged || (!declaration->is_host_only && wg_declarator_is_known(tokens, declarator));
        declare(tokens, declarator->name, declaration,
                declaration->is_typedef && is_known ? WG_WORD_TYPE : 0);
    }
}

void wg_reader_index(wg_reader *reader)
{
    WG_EACH (wg_declaration *, each, reader->all) {
        if ((*each)->kind == WG_DECLARES_FUNCTION)
            index_function(reader, *each);
        else if ((*each)->kind != WG_DECLARES_NOTHING)
            index_names(&reader->tokens, *each);
        reader->is_program |= (*each)->is_host_only && (*each)->kind == WG_DECLARES_FUNCTION;
    }
    reader->is_program |= reader->main != NULL;
}

const char *wg_reader_qualify(wg_reader *reader, const wg_declaration *declaration, int name)
{
    const wg_tokens *tokens = &reader->tokens;
    int first = name;
    while (wg_token_is(tokens, first - 1, "::") &&
           wg_token_has(tokens, first - 2, WG_WORD_NAMESPACE))
        first -= 2;
    return wg_arena_printf(reader->arena, "%s%s", declaration->scope,
                           wg_tokens_string(tokens, (wg_span){first, name + 1}, tokens->arena));
}

bool wg_reader_is_own(const wg_reader *reader, const wg_declaration *declaration)
{
    return strcmp(reader->tokens.items[declaration->span.first].place.file,
                  reader->request->path) == 0;
}
