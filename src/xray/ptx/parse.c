#include "xray/ptx/parse.h"

#include <ctype.h>
#include <string.h>

static const char blanks[] = " \t\r\n";

static wg_span between(const char *start, const char *end)
{
    while (start < end && isspace((unsigned char)*start))
        start++;
    while (end > start && isspace((unsigned char)end[-1]))
        end--;
    return (wg_span){start, (int)(end - start)};
}

static const char *end_of(wg_span span)
{
    return span.start + span.length;
}

bool wg_spans_equal(wg_span a, wg_span b)
{
    return a.length == b.length && (!a.length || memcmp(a.start, b.start, (size_t)a.length) == 0);
}

bool wg_span_is(wg_span span, const char *text)
{
    return wg_spans_equal(span, (wg_span){text, (int)strlen(text)});
}

bool wg_span_starts(wg_span span, const char *prefix)
{
    span.length = WG_MIN(span.length, (int)strlen(prefix));
    return wg_span_is(span, prefix);
}

static const char *find(wg_span span, const char *text)
{
    return span.length ? memmem(span.start, (size_t)span.length, text, strlen(text)) : NULL;
}

static bool is_name_part(char c)
{
    return wg_is_name_char(c) || c == '$' || c == '%' || (unsigned char)c > 127;
}

static wg_span name_at(const char *at, const char *limit)
{
    const char *start = between(at, limit).start, *end = start;
    while (end < limit && is_name_part(*end))
        end++;
    return between(start, end);
}

// Past a comment or a string that starts here; otherwise `at` itself.
static const char *skip_opaque(const char *at)
{
    if (wg_starts_with(at, "//"))
        return at + strcspn(at, "\n");
    const char *closer = *at == '"' ? "\"" : wg_starts_with(at, "/*") ? "*/" : NULL;
    if (!closer)
        return at;
    const char *end = strstr(at + strlen(closer), closer);
    return end ? end + strlen(closer) : at + strlen(at);
}

static const char *skip_blanks(const char *at)
{
    while (*(at += strspn(at, blanks)) == '/' && skip_opaque(at) != at)
        at = skip_opaque(at);
    return at;
}

// The first of `stops` outside comments and strings, or the end.
static const char *find_stop(const char *at, const char *stops)
{
    while (*at && !strchr(stops, *at))
        at = *at == '/' || *at == '"' ? WG_MAX(skip_opaque(at), at + 1) : at + 1;
    return at;
}

static const char *past(const char *at)
{
    return at + (*at != '\0');
}

static const char *read_directive(wg_ptx_statement *statement, const char *at)
{
    static const char *const lines[] = {".loc", ".file", ".version", ".target", ".address_size"};
    statement->kind = WG_PTX_LINE;
    for (int i = 0; i < WG_COUNT(lines); i++)
        if (wg_span_is(statement->opcode, lines[i]))
            return at + strcspn(at, "\n");
    if (wg_span_is(statement->opcode, ".section"))
        return past(find_stop(at, "}"));
    const char *end = find_stop(at, ";{=");
    statement->kind = *end == '{' ? WG_PTX_HEADER : WG_PTX_DECLARATION;
    return *end == '{' ? end : past(find_stop(end, ";"));
}

static const char *read_statement(wg_ptx_statement *statement, const char *at)
{
    if (*at == '{' || *at == '}') {
        statement->kind = *at == '{' ? WG_PTX_OPEN : WG_PTX_CLOSE;
        return at + 1;
    }
    if (*at == '@') {
        statement->guard = between(at, at + strcspn(at, blanks));
        at = skip_blanks(end_of(statement->guard));
    }
    const char *end = at;
    while (is_name_part(*end) || *end == '.' || wg_starts_with(end, "::"))
        end += *end == ':' ? 2 : 1;
    statement->opcode = between(at, end);
    const char *next = skip_blanks(end);
    if (*at == '.')
        return read_directive(statement, end);
    if (*next != ':') {
        statement->kind = WG_PTX_INSTRUCTION;
        return past(find_stop(end, ";"));
    }
    // Lists of targets and prototypes are named like labels.
    next = skip_blanks(next + 1);
    bool names_list = wg_starts_with(next, ".call") || wg_starts_with(next, ".branchtargets");
    statement->kind = names_list ? WG_PTX_DECLARATION : WG_PTX_LABEL;
    return past(find_stop(end, names_list ? ";" : ":"));
}

wg_ptx_statements wg_ptx_parse(wg_arena *arena, const char *ptx)
{
    wg_ptx_statements statements = {0};
    for (const char *at = skip_blanks(ptx); *at; at = skip_blanks(at)) {
        wg_ptx_statement statement = {.guard = {at, 0}, .opcode = {at, 0}};
        const char *end = read_statement(&statement, at), *rest = end_of(statement.opcode);
        statement.text = between(at, end);
        statement.operands = between(rest, WG_MAX(rest, end - (end[-1] == ';')));
        WG_ARENA_PUSH(arena, statements, statement);
        at = end;
    }
    return statements;
}

// Takes the first part off an opcode.
static wg_span take_part(wg_span *opcode)
{
    const char *dot = find(*opcode, "."), *end = end_of(*opcode);
    wg_span part = between(opcode->start, dot ? dot : end);
    *opcode = between(dot ? dot + 1 : end, end);
    const char *colons = find(part, "::");
    return colons ? between(part.start, colons) : part;
}

bool wg_ptx_is(const wg_ptx_statement *statement, const char *name)
{
    wg_span opcode = statement->opcode;
    return statement->kind == WG_PTX_INSTRUCTION && wg_span_is(take_part(&opcode), name);
}

