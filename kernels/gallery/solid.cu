// wg: title "Ray-marched solid"
// There are no triangles here. The whole world is one function that says how far any point is from
// the nearest surface. A ray can safely step that far, ask again, and so creep up on what it hits.
//
// The same function gives the rest. Its slope is the normal, and a ray towards the lamp that only
// just misses something lies in a soft shadow. Drag to walk round the solid.
//
// Rays that graze an edge take many more steps than their neighbours, and a warp waits for its
// slowest thread. Choose the `steps` view, or the divergence overlay, to see where the time goes.

// wg: param camera default=0.6,0.3,4.3 widget=orbit "Yaw, pitch and distance"
// wg: param cells default=8 min=2 max=12 group=Shape "How fine the lattice is"
// wg: param wall default=0.026 min=0.01 max=0.15 group=Shape "Half the thickness of its walls"
// wg: param boxiness default=0 min=0 max=1 group=Shape "From a ball to a cube"
// wg: param speed default=0.25 min=0 max=2 group=Shape "How fast the lattice flows through it"
// wg: param outside default=0.98,0.42,0.16 widget=color group=Light "One side of the wall"
// wg: param inside default=0.1,0.66,0.72 widget=color group=Light "The other side"
// wg: param lamp default=-35 min=-180 max=180 group=Light "Where the lamp stands, in degrees"
// wg: param softness default=0.12 min=0.01 max=0.5 scale=log group=Light "The width of shadows' edges"
// wg: param view default=shaded choices=shaded,normals,steps "What each pixel shows"

// wg: preset coral cells=12 wall=0.018 outside=1,0.36,0.42 inside=1,0.88,0.72
// wg: preset cube boxiness=1 cells=6.5 outside=0.95,0.93,0.88 inside=0.16,0.36,0.9 camera=0.7,0.45,5
// wg: preset cost view=steps
#include "wg_math.cuh"

enum View { SHADED, NORMALS, STEPS };

const float FLOOR = -1.05f; // its height
const float BOUND = 1.45f;  // the solid lies within this distance of the origin
const int MAX_STEPS = 96;

struct Solid {
    float cells, wall, boxiness, phase;

    // The gyroid: zero on an endless surface that parts space into two tangled halves.
    __device__ float gyroid(float3 p) const
    {
        p = p * cells + float3{0, phase, 0};
        return __sinf(p.x) * __cosf(p.y) + __sinf(p.y) * __cosf(p.z) + __sinf(p.z) * __cosf(p.x);
    }

    __device__ float hull(float3 p) const
    {
        float3 q = fabsf(p) - 0.72f;
        float cube = length(fmaxf(q, 0)) + fminf(fmaxf(q.x, fmaxf(q.y, q.z)), 0) - 0.1f;
        return lerp(length(p) - 1, cube, boxiness);
    }

    // What lies both in the hull and in the gyroid's wall, with the rim rounded. Negative inside.
    __device__ float distance(float3 p) const
    {
        float rim = 0.7f * wall;
        float2 d = float2{hull(p), fabsf(gyroid(p)) * 0.6f / cells - wall} + rim;
        return length(fmaxf(d, 0)) + fminf(fmaxf(d.x, d.y), 0) - rim;
    }

    __device__ float3 normal(float3 p) const
    {
        float3 dx = {0.001f, 0, 0}, dy = {0, 0.001f, 0}, dz = {0, 0, 0.001f};
        float3 slope = float3{distance(p + dx), distance(p + dy), distance(p + dz)} - distance(p);
        return normalize(slope + 1e-9f);
    }
};

// The stretch of a ray that lies in a ball round the origin. A miss ends before it starts.
__device__ float2 span_in_ball(float3 from, float3 ray, float radius)
{
    float middle = -dot(from, ray), square = middle * middle - dot(from, from) + radius * radius;
    if (square < 0)
        return {1, 0};
    return {fmaxf(middle - sqrtf(square), 0), middle + sqrtf(square)};
}

struct Hit {
    bool found;
    float distance;
    int steps;
};

__device__ Hit march(const Solid &solid, float3 from, float3 ray)
{
    float2 span = span_in_ball(from, ray, BOUND);
    Hit hit = {false, span.x, 0};
    while (!hit.found && hit.distance < span.y) {
        float gap = solid.distance(from + ray * hit.distance);
        hit.distance += gap;
        hit.found = ++hit.steps == MAX_STEPS || gap < 0.001f;
    }
    return hit;
}

