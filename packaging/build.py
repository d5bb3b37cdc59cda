"""Builds this system's installers into dist/: `uv run packaging/build.py`."""

import importlib
import shutil
import subprocess
import sys
from pathlib import Path

import click
from common import DIST, HERE, ICONS, ROOT, VERSION, WORK, run

from sandbox.kernels import kernel_cache, toolchain

SYSTEMS = {"linux": "for_linux", "win32": "for_windows", "darwin": "for_macos"}


@click.command()
@click.option("--bundle-only", is_flag=True, help="Stop at the app's folder in build/, which runs as it is.")
def build(bundle_only: bool) -> None:
    """Build this system's installers into dist/."""
    if sys.platform not in SYSTEMS:
        raise click.ClickException("There are installers for Linux, Windows and macOS only.")
    system = importlib.import_module(SYSTEMS[sys.platform])
    if missing := system.missing_tools(bundle_only):
        raise click.ClickException("The build lacks:" + "".join(f"\n  {each}" for each in missing))
    from icons import write_icons
    from source_notice import source_notice

    shutil.rmtree(WORK, ignore_errors=True)
    write_icons(ICONS)
    try:
        click.echo("Freezing the app")
        places = "--distpath", WORK, "--workpath", WORK / "pyinstaller"
        run(sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *places, HERE / "neurocade.spec")
        if dangling := [str(link) for link in WORK.rglob("*") if not link.exists()]:
            raise click.ClickException(f"These links lead to what trimming.py left out: {', '.join(dangling)}")
        bundle = system.finish_bundle()
        if system.PROGRAM:
            ship_kernels(bundle / system.PROGRAM)
        click.echo(bundle.relative_to(ROOT))  # a pipe on Windows may lack the letters of the folders above
        if not bundle_only:
            DIST.mkdir(exist_ok=True)
            notice = DIST / f"neurocade-{VERSION}-{SYSTEMS[sys.platform].removeprefix('for_')}-sources.txt"
            notice.write_text(source_notice(), encoding="utf-8")
            click.echo("Packing")
            for installer in system.installers():
                click.echo(f"{installer.relative_to(ROOT)} ({installer.stat().st_size / 1e6:.0f} MB)")
    except subprocess.CalledProcessError as error:
        raise click.ClickException(f"{error.cmd[0]} failed with status {error.returncode}.") from error


def ship_kernels(program: Path) -> None:
    """The app compiles them itself, which also shows that it can do so on the processors that they do not suit."""
    usable = toolchain.usable_families() if toolchain.takes_shortcut(toolchain.version_of("numba")) else []
    for family in toolchain.FAMILIES:
        if family not in usable:  # compiling a kernel runs it
            click.echo(f"Shipping no kernels for {family.name}: that takes such a processor, and the locked numba")
            continue
        click.echo(f"Compiling the kernels for {family.name}")
        cache = WORK / family.name
        run(
            program, "compile", NEUROCADE_CACHE=str(cache), NUMBA_CPU_NAME=family.name, NUMBA_CPU_FEATURES=family.extras
        )
        kernel_cache.ship(cache, family, program.parent / "_internal" / kernel_cache.SHIPPED.relative_to(ROOT))


if __name__ == "__main__":
    build()
