// wg: title "The test picture"
// A lake in the mountains, which is where photo.png comes from: scripts/make-pictures renders it.
// It has smooth skies, fine detail and strong colours, and no way of flipping it looks right.

// wg: canvas size=768,512
// wg: param samples default=4 min=1 max=6 "Rays for each pixel, each way"
#include "wg_math.cuh"

// Lengths are in kilometres. The lake is at y = 0, and the camera looks along +z.
const float FAR = 14, TREE_SPACING = 0.013f, TREE_HEIGHT = 0.05f;

__device__ float3 to_sun()
{
    return normalize(float3{-0.9f, 0.36f, -0.12f});
}

__device__ float bump(float2 p, float2 centre, float2 radius)
{
    float2 d = (p - centre) / radius;
    return expf(-dot(d, d));
}

// Noise folded into sharp crests. Each layer is strongest where the one before stood high.
__device__ float ridges(float2 p, int octaves)
{
    float sum = 0, strength = 0.5f, weight = 1;
    for (int i = 0; i < octaves; i++) {
        float crest = 1 - fabsf(1.7f * wg::noise(p));
        sum += strength * weight * crest * crest;
        weight = clamp(crest * crest * 1.5f, 0.25f, 1);
        p = mat2{{1.62f, -1.22f, 1.22f, 1.62f}} * p + 5.2f;
        strength *= 0.46f;
    }
    return sum;
}

__device__ float ground(float2 p, int octaves)
{
    float peaks = 2.75f * bump(p, {0.5f, 7.6f}, {1.9f, 1.9f}) +
                  2.0f * bump(p, {-3.6f, 8.f}, {2.1f, 2.2f}) +
                  1.9f * bump(p, {4.6f, 8.5f}, {2.3f, 2.6f});
    float hills = 0.62f * bump(p, {-2.3f, 3.f}, {1.2f, 0.9f}) +
                  0.5f * bump(p, {2.6f, 3.6f}, {1.4f, 0.9f}) +
                  0.085f * bump(p, {-0.62f, 0.72f}, {0.3f, 0.17f}) +
                  0.06f * bump(p, {1.15f, 1.4f}, {0.45f, 0.25f});
    return (peaks + hills) * (0.36f + 0.72f * ridges(p * 0.62f + 3.1f, octaves)) - 0.012f;
}

struct Tree {
    float height; // of its foliage above the ground, at this spot
    float kind;   // from 0 to 1
};

// One fir in each square of a grid, except on the beach, in clearings and above the tree line.
__device__ Tree tree_at(float2 p, float altitude)
{
    float2 cell = floorf(p / TREE_SPACING);
    wg::rng rng = {wg::hash((int)cell.x, (int)cell.y)};
    float cover = smoothstep(0.002f, 0.006f, altitude) * smoothstep(0.62f, 0.3f, altitude);
    if (rng.next() > cover * (0.62f + 1.3f * wg::noise(cell * 0.045f)))
        return {0, 0};
    float2 trunk = 0.38f + 0.24f * float2{rng.next(), rng.next()};
    float cone = fmaxf(1 - length(p / TREE_SPACING - cell - trunk) / 0.46f, 0);
    float ragged = 1 + 0.35f * wg::noise(p * 900);
    return {TREE_HEIGHT * (0.4f + 0.5f * rng.next()) * cone * ragged, rng.next()};
}

// The distance along a ray to the land or a tree, or `limit`.
__device__ float march(float3 from, float3 ray, float limit)
{
    for (float t = 0.1f; t < limit && from.y + ray.y * t < 3;) {
        float3 p = from + ray * t;
        float altitude = ground({p.x, p.z}, 7), gap = p.y - altitude;
        bool in_forest = gap < TREE_HEIGHT && altitude > 0.002f && altitude < 0.62f;
        if (gap < 0.0004f * t || (in_forest && gap < tree_at({p.x, p.z}, altitude).height))
            return t;
        t += in_forest ? 0.0008f * (t + 0.3f) : fmaxf(0.35f * gap, 0.002f * t);
    }
    return limit;
}

