wg_layer(ui USES wg_app wg_widgets wg_media)
