// Overlays against values worked out on paper, and what only one back end's probes can get wrong.
#include <math.h>
#include <string.h>

#include "app/run.h"
#include "support/test.h"
#include "xray/xray.h"

static struct {
    wg_device *device;
    wg_session session;
    wg_run run;
    wg_xray *xray;
    wg_error error;
} rig;

static void close_scene(void)
{
    wg_xray_destroy(rig.xray);
    wg_run_close(&rig.run);
    wg_session_free(&rig.session);
    wg_device_close(rig.device);
    memset(&rig, 0, sizeof rig);
}

static void open_scene(const char *text)
{
    close_scene();
    test_write("scene.cu", text);
    rig.device = wg_device_open(test_on_gpu() ? WG_BACKEND_CUDA : WG_BACKEND_CPU, 0, &rig.error);
    REQUIRE_OK(rig.device, rig.error);
    rig.session = wg_session_default();
    wg_session_open(&rig.session, "scene.cu");
    rig.session.width = rig.session.height = 64;
    rig.session.timeout = 120;
    REQUIRE_OK(wg_run_open(&rig.run, rig.device, &rig.session, NULL, &rig.error), rig.error);
    rig.xray = wg_xray_create(rig.device, NULL);
}

static bool can_measure(wg_overlay overlay)
{
    return !wg_overlay_why_not(overlay, rig.device);
}

static const wg_xray_report *probe(wg_xray_request request)
{
    wg_frame frame;
    REQUIRE_OK(wg_run_make_frame(&rig.run, 0, &frame, &rig.error), rig.error);
    const wg_xray_report *report =
        wg_xray_run(rig.xray, rig.run.engine, &frame, &request, 120, &rig.error);
    REQUIRE_OK(report, rig.error);
    return report;
}

static const void *fetch(wg_array array)
{
    wg_array host;
    REQUIRE(array.data);
    REQUIRE_OK(wg_run_fetch(&rig.run, &array, &host, &rig.error), rig.error);
    size_t bytes = wg_array_bytes(&host);
    void *copy = memcpy(wg_arena_alloc(&test_arena, bytes), host.data, bytes);
    free(host.data);
    return copy;
}

static const float *measure(wg_overlay overlay, int array)
{
    probe((wg_xray_request){.overlay = overlay, .with_buffers = true});
    return fetch(wg_xray_values(rig.xray, array));
}

// Thread (x, y) writes row x from the right, so nothing follows from a pixel's own place.
static const char turned[] =
    "// wg: pass turn block=8,8\n"
    "__global__ void turn(uchar4 *pixels, int width, int height) {\n"
    "    int x = blockIdx.x * 8 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;\n"
    "    float shade = sinf(x * 0.37f) * cosf(y * 0.11f) * 100 + 120;\n"
    "    if (x > 0) pixels[x * width + (width - 1 - y)] = make_uchar4(x, y, shade, 255);\n"
    "}\n";

TEST(block_warp_and_lane_are_the_writers)
{
    open_scene(turned);
    const float *blocks = measure(WG_OVERLAY_BLOCK, WG_XRAY_CANVAS);
    const float *warps = measure(WG_OVERLAY_WARP, WG_XRAY_CANVAS);
    const float *lanes = measure(WG_OVERLAY_LANE, WG_XRAY_CANVAS);
    for (int i = 0; i < 64 * 64; i++) {
        int x = i / 64, y = 63 - i % 64, block = x / 8 + y / 8 * 8, id = x % 8 + y % 8 * 8;
        if (x == 0) {
            REQUIRE(isnan(blocks[i]));
            continue;
        }
        assert_int_equal(blocks[i], block);
        assert_int_equal(warps[i], block * 2 + id / 32);
        assert_int_equal(lanes[i], id % 32);
    }
}

TEST(no_overlay_changes_the_pixels)
{
    open_scene(turned);
    REQUIRE_OK(wg_run_until(&rig.run, 1, &rig.error), rig.error);
    const void *bare = fetch(rig.run.target);
    for (wg_overlay overlay = WG_OVERLAY_BLOCK; overlay < WG_OVERLAY_COUNT; overlay++) {
        if (!can_measure(overlay))
            continue;
        REQUIRE_OK(wg_stream_fill(rig.run.stream, rig.run.target.data, (unsigned char[]){0}, 1,
                                  wg_array_bytes(&rig.run.target), &rig.error),
                   rig.error);
        probe((wg_xray_request){.overlay = overlay});
        assert_memory_equal(fetch(rig.run.target), bare, wg_array_bytes(&rig.run.target));
    }
}

TEST(painting_gives_the_legends_colours)
{
    open_scene(turned);
    probe((wg_xray_request){.overlay = WG_OVERLAY_BLOCK});
    REQUIRE_OK(wg_xray_paint(rig.xray, WG_XRAY_CANVAS, (wg_xray_style){.opacity = 1},
                             &rig.run.target, rig.run.stream, &rig.error),
               rig.error);
    const wg_rgba *pixels = fetch(rig.run.target);
    wg_rgba expected = wg_overlay_colour(2 + 7 * 8), black = {0};
    assert_memory_equal(&pixels[20 * 64 + 4], &expected, 3);
    assert_memory_equal(&pixels[4], &black, 3);
}

