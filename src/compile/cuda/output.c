#include "compile/cuda/output.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { FIELD_LIMIT = 1024 }; // for a width or a precision

typedef struct {
    const unsigned char *at, *end;
} reader;

typedef struct {
    uint64_t bits;
    const char *text;
} argument;

// Past the record's last argument it gives zero, with a NULL text.
static argument next_argument(reader *in)
{
    argument value = {0};
    const size_t head = 1 + sizeof value.bits, left = (size_t)(in->end - in->at);
    const unsigned char *nul =
        left > head && *in->at == '+' ? memchr(in->at + head, 0, left - head) : NULL;
    if (nul) {
        memcpy(&value.bits, in->at + 1, sizeof value.bits);
        value.text = (const char *)in->at + head;
        in->at = nul + 1;
    }
    return value;
}

typedef struct {
    char flags[6];
    int width, precision; // a negative precision is none
    int bits;             // of an integer
    char letter;
} conversion;

static int read_field(const char **format, reader *in)
{
    long value = 0;
    if (**format == '*') {
        value = (int)next_argument(in).bits;
        ++*format;
    }
    for (; **format >= '0' && **format <= '9'; ++*format)
        value = WG_MIN(value * 10 + (**format - '0'), FIELD_LIMIT);
    return (int)WG_MAX(WG_MIN(value, FIELD_LIMIT), -FIELD_LIMIT);
}

static conversion read_conversion(const char **format, reader *in)
{
    conversion c = {.precision = -1};
    for (; **format && strchr("-+ #0", **format); ++*format)
        if (!strchr(c.flags, **format))
            c.flags[strlen(c.flags)] = **format;
    c.width = read_field(format, in);
    if (**format == '.') {
        ++*format;
        c.precision = read_field(format, in);
    }
    size_t length = strspn(*format, "hlzjtL");
    c.bits = !length ? 32 : **format != 'h' ? 64 : length == 1 ? 16 : 8;
    *format += length;
    c.letter = **format;
    *format += c.letter != '\0';
    return c;
}

// The format is put together here from checked parts, and never taken from the kernel.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
static void add_converted(wg_text *out, const conversion *c, const char *size, ...)
{
    char format[20];
    snprintf(format, sizeof format, "%%%s*.*%s%c", c->flags, size, c->letter);
    va_list values;
    va_start(values, size);
    wg_text_vprintf(out, format, values);
    va_end(values);
}
#pragma GCC diagnostic pop

static void convert(wg_text *out, conversion c, argument value)
{
    int unused = 64 - c.bits;
    double real;
    memcpy(&real, &value.bits, sizeof real);
    if (strchr("di", c.letter))
        add_converted(out, &c, "ll", c.width, c.precision,
                      (long long)(value.bits << unused) >> unused);
    else if (strchr("ouxX", c.letter))
        add_converted(out, &c, "ll", c.width, c.precision,
                      (unsigned long long)(value.bits << unused >> unused));
    else if (strchr("aAeEfFgG", c.letter))
        add_converted(out, &c, "", c.width, c.precision, real);
    else if (c.letter == 's')
        add_converted(out, &c, "", c.width, c.precision, value.bits ? value.text : "(null)");
    else if (c.letter == 'c')
        add_converted(out, &c, "", c.width, -1, (int)(unsigned char)value.bits);
    else if (c.letter == 'p')
        wg_text_printf(out, "%#*llx", c.width, (unsigned long long)value.bits);
    else
        wg_text_printf(out, "%%%c", c.letter);
}

static void format_record(const char *format, reader *in, wg_text *out)
{
    for (;;) {
        size_t plain = strcspn(format, "%");
        wg_text_add_bytes(out, format, plain);
        if (!format[plain])
            return;
        format += plain + 1;
        conversion c = read_conversion(&format, in);
        if (c.letter == '%')
            wg_text_add(out, "%");
        else if (c.letter)
            convert(out, c, next_argument(in));
    }
}

void wg_output_format(const unsigned char *records, size_t bytes, wg_text *out)
{
    for (reader in = {records, records + bytes};; in.at++) {
        reader record = in;
        while (next_argument(&in).text)
            continue;
        const char *format = next_argument(&record).text;
        if (!format || in.at == in.end || *in.at != '.')
            return;
        format_record(format, &record, out);
    }
}
