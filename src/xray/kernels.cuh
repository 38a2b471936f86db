// The X-ray's own kernels. They are compiled like a scene, and so run on either back end.

__device__ float wg_measure_of(const wg_resolve_job &job, unsigned mark, float before)
{
    unsigned thread = mark - 1, block = thread / job.block_threads;
    unsigned rank = thread - block * job.block_threads;
    switch (job.measure) {
    case WG_MEASURE_BLOCK:
        return block;
    case WG_MEASURE_WARP:
        return block * ((job.block_threads + 31) / 32) + rank / 32;
    case WG_MEASURE_LANE:
        return rank % 32;
    case WG_MEASURE_SM:
        return job.blocks[block].sm;
    case WG_MEASURE_ORDER:
        return (float)job.blocks[block].order / job.block_count;
    case WG_MEASURE_TALLY:
        return job.threads[thread].ideal
                   ? (float)job.threads[thread].actual / job.threads[thread].ideal
                   : 1;
    default:
        return (before > 0 ? before : 0) + (mark + job.element_bytes - 1) / job.element_bytes;
    }
}

__global__ void wg_resolve(const wg_resolve_job job)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= job.count || !job.marks[i])
        return;
    job.values[i] = wg_measure_of(job, job.marks[i], job.values[i]);
    job.marks[i] = 0;
}

// The element under the centre of a pixel, along one axis.
__device__ unsigned wg_nearest(unsigned pixel, unsigned pixels, unsigned elements)
{
    return pixels == elements ? pixel : (2 * pixel + 1) * (wg_u64)elements / (2 * pixels);
}

__device__ float wg_value_under(const wg_overlay_job &job, unsigned x, unsigned y)
{
    return job.values[wg_nearest(x, job.picture_width, job.width) +
                      wg_nearest(y, job.picture_height, job.height) * job.width];
}

// Whether a patch of one category starts here, and is wide enough to spare a line.
__device__ bool wg_is_edge(const wg_overlay_job &job, unsigned x, unsigned y, float value)
{
    return (x > 0 && x + 3 < job.picture_width && wg_value_under(job, x - 1, y) != value &&
            wg_value_under(job, x + 3, y) == value) ||
           (y > 0 && y + 3 < job.picture_height && wg_value_under(job, x, y - 1) != value &&
            wg_value_under(job, x, y + 3) == value);
}

__device__ unsigned wg_level_of(const wg_overlay_job &job, float value)
{
    float min = job.has_min ? job.min : (float)job.range[0];
    float max = job.has_max ? job.max : fmaxf((float)job.range[1], job.max);
    float level = max != min ? (value - min) / (max - min) * 255 + 0.5f : 0;
    return (unsigned)fminf(fmaxf(level, 0), 255);
}

__global__ void wg_overlay(const wg_overlay_job job)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned x = i % job.picture_width, y = i / job.picture_width, level = 0;
    if (y >= job.picture_height)
        return;
    float value = wg_value_under(job, x, y), opacity = job.opacity, light = 1;
    if (value != value || job.replays) {
        light = 0;
        opacity = job.replays ? !(value < job.progress) * 0.94f : opacity;
    } else if (job.is_category) {
        level = (unsigned)value % WG_CATEGORY_COLOURS;
        light = wg_is_edge(job, x, y, value) ? 0.45f : 1;
    } else {
        level = wg_level_of(job, value);
    }
    unsigned char *pixel = job.rgba8 + 4 * (wg_u64)i;
    float share = job.is_layer ? 1 : opacity;
    for (int c = 0; c < 3; c++)
        pixel[c] = pixel[c] * (1 - share) + job.colours[level][c] * light * share + 0.5f;
    if (job.is_layer)
        pixel[3] = opacity * 255 + 0.5f;
}
