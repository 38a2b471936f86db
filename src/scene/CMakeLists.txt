wg_layer(scene FOLDERS source bind USES wg_base wg_param)
wg_embed(wg_scene wg_supplied_text source/supplied.cuh)
wg_embed(wg_scene wg_types_text types.cuh)
