// The texture references that CUDA 12 removed: their types, and the modes that host code sets.
#include "scene/source/reader.h"

// The position of the word at `at` among `names`, each of which follows `prefix`; or -1.
static int mode_at(const wg_tokens *tokens, int at, const char *prefix, const char *const *names,
                   int count)
{
    const char *word = wg_token_text(tokens, at);
    return wg_starts_with(word, prefix) ? wg_name_index(word + strlen(prefix), names, count) : -1;
}

// At the field of `tex.field = value;`, where the value may be the end of a chain of them.
static void read_assignment(const wg_tokens *tokens, int field, wg_sampler *sampler)
{
    static const char *const filters[] = {
        [WG_FILTER_LINEAR] = "Linear", [WG_FILTER_POINT] = "Point"};
    static const char *const addresses[] = {[WG_ADDRESS_WRAP] = "Wrap",
                                            [WG_ADDRESS_CLAMP] = "Clamp",
                                            [WG_ADDRESS_MIRROR] = "Mirror",
                                            [WG_ADDRESS_BORDER] = "Border"};
    bool indexed = wg_token_is(tokens, field + 1, "[");
    int sign = indexed ? wg_token_after(tokens, field + 1) : field + 1;
    if (!wg_token_is(tokens, sign, "="))
        return;
    int value = wg_tokens_find(tokens, (wg_span){sign, tokens->count}, "; , ) }") - 1;
    int filter = mode_at(tokens, value, "cudaFilterMode", filters, WG_COUNT(filters));
    int address = mode_at(tokens, value, "cudaAddressMode", addresses, WG_COUNT(addresses));
    if (wg_token_is(tokens, field, "filterMode") && filter >= 0)
        sampler->filter = (wg_filter)filter;
    if (wg_token_is(tokens, field, "normalized") && wg_token_among(tokens, value, "0 1 false true"))
        sampler->texel_coords = wg_token_among(tokens, value, "0 false");
    if (!wg_token_is(tokens, field, "addressMode") || !indexed || address < 0)
        return;
    // An index that is no number is a loop over them all.
    bool is_number = wg_token_kind_at(tokens, field + 2) == WG_TOKEN_LITERAL;
    for (int axis = 0; axis < 3; axis++)
        if (!is_number || *wg_token_text(tokens, field + 2) == '0' + axis)
            sampler->address[axis] = (wg_address)address;
}

static void read_uses(const wg_reader *reader)
{
    const wg_tokens *tokens = &reader->tokens;
    for (int at = reader->code.first; at < reader->code.end; at++) {
        int number = tokens->items[at].symbol->texture;
        if (number == 0 || tokens->items[at].local)
            continue;
        wg_source_texture *texture = &reader->source->textures.items[number - 1];
        if (wg_token_is(tokens, at + 1, "."))
            read_assignment(tokens, at + 2, &texture->sampler);
        int before = at - 1 - wg_token_is(tokens, at - 1, "&");
        if (wg_token_is(tokens, before - 1, "tex1Dfetch") ||
            wg_token_is(tokens, before - 3, "cudaBindTexture"))
            texture->sampler.linear_memory = texture->dimensions == 1;
    }
}

// From the `<float, 2, mode>` of its type.
static bool read_type(wg_reader *reader, const wg_declarator *type, const char *scope,
                      wg_source_texture *texture)
{
    wg_tokens *tokens = &reader->tokens;
    wg_span rest = {wg_declarator_type_name(tokens, type) + 2, type->base.end - 1}, item = {0};
    wg_declarators texel = {0};
    wg_tokens_next_item(tokens, &rest, &item);
    wg_declarators_read(tokens, item, &texel);
    texture->texel = wg_tokens_string(
        tokens, wg_declarator_resolve(tokens, texel.items, &scope)->base, reader->arena);
    if (wg_tokens_next_item(tokens, &rest, &item)) {
        if (!wg_token_among(tokens, item.first, "1 2 3"))
            return WG_FAIL_AT(reader->error, texture->place,
                              "texture '%s' must have 1, 2 or 3 dimensions; layers and cube maps "
                              "are not supported",
                              texture->name);
        texture->dimensions = *wg_token_text(tokens, item.first) - '0';
    }
    if (wg_tokens_next_item(tokens, &rest, &item))
        texture->sampler.read_element = wg_token_is(tokens, item.first, "0");
    return true;
}

