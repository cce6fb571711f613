import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from servers import free_port, running

ROOT = Path(__file__).parents[1]


def test_the_commands_run(tmp_path, monkeypatch):
    """A make target's last command is run here, but for the one that runs these tests."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    port, output = free_port(), ""
    text = (ROOT / "README.md").read_text().replace("8080", str(port)).replace("\\\n", "")
    with ExitStack() as stack:
        for line in "".join(re.findall(r"(?s)```sh\n(.*?)```", text)).splitlines():
            words = shlex.split(line, comments=True)
            if words[0] == "make":
                recipe = subprocess.check_output([*words, "-ns", "-C", ROOT, "BIN="], text=True)
                words = recipe.splitlines()[-1].lstrip("/").split()
            if words[:2] == ["sidpath", "serve"]:
                stack.enter_context(running([word for word in words if word != "&"], port))
            elif words[0] not in ("pytest", "source"):
                output += subprocess.check_output(words, text=True)
    assert all(sign in output for sign in ("sidpath recommends", "sidpath finds", '"item_id":'))


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            if anchor:
                titles = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
                anchors = [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
                assert anchor in anchors, (page.name, anchor)
