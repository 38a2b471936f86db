// wg: title "From kernel to screen"
// CUDA computes, but it is OpenGL that draws. Interop lets them share memory. An OpenGL buffer is
// registered once. Then each frame maps it, launches a kernel on its pointer, unmaps it and draws.
//
// There are four paths, and the P key steps through them. `pbo` draws straight from that buffer.
// `classic` first copies it into a texture. `image` registers the texture itself, and copies into
// that. `copy` needs no interop: every pixel goes to the host and comes back.
//
// This kernel costs next to nothing, so the timeline shows the journey. Handing a buffer over costs
// the same at any size, and copying costs by the pixel: in a small window `copy` may even win, but
// at 4K it falls behind. Without an NVIDIA GPU there is only `copy`.

// wg: param source default=0.62,0.4 widget=point "Where the second set of ripples starts"
// wg: param ripples default=70 min=10 max=200 scale=log "How close together they are"

// wg: try "`pbo`: map, launch, unmap, draw. The pixels never move." path=pbo view=timeline
// wg: try "`classic`: the tutorials' way, with one more copy inside the GPU." path=classic view=timeline
// wg: try "`copy`: through the host. Enlarge the window, and watch it grow." path=copy view=timeline
// wg: exercise against=answers/15-interop.cu tolerance=1 "OpenGL counts rows from the bottom, so many a first try comes out upside down. Do it on purpose: store row `y` as row `height - 1 - y`."
#include "wg_math.cuh"

// On the `pbo` and `classic` paths, `pixels` points into OpenGL's own buffer. The host's side of it
// is in examples/interop.cu.
__global__ void pond(uchar4 *pixels, int width, int height, float time, float2 source,
                     float ripples)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    float first = hypotf(x - 0.38f * width, y - 0.56f * height) / height;
    float second = hypotf(x - source.x * width, y - source.y * height) / height;
    float level = __cosf(ripples * first - 3 * time) / (1 + 2 * first) +
                  __cosf(ripples * second - 3 * time) / (1 + 2 * second);
    float3 color =
        wg::gradient(0.42f + 0.4f * level, 0x030818, 0x0a2a6a, 0x1478b8, 0x5fe0d8, 0xffffff);
    pixels[y * width + x] = wg::to_rgba8(color);
}
