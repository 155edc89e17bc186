"""Put the Agent Skill where agents look for one."""

from pathlib import Path

from ..storage import ORDINARY, write_keeping_old


def _source() -> Path:
    """A wheel carries the skill inside the package; a checkout has it at the top."""
    packaged = Path(__file__).parent / "skills" / "readthrough"
    return packaged if packaged.is_dir() else Path(__file__).parents[3] / "skills" / "readthrough"


def install(*, claude: bool, user: bool) -> Path:
    source = _source()
    target = (Path.home() if user else Path.cwd()) / (".claude" if claude else ".agents") / "skills" / source.name
    for file in source.rglob("*.md"):
        write_keeping_old(target / file.relative_to(source), file.read_bytes(), ORDINARY)
    return target
