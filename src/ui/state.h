// What the parts of the window share, and the parts themselves.
//
// A new part is one file, its function declared here, and one row in a table: in panel.c for a
// section of a tab, in drawer.c for a wide view, in keys.c for a key.
#pragma once

#include "app/catalog.h"
#include "app/preferences.h"
#include "app/settings.h"
#include "app/supervisor.h"
#include "present/window.h"
#include "ui/excerpt.h"
#include "ui/export.h"
#include "ui/magnifier.h"
#include "ui/shows.h"
#include "ui/xray.h"
#include "widgets/controls.h"

typedef enum { WG_SHEET_NONE, WG_SHEET_SCENES, WG_SHEET_KEYS } wg_sheet;

typedef struct {
    wg_gui_picture picture;
    bool tried;
} wg_thumbnail;

typedef struct wg_tools wg_tools;

typedef struct {
    wg_session *session;
    wg_window *window;
    wg_gui *gui;
    wg_player *player;
    wg_shows *shows;
    wg_tools *tools;

    wg_arena arena;       // lasts as long as the window
    wg_arena frame_arena; // emptied after each frame
    wg_catalog catalog;
    wg_thumbnail *thumbnails; // one for each entry
    int entry;                // of the scene in the catalog, or -1
    wg_strings own_scenes;    // the other scenes that have been open
    wg_text title;            // the window's

    int tab;
    bool text_folded, back_to_top;
    double reading_height, controls_height; // of the Scene tab's two parts, as last drawn
    double tries_end, tries_depth; // where its tries ended then: on screen, and from its top
    bool tries_pinned;             // by their numbers, under that part
    double body_height;            // that the open tab has
    int drawer;                    // the open one, or -1
    bool log_seen;
    wg_sheet sheet;   // lies over the whole stage
    int last_try;     // or -1
    int sought_try;   // the number of the one to scroll to, or 0
    int open_texture; // or -1

    wg_canvas_place canvas; // where the picture was last drawn
    wg_magnifier magnifier;
    bool handles_hidden;
    wg_offer offer;
    wg_xray_ui xray;

    wg_supervisor *supervisor; // or NULL
    wg_handover handover;
    double placed_at; // when the window's place was last noted in that
    wg_search search;
    int searched; // the player's count of problems when that began

    wg_excerpt excerpt;
    int excerpt_serial; // the player's count of problems when it was read

    wg_export_form export;
    wg_preferences remembered, unsaved; // as they were in the last frame; what has changed
    double unsaved_since;               // 0 while nothing has

    wg_text toast;
    bool toast_is_error;
    double toast_until;
    double building_since; // 0 while nothing is being built
} wg_ui;

// The regions of the window. Each is drawn whether or not there is a plan.
void wg_ui_panel(wg_ui *ui, wg_rect rect);
void wg_ui_transport(wg_ui *ui, wg_rect rect); // at the foot of the panel
double wg_ui_transport_height(void);
void wg_ui_drawer(wg_ui *ui, wg_rect *stage); // cuts its room off the stage
// The part of the stage that the canvas may take; of no height where the scene has none.
wg_rect wg_ui_canvas_room(const wg_ui *ui, wg_rect stage);
void wg_ui_stage_input(wg_ui *ui, wg_rect stage);
void wg_ui_stage_draw(wg_ui *ui, wg_rect stage);
void wg_ui_problem(wg_ui *ui, wg_rect stage);
void wg_ui_notices(wg_ui *ui, wg_rect stage);
void wg_ui_picker(wg_ui *ui, wg_rect stage);
void wg_ui_key_sheet(wg_ui *ui, wg_rect window);
void wg_ui_keys(wg_ui *ui);
void wg_ui_try_keys(wg_ui *ui); // a part of that
void wg_ui_try_strip(wg_ui *ui, const wg_plan *plan, wg_rect row);

