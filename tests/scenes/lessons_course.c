// What every lesson promises: things to try that work, and an exercise that can be marked.
#include <string.h>

#include "app/catalog.h"
#include "app/run.h"
#include "support/cli.h"
#include "xray/overlay.h"

typedef void lesson_test(const wg_plan *plan);

static void for_each_lesson(lesson_test *test)
{
    wg_error error;
    wg_device *device = wg_device_open(test_on_gpu() ? WG_BACKEND_CUDA : WG_BACKEND_CPU, 0, &error);
    REQUIRE_OK(device, error);
    wg_catalog catalog = wg_catalog_read(&test_arena);
    for (int i = 0; i < 15; i++) {
        REQUIRE(i < catalog.count && catalog.items[i].lesson == i + 1);
        wg_session session = wg_session_default();
        wg_session_open(&session, catalog.items[i].path);
        wg_run run;
        REQUIRE_OK(wg_run_open(&run, device, &session, NULL, &error), error);
        test(run.plan);
        wg_run_close(&run);
        wg_session_free(&session);
    }
    wg_device_close(device);
}

// Some things to try go wrong on purpose. Gives words of the message, or NULL for all others.
static const char *planned_failure(const wg_try *attempt)
{
    static const char *const failures[][3] = {{"N", "33", "1024"},
                                              {"ENTRIES", "4097", "constant"},
                                              {"checked", "0", "out_of_bounds"},
                                              {"wait", "0", "shared_race"},
                                              {"method", "in_place", "read_race"}};
    WG_EACH (const wg_setting, setting, attempt->settings)
        for (int i = 0; i < WG_COUNT(failures); i++)
            if (strcmp(setting->name, failures[i][0]) == 0 &&
                strcmp(setting->value, failures[i][1]) == 0)
                return failures[i][2];
    return NULL;
}

static void add_flag(wg_strings *arguments, const char *flag, const char *value)
{
    if (!value)
        return;
    WG_ARENA_PUSH(&test_arena, *arguments, flag);
    WG_ARENA_PUSH(&test_arena, *arguments, value);
}

static void run_try(const wg_plan *plan, const wg_try *attempt)
{
    const char *failure = planned_failure(attempt);
    wg_strings arguments = {0};
    add_flag(&arguments, failure ? "check" : "render", plan->path);
    add_flag(&arguments, "-o", failure ? NULL : "out.png");
    add_flag(&arguments, "--size", "64x48");
    add_flag(&arguments, "--block", attempt->block);
    add_flag(&arguments, "--preset", attempt->preset);
    WG_EACH (const wg_setting, setting, attempt->settings)
        add_flag(&arguments, "--set",
                 wg_arena_printf(&test_arena, "%s=%s", setting->name, setting->value));
    if (failure)
        WG_ARENA_PUSH(&test_arena, arguments, "--json");
    WG_ARENA_PUSH(&test_arena, arguments, NULL);
    test_result result = test_expect(test_cli(arguments.items), failure != NULL, plan->path, 1);
    if (failure && !strstr(result.out, failure))
        REQUIRE_CONTAINS(result.err, failure);
}

static void tries_work(const wg_plan *plan)
{
    REQUIRE_CONTAINS(plan->text, "\n\n");
    assert_in_range(plan->tries.count, 2, 3);
    WG_EACH (const wg_try, attempt, plan->tries) {
        wg_overlay overlay;
        wg_error error;
        REQUIRE_OK(!attempt->overlay || wg_overlay_find(attempt->overlay, &overlay, &error), error);
        run_try(plan, attempt);
    }
}

TEST(each_thing_to_try_does_what_it_says)
{
    for_each_lesson(tries_work);
}

// The lines of code in `text` that `other` lacks.
static int count_new_code(const char *text, const char *other)
{
    int count = 0;
    for (const char *line = text; *line; line += strcspn(line, "\n") + 1) {
        const char *code = wg_arena_strndup(&test_arena, line, strcspn(line, "\n"));
        count += strncmp(code, "//", 2) != 0 && !strstr(other, code);
    }
    return count;
}

// The lesson's opening comment, with all its directives, above the answer's code.
static void write_solution(const char *path, const char *lesson, const char *answer)
{
    const char *last = strstr(lesson, "// wg: exercise");
    REQUIRE(last);
    test_write(path,
               wg_arena_printf(&test_arena, "%.*s\n%s", (int)(last - lesson), lesson, answer));
}

static void exercise_is_marked(const wg_plan *plan)
{
    REQUIRE(plan->exercise);
    const char *lesson = test_read(plan->path), *answer = test_read(plan->exercise_against);
    // An answer is its lesson with a small change, and must follow when the lesson is edited.
    assert_in_range(count_new_code(answer, lesson), 1, 3);

#define MARK(scene)                                                                                \
    "check", scene, "--size", "200x170", "--json", "--against", plan->exercise_against
    test_result unedited = test_expect(CLI(MARK(plan->path)), 1, plan->path, 1);
    assert_string_equal(test_member(test_json(unedited.out), "findings.0.kind")->valuestring,
                        "mismatch");
    write_solution("solved.cu", lesson, answer);
    test_expect(CLI(MARK("solved.cu")), 0, plan->exercise_against, 1);
}

TEST(each_exercise_fails_unedited_and_passes_solved)
{
    for_each_lesson(exercise_is_marked);
}

TEST_MAIN(cmocka_unit_test(each_thing_to_try_does_what_it_says),
          cmocka_unit_test(each_exercise_fails_unedited_and_passes_solved))
