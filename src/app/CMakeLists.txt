wg_layer(app USES wg_base wg_media wg_device wg_present wg_scene wg_compile wg_engine wg_xray)
