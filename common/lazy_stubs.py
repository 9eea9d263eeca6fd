#!/usr/bin/python3
"""Writes x86-64 stubs for the functions that a program takes from some libraries; see lazy.h.

Usage: lazy_stubs.py PROGRAM OUTPUT PREFIX...

PROGRAM is linked in the usual way. Linked again with OUTPUT, it no longer needs at its start the
libraries whose files begin with a PREFIX, unless it uses one of their variables.
"""

import re
import subprocess
import sys
from pathlib import Path

# A stub's first call comes here with its LazyCall in r11. All that may hold an argument is kept,
# with rax, which counts the vector arguments of a variadic call.
WORDS = ["rdi", "rsi", "rdx", "rcx", "r8", "r9", "rax"]
VECTORS = range(8)
BINDER = [
    "bind:", ".cfi_startproc",
    *(f"push %{word}; .cfi_adjust_cfa_offset 8" for word in WORDS),
    "sub $128, %rsp; .cfi_adjust_cfa_offset 128",
    *(f"movups %xmm{number}, {16 * number}(%rsp)" for number in VECTORS),
    "mov %r11, %rdi", "call lazy_bind@PLT", "mov %rax, %r11",
    *(f"movups {16 * number}(%rsp), %xmm{number}" for number in VECTORS),
    "add $128, %rsp; .cfi_adjust_cfa_offset -128",
    *(f"pop %{word}; .cfi_adjust_cfa_offset -8" for word in reversed(WORDS)),
    "jmp *%r11", ".cfi_endproc"]

# Hidden, or the libraries' calls to each other would come to the stubs too.
STUB = """
.text
.globl {name}; .hidden {name}; .type {name}, @function
{name}: jmp *.Lcall_{name}(%rip)
.Lfirst_{name}: lea .Lcall_{name}(%rip), %r11; jmp bind
.section .rodata
.Lname_{name}: .asciz "{name}"
.Llibrary_{name}: .asciz "{library}"
.data
.Lcall_{name}: .quad .Lfirst_{name}, .Lname_{name}, .Llibrary_{name}"""


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def symbols(file: str, kinds: str) -> set[str]:
    """The dynamic symbols that nm marks with one of those letters."""
    rows = (line.split() for line in output_of("nm", "--dynamic", "--portability", file)
            .splitlines())
    return {name.partition("@")[0] for name, kind, *_ in rows if kind in kinds}


def main(program: str, output: str, *prefixes: str) -> None:
    wanted = symbols(program, "U")
    lines = [".text", *BINDER, ".data", ".balign 8", ".globl lazy_calls", "lazy_calls:"]
    for library, file in re.findall(r"(\S+) => (/.*) \(0x", output_of("ldd", program)):
        if library.startswith(prefixes):
            functions = wanted & symbols(file, "TWi")
            wanted -= functions
            lines += [STUB.format(name=name, library=library) for name in sorted(functions)]
    lines += [".quad 0, 0, 0", '.section .note.GNU-stack, "", @progbits', ""]
    Path(output).write_text("\n".join(lines))


if __name__ == "__main__":
    main(*sys.argv[1:])
