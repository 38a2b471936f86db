// Every flag, once: its help, the commands that take it, and where its value goes.
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cli/cli.h"

enum {
    WINDOW = 1 << WG_CLI_WINDOW,
    RENDER = 1 << WG_CLI_RENDER,
    CHECK = 1 << WG_CLI_CHECK,
    INSPECT = 1 << WG_CLI_INSPECT,
    NEW = 1 << WG_CLI_NEW,
    // The shared flags are taken everywhere, so that a script can pass one set to every command.
    ALL = (1 << WG_CLI_COUNT) - 1,
};

typedef struct flag flag;
struct flag {
    const char *name, *value, *help; // `value` is NULL for a switch
    int commands;
    bool (*take)(wg_cli *cli, const flag *self, const char *value, wg_error *error);
    size_t field;       // in wg_cli
    double least, most; // for a number
};

static unsigned char *field_of(wg_cli *cli, const flag *self)
{
    return (unsigned char *)cli + self->field;
}

static bool refuse(const flag *self, const char *value, const char *wanted, wg_error *error)
{
    return WG_FAIL(error, WG_BAD_USAGE, "%s takes %s, not '%s'", self->name, wanted, value);
}

static bool take_switch(wg_cli *cli, const flag *self, const char *value, wg_error *error)
{
    *(bool *)field_of(cli, self) = true;
    return !value || refuse(self, value, "no value", error);
}

static bool take_text(wg_cli *cli, const flag *self, const char *value, wg_error *error)
{
    *(const char **)field_of(cli, self) = value;
    return value[0] || refuse(self, value, self->value, error);
}

static bool take_another(wg_cli *cli, const flag *self, const char *value, wg_error *error)
{
    WG_ARENA_PUSH(&cli->session.arena, *(wg_strings *)field_of(cli, self), value);
    return value[0] || refuse(self, value, self->value, error);
}

static bool read_number(const flag *self, const char *value, bool whole, double *number,
                        wg_error *error)
{
    if (wg_parse_number(value, number) && *number >= self->least && *number <= self->most &&
        (!whole || *number == floor(*number)))
        return true;
    return WG_FAIL(error, WG_BAD_USAGE, "%s takes a %snumber from %.10g to %.10g, not '%s'",
                   self->name, whole ? "whole " : "", self->least, self->most, value);
}

static bool take_number(wg_cli *cli, const flag *self, const char *value, wg_error *error)
{
    return read_number(self, value, false, (double *)field_of(cli, self), error);
}

static bool take_device(wg_cli *cli, const flag *self, const char *value, wg_error *error)
{
    double number;
    if (!read_number(self, value, true, &number, error))
        return false;
    cli->session.device = (int)number;
    return true;
}

static bool take_frames(wg_cli *cli, const flag *self, const char *value, wg_error *error)
{
    double number;
    if (!read_number(self, value, true, &number, error))
        return false;
    cli->session.frames = (int64_t)number;
    return true;
}

// Whole numbers in the flag's range, parted by a comma or an x. Returns how many, or 0.
static int read_integers(const flag *self, const char *text, int *numbers, int most)
{
    for (int count = 0; count < most;) {
        char *end;
        long number = strtol(text, &end, 10);
        if (end == text || (double)number < self->least || (double)number > self->most)
            return 0;
        numbers[count++] = (int)number;
        if (!*end)
            return count;
        if (!strchr(",xX", *end))
            return 0;
        text = end + 1;
    }
    return 0;
}

static bool take_size(wg_cli *cli, const flag *self, const char *value, wg_error *error)
{
    int size[3];
    if (wg_parse_shape(value, size, (int)self->most) != 2)
        return refuse(self, value, "WxH, each side from 1 to 16384", error);
    cli->session.width = size[0];
    cli->session.height = size[1];
    return true;
}

static bool take_block(wg_cli *cli, const flag *self, const char *value, wg_error *error)
{
    int *block = cli->session.block;
    block[1] = block[2] = 1;
    return wg_parse_shape(value, block, (int)self->most) ||
           refuse(self, value, "X[,Y[,Z]], each 1 or more", error);
}

static bool take_at(wg_cli *cli, const flag *self, const char *value, wg_error *error)
{
    cli->has_at = true;
    cli->at[1] = cli->at[2] = 0;
    return read_integers(self, value, cli->at, 3) ||
           refuse(self, value, "X[,Y[,Z]], each 0 or more", error);
}

static bool take_setting(wg_cli *cli, const flag *self, const char *value, wg_error *error)
{
    const char *equals = strchr(value, '=');
    if (!equals || equals == value)
        return refuse(self, value, self->value, error);
    const char *name = wg_arena_strndup(&cli->session.arena, value, strcspn(value, " ="));
    wg_session_put(&cli->session, name, equals + 1 + strspn(equals + 1, " "));
    return true;
}

