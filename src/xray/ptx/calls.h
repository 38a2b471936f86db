// How the rewritten code and cuda/probes.cu pack what they hand each other. C and CUDA C++.
#pragma once

// The lowest bit of each field of `what`, which describes an access and starts with its bytes.
enum { WG_WHAT_VERB = 8, WG_WHAT_VOLATILE = 12, WG_WHAT_SITE = 16 };
// Likewise of a check's `state`, which starts with the phase. The turns of loops wrap round.
enum { WG_STATE_WARP_PHASE = 32, WG_STATE_TURNS = 54 };

enum { WG_RESERVED_SHARED_BYTES = 1024 }; // from sm_80 on, CUDA's own come before a kernel's
