"""The docs cover every command and key, and their examples and links work."""

import re
from pathlib import Path

import pytest
import typer

from digest.cli.app import app
from digest.manage.checks import check
from digest.settings.loading import parse
from digest.settings.whole_config import KEYS

ROOT = Path(__file__).parent.parent
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
}


def commands(command, name):
    yield name, command
    for word, each in getattr(command, "commands", {}).items():
        yield from commands(each, f"{name} {word}")


def test_every_command_and_option_is_documented():
    manual = PAGES[ROOT / "docs/reference.md"] + PAGES[ROOT / "docs/search.md"]
    for name, command in commands(typer.main.get_command(app), "digest"):
        assert name in manual
        options = [option for parameter in command.params for option in parameter.opts if option[0] == "-"]
        assert [option for option in options if option not in manual] == []


@pytest.mark.parametrize("table", KEYS)
def test_every_config_key_is_documented_under_its_table(table):
    sections = PAGES[ROOT / "docs/reference.md"].split("\n## ")
    (section,) = [each for each in sections if each.startswith(f"`{table}`" if table else "General")]
    tables = {name.strip("[]") for name in KEYS} if not table else set()
    assert [key for key in KEYS[table] if f"`{key}`" not in section and key not in tables] == []


def test_every_example_config_loads(tmp_path):
    examples = [block for text in PAGES.values() for block in re.findall(r"```toml\n(.*?)```", text, re.S)]
    starter = (ROOT / "config/digest.example.toml").read_text(encoding="utf-8")
    examples += [starter, re.sub(r"(?m)^# (?=\w+ = |\[)", "", starter)]
    (tmp_path / "web-password").write_text("hush")
    (tmp_path / "templates").mkdir()
    loaded = [parse(text, tmp_path / "digest.toml", check) for text in examples if "[project" not in text]
    assert len(loaded) > 5
    assert loaded[-1].feeds[0].weight == 2


def test_links_between_pages_lead_somewhere():
    for path, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = (path.parent / file).resolve() if file else path
            assert target.exists(), f"{path.name}: {file}"
            headings = re.findall(r"(?m)^#+ (.*)", PAGES.get(target, ""))
            anchors = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
            assert not anchor or anchor in anchors, f"{path.name}: {file}#{anchor}"


def test_the_files_that_the_architecture_names_exist():
    named = re.findall(r"`([\w/]+(?:\.py|/))`", PAGES[ROOT / "docs/architecture.md"])
    assert len(named) > 30
    assert [name for name in named if not ((ROOT / name).exists() or (ROOT / "digest" / name).exists())] == []


def test_the_readme_lists_every_page_and_ci_runs_its_test_command():
    readme = PAGES[ROOT / "README.md"]
    assert [path.name for path in ROOT.glob("docs/*.md") if f"docs/{path.name}" not in readme] == []
    (command,) = re.findall(r"(?m)^python3 .*pytest.*$", readme)
    assert command in (ROOT / ".ci/run").read_text()