// From 0 in full shadow to 1 in full light: the narrowest miss on the way to the lamp.
__device__ float soft_shadow(const Solid &solid, float3 from, float3 to_lamp, float softness)
{
    float2 span = span_in_ball(from, to_lamp, BOUND + 4 * softness);
    float clear = 1;
    for (float t = fmaxf(span.x, 0.02f); t < span.y && clear > -1;) {
        float gap = solid.distance(from + to_lamp * t);
        clear = fminf(clear, gap / (softness * t));
        t += clamp(gap, 0.015f, 0.2f);
    }
    return smoothstep(-0.4f, 1.f, clear);
}

// How much of the sky a point sees: in a crevice, surfaces are nearer than they would be in the
// open.
__device__ float openness(const Solid &solid, float3 p, float3 normal)
{
    float open = 0;
    for (int i = 1; i <= 3; i++)
        open += clamp(solid.distance(p + normal * (0.06f * i)) / (0.06f * i), 0, 1) / 3;
    return open * smoothstep(-0.9f, 0.f, solid.hull(p));
}

__device__ float3 sky(float3 ray)
{
    return lerp(float3{0.012f, 0.016f, 0.034f}, float3{0.4f, 0.5f, 0.7f},
                smoothstep(0.1f, 1, ray.y));
}

__constant__ float3 lamp_color = {1.5f, 1.32f, 1.1f};

__device__ float3 shade_solid(const Solid &solid, float3 p, float3 ray, float3 paint,
                              float3 to_lamp, float softness)
{
    float3 normal = solid.normal(p), mirrored = reflect(ray, normal);
    float lit = fmaxf(dot(normal, to_lamp), 0);
    if (lit > 0)
        lit *= soft_shadow(solid, p + normal * 0.01f, to_lamp, softness);
    float open = openness(solid, p, normal);
    float glint = powf(fmaxf(dot(mirrored, to_lamp), 0), 60);
    float glancing = powf(clamp(1 + dot(ray, normal), 0, 1), 4);
    float3 ambient = 0.05f + open * (0.16f + 0.6f * sky(normal));
    return (paint + glint) * lamp_color * lit + paint * ambient +
           sky(mirrored) * open * (0.08f + glancing);
}

__device__ float3 shade_floor(const Solid &solid, float3 p, float3 to_lamp, float softness)
{
    float reach = p.x * p.x + p.z * p.z;
    float pool = expf(-0.13f * reach); // the lamp lights a patch, and the rest fades into the sky
    float lit = to_lamp.y * soft_shadow(solid, p, to_lamp, softness);
    float open = 1 - 0.9f / (1 + 1.5f * reach);
    float3 light = lamp_color * lit + float3{0.2f, 0.26f, 0.42f};
    return lerp(sky({}), open * light * float3{0.12f, 0.125f, 0.17f}, pool);
}

__global__ void solid(uchar4 *pixels, int width, int height, float time, float3 camera, float cells,
                      float wall, float boxiness, float speed, float3 outside, float3 inside,
                      float lamp, float softness, int view)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    Solid shape = {cells, wall, boxiness, fmodf(time * speed, 2 * wg::pi)};
    float3 to_lamp = normalize(float3{sinf(wg::radians(lamp)), 1.1f, cosf(wg::radians(lamp))});
    wg::camera lens = wg::orbit_camera(camera, {0, -0.15f, 0}, 3);
    float3 ray = lens.ray(wg::centered(x, y, width, height));

    Hit hit = march(shape, lens.eye, ray);
    float3 p = lens.eye + ray * hit.distance, color;
    if (view == STEPS) {
        color = wg::gradient(hit.steps / 48.f, 0x0b0b2b, 0x5a1a85, 0xe8436b, 0xffb04d, 0xffffe0);
    } else if (view == NORMALS) {
        color = hit.found ? 0.5f + 0.5f * shape.normal(p) : make_float3(0.1f);
    } else {
        float3 light = sky(ray);
        if (hit.found) {
            float side = smoothstep(-0.3f, 0.3f, shape.gyroid(p) / (cells * wall));
            float3 paint = wg::from_srgb(lerp(inside, outside, side));
            light = shade_solid(shape, p, ray, paint, to_lamp, softness);
        } else if (ray.y < -0.001f && lens.eye.y > FLOOR) {
            p = lens.eye + ray * ((FLOOR - lens.eye.y) / ray.y);
            light = shade_floor(shape, p, to_lamp, softness);
        }
        color = wg::to_srgb(wg::tone_map(light));
    }
    pixels[y * width + x] = wg::to_rgba8(color);
}
