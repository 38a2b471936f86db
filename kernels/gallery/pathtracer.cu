// wg: title "Path tracer"
// Each thread follows rays of light backwards from the camera, and lets chance decide every
// bounce. One such path is a poor guess, but the mean of many is a photograph. Soft shadows,
// glass, blur and the bright spots under the glass all come from the same few rules.
//
// The mean lives in a buffer, which lasts from frame to frame: watch the grain melt away. A pass
// of a single thread notices when the camera or a setting has changed, and starts it afresh.
//
// The settings are __constant__ variables here, so that every function can read them.

// wg: param camera default=0.35,0.24,8.2 widget=orbit "Yaw, pitch and distance"
// wg: param aperture default=0.09 min=0 max=0.4 "The lens's radius: the larger, the less is in focus"
// wg: param exposure default=0.8 min=0.1 max=8 scale=log "Brightens the picture, and keeps the mean"
// wg: param samples default=2 min=1 max=32 "Paths for each pixel in each frame"
// wg: param bounces default=7 min=1 max=16 "The most that a path may take"
// wg: param sun default=-125,27 min=-180 max=180 group=World "Its bearing and its height, in degrees"
// wg: param sunlight default=1 min=0 max=2 group=World "The strength of the sun and the sky"
// wg: param roughness default=0.06 min=0 max=1 group=World "Of the metal"
// wg: param refraction default=1.5 min=1 max=2.5 group=World "Of the glass: 1.33 is water, 2.42 diamond"

// wg: buffer balls size=BALLS
// wg: buffer progress size=1
// wg: buffer mean size=width,height
// wg: pass place_balls when=start grid=1 block=BALLS
// wg: pass notice_changes grid=1 block=1
// wg: pass trace

// wg: preset night sunlight=0.015 exposure=1.6
// wg: preset macro camera=-0.7,0.1,5.2 aperture=0.16
// wg: preset above camera=0.35,1.1,11 aperture=0 sun=-125,40
#include "wg_math.cuh"

#define BALLS 40

__constant__ float3 camera;
__constant__ float2 sun;
__constant__ float aperture, sunlight, roughness, refraction;
__constant__ int bounces;

enum Material { PAINT, METAL, GLASS, LAMP };

struct Ball {
    float3 centre;
    float radius;
    float3 color;
    int material;
};

// Three large balls, and small ones round them in the spiral of a sunflower's seeds.
__global__ void place_balls(Ball *balls)
{
    const unsigned paints[] = {0xe8503a, 0xf4b53f, 0x1f9e9a, 0x2b5fc7, 0xf2ede4, 0xd9407a};
    const int materials[] = {PAINT, METAL, PAINT, GLASS, PAINT, LAMP, PAINT};
    const Ball large[] = {{{0.1f, 0.9f, 0.9f}, 0.9f, {1, 1, 1}, GLASS},
                          {{-1.25f, 0.8f, -0.5f}, 0.8f, {0.95f, 0.66f, 0.3f}, METAL},
                          {{1.3f, 0.7f, -0.75f}, 0.7f, {0.75f, 0.06f, 0.04f}, PAINT}};
    int i = threadIdx.x;
    float reach = sqrtf(3.6f + 0.62f * i), angle = 2.39996f * i;
    float radius = 0.16f + 0.18f * wg::rng{wg::hash(i)}.next();
    Ball small = {{reach * cosf(angle), radius, reach * sinf(angle)},
                  radius,
                  wg::from_srgb(wg::rgb(paints[i % 6])),
                  materials[i % 7]};
    balls[i] = i < 3 ? large[i] : small;
}

struct Progress {
    unsigned fingerprint; // of the settings that the mean was made with
    int before, after;    // paths in the mean, without this frame's and with them
};

__global__ void notice_changes(Progress *progress, int samples)
{
    const float settings[] = {camera.x, camera.y, camera.z,  sun.x,      sun.y,
                              aperture, sunlight, roughness, refraction, (float)bounces};
    unsigned fingerprint = 0;
    for (float setting : settings)
        fingerprint = wg::hash(fingerprint, __float_as_uint(setting));
    int before = fingerprint == progress->fingerprint ? min(progress->after, 1 << 24) : 0;
    *progress = {fingerprint, before, before + samples};
}

struct Ray {
    float3 from, direction;
};

const int FLOOR = -1, SKY = -2;

struct Hit {
    int what; // a ball's index, FLOOR or SKY
    float distance;
};

__device__ Hit nearest_hit(const Ball *balls, Ray ray)
{
    Hit hit = {SKY, 1e4f};
    if (ray.from.y > 0 && ray.from.y + ray.direction.y * hit.distance < 0)
        hit = {FLOOR, -ray.from.y / ray.direction.y};
    for (int i = 0; i < BALLS; i++) {
        float3 to_centre = balls[i].centre - ray.from;
        float middle = dot(to_centre, ray.direction), radius = balls[i].radius;
        float square = middle * middle - dot(to_centre, to_centre) + radius * radius;
        if (square <= 0)
            continue;
        float half = sqrtf(square),
              distance = middle - half > 1e-3f ? middle - half : middle + half;
        if (distance > 1e-3f && distance < hit.distance)
            hit = {i, distance};
    }
    return hit;
}

const float SUN_SIZE = 0.2f; // the sine of its angular radius

__device__ float3 sunshine()
{
    return sunlight * float3{2.1f, 1.6f, 1.1f};
}

