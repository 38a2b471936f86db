// What lasts from frame to frame and across a reload, and how saves are noticed.
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/run.h"
#include "engine/reload.h"
#include "support/files.h"
#include "support/test.h"

static wg_error error;

typedef struct {
    wg_session session;
    wg_device *device;
    wg_run run;
} bench;

// A counter that adds `step` to itself each frame.
static const char *counter(const char *directives, const char *step)
{
    return wg_arena_printf(&test_arena,
                           "// wg: buffer a size=1 %s\n// wg: pass count grid=1 block=1\n"
                           "// wg: show a\n__global__ void count(int *a) { a[0] += %s; }\n",
                           directives, step);
}

static bench *open_scene(const char *text)
{
    bench *b = WG_ARENA_NEW(&test_arena, bench, 1);
    test_write("s.cu", text);
    b->session = wg_session_default();
    b->session.timeout = 120;
    b->session.scene.path = "s.cu";
    b->device = wg_device_open(test_on_gpu() ? WG_BACKEND_CUDA : WG_BACKEND_CPU, 0, &error);
    REQUIRE_OK(b->device && wg_run_open(&b->run, b->device, &b->session, NULL, &error), error);
    return b;
}

static void close_scene(bench *b)
{
    wg_run_close(&b->run);
    wg_device_close(b->device);
    wg_session_free(&b->session);
}

static void adopt(bench *b, wg_program *program)
{
    REQUIRE_OK(program, error);
    wg_engine_adopt(b->run.engine, program);
    b->run.plan = program->plan;
}

static void reload(bench *b, const char *text)
{
    wg_strings files = {0};
    test_write("s.cu", text);
    adopt(b, wg_program_build(b->device, &b->session.scene, NULL, &test_arena, &files, &error));
}

// a[0] after that many more frames.
static int after(bench *b, int frames)
{
    wg_array array, host;
    REQUIRE_OK(wg_run_until(&b->run, frames, &error) && wg_run_find(&b->run, "a", &array, &error) &&
                   wg_run_fetch(&b->run, &array, &host, &error),
               error);
    int value = (int)wg_array_get(&host, 0, 0);
    free(host.data);
    return value;
}

TEST(state_outlives_a_reload_unless_its_buffer_changed)
{
    bench *b = open_scene(counter("init=100", "1"));
    assert_int_equal(after(b, 3), 103);
    reload(b, counter("init=100", "10"));
    assert_int_equal(after(b, 1), 113);
    reload(b, counter("init=500", "10"));
    assert_int_equal(after(b, 1), 510);
    wg_engine_restart(b->run.engine);
    assert_int_equal(after(b, 2), 520);
    reload(b, counter("init=500 reset=frame", "10"));
    assert_int_equal(after(b, 4), 510);
    close_scene(b);
}

TEST(start_passes_run_again_after_a_reload_when_buffers_hold_pointers)
{
    const char *text = "// wg: buffer a size=1\n// wg: buffer cell size=1\n// wg: show a\n"
                       "// wg: pass make grid=1 block=1 when=start\n"
                       "// wg: pass count grid=1 block=1\n"
                       "__global__ void make(int **cell) { *cell = new int(40); }\n"
                       "__global__ void count(int *a, int **cell) { a[0] = ++**cell; }\n";
    bench *b = open_scene(text);
    assert_int_equal(after(b, 2), 42);
    reload(b, text);
    assert_int_equal(after(b, 1), 41);
    close_scene(b);
}

TEST(a_param_of_a_start_pass_starts_again)
{
    bench *b = open_scene("// wg: buffer a size=1\n// wg: show a\n"
                          "// wg: pass seed grid=1 block=1 when=start\n"
                          "// wg: pass count grid=1 block=1\n"
                          "__global__ void seed(int *a, int first) { a[0] = first; }\n"
                          "__global__ void count(int *a, int step) { a[0] += step; }\n");
    assert_int_equal(after(b, 2), 3);
    REQUIRE_OK(wg_engine_set(b->run.engine, "step", "5", &error), error);
    assert_int_equal(after(b, 1), 8);
    REQUIRE_OK(wg_engine_set(b->run.engine, "first", "100", &error), error);
    assert_int_equal(after(b, 1), 105);
    close_scene(b);
}