// Sections of the panel's tabs. Each takes rows, or none where it has nothing to say.
void wg_ui_text_section(wg_ui *ui, const wg_plan *plan);
void wg_ui_try_section(wg_ui *ui, const wg_plan *plan);
void wg_ui_exercise_section(wg_ui *ui, const wg_plan *plan);
void wg_ui_mark_rows(wg_ui *ui, const wg_plan *plan); // a part of that
void wg_ui_controls_section(wg_ui *ui, const wg_plan *plan);
// The button takes its room off the right of `heading`.
void wg_ui_preset_button(wg_ui *ui, const wg_plan *plan, wg_rect *heading);
void wg_ui_preset_row(wg_ui *ui, const wg_plan *plan); // a part of that
void wg_ui_textures_section(wg_ui *ui, const wg_plan *plan);
void wg_ui_warnings_section(wg_ui *ui, const wg_plan *plan);
void wg_ui_launch_section(wg_ui *ui, const wg_plan *plan);
void wg_ui_block_rows(wg_ui *ui, const wg_plan *plan); // a part of that
void wg_ui_tools_section(wg_ui *ui, const wg_plan *plan);
void wg_ui_device_section(wg_ui *ui, const wg_plan *plan);
// Lit while the path is in use, and grey where it is not possible.
void wg_ui_path_button(wg_ui *ui, wg_path path, const char *text, wg_rect rect);
void wg_ui_bindings_section(wg_ui *ui, const wg_plan *plan);
void wg_ui_notes_section(wg_ui *ui, const wg_plan *plan);
void wg_ui_export_section(wg_ui *ui, const wg_plan *plan);
void wg_ui_inspector_section(wg_ui *ui, const wg_plan *plan);
void wg_ui_overlay_menu(wg_ui *ui); // a part of that
void wg_ui_overlay_section(wg_ui *ui, const wg_plan *plan);
void wg_ui_check_section(wg_ui *ui, const wg_plan *plan);

// The X-ray, in the files xray_*.c.
void wg_ui_xray_begin_frame(wg_ui *ui); // before the panel
void wg_ui_xray_free(wg_ui *ui);        // before the player
void wg_ui_inspect(wg_ui *ui, int array, const int at[3]);
bool wg_ui_close_inspector(wg_ui *ui); // false if it was closed
void wg_ui_set_overlay(wg_ui *ui, wg_overlay_choice choice);
void wg_ui_next_overlay(wg_ui *ui);
void wg_ui_previous_overlay(wg_ui *ui);
// A click opens the inspector.
void wg_ui_pick_pixel(wg_ui *ui, wg_grid grid, wg_gui_touch touch);
void wg_ui_pick_element(wg_ui *ui, wg_shows_touch touch);
// The overlay and the outlines: over the canvas, wherever that lies; for the shows' next draw.
void wg_ui_decorate_canvas(wg_ui *ui, wg_grid grid);
void wg_ui_decorate_shows(wg_ui *ui, const wg_plan *plan);
void wg_ui_name_writer(wg_ui *ui, wg_grid grid); // beside the inspected pixel
void wg_ui_legend(wg_ui *ui, wg_rect *stage);    // cuts its room off the stage
bool wg_ui_answer_fits_canvas(const wg_ui *ui, const wg_question *question);
// These take rows. The status is true, and takes none, where there is an answer to show.
bool wg_ui_question_status(wg_ui *ui, const wg_question *question);
void wg_ui_reads(wg_ui *ui, const wg_inspection *found);
void wg_ui_shared_memory(wg_ui *ui, const wg_inspection *found);
void wg_ui_quote_line(wg_ui *ui, wg_place place, wg_rgba tint);
// For this frame: "blur.cu:12", and "a[2][3]".
const char *wg_ui_place_name(wg_ui *ui, wg_place place);
const char *wg_ui_element_name(wg_ui *ui, const char *name, const wg_array *layout, wg_box element);

// Views of the drawer.
bool wg_ui_has_log(const wg_ui *ui);
void wg_ui_log_view(wg_ui *ui, wg_rect rect);
bool wg_ui_has_tools(const wg_ui *ui); // the next four come and go together
void wg_ui_compare_view(wg_ui *ui, wg_rect rect);
void wg_ui_compiler_view(wg_ui *ui, wg_rect rect);
void wg_ui_shapes_view(wg_ui *ui, wg_rect rect);
void wg_ui_timeline_view(wg_ui *ui, wg_rect rect);

