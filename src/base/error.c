#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void wg_error_set(wg_error *error, wg_status status, wg_place place, const char *format, ...)
{
    // Built aside, because the arguments may quote the error that is being replaced.
    wg_error fresh = {.status = status};
    va_list values;
    va_start(values, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, values);
    va_end(values);
    wg_error_locate(&fresh, place);
    *error = fresh;
}

void wg_error_locate(wg_error *error, wg_place place)
{
    if (error->file[0] || !place.file)
        return;
    snprintf(error->file, sizeof error->file, "%s", place.file);
    error->line = place.line;
}

void wg_error_append(wg_error *error, const char *format, ...)
{
    size_t used = strlen(error->message);
    va_list values;
    va_start(values, format);
    vsnprintf(error->message + used, sizeof error->message - used, format, values);
    va_end(values);
}

static void format_line(wg_place place, const char *kind, const char *message, wg_text *out)
{
    wg_text_add(out, place.file && place.file[0] ? place.file : "warpglass");
    if (place.line > 0)
        wg_text_printf(out, ":%d", place.line);
    wg_text_printf(out, ": %s: %s\n", kind, message);
}

void wg_error_format(const wg_error *error, wg_text *out)
{
    format_line((wg_place){error->file, error->line}, "error", error->message, out);
}

void wg_note_format(const wg_note *note, wg_text *out)
{
    format_line(note->place, note->warning ? "warning" : "note", note->message, out);
}