__device__ float3 sky(float3 direction)
{
    float up = sqrtf(fmaxf(direction.y, 0));
    return sunlight * lerp(float3{0.62f, 0.5f, 0.46f}, float3{0.08f, 0.18f, 0.45f}, up);
}

// The share of light that a smooth surface mirrors, which grows at a glancing angle (Schlick).
__device__ float mirrored_share(float cosine, float index)
{
    float head_on = (index - 1) * (index - 1) / ((index + 1) * (index + 1)), c = 1 - cosine;
    return head_on + (1 - head_on) * c * c * c * c * c;
}

// Snell's law, or a reflection where that has no answer or chance says so.
__device__ float3 through_glass(float3 direction, float3 normal, wg::rng &rng)
{
    float cosine = -dot(direction, normal), ratio = 1 / refraction;
    if (cosine < 0) // on the way out
        normal = -normal, cosine = -cosine, ratio = refraction;
    float square = 1 - ratio * ratio * (1 - cosine * cosine);
    if (square < 0 || rng.next() < mirrored_share(cosine, refraction))
        return reflect(direction, normal);
    return ratio * direction + (ratio * cosine - sqrtf(square)) * normal;
}

// A matt bounce would seldom find the sun by luck, so it sends one more ray straight at it.
__device__ float3 direct_sun(const Ball *balls, float3 p, float3 normal, float3 to_sun,
                             wg::rng &rng)
{
    float3 direction = normalize(to_sun + SUN_SIZE * rng.direction());
    float facing = dot(normal, direction);
    if (facing <= 0 || nearest_hit(balls, {p, direction}).what != SKY)
        return {};
    return sunshine() * facing;
}

// The floor is tiled, and is treated as the top of a painted ball.
__device__ Ball floor_at(float3 p)
{
    bool dark = fracf((floorf(p.x) + floorf(p.z)) / 2) > 0;
    return {p - float3{0, 1, 0}, 1, dark ? float3{0.2f, 0.21f, 0.24f} : make_float3(0.42f), PAINT};
}

__device__ float3 follow_path(const Ball *balls, Ray ray, float3 to_sun, wg::rng &rng)
{
    float3 light = {}, filter = {1, 1, 1}; // what has been gathered, and what would still get here
    bool sun_counted = false;
    for (int bounce = 0; bounce < bounces; bounce++) {
        Hit hit = nearest_hit(balls, ray);
        if (hit.what == SKY) {
            float cosine = dot(ray.direction, to_sun);
            if (!sun_counted && cosine > sqrtf(1 - SUN_SIZE * SUN_SIZE))
                light += filter * sunshine() / (SUN_SIZE * SUN_SIZE);
            return light + filter * sky(ray.direction);
        }
        float3 p = ray.from + ray.direction * hit.distance;
        Ball ball = hit.what == FLOOR ? floor_at(p) : balls[hit.what];
        float3 normal = normalize(p - ball.centre), next = reflect(ray.direction, normal);
        sun_counted = false;
        if (ball.material == LAMP)
            return light + filter * (0.3f + 5 * ball.color);
        if (ball.material == GLASS) {
            filter *= sqrtf(sqrtf(ball.color));
            next = through_glass(ray.direction, normal, rng);
        } else if (ball.material == METAL) {
            filter *= ball.color;
            next += 0.99f * roughness * rng.direction();
        } else if (rng.next() >= mirrored_share(fabsf(dot(ray.direction, normal)), 1.5f)) {
            filter *= ball.color; // it got through the varnish to the paint
            light += filter * direct_sun(balls, p + 1e-3f * normal, normal, to_sun, rng);
            sun_counted = true;
            next = normal + 0.999f * rng.direction();
        }
        ray.direction = normalize(next);
        ray.from = p + normal * copysignf(1e-3f, dot(next, normal));
    }
    return light;
}

// From a random spot on the lens, to where the ray through its middle is in focus.
__device__ Ray camera_ray(const wg::camera &lens, float2 point, wg::rng &rng)
{
    float3 middle = lens.ray(point);
    float3 focus = middle * (fmaxf(camera.z - 1, 0.5f) / dot(middle, lens.forward));
    float radius = aperture * sqrtf(rng.next()), angle = 2 * wg::pi * rng.next();
    float3 spot = radius * (cosf(angle) * lens.right + sinf(angle) * lens.up);
    return {lens.eye + spot, normalize(focus - spot)};
}

__global__ void trace(uchar4 *pixels, int width, int height, float3 *mean, const Ball *balls,
                      const Progress *progress, float exposure)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    wg::camera lens = wg::orbit_camera(camera, {0, 0.45f, 0}, 3.4f);
    float3 to_sun = -wg::orbit_camera({wg::radians(sun.x), wg::radians(sun.y), 1}).forward;
    float3 light = progress->before > 0 ? mean[y * width + x] : float3{};
    for (int path = progress->before; path < progress->after; path++) {
        wg::rng rng = {wg::hash(x, y, path)};
        float2 jitter = float2{rng.next(), rng.next()} - 0.5f;
        Ray ray = camera_ray(lens, wg::centered(x + jitter.x, y + jitter.y, width, height), rng);
        light += (clamp(follow_path(balls, ray, to_sun, rng), 0, 24) - light) / (path + 1);
    }
    mean[y * width + x] = light;
    pixels[y * width + x] = wg::to_rgba8(wg::to_srgb(wg::tone_map(light * exposure)));
}
