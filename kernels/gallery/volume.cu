// wg: title "A hydrogen atom, as a volume"
// One pass fills a cube of numbers with the wave of the atom's electron: warm where it is positive
// and cool where it is negative. The cube becomes a 3D texture, and every pixel's ray walks through
// it, gathering light as it goes. Drag to look from another side.
//
// A number has no colour of its own. A second, 1D texture, the transfer table, says how each value
// glows and how much it hides. Medical scanners show bone or skin from one scan in just this way.
//
// Each step blends eight voxels and then two entries of the table, and the texture unit does both.

// wg: param camera default=0.55,0.32,2.7 widget=orbit "Yaw, pitch and distance"
// wg: param spin default=0.15 min=0 max=1 "How fast the camera circles"
// wg: param cut default=1 min=-1 max=1 "Slices the front of the cube away"
// wg: param steps default=128 min=16 max=512 scale=log "Samples across the cube"
// wg: param shell default=5 min=1 max=7 group=Orbital "The quantum number n"
// wg: param lobes default=3 min=0 max=6 group=Orbital "The quantum number l; at most n - 1 counts"
// wg: param twist default=1 min=0 max=6 group=Orbital "The quantum number m; at most l counts"
// wg: param layers default=4 min=1 max=10 group=Transfer "Glassy surfaces, each at one value"
// wg: param glass default=1 min=0 max=5 group=Transfer "How solid they are"
// wg: param glow default=1 min=0 max=5 group=Transfer "How much the space between them shines"

// wg: buffer wave size=SIDE,SIDE,SIDE
// wg: buffer table size=256
// wg: texture volume from=wave address=border
// wg: texture transfer from=table address=clamp
// wg: pass fill_wave threads=SIDE,SIDE,SIDE block=8,8,4
// wg: pass fill_table threads=table_width
// wg: pass draw

// wg: preset 3d shell=3 lobes=2 twist=0
// wg: preset flower shell=7 lobes=6 twist=4 camera=0.3,0.7,2.7
// wg: preset halved shell=6 lobes=2 twist=0 cut=0 spin=0 camera=0.3,0.15,2.7
// wg: preset cloud glass=0 glow=2.5
#include "wg_math.cuh"

#define SIDE 96

// The associated Laguerre polynomial, by its recurrence. It makes the shells.
__device__ float laguerre(int degree, int order, float x)
{
    float before = 0, value = 1;
    for (int k = 0; k < degree; k++) {
        float next = ((2 * k + 1 + order - x) * value - (k + order) * before) / (k + 1);
        before = value, value = next;
    }
    return value;
}

// The associated Legendre function, likewise. It makes the lobes.
__device__ float legendre(int degree, int order, float x)
{
    float before = 0, value = 1, sine = sqrtf(fmaxf(1 - x * x, 0));
    for (int k = 0; k < order; k++)
        value *= (2 * k + 1) * sine;
    for (int k = order; k < degree; k++) {
        float next = ((2 * k + 1) * x * value - (k + order) * before) / (k - order + 1);
        before = value, value = next;
    }
    return value;
}

__device__ float factorial(int n)
{
    float product = 1;
    for (int k = 2; k <= n; k++)
        product *= k;
    return product;
}

// The cube runs from -1 to 1 and is scaled to fit the orbital. The wave's square is the chance of
// finding the electron, so it sums to 1 over all space.
__device__ float orbital(int n, int l, int m, float3 p)
{
    float fit = 4.4f * n + 7, r = length(p), rho = fit * r;
    float radial = sqrtf(fit * fit * fit * factorial(n - l - 1) / (2 * n * factorial(n + l))) *
                   expf(l * logf(rho) - rho / 2) * laguerre(n - l - 1, 2 * l + 1, rho);
    float angular =
        sqrtf((2 * l + 1) * factorial(l - m) / ((m ? 2 : 4) * wg::pi * factorial(l + m))) *
        legendre(l, m, p.y / r) * cosf(m * atan2f(p.z, p.x));
    return radial * angular;
}

__global__ void fill_wave(float *wave, int shell, int lobes, int twist)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x >= SIDE || y >= SIDE || z >= SIDE)
        return;

    int l = min(lobes, shell - 1), m = min(twist, l);
    float3 p = (make_float3(x, y, z) + 0.5f) * (2.f / SIDE) - 1;
    wave[(z * SIDE + y) * SIDE + x] = orbital(shell, l, m, p);
}

