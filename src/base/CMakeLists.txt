wg_layer(base USES Threads::Threads m ${CMAKE_DL_LIBS})
