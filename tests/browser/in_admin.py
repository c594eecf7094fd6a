"""What the person who runs a site does in admin."""

from playwright.sync_api import expect

from tests.cast import PASSWORD


def enter_admin(person, site, username):
    site.run("createsuperuser", "--noinput", f"--username={username}", "--email=", DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    person.visit("/admin/").fill("Username:", username)
    person.fill("Password:", PASSWORD)
    person.press("Log in")
    expect(person.page.get_by_role("button", name="Log out")).to_be_visible()


def save_site_settings(person, **texts):
    person.visit("/admin/games/siteprofile/")
    for field, text in texts.items():
        person.fill(f"{field.title()}:", text)
    person.press("Save")
    expect(person.page.get_by_text("was changed successfully")).to_be_visible()


def check_that_full_fields_are_saved(person, site, username):
    """Each is as long as it may be, in characters of three bytes, and with many line breaks."""
    about = "\n\n".join(["井" * 98] * 30) + "井井"
    privacy = "棋" * 6000
    enter_admin(person, site, username)
    save_site_settings(person, about=about, privacy=privacy, contact="井" * 200)
    assert len(about) == 3000
    assert person.visit("/about/").page.locator("main p", has_text="井" * 98).count() >= 30
    expect(person.visit("/privacy/").page.get_by_text(privacy)).to_be_visible()