// What stands behind those four.
wg_tools *wg_tools_create(void);
void wg_tools_destroy(wg_tools *tools); // before the player; takes NULL
bool wg_tools_are_busy(const wg_tools *tools);
bool wg_ui_update_tools(wg_ui *ui); // after the player is collected; true when there is news
void wg_ui_swap(wg_ui *ui);         // the window's buffers, as a step of the timeline
void wg_ui_compare_stage(wg_ui *ui, wg_rect stage);                        // over the stage
void wg_ui_compare_with(wg_ui *ui, const char *against, double tolerance); // NULL to stop

// Each is false where there is none of that name, which ignores letter case.
bool wg_ui_open_tab(wg_ui *ui, const char *name);
bool wg_ui_open_drawer(wg_ui *ui, const char *name);
bool wg_ui_drawer_shows(const wg_ui *ui, const char *name);
void wg_ui_toggle_drawer(wg_ui *ui, const char *name);

void wg_ui_open_scene(wg_ui *ui, const char *path);
void wg_ui_find_entry(wg_ui *ui);
// Opens the catalog's next (+1) or previous (-1) scene, if there is one.
void wg_ui_turn_page(wg_ui *ui, int direction);
void wg_ui_take_dropped(wg_ui *ui, const char *path);
void wg_ui_apply_preset(wg_ui *ui, const char *name); // NULL for the defaults
// Opens the user's editor on the scene, or on a copy of a built-in one, which the window follows.
void wg_ui_edit(wg_ui *ui);

void wg_ui_save_picture(wg_ui *ui);         // under a new name
void wg_ui_copy_command(wg_ui *ui);         // that renders the picture on screen
void wg_ui_follow_export(wg_ui *ui);        // once a frame
const char *wg_ui_export_status(wg_ui *ui); // while one runs
void wg_ui_export_free(wg_export_form *form);

void wg_ui_remember(wg_ui *ui); // once a frame
void wg_ui_save_preferences(wg_ui *ui);

// Recovery. Supervise is called before and after each drawing, and does not return on a lost GPU.
void wg_ui_place_as_before(const wg_ui *ui, wg_window_options *options);
void wg_ui_inherit(wg_ui *ui);
typedef enum { WG_UI_DRAWING, WG_UI_SWAPPING, WG_UI_RESTING } wg_ui_step; // that comes next
void wg_ui_supervise(wg_ui *ui, wg_ui_step step);
void wg_ui_expect(wg_ui *ui, wg_ui_step step); // the part of it that only sets a time limit
bool wg_ui_may_launch(const wg_ui *ui);

// A few words over the stage, for a few seconds.
void wg_ui_say(wg_ui *ui, const char *format, ...) WG_PRINTF(2, 3);
void wg_ui_complain(wg_ui *ui, const wg_error *error);
// These complain where they fail.
void wg_ui_set(wg_ui *ui, const char *name, const char *value);
void wg_ui_set_param(wg_ui *ui, const wg_param *param, const double *values);
double *wg_ui_copy_values(wg_ui *ui, const wg_param *param); // for this frame

// A card of this size in the middle of the dimmed stage, closed by a click beside it.
void wg_ui_sheet_begin(wg_ui *ui, wg_rect stage, double width, double height);
void wg_ui_sheet_end(void);

// Text for this frame.
#define WG_UI_TEXT(ui, ...) wg_arena_printf(&(ui)->frame_arena, __VA_ARGS__)
const char *wg_ui_seconds(wg_ui *ui, double seconds);        // "3.2 ms"
const char *wg_ui_shape_text(wg_ui *ui, const int shape[3]); // "16,16": no axes of 1 at the end

#define WG_MUTED ((wg_style){.font = WG_FONT_SMALL, .colour = wg_theme.muted})
