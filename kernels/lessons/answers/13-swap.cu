// The answer to the exercise of lesson 13. It runs with that lesson's directives.
#define COLUMNS 160
#define ROWS 120

__device__ float rule(float cell, int neighbours)
{
    bool lives = neighbours == 3 || (neighbours == 2 && cell == 1);
    lives = lives || (neighbours == 6 && cell != 1); // the answer
    return lives ? 1 : fmaxf(0.93f * fminf(cell, 0.6f), 0.04f);
}

__global__ void step(float *pixels, float *next, cudaTextureObject_t cells)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= COLUMNS || y >= ROWS)
        return;

    float u = (x + 0.5f) / COLUMNS, v = (y + 0.5f) / ROWS;
    int neighbours = 0;
    for (float dy = -1; dy <= 1; dy++)
        for (float dx = -1; dx <= 1; dx++)
            if (dx != 0 || dy != 0)
                neighbours += tex2D<float>(cells, u + dx / COLUMNS, v + dy / ROWS) == 1;
    int i = y * COLUMNS + x;
    pixels[i] = next[i] = rule(tex2D<float>(cells, u, v), neighbours);
}

__global__ void step_in_place(float *pixels, float *now)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= COLUMNS || y >= ROWS)
        return;

    int neighbours = 0;
    for (int row = y - 1; row <= y + 1; row++)
        for (int column = x - 1; column <= x + 1; column++)
            if (column != x || row != y)
                neighbours +=
                    now[(row + ROWS) % ROWS * COLUMNS + (column + COLUMNS) % COLUMNS] == 1;
    int i = y * COLUMNS + x;
    pixels[i] = now[i] = rule(now[i], neighbours);
}
