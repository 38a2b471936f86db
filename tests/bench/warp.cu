// The image warp, beside nppiWarpAffine and nppiWarpPerspective.
#include <algorithm>
#include <cmath>
#include <cstdio>

#include <nppi_geometry_transforms.h>

#include "bench.cuh"
#include "gallery/warp.cu"

namespace
{

// A frame as the scene's texture: a CUDA array, with the modes of its `texture` line.
struct Texture {
    cudaArray_t array = nullptr;
    cudaTextureObject_t object = 0;

    Texture() = default;
    Texture(const Texture &) = delete;
    ~Texture()
    {
        cudaDestroyTextureObject(object);
        cudaFreeArray(array);
    }

    void fill(const Frame &frame)
    {
        cudaChannelFormatDesc format = cudaCreateChannelDesc<uchar4>();
        require(cudaMallocArray(&array, &format, WIDTH, HEIGHT));
        require(cudaMemcpy2DToArray(array, 0, 0, frame.data(), 4 * WIDTH, 4 * WIDTH, HEIGHT,
                                    cudaMemcpyDeviceToDevice));
        cudaResourceDesc resource = {};
        resource.res.array.array = array;
        cudaTextureDesc modes = {};
        modes.addressMode[0] = modes.addressMode[1] = cudaAddressModeBorder;
        modes.filterMode = cudaFilterModeLinear;
        modes.readMode = cudaReadModeNormalizedFloat;
        modes.normalizedCoords = 1;
        require(cudaCreateTextureObject(&object, &resource, &modes, nullptr));
    }
};

struct Inputs {
    std::vector<Frame> frames;
    Texture textures[SETS];
};

struct Shape {
    const char *name;
    mat3 matrix;
    bool affine;
};

// Both keep the photo at about its own size and mostly in view, so nearly all of it is read.
const Shape shapes[] = {
    {"affine", {{0.9848f, -0.1736f, 0, 0.1736f, 0.9848f, 0, 0, 0, 1}}, true},
    {"perspective", {{1.02f, -0.09f, 0, 0.09f, 1.02f, 0, 0.04f, 0.06f, 1}}, false},
};

// The scene's matrix as NPP wants it: from a source pixel's index to a target pixel's.
void to_pixel_matrix(const mat3 &matrix, double out[3][3])
{
    const double half = HEIGHT / 2.0, x0 = (WIDTH - 1) / 2.0, y0 = (HEIGHT - 1) / 2.0;
    const double from[3][3] = {{1 / half, 0, -x0 / half}, {0, -1 / half, y0 / half}, {0, 0, 1}};
    const double to[3][3] = {{half, 0, x0}, {0, -half, y0}, {0, 0, 1}};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            out[row][column] = 0;
            for (int i = 0; i < 9; i++)
                out[row][column] += to[row][i / 3] * matrix.m[i] * from[i % 3][column];
        }
}

// The source position that `m` takes to (x, y), by Cramer's rule.
double2 solve(const double m[3][3], int x, int y)
{
    double a = m[0][0] - x * m[2][0], b = m[0][1] - x * m[2][1], e = x * m[2][2] - m[0][2];
    double c = m[1][0] - y * m[2][0], d = m[1][1] - y * m[2][1], f = y * m[2][2] - m[1][2];
    return {(e * d - b * f) / (a * d - b * c), (a * f - e * c) / (a * d - b * c)};
}

// The tent, or Keys's cubic with a = -1/2.
double weight(int filter, double distance)
{
    double d = std::fabs(distance);
    if (filter == LINEAR)
        return std::max(1 - d, 0.0);
    return d < 1 ? (1.5 * d - 2.5) * d * d + 1 : d < 2 ? ((2.5 - 0.5 * d) * d - 4) * d + 2 : 0;
}

uchar4 reference_pixel(const Pixels &source, double2 at, int filter)
{
    double sum[4] = {};
    for (int y = (int)at.y - 1; y <= (int)at.y + 2; y++)
        for (int x = (int)at.x - 1; x <= (int)at.x + 2; x++) {
            uchar4 p = source[y * WIDTH + x];
            const unsigned char channels[4] = {p.x, p.y, p.z, p.w};
            for (int c = 0; c < 4; c++)
                sum[c] += weight(filter, x - at.x) * weight(filter, y - at.y) * channels[c];
        }
    auto byte = [&](int c) { return std::lround(std::clamp(sum[c], 0.0, 255.0)); };
    return make_uchar4(byte(0), byte(1), byte(2), byte(3));
}

