// wg: title "Fluid"
// Drag to stir. The flow is a grid of velocities, and each frame does three things to it, after
// Jos Stam's "Stable Fluids". It carries itself along: every cell looks upstream for its new value.
// It is pushed by the spoons. And wherever it would pile up, pressure pushes back.
//
// Pressure is the costly part, since each cell's depends on all the others'. Blocks cannot wait for
// each other inside a launch, so the news travels one cell for each launch of `relax`. Set `sweeps`
// to 0 and see what a fluid is without it.

// wg: param swirl default=9 min=0 max=30 "Gives small eddies back what the grid smooths away"
// wg: param sweeps default=24 min=0 max=100 "Launches that work out the pressure"
// wg: param fade default=0.35 min=0 max=3 "How fast the dye clears"
// wg: param spoons default=3 min=0 max=6 "How many stir by themselves"
// wg: param radius default=0.035 min=0.01 max=0.15 "Of a spoon, as a share of the height"
// wg: param view default=dye choices=dye,velocity,pressure "What is drawn"

// wg: buffer stirrers size=STIRRERS
// wg: buffer velocity size=COLUMNS,ROWS
// wg: buffer moved size=COLUMNS,ROWS
// wg: buffer pressure size=COLUMNS,ROWS
// wg: buffer relaxed size=COLUMNS,ROWS
// wg: buffer dye size=COLUMNS*FINE,ROWS*FINE
// wg: buffer carried size=COLUMNS*FINE,ROWS*FINE
// wg: texture flow from=velocity
// wg: texture ink from=dye
// wg: pass pour when=start threads=COLUMNS*FINE,ROWS*FINE
// wg: pass move_stirrers grid=1 block=STIRRERS
// wg: pass advect threads=COLUMNS,ROWS
// wg: pass relax threads=COLUMNS,ROWS repeat=sweeps swap=pressure,relaxed
// wg: pass project threads=COLUMNS,ROWS
// wg: pass carry_dye threads=COLUMNS*FINE,ROWS*FINE swap=dye,carried
// wg: pass draw

// wg: preset by_hand spoons=0 fade=0.15
// wg: preset syrup swirl=0 radius=0.06
// wg: preset storm swirl=22 spoons=6 fade=0.8 radius=0.025
#include "wg_math.cuh"

#define COLUMNS 256
#define ROWS 144
#define FINE 4     // the dye's grid is this much finer than the flow's
#define STIRRERS 7 // the mouse, and then the spoons

enum View { DYE, VELOCITY, PRESSURE };

// Lengths are in cells of the flow. The tank's edges join up.
__device__ int cell(int x, int y)
{
    return (y + ROWS) % ROWS * COLUMNS + (x + COLUMNS) % COLUMNS;
}

// A cell holds the flow through its right side and through its bottom, half a cell from its middle.
__device__ float2 flow_at(cudaTextureObject_t flow, float2 p)
{
    return {tex2D<float2>(flow, (p.x - 0.5f) / COLUMNS, p.y / ROWS).x,
            tex2D<float2>(flow, p.x / COLUMNS, (p.y - 0.5f) / ROWS).y};
}

__device__ float3 dye_color(float t)
{
    return wg::from_srgb(
        wg::gradient(fracf(t), 0xff3d6e, 0xff9a2e, 0x19d3c5, 0x2f6bff, 0xa63df5, 0xff3d6e));
}

// Some ribbons of dye, to have something to stir from the start.
__global__ void pour(float4 *dye)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= COLUMNS * FINE || y >= ROWS * FINE)
        return;

    float2 p = wg::centered(x, y, COLUMNS * FINE, ROWS * FINE);
    float across = p.y + 0.25f * sinf(p.x * wg::pi * ROWS / COLUMNS * 2);
    float amount = expf(-7 * across * across) * (0.6f + 0.4f * cosf(40 * across));
    dye[y * COLUMNS * FINE + x] = make_float4(dye_color(0.8f * across + 0.2f) * amount, 0);
}

struct Stirrer {
    float2 position, velocity;
    float3 color;
    float strength, age;

    // How much of the stirrer is at p.
    __device__ float touch(float2 p, float radius) const
    {
        float2 d = (p - position) / (radius * ROWS);
        return dot(d, d) < 9 ? strength * __expf(-dot(d, d)) : 0;
    }
};

__global__ void move_stirrers(Stirrer *stirrers, int width, int height, float4 mouse, float dt,
                              int spoons)
{
    int i = threadIdx.x;
    Stirrer before = stirrers[i];
    float age = before.age + dt;
    float2 uv =
        0.5f + float2{0.38f, 0.34f} *
                   sinf(age * float2{0.5f + 0.13f * i, 1.3f - 0.11f * i} + float2{2.1f, 4.4f} * i);
    if (i == 0)
        uv = wg::cover(mouse.x, mouse.y, width, height, COLUMNS, ROWS);
    float2 position = uv * float2{COLUMNS, ROWS};
    bool active = i == 0 ? mouse.z > 0 : i <= spoons;
    float2 velocity = before.strength > 0 && dt > 0 ? (position - before.position) / dt : float2{};
    stirrers[i] = {position, clamp(velocity, -600, 600), dye_color(0.05f * age + 0.31f * i),
                   active ? 1.f : 0.f, age};
}

