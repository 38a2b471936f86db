// Each `<<<...>>>` of the host code, and the cudaMalloc behind each pointer that it passes.
#include "scene/source/host.h"

enum { ALIAS_LIMIT = 6 };

static const char MALLOCS[] = "cudaMalloc cudaMallocManaged cudaMallocAsync";
static const char COPIES[] = "cudaMemcpy cudaMemcpyAsync";

// The second argument of a call in `within` whose first argument ends in this name.
static bool find_call(wg_host *host, wg_span within, const char *functions, int name,
                      wg_span *second)
{
    const wg_tokens *tokens = &host->reader->tokens;
    for (int at = within.first; at < within.end && wg_host_spend(host); at++) {
        if (!wg_token_among(tokens, at, functions))
            continue;
        wg_span rest = wg_tokens_inside(tokens, wg_token_after_angles(tokens, at + 1)), pointer;
        if (!wg_tokens_next_item(tokens, &rest, &pointer))
            continue;
        while (pointer.end > pointer.first && wg_token_is(tokens, pointer.end - 1, ")"))
            pointer.end--;
        if (wg_token_is(tokens, pointer.end - 1, wg_token_text(tokens, name)) &&
            wg_tokens_next_item(tokens, &rest, second))
            return true;
    }
    return false;
}

// Follows a pointer through assignments and calls. A global or a field may be allocated anywhere.
static const char *bytes_of(wg_host *host, wg_host_expr pointer, bool *is_filled)
{
    const wg_tokens *tokens = &host->reader->tokens;
    for (int steps = 0; steps < ALIAS_LIMIT; steps++) {
        int name = pointer.span.end - 1;
        if (!wg_token_is_name(tokens, name) || wg_tokens_find(tokens, pointer.span, "+ - &") < name)
            return NULL;
        wg_span within =
                    tokens->items[name].local ? pointer.frame->function->span : host->reader->code,
                bytes;
        *is_filled |= find_call(host, within, COPIES, name, &bytes);
        if (find_call(host, pointer.frame->function->span, MALLOCS, name, &bytes))
            return wg_host_number(host, (wg_host_expr){pointer.frame, bytes});
        if (find_call(host, within, MALLOCS, name, &bytes))
            return wg_host_number(host, (wg_host_expr){wg_host_frame_at(host, bytes.first), bytes});
        if (!wg_host_find_value(host, pointer.frame, name, NULL, &pointer))
            return NULL;
    }
    return NULL;
}

// Where `factor` stands in `product`, if that is a product and nothing else; or NULL.
static const char *find_factor(const char *product, const char *factor)
{
    const char *found = NULL;
    int depth = 0;
    for (const char *at = product; *at; at++) {
        if (depth == 0 && strchr("+-<>?%", *at))
            return NULL;
        if (depth == 0 && (at == product || at[-1] == '*') && wg_starts_with(at, factor) &&
            strchr("*", at[strlen(factor)]))
            found = at;
        depth += (*at == '(') - (*at == ')');
    }
    return found;
}

static const char *count_of(wg_host *host, const char *bytes, const char *element)
{
    wg_arena *arena = host->reader->arena;
    const char *size = wg_host_sizeof(host, element);
    const char *factor = find_factor(bytes, size);
    if (!factor) {
        bool is_byte =
            wg_ends_with(element, "char") || wg_word_among(element, "uint8_t int8_t void");
        return is_byte ? bytes : wg_arena_printf(arena, "(%s)/%s", bytes, size);
    }
    const char *after = factor + strlen(size);
    if (factor == bytes)
        return *after ? after + 1 : "1";
    return wg_arena_printf(arena, "%.*s%s", (int)(factor - bytes) - 1, bytes, after);
}

static const char *value_of(wg_host *host, wg_host_expr given, const wg_declared *argument,
                            bool is_template, bool *is_filled)
{
    if (!strchr(argument->type, '*') && argument->extents.count == 0)
        return wg_host_number(host, given);
    const char *bytes = bytes_of(host, given, is_filled);
    if (!bytes)
        return NULL;
    // A template's T means nothing outside it, so the host's own sizeof is taken at its word.
    const char *element = argument->base, *size = strstr(bytes, "sizeof(");
    if (is_template && size) {
        size += strlen("sizeof(");
        element = wg_arena_strndup(host->reader->tokens.arena, size, strcspn(size, ")"));
    }
    return count_of(host, bytes, element);
}

