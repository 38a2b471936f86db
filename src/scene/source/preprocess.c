// One run of the host's preprocessor, and its output as tokens that know where they were written.
#include "base/file.h"
#include "base/process.h"
#include "scene/source/reader.h"

enum { TIMEOUT_SECONDS = 20, EXPANDED_LIMIT = 8 * WG_SCENE_TEXT_LIMIT };

static bool run(const char *compiler, const char *folder, wg_process_result *result,
                wg_error *error)
{
    const char *const argv[] = {compiler,
                                "-E",
                                "-dD",
                                "-w",
                                "-Wfatal-errors",
                                "-nostdinc",
                                "-std=c++17",
                                "-D__CUDACC__",
                                "-D__NVCC__",
                                "-D__CUDA_ARCH__=750",
                                "-D__CUDACC_VER_MAJOR__=12",
                                "-D__CUDACC_VER_MINOR__=0",
                                "-DCUDART_VERSION=12000",
                                "-DCUDA_VERSION=12000",
                                "-x",
                                "c++",
                                "0",
                                NULL};
    const char *const environment[] = {"LC_ALL=C", "DEPENDENCIES_OUTPUT", NULL};
    wg_command command = {.argv = argv, .environment = environment, .folder = folder};
    return wg_process_run(&command, NULL, TIMEOUT_SECONDS, result, error);
}

// Takes ":12" off the end of `text`.
static int take_number(char *text)
{
    char *colon = strrchr(text, ':');
    if (!colon || !colon[1] || colon[1 + strspn(colon + 1, "0123456789")])
        return 0;
    *colon = '\0';
    return (int)strtol(colon + 1, NULL, 10);
}

// From the log's "file:line:column: error: message".
static bool report_failure(wg_reader *reader, const char *log)
{
    wg_place place = {reader->request->path, 0};
    const char *label = strstr(log, ": error: ");
    label = label ? label : strstr(log, ": fatal error: ");
    if (!label)
        return WG_FAIL_AT(reader->error, place, "the preprocessor failed\n%s", log);
    const char *start = label;
    while (start > log && start[-1] != '\n')
        start--;
    char *file = wg_arena_strndup(reader->tokens.arena, start, (size_t)(label - start));
    int last = take_number(file), before = take_number(file);
    if (last && strcmp(file, WG_SUPPLIED_FILE) != 0)
        place = (wg_place){file, before ? before : last};

    const char *message = strstr(label, "error: ") + strlen("error: ");
    if (wg_starts_with(message, "#include nested"))
        return WG_FAIL_AT(reader->error, place,
                          "this header ends up including itself; start it with #pragma once");
    return WG_FAIL_AT(reader->error, place, "%.*s", (int)strcspn(message, "\n"), message);
}

static void unescape(const char *quoted, wg_text *out)
{
    for (const char *at = quoted + 1; *at && *at != '"' && *at != '\n'; at++) {
        char c = *at;
        if (c == '\\' && strspn(at + 1, "01234567") >= 3) {
            c = (char)((at[1] - '0') * 64 + (at[2] - '0') * 8 + at[3] - '0');
            at += 3;
        } else if (c == '\\' && at[1]) {
            at++;
            c = (char)(*at == 'n' ? '\n' : *at == 't' ? '\t' : *at);
        }
        wg_text_add_bytes(out, &c, 1);
    }
}

typedef struct {
    wg_reader *reader;
    wg_place place;
    wg_strings files; // each name once, so that places compare by address
    wg_tokens macros; // a symbol's `walk` is its macro's position, from 1
} output_reader;

// `# 12 "file"`
static void read_line_marker(output_reader *output, const char *line)
{
    char *rest;
    output->place.line = (int)WG_MIN(strtol(line + 2, &rest, 10), 1 << 30);
    if (!wg_starts_with(rest, " \""))
        return;
    wg_text name = {0};
    unescape(rest + 1, &name);
    wg_strings_add(&output->files, output->reader->arena, wg_text_string(&name));
    output->place.file =
        output->files.items[wg_strings_find(&output->files, wg_text_string(&name))];
    wg_text_free(&name);
}

