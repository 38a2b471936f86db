// The other end of app/search.h: it reads a moment on stdin, and writes what it found to stdout.
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "app/search.h"
#include "base/clock.h"
#include "cli/cli.h"
#include "xray/xray.h"

// In seconds: how long a loop is watched, and how long a simulation is replayed.
static const double LOOP_PATIENCE = 2, REPLAY_PATIENCE = 10;

static wg_frame frame_before(const wg_run *run, const wg_moment *moment, int64_t back)
{
    double dt = 1 / run->session->fps;
    wg_frame frame = {.target = run->target,
                      .stream = run->stream,
                      .time = moment->time - (double)back * dt,
                      .dt = dt,
                      .number = moment->number - back};
    memcpy(frame.block, run->session->block, sizeof frame.block);
    memcpy(frame.mouse, moment->mouse, sizeof frame.mouse);
    return frame;
}

// A GPU tells most stack overflows as an illegal address.
static bool explains(wg_finding_kind kind, wg_fault fault)
{
    switch (kind) {
    case WG_FINDING_TIMEOUT:
        return fault == WG_FAULT_TIMEOUT;
    case WG_FINDING_DIVISION:
        return fault == WG_FAULT_TRAP;
    default:
        return fault != WG_FAULT_TIMEOUT && wg_finding_is_fatal(kind);
    }
}

// True once there is no need to go on.
static bool probe(wg_run *run, wg_xray *xray, const wg_frame *frame, wg_fault fault,
                  wg_error *found)
{
    bool endless = fault == WG_FAULT_TIMEOUT;
    wg_xray_request request = {.job = WG_XRAY_CHECK,
                               .faults_only = true,
                               .timeout = endless ? WG_MIN(run->session->timeout, LOOP_PATIENCE)
                                                  : REPLAY_PATIENCE};
    const wg_xray_report *report =
        wg_xray_run(xray, run->engine, frame, &request, request.timeout + REPLAY_PATIENCE, found);
    if (!report)
        return true;
    WG_EACH (const wg_finding, finding, report->findings)
        if (explains(finding->kind, fault)) {
            WG_FAIL_AT(found, finding->place, "%s", finding->message);
            found->fault = fault;
            return true;
        }
    return false;
}

// A simulation starts over. Where the user has set things on the way, any frame may be the one.
static void replay(wg_run *run, const wg_moment *moment, wg_error *found)
{
    int64_t back = wg_engine_keeps_state(run->engine) ? moment->number : 0;
    double end = wg_now() + REPLAY_PATIENCE;
    wg_xray *xray = wg_xray_create(run->device, NULL);
    for (bool over = false; back >= 0 && !over; back--) {
        wg_frame frame = frame_before(run, moment, back);
        if (back && moment->repeatable)
            over = !wg_engine_frame(run->engine, &frame, found) || !wg_run_finish(run, found);
        else
            over = probe(run, xray, &frame, moment->fault, found) || wg_now() > end;
    }
    wg_xray_destroy(xray);
}

bool wg_cli_locate(wg_cli *cli, wg_error *error)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    wg_moment moment;
    if (pread(STDIN_FILENO, &moment, sizeof moment, 0) != sizeof moment)
        return wg_cli_refuse_by_hand(error);
    cli->session.width = moment.width;
    cli->session.height = moment.height;
    cli->session.scene.lenient = true;
    wg_device *device = wg_cli_device(cli, error);
    if (!device)
        return false;
    wg_run run;
    wg_error found = {0};
    bool ok = wg_run_open(&run, device, &cli->session, NULL, error);
    if (ok)
        replay(&run, &moment, &found);
    ok = ok && fwrite(&found, sizeof found, 1, stdout) == 1 && fflush(stdout) == 0;
    wg_run_close(&run);
    wg_device_close(device);
    return ok;
}
