// Text to steps, by precedence climbing.
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <string.h>

#include "param/steps.h"

typedef struct {
    wg_arena *arena;
    wg_expr *expr;
    const char *at;
    int depth;
    wg_error *error;
} parser;

// Longer spellings stand before their prefixes.
static const struct {
    const char *spelling;
    int precedence;
    wg_op op;
} operators[] = {
    {"||", 1, WG_OP_OR},         {"&&", 2, WG_OP_AND},        {"|", 3, WG_OP_BIT_OR},
    {"^", 4, WG_OP_BIT_XOR},     {"&", 5, WG_OP_BIT_AND},     {"==", 6, WG_OP_EQUAL},
    {"!=", 6, WG_OP_NOT_EQUAL},  {"<<", 8, WG_OP_SHIFT_LEFT}, {">>", 8, WG_OP_SHIFT_RIGHT},
    {"<=", 7, WG_OP_LESS_EQUAL}, {"<", 7, WG_OP_LESS},        {">=", 7, WG_OP_GREATER_EQUAL},
    {">", 7, WG_OP_GREATER},     {"+", 9, WG_OP_ADD},         {"-", 9, WG_OP_SUBTRACT},
    {"*", 10, WG_OP_MULTIPLY},   {"/", 10, WG_OP_DIVIDE},     {"%", 10, WG_OP_REMAINDER},
};

static const struct {
    const char *name;
    wg_op op;
    double (*function)(double);
} functions[] = {
    {"min", WG_OP_MIN, NULL},       {"max", WG_OP_MAX, NULL},
    {"abs", WG_OP_ABS, NULL},       {"fmin", WG_OP_MIN, NULL},
    {"fmax", WG_OP_MAX, NULL},      {"fabs", WG_OP_CALL, fabs},
    {"pow", WG_OP_POWER, NULL},     {"fmod", WG_OP_FMOD, NULL},
    {"atan2", WG_OP_ATAN2, NULL},   {"floor", WG_OP_CALL, floor},
    {"ceil", WG_OP_CALL, ceil},     {"round", WG_OP_CALL, round},
    {"sqrt", WG_OP_CALL, sqrt},     {"exp", WG_OP_CALL, exp},
    {"log", WG_OP_CALL, log},       {"log2", WG_OP_CALL, log2},
    {"sin", WG_OP_CALL, sin},       {"cos", WG_OP_CALL, cos},
    {"tan", WG_OP_CALL, tan},       {"int", WG_OP_TO_INTEGER, NULL},
    {"float", WG_OP_TO_REAL, NULL}, {"double", WG_OP_TO_REAL, NULL},
};

static bool parse_choice(parser *p);
static bool parse_operand(parser *p);

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (wg_is_name_char(text[length]))
        length++;
    return length;
}

static const char *after_spaces(const char *text)
{
    return text + strspn(text, " \t\n");
}

static bool accept(parser *p, const char *spelling)
{
    p->at = after_spaces(p->at);
    if (!wg_starts_with(p->at, spelling))
        return false;
    p->at += strlen(spelling);
    return true;
}

static bool expected(const parser *p, const char *what)
{
    if (!*p->at)
        return WG_FAIL_AT(p->error, p->expr->place, "'%.200s' ends where %s should follow",
                          p->expr->text, what);
    return WG_FAIL_AT(p->error, p->expr->place, "in '%.200s': expected %s at '%.40s'",
                      p->expr->text, what, p->at);
}

static bool expect(parser *p, const char *spelling)
{
    return accept(p, spelling) || expected(p, wg_arena_printf(p->arena, "'%s'", spelling));
}

static bool emit(parser *p, wg_step step)
{
    WG_ARENA_PUSH(p->arena, p->expr->steps, step);
    return true;
}

static bool emit_name(parser *p, const char *name)
{
    wg_strings_add(&p->expr->names, p->arena, name);
    return emit(p, (wg_step){.op = WG_OP_NAME, .name = name});
}

static bool nested(parser *p, bool (*parse)(parser *))
{
    if (p->depth == WG_EXPR_NESTING_LIMIT)
        return WG_FAIL_AT(p->error, p->expr->place, "'%.40s...' is nested more than %d deep",
                          p->expr->text, WG_EXPR_NESTING_LIMIT);
    p->depth++;
    bool parsed = parse(p);
    p->depth--;
    return parsed;
}

static bool parse_number(parser *p)
{
    const char *start = p->at, *real_end;
    char *integer_end;
    double real = wg_strtod(start, &real_end);
    errno = 0;
    int64_t integer = strtoll(start, &integer_end, 0);
    bool is_integer = integer_end == real_end;
    if (is_integer ? errno == ERANGE : !isfinite(real))
        return WG_FAIL_AT(p->error, p->expr->place, "the number %.*s is too large",
                          (int)(real_end - start), start);
    const char *end = real_end + strspn(real_end, is_integer ? "uUlL" : "fFlL");
    bool bad_octal = !is_integer && start + strspn(start, "0123456789") == real_end;
    if (bad_octal || wg_is_name_char(*end) || *end == '.')
        return expected(p, "a number as C writes it");
    p->at = end;
    return emit(p, (wg_step){.number = is_integer ? wg_integer(integer) : wg_real(real)});
}