TEST(writes_are_counted_by_element_and_follow_a_swap)
{
    open_scene("// wg: buffer a size=64\n// wg: buffer b size=64\n"
               "// wg: pass step threads=64 repeat=3 swap=a,b\n// wg: show a b\n"
               "__global__ void step(const uchar4 *a, uchar4 *b) {\n"
               "    int i = threadIdx.x;\n"
               "    if (i < 60) { b[i].x = a[i].y + 1; b[i].y = 2; b[i].z = 3; }\n"
               "}\n");
    const float *a = measure(WG_OVERLAY_WRITES, 0), *b = fetch(wg_xray_values(rig.xray, 1));
    assert_int_equal(a[59], 2);
    assert_int_equal(b[59], 1);
    REQUIRE(isnan(a[60]) && isnan(b[63]));
}

static const char uneven[] =
    "// wg: buffer out size=4096\n// wg: pass work threads=4096 block=64\n// wg: show out\n"
    "__global__ void work(float *out) {\n"
    "    int i = blockIdx.x * 64 + threadIdx.x, turns = threadIdx.x < 8 ? 4000 : 0;\n"
    "    float value = i;\n"
    "    for (int turn = 0; turn < turns; turn++) value = value * 0.5f + turn;\n"
    "    out[i] = value;\n"
    "}\n";

TEST(time_and_place_are_measured_or_refused)
{
    open_scene(uneven);
    if (!test_on_gpu()) {
        REQUIRE(!can_measure(WG_OVERLAY_SM) && !can_measure(WG_OVERLAY_ORDER));
        wg_xray_request request = {.overlay = WG_OVERLAY_CYCLES};
        REQUIRE(wg_xray_prepare(rig.xray, rig.run.engine, &request, 0, &rig.error) ==
                WG_XRAY_FAILED);
        assert_int_equal(rig.error.status, WG_LACKING);
        return;
    }
    const float *order = measure(WG_OVERLAY_ORDER, 0), *sms = measure(WG_OVERLAY_SM, 0);
    uint64_t places = 0;
    bool sms_differ = false;
    for (int i = 0; i < 4096; i++) {
        places |= 1ULL << (int)(order[i] * 64);
        sms_differ |= sms[i] != sms[0];
        REQUIRE(sms[i] == sms[i - i % 64] && order[i] == order[i - i % 64]);
    }
    REQUIRE(places == ~0ULL && sms_differ);
    // Each turn waits for the one before, and no GPU multiplies and adds in under 4 cycles.
    const float *cycles = measure(WG_OVERLAY_CYCLES, 0);
    REQUIRE(cycles[0] > 4 * 4000 && cycles[32] < cycles[0] / 2);

    const float *lanes = measure(WG_OVERLAY_DIVERGENCE, 0);
    REQUIRE_NEAR(lanes[0], 8, 0.2);
    REQUIRE_NEAR(lanes[32], 32, 0);
}

static void require_cost(const wg_xray_report *report, int line, bool writes, int actual, int ideal)
{
    WG_EACH (const wg_line_cost, cost, report->overlay.costs) {
        if (cost->place.line != line || cost->writes != writes)
            continue;
        if (cost->requests != 32 || cost->actual != 32ULL * (unsigned)actual ||
            cost->ideal != 32ULL * (unsigned)ideal)
            FAIL("line %d: %d requests cost %d, ideally %d", line, (int)cost->requests,
                 (int)cost->actual, (int)cost->ideal);
        return;
    }
    FAIL("line %d has no cost", line);
}

// The counts for each request are in the file's comments.
static void require_costs_of_file(wg_overlay overlay, const char *word)
{
    const char *text = test_read(test_source_path("tests/bench/strides.cu"));
    open_scene(text);
    if (!can_measure(overlay))
        skip();
    const wg_xray_report *report = probe((wg_xray_request){.overlay = overlay});
    int line = 1, checked = 0;
    for (const char *at = text; *at; line += *at++ == '\n') {
        if (!wg_starts_with(at, word))
            continue;
        char *end;
        long actual = strtol(at + strlen(word), &end, 10),
             ideal = strtol(end + strlen(" for"), &end, 10);
        require_cost(report, line, wg_starts_with(end, ", written"), (int)actual, (int)ideal);
        checked++;
    }
    REQUIRE(checked >= 6);
}

TEST(sectors_are_as_on_paper)
{
    require_costs_of_file(WG_OVERLAY_COALESCING, "// sectors: ");
}

TEST(bank_conflicts_are_as_on_paper)
{
    require_costs_of_file(WG_OVERLAY_BANKS, "// passes: ");
}

static bool has_read(const wg_inspection *inspection, const char *name, size_t index, int line)
{
    WG_EACH (const wg_read, read, inspection->reads)
        if (strcmp(read->name, name) == 0 && read->index == index && read->place.line == line)
            return true;
    return false;
}

