// The frame of what lies over the whole stage.
#include <math.h>

#include "ui/state.h"

void wg_ui_sheet_begin(wg_ui *ui, wg_rect stage, double width, double height)
{
    wg_gui_region_begin("shade", stage, (wg_gui_region){.background = wg_theme.shade});
    if (wg_gui_area("beside", stage).pressed)
        ui->sheet = WG_SHEET_NONE;
    wg_rect room = wg_rect_inset(stage, wg_dp(20), wg_dp(20));
    wg_rect card = wg_rect_centred(room, fmin(width, room.width), fmin(height, room.height));
    wg_gui_push_id((int)ui->sheet);
    wg_gui_region_begin("sheet", card,
                        (wg_gui_region){wg_theme.panel, wg_dp(24), wg_dp(12), .scrolls = true});
}

void wg_ui_sheet_end(void)
{
    wg_gui_region_end();
    wg_gui_pop_id();
    wg_gui_region_end();
}
