"""What is true only of the built image. `scripts/check-image` runs this."""

import subprocess

from tests.deploy.compose import in_image
from tests.support.games import WIN

# It lists the compiled files before and after the commands.
_USE_THE_SOLVERS = """
list() { find ~/.cache -name '*.nb[ic]' -printf '%p %T@\\n' | sort | cksum; }
list
echo "$DEAL" | spiderpasianssi solve - >&2
echo "$DEAL" | spiderpasianssi play - | spiderpasianssi review - >&2
python -m game.solver.process </dev/null >&2
list
"""


def test_a_new_container_compiles_nothing():
    command = in_image(["bash", "-ec", _USE_THE_SOLVERS], {"DEAL": WIN["deal"]}, {})
    before, after = subprocess.check_output(command, stdin=subprocess.DEVNULL).splitlines()
    assert before == after
    assert int(before.split()[1]) > 0
