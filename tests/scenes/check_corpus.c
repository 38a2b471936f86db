// Every kernel in bugs/ is caught at its marked line, and none in correct/ gets a finding.
//
// A marker is `// finds: KIND...` or `// finds on BACKEND: KIND...` on the guilty line. Its first
// kind must be found, there or on another marked line, and nothing may be found but what is marked.
#include <glob.h>
#include <stdio.h>
#include <string.h>

#include "support/cli.h"

enum { CORPUS_SIZE = 25 };

typedef struct {
    int line;
    const char *kinds; // each between spaces
} marker;

typedef WG_LIST(marker) markers;

static markers markers_of(const char *path)
{
    const char *own = wg_arena_printf(&test_arena, "// finds on %s:", test_backend());
    markers found = {0};
    char *rest = wg_arena_strdup(&test_arena, test_read(path));
    for (int line = 1; rest; line++) {
        const char *text = strsep(&rest, "\n"), *at = strstr(text, "// finds:");
        if (at || (at = strstr(text, own)))
            WG_ARENA_PUSH(&test_arena, found,
                          (marker){line, wg_arena_printf(&test_arena, "%s ", strchr(at, ':') + 1)});
    }
    return found;
}

// Where the finding's kind stands in the marker of its line, or NULL.
static const char *find_marked(const markers *marked, const cJSON *finding, const marker **by)
{
    const char *kind =
        wg_arena_printf(&test_arena, " %s ", test_member(finding, "kind")->valuestring);
    WG_EACH (const marker, each, *marked)
        if (each->line == test_member(finding, "line")->valueint) {
            *by = each;
            return strstr(each->kinds, kind);
        }
    return NULL;
}

static bool agrees(const markers *marked, test_result result)
{
    if (result.status != (marked->count ? 1 : 0) || !result.out[0])
        return false;
    bool caught = marked->count == 0;
    const cJSON *findings = test_member(test_json(result.out), "findings"), *finding;
    cJSON_ArrayForEach(finding, findings)
    {
        const marker *by = NULL;
        const char *kind = find_marked(marked, finding, &by);
        if (!kind || test_member(finding, "count")->valuedouble < 1 ||
            !test_member(finding, "kernel")->valuestring[0] ||
            !test_member(finding, "message")->valuestring[0])
            return false;
        caught |= kind == by->kinds;
    }
    return caught;
}

static void check_folder(const char *pattern, bool has_bugs)
{
    glob_t files;
    REQUIRE(glob(test_source_path(pattern), 0, NULL, &files) == 0);
    int wrong = 0, count = (int)files.gl_pathc;
    for (int i = 0; i < count; i++) {
        const char *path = files.gl_pathv[i], *text = test_read(path);
        REQUIRE(has_bugs == (strstr(text, "// finds") != NULL));
        markers marked = markers_of(path);
        test_result result = CLI("check", path, "--size", "50x37", "--json", "--timeout",
                                 strstr(text, ": timeout") ? "1" : "120");
        if (!agrees(&marked, result)) {
            print_error("%s: exit status %d\n%s", path, result.status, result.err);
            fputs(result.out, stderr);
            wrong++;
        }
    }
    globfree(&files);
    assert_true(count >= CORPUS_SIZE);
    assert_int_equal(wrong, 0);
}

TEST(each_bug_is_caught_at_its_line)
{
    check_folder("tests/scenes/bugs/*.cu", true);
}

TEST(correct_kernels_get_no_finding)
{
    check_folder("tests/scenes/correct/*.cu", false);
}

TEST_MAIN(cmocka_unit_test(each_bug_is_caught_at_its_line),
          cmocka_unit_test(correct_kernels_get_no_finding))
