// Halving never takes a length below 0, so the base case is never met.
// wg: buffer out size=32
// wg: pass measure grid=1 block=32
__device__ float koch(float length)
{
    return length < 0 ? length : sinf(koch(length / 2)) + length; // finds: stack
}

__global__ void measure(float *out)
{
    out[threadIdx.x] = koch(threadIdx.x);
}
