// What stands behind the compiler, shapes and timeline views, on a real player.
#include "app/comparer.h"
#include "app/listing.h"
#include "app/settings.h"
#include "app/shapes.h"
#include "app/timeline.h"
#include "base/clock.h"
#include "base/process.h"
#include "support/stage.h"
#include "support/window.h"

enum { WIDTH = 64, HEIGHT = 32 };

#define UNTIL(condition)                                                                           \
    for (double end = wg_now() + 120; !(condition); wg_sleep(0.002))                               \
    REQUIRE(wg_now() < end)

typedef struct {
    test_stage stage;
    wg_session session;
    wg_player *player;
    wg_timeline *timeline;
} bench;

// One turn of the window's loop. Returns true, to stand in a condition.
static bool turn(bench *b)
{
    wg_player_launch(b->player, (wg_offer){.width = WIDTH, .height = HEIGHT});
    wg_player_collect(b->player, 0.05);
    const wg_error *problem = wg_player_problem(b->player);
    if (problem)
        FAIL("%s", problem->message);
    wg_surface_draw(b->player->surface, &(wg_placement){.screen = {0, 0, WIDTH, HEIGHT}});
    wg_timeline_before_swap(b->timeline);
    wg_window_swap(b->stage.window);
    wg_timeline_after_swap(b->timeline);
    return true;
}

static void open_bench(bench *b, const char *scene)
{
    wg_error error;
    test_write("a.cu", scene);
    *b = (bench){.stage = test_stage_open(WIDTH, HEIGHT), .session = wg_session_default()};
    wg_session_open(&b->session, "a.cu");
    b->session.backend = test_on_gpu() ? WG_BACKEND_CUDA : WG_BACKEND_CPU;
    b->session.timeout = 120;
    b->player = wg_player_create(&b->session, -1, NULL, &error);
    REQUIRE_OK(b->player, error);
    wg_player_set_full_resolution(b->player, true);
    UNTIL(turn(b) && wg_player_is_settled(b->player));
}

static void close_bench(bench *b)
{
    wg_timeline_destroy(b->timeline);
    wg_player_destroy(b->player);
    wg_session_free(&b->session);
    test_stage_close(&b->stage);
}

static int count_rows(const wg_assembly *rows, int line, wg_op_kind kind)
{
    int count = 0;
    WG_EACH (const wg_assembly_row, row, *rows)
        count += row->line == line && row->kind == kind;
    return count;
}

TEST(a_listing_links_each_access_to_its_line_with_or_without_a_gpu)
{
    wg_text toolkit = {0};
    bool has_toolkit = wg_toolkit_describe(&toolkit, &(wg_error){0});
    wg_text_free(&toolkit);
    if (!has_toolkit)
        skip();
    bench b;
    open_bench(&b, "// wg: buffer a size=64\n"
                   "// wg: pass reverse grid=1 block=64\n"
                   "__global__ void reverse(float *a) {\n"
                   "    __shared__ float tile[64];\n"
                   "    float mine = a[threadIdx.x];\n"
                   "    tile[threadIdx.x] = mine;\n"
                   "    __syncthreads();\n"
                   "    a[threadIdx.x] = tile[63 - threadIdx.x]; }\n");
    wg_lister lister = {0};
    REQUIRE(!wg_lister_update(&lister, b.player, false) && !lister.chore.out);
    UNTIL(wg_lister_update(&lister, b.player, true));
    REQUIRE_OK(lister.listing.kernels.count == 1 && !lister.listing.error.status,
               lister.listing.error);
    const wg_kernel_listing *kernel = lister.listing.kernels.items;
    REQUIRE(kernel->source.count == 8 && kernel->needs.shared_bytes == 64 * sizeof(float));
    REQUIRE(kernel->needs.registers > 0 && kernel->needs.spilled_bytes == 0);
    REQUIRE(lister.listing.ptx_seconds > 0 && lister.listing.cubin_seconds > 0);
    REQUIRE(!lister.listing.why_no_sass || !wg_process_find(&test_arena, "nvdisasm"));
    for (int sass = 0; sass <= !lister.listing.why_no_sass; sass++) {
        const wg_assembly *rows = sass ? &kernel->sass : &kernel->ptx;
        REQUIRE(count_rows(rows, 5, WG_OP_GLOBAL) == 1 && count_rows(rows, 6, WG_OP_SHARED) == 1);
        REQUIRE(count_rows(rows, 7, WG_OP_BARRIER) == 1);
        REQUIRE(count_rows(rows, 8, WG_OP_SHARED) == 1 && count_rows(rows, 8, WG_OP_GLOBAL) == 1);
    }
    // The figure must be that of the build that runs, which the driver tells.
    wg_launch launch = wg_engine_launch(b.player->engine, 0);
    if (test_on_gpu())
        assert_int_equal(
            kernel->needs.registers,
            wg_module_usage(wg_engine_program(b.player->engine)->module, &launch).registers);
    REQUIRE(wg_shapes_obstacle(wg_player_plan(b.player)));
    wg_lister_free(&lister);
    close_bench(&b);
}

