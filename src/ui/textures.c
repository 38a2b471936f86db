// Each texture's source and modes.
#include "base/file.h"
#include "ui/state.h"

// The choices are in the order of wg_sampler's values.
typedef struct {
    const char *key, *help;
    const char *choices[4];
    int count;
} mode;

static const mode modes[] = {
    {"filter", "Blend the neighbouring texels, or take the nearest", {"linear", "point"}, 2},
    {"address", "What lies beyond the edge", {"wrap", "clamp", "mirror", "border"}, 4},
    {"coords", "Coordinates from 0 to 1, or counted in texels", {"normalized", "texel"}, 2},
    {"read", "Integers as floats from 0 to 1, or as they are stored", {"float", "element"}, 2},
    {"memory", "A CUDA array, or ordinary linear memory", {"array", "linear"}, 2},
};

static void mode_rows(wg_ui *ui, const wg_texture_plan *texture)
{
    wg_sampler asked = texture->sampler;
    int chosen[WG_COUNT(modes)] = {(int)asked.filter, (int)asked.address[0], asked.texel_coords,
                                   asked.read_element, asked.linear_memory};
    for (int i = 0; i < WG_COUNT(modes); i++) {
        wg_gui_push_id(i);
        if (wg_choice("mode", wg_named_row(modes[i].key, modes[i].help), modes[i].choices,
                      modes[i].count, &chosen[i]))
            wg_ui_set(ui, WG_UI_TEXT(ui, "%s.%s", texture->name, modes[i].key),
                      modes[i].choices[chosen[i]]);
        wg_gui_pop_id();
    }
}

static const char *source_of(wg_ui *ui, const wg_plan *plan, int index)
{
    const wg_texture_plan *texture = &plan->textures.items[index];
    const char *source =
        texture->file ? wg_path_name(texture->file) : plan->buffers.items[texture->buffer].name;
    wg_array texels = wg_array_resolve(wg_engine_texels(ui->player->engine, index));
    if (!texels.data)
        return source;
    return WG_UI_TEXT(ui, "%s, %d×%d%s", source, texels.width, texels.height,
                      texels.depth > 1 ? WG_UI_TEXT(ui, "×%d", texels.depth) : "");
}

static void texture_rows(wg_ui *ui, const wg_plan *plan, int index)
{
    const wg_texture_plan *texture = &plan->textures.items[index];
    bool open = index == ui->open_texture;
    wg_rect row = wg_control_row();
    if (wg_button("open", wg_rect_inset(row, -wg_dp(WG_GAP), 0), (wg_button_look){.quiet = true}))
        ui->open_texture = open ? -1 : index;
    wg_icon_draw(open ? WG_ICON_DOWN : WG_ICON_RIGHT,
                 wg_rect_centre(wg_rect_cut_left(&row, wg_dp(12))), wg_theme.muted);
    wg_rect_cut_left(&row, wg_dp(WG_GAP));
    wg_label(wg_rect_cut_left(&row, wg_label_width(WG_FONT_MONO, texture->name) + wg_dp(10)),
             (wg_style){.font = WG_FONT_MONO, .colour = wg_theme.code}, texture->name);
    wg_label(row, WG_MUTED, source_of(ui, plan, index));
    if (open)
        mode_rows(ui, texture);
    const char *note;
    wg_engine_sampler(ui->player->engine, index, &note);
    if (*note)
        wg_callout(wg_theme.warning, note);
}

void wg_ui_textures_section(wg_ui *ui, const wg_plan *plan)
{
    if (plan->textures.count)
        wg_heading(plan->textures.count > 1 ? "Textures" : "Texture");
    for (int i = 0; i < plan->textures.count; i++) {
        wg_gui_push_id(i);
        texture_rows(ui, plan, i);
        wg_gui_pop_id();
    }
}
