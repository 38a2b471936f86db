// wg: title "Julia sets"
// The rule is the Mandelbrot set's: square z and add c. But here c is the same for the whole
// picture, and the pixel is where z starts. Every c has a set of its own. Drag its dot to explore
// them, drag elsewhere to pan, and scroll to zoom.
//
// Each thread also follows how fast z would change if the pixel moved a little. That derivative
// gives the distance to the set and the direction away from it, so that threads finer than a pixel
// still show, and the picture can be lit like a relief.

// wg: param c default=-0.79,0.15 min=-1.5 max=1.5 widget=point "Its real and imaginary parts"
// wg: param view default=0,0,0.98 widget=pan_zoom "The centre, and half the height"
// wg: param wander default=0.012 min=0 max=0.1 "The radius of a circle that c drifts round"
// wg: param iterations default=400 min=16 max=4096 scale=log "Steps before a pixel counts as inside"
// wg: param relief default=0.6 min=0 max=1 "How strongly it is lit from the side"

// wg: preset rabbit c=-0.123,0.745 view=0,0,1.25
// wg: preset dendrite c=0,1 view=0,0,1.35 wander=0
// wg: preset spirals c=0.285,0.012 view=0,0,1.2 wander=0.002
// wg: preset dragon c=-0.835,-0.2321
#include "wg_math.cuh"

const float FAR = 1e4f; // z has fled once its squared length passes this

__device__ float2 times(float2 a, float2 b)
{
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

struct Orbit {
    float2 z, derivative;
    float nearest; // the least squared length that z has had
    int steps;
};

__device__ Orbit follow(float2 start, float2 c, int iterations)
{
    Orbit orbit = {start, {1, 0}, FAR, 0};
    for (; orbit.steps < iterations && dot(orbit.z, orbit.z) <= FAR; orbit.steps++) {
        orbit.nearest = fminf(orbit.nearest, dot(orbit.z, orbit.z));
        orbit.derivative = clamp(2 * times(orbit.z, orbit.derivative), -1e15f, 1e15f);
        orbit.z = times(orbit.z, orbit.z) + c;
    }
    return orbit;
}

__device__ float3 paint_outside(Orbit orbit, float pixel_size, float relief)
{
    float size = length(orbit.z), rate = length(orbit.derivative) + 1e-15f;
    float pixels_away = size * logf(size) / (rate * pixel_size);
    float2 away = times(orbit.z / size, float2{orbit.derivative.x, -orbit.derivative.y} / rate);
    float steps = fmaxf(orbit.steps - log2f(log2f(size)), 0);

    float3 color = wg::gradient(log2f(1 + steps / 4) / 6, 0x040814, 0x082a44, 0x0c6478, 0x2aa8a0,
                                0xf2c879, 0xe0603a, 0x7a1440);
    color *= 1 + 0.6f * relief * dot(away, {-0.6f, 0.8f}) * smoothstep(0, 2, pixels_away);
    return lerp(wg::rgb(0xffe9b8), color, smoothstep(-0.6f, 0.9f, pixels_away));
}

__global__ void julia(uchar4 *pixels, int width, int height, float time, float2 c, float3 view,
                      float wander, int iterations, float relief)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    c += wander * float2{cosf(0.3f * time), sinf(0.3f * time)};
    Orbit orbit = follow(wg::pan_zoom(view, wg::centered(x, y, width, height)), c, iterations);
    float3 color = orbit.steps < iterations
                       ? paint_outside(orbit, 2 * view.z / height, relief)
                       : wg::gradient(4 * sqrtf(orbit.nearest), 0x16040f, 0x7a1440, 0xe0603a);
    pixels[y * width + x] = wg::to_rgba8(color);
}
