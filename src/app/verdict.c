// What two sides have left, fetched, lined up and put in words.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "app/against.h"
#include "app/picture.h"
#include "media/media.h"

void wg_verdict_free(wg_verdict *verdict)
{
    free(verdict->memory[0]);
    free(verdict->memory[1]);
    free(verdict->gaps);
    *verdict = (wg_verdict){0};
}

static const char *size_text(wg_arena *arena, const wg_array *array)
{
    wg_array a = wg_array_resolve(*array);
    const char *size = a.depth > 1
                           ? wg_arena_printf(arena, "%d x %d x %d", a.width, a.height, a.depth)
                       : a.height > 1 ? wg_arena_printf(arena, "%d x %d", a.width, a.height)
                                      : wg_arena_printf(arena, "%d", a.width);
    return a.channels > 1 ? wg_arena_printf(arena, "%s elements of %d values", size, a.channels)
                          : wg_arena_printf(arena, "%s values", size);
}

static bool refuse_size(const wg_pair *pair, const char *name, const wg_array *got,
                        const wg_array *expected, wg_error *error)
{
    wg_arena arena = {0};
    WG_FAIL_AT(error, (wg_place){.file = pair->own.run.plan->path}, "'%s' has %s, but %s has %s%s",
               name, size_text(&arena, got), wg_against_label(pair->own.session.against),
               size_text(&arena, expected),
               pair->file.data ? "\nChoose what to compare with --buffer NAME, or the size of the "
                                 "canvas with --size WxH."
                               : "");
    wg_arena_free(&arena);
    return false;
}

static bool same_size(const wg_array *a, const wg_array *b)
{
    wg_array p = wg_array_resolve(*a), q = wg_array_resolve(*b);
    return p.width == q.width && p.height == q.height && p.depth == q.depth &&
           p.channels == q.channels;
}

// Whether `coarse` is `fine` with some neighbouring axes run together, as a CSV has them.
static bool merges_axes(const wg_array *coarse, const wg_array *fine)
{
    wg_array c = wg_array_resolve(*coarse), f = wg_array_resolve(*fine);
    const int wanted[] = {c.channels, c.width, c.height, c.depth};
    const int axes[] = {f.channels, f.width, f.height, f.depth};
    size_t end = 1, reached = 1;
    int next = 0;
    for (int i = 0; i < WG_COUNT(wanted); i++) {
        end *= (size_t)wanted[i];
        while (reached < end && next < WG_COUNT(axes))
            reached *= (size_t)axes[next++];
        if (reached != end)
            return false;
    }
    return end == wg_array_count(&f) * (size_t)f.channels;
}

static bool fetch(const wg_run *run, const wg_array *array, int side, wg_verdict *verdict,
                  wg_error *error)
{
    wg_array *host = side ? &verdict->arrays.expected : &verdict->arrays.got;
    bool ok = wg_run_fetch(run, array, host, error);
    verdict->memory[side] = host->data;
    return ok;
}

static bool take_numbers(const wg_pair *pair, const char *name, wg_verdict *verdict,
                         wg_error *error)
{
    wg_array got, *expected = &verdict->arrays.expected;
    if (!wg_run_find(&pair->own.run, name, &got, error))
        return false;
    if (!merges_axes(&pair->file, &got) && !merges_axes(&got, &pair->file))
        return refuse_size(pair, name, &got, &pair->file, error);
    *expected = (wg_array){.width = got.width,
                           .height = got.height,
                           .depth = got.depth,
                           .scalar = pair->file.scalar,
                           .channels = got.channels,
                           .bgr = got.bgr};
    if (!wg_array_alloc(expected, error))
        return false;
    verdict->memory[1] = memcpy(expected->data, pair->file.data, wg_array_bytes(expected));
    return fetch(&pair->own.run, &got, 0, verdict, error);
}

static void flip(const wg_array *picture)
{
    size_t pitch = wg_array_resolve(*picture).pitch;
    unsigned char *rows = picture->data, *spare = wg_alloc(pitch);
    for (size_t top = 0, bottom = (size_t)picture->height - 1; top < bottom; top++, bottom--) {
        memcpy(spare, rows + top * pitch, pitch);
        memcpy(rows + top * pitch, rows + bottom * pitch, pitch);
        memcpy(rows + bottom * pitch, spare, pitch);
    }
    free(spare);
}

