// Formats the records that printf.cuh leaves in host memory.
#pragma once

#include "base/text.h"

// Stops at the first record that is not whole. The records come from a kernel that may be broken,
// so nothing in them is trusted.
void wg_output_format(const unsigned char *records, size_t bytes, wg_text *out);
