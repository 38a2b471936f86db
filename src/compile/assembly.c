#include "compile/assembly.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "base/file.h"

// The first that fits decides. PTX is in small letters and SASS in capitals.
static const struct {
    const char *starts;
    wg_op_kind kind;
} kinds[] = {
    {"ld.param", WG_OP_COMPUTE}, {"st.param", WG_OP_COMPUTE}, {"ld.const", WG_OP_COMPUTE},
    {"ld.", WG_OP_GLOBAL},       {"ldu.", WG_OP_GLOBAL},      {"st.", WG_OP_GLOBAL},
    {"atom.", WG_OP_GLOBAL},     {"red.", WG_OP_GLOBAL},      {"tex.", WG_OP_GLOBAL},
    {"tld4", WG_OP_GLOBAL},      {"bar", WG_OP_BARRIER},      {"membar", WG_OP_BARRIER},
    {"fence", WG_OP_BARRIER},    {"shfl", WG_OP_BARRIER},     {"vote", WG_OP_BARRIER},
    {"redux", WG_OP_BARRIER},    {"bra", WG_OP_BRANCH},       {"brx", WG_OP_BRANCH},
    {"call", WG_OP_BRANCH},      {"ret", WG_OP_BRANCH},       {"exit", WG_OP_BRANCH},
    {"LDC", WG_OP_COMPUTE},      {"LDS", WG_OP_SHARED},       {"STS", WG_OP_SHARED},
    {"ATOMS", WG_OP_SHARED},     {"LDL", WG_OP_LOCAL},        {"STL", WG_OP_LOCAL},
    {"REDUX", WG_OP_BARRIER},    {"LD", WG_OP_GLOBAL},        {"ST", WG_OP_GLOBAL},
    {"ATOM", WG_OP_GLOBAL},      {"RED", WG_OP_GLOBAL},       {"TEX", WG_OP_GLOBAL},
    {"TLD", WG_OP_GLOBAL},       {"BAR", WG_OP_BARRIER},      {"MEMBAR", WG_OP_BARRIER},
    {"SHFL", WG_OP_BARRIER},     {"VOTE", WG_OP_BARRIER},     {"WARPSYNC", WG_OP_BARRIER},
    {"BRA", WG_OP_BRANCH},       {"BRX", WG_OP_BRANCH},       {"CALL", WG_OP_BRANCH},
    {"RET", WG_OP_BRANCH},       {"EXIT", WG_OP_BRANCH},
};

static wg_op_kind kind_of(const char *opcode, size_t length)
{
    int i = 0;
    while (i < WG_COUNT(kinds) && !wg_starts_with(opcode, kinds[i].starts))
        i++;
    wg_op_kind kind = i < WG_COUNT(kinds) ? kinds[i].kind : WG_OP_COMPUTE;
    if (kind == WG_OP_GLOBAL && memmem(opcode, length, ".shared", strlen(".shared")))
        return WG_OP_SHARED;
    return kind == WG_OP_GLOBAL && memmem(opcode, length, ".local", strlen(".local")) ? WG_OP_LOCAL
                                                                                      : kind;
}

static wg_assembly_row instruction(const char *text, int line)
{
    size_t start = text[0] == '@' ? strcspn(text, " ") : 0;
    start += text[start] == ' ';
    size_t length = strcspn(text + start, " ;");
    return (wg_assembly_row){text, line, kind_of(text + start, length), (int)start, (int)length};
}

// Reads a text a line at a time, with runs of blanks made one space and none at either end.
typedef struct {
    const char *next;
    wg_text line;
} reader;

static const char *read_line(reader *r)
{
    if (!*r->next)
        return NULL;
    wg_text_clear(&r->line);
    for (r->next += strspn(r->next, " \t"); *r->next && *r->next != '\n';) {
        size_t word = strcspn(r->next, " \t\n");
        wg_text_add(&r->line, r->line.length ? " " : "");
        wg_text_add_bytes(&r->line, r->next, word);
        r->next += word + strspn(r->next + word, " \t");
    }
    r->next += *r->next == '\n';
    return wg_text_string(&r->line);
}

