// wg: title "A million stars"
// Here a thread is a star, not a pixel. Each feels the galaxy's pull and moves on a little. The
// kernel draws nothing: OpenGL reads the positions as a vertex buffer, without their ever leaving
// the GPU. Drag to look from another side.
//
// The inner stars go round faster than the outer ones, so arms that were made of stars would soon
// wind up. Real arms last because they are where stars are born, and the young shine bright blue.
// Set `births` to 0 and watch the spiral wind itself away.

// wg: param count default=1000000 min=1000 max=8000000 scale=log "How many stars"
// wg: param speed default=1 min=0 max=5 "How fast time passes"
// wg: param births default=1 min=0 max=4 "How often a star of the disc is born anew in an arm"
// wg: param arms default=2 min=1 max=6 "How many there are"
// wg: param winding default=3.8 min=0 max=8 "How tightly they curl"
// wg: param intruder default=0 min=0 max=0.3 "The mass of a second galaxy that circles this one"

// wg: buffer stars size=count
// wg: buffer velocities size=count
// wg: buffer elapsed size=1
// wg: pass scatter when=start threads=count
// wg: pass tick grid=1 block=1
// wg: pass move threads=count
// wg: show stars as=points colormap=coolwarm min=0 max=1

// wg: preset pinwheel arms=5 winding=2.2 births=2
// wg: preset winding_up births=0 speed=2
// wg: preset tides births=0.1 intruder=0.15 speed=2.5
#include "wg_math.cuh"

const float CORE = 0.12f;      // the radius within which the pull eases off
const float FLATTENING = 0.7f; // the galaxy's mass is this much thinner than it is wide
const float ARM_TURN_RATE = 1.5f;
const float PACE = 0.12f; // of the galaxy's time, for each second of ours

// The pull of all the galaxy's mass. It falls as 1 / r, so that stars far and near have speed 1.
__device__ float3 gravity(float3 p)
{
    float3 q = p * float3{1, 1, 1 / (FLATTENING * FLATTENING)};
    return -q / (CORE * CORE + dot(p, q));
}

__device__ float3 intruder_gravity(float3 p, float mass, float clock)
{
    float3 d = float3{cosf(0.8f * clock), sinf(0.8f * clock), 0.3f * sinf(0.8f * clock)} * 1.2f - p;
    float reach = rsqrtf(dot(d, d) + CORE * CORE);
    return d * (mass * reach * reach * reach);
}

struct Star {
    float3 position, velocity;
    float hue; // from 0 to 1: its place on the colour map
};

// One star in five is old, and belongs to the round bulge in the middle.
__device__ bool in_bulge(int i)
{
    return i % 5 == 0;
}

__device__ Star bulge_star(wg::rng &rng)
{
    float radius = -0.055f * logf((1 - rng.next()) * (1 - rng.next()) + 0.002f) + 0.004f;
    float3 p = rng.direction() * radius * float3{1, 1, FLATTENING};
    return {p, rng.direction() * sqrtf(-dot(p, gravity(p))), 0.58f + 0.16f * rng.next()};
}

// Stars are born in clusters, which share the random numbers that place them along an arm.
__device__ Star disc_star(wg::rng &rng, float clock, int arms, float winding)
{
    wg::rng cluster = {wg::hash((unsigned)(rng.next() * 3000))};
    float along = cluster.next(), radius = 0.1f + 0.9f * along * (0.5f + 0.5f * along);
    float arm = floorf(cluster.next() * arms) * 2 * wg::pi / arms;
    float angle = arm + ARM_TURN_RATE * clock - winding * logf(radius + 0.1f) +
                  0.55f * (cluster.next() + cluster.next() - 1);
    if (cluster.next() < 0.3f) // some lie between the arms
        angle += 2 * wg::pi * rng.next();
    float size = cluster.next(), spread = -(0.004f + 0.05f * size) * logf(1.02f - rng.next());
    float3 p = radius * float3{cosf(angle), sinf(angle), 0} +
               spread * rng.direction() * float3{1, 1, 0.35f};
    float3 circling = float3{-p.y, p.x, 0} * rsqrtf(CORE * CORE + dot(p, p));
    float hue = size < 0.07f ? 0.95f : 0.62f - 0.75f * sqrtf(radius - 0.1f); // tight ones glow red
    return {p, circling + 0.03f * rng.direction(), hue};
}

__global__ void scatter(float4 *stars, float3 *velocities, int count, int arms, float winding)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count)
        return;

    wg::rng rng = {wg::hash(i)};
    Star star = in_bulge(i) ? bulge_star(rng) : disc_star(rng, 0, arms, winding);
    stars[i] = make_float4(star.position, star.hue);
    velocities[i] = star.velocity;
}

__global__ void tick(float *elapsed, float dt, float speed)
{
    *elapsed += PACE * speed * dt;
}

__global__ void move(float4 *stars, float3 *velocities, int count, const float *elapsed, int frame,
                     float dt, float speed, float births, int arms, float winding, float intruder)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count)
        return;

    // Half a move, the whole pull, half a move. Unlike the obvious order, this leapfrog neither
    // gains nor loses energy as the turns go by.
    Star star = {make_float3(stars[i]), velocities[i], stars[i].w};
    float step = PACE * speed * dt;
    star.position += star.velocity * (step / 2);
    star.velocity +=
        (gravity(star.position) + intruder_gravity(star.position, intruder, *elapsed)) * step;
    star.position += star.velocity * (step / 2);

    if (!in_bulge(i)) {
        wg::rng rng = {wg::hash(i, frame)};
        star.hue = lerp(star.hue, 0.4f, births * step);
        if (rng.next() < 3 * births * step)
            star = disc_star(rng, *elapsed, arms, winding);
    }
    stars[i] = make_float4(star.position, star.hue);
    velocities[i] = star.velocity;
}
