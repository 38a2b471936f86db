// wg: title "Reaction and diffusion"
// Two chemicals spread through a dish. One is food, which is fed in everywhere. The other eats it
// to make more of itself, and slowly dies. That is all, and from it grow corals, mazes and dividing
// cells: the Gray-Scott model. Paint with the left button, and wipe with the right.
//
// A cell's next state depends on its neighbours' present one. If threads wrote where others read,
// the result would depend on who came first. So each step reads one buffer and writes another, and
// then the two swap names.

// wg: param feed default=0.046 min=0.01 max=0.09 "How fast food is added"
// wg: param kill default=0.0615 min=0.04 max=0.07 "How fast the eater dies"
// wg: param variety default=0.5 min=0 max=1 "How much faster it dies towards the rim"
// wg: param steps default=16 min=0 max=64 "Steps in each frame"
// wg: param brush default=8 min=2 max=40 "Its radius, in cells"
// wg: param relief default=1 min=0 max=3 "How high the pattern seems to stand"

// wg: buffer dish size=COLUMNS,ROWS
// wg: buffer next size=COLUMNS,ROWS
// wg: texture surface from=dish
// wg: pass seed when=start threads=COLUMNS,ROWS
// wg: pass react threads=COLUMNS,ROWS repeat=steps swap=dish,next
// wg: pass draw

// wg: preset coral feed=0.0545 kill=0.062 variety=0
// wg: preset maze feed=0.029 kill=0.057 variety=0
// wg: preset cells feed=0.0367 kill=0.0649 variety=0
// wg: preset holes feed=0.039 kill=0.058 variety=0
// wg: preset waves feed=0.014 kill=0.047 variety=0.4 steps=6
#include "wg_math.cuh"

#define COLUMNS 512
#define ROWS 288

// In each cell, x is the food and y the eater. It starts along the contours of some noise.
__global__ void seed(float2 *dish)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= COLUMNS || y >= ROWS)
        return;

    float2 p = wg::centered(x, y, COLUMNS, ROWS);
    float rings = cosf(17 * (length(p) + 0.3f * wg::fbm(p * 2.5f, 3)));
    float alive = smoothstep(0.6f, 0.95f, rings) * smoothstep(1.3f, 1.1f, length(p));
    dish[y * COLUMNS + x] = lerp(float2{1, 0}, float2{0.4f, 0.33f}, alive);
}

// How far a cell lies below the weighted mean of its eight neighbours. The dish's edges join up.
__device__ float2 laplacian(const float2 *dish, int x, int y)
{
    int left = (x + COLUMNS - 1) % COLUMNS, right = (x + 1) % COLUMNS;
    const float2 *above = dish + (y + ROWS - 1) % ROWS * COLUMNS, *row = dish + y * COLUMNS;
    const float2 *below = dish + (y + 1) % ROWS * COLUMNS;
    return 0.2f * (above[x] + below[x] + row[left] + row[right]) +
           0.05f * (above[left] + above[right] + below[left] + below[right]) - row[x];
}

__global__ void react(float2 *next, const float2 *dish, int width, int height, float4 mouse,
                      float feed, float kill, float variety, float brush)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= COLUMNS || y >= ROWS)
        return;

    float2 cell = dish[y * COLUMNS + x], p = wg::centered(x, y, COLUMNS, ROWS);
    float eaten = cell.x * cell.y * cell.y;
    float dying = feed + kill + 0.005f * variety * (dot(p, p) - 0.7f);
    cell += float2{1, 0.5f} * laplacian(dish, x, y) +
            float2{feed * (1 - cell.x) - eaten, eaten - dying * cell.y};

    if (mouse.z > 0 || mouse.w > 0) {
        float2 tip =
            wg::cover(mouse.x, mouse.y, width, height, COLUMNS, ROWS) * float2{COLUMNS, ROWS};
        if (length(make_float2(x, y) - tip) < brush)
            cell = mouse.z > 0 ? float2{0.4f, 0.33f} : float2{1, 0};
    }
    // Traces far too faint to matter are dropped: a CPU is very slow with the tiniest floats.
    next[y * COLUMNS + x] = {clamp(cell.x, 0, 1), cell.y < 1e-10f ? 0 : fminf(cell.y, 1)};
}

// Treats the eater as a height, and lights it from the top left.
__global__ void draw(uchar4 *pixels, int width, int height, cudaTextureObject_t surface,
                     float relief)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    float2 uv = wg::cover(x, y, width, height, COLUMNS, ROWS);
    auto eater = [&](float dx, float dy) {
        return tex2D<float2>(surface, uv.x + dx / COLUMNS, uv.y + dy / ROWS).y;
    };
    float2 slope = {eater(1, 0) - eater(-1, 0), eater(0, 1) - eater(0, -1)};
    float3 normal = normalize(make_float3(-6 * relief * slope, 1));
    float lit = fmaxf(dot(normal, {-0.45f, -0.55f, 0.7f}), 0);
    float glint = powf(fmaxf(dot(normal, {-0.245f, -0.3f, 0.922f}), 0), 50);

    float high = eater(0, 0), rim = length((uv - 0.5f) * float2{2.2f, 1.24f});
    float3 body = wg::gradient(rim, 0xffd98a, 0xff9a52, 0xf2546e, 0xb04ad0, 0x4a90f0);
    float3 ground = wg::gradient(high * 7, 0x070b1e, 0x14204a);
    float inside = smoothstep(0.1f, 0.24f, high);
    float3 color = lerp(ground, body, inside) * (0.35f + 0.8f * lit) + 0.55f * glint * inside;
    pixels[y * width + x] = wg::to_rgba8(color);
}
