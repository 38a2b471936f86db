/* Spreads a probed scene's variables out, so that an overrun lands in a gap and not in a neighbour.
   The sizes are WG_HOST_SLOT_BYTES and WG_HOST_VARIABLE_ALIGNMENT in layout.h. */

SECTIONS {
    .shared : ALIGN(0x10000) SUBALIGN(0x10000) {
        . += 0x10000;
        *(.tbss .tbss.*)
        . = ALIGN(0x10000) + 0x10000;
    }
} INSERT AFTER .tdata;

SECTIONS {
    .variables : ALIGN(0x1000) SUBALIGN(0x1000) { *(.rodata .rodata.* .data .data.*) }
    .zeros : ALIGN(0x1000) SUBALIGN(0x1000) {
        *(.bss .bss.*)
        . = ALIGN(0x1000);
    }
} INSERT AFTER .data;
