// A self-paced lab's n-body step: a buffer of structs, and the lab's timer header.
// wg: buffer p size=BODIES init.x=i%4 init.y=i/4%4 init.z=i/16*1.5f init.vx=0.01f*i
// wg: param n value=BODIES
// wg: param dt default=0.01
// wg: pass bodyForce threads=BODIES block=32
// wg: pass integrate threads=BODIES block=32
// wg: show p
#include <math.h>
#include "timer.h"

#define SOFTENING 1e-3f
#define BODIES 48

typedef struct { float x, y, z, vx, vy, vz; } Body;

void randomizeBodies(float *data, int n) {
  for (int i = 0; i < n; i++) data[i] = rand() / (float)RAND_MAX;
}

__global__ void bodyForce(Body *p, float dt, int n) {
  int i = blockDim.x * blockIdx.x + threadIdx.x;
  if (i >= n) return;
  float3 pull = {0, 0, 0};
  for (int j = 0; j < n; j++) {
    float dx = p[j].x - p[i].x, dy = p[j].y - p[i].y, dz = p[j].z - p[i].z;
    float inverse = rsqrtf(dx*dx + dy*dy + dz*dz + SOFTENING), cubed = inverse * inverse * inverse;
    pull.x += dx * cubed; pull.y += dy * cubed; pull.z += dz * cubed;
  }
  p[i].vx += dt*pull.x; p[i].vy += dt*pull.y; p[i].vz += dt*pull.z;
}

__global__ void integrate(Body *p, float dt, int n) {
  int i = blockDim.x * blockIdx.x + threadIdx.x;
  if (i < n) { p[i].x += p[i].vx*dt; p[i].y += p[i].vy*dt; p[i].z += p[i].vz*dt; }
}

int main(const int argc, const char** argv) {
  int nBodies = BODIES;
  if (argc > 1) nBodies = atoi(argv[1]);
  const float dt = 0.01f;
  Body *p;
  cudaMallocManaged(&p, nBodies * sizeof(Body));
  randomizeBodies((float *)p, 6 * nBodies);
  StartTimer();
  bodyForce<<<(nBodies + 31) / 32, 32>>>(p, dt, nBodies);
  integrate<<<(nBodies + 31) / 32, 32>>>(p, dt, nBodies);
  printf("%f ms\n", GetTimer());
}
