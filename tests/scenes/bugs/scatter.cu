// Halving by scattering sends two inputs to each output.
// wg: buffer in size=128 init=i
// wg: buffer out size=64
// wg: pass shrink threads=128 block=128
__global__ void shrink(const float *in, float *out)
{
    float value = in[threadIdx.x];
    out[threadIdx.x / 2] = value; // finds: write_race
}
