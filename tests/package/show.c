// With no display, writes warpglass-frames/bytes_0000.png, whose second pixel is a grey of 77.
#include <warpglass.h>

int main(void)
{
    const unsigned char bytes[] = {0, 77};
    wg_viewer *viewer = wg_viewer_open("Bytes", 0, 0);
    bool fine = wg_viewer_show(viewer, "bytes", wg_array_of(bytes, WG_UINT8, 2, 1), NULL) &&
                wg_viewer_frame(viewer) && !wg_viewer_error(viewer);
    wg_viewer_close(viewer);
    return fine ? 0 : 1;
}
