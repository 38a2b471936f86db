wg_layer(engine USES wg_base wg_media wg_param wg_device wg_scene wg_compile)
