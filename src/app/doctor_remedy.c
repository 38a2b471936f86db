// The usual reasons why OpenGL is not on the NVIDIA card.
#include <string.h>

#include "app/doctor.h"

static bool is_remote(void)
{
    // "localhost:10.0" is a forwarded display; ":0" and "unix:0" are local ones.
    const char *display = getenv("DISPLAY");
    return getenv("VNCDESKTOP") || getenv("XRDP_SESSION") ||
           (display && display[0] && display[0] != ':' && !wg_starts_with(display, "unix:"));
}

const char *wg_doctor_interop_remedy(const char *renderer)
{
    if (getenv("WSL_DISTRO_NAME") || strstr(renderer, "D3D12"))
        return "Under WSL2, CUDA cannot share memory with OpenGL. Kernels still run on the GPU; "
               "for interop, use Linux itself.";
    if (getenv("VGL_ISACTIVE"))
        return "Point VirtualGL at the NVIDIA card, and at the one that CUDA sees:\n"
               "  vglrun -d egl0 warpglass";
    if (is_remote())
        return "A VNC, RDP or forwarded display draws without the NVIDIA card. Share the machine's "
               "own screen instead (x11vnc), or name the card's driver:\n"
               "  __GLX_VENDOR_LIBRARY_NAME=nvidia warpglass";
    if (strstr(renderer, "NVIDIA"))
        return "OpenGL is on an NVIDIA card that CUDA cannot see: unset CUDA_VISIBLE_DEVICES.";
    if (strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe"))
        return "OpenGL is drawn in software, as under VNC or Xvfb, or where the NVIDIA driver's "
               "OpenGL part is missing (libnvidia-gl; in a container, "
               "NVIDIA_DRIVER_CAPABILITIES=all). Unset LIBGL_ALWAYS_SOFTWARE, and try:\n"
               "  __GLX_VENDOR_LIBRARY_NAME=nvidia warpglass";
    return "On a laptop with two GPUs, have the NVIDIA one draw (PRIME render offload):\n"
           "  __NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia warpglass";
}
