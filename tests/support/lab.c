#include "support/lab.h"

void test_lab_open(test_lab *lab)
{
    *lab = (test_lab){0};
    lab->device = wg_device_open(test_on_gpu() ? WG_BACKEND_CUDA : WG_BACKEND_CPU, 0, &lab->error);
    REQUIRE_OK(lab->device, lab->error);
    lab->stream = wg_stream_create(lab->device, &lab->error);
    REQUIRE_OK(lab->stream, lab->error);
}

void test_lab_close(test_lab *lab)
{
    wg_stream_destroy(lab->stream);
    wg_module_destroy(lab->module);
    wg_device_close(lab->device);
}

bool test_lab_compile(test_lab *lab, const char *text, test_kernel_kind kind, const char *variable)
{
    wg_unit_kernel kernel = {
        .address = "&k", .name = "k", .may_synchronise = kind == TEST_SYNCHRONISING};
    wg_unit unit = {.path = "lab.cu",
                    .text = wg_arena_printf(&test_arena, "#line 1 \"lab.cu\"\n%s\n", text),
                    .kernels = {&kernel, 1, 1},
                    .variables = {&variable, variable != NULL, 1}};
    wg_module_destroy(lab->module);
    lab->module = wg_module_compile(lab->device, &unit, NULL, &lab->error);
    return lab->module != NULL;
}

bool test_lab_run(test_lab *lab, const test_trial *trial)
{
    wg_error *error = &lab->error;
    unsigned char *buffer = wg_device_alloc(lab->device, trial->bytes, error);
    REQUIRE_OK(buffer, *error);
    uint64_t arguments[] = {(uintptr_t)buffer, trial->extra};
    wg_launch launch = {.shared_bytes = trial->shared_bytes,
                        .arguments = (const unsigned char *)arguments,
                        .argument_bytes = trial->extra ? sizeof arguments : sizeof *arguments};
    for (int axis = 0; axis < 3; axis++) {
        launch.grid[axis] = WG_MAX(trial->grid[axis], 1);
        launch.block[axis] = WG_MAX(trial->block[axis], 1);
    }
    double timeout = trial->timeout > 0 ? trial->timeout : 60;
    bool ok = wg_stream_upload(lab->stream, buffer, trial->data, trial->bytes, error) &&
              wg_module_launch(lab->module, &launch, lab->stream, error) &&
              wg_stream_finish(lab->stream, timeout, error) &&
              wg_stream_download(lab->stream, trial->data, buffer, trial->bytes, error);
    ok = wg_stream_finish(lab->stream, 60, ok ? error : &(wg_error){0}) && ok;
    wg_device_release(lab->device, buffer);
    return ok;
}

void test_lab_once(const char *text, test_kernel_kind kind, const test_trial *trial)
{
    test_lab lab;
    test_lab_open(&lab);
    REQUIRE_OK(test_lab_compile(&lab, text, kind, NULL) && test_lab_run(&lab, trial), lab.error);
    test_lab_close(&lab);
}