static bool read_choice(const flag *self, const char *value, const char *const *names, int count,
                        int *choice, wg_error *error)
{
    *choice = wg_name_index(value, names, count);
    return *choice >= 0 || WG_FAIL(error, WG_BAD_USAGE, "%s does not take '%s'%s", self->name,
                                   value, wg_name_hint(value, names, count).text);
}

static bool take_backend(wg_cli *cli, const flag *self, const char *value, wg_error *error)
{
    int choice;
    if (!read_choice(self, value, wg_backend_names, WG_BACKEND_COUNT, &choice, error))
        return false;
    cli->session.backend = (wg_backend)choice;
    return true;
}

static bool take_path(wg_cli *cli, const flag *self, const char *value, wg_error *error)
{
    int choice;
    if (!read_choice(self, value, wg_path_names, WG_PATH_COUNT, &choice, error))
        return false;
    cli->session.path = (wg_path)choice;
    return true;
}

static bool take_overlay(wg_cli *cli, const flag *self, const char *value, wg_error *error)
{
    (void)self;
    wg_overlay_choice choice;
    if (!wg_overlay_choose(value, &choice, error))
        return false;
    cli->session.overlay = wg_overlay_choice_name(choice);
    return true;
}

#define AT(name) .field = offsetof(wg_cli, name)
#define RANGE(from, to) .least = (from), .most = (to)

// clang-format off
static const flag flags[] = {
    {"-o", "OUT", ".png, f_%04d.png, .mp4, .webm or .gif; for a buffer .csv, .npy or -", RENDER, take_text, AT(output)},
    {"--buffer", "NAME", "this buffer instead of the picture", RENDER | INSPECT | CHECK, take_text, AT(buffer)},
    {"--sweep", "NAME=FROM:TO", "move a param from the first frame to the last", RENDER, take_another, AT(sweeps)},
    {"--at", "X[,Y[,Z]]", "the pixel or element", INSPECT, take_at, RANGE(0, INT_MAX)},
    {"--tolerance", "T", "the largest difference that --against lets pass", WINDOW | CHECK, take_number, AT(session.tolerance), RANGE(0, 1e300)},
    {"--from", "SCENE", "the scene to copy", NEW, take_text, AT(from)},
    {"--overlay", "NAME", "block, warp, lane, sm, order, cycles, divergence, coalescing, banks, writes or replay", WINDOW | RENDER, take_overlay, RANGE(0, 0)},
    {"--path", "PATH", "from kernel to screen: pbo (default), classic, image or copy", WINDOW, take_path, RANGE(0, 0)},
    {"--no-panel", NULL, "show the picture alone", WINDOW, take_switch, AT(session.no_panel)},
    {"--fullscreen", NULL, "fill the screen", WINDOW, take_switch, AT(session.fullscreen)},
    {"--paused", NULL, "start with time stopped", WINDOW, take_switch, AT(session.paused)},
    {"--ui-scale", "S", "enlarge the panel, as for a projector", WINDOW, take_number, AT(session.ui_scale), RANGE(0.5, 4)},
    {"--screenshot", "F.png", "save what OpenGL drew in the last of --frames", WINDOW, take_text, AT(session.screenshot)},
    {"--backend", "NAME", "auto (default), cuda or cpu", ALL, take_backend, RANGE(0, 0)},
    {"--device", "N", "the CUDA device (default: the one that GL runs on, or 0)", ALL, take_device, RANGE(0, 1023)},
    {"--size", "WxH", "of the canvas (default 1280x720)", ALL, take_size, RANGE(1, WG_CANVAS_SIDE_LIMIT)},
    {"--set", "NAME=VALUE", "a param (tint=1,0.5,0), a file (photo=my.jpg) or a mode (photo.filter=point)", ALL, take_setting, RANGE(0, 0)},
    {"--preset", "NAME", "one of the scene's presets", ALL, take_text, AT(session.scene.preset)},
    {"--with", "DIRECTIVE", "one more directive, or a .wg file of them", ALL, take_another, AT(session.scene.with)},
    {"--kernel", "NAME", "the kernel to run, in a scene with no pass line", ALL, take_text, AT(session.scene.kernel)},
    {"--block", "X[,Y[,Z]]", "the shape of a block", ALL, take_block, RANGE(1, INT_MAX)},
    {"-I", "DIR", "a folder of headers", ALL, take_another, AT(session.scene.include_folders)},
    {"-D", "NAME=VALUE", "a macro; it wins over the file's own #define", ALL, take_another, AT(session.scene.defines)},
    {"--frames", "N", "how many to run (default: 1, or no end in a window)", ALL, take_frames, RANGE(1, INT_MAX)},
    {"--time", "T", "of the first frame, in seconds (default 0)", ALL, take_number, AT(session.time), RANGE(-1e9, 1e9)},
    {"--fps", "F", "frame k is at T + k/F (default 60)", ALL, take_number, AT(session.fps), RANGE(0.001, 1e6)},
    {"--timeout", "SECONDS", "the longest that one frame may take (default 5)", ALL, take_number, AT(session.timeout), RANGE(0.001, 1e6)},
    {"--view", "NAME", "open a view: compare, compiler, shapes, timeline, or a tab", WINDOW, take_text, AT(session.view)},
    {"--against", "NAME=VALUE|FILE", "compare with a setting, a .png, .csv or .npy, or another .cu", WINDOW | CHECK, take_text, AT(session.against)},
    {"--json", NULL, "print the result as JSON", ALL, take_switch, AT(json)},
    {"--help", NULL, "print this", ALL, take_switch, AT(help)},
    {"--version", NULL, "print the version", ALL, take_switch, AT(version)},
};
// clang-format on

