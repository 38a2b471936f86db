// A thousand random moves in one window. WG_TEST_SEED chooses others.
#include <string.h>

#include "base/process.h"
#include "support/environment.h"
#include "support/files.h"
#include "support/window.h"

enum { MOVES = 1000, MOVES_BETWEEN_CHECKS = 100, WARM_MOVES = 300, MIB = 1 << 20 };
static const wg_rect CANVAS = {TEST_PANEL_WIDTH, 0, 660 - TEST_PANEL_WIDTH, 400};

static unsigned short seed[3];
static bool panel_hidden;

static int below(int limit)
{
    return (int)(nrand48(seed) % limit);
}

static const char simulation[] =
    "// wg: buffer heat size=width,height init=random(0)\n"
    "// wg: buffer sums size=64\n"
    "// wg: show sums\n"
    "__global__ void k(float *pixels, float *heat, float *sums, cudaTextureObject_t photo, int w,\n"
    "                  int h, float rate) {\n"
    "    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + "
    "threadIdx.y;\n"
    "    if (x >= w || y >= h) return;\n"
    "    pixels[y * w + x] = heat[y * w + x] += rate * x;\n"
    "    if (y == 0 && x < 64) sums[x] += tex2D<float4>(photo, x / 64.f, 0.5f).x;\n"
    "}\n";

static void resize(void)
{
    int most = below(4) ? 640 : 40;
    test_window_resize(1 + below(most), 1 + below(most * 3 / 4));
}

static void minimise(void)
{
    test_window_minimise(true);
    resize();
    test_window_minimise(false);
}

static void switch_scene(void)
{
    static const char *const scenes[] = {"a.cu", "a.cu", "b.cu", "missing.cu"};
    test_window_drop(scenes[below(WG_COUNT(scenes))]);
}

static void switch_path(void)
{
    test_window_key("p");
}

static void save_good(void)
{
    static const char *const blues[] = {"level", "level + 1", "255 - level"};
    test_write("a.cu", below(4) ? test_pattern_scene(blues[below(WG_COUNT(blues))]) : simulation);
}

static void save_broken(void)
{
    static const char *const texts[] = {"", "__global__ void k(", "\177ELF\2\1\1\1\1",
                                        "// wg: pram a\n__global__ void k(int *p) {}\n",
                                        "__global__ void k(uchar4 *pixels) { nowhere(); }\n"};
    test_write(below(2) ? "a.cu" : "b.cu", texts[below(WG_COUNT(texts))]);
}

static void mend(void)
{
    test_write("b.cu", simulation);
}

static void press(void)
{
    static const char *const keys[] = {"space", "period", "r", "Tab"};
    int key = below(WG_COUNT(keys));
    panel_hidden ^= strcmp(keys[key], "Tab") == 0;
    test_window_key(keys[key]);
}

typedef struct {
    wg_process_usage process;
    size_t gpu_bytes; // 0 where the driver does not tell
} usage;

static size_t gpu_bytes_of(pid_t pid)
{
    const char *table =
        TEST_TOOL("nvidia-smi", "--query-compute-apps=pid,used_memory", "--format=csv,nounits")
            .data;
    const char *row = strstr(table, wg_arena_printf(&test_arena, "\n%d,", pid));
    return row ? strtoul(strchr(row, ',') + 1, NULL, 10) * MIB : 0;
}

// The window must still do as it is told, and is measured in the same state each time.
static usage check(int blue)
{
    if (panel_hidden)
        test_window_key("Tab");
    panel_hidden = false;
    test_window_resize((int)(CANVAS.x + CANVAS.width), (int)CANVAS.height);
    // Under Xvfb, NVIDIA's GL misses a resize that comes while it handles the one before, until the
    // window is moved. The drop returns once the window has caught up.
    test_window_drop("a.cu");
    test_window_move(blue, blue);
    test_write("still.cu", test_pattern_scene("level"));
    test_window_drop("still.cu");
    test_window_await_pattern(CANVAS, 40);
    test_write("still.cu",
               test_pattern_scene(wg_arena_printf(&test_arena, "%d + 0 * level", blue)));
    test_window_await_pattern(CANVAS, blue);
    pid_t pid = test_window_pid();
    usage now = {wg_process_measure(pid), test_on_gpu() ? gpu_bytes_of(pid) : 0};
    test_window_drop("a.cu");
    return now;
}

// Of several checks the least counts, since a leak raises that too, and work in flight does not.
static void keep_least(usage *least, usage now)
{
    if (!least->process.resident_bytes)
        *least = now;
#define LEAST(field) least->field = WG_MIN(least->field, now.field)
    LEAST(process.resident_bytes);
    LEAST(process.memory_file_bytes);
    LEAST(process.descriptors);
    LEAST(process.threads);
    LEAST(gpu_bytes);
}

TEST(a_thousand_moves_leave_it_working_and_no_larger)
{
    void (*const moves[])(void) = {resize,    resize,      minimise, switch_scene, switch_path,
                                   save_good, save_broken, mend,     press,        press};
    const char *chosen = getenv("WG_TEST_SEED");
    seed[1] = chosen ? (unsigned short)strtol(chosen, NULL, 10) : 1;
    test_asan_option("quarantine_size_mb=1");
    save_good();
    mend();
    WINDOW_OPEN("a.cu", "--size", "660x400");
    pid_t pid = test_window_pid();
    usage early = {0}, late = {0};
    for (int done = 1; done <= MOVES; done++) {
        moves[below(WG_COUNT(moves))]();
        if (test_window_pid() != pid)
            FAIL("the window ended at move %d:\n%s", done, test_window_stderr());
        if (done % MOVES_BETWEEN_CHECKS)
            continue;
        usage now = check(done / MOVES_BETWEEN_CHECKS);
        printf("%4d moves: %.1f MiB resident, %.1f in memory files, %zu on the GPU, %d files, "
               "%d threads\n",
               done, (double)now.process.resident_bytes / MIB,
               (double)now.process.memory_file_bytes / MIB, now.gpu_bytes / MIB,
               now.process.descriptors, now.process.threads);
        if (done >= WARM_MOVES)
            keep_least(done <= WARM_MOVES + 2 * MOVES_BETWEEN_CHECKS ? &early : &late, now);
        if (done == MOVES - 3 * MOVES_BETWEEN_CHECKS)
            late = (usage){0};
    }
    REQUIRE(early.process.resident_bytes > 0);
    REQUIRE(late.process.resident_bytes <= early.process.resident_bytes + 12 * (size_t)MIB);
    REQUIRE(late.process.memory_file_bytes <= early.process.memory_file_bytes + MIB);
    REQUIRE(late.gpu_bytes <= early.gpu_bytes + 8 * (size_t)MIB);
    REQUIRE(late.process.descriptors <= early.process.descriptors);
    REQUIRE(late.process.threads <= early.process.threads);
    test_window_close();
}

TEST_MAIN(TEST_IN_ENVIRONMENT(a_thousand_moves_leave_it_working_and_no_larger))