// Numbers are worked out; types stand as they are.
static const char *template_arguments(wg_host *host, const wg_frame *frame, wg_span rest)
{
    const wg_tokens *tokens = &host->reader->tokens;
    wg_text text = {0};
    for (wg_span item; wg_tokens_next_item(tokens, &rest, &item);) {
        bool is_type = wg_token_has(tokens, item.first, WG_WORD_BASIC);
        const char *number = is_type ? NULL : wg_host_number(host, (wg_host_expr){frame, item});
        wg_text_printf(&text, "%s%s", text.length ? "," : "",
                       number ? number : wg_tokens_string(tokens, item, tokens->arena));
    }
    const char *arguments = wg_arena_printf(host->reader->arena, "<%s>", wg_text_string(&text));
    wg_text_free(&text);
    return arguments;
}

// From between `<<<` and `>>>`.
static void read_shape(wg_host *host, const wg_frame *frame, wg_span rest, wg_host_launch *launch)
{
    const wg_tokens *tokens = &host->reader->tokens;
    wg_host_expr item = {.frame = frame};
    if (wg_tokens_next_item(tokens, &rest, &item.span))
        launch->grid = wg_host_shape(host, item);
    if (wg_tokens_next_item(tokens, &rest, &item.span))
        launch->block = wg_host_shape(host, item);
    if (wg_tokens_next_item(tokens, &rest, &item.span) &&
        !(item.span.end == item.span.first + 1 && wg_token_is(tokens, item.span.first, "0")))
        launch->shared = wg_host_number(host, item);
}

// The bracket after `>>>`, or -1.
static int find_arguments(wg_host *host, int at)
{
    const wg_tokens *tokens = &host->reader->tokens;
    for (; at < tokens->count && !wg_token_is(tokens, at, ";") && wg_host_spend(host);
         at = wg_token_after(tokens, at))
        if (wg_token_is(tokens, at, "(") && wg_token_is(tokens, at - 1, ">") &&
            wg_token_is(tokens, at - 2, ">") && wg_token_is(tokens, at - 3, ">"))
            return at;
    return -1;
}

static wg_source_kernel *find_kernel(wg_host *host, const char *name, wg_span arguments)
{
    int count = 0;
    for (wg_span item; wg_tokens_next_item(&host->reader->tokens, &arguments, &item);)
        count++;
    WG_EACH (wg_source_kernel, kernel, host->reader->source->kernels) {
        const char *colon = strrchr(kernel->name, ':');
        if (!wg_host_spend(host))
            break;
        if (strcmp(colon ? colon + 1 : kernel->name, name) == 0 && kernel->arguments.count == count)
            return kernel;
    }
    return NULL;
}

static void read_launch(wg_host *host, int name, int chevrons)
{
    wg_reader *reader = host->reader;
    const wg_tokens *tokens = &reader->tokens;
    int open = find_arguments(host, chevrons + 2);
    wg_span rest = wg_tokens_inside(tokens, open);
    wg_source_kernel *kernel =
        open < 0 ? NULL : find_kernel(host, wg_token_text(tokens, name), rest);
    if (!kernel)
        return;
    wg_host_expr given = {.frame = wg_host_frame_at(host, name)};
    wg_host_launch launch = {0};
    if (chevrons > name + 1)
        launch.template_arguments =
            template_arguments(host, given.frame, (wg_span){name + 2, chevrons - 1});
    read_shape(host, given.frame, (wg_span){chevrons + 2, open - 3}, &launch);
    WG_EACH (const wg_declared, argument, kernel->arguments) {
        wg_tokens_next_item(tokens, &rest, &given.span);
        bool is_filled = false;
        const char *value = value_of(host, given, argument, kernel->is_template, &is_filled);
        WG_ARENA_PUSH(reader->arena, launch.values, value);
        WG_ARENA_PUSH(reader->arena, launch.is_filled, is_filled);
    }
    WG_ARENA_PUSH(reader->arena, kernel->launches, launch);
}

void wg_reader_list_launches(wg_reader *reader)
{
    const wg_tokens *tokens = &reader->tokens;
    wg_host host = wg_host_start(reader);
    for (int at = reader->code.first; at < reader->code.end; at++) {
        if (!wg_token_has(tokens, at, WG_WORD_DEVICE_FUNCTION))
            continue;
        int chevrons = wg_token_after_angles(tokens, at + 1);
        if (wg_token_is_launch(tokens, chevrons))
            read_launch(&host, at, chevrons);
    }
}