// Against arithmetic in doubles, on a sample of the pixels that lie clear of the photo's edge.
int largest_error(const Pixels &result, const Pixels &source, const double m[3][3], int filter)
{
    int largest = 0;
    for (size_t i = 0; i < PIXELS; i += 41) {
        double2 at = solve(m, i % WIDTH, i / WIDTH);
        if (at.x > 2 && at.y > 2 && at.x < WIDTH - 3 && at.y < HEIGHT - 3)
            largest = std::max(largest, difference(result[i], reference_pixel(source, at, filter)));
    }
    return largest;
}

int count_apart(const Pixels &a, const Pixels &b)
{
    int count = 0;
    for (size_t i = 0; i < a.size(); i++)
        count += difference(a[i], b[i]) > 1;
    return count;
}

Result run_npp(const Inputs &inputs, const Shape &shape, const double m[3][3], int filter)
{
    const NppStreamContext context = npp_context();
    const NppiRect all = {0, 0, WIDTH, HEIGHT};
    auto warp = shape.affine ? nppiWarpAffine_8u_C4R_Ctx : nppiWarpPerspective_8u_C4R_Ctx;
    return measure([&](int set, const Frame &out) {
        require(warp(inputs.frames[set].bytes(), {WIDTH, HEIGHT}, 4 * WIDTH, all, out.bytes(),
                     4 * WIDTH, all, m, filter == LINEAR ? NPPI_INTER_LINEAR : NPPI_INTER_CUBIC,
                     context));
    });
}

template <int FILTER>
void compare(const Inputs &inputs, const Shape &shape, const Limits &limits, Report &report)
{
    std::printf("\nWarp, %s, %s\n", FILTER == LINEAR ? "bilinear" : "bicubic", shape.name);
    double m[3][3];
    to_pixel_matrix(shape.matrix, m);
    const dim3 block = {16, 16}, tuned_block = {16, 8};
    Result npp = run_npp(inputs, shape, m, FILTER);
    Result plain = measure([&](int set, const Frame &out) {
        warp_plain<<<grid_for(WIDTH, HEIGHT, block), block>>>(out.data(), WIDTH, HEIGHT,
                                                              inputs.textures[set].object, WIDTH,
                                                              HEIGHT, shape.matrix, 0, 1, FILTER);
    });
    Result tuned = measure([&](int set, const Frame &out) {
        warp_tuned<FILTER>
            <<<grid_for(WIDTH, (HEIGHT + ROWS - 1) / ROWS, tuned_block), tuned_block>>>(
                reinterpret_cast<unsigned *>(out.data()), WIDTH, HEIGHT,
                inputs.textures[set].object, WIDTH, HEIGHT, shape.matrix, 0, 1);
    });

    Pixels source = inputs.frames[0].download();
    report.time("NPP", npp.microseconds);
    report.time("plain", plain.microseconds);
    report.time("tuned", tuned.microseconds, limits.copy_microseconds, "memory");
    report.at_least("NPP's time over tuned", npp.microseconds / tuned.microseconds,
                    FILTER == LINEAR ? 2.5 : 1.5);
    if (FILTER == LINEAR) {
        report.at_most("tuned's time over a copy", tuned.microseconds / limits.copy_microseconds,
                       1.3);
        // This shows that NPP was given the same job. Its cubic is another curve than ours.
        report.at_most("NPP against doubles, in 255ths",
                       largest_error(npp.pixels, source, m, FILTER), 1);
    }
    // The texture unit rounds its weights to 8 bits, which on white noise can cost a second step.
    report.at_most("tuned against plain, in 255ths", largest_difference(tuned.pixels, plain.pixels),
                   FILTER == LINEAR ? 1 : 2);
    report.at_most("pixels in a million that are over 1/255 from plain",
                   1e6 * count_apart(tuned.pixels, plain.pixels) / PIXELS, 20);
    report.at_most("tuned against doubles, in 255ths",
                   largest_error(tuned.pixels, source, m, FILTER), 2);
}

} // namespace

void bench_warp(const Limits &limits, Report &report)
{
    Inputs inputs;
    for (int set = 0; set < SETS; set++)
        inputs.textures[set].fill(inputs.frames.emplace_back(noise_pixels(PIXELS, set)));
    for (const Shape &shape : shapes) {
        compare<LINEAR>(inputs, shape, limits, report);
        compare<BICUBIC>(inputs, shape, limits, report);
    }
}
