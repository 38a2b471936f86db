// The steps of wg_source_read, in order, and what they share. There is no C++ parser here: the
// text is cut at semicolons and braces, and what is needed is told by names alone.
#pragma once

#include "scene/source.h"
#include "scene/source/tokens.h"

// Words that we put in the text, to find them again after the preprocessor.
#define WG_MARK_INCLUDE "#pragma wg_include "
#define WG_MARK_UNROLL "__wg_unroll"
#define WG_MARK_PROBE "__wg_probe"
// What `texture` is called in the text.
#define WG_OLD_TEXTURE "wg_texture"
// The file that our own declarations seem to come from.
#define WG_SUPPLIED_FILE "<warpglass>"

// An #include that is not read.
typedef struct {
    enum { WG_HEADER_SYSTEM, WG_HEADER_TOOLKIT, WG_HEADER_MISSING, WG_HEADER_REPLACED } kind;
    const char *name;
    wg_place place;
    bool active; // no #if left it out
} wg_include;

typedef enum {
    WG_DECLARES_NOTHING, // a namespace's braces, `public:`, a pragma: kept with what is around it
    WG_DECLARES_FUNCTION,
    WG_DECLARES_VARIABLE,
    WG_DECLARES_ALIAS,  // typedef and `using`
    WG_DECLARES_RECORD, // a struct, class or union, with any names that follow its body
    WG_DECLARES_ENUM,
    WG_DECLARES_ASSERTION,
    WG_DECLARES_USING_NAMESPACE,
} wg_declares;

// One name of `const float *a, b[N] = {...}`.
typedef struct {
    wg_span specifiers; // const float
    wg_span base;       // float
    wg_span own;        // b[N]
    wg_span value;      // {...}
    int name;           // or -1
    bool is_pointer, is_bit_field;
} wg_declarator;
typedef WG_LIST(wg_declarator) wg_declarators;

struct wg_declaration {
    wg_declares kind;
    wg_span span;
    int start;           // after any `template <...>`
    int name;            // of a function, record or enum; or -1. For an operator, its sign
    int arguments, body; // the opening brackets, or -1
    const char *scope;   // "", "ns::" or "ns::Outer::"
    wg_declarators declarators;
    wg_declaration *parent; // the record that it is a member of
    wg_declarations members;
    // Joins a member to its definition outside the record. Otherwise NULL.
    wg_symbol *signature;
    bool is_template, is_specialisation, is_operator, is_typedef, is_public, is_static, is_const;
    bool is_kernel, is_device, is_constant, is_texture;
    bool is_supplied;  // ours, not the file's
    bool is_implicit;  // used without being named: a constructor, operator or virtual function
    bool is_host_only; // it says something that device code cannot
    int walk;          // the last one that reached it
    bool kept;
};

typedef struct {
    wg_arena *arena; // the caller's; `tokens.arena` lasts only while we read
    const wg_source_request *request;
    wg_source *source;
    wg_error *error;
    wg_tokens tokens;
    wg_span code;            // the tokens of the program; probes follow it
    WG_LIST(wg_span) probes; // each snippet, then each of source->macros, expanded
    WG_LIST(wg_include) includes;
    wg_declarations top, all; // at namespace scope; and with members too. In order
    wg_declaration *main;     // or NULL
    bool is_program;          // it has host code, so nvcc's rules hold for unqualified functions
    int walks;
} wg_reader;

#define WG_READER_NOTE(reader, at, ...)                                                            \
    WG_ARENA_PUSH(                                                                                 \
        (reader)->arena, (reader)->source->notes,                                                  \
        (wg_note){.place = (at), .message = wg_arena_printf((reader)->arena, __VA_ARGS__)})

// stage.c: copies the scene and its local headers into `folder`, as files that include only each
// other. The first is called "0". Lists the macros that they may define.
bool wg_reader_stage(wg_reader *reader, const char *folder);
// preprocess.c: fills the tokens, the probes and the macros.
bool wg_reader_preprocess(wg_reader *reader);
void wg_reader_take_output(wg_reader *reader, const char *text);
// read.c: all the steps below.
bool wg_reader_scan(wg_reader *reader);
// supply.c: adds what device code takes from headers that were not read, and respells its uses.
void wg_reader_supply(wg_reader *reader);
// split.c
bool wg_reader_split(wg_reader *reader);
// names.c: tells each symbol what declares it, and marks the local variables.
void wg_reader_index(wg_reader *reader);
// reach.c: marks what is kept.
void wg_reader_keep(wg_reader *reader);
void wg_reader_trace(wg_reader *reader, wg_declaration *definition, wg_source_kernel *kernel);
// describe.c: lists the kernels, structs, variables and constants.
void wg_reader_describe(wg_reader *reader);
wg_declared wg_reader_describe_one(wg_reader *reader, const wg_declarator *declarator,
                                   const char *scope);
// textures.c
bool wg_reader_list_textures(wg_reader *reader);
// launches.c
void wg_reader_list_launches(wg_reader *reader);
// emit.c
const char *wg_reader_emit(wg_reader *reader);

// headers.c
bool wg_header_is_system(const char *name);
bool wg_header_is_toolkit(const char *name); // one for device code
// Whether a word suggests that the code needs this toolkit header.
bool wg_header_provides(const char *name, const char *word);
// Appends a #line with no line end.

// declarator.c
void wg_declarators_read(wg_tokens *tokens, wg_span span, wg_declarators *list);
wg_declarators wg_arguments_read(wg_tokens *tokens, const wg_declaration *function);
// The token that names its type: the `b` of `a::b<c>`.
int wg_declarator_type_name(const wg_tokens *tokens, const wg_declarator *declarator);
// What a name in `scope` stands for, among typedefs, records and enums; or NULL.
wg_declaration *wg_type_find(const wg_tokens *tokens, int name, const char *scope);
// The declarator of the typedef that its type names, or NULL. `scope` becomes the typedef's.
const wg_declarator *wg_declarator_follow(const wg_tokens *tokens, const wg_declarator *declarator,
                                          const char **scope);
// The same, through every typedef; `declarator` itself if there is none.
const wg_declarator *wg_declarator_resolve(const wg_tokens *tokens, const wg_declarator *declarator,
                                           const char **scope);
// Whether both back ends will know its type.
bool wg_declarator_is_known(const wg_tokens *tokens, const wg_declarator *declarator);

// The name at token `name`, within its declaration's scope.
const char *wg_reader_qualify(wg_reader *reader, const wg_declaration *declaration, int name);
bool wg_reader_is_own(const wg_reader *reader, const wg_declaration *declaration); // not a header's
// Whether a launch's `<<<` starts here.
bool wg_token_is_launch(const wg_tokens *tokens, int at);
