// The kept tokens as text, each on the line where it was written.
#include "scene/source/reader.h"

enum { LONGEST_BLANK_RUN = 8 };

typedef struct {
    const wg_tokens *tokens;
    wg_text text;
    wg_place place; // of the line being written
    bool is_lost;   // a #line must come next
} emitter;

void wg_line_directive(wg_text *out, wg_place place)
{
    wg_text_printf(out, "#line %d \"", WG_MAX(place.line, 1));
    for (const char *at = place.file; *at; at++) {
        if ((unsigned char)*at < ' ')
            wg_text_printf(out, "\\%03o", (unsigned)*at);
        else
            wg_text_printf(out, *at == '"' || *at == '\\' ? "\\%c" : "%c", *at);
    }
    wg_text_add(out, "\"");
}

// Whether it started a new line.
static bool go_to(emitter *emit, wg_place place)
{
    int gap = place.line - emit->place.line;
    if (emit->is_lost || place.file != emit->place.file || gap < 0 || gap > LONGEST_BLANK_RUN) {
        wg_text_add(&emit->text, "\n");
        wg_line_directive(&emit->text, place);
        gap = 1;
    }
    for (int i = 0; i < gap; i++)
        wg_text_add(&emit->text, "\n");
    emit->place = place;
    emit->is_lost = false;
    return gap > 0;
}

// A pragma needs a line to itself. Returns its last token.
static int emit_pragma(emitter *emit, int at)
{
    const wg_tokens *tokens = emit->tokens;
    bool is_mark = wg_token_is(tokens, at, WG_MARK_UNROLL);
    emit->is_lost = true;
    go_to(emit, tokens->items[at].place);
    emit->is_lost = true;
    wg_text_add(&emit->text, is_mark ? "#pragma unroll" : wg_token_text(tokens, at));
    if (!is_mark || !wg_token_is(tokens, at + 1, "("))
        return at;
    wg_span count = wg_tokens_inside(tokens, at + 1);
    wg_tokens_spell(tokens, count, &emit->text);
    return count.end;
}

static void emit_token(emitter *emit, int at)
{
    const wg_token *token = &emit->tokens->items[at];
    bool starts_line = go_to(emit, token->place);
    if (!starts_line && (token->spaced || !token[-1].kept))
        wg_text_add(&emit->text, " ");
    wg_text_add(&emit->text, token->symbol->text);
    for (const char *c = token->symbol->text; *c; c++)
        emit->place.line += *c == '\n';
}

static bool is_used(const wg_tokens *tokens, const wg_include *include)
{
    for (int at = 0; at < tokens->count; at++)
        if (tokens->items[at].kept && wg_token_is_name(tokens, at) &&
            wg_header_provides(include->name, wg_token_text(tokens, at)))
            return true;
    return false;
}

static void emit_includes(emitter *emit, wg_reader *reader)
{
    wg_strings seen = {0};
    WG_EACH (const wg_include, include, reader->includes) {
        if (!include->active || include->kind != WG_HEADER_TOOLKIT ||
            wg_strings_find(&seen, include->name) >= 0)
            continue;
        wg_strings_add(&seen, reader->tokens.arena, include->name);
        if (!is_used(&reader->tokens, include))
            continue;
        wg_line_directive(&emit->text, include->place);
        wg_text_printf(&emit->text, "\n#include <%s>\n", include->name);
    }
}

static bool is_plain_arithmetic(const wg_tokens *tokens, wg_span value)
{
    for (int at = value.first; at < value.end; at++) {
        const char *word = wg_token_text(tokens, at);
        bool is_library_constant = wg_starts_with(word, "M_") || wg_starts_with(word, "FLT_") ||
                                   wg_starts_with(word, "DBL_");
        if (wg_token_is_name(tokens, at) && !is_library_constant &&
            !wg_token_has(tokens, at, WG_WORD_CONSTANT | WG_WORD_NAMESPACE))
            return false;
    }
    return value.first < value.end;
}

// To NVRTC a `const float` is a variable in device memory, so `const float tau = 2 * pi` would need
// code to run. To nvcc it is a constant.
static void make_constexpr(wg_tokens *tokens, const wg_declaration *variable)
{
    const char *scope = variable->scope;
    const wg_declarator *type = wg_declarator_resolve(tokens, variable->declarators.items, &scope);
    wg_span specifiers = variable->declarators.items[0].specifiers;
    int word = wg_tokens_find(tokens, specifiers, "const constexpr");
    bool fits = !type->is_pointer && word < specifiers.end &&
                (wg_token_has(tokens, type->base.first, WG_WORD_BASIC) ||
                 wg_token_among(tokens, type->base.first, "size_t uint"));
    bool is_already = wg_tokens_find(tokens, specifiers, "constexpr") < specifiers.end;
    WG_EACH (const wg_declarator, declarator, variable->declarators) {
        fits = fits && declarator->name >= 0 && declarator->name == declarator->own.first &&
               (is_already || is_plain_arithmetic(tokens, declarator->value));
        if (fits)
            tokens->items[declarator->name].symbol->traits |= WG_WORD_CONSTANT;
    }
    if (fits && !is_already)
        tokens->items[word].symbol = wg_symbol_get(tokens, "constexpr");
}

const char *wg_reader_emit(wg_reader *reader)
{
    WG_EACH (wg_declaration *, each, reader->top)
        if ((*each)->kept && (*each)->kind == WG_DECLARES_VARIABLE && (*each)->is_const &&
            !(*each)->is_device && !(*each)->signature)
            make_constexpr(&reader->tokens, *each);
    emitter emit = {.tokens = &reader->tokens, .is_lost = true};
    emit_includes(&emit, reader);
    for (int at = reader->code.first; at < reader->code.end; at++) {
        if (!reader->tokens.items[at].kept)
            continue;
        if (wg_token_kind_at(emit.tokens, at) == WG_TOKEN_PRAGMA ||
            wg_token_is(emit.tokens, at, WG_MARK_UNROLL))
            at = emit_pragma(&emit, at);
        else
            emit_token(&emit, at);
    }
    const char *text = wg_arena_printf(reader->arena, "%s\n", wg_text_string(&emit.text));
    wg_text_free(&emit.text);
    return text;
}
