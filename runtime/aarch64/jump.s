# A jump to the address in a slot, which leaves the arguments as they are.
.macro jump_through slot
    adrp x16, \slot
    ldr x16, [x16, :lo12:\slot]
    br x16
.endm

    .text
    .balign 4
