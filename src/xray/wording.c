// Findings in words.
#include "xray/state.h"

typedef struct {
    wg_xray *xray;
    const wg_probe_finding *found;
    const wg_probe_incident *incident;
    wg_text text;
} sentence;

void wg_text_add_index(wg_text *text, const int index[3], const int size[3])
{
    if (size[2] > 1)
        wg_text_printf(text, "(%d, %d, %d)", index[0], index[1], index[2]);
    else if (size[1] > 1)
        wg_text_printf(text, "(%d, %d)", index[0], index[1]);
    else
        wg_text_printf(text, "%d", index[0]);
}

static void add_thread(sentence *s, unsigned block, unsigned rank, bool names_block)
{
    wg_thread thread = wg_thread_of(s->found->grid, s->found->block, block, rank);
    wg_text_add(&s->text, "thread ");
    wg_text_add_index(&s->text, thread.thread, thread.block_size);
    if (!names_block)
        return;
    wg_text_add(&s->text, " of block ");
    wg_text_add_index(&s->text, thread.block, thread.grid);
}

// The array that the incident is in. Its `width` is 0 where its elements are not known.
static const char *find_array(const sentence *s, wg_array *layout)
{
    const wg_probe_incident *incident = s->incident;
    *layout = (wg_array){0};
    if (incident->space == WG_PROBE_GLOBAL) {
        *layout = wg_xray_array(s->xray, incident->array);
        return wg_xray_array_name(s->xray, incident->array);
    }
    if (incident->space == WG_PROBE_LOCAL)
        return "the thread's local arrays";
    if (incident->array < 0)
        return "shared memory";
    *layout = wg_shared_layout(s->xray, s->found->pass, incident->array, incident->array_bytes);
    *layout = layout->width ? wg_array_resolve(*layout) : *layout;
    return s->xray->probes->shared.items[incident->array].name;
}

// "a[5]", "pixels[70] (x 6, y 1)" or "byte 8 of counter".
static void add_element(sentence *s, bool is_inside)
{
    wg_array layout;
    const char *name = find_array(s, &layout);
    long long offset = s->incident->offset, stride = (long long)layout.stride;
    if (!layout.width) {
        if (offset || !is_inside)
            wg_text_printf(&s->text, "byte %lld of ", offset);
        wg_text_add(&s->text, name);
        return;
    }
    long long index = is_inside    ? (long long)wg_element_at_offset(&layout, (size_t)offset)
                      : offset < 0 ? -((stride - 1 - offset) / stride)
                                   : offset / stride;
    if (s->incident->space == WG_PROBE_SHARED && layout.height > 1 && index >= 0)
        wg_text_printf(&s->text, "%s[%lld][%lld]", name, index / layout.width,
                       index % layout.width);
    else
        wg_text_printf(&s->text, "%s[%lld]", name, index);
    if (s->incident->space == WG_PROBE_GLOBAL && is_inside && layout.height > 1 &&
        layout.depth == 1)
        wg_text_printf(&s->text, " (x %lld, y %lld)", index % layout.width, index / layout.width);
}

static void add_stray(sentence *s)
{
    const wg_probe_incident *incident = s->incident;
    wg_text_add(&s->text, incident->verb == WG_PROBE_READ ? " reads " : " writes ");
    if (incident->is_far) {
        if ((unsigned long long)incident->offset < 1 << 20)
            wg_text_add(&s->text, "through a null pointer");
        else
            wg_text_printf(&s->text, "address 0x%llx, far from every buffer",
                           (unsigned long long)incident->offset);
        return;
    }
    wg_array layout;
    const char *name = find_array(s, &layout);
    if (incident->event == WG_PROBE_MISALIGNED) {
        wg_text_printf(&s->text, "%u bytes at byte %lld of %s, which is not a multiple of %u",
                       incident->bytes, incident->offset, name, incident->bytes);
        return;
    }
    add_element(s, false);
    wg_text_add(&s->text,
                incident->offset < 0 ? ", before the start of its" : ", past the end of its");
    if (layout.width && layout.height > 1 && incident->space == WG_PROBE_SHARED)
        wg_text_printf(&s->text, " %d x %d elements", layout.height, layout.width);
    else if (layout.width)
        wg_text_printf(&s->text, " %llu elements", incident->array_bytes / layout.stride);
    else
        wg_text_printf(&s->text, " %llu bytes", incident->array_bytes);
}

static void add_other(sentence *s, const char *does)
{
    const wg_probe_incident *incident = s->incident;
    add_thread(s, incident->other_block, incident->other_rank,
               incident->other_block != incident->block);
    wg_text_printf(&s->text, " %s on line %d", does,
                   wg_xray_place(s->xray, incident->other_site).line);
}

static void add_race(sentence *s)
{
    bool reads = s->incident->event == WG_PROBE_READ_RACE;
    bool is_shared = s->incident->space == WG_PROBE_SHARED;
    wg_text_add(&s->text, reads ? " reads " : " writes ");
    add_element(s, true);
    wg_text_add(&s->text, ", which ");
    add_other(s, reads ? "writes" : "also writes");
    wg_text_add(&s->text, is_shared ? " with no barrier between them\n" : " in the same launch\n");
    wg_text_add(&s->text,
                !reads ? "Either may come last. Give each thread its own element, or use an atomic."
                : is_shared ? "Put a __syncthreads() between the two, or use an atomic."
                            : "Either may come first. Write to a second buffer, or use an atomic.");
}

const char *wg_incident_message(wg_xray *xray, const wg_probe_finding *found)
{
    const wg_probe_incident *incident = &found->first;
    sentence s = {xray, found, incident, {0}};
    add_thread(&s, incident->block, incident->rank, true);
    switch (incident->event) {
    case WG_PROBE_STRAY:
    case WG_PROBE_MISALIGNED:
        add_stray(&s);
        break;
    case WG_PROBE_WRITE_RACE:
    case WG_PROBE_READ_RACE:
        add_race(&s);
        break;
    case WG_PROBE_BARRIERS:
        wg_text_add(&s.text, " waits at this barrier, while ");
        add_other(&s, "waits at another");
        wg_text_add(&s.text, "\nAll of a block's threads must come to the same __syncthreads().");
        break;
    case WG_PROBE_NAN:
        wg_text_add(&s.text, " writes NaN to ");
        add_element(&s, true);
        break;
    case WG_PROBE_CAST:
        wg_text_printf(&s.text,
                       " casts %g to an integer type that cannot hold it\nClamp the value first.",
                       incident->value);
        break;
    case WG_PROBE_TIMEOUT:
        wg_text_printf(&s.text, " was still in this loop after %g s", xray->request.timeout);
        break;
    case WG_PROBE_STACK:
        wg_text_add(&s.text, " runs out of stack here\n"
                             "Make the recursion end sooner, or turn it into a loop.");
        break;
    case WG_PROBE_DIVISION:
        wg_text_add(&s.text, " divides an integer by zero\n"
                             "Test the divisor first: a GPU carries on with a meaningless result.");
        break;
    }
    const char *message = wg_arena_strdup(&xray->arena, s.text.data);
    wg_text_free(&s.text);
    return message;
}
