"""Chromium and Firefox, each under its own WebDriver. They look up no host and open only local files."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PROGRAMS = {"chromium": ("chromium", "chromedriver"), "firefox": ("firefox-esr", "geckodriver")}
_CHROMIUM_FLAGS = (
    "--headless",
    "--no-sandbox",  # Chromium has none for root, as which CI runs
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
)
_FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


def launch(name, home):
    """`home` stands in for the user's, which a browser writes to."""
    program, driver = map(shutil.which, PROGRAMS[name])
    environment = {"PATH": os.environ["PATH"], "HOME": str(home)}
    if name == "chromium":
        options, start, service = webdriver.ChromeOptions(), webdriver.Chrome, webdriver.ChromeService
        for flag in _CHROMIUM_FLAGS:
            options.add_argument(flag)
    else:
        options, start, service = webdriver.FirefoxOptions(), webdriver.Firefox, webdriver.FirefoxService
        options.add_argument("--headless")
        for preference, value in _FIREFOX_PREFERENCES.items():
            options.set_preference(preference, value)
    options.binary_location = program
    options.enable_bidi = True
    return start(options=options, service=service(executable_path=driver, env=environment))


class Page:
    """What a person does to the map, and sees of it."""

    def __init__(self, driver):
        self.driver = driver
        self.errors = []
        driver.script.add_javascript_error_handler(lambda error: self.errors.append(error.text))

    def visit(self, address, width=1440, height=900):
        self.driver.get("about:blank")
        size = {"width": width, "height": height}
        self.driver.browsing_context.set_viewport(context=self.driver.current_window_handle, viewport=size)
        self.driver.get(address)
        return self

    def value(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def texts(self, selector):
        shown = "[...document.querySelectorAll(arguments[0])].filter((node) => node.checkVisibility())"
        return [" ".join(text.split()) for text in self.value(f"{shown}.map((node) => node.innerText)", selector)]

    def text(self, selector):
        return " ".join(self.texts(selector))

    def find(self, selector, holding=""):
        nodes = "[...document.querySelectorAll(arguments[0])]"
        found = self.value(f"{nodes}.find((node) => node.textContent.includes(arguments[1]))", selector, holding)
        assert found, f"no {selector} holds {holding!r}"
        return found

    def click(self, selector, holding=""):
        self.find(selector, holding).click()

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def search(self, words):
        box = self.driver.find_element(By.ID, "search")
        box.clear()
        box.send_keys(words)

    def wait_until(self, condition):
        WebDriverWait(self.driver, 30, 0.05).until(lambda _: condition())

    def back(self):
        before = self.driver.current_url
        self.value("history.back()")
        self.wait_until(lambda: self.driver.current_url != before)

    def row(self, topic):
        """Each column's option on a topic, with its mark."""
        cells = self.value(
            """[...document.querySelector(`#matrix th[title="${arguments[0]}"]`).parentNode.querySelectorAll("td")]
            .map((cell) => cell.firstChild)
            .map((button) => button && [button.querySelector(".clip").innerText, button.firstChild.ariaLabel])""",
            topic,
        )
        return {name: tuple(cell) for name, cell in zip(self.texts("#matrix thead .name"), cells, strict=True) if cell}
