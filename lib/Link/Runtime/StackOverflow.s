// Where compiled code goes when its stack check fails, in either context.

        .supervisor
        .section .text._stackoverflow, "ax", @progbits
        .p2align 2
        .globl _stackoverflow
        .type _stackoverflow, @function
_stackoverflow:
        trap 0
        bri _stackoverflow
        .size _stackoverflow, . - _stackoverflow
