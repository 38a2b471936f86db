// C++ text as tokens, with each spelling stored once and each bracket paired.
#pragma once

#include <string.h>

#include "base/error.h"

typedef enum {
    WG_TOKEN_END,
    WG_TOKEN_SPACE, // comments too
    WG_TOKEN_NEWLINE,
    WG_TOKEN_WORD,
    WG_TOKEN_LITERAL,
    WG_TOKEN_SIGN,
    WG_TOKEN_PRAGMA, // a whole line
} wg_token_kind;

// The end of the token that starts at `text`. Any bytes are some token.
const char *wg_token_end(const char *text, wg_token_kind *kind);

// What a spelling is known to be, anywhere in the file.
enum {
    WG_WORD_KEYWORD = 1 << 0,   // none of the next four
    WG_WORD_QUALIFIER = 1 << 1, // const, static, __device__
    WG_WORD_ATTRIBUTE = 1 << 2, // takes brackets that are not a function's: __launch_bounds__
    WG_WORD_BASIC = 1 << 3,     // unsigned, float
    WG_WORD_RECORD = 1 << 4,    // struct, class, union, enum
    WG_WORD_RESERVED = (1 << 5) - 1,
    WG_WORD_TYPE = 1 << 5, // CUDA's or the file's
    WG_WORD_TEMPLATE = 1 << 6,
    WG_WORD_NAMESPACE = 1 << 7,
    WG_WORD_VARIABLE = 1 << 8, // at namespace scope
    WG_WORD_DEVICE_FUNCTION = 1 << 9,
    WG_WORD_HOST = 1 << 10, // only host code says it
    WG_WORD_SYNCHRONISES = 1 << 11,
    WG_WORD_ALLOCATES = 1 << 12,
    WG_WORD_CONSTANT = 1 << 13, // the compiler knows its value
};

typedef struct wg_declaration wg_declaration;
typedef WG_LIST(wg_declaration *) wg_declarations;

typedef struct wg_symbol {
    const char *text;
    wg_token_kind kind;
    unsigned traits;
    wg_declarations declarations; // those that give it a meaning, but for fields and methods
    wg_declarations waiting;      // others that may be needed once it is mentioned
    int texture;                  // the old texture that it names, counting from 1
    int local_until;              // it names a local variable up to this token
    int walk;                     // the last walk that met it; the next two are that walk's
    unsigned mentions;
    wg_declarations deferred; // needed as soon as it is mentioned in the right way
    struct wg_symbol *next;   // in its bucket
} wg_symbol;

typedef struct {
    wg_symbol *symbol;
    wg_place place;
    int partner; // of a bracket; otherwise its own position
    bool spaced; // from the token before
    bool local;  // a function's variable or argument, or a field where it is declared
    bool kept;
} wg_token;

typedef struct {
    int first, end;
} wg_span;

// Zeroed but for `arena` is empty. Release with wg_tokens_free.
typedef struct {
    wg_arena *arena;
    wg_token *items;
    int count, capacity;
    wg_symbol **buckets;
    size_t bucket_count, symbol_count;
} wg_tokens;

void wg_tokens_free(wg_tokens *tokens);
wg_symbol *wg_symbol_get(wg_tokens *tokens, const char *text);
wg_symbol *wg_symbol_get_bytes(wg_tokens *tokens, const char *text, size_t length);
// What C++ and CUDA make of a word.
unsigned wg_word_traits(const char *word);

void wg_tokens_add(wg_tokens *tokens, wg_symbol *symbol, wg_place place, bool spaced);
// Adds the tokens of one line, and returns the start of the next.
const char *wg_tokens_add_line(wg_tokens *tokens, const char *line, wg_place *place);
// Fails where brackets do not match, or nest too deeply.
bool wg_tokens_pair(wg_tokens *tokens, wg_span span, wg_error *error);

// These take any position. Outside the list a token is "".
const char *wg_token_text(const wg_tokens *tokens, int at);
wg_token_kind wg_token_kind_at(const wg_tokens *tokens, int at);
bool wg_token_has(const wg_tokens *tokens, int at, unsigned traits);
bool wg_token_is_name(const wg_tokens *tokens, int at); // a word that is not reserved
// `choices` is parted by spaces.
bool wg_word_among(const char *word, const char *choices);

static inline bool wg_token_is(const wg_tokens *tokens, int at, const char *text)
{
    const char *spelling = wg_token_text(tokens, at);
    return *spelling == *text && strcmp(spelling, text) == 0;
}

static inline bool wg_token_among(const wg_tokens *tokens, int at, const char *choices)
{
    return wg_word_among(wg_token_text(tokens, at), choices);
}

// The position after this token, or after the brackets that it opens.
int wg_token_after(const wg_tokens *tokens, int at);
// The position after the template arguments that open here; `at` if there are none.
int wg_token_after_angles(const wg_tokens *tokens, int at);
// The first of `choices` outside brackets and known templates' arguments, or the span's end.
int wg_tokens_find(const wg_tokens *tokens, wg_span span, const char *choices);
// What lies between the bracket at `open` and its partner.
wg_span wg_tokens_inside(const wg_tokens *tokens, int open);
// Takes the next of a list's comma-parted items from `rest`. False when none is left.
bool wg_tokens_next_item(const wg_tokens *tokens, wg_span *rest, wg_span *item);
// Appends them, spaced as they were written.
void wg_tokens_spell(const wg_tokens *tokens, wg_span span, wg_text *out);
const char *wg_tokens_string(const wg_tokens *tokens, wg_span span, wg_arena *arena);
