#include "app/shapes.h"

#include <stdio.h>
#include <string.h>

#include "app/against.h"

static const double SECONDS_EACH = 0.06;

// The pass that the block control governs; of several, the last with the most axes.
static int governed_pass(const wg_plan *plan)
{
    int found = -1, axes = 1;
    for (int i = 0; i < plan->passes.count; i++)
        if (!plan->passes.items[i].at_start && plan->passes.items[i].threads.count >= axes) {
            found = i;
            axes = plan->passes.items[i].threads.count;
        }
    return found;
}

const char *wg_shapes_obstacle(const wg_plan *plan)
{
    return governed_pass(plan) >= 0
               ? NULL
               : "Every pass gives its own `grid=`, so another block would be another number of "
                 "threads. Write `threads=` instead, and the grid follows the block.";
}

const char *wg_shapes_risk(const wg_player *player)
{
    const wg_program *program = wg_engine_program(player->engine);
    for (int i = 0; i < program->plan->passes.count; i++) {
        const wg_pass_plan *pass = &program->plan->passes.items[i];
        wg_launch launch = wg_engine_launch(player->engine, i);
        if (pass->at_start || !pass->threads.count || !launch.grid[0])
            continue;
        if (launch.shared_bytes ||
            wg_module_usage(program->module, &launch).static_shared_bytes > 0)
            return "This scene uses shared memory. If that is sized for one block shape, other "
                   "shapes will overrun it.";
        for (int axis = 0; axis < pass->block.count; axis++)
            if (wg_expr_names(pass->block.axes[axis])->count)
                return "This scene's block is a constant or a param. If the kernel indexes by that "
                       "too, other shapes will overrun its buffers.";
    }
    return NULL;
}

static void measure(const wg_shape_sweep *sweep, wg_pair *pair, wg_shape *shape, wg_error *error)
{
    wg_rig *rig = &pair->other;
    memcpy(rig->session.block, shape->block, sizeof shape->block);
    wg_trial trial = {.again = true, .patience = SECONDS_EACH};
    // The first launch of a kernel also loads it.
    if (!wg_rig_time(rig, (wg_trial){.again = true}, &shape->seconds, error) ||
        !wg_rig_time(rig, trial, &shape->seconds, error)) {
        snprintf(shape->refusal, sizeof shape->refusal, "%.*s", (int)strcspn(error->message, "\n"),
                 error->message);
        wg_engine_restart(rig->run.engine);
        return;
    }
    wg_launch launch = wg_engine_launch(rig->run.engine, sweep->pass);
    shape->occupancy =
        wg_module_usage(wg_engine_program(rig->run.engine)->module, &launch).occupancy;
    wg_verdict verdict = {0};
    shape->differs =
        wg_pair_judge(pair, NULL, &verdict, error) && verdict.comparison.difference.count;
    wg_verdict_free(&verdict);
}

static void work(wg_chore *chore)
{
    wg_shape_sweep *sweep = (wg_shape_sweep *)chore;
    wg_pair pair = {0};
    wg_error *error = &sweep->error;
    double seconds;
    bool ok = wg_rig_open(&pair.own, sweep->device, &sweep->session, error) &&
              wg_rig_open(&pair.other, sweep->device, &sweep->session, error) &&
              wg_rig_time(&pair.own, (wg_trial){0}, &seconds, error);
    for (int i = 0; ok && i < sweep->count && !chore->unwanted; i++) {
        measure(sweep, &pair, &sweep->shapes[i], error);
        sweep->measured++;
        ok = !wg_device_is_lost(sweep->device);
    }
    if (ok)
        error->status = WG_OK;
    wg_pair_close(&pair);
}

static void add_shape(wg_shape_sweep *sweep, const int block[3])
{
    for (int i = 0; i < sweep->count; i++)
        if (memcmp(sweep->shapes[i].block, block, sizeof(int[3])) == 0)
            return;
    sweep->shapes[sweep->count++] = (wg_shape){.block = {block[0], block[1], block[2]}};
}

static int by_threads(const void *a, const void *b)
{
    const int *p = ((const wg_shape *)a)->block, *q = ((const wg_shape *)b)->block;
    int more = p[0] * p[1] * p[2] - q[0] * q[1] * q[2];
    return more ? more : p[0] - q[0];
}

void wg_shapes_start(wg_shape_sweep *sweep, const wg_player *player)
{
    static const int usual[2][WG_MOST_SHAPES - 1][3] = {
        {{8, 1, 1},
         {16, 1, 1},
         {32, 1, 1},
         {48, 1, 1},
         {64, 1, 1},
         {128, 1, 1},
         {256, 1, 1},
         {512, 1, 1},
         {1024, 1, 1}},
        {{4, 4, 1},
         {8, 4, 1},
         {8, 8, 1},
         {1, 128, 1},
         {16, 8, 1},
         {32, 4, 1},
         {128, 1, 1},
         {4, 64, 1},
         {16, 16, 1},
         {32, 8, 1},
         {32, 16, 1},
         {32, 32, 1}},
    };
    const wg_plan *plan = wg_player_plan(player);
    wg_session_free(&sweep->session);
    sweep->session = wg_player_describe(player);
    sweep->session.against = "the scene's own block";
    sweep->session.tolerance = -1;
    memset(sweep->session.block, 0, sizeof sweep->session.block);
    sweep->device = player->device;
    sweep->programs = player->programs;
    sweep->width = player->frame.target.width;
    sweep->height = player->frame.target.height;
    sweep->pass = governed_pass(plan);
    sweep->measured = sweep->count = 0;

    wg_launch current = wg_engine_launch(player->engine, sweep->pass);
    if (current.block[0])
        add_shape(sweep, current.block);
    const int(*shapes)[3] = usual[plan->passes.items[sweep->pass].threads.count > 1];
    for (int i = 0; i < WG_MOST_SHAPES - 1 && shapes[i][0]; i++)
        add_shape(sweep, shapes[i]);
    qsort(sweep->shapes, (size_t)sweep->count, sizeof(wg_shape), by_threads);
    sweep->chore.work = work;
    wg_chore_send(&sweep->chore);
}

void wg_shapes_free(wg_shape_sweep *sweep)
{
    wg_chore_recall(&sweep->chore);
    wg_session_free(&sweep->session);
}
