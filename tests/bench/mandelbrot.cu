// The Mandelbrot set, tuned against plain.
#include <cstdio>

#include "bench.cuh"
#include "gallery/mandelbrot.cu"

constexpr int ITERATIONS = 512;
constexpr int OPERATIONS_PER_STEP = 4; // three fused multiply-adds and an addition

// The steps that cannot be avoided: those of every point outside the cardioid and the bulb.
__global__ void count_steps(unsigned *steps, double3 view)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
    float2 p = wg::pan_zoom(make_float3(view.x, view.y, view.z), wg::centered(x, y, WIDTH, HEIGHT));
    Complex c = {p.x, p.y};
    steps[y * WIDTH + x] = in_cardioid_or_bulb(c) ? 0 : follow({c, 0}, c, ITERATIONS).steps;
}

static double total_steps(double3 view)
{
    const Frame counts{Pixels(PIXELS)};
    count_steps<<<grid_for(WIDTH, HEIGHT, 256), 256>>>(reinterpret_cast<unsigned *>(counts.data()),
                                                       view);
    double total = 0;
    for (uchar4 count : counts.download())
        total += count.x + 256 * count.y;
    return total;
}

template <int METHOD> static Result run(double3 view)
{
    return measure([&](int, const Frame &out) {
        const dim3 block = {16, 16};
        mandelbrot<METHOD><<<grid_for(WIDTH, HEIGHT, block), block>>>(out.data(), WIDTH, HEIGHT,
                                                                      view, ITERATIONS, 1, 1, 0);
    });
}

static void compare(const char *name, double3 view, double target, const Limits &limits,
                    Report &report)
{
    std::printf("\nMandelbrot, %d iterations, %s\n", ITERATIONS, name);
    Result plain = run<PLAIN>(view), tuned = run<TUNED>(view);
    size_t same = 0;
    for (size_t i = 0; i < PIXELS; i++)
        same += difference(plain.pixels[i], tuned.pixels[i]) == 0;

    report.time("plain", plain.microseconds);
    report.time("tuned", tuned.microseconds,
                total_steps(view) * OPERATIONS_PER_STEP / limits.fmas_per_microsecond,
                "arithmetic");
    report.at_least("plain's time over tuned", plain.microseconds / tuned.microseconds, target);
    report.at_least("pixels that are the same, in percent", 100.0 * same / PIXELS, 99.9);
}

void bench_mandelbrot(const Limits &limits, Report &report)
{
    compare("home view", {-0.65, 0, 1.2}, 3, limits, report);
    compare("the boundary (preset seahorses)", {-0.7436, 0.1318, 0.004}, 1.4, limits, report);
}
