# Each public call of the runtime, as a jump through the table that join.c fills. The table starts with this
# copy's own functions, which package.cmake has renamed. It also lists them, in calls.inc.

    .include "jump.s"

.macro public_call name
    .text
    .globl \name
    .protected \name
    .type \name, @function
\name:
    jump_through .Lslot_\name
    .size \name, . - \name

    .data
.Lslot_\name:
    .quad \name\().own

    .section .rodata
    .asciz "\name"
.endm

    .data
    .balign 8
.Lcalls:
    .section .rodata
.Lnames:
    .include "calls.inc"
    .byte 0

    .section .note.minicc, "a", @note
    .balign 4
    .globl minicc_note
minicc_note:
    .long 7, 8, 1
    .asciz "minicc"
    .balign 4
    .long .Lnames - ., .Lcalls - .

    .section .note.GNU-stack, "", @progbits
