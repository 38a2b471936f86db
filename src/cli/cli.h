// The command line, parsed, and what the commands share.
#pragma once

#include <cjson/cJSON.h>

#include "app/run.h"

typedef enum {
    WG_CLI_WINDOW,
    WG_CLI_RENDER,
    WG_CLI_CHECK,
    WG_CLI_INSPECT,
    WG_CLI_DESCRIBE,
    WG_CLI_LIST,
    WG_CLI_NEW,
    WG_CLI_DOCTOR,
    WG_CLI_BENCH,
    WG_CLI_LOCATE,
    WG_CLI_TELL_FAULT,
    WG_CLI_COUNT,
} wg_cli_command;

typedef struct {
    wg_cli_command command;
    wg_session session; // its arena holds the lists below
    wg_strings words;   // those that are not flags, after the command
    bool json, help, version;
    const char *output, *buffer, *from;
    wg_strings sweeps;
    bool has_at;
    int at[3];
    bool interrupted; // set by a command that Ctrl-C cut short
} wg_cli;

// One for each command, in the file of its name. A command that has said all that it has to say
// may fail with an empty message.
bool wg_cli_window(wg_cli *cli, wg_error *error);
bool wg_cli_render(wg_cli *cli, wg_error *error);
bool wg_cli_check(wg_cli *cli, wg_error *error);
bool wg_cli_inspect(wg_cli *cli, wg_error *error);
bool wg_cli_describe(wg_cli *cli, wg_error *error);
bool wg_cli_list(wg_cli *cli, wg_error *error);
bool wg_cli_new(wg_cli *cli, wg_error *error);
bool wg_cli_doctor(wg_cli *cli, wg_error *error);
bool wg_cli_locate(wg_cli *cli, wg_error *error);
bool wg_cli_tell_fault(wg_cli *cli, wg_error *error);
bool wg_cli_bench(wg_cli *cli, wg_error *error);

typedef struct {
    const char *name;  // "" for the window
    const char *usage; // what follows the name
    const char *help;  // NULL for one that only warpglass itself runs
    int least_words, most_words;
    bool takes_scene; // as its first word
    bool (*run)(wg_cli *cli, wg_error *error);
} wg_cli_row;

extern const wg_cli_row wg_cli_commands[WG_CLI_COUNT];

// flags.c
bool wg_cli_parse(wg_cli *cli, int count, char **arguments, wg_error *error);
void wg_cli_help(wg_cli_command command);

// common.c
// Opens the session's device, and says on stderr when `auto` has fallen to the CPU.
wg_device *wg_cli_device(const wg_cli *cli, wg_error *error);
// Opens the device and the scene, prints the scene's notes, calls `work` and closes them.
bool wg_cli_with_run(wg_cli *cli, bool (*work)(wg_cli *cli, wg_run *run, wg_error *error),
                     wg_error *error);
// The failure of a command that only warpglass itself runs, when someone else does.
bool wg_cli_refuse_by_hand(wg_error *error);
// Prints and deletes it.
void wg_cli_print_json(cJSON *json);
// A number that JSON cannot hold becomes the string "nan", "inf" or "-inf".
cJSON *wg_json_number(double value, wg_scalar scalar);
