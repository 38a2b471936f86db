// What device code takes from headers that are not read. A scene gets only the declarations that it
// names, and none whose name it declares itself. This text is not preprocessed.

typedef unsigned char uchar;
typedef unsigned char GLubyte;
typedef unsigned short GLushort;
typedef unsigned GLuint;
typedef unsigned GLenum;
typedef int GLint;
typedef int GLsizei;
typedef float GLfloat;
typedef double GLdouble;
typedef float cufftReal;
typedef float2 cufftComplex;
typedef double2 cufftDoubleComplex;

// `std::NAME` becomes wg_std_NAME where that is declared here, and `::NAME` otherwise.

template <class T> __device__ constexpr T wg_std_min(T a, T b)
{
    return b < a ? b : a;
}
template <class T> __device__ constexpr T wg_std_max(T a, T b)
{
    return a < b ? b : a;
}
template <class T> __device__ constexpr T wg_std_clamp(T v, T low, T high)
{
    return v < low ? low : high < v ? high : v;
}
template <class T> __device__ void wg_std_swap(T &a, T &b)
{
    T old = a;
    a = b;
    b = old;
}
template <class T> __device__ constexpr T &&wg_std_move(T &value)
{
    return static_cast<T &&>(value);
}

template <class A, class B> struct wg_std_pair {
    A first;
    B second;
};
template <class A, class B> __device__ constexpr wg_std_pair<A, B> wg_std_make_pair(A a, B b)
{
    return {a, b};
}

template <class T, size_t N> struct wg_std_array {
    T elements[N];
    __device__ constexpr T &operator[](size_t i) { return elements[i]; }
    __device__ constexpr const T &operator[](size_t i) const { return elements[i]; }
    __device__ constexpr size_t size() const { return N; }
    __device__ constexpr T *data() { return elements; }
    __device__ constexpr T *begin() { return elements; }
    __device__ constexpr T *end() { return elements + N; }
    __device__ constexpr const T *begin() const { return elements; }
    __device__ constexpr const T *end() const { return elements + N; }
};

template <class A, class B> struct wg_std_is_same {
    static constexpr bool value = false;
};
template <class A> struct wg_std_is_same<A, A> {
    static constexpr bool value = true;
};
template <class A, class B> constexpr bool wg_std_is_same_v = wg_std_is_same<A, B>::value;
template <bool Holds, class T = void> struct wg_std_enable_if {
};
template <class T> struct wg_std_enable_if<true, T> {
    typedef T type;
};
template <bool Holds, class T = void>
using wg_std_enable_if_t = typename wg_std_enable_if<Holds, T>::type;

template <class T> struct wg_std_numeric_limits {
    __device__ static constexpr T max()
    {
        return T(-1) > T(0) ? T(-1) : T((1ull << (8 * sizeof(T) - 1)) - 1);
    }
    __device__ static constexpr T min() { return T(-1) > T(0) ? T(0) : T(-max() - 1); }
    __device__ static constexpr T lowest() { return min(); }
};
template <> struct wg_std_numeric_limits<float> {
    __device__ static constexpr float max() { return 0x1.fffffep127f; }
    __device__ static constexpr float min() { return 0x1p-126f; }
    __device__ static constexpr float lowest() { return -max(); }
    __device__ static constexpr float epsilon() { return 0x1p-23f; }
    __device__ static constexpr float infinity() { return __builtin_bit_cast(float, 0xffu << 23); }
    __device__ static float quiet_NaN() { return __int_as_float(0x7fc00000); }
};
template <> struct wg_std_numeric_limits<double> {
    __device__ static constexpr double max() { return 0x1.fffffffffffffp1023; }
    __device__ static constexpr double min() { return 0x1p-1022; }
    __device__ static constexpr double lowest() { return -max(); }
    __device__ static constexpr double epsilon() { return 0x1p-52; }
    __device__ static constexpr double infinity()
    {
        return __builtin_bit_cast(double, 0x7ffull << 52);
    }
    __device__ static double quiet_NaN() { return __int_as_float(0x7fc00000); }
};

// The texture references that CUDA 12 removed. `Mode` is 1 where integers are read as floats.

template <class T, int Dimensions = 1, int Mode = 0> struct wg_texture {
    cudaTextureObject_t object;
};

template <class T, int Mode, int Channels> struct wg_texel_of {
    typedef T type;
};
template <class T> struct wg_texel_of<T, 1, 1> {
    typedef float type;
};
template <class T> struct wg_texel_of<T, 1, 2> {
    typedef float2 type;
};
template <class T> struct wg_texel_of<T, 1, 4> {
    typedef float4 type;
};
template <class T, class = void> struct wg_channels {
    enum { count = 1 };
};
template <class T> struct wg_channels<T, decltype(void(T().x))> {
    enum { count = sizeof(T) / sizeof(T().x) };
};
template <class T, int Mode>
using wg_texel = typename wg_texel_of<T, Mode, wg_channels<T>::count>::type;

template <class T, int Mode>
__device__ wg_texel<T, Mode> tex1Dfetch(wg_texture<T, 1, Mode> from, int x)
{
    return tex1Dfetch<wg_texel<T, Mode>>(from.object, x);
}
template <class T, int Mode>
__device__ wg_texel<T, Mode> tex1D(wg_texture<T, 1, Mode> from, float x)
{
    return tex1D<wg_texel<T, Mode>>(from.object, x);
}
template <class T, int Mode>
__device__ wg_texel<T, Mode> tex2D(wg_texture<T, 2, Mode> from, float x, float y)
{
    return tex2D<wg_texel<T, Mode>>(from.object, x, y);
}
template <class T, int Mode>
__device__ wg_texel<T, Mode> tex3D(wg_texture<T, 3, Mode> from, float x, float y, float z)
{
    return tex3D<wg_texel<T, Mode>>(from.object, x, y, z);
}
