// What newer programs take from the C++ library into their device code.
// wg: buffer out size=12
// wg: pass k threads=1
// wg: show out
#include <array>
#include <limits>
using std::sqrt;

const float HALF = 0.5f, QUARTER = HALF * HALF;
const float infinity = std::numeric_limits<float>::infinity();

template <class T> __device__ std::enable_if_t<std::is_same_v<T, int>, T> twice(T v) { return 2 * v; }

__global__ void k(double *out) {
  std::array<int, 3> a = {{3, 1, 2}};
  std::swap(a[0], a[1]);
  for (int v : a) *out++ = v;
  *out++ = std::clamp(sqrt(16.f), 0.f, 3.f) + std::make_pair(1, 2).second;
  *out++ = std::min<float>(QUARTER, std::fabs(-1.f));
  *out++ = std::numeric_limits<int>::min();
  *out++ = std::numeric_limits<std::uint8_t>::max();
  *out++ = std::numeric_limits<float>::lowest();
  *out++ = std::numeric_limits<double>::epsilon();
  *out++ = std::isinf(infinity) ? 1:std::pow(2.f, 2.f);
  *out++ = std::isnan(std::numeric_limits<float>::quiet_NaN()) != 0;
  *out++ = twice((GLint)a.size());
}
