#include "app/sidecar.h"

#include <string.h>

#include "base/file.h"
#include "scene/source.h"

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

bool wg_sidecar_read(wg_sidecar *file, const char *path, wg_error *error)
{
    *file = (wg_sidecar){.path = path};
    wg_text stored = {0};
    bool ok = !wg_file_exists(path) || wg_file_read(path, WG_SCENE_TEXT_LIMIT, &stored, error);
    if (ok && !(file->encoding = wg_text_to_utf8(&stored)))
        ok = WG_FAIL(error, WG_BAD_SCENE, "this is a binary file, not text");
    const char *text = ok ? wg_text_string(&stored) : "";
    file->has_mark = wg_starts_with(text, BYTE_ORDER_MARK);
    wg_text_add(&file->text, text + (file->has_mark ? strlen(BYTE_ORDER_MARK) : 0));
    wg_text_free(&stored);
    return ok;
}

static const char *line_end_of(const char *text)
{
    const char *first = text + strcspn(text, "\r\n");
    return wg_starts_with(first, "\r\n") ? "\r\n" : *first == '\r' ? "\r" : "\n";
}

void wg_sidecar_append(wg_sidecar *file, const char *lines)
{
    const char *old = wg_text_string(&file->text), *end = line_end_of(old);
    wg_text added = {0};
    for (const char *line = lines; *line; line += strcspn(line, "\n") + 1)
        wg_text_printf(&added, "%.*s%s", (int)strcspn(line, "\n"), line, end);
    bool is_ended = !*old || strchr("\r\n", old[file->text.length - 1]);
    if (!wg_ends_with(old, wg_text_string(&added)))
        wg_text_printf(&file->text, "%s%s", is_ended ? "" : end, wg_text_string(&added));
    wg_text_free(&added);
}

bool wg_sidecar_write(const wg_sidecar *file, const char *change, wg_error *error)
{
    wg_text stored = {0};
    wg_text_printf(&stored, "%s%s", file->has_mark ? BYTE_ORDER_MARK : "",
                   wg_text_string(&file->text));
    bool ok = wg_text_from_utf8(&stored, file->encoding)
                  ? wg_file_write(file->path, stored.data, stored.length, error)
                  : WG_FAIL(error, WG_BAD_USAGE, "its encoding, %s, cannot spell %s",
                            file->encoding, change);
    wg_text_free(&stored);
    return ok;
}
