// What the benchmarks of the tuned kernels share: frames, timing, comparing and the verdict.
// A CUDA or NPP call that fails throws std::runtime_error.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <nppdefs.h>

constexpr int WIDTH = 3840, HEIGHT = 2160;
constexpr size_t PIXELS = size_t{WIDTH} * HEIGHT;
// Timed launches take turns among this many sets of frames, which together overflow the L2 cache.
constexpr int SETS = 4;

void require(cudaError_t status);
void require(NppStatus status);
NppStreamContext npp_context();

using Pixels = std::vector<uchar4>;

// White noise: the hardest picture to filter accurately, and one that no cache can compress.
Pixels noise_pixels(size_t count, unsigned seed);

// Pixels in device memory.
class Frame
{
  public:
    explicit Frame(const Pixels &pixels);
    uchar4 *data() const { return memory.get(); }
    Npp8u *bytes() const { return &memory->x; }
    Pixels download() const;

  private:
    std::unique_ptr<uchar4, cudaError_t (*)(void *)> memory{nullptr, cudaFree};
    size_t count;
};

// Queues work that reads input number `set` and fills `out`.
using Launch = std::function<void(int set, const Frame &out)>;

struct Result {
    double microseconds; // the median
    Pixels pixels;       // made from set 0, over noise, so that a pixel left unwritten shows
};

Result measure(const Launch &launch);

// The grid that covers width x height threads.
dim3 grid_for(int width, int height, dim3 block);

int difference(uchar4 a, uchar4 b); // in the channel that differs most
int largest_difference(const Pixels &a, const Pixels &b);

// What this device was measured to do at best.
struct Limits {
    double copy_microseconds; // for one frame
    double fmas_per_microsecond;
};

Limits measure_limits();

// Prints the table, and remembers whether all that it was told holds.
class Report
{
  public:
    void time(const std::string &what, double microseconds);
    // `floor` is the time that the named limit allows.
    void time(const std::string &what, double microseconds, double floor, const char *limit);
    void at_least(const std::string &what, double value, double target);
    void at_most(const std::string &what, double value, double target);
    bool passed() const { return failures == 0; }

  private:
    void judge(const std::string &what, double value, const char *relation, double target, bool ok);
    int failures = 0;
};

void bench_warp(const Limits &limits, Report &report);
void bench_blur(const Limits &limits, Report &report);
void bench_mandelbrot(const Limits &limits, Report &report);