TEST(a_sweep_times_every_shape_and_tells_which_change_the_result)
{
    bench b;
    open_bench(&b, test_pattern_scene("blockDim.x > 16"));
    REQUIRE(!wg_shapes_obstacle(wg_player_plan(b.player)) && !wg_shapes_risk(b.player));
    wg_shape_sweep sweep = {0};
    wg_shapes_start(&sweep, b.player);
    UNTIL(wg_chore_collect(&sweep.chore));
    REQUIRE_OK(sweep.error.status == WG_OK && sweep.measured == 12, sweep.error);
    for (const wg_shape *shape = sweep.shapes; shape < sweep.shapes + sweep.count; shape++) {
        REQUIRE(shape->seconds > 0 && shape->differs == (shape->block[0] > 16));
        REQUIRE(test_on_gpu() ? shape->occupancy > 0 : shape->occupancy < 0);
    }
    wg_shapes_free(&sweep);
    close_bench(&b);
}

static const char *steps_of(const wg_timed_frame *frame)
{
    const char *text = "";
    for (const wg_timed_step *step = frame->steps; step < frame->steps + frame->count; step++) {
        REQUIRE(step->returned >= step->called &&
                (step == frame->steps || step->called >= step[-1].called));
        REQUIRE(step->lane == WG_LANE_CPU ||
                (step->began >= step->called - 1e-9 && step->ended >= step->began));
        REQUIRE(step->ended < 120); // a clock that is not matched to ours would be off by far more
        text = wg_arena_printf(&test_arena, "%s%s@%c ", text, step->name, "cdg"[step->lane]);
    }
    return text;
}

TEST(the_timeline_has_each_paths_steps_and_bytes)
{
    static const char *const expected[WG_PATH_COUNT] = {
        "map@d paint@d wait@c unmap@d draw@g swap@c ",
        "map@d paint@d wait@c unmap@d upload@g draw@g swap@c ",
        "paint@d wait@c copy@d draw@g swap@c ",
        "paint@d wait@c download@d draw@g swap@c ",
    };
    bench b;
    open_bench(&b, "// wg: pass paint repeat=3\n"
                   "__global__ void paint(uchar4 *pixels, int width, int height) {}\n");
    b.timeline = wg_timeline_create(b.player);
    for (int path = test_on_gpu() ? 0 : WG_PATH_COPY; path < WG_PATH_COUNT; path++) {
        wg_player_set_path(b.player, (wg_path)path);
        UNTIL(turn(&b) && (wg_timeline_update(b.timeline), !wg_timeline_is_measuring(b.timeline)));
        const wg_timed_frame *frame = wg_timeline_latest(b.timeline);
        wg_path used = wg_surface_path(b.player->surface, NULL);
        REQUIRE(frame && frame->path == used && frame->handover > 0);
        assert_string_equal(steps_of(frame), expected[used]);
        assert_int_equal(frame->steps[used <= WG_PATH_CLASSIC].calls, 3);
        assert_int_equal(frame->bus_bytes,
                         test_on_gpu() && used == WG_PATH_COPY ? 2 * WIDTH * HEIGHT * 4 : 0);
    }
    // Having measured, it lets a still scene rest.
    REQUIRE(wg_player_rest(b.player) > 60);
    wg_timeline_destroy(b.timeline);
    b.timeline = NULL;
    REQUIRE(!b.player->observer);
    close_bench(&b);
}

static bool has_compared(bench *b, wg_comparer *comparer)
{
    turn(b);
    wg_comparer_update(comparer, b->player, true);
    REQUIRE_OK(comparer->outcome.error.status == WG_OK, comparer->outcome.error);
    return !comparer->chore.out && wg_player_is_settled(b->player) && !b->player->steps;
}

static void require_sums(bench *b, wg_comparer *comparer, const char *got, const char *expected)
{
    UNTIL(has_compared(b, comparer));
    assert_string_equal(comparer->outcome.verdict.comparison.difference.got, got);
    assert_string_equal(comparer->outcome.verdict.comparison.difference.expected, expected);
}

TEST(both_sides_of_a_simulation_step_with_the_player_and_never_by_themselves)
{
    bench b;
    wg_error error;
    open_bench(&b, "// wg: buffer sum size=1\n// wg: pass step grid=1 block=1\n"
                   "__global__ void step(int *sum, int by) { *sum += by; }\n");
    wg_player_pause(b.player, true);
    UNTIL(turn(&b) && wg_player_is_settled(b.player) && !b.player->steps);
    b.session.against = "by=10";
    wg_comparer comparer = {0};
    require_sums(&b, &comparer, "1", "10");
    wg_player_step(b.player);
    require_sums(&b, &comparer, "2", "20");
    REQUIRE_OK(wg_player_set(b.player, "by", "3", &error), error);
    require_sums(&b, &comparer, "4", "20");
    wg_player_restart(b.player);
    require_sums(&b, &comparer, "3", "10");
    wg_comparer_free(&comparer);
    close_bench(&b);
}

TEST_MAIN(cmocka_unit_test(a_listing_links_each_access_to_its_line_with_or_without_a_gpu),
          cmocka_unit_test(a_sweep_times_every_shape_and_tells_which_change_the_result),
          cmocka_unit_test(the_timeline_has_each_paths_steps_and_bytes),
          cmocka_unit_test(both_sides_of_a_simulation_step_with_the_player_and_never_by_themselves))
