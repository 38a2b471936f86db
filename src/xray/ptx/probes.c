// Without the toolkit no cuda device can be opened, so nothing here is ever called.
#include "xray/backend.h"

const wg_probes_table wg_ptx_probes = {0};
__attribute__((weak)) const wg_probes_table wg_host_probes = {0};
