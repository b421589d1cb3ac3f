"""Opens the pages as files in Chromium, and uses them as a person would."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.common.utils import is_connectable


class ServiceByAddress(Service):
    """A minimal root has no /etc/hosts to resolve "localhost". That is also why the browser is on a pipe."""

    @property
    def service_url(self):
        return f"http://127.0.0.1:{self.port}"

    def is_connectable(self):
        return is_connectable(self.port, "127.0.0.1")


class BrowserTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        for flag in (
            "--headless",
            "--no-sandbox",
            "--disable-dev-shm-usage",
            "--window-size=1400,1000",
            "--disable-background-networking",
            "--host-resolver-rules=MAP * ~NOTFOUND",
            "--remote-debugging-pipe",
        ):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        cls.browser = webdriver.Chrome(
            service=ServiceByAddress(shutil.which("chromedriver")), options=options
        )
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def run_program(self, variable, *arguments, **variables):
        environment = {**os.environ, "OCL_ICD_VENDORS": "pocl.icd", **variables}
        subprocess.run(
            [os.environ[variable], *arguments],
            cwd=self.folder,
            env=environment,
            check=True,
            stdout=subprocess.DEVNULL,
        )

    def open(self, *arguments):
        self.run_program("OCLZE", *arguments, "--html", "page.html")
        self.browser.get((self.folder / "page.html").as_uri())
        self.wait_for_frame()

    def open_made_up_report(self, launches, *kind):
        self.run_program("MAKE_RECORDING", "r", str(launches), *kind)
        self.open("report", "r", "--by-tile")

    def wait_for_frame(self):
        self.browser.execute_async_script(
            "const next = requestAnimationFrame; next(() => next(() => next(() => arguments[0]())))"
        )

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def click(self, label):
        self.browser.find_element(By.XPATH, f"//button[.='{label}']").click()
        self.wait_for_frame()

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()
        self.wait_for_frame()

    def section(self, title):
        return self.browser.find_element(By.XPATH, f"//section[h2='{title}']")

    def kernel_names(self):
        script = "return [...arguments[0].querySelectorAll('td:first-child')].map(cell => cell.innerText)"
        return self.browser.execute_script(script, self.section("Kernels"))

    def box(self, selector):
        return self.browser.execute_script("return arguments[0].getBoundingClientRect()", self.find(selector))

    def resize(self, width, height):
        self.browser.set_window_size(width, height)
        self.addCleanup(self.browser.set_window_size, 1400, 1000)

    def point_at(self, x, y):
        actions = ActionBuilder(self.browser, duration=0)
        actions.pointer_action.move_to_location(int(x), int(y))
        actions.perform()

    def point_at_last_lane(self, x=0):
        canvas = self.find("canvas")
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'end'})", canvas)
        self.wait_for_frame()
        box = self.box("canvas")
        self.point_at((box["left"] + box["right"]) / 2 + x, box["bottom"] - 10)
        return self.find(".tip").text

    def coloured_share(self):
        return self.browser.execute_script(
            """
            const canvas = document.querySelector('canvas');
            const {data} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
            let coloured = 0;
            for (let i = 0; i < data.length; i += 4) {
              const rgb = data.subarray(i, i + 3);
              coloured += data[i + 3] > 50 && Math.max(...rgb) - Math.min(...rgb) > 80;
            }
            return coloured / (data.length / 4);"""
        )
