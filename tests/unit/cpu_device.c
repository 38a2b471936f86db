// What the CPU device promises to the code that runs kernels on it.
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "device/cpu/native.h"
#include "support/test.h"

static wg_device *open_cpu(void)
{
    wg_error error;
    wg_device *device = wg_device_open(WG_BACKEND_CPU, 0, &error);
    REQUIRE_OK(device, error);
    return device;
}

TEST(allocations_end_at_a_gap_and_are_given_back)
{
    wg_device *device = open_cpu(), *other = open_cpu();
    wg_cpu_memory memory = wg_cpu_device_memory(device);
    assert_ptr_not_equal(memory.base, wg_cpu_device_memory(other).base);
    wg_error error;
    enum { BYTES = 1000000, ALIGNED = 1000192 };
    unsigned char *first = wg_device_alloc(device, BYTES, &error);
    unsigned char *second = wg_device_alloc(device, 1, &error);
    static wg_cpu_table table;
    REQUIRE(first && second && wg_cpu_table_copy((wg_cpu_table *)memory.base, &table));
    assert_int_equal(table.count, 2);
    assert_ptr_equal(first + ALIGNED, memory.base + table.live[0].offset + table.live[0].bytes);
    assert_true(second - (first + ALIGNED) >= BYTES);

    memset(first, 7, BYTES);
    struct stat before, after;
    fstat(memory.file, &before);
    wg_device_release(device, first);
    fstat(memory.file, &after);
    assert_true((before.st_blocks - after.st_blocks) * 512 >= BYTES);
    assert_true(((wg_cpu_table *)memory.base)->generation > table.generation);
    assert_ptr_equal(wg_device_alloc(device, BYTES, &error), first);
    assert_int_equal(first[0] + first[BYTES - 1], 0);
    wg_device_close(device);
    wg_device_close(other);
}

typedef struct {
    wg_cpu_task task;
    bool fails;
    atomic_bool waits;
    int runs, releases;
} probe;

static bool run_probe(wg_cpu_task *task, wg_error *error)
{
    probe *self = (probe *)task;
    self->runs++;
    while (self->waits)
        wg_sleep(0.001);
    return !self->fails || WG_FAIL(error, WG_BAD_SCENE, "it failed");
}

static void cancel_probe(wg_cpu_task *task)
{
    ((probe *)task)->waits = false;
}

static void release_probe(wg_cpu_task *task)
{
    ((probe *)task)->releases++;
}

TEST(a_failure_or_a_timeout_drops_what_follows)
{
    wg_device *device = open_cpu();
    wg_error error;
    wg_stream *stream = wg_stream_create(device, &error);
    wg_cpu_task task = {run_probe, cancel_probe, release_probe, NULL};
    for (int endless = 0; endless < 2; endless++) {
        probe bad = {task, .fails = true, .waits = endless}, behind = {.task = task}, next = behind;
        wg_cpu_stream_queue(stream, &bad.task);
        wg_cpu_stream_queue(stream, &behind.task);
        assert_false(wg_stream_finish(stream, endless ? 0.05 : 30, &error));
        if (endless)
            assert_int_equal(error.fault, WG_FAULT_TIMEOUT);
        else
            assert_string_equal(error.message, "it failed");
        wg_cpu_stream_queue(stream, &next.task);
        REQUIRE_OK(wg_stream_finish(stream, 30, &error), error);
        assert_true(behind.runs == 0 && next.runs == 1);
        assert_true(bad.releases == 1 && behind.releases == 1 && next.releases == 1);
    }
    wg_stream_destroy(stream);
    wg_device_close(device);
}

TEST_MAIN(cmocka_unit_test(allocations_end_at_a_gap_and_are_given_back),
          cmocka_unit_test(a_failure_or_a_timeout_drops_what_follows))
