"""Headless Chromium. conftest.py offers the fixture `browser` to every test."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.wait import WebDriverWait

PHONE, DESKTOP = 360, 1200
# The browser without its own interface takes half the time. Its script in /usr/bin does not pass
# on the signal to stop.
HEADLESS_SHELL = "/usr/lib/chromium/chromium-headless-shell"


class Browser(webdriver.Chrome):
    def one(self, selector):
        return self.find_element("css selector", selector)

    def all(self, selector):
        return self.find_elements("css selector", selector)

    def text(self, selector="body"):
        """What can be seen of the first match."""
        return self.one(selector).text

    def until(self, condition):
        """While one page gives way to another, any question to the driver may fail."""
        WebDriverWait(self, 180, 0.03, [WebDriverException]).until(lambda _: condition())

    def leave(self, action):
        """Does what leads to another page, and waits until that has loaded."""
        self.execute_script("document.documentElement.isOld = true")
        action()
        self.until(lambda: self.execute_script(
            "return !document.documentElement.isOld && document.readyState == 'complete'"))

    def set_width(self, width, height=800):
        """A window cannot be as narrow as a phone, so the screen is emulated."""
        self.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})

    def allow_scripts(self, allowed):
        self.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not allowed})

    def scrolls_sideways(self):
        return self.execute_script(
            "const page = document.documentElement; return page.scrollWidth > page.clientWidth")

    def errors(self):
        """Exceptions, failed loads and breaches of the security policy since the last call."""
        return [entry["message"] for entry in self.get_log("browser") if entry["level"] == "SEVERE"]


@pytest.fixture(scope="session")
def chromium():
    driver = shutil.which("chromedriver")
    if not (driver and os.path.exists(HEADLESS_SHELL)):
        pytest.skip("needs chromium-headless-shell and chromedriver: `make setup`, on Debian")
    options = webdriver.ChromeOptions()
    options.binary_location = HEADLESS_SHELL
    # Chromium's sandbox does not start as root, which is who runs the tests in a container.
    for flag in ("--disable-gpu", "--no-sandbox", "--disable-dev-shm-usage", "--hide-scrollbars",
                 "--disable-background-networking", "--disable-component-update"):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with Browser(service=Service(driver), options=options) as started:
        yield started


@pytest.fixture
def browser(chromium):
    """An empty page at a desktop's width, with scripts allowed."""
    chromium.get("about:blank")
    chromium.set_width(DESKTOP)
    chromium.allow_scripts(True)
    chromium.errors()
    return chromium
