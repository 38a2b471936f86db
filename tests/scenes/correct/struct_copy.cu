// Whole structs are copied, and one field holds bits that would be a NaN in a float.
// wg: buffer from size=100 init.mass=i init.id=-1
// wg: buffer to size=100
// wg: pass reverse threads=100 bind=n:100
struct Body {
    float x, y, z, mass;
    int id;
};

__global__ void reverse(const Body *from, Body *to, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        to[n - 1 - i] = from[i];
}
