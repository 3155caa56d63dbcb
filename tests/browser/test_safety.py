import http.client
import socket
import tomllib

import pandas as pd
import pytest
from playwright.sync_api import expect

from engine import HOME
from engine.project.storage.folder import Folder
from tests.browser import driving as user
from tests.browser.identity import identity_provider
from tests.tables import frame


def port_of(address):
    return int(address.rpartition(":")[2])


def test_the_server_listens_on_one_loopback_address_and_sends_no_statistics(address):
    with pytest.raises(OSError):
        socket.create_connection(("127.0.0.2", port_of(address)), timeout=2)
    assert tomllib.loads((HOME / ".streamlit" / "config.toml").read_text())["browser"]["gatherUsageStats"] is False


@pytest.mark.parametrize(("host", "status"), [("localhost", 200), ("127.0.0.1", 200), ("rebound.example", 400)])
def test_the_server_answers_only_to_its_own_names(address, host, status):
    connection = http.client.HTTPConnection("127.0.0.1", port_of(address))
    connection.request("GET", "/", headers={"Host": host})
    assert connection.getresponse().status == status


def test_on_a_network_address_with_no_login_no_project_is_shown(page, home):
    Folder.of().create("Private work")
    with user.dashboard(home, "--server.address=0.0.0.0") as address:
        page.goto(f"{address}/library_and_reports")
        expect(page.get_by_text("has no login, so it shows no project")).to_be_visible()
        assert "Private work" not in page.content() and not page.get_by_role("tab").count()


def test_people_who_log_in_see_only_their_own_projects(new_page, home):
    Folder.of().create("Private work")
    port = user.free_port()
    with identity_provider() as provider:
        (home / "secrets.toml").write_text(
            f'[auth]\nredirect_uri = "http://127.0.0.1:{port}/oauth2callback"\ncookie_secret = "{"s" * 40}"\n'
            f'client_id = "mixwright"\nclient_secret = "x"\nserver_metadata_url = "{provider.address}/metadata"\n'
        )
        with user.dashboard(
            home, "--server.address=0.0.0.0", f"--secrets.files={home / 'secrets.toml'}", port=port
        ) as address:

            def log_in(person):
                provider.next_person, page = person, new_page()
                page.goto(address)
                page.get_by_role("button", name="Log in").click()
                expect(page.get_by_role("tab").first).to_be_visible()
                user.go_to(page, "Project", "Library and reports")
                user.open_tab(page, "Projects")
                return page

            user.type_in(log_in("first"), "This project", "The first person's")
            seen = log_in("second").content()
            assert "first person" not in seen and "Private work" not in seen
            expect(log_in("first").get_by_label("This project", exact=True)).to_have_value("The first person's")


def test_names_stay_text_in_pages_charts_and_downloads(page, address, tmp_path):
    names = ["![](x) <b>x</b> :red[x] :smile: $x$", "=1+1"]
    frame(*({"mix_id": name} for name in names), {"mix_id": "B", "va_pct": names[0]}).to_csv(
        tmp_path / "mixes.csv", index=False
    )
    page.goto(f"{address}/upload_and_screen")
    user.upload(page, "Your files", tmp_path / "mixes.csv")
    assert names[0] in page.get_by_test_id("stTable").inner_text().replace("\u2060", "")
    user.open_tab(page, "Charts")
    expect(user.chart(page, "Gradation chart")).to_contain_text(names[0])
    user.open_tab(page, "Data")
    assert pd.read_csv(user.download(page, "CSV", tmp_path / "out.csv"))["mix_id"][1] == "'=1+1"
    user.go_to(page, "Design", "What-if")
    user.choose(page, "Start from", names[0])
    user.open_tab(page, "Modulus table")
    page.goto(user.download(page, "Report to print", tmp_path / "report.html").as_uri())
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Estimated modulus: {names[0]}")
    expect(page.get_by_role("img", name="Gradation")).to_contain_text(names[0])


def test_projects_are_made_switched_downloaded_deleted_and_restored(page, address, tmp_path):
    page.goto(f"{address}/library_and_reports")
    user.open_tab(page, "Projects")
    name = page.get_by_label("This project", exact=True)
    user.type_in(page, "This project", "Route 9")
    saved = user.download(page, "Download it", tmp_path / "route.mixwright")
    user.type_in(page, "A new project", "Airport")
    expect(name).to_have_value("Airport")
    user.press(page, "Delete it")
    user.press(page, "Delete Airport")
    expect(name).to_have_value("Route 9")
    user.press(page, "Restore")
    expect(name).to_have_value("Airport")
    user.upload(page, "Open a project file", saved)
    expect(name).to_have_value("Route 9 (2)")
    user.press(page, "Switch")
    expect(name).to_have_value("Airport")
