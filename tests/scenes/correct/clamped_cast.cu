// The value is brought into range first, and a NaN is never stored.
// wg: buffer in size=256 init=i-64
// wg: buffer out size=256
// wg: pass brighten threads=256
__global__ void brighten(const float *in, unsigned char *out)
{
    float root = sqrtf(in[threadIdx.x]);
    out[threadIdx.x] = (unsigned char)fminf(fmaxf(root * 30, 0), 255);
}
