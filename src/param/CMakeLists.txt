wg_layer(param USES wg_base)
