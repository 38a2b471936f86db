// wg: title "One thread, one pixel"
// This picture is drawn by one short function, a kernel. It has no loop over the pixels. Instead
// the GPU runs it once for every pixel, many thousands at a time. Each run is a thread.
//
// All threads get the same code and the same arguments. They differ only in their numbers, from
// which each works out its `x` and `y`, and then its colour.
//
// The controls below are the kernel's arguments. Drag one, or drag the sun.

// wg: param sun default=0.6,0.4 widget=point "Its place, from 0 to 1 across and down"
// wg: param radius default=0.13 min=0.02 max=0.4 "Of the sun, as a share of the height"
// wg: param waves default=0.3 min=0 max=1 "How rough the sea is"

// wg: try "Let the sun set on a calm sea. Every thread hears of it at once." sun=0.5,0.56 radius=0.24 waves=0.06
// wg: try "Click any pixel, and meet the thread that wrote it." view=xray
// wg: try "Threads are launched in blocks. See where each block lies." overlay=block
// wg: exercise against=answers/01-pixel.cu tolerance=1 "Frame the picture: make the outermost 8 pixels on each side white."

__global__ void sunset(uchar4 *pixels, int width, int height, float time, float2 sun, float radius,
                       float waves)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return; // blocks come whole, so a few threads have no pixel

    float across = (x + 0.5f - sun.x * width) / height, down = (y + 0.5f) / height;
    float depth = down - 0.62f, shade = 255;
    if (depth > 0) { // the sea is the sky again: upside down, rippled and darker
        float ripple = sinf(9 / (depth + 0.06f) + 2 * time + sinf(5 * across - time));
        across += 0.4f * waves * depth * ripple;
        down -= (2 + 0.3f * waves * ripple) * depth;
        shade = 225 - 60 * depth;
    }

    float away = hypotf(across, down - sun.y) - radius;
    float disc = depth > 0 ? 0.5f * __saturatef(-30 * away) : __saturatef(-away * height);
    float glow = expf(-5 * fmaxf(away, 0));
    float red = __saturatef(0.08f + 1.3f * down * fabsf(down) + 0.7f * glow + disc);
    float green = __saturatef(0.06f + 0.9f * down * down * down + 0.3f * glow + 0.45f * disc);
    float blue = __saturatef(0.3f + 0.2f * down - 0.08f * glow + 0.35f * disc);
    pixels[y * width + x] = make_uchar4(shade * red, shade * green, shade * blue, 255);
}
