// Before compiling: the variables, and what tells the type of each buffer and texel.
#include <string.h>

#include "base/file.h"
#include "scene/state.h"

static void add_variable(wg_scene *scene, wg_declared declared, bool is_state)
{
    wg_type *type = wg_types_ask(&scene->types, declared,
                                 WG_SCENE_TEXT(scene, "decltype(%s)", declared.name), NULL);
    WG_SCENE_PUSH(scene, scene->variable_types, type);
    WG_SCENE_PUSH(scene, scene->plan.variables,
                  (wg_variable_plan){.name = declared.name, .is_state = is_state});
    WG_SCENE_PUSH(scene, scene->unit.variables, declared.name);
}

static wg_type *ask_by_name(wg_scene *scene, const char *owner, const char *spelling,
                            wg_place place)
{
    wg_declared declared = {.name = owner, .type = spelling, .base = spelling, .place = place};
    return wg_types_ask(&scene->types, declared, spelling, NULL);
}

// From `type=` or `format=`. `*type` stays as it is where the line has neither.
static bool ask_written(wg_scene *scene, const wg_line *line, wg_type **type)
{
    const wg_pair *written = wg_directive_pair(&line->directive, "type");
    wg_format format = {0};
    if (!wg_scene_read_format(scene, &line->directive, &format))
        return false;
    if (format.type)
        *type = ask_by_name(scene, line->name, format.type, line->directive.place);
    else if (written)
        *type = ask_by_name(scene, line->name, wg_names_expanded(scene, written->value),
                            written->place);
    return true;
}

static bool ask_texels(wg_scene *scene)
{
    WG_EACH_LINE(line, scene->script, WG_LINE_TEXTURE)
    {
        wg_type *type = NULL;
        if (!ask_written(scene, line, &type))
            return false;
        if (type)
            WG_SCENE_PUSH(scene, scene->texel_types, type);
    }
    WG_EACH (const wg_source_texture, texture, scene->source.textures) {
        wg_type *type = ask_by_name(scene, texture->name, texture->texel, texture->place);
        WG_SCENE_PUSH(scene, scene->texel_types, type);
        add_variable(scene,
                     (wg_declared){.name = texture->name,
                                   .type = "texture",
                                   .base = "cudaTextureObject_t",
                                   .place = texture->place},
                     false);
    }
    return true;
}

static bool is_spelled_as_pointer(const wg_type *type)
{
    return strchr(type->declared.type, '*') || type->declared.extents.count;
}

// The argument or field, at or under `type`, that buffer `wanted` is bound to.
static wg_type *find_taker(wg_scene *scene, const wg_site *site, wg_type *type, const char *name,
                           const char *wanted)
{
    const char *target = wg_site_target(scene, site, name);
    bool is_wanted = strcmp(target ? target : name, wanted) == 0;
    bool is_struct = type->fields.count && !is_spelled_as_pointer(type);
    if (is_struct) {
        WG_EACH (wg_type *const, field, type->fields) {
            const char *inner = WG_SCENE_TEXT(scene, "%s.%s", name, (*field)->declared.name);
            wg_type *taker = is_wanted && strchr((*field)->declared.type, '*')
                                 ? *field
                                 : find_taker(scene, site, *field, inner, wanted);
            if (taker)
                return taker;
        }
    }
    return is_wanted && !wg_type_is_texture(type) ? type : NULL;
}

static wg_type *find_user(wg_scene *scene, const char *buffer)
{
    WG_EACH (wg_type *const, variable, scene->variable_types)
        if (wg_name_matches((*variable)->declared.name, buffer) && !wg_type_is_texture(*variable))
            return *variable;
    WG_EACH (const wg_site, site, scene->sites) {
        WG_EACH (wg_type *const, argument, site->arguments) {
            wg_type *taker = find_taker(scene, site, *argument, (*argument)->declared.name, buffer);
            if (taker)
                return taker;
        }
    }
    return NULL;
}

static wg_type *texel_made_from(const wg_scene *scene, const char *buffer)
{
    WG_EACH (wg_type *const, texel, scene->texel_types) {
        const char *name = (*texel)->declared.name;
        const char *from =
            wg_directive_value(wg_script_find(&scene->script, WG_LINE_TEXTURE, name), "from");
        if (strcmp(from ? from : name, buffer) == 0)
            return *texel;
    }
    return NULL;
}

