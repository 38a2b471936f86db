#include "support/source.h"

#include <string.h>

static const char *keep(wg_text *text)
{
    const char *string = wg_arena_strdup(&test_arena, wg_text_string(text));
    wg_text_free(text);
    return string;
}

wg_source test_source_with(wg_source_request request)
{
    request.path = request.path ? request.path : "scene.cu";
    wg_source source;
    wg_error error = {0};
    REQUIRE_OK(wg_source_read(&test_arena, &request, &source, &error), error);
    return source;
}

wg_source test_source(const char *text)
{
    return test_source_with((wg_source_request){.text = text});
}

const char *test_source_error(const char *text)
{
    wg_source source;
    wg_error error = {0};
    wg_source_request request = {.path = "scene.cu", .text = text};
    REQUIRE(!wg_source_read(&test_arena, &request, &source, &error));
    assert_int_equal(error.status, WG_BAD_SCENE);
    wg_text message = {0};
    wg_error_format(&error, &message);
    return keep(&message);
}

const char *test_source_place(const wg_source *source, const char *word)
{
    const char *found = strstr(source->text, word), *file = "";
    long number = 1;
    for (const char *line = source->text; found; line = strchr(line, '\n') + 1, number++) {
        if (found <= strchr(line, '\n'))
            return wg_arena_printf(&test_arena, "%.*s:%ld", (int)strcspn(file, "\n") - 1, file,
                                   number);
        if (wg_starts_with(line, "#line ")) {
            number = strtol(line + strlen("#line "), NULL, 10) - 1;
            file = strchr(line, '"') + 1;
        }
    }
    return "";
}

const char *test_source_notes(const wg_source *source)
{
    wg_text text = {0};
    WG_EACH (const wg_note, note, source->notes)
        wg_note_format(note, &text);
    return keep(&text);
}

const char *test_join(const wg_strings *strings)
{
    wg_text text = {0};
    for (int i = 0; i < strings->count; i++)
        wg_text_printf(&text, "%s%s", i ? " " : "", strings->items[i] ? strings->items[i] : "?");
    return keep(&text);
}
