"""Compile the project's data files into C, for common/resource.c.

Usage: embed.py SOURCE_ROOT OUTPUT
"""
import sys
from pathlib import Path

PATTERNS = ["schema/*.sql", "schema/*.json", "templates/**/*", "scenarios/**/*.json",
            "scenarios/**/*.txt", "scenarios/**/*.csv", "server/rules/*/*.json",
            "words/**/*.ini"]


def literal(data: bytes) -> str:
    """The bytes as adjacent C string literals, one for each line."""
    def escape(byte: int) -> str:
        plain = 32 <= byte < 127 and chr(byte) not in '"\\?'
        return chr(byte) if plain else f"\\{byte:03o}"
    lines = data.splitlines(keepends=True) or [b""]
    return "\n".join('"' + "".join(map(escape, line)) + '"' for line in lines)


def main(root: Path, output: Path) -> None:
    names = sorted({path.relative_to(root).as_posix()
                    for pattern in PATTERNS for path in root.glob(pattern) if path.is_file()})
    rows = [f"{{{literal(name.encode())},\n{literal((root / name).read_bytes())}}},\n"
            for name in names]
    source = ('#include "common/resource.h"\nconst Resource resource_table[] = {\n'
              + "".join(rows) + "{NULL, NULL},\n};\n")
    if not output.exists() or output.read_text() != source:
        output.write_text(source)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