// A picture is held against the one that `render` would write.
static bool take_picture(const wg_pair *pair, const char *name, wg_verdict *verdict,
                         wg_error *error)
{
    wg_run run = pair->own.run;
    run.pictured = name;
    wg_picture picture = {0};
    wg_array *got = &verdict->arrays.got, *expected = &verdict->arrays.expected;
    *expected = wg_array_rgba8(NULL, 0, 0);
    bool ok = wg_picture_take(&picture, &run, error) &&
              fetch(&run, &picture.rgba8, 0, verdict, error) &&
              wg_media_convert(&pair->file, true, expected, error);
    wg_picture_free(&picture, run.device);
    verdict->memory[1] = expected->data;
    if (!ok)
        return false;
    expected->bottom_up = got->bottom_up;
    if (got->bottom_up)
        flip(expected);
    return same_size(got, expected) || refuse_size(pair, name, got, expected, error);
}

static bool take_other(const wg_pair *pair, const char *name, wg_verdict *verdict, wg_error *error)
{
    const wg_run *own = &pair->own.run, *other = &pair->other.run;
    wg_array got, expected;
    if (!wg_run_find(own, name, &got, error) || !wg_run_find(other, name, &expected, error))
        return false;
    // Canvases of different types can still look the same.
    if (!wg_buffer_named(own->plan, name) &&
        (got.scalar != expected.scalar || got.channels != expected.channels)) {
        bool bottom_up = got.bottom_up;
        got = own->target;
        expected = other->target;
        got.bottom_up = expected.bottom_up = bottom_up;
    }
    return (same_size(&got, &expected) || refuse_size(pair, name, &got, &expected, error)) &&
           fetch(own, &got, 0, verdict, error) && fetch(other, &expected, 1, verdict, error);
}

// A struct of mixed types is compared field by field, up to the first that differs.
static void find_difference(const wg_element *fields_of, wg_verdict *verdict)
{
    wg_comparison *c = &verdict->comparison;
    wg_arrays whole = verdict->arrays;
    if (!fields_of) {
        c->difference = wg_difference_find(&whole, verdict->gaps);
        return;
    }
    WG_EACH (const wg_field, field, fields_of->fields) {
        verdict->arrays =
            (wg_arrays){wg_field_of(whole.got, field), wg_field_of(whole.expected, field),
                        field->channels, whole.tolerance};
        c->difference = wg_difference_find(&verdict->arrays, verdict->gaps);
        if (c->difference.count) {
            size_t length = strlen(c->name);
            snprintf(c->name + length, sizeof c->name - length, ".%s", field->name);
            return;
        }
    }
}

static wg_palette palette_of(const wg_plan *plan, const wg_buffer_plan *buffer)
{
    WG_EACH (const wg_show_plan, show, plan->shows)
        if (&plan->buffers.items[show->buffer] == buffer)
            return show->palette;
    return buffer ? (wg_palette){0} : plan->canvas.palette;
}

static bool judge_one(const wg_pair *pair, const char *name, wg_verdict *verdict, wg_error *error)
{
    const wg_plan *plan = pair->own.run.plan;
    const wg_buffer_plan *buffer = wg_buffer_named(plan, name);
    if (!(pair->is_picture  ? take_picture
          : pair->file.data ? take_numbers
                            : take_other)(pair, name, verdict, error))
        return false;
    wg_array got = wg_array_resolve(verdict->arrays.got);
    verdict->gaps = calloc(wg_array_count(&got), sizeof(float));
    if (!verdict->gaps)
        return WG_FAIL(error, WG_LACKING, "out of memory for comparing '%s'", name);

    wg_comparison *c = &verdict->comparison;
    *c = (wg_comparison){.is_canvas = !buffer || pair->is_picture,
                         .size = {got.width, got.height, got.depth}};
    snprintf(c->name, sizeof c->name, "%s", name);
    const wg_pass_plan *writer = wg_plan_writer(plan, name);
    wg_place place = writer ? writer->kernel_place : buffer ? buffer->place : plan->canvas.place;
    snprintf(c->kernel, sizeof c->kernel, "%s", writer ? writer->kernel_name : "");
    snprintf(c->file, sizeof c->file, "%s", place.file ? place.file : plan->path);
    c->line = place.line;

    verdict->arrays.channels = c->is_canvas ? WG_MIN(got.channels, 3) : got.channels;
    verdict->arrays.tolerance = pair->own.session.tolerance;
    verdict->palette = pair->is_picture ? (wg_palette){0} : palette_of(plan, buffer);
    bool by_field =
        buffer && buffer->element.opaque && buffer->element.fields.count && !pair->file.data;
    find_difference(by_field ? &buffer->element : NULL, verdict);
    return true;
}

