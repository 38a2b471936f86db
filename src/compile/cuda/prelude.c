#include "compile/cuda/prelude.h"

#include <string.h>

extern const char wg_cuda_printf_text[], wg_cuda_assert_text[];

typedef struct {
    const char *name, *meaning;
} definition;

// The 64-bit types are spelled as the toolkit's own headers spell them under NVRTC.
static const definition types[] = {
    {"uint", "unsigned"},
    {"ushort", "unsigned short"},
    {"ulong", "unsigned long"},
    {"int8_t", "signed char"},
    {"uint8_t", "unsigned char"},
    {"int16_t", "short"},
    {"uint16_t", "unsigned short"},
    {"int32_t", "int"},
    {"uint32_t", "unsigned"},
    {"int64_t", "long long"},
    {"uint64_t", "unsigned long long"},
    {"intptr_t", "long long"},
    {"uintptr_t", "unsigned long long"},
    {"intmax_t", "long long"},
    {"uintmax_t", "unsigned long long"},
    {"ssize_t", "long"},
    {"float_t", "float"},
    {"double_t", "double"},
};

static const definition constants[] = {
    {"M_E", "2.718281828459045"},
    {"M_LOG2E", "1.4426950408889634"},
    {"M_LOG10E", "0.4342944819032518"},
    {"M_LN2", "0.6931471805599453"},
    {"M_LN10", "2.302585092994046"},
    {"M_PI", "3.141592653589793"},
    {"M_PI_2", "1.5707963267948966"},
    {"M_PI_4", "0.7853981633974483"},
    {"M_1_PI", "0.3183098861837907"},
    {"M_2_PI", "0.6366197723675814"},
    {"M_2_SQRTPI", "1.1283791670955126"},
    {"M_SQRT2", "1.4142135623730951"},
    {"M_SQRT1_2", "0.7071067811865476"},
    {"INFINITY", "(1.0f / 0.0f)"},
    {"HUGE_VALF", "(1.0f / 0.0f)"},
    {"HUGE_VAL", "(1.0 / 0.0)"},
    {"NAN", "(0.0f / 0.0f)"},
    {"MAXFLOAT", "0x1.fffffep127f"},
    {"FLT_MAX", "0x1.fffffep127f"},
    {"FLT_MIN", "0x1p-126f"},
    {"FLT_EPSILON", "0x1p-23f"},
    {"FLT_DIG", "6"},
    {"FLT_MANT_DIG", "24"},
    {"FLT_RADIX", "2"},
    {"DBL_MAX", "0x1.fffffffffffffp1023"},
    {"DBL_MIN", "0x1p-1022"},
    {"DBL_EPSILON", "0x1p-52"},
    {"DBL_DIG", "15"},
    {"DBL_MANT_DIG", "53"},
    {"CHAR_BIT", "8"},
    {"CHAR_MIN", "(char(-1) < 0 ? -128 : 0)"},
    {"CHAR_MAX", "(char(-1) < 0 ? 127 : 255)"},
    {"SCHAR_MIN", "(-128)"},
    {"SCHAR_MAX", "127"},
    {"UCHAR_MAX", "255"},
    {"SHRT_MIN", "(-32768)"},
    {"SHRT_MAX", "32767"},
    {"USHRT_MAX", "65535"},
    {"INT_MIN", "(-0x7fffffff - 1)"},
    {"INT_MAX", "0x7fffffff"},
    {"UINT_MAX", "(~0u)"},
    {"LONG_MIN", "(-0x7fffffffffffffffl - 1)"},
    {"LONG_MAX", "0x7fffffffffffffffl"},
    {"ULONG_MAX", "(~0ul)"},
    {"LLONG_MIN", "(-0x7fffffffffffffffll - 1)"},
    {"LLONG_MAX", "0x7fffffffffffffffll"},
    {"ULLONG_MAX", "(~0ull)"},
    {"INT8_MIN", "(-128)"},
    {"INT8_MAX", "127"},
    {"UINT8_MAX", "255"},
    {"INT16_MIN", "(-32768)"},
    {"INT16_MAX", "32767"},
    {"UINT16_MAX", "65535"},
    {"INT32_MIN", "(-0x7fffffff - 1)"},
    {"INT32_MAX", "0x7fffffff"},
    {"UINT32_MAX", "(~0u)"},
    {"INT64_MIN", "(-0x7fffffffffffffffll - 1)"},
    {"INT64_MAX", "0x7fffffffffffffffll"},
    {"UINT64_MAX", "(~0ull)"},
    {"SIZE_MAX", "(~0ul)"},
    {"RAND_MAX", "0x7fffffff"},
};

