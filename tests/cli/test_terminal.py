"""The progress line and Ctrl-C."""

from __future__ import annotations

import os
import pty
import select
import signal
import subprocess

from harness import EVENS, IMPOSSIBLE, PATIENCE, CommandTest, lines_of, records_in

ERASE_LINE = "\r\033[K"


class TerminalTest(CommandTest):
    def start_on_terminal(self, *options: object, ranks: int = 0) -> subprocess.Popen[str]:
        """Solves an easy task, an endless one and another easy one, with errors to a terminal."""
        self.screen, terminal = pty.openpty()
        self.addCleanup(os.close, self.screen)
        tasks = self.file("tasks.jsonl", lines_of(EVENS, IMPOSSIBLE, EVENS))
        words = ["solve", tasks, "--json", "--one-at-a-time", "--memory", "64M", *options]
        process = self.start(*words, ranks=ranks, stderr=terminal)
        os.close(terminal)
        return process

    def read_screen(self, until: str | None = None) -> str:
        seen = ""
        while until is None or until not in seen:
            self.assertTrue(select.select([self.screen], [], [], PATIENCE)[0], seen)
            try:
                seen += os.read(self.screen, 4096).decode()
            except OSError:  # every writer has gone
                break
        self.assertIn(until or "", seen)
        return seen

    def interrupt(self, number: signal.Signals, ranks: int = 0) -> subprocess.Popen[str]:
        process = self.start_on_terminal(ranks=ranks)
        self.assertIn("[2] impossible", self.read_screen(until="best fits 1 of 3"))
        process.send_signal(number)
        solved, interrupted = records_in(process.communicate(timeout=PATIENCE)[0])
        self.assertEqual((solved["status"], interrupted["status"]), ("solved", "interrupted"))
        self.assert_fits(interrupted["partial"]["program"], IMPOSSIBLE["examples"][:1])
        return process

    def test_signals_give_the_best_partial_program(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            self.assertEqual(self.interrupt(number).returncode, 0)
            self.assertIn(ERASE_LINE + "sunder: interrupted", self.read_screen())

    def test_progress_and_ctrl_c_under_mpirun(self) -> None:
        self.interrupt(signal.SIGINT, ranks=2)

    def test_quiet_shows_no_progress(self) -> None:
        self.start_on_terminal("--quiet", "--timeout", 0.7)
        self.assertEqual(self.read_screen(), "")

    def test_a_pipe_gets_no_progress(self) -> None:
        tasks = self.file("task.json", lines_of(IMPOSSIBLE))
        for ranks in (0, 2):
            output, errors = self.sunder("solve", tasks, "--timeout", 0.7, ranks=ranks)
            self.assertNotIn("\033", output + errors)

    def test_control_characters_in_the_input_stay_text(self) -> None:
        odd = "a\x1b[2J\x07\x7f\x9b2J\xa0"
        self.file("named.json", lines_of(EVENS | {"name": odd, "dsl": odd}))
        self.file(f"{odd}.json", "{")
        shown = "".join(self.sunder("solve", "named.json", f"{odd}.json"))
        shown += self.refusal(odd) + self.refusal("grammar", "--dsl", odd)
        self.assertEqual(shown.count("a?[2J???2J\xa0"), 5)
        record, _ = self.sunder("solve", "named.json", "--json")
        self.assertEqual(records_in(record)[0]["task"], odd)
        self.file("table.csv", f"given,{odd}\nab,AB\ncd,CD\nef,\n")
        shown += self.sunder("solve", "table.csv")[1]
        self.assertNotRegex(shown + record, "[\x1b\x07\x7f\x9b]")

    def test_a_record_comes_as_soon_as_its_task_ends(self) -> None:
        process = self.start_on_terminal("--timeout", 0)
        assert process.stdout
        self.assertTrue(select.select([process.stdout], [], [], PATIENCE)[0])
        self.assertEqual(records_in(process.stdout.readline())[0]["task"], "evens")
        self.assertIsNone(process.poll())
