// Puts supplied.cuh before the program, and respells the program's uses of it.
#include <stdio.h>

#include "scene/source/reader.h"

extern const char wg_supplied_text[];

typedef struct {
    wg_tokens *tokens;
    wg_tokens old;        // shares its symbols with `tokens`
    bool uses_std;        // `using namespace std` or `using std::...` has been seen
    wg_strings own_names; // of those that we supply, the ones that the file declares itself
} respeller;

static const struct {
    const char *name, *number;
} texture_constants[] = {
    {"cudaTextureType1D", "1"},           {"cudaTextureType2D", "2"},
    {"cudaTextureType3D", "3"},           {"cudaReadModeElementType", "0"},
    {"cudaReadModeNormalizedFloat", "1"}, {"cudaTextureReadMode", "int"},
};

static void add_as(respeller *respell, int at, const char *text)
{
    const wg_token *token = &respell->old.items[at];
    wg_tokens_add(respell->tokens, wg_symbol_get(respell->tokens, text), token->place,
                  token->spaced);
}

// Our version of std::name, or NULL.
static const char *supplied_std(respeller *respell, const char *name)
{
    const char *ours = wg_arena_printf(respell->tokens->arena, "wg_std_%s", name);
    const char *found = strstr(wg_supplied_text, ours);
    return found && strchr(" (\n", found[strlen(ours)]) ? ours : NULL;
}

// Whether std::name is also a global name in device code: the C library's maths and types.
static bool is_global_too(const wg_tokens *old, int at)
{
    static const char maths[] =
        "abs acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 "
        "expm1 fabs fdim floor fma fmax fmin fmod frexp hypot isfinite isinf isnan ldexp lgamma "
        "llabs llround log log10 log1p log2 lrint lround modf nan nearbyint nextafter pow "
        "remainder "
        "rint round signbit sin sinh sqrt tan tanh tgamma trunc printf memcpy memset malloc free";
    char name[32];
    snprintf(name, sizeof name, "%s", wg_token_text(old, at));
    if (wg_token_has(old, at, WG_WORD_TYPE) || wg_word_among(name, maths))
        return true;
    if (wg_ends_with(name, "f"))
        name[strlen(name) - 1] = '\0';
    return wg_word_among(name, maths);
}

// At the `std` of `std::name`. Returns how many tokens were dealt with.
static int respell_std(respeller *respell, int at)
{
    const wg_tokens *old = &respell->old;
    const char *ours = supplied_std(respell, wg_token_text(old, at + 2));
    bool is_global = !ours && is_global_too(old, at + 2);
    if (!ours && !is_global)
        return 0;
    if (wg_token_is(old, at - 1, "::"))
        respell->tokens->count--;
    if (wg_token_is(old, at - 1, "using") && wg_token_is(old, at + 3, ";")) {
        respell->uses_std = true;
        respell->tokens->count--;
        return 4;
    }
    add_as(respell, at, ours ? ours : "::");
    // `a ? b :std::c` must not become `:::`.
    respell->tokens->items[respell->tokens->count - 1].spaced |= wg_token_is(old, at - 1, ":");
    return ours ? 3 : 2;
}

// Of the names that `using namespace std` opens, those that CUDA has no global version of.
static bool is_bare_std(const respeller *respell, int at)
{
    const wg_tokens *old = &respell->old;
    return respell->uses_std && wg_token_among(old, at, "swap clamp numeric_limits") &&
           wg_token_among(old, at + 1, "( <") && !wg_token_among(old, at - 1, ". -> ::") &&
           wg_strings_find(&respell->own_names, wg_token_text(old, at)) < 0;
}

// Tells `texture<float, 2> name` from `texture < count`.
static bool is_template_use(const wg_tokens *old, int at)
{
    int end = wg_token_after_angles(old, at + 1);
    return end > at + 1 && wg_tokens_find(old, (wg_span){at, end}, "&& || ? (") == end;
}

static int respell_word(respeller *respell, int at)
{
    const wg_tokens *old = &respell->old;
    const char *word = wg_token_text(old, at);
    if (strcmp(word, "std") == 0 && wg_token_is(old, at + 1, "::"))
        return respell_std(respell, at);
    if (wg_token_is(old, at, "using") && wg_token_is(old, at + 1, "namespace") &&
        wg_token_is(old, at + 2, "std") && wg_token_is(old, at + 3, ";")) {
        respell->uses_std = true;
        return 4;
    }
    if (strcmp(word, "enum") == 0 && wg_token_is(old, at + 1, "cudaTextureReadMode"))
        return 1;
    // C++17 took `register` away.
    if (strcmp(word, "register") == 0) {
        respell->old.items[WG_MIN(at + 1, old->count - 1)].spaced = true;
        return 1;
    }
    const char *spelling = is_bare_std(respell, at) ? supplied_std(respell, word) : NULL;
    if (strcmp(word, "texture") == 0 && wg_strings_find(&respell->own_names, word) < 0 &&
        is_template_use(old, at))
        spelling = WG_OLD_TEXTURE;
    for (int i = 0; i < WG_COUNT(texture_constants); i++)
        if (strcmp(word, texture_constants[i].name) == 0)
            spelling = texture_constants[i].number;
    if (spelling)
        add_as(respell, at, spelling);
    return spelling != NULL;
}

static void find_own_names(respeller *respell)
{
    const wg_tokens *old = &respell->old;
    for (int at = 1; at < old->count; at++) {
        bool is_record =
            wg_token_is(old, at, "texture") && wg_token_has(old, at - 1, WG_WORD_RECORD);
        bool is_function =
            wg_token_among(old, at, "swap clamp") &&
            (wg_token_is_name(old, at - 1) || wg_token_has(old, at - 1, WG_WORD_BASIC));
        if (is_record || is_function)
            wg_strings_add(&respell->own_names, old->arena, wg_token_text(old, at));
    }
}

void wg_reader_supply(wg_reader *reader)
{
    wg_tokens *tokens = &reader->tokens;
    respeller respell = {.tokens = tokens, .old = *tokens};
    tokens->items = NULL;
    tokens->count = tokens->capacity = 0;

    wg_place place = {WG_SUPPLIED_FILE, 1};
    for (const char *line = wg_supplied_text; *line;)
        line = wg_tokens_add_line(tokens, line, &place);
    find_own_names(&respell);
    for (int at = 0; at < respell.old.count;) {
        const wg_token *token = &respell.old.items[at];
        int taken = token->symbol->kind == WG_TOKEN_WORD ? respell_word(&respell, at) : 0;
        if (taken == 0)
            wg_tokens_add(tokens, token->symbol, token->place, token->spaced);
        at += WG_MAX(taken, 1);
    }
    free(respell.old.items);
    // What is left of it has no place in device code.
    wg_symbol_get(tokens, "std")->traits |= WG_WORD_HOST;
}
