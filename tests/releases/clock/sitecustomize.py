"""Sets back the clock of every Python process that has this folder on its path.

Dailies, races and transfer codes depend on the date, so stored data is opened on its own day.
"""

import os
import sys
import time

# time_machine would import pytest, which takes longer than the rest of a process's start.
sys.modules["pytest"] = None

import time_machine  # noqa: E402

time_machine.travel(time.time() + float(os.environ["CLOCK_OFFSET_SECONDS"])).start()
# The travelling clock starts to run when it is first read.
time.time()
