// A weekend's ray tracer: a world built with device new, virtual functions and curandState. The sky
// is white and the one ball is convex, so every path that meets it returns just its albedo.
// wg: canvas size=32,32 format=float3
// wg: buffer world size=1
// wg: buffer rand_state size=width*height
// wg: param shiny default=0
// wg: param ns default=64
// wg: pass create_world when=start grid=1 block=1
// wg: pass render_init when=start block=8,8 bind=max_x:width,max_y:height
// wg: pass render block=8,8 bind=fb:pixels,max_x:width,max_y:height
#include <iostream>
#include <float.h>
#include "path_tracer_world.h"

#define checkCudaErrors(val) check_cuda( (val), #val, __FILE__, __LINE__ )
void check_cuda(cudaError_t result, char const *const func, const char *const file, int const line) {
    if (result) { std::cerr << file << ":" << line << " " << func << "\n"; exit(99); }
}

__global__ void create_world(hitable **world, bool shiny) {
    vec3 albedo(0.8f, 0.4f, 0.2f);
    *world = new sphere(vec3(0, 0, -3), 0.75f, shiny ? (material *)new mirror(albedo) : new matte(albedo));
}

__global__ void render_init(int max_x, int max_y, curandState *rand_state) {
    int i = threadIdx.x + blockIdx.x * blockDim.x, j = threadIdx.y + blockIdx.y * blockDim.y;
    if (i < max_x && j < max_y) curand_init(2024 + j*max_x + i, 0, 0, &rand_state[j*max_x + i]);
}

__device__ vec3 color(ray r, hitable **world, curandState *state) {
    vec3 carried(1, 1, 1);
    hit_record rec;
    for (int bounce = 0; bounce < 8 && (*world)->hit(r, FLT_MAX, rec); bounce++) {
        carried = carried * rec.surface->albedo;
        r = {r.from + rec.t * r.along, rec.surface->scatter(r.along, rec.normal, state)};
    }
    return carried;
}

__global__ void render(vec3 *fb, int max_x, int max_y, int ns, hitable **world, curandState *rand_state) {
    int i = threadIdx.x + blockIdx.x * blockDim.x, j = threadIdx.y + blockIdx.y * blockDim.y;
    if((i >= max_x) || (j >= max_y)) return;
    curandState state = rand_state[j*max_x + i];
    vec3 sum(0, 0, 0);
    for (int s = 0; s < ns; s++) {
        float u = 2 * (i + curand_uniform(&state)) / max_x - 1, v = 2 * (j + curand_uniform(&state)) / max_y - 1;
        sum += color({vec3(u, v, 0), vec3(0, 0, -1)}, world, &state);
    }
    rand_state[j*max_x + i] = state;
    fb[j*max_x + i] = (1.0f / ns) * sum;
}

int main() {
    int nx = 32, ny = 32;
    vec3 *fb; curandState *d_rand_state; hitable **d_world;
    checkCudaErrors(cudaMallocManaged((void **)&fb, nx*ny*sizeof(vec3)));
    checkCudaErrors(cudaMalloc((void **)&d_rand_state, nx*ny*sizeof(curandState)));
    checkCudaErrors(cudaMalloc((void **)&d_world, sizeof(hitable *)));
    dim3 blocks(nx/8, ny/8), threads(8, 8);
    create_world<<<1,1>>>(d_world, false);
    render_init<<<blocks, threads>>>(nx, ny, d_rand_state);
    render<<<blocks, threads>>>(fb, nx, ny, 64, d_world, d_rand_state);
    checkCudaErrors(cudaDeviceSynchronize());
    for (int i = 0; i < nx*ny; i++) std::cout << fb[i] << "\n";
}
