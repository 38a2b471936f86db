#include "bench.cuh"

#include <algorithm>
#include <cstdio>
#include <random>
#include <stdexcept>

void require(cudaError_t status)
{
    if (status != cudaSuccess)
        throw std::runtime_error(cudaGetErrorString(status));
}

void require(NppStatus status)
{
    if (status != NPP_SUCCESS)
        throw std::runtime_error("NPP returned status " + std::to_string(status));
}

NppStreamContext npp_context()
{
    cudaDeviceProp device;
    require(cudaGetDeviceProperties(&device, 0));
    NppStreamContext context = {};
    context.nMultiProcessorCount = device.multiProcessorCount;
    context.nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor;
    context.nMaxThreadsPerBlock = device.maxThreadsPerBlock;
    context.nSharedMemPerBlock = device.sharedMemPerBlock;
    context.nCudaDevAttrComputeCapabilityMajor = device.major;
    context.nCudaDevAttrComputeCapabilityMinor = device.minor;
    return context;
}

Pixels noise_pixels(size_t count, unsigned seed)
{
    std::mt19937 random(seed);
    Pixels pixels(count);
    for (uchar4 &pixel : pixels) {
        unsigned bits = random();
        pixel = make_uchar4(bits, bits >> 8, bits >> 16, bits >> 24);
    }
    return pixels;
}

Frame::Frame(const Pixels &pixels) : count(pixels.size())
{
    uchar4 *pointer;
    require(cudaMalloc(&pointer, count * sizeof(uchar4)));
    memory.reset(pointer);
    require(cudaMemcpy(pointer, pixels.data(), count * sizeof(uchar4), cudaMemcpyHostToDevice));
}

Pixels Frame::download() const
{
    Pixels pixels(count);
    require(cudaMemcpy(pixels.data(), data(), count * sizeof(uchar4), cudaMemcpyDeviceToHost));
    return pixels;
}

// One round of launches, back to back between two events. Gives the time of one.
static double time_round(const Launch &launch, const std::vector<Frame> &outputs)
{
    const int launches = 5 * SETS;
    cudaEvent_t start, stop;
    require(cudaEventCreate(&start));
    require(cudaEventCreate(&stop));
    require(cudaEventRecord(start));
    for (int i = 0; i < launches; i++)
        launch(i % SETS, outputs[i % SETS]);
    require(cudaGetLastError());
    require(cudaEventRecord(stop));
    require(cudaEventSynchronize(stop));
    float milliseconds;
    require(cudaEventElapsedTime(&milliseconds, start, stop));
    require(cudaEventDestroy(start));
    require(cudaEventDestroy(stop));
    return 1000.0 * milliseconds / launches;
}

Result measure(const Launch &launch)
{
    static const Pixels poison = noise_pixels(PIXELS, 999);
    std::vector<Frame> outputs;
    for (int set = 0; set < SETS; set++)
        outputs.emplace_back(poison);

    time_round(launch, outputs); // loads the code and wakes the clocks
    std::vector<double> times(9);
    for (double &time : times)
        time = time_round(launch, outputs);
    std::sort(times.begin(), times.end());
    return {times[times.size() / 2], outputs[0].download()};
}

dim3 grid_for(int width, int height, dim3 block)
{
    return {(width + block.x - 1) / block.x, (height + block.y - 1) / block.y};
}

int difference(uchar4 a, uchar4 b)
{
    return std::max({abs(a.x - b.x), abs(a.y - b.y), abs(a.z - b.z), abs(a.w - b.w)});
}

int largest_difference(const Pixels &a, const Pixels &b)
{
    int largest = 0;
    for (size_t i = 0; i < a.size(); i++)
        largest = std::max(largest, difference(a[i], b[i]));
    return largest;
}

constexpr int CHAINS = 8, CHAIN_LENGTH = 256;

// Nothing but fused multiply-adds, in enough separate chains to keep every unit busy.
__global__ void multiply_add(float *out, float factor)
{
    float sum = 0, chains[CHAINS];
    for (int k = 0; k < CHAINS; k++)
        chains[k] = threadIdx.x + k;
#pragma unroll
    for (int i = 0; i < CHAIN_LENGTH; i++)
        for (float &chain : chains)
            chain = fmaf(chain, factor, 1);
    for (float chain : chains)
        sum += chain;
    out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

Limits measure_limits()
{
    std::vector<Frame> inputs;
    for (int set = 0; set < SETS; set++)
        inputs.emplace_back(noise_pixels(PIXELS, set));
    Result copy = measure([&](int set, const Frame &out) {
        require(cudaMemcpyAsync(out.data(), inputs[set].data(), PIXELS * sizeof(uchar4),
                                cudaMemcpyDeviceToDevice));
    });
    Result arithmetic = measure([](int, const Frame &out) {
        multiply_add<<<PIXELS / 256, 256>>>(reinterpret_cast<float *>(out.data()), 0.5f);
    });
    return {copy.microseconds, double{PIXELS} * CHAINS * CHAIN_LENGTH / arithmetic.microseconds};
}

void Report::time(const std::string &what, double microseconds)
{
    std::printf("  %-52s %8.1f us\n", what.c_str(), microseconds);
}

void Report::time(const std::string &what, double microseconds, double floor, const char *limit)
{
    std::printf("  %-52s %8.1f us   %.2fx the %s limit of %.1f us\n", what.c_str(), microseconds,
                microseconds / floor, limit, floor);
}

void Report::at_least(const std::string &what, double value, double target)
{
    judge(what, value, "at least", target, value >= target);
}

void Report::at_most(const std::string &what, double value, double target)
{
    judge(what, value, "at most", target, value <= target);
}

void Report::judge(const std::string &what, double value, const char *relation, double target,
                   bool ok)
{
    std::printf("  %-52s %8.4g      %s: %s %g\n", what.c_str(), value, ok ? "ok" : "MISSED",
                relation, target);
    failures += !ok;
}
