"""Opens the pages in Chromium, and uses them as a person would."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.utils import is_connectable

MARKUP = "</script><img src=x><!--\ufffd"


class ServiceByAddress(Service):
    """A minimal root has no /etc/hosts to resolve "localhost". That is also why the browser is on a pipe."""

    @property
    def service_url(self):
        return f"http://127.0.0.1:{self.port}"

    def is_connectable(self):
        return is_connectable(self.port, "127.0.0.1")


class Pages(unittest.TestCase):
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

    def run_program(self, variable, *arguments):
        environment = {**os.environ, "OCL_ICD_VENDORS": "pocl.icd"}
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

    def open_made_up_report(self, launches):
        self.run_program("MAKE_RECORDING", "r", str(launches))
        self.open("report", "r")

    def wait_for_frame(self):
        self.browser.execute_async_script(
            "const next = requestAnimationFrame; next(() => next(() => next(() => arguments[0]())))"
        )

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def click(self, label):
        self.browser.find_element(By.XPATH, f"//button[.='{label}']").click()
        self.wait_for_frame()

    def kernel_names(self):
        return [cell.text for cell in self.find("tbody").find_elements(By.CSS_SELECTOR, "td:first-child")]

    def point_at_last_lane(self, x=0):
        canvas = self.find("canvas")
        ActionChains(self.browser, duration=0).move_to_element_with_offset(
            canvas, x, canvas.size["height"] // 2 - 10
        ).perform()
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

    def test_the_table_sorts_and_names_stay_text(self):
        self.open_made_up_report(30)
        self.assertEqual(self.kernel_names(), ["middle", "zebra", MARKUP])
        self.click("Name")
        self.assertEqual(self.kernel_names(), [MARKUP, "middle", "zebra"])
        self.click("Median")
        self.click("Median")
        self.assertEqual(self.kernel_names(), [MARKUP, "zebra", "middle"])
        self.assertEqual(self.browser.find_elements(By.CSS_SELECTOR, "img, b"), [])
        for text in ("<b>GPU</b>", "Unfinished: 1 of middle", "4 KiB 2.00 GB/s"):
            self.assertIn(text, self.find("body").text)

        self.click("zebra")
        self.assertRegex(
            self.find("dialog .histogram div").get_attribute("title"), "^10 from (1.9.|2) \u00b5s"
        )

    def test_a_row_opens_the_kernels_code(self):
        self.run_program(
            "OCLZE", "run", "-q", "--dump", "--simulate", "dg2", "-o", "r", "--", os.environ["OCL_THREADS"]
        )
        self.open("report", "r")
        self.assertFalse(self.find("dialog").is_displayed())
        self.click("sum_rows")
        shown = self.find("dialog").text
        for text in ("Registers\n128", "-DOCLZE_THREADS=1", "for (uint i = 0; i < row_length; ++i)", "tm0.0"):
            self.assertIn(text, shown)
        self.assertGreater(self.find("details pre").get_property("scrollTop"), 0, "it shows the definition")
        ActionChains(self.browser).send_keys(Keys.ESCAPE).perform()
        self.assertFalse(self.find("dialog").is_displayed())

    def test_the_timeline_zooms_from_a_million_launches_to_one(self):
        self.open_made_up_report(1_000_000)
        self.assertEqual(self.find("output").text, "Showing 2.5 s")
        self.assertGreater(self.coloured_share(), 0.2)
        self.find("canvas").send_keys("+" * 18)
        self.wait_for_frame()
        self.assertEqual(self.find("output").text, "Showing 9.54 \u00b5s")
        tips = {self.point_at_last_lane(x): x for x in range(-400, 600, 100)}
        self.assertEqual(
            {tip.split(",")[0] for tip in tips if tip},
            {"middle\n3 \u00b5s", "zebra\n2 \u00b5s", MARKUP + "\n1 \u00b5s"},
        )
        self.point_at_last_lane(next(x for tip, x in tips.items() if tip))
        ActionChains(self.browser).click().perform()
        self.assertTrue(self.find("dialog").is_displayed())
        self.click("Close")
        self.click("Fit")
        self.assertEqual(self.find("output").text, "Showing 2.5 s")

    def test_the_thread_chart_draws_the_probe(self):
        self.open("threads", "--groups", "1")
        self.assertIn("Threads\n1\n", self.find(".facts").text)
        self.assertGreater(self.coloured_share(), 0.1)
        self.assertRegex(self.point_at_last_lane(), "^group 0, thread 0\n.*\ncore [0-9]+$")


if __name__ == "__main__":
    unittest.main()
