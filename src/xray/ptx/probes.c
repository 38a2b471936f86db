// Without the toolkit no cuda device can be opened, so nothing here is ever called.
#include "xray/backend.h"

const wg_probes_table wg_ptx_probes = {0};
