// What can be told about a scene from its plan alone.
#include <string.h>

#include "engine/state.h"

// Whether a name is one that we are looking for.
typedef struct name_test name_test;
struct name_test {
    bool (*matches)(const name_test *test, const char *name);
    const wg_plan *plan;
    const char *wanted;
};

static bool expr_uses(const name_test *test, const wg_expr *expr)
{
    if (expr)
        WG_EACH (const char *const, name, *wg_expr_names(expr))
            if (test->matches(test, *name))
                return true;
    return false;
}

static bool extent_uses(const name_test *test, const wg_extent *extent)
{
    for (int i = 0; i < extent->count; i++)
        if (expr_uses(test, extent->axes[i]))
            return true;
    return false;
}

static bool fills_use(const name_test *test, const wg_fills *fills)
{
    WG_EACH (const wg_fill, fill, *fills) {
        const wg_plan *plan = test->plan;
        if ((fill->origin == WG_FROM_EXPR && expr_uses(test, fill->expr)) ||
            (fill->origin == WG_FROM_PARAM &&
             test->matches(test, plan->params.items[fill->index].name)) ||
            (fill->origin == WG_FROM_TEXTURE &&
             test->matches(test, plan->textures.items[fill->index].name)))
            return true;
    }
    return false;
}

static bool pass_uses(const name_test *test, const wg_pass_plan *pass)
{
    WG_EACH (const int, variable, pass->variables)
        if (fills_use(test, &test->plan->variables.items[*variable].fills))
            return true;
    return fills_use(test, &pass->fills) || extent_uses(test, &pass->threads) ||
           extent_uses(test, &pass->grid) || extent_uses(test, &pass->block) ||
           expr_uses(test, pass->shared) || expr_uses(test, pass->condition) ||
           expr_uses(test, pass->repeat.repeat);
}

static bool is_moving(const name_test *test, const char *name)
{
    (void)test;
    return strcmp(name, "time") == 0 || strcmp(name, "dt") == 0 || strcmp(name, "frame") == 0 ||
           strcmp(name, "ticks") == 0 || wg_starts_with(name, "mouse.");
}

static bool is_moving_or_computed(const name_test *test, const char *name)
{
    const wg_param *param = wg_params_find(&test->plan->params, name);
    return is_moving(test, name) || (param && param->computed);
}

// "centre", "centre.x" and "centre.filter" all speak of one thing.
static bool is_wanted(const name_test *test, const char *name)
{
    size_t length = strcspn(name, ".");
    return length == strcspn(test->wanted, ".") && strncmp(name, test->wanted, length) == 0;
}

bool wg_pass_varies(const wg_plan *plan, const wg_pass_plan *pass)
{
    return pass_uses(&(name_test){is_moving_or_computed, plan, NULL}, pass);
}

static bool frames_use(name_test test)
{
    const wg_plan *plan = test.plan;
    WG_EACH (const wg_param, param, plan->params)
        if (expr_uses(&test, param->computed))
            return true;
    WG_EACH (const wg_loop_plan, loop, plan->loops)
        if (expr_uses(&test, loop->repeat.repeat))
            return true;
    WG_EACH (const wg_buffer_plan, buffer, plan->buffers)
        if (extent_uses(&test, &buffer->size))
            return true;
    WG_EACH (const wg_pass_plan, pass, plan->passes)
        if (!pass->at_start && pass_uses(&test, pass))
            return true;
    return false;
}

bool wg_plan_varies(const wg_plan *plan)
{
    return frames_use((name_test){is_moving, plan, NULL});
}

bool wg_plan_uses(const wg_plan *plan, const char *name)
{
    return frames_use((name_test){is_wanted, plan, name});
}

static bool pass_keeps_state(const wg_plan *plan, const wg_pass_plan *pass)
{
    WG_EACH (const wg_fill, fill, pass->fills)
        if (fill->origin == WG_FROM_BUFFER && fill->writable &&
            !plan->buffers.items[fill->index].reset_each_frame)
            return true;
    WG_EACH (const int, variable, pass->variables)
        if (plan->variables.items[*variable].is_state)
            return true;
    return pass->repeat.swaps.count > 0;
}

bool wg_plan_keeps_state(const wg_plan *plan)
{
    WG_EACH (const wg_pass_plan, pass, plan->passes)
        if (!pass->at_start && pass_keeps_state(plan, pass))
            return true;
    return false;
}

bool wg_plan_has_pointers(const wg_plan *plan)
{
    WG_EACH (const wg_buffer_plan, buffer, plan->buffers)
        if (buffer->element.holds_pointers)
            return true;
    return plan->allocates;
}

bool wg_plan_starts_canvas(const wg_plan *plan)
{
    WG_EACH (const wg_pass_plan, pass, plan->passes)
        WG_EACH (const wg_fill, fill, pass->fills)
            if (pass->at_start && fill->origin == WG_FROM_CANVAS)
                return true;
    return false;
}

bool wg_plan_only_starts_with(const wg_plan *plan, const char *name)
{
    name_test test = {is_wanted, plan, name};
    bool at_start = false;
    WG_EACH (const wg_pass_plan, pass, plan->passes) {
        if (!pass_uses(&test, pass))
            continue;
        if (!pass->at_start)
            return false;
        at_start = true;
    }
    return at_start;
}
