#include "compile/cpu/translate.h"

#include <ctype.h>
#include <string.h>

// A word, a literal or one other character.
typedef struct {
    const char *start, *end;
} token;

static bool is_word_part(char c)
{
    return wg_is_name_char(c) || (unsigned char)c >= 0x80;
}

static token token_at(const char *at)
{
    at += strspn(at, " \t\r\n");
    const char *end = at + (*at != '\0');
    if (*at == '"' || *at == '\'') {
        while (*end && *end != *at && *end != '\n')
            end += 1 + (end[0] == '\\' && end[1]);
        end += *end == *at;
    } else if (is_word_part(*at)) {
        while (is_word_part(*end) || (*end == '\'' && isdigit((unsigned char)*at)))
            end++;
    }
    return (token){at, end};
}

static token next(token t)
{
    return token_at(t.end);
}

static bool is(token t, const char *text)
{
    return (size_t)(t.end - t.start) == strlen(text) && wg_starts_with(t.start, text);
}

static bool ends_statement(token t)
{
    return strchr(";{}", *t.start) != NULL;
}

// `extern __shared__ T name[];`, its words in any order.
static bool is_dynamic_shared(token t)
{
    bool is_extern = false, is_shared = false;
    for (; !ends_statement(t); t = next(t)) {
        is_extern |= is(t, "extern");
        is_shared |= is(t, "__shared__");
    }
    return is_extern && is_shared;
}

// Each name becomes a reference to the block's dynamic area: `static __shared__ T (&name)[] = ...`.
// Gives the token that ends the statement.
static token rewrite_dynamic_shared(token t, const char **copied, wg_text *out)
{
    token name = {0};
    for (int depth = 0;; t = next(t)) {
        wg_text_add_bytes(out, *copied, (size_t)(t.start - *copied));
        *copied = t.start;
        int length = (int)(t.end - t.start);
        if (name.start && (ends_statement(t) || (depth == 0 && is(t, ",")))) {
            wg_text_printf(out, " = reinterpret_cast<decltype(%.*s)>(*wg_cpu_dynamic_shared())",
                           (int)(name.end - name.start), name.start);
            name.start = NULL;
        }
        if (ends_statement(t))
            return t;
        depth += is(t, "(") - is(t, ")");
        if (is(t, "extern")) {
            wg_text_add(out, "static");
            *copied = t.end;
        } else if (!name.start && is_word_part(*t.start) && strchr("[;", *next(t).start)) {
            name = t;
            wg_text_printf(out, "(&%.*s)", length, t.start);
            *copied = t.end;
        }
    }
}

// Why the header at the start of `name` cannot be included, or NULL.
static const char *objection_to(const char *name, bool has_toolkit)
{
    static const char *const usable[] = {"curand_kernel.h", "cuda_fp16.h", "cuda_bf16.h",
                                         "cuda_fp8.h",      "cuComplex.h", "math_constants.h"};
    if (wg_starts_with(name, "cooperative_groups") || wg_starts_with(name, "mma.h"))
        return NULL;
    for (int i = 0; i < WG_COUNT(usable); i++)
        if (wg_starts_with(name, usable[i]))
            return has_toolkit ? NULL
                               : "is part of the CUDA Toolkit, which was not found; install it (it "
                                 "needs no GPU) or set CUDA_HOME";
    return "cannot be used on the cpu back end; it needs a GPU";
}

// An #include that would fail becomes an error that says why, on the same line.
static void vet_include(token hash, bool has_toolkit, const char **copied, wg_text *out)
{
    const char *name = next(next(hash)).start + 1, *objection = objection_to(name, has_toolkit);
    if (!objection)
        return;
    wg_text_add_bytes(out, *copied, (size_t)(hash.start - *copied));
    wg_text_printf(out, "#pragma GCC error \"%.*s %s\"", (int)strcspn(name, ">\"\\\n"), name,
                   objection);
    *copied = hash.start + strcspn(hash.start, "\n");
}

static void add_text(const char *text, bool has_toolkit, wg_text *out)
{
    const char *copied = text;
    bool statement_starts = true;
    for (token t = token_at(text); *t.start; t = next(t)) {
        if (is(t, "#")) {
            if (is(next(t), "include"))
                vet_include(t, has_toolkit, &copied, out);
            t.end += strcspn(t.end, "\n");
            continue;
        }
        if (statement_starts && is_dynamic_shared(t))
            t = rewrite_dynamic_shared(t, &copied, out);
        statement_starts = ends_statement(t);
    }
    wg_text_add(out, copied);
}

// A file that has `const float M_PI = ...` or `typedef ... uint64_t;` means its own. Ours is moved
// out of the way: a macro is undefined, and the file's type gets another name.
static void yield_names(const char *text, wg_text *out)
{
    static const char *const types[] = {"uint",      "ushort",  "ulong",    "int8_t",
                                        "uint8_t",   "int16_t", "uint16_t", "int32_t",
                                        "uint32_t",  "int64_t", "uint64_t", "intptr_t",
                                        "uintptr_t", "float_t", "double_t"};
    token before = {text, text};
    int depth = 0;
    for (token t = token_at(text); *t.start; before = t, t = next(t)) {
        token after = next(t);
        depth += is(t, "{") - is(t, "}");
        bool is_set = is(after, "=") && *after.end != '=';
        if (is_set && isupper((unsigned char)*t.start))
            wg_text_printf(out, "#undef %.*s\n", (int)(t.end - t.start), t.start);
        bool is_declared = depth == 0 && is_word_part(*before.start) && (is_set || is(after, ";"));
        for (int i = 0; i < WG_COUNT(types) && is_declared; i++)
            if (is(t, types[i]))
                wg_text_printf(out, "#define %s own_%s\n", types[i], types[i]);
    }
}

bool wg_cpu_needs_turns(const wg_unit *unit)
{
    for (token t = token_at(unit->text); *t.start; t = next(t))
        if (is(t, "volatile"))
            return true;
    return false;
}

void wg_cpu_translate(const wg_unit *unit, const wg_strings *variables, wg_cpu_dialect how,
                      wg_text *out)
{
    if (how.take_turns)
        wg_text_add(out, "#include <wg_turns.h>\n");
    yield_names(unit->text, out);
    add_text(unit->text, how.has_toolkit, out);
    wg_text_add(out, "\n#line 1 \"<warpglass>\"\nconst wg_cpu_kernel wg_cpu_kernels[] = {\n");
    WG_EACH (const wg_unit_kernel, kernel, unit->kernels)
        wg_text_printf(out, "    wg_kernel_entry<(%s), %s>,\n", kernel->address,
                       kernel->may_synchronise ? "true" : "false");
    wg_text_add(out, "    {}};\nconst wg_cpu_variable wg_cpu_variables[] = {\n");
    WG_EACH (const char *const, name, *variables)
        wg_text_printf(out, "    {__builtin_addressof(%s), sizeof(%s)},\n", *name, *name);
    wg_text_add(out, "    {}};\n");
}
