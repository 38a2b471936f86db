#include "app/editor.h"

#include <string.h>

#include "base/file.h"
#include "base/process.h"

static bool needs_terminal(const char *program, const char *command)
{
    static const char *const editors[] = {"vi",     "vim", "nvim",  "nano",   "pico",
                                          "micro",  "hx",  "helix", "kak",    "joe",
                                          "mcedit", "ne",  "ed",    "editor", "sensible-editor"};
    return wg_name_index(wg_path_name(program), editors, WG_COUNT(editors)) >= 0 ||
           strstr(command, " -nw");
}

// The start of a command that runs the rest in a new terminal, or NULL.
static const char *terminal(wg_arena *arena)
{
    static const char *const terminals[][2] = {{"x-terminal-emulator", "-e"},
                                               {"gnome-terminal", "--"},
                                               {"konsole", "-e"},
                                               {"xterm", "-e"}};
    for (int i = 0; i < WG_COUNT(terminals); i++)
        if (wg_process_find(arena, terminals[i][0]))
            return wg_arena_printf(arena, "%s %s", terminals[i][0], terminals[i][1]);
    return NULL;
}

// NULL where it cannot be run here.
static const char *usable(wg_arena *arena, const char *command)
{
    if (!command || !*command)
        return NULL;
    bool quoted = strchr("\"'", *command) != NULL;
    const char *program =
        wg_arena_strndup(arena, command + quoted, strcspn(command + quoted, quoted ? "\"'" : " "));
    if (!wg_process_find(arena, program))
        return NULL;
    if (!needs_terminal(program, command))
        return command;
    const char *start = terminal(arena);
    return start ? wg_arena_printf(arena, "%s %s", start, command) : NULL;
}

// By custom these variables hold shell commands. The path is an argument, never part of the script,
// and the shell ends at once, so that no process is left for us to wait for.
static bool start(wg_arena *arena, const char *command, const char *path, wg_error *error)
{
    const char *script = wg_arena_printf(arena, "%s \"$1\" &", command);
    const char *argv[] = {"sh", "-c", script, "sh", wg_path_absolute(arena, path), NULL};
    const int silence[] = {-1, -1, -1};
    pid_t shell;
    return wg_process_start(&(wg_command){.argv = argv, .own_group = true}, silence,
                            WG_COUNT(silence), &shell, error) &&
           (wg_process_wait(shell) == 0 ||
            WG_FAIL(error, WG_LACKING, "the shell cannot read the editor's command, %s", command));
}

bool wg_editor_open(const char *path, wg_error *error)
{
    const char *const choices[] = {getenv("VISUAL"), getenv("EDITOR"), "xdg-open"};
    wg_arena arena = {0};
    const char *command = NULL;
    for (int i = 0; !command && i < WG_COUNT(choices); i++)
        command = usable(&arena, choices[i]);
    bool ok = command ? start(&arena, command, path, error)
                      : WG_FAIL(error, WG_LACKING, "no editor was found: set VISUAL to yours");
    wg_arena_free(&arena);
    return ok;
}
