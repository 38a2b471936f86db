// What `check` and `inspect` share.
#pragma once

#include "cli/cli.h"
#include "xray/xray.h"

// Runs frame `number` under the probes. What its kernels print goes to stderr.
const wg_xray_report *wg_cli_probe(wg_xray *xray, wg_run *run, int64_t number,
                                   const wg_xray_request *request, wg_error *error);
// Prints a line of source under its number, as a compiler does; nothing if it cannot be read.
void wg_cli_quote(wg_place place);
// Adds "thread", "block", "thread_id", "warp" and "lane".
void wg_json_add_thread(cJSON *object, const wg_thread *thread);