bool wg_ptx_has(const wg_ptx_statement *statement, const char *part)
{
    for (wg_span opcode = statement->opcode; opcode.length;)
        if (wg_span_is(take_part(&opcode), part))
            return true;
    return false;
}

wg_span wg_ptx_item(wg_span list, int index)
{
    const char *start = list.start, *end = end_of(list);
    int depth = 0;
    for (const char *at = start; at < end; at++) {
        depth += (strchr("[{(", *at) != NULL) - (strchr("]})", *at) != NULL);
        if (*at != ',' || depth)
            continue;
        if (index-- == 0)
            return between(start, at);
        start = at + 1;
    }
    return between(index ? end : start, end);
}

wg_span wg_ptx_inside(wg_span operand)
{
    bool has_brackets = operand.length >= 2 && strchr("[{", *operand.start);
    return has_brackets ? between(operand.start + 1, end_of(operand) - 1) : operand;
}

int wg_ptx_type_bits(wg_span type)
{
    static const char *const types[] = {"8", "16", "32", "64", "128"};
    if (!type.length || !strchr("busf", *type.start))
        return 0;
    wg_span size = between(type.start + (wg_span_starts(type, "bf") ? 2 : 1), end_of(type));
    for (int i = 0; i < WG_COUNT(types); i++)
        if (wg_span_is(size, types[i]))
            return 8 << i;
    return wg_span_is(size, "16x2") ? 32 : 0;
}

wg_span wg_ptx_function_name(const wg_ptx_statement *statement)
{
    const char *end = end_of(statement->text), *at = statement->operands.start;
    if (statement->kind == WG_PTX_HEADER) {
        const char *entry = find(statement->text, ".entry"), *func = find(statement->text, ".func");
        at = entry ? entry + strlen(".entry") : func ? func + strlen(".func") : end;
    }
    wg_span rest = between(WG_MIN(at, end), end);
    if (wg_span_starts(rest, "(")) { // what it returns
        at = find(rest, ")");
        rest = between(at ? at + 1 : end, end);
    }
    return name_at(rest.start + wg_span_starts(rest, ","), end);
}

bool wg_ptx_declares(const wg_ptx_statement *statement, const char *space,
                     wg_ptx_variable *variable)
{
    const char *at = statement->text.start, *end = end_of(statement->text);
    bool is_in_space = false;
    size_t bytes = 1;
    while (statement->kind == WG_PTX_DECLARATION && at < end &&
           (*at == '.' || isdigit((unsigned char)*at))) {
        wg_span word = between(at, WG_MIN(at + strcspn(at, blanks), end));
        int bits = wg_ptx_type_bits((wg_span){word.start + 1, word.length - 1});
        is_in_space |= wg_span_is(word, space);
        bytes *= bits                      ? (size_t)bits / 8
                 : wg_span_is(word, ".v2") ? 2
                 : wg_span_is(word, ".v4") ? 4
                                           : 1;
        at = between(end_of(word), end).start;
    }
    if (!is_in_space)
        return false;
    variable->name = name_at(at, end);
    at = end_of(variable->name);
    variable->bytes = at < end && *at == '[' ? bytes * strtoul(at + 1, NULL, 10) : bytes;
    return variable->name.length > 0;
}

static void decode_opcode(const wg_ptx_statement *statement, wg_ptx_access *access)
{
    static const char *const spaces[] = {"", "global", "shared", "local", "const"};
    for (int i = WG_PTX_GLOBAL; i < WG_COUNT(spaces); i++)
        if (wg_ptx_has(statement, spaces[i]))
            access->space = (wg_ptx_space)i;
    bool is_atomic = access->reads && access->writes;
    access->swaps = wg_ptx_has(statement, "cas") || wg_ptx_has(statement, "exch");
    access->orders = wg_ptx_has(statement, "acquire") || wg_ptx_has(statement, "release") ||
                     wg_ptx_has(statement, "acq_rel");
    access->is_volatile = wg_ptx_has(statement, "volatile") ||
                          (!is_atomic && (access->orders || wg_ptx_has(statement, "relaxed")));
    access->count = wg_ptx_has(statement, "v8")   ? 8
                    : wg_ptx_has(statement, "v4") ? 4
                    : wg_ptx_has(statement, "v2") ? 2
                                                  : 1;
    for (wg_span opcode = statement->opcode; opcode.length;) {
        wg_span part = take_part(&opcode);
        access->type = wg_ptx_type_bits(part) ? part : access->type;
    }
    access->bytes = wg_ptx_type_bits(access->type) / 8 * access->count;
}

bool wg_ptx_decode(const wg_ptx_statement *statement, wg_ptx_access *access)
{
    bool loads = wg_ptx_is(statement, "ld") || wg_ptx_is(statement, "ldu");
    bool stores = wg_ptx_is(statement, "st"), reduces = wg_ptx_is(statement, "red");
    if ((!loads && !stores && !reduces && !wg_ptx_is(statement, "atom")) ||
        wg_ptx_has(statement, "param") || wg_ptx_has(statement, "async"))
        return false;
    *access = (wg_ptx_access){.reads = !stores, .writes = !loads};
    decode_opcode(statement, access);
    wg_span address = wg_ptx_inside(wg_ptx_item(statement->operands, stores || reduces ? 0 : 1));
    const char *plus = find(address, "+");
    access->base = name_at(address.start, end_of(address));
    access->offset = plus ? strtoll(plus + 1, NULL, 0) : 0;
    if (stores)
        access->values = wg_ptx_inside(wg_ptx_item(statement->operands, 1));
    return access->bytes && access->base.length;
}