static wg_type *type_of_partner(wg_scene *scene, const char *buffer)
{
    for (wg_line_kind kind = WG_LINE_PASS; kind <= WG_LINE_LOOP; kind++) {
        WG_EACH_LINE(line, scene->script, kind)
        {
            const char *swap = wg_directive_value(&line->directive, "swap");
            wg_strings names = wg_value_split(scene->arena, swap ? swap : "");
            int partner = wg_strings_find(&names, buffer) ^ 1;
            WG_EACH (const wg_draft, draft, scene->drafts)
                if (partner >= 0 && partner < names.count && draft->type &&
                    strcmp(draft->name, names.items[partner]) == 0)
                    return draft->type;
        }
    }
    return NULL;
}

static bool is_picture(const char *file)
{
    return file && !wg_ends_with(file, ".csv") && !wg_ends_with(file, ".npy") &&
           !wg_ends_with(file, ".raw") && !wg_ends_with(file, ".tsv") &&
           !wg_ends_with(file, ".txt");
}

static bool draft_line(wg_scene *scene, const wg_line *line)
{
    wg_draft draft = {.name = line->name, .line = &line->directive, .init_kernel = -1};
    draft.shape = draft.type = find_user(scene, line->name);
    // As on the canvas, an `unsigned` holds a pixel's four bytes.
    const char *base = draft.type ? draft.type->declared.base : "";
    if (is_picture(wg_directive_value(draft.line, "file")) &&
        (strcmp(base, "unsigned") == 0 || strcmp(base, "unsigned int") == 0 ||
         strcmp(base, "uint") == 0 || strcmp(base, "uint32_t") == 0))
        draft.type = ask_by_name(scene, line->name, "uchar4", line->directive.place);
    if (!ask_written(scene, line, &draft.type))
        return false;
    draft.type = draft.type ? draft.type : texel_made_from(scene, line->name);
    WG_SCENE_PUSH(scene, scene->drafts, draft);
    return true;
}

// False where nothing tells its type.
static bool settle_type(wg_scene *scene, wg_draft *draft)
{
    const char *file = wg_directive_value(draft->line, "file");
    if (!draft->type)
        draft->type = type_of_partner(scene, draft->name);
    if (!draft->type && file)
        draft->type = ask_by_name(scene, draft->name,
                                  is_picture(file)             ? "uchar4"
                                  : wg_ends_with(file, ".raw") ? "unsigned char"
                                                               : "float",
                                  draft->line->place);
    // It is for a kernel that does not run now.
    if (!draft->type && wg_kernels_mention(scene, draft->name))
        draft->type = ask_by_name(scene, draft->name, "float", draft->line->place);
    if (draft->type)
        return true;
    wg_strings names = wg_kernels_argument_names(scene);
    const char *nearest = wg_name_nearest(draft->name, names.items, names.count);
    return WG_FAIL_AT(
        scene->error, draft->line->place, "no kernel takes '%s', so nothing tells its type; %s",
        draft->name,
        nearest
            ? WG_SCENE_TEXT(scene, "did you mean '%s'? If not, add type=float or the like", nearest)
            : "add type=float or the like");
}

static void draft_arrays(wg_scene *scene, const wg_site *site)
{
    WG_EACH (wg_type *const, argument, site->arguments) {
        const wg_declared *declared = &(*argument)->declared;
        if (!declared->extents.count || !*declared->extents.items[0])
            continue;
        wg_names_want(scene, declared->extents.items[0], declared->place);
        bool is_new =
            strcmp(declared->name, "pixels") != 0 && !wg_site_target(scene, site, declared->name);
        WG_EACH (const wg_draft, draft, scene->drafts)
            is_new = is_new && strcmp(draft->name, declared->name) != 0;
        if (is_new)
            WG_SCENE_PUSH(scene, scene->drafts,
                          (wg_draft){declared->name, NULL, *argument, *argument, -1});
    }
}

bool wg_drafts_make(wg_scene *scene)
{
    WG_EACH (const wg_source_variable, variable, scene->source.variables)
        if (!variable->is_const)
            add_variable(scene, variable->declared, !variable->is_constant);
    if (!ask_texels(scene))
        return false;
    WG_EACH_LINE(line, scene->script, WG_LINE_BUFFER)
    if (!draft_line(scene, line))
        return false;
    WG_EACH (const wg_site, site, scene->sites)
        draft_arrays(scene, site);
    WG_EACH (wg_draft, draft, scene->drafts)
        if (!settle_type(scene, draft))
            return false;
    return true;
}
