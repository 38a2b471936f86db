// Machines that lack something: what the doctor says, and what still runs.
#include "app/doctor.h"

#include <dlfcn.h>
#include <string.h>

#include "support/cli.h"
#include "support/display.h"
#include "support/environment.h"
#include "support/files.h"

static const cJSON *report;

static void examine(int status, const char *backend)
{
    report = test_json(
        test_expect(CLI("doctor", "--json", "--backend", backend), status, __FILE__, __LINE__).out);
    for (const cJSON *check = test_member(report, "checks")->child; check; check = check->next)
        if (strcmp(test_member(check, "state")->valuestring, "failed") == 0 &&
            !test_member(check, "remedy")->valuestring[0])
            FAIL("'%s' failed with no remedy", check->string);
}

static const char *said(const char *check, const char *field)
{
    return test_member(report, wg_arena_printf(&test_arena, "checks.%s.%s", check, field))
        ->valuestring;
}

static void require_state(const char *check, const char *state)
{
    if (strcmp(said(check, "state"), state) != 0)
        FAIL("'%s' is %s, not %s: %s", check, said(check, "state"), state, said(check, "finding"));
}

// Each command that takes --backend cuda fails, and `auto` works and says where it runs.
static void require_cpu_alone(const char *reason)
{
    static const char *const commands[][4] = {
        {"render", "plasma", "-o", "x.png"}, {"describe", "plasma"}, {"bench", "gallery"}};
    for (int i = 0; i < WG_COUNT(commands); i++) {
        const char *const *c = commands[i];
        REQUIRE_CONTAINS(CLI_FAILS(3, "--backend", "cuda", c[0], c[1], c[2], c[3]), reason);
    }
    REQUIRE(!wg_file_exists("x.png"));
    const char *told =
        CLI_OK("render", "plasma", "-o", "y.png", "--size", "8x8", "--backend", "auto").err;
    REQUIRE_CONTAINS(told, "using the cpu back end");
    REQUIRE_CONTAINS(told, reason);
}

TEST(a_whole_machine_passes)
{
    test_display_start();
    examine(0, test_backend());
    assert_string_equal(test_member(report, "backend")->valuestring, test_backend());
    static const char *const always[] = {"host compiler", "display", "OpenGL", "cpu back end",
                                         "copy path"};
    static const char *const on_gpu[] = {"driver",       "NVRTC",         "GPU",
                                         "OpenGL's GPU", "cuda back end", "interop"};
    for (int i = 0; i < WG_COUNT(always); i++)
        require_state(always[i], "ok");
    for (int i = 0; test_on_gpu() && i < WG_COUNT(on_gpu); i++)
        require_state(on_gpu[i], "ok");
}

TEST(gl_on_another_device_is_found_by_a_real_registration)
{
    if (!test_on_gpu())
        skip();
    test_display_start();
    test_environment_set("__GLX_VENDOR_LIBRARY_NAME", "mesa");
    examine(0, "cuda");
    require_state("OpenGL's GPU", "failed");
    REQUIRE_CONTAINS(said("OpenGL's GPU", "remedy"), "__GLX_VENDOR_LIBRARY_NAME=nvidia");
    require_state("interop", "failed");
    REQUIRE_CONTAINS(said("interop", "finding"), "cudaGraphicsGLRegisterBuffer");
    require_state("copy path", "ok");
}

TEST(the_program_is_linked_to_nothing_of_nvidias)
{
    const char *needed = TEST_TOOL("ldd", test_build_path("warpglass")).data;
    REQUIRE_CONTAINS(needed, "libc.so");
    REQUIRE(!strstr(needed, "libcuda") && !strstr(needed, "libnv") && !strstr(needed, "libnpp"));
}

TEST(with_no_display_all_but_the_window_works)
{
    test_environment_set("DISPLAY", NULL);
    test_environment_set("WAYLAND_DISPLAY", NULL);
    examine(0, test_backend());
    require_state("display", "failed");
    require_state("OpenGL", "skipped");
    REQUIRE_CONTAINS(CLI_FAILS(3, "plasma"), "warpglass render");
    CLI_OK("render", "plasma", "-o", "y.png", "--size", "8x8");

    test_environment_set("DISPLAY", "nonsense");
    REQUIRE_CONTAINS(CLI_FAILS(3, "plasma"), "cannot use the display");
}

TEST(with_no_nvrtc_the_cpu_takes_over)
{
    test_environment_set("WARPGLASS_NVRTC", "/nowhere/libnvrtc.so");
    examine(3, "cuda");
    require_state("NVRTC", "failed");
    REQUIRE_CONTAINS(said("NVRTC", "remedy"), "CUDA Toolkit");
    require_state("cuda back end", "skipped");
    require_cpu_alone(test_on_gpu() ? "NVRTC" : "");
}

