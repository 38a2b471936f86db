// A neighbour may have been smoothed already, or not.
// wg: buffer data size=512 init=i%7
// wg: pass smooth threads=512 bind=n:512
__global__ void smooth(float *data, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i == 0 || i >= n - 1)
        return;
    float around = data[i - 1] + data[i + 1]; // finds: read_race
    data[i] = around / 2;
}
