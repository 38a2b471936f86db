// wg: title "Disc blur"
// A lens out of focus spreads every point into a disc. So each pixel here is the mean of a disc of
// the photo: 197 pixels, at a radius of 8. Drag the divider to compare.
//
// The plain kernel reads all 197. But a disc is a stack of rows, and the discs of one column share
// their rows. A tuned thread walks down a column, reads each row once, and adds its sums to every
// disc that is still open: 17 reads for each pixel.
//
// Both give the very same picture. Switch `method` and watch the kernel time.

// wg: texture photo file=photo.png address=mirror
// wg: param RADIUS min=1 max=16 "In pixels. It is a #define, so that the loops unroll"
// wg: param method default=tuned choices=plain,tuned "The same picture, at two speeds"
// wg: param divider default=0.42,0.5 widget=point "The photo stays sharp to its left"

// wg: buffer image size=width+2*RADIUS,height+2*RADIUS
// wg: pass fit_photo threads=image_width,image_height
// wg: pass blur_plain if=method==plain
// wg: pass blur_tuned if=method==tuned grid=(width+COLUMNS-1)/COLUMNS,(height+STRIP-1)/STRIP block=COLUMNS
// wg: pass show_sharp

// wg: preset whole divider=0,0.5
// wg: preset dream RADIUS=16 divider=0,0.5
#include "wg_math.cuh"

#define RADIUS 8
#define COLUMNS 128 // threads in a block of the tuned kernel
#define STRIP 64    // pixels for each of them

// The disc's row `dy` runs this far to each side.
__host__ __device__ constexpr int half_width(int dy)
{
    int dx = 0;
    while ((dx + 1) * (dx + 1) + dy * dy <= RADIUS * RADIUS)
        dx++;
    return dx;
}

__host__ __device__ constexpr unsigned disc_area()
{
    unsigned area = 0;
    for (int dy = -RADIUS; dy <= RADIUS; dy++)
        area += 2 * half_width(dy) + 1;
    return area;
}

constexpr unsigned AREA = disc_area();

__device__ unsigned mean(unsigned sum)
{
    return (sum + AREA / 2) / AREA;
}

// The image has a margin of RADIUS all round, so the blurs need no tests at its edges.
__global__ void fit_photo(uchar4 *image, int image_width, int image_height, int width, int height,
                          cudaTextureObject_t photo, int photo_width, int photo_height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= image_width || y >= image_height)
        return;

    float2 uv = wg::cover(x - RADIUS, y - RADIUS, width, height, photo_width, photo_height);
    image[y * image_width + x] = wg::to_rgba8(tex2D<float4>(photo, uv.x, uv.y));
}

__global__ void blur_plain(uchar4 *pixels, int width, int height, const uchar4 *image,
                           int image_width)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    uint4 sum = {};
    for (int dy = -RADIUS; dy <= RADIUS; dy++)
        for (int dx = -RADIUS; dx <= RADIUS; dx++)
            if (dx * dx + dy * dy <= RADIUS * RADIUS) {
                uchar4 p = image[(y + RADIUS + dy) * image_width + x + RADIUS + dx];
                sum += uint4{p.x, p.y, p.z, p.w};
            }
    pixels[y * width + x] = make_uchar4(mean(sum.x), mean(sum.y), mean(sum.z), mean(sum.w));
}

// Totals of the four channels. While a disc's total fits in 16 bits, two channels share a word,
// and one addition serves both. Word 0 adds up whole pixels, which saves unpacking them: what the
// other channels spill into it is known from their own words, and is taken out at the end.
struct Sum {
    static constexpr int WORDS = AREA * 255 < 65536 ? 2 : 4;
    unsigned word[WORDS];

    __device__ static Sum of(unsigned pixel)
    {
        Sum sum = {{pixel}};
        for (int i = 1; i < WORDS; i++)
            sum.word[i] = __byte_perm(pixel, 0, WORDS == 2 ? 0x4341 : 0x4440 + i);
        return sum;
    }

    __device__ Sum operator+(Sum other) const
    {
        for (int i = 0; i < WORDS; i++)
            other.word[i] += word[i];
        return other;
    }

    __device__ unsigned channel(int c) const
    {
        unsigned total = word[c % WORDS];
        if (c % WORDS == 0)
            for (int i = 1; i < WORDS; i++)
                total -= word[i] << 8 * i;
        return WORDS == 2 ? total >> 16 * (c / 2) & 0xffff : total;
    }
};

__global__ void blur_tuned(uchar4 *__restrict__ pixels, int width, int height,
                           const unsigned *__restrict__ image, int image_width)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int top = blockIdx.y * STRIP, bottom = min(top + STRIP, height);
    if (x >= width)
        return;

    Sum open[2 * RADIUS + 2] = {}; // open[k] is the disc that needs k more rows
#pragma unroll 2
    for (int y = top - 2 * RADIUS; y < bottom; y++) {
        const unsigned *middle = image + (y + 2 * RADIUS) * image_width + x + RADIUS;
        Sum span[RADIUS + 1] = {Sum::of(middle[0])}; // span[k] runs k pixels to each side
#pragma unroll
        for (int k = 1; k <= RADIUS; k++)
            span[k] = span[k - 1] + Sum::of(middle[-k]) + Sum::of(middle[k]);
#pragma unroll
        for (int k = 0; k <= 2 * RADIUS; k++)
            open[k] = open[k + 1] + span[half_width(k - RADIUS)];
        if (y >= top)
            pixels[y * width + x] = make_uchar4(mean(open[0].channel(0)), mean(open[0].channel(1)),
                                                mean(open[0].channel(2)), mean(open[0].channel(3)));
    }
}

__global__ void show_sharp(uchar4 *pixels, int width, int height, const uchar4 *image,
                           int image_width, float2 divider)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    float edge = divider.x * width;
    if (x >= width || y >= height || x >= edge)
        return;

    uchar4 sharp = image[(y + RADIUS) * image_width + x + RADIUS];
    pixels[y * width + x] = x + 2 >= edge ? make_uchar4(255, 255, 255, 255) : sharp;
}
