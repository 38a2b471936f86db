#include "app/listing.h"

#include <assert.h>
#include <string.h>

#include "base/file.h"
#include "scene/source.h"

static wg_strings split_lines(wg_arena *arena, const char *text)
{
    wg_strings lines = {0};
    while (*text) {
        size_t length = strcspn(text, "\n");
        WG_ARENA_PUSH(arena, lines, wg_arena_strndup(arena, text, length));
        text += length + (text[length] == '\n');
    }
    return lines;
}

static wg_strings read_source(wg_arena *arena, const char *file)
{
    wg_text text = {0}, spaced = {0};
    bool is_read = wg_file_read_text(file, WG_SCENE_TEXT_LIMIT, &text, &(wg_error){0});
    for (const char *at = is_read ? wg_text_string(&text) : ""; *at; at++)
        wg_text_add_bytes(&spaced, *at == '\t' ? "    " : at, *at == '\t' ? 4 : 1);
    wg_strings lines = split_lines(arena, wg_text_string(&spaced));
    wg_text_free(&text);
    wg_text_free(&spaced);
    return lines;
}

static void list_kernels(wg_scene_listing *scene, const wg_listing *compiled, const char *sass)
{
    wg_arena *arena = &scene->arena;
    wg_strings symbols = split_lines(arena, wg_text_string(&compiled->symbols));
    WG_EACH (wg_kernel_listing, kernel, scene->kernels) {
        assert(kernel->kernel >= 0);
        const char *symbol = kernel->kernel < symbols.count ? symbols.items[kernel->kernel] : "";
        const char *file = kernel->place.file;
        kernel->source = read_source(arena, file);
        kernel->ptx = wg_assembly_from_ptx(arena, wg_text_string(&compiled->ptx), symbol, file);
        kernel->sass = wg_assembly_from_sass(arena, sass, symbol, file);
        kernel->needs = wg_assembly_needs_of(wg_text_string(&compiled->assembler_log), symbol);
    }
}

static void work(wg_chore *chore)
{
    wg_lister *lister = (wg_lister *)chore;
    wg_scene_listing *scene = &lister->next;
    wg_listing compiled;
    wg_text sass = {0};
    wg_error no_sass;
    if (wg_listing_compile(&lister->unit, scene->architecture, NULL, &compiled, &scene->error)) {
        scene->error.status = WG_OK;
        scene->architecture = compiled.architecture;
        scene->ptx_seconds = compiled.ptx_seconds;
        scene->cubin_seconds = compiled.cubin_seconds;
        if (!wg_listing_disassemble(&compiled, &sass, &no_sass))
            scene->why_no_sass = wg_arena_strdup(&scene->arena, no_sass.message);
        list_kernels(scene, &compiled, wg_text_string(&sass));
    }
    wg_text_free(&sass);
    wg_listing_free(&compiled);
}

static void add_kernel(wg_scene_listing *scene, const wg_plan *plan, const wg_pass_plan *pass)
{
    WG_EACH (const wg_kernel_listing, known, scene->kernels)
        if (known->kernel == pass->kernel)
            return;
    wg_place place = pass->kernel_place;
    place.file = wg_arena_strdup(&scene->arena, place.file ? place.file : plan->path);
    WG_ARENA_PUSH(&scene->arena, scene->kernels,
                  (wg_kernel_listing){.name = wg_arena_strdup(&scene->arena, pass->kernel_name),
                                      .pass = (int)(pass - plan->passes.items),
                                      .kernel = pass->kernel,
                                      .place = place});
}

static void start(wg_lister *lister, const wg_player *player)
{
    const wg_program *program = wg_engine_program(player->engine);
    wg_scene_listing *scene = &lister->next;
    scene->architecture = wg_device_describe(player->device)->architecture;
    for (int at_start = 0; at_start < 2; at_start++)
        WG_EACH (const wg_pass_plan, pass, program->plan->passes)
            if (pass->at_start == at_start)
                add_kernel(scene, program->plan, pass);
    // The program may be replaced while the chore is out.
    lister->unit = wg_unit_copy(&scene->arena, wg_scene_unit(program->scene));
    lister->next_programs = player->programs;
    lister->chore.work = work;
    wg_chore_send(&lister->chore);
}

bool wg_lister_update(wg_lister *lister, const wg_player *player, bool wanted)
{
    bool arrived = wg_chore_collect(&lister->chore);
    if (arrived) {
        wg_arena_free(&lister->listing.arena);
        lister->listing = lister->next;
        lister->programs = lister->next_programs;
        lister->next = (wg_scene_listing){0};
    }
    if (wanted && !lister->chore.out && lister->programs != player->programs &&
        wg_player_plan(player))
        start(lister, player);
    return arrived;
}

void wg_lister_free(wg_lister *lister)
{
    wg_chore_recall(&lister->chore);
    wg_arena_free(&lister->listing.arena);
    wg_arena_free(&lister->next.arena);
}
