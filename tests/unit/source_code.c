// What is kept of a program, and how its kernels, structs and variables are described.
#include "support/source.h"

static const char *summary(const wg_declared_list *list)
{
    wg_strings parts = {0};
    WG_EACH (const wg_declared, item, *list)
        WG_ARENA_PUSH(&test_arena, parts,
                      wg_arena_printf(&test_arena, "%s:%s%s%s", item->name, item->base,
                                      item->extents.count ? "/" : "", test_join(&item->extents)));
    return test_join(&parts);
}

TEST(kernels_are_found_however_they_are_written)
{
    wg_source source =
        test_source("// __global__ void comment() {}\n"
                    "const char *s = \"__global__ void string() {}\";\n"
                    "__global__ void elsewhere(int);\n__global__ void a(void);\n"
                    "extern \"C\" { void __global__ a(void) {} }\n"
                    "namespace x::y { static __global__ void __launch_bounds__(256, 2) b() {} }\n"
                    "namespace { template <int R, class T = float> __global__ void c(T *) {} }\n"
                    "template <int R> __global__ void d() {}\ntemplate <> __global__ void d<2>() { "
                    "special(); }\n"
                    "REGISTER(d)\n[[deprecated]] __global__ auto e() -> void {}\n");
    wg_strings names = {0};
    WG_EACH (wg_source_kernel, kernel, source.kernels)
        WG_ARENA_PUSH(&test_arena, names, kernel->name);
    assert_string_equal(test_join(&names), "a x::y::b c d e");
    assert_int_equal(source.kernels.items[0].arguments.count, 0);
    REQUIRE(!source.kernels.items[1].is_template && source.kernels.items[2].is_template);
    REQUIRE_KEPT(source, "special");
}

TEST(arguments_are_followed_through_typedefs)
{
    wg_source source = test_source(
        "#define N 4\ntypedef cudaTextureObject_t tex_t;\nusing handle = tex_t;\n"
        "typedef float grid[N][2];\ntypedef struct { int w; } Matrix;\n"
        "namespace geo { struct Ball { float r; };\n"
        "__global__ void k(const float *__restrict__ in, handle t, unsigned long long n,\n"
        "  float A[N][N], float (*B)[8], grid g, struct Ball const *balls, Matrix m,\n"
        "  Pair<int, 2> p, int, float gain = max(1, 2)) {} }");
    const wg_declared_list *arguments = &source.kernels.items[0].arguments;
    assert_string_equal(
        summary(arguments),
        "in:float t:cudaTextureObject_t n:unsigned long long A:float/4 4 B:float/ 8 "
        "g:float/4 2 balls:geo::Ball m:Matrix p:Pair<int, 2> :int gain:float");
    assert_string_equal(arguments->items[0].type, "const float *__restrict__");
    assert_int_equal(arguments->items[3].place.line, 8);
}

TEST(host_code_is_left_out_even_where_names_coincide)
{
    wg_source source = test_source(
        "int width = read_width();\nconst dim3 block(16, 16);\nconst int used = 3, N = 2;\n"
        "using namespace cv;\nvoid sum(float *) { host_sum(); }\n"
        "float mix(float a) { return host_mix(a); }\n__device__ float3 mix(float3 a) { return a; "
        "}\n"
        "__device__ int unused() { return missing(); }\n"
        "__global__ void k(float3 *p, int width) { int block = N; float sum = 0; mix(*p); }\n"
        "int main() { k<<<1, block>>>(0, width); }");
    REQUIRE_KEPT(source, "N = 2");
    REQUIRE_KEPT(source, "float3 mix");
    static const char *const gone[] = {"read_width", "dim3",    "cv",  "host_sum",
                                       "host_mix",   "missing", "main"};
    for (int i = 0; i < WG_COUNT(gone); i++)
        REQUIRE_LEFT_OUT(source, gone[i]);
    REQUIRE_CONTAINS(test_source_notes(&source), "scene.cu:10: note: main did not run");
}

