// What texture hardware ignores and refuses, as the CUDA Programming Guide lists it.
#include "device/device.h"
#include "support/test.h"

static const wg_array photo = {.width = 8, .height = 8, .scalar = WG_UINT8, .channels = 4};

static const char *note_of(wg_sampler *sampler, wg_array layout, int dimensions)
{
    wg_error error;
    wg_text note = {0};
    REQUIRE_OK(wg_sampler_settle(sampler, &layout, dimensions, &note, &error), error);
    const char *copy = wg_arena_strdup(&test_arena, wg_text_string(&note));
    wg_text_free(&note);
    return copy;
}

static void require_refused(wg_sampler sampler, wg_array layout, int dimensions, const char *why)
{
    wg_error error;
    assert_false(wg_sampler_settle(&sampler, &layout, dimensions, NULL, &error));
    REQUIRE_CONTAINS(error.message, why);
}

TEST(the_defaults_need_no_note)
{
    wg_sampler sampler = {0};
    assert_string_equal(note_of(&sampler, photo, 2), "");
    REQUIRE(sampler.filter == WG_FILTER_LINEAR && sampler.address[1] == WG_ADDRESS_WRAP);
}

TEST(ignored_modes_become_what_the_hardware_does)
{
    wg_sampler texel = {.address = {WG_ADDRESS_MIRROR, WG_ADDRESS_BORDER}, .texel_coords = true};
    REQUIRE_CONTAINS(note_of(&texel, photo, 2), "clamps instead");
    REQUIRE(texel.address[0] == WG_ADDRESS_CLAMP && texel.address[1] == WG_ADDRESS_BORDER);
    assert_string_equal(note_of(&texel, photo, 2), "");

    wg_sampler table = {.linear_memory = true};
    REQUIRE_CONTAINS(note_of(&table, (wg_array){.width = 1 << 20, .scalar = WG_INT32}, 1),
                     "tex1Dfetch");
    REQUIRE(table.filter == WG_FILTER_POINT && table.texel_coords && table.read_element);
}

TEST(refusals_give_the_way_out)
{
    require_refused((wg_sampler){.read_element = true}, photo, 2, "filter=point, or read=float");
    require_refused((wg_sampler){0}, (wg_array){.width = 4, .scalar = WG_INT32}, 1, "store floats");
    require_refused((wg_sampler){0}, (wg_array){.width = 4, .channels = 3}, 1, "float4");
    require_refused((wg_sampler){0}, (wg_array){.width = 4, .scalar = WG_FLOAT64}, 1, "double");
    require_refused((wg_sampler){.linear_memory = true}, photo, 3, "memory=array");
    require_refused((wg_sampler){0}, (wg_array){.width = 131073}, 1, "memory=linear");
}

TEST_MAIN(cmocka_unit_test(the_defaults_need_no_note),
          cmocka_unit_test(ignored_modes_become_what_the_hardware_does),
          cmocka_unit_test(refusals_give_the_way_out))