__device__ float sunlight(float3 p)
{
    float clear = 1;
    for (float t = 0.04f; t < 5; t *= 1.25f) {
        float3 q = p + to_sun() * t;
        clear = fminf(clear, 14 * (q.y + 0.012f - ground({q.x, q.z}, 5)) / t);
    }
    return smoothstep(0, 1, clear);
}

__device__ float3 lit(float3 paint, float3 normal, float sun)
{
    return paint * (float3{2.5f, 1.75f, 1.1f} * sun * fmaxf(dot(normal, to_sun()), 0) +
                    float3{0.14f, 0.22f, 0.4f} * (0.65f + 0.35f * normal.y));
}

__device__ float3 haze(float3 ray)
{
    return lerp(float3{0.42f, 0.52f, 0.7f}, float3{1.1f, 0.74f, 0.45f},
                smoothstep(0.5f, -0.8f, ray.x));
}

__device__ float3 sky(float3 ray)
{
    float up = fmaxf(ray.y, 0);
    float3 color = lerp(float3{0.025f, 0.11f, 0.4f}, haze(ray), expf(-9 * up * up - 1.6f * up));
    float2 p = float2{ray.x, ray.z} * (1.7f / (up + 0.12f)) + float2{7.3f, 2.2f};
    float cloud = wg::fbm(p, 7), towards_sun = wg::fbm(p + float2{-0.1f, 0.05f}, 5);
    float bright = clamp(0.55f + 2.6f * (cloud - towards_sun), 0, 1);
    float3 white = lerp(float3{0.34f, 0.35f, 0.5f}, float3{1.5f, 1.12f, 0.85f}, bright);
    return lerp(color, white, 0.9f * smoothstep(0.05f, 0.45f, cloud) * smoothstep(0.05f, 0.3f, up));
}

__device__ float3 shade_land(float3 p, float t)
{
    float2 at = {p.x, p.z}, dx = {0.0007f * t, 0}, dz = {0, dx.x};
    float altitude = ground(at, 7), sun = sunlight(p);
    Tree tree = tree_at(at, altitude);
    if (tree.height > 0) {
        float3 side = {tree.height - tree_at(at + float2{0.0005f, 0}, altitude).height, 0.002f,
                       tree.height - tree_at(at + float2{0, 0.0005f}, altitude).height};
        float3 paint = tree.kind > 0.8f ? float3{0.42f, 0.2f, 0.02f} // a larch in autumn
                                        : float3{0.02f + 0.06f * tree.kind, 0.085f, 0.022f};
        float depth = clamp(0.25f + 1.8f * (p.y - altitude) / TREE_HEIGHT, 0, 1);
        return lit(paint * depth * (1 + wg::noise(p * 700)), normalize(side), sun);
    }
    float fine = ground(at, 11), grain = wg::fbm(p * 9, 5);
    float3 normal = normalize(float3{fine - ground(at + dx, 11), dx.x, fine - ground(at + dz, 11)});
    float3 paint = float3{0.16f, 0.125f, 0.11f} * (1 + grain);
    float grass = smoothstep(0.8f, 0.4f, p.y + 0.3f * grain) * smoothstep(0.002f, 0.004f, p.y);
    float snow = smoothstep(1.3f, 1.4f, 0.5f * p.y + 1.3f * normal.y + 0.25f * grain);
    paint = lerp(paint, float3{0.12f, 0.15f, 0.03f} * (1 + grain), grass);
    return lit(lerp(paint, make_float3(0.85f), snow * smoothstep(0.55f, 0.8f, p.y)), normal, sun);
}

// A balloon is drawn flat, facing the camera. `p` is in radii from the middle of its envelope.
__device__ bool balloon(float2 p, float3 &color)
{
    float radius = p.y > -0.5f ? sqrtf(fmaxf(1 - p.y * p.y, 0)) : 0.866f + 0.76f * (p.y + 0.5f);
    if (p.y > -1.36f && fabsf(p.x) < radius) {
        float across = p.x / radius, panel = asinf(across) * 3.8f + 12;
        unsigned cloth[] = {0xe02a1c, 0xf7c526, 0xe02a1c, 0xf6f1e4, 0x1668c4, 0xf6f1e4};
        float3 normal = {across + 0.3f * (fracf(panel) - 0.5f), p.y, -sqrtf(1 - across * across)};
        float3 paint = wg::from_srgb(wg::rgb(cloth[(int)panel % 6]));
        color = 0.55f * lit(paint, normalize(normal), 1) + 0.1f * paint;
        return true;
    }
    bool basket = fabsf(p.x) < 0.11f && fabsf(p.y + 1.66f) < 0.09f;
    bool rope = fabsf(p.y + 1.47f) < 0.11f && fabsf(fabsf(p.x) - 0.86f - 0.49f * p.y) < 0.012f;
    color = float3{0.1f, 0.05f, 0.02f} * (1 - 6 * p.x * basket);
    return basket || rope;
}

