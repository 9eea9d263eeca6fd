"""The Debian package, which is made of what `meson install` gives. Nothing is installed or started
on this machine."""
import os
import re
import subprocess

import pytest

from harness import PROGRAM, ROOT, Home

# Of use only in a source tree: C and its folders, tests, and what builds and installs.
CODE = re.compile(r"(tests|deploy|words|build[\w-]*)/.*|(server|common)/.*(?<!\.json)|.*\.sql")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stderr + done.stdout
    return done


def check_lintian(package):
    assert run("lintian", "--fail-on", "error,warning", package).stdout == ""


def check_unit(root):
    [unit] = [path.read_text() for path in root.glob("**/lib/systemd/system/umpire.service")]
    assert "ExecStart=/usr/bin/umpire " in unit
    trial = root.parent / "umpire.service"
    trial.write_text(unit.replace("=/usr/bin/umpire", f"={root}/usr/bin/umpire"))
    assert "umpire" not in run("systemd-analyze", "verify", "--man=no", trial).stderr
    run("systemd-analyze", "security", "--offline=yes", "--threshold=15", trial)


def check_install_script(package, root):
    run("dpkg-deb", "--control", package, root.parent / "control")
    (root / "etc").mkdir()
    run(root.parent / "control/postinst", "configure", env=os.environ | {"DPKG_ROOT": str(root)})
    user = (root / "etc/passwd").read_text().split(":")
    home = (root / "var/lib/umpire").stat()
    assert (user[0], home.st_uid, home.st_mode & 0o777) == ("umpire", int(user[2]), 0o700)
    assert not (root / "etc/systemd").exists()


def check_links(manual):
    pages = list(manual.rglob("*.md"))
    assert {"README.md", "CHANGELOG.md", "normandy.md"} <= {page.name for page in pages}
    broken = [(page.name, link) for page in pages
              for link in re.findall(r"\]\((?!\w+:)([^)#]+)", page.read_text())
              if not (page.parent / link).exists()]
    assert broken == []


def check_named_files(manual):
    """Whatever a page names of the project is at that path in the manual's folder, code apart."""
    named = {name.rstrip(".") for page in manual.rglob("*.md")
             for name in re.findall(r"(?<![\w/.-])\w+/[\w/.-]*", page.read_text())}
    wanted = {name for name in named if (ROOT / name).exists() and not CODE.fullmatch(name)}
    assert {"templates/web/", "server/rules/free/tables.json", "schema/report.json"} <= wanted
    assert [name for name in wanted if not (manual / name.removeprefix("docs/")).exists()] == []


@pytest.mark.skipif("ASAN_OPTIONS" in os.environ, reason="a sanitized program is never packaged")
def test_the_package_is_clean_and_runs_by_itself(tmp_path):
    package = run(ROOT / "deploy/build-deb", PROGRAM.parent, tmp_path).stdout.strip()
    root = tmp_path / "root"
    run("dpkg-deb", "--extract", package, root)
    check_lintian(package)
    check_unit(root)
    if os.geteuid() == 0:
        check_install_script(package, root)
    assert (root / "usr/share/doc/umpire/deploy.md").exists()
    assert (root / "usr/share/doc/umpire/examples/umpire.ini").exists()
    assert (root / "usr/share/man/man1/umpirectl.1.gz").exists()
    check_links(root / "usr/share/doc/umpire")
    check_named_files(root / "usr/share/doc/umpire")

    program = root / "usr/bin/umpire"
    assert bytes(ROOT) + b"/" not in program.read_bytes()
    run(program, "init", "--home", "home", cwd=tmp_path, env={})
    run(program, "new", "x", "--scenario", "crossroads", "--home", "home", cwd=tmp_path, env={})


def test_the_man_page_has_every_command_as_help_gives_it(tmp_path):
    home = Home(tmp_path)
    shown = run("man", "--warnings", "-l", "-", input=home.run("manual").stdout,
                env=os.environ | {"LC_ALL": "C.UTF-8", "MANWIDTH": "400"})
    assert shown.stderr == ""
    page = " ".join(shown.stdout.split())
    commands = re.findall(r"^  ([a-z]+(?: [a-z]+)?) ", home.run("--help").stdout, re.MULTILINE)
    assert "restore" in commands
    for command in commands:
        said = home.run(*command.split(), "--help").stdout.split("\nOptions:\n")[0]
        assert " ".join(said.split()[1:]) in page