TEST(a_local_hides_a_global_only_in_its_own_block)
{
    wg_source source = test_source(
        "const int n = 11;\nconst int m = 12;\nenum { T = 2 };\n"
        "template <class T> struct Box { T value; };\n"
        "__global__ void k(int *p) { { int n = 1; } p[n] = max(T * m, 0); }\nint main() {}");
    REQUIRE_KEPT(source, "n = 11");
    REQUIRE_KEPT(source, "m = 12");
}

TEST(a_struct_loses_only_its_host_members)
{
    wg_source source = test_source(
        "struct Base { int id; };\n"
        "class Body : public Base {\n  int hidden;\npublic:\n  float3 at, speed[2];\n  GLuint "
        "vbo;\n"
        "  std::string label;\n  cudaGraphicsResource *resource;\n  Window window;\n  int bits : "
        "3;\n"
        "  static int count;\n  static const int limit = 4;\n  union { float mass; int raw; };\n"
        "  Body() : label(\"a\"), vbo{0} { glGenBuffers(); }\n  ~Body();\n  void print() const;\n"
        "  __device__ Body(int);\n  __device__ float energy() const;\n"
        "  friend std::ostream &operator<<(std::ostream &, const Body &);\n};\n"
        "int Body::count = 0;\nBody::~Body() { release(); }\nvoid Body::print() const { puts(); }\n"
        "Body::Body(int) { device_made(); }\n"
        "__device__ float Body::energy() const { return mass * 42; }\n"
        "__global__ void k(Body *b) { b->energy(); }\nint main() {}");
    assert_string_equal(source.structs.items[1].name, "Body");
    assert_string_equal(summary(&source.structs.items[1].fields),
                        "id:int at:float3 speed:float3/2 vbo:unsigned mass:float raw:int");
    REQUIRE_KEPT(source, "mass * 42");
    REQUIRE_KEPT(source, "device_made");
    static const char *const gone[] = {"label",   "resource", "indow",   "glGen",
                                       "release", "print",    "ostream", "count"};
    for (int i = 0; i < WG_COUNT(gone); i++)
        REQUIRE_LEFT_OUT(source, gone[i]);
}

TEST(what_is_used_without_being_named_is_kept)
{
    wg_source source = test_source(
        "struct Shape { __device__ virtual float area() const = 0; __device__ virtual ~Shape() {} "
        "};\n"
        "struct Disc : Shape { __device__ float area() const { return pi(); } };\n"
        "struct V { float x; __device__ operator float() const { return converted(); } };\n"
        "struct Unused {};\n__device__ V operator*(V a, V b) { return product(); }\n"
        "__device__ Unused operator*(Unused a, Unused b) { return other(); }\n"
        "__global__ void k(Shape **s, V *v) { *s = new Disc; *v = *v * *v; }\nint main() {}");
    REQUIRE_KEPT(source, "pi()");
    REQUIRE_KEPT(source, "converted");
    REQUIRE_KEPT(source, "product");
    REQUIRE_LEFT_OUT(source, "Unused");
    REQUIRE(source.kernels.items[0].allocates);
}

TEST(a_lone_kernels_helpers_need_no_qualifier_and_are_all_checked)
{
    wg_source source = test_source("float twice(float x) { return 2 * x; }\n"
                                   "__device__ float draft() { return mistake; }\nflaot gain;\n"
                                   "__global__ void k(float *p) { *p = twice(1); }");
    REQUIRE_KEPT(source, "2 * x");
    REQUIRE_KEPT(source, "mistake");
    REQUIRE_KEPT(source, "flaot");
}

