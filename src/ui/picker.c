// The user's scenes, and the built-in ones as cards with thumbnails.
#include <math.h>

#include "base/file.h"
#include "media/media.h"
#include "ui/state.h"

enum { CARD_WIDTH = 150, CARD_GAP = 12, CAPTION_HEIGHT = 44, MOST_OWN_SCENES = 40 };

static wg_gui_picture read_thumbnail(wg_ui *ui, const char *name)
{
    const char *path =
        wg_data_path(&ui->frame_arena, WG_UI_TEXT(ui, "assets/thumbnails/%s.png", name));
    wg_array stored = {0}, rgba8 = wg_array_rgba8(NULL, 0, 0);
    wg_gui_picture picture = {0};
    bool is_picture;
    wg_error error;
    if (wg_media_read(path, &stored, &is_picture, &error) &&
        wg_media_convert(&stored, is_picture, &rgba8, &error))
        picture = wg_gui_picture_create(rgba8.data, rgba8.width, rgba8.height);
    free(stored.data);
    free(rgba8.data);
    return picture;
}

static void draw_thumbnail(wg_ui *ui, int index, wg_rect rect)
{
    const wg_catalog_entry *entry = &ui->catalog.items[index];
    wg_thumbnail *thumbnail = &ui->thumbnails[index];
    if (!thumbnail->tried)
        *thumbnail = (wg_thumbnail){read_thumbnail(ui, entry->name), true};
    if (thumbnail->picture.texture) {
        wg_gui_picture_draw(thumbnail->picture, rect, wg_dp(WG_ROUNDING));
        return;
    }
    wg_gui_fill(rect, wg_theme.control, wg_dp(WG_ROUNDING));
    wg_label(rect, (wg_style){WG_FONT_MONO, wg_theme.muted, WG_ALIGN_CENTRE, false}, entry->name);
}

static bool card(wg_ui *ui, int index, wg_rect rect)
{
    const wg_catalog_entry *entry = &ui->catalog.items[index];
    wg_gui_push_id(index);
    wg_gui_touch touch = wg_gui_area("card", rect);
    wg_gui_pop_id();
    wg_rect caption = wg_rect_cut_bottom(&rect, wg_dp(CAPTION_HEIGHT));
    draw_thumbnail(ui, index, rect);
    bool current = index == ui->entry;
    if (current || touch.hovered)
        wg_gui_outline(wg_rect_inset(rect, -wg_dp(3), -wg_dp(3)),
                       current ? wg_theme.accent : wg_theme.text, wg_dp(WG_ROUNDING + 3), wg_dp(2));
    wg_rect_cut_top(&caption, wg_dp(WG_GAP));
    wg_style style = {.font = WG_FONT_SMALL, .verbatim = true};
    style.colour = current ? wg_theme.accent : touch.hovered ? wg_theme.text : wg_theme.prose;
    wg_gui_clip_begin(caption);
    wg_paragraph_at(caption, style,
                    entry->lesson ? WG_UI_TEXT(ui, "%d. %s", entry->lesson, entry->title)
                                  : entry->title);
    wg_gui_clip_end();
    return touch.released;
}

static void shelf_heading(const char *text)
{
    wg_paragraph((wg_style){.font = WG_FONT_TITLE}, text);
    wg_space(10);
}

static void shelf(wg_ui *ui, const char *heading, bool lessons)
{
    double width = wg_gui_row(0).width, gap = wg_dp(CARD_GAP);
    int columns = WG_MAX((int)((width + gap) / (wg_dp(CARD_WIDTH) + gap)), 1), placed = 0;
    double height = round(((width + gap) / columns - gap) * 9 / 16) + wg_dp(CAPTION_HEIGHT);
    wg_rect row = {0};
    for (int i = 0; i < ui->catalog.count; i++) {
        if ((ui->catalog.items[i].lesson > 0) != lessons)
            continue;
        if (placed == 0)
            shelf_heading(heading);
        if (placed % columns == 0) {
            row = wg_gui_row(height);
            wg_space(WG_GAP);
        }
        wg_rect rect = wg_rect_column(row, placed++ % columns, columns, gap);
        if (wg_gui_is_visible(rect) && card(ui, i, rect))
            wg_ui_open_scene(ui, ui->catalog.items[i].path);
    }
}

// Those that have been open, and then their neighbours; or else what lies in the current folder.
static wg_strings own_scenes(wg_ui *ui)
{
    wg_arena *arena = &ui->frame_arena;
    const wg_strings *opened = &ui->own_scenes;
    wg_strings found = {0}, paths = {0};
    WG_EACH (const char *const, path, *opened)
        WG_ARENA_PUSH(arena, found, *path);
    wg_catalog_list_folder(
        arena, opened->count ? wg_path_folder(arena, opened->items[opened->count - 1]) : ".",
        &found);
    for (int i = 0; i < found.count && paths.count < MOST_OWN_SCENES; i++) {
        bool is_new = true;
        WG_EACH (const char *const, path, paths)
            is_new = is_new && !wg_file_is_same(*path, found.items[i]);
        if (is_new)
            WG_ARENA_PUSH(arena, paths, found.items[i]);
    }
    return paths;
}

static void own_shelf(wg_ui *ui)
{
    wg_strings paths = own_scenes(ui);
    if (!paths.count)
        return;
    shelf_heading("Your files");
    wg_rect row = {0};
    for (int i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        wg_button_look look = {.text = wg_path_name(path),
                               .help = path,
                               .selected = wg_file_is_same(path, ui->session->scene.path)};
        if (row.width < wg_button_width(look))
            row = wg_control_row();
        wg_gui_push_id(i);
        if (wg_button("own", wg_rect_cut_left(&row, wg_button_width(look)), look))
            wg_ui_open_scene(ui, path);
        wg_gui_pop_id();
        wg_rect_cut_left(&row, wg_dp(WG_GAP));
    }
    wg_space(14);
}

void wg_ui_picker(wg_ui *ui, wg_rect stage)
{
    wg_ui_sheet_begin(ui, stage, wg_dp(1200), stage.height);
    own_shelf(ui);
    shelf(ui, "Lessons", true);
    wg_space(WG_GAP);
    shelf(ui, "Gallery", false);
    wg_paragraph(WG_MUTED, "To open a scene of your own, drop its `.cu` file on this window.");
    wg_ui_sheet_end();
}
