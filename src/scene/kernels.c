// Which kernels run: those of the `pass` lines, or else one.
#include <string.h>

#include "scene/state.h"

// A spelling with its spaces and __restrict__ left out.
static const char *squeezed(wg_scene *scene, const char *text)
{
    char *out = wg_arena_alloc(scene->arena, strlen(text) + 1), *end = out;
    while (*text) {
        if (wg_starts_with(text, "__restrict"))
            text += strspn(text, "_restic");
        else if (*text++ != ' ')
            *end++ = text[-1];
    }
    return out;
}

static const char *signature_of(wg_scene *scene, const wg_source_kernel *kernel)
{
    const char *signature = "";
    WG_EACH (const wg_declared, argument, kernel->arguments)
        signature =
            WG_SCENE_TEXT(scene, "%s%s%s", signature, *signature ? ", " : "", argument->type);
    return WG_SCENE_TEXT(scene, "(%s)", signature);
}

static int count_namesakes(const wg_scene *scene, const char *name)
{
    int count = 0;
    WG_EACH (const wg_source_kernel, kernel, scene->source.kernels)
        count += strcmp(kernel->name, name) == 0;
    return count;
}

static const char *host_template_arguments(const wg_source_kernel *kernel)
{
    WG_EACH (const wg_host_launch, launch, kernel->launches)
        if (launch->template_arguments)
            return launch->template_arguments;
    return "";
}

// What a `pass` line or --kernel would say to get this one.
static const char *choice_of(wg_scene *scene, const wg_source_kernel *kernel)
{
    if (kernel->is_template)
        return WG_SCENE_TEXT(scene, "%s%s", kernel->name, host_template_arguments(kernel));
    bool overloaded = count_namesakes(scene, kernel->name) > 1;
    return WG_SCENE_TEXT(scene, "%s%s", kernel->name,
                         overloaded ? signature_of(scene, kernel) : "");
}

static wg_strings list_choices(wg_scene *scene)
{
    wg_strings choices = {0};
    WG_EACH (const wg_source_kernel, kernel, scene->source.kernels)
        if (choices.count < WG_DIRECTIVE_LIMIT)
            WG_SCENE_PUSH(scene, choices, choice_of(scene, kernel));
    return choices;
}

// "ns::blur<8>(float *)", in its parts. Those that are not written are "".
typedef struct {
    const char *name, *template_arguments, *signature;
} spelling;

static spelling take_apart(wg_scene *scene, const char *text)
{
    const char *rest = text + strcspn(text, "<( "), *end = rest += strspn(rest, " ");
    for (int depth = 0; *rest == '<' && *end && (depth > 0 || end == rest); end++)
        depth += (*end == '<') - (*end == '>');
    return (spelling){wg_arena_strndup(scene->arena, text, strcspn(text, "<( ")),
                      wg_arena_strndup(scene->arena, rest, (size_t)(end - rest)),
                      end + strspn(end, " ")};
}

// 0 where it is not that kernel; more for a closer fit.
static int fit(wg_scene *scene, const wg_source_kernel *kernel, spelling wanted)
{
    if (!wg_name_matches(kernel->name, wanted.name) ||
        (*wanted.template_arguments && !kernel->is_template))
        return 0;
    int score = 1 + (strcmp(kernel->name, wanted.name) == 0) * 2 + !kernel->is_template;
    if (!*wanted.signature)
        return score;
    const char *signature = squeezed(scene, wanted.signature);
    if (strcmp(signature, squeezed(scene, signature_of(scene, kernel))) == 0)
        return score + 4;
    int count =
        strcmp(signature, "()") == 0 ? 0 : wg_value_split(scene->arena, signature + 1).count;
    return count == kernel->arguments.count ? score : 0;
}

static const wg_source_kernel *find_kernel(wg_scene *scene, spelling wanted, wg_place place)
{
    const wg_source_kernel *best = NULL, *rival = NULL;
    int best_fit = 0;
    WG_EACH (const wg_source_kernel, kernel, scene->source.kernels) {
        int score = fit(scene, kernel, wanted);
        rival = score == best_fit && best ? kernel : score > best_fit ? NULL : rival;
        best = score > best_fit ? kernel : best;
        best_fit = WG_MAX(best_fit, score);
    }
    // A reference kernel need not have the name of the one that it checks.
    if (!best && scene->request.directives_from && scene->source.kernels.count == 1)
        return scene->source.kernels.items;
    if (best && !rival)
        return best;
    if (best) {
        WG_FAIL_AT(scene->error, place,
                   "several kernels are called '%s'; pick one, as in \"%s%s\" or \"%s%s\"",
                   wanted.name, best->name, signature_of(scene, best), rival->name,
                   signature_of(scene, rival));
        return NULL;
    }
    wg_strings choices = list_choices(scene);
    WG_FAIL_AT(scene->error, place, "there is no kernel '%.60s%.60s%.200s'%s", wanted.name,
               wanted.template_arguments, wanted.signature,
               wg_name_hint(wanted.name, choices.items, choices.count).text);
    return NULL;
}

static const char *address_of(wg_scene *scene, const wg_site *site, const char *signature)
{
    if (!*signature &&
        (site->kernel->is_template || count_namesakes(scene, site->kernel->name) == 1))
        return WG_SCENE_TEXT(scene, "&%s", site->spelling);
    return WG_SCENE_TEXT(scene, "static_cast<void (*)%s>(&%s)",
                         *signature ? signature : signature_of(scene, site->kernel),
                         site->spelling);
}

