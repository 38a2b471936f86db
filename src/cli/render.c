#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "app/export.h"
#include "app/sink.h"
#include "base/clock.h"
#include "cli/cli.h"
#include "media/media.h"

static volatile sig_atomic_t interrupted;

typedef struct {
    wg_export export;
    bool json, on_terminal;
    double start, last_shown;
    int64_t done;
} progress;

static void note_interrupt(int signal_number)
{
    (void)signal_number;
    interrupted = 1;
}

static void show_bar(int64_t done, int64_t total, double seconds_left)
{
    enum { CELLS = 30 };
    int filled = (int)(done * CELLS / total), left = (int)(seconds_left + 0.5);
    fputs("\r[", stderr);
    for (int i = 0; i < CELLS; i++)
        fputc(i < filled ? '#' : '.', stderr);
    fprintf(stderr, "] %lld/%lld frames, %d:%02d left ", (long long)done, (long long)total,
            left / 60, left % 60);
}

static bool step(wg_export *export, int64_t done, int64_t total)
{
    progress *p = (progress *)export;
    double now = wg_now(), left = (now - p->start) / (double)done * (double)(total - done);
    p->done = done;
    if (now - WG_MAX(p->last_shown, p->start) < 0.1 && done < total)
        return !interrupted;
    if (p->json) {
        printf("{\"done\": %lld, \"frames\": %lld, \"seconds_left\": %.1f}\n", (long long)done,
               (long long)total, left);
        fflush(stdout);
    } else if (p->on_terminal && total > 1) {
        show_bar(done, total, left);
    }
    p->last_shown = now;
    return !interrupted;
}

static bool write_frames(wg_cli *cli, wg_run *run, wg_error *error)
{
    progress p = {.export = {cli->output, cli->sweeps, step},
                  .json = cli->json,
                  .on_terminal = isatty(STDERR_FILENO),
                  .start = wg_now()};
    int64_t total = wg_run_frame_count(run);
    if (!cli->session.frames && !wg_ends_with(cli->output, ".png"))
        fputs("warpglass: note: this video has one frame; add --frames N for more\n", stderr);
    // The first Ctrl-C finishes the file; a second ends the program.
    struct sigaction action = {.sa_handler = note_interrupt,
                               .sa_flags = (int)SA_RESETHAND | SA_RESTART};
    if (total > 1) {
        sigaction(SIGINT, &action, NULL);
        sigaction(SIGTERM, &action, NULL);
    }
    bool ok = wg_export_run(&p.export, run, error);
    if (p.on_terminal && !p.json && total > 1 && p.last_shown > 0)
        fputc('\n', stderr);
    cli->interrupted = ok && p.done < total;
    if (cli->interrupted)
        fprintf(stderr, "warpglass: stopped after %lld of %lld frames\n", (long long)p.done,
                (long long)total);
    return ok;
}

static bool is_numbers(const char *path)
{
    return strcmp(path, "-") == 0 || wg_ends_with(path, ".csv") || wg_ends_with(path, ".npy");
}

static bool write_numbers(wg_cli *cli, wg_run *run, wg_error *error)
{
    const wg_plan *plan = run->plan;
    const char *name = cli->buffer;
    wg_array array, host;
    if (!wg_run_find(run, name, &array, error) ||
        !wg_run_until(run, wg_run_frame_count(run), error) ||
        !wg_run_find(run, name, &array, error) || !wg_run_fetch(run, &array, &host, error))
        return false;
    WG_EACH (const wg_buffer_plan, buffer, plan->buffers)
        if (buffer->element.opaque && strcmp(buffer->name, name) == 0)
            fprintf(stderr,
                    "warpglass: note: %s has fields of mixed types, so its bytes are written\n",
                    buffer->element.type);
    bool ok = wg_ends_with(cli->output, ".npy") ? wg_npy_write(cli->output, &host, error)
                                                : wg_csv_write(cli->output, &host, error);
    free(host.data);
    return ok;
}

// A picture has no room for its legend.
static void print_legend(const wg_run *run)
{
    wg_text legend = {0};
    wg_overlay_legend(run->overlay, run->measured, &legend);
    fprintf(stderr, "warpglass: note: %s\n", legend.data);
    wg_text_free(&legend);
}

static bool render(wg_cli *cli, wg_run *run, wg_error *error)
{
    if (is_numbers(cli->output))
        return write_numbers(cli, run, error);
    wg_array array;
    run->pictured = cli->buffer;
    if ((cli->buffer && !wg_run_find(run, cli->buffer, &array, error)) ||
        !wg_run_measure_overlay(run, error) || !write_frames(cli, run, error))
        return false;
    if (run->measured)
        print_legend(run);
    return true;
}

bool wg_cli_render(wg_cli *cli, wg_error *error)
{
    if (!cli->output)
        return WG_FAIL(error, WG_BAD_USAGE, "render needs a file to write: -o out.png");
    if (is_numbers(cli->output) && !cli->buffer)
        return WG_FAIL(error, WG_BAD_USAGE,
                       "-o %s writes numbers: add --buffer NAME (the canvas is called pixels)",
                       cli->output);
    if (is_numbers(cli->output) && (cli->sweeps.count || cli->session.overlay))
        return WG_FAIL(error, WG_BAD_USAGE, "%s is for pictures and videos",
                       cli->sweeps.count ? "--sweep" : "--overlay");
    return (is_numbers(cli->output) || wg_sink_check(cli->output, error)) &&
           wg_cli_with_run(cli, render, error);
}
