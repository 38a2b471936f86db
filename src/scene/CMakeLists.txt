wg_layer(scene FOLDERS source USES wg_base)
wg_embed(wg_scene wg_supplied_text source/supplied.cuh)
