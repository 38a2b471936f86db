// Access patterns whose cost is known on paper: what one warp's request takes, for the fewest that
// would do. The X-ray's tests read those comments, and `agree` holds the totals against ncu's.

// wg: buffer in size=32768 init=i
// wg: buffer out size=1024
// wg: pass global_strides grid=1 block=32,32
// wg: pass shared_strides grid=1 block=32,32
// wg: show out

__global__ void global_strides(const float *in, float *out)
{
    int x = threadIdx.x, y = threadIdx.y, i = x + 32 * y;
    float sum = in[i];     // sectors: 4 for 4
    sum += in[i + 1];      // sectors: 5 for 4
    sum += in[2 * i];      // sectors: 8 for 4
    sum += in[32 * i];     // sectors: 32 for 4
    sum += in[y];          // sectors: 1 for 1
    out[y + 32 * x] = sum; // sectors: 32 for 4, written
}

__global__ void shared_strides(const float *in, float *out)
{
    __shared__ float tile[32][32], padded[32][33];
    int x = threadIdx.x, y = threadIdx.y, i = x + 32 * y;
    float value = in[i];
    tile[y][x] = value;   // passes: 1 for 1, written
    padded[x][y] = value; // passes: 1 for 1, written
    __syncthreads();
    float sum = tile[x][y];          // passes: 32 for 1
    sum += padded[y][x];             // passes: 1 for 1
    sum += tile[x / 16][2 * x % 32]; // passes: 2 for 1
    sum += tile[y][y];               // passes: 1 for 1
    out[i] += sum;
}
