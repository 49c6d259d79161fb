"""How the package lives in a process: imports, signals, threads, forks and the command."""

import os
import signal
import subprocess
import sys
import textwrap
import threading

import pytest

import twistlab

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")

SUPERFLIP = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"


def python(code):
    return subprocess.run(
        [sys.executable, "-c", textwrap.dedent(code)], capture_output=True, text=True, timeout=120, check=False
    )


def test_importing_loads_no_other_library():
    ran = python("""
        import sys
        before = set(sys.modules)
        from twistlab import *
        print(*{name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
    """)
    assert ran.stdout == "twistlab\n"


def test_a_missing_extra_is_named():
    ran = python("import sys; sys.modules['gymnasium'] = None; import twistlab.gym")
    assert "pip install 'twistlab[gym]'" in ran.stderr


@posix
@pytest.mark.parametrize(
    "endless",
    [
        "twistlab.distance(state)",
        "twistlab.solve_many([state] * 3, optimal=True)",
        "simulator.distance(simulator.to_array([state] * 3))",
        "simulator.scramble(3, 20)",
    ],
)
def test_ctrl_c_stops_a_long_call_and_its_threads(endless):
    # The timer's thread can send the signal only if the call has let go of the GIL.
    ran = python(f"""
        import os, signal, threading, time, twistlab, twistlab.batch
        signal.signal(signal.SIGINT, signal.default_int_handler)
        twistlab.configure(memory=256 << 20)
        state, simulator = twistlab.Puzzle().solved().apply("{SUPERFLIP}"), twistlab.batch.Simulator()
        threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            {endless}
        except KeyboardInterrupt:
            print(twistlab.solve("R U"))
        busy = 1
        while busy > 0.005:
            busy = time.process_time()
            time.sleep(0.2)
            busy = time.process_time() - busy
    """)
    assert (ran.stdout, ran.stderr, ran.returncode) == ("U' R'\n", "", 0)


def test_threads_share_the_solver():
    states = [twistlab.random_state(seed=1, index=index) for index in range(8)]
    found = {}
    threads = [threading.Thread(target=lambda s=state: found.update({s: twistlab.solve(s)})) for state in states]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [found[state] for state in states] == twistlab.solve_many(states)


@posix
def test_a_forked_child_can_build_tables_and_says_so(tmp_path):
    ran = python(f"""
        import logging, multiprocessing, sys, twistlab
        logging.basicConfig(level="INFO", stream=sys.stdout)
        twistlab.configure(cache={str(tmp_path)!r})
        twistlab.solve(twistlab.random_state("2x2x2", seed=1))
        skewb = twistlab.random_state("skewb", seed=1)
        child = multiprocessing.get_context("fork").Process(target=twistlab.solve, args=[skewb])
        child.start()
        child.join()
        sys.exit(child.exitcode)
    """)
    assert ran.returncode == 0, ran.stderr
    assert ran.stdout.count("INFO:twistlab:building the table") == len(list(tmp_path.glob("*-table"))) == 2


def test_the_command_has_the_same_version_and_exit_statuses(command):
    assert command("--version") == f"twistlab {twistlab.__version__}\n"
    assert "column 3" in command("apply", "R Q", status=2)
    assert "proved" in command("solve", "R U", "--max-length", 1, status=1)


@posix
def test_the_command_ends_on_a_closed_pipe_and_on_ctrl_c():
    words = [sys.executable, "-m", "twistlab", "scramble", "--count", "10000000000", "--format", "facelets"]
    endings = {lambda run: run.stdout.close(): 0, lambda run: run.send_signal(signal.SIGINT): -signal.SIGINT}
    for end, status in endings.items():
        options = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
        with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options) as run:
            assert len(run.stdout.readline()) == 55
            end(run)
            assert (run.wait(60), run.stderr.read()) == (status, b"")


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "powershell", "elvish"])
def test_completions_know_the_options(command, shell):
    assert "max-length" in command("manual", shell)
