from playwright.sync_api import expect

from engine.project.storage.folder import Folder
from tests.browser import driving as user


def test_a_missing_quote_in_the_secrets_shows_no_project_and_no_secret(page, home):
    """The server is on its loopback address, as it is behind a proxy."""
    Folder.of().create("Private work")
    (home / "secrets.toml").write_text('[auth]\ncookie_secret = "never-to-be-shown\n')
    with user.dashboard(home, f"--secrets.files={home / 'secrets.toml'}") as address:
        page.goto(f"{address}/library_and_reports")
        expect(page.get_by_text("The login settings in secrets.toml cannot be used")).to_be_visible()
        assert "Private work" not in page.content() and "never-to-be-shown" not in page.content()
        assert not page.get_by_role("tab").count()
