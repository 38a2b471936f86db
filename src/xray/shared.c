// Compiled code keeps no types, so a shared array's come from its declaration in the source.
#include <stdio.h>
#include <string.h>

#include "param/expr.h"
#include "xray/state.h"

// The first `word` between `start` and `end` that stands by itself, or NULL.
static const char *find_word(const char *start, const char *end, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = start; at + length <= end; at++)
        if (memcmp(at, word, length) == 0 && (at == start || !wg_is_name_char(at[-1])) &&
            !wg_is_name_char(at[length]))
            return at;
    return NULL;
}

static bool read_type(const char *start, const char *end, wg_array *layout)
{
    static const struct {
        const char *name;
        wg_scalar scalar, if_unsigned;
    } types[] = {
        {"float", WG_FLOAT32, WG_FLOAT32}, {"double", WG_FLOAT64, WG_FLOAT64},
        {"half", WG_FLOAT16, WG_FLOAT16},  {"__half", WG_FLOAT16, WG_FLOAT16},
        {"char", WG_INT8, WG_UINT8},       {"uchar", WG_UINT8, WG_UINT8},
        {"short", WG_INT16, WG_UINT16},    {"ushort", WG_UINT16, WG_UINT16},
        {"long", WG_INT64, WG_UINT64},     {"int", WG_INT32, WG_UINT32},
        {"uint", WG_UINT32, WG_UINT32},    {"unsigned", WG_UINT32, WG_UINT32},
        {"uint8_t", WG_UINT8, WG_UINT8},   {"uint32_t", WG_UINT32, WG_UINT32},
        {"int32_t", WG_INT32, WG_INT32},   {"bool", WG_BOOL, WG_BOOL},
    };
    for (int i = 0; i < WG_COUNT(types); i++) {
        for (int channels = 1; channels <= 4; channels++) {
            char word[16];
            snprintf(word, sizeof word, "%s%.*d", types[i].name, channels > 1,
                     channels > 1 ? channels : 0);
            if (!find_word(start, end, word))
                continue;
            bool is_unsigned = find_word(start, end, "unsigned");
            layout->scalar = is_unsigned ? types[i].if_unsigned : types[i].scalar;
            layout->channels = channels;
            return true;
        }
    }
    return false;
}

// The last of two or more sizes that follow a name, or 0.
static int64_t read_row_length(const wg_plan *plan, const char *after)
{
    const char *last = NULL;
    int count = 0;
    for (; *(after += strspn(after, " \t\n")) == '[' && strchr(after, ']'); count++) {
        last = after + 1;
        after = strchr(after, ']') + 1;
    }
    if (count < 2)
        return 0;
    wg_arena arena = {0};
    wg_error ignored;
    wg_number length = {0};
    const char *text = wg_arena_strndup(&arena, last, strcspn(last, "]"));
    const wg_expr *expr = wg_expr_parse(&arena, text, (wg_place){0}, &ignored);
    wg_plan_scope names = wg_plan_scope_of(plan);
    bool ok = expr && wg_expr_eval(expr, &names.scope, &length, &ignored);
    wg_arena_free(&arena);
    return ok ? length.integer : 0;
}

// Kernels often give their tiles the same name, so the search starts at the kernel.
static const char *find_declaration(const char *from, const char *name, const char **start)
{
    for (const char *at = from; (at = strstr(at, "__shared__")); at++) {
        const char *found = find_word(at, at + strcspn(at, ";"), name);
        if (!found)
            continue;
        for (*start = at; *start > from && !strchr(";{}\n", (*start)[-1]);)
            --*start;
        return found;
    }
    return NULL;
}

static const char *find_kernel(const char *text, const char *kernel)
{
    char name[256];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(kernel, "<("), kernel);
    for (const char *at = text; (at = strstr(at, "__global__")); at++)
        if (find_word(at, at + strcspn(at, "{"), name))
            return at;
    return text;
}

wg_array wg_shared_layout(const wg_xray *xray, int pass, int variable, size_t bytes)
{
    const wg_shared_variable *shared = &xray->probes->shared.items[variable];
    const char *text = wg_scene_unit(wg_engine_program(xray->engine)->scene)->text, *start = NULL;
    const char *kernel = find_kernel(text, xray->plan->passes.items[pass].kernel_name);
    const char *name = find_declaration(kernel, shared->name, &start);
    name = name ? name : find_declaration(text, shared->name, &start);

    wg_array layout = {.scalar = shared->has_scalar ? shared->scalar : WG_UINT32, .channels = 1};
    bool has_type = name && read_type(start, start + strcspn(start, "[,;"), &layout);
    size_t element = wg_scalar_size(layout.scalar) * (size_t)layout.channels;
    if (bytes < element) {
        layout = (wg_array){.scalar = WG_UINT8, .channels = 1};
        element = 1;
    }
    int64_t count = (int64_t)(bytes / element);
    int64_t row = name && (has_type || shared->has_scalar)
                      ? read_row_length(xray->plan, name + strlen(shared->name))
                      : 0;
    layout.width = (int)(row > 0 && count % row == 0 ? row : count);
    layout.height = layout.width ? (int)(count / layout.width) : 1;
    return layout;
}
