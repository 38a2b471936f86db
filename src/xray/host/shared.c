// Finds a compiled scene's __shared__ variables, which are its thread-local ones.
#include <dwarf.h>

#include "xray/host/debug.h"

enum { WIDEST_SCALAR = 8, SHARED_ALIGNMENT = 16 };

// The scalars that a type is made of.
typedef struct {
    int count; // 0, 1 where all are alike, or more
    wg_scalar scalar;
    int narrowest;
    unsigned vector_bytes; // the alignment that a struct among them asks for
} makeup;

typedef struct {
    wg_probes *probes;
    wg_host_layout *layout;
    int narrowest;
} search;

static bool type_of(Dwarf_Die *die, Dwarf_Die *type)
{
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), type) &&
           dwarf_peel_type(type, type) == 0;
}

static wg_scalar scalar_of(Dwarf_Word encoding, int bytes)
{
    if (encoding == DW_ATE_float)
        return bytes == 8 ? WG_FLOAT64 : WG_FLOAT32;
    static const wg_scalar by_size[][2] = {
        {WG_UINT8, WG_INT8}, {WG_UINT16, WG_INT16}, {WG_UINT32, WG_INT32}, {WG_UINT64, WG_INT64}};
    return by_size[__builtin_ctz((unsigned)bytes | WIDEST_SCALAR)]
                  [encoding == DW_ATE_signed || encoding == DW_ATE_signed_char];
}

// Adds the scalars of a variable, a member or an array.
static void add_scalars(Dwarf_Die *typed, makeup *found)
{
    Dwarf_Die type, member;
    Dwarf_Attribute attribute;
    if (!type_of(typed, &type))
        return;
    int tag = dwarf_tag(&type);
    if (tag == DW_TAG_array_type || tag == DW_TAG_reference_type) {
        add_scalars(&type, found);
    } else if (tag == DW_TAG_structure_type || tag == DW_TAG_class_type ||
               tag == DW_TAG_union_type) {
        Dwarf_Word alignment = 0;
        dwarf_formudata(dwarf_attr(&type, DW_AT_alignment, &attribute), &alignment);
        found->vector_bytes = WG_MAX(found->vector_bytes, (unsigned)alignment);
        for (int end = dwarf_child(&type, &member); !end; end = dwarf_siblingof(&member, &member))
            if (dwarf_tag(&member) == DW_TAG_member || dwarf_tag(&member) == DW_TAG_inheritance)
                add_scalars(&member, found);
    } else {
        Dwarf_Word encoding = DW_ATE_unsigned;
        dwarf_formudata(dwarf_attr(&type, DW_AT_encoding, &attribute), &encoding);
        int bytes = dwarf_bytesize(&type) > 0 ? dwarf_bytesize(&type) : WIDEST_SCALAR;
        wg_scalar scalar = scalar_of(encoding, bytes);
        found->count += !found->count || scalar != found->scalar;
        found->scalar = scalar;
        found->narrowest = WG_MIN(found->narrowest, bytes);
    }
}

// A thread-local's location is its offset, and an operation that adds the thread's base.
static wg_host_slot *slot_of(Dwarf_Die *variable, wg_host_layout *layout)
{
    Dwarf_Attribute attribute;
    Dwarf_Op *steps;
    size_t count;
    if (dwarf_getlocation(dwarf_attr(variable, DW_AT_location, &attribute), &steps, &count) != 0 ||
        count != 2 ||
        (steps[1].atom != DW_OP_form_tls_address && steps[1].atom != DW_OP_GNU_push_tls_address))
        return NULL;
    Dwarf_Word index = steps[0].number / WG_HOST_SLOT_BYTES;
    bool is_slot = steps[0].number % WG_HOST_SLOT_BYTES == 0 && index < WG_HOST_SLOTS;
    return is_slot ? &layout->slots[index] : NULL;
}

static void add_variable(search *s, Dwarf_Die *variable)
{
    static const char *const built_in[] = {"threadIdx", "blockIdx", "blockDim", "gridDim"};
    wg_host_slot *slot = slot_of(variable, s->layout);
    const char *name = dwarf_diename(variable);
    Dwarf_Die type;
    Dwarf_Word bytes = 0;
    if (!slot || slot->use != WG_HOST_OWN || !name || !type_of(variable, &type) ||
        dwarf_hasattr_integrate(variable, DW_AT_artificial) ||
        wg_name_index(name, built_in, WG_COUNT(built_in)) >= 0)
        return;
    bool is_dynamic = dwarf_tag(&type) == DW_TAG_reference_type;
    if (!is_dynamic && dwarf_aggregate_size(&type, &bytes) != 0)
        return;
    makeup found = {.narrowest = s->narrowest};
    add_scalars(variable, &found);
    s->narrowest = found.narrowest;
    *slot = (wg_host_slot){is_dynamic ? WG_HOST_NAME : WG_HOST_SHARED, s->probes->shared.count,
                           s->layout->static_bytes, (unsigned)bytes, found.vector_bytes};
    s->layout->static_bytes += (slot->bytes + SHARED_ALIGNMENT - 1) & -(unsigned)SHARED_ALIGNMENT;
    wg_arena *arena = &s->probes->arena;
    WG_ARENA_PUSH(
        arena, s->probes->shared,
        (wg_shared_variable){wg_arena_strdup(arena, name), found.count == 1, found.scalar});
}

static void visit(search *s, Dwarf_Die *scope)
{
    Dwarf_Die child;
    for (int end = dwarf_child(scope, &child); !end; end = dwarf_siblingof(&child, &child))
        if (dwarf_tag(&child) == DW_TAG_variable)
            add_variable(s, &child);
        else
            visit(s, &child);
}

int wg_debug_find_shared(wg_debug *debug, wg_probes *probes, wg_host_layout *layout)
{
    search s = {probes, layout, WIDEST_SCALAR};
    visit(&s, &debug->root);
    return s.narrowest;
}
