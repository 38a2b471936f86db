// The kept kernels, structs, variables and constants, as wg_source lists them.
#include "scene/source/reader.h"

static void add_extents(wg_reader *reader, const wg_declarator *declarator, wg_strings *extents)
{
    const wg_tokens *tokens = &reader->tokens;
    wg_span own = declarator->own;
    for (int at = wg_tokens_find(tokens, own, "["); at < own.end && wg_token_is(tokens, at, "[");
         at = wg_token_after(tokens, at)) {
        // `(*a)[N]` is `a[][N]`.
        if (wg_token_is(tokens, at - 1, ")") && declarator->is_pointer)
            WG_ARENA_PUSH(reader->arena, *extents, "");
        WG_ARENA_PUSH(reader->arena, *extents,
                      wg_tokens_string(tokens, wg_tokens_inside(tokens, at), reader->arena));
    }
}

static const char *spell_type(wg_reader *reader, const wg_declarator *declarator)
{
    const wg_tokens *tokens = &reader->tokens;
    wg_text text = {0};
    for (int at = declarator->specifiers.first; at < declarator->specifiers.end;
         at = wg_token_after(tokens, at)) {
        if (wg_token_has(tokens, at, WG_WORD_ATTRIBUTE))
            at++;
        else if (!wg_token_is(tokens, at, "{") &&
                 (!wg_token_has(tokens, at, WG_WORD_QUALIFIER) ||
                  wg_token_among(tokens, at, "const volatile typename")))
            wg_tokens_spell(tokens, (wg_span){at, wg_token_after(tokens, at)}, &text);
    }
    for (int at = declarator->own.first; at < declarator->own.end; at++)
        if (at != declarator->name)
            wg_tokens_spell(tokens, (wg_span){at, at + 1}, &text);
    const char *type = wg_arena_strdup(reader->arena, wg_text_string(&text));
    wg_text_free(&text);
    return type;
}

// A record's or enum's tag, or else the name that its typedef gives it; or -1.
static int type_name(const wg_declaration *type)
{
    return type->name < 0 && type->is_typedef ? type->declarators.items[0].name : type->name;
}

static const char *spell_base(wg_reader *reader, const wg_declarator *declarator, const char *scope)
{
    const wg_tokens *tokens = &reader->tokens;
    int name = wg_declarator_type_name(tokens, declarator);
    const wg_declaration *type = wg_type_find(tokens, name, scope);
    if (type && type->kind != WG_DECLARES_ALIAS && !type->is_template && type_name(type) >= 0)
        return wg_reader_qualify(reader, type, type_name(type));
    return wg_tokens_string(tokens, declarator->base, reader->arena);
}

wg_declared wg_reader_describe_one(wg_reader *reader, const wg_declarator *declarator,
                                   const char *scope)
{
    const wg_tokens *tokens = &reader->tokens;
    int name = declarator->name;
    wg_declared declared = {
        .name = wg_arena_strdup(reader->arena, wg_token_text(tokens, name)),
        .type = spell_type(reader, declarator),
        .place = tokens->items[name < 0 ? declarator->specifiers.first : name].place,
    };
    for (int steps = 0; steps < WG_NESTING_LIMIT; steps++) {
        add_extents(reader, declarator, &declared.extents);
        const wg_declarator *next = wg_declarator_follow(tokens, declarator, &scope);
        if (!next)
            break;
        declarator = next;
    }
    declared.base = spell_base(reader, declarator, scope);
    return declared;
}

static void list_kernel(wg_reader *reader, wg_declaration *definition)
{
    wg_source_kernel kernel = {
        .name = wg_reader_qualify(reader, definition, definition->name),
        .place = reader->tokens.items[definition->name].place,
        .is_template = definition->is_template,
    };
    wg_declarators arguments = wg_arguments_read(&reader->tokens, definition);
    WG_EACH (const wg_declarator, argument, arguments)
        WG_ARENA_PUSH(reader->arena, kernel.arguments,
                      wg_reader_describe_one(reader, argument, definition->scope));
    wg_reader_trace(reader, definition, &kernel);
    WG_ARENA_PUSH(reader->arena, reader->source->kernels, kernel);
}

static void list_kernels(wg_reader *reader, bool own)
{
    WG_EACH (wg_declaration *, each, reader->top) {
        wg_declaration *kernel = *each;
        if (kernel->kind == WG_DECLARES_FUNCTION && kernel->is_kernel && kernel->body >= 0 &&
            !kernel->is_specialisation && wg_reader_is_own(reader, kernel) == own)
            list_kernel(reader, kernel);
    }
}

// The record that it publicly derives from first, or NULL.
static const wg_declaration *public_base(const wg_tokens *tokens, const wg_declaration *record)
{
    int at = wg_tokens_find(tokens, (wg_span){record->start, record->body}, ":") + 1;
    bool is_public = wg_token_is(tokens, at, "public");
    if (at > record->body || (!is_public && wg_token_is(tokens, record->start, "class")))
        return NULL;
    for (at += is_public; wg_token_is(tokens, at + 1, "::");)
        at += 2;
    const wg_declaration *base = wg_type_find(tokens, at, record->scope);
    return base && !base->is_template && base->span.end <= record->span.first ? base : NULL;
}