TEST(with_no_compiler_nothing_runs)
{
    test_environment_set("PATH", "/nowhere");
    test_environment_set("WARPGLASS_CXX", NULL);
    examine(3, "auto");
    REQUIRE(cJSON_IsNull(test_member(report, "backend")));
    REQUIRE_CONTAINS(said("host compiler", "finding"), "apt install g++");
    REQUIRE_CONTAINS(said("ffmpeg", "remedy"), "apt install ffmpeg");
    REQUIRE_CONTAINS(CLI_FAILS(3, "describe", "plasma"), "no C++ compiler");
}

TEST(each_ailment_of_a_driver_has_its_remedy)
{
    static const struct {
        const char *variable, *value, *check, *finding, *remedy;
    } cases[] = {
        {"MOCK_MAJOR", "9", "GPU", "Mock card 0 cannot be used", "nvidia-smi"},
        {"MOCK_MAJOR", "3", "GPU", "(sm_30) is too old", "--backend cpu"},
        {"MOCK_INIT", "100", "GPU", "finds no GPU", "nvidia-smi"},
        {"MOCK_INIT", "803", "GPU", "different versions", "Restart"},
        {"MOCK_VERSION", "11040", "driver", "up to CUDA 11.4", "Update the driver"},
    };
    test_mock_driver();
    test_environment_set("DISPLAY", NULL);
    test_environment_set("CUDA_VISIBLE_DEVICES", NULL);
    for (int i = 0; i < WG_COUNT(cases); i++) {
        test_environment_set(cases[i].variable, cases[i].value);
        examine(0, "auto");
        assert_string_equal(test_member(report, "backend")->valuestring, "cpu");
        REQUIRE_CONTAINS(said(cases[i].check, "finding"), cases[i].finding);
        REQUIRE_CONTAINS(said(cases[i].check, "remedy"), cases[i].remedy);
        require_cpu_alone(cases[i].finding);
    }
}

// The mock's cards refuse to start, by name, which shows the one that was chosen.
TEST(of_several_gpus_the_one_under_gl_is_taken)
{
    test_mock_driver();
    REQUIRE_CONTAINS(CLI_FAILS(3, "describe", "plasma", "--backend", "auto", "--device", "2"),
                     "no CUDA device 2: this machine has 2");
    REQUIRE(dlopen(test_build_path("tests/mocks/driver/libcuda.so.1"), RTLD_NOW));
    wg_session session = wg_session_default();
    session.backend = WG_BACKEND_CUDA;
    wg_error error;
    REQUIRE(!wg_session_device(&session, 1, NULL, &error));
    REQUIRE_CONTAINS(error.message, "Mock card 1");
    session.device = 0;
    REQUIRE(!wg_session_device(&session, 1, NULL, &error));
    REQUIRE_CONTAINS(error.message, "Mock card 0");
}

TEST(the_remedy_for_interop_fits_the_machine)
{
    static const char *const signs[] = {"WSL_DISTRO_NAME", "VGL_ISACTIVE", "VNCDESKTOP",
                                        "XRDP_SESSION"};
    for (int i = 0; i < WG_COUNT(signs); i++)
        test_environment_set(signs[i], NULL);
    test_environment_set("DISPLAY", ":0");
    REQUIRE_CONTAINS(wg_doctor_interop_remedy("Mesa Intel(R) UHD 630"),
                     "__NV_PRIME_RENDER_OFFLOAD=1");
    REQUIRE_CONTAINS(wg_doctor_interop_remedy("D3D12 (NVIDIA GeForce RTX 3060)"), "WSL2");
    REQUIRE_CONTAINS(wg_doctor_interop_remedy("llvmpipe (LLVM 15.0.6)"), "in software");
    REQUIRE_CONTAINS(wg_doctor_interop_remedy("NVIDIA RTX A2000"), "CUDA_VISIBLE_DEVICES");
    test_environment_set("VNCDESKTOP", "lab");
    REQUIRE_CONTAINS(wg_doctor_interop_remedy("llvmpipe (LLVM 15.0.6)"), "x11vnc");
    test_environment_set("VGL_ISACTIVE", "1");
    REQUIRE_CONTAINS(wg_doctor_interop_remedy("llvmpipe (LLVM 15.0.6)"), "vglrun");
}

TEST_MAIN(TEST_IN_ENVIRONMENT(a_whole_machine_passes),
          TEST_IN_ENVIRONMENT(gl_on_another_device_is_found_by_a_real_registration),
          TEST_IN_ENVIRONMENT(the_program_is_linked_to_nothing_of_nvidias),
          TEST_IN_ENVIRONMENT(with_no_display_all_but_the_window_works),
          TEST_IN_ENVIRONMENT(with_no_nvrtc_the_cpu_takes_over),
          TEST_IN_ENVIRONMENT(with_no_compiler_nothing_runs),
          TEST_IN_ENVIRONMENT(each_ailment_of_a_driver_has_its_remedy),
          TEST_IN_ENVIRONMENT(of_several_gpus_the_one_under_gl_is_taken),
          TEST_IN_ENVIRONMENT(the_remedy_for_interop_fits_the_machine))