// Squeezes any value of the wave into the table's range, with 0 in the middle.
__device__ float table_position(float value)
{
    return 0.5f + 0.5f * __fdividef(value, fabsf(value) + 1.5f);
}

// An entry is a colour and, in w, how much a unit of length of that value hides.
__global__ void fill_table(float4 *table, int table_width, int layers, float glass, float glow)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= table_width)
        return;

    float signed_level = (2 * i + 1.f) / table_width - 1, level = fabsf(signed_level);
    float3 color = signed_level > 0 ? wg::gradient(level, 0x8a1050, 0xf0402a, 0xffb030, 0xfff6d0)
                                    : wg::gradient(level, 0x2a20a0, 0x1878f0, 0x30e0e0, 0xe0fff6);
    float off_layer = fracf(level * (layers + 1) + 0.5f) - 0.5f;
    float surface =
        expf(-40 * off_layer * off_layer) * smoothstep(0.3f, 0.7f, level * (layers + 1));
    float density = 40 * glass * surface * level + 5 * glow * level * level;
    table[i] = make_float4(wg::from_srgb(color), density);
}

// Where a ray enters and leaves a box. A miss leaves before it enters.
__device__ float2 span_in_box(float3 from, float3 ray, float3 low, float3 high)
{
    float3 a = (low - from) / ray, b = (high - from) / ray, in = fminf(a, b), out = fmaxf(a, b);
    return {fmaxf(fmaxf(in.x, in.y), fmaxf(in.z, 0)), fminf(fminf(out.x, out.y), fminf(out.z, 99))};
}

// Lights a sample like glass. Its normal is the direction in which the wave changes fastest.
__device__ float3 shine(cudaTextureObject_t volume, float3 uvw, float3 color, float3 ray,
                        float3 halfway)
{
    auto rise = [&](float3 step) {
        float3 a = uvw + step / SIDE, b = uvw - step / SIDE;
        return tex3D<float>(volume, a.x, a.y, a.z) - tex3D<float>(volume, b.x, b.y, b.z);
    };
    float3 normal = normalize(float3{rise({1, 0, 0}), rise({0, 1, 0}), rise({0, 0, 1})} + 1e-9f);
    float rim = 1 - fabsf(dot(normal, ray)), lit = fabsf(dot(normal, halfway));
    return color * (0.12f + 1.1f * lit * lit * lit + 1.6f * rim * rim * rim) +
           2.5f * __powf(lit, 90);
}

__global__ void draw(uchar4 *pixels, int width, int height, float time, cudaTextureObject_t volume,
                     cudaTextureObject_t transfer, float3 camera, float spin, float cut, int steps)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    wg::camera lens = wg::orbit_camera(camera + float3{spin * time, 0, 0}, {0, 0, 0}, 3);
    float2 point = wg::centered(x, y, width, height);
    float3 ray = lens.ray(point);
    float3 halfway = normalize(0.7f * lens.up - 0.5f * lens.right - 1.7f * ray); // to lamp and eye
    float2 span = span_in_box(lens.eye, ray, {-1, -1, -1}, {1, 1, cut});

    // Each ray starts at its own fraction of a step, or the steps would show as rings.
    float step = 2.f / steps, first = span.x + step * fracf(0.7549f * x + 0.5698f * y);
    float3 light = {};
    float clear = 1; // the share of what lies further on that still shows
    for (float t = first; t < span.y && clear > 0.01f; t += step) {
        float3 uvw = 0.5f + 0.5f * (lens.eye + ray * t);
        float value = tex3D<float>(volume, uvw.x, uvw.y, uvw.z);
        float4 entry = tex1D<float4>(transfer, table_position(value));
        float hidden = clear * (1 - __expf(-entry.w * step));
        float3 color = make_float3(entry);
        light += hidden * (hidden > 0.001f ? shine(volume, uvw, color, ray, halfway) : color);
        clear -= hidden;
    }
    light += clear * float3{0.012f, 0.014f, 0.03f} / (1 + 0.5f * dot(point, point));
    pixels[y * width + x] = wg::to_rgba8(wg::to_srgb(wg::tone_map(light)));
}
