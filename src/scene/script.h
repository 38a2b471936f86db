// All of a scene's directives: the file's, then NAME.wg's, then --with's, merged key by key.
#pragma once

#include "scene/directive.h"

enum { WG_DIRECTIVE_LIMIT = 4096 };

typedef struct {
    wg_directive directive;
    const char *name; // what a later source overrides it by: a pass's label, a show's one buffer
    int source;       // counts the sources, from the first that wrote it
    int row;          // counts the lines, likewise
} wg_line;

typedef struct {
    wg_arena *arena;
    WG_LIST(wg_line) lines[WG_LINE_KINDS];
    const char *text; // the comment under the title, in paragraphs; or NULL
    int sources, rows;
} wg_script;

// In CUDA code a directive is a `// wg:` comment. Elsewhere that mark is optional.
bool wg_script_add(wg_script *script, const char *path, const char *text, bool is_code,
                   wg_error *error);
// The same for the scene at `path`, whose text is `code`, and for NAME.wg beside it; then for each
// of `with`. The files that it looks for join `files`, in `files_arena`.
bool wg_script_gather(wg_script *script, const char *path, const char *code, const wg_strings *with,
                      wg_arena *files_arena, wg_strings *files, wg_error *error);

// NULL where there is none. Titles, canvases and exercises have the name "".
const wg_directive *wg_script_find(const wg_script *script, wg_line_kind kind, const char *name);
wg_strings wg_script_names(const wg_script *script, wg_line_kind kind);

#define WG_EACH_LINE(line, script, kind) WG_EACH (const wg_line, line, (script).lines[kind])