static int read_number(const char **at)
{
    char *end;
    long number = strtol(*at, &end, 10);
    *at = end;
    return number > 0 && number < INT_MAX ? (int)number : 0;
}

// Compilers make paths absolute, so only the names are compared. `quoted` follows the quote.
static bool names_file(const char *quoted, const char *file)
{
    const char *name = wg_path_name(file);
    size_t length = strcspn(quoted, "\"\n"), wanted = strlen(name);
    return length >= wanted && memcmp(quoted + length - wanted, name, wanted) == 0 &&
           (length == wanted || quoted[length - wanted - 1] == '/');
}

static int ptx_file_number(const char *ptx, const char *file)
{
    for (const char *at = ptx; (at = strstr(at, ".file"));) {
        at += strlen(".file");
        int number = read_number(&at);
        at += strspn(at, " \t");
        if (*at == '"' && names_file(at + 1, file))
            return number;
    }
    return -1;
}

// ".loc FILE LINE COLUMN[, function_name ..., inlined_at FILE LINE COLUMN]". Deeper inlining comes
// after the .loc lines of its callers, so the line in hand is then the right one.
static int follow_loc(const char *loc, int file, int line)
{
    const char *at = loc + strlen(".loc"), *caller = strstr(loc, "inlined_at");
    if (read_number(&at) == file)
        return read_number(&at);
    at = caller ? caller + strlen("inlined_at") : "";
    return read_number(&at) == file ? read_number(&at) : line;
}

typedef struct {
    wg_arena *arena;
    wg_assembly rows;
    wg_strings called;
    int file, line;
    wg_text statement; // a call is spread over several lines
} ptx_reader;

static void note_call(ptx_reader *p, const char *operands)
{
    const char *name = operands + strspn(operands, " ");
    if (*name == '(')
        name += strcspn(name, ",");
    name += strspn(name, ", ");
    wg_strings_add(&p->called, p->arena, wg_arena_strndup(p->arena, name, strcspn(name, ",; ")));
}

// `[_Z4drawPf_param_0]` becomes `[param_0]`.
static const char *shortened(const ptx_reader *p)
{
    const char *text = p->statement.data, *open = strchr(text, '[');
    const char *param = open ? strstr(open, "_param_") : NULL;
    return param ? wg_arena_printf(p->arena, "%.*s%s", (int)(open + 1 - text), text, param + 1)
                 : wg_arena_strdup(p->arena, text);
}

static void take_ptx_line(ptx_reader *p, const char *text)
{
    if (wg_starts_with(text, ".loc ")) {
        p->line = follow_loc(text, p->file, p->line);
    } else if (wg_starts_with(text, ".shared") || wg_starts_with(text, ".local") ||
               (!p->statement.length && wg_ends_with(text, ":"))) {
        WG_ARENA_PUSH(p->arena, p->rows,
                      (wg_assembly_row){.text = wg_arena_strdup(p->arena, text)});
    } else if (*text && !strchr("./{}", *text)) {
        wg_text_printf(&p->statement, "%s%s", p->statement.length ? " " : "", text);
        if (!strchr(text, ';'))
            return;
        wg_assembly_row row = instruction(shortened(p), p->line);
        WG_ARENA_PUSH(p->arena, p->rows, row);
        wg_text_clear(&p->statement);
        if (wg_starts_with(row.text + row.opcode, "call"))
            note_call(p, row.text + row.opcode + row.opcode_length);
    }
}

// What follows the opening brace of a definition, or NULL.
static const char *ptx_body(const char *ptx, const char *symbol)
{
    size_t length = strlen(symbol);
    for (const char *at = ptx; length && (at = strstr(at, symbol)); at += length) {
        if (at == ptx || at[-1] != ' ' || at[length] != '(')
            continue;
        const char *end = at + strcspn(at, "{;");
        if (*end == '{')
            return end + 1;
    }
    return NULL;
}