TEST(reads_of_textures_and_variables_are_found)
{
    open_scene("// wg: buffer grid size=8,8 type=float init=i\n"
               "// wg: texture map from=grid\n"
               "// wg: buffer weights size=4 init=i\n"
               "// wg: buffer table size=4 init=i\n"
               "// wg: buffer out size=4\n// wg: pass look threads=4\n// wg: show out\n"
               "__constant__ float weights[4];\n"
               "__device__ float table[4];\n"
               "__global__ void look(float *out, cudaTextureObject_t map) {\n"
               "    int i = threadIdx.x; if (i >= 4) return;\n"
               "    float sum = tex2D<float>(map, 0.0f, i / 8.0f);\n"
               "    sum += table[3 - i];\n"
               "    sum += weights[i];\n"
               "    out[i] = sum;\n"
               "}\n");
    int out = 0;
    while (strcmp(rig.run.plan->buffers.items[out].name, "out") != 0)
        out++;
    const wg_inspection *seen =
        &probe((wg_xray_request){.job = WG_XRAY_INSPECT, .array = out, .at = {2}})->inspection;
    assert_int_equal(seen->place.line, 15);
    assert_string_equal(seen->place.file, "scene.cu");
    // The sample lies between rows 1 and 2, and between the last column and the first.
    const size_t texels[] = {8, 15, 16, 23};
    for (int i = 0; i < WG_COUNT(texels); i++)
        REQUIRE(has_read(seen, "map", texels[i], 12));
    REQUIRE(has_read(seen, "table", 1, 13));
    REQUIRE(has_read(seen, "weights", 2, 14));
    assert_int_equal(seen->reads.count, 6);
}

static void require_findings(int count, wg_finding_kind kind, int line)
{
    const wg_findings *findings =
        &probe((wg_xray_request){.job = WG_XRAY_CHECK, .timeout = 60})->findings;
    if (findings->count != count)
        FAIL("%d findings: %s", findings->count, findings->count ? findings->items[0].message : "");
    if (count) {
        assert_int_equal(findings->items[0].kind, kind);
        assert_int_equal(findings->items[0].place.line, line);
    }
}

TEST(barriers_count_across_calls_that_are_not_inlined)
{
    open_scene("// wg: buffer out size=1024\n// wg: pass sum grid=1 block=1024\n// wg: show out\n"
               "__device__ __noinline__ void fold(float *part, int half) {\n"
               "    __syncthreads();\n"
               "    if (threadIdx.x < half) part[threadIdx.x] += part[threadIdx.x + half];\n"
               "    if (half > 1) fold(part, half / 2);\n"
               "    __syncthreads();\n"
               "}\n"
               "__global__ void sum(float *out) {\n"
               "    __shared__ float part[1024];\n"
               "    part[threadIdx.x] = threadIdx.x;\n"
               "    fold(part, 512);\n"
               "    out[threadIdx.x] = part[0];\n"
               "}\n");
    require_findings(0, 0, 0);
    const float *out = fetch(wg_engine_buffer(rig.run.engine, 0));
    assert_int_equal(out[1023], 1023 * 512);
}

TEST(a_gpu_is_spared_accesses_that_only_it_refuses)
{
    if (!test_on_gpu())
        skip();
    const char *head = "// wg: buffer out size=64 init=i\n// wg: pass k grid=1 block=8\n"
                       "// wg: show out\n__global__ void k(int *out) {\n";
    open_scene(wg_arena_printf(
        &test_arena, "%s *(int2 *)(out + 2 * threadIdx.x + 1) = {out[60], out[61]};\n}", head));
    require_findings(1, WG_FINDING_OUT_OF_BOUNDS, 5);
    open_scene(wg_arena_printf(&test_arena,
                               "%s int own[8] = {0}; own[out[threadIdx.x]] = 1;\n"
                               "    out[threadIdx.x] = own[out[threadIdx.x + 8]];\n}",
                               head));
    require_findings(1, WG_FINDING_OUT_OF_BOUNDS, 6);
}

TEST(closing_waits_for_a_build)
{
    open_scene(turned);
    wg_xray_request request = {.job = WG_XRAY_CHECK};
    REQUIRE(wg_xray_prepare(rig.xray, rig.run.engine, &request, 0, &rig.error) != WG_XRAY_FAILED);
    close_scene();
}

TEST_MAIN(cmocka_unit_test(block_warp_and_lane_are_the_writers),
          cmocka_unit_test(no_overlay_changes_the_pixels),
          cmocka_unit_test(painting_gives_the_legends_colours),
          cmocka_unit_test(writes_are_counted_by_element_and_follow_a_swap),
          cmocka_unit_test(time_and_place_are_measured_or_refused),
          cmocka_unit_test(sectors_are_as_on_paper),
          cmocka_unit_test(bank_conflicts_are_as_on_paper),
          cmocka_unit_test(reads_of_textures_and_variables_are_found),
          cmocka_unit_test(barriers_count_across_calls_that_are_not_inlined),
          cmocka_unit_test(a_gpu_is_spared_accesses_that_only_it_refuses),
          cmocka_unit_test(closing_waits_for_a_build))