static const definition macros[] = {
    {"INT32_C", "(n) n"},
    {"UINT32_C", "(n) n##u"},
    {"INT64_C", "(n) n##ll"},
    {"UINT64_C", "(n) n##ull"},
    {"offsetof", "(type, field) ((size_t)__INTADDR__(&((type *)0)->field))"},
};

// <math.h> lets these take integers and mixed types, as doubles. NVRTC finds such calls ambiguous.
static const char *const of_one_number[] = {
    "sqrt",   "cbrt",   "exp",   "exp2",      "expm1",    "log",    "log2",  "log10",
    "log1p",  "sin",    "cos",   "tan",       "asin",     "acos",   "atan",  "sinh",
    "cosh",   "tanh",   "asinh", "acosh",     "atanh",    "fabs",   "floor", "ceil",
    "trunc",  "round",  "rint",  "nearbyint", "lround",   "lrint",  "erf",   "erfc",
    "tgamma", "lgamma", "isnan", "isinf",     "isfinite", "signbit"};
static const char *const of_two_numbers[] = {"pow",  "atan2", "fmod",     "fmin",     "fmax",
                                             "fdim", "hypot", "copysign", "remainder"};

// What follows the next use of `name` from `from` on, spaces skipped, or NULL.
static const char *after_next(const char *text, const char *from, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = strstr(from, name); at; at = strstr(at + length, name))
        if ((at == text || !wg_is_name_char(at[-1])) && !wg_is_name_char(at[length]))
            return at + length + strspn(at + length, " \t\n");
    return NULL;
}

static bool uses(const char *text, const char *name)
{
    return after_next(text, text, name) != NULL;
}

// `const float M_PI = ...`, `using uint = ...` and `typedef ... uint;` are the file's own.
static bool needs(const char *text, const char *name, bool is_type)
{
    const char *next = after_next(text, text, name);
    if (!next)
        return false;
    for (; next; next = after_next(text, next, name))
        if ((next[0] == '=' && next[1] != '=') || (is_type && next[0] == ';'))
            return false;
    return true;
}

static void add_definitions(wg_text *out, const char *text)
{
    for (const definition *type = types; type < types + WG_COUNT(types); type++)
        if (needs(text, type->name, true))
            wg_text_printf(out, "typedef %s %s;\n", type->meaning, type->name);
    for (const definition *c = constants; c < constants + WG_COUNT(constants); c++)
        if (needs(text, c->name, false))
            wg_text_printf(out, "#undef %s\n#define %s %s\n", c->name, c->name, c->meaning);
    for (const definition *m = macros; m < macros + WG_COUNT(macros); m++)
        if (uses(text, m->name))
            wg_text_printf(out, "#undef %s\n#define %s%s\n", m->name, m->name, m->meaning);
}

static void add_maths(wg_text *out, const char *text)
{
    wg_text_add(out, "template <bool> struct __wg_if;\n"
                     "template <> struct __wg_if<true> { typedef int yes; };\n"
                     "template <class T> using __wg_number = typename __wg_if<!__is_class(T) && "
                     "!__is_union(T)>::yes;\n");
    for (int i = 0; i < WG_COUNT(of_one_number); i++) {
        const char *name = of_one_number[i];
        if (!uses(text, name))
            continue;
        wg_text_printf(out,
                       "template <class T, __wg_number<T> = 0> "
                       "decltype(%s(0.0)) %s(T x) { return %s(double(x)); }\n",
                       name, name, name);
    }
    for (int i = 0; i < WG_COUNT(of_two_numbers); i++) {
        const char *name = of_two_numbers[i];
        if (!uses(text, name))
            continue;
        wg_text_printf(out,
                       "template <class A, class B, __wg_number<A> = 0, __wg_number<B> = 0> "
                       "double %s(A a, B b) { return %s(double(a), double(b)); }\n",
                       name, name);
    }
}

void wg_prelude_add_includes(wg_text *out, const char *text)
{
    for (const char *line = text; *line; line += strspn(line, "\n")) {
        size_t length = strcspn(line, "\n");
        if (wg_starts_with(line + strspn(line, " \t"), "#include"))
            wg_text_printf(out, "%.*s\n", (int)length, line);
        line += length;
    }
}

void wg_prelude_add(wg_text *out, const char *text)
{
    wg_text_add(out, "namespace std {}\n#line 1 \"<warpglass>\"\n");
    add_definitions(out, text);
    add_maths(out, text);
    if (uses(text, "printf"))
        wg_text_add(out, wg_cuda_printf_text);
    if (uses(text, "assert") || uses(text, "__trap"))
        wg_text_add(out, wg_cuda_assert_text);
}