static void read_define(output_reader *output, const char *name)
{
    int number = wg_symbol_get_bytes(&output->macros, name, strcspn(name, " (\n"))->walk;
    if (number > 0 && output->place.file[0] != '<')
        output->reader->source->macros.items[number - 1].place = output->place;
}

static void read_directive(output_reader *output, const char *line, size_t length)
{
    wg_reader *reader = output->reader;
    if (line[1] == ' ') {
        read_line_marker(output, line);
        return;
    }
    if (wg_starts_with(line, "#define ")) {
        read_define(output, line + strlen("#define "));
    } else if (wg_starts_with(line, WG_MARK_INCLUDE)) {
        long number = strtol(line + strlen(WG_MARK_INCLUDE), NULL, 10);
        if (number >= 0 && number < reader->includes.count)
            reader->includes.items[number].active = true;
    } else if (wg_starts_with(line, "#pragma unroll") || wg_starts_with(line, "#pragma pack")) {
        wg_tokens_add(&reader->tokens, wg_symbol_get_bytes(&reader->tokens, line, length),
                      output->place, true);
    }
    output->place.line++;
}

void wg_reader_take_output(wg_reader *reader, const char *text)
{
    output_reader output = {reader, {WG_SUPPLIED_FILE, 1}, .macros.arena = reader->tokens.arena};
    for (int i = 0; i < reader->source->macros.count; i++)
        wg_symbol_get(&output.macros, reader->source->macros.items[i].name)->walk = i + 1;
    while (*text) {
        if (*text != '#') {
            text = wg_tokens_add_line(&reader->tokens, text, &output.place);
            continue;
        }
        size_t length = strcspn(text, "\n");
        read_directive(&output, text, length);
        text += length + (text[length] == '\n');
    }
    wg_tokens_free(&output.macros);
}

// GCC spells a name's non-ASCII letters as \U000003b8. Directives spell them in UTF-8.
static void restore_letters(wg_text *text)
{
    char *to = text->data;
    for (const char *from = text->data; *from;) {
        char digits[5] = "";
        if (wg_starts_with(from, "\\U0000") && strspn(from + 6, "0123456789abcdef") >= 4)
            memcpy(digits, from + 6, 4);
        unsigned long letter = strtoul(digits, NULL, 16);
        if (letter < 0x80) {
            *to++ = *from++;
            if (to[-1] == '\\' && *from)
                *to++ = *from++;
            continue;
        }
        if (letter >= 0x800)
            *to++ = (char)(0xE0 | letter >> 12);
        *to++ = (char)(letter >= 0x800 ? 0x80 | (letter >> 6 & 0x3F) : 0xC0 | letter >> 6);
        *to++ = (char)(0x80 | (letter & 0x3F));
        from += 10;
    }
    *to = '\0';
}

static bool preprocess_in(wg_reader *reader, const char *compiler, const char *folder)
{
    wg_process_result result = {0};
    bool ok = wg_reader_stage(reader, folder) && run(compiler, folder, &result, reader->error);
    if (ok && result.status != 0)
        ok = report_failure(reader, wg_text_string(&result.err));
    if (ok && result.out.length > EXPANDED_LIMIT)
        ok = WG_FAIL(reader->error, WG_BAD_SCENE, "its headers and macros expand to over %d MiB",
                     EXPANDED_LIMIT >> 20);
    if (ok && strstr(wg_text_string(&result.out), "\\U0000"))
        restore_letters(&result.out);
    if (ok)
        wg_reader_take_output(reader, wg_text_string(&result.out));
    wg_process_result_free(&result);
    return ok;
}

bool wg_reader_preprocess(wg_reader *reader)
{
    wg_arena *scratch = reader->tokens.arena;
    const char *compiler = wg_host_compiler(scratch, reader->error);
    const char *folder = compiler ? wg_temp_folder(scratch, reader->error) : NULL;
    if (!folder)
        return false;
    if (strchr(compiler, '/'))
        compiler = wg_path_absolute(scratch, compiler);
    bool ok = preprocess_in(reader, compiler, folder);
    wg_folder_remove(folder);
    return ok;
}
