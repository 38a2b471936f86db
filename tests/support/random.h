// The same numbers on every machine.
#pragma once

#include <stdint.h>

static inline uint32_t test_random(uint32_t *seed)
{
    uint32_t x = *seed += 0x9e3779b9;
    x = (x ^ x >> 16) * 0x85ebca6b;
    x = (x ^ x >> 13) * 0xc2b2ae35;
    return x ^ x >> 16;
}
