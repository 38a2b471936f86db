// wg: title "Why simulations swap"
// In the Game of Life, a cell's next state depends on its eight neighbours' present one. It lives
// if three of them do, or if two do and it was alive already.
//
// A kernel cannot write through a texture. Nor may it write the memory behind one that it reads:
// the texture's cache is not told, so a fetch could give the old value or the new.
//
// Plain pointers are no way out, since threads run in no order. So a step reads `now` and writes
// `next`, and then the two swap names. No cell has to move for that.

// wg: canvas size=COLUMNS,ROWS colormap=inferno min=0 max=1.1
// wg: param method default=swap choices=swap,no_swap,in_place "What becomes of each step's result"
// wg: buffer now size=COLUMNS,ROWS init=random(0)<0.3f
// wg: buffer next size=COLUMNS,ROWS
// wg: texture cells from=now filter=point address=wrap memory=linear
// wg: pass step if=method==swap swap=now,next
// wg: pass step as=step_and_forget if=method==no_swap
// wg: pass step_in_place if=method==in_place

// wg: try "Forget to swap. Every frame works out the same step again." method=no_swap
// wg: try "Use one buffer. Some neighbours are already a step ahead, and it is no longer Life." method=in_place
// wg: try "Let the check find that race." method=in_place view=check
// wg: exercise against=answers/13-swap.cu "Make it HighLife: a dead cell also comes alive when it has six living neighbours."

#define COLUMNS 160
#define ROWS 120

// A living cell is 1. A dead one keeps a fading glow, which is only for the eye.
__device__ float rule(float cell, int neighbours)
{
    bool lives = neighbours == 3 || (neighbours == 2 && cell == 1);
    return lives ? 1 : fmaxf(0.93f * fminf(cell, 0.6f), 0.04f);
}

__global__ void step(float *pixels, float *next, cudaTextureObject_t cells)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= COLUMNS || y >= ROWS)
        return;

    // The texture wraps, so the edges join up by themselves.
    float u = (x + 0.5f) / COLUMNS, v = (y + 0.5f) / ROWS;
    int neighbours = 0;
    for (float dy = -1; dy <= 1; dy++)
        for (float dx = -1; dx <= 1; dx++)
            if (dx != 0 || dy != 0)
                neighbours += tex2D<float>(cells, u + dx / COLUMNS, v + dy / ROWS) == 1;
    int i = y * COLUMNS + x;
    pixels[i] = next[i] = rule(tex2D<float>(cells, u, v), neighbours);
}

// Wrong on purpose: it writes cells that other threads have yet to read.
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
