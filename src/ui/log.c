// What kernels have printed.
#include <string.h>

#include "ui/state.h"

bool wg_ui_has_log(const wg_ui *ui)
{
    return ui->player->log.length > 0;
}

static void lines(const char *text)
{
    double height = wg_gui_text_height(WG_FONT_MONO) + wg_dp(1);
    while (*text) {
        wg_rect row = wg_gui_row(height);
        if (wg_gui_is_visible(row))
            wg_label(row, (wg_style){.font = WG_FONT_MONO, .colour = wg_theme.prose}, text);
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
}

void wg_ui_log_view(wg_ui *ui, wg_rect rect)
{
    wg_rect side = wg_rect_inset(wg_rect_cut_right(&rect, wg_dp(84)), wg_dp(10), wg_dp(10));
    const char *text = wg_text_string(&ui->player->log);
    wg_gui_region_begin("log", wg_rect_inset(rect, wg_dp(WG_PADDING - 10), 0),
                        (wg_gui_region){.padding = wg_dp(10), .scrolls = true});
    lines(text);
    wg_gui_follow_end();
    wg_gui_region_end();

    if (wg_button("copy", wg_rect_cut_top(&side, wg_dp(WG_ROW_HEIGHT)),
                  (wg_button_look){.text = "Copy"}))
        wg_gui_copy(text);
    wg_rect_cut_top(&side, wg_dp(WG_GAP));
    if (wg_button("clear", wg_rect_cut_top(&side, wg_dp(WG_ROW_HEIGHT)),
                  (wg_button_look){.text = "Clear"}))
        wg_player_clear_log(ui->player);
}
