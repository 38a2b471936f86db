#include <string.h>

#include "engine/state.h"

enum { MOST_LAUNCHES = 100000 }; // in one frame

void wg_passes_free(wg_engine *engine)
{
    WG_EACH (wg_pass_state, pass, engine->passes)
        free(pass->arguments);
    free(engine->passes.items);
    memset(&engine->passes, 0, sizeof engine->passes);
}

void wg_passes_adopt(wg_engine *engine)
{
    wg_passes_free(engine);
    WG_EACH (const wg_pass_plan, plan, engine->plan->passes)
        WG_PUSH(engine->passes, (wg_pass_state){
                                    .arguments = WG_NEW(unsigned char, plan->argument_bytes),
                                    .varies = wg_pass_varies(engine->plan, plan),
                                });
}

// A pass that gives its own grid counts on its own block, unless the scene has no other kind.
static bool takes_chosen_block(const wg_engine *engine, const wg_pass_plan *plan)
{
    if (!engine->frame.block[0] || plan->at_start)
        return false;
    WG_EACH (const wg_pass_plan, other, engine->plan->passes)
        if (other->threads.count && !other->at_start)
            return plan->threads.count > 0;
    return true;
}

static bool measure_block(wg_engine *engine, const wg_pass_plan *plan, wg_error *error)
{
    int block[3];
    if (takes_chosen_block(engine, plan)) {
        for (int i = 0; i < 3; i++)
            block[i] = WG_MAX(engine->frame.block[i], 1);
        // Threads along an axis that the pass lacks would only repeat each other's work.
        for (int i = 2; plan->threads.count > 0 && i >= plan->threads.count; i--) {
            block[i - 1] = (int)WG_MIN((int64_t)block[i - 1] * block[i], INT32_MAX);
            block[i] = 1;
        }
    } else if (!wg_measure_extent(&plan->block, &engine->scope,
                                  (wg_subject){"block", plan->label, plan->place}, block, error)) {
        return false;
    }
    memcpy(engine->block, block, sizeof block);
    return true;
}

bool wg_passes_first_block(wg_engine *engine, wg_error *error)
{
    WG_EACH (const wg_pass_plan, plan, engine->plan->passes)
        if (!plan->at_start)
            return measure_block(engine, plan, error);
    return true;
}

static bool measure_grid(wg_engine *engine, const wg_pass_plan *plan, int grid[3], wg_error *error)
{
    wg_subject subject = {plan->grid.count ? "grid" : "threads", plan->label, plan->place};
    if (plan->grid.count)
        return wg_measure_extent(&plan->grid, &engine->scope, subject, grid, error);
    if (!wg_measure_extent(&plan->threads, &engine->scope, subject, grid, error))
        return false;
    for (int i = 0; i < 3; i++)
        grid[i] = (grid[i] - 1) / engine->block[i] + 1;
    return true;
}

// Leaves `*count` alone where nothing is written.
static bool measure_optional(wg_engine *engine, const wg_expr *expr, wg_subject subject, int *count,
                             wg_error *error)
{
    return !expr || wg_measure_count(expr, &engine->scope, subject, 0, count, error);
}

static bool work_out(wg_engine *engine, const wg_pass_plan *plan, wg_pass_state *pass,
                     wg_error *error)
{
    wg_number condition = wg_integer(1);
    if (!measure_block(engine, plan, error) ||
        (plan->condition && !wg_expr_eval(plan->condition, &engine->scope, &condition, error)))
        return false;
    pass->launch = (wg_launch){.kernel = plan->kernel,
                               .arguments = pass->arguments,
                               .argument_bytes = plan->argument_bytes};
    memcpy(pass->launch.block, engine->block, sizeof engine->block);
    pass->repeats = condition.real != 0;
    if (!pass->repeats)
        return true;
    int shared = 0;
    bool ok =
        measure_grid(engine, plan, pass->launch.grid, error) &&
        measure_optional(engine, plan->shared, (wg_subject){"shared", plan->label, plan->place},
                         &shared, error) &&
        measure_optional(engine, plan->repeat.repeat,
                         (wg_subject){"repeat", plan->label, plan->place}, &pass->repeats, error) &&
        wg_engine_fill(engine, &plan->fills, false, pass->arguments, error);
    pass->launch.shared_bytes = (size_t)shared;
    return ok;
}

