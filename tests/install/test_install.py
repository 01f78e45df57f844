"""An installation under $PREFIX, as its users meet it."""

import ctypes
import json
import multiprocessing
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

PREFIX = Path(os.environ["PREFIX"])
SHARED = PREFIX / "share/sunder"
ENVIRONMENT = os.environ | {
    "PATH": f"{PREFIX}/bin:{os.environ['PATH']}",
    "PKG_CONFIG_PATH": f"{PREFIX}/lib/pkgconfig",
    "LD_LIBRARY_PATH": f"{PREFIX}/lib",
    "SHARED": str(SHARED),
}
MEASURED = {"task", "seconds", "cpu_seconds", "rank_cpu_seconds", "stop_seconds", "peak_memory"}


def answer(record: str) -> dict[str, object]:
    return {key: value for key, value in json.loads(record).items() if key not in MEASURED}


def solve_by_library(task: Path, options: dict[str, str], plugin: str = "") -> str:
    library = ctypes.CDLL(f"{PREFIX}/lib/libsunder.so.0")
    library.sunder_solver_new.restype = library.sunder_solver_solve.restype = ctypes.c_void_p
    library.sunder_outcome_record.restype = ctypes.c_char_p
    error = ctypes.create_string_buffer(1024)
    if plugin:
        library.sunder_add_plugin(plugin.encode(), error)
    solver = ctypes.c_void_p(library.sunder_solver_new())
    library.sunder_solver_set_task(solver, task.read_bytes(), error)
    for name, value in options.items():
        library.sunder_solver_set(solver, name.encode(), value.encode(), error)
    outcome = ctypes.c_void_p(library.sunder_solver_solve(solver, None, None, error))
    assert outcome, error.raw
    record: str = library.sunder_outcome_record(outcome).decode()
    library.sunder_outcome_free(outcome)
    library.sunder_solver_free(solver)
    return record


