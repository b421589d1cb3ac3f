"""Tests the report's page and the threads' page."""

import os
import unittest

from browser import BrowserTest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By

MARKUP = "</script><img src=x><!--\ufffd"


class Pages(BrowserTest):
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
        title = self.find("dialog .histogram div").get_attribute("title")
        self.assertEqual(title, "10 from 2 \u00b5s to 2 \u00b5s")

    def test_a_row_opens_the_kernels_code(self):
        self.run_program(
            "OCLZE", "run", "-q", "--dump", "--simulate", "dg2", "-o", "r", "--", os.environ["OCL_THREADS"]
        )
        self.open("report", "r")
        self.assertFalse(self.find("dialog").is_displayed())
        self.click("sum_rows")
        shown = self.find("dialog").text
        for text in (
            "Registers\n128",
            "-DOCLZE_THREADS=1",
            "for (uint i = 0; i < row_length; ++i)",
            "tm0.0",
            "Occupancy",
        ):
            self.assertIn(text, shown)
        self.assertGreater(self.find(".listing").get_property("scrollTop"), 0, "it shows the definition")
        ActionChains(self.browser).send_keys(Keys.ESCAPE).perform()
        self.assertFalse(self.find("dialog").is_displayed())

    def test_source_and_instructions_are_linked(self):
        self.run_program(
            "OCLZE", "run", "-q", "--dump", "--simulate", "dg2", "-o", "r", "--", os.environ["OCL_THREADS"]
        )
        self.open("report", "r")
        self.click("sum_rows")
        self.assertLess(self.find(".source").rect["x"], self.find(".code").rect["x"])
        line = self.browser.find_element(By.XPATH, "//*[@class='pane source']/button[contains(., 'sums[')]")
        line.click()
        chosen = self.browser.find_elements(By.CSS_SELECTOR, ".code .chosen")
        self.assertEqual(len(chosen), int(line.find_element(By.CSS_SELECTOR, ".figure").text))
        self.assertTrue(any("send" in row.get_property("textContent") for row in chosen))

        self.browser.find_element(By.XPATH, "//button[starts-with(., 'Peak: ')]").click()
        self.assertIn("peak", self.find(".source .chosen").get_attribute("class"))
        chosen[0].click()
        self.assertEqual(self.find(".source .chosen"), line)
        self.assertIn("--share", chosen[0].find_element(By.CSS_SELECTOR, ".live").get_attribute("style"))

    def test_several_definitions_are_offered_and_a_long_listing_is_cut(self):
        self.run_program(
            "OCLZE", "run", "-q", "--dump", "--simulate", "dg2", "-o", "r", "--", os.environ["OCL_THREADS"]
        )
        body = "kernel void sum_rows(global int* a) {\n" + "\n" * 97 + "}\n"
        text = f"// void sum_rows() {{}}\n#if A\n{body}#else\n{body}#endif\n" + ("x" * 999 + "\n") * 4300
        for source in (self.folder / "r/dump").glob("**/*.cl"):
            source.write_text(text)
        self.open("report", "r")
        self.click("sum_rows")
        self.assertEqual(self.find(".listing").get_property("scrollTop"), 0)
        self.assertEqual(
            [button.text for button in self.browser.find_elements(By.CSS_SELECTOR, "details button")],
            ["Line 3: #if A", "Line 103: #else after #if A"],
        )
        self.click("Line 103: #else after #if A")
        self.assertEqual(self.find(".listing").get_property("scrollTop"), 100 * 17)
        self.assertTrue(self.find(".numbers").get_property("textContent").startswith("1\n2\n3\n"))
        self.assertIn("more is left out", self.find(".listing").get_property("textContent")[-100:])

    def test_the_run_is_explained_first_and_every_part_has_its_section(self):
        self.open_made_up_report(3, "rich")
        titles = [title.text for title in self.browser.find_elements(By.CSS_SELECTOR, "h2")]
        self.assertEqual(titles[:3], ["Wall time", "Findings", "Timeline"])
        for title, text in {
            "Wall time": "kernels\n~6.76 ms, 75.1%",
            "Findings": "Up to 4 ms: hot took 4.00 ms, and spills",
            "Errors": "clBuildProgram 1 CL_BUILD_PROGRAM_FAILURE error: <u>",
            "Kernels": "sampled 100 ~100 \u00b5s",
            "Ranges": "<i>step</i> 1 5 ms 300 2.66 ms",
            "Metrics": "hot EuActive 1 87.5",
            "Tiles": "hot [tile 1] 1 3 ms",
            "Host calls": "clFinish 1 4 ms",
            "Device memory": "Peak\n1 MiB at 2 ms",
            "Never released": "clCreateBuffer 1 1 MiB",
        }.items():
            self.assertIn(text, self.section(title).text)
        self.assertIn("Elapsed\n9 ms", self.find(".facts").text)
        self.assertEqual(self.find("output").text, "Showing 9 ms")
        self.click("hot")
        self.assertIn("Launched by\nsolve (app)", self.find("dialog").text)
        self.click("Close")
        self.click("<i>step</i>")
        self.assertIn("kernel_1 1 9 \u00b5s", self.find("dialog").text)

    def test_ranks_have_their_times_and_their_spread(self):
        for rank in range(2):
            self.run_program("MAKE_RECORDING", "r", str(3 + 3 * rank), PMI_RANK=str(rank), PMI_SIZE="2")
        self.open("report", "r")
        self.assertIn("rank 0 6 \u00b5s\nrank 1 12 \u00b5s", self.section("Ranks").text)
        self.assertIn("middle 3 \u00b5s 4.5 \u00b5s 6 \u00b5s 1", self.section("Spread between ranks").text)

    def test_the_filter_covers_all_rows_and_a_sort_shows_its_top(self):
        self.open_made_up_report(3, "rich")
        kernels = self.section("Kernels")
        self.assertIn("Showing 200 of 305", kernels.text)
        scroller = kernels.find_element(By.CSS_SELECTOR, ".scrolls")
        self.browser.execute_script("arguments[0].scrollTop = 900", scroller)
        self.click("Median")
        self.assertEqual((scroller.get_property("scrollTop"), self.kernel_names()[0]), (0, "hot"))
        kernels.find_element(By.CSS_SELECTOR, "input").send_keys("KERNEL_250")
        self.assertEqual(self.kernel_names(), ["kernel_250"])

    def test_keys_reach_the_timeline_and_the_rows_and_open_both(self):
        self.open_made_up_report(3, "rich")
        self.press(Keys.TAB * 6)
        self.assertIn("Enter opens", self.browser.switch_to.active_element.get_attribute("aria-label"))
        self.press(Keys.ARROW_RIGHT, Keys.ARROW_DOWN * 40, Keys.ARROW_UP, Keys.END)
        self.assertRegex(self.find(".selection").text, "^hot; 4 ms, from 4.999 ms; queue 38, GPU")
        self.press(Keys.ARROW_LEFT, Keys.ENTER)
        self.assertEqual(self.find("dialog h2").text, "kernel_280")
        self.press(Keys.ESCAPE)

        self.section("Kernels").find_element(By.CSS_SELECTOR, "tbody button").send_keys(Keys.END)
        self.press(Keys.ARROW_DOWN, Keys.ENTER)
        self.assertEqual(self.find("dialog h2").text, self.kernel_names()[200])
        self.press(Keys.ESCAPE, Keys.TAB)
        self.assertEqual(self.browser.switch_to.active_element.text, "Name")

    def test_the_dialog_outlasts_a_selection_and_closes_by_back(self):
        self.resize(700, 450)
        self.open_made_up_report(30)
        self.click("zebra")
        self.browser.execute_script("document.querySelector('.contents').scrollTop = 9999")
        self.assertGreater(self.find(".contents").get_property("scrollTop"), 0)
        self.assertGreaterEqual(self.box("dialog header button")["top"], self.box("dialog")["top"])
        title = self.box("dialog h2")
        drag = ActionBuilder(self.browser, duration=0)
        drag.pointer_action.move_to_location(int(title["right"]) - 2, int(title["top"]) + 10).pointer_down()
        for x in (int(title["left"]) + 5, 2):
            drag.pointer_action.move_to_location(x, int(title["top"]) + 10)
        drag.pointer_action.pointer_up()
        drag.perform()
        self.assertNotEqual(self.browser.execute_script("return String(getSelection())"), "")
        self.assertTrue(self.find("dialog").is_displayed())
        self.browser.back()
        self.wait_for_frame()
        self.assertFalse(self.find("dialog").is_displayed())
        self.assertTrue(self.browser.current_url.endswith("page.html"))

    def test_a_narrow_page_fits_and_its_tip_shows_whole_for_a_mouse_and_a_finger(self):
        self.resize(500, 700)
        self.open_made_up_report(3000, "rich")
        size = "return [document.documentElement.clientWidth, innerHeight]"
        width, height = self.browser.execute_script(size)
        self.assertEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), width)
        self.assertIn("hot", self.point_at_last_lane(100))
        tip = self.box(".tip")
        self.assertTrue(tip["right"] <= width and tip["bottom"] <= height, tip)

        canvas = self.box("canvas")
        finger = ActionBuilder(self.browser, mouse=PointerInput("touch", "finger"))
        finger.pointer_action.move_to_location(int(canvas["right"] - 120), int(canvas["bottom"] - 10)).click()
        self.point_at(1, 1)
        self.assertFalse(self.find(".tip").is_displayed())
        finger.perform()
        self.wait_for_frame()
        self.assertIn("hot", self.find(".tip").text)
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
        self.find("canvas").send_keys(Keys.ARROW_RIGHT)
        self.assertRegex(self.find(".selection").text, "^group 0, thread 0; ")

    def test_the_thread_chart_marks_the_tail(self):
        self.open("threads", "--groups", "1")
        page = self.folder / "page.html"
        self.assertIn("There is no tail", self.find("body").text)
        page.write_text(page.read_text().replace('"tail":0', '"tail":1000'))
        script = """
            const draw = CanvasRenderingContext2D.prototype.fillText;
            window.texts = [];
            CanvasRenderingContext2D.prototype.fillText = function(text, ...place) {
              texts.push(text);
              draw.call(this, text, ...place);
            };"""
        self.browser.refresh()
        self.browser.execute_script(script)
        self.click("Fit")
        self.assertRegex("|".join(self.browser.execute_script("return texts")), r"\|Tail: [0-9]")


if __name__ == "__main__":
    unittest.main()
