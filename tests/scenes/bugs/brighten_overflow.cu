// A bright value times 1.5 no longer fits in a byte.
// wg: buffer in size=256 init=i
// wg: buffer out size=256
// wg: pass brighten threads=256
__global__ void brighten(const unsigned char *in, unsigned char *out)
{
    float brighter = in[threadIdx.x] * 1.5f;
    out[threadIdx.x] = (unsigned char)brighter; // finds on cpu: cast
}