TEST(a_snapshot_undoes_swaps_and_variables)
{
    bench *b =
        open_scene("// wg: buffer a size=1\n// wg: buffer next size=1\n// wg: show a\n"
                   "// wg: pass count grid=1 block=1 swap=a,next\n"
                   "__device__ int turns;\n"
                   "__global__ void count(const int *a, int *next) { *next = *a + ++turns; }\n");
    assert_int_equal(after(b, 3), 1 + 2 + 3);
    wg_snapshot *snapshot = NULL;
    REQUIRE_OK(wg_engine_save(b->run.engine, &snapshot, b->run.stream, &error), error);
    assert_int_equal(after(b, 3), 6 + 4 + 5 + 6);
    REQUIRE_OK(wg_engine_restore(b->run.engine, snapshot, b->run.stream, &error), error);
    assert_int_equal(after(b, 1), 6 + 4);

    const wg_unit *unit = wg_scene_unit(wg_engine_program(b->run.engine)->scene);
    wg_module *other = wg_module_compile(b->device, unit, NULL, &error);
    REQUIRE_OK(other, error);
    b->run.module = other;
    assert_int_equal(after(b, 1), 10 + 5);
    b->run.module = NULL;
    assert_int_equal(after(b, 1), 15 + 6);
    wg_module_destroy(other);
    wg_snapshot_destroy(snapshot);
    close_scene(b);
}

// Takes results until one adds `step`: a save made in several moves may be built more than once.
static void expect_step(bench *b, wg_reloader *reloader, int step)
{
    for (int now = 0; now != step;) {
        wg_program *program = NULL;
        wg_reload_state result = wg_reloader_take(reloader, 120, &program, &error);
        REQUIRE(result == WG_RELOAD_READY || result == WG_RELOAD_FAILED);
        if (result == WG_RELOAD_READY) {
            adopt(b, program);
            now = after(b, 1);
        }
    }
}

TEST(every_way_of_saving_is_noticed)
{
    bench *b = open_scene(counter("reset=frame", "1"));
    wg_reloader *reloader = wg_reloader_create(b->device, NULL, &error);
    wg_reloader_request(reloader, &b->session.scene);
    expect_step(b, reloader, 1);

    test_write("s.cu", counter("reset=frame", "2")); // by rename
    expect_step(b, reloader, 2);
    test_write_in_place("s.cu", ""); // emptied, then written
    test_write_in_place("s.cu", counter("reset=frame", "3"));
    expect_step(b, reloader, 3);
    REQUIRE(rename("s.cu", "s.cu~") == 0); // a backup, then a new file
    test_write_in_place("s.cu", counter("reset=frame", "4"));
    expect_step(b, reloader, 4);

    mkdir("far", 0700);
    test_write("far/real.h", "#define STEP 5\n"); // a header, through a link
    REQUIRE(symlink("far/real.h", "step.h") == 0);
    test_write("s.cu", wg_arena_printf(&test_arena, "#include \"step.h\"\n%s",
                                       counter("reset=frame", "STEP")));
    expect_step(b, reloader, 5);
    test_write("far/real.h", "#define STEP 6\n");
    expect_step(b, reloader, 6);
    REQUIRE(rename("far", "old") == 0 && mkdir("far", 0700) == 0); // its whole folder replaced
    test_write("far/real.h", "#define STEP 7\n");
    expect_step(b, reloader, 7);

    test_write("a.csv", "10\n"); // a buffer's file
    test_write("s.cu", counter("reset=frame file=a.csv", "0"));
    expect_step(b, reloader, 10);
    test_write_in_place("a.csv", "11\n");
    expect_step(b, reloader, 11);
    wg_reloader_destroy(reloader);
    close_scene(b);
}

TEST(a_broken_save_is_reported_and_the_next_one_is_built)
{
    bench *b = open_scene(counter("reset=frame", "1"));
    wg_reloader *reloader = wg_reloader_create(b->device, NULL, &error);
    wg_reloader_request(reloader, &b->session.scene);
    expect_step(b, reloader, 1);
    test_write("s.cu", counter("reset=frame", "nothing"));
    wg_program *program = NULL;
    while (wg_reloader_take(reloader, 120, &program, &error) == WG_RELOAD_READY)
        wg_program_destroy(program);
    assert_string_equal(error.file, "s.cu");
    assert_int_equal(error.line, 4);
    test_write("s.cu", counter("reset=frame", "2"));
    expect_step(b, reloader, 2);
    wg_reloader_destroy(reloader);
    close_scene(b);
}

TEST_MAIN(cmocka_unit_test(state_outlives_a_reload_unless_its_buffer_changed),
          cmocka_unit_test(start_passes_run_again_after_a_reload_when_buffers_hold_pointers),
          cmocka_unit_test(a_param_of_a_start_pass_starts_again),
          cmocka_unit_test(a_snapshot_undoes_swaps_and_variables),
          cmocka_unit_test(every_way_of_saving_is_noticed),
          cmocka_unit_test(a_broken_save_is_reported_and_the_next_one_is_built))