// The name is spelled with single spaces, so that "sizeof( float )" and "sizeof(float)" are one.
static bool parse_sizeof(parser *p)
{
    if (!expect(p, "("))
        return false;
    p->at = after_spaces(p->at);
    size_t length = strspn(p->at, " \t:<>,*_0123456789abcdefghijklmnopqrstuvwxyz"
                                  "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (length == 0)
        return expected(p, "a type");
    char *type = wg_arena_alloc(p->arena, length + 1), *end = type;
    for (const char *stop = p->at + length; p->at < stop; p->at++)
        if (!isblank(*p->at) || (p->at + 1 < stop && !isblank(p->at[1])))
            *end++ = (char)(isblank(*p->at) ? ' ' : *p->at);
    return expect(p, ")") && emit_name(p, wg_arena_printf(p->arena, "sizeof(%s)", type));
}

// `sinf` is `sin`.
static int find_function(const char *name)
{
    for (int i = 0; i < WG_COUNT(functions); i++) {
        size_t length = strlen(functions[i].name);
        if (wg_starts_with(name, functions[i].name) &&
            (!name[length] || strcmp(name + length, "f") == 0))
            return i;
    }
    return -1;
}

static bool parse_call(parser *p, const char *name)
{
    int found = find_function(name);
    if (found < 0) {
        const char *names[WG_COUNT(functions)];
        for (int i = 0; i < WG_COUNT(functions); i++)
            names[i] = functions[i].name;
        return WG_FAIL_AT(p->error, p->expr->place, "in '%.200s': there is no function '%s'%s",
                          p->expr->text, name, wg_name_hint(name, names, WG_COUNT(names)).text);
    }
    wg_step call = {.op = functions[found].op, .function = functions[found].function};
    return nested(p, parse_choice) &&
           (call.op < WG_OP_ADD || (expect(p, ",") && nested(p, parse_choice))) && expect(p, ")") &&
           emit(p, call);
}

static size_t joint_length(const char *text)
{
    size_t length = *text == '.' ? 1 : wg_starts_with(text, "::") ? 2 : 0;
    return length && wg_is_name_char(text[length]) ? length : 0;
}

static bool parse_name(parser *p)
{
    const char *start = p->at;
    do
        p->at += joint_length(p->at) + word_length(p->at + joint_length(p->at));
    while (joint_length(p->at));
    const char *name = wg_arena_strndup(p->arena, start, (size_t)(p->at - start));
    if (strcmp(name, "sizeof") == 0)
        return parse_sizeof(p);
    if (strcmp(name, "true") == 0 || strcmp(name, "false") == 0)
        return emit(p, (wg_step){.number = wg_integer(name[0] == 't')});
    return accept(p, "(") ? parse_call(p, name) : emit_name(p, name);
}

// Just after a '(': takes "unsigned int)" and its like, or nothing.
static bool accept_cast(parser *p, wg_op *op)
{
    static const char *const types[] = {"float", "double", "int",  "unsigned",
                                        "long",  "size_t", "uint", "signed"};
    const char *at = after_spaces(p->at);
    int words = 0;
    *op = WG_OP_TO_INTEGER;
    for (size_t length; (length = word_length(at)) > 0; at = after_spaces(at + length), words++) {
        int type = wg_name_index(wg_arena_strndup(p->arena, at, length), types, WG_COUNT(types));
        if (type < 0 || !islower(*at))
            return false;
        *op = type < 2 ? WG_OP_TO_REAL : *op;
    }
    if (words == 0 || *at != ')')
        return false;
    p->at = at + 1;
    return true;
}

static bool parse_prefixed(parser *p, wg_op op)
{
    return nested(p, parse_operand) && emit(p, (wg_step){.op = op});
}

static bool parse_operand(parser *p)
{
    wg_op cast;
    if (accept(p, "("))
        return accept_cast(p, &cast) ? parse_prefixed(p, cast)
                                     : nested(p, parse_choice) && expect(p, ")");
    if (accept(p, "+"))
        return nested(p, parse_operand);
    if (accept(p, "-"))
        return parse_prefixed(p, WG_OP_NEGATE);
    if (accept(p, "!"))
        return parse_prefixed(p, WG_OP_NOT);
    if (accept(p, "~"))
        return parse_prefixed(p, WG_OP_COMPLEMENT);
    if (isdigit((unsigned char)p->at[*p->at == '.']))
        return parse_number(p);
    return wg_is_name_char(*p->at) ? parse_name(p) : expected(p, "a number or a name");
}

static bool parse_binary(parser *p, int least_precedence)
{
    if (!parse_operand(p))
        return false;
    for (;;) {
        p->at = after_spaces(p->at);
        int i = 0;
        while (i < WG_COUNT(operators) && !wg_starts_with(p->at, operators[i].spelling))
            i++;
        if (i == WG_COUNT(operators) || operators[i].precedence < least_precedence)
            return true;
        p->at += strlen(operators[i].spelling);
        if (!parse_binary(p, operators[i].precedence + 1))
            return false;
        emit(p, (wg_step){.op = operators[i].op});
    }
}

static bool parse_choice(parser *p)
{
    if (!parse_binary(p, 1))
        return false;
    if (!accept(p, "?"))
        return true;
    return nested(p, parse_choice) && expect(p, ":") && nested(p, parse_choice) &&
           emit(p, (wg_step){.op = WG_OP_CHOOSE});
}

const wg_expr *wg_expr_parse(wg_arena *arena, const char *text, wg_place place, wg_error *error)
{
    if (strlen(text) > WG_EXPR_LENGTH_LIMIT) {
        WG_FAIL_AT(error, place, "'%.40s...' is longer than the limit of %d characters", text,
                   WG_EXPR_LENGTH_LIMIT);
        return NULL;
    }
    wg_expr *expr = WG_ARENA_NEW(arena, wg_expr, 1);
    expr->text = wg_arena_strdup(arena, text);
    expr->place = place;
    parser p = {.arena = arena, .expr = expr, .at = expr->text, .error = error};
    return parse_choice(&p) && (!*p.at || expected(&p, "an operator")) ? expr : NULL;
}

const char *wg_expr_text(const wg_expr *expr)
{
    return expr->text;
}

const wg_strings *wg_expr_names(const wg_expr *expr)
{
    return &expr->names;
}
