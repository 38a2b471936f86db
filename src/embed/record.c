// Arrays as PNG files: one pixel for each element, and of a volume the middle slice.
#include <ctype.h>
#include <inttypes.h>
#include <math.h>

#include "base/file.h"
#include "embed/viewer.h"
#include "media/media.h"

// `scratch` has room for a range and, after it, the pixels.
static bool paint(const wg_shown *shown, unsigned char *scratch, const wg_array *host,
                  wg_error *error)
{
    wg_stream *stream = shown->source.stream;
    wg_range *range = (wg_range *)scratch;
    wg_array pixels = wg_array_rgba8(scratch + sizeof *range, host->width, host->height);
    wg_palette palette = wg_palette_for(&shown->copy, shown->palette);
    wg_region middle = {.z = shown->copy.depth / 2};
    return wg_stream_envelope(stream, &shown->copy, 0, 1, range, error) &&
           wg_stream_paint(stream, &shown->copy, middle, &palette, range, &pixels, error) &&
           wg_stream_download(stream, host->data, pixels.data, wg_array_bytes(host), error) &&
           wg_stream_finish(stream, INFINITY, error);
}

static bool write_picture(const wg_shown *shown, const char *path, wg_error *error)
{
    wg_array host = wg_array_rgba8(NULL, WG_MIN(shown->copy.width, WG_CANVAS_SIDE_LIMIT),
                                   WG_MIN(shown->copy.height, WG_CANVAS_SIDE_LIMIT));
    host.bottom_up = shown->copy.bottom_up;
    wg_device *device = shown->source.device;
    unsigned char *scratch =
        wg_device_alloc(device, sizeof(wg_range) + wg_array_bytes(&host), error);
    bool written = scratch && wg_array_alloc(&host, error) && paint(shown, scratch, &host, error) &&
                   wg_png_write(path, &host, error);
    wg_device_release(device, scratch);
    free(host.data);
    return written;
}

// A name such as "du/dt" must not lead out of the folder.
static const char *path_for(const wg_viewer *viewer, const wg_shown *shown, wg_arena *arena)
{
    char *name = wg_arena_printf(arena, "%s_%04" PRId64 ".png", shown->name, viewer->frame);
    for (char *letter = name; *letter; letter++)
        if (*letter == '/' || iscntrl((unsigned char)*letter))
            *letter = '_';
    return wg_path_join(arena, viewer->folder.data, name);
}

static void record(wg_viewer *viewer, const wg_shown *shown)
{
    wg_arena arena = {0};
    wg_error cause, error;
    const char *path = path_for(viewer, shown, &arena);
    if (!wg_folder_make(viewer->folder.data, &cause) || !write_picture(shown, path, &cause)) {
        WG_FAIL(&error, cause.status, "the recording stopped at %s: %s", path, cause.message);
        wg_viewer_fail(viewer, &error);
        wg_text_clear(&viewer->folder);
    }
    wg_arena_free(&arena);
}

void wg_viewer_write_pictures(wg_viewer *viewer)
{
    WG_EACH (wg_shown, shown, viewer->arrays) {
        if (shown->unrecorded && viewer->folder.length && viewer->frame < viewer->frame_limit)
            record(viewer, shown);
        shown->unrecorded = false;
    }
}

bool wg_viewer_record(wg_viewer *viewer, const char *folder)
{
    wg_error error;
    if (folder && !wg_folder_make(folder, &error))
        return wg_viewer_fail(viewer, &error);
    wg_text_clear(&viewer->folder);
    wg_text_add(&viewer->folder, folder ? folder : "");
    viewer->frame_limit = INT64_MAX;
    return true;
}
