// wg: title "The Mandelbrot set"
// Square a complex number z, add c, and repeat. Each pixel is one c. It is black if z stays small
// for ever, and is otherwise coloured by how soon z flees. Drag to pan, and scroll to zoom.
//
// Black pixels cost the most, so the tuned kernel first asks whether c lies in one of the two
// largest parts of the set, whose outlines have formulas. It then takes its steps in batches with
// no test between them, and goes back over the batch in which z got away.
//
// Zoom far enough and the picture breaks into blocks: neighbouring pixels round to the same float.
// Set DOUBLE_PRECISION to go on, and see what that costs on your card.

// wg: param view default=-0.65,0,1.2 widget=pan_zoom "The centre, and half the height"
// wg: param iterations default=512 min=16 max=16384 scale=log "Steps before a pixel counts as black"
// wg: param method default=tuned choices=plain,tuned "The same picture, at two speeds"
// wg: param DOUBLE_PRECISION min=0 max=1 "1 for 53 bits in place of 24"
// wg: param samples default=2 min=1 max=4 group=Look "Points in each pixel, each way"
// wg: param bands default=1 min=0.1 max=4 scale=log group=Look "How fast the colours repeat"
// wg: param shift default=0 min=0 max=1 group=Look "Where they start"

// wg: pass mandelbrot<PLAIN> as=mandelbrot_plain if=method==plain
// wg: pass mandelbrot<TUNED> as=mandelbrot_tuned if=method==tuned

// wg: preset seahorses view=-0.7436,0.1318,0.004 iterations=1024
// wg: preset elephants view=0.2823,0.0101,0.0035 iterations=1024
// wg: preset spiral view=-0.761574,-0.0847596,0.0009 iterations=1024
// wg: preset deep view=-0.743643887037151,0.13182590420533,2e-9 iterations=6000 bands=0.3 samples=1 DOUBLE_PRECISION=1
#include "wg_math.cuh"

#define DOUBLE_PRECISION 0
#if DOUBLE_PRECISION
typedef double real;
#else
typedef float real;
#endif

#ifndef BATCH
#define BATCH 8
#endif
enum Method { PLAIN, TUNED };
const float FAR = 256; // z has fled once its squared length passes this

struct Complex {
    real x, y;

    // Spelling out the fused multiply-adds makes both kernels round alike. Near the edge of the
    // set, one bit's difference would grow into another colour.
    __device__ Complex squared_plus(Complex c) const
    {
        return {fma(x, x, fma(-y, y, c.x)), fma(x + x, y, c.y)};
    }

    __device__ real norm() const { return fma(x, x, y * y); }
};

struct Orbit {
    Complex z;
    int steps;
};

__device__ Orbit follow(Orbit orbit, Complex c, int iterations)
{
    for (; orbit.steps < iterations && orbit.z.norm() <= FAR; orbit.steps++)
        orbit.z = orbit.z.squared_plus(c);
    return orbit;
}

__device__ bool in_cardioid_or_bulb(Complex c)
{
    real q = Complex{c.x - 0.25f, c.y}.norm();
    return q * (q + c.x - 0.25f) < 0.25f * c.y * c.y || Complex{c.x + 1, c.y}.norm() < 0.0625f;
}

__device__ Orbit follow_in_batches(Complex c, int iterations)
{
    Orbit orbit = {c, 0};
    if (in_cardioid_or_bulb(c))
        return {c, iterations};
    for (; orbit.steps + BATCH <= iterations; orbit.steps += BATCH) {
        Complex z = orbit.z;
#pragma unroll
        for (int i = 0; i < BATCH; i++)
            z = z.squared_plus(c);
        if (!(z.norm() <= FAR)) // written so that an overflow into NaN counts as fled
            break;
        orbit.z = z;
    }
    return follow(orbit, c, iterations);
}

// How far z overshot tells the fraction of a step at which it fled, which smooths the bands away.
__device__ float3 paint(Orbit orbit, float bands, float shift)
{
    float steps = fmaxf(orbit.steps + 3 - __log2f(__log2f((float)orbit.z.norm())), 0);
    float t = fracf(bands * 0.62f * __log2f(1 + steps * (1.f / 16)) + shift - 0.08f);
    return wg::gradient(t, 0x050718, 0x0f2b78, 0x2f8fd8, 0xeaf7ff, 0xffb43c, 0xb8301c, 0x050718);
}

template <int METHOD>
__global__ void mandelbrot(uchar4 *pixels, int width, int height, double3 view, int iterations,
                           int samples, float bands, float shift)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    float3 sum = {};
    for (int j = 0; j < samples; j++)
        for (int i = 0; i < samples; i++) {
            float2 p =
                wg::centered(x * samples + i, y * samples + j, width * samples, height * samples);
            Complex c = {fma((real)p.x, (real)view.z, (real)view.x),
                         fma((real)p.y, (real)view.z, (real)view.y)};
            Orbit orbit =
                METHOD == TUNED ? follow_in_batches(c, iterations) : follow({c, 0}, c, iterations);
            if (orbit.steps < iterations)
                sum += paint(orbit, bands, shift);
        }
    pixels[y * width + x] = wg::to_rgba8(sum * __fdividef(1, samples * samples));
}
