#include "support/refusal.h"

#include <string.h>

#include "support/cli.h"

void test_write_plain_scene(const char *directives)
{
    wg_text text = {0};
    for (const char *line = directives; *line; line += *line == '\n') {
        int length = (int)strcspn(line, "\n");
        wg_text_printf(&text, "// wg: %.*s\n", length, line);
        line += length;
    }
    if (!strstr(directives, "buffer data"))
        wg_text_add(&text, "// wg: buffer data size=4\n");
    if (!strstr(directives, "param count"))
        wg_text_add(&text, "// wg: param count default=4\n");
    wg_text_add(&text, "__global__ void k(uchar4 *pixels, int width, int height, float *data,\n"
                       "                  cudaTextureObject_t photo, int count)\n"
                       "{ pixels[0].x = data[0] + count; }\n");
    test_write("a.cu", text.data);
    wg_text_free(&text);
}

void test_require_refusals(const test_refusal *cases, int count)
{
    int wrong = 0;
    for (const test_refusal *c = cases; c < cases + count; c++) {
        test_write_plain_scene(c->directives);
        test_result result = CLI("render", "a.cu", "-o", "refused.png", "--size", "8x8");
        const char *place =
            c->line ? wg_arena_printf(&test_arena, "a.cu:%d: error: ", c->line) : "error: ";
        if (result.status == 1 && strstr(result.err, c->words) && strstr(result.err, place))
            continue;
        fprintf(stderr, "%.200s\n  expected \"%s\" and \"%s\", got status %d: %.400s\n",
                c->directives, place, c->words, result.status, result.err);
        wrong++;
    }
    assert_int_equal(wrong, 0);
    REQUIRE(!wg_file_exists("refused.png"));
}
