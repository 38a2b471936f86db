// The disc blur, beside nppiFilter with the same mask.
#include <cstdio>

#include <nppi_filtering_functions.h>

#include "bench.cuh"
#include "gallery/blur.cu"

constexpr int SIDE = 2 * RADIUS + 1;
constexpr int IMAGE_WIDTH = WIDTH + 2 * RADIUS, IMAGE_HEIGHT = HEIGHT + 2 * RADIUS;

static Result run_npp(const std::vector<Frame> &images)
{
    Pixels ones(SIDE * SIDE); // as 32-bit integers, low byte first
    int area = 0;
    for (int dy = -RADIUS; dy <= RADIUS; dy++)
        for (int dx = -RADIUS; dx <= RADIUS; dx++)
            area += ones[(dy + RADIUS) * SIDE + dx + RADIUS].x =
                dx * dx + dy * dy <= RADIUS * RADIUS;
    const Frame mask(ones);
    const NppStreamContext context = npp_context();
    return measure([&](int set, const Frame &out) {
        require(nppiFilter_8u_C4R_Ctx(images[set].bytes() + 4 * (RADIUS * IMAGE_WIDTH + RADIUS),
                                      4 * IMAGE_WIDTH, out.bytes(), 4 * WIDTH, {WIDTH, HEIGHT},
                                      reinterpret_cast<const Npp32s *>(mask.data()), {SIDE, SIDE},
                                      {RADIUS, RADIUS}, area, context));
    });
}

void bench_blur(const Limits &limits, Report &report)
{
    std::printf("\nDisc blur, radius %d\n", RADIUS);
    std::vector<Frame> images;
    for (int set = 0; set < SETS; set++)
        images.emplace_back(noise_pixels(size_t{IMAGE_WIDTH} * IMAGE_HEIGHT, set));

    Result npp = run_npp(images);
    Result plain = measure([&](int set, const Frame &out) {
        const dim3 block = {16, 16};
        blur_plain<<<grid_for(WIDTH, HEIGHT, block), block>>>(out.data(), WIDTH, HEIGHT,
                                                              images[set].data(), IMAGE_WIDTH);
    });
    Result tuned = measure([&](int set, const Frame &out) {
        blur_tuned<<<grid_for(WIDTH, HEIGHT, {COLUMNS, STRIP}), COLUMNS>>>(
            out.data(), WIDTH, HEIGHT, reinterpret_cast<const unsigned *>(images[set].data()),
            IMAGE_WIDTH);
    });

    report.time("NPP", npp.microseconds);
    report.time("plain", plain.microseconds);
    report.time("tuned", tuned.microseconds, limits.copy_microseconds, "memory");
    report.at_least("NPP's time over tuned", npp.microseconds / tuned.microseconds, 10);
    report.at_most("tuned against plain, in 255ths", largest_difference(tuned.pixels, plain.pixels),
                   0);
    report.at_most("tuned against NPP, in 255ths", largest_difference(tuned.pixels, npp.pixels), 1);
}
