// Texture fetches in every mode, against those of a real GPU.
#include <math.h>
#include <string.h>

#include "support/lab.h"
#include "support/recording.h"

enum { FETCHES = 24 };

// What the kernel is asked, and what it answers.
typedef union {
    struct {
        float at[3];
        int how; // the dimensions, or 0 to fetch by index; 4 more to read integers
    };
    uint32_t words[4];
} fetch;

static const char text[] = CUDA(
    template <class T> __device__ T read(cudaTextureObject_t t, float4 at, int dimensions) {
        return dimensions == 1   ? tex1D<T>(t, at.x)
               : dimensions == 2 ? tex2D<T>(t, at.x, at.y)
               : dimensions == 3 ? tex3D<T>(t, at.x, at.y, at.z)
                                 : tex1Dfetch<T>(t, (int)at.x);
    } __global__ void k(float4 *fetches, cudaTextureObject_t t) {
        float4 at = fetches[threadIdx.x];
        int how = __float_as_int(at.w);
        if (how & 4)
            ((int4 *)fetches)[threadIdx.x] = read<int4>(t, at, how & 3);
        else
            fetches[threadIdx.x] = read<float4>(t, at, how);
    });

typedef struct {
    test_lab lab;
    test_recording recording;
    wg_array layout;
    int dimensions;
    unsigned char *texels; // in device memory
} bench;

static double random_share(uint32_t *seed)
{
    return test_random(seed) / 0x1p32;
}

static unsigned char *make_texels(bench *b)
{
    wg_array host = b->layout;
    wg_error error;
    REQUIRE_OK(wg_array_alloc(&host, &error), error);
    uint32_t seed = 1;
    size_t bytes = wg_array_bytes(&host), size = wg_scalar_size(host.scalar);
    for (unsigned char *at = host.data; at < (unsigned char *)host.data + bytes; at += size) {
        uint32_t bits = test_random(&seed);
        memcpy(at, &bits, size);
        if (wg_scalar_is_float(host.scalar))
            wg_scalar_store(host.scalar, at, (bits % 2048) / 1024.0 - 1);
    }
    unsigned char *texels = wg_device_alloc(b->lab.device, bytes, &error);
    REQUIRE_OK(texels && wg_stream_upload(b->lab.stream, texels, host.data, bytes, &error), error);
    free(host.data);
    return texels;
}

// Some anywhere, some inside, and some on the edges and centres of texels.
static float coordinate(int number, int size, bool texel_coords, uint32_t *seed)
{
    double x = (number % 3 == 0 ? random_share(seed) * 5 - 2 : random_share(seed)) * size;
    if (number % 3 == 2)
        x = floor((random_share(seed) * 1.5 - 0.25) * size * 2) / 2;
    return (float)(texel_coords ? x : x / size);
}

static const char *name_of(const bench *b, const wg_sampler *s)
{
    return wg_arena_printf(&test_arena, "%s x%d %dD %s address=%d%s%s%s",
                           wg_scalar_name(b->layout.scalar), b->layout.channels, b->dimensions,
                           s->filter == WG_FILTER_POINT ? "point" : "linear", (int)s->address[0],
                           s->texel_coords ? " texel" : "", s->read_element ? " element" : "",
                           s->linear_memory ? " pitched" : "");
}

static void check_sampler(bench *b, const wg_sampler *sampler)
{
    wg_error *error = &b->lab.error;
    wg_texture *texture =
        wg_texture_create(b->lab.device, &b->layout, b->dimensions, sampler, error);
    REQUIRE_OK(texture && wg_texture_fill(texture, b->texels, b->lab.stream, error), *error);
    bool by_index = sampler->linear_memory && b->dimensions == 1;
    const int size[3] = {b->layout.width, b->layout.height, b->layout.depth};
    fetch fetches[FETCHES];
    uint32_t seed = (uint32_t)b->layout.scalar, words[FETCHES * 4], count = 0;
    for (int i = 0; i < FETCHES; i++) {
        fetches[i].how = (by_index ? 0 : b->dimensions) + (sampler->read_element ? 4 : 0);
        for (int axis = 0; axis < 3; axis++)
            fetches[i].at[axis] = coordinate(i, size[axis], sampler->texel_coords, &seed);
    }
    test_trial trial = {
        .block = {FETCHES}, .data = fetches, sizeof fetches, wg_texture_handle(texture)};
    REQUIRE_OK(test_lab_run(&b->lab, &trial), *error);
    wg_texture_destroy(texture);
    for (int i = 0; i < FETCHES; i++)
        for (int channel = 0; channel < b->layout.channels; channel++)
            words[count++] = fetches[i].words[channel];
    test_recording_check(&b->recording, name_of(b, sampler), words, count,
                         sampler->filter == WG_FILTER_POINT ? 0 : 1 / 255.0);
}

// Every sampler that the hardware takes as it is.
static void check_samplers(bench *b)
{
    for (int mode = 0; mode < 64; mode++) {
        wg_address address = (wg_address)(mode & 3);
        wg_sampler sampler = {.filter = mode & 4 ? WG_FILTER_POINT : WG_FILTER_LINEAR,
                              .address = {address, address, address},
                              .texel_coords = mode & 8,
                              .read_element = mode & 16,
                              .linear_memory = mode & 32};
        wg_sampler settled = sampler;
        if (!(sampler.read_element && wg_scalar_is_float(b->layout.scalar)) &&
            wg_sampler_settle(&settled, &b->layout, b->dimensions, NULL, &b->lab.error) &&
            strcmp(name_of(b, &settled), name_of(b, &sampler)) == 0)
            check_sampler(b, &sampler);
    }
}

TEST(fetches_are_those_of_a_gpu)
{
    static const wg_array texels[] = {
        {.scalar = WG_UINT8, .channels = 4},   {.scalar = WG_INT8, .channels = 2},
        {.scalar = WG_UINT16, .channels = 1},  {.scalar = WG_INT16, .channels = 1},
        {.scalar = WG_FLOAT16, .channels = 1}, {.scalar = WG_FLOAT32, .channels = 1},
        {.scalar = WG_FLOAT32, .channels = 4}, {.scalar = WG_INT32, .channels = 1}};
    static const int sizes[3][3] = {{37, 1, 1}, {7, 4, 1}, {5, 3, 6}};
    bench b;
    test_lab_open(&b.lab);
    test_recording_open(&b.recording, "textures.bin");
    REQUIRE_OK(test_lab_compile(&b.lab, text, TEST_PLAIN, NULL), b.lab.error);
    for (int i = 0; i < WG_COUNT(texels) * 3; i++) {
        b.layout = texels[i / 3];
        b.dimensions = i % 3 + 1;
        b.layout.width = sizes[i % 3][0];
        b.layout.height = sizes[i % 3][1];
        b.layout.depth = sizes[i % 3][2];
        b.texels = make_texels(&b);
        check_samplers(&b);
        wg_device_release(b.lab.device, b.texels);
    }
    test_lab_close(&b.lab);
    test_recording_close(&b.recording);
}

TEST_MAIN(cmocka_unit_test(fetches_are_those_of_a_gpu))
