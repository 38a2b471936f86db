#include <string.h>

#include "param/param.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool look_up(const wg_scope *scope, const char *name, wg_number *value)
{
    (void)scope;
    *value = *name == 'f' ? wg_real(1e300)
                          : wg_integer(*name == 'm' ? INT64_MIN : (int64_t)strlen(name));
    return *name != 'u';
}

// As an expression, and as the value of a param.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wg_arena arena = {0};
    wg_error error;
    wg_number value;
    const char *text = wg_arena_strndup(&arena, (const char *)data, size);
    const wg_expr *expr = wg_expr_parse(&arena, text, (wg_place){0}, &error);
    if (expr)
        wg_expr_eval(expr, &(wg_scope){look_up}, &value, &error);
    double values[4];
    wg_param param = {.name = "p",
                      .type = "t",
                      .scalar = (wg_scalar)(size % (WG_BOOL + 1)),
                      .count = (int)(size % 4) + 1,
                      .values = values};
    wg_param_set_text(&param, text, &error);
    wg_arena_free(&arena);
    return 0;
}
