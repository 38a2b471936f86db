// Texture fetches. The worker does the sampling.
#pragma once
#pragma GCC system_header

typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;

enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };
enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };
enum cudaTextureAddressMode {
    cudaAddressModeWrap,
    cudaAddressModeClamp,
    cudaAddressModeMirror,
    cudaAddressModeBorder
};
#define cudaTextureType1D 1
#define cudaTextureType2D 2
#define cudaTextureType3D 3

// As on a GPU, a fetch gives four 32-bit words, and the caller's type says how to read them.
template <class T> T wg_channel(const wg_cpu_texel &texel, int i)
{
    return T(0.5) != 0 ? T(texel.real[i]) : T(texel.integer[i]);
}

template <class T> T wg_texel_as(const wg_cpu_texel &texel)
{
    if constexpr (__is_class(T)) {
        using Channel = decltype(T::x);
        constexpr int count = sizeof(T) / sizeof(Channel);
        static_assert(count != 3, "a texture has 1, 2 or 4 channels");
        T result;
        result.x = wg_channel<Channel>(texel, 0);
        if constexpr (count > 1)
            result.y = wg_channel<Channel>(texel, 1);
        if constexpr (count > 3)
            result.z = wg_channel<Channel>(texel, 2), result.w = wg_channel<Channel>(texel, 3);
        return result;
    } else {
        return wg_channel<T>(texel, 0);
    }
}

template <class T> T tex1Dfetch(cudaTextureObject_t texture, int index)
{
    return wg_texel_as<T>(wg_cpu_fetch(texture, index));
}

template <class T> T tex3D(cudaTextureObject_t texture, float x, float y, float z)
{
    return wg_texel_as<T>(wg_cpu_sample(texture, x, y, z));
}

template <class T> T tex2D(cudaTextureObject_t texture, float x, float y)
{
    return tex3D<T>(texture, x, y, 0);
}
template <class T> T tex1D(cudaTextureObject_t texture, float x)
{
    return tex3D<T>(texture, x, 0, 0);
}

// A scene's textures have one level.
template <class T> T tex1DLod(cudaTextureObject_t texture, float x, float)
{
    return tex1D<T>(texture, x);
}
template <class T> T tex2DLod(cudaTextureObject_t texture, float x, float y, float)
{
    return tex2D<T>(texture, x, y);
}
template <class T> T tex3DLod(cudaTextureObject_t texture, float x, float y, float z, float)
{
    return tex3D<T>(texture, x, y, z);
}

#define WG_INTO_POINTER(name)                                                                      \
    template <class T, class... A> void name(T *result, cudaTextureObject_t texture, A... at)      \
    {                                                                                              \
        *result = name<T>(texture, at...);                                                         \
    }
WG_INTO_POINTER(tex1Dfetch)
WG_INTO_POINTER(tex1D)
WG_INTO_POINTER(tex2D)
WG_INTO_POINTER(tex3D)
