# A jump to the address in a slot, which leaves the arguments as they are.
.macro jump_through slot
    jmp *\slot(%rip)
.endm
