// The built-in scenes and the textbook programs pass `check`, and probes change no result.
#include <glob.h>
#include <string.h>

#include "app/catalog.h"
#include "app/difference.h"
#include "app/run.h"
#include "support/cli.h"
#include "xray/xray.h"

enum { WIDTH = 50, HEIGHT = 37, PATIENCE = 600 };

static wg_array fetch(const wg_run *run, const char *name)
{
    wg_error error;
    wg_array array, host;
    REQUIRE_OK(wg_run_find(run, name, &array, &error), error);
    REQUIRE_OK(wg_run_fetch(run, &array, &host, &error), error);
    return host;
}

static void require_same_result(wg_run *run, wg_xray *xray, const wg_xray_request *request)
{
    const wg_plan *plan = run->plan;
    const char *name =
        plan->canvas.used
            ? "pixels"
            : plan->buffers.items[plan->shows.items[plan->shows.count - 1].buffer].name;
    wg_error error;
    wg_engine_restart(run->engine);
    REQUIRE_OK(wg_run_until(run, 1, &error), error);
    wg_array bare = fetch(run, name);
    const unsigned char junk = 0x55;
    if (run->target.data)
        REQUIRE_OK(wg_stream_fill(run->stream, run->target.data, &junk, 1,
                                  wg_array_bytes(&run->target), &error) &&
                       wg_stream_finish(run->stream, PATIENCE, &error),
                   error);
    wg_engine_restart(run->engine);
    REQUIRE_OK(wg_xray_run(xray, run->engine, &run->frame, request, PATIENCE, &error), error);
    wg_array probed = fetch(run, name);
    // Floats may differ by rounding: atomics add in any order.
    wg_difference difference =
        wg_difference_find(&(wg_arrays){probed, bare, wg_array_resolve(bare).channels, -1}, NULL);
    free(bare.data);
    free(probed.data);
    if (difference.count)
        FAIL("%s: under probes (job %d, overlay %s), %zu elements of %s differ: %s against %s",
             plan->path, request->job, wg_overlay_names[request->overlay], difference.count, name,
             difference.got, difference.expected);
}

static void require_same_results(const char *scene, const wg_xray_request *requests, int count)
{
    wg_error error;
    wg_session session = wg_session_default();
    session.backend = test_on_gpu() ? WG_BACKEND_CUDA : WG_BACKEND_CPU;
    session.width = WIDTH;
    session.height = HEIGHT;
    session.timeout = PATIENCE;
    session.scene.path = scene;
    wg_device *device = wg_device_open(session.backend, 0, &error);
    REQUIRE_OK(device, error);
    wg_run run;
    REQUIRE_OK(wg_run_open(&run, device, &session, NULL, &error), error);
    run.quiet = true;
    wg_xray *xray = wg_xray_create(device, NULL);
    for (const wg_xray_request *request = requests; request < requests + count; request++)
        if (!wg_overlay_why_not(request->overlay, device))
            require_same_result(&run, xray, request);
    wg_xray_destroy(xray);
    wg_run_close(&run);
    wg_device_close(device);
    wg_session_free(&session);
}

static void require_clean(const char *scene)
{
    const char *size = wg_arena_printf(&test_arena, "%dx%d", WIDTH, HEIGHT);
    REQUIRE_CONTAINS(CLI_OK("check", scene, "--size", size).out, "no findings");
    wg_error error;
    const char *path = wg_catalog_resolve(&test_arena, scene, &error);
    REQUIRE_OK(path, error);
    // Atomics may come in any order, and some scenes show just that.
    if (!strstr(test_read(path), "atomic"))
        require_same_results(path, &(wg_xray_request){.job = WG_XRAY_CHECK}, 1);
}

TEST(built_in_scenes_pass)
{
    const cJSON *list = test_json(CLI_OK("list", "--json").out), *entry;
    assert_true(cJSON_GetArraySize(list) > 20);
    cJSON_ArrayForEach(entry, list)
    {
        require_clean(test_member(entry, "name")->valuestring);
    }
}

TEST(textbook_programs_pass)
{
    glob_t files;
    REQUIRE(glob(test_source_path("tests/scenes/programs/*.cu"), 0, NULL, &files) == 0);
    // These two are there to lack something: directives, and a picture.
    for (char **path = files.gl_pathv; *path; path++)
        if (!wg_ends_with(*path, "/saxpy.cu") && !wg_ends_with(*path, "/grey.cu"))
            require_clean(*path);
    globfree(&files);
}

TEST(no_overlay_or_inspection_changes_a_result)
{
    wg_xray_request requests[WG_OVERLAY_COUNT] = {{.job = WG_XRAY_INSPECT}};
    for (wg_overlay overlay = WG_OVERLAY_BLOCK; overlay < WG_OVERLAY_COUNT; overlay++)
        requests[overlay] = (wg_xray_request){.job = WG_XRAY_OVERLAY, .overlay = overlay};
    const char *const programs[] = {"tiled_product", "reduction", "histogram", "dot_product"};
    for (int i = 0; i < WG_COUNT(programs); i++) {
        const char *name = wg_arena_printf(&test_arena, "tests/scenes/programs/%s.cu", programs[i]);
        require_same_results(test_source_path(name), requests, WG_COUNT(requests));
    }
    requests[0].array = WG_XRAY_CANVAS;
    require_same_results(test_source_path("kernels/gallery/warp.cu"), requests, WG_COUNT(requests));
}

TEST_MAIN(cmocka_unit_test(built_in_scenes_pass), cmocka_unit_test(textbook_programs_pass),
          cmocka_unit_test(no_overlay_or_inspection_changes_a_result))
