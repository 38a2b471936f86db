// The vector at the centre has no length.
// wg: buffer directions size=9,9
// wg: pass away threads=9,9 block=9,9
__global__ void away(float2 *directions)
{
    float dx = threadIdx.x - 4.0f, dy = threadIdx.y - 4.0f;
    float length = sqrtf(dx * dx + dy * dy);
    float2 unit = make_float2(dx / length, dy / length);
    directions[threadIdx.y * 9 + threadIdx.x] = unit; // finds: nan
}