TEST(each_kernel_knows_what_it_reaches)
{
    wg_source source = test_source(
        "extern __constant__ float mask[9];\n__constant__ float mask[9];\n"
        "namespace n { __device__ int total = 2 + 3; }\n__device__ const int table[2] = {1, 2};\n"
        "extern __shared__ float tile[];\n"
        "__device__ void wait() { __syncthreads(); n::total++; }\n"
        "__global__ void a(int total) { mask[total]; }\n__global__ void b() { wait(); tile[0] = 1; "
        "}");
    const wg_source_kernel *a = &source.kernels.items[0], *b = &source.kernels.items[1];
    assert_string_equal(test_join(&a->reaches), "mask");
    REQUIRE(wg_strings_find(&b->reaches, "n::total") >= 0);
    REQUIRE(!a->may_synchronise && b->may_synchronise && !b->allocates);
    assert_int_equal(source.variables.count, 3);
    const wg_source_variable *variables = source.variables.items;
    REQUIRE(variables[0].is_constant && !variables[0].is_const && !variables[0].initializer);
    assert_string_equal(variables[1].initializer, "2 + 3");
    REQUIRE(variables[2].is_const);
}

TEST(constants_are_listed_and_stay_constant)
{
    wg_source source =
        test_source("const float PI = 3.14f, TAU = 2 * PI;\nconst float ROOT = sqrtf(2);\n"
                    "namespace n { enum { A, B = 2 }; }\nenum class Mode { plain };\n"
                    "__global__ void k(float *p, Mode) { *p = TAU + ROOT + n::B; }");
    assert_string_equal(test_join(&source.constants), "PI TAU ROOT n::A n::B Mode::plain");
    REQUIRE_KEPT(source, "constexpr float PI");
    REQUIRE_KEPT(source, "const float ROOT");
}

TEST(old_textures_take_the_modes_that_the_host_sets)
{
    test_write("textures.h", "extern texture<float4, 3> volume;\n");
    wg_source source = test_source(
        "#include \"textures.h\"\ntypedef unsigned char Voxel;\ntexture<float4, 3> volume;\n"
        "static texture<Voxel, cudaTextureType2D, cudaReadModeNormalizedFloat> photo, spare;\n"
        "texture<float> line;\n"
        "__device__ float fetch(texture<float> from) { return tex1Dfetch(from, 0); }\n"
        "__global__ void k(int texture) { tex2D(photo, 0, 0); tex3D(volume, 0, 0, 0); fetch(line); "
        "}\n"
        "int main() { photo.filterMode = cudaFilterModeLinear; photo.normalized = true;\n"
        "  photo.addressMode[0] = photo.addressMode[2] = cudaAddressModeWrap;\n"
        "  for (int i = 0; i < 3; i++) volume.addressMode[i] = cudaAddressModeBorder;\n"
        "  cudaBindTexture(0, line, data, 4); }");
    assert_int_equal(source.textures.count, 4);
    const wg_source_texture *volume = source.textures.items, *photo = volume + 1,
                            *spare = volume + 2, *line = volume + 3;
    assert_string_equal(photo->texel, "unsigned char");
    REQUIRE(photo->dimensions == 2 && photo->sampler.filter == WG_FILTER_LINEAR);
    REQUIRE(!photo->sampler.texel_coords && !photo->sampler.read_element);
    REQUIRE(photo->sampler.address[0] == WG_ADDRESS_WRAP &&
            photo->sampler.address[1] == WG_ADDRESS_CLAMP);
    REQUIRE(spare->sampler.filter == WG_FILTER_POINT && spare->sampler.texel_coords);
    REQUIRE(volume->dimensions == 3 && volume->sampler.address[2] == WG_ADDRESS_BORDER);
    REQUIRE(line->dimensions == 1 && line->sampler.linear_memory && line->sampler.read_element);
    REQUIRE_CONTAINS(test_source_notes(&source),
                     "cudaTextureObject_t photo, read with tex2D<float>(photo, x, y)");
    assert_int_equal(source.variables.count, 0);
}

