// Element 0 has no left neighbour.
// wg: buffer in size=256 init=i*i
// wg: buffer out size=256
// wg: pass difference threads=256
__global__ void difference(const float *in, float *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float here = in[i];
    float left = in[i - 1]; // finds: out_of_bounds
    out[i] = here - left;
}