wg_assembly wg_assembly_from_ptx(wg_arena *arena, const char *ptx, const char *symbol,
                                 const char *file)
{
    ptx_reader p = {.arena = arena, .file = ptx_file_number(ptx, file)};
    wg_strings_add(&p.called, arena, symbol);
    for (int i = 0; i < p.called.count; i++) {
        reader r = {.next = ptx_body(ptx, p.called.items[i])};
        if (r.next && i)
            WG_ARENA_PUSH(
                arena, p.rows,
                (wg_assembly_row){.text = wg_arena_printf(arena, "%s:", p.called.items[i])});
        p.line = 0;
        wg_text_clear(&p.statement);
        for (const char *text; r.next && *r.next != '}' && (text = read_line(&r));)
            take_ptx_line(&p, text);
        wg_text_free(&r.line);
    }
    wg_text_free(&p.statement);
    return p.rows;
}

// A run of `//## File "a.cu", line 3 inlined at ...` goes from the innermost function outwards.
static int sass_line(const char *comment, const char *file)
{
    const char *path = strchr(comment, '"'), *number = path ? strstr(path, "\", line") : NULL;
    if (!number || !names_file(path + 1, file))
        return 0;
    number += strlen("\", line");
    return read_number(&number);
}

// The assembler pads a kernel with a branch to itself and then with NOPs.
static void drop_padding(wg_assembly *rows)
{
    const wg_assembly_row *row = rows->items;
    int count = rows->count;
    while (count && (!row[count - 1].kind || wg_starts_with(row[count - 1].text, "NOP")))
        count--;
    const char *target =
        count > 1 && !row[count - 2].kind ? strchr(row[count - 1].text, '(') : NULL;
    if (target && strncmp(target + 1, row[count - 2].text, strcspn(target + 1, ")")) == 0)
        count -= 2;
    rows->count = count;
}

wg_assembly wg_assembly_from_sass(wg_arena *arena, const char *sass, const char *symbol,
                                  const char *file)
{
    wg_assembly rows = {0};
    const char *head = wg_arena_printf(arena, "\n.text.%s:", symbol), *start = strstr(sass, head);
    reader r = {.next = start ? start + strlen(head) : ""};
    int line = 0;
    bool in_run = false;
    for (const char *text; (text = read_line(&r)) && !wg_starts_with(text, ".section");) {
        bool is_place = wg_starts_with(text, "//##");
        const char *code = wg_starts_with(text, "/*") ? strstr(text, "*/ ") : NULL;
        if (is_place && !(in_run && line))
            line = sass_line(text, file);
        else if (code)
            WG_ARENA_PUSH(arena, rows, instruction(wg_arena_strdup(arena, code + 3), line));
        else if (!is_place && wg_ends_with(text, ":"))
            WG_ARENA_PUSH(arena, rows, (wg_assembly_row){.text = wg_arena_strdup(arena, text)});
        in_run = is_place;
    }
    wg_text_free(&r.line);
    drop_padding(&rows);
    return rows;
}

// The number that stands just before `unit`, between `from` and `end`.
static int number_before(const char *from, const char *end, const char *unit, int otherwise)
{
    const char *at = memmem(from, (size_t)(end - from), unit, strlen(unit));
    if (!at)
        return otherwise;
    while (at > from && isdigit((unsigned char)at[-1]))
        at--;
    return read_number(&at);
}

wg_assembly_needs wg_assembly_needs_of(const char *assembler_log, const char *symbol)
{
    wg_text head = {0};
    wg_text_printf(&head, "Function properties for %s\n", symbol);
    const char *from = strstr(assembler_log, head.data);
    from = from ? from + head.length : "";
    wg_text_free(&head);
    const char *end = strstr(from, "Function properties");
    end = end ? end : from + strlen(from);
    return (wg_assembly_needs){.registers = number_before(from, end, " registers", -1),
                               .shared_bytes = number_before(from, end, " bytes smem", 0),
                               .stack_bytes = number_before(from, end, " bytes stack frame", 0),
                               .spilled_bytes = number_before(from, end, " bytes spill stores", 0)};
}