static void add_fields(wg_reader *reader, const wg_declaration *record, int depth,
                       wg_declared_list *fields)
{
    const wg_declaration *base = record->body < 0 ? NULL : public_base(&reader->tokens, record);
    if (base && depth < WG_NESTING_LIMIT)
        add_fields(reader, base, depth + 1, fields);
    WG_EACH (wg_declaration *, each, record->members) {
        const wg_declaration *member = *each;
        if (!member->kept || !member->is_public || member->is_static || member->is_typedef ||
            member->kind == WG_DECLARES_ALIAS)
            continue;
        if (member->kind == WG_DECLARES_RECORD && member->name < 0 &&
            member->declarators.items[0].name < 0)
            add_fields(reader, member, depth, fields);
        WG_EACH (const wg_declarator, field, member->declarators)
            if (field->name >= 0 && !field->is_bit_field &&
                !wg_token_among(&reader->tokens, field->name - 1, "& &&"))
                WG_ARENA_PUSH(reader->arena, *fields,
                              wg_reader_describe_one(reader, field, member->scope));
    }
}

static void list_struct(wg_reader *reader, const wg_declaration *record)
{
    const wg_tokens *tokens = &reader->tokens;
    if (record->body < 0 || type_name(record) < 0 || wg_token_is(tokens, record->name + 1, "<") ||
        record->is_supplied)
        return;
    wg_source_struct listed = {.name = wg_reader_qualify(reader, record, type_name(record))};
    for (const wg_declaration *outer = record; outer; outer = outer->parent) {
        if (!outer->is_public)
            return;
        listed.is_template |= outer->is_template;
    }
    add_fields(reader, record, 0, &listed.fields);
    WG_ARENA_PUSH(reader->arena, reader->source->structs, listed);
}

static void list_enumerators(wg_reader *reader, const wg_declaration *declaration)
{
    const wg_tokens *tokens = &reader->tokens;
    const char *scope = declaration->scope;
    if (declaration->name >= 0 && wg_token_among(tokens, declaration->name - 1, "class struct"))
        scope = wg_arena_printf(tokens->arena, "%s%s::", scope,
                                wg_token_text(tokens, declaration->name));
    wg_span rest = wg_tokens_inside(tokens, declaration->body), item;
    while (wg_tokens_next_item(tokens, &rest, &item))
        WG_ARENA_PUSH(
            reader->arena, reader->source->constants,
            wg_arena_printf(reader->arena, "%s%s", scope, wg_token_text(tokens, item.first)));
}

// `extern T a;` and `__shared__ T a;` have no storage that the host could write.
static bool has_storage(const wg_tokens *tokens, const wg_declarator *declarator)
{
    wg_span specifiers = declarator->specifiers;
    int at = wg_tokens_find(tokens, specifiers, "extern __shared__");
    return at == specifiers.end || wg_token_is(tokens, at + 1, "\"C\"") ||
           declarator->value.first < declarator->value.end;
}

static void list_variable(wg_reader *reader, const wg_declaration *declaration,
                          const wg_declarator *declarator)
{
    const wg_tokens *tokens = &reader->tokens;
    if (declarator->name < 0 || !has_storage(tokens, declarator))
        return;
    wg_source_variable variable = {
        .declared = wg_reader_describe_one(reader, declarator, declaration->scope),
        .is_constant = declaration->is_constant,
        .is_const = declarator->is_pointer ? wg_token_is(tokens, declarator->name - 1, "const")
                                           : declaration->is_const};
    variable.declared.name = wg_reader_qualify(reader, declaration, declarator->name);
    if (declarator->value.first < declarator->value.end)
        variable.initializer = wg_tokens_string(tokens, declarator->value, reader->arena);
    if (declaration->is_device)
        WG_ARENA_PUSH(reader->arena, reader->source->variables, variable);
    else if (declaration->is_const && !declarator->is_pointer &&
             variable.declared.extents.count == 0)
        WG_ARENA_PUSH(reader->arena, reader->source->constants, variable.declared.name);
}

void wg_reader_describe(wg_reader *reader)
{
    list_kernels(reader, true);
    list_kernels(reader, false);
    WG_EACH (wg_declaration *, each, reader->all) {
        const wg_declaration *declaration = *each;
        if (declaration->kept && declaration->kind == WG_DECLARES_RECORD)
            list_struct(reader, declaration);
        if (!declaration->kept || declaration->parent || declaration->is_template ||
            declaration->signature)
            continue;
        if (declaration->kind == WG_DECLARES_ENUM && declaration->body >= 0)
            list_enumerators(reader, declaration);
        if (!declaration->is_typedef && !declaration->is_texture &&
            declaration->kind != WG_DECLARES_ALIAS)
            WG_EACH (const wg_declarator, declarator, declaration->declarators)
                list_variable(reader, declaration, declarator);
    }
}
