#include "app/recipe.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "app/catalog.h"
#include "app/presets.h"

static void set_size(const wg_player *player, const wg_recipe *recipe, wg_session *session)
{
    const wg_plan *plan = wg_player_plan(player);
    bool is_free = (plan->canvas.used || wg_plan_uses(plan, "width")) && !player->fixed_size;
    session->width = recipe->width ? recipe->width : is_free ? player->offer.width : 0;
    session->height = recipe->width ? recipe->height : is_free ? player->offer.height : 0;
}

// Earlier frames are run only where the picture depends on their count.
static void set_time(const wg_player *player, const wg_recipe *recipe, wg_session *session)
{
    const wg_plan *plan = wg_player_plan(player);
    bool keeps_state = wg_engine_keeps_state(player->engine);
    bool counts = keeps_state || wg_plan_uses(plan, "frame") || wg_plan_uses(plan, "ticks");
    int64_t before = counts ? player->frame.number : 0;
    session->time = wg_plan_uses(plan, "time") ? player->frame.time : 0;
    if (recipe->frames) {
        session->frames = recipe->frames;
        session->fps = recipe->fps;
        session->time = counts ? 0 : session->time;
    } else {
        session->frames = before ? before + 1 : 0;
        session->time -= wg_plan_uses(plan, "time") ? (double)before / session->fps : 0;
    }
}

// A frame that is slow in the window takes longer still at a larger size, and is no runaway.
static void allow_time(const wg_player *player, wg_session *session)
{
    const wg_array *shown = &player->frame.target;
    double growth =
        (double)session->width * session->height / ((double)shown->width * shown->height);
    session->timeout = fmax(session->timeout, ceil(5 * player->kernel_seconds * fmax(growth, 1)));
}

// A param of that name takes the place of the mouse, which a render does not have.
static void pin_mouse(const wg_player *player, wg_session *session)
{
    const wg_frame *frame = &player->frame;
    bool is_argument = false;
    WG_EACH (const wg_pass_plan, pass, wg_player_plan(player)->passes)
        WG_EACH (const wg_binding, binding, pass->bindings)
            is_argument |= strcmp(binding->argument, "mouse") == 0;
    if (!is_argument || wg_params_find(&wg_player_plan(player)->params, "mouse") ||
        (frame->mouse[0] == 0 && frame->mouse[1] == 0))
        return;
    bool scales = session->width && !player->fixed_size;
    double across = scales ? (double)session->width / frame->target.width : 1;
    double down = scales ? (double)session->height / frame->target.height : 1;
    WG_ARENA_PUSH(&session->arena, session->scene.with,
                  wg_arena_printf(&session->arena, "param mouse default=%.9g,%.9g,0,0",
                                  frame->mouse[0] * across, frame->mouse[1] * down));
}

wg_strings wg_recipe_arguments(const wg_player *player, const wg_recipe *recipe, wg_arena *arena)
{
    wg_session session = wg_session_copy(player->session);
    wg_presets_detach(&session);
    set_size(player, recipe, &session);
    set_time(player, recipe, &session);
    allow_time(player, &session);
    if (!wg_engine_keeps_state(player->engine))
        pin_mouse(player, &session);

    wg_strings words = {0};
    WG_ARENA_PUSH(arena, words, "render");
    wg_session_arguments(&session, false, arena, &words);
    const char *built_in = wg_catalog_name(arena, session.scene.path);
    if (built_in)
        words.items[1] = built_in;
    const char *ending[] = {"--sweep", recipe->sweep, "-o", recipe->path};
    for (int i = recipe->sweep ? 0 : 2; i < WG_COUNT(ending); i++)
        WG_ARENA_PUSH(arena, words, ending[i]);
    wg_session_free(&session);
    return words;
}

static void add_quoted(wg_text *line, const char *word)
{
    bool plain = *word != '\0';
    for (const char *at = word; *at; at++)
        plain &= isalnum((unsigned char)*at) || strchr("_-+=.,:/%@", *at);
    wg_text_add(line, plain ? " " : " '");
    for (const char *at = word; *at; at++)
        wg_text_printf(line, *at == '\'' ? "'\\%c'" : "%c", *at);
    wg_text_add(line, plain ? "" : "'");
}

const char *wg_recipe_command(const wg_player *player, const wg_recipe *recipe, wg_arena *arena)
{
    wg_strings words = wg_recipe_arguments(player, recipe, arena);
    wg_text line = {0};
    wg_text_add(&line, "warpglass");
    WG_EACH (const char *const, word, words)
        add_quoted(&line, *word);
    const char *command = wg_arena_strdup(arena, line.data);
    wg_text_free(&line);
    return command;
}
