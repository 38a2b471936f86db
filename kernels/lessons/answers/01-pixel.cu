// The answer to the exercise of lesson 1. It runs with that lesson's directives.
__global__ void sunset(uchar4 *pixels, int width, int height, float time, float2 sun, float radius,
                       float waves)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    float across = (x + 0.5f - sun.x * width) / height, down = (y + 0.5f) / height;
    float depth = down - 0.62f, shade = 255;
    if (depth > 0) {
        float ripple = sinf(9 / (depth + 0.06f) + 2 * time + sinf(5 * across - time));
        across += 0.4f * waves * depth * ripple;
        down -= (2 + 0.3f * waves * ripple) * depth;
        shade = 225 - 60 * depth;
    }

    float away = hypotf(across, down - sun.y) - radius;
    float disc = depth > 0 ? 0.5f * __saturatef(-30 * away) : __saturatef(-away * height);
    float glow = expf(-5 * fmaxf(away, 0));
    float red = __saturatef(0.08f + 1.3f * down * fabsf(down) + 0.7f * glow + disc);
    float green = __saturatef(0.06f + 0.9f * down * down * down + 0.3f * glow + 0.45f * disc);
    float blue = __saturatef(0.3f + 0.2f * down - 0.08f * glow + 0.35f * disc);
    pixels[y * width + x] = make_uchar4(shade * red, shade * green, shade * blue, 255);
    if (x < 8 || y < 8 || x >= width - 8 || y >= height - 8) // the answer
        pixels[y * width + x] = make_uchar4(255, 255, 255, 255);
}