// So is the boat. `p` is in heights of its mast, from the water line.
__device__ bool boat(float2 p, float3 &color)
{
    float up = (p.y - 0.14f) / 0.86f;
    bool hull = p.y > 0 && p.y < 0.09f && fabsf(p.x - 0.03f) < 0.3f + p.y;
    bool mast = p.y > 0 && p.y < 1.03f && fabsf(p.x) < 0.008f;
    bool sail = up > 0 && p.x > 0 && p.x < 0.4f * (1 - up * sqrtf(up));
    bool jib = up > -0.03f && p.x < -0.03f && p.x > -0.36f * (0.93f - up);
    color = sail  ? float3{1.3f, 1.12f, 0.9f} * (1 - 1.7f * p.x)
            : jib ? float3{0.9f, 0.06f, 0.03f} * (0.6f - 1.5f * p.x)
                  : make_float3(hull ? 0.1f + 6 * p.y : 0.04f);
    return hull || mast || sail || jib;
}

// The light along a ray that does not meet the lake before `limit`; false if it gets that far.
__device__ bool look(float3 from, float3 ray, float limit, float3 &color)
{
    auto on_card = [&](float3 centre, float size) {
        float t = (centre.z - from.z) / ray.z;
        return t > 0 && t < limit ? make_float2(from + ray * t - centre) / size : float2{9, 9};
    };
    if (boat(on_card({0.052f, 0, 0.15f}, 0.021f), color) ||
        balloon(on_card({0.56f, 0.47f, 1}, 0.085f), color) ||
        balloon(on_card({-0.75f, 0.72f, 2}, 0.06f), color))
        return true;
    float t = march(from, ray, limit);
    if (t == limit)
        return false;
    float3 p = from + ray * t;
    float thickness = t * (0.012f + 0.04f * expf(-2.2f * p.y));
    color = lerp(0.62f * lerp(haze(ray), float3{0.25f, 0.4f, 0.75f}, 0.6f), shade_land(p, t),
                 expf(-thickness));
    return true;
}

__device__ float3 trace(float3 eye, float3 ray)
{
    float to_lake = ray.y < 0 ? fminf(-eye.y / ray.y, FAR) : FAR;
    float3 color;
    if (look(eye, ray, to_lake, color))
        return color;
    if (to_lake == FAR)
        return sky(ray);

    float3 p = eye + ray * to_lake;
    float2 ripple = float2{p.x * 170, p.z * 520};
    float3 normal =
        normalize(float3{0.02f * wg::fbm(ripple, 2), 1, 0.022f * wg::fbm(ripple + 9, 3)});
    float3 mirrored = reflect(ray, normal);
    mirrored.y = fabsf(mirrored.y);
    if (!look(p, mirrored, FAR, color))
        color = sky(mirrored);
    return lerp(float3{0.004f, 0.055f, 0.065f}, color, 0.1f + 0.75f * powf(1 + ray.y, 4));
}

__global__ void landscape(uchar4 *pixels, int width, int height, int samples)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    float3 sum = {};
    for (int i = 0; i < samples * samples; i++) {
        float2 offset = (make_float2(i % samples, i / samples) + 0.5f) / samples - 0.5f;
        float2 p = wg::centered(x + offset.x, y + offset.y, width, height);
        sum += wg::tone_map(0.8f * trace({0, 0.022f, 0}, normalize(float3{p.x, p.y + 0.3f, 2})));
    }
    pixels[y * width + x] = wg::to_rgba8(wg::to_srgb(sum / (samples * samples)));
}