static void note_modern_form(wg_reader *reader, const wg_source_texture *texture)
{
    static const char *const coordinates[] = {"x", "x, y", "x, y, z"};
    WG_READER_NOTE(
        reader, texture->place,
        "CUDA 12 removed texture references such as '%s'; it still runs here. The modern form is "
        "a kernel argument, cudaTextureObject_t %s, read with tex%dD%s<%s>(%s, %s)",
        texture->name, texture->name, texture->dimensions,
        texture->sampler.linear_memory ? "fetch" : "",
        texture->sampler.read_element
            ? texture->texel
            : wg_arena_printf(reader->tokens.arena, "float%s",
                              texture->texel + strcspn(texture->texel, "24")),
        texture->name, coordinates[texture->dimensions - 1]);
}

static bool list_texture(wg_reader *reader, const wg_declaration *declaration,
                         const wg_declarator *declarator)
{
    wg_source_texture texture = {
        .name = wg_reader_qualify(reader, declaration, declarator->name),
        .place = reader->tokens.items[declarator->name].place,
        .dimensions = 1,
        .sampler = {.filter = WG_FILTER_POINT,
                    .address = {WG_ADDRESS_CLAMP, WG_ADDRESS_CLAMP, WG_ADDRESS_CLAMP},
                    .texel_coords = true,
                    .read_element = true},
    };
    const char *scope = declaration->scope;
    const wg_declarator *type = wg_declarator_resolve(&reader->tokens, declarator, &scope);
    if (!read_type(reader, type, scope, &texture))
        return false;
    WG_ARENA_PUSH(reader->arena, reader->source->textures, texture);
    reader->tokens.items[declarator->name].symbol->texture = reader->source->textures.count;
    return true;
}

// Whether an earlier declaration, such as a header's `extern`, has stood for it already.
static bool is_listed(wg_reader *reader, const wg_declaration *declaration)
{
    int name = declaration->declarators.items[0].name;
    int number = reader->tokens.items[name].symbol->texture;
    return number > 0 && strcmp(reader->source->textures.items[number - 1].name,
                                wg_reader_qualify(reader, declaration, name)) == 0;
}

// Makes it a __constant__ variable that the host can write, or leaves it out.
static void respell(wg_tokens *tokens, const wg_declaration *declaration, bool kept)
{
    int type = declaration->declarators.items[0].base.first;
    for (int at = declaration->span.first; at < declaration->span.end; at++)
        tokens->items[at].kept = kept && at >= type;
    tokens->items[type].symbol = wg_symbol_get(
        tokens, wg_arena_printf(tokens->arena, "__constant__ %s", wg_token_text(tokens, type)));
}

bool wg_reader_list_textures(wg_reader *reader)
{
    WG_EACH (wg_declaration *, each, reader->top) {
        const wg_declaration *declaration = *each;
        if (!declaration->kept || !declaration->is_texture ||
            declaration->declarators.items[0].name < 0)
            continue;
        bool is_new = !is_listed(reader, declaration);
        WG_EACH (const wg_declarator, declarator, declaration->declarators)
            if (is_new && declarator->name >= 0 && !list_texture(reader, declaration, declarator))
                return false;
        respell(&reader->tokens, declaration, is_new);
    }
    read_uses(reader);
    WG_EACH (const wg_source_texture, texture, reader->source->textures)
        note_modern_form(reader, texture);
    return true;
}
