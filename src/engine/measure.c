#include "engine/measure.h"

#include <limits.h>

bool wg_measure_count(const wg_expr *expr, const wg_scope *scope, wg_subject subject, int least,
                      int *count, wg_error *error)
{
    wg_number number;
    if (!wg_expr_eval(expr, scope, &number, error))
        return false;
    if (!(number.real >= least && number.real <= INT_MAX))
        return WG_FAIL_AT(error, subject.place,
                          "%s=%s of '%s' comes to %.15g; it must be from %d to %d", subject.key,
                          wg_expr_text(expr), subject.owner, number.real, least, INT_MAX);
    *count = (int)number.real;
    return true;
}

bool wg_measure_extent(const wg_extent *extent, const wg_scope *scope, wg_subject subject,
                       int size[3], wg_error *error)
{
    size[0] = size[1] = size[2] = 1;
    for (int i = 0; i < extent->count; i++)
        if (!wg_measure_count(extent->axes[i], scope, subject, 1, &size[i], error))
            return false;
    return true;
}

bool wg_measure_array(wg_array *layout, const int size[3], wg_subject subject, wg_error *error)
{
    if ((double)size[0] * size[1] * size[2] > INT_MAX)
        return WG_FAIL_AT(error, subject.place,
                          "'%s' would have %d x %d x %d elements, over the limit of %d in all",
                          subject.owner, size[0], size[1], size[2], INT_MAX);
    layout->width = size[0];
    layout->height = size[1];
    layout->depth = size[2];
    layout->pitch = 0;
    return true;
}
