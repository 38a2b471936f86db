// The answer to the exercise of lesson 2. It runs with that lesson's directives.
#define N 250

__global__ void add(const float *a, const float *b, float *c)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < N)
        c[i] = a[i] + b[N - 1 - i]; // the answer
}
