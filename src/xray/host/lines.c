// From an address in a compiled scene to the user's line.
#include <dwarf.h>
#include <string.h>

#include "xray/host/debug.h"

bool wg_debug_open(wg_debug *debug, int object, const wg_unit *unit, wg_arena *arena,
                   wg_error *error)
{
    *debug = (wg_debug){.dwarf = dwarf_begin(object, DWARF_C_READ)};
    Dwarf_CU *first = NULL;
    if (!debug->dwarf ||
        dwarf_get_units(debug->dwarf, NULL, &first, NULL, NULL, &debug->root, NULL) != 0)
        return WG_FAIL(error, WG_LACKING, "cannot read the lines of the compiled scene: %s",
                       dwarf_errmsg(-1));
    debug->files = wg_unit_files(arena, unit);
    return true;
}

void wg_debug_close(wg_debug *debug)
{
    dwarf_end(debug->dwarf);
}

// The compiler puts the folder that it ran in before a relative name.
static const char *users_file(const wg_debug *debug, const char *path)
{
    const char *best = NULL;
    WG_EACH (const char *const, file, debug->files) {
        const char *tail = wg_starts_with(*file, "./") ? *file + 2 : *file;
        if (!path || !wg_ends_with(path, tail))
            continue;
        const char *start = path + strlen(path) - strlen(tail);
        if ((start == path || start[-1] == '/') && (!best || strlen(*file) > strlen(best)))
            best = *file;
    }
    return best;
}

static void take_if_users(const wg_debug *debug, const char *path, int line, wg_place *place)
{
    const char *file = users_file(debug, path);
    if (file && line > 0)
        *place = (wg_place){file, line};
}

static void take_call(wg_debug *debug, Dwarf_Die *inlined, wg_place *place)
{
    Dwarf_Attribute attribute;
    Dwarf_Word file, line;
    Dwarf_Files *files;
    if (dwarf_formudata(dwarf_attr(inlined, DW_AT_call_file, &attribute), &file) == 0 &&
        dwarf_formudata(dwarf_attr(inlined, DW_AT_call_line, &attribute), &line) == 0 &&
        dwarf_getsrcfiles(&debug->root, &files, NULL) == 0)
        take_if_users(debug, dwarf_filesrc(files, file, NULL, NULL), (int)line, place);
}

// Goes down through the calls that were inlined around `offset`, from the outermost.
static void follow_calls(wg_debug *debug, Dwarf_Die *scope, Dwarf_Addr offset, wg_place *place)
{
    Dwarf_Die child;
    for (int end = dwarf_child(scope, &child); !end; end = dwarf_siblingof(&child, &child)) {
        bool has_code = dwarf_hasattr(&child, DW_AT_low_pc) || dwarf_hasattr(&child, DW_AT_ranges);
        if (has_code && dwarf_haspc(&child, offset) <= 0)
            continue;
        if (has_code && dwarf_tag(&child) == DW_TAG_inlined_subroutine)
            take_call(debug, &child, place);
        follow_calls(debug, &child, offset, place);
    }
}

wg_place wg_debug_place(wg_debug *debug, Dwarf_Addr offset)
{
    wg_place place = {0};
    follow_calls(debug, &debug->root, offset, &place);
    // Code that stands for several lines has none. The one just before it is the best guess.
    int number = 0;
    Dwarf_Line *line = NULL;
    while (!number && (line = dwarf_getsrc_die(&debug->root, offset--)))
        dwarf_lineno(line, &number);
    if (line)
        take_if_users(debug, dwarf_linesrc(line, NULL, NULL), number, &place);
    return place;
}