class Installation(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def shell(self, script: str, *arguments: str) -> str:
        done = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", script, "bash", *arguments],
            cwd=self.folder,
            env=ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )
        self.assertEqual((done.returncode, done.stderr), (0, ""), done.stdout)
        return done.stdout

    def options_by_command(self) -> dict[str, list[str]]:
        commands = re.findall(r"^  (\w+)", self.shell("sunder --help"), re.MULTILINE)
        self.assertIn("solve", commands)
        return {
            command: re.findall(r"^  (--\S+)", self.shell('sunder "$1" -h', command), re.MULTILINE)
            for command in commands
        }

    def test_command(self) -> None:
        output = self.shell(
            'mpirun -np 2 sunder solve "$SHARED/configs/examples/top-k.json" --json'
        )
        self.assertEqual(json.loads(output)["status"], "solved")

    def test_client(self) -> None:
        output = self.shell(
            'cc "$SHARED/examples/client.c" $(pkg-config --cflags --libs sunder); ./a.out'
        )
        self.assertRegex(output, r"\Asolved\n.* is \[60, 40, 20\]\n\Z")
        self.assertNotIn("libmpi", self.shell("ldd a.out"))

    def test_client_over_mpi(self) -> None:
        output = self.shell(
            'mpicc "$SHARED/examples/client_mpi.c" $(pkg-config --cflags --libs sunder-mpi);'
            "mpirun -np 3 ./a.out"
        )
        programs = dict(re.findall(r"rank (\d): solved (.+)", output))
        self.assertEqual(programs["0"], programs["2"])
        self.assertNotEqual(programs["0"], programs["1"])

    def test_library_answers_as_the_command_does(self) -> None:
        tasks = [*SHARED.glob("configs/examples/*.json"), *SHARED.glob("configs/examples/*.sl")]
        self.assertTrue(tasks)
        for task in tasks:
            for options in {"memory": "1G"}, {"search": "heap", "max-programs": "2000"}:
                with self.subTest(task=task.name, options=options):
                    words = [f"--{name}={value}" for name, value in options.items()]
                    record = self.shell('sunder solve --json "$@"', str(task), *words)
                    self.assertEqual(answer(solve_by_library(task, options)), answer(record))

    def test_plugin(self) -> None:
        task = SHARED / "examples/robot/tasks/to-the-wall.json"
        dsl = f"{SHARED}/examples/robot/robot.dsl"
        record = self.shell(
            'cc -O2 -shared -fPIC $(pkg-config --cflags sunder) "$SHARED/examples/robot/robot.c" '
            '-o robot.so; sunder solve --plugin robot.so --json --require-solved --dsl "$@"',
            dsl,
            str(task),
        )
        # A plug-in stays loaded, so it gets a process of its own.
        with multiprocessing.Pool(1) as pool:
            by_library = pool.apply(
                solve_by_library, (task, {"dsl": dsl}, f"{self.folder}/robot.so")
            )
        self.assertEqual(answer(by_library), answer(record))

    def test_exports_are_what_the_headers_declare(self) -> None:
        def declared(*headers: str) -> set[str]:
            text = "".join((PREFIX / "include/sunder" / name).read_text() for name in headers)
            return set(re.findall(r"^(?!typedef)\w.*?\b(sunder_\w+)\(", text, re.MULTILINE))

        def exported(library: str) -> set[str]:
            symbols = self.shell('nm -D --defined-only "$1"', f"{PREFIX}/lib/{library}")
            return set(re.findall(r" [^A] (?!sunder_private_)(\w+)", symbols))

        self.assertEqual(exported("libsunder.so"), declared("sunder.h", "status.h"))
        self.assertEqual(exported("libsunder-mpi.so"), declared("sunder_mpi.h"))

    def test_library_cannot_print_or_exit(self) -> None:
        symbols = self.shell('nm -D --undefined-only "$1"', f"{PREFIX}/lib/libsunder.so")
        self.assertNotRegex(symbols, r" (stdout|stderr|printf|puts|perror|_?exit|sigaction)@")

    def test_headers_suit_c_and_cpp(self) -> None:
        for header in (PREFIX / "include/sunder").iterdir():
            strict = "" if "mpi" in header.name else "-Wall -Wextra -pedantic"
            for compiler in "mpicc -x c -std=c99", "mpicxx -x c++":
                self.shell(
                    'echo "#include <sunder/$1>" | $2 $(pkg-config --cflags sunder) -',
                    header.name,
                    f"{compiler} -fsyntax-only {strict}",
                )

    def test_man_page(self) -> None:
        page = self.shell(
            'groff -man -ww -Tascii -P-cbou "$1"', f"{PREFIX}/share/man/man1/sunder.1"
        )
        for command, options in self.options_by_command().items():
            self.assertIn(f"sunder {command} [OPTION...]", page)
            for option in options:
                self.assertRegex(page, rf"\n +{option}\s")

    def complete(self, *words: str) -> list[str]:
        return self.shell(
            '. "$1"; COMP_WORDS=(sunder "${@:2}"); COMP_CWORD=$(($# - 1)); _sunder;'
            'echo "${COMPREPLY[@]}"',
            f"{PREFIX}/share/bash-completion/completions/sunder",
            *words,
        ).split()

    def test_completion(self) -> None:
        for command, options in self.options_by_command().items():
            self.assertIn(command, self.complete(""))
            self.assertEqual(self.complete(command, "--"), options)
        self.assertEqual(self.complete("solve", "--search", "he"), ["heap"])
        self.assertEqual(self.complete("solve", "--search", "=", "he"), ["heap"])
        self.assertEqual(self.complete("solve", "--weights", "="), ["uniform", "random"])
        self.assertEqual(self.complete("solve", "--dsl", "dee"), ["deepcoder"])
        self.assertEqual(self.complete("solve", "--timeout", ""), [])


if __name__ == "__main__":
    unittest.main()
