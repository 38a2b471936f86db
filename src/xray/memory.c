// The device memory that probes write to.
#include "xray/state.h"

bool wg_xray_reserve(wg_xray *xray, wg_scratch *scratch, size_t bytes, wg_error *error)
{
    if (bytes <= scratch->bytes)
        return true;
    unsigned char *data = wg_device_alloc(xray->device, bytes, error);
    if (!data) {
        wg_error_append(error, "\nThe X-ray needed it for its records. Try a smaller size.");
        return false;
    }
    if (scratch->data)
        WG_PUSH(xray->outgrown, scratch->data);
    *scratch = (wg_scratch){data, bytes};
    return true;
}

bool wg_xray_zero(wg_xray *xray, wg_scratch *scratch, size_t bytes, wg_error *error)
{
    return wg_xray_reserve(xray, scratch, bytes, error) &&
           wg_stream_fill(xray->frame.stream, scratch->data, (const unsigned char[]){0}, 1, bytes,
                          error);
}

void wg_xray_release_outgrown(wg_xray *xray)
{
    WG_EACH (unsigned char *, data, xray->outgrown)
        wg_device_release(xray->device, *data);
    xray->outgrown.count = 0;
}

void *wg_xray_fetch(wg_xray *xray, const void *from, size_t bytes, wg_error *error)
{
    unsigned char *host = wg_arena_alloc(&xray->arena, bytes);
    bool ok = wg_stream_download(xray->frame.stream, host, from, bytes, error) &&
              wg_stream_finish(xray->frame.stream, WG_COPY_TIMEOUT, error);
    return ok ? host : NULL;
}