static void add_to_unit(wg_scene *scene, wg_site *site, const char *address,
                        const char *template_arguments)
{
    WG_EACH (const wg_site, earlier, scene->sites) {
        if (strcmp(scene->unit.kernels.items[earlier->unit_kernel].address, address) == 0) {
            site->unit_kernel = earlier->unit_kernel;
            site->arguments = earlier->arguments;
            return;
        }
    }
    site->unit_kernel = scene->unit.kernels.count;
    WG_SCENE_PUSH(scene, scene->unit.kernels,
                  (wg_unit_kernel){address, site->spelling, site->kernel->may_synchronise});
    // A template's T may be the struct that its first argument names.
    const char *first = template_arguments + strspn(template_arguments, "< ");
    const char *guess = wg_arena_strndup(scene->arena, first, strcspn(first, ",> "));
    wg_place place = site->line ? site->line->place : site->kernel->place;
    const char *kernel =
        wg_types_name(&scene->types, WG_SCENE_TEXT(scene, "decltype(%s)", address), place);
    for (int i = 0; i < site->kernel->arguments.count; i++) {
        wg_type *type =
            wg_types_ask(&scene->types, site->kernel->arguments.items[i],
                         WG_SCENE_TEXT(scene, "wg_types::argument<%d, %s>", i, kernel), guess);
        WG_SCENE_PUSH(scene, site->arguments, type);
    }
}

static bool add_site(wg_scene *scene, const wg_line *line, const char *text, wg_place place)
{
    spelling wanted = take_apart(scene, wg_names_expanded(scene, text));
    wg_site site = {.line = line ? &line->directive : NULL,
                    .kernel = find_kernel(scene, wanted, place)};
    if (!site.kernel)
        return false;
    const char *arguments = !site.kernel->is_template    ? ""
                            : *wanted.template_arguments ? wanted.template_arguments
                                                         : host_template_arguments(site.kernel);
    if (site.kernel->is_template && !*arguments && !*wanted.signature)
        return WG_FAIL_AT(scene->error, line ? place : site.kernel->place,
                          "'%s' is a template, so name its arguments:\n// wg: pass %s<...>",
                          site.kernel->name, site.kernel->name);
    WG_EACH (const wg_declared, argument, site.kernel->arguments)
        if (strchr(argument->type, '&') || strstr(argument->type, "..."))
            return WG_FAIL_AT(scene->error, argument->place,
                              "'%s' is of type %s; an argument must be one value or one pointer",
                              argument->name, argument->type);
    site.label = line ? line->name : wanted.name;
    site.spelling = WG_SCENE_TEXT(scene, "%s%s", site.kernel->name, arguments);
    add_to_unit(scene, &site, address_of(scene, &site, wanted.signature), arguments);
    WG_SCENE_PUSH(scene, scene->sites, site);
    return true;
}

static bool choose_one(wg_scene *scene)
{
    const char *asked = scene->request.kernel;
    wg_place file = {scene->plan.path, 0};
    scene->plan.kernel_choices = list_choices(scene);
    if (asked && add_site(scene, NULL, asked, file))
        return true;
    if (asked && !scene->request.lenient)
        return false;
    if (asked)
        WG_SCENE_NOTE(scene, false, file, "%s", scene->error->message);
    const wg_source_kernel *first = scene->source.kernels.items;
    for (int i = scene->source.kernels.count - 1; i >= 0; i--) {
        const wg_source_kernel *kernel = &scene->source.kernels.items[i];
        first = !kernel->is_template || *host_template_arguments(kernel) ? kernel : first;
    }
    return add_site(scene, NULL, choice_of(scene, first), first->place);
}

bool wg_kernels_choose(wg_scene *scene)
{
    if (!scene->source.kernels.count)
        return WG_FAIL_AT(scene->error, ((wg_place){scene->plan.path, 0}),
                          "there is no kernel here; a scene needs a __global__ function");
    if (!scene->script.lines[WG_LINE_PASS].count)
        return choose_one(scene);
    if (scene->request.kernel && !scene->request.lenient)
        return WG_FAIL(scene->error, WG_BAD_USAGE,
                       "--kernel cannot choose, because the `pass` lines of %s say what runs",
                       scene->plan.path);
    WG_EACH_LINE(line, scene->script, WG_LINE_PASS)
    if (!add_site(scene, line, line->directive.names.items[0], line->directive.place))
        return false;
    return true;
}

const char *wg_site_target(wg_scene *scene, const wg_site *site, const char *argument)
{
    const char *bind = wg_directive_value(site ? site->line : NULL, "bind");
    wg_strings items = bind ? wg_value_split(scene->arena, bind) : (wg_strings){0};
    WG_EACH (const char *const, item, items) {
        const char *colon = strchr(*item, ':');
        size_t length = strcspn(*item, ": ");
        if (colon && length == strlen(argument) && wg_starts_with(*item, argument))
            return colon + 1 + strspn(colon + 1, " ");
    }
    return NULL;
}

bool wg_kernels_mention(const wg_scene *scene, const char *name)
{
    size_t length = strcspn(name, ".");
    WG_EACH (const wg_source_kernel, kernel, scene->source.kernels) {
        bool runs = false;
        WG_EACH (const wg_site, site, scene->sites)
            runs |= site->kernel == kernel;
        WG_EACH (const wg_declared, argument, kernel->arguments)
            if ((!runs || !name[length]) && strlen(argument->name) == length &&
                wg_starts_with(name, argument->name))
                return true;
    }
    return scene->request.directives_from != NULL;
}

wg_strings wg_kernels_argument_names(wg_scene *scene)
{
    wg_strings names = {0};
    WG_EACH (const wg_site, site, scene->sites)
        WG_EACH (const wg_declared, argument, site->kernel->arguments)
            wg_strings_add(&names, scene->arena, argument->name);
    WG_EACH (const wg_variable_plan, variable, scene->plan.variables)
        wg_strings_add(&names, scene->arena, variable->name);
    return names;
}
