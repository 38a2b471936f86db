#pragma once
#include <curand_kernel.h>
#include "path_tracer_vec3.h"

struct ray { vec3 from, along; };

class material {
public:
    __device__ virtual vec3 scatter(const vec3 &in, const vec3 &normal, curandState *state) const = 0;
    vec3 albedo;
};

class matte : public material {
public:
    __device__ matte(const vec3 &a) { albedo = a; }
    __device__ virtual vec3 scatter(const vec3 &in, const vec3 &normal, curandState *state) const {
        float z = 2 * curand_uniform(state) - 1, turn = 2 * M_PI * curand_uniform(state), r = sqrtf(1 - z*z);
        return normal + 0.99f * vec3(r * cos(turn), r * sin(turn), z);
    }
};

class mirror : public material {
public:
    __device__ mirror(const vec3 &a) { albedo = a; }
    __device__ vec3 scatter(const vec3 &in, const vec3 &normal, curandState *) const override {
        return in - 2 * dot(in, normal) * normal;
    }
};

struct hit_record { float t; vec3 normal; material *surface; };

class hitable {
public:
    __device__ virtual bool hit(const ray &r, float t_max, hit_record &rec) const = 0;
};

class sphere : public hitable {
public:
    __device__ sphere(vec3 c, float r, material *m) : centre(c), radius(r), surface(m) {};
    __device__ virtual bool hit(const ray &r, float t_max, hit_record &rec) const;
private:
    vec3 centre;
    float radius;
    material *surface;
};

__device__ bool sphere::hit(const ray &r, float t_max, hit_record &rec) const {
    vec3 away = r.from - centre;
    float a = dot(r.along, r.along), b = dot(away, r.along);
    float room = b*b - a * (dot(away, away) - radius*radius);
    if (room <= 0 || b >= 0) return false;
    float t = (-b - sqrt(room)) / a;
    if (t >= t_max) return false;
    rec = {t, (1 / radius) * (away + t * r.along), surface};
    return true;
}
