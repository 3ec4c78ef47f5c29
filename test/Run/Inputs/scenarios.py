"""Whole programs for the forms that do more than change a worker's registers.

Each function yields (source, expected). The form under test is at the label `subject`. Expected is
the list of words in `out`, or else text that the error must have.
"""

from formats import F32
from integer_model import CONDITIONS

PROGRAM = """
#include "arch/gc_tile_defines.h"
  .text
  .supervisor
  .globl main
main:
  setzi $m0, worker
  setzi $m1, out
{supervisor}
  sync TEXCH_SYNCZONE_LOCAL
  br $lr
  .worker
  .balign 8
worker:
{worker}
  exitz $mzero
  .data
  .balign 8
out: .space 48
  .section .arena, "aw"
weights: .float 1.5, 0, 2.5, 0, 3.5, 0, 4.5, 0
"""
RECORD_STATE = "get $m0, $WSR\n st32 $m0, $mvertex_base, 0\n setzi $m0, 7\n st32 $m0, $m13, 1"


def program(supervisor="runall $m0, $m1, 0", worker=""):
    return PROGRAM.format(supervisor=supervisor, worker=worker)


def exits(form):
    for value in (-1, 0, 1):
        succeeds = CONDITIONS[form.mnemonic[4:]](value)
        yield program(worker=f"add $m0, $mzero, {value}\nsubject: {form.mnemonic} $m0\ntrap 0"), (
            [] if succeeds else "worker 0: exited with failure")


def rpt(form):
    in_register = form.kinds[0].file
    for count in (0, 1, 5, 0x10003 if in_register else 0xFFF):
        yield program(worker=f"""
            setzi $m2, {count}
            zero $m0
            zero $m1
            subject: rpt {"$m2" if in_register else count}, 1
            {{ add $m0, $m0, 3 ; fnop }}
            {{ add $m1, $m1, 1 ; fnop }}
            st32 $m0, $mvertex_base, 0
            st32 $m1, $mvertex_base, 1"""), [3 * (count % 2**16), count % 2**16]


def run(form):
    relative = "setzi $m2, TMEM_REGION0_BASE_ADDR\n sub $m2, $m1, $m2\n"
    yield program(relative + "run $m0, $m2, 0\nsubject: run $m0, $m2, 3", RECORD_STATE), [
        0, 7, 0, 1, 7]


def runall(form):
    yield program("subject: runall $m0, $m1, 2", RECORD_STATE), [
        word for worker in range(6) for word in (worker, 7)]


def sync(form):
    slow = "setzi $m0, 50\n 1: brnzdec $m0, 1b\n st32 $m0, $mvertex_base, 0"
    copy = "runall $m0, $m1, 0\nsubject: sync 2\n ld32 $m2, $m1, 0\n st32 $m2, $m1, 1"
    yield program(copy, slow), [2**32 - 1] * 2
    yield program("subject: sync 3"), "sync zone 3 is not simulated"


def trap(form):
    yield program("subject: trap 4"), "supervisor: PBRK0: trap 4"
    yield program(worker="subject: trap 7"), "worker 0: PBRK1: trap 7"


def load_weights(form):
    """The second weight of unit 1 comes out of SLIC as it went in, times one."""
    index, value = (5, 1.5) if form.mnemonic == "ld64putcs" else (4, 2.5)
    yield program(f"""
        setzi $m2, weights
        put $CCCSLOAD, $m2
        subject: {form.mnemonic} {index}
        get $m3, $CCCSLOAD
        sub $m3, $m3, $m2
        st32 $m3, $m1, 2
        runall $m0, $m1, 0""", """
        or $a0, $azero, 0x3f800000
        f32sisoslic $azeros, $a0, $azeros, TSLIC_F32_1x1_W1_P0
        f32v2gina $a0:1, $azeros, 0
        st64 $a0:1, $mvertex_base, 0"""), [0, F32.code(value), 8 if index == 5 else 16]


def exchange(form):
    operands = ", ".join("1" for _ in form.kinds)
    yield program(f".balign 8\nsubject: {form.mnemonic} {operands}\n.long 0"), (
        f"'{form.mnemonic}' is not simulated")


EXCHANGE = "delay delaypic delayxpic sans send sendoff sendpic sendpicp".split()
SCENARIOS = {
    **{"exit" + condition: exits for condition in ("z", "nz", "neg", "pos")},
    "rpt": rpt, "run": run, "runall": runall, "sync": sync, "trap": trap,
    "ld64putcs": load_weights, "ld128putcs": load_weights,
    **dict.fromkeys(EXCHANGE, exchange),
}
