// wg: title "A matrix for every pixel"
// A matrix times a vector moves a point. Its first two columns say where the x and y axes go, and
// its third where the origin goes: drag them on the picture. Its last row adds perspective.
//
// The kernel works backwards. Each thread takes its own pixel through the inverse, and asks what
// lies there in the photo. Going forwards would leave some pixels empty and write others twice.
//
// A colour is a vector too, so a second matrix can mix red, green and blue.

// wg: texture photo file=photo.png address=clamp
// wg: param matrix default=0.9,-0.1,0,0.25,0.85,0,0,0,1 widget=matrix "From the photo to the canvas; y runs from -1 up to 1"
// wg: param colors default=1,0,0,0,1,0,0,0,1 widget=matrix "Its rows make the new red, green and blue"

// wg: preset identity matrix=1,0,0,0,1,0,0,0,1 colors=1,0,0,0,1,0,0,0,1
// wg: preset scale matrix=0.6,0,0,0,1.2,0,0,0,1
// wg: preset shear matrix=1,0.6,0,0,1,0,0,0,1
// wg: preset grey colors=0.21,0.72,0.07,0.21,0.72,0.07,0.21,0.72,0.07

// wg: try "Rotate by 30 degrees. The columns are (cos, sin) and (-sin, cos)." matrix=0.866,-0.5,0,0.5,0.866,0,0,0,1
// wg: try "Tilt it away. The last row makes the divisor grow with y." matrix=1,0,0,0,1,0,0,0.8,1
// wg: try "Mix the colours into an old brown print." colors=0.39,0.77,0.19,0.35,0.69,0.17,0.27,0.53,0.13
// wg: exercise against=answers/09-matrix.cu tolerance=1 "Apply `matrix` twice, with one product of matrices."
#include "wg_math.cuh"

// Squared paper, to show what becomes of the plane round the photo.
__device__ float3 paper(float2 p)
{
    float2 off_line = fabsf(fracf(4 * p + 0.5f) - 0.5f);
    float line = smoothstep(0.03f, 0.f, fminf(off_line.x, off_line.y));
    return lerp(wg::rgb(0x10131c), wg::rgb(0x46557a), line / (1 + 0.2f * dot(p, p)));
}

__global__ void transform(uchar4 *pixels, int width, int height, cudaTextureObject_t photo,
                          int photo_width, int photo_height, mat3 matrix, mat3 colors)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    float3 q = wg::inverse(matrix) * make_float3(wg::centered(x, y, width, height), 1);
    float2 p = make_float2(q.x, q.y) / q.z; // this division is all there is to perspective

    // The photo reaches from -0.6 up to 0.6. Its own u and v run from 0 to 1, across and down.
    float u = 0.5f + p.x / 1.2f * photo_height / photo_width, v = 0.5f - p.y / 1.2f;
    float3 color = wg::rgb(0x10131c); // beyond the horizon
    if (q.z > 0 && u >= 0 && u <= 1 && v >= 0 && v <= 1)
        color = colors * make_float3(tex2D<float4>(photo, u, v));
    else if (q.z > 0)
        color = paper(p);
    pixels[y * width + x] = wg::to_rgba8(color);
}
