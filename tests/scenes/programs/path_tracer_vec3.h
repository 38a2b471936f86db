#ifndef VEC3H
#define VEC3H

#include <math.h>
#include <iostream>

class vec3 {
public:
    __host__ __device__ vec3() {}
    __host__ __device__ vec3(float a, float b, float c) { e[0] = a; e[1] = b; e[2] = c; }
    __host__ __device__ inline float operator[](int i) const { return e[i]; }
    __host__ __device__ inline vec3& operator+=(const vec3 &v);
    __host__ __device__ inline float length() const { return sqrt(e[0]*e[0] + e[1]*e[1] + e[2]*e[2]); }
    float e[3];
};

inline std::ostream& operator<<(std::ostream &os, const vec3 &v) { return os << v[0] << " " << v[1] << " " << v[2]; }

__host__ __device__ inline vec3 operator+(const vec3 &a, const vec3 &b) { return vec3(a[0] + b[0], a[1] + b[1], a[2] + b[2]); }
__host__ __device__ inline vec3 operator-(const vec3 &a, const vec3 &b) { return vec3(a[0] - b[0], a[1] - b[1], a[2] - b[2]); }
__host__ __device__ inline vec3 operator*(const vec3 &a, const vec3 &b) { return vec3(a[0] * b[0], a[1] * b[1], a[2] * b[2]); }
__host__ __device__ inline vec3 operator*(float t, const vec3 &v) { return vec3(t * v[0], t * v[1], t * v[2]); }
__host__ __device__ inline float dot(const vec3 &a, const vec3 &b) { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2]; }
__host__ __device__ inline vec3& vec3::operator+=(const vec3 &v) { return *this = *this + v; }

#endif