// Also "--size=640x480" and "-DN=4", whose value it gives.
static const flag *find_flag(wg_cli *cli, const char *word, const char **value, wg_error *error)
{
    size_t length = word[1] == '-' ? strcspn(word, "=") : 2;
    const char *name = wg_arena_strndup(&cli->session.arena, word, length);
    *value = word[length] ? word + length + (word[1] == '-') : NULL;
    name = strcmp(name, "-h") == 0 ? "--help" : strcmp(name, "--output") == 0 ? "-o" : name;
    const char *names[WG_COUNT(flags)];
    for (int i = 0; i < WG_COUNT(flags); i++) {
        if (strcmp(name, flags[i].name) == 0)
            return &flags[i];
        names[i] = flags[i].name;
    }
    const char *nearest =
        word[2] ? wg_name_nearest(length > 2 ? name : word, names, WG_COUNT(flags)) : NULL;
    WG_FAIL(error, WG_BAD_USAGE, "there is no flag '%s'", word);
    if (nearest)
        wg_error_append(error, "; did you mean '%s'?", nearest);
    return NULL;
}

static bool take_command(wg_cli *cli, const char *word)
{
    for (int i = 1; i < WG_CLI_COUNT; i++)
        if (wg_cli_commands[i].name && strcmp(word, wg_cli_commands[i].name) == 0)
            cli->command = (wg_cli_command)i;
    return cli->command != WG_CLI_WINDOW;
}

static bool check_commands(const wg_cli *cli, const bool *given, wg_error *error)
{
    for (int i = 0; i < WG_COUNT(flags); i++) {
        if (!given[i] || flags[i].commands & 1 << cli->command)
            continue;
        WG_FAIL(error, WG_BAD_USAGE, "%s is only for", flags[i].name);
        const char *joint = "";
        for (int command = 0; command < WG_CLI_COUNT; command++) {
            if (flags[i].commands & 1 << command) {
                wg_error_append(error, "%s %s", joint,
                                command ? wg_cli_commands[command].name : "the window");
                joint = " and";
            }
        }
        return false;
    }
    return true;
}

bool wg_cli_parse(wg_cli *cli, int count, char **arguments, wg_error *error)
{
    *cli = (wg_cli){.session = wg_session_default()};
    bool flags_ended = false, given[WG_COUNT(flags)] = {0};
    for (int i = 1; i < count; i++) {
        const char *word = arguments[i], *value;
        if (flags_ended || word[0] != '-' || !word[1]) {
            if (flags_ended || cli->command || cli->words.count || !take_command(cli, word))
                WG_ARENA_PUSH(&cli->session.arena, cli->words, word);
            continue;
        }
        flags_ended = strcmp(word, "--") == 0;
        if (flags_ended)
            continue;
        const flag *found = find_flag(cli, word, &value, error);
        if (!found)
            return false;
        if (found->value && !value && i + 1 == count)
            return WG_FAIL(error, WG_BAD_USAGE, "%s needs %s after it", found->name, found->value);
        if (!found->take(cli, found, found->value && !value ? arguments[++i] : value, error))
            return false;
        given[found - flags] = true;
    }
    return check_commands(cli, given, error);
}

static void print_flags(const char *heading, wg_cli_command command, bool shared)
{
    for (const flag *row = flags; row < flags + WG_COUNT(flags); row++) {
        if (!(row->commands & 1 << command) || (row->commands == ALL) != shared)
            continue;
        printf("%s  %s %-*s %s\n", heading, row->name, 25 - (int)strlen(row->name),
               row->value ? row->value : "", row->help);
        heading = "";
    }
}

void wg_cli_help(wg_cli_command command)
{
    if (!command)
        puts("See what a CUDA kernel does. SCENE is a .cu file or a built-in name.\n");
    for (const wg_cli_row *row = wg_cli_commands; row < wg_cli_commands + WG_CLI_COUNT; row++)
        if (row->help && (!command || row == &wg_cli_commands[command]))
            printf("  warpglass %s%s%-*s %s\n", row->name, row->name[0] ? " " : "",
                   30 - (int)strlen(row->name) - (row->name[0] != 0), row->usage, row->help);
    print_flags(command ? "\nIts flags:\n"
                        : "\nWindow flags (see COMMAND --help for the others):\n",
                command, false);
    print_flags("\nShared flags:\n", command, true);
    puts("\nExit status: 0 fine; 1 the scene or one of its files is at fault; 2 bad usage;\n"
         "3 this machine lacks something that was asked for.");
}
