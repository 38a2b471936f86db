#include "scene/source/reader.h"

static bool check_text(const wg_source_request *request, wg_error *error)
{
    if (strlen(request->text) > WG_SCENE_TEXT_LIMIT)
        return WG_FAIL(error, WG_BAD_SCENE, "the file is over the limit of %d MiB",
                       WG_SCENE_TEXT_LIMIT >> 20);
    if (!request->text[strspn(request->text, " \t\n")])
        return WG_FAIL(error, WG_BAD_SCENE, "the file is empty; a scene needs a __global__ kernel");
    return true;
}

// The probes are the last lines, so a file that spells their mark itself does no harm.
static bool find_probes(wg_reader *reader)
{
    int count = reader->request->snippets.count + reader->source->macros.count;
    reader->probes.items = WG_ARENA_NEW(reader->tokens.arena, wg_span, count + 1);
    reader->probes.count = count;
    reader->code.end = reader->tokens.count;
    for (int at = reader->code.end - 1; count > 0 && at >= 0; at--) {
        if (wg_token_is(&reader->tokens, at, WG_MARK_PROBE)) {
            reader->probes.items[--count] = (wg_span){at + 1, reader->code.end};
            reader->code.end = at;
        }
    }
    return count == 0 || WG_FAIL(reader->error, WG_BAD_SCENE, "a macro leaves a bracket open");
}

static void list_expansions(wg_reader *reader)
{
    wg_source *source = reader->source;
    const wg_span *probe = reader->probes.items;
    WG_EACH (const char *, snippet, reader->request->snippets) {
        const char *text = wg_tokens_string(&reader->tokens, *probe++, reader->arena);
        WG_ARENA_PUSH(reader->arena, source->expanded,
                      *text ? text : wg_arena_strdup(reader->arena, *snippet));
    }
    // A name that comes back as itself is not defined after all.
    int defined = 0;
    WG_EACH (wg_source_macro, macro, source->macros) {
        macro->value = wg_tokens_string(&reader->tokens, *probe++, reader->arena);
        if (strcmp(macro->value, macro->name) != 0)
            source->macros.items[defined++] = *macro;
    }
    source->macros.count = defined;
}

static void note_what_is_left_out(wg_reader *reader)
{
    WG_EACH (const wg_include, include, reader->includes) {
        if (include->active && include->kind == WG_HEADER_MISSING)
            WG_READER_NOTE(
                reader, include->place,
                "%s was not found and is left out; if a kernel needs it, add its folder with -I",
                include->name);
        if (include->active && include->kind == WG_HEADER_REPLACED)
            WG_READER_NOTE(reader, include->place, "%s was not found; wg_math.cuh stands in for it",
                           include->name);
    }
    if (reader->main)
        WG_READER_NOTE(reader, reader->tokens.items[reader->main->name].place,
                       "main did not run: only the kernels, and what they reach, are used");
}

bool wg_reader_scan(wg_reader *reader)
{
    wg_reader_supply(reader);
    if (!find_probes(reader) || !wg_reader_split(reader))
        return false;
    wg_reader_index(reader);
    wg_reader_keep(reader);
    list_expansions(reader);
    note_what_is_left_out(reader);
    wg_reader_describe(reader);
    wg_reader_list_launches(reader);
    if (!wg_reader_list_textures(reader))
        return false;
    reader->source->text = wg_reader_emit(reader);
    return true;
}

bool wg_source_read(wg_arena *arena, const wg_source_request *request, wg_source *source,
                    wg_error *error)
{
    *source = (wg_source){0};
    wg_arena scratch = {0};
    wg_reader reader = {arena, request, source, error, .tokens.arena = &scratch};
    bool ok =
        check_text(request, error) && wg_reader_preprocess(&reader) && wg_reader_scan(&reader);
    if (!ok && error->status == WG_BAD_SCENE)
        wg_error_locate(error, (wg_place){request->path, 0});
    wg_tokens_free(&reader.tokens);
    wg_arena_free(&scratch);
    return ok;
}
