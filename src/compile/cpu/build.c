#include "compile/cpu/build.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>

#include "base/file.h"
#include "base/process.h"
#include "compile/backend.h"
#include "compile/cpu/cache.h"
#include "compile/cpu/native.h"
#include "compile/cpu/translate.h"

enum { COMPILE_SECONDS = 120 };

// clang-format off
static const char *const common_flags[] = {
    "-std=gnu++17", "-O3", "-march=native", "-pipe", "-fPIC", "-shared", "-nostdinc", "-nostdlib",
    "-fvisibility=hidden", "-fno-plt", "-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics", "-fno-sized-deallocation",
    "-fno-asynchronous-unwind-tables", "-fno-stack-protector", "-fstack-clash-protection",
    // What a GPU does where C++ leaves the choice open.
    "-fno-trapping-math", "-fno-math-errno", "-fno-strict-aliasing",
    "-fsigned-char", "-fno-finite-loops", "-fcheck-new", "-fno-delete-null-pointer-checks",
    // Which products a compiler would fuse depends on the rest of the build, probes included.
    "-ffp-contract=off",
    // nvcc takes these, or only warns.
    "-Wno-narrowing", "-Wno-attributes", "-Wno-psabi", "-Wno-register",
    "-fdiagnostics-color=never", NULL};
static const char *const gcc_flags[] = {
    "-ftrack-macro-expansion=0", "-fmax-errors=10", "-Wno-builtin-declaration-mismatch",
    // A function that forgets its `return` then returns all the same, as it does on a GPU.
    "-fsanitize=unreachable", NULL};
static const char *const clang_flags[] = {
    "-ferror-limit=10", "-fno-strict-return", "-Qunused-arguments",
    "-Wno-ignored-optimization-argument", NULL};
static const char *const gcc_hook_flags[] = {
    "-fsanitize=thread", "-Wno-tsan", "--param=tsan-distinguish-volatile=1",
    "--param=tsan-instrument-func-entry-exit=0", NULL};
static const char *const clang_hook_flags[] = {
    "-fsanitize=thread", "-mllvm=-tsan-distinguish-volatile=1",
    "-mllvm=-tsan-instrument-read-before-write=1", "-mllvm=-tsan-instrument-func-entry-exit=0",
    NULL};
// clang-format on

static void add_all(wg_arena *arena, wg_strings *command, const char *const *flags)
{
    for (; *flags; flags++) {
        // Before version 16, clang takes this one only as two words.
        if (wg_starts_with(*flags, "-mllvm=")) {
            WG_ARENA_PUSH(arena, *command, "-mllvm");
            WG_ARENA_PUSH(arena, *command, strchr(*flags, '=') + 1);
        } else {
            WG_ARENA_PUSH(arena, *command, *flags);
        }
    }
}

// `c++` is a link to one or the other.
bool wg_cpu_is_clang(const char *compiler)
{
    char real[PATH_MAX];
    return strstr(wg_path_name(compiler), "clang") ||
           (realpath(compiler, real) && strstr(wg_path_name(real), "clang"));
}

static const char *toolkit_headers(wg_arena *arena)
{
    const char *roots[] = {getenv("CUDA_HOME"), getenv("CUDA_PATH"), "/usr/local/cuda", "/opt/cuda",
                           "/usr"};
    for (int i = 0; i < WG_COUNT(roots); i++)
        if (roots[i] && wg_file_exists(wg_path_join(arena, roots[i], "include/cuda_fp16.h")))
            return wg_path_join(arena, roots[i], "include");
    return NULL;
}

static wg_strings command_for(wg_arena *arena, const char *compiler, const wg_strings *flags,
                              bool has_hooks)
{
    wg_strings command = {0};
    WG_ARENA_PUSH(arena, command, compiler);
    add_all(arena, &command, common_flags);
    bool is_clang = wg_cpu_is_clang(compiler);
    add_all(arena, &command, is_clang ? clang_flags : gcc_flags);
    if (has_hooks)
        add_all(arena, &command, is_clang ? clang_hook_flags : gcc_hook_flags);
    const char *headers = wg_data_path(arena, "cpu/include");
    add_all(arena, &command,
            (const char *[]){"-isystem", headers, "-isystem", wg_data_path(arena, "cpu/empty"),
                             "-include", wg_path_join(arena, headers, "wg_cuda.h"), NULL});
    WG_EACH (const char *const, flag, *flags)
        WG_ARENA_PUSH(arena, command, *flag);
    return command;
}

// -march=native makes code for this processor alone, and a home folder may be shared by many.
static void add_processor(wg_cache_key *key)
{
    FILE *info = fopen("/proc/cpuinfo", "re");
    char line[4096];
    while (info && fgets(line, sizeof line, info) && line[0] != '\n')
        if (wg_starts_with(line, "flags") || wg_starts_with(line, "Features"))
            wg_cache_key_add(key, line);
    if (info)
        fclose(info);
}

static wg_cache_key key_of(const wg_strings *command, const char *source)
{
    wg_cache_key key = {0};
    add_processor(&key);
    WG_EACH (const char *const, word, *command) {
        wg_cache_key_add(&key, *word);
        wg_cache_key_add_path(&key, *word);
    }
    wg_cache_key_add(&key, source);
    return key;
}

static int compile(wg_arena *arena, wg_strings command, const char *source, wg_cache_entry *entry,
                   wg_notes *notes, wg_error *error)
{
    if (!wg_cache_begin(arena, entry, error))
        return -1;
    add_all(arena, &command,
            (const char *[]){"-x", "c++", "-", "-o", entry->draft, "-lm", "-lgcc", NULL});
    WG_ARENA_PUSH(arena, command, NULL);
    wg_command process = {.argv = command.items,
                          .environment = (const char *[]){"LC_ALL=C", NULL},
                          .own_group = true};
    wg_process_result result;
    int object = -1, notes_before = notes->count;
    if (wg_process_run(&process, source, COMPILE_SECONDS, &result, error) &&
        wg_log_digest(result.err.data, result.status != 0, arena, notes, error) &&
        (object = open(entry->draft, O_RDONLY | O_CLOEXEC)) < 0)
        WG_FAIL(error, WG_LACKING, "cannot read %s: %s", entry->draft, strerror(errno));
    // A scene with warnings is not kept, so that they are given every time.
    wg_cache_end(entry, object >= 0 && notes->count == notes_before);
    wg_process_result_free(&result);
    return object;
}

int wg_cpu_build(wg_arena *arena, const wg_unit *unit, const wg_strings *flags,
                 const wg_strings *variables, wg_notes *notes, wg_error *error)
{
    const char *compiler = wg_host_compiler(arena, error);
    if (!compiler)
        return -1;
    bool is_probed = wg_strings_find(flags, WG_CPU_PROBED_FLAG) >= 0;
    bool take_turns = wg_cpu_needs_turns(unit) && !is_probed;
    wg_strings command = command_for(arena, compiler, flags, take_turns || is_probed);
    const char *toolkit = strstr(unit->text, "#include") ? toolkit_headers(arena) : NULL;
    if (toolkit)
        add_all(arena, &command, (const char *[]){"-idirafter", toolkit, NULL});
    wg_text source = {0};
    wg_cpu_translate(unit, variables, (wg_cpu_dialect){take_turns, toolkit != NULL}, &source);
    wg_cache_entry entry;
    int object = -1;
    if (wg_cache_locate(arena, key_of(&command, source.data), &entry, error) &&
        (object = wg_cache_open(&entry)) < 0)
        object = compile(arena, command, source.data, &entry, notes, error);
    wg_text_free(&source);
    return object;
}
