// Without the toolkit no cuda device can be opened, so nothing here is ever used.
#include "xray/ptx/rewrite.h"

const char wg_ptx_library[] = "";
const wg_probes_table wg_ptx_probes = {0};
