// Times the gallery's tuned kernels at 4K, beside their plain versions, NPP and the device's
// limits. Exit status: 0 when every output is right and every target holds, 1 when not, 3 on a CUDA
// error.
#include <cstdio>
#include <stdexcept>

#include "bench.cuh"

int main()
{
    try {
        cudaDeviceProp device;
        require(cudaGetDeviceProperties(&device, 0));
        Limits limits = measure_limits();
        std::printf("%s, %dx%d RGBA8\n", device.name, WIDTH, HEIGHT);
        std::printf("Limits, as measured: a frame is copied in %.1f us; %.1f TFLOP/s in float\n",
                    limits.copy_microseconds, 2e-6 * limits.fmas_per_microsecond);

        Report report;
        bench_warp(limits, report);
        bench_blur(limits, report);
        bench_mandelbrot(limits, report);
        return report.passed() ? 0 : 1;
    } catch (const std::runtime_error &error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 3;
    }
}