// How fast the flow turns round a cell.
__device__ float curl(const float2 *velocity, int x, int y)
{
    return (velocity[cell(x + 1, y)].y - velocity[cell(x - 1, y)].y - velocity[cell(x, y + 1)].x +
            velocity[cell(x, y - 1)].x) /
           2;
}

// A push round the nearest eddy, the way it already turns: vorticity confinement.
__device__ float2 eddy_force(const float2 *velocity, int x, int y)
{
    float2 inward = {fabsf(curl(velocity, x + 1, y)) - fabsf(curl(velocity, x - 1, y)),
                     fabsf(curl(velocity, x, y + 1)) - fabsf(curl(velocity, x, y - 1))};
    return float2{inward.y, -inward.x} * (curl(velocity, x, y) / (length(inward) + 1e-3f));
}

__global__ void advect(float2 *moved, const float2 *velocity, cudaTextureObject_t flow,
                       const Stirrer *stirrers, float dt, float swirl, float radius)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= COLUMNS || y >= ROWS)
        return;

    float2 middle = make_float2(x, y) + 0.5f, back = flow_at(flow, middle) * dt;
    float2 v = tex2D<float2>(flow, (middle.x - back.x) / COLUMNS, (middle.y - back.y) / ROWS);
    v = (v + eddy_force(velocity, x, y) * swirl * dt) * expf(-0.25f * dt);
    for (int i = 0; i < STIRRERS; i++)
        v = lerp(v, 1.6f * stirrers[i].velocity, 0.5f * stirrers[i].touch(middle, radius));
    moved[cell(x, y)] = clamp(v, -1000, 1000);
}

// One sweep of Jacobi's method, towards the pressure whose push would cancel each cell's outflow.
__global__ void relax(float *relaxed, const float *pressure, const float2 *moved)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= COLUMNS || y >= ROWS)
        return;

    int here = cell(x, y), left = cell(x - 1, y), above = cell(x, y - 1);
    float outflow = moved[here].x - moved[left].x + moved[here].y - moved[above].y;
    float around =
        pressure[left] + pressure[cell(x + 1, y)] + pressure[above] + pressure[cell(x, y + 1)];
    // Going the whole way would leave a chequered error that flips for ever.
    relaxed[here] = lerp(pressure[here], (around - outflow) / 4, 0.9f);
}

__global__ void project(float2 *velocity, const float2 *moved, const float *pressure, int sweeps)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= COLUMNS || y >= ROWS)
        return;

    float2 rise = float2{pressure[cell(x + 1, y)], pressure[cell(x, y + 1)]} - pressure[cell(x, y)];
    velocity[cell(x, y)] = moved[cell(x, y)] - (sweeps > 0 ? rise : float2{});
}

__global__ void carry_dye(float4 *carried, cudaTextureObject_t ink, cudaTextureObject_t flow,
                          const Stirrer *stirrers, float dt, float fade, float radius)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= COLUMNS * FINE || y >= ROWS * FINE)
        return;

    float2 p = (make_float2(x, y) + 0.5f) / FINE, from = p - flow_at(flow, p) * dt;
    float3 color = make_float3(tex2D<float4>(ink, from.x / COLUMNS, from.y / ROWS));
    color = fmaxf(color * expf(-fade * dt), 1e-6f);
    for (int i = 0; i < STIRRERS; i++)
        color = lerp(color, 3 * stirrers[i].color, 0.4f * stirrers[i].touch(p, 0.7f * radius));
    carried[y * COLUMNS * FINE + x] = make_float4(color, 0);
}

__global__ void draw(uchar4 *pixels, int width, int height, cudaTextureObject_t ink,
                     cudaTextureObject_t flow, const float *pressure, int view)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    float2 uv = wg::cover(x, y, width, height, COLUMNS, ROWS), p = uv * float2{COLUMNS, ROWS};
    float3 color;
    if (view == VELOCITY) {
        float2 v = flow_at(flow, p);
        color = wg::hsv(atan2f(v.y, v.x) / (2 * wg::pi), 0.75f, 1 - expf(-length(v) / 40));
    } else if (view == PRESSURE) {
        float value = pressure[cell((int)p.x, (int)p.y)];
        color = wg::gradient(0.5f + value / 100, 0xbfe8ff, 0x2f6bff, 0x090a14, 0xff5a3d, 0xffe9b0);
    } else {
        float3 dye = make_float3(tex2D<float4>(ink, uv.x, uv.y));
        color = wg::to_srgb(wg::tone_map(dye + float3{0.006f, 0.007f, 0.014f}));
    }
    pixels[y * width + x] = wg::to_rgba8(color);
}
