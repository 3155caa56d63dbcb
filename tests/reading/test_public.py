import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from engine.errors import InputError
from engine.reading.public_mixes import download
from engine.units import MPA_PER_PSI
from tests.tables import messages, read

CONTENT = b"Mix,Air voids\nA,4\n"
CHECKSUM = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / "file").write_bytes(CONTENT)
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server, f"http://127.0.0.1:{server.server_port}/file"
    go_offline(server)


def go_offline(server):
    server.shutdown()
    server.server_close()


def test_a_download_is_cached(publisher, tmp_path):
    server, url = publisher
    assert download(url, CHECKSUM, tmp_path / "cache") == CONTENT
    go_offline(server)
    assert download(url, CHECKSUM, tmp_path / "cache") == CONTENT


def test_offline_it_gives_the_address(publisher, tmp_path):
    server, url = publisher
    go_offline(server)
    with pytest.raises(InputError, match=f"offline.*{url}"):
        download(url, CHECKSUM, tmp_path / "cache")


def test_another_file_is_refused(publisher, tmp_path):
    with pytest.raises(InputError, match="checksum"):
        download(publisher[1], "0" * 64, tmp_path / "cache")


def test_the_public_file_gets_its_conditions_and_units(public_mixes, public_file):
    table = public_mixes.table
    assert len(table) == 1500 and public_mixes.usable.all() and "w" not in table
    assert table.loc[[0, 13, 29], "temperature_c"].tolist() == pytest.approx([-10, 21.11, 54.44], abs=0.01)
    assert table.loc[[0, 13, 29], "frequency_hz"].tolist() == [25, 10, 0.1]
    header, first = (line.split("\t") for line in public_file.read_text("utf-8-sig").splitlines()[:2])
    assert table.loc[0, "e_star_mpa"] == pytest.approx(float(first[header.index("|E*|")]) * MPA_PER_PSI)
    assert any("204 and 214" in message for message in messages(public_mixes, "warning"))


def test_a_mix_with_a_row_missing_gets_no_guessed_conditions(public_file):
    lines = public_file.read_bytes().splitlines(keepends=True)
    dataset = read(b"".join(lines[:5] + lines[6:]))
    assert dataset.usable.tolist() == [False] * 29 + [True] * 1470
