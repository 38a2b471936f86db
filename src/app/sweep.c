#include "app/sweep.h"

#include <math.h>
#include <string.h>

// Setting it is how an end is read, checked and given its suggestions, all as --set would.
static bool read_end(wg_run *run, const char *name, const char *text, wg_arena *arena,
                     double **values, wg_error *error)
{
    if (!wg_engine_set(run->engine, name, text, error))
        return false;
    const wg_param *param = wg_params_find(&run->plan->params, name);
    if (!param || param->recompiles)
        return WG_FAIL(error, WG_BAD_USAGE, "--sweep moves a param that a kernel is given; '%s' %s",
                       name, param ? "is a #define" : "is not a param");
    *values = WG_ARENA_NEW(arena, double, param->count);
    memcpy(*values, param->values, sizeof(double) * (size_t)param->count);
    return true;
}

static bool set_between(wg_run *run, const char *name, double *from, const double *to,
                        double fraction, wg_error *error)
{
    const wg_param *param = wg_params_find(&run->plan->params, name);
    for (int i = 0; i < param->count; i++) {
        double value = fraction < 1 ? from[i] + (to[i] - from[i]) * fraction : to[i];
        from[i] = wg_scalar_is_float(param->scalar) ? value : round(value);
    }
    wg_text text = {0};
    wg_param_format(param, from, &text);
    bool ok = wg_engine_set(run->engine, name, text.data, error);
    wg_text_free(&text);
    return ok;
}

bool wg_sweep_apply(wg_run *run, const char *sweep, double fraction, wg_error *error)
{
    const char *equals = strchr(sweep, '='), *colon = equals ? strchr(equals, ':') : NULL;
    if (!colon)
        return WG_FAIL(error, WG_BAD_USAGE, "--sweep takes NAME=FROM:TO, not '%s'", sweep);
    wg_arena arena = {0};
    const char *name = wg_arena_strndup(&arena, sweep, (size_t)(equals - sweep));
    const char *first = wg_arena_strndup(&arena, equals + 1, (size_t)(colon - equals - 1));
    double *from, *to;
    bool ok = read_end(run, name, first, &arena, &from, error) &&
              read_end(run, name, colon + 1, &arena, &to, error) &&
              set_between(run, name, from, to, fraction, error);
    wg_arena_free(&arena);
    return ok;
}