TEST(modern_textures_bring_in_nothing_of_the_old)
{
    wg_source source = test_source(
        "struct texture { int id; };\n"
        "__global__ void k(cudaTextureObject_t t, texture *own) { tex2D<float>(t, 0, 0); }");
    REQUIRE_LEFT_OUT(source, "wg_");
    assert_int_equal(source.textures.count, 0);
}

static const char *launch_summary(const wg_source *source, int kernel, int number)
{
    REQUIRE(number < source->kernels.items[kernel].launches.count);
    const wg_host_launch *launch = &source->kernels.items[kernel].launches.items[number];
    const char *shape[] = {launch->template_arguments, launch->grid, launch->block, launch->shared};
    return wg_arena_printf(&test_arena, "%s | %s", test_join(&(wg_strings){shape, 4, 4}),
                           test_join(&launch->values));
}

TEST(launches_are_worked_out_as_far_as_they_can_be)
{
    wg_source source = test_source(
        "#define N 10\n#define DIM (32 * 4)\nconst int T = 256;\nstruct { float *in; } data;\n"
        "__global__ void add(int *a, float *b, unsigned char *c, int n) {}\n"
        "template <int R, class E> __global__ void blur(E *a) {}\n"
        "int up(int a, int b) { return (a + b - 1) / b; }\n"
        "void go(int *p, int size) {\n  dim3 grid;\n  grid.x = up(size, T);\n"
        "  add << <grid, T, T * sizeof(float) >> >(p, data.in, 0, rand());\n}\n"
        "int main(int argc, char **argv) {\n  int *a, n = 500;\n  float *b;\n  unsigned char *c;\n"
        "  if (argc > 1) n = atoi(argv[1]);\n  size_t bytes = n * sizeof(float);\n"
        "  CHECK(cudaMalloc((void **)&a, N * sizeof(int)));\n  cudaMalloc(&b, bytes);\n"
        "  cudaMalloc(&c, DIM * DIM * 3);\n  cudaMalloc(&data.in, 4096);\n"
        "  add<<<N, 1>>>(a, b, c, n);\n  dim3 grid(DIM / 16, DIM / 16), block = dim3(16, 16);\n"
        "  for (int step = 1; step < n; step *= 2) add<<<grid, block, 0>>>(a + 1, b, c, step);\n"
        "  blur<N, float><<<block.x, {8, 4, 2}>>>(b);\n  go(a, n);\n}");
    assert_string_equal(launch_summary(&source, 0, 0),
                        "? (500+T-1)/T T T*sizeof(float) | N (4096)/sizeof(float) ? ?");
    assert_string_equal(launch_summary(&source, 0, 1), "? N 1 ? | N 500 DIM*DIM*3 500");
    assert_string_equal(launch_summary(&source, 0, 2),
                        "? DIM/16,DIM/16 16,16 ? | ? 500 DIM*DIM*3 ?");
    assert_string_equal(launch_summary(&source, 1, 0), "<N,float> 16 8,4,2 ? | 500");
}

TEST_MAIN(cmocka_unit_test(kernels_are_found_however_they_are_written),
          cmocka_unit_test(arguments_are_followed_through_typedefs),
          cmocka_unit_test(host_code_is_left_out_even_where_names_coincide),
          cmocka_unit_test(a_local_hides_a_global_only_in_its_own_block),
          cmocka_unit_test(a_struct_loses_only_its_host_members),
          cmocka_unit_test(what_is_used_without_being_named_is_kept),
          cmocka_unit_test(a_lone_kernels_helpers_need_no_qualifier_and_are_all_checked),
          cmocka_unit_test(each_kernel_knows_what_it_reaches),
          cmocka_unit_test(constants_are_listed_and_stay_constant),
          cmocka_unit_test(old_textures_take_the_modes_that_the_host_sets),
          cmocka_unit_test(modern_textures_bring_in_nothing_of_the_old),
          cmocka_unit_test(launches_are_worked_out_as_far_as_they_can_be))
