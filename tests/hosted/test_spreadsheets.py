import subprocess
from xml.etree import ElementTree

import pytest

from games.models import Player
from tests.cast import STARTER_WINS, Table
from tests.web.pages import download

NAMES = ["007", "1e5", "1/2", "=1+1", "Zoë;李", "TRUE"]
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


@pytest.mark.needs("soffice")
def test_libreoffice_reads_names_as_text(admin_client, tmp_path):
    for pair in zip(NAMES[::2], NAMES[1::2], strict=True):
        Table(*(Player.objects.create(name=name) for name in pair)).play(*STARTER_WINS)
    for kind, action in (("csv", "export"), ("xlsx", "export_workbook")):
        every_game = {"action": action, "select_across": 1, "_selected_action": 1, "index": 0}
        (tmp_path / f"games-{kind}.{kind}").write_bytes(download(admin_client.post("/admin/games/game/", every_game)))
        scores = admin_client.get("/admin/games/playerscore/", {"export": kind})
        (tmp_path / f"scores-{kind}.{kind}").write_bytes(download(scores))
    files = sorted(tmp_path.iterdir())
    command = ["soffice", f"-env:UserInstallation={tmp_path.as_uri()}/profile", "--headless", "--convert-to", "fods"]
    # Without its import dialog, it has to be told that CSV has commas, quotes and UTF-8.
    for arguments in (files[1::2], ["--infilter=CSV:44,34,76", *files[::2]]):
        subprocess.run([*command, *arguments], cwd=tmp_path, check=True, capture_output=True, timeout=120)

    for file in files:
        cells = list(ElementTree.parse(file.with_suffix(".fods")).iter(f"{TABLE}table-cell"))
        texts = {"".join(cell.itertext()).strip() for cell in cells if cell.get(f"{OFFICE}value-type") == "string"}
        assert not any(cell.get(f"{TABLE}formula") for cell in cells)
        assert texts >= (set(NAMES) if file.suffix == ".xlsx" else {"'=1+1", "Zoë;李"})
