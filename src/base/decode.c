#include <iconv.h>
#include <stdint.h>
#include <string.h>

#include "base/text.h"

static bool convert(wg_text *text, const char *old_encoding, const char *new_encoding)
{
    iconv_t converter = iconv_open(new_encoding, old_encoding);
    if ((intptr_t)converter == -1)
        return false;
    size_t capacity = text->length * 2 + 4, left = text->length, room = capacity - 1;
    char *converted = wg_alloc(capacity), *from = text->data, *to = converted;
    bool ok = iconv(converter, &from, &left, &to, &room) != (size_t)-1;
    iconv_close(converter);
    if (!ok) {
        free(converted);
        return false;
    }
    free(text->data);
    *text = (wg_text){converted, (size_t)(to - converted), capacity};
    return true;
}

// By its byte-order mark, or by the zero bytes of a start in ASCII.
static const char *utf16_kind(const wg_text *text)
{
    const unsigned char *b = (const unsigned char *)text->data;
    if (text->length < 2)
        return NULL;
    bool long_enough = text->length >= 4;
    if ((b[0] == 0xFF && b[1] == 0xFE) || (long_enough && b[0] && !b[1] && b[2] && !b[3]))
        return "UTF-16LE";
    if ((b[0] == 0xFE && b[1] == 0xFF) || (long_enough && !b[0] && b[1] && !b[2] && b[3]))
        return "UTF-16BE";
    return NULL;
}

static void tidy(wg_text *text)
{
    size_t to = 0;
    for (size_t from = wg_starts_with(text->data, "\xEF\xBB\xBF") ? 3 : 0; from < text->length;
         from++) {
        if (text->data[from] != '\r')
            text->data[to++] = text->data[from];
        else if (text->data[from + 1] != '\n')
            text->data[to++] = '\n';
    }
    text->length = to;
    text->data[to] = '\0';
}

const char *wg_text_to_utf8(wg_text *text)
{
    static const char *const encodings[] = {"UTF-8", "GB18030", "ISO-8859-1"};
    wg_text_add(text, "");
    const char *utf16 = utf16_kind(text);
    if ((utf16 && !convert(text, utf16, "UTF-8")) || memchr(text->data, '\0', text->length))
        return NULL;
    for (int i = 0; i < WG_COUNT(encodings); i++)
        if (convert(text, encodings[i], "UTF-8"))
            return utf16 ? utf16 : encodings[i];
    return NULL;
}

bool wg_text_from_utf8(wg_text *text, const char *encoding)
{
    wg_text_add(text, "");
    return convert(text, "UTF-8", encoding);
}

bool wg_text_decode(wg_text *text)
{
    if (!wg_text_to_utf8(text))
        return false;
    tidy(text);
    return true;
}