static void add_first(const wg_comparison *c, wg_text *out)
{
    const wg_difference *d = &c->difference;
    if (c->size[1] == 1 && c->size[2] == 1)
        wg_text_printf(out, "index %zu", d->first);
    else if (c->size[2] == 1)
        wg_text_printf(out, "x=%d, y=%d (index %zu)", d->at[0], d->at[1], d->first);
    else
        wg_text_printf(out, "x=%d, y=%d, z=%d (index %zu)", d->at[0], d->at[1], d->at[2], d->first);
    wg_text_printf(out, ": %s instead of %s", d->got, d->expected);
}

static void put_in_words(wg_comparison *c, const char *other)
{
    const wg_difference *d = &c->difference;
    const char *unit = c->is_canvas ? "pixels" : "elements";
    wg_text text = {0};
    if (strcmp(c->name, "pixels") == 0)
        wg_text_add(&text, "the picture");
    else
        wg_text_printf(&text, "'%s'", c->name);
    if (d->count) {
        wg_text_printf(&text, " differs from %s in %zu of %zu %s, first at ", other, d->count,
                       d->total, unit);
        add_first(c, &text);
    } else {
        wg_text_printf(&text, " matches %s in all %zu %s", other, d->total, unit);
    }
    if (d->largest > 0 && isfinite(d->largest)) {
        wg_text_add(&text, "; the largest difference is ");
        wg_text_add_number(&text, d->largest, true);
    }
    snprintf(c->message, sizeof c->message, "%s", text.data);
    wg_text_free(&text);
}

// Numbers are held against the first result of their size.
static const char *result_for_file(const wg_pair *pair, const wg_strings *names)
{
    const wg_plan *plan = pair->own.run.plan;
    if (pair->is_picture && !plan->canvas.used)
        return plan->buffers.items[plan->shows.items[0].buffer].name;
    WG_EACH (const char *const, name, *names) {
        wg_array got;
        if (pair->is_picture ||
            (wg_run_find(&pair->own.run, *name, &got, &(wg_error){0}) &&
             (merges_axes(&pair->file, &got) || merges_axes(&got, &pair->file))))
            return *name;
    }
    return names->items[0];
}

static bool judge_all(const wg_pair *pair, const wg_strings *names, wg_verdict *verdict,
                      wg_error *error)
{
    if (!names->count)
        return WG_FAIL_AT(error, (wg_place){.file = pair->own.run.plan->path},
                          "there is nothing to compare: the scene has no canvas and no buffer");
    if (pair->file.data)
        return judge_one(pair, result_for_file(pair, names), verdict, error);
    bool ok = judge_one(pair, names->items[0], verdict, error);
    if (ok && verdict->comparison.difference.count)
        return true;
    for (int i = 1; ok && i < names->count; i++) {
        wg_verdict next = {0};
        ok = judge_one(pair, names->items[i], &next, error);
        if (ok && next.comparison.difference.count) {
            wg_verdict_free(verdict);
            *verdict = next;
            return true;
        }
        wg_verdict_free(&next);
    }
    return ok;
}

bool wg_pair_judge(const wg_pair *pair, const char *buffer, wg_verdict *verdict, wg_error *error)
{
    wg_arena arena = {0};
    wg_strings names = wg_plan_results(pair->own.run.plan, &arena);
    wg_array named;
    bool ok = buffer ? wg_run_find(&pair->own.run, buffer, &named, error) &&
                           judge_one(pair, buffer, verdict, error)
                     : judge_all(pair, &names, verdict, error);
    wg_arena_free(&arena);
    if (ok)
        put_in_words(&verdict->comparison, wg_against_label(pair->own.session.against));
    return ok;
}
