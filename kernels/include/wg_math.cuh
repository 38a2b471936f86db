// Vectors, matrices, colours, noise and a camera, for scenes. It includes nothing, and compiles
// alike with nvcc, with NVRTC and on the cpu back end.
//
// The operators and the names that CUDA programmers expect (dot, lerp, clamp ...) are global. All
// of them are templates, so a function of your own with the same name wins and never clashes.
// Everything else is in namespace wg, apart from mat2, mat3 and mat4. wg::detail is private.
#pragma once

#define WG_MATH __host__ __device__ inline

struct mat2 {
    float m[4]; // row by row, as in mat3 and mat4
};
struct mat3 {
    float m[9];
};
struct mat4 {
    float m[16];
};

namespace wg
{
namespace detail
{

// What each type is made of. A template that asks about any other type drops out of the running.
template <class T> struct traits {
};
#define WG_TRAITS(S, PREFIX)                                                                       \
    template <> struct traits<S> {                                                                 \
        typedef S value, scalar;                                                                   \
        enum { size = 1 };                                                                         \
    };                                                                                             \
    WG_VECTOR_TRAITS(S, PREFIX##2, 2)                                                              \
    WG_VECTOR_TRAITS(S, PREFIX##3, 3) WG_VECTOR_TRAITS(S, PREFIX##4, 4)
#define WG_VECTOR_TRAITS(S, V, N)                                                                  \
    template <> struct traits<V> {                                                                 \
        typedef V value, vector;                                                                   \
        typedef S scalar;                                                                          \
        enum { size = N };                                                                         \
    };
#define WG_MATRIX_TRAITS(N)                                                                        \
    template <> struct traits<mat##N> {                                                            \
        typedef mat##N matrix;                                                                     \
        typedef float##N column;                                                                   \
        enum { side = N };                                                                         \
    };
WG_TRAITS(float, float)
WG_TRAITS(int, int)
WG_TRAITS(unsigned, uint)
WG_MATRIX_TRAITS(2)
WG_MATRIX_TRAITS(3)
WG_MATRIX_TRAITS(4)
template <> struct traits<double> {
    typedef double value, scalar;
    enum { size = 1 };
};
#undef WG_TRAITS
#undef WG_VECTOR_TRAITS
#undef WG_MATRIX_TRAITS

template <class T> using value = typename traits<T>::value; // a vector or a number
template <class T> using vector = typename traits<T>::vector;
template <class T> using scalar = typename traits<T>::scalar;
template <class T> using matrix = typename traits<T>::matrix;
template <class T> using column = typename traits<T>::column;

// Component I of a vector, or 0 if it has none. A number stands for all of its components.
template <int I, class T> WG_MATH auto part(T v)
{
    if constexpr (!__is_class(T))
        return v;
    else if constexpr (I >= traits<T>::size)
        return scalar<T>(0);
    else if constexpr (I == 0)
        return v.x;
    else if constexpr (I == 1)
        return v.y;
    else if constexpr (I == 2)
        return v.z;
    else
        return v.w;
}

// Applies f to the arguments, component by component.
template <class V, class F, class... A> WG_MATH V each(F f, A... a)
{
    typedef scalar<V> S;
    if constexpr (traits<V>::size == 1)
        return S(f(S(a)...));
    else if constexpr (traits<V>::size == 2)
        return {S(f(S(part<0>(a))...)), S(f(S(part<1>(a))...))};
    else if constexpr (traits<V>::size == 3)
        return {S(f(S(part<0>(a))...)), S(f(S(part<1>(a))...)), S(f(S(part<2>(a))...))};
    else
        return {S(f(S(part<0>(a))...)), S(f(S(part<1>(a))...)), S(f(S(part<2>(a))...)),
                S(f(S(part<3>(a))...))};
}

} // namespace detail
} // namespace wg

// ---- Vectors: float2 to float4, int2 to int4 and uint2 to uint4 ----

// + - * / and their assignments: vector with vector, vector with number, number with vector.
#define WG_OPERATOR(OP, ASSIGN)                                                                    \
    template <class V> WG_MATH wg::detail::vector<V> operator OP(V a, V b)                         \
    {                                                                                              \
        return wg::detail::each<V>([](auto p, auto q) { return p OP q; }, a, b);                   \
    }                                                                                              \
    template <class V> WG_MATH wg::detail::vector<V> operator OP(V a, wg::detail::scalar<V> b)     \
    {                                                                                              \
        return wg::detail::each<V>([](auto p, auto q) { return p OP q; }, a, b);                   \
    }                                                                                              \
    template <class V> WG_MATH wg::detail::vector<V> operator OP(wg::detail::scalar<V> a, V b)     \
    {                                                                                              \
        return wg::detail::each<V>([](auto p, auto q) { return p OP q; }, a, b);                   \
    }                                                                                              \
    template <class V, class B> WG_MATH wg::detail::vector<V> &operator ASSIGN(V &a, B b)          \
    {                                                                                              \
        return a = a OP b;                                                                         \
    }
WG_OPERATOR(+, +=)
WG_OPERATOR(-, -=)
WG_OPERATOR(*, *=)
WG_OPERATOR(/, /=)
#undef WG_OPERATOR

template <class V> WG_MATH wg::detail::vector<V> operator-(V v)
{
    return wg::detail::each<V>([](auto a) { return -a; }, v);
}

// make_float3(1) fills every component. make_float3(v) converts another vector, dropping
// components or adding zeros. make_float3(xy, z) and make_float4(xyz, w) add one.
#define WG_MAKE(V)                                                                                 \
    template <class T> WG_MATH V make_##V(T from)                                                  \
    {                                                                                              \
        return wg::detail::each<V>([](auto a) { return a; }, from);                                \
    }
#define WG_MAKERS(S, PREFIX)                                                                       \
    WG_MAKE(PREFIX##2)                                                                             \
    WG_MAKE(PREFIX##3)                                                                             \
    WG_MAKE(PREFIX##4)                                                                             \
    template <class T> WG_MATH PREFIX##3 make_##PREFIX##3(PREFIX##2 v, T z)                        \
    {                                                                                              \
        return {v.x, v.y, (S)z};                                                                   \
    }                                                                                              \
    template <class T> WG_MATH PREFIX##4 make_##PREFIX##4(PREFIX##3 v, T w)                        \
    {                                                                                              \
        return {v.x, v.y, v.z, (S)w};                                                              \
    }
WG_MAKERS(float, float)
WG_MAKERS(int, int)
WG_MAKERS(unsigned, uint)
#undef WG_MAKE
#undef WG_MAKERS

// The maths library's functions, on each component. A second argument may be a number.
#define WG_UNARY(NAME, RESULT)                                                                     \
    template <class V> WG_MATH wg::detail::vector<V> NAME(V v)                                     \
    {                                                                                              \
        return wg::detail::each<V>([](auto a) { return RESULT; }, v);                              \
    }
#define WG_BINARY(NAME, RESULT)                                                                    \
    template <class V> WG_MATH wg::detail::vector<V> NAME(V u, V v)                                \
    {                                                                                              \
        return wg::detail::each<V>([](auto a, auto b) { return RESULT; }, u, v);                   \
    }                                                                                              \
    template <class V> WG_MATH wg::detail::vector<V> NAME(V u, wg::detail::scalar<V> v)            \
    {                                                                                              \
        return wg::detail::each<V>([](auto a, auto b) { return RESULT; }, u, v);                   \
    }
WG_UNARY(abs, a < 0 ? -a : a)
WG_UNARY(fabs, ::fabsf(a))
WG_UNARY(fabsf, ::fabsf(a))
WG_UNARY(floorf, ::floorf(a))
WG_UNARY(sqrtf, ::sqrtf(a))
WG_UNARY(expf, ::expf(a))
WG_UNARY(sinf, ::sinf(a))
WG_UNARY(cosf, ::cosf(a))
WG_BINARY(min, b < a ? b : a)
WG_BINARY(max, a < b ? b : a)
WG_BINARY(fminf, ::fminf(a, b))
WG_BINARY(fmaxf, ::fmaxf(a, b))
WG_BINARY(fmodf, ::fmodf(a, b))
WG_BINARY(powf, ::powf(a, b))
#undef WG_UNARY
#undef WG_BINARY

// The next four take numbers as well as vectors.

// The part above the whole number below: from 0 to 1, for negative numbers too.
template <class T> WG_MATH wg::detail::value<T> fracf(T v)
{
    return v - floorf(v);
}

// A NaN becomes `low`.
template <class T, class L, class H> WG_MATH wg::detail::value<T> clamp(T v, L low, H high)
{
    return wg::detail::each<T>([](auto a, auto l, auto h) { return a > l ? (a < h ? a : h) : l; },
                               v, low, high);
}

// `a` where t is 0 and `b` where t is 1.
template <class A, class B, class T>
WG_MATH auto lerp(A a, B b, T t) -> wg::detail::value<decltype(a + (b - a) * t)>
{
    return a + (b - a) * t;
}

// Eases from 0 where v is `from` to 1 where it is `to`. Either may be the larger.
template <class A, class B, class T> WG_MATH wg::detail::value<T> smoothstep(A from, B to, T v)
{
    T t = clamp(T((v - from) / (to - from)), 0, 1);
    return t * t * (3 - 2 * t);
}

template <class V> WG_MATH wg::detail::scalar<wg::detail::vector<V>> dot(V a, V b)
{
    auto sum = a.x * b.x + a.y * b.y;
    if constexpr (wg::detail::traits<V>::size > 2)
        sum += a.z * b.z;
    if constexpr (wg::detail::traits<V>::size > 3)
        sum += a.w * b.w;
    return sum;
}

template <class V, class = wg::detail::vector<V>> WG_MATH float length(V v)
{
    return sqrtf((float)dot(v, v));
}

// The zero vector gives NaNs.
template <class V> WG_MATH wg::detail::vector<V> normalize(V v)
{
    return v * rsqrtf(dot(v, v));
}

template <class V> WG_MATH wg::detail::vector<V> cross(V a, V b)
{
    static_assert(wg::detail::traits<V>::size == 3, "cross takes vectors of three components");
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// The direction of `ray` after a mirror whose normal has length 1.
template <class V> WG_MATH wg::detail::vector<V> reflect(V ray, V normal)
{
    return ray - 2 * dot(ray, normal) * normal;
}

// ---- Matrices. They act on columns: (a * b) * v applies b first ----

template <class M> WG_MATH wg::detail::column<M> operator*(const M &a, wg::detail::column<M> v)
{
    const float *m = a.m;
    if constexpr (wg::detail::traits<M>::side == 2)
        return {m[0] * v.x + m[1] * v.y, m[2] * v.x + m[3] * v.y};
    else if constexpr (wg::detail::traits<M>::side == 3)
        return {dot({m[0], m[1], m[2]}, v), dot({m[3], m[4], m[5]}, v), dot({m[6], m[7], m[8]}, v)};
    else
        return {dot({m[0], m[1], m[2], m[3]}, v), dot({m[4], m[5], m[6], m[7]}, v),
                dot({m[8], m[9], m[10], m[11]}, v), dot({m[12], m[13], m[14], m[15]}, v)};
}

template <class M> WG_MATH wg::detail::matrix<M> operator*(const M &a, const M &b)
{
    const int n = wg::detail::traits<M>::side;
    M product;
    for (int row = 0; row < n; row++)
        for (int column = 0; column < n; column++) {
            float sum = a.m[row * n] * b.m[column];
            for (int k = 1; k < n; k++)
                sum += a.m[row * n + k] * b.m[k * n + column];
            product.m[row * n + column] = sum;
        }
    return product;
}

namespace wg
{

constexpr float pi = 3.14159265358979f;

WG_MATH float radians(float degrees)
{
    return degrees * (pi / 180);
}

// wg::identity<mat3>()
template <class M> WG_MATH detail::matrix<M> identity()
{
    const int n = detail::traits<M>::side;
    M result = {};
    for (int i = 0; i < n; i++)
        result.m[i * n + i] = 1;
    return result;
}

template <class M> WG_MATH detail::matrix<M> transpose(const M &a)
{
    const int n = detail::traits<M>::side;
    M result;
    for (int i = 0; i < n * n; i++)
        result.m[i] = a.m[i % n * n + i / n];
    return result;
}

WG_MATH float determinant(const mat2 &a)
{
    return a.m[0] * a.m[3] - a.m[1] * a.m[2];
}

WG_MATH float determinant(const mat3 &a)
{
    const float *m = a.m;
    return dot(float3{m[0], m[1], m[2]}, cross(float3{m[3], m[4], m[5]}, float3{m[6], m[7], m[8]}));
}

// A matrix whose determinant is 0 has no inverse, and gives infinities or NaNs.
WG_MATH mat2 inverse(const mat2 &a)
{
    float k = 1 / determinant(a);
    return {{k * a.m[3], -k * a.m[1], -k * a.m[2], k * a.m[0]}};
}

WG_MATH mat3 inverse(const mat3 &a)
{
    const float *m = a.m;
    float3 top = {m[0], m[1], m[2]}, middle = {m[3], m[4], m[5]}, bottom = {m[6], m[7], m[8]};
    float k = 1 / determinant(a);
    float3 x = k * cross(middle, bottom), y = k * cross(bottom, top), z = k * cross(top, middle);
    return {{x.x, y.x, z.x, x.y, y.y, z.y, x.z, y.z, z.z}};
}

// Turns from x towards y, by an angle in radians.
WG_MATH mat2 rotation(float angle)
{
    float c = cosf(angle), s = sinf(angle);
    return {{c, -s, s, c}};
}

// Turns anticlockwise, seen from the tip of `axis`, which may have any length but 0.
WG_MATH mat3 rotation(float3 axis, float angle)
{
    float c = cosf(angle);
    float3 a = normalize(axis), s = a * sinf(angle), t = a * (1 - c);
    return {{t.x * a.x + c, t.x * a.y - s.z, t.x * a.z + s.y,   //
             t.y * a.x + s.z, t.y * a.y + c, t.y * a.z - s.x,   //
             t.z * a.x - s.y, t.z * a.y + s.x, t.z * a.z + c}}; //
}

// ---- Colours: red, green and blue from 0 to 1 ----

// wg::rgb(0xff8000) is orange.
WG_MATH float3 rgb(unsigned hex)
{
    return make_float3(uint3{hex >> 16 & 255, hex >> 8 & 255, hex & 255}) / 255;
}

// Hue goes once round the rainbow from 0 to 1, starting at red.
WG_MATH float3 hsv(float hue, float saturation, float value)
{
    float3 pure = clamp(fabsf(fracf(hue + float3{0, 2 / 3.f, 1 / 3.f}) * 6 - 3) - 1, 0, 1);
    return value * lerp(1.f, pure, saturation);
}

// The nearest bytes. What lies outside 0 to 1 is clamped, and a NaN is 0.
WG_MATH uchar4 to_rgba8(float4 color)
{
    uint4 bytes = make_uint4(fminf(fmaxf(color, 0), 1) * 255 + 0.5f);
    return {(unsigned char)bytes.x, (unsigned char)bytes.y, (unsigned char)bytes.z,
            (unsigned char)bytes.w};
}

WG_MATH uchar4 to_rgba8(float3 color)
{
    return to_rgba8(make_float4(color, 1));
}

WG_MATH float4 from_rgba8(uchar4 bytes)
{
    return make_float4(uint4{bytes.x, bytes.y, bytes.z, bytes.w}) / 255;
}

// Light adds up in linear units, but screens and picture files expect the sRGB curve.
WG_MATH float3 to_srgb(float3 linear)
{
    return detail::each<float3>(
        [](float c) { return c > 0.0031308f ? 1.055f * powf(c, 1 / 2.4f) - 0.055f : 12.92f * c; },
        linear);
}

WG_MATH float3 from_srgb(float3 srgb)
{
    return detail::each<float3>(
        [](float c) { return c > 0.04045f ? powf((c + 0.055f) / 1.055f, 2.4f) : c / 12.92f; },
        srgb);
}

// How bright it looks, by the weights of Rec. 709.
WG_MATH float luminance(float3 color)
{
    return dot(color, {0.2126f, 0.7152f, 0.0722f});
}

// Squeezes linear light of any strength into 0 to 1, as film does: Narkowicz's fit of ACES.
WG_MATH float3 tone_map(float3 light)
{
    float3 c = clamp(light, 0, 100);
    return fminf(c * (2.51f * c + 0.03f) / (c * (2.43f * c + 0.59f) + 0.14f), 1);
}

// Blends evenly spaced colours, each as rgb() takes it, as t goes from 0 to 1:
// wg::gradient(t, 0x000000, 0xff0000, 0xffffff).
template <class... Hex> WG_MATH float3 gradient(float t, unsigned first, Hex... rest)
{
    float3 color = rgb(first);
    float along = t * sizeof...(rest);
    ((color = lerp(color, rgb(rest), fminf(fmaxf(along, 0), 1)), along -= 1), ...);
    return color;
}

// ---- Chance: the same on every run and back end ----

// Scrambles the bits, so that neighbouring numbers give unrelated ones: Wellons's lowbias32.
WG_MATH unsigned hash(unsigned n)
{
    n = (n ^ n >> 16) * 0x7feb352du;
    n = (n ^ n >> 15) * 0x846ca68bu;
    return n ^ n >> 16;
}

WG_MATH unsigned hash(unsigned a, unsigned b)
{
    return hash(hash(a) + b * 0x9e3779b9u);
}

WG_MATH unsigned hash(unsigned a, unsigned b, unsigned c)
{
    return hash(hash(a, b) + c * 0x9e3779b9u);
}

// A stream of random numbers for one thread: `wg::rng rng = {wg::hash(x, y, frame)};`
struct rng {
    unsigned state;

    // At least 0 and less than 1.
    WG_MATH float next()
    {
        state += 0x9e3779b9u;
        return (float)(hash(state) >> 8) * (1.f / (1 << 24));
    }

    // Of length 1, with every direction as likely as any other.
    WG_MATH float3 direction()
    {
        float z = 2 * next() - 1, angle = 2 * pi * next(), ring = sqrtf(1 - z * z);
        return {ring * cosf(angle), ring * sinf(angle), z};
    }
};

namespace detail
{

// The height, `offset` away, of the slope that a lattice point's hash picks.
WG_MATH float slope(unsigned bits, float3 offset)
{
    uint3 fields = {bits & 1023, bits >> 10 & 1023, bits >> 20 & 1023};
    return dot(make_float3(fields) * (2.f / 1023) - 1, offset);
}

// Blends the slopes of the four lattice points round `cell`, in the plane that `seed` stands for.
WG_MATH float noise_plane(int2 cell, unsigned seed, float3 f, float3 blend)
{
    unsigned top = hash(seed + cell.y), bottom = hash(seed + cell.y + 1), x = cell.x;
    float a = slope(hash(top + x), f), b = slope(hash(top + x + 1), f - float3{1, 0, 0});
    float c = slope(hash(bottom + x), f - float3{0, 1, 0});
    float d = slope(hash(bottom + x + 1), f - float3{1, 1, 0});
    return lerp(lerp(a, b, blend.x), lerp(c, d, blend.x), blend.y);
}

WG_MATH float3 ease(float3 f)
{
    return f * f * f * (f * (f * 6 - 15) + 10);
}

} // namespace detail

// Smooth hills and hollows about one unit wide, mostly within -0.5 to 0.5: gradient noise.
WG_MATH float noise(float2 p)
{
    float3 f = make_float3(fracf(p), 0);
    return detail::noise_plane(make_int2(floorf(p)), 0x51ed270bu, f, detail::ease(f));
}

WG_MATH float noise(float3 p)
{
    int3 cell = make_int3(floorf(p));
    float3 f = fracf(p), blend = detail::ease(f);
    float front = detail::noise_plane(make_int2(cell), hash(cell.z), f, blend);
    float back = detail::noise_plane(make_int2(cell), hash(cell.z + 1), f - float3{0, 0, 1}, blend);
    return lerp(front, back, blend.z);
}

// Layers of noise, each twice as fine and half as strong as the last: clouds, rock, marble.
template <class V> WG_MATH float fbm(V p, int octaves)
{
    float sum = 0, strength = 1;
    for (int i = 0; i < octaves; i++) {
        sum += strength * noise(p);
        p = p * 2.02f + 17.3f; // off the lattice, or every layer would be 0 at the same points
        strength *= 0.5f;
    }
    return sum;
}

// ---- From a pixel to the world ----

// The middle of pixel (x, y), measured from the canvas's centre: y runs up from -1 to 1, and x
// has the same scale. Fractions of a pixel are welcome.
WG_MATH float2 centered(float x, float y, int width, int height)
{
    return float2{2 * x + 1 - (float)width, (float)height - 2 * y - 1} * (1 / (float)height);
}

// The normalized texture coordinates of pixel (x, y), for a picture that fills the canvas and keeps
// its shape: what does not fit is cropped, equally on both sides.
WG_MATH float2 cover(float x, float y, int width, int height, int picture_width, int picture_height)
{
    float2 canvas = make_float2(int2{width, height});
    float2 picture = make_float2(int2{picture_width, picture_height});
    float scale = fmaxf(canvas.x / picture.x, canvas.y / picture.y);
    return 0.5f + (float2{x, y} + 0.5f - 0.5f * canvas) / (picture * scale);
}

// Where a point from centered() lies in the view of a `widget=pan_zoom` param.
WG_MATH float2 pan_zoom(float3 view, float2 point)
{
    return make_float2(view) + point * view.z;
}

struct camera {
    float3 eye;
    float3 right, up, forward; // each of length 1
    float focal_length;        // in half heights of the picture

    // The direction, of length 1, in which a point from centered() looks.
    WG_MATH float3 ray(float2 point) const
    {
        return normalize(point.x * right + point.y * up + focal_length * forward);
    }

    // The reverse: x and y as centered() gives them, and z the depth, positive in front.
    WG_MATH float3 project(float3 position) const
    {
        float3 d = position - eye;
        float depth = dot(d, forward);
        return make_float3(float2{dot(d, right), dot(d, up)} * (focal_length / depth), depth);
    }
};

// The camera of a `widget=orbit` param: yaw and pitch in radians, and the distance from `target`.
// y is up. With no yaw or pitch it looks along -z; yaw moves it towards +x and pitch raises it.
WG_MATH camera orbit_camera(float3 orbit, float3 target = {0, 0, 0}, float focal_length = 2)
{
    float3 right = {cosf(orbit.x), 0, -sinf(orbit.x)};
    float3 back = {-right.z * cosf(orbit.y), sinf(orbit.y), right.x * cosf(orbit.y)};
    return {target + orbit.z * back, right, cross(back, right), -back, focal_length};
}

} // namespace wg

#undef WG_MATH
