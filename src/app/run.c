#include "app/run.h"

#include <stdio.h>
#include <string.h>

void wg_run_close(wg_run *run)
{
    wg_stream_destroy(run->stream);
    wg_xray_destroy(run->xray);
    wg_engine_destroy(run->engine);
    if (run->target.data)
        wg_device_release(run->device, run->target.data);
    *run = (wg_run){0};
}

void wg_run_notes(const wg_run *run, wg_text *out)
{
    WG_EACH (const wg_note, note, run->plan->notes)
        wg_note_format(note, out);
    WG_EACH (const wg_note, note, *wg_module_notes(wg_engine_program(run->engine)->module))
        wg_note_format(note, out);
    for (int i = 0; i < run->plan->textures.count; i++) {
        wg_note note = {.place = run->plan->textures.items[i].place};
        wg_engine_sampler(run->engine, i, &note.message);
        if (note.message[0])
            wg_note_format(&note, out);
    }
}

bool wg_run_measure_overlay(wg_run *run, wg_error *error)
{
    if (!wg_overlay_choose(run->session->overlay, &run->overlay, error) ||
        !wg_overlay_check(run->overlay, run->device, error))
        return false;
    if (run->overlay.overlay)
        run->xray = wg_xray_create(run->device, NULL);
    return true;
}

int64_t wg_run_frame_count(const wg_run *run)
{
    return WG_MAX(run->session->frames, 1);
}

static bool size_target(wg_run *run, wg_error *error)
{
    const wg_session *session = run->session;
    int width, height;
    bool fixed;
    if (!wg_engine_canvas_size(run->engine, session->width ? session->width : WG_DEFAULT_WIDTH,
                               session->height ? session->height : WG_DEFAULT_HEIGHT, &width,
                               &height, &fixed, error))
        return false;
    if (run->target.data && run->target.width == width && run->target.height == height)
        return true;
    wg_device_release(run->device, run->target.data);
    run->target = wg_array_rgba8(NULL, width, height);
    if (!run->plan->canvas.used)
        return true;
    run->target.data = wg_device_alloc(run->device, wg_array_bytes(&run->target), error);
    return run->target.data != NULL;
}

bool wg_run_make_frame(wg_run *run, int64_t number, wg_frame *frame, wg_error *error)
{
    const wg_session *session = run->session;
    if (!size_target(run, error))
        return false;
    *frame = (wg_frame){.target = run->target,
                        .stream = run->stream,
                        .time = session->time + (double)number / session->fps,
                        .dt = 1 / session->fps,
                        .number = number,
                        .observer = run->observer,
                        .module = run->module};
    memcpy(frame->block, session->block, sizeof frame->block);
    memcpy(frame->mouse, run->mouse, sizeof frame->mouse);
    return true;
}

bool wg_run_open(wg_run *run, wg_device *device, const wg_session *session,
                 const wg_compile_options *options, wg_error *error)
{
    *run = (wg_run){.session = session, .device = device, .engine = wg_engine_create(device)};
    wg_arena arena = {0};
    wg_strings files = {0};
    wg_program *program = wg_program_build(device, &session->scene, options, &arena, &files, error);
    wg_arena_free(&arena);
    if (!program)
        return false;
    wg_engine_adopt(run->engine, program);
    run->plan = program->plan;
    run->stream = wg_stream_create(device, error);
    wg_frame frame;
    return run->stream && wg_run_make_frame(run, 0, &frame, error) &&
           wg_engine_rehearse(run->engine, &frame, error) &&
           wg_stream_finish(run->stream, WG_COPY_TIMEOUT, error);
}

bool wg_run_queue(wg_run *run, int64_t number, wg_error *error)
{
    if (!wg_run_make_frame(run, number, &run->frame, error))
        return false;
    if (!run->xray)
        return wg_engine_frame(run->engine, &run->frame, error);
    wg_xray_request request = {.job = WG_XRAY_OVERLAY,
                               .overlay = run->overlay.overlay,
                               .with_buffers = run->pictured || !run->plan->canvas.used};
    run->is_measuring = wg_xray_frame(run->xray, run->engine, &run->frame, &request, error);
    return run->is_measuring;
}

static bool collect_overlay(wg_run *run, wg_text *output, wg_error *error)
{
    const wg_xray_report *report = wg_xray_collect(run->xray, error);
    run->measured = report ? &report->overlay : NULL;
    if (report && report->output)
        wg_text_add(output, report->output);
    return report != NULL;
}

bool wg_run_finish(wg_run *run, wg_error *error)
{
    wg_text output = {0};
    double timeout = run->session->timeout * (run->xray ? WG_PROBED_TIMEOUTS : 1);
    bool ok = wg_stream_finish(run->stream, timeout, error) &&
              (!run->is_measuring || collect_overlay(run, &output, error));
    run->is_measuring = false;
    if (!ok)
        wg_error_locate(error, (wg_place){.file = run->plan->path});
    wg_module_take_output(run->module ? run->module : wg_engine_program(run->engine)->module,
                          run->stream, &output);
    if (!run->quiet)
        fputs(wg_text_string(&output), stderr);
    wg_text_free(&output);
    return ok;
}

bool wg_run_until(wg_run *run, int64_t end, wg_error *error)
{
    for (int64_t number = 0; number < end; number++)
        if (!wg_run_queue(run, number, error) || !wg_run_finish(run, error))
            return false;
    return true;
}

bool wg_run_find(const wg_run *run, const char *name, wg_array *array, wg_error *error)
{
    wg_strings names = {0};
    WG_EACH (const wg_buffer_plan, buffer, run->plan->buffers)
        WG_PUSH(names, buffer->name);
    if (run->plan->canvas.used)
        WG_PUSH(names, "pixels");
    int index = wg_strings_find(&names, name);
    if (index < 0)
        WG_FAIL(error, WG_BAD_USAGE, "%s has no buffer '%s'%s", run->plan->path, name,
                wg_name_hint(name, names.items, names.count).text);
    else if (index < run->plan->buffers.count)
        *array = wg_engine_buffer(run->engine, index);
    else
        *array = wg_engine_canvas(run->engine);
    free(names.items);
    return index >= 0;
}

bool wg_run_fetch(const wg_run *run, const wg_array *array, wg_array *host, wg_error *error)
{
    *host = *array;
    if (wg_array_alloc(host, error) &&
        wg_stream_download(run->stream, host->data, array->data, wg_array_bytes(array), error) &&
        wg_stream_finish(run->stream, WG_COPY_TIMEOUT, error))
        return true;
    free(host->data);
    host->data = NULL;
    return false;
}
