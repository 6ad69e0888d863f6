"""A short game with an outage in Debian's Firefox and WebKitGTK, which Playwright cannot drive."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By

from game.engine.moves import parse_move
from tests.browser.deals import DEALS
from tests.support.servers import Site, require, wait_until

# Where scripts/install-programs puts what Debian lacks.
PROGRAMS = Path(__file__).parents[2] / ".programs" / "bin"

_POINT = """const [column, count] = arguments;
    const card = [...document.querySelectorAll(`.card[data-pile="column-${column}"]`)]
        .sort((a, b) => a.style.zIndex - b.style.zIndex).at(-count);
    const {x, y, width} = card.getBoundingClientRect();
    return card.getAnimations().length ? null : [x + width / 2, y + 6].map(Math.round);"""


@contextmanager
def firefox(env):
    options = webdriver.FirefoxOptions()
    options.binary_location = require("firefox-esr")
    options.add_argument("-headless")
    own = PROGRAMS / "geckodriver"
    service = webdriver.FirefoxService(str(own) if own.exists() else require(own.name), env=env)
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(env):
    program = require("WebKitWebDriver")
    # WebKitGTK has no headless mode.
    command = [require("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
            service = webdriver.WebKitGTKService(program, env=env | display)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class Table:
    def __init__(self, driver):
        self.driver = driver

    def wait_for(self, selector):
        wait_until(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector), 30)

    def expect(self, link, moves):
        self.wait_for(f'#peli[data-link="{link}"]')
        counter = self.driver.find_element(By.CSS_SELECTOR, '[data-part="moves"]')
        wait_until(lambda: counter.text == str(moves), 10)

    def point(self, column, count=1):
        return wait_until(lambda: self.driver.execute_script(_POINT, column, count), 10)

    def drag(self, notation):
        move = parse_move(notation)
        start, end = self.point(move.source, move.count), self.point(move.target)
        actions = ActionBuilder(self.driver, duration=50)
        mouse = actions.pointer_action
        mouse.move_to_location(*start).pointer_down().move_to_location(*end).pointer_up()
        actions.perform()


@pytest.fixture(scope="module")
def stoppable(tmp_path_factory):
    env = {"SPIDER_RATE_LIMITS": "off", "SPIDER_SOLVERS": "0"}
    with Site(tmp_path_factory.mktemp("site"), "--no-worker", **env) as site:
        site.deal = f"{site.url}/jako/{site.import_deal(DEALS['practice'])}/"
        yield site


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")
@pytest.mark.parametrize("launch", [firefox, webkit])
def test_moves_made_during_an_outage_are_stored_and_the_shell_opens(launch, stoppable, tmp_path):
    site = stoppable if stoppable.process.poll() is None else stoppable.start()
    with launch(os.environ | {"HOME": str(tmp_path)}) as driver:
        driver.set_window_size(1366, 850)
        driver.get(site.deal)
        table = Table(driver)
        table.expect("saved", 0)
        table.drag("0>2:1")
        table.expect("saved", 1)

        site.kill()
        table.expect("offline", 1)
        table.drag("2>3:2")
        table.drag("9>8:1")
        table.expect("offline", 3)
        site.start()
        table.expect("saved", 3)

        wait_until(lambda: driver.execute_script("return !!navigator.serviceWorker.controller"), 30)
        site.kill()
        # Firefox's driver would make a forced reload, which goes past the worker.
        driver.execute_script("location.reload()")
        table.wait_for("#peli[data-shell] .slot-column")

    plies = "from game.models import Game; print(Game.objects.latest('started_at').ply)"
    assert site.shell(plies).strip() == "3"