bool wg_passes_work_out(wg_engine *engine, wg_error *error)
{
    for (int i = 0; i < engine->passes.count; i++)
        if (!work_out(engine, &engine->plan->passes.items[i], &engine->passes.items[i], error))
            return false;
    return true;
}

static bool has_room(const wg_engine *engine, int repeats, wg_place place, wg_error *error)
{
    return repeats <= MOST_LAUNCHES - engine->launches ||
           WG_FAIL_AT(error, place, "repeat= asks for over %d launches in one frame",
                      MOST_LAUNCHES);
}

static bool launch(wg_engine *engine, int index, wg_error *error)
{
    const wg_pass_plan *plan = &engine->plan->passes.items[index];
    wg_pass_state *pass = &engine->passes.items[index];
    wg_observer *observer = engine->frame.observer;
    wg_stream *stream = engine->frame.stream;
    if (!wg_textures_refresh(engine, &plan->fills, error) ||
        !wg_variables_send(engine, plan, error) ||
        !wg_engine_fill(engine, &plan->fills, true, pass->arguments, error))
        return false;
    if (observer && observer->before &&
        !observer->before(observer, index, &pass->launch, stream, error))
        return false;
    if (!wg_module_launch(engine->module, &pass->launch, stream, error))
        return false;
    WG_EACH (const wg_fill, fill, plan->fills)
        if (fill->origin == WG_FROM_BUFFER && fill->writable)
            engine->buffers.items[fill->index].store.version = ++engine->writes;
    return wg_variables_fetch(engine, plan, error) &&
           (!observer || !observer->after ||
            observer->after(observer, index, &pass->launch, stream, error));
}

static bool run_pass(wg_engine *engine, int index, wg_error *error)
{
    const wg_pass_plan *plan = &engine->plan->passes.items[index];
    wg_pass_state *pass = &engine->passes.items[index];
    if (pass->varies || pass->epoch != engine->epoch) {
        pass->epoch = 0;
        if (!work_out(engine, plan, pass, error))
            return false;
        pass->epoch = engine->epoch;
    }
    if (!has_room(engine, pass->repeats, plan->place, error))
        return false;
    engine->launches += pass->repeats;
    for (int i = 0; i < pass->repeats; i++) {
        if (!launch(engine, index, error) ||
            !wg_buffers_swap(engine, &plan->repeat, plan->place, error)) {
            wg_error_locate(error, plan->place);
            return false;
        }
    }
    return true;
}

static bool run_loop(wg_engine *engine, const wg_loop_plan *loop, bool at_start, wg_error *error)
{
    const wg_pass_plan *passes = engine->plan->passes.items;
    if (passes[loop->first].at_start != at_start)
        return true;
    int repeats = 1;
    wg_subject subject = {"repeat", passes[loop->first].label, loop->place};
    if (!measure_optional(engine, loop->repeat.repeat, subject, &repeats, error))
        return false;
    if (!has_room(engine, repeats, loop->place, error))
        return false;
    for (int turn = 0; turn < repeats; turn++) {
        for (int i = loop->first; i < loop->first + loop->count; i++)
            if (!run_pass(engine, i, error))
                return false;
        if (!wg_buffers_swap(engine, &loop->repeat, loop->place, error))
            return false;
    }
    return true;
}

// The loop that starts at a pass, or a loop of that pass alone.
static wg_loop_plan loop_at(const wg_plan *plan, int pass)
{
    WG_EACH (const wg_loop_plan, loop, plan->loops)
        if (loop->first == pass)
            return *loop;
    return (wg_loop_plan){.first = pass, .count = 1, .place = plan->passes.items[pass].place};
}

bool wg_passes_run(wg_engine *engine, bool at_start, wg_error *error)
{
    for (int pass = 0; pass < engine->passes.count;) {
        wg_loop_plan loop = loop_at(engine->plan, pass);
        if (!run_loop(engine, &loop, at_start, error))
            return false;
        pass += loop.count;
    }
    return true;
}
