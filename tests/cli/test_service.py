from __future__ import annotations

import json
import os
import random
import signal
import socket
import stat
import subprocess
from typing import Any

from harness import (
    CONTRADICTORY,
    EVENS,
    EXAMPLES,
    IMPOSSIBLE,
    PATIENCE,
    CommandTest,
    Record,
    lines_of,
    records_in,
    task,
)

ENDLESS = {**IMPOSSIBLE, "options": {"timeout": 0, "memory": "64M"}}
STATUS = {"command": "status"}
SOCKET = ("--socket", "socket")


class Client:
    def __init__(self, path: str) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(PATIENCE)
        self.socket.connect(path)
        self.replies = self.socket.makefile("rb")

    def send(self, *requests: Record) -> None:
        self.socket.sendall(lines_of(*requests).encode())

    def receive(self) -> Record:
        reply: Record = json.loads(self.replies.readline())
        return reply

    def ask(self, request: Record) -> Record:
        self.send(request)
        return self.receive()

    def await_status(self, **expected: int) -> None:
        while not expected.items() <= self.ask(STATUS).items():
            pass

    def close(self) -> None:
        self.replies.close()
        self.socket.close()


class StandardInputTest(CommandTest):
    def serve(self, text: str, *options: object, ranks: int = 0) -> list[Record]:
        return records_in(self.sunder("serve", *options, stdin=text, ranks=ranks)[0])

    def test_more_tasks_than_the_queue_holds_all_get_their_answer(self) -> None:
        requests = [{**EVENS, "id": number} for number in range(100)]
        replies = self.serve(lines_of(*requests), "--queue", 3, ranks=2)
        self.assertEqual(sorted(reply["id"] for reply in replies), list(range(100)))
        self.assertEqual({reply["status"] for reply in replies}, {"solved"})

    def test_lines_as_editors_save_them(self) -> None:
        line = json.dumps(EVENS)
        replies = self.serve(f"\ufeff{line}\r\n\r\n  \n{line}")
        self.assertEqual([reply["status"] for reply in replies], ["solved"] * 2)

    def test_options_last_for_one_task(self) -> None:
        options = {"seed": 2**64 - 1, "max-programs": "5000", "no-prune": True, "depth": None}
        text = lines_of({**EVENS, "id": "own", "options": options}, {**EVENS, "id": "plain"})
        used = {reply["id"]: reply["options"] for reply in self.serve(text, "--depth", 4)}
        keys = ["seed", "max-programs", "no-prune", "depth", "timeout"]
        self.assertEqual([used["own"][key] for key in keys], [2**64 - 1, 5000, True, 4, 0])
        self.assertEqual([used["plain"][key] for key in keys], [0, None, False, 4, 60])

    def test_bad_requests_name_their_line_and_cause(self) -> None:
        os.mkfifo(self.folder / "trap")  # opening it would hang the service
        cases: list[tuple[Any, str]] = [
            ([1], "a task is an object"),
            ({**EVENS, "id": 1.5}, '"id" must be'),
            ({**EVENS, "progress": 1}, "true or false"),
            ({**EVENS, "dsl": "trap"}, "cannot name a file"),
            ({**EVENS, "options": {"dsl": "trap"}}, "cannot name a file"),
            ({**EVENS, "options": {"weights": "trap"}}, "cannot name a file"),
            ({**EVENS, "options": {"weights": "-"}}, "cannot name a file"),
            ({**EVENS, "options": {"memory": "65M"}}, "at most the service's"),
            ({**EVENS, "options": {"queue": 9}}, "cannot be set for one task"),
            ({**EVENS, "options": {"share": "0/2"}}, "cannot be set for one task"),
            ({**EVENS, "options": {"timeout": -1}}, "--timeout takes"),
            ({**EVENS, "options": {"dpeth": 3}}, "unknown option"),
            ({**EVENS, "options": []}, "must be an object"),
            ({"command": "reboot"}, '"command" must be'),
            ({"command": "cancel", "tsak": "evens"}, "no key"),
        ]
        lowered = {**EVENS, "options": {"memory": 0}}
        *errors, last = self.serve(
            lines_of(*(request for request, _ in cases), lowered), "--memory", "64M"
        )
        self.assertEqual(len(errors), len(cases))
        for line, (reply, (_, cause)) in enumerate(zip(errors, cases), 1):
            self.assertEqual(reply["status"], "error")
            self.assertIn(f"request:{line}:", reply["message"])
            self.assertIn(cause, reply["message"])
        self.assertEqual((last["status"], last["options"]["memory"]), ("solved", 64 << 20))


class SocketTest(CommandTest):
    def serve(self, *options: object, ranks: int = 0) -> subprocess.Popen[str]:
        service = self.start("serve", *SOCKET, *options, ranks=ranks)
        self.addCleanup(service.wait, PATIENCE)
        self.addCleanup(service.terminate)
        assert service.stderr
        self.assertTrue(any("listening" in line for line in service.stderr))
        return service

    def connect(self) -> Client:
        client = Client(str(self.folder / "socket"))
        self.addCleanup(client.close)
        return client

    def test_submit_reports_what_solve_does(self) -> None:
        self.serve("--queue", 2)
        wide = task("wide\n", ([2**63 - 1, -(2**63)], [-(2**63), 2**63 - 1]))
        typed = task("typed", ([], []), type="list(bool) -> list(bool)", dsl="dreamcoder")
        more = self.file("more.jsonl", lines_of(wide, typed, CONTRADICTORY) + "{broken\n")
        sketched = self.file("s.json", lines_of({**EVENS, "sketch": ["(SORT ?)", "(TAKE 2 ?)"]}))
        tasks = [*EXAMPLES.glob("*.json"), more, sketched]
        words = [*tasks, "--max-programs", 20000, "--solutions", 2, "--json"]
        keys = ["task", "identity", "status", "solutions", "tests_passed", "message", "id"]
        solved, submitted = (
            sorted(str([record.get(key) for key in keys]) for record in records_in(output))
            for output, _ in (self.sunder("solve", *words), self.sunder("submit", *SOCKET, *words))
        )
        self.assertEqual(submitted, solved)
        sketches = ["--sketch", "(REVERSE (REVERSE ?))", "--sketch", "(SORT var0)"]
        output, _ = self.sunder("submit", *SOCKET, sketched, *sketches)
        self.assertIn("(REVERSE (REVERSE (FILTER[EVEN] var0)))", output)
        output, _ = self.sunder("submit", *SOCKET, EXAMPLES / "top-k.json")
        self.assertRegex(output, r"^top-k: solved .*\n  \(TAKE .* passes 1 of 1 tests\n$")
        self.assertIn(
            "only 'sunder solve'", self.refusal("submit", *SOCKET, EXAMPLES / "names.csv")
        )
        self.sunder("submit", *SOCKET, more, "--require-solved", code=1)

    def test_submit_refuses_bad_usage(self) -> None:
        self.assertIn("no service answers", self.refusal("submit", *SOCKET, "--status"))
        self.serve("--memory", "64M")
        self.assertIn("needs --socket", self.refusal("submit", EXAMPLES))
        for words, complaint in [
            ([], "either TASKS"),
            ([str(EXAMPLES), "--shutdown"], "either TASKS"),
            ([str(EXAMPLES), "--dsl", "mine.dsl"], "cannot name a file"),
            ([str(EXAMPLES), "--memory", "1G"], "at most the service's"),
            ([str(self.file("own.json", lines_of({**EVENS, "dsl": "x"})))], "evens was refused"),
        ]:
            self.assertIn(complaint, self.refusal("submit", *SOCKET, *words))

    def test_the_socket_is_private_and_never_stolen(self) -> None:
        path = self.file("socket", "precious")
        self.assertIn("not a socket", self.refusal("serve", *SOCKET))
        self.assertEqual(path.read_text(), "precious")
        path.unlink()
        first = self.serve()
        self.assertEqual(stat.S_IMODE(path.stat().st_mode), 0o600)
        self.assertIn("in use", self.refusal("serve", *SOCKET))
        self.assertEqual(self.connect().ask(EVENS)["status"], "solved")
        first.kill()
        first.wait()
        self.serve()
        self.assertEqual(self.connect().ask(EVENS)["status"], "solved")

    def test_long_tasks_do_not_starve_short_ones(self) -> None:
        service = self.serve(ranks=2)
        slow, quick = self.connect(), self.connect()
        slow.send(*[ENDLESS] * 3)
        quick.await_status(unfinished=3)
        self.assertEqual(quick.ask(EVENS)["status"], "solved")
        self.assertEqual(slow.ask(EVENS)["status"], "solved")
        output, _ = self.sunder("submit", *SOCKET, "--cancel", "impossible", "--shutdown")
        self.assertEqual(output, "cancelled: 3\n")
        self.assertEqual([slow.receive()["status"] for _ in range(3)], ["interrupted"] * 3)
        self.assertEqual(service.wait(PATIENCE), 0)

    def test_clients_take_turns(self) -> None:
        self.serve("--queue", 2000)
        greedy, modest = self.connect(), self.connect()
        greedy.send(*[{**IMPOSSIBLE, "options": {"timeout": 0.02}}] * 2000)
        greedy.send(STATUS)
        while "event" not in greedy.receive():
            pass
        self.assertEqual(modest.ask(EVENS)["status"], "solved")
        self.assertGreater(modest.ask(STATUS)["unfinished"], 0)
        greedy.close()
        modest.await_status(unfinished=0, finished=2001)

    def test_progress_and_cancel(self) -> None:
        self.serve()
        client = self.connect()
        progress = client.ask({**ENDLESS, "id": "a", "progress": True})
        self.assertEqual((progress["id"], progress["event"]), ("a", "progress"))
        self.assertEqual(self.connect().ask({"command": "cancel", "id": "a"})["cancelled"], 0)
        client.send({"command": "cancel", "id": "b"}, {"command": "cancel", "id": "a"})
        replies = [client.receive()]
        while "status" not in replies[-1]:
            replies.append(client.receive())
        self.assertEqual([reply["cancelled"] for reply in replies if "cancelled" in reply], [0, 1])
        self.assertEqual(replies[-1]["status"], "interrupted")

    def test_a_full_queue_refuses_only_its_client(self) -> None:
        self.serve("--queue", 1)
        client = self.connect()
        client.send(ENDLESS)
        refusal = client.ask({**EVENS, "id": 7})
        self.assertEqual((refusal["id"], refusal["status"]), (7, "error"))
        self.assertIn("queue is full", refusal["message"])
        self.assertEqual(self.connect().ask(EVENS)["status"], "solved")

    def test_too_many_clients_and_too_long_a_line(self) -> None:
        self.serve()
        clients = [self.connect() for _ in range(65)]
        self.assertIn("64 clients", clients[-1].receive()["message"])
        clients[0].socket.sendall(b"x" * (17 << 20))
        self.assertIn("at most 16 MiB", clients[0].receive()["message"])
        clients[0].socket.sendall(b"\n")
        self.assertEqual(clients[0].ask(EVENS)["status"], "solved")

    def test_bad_clients_affect_only_themselves(self) -> None:
        self.serve()
        good, vanishing, halting, deaf, garbled = (self.connect() for _ in range(5))
        vanishing.send(ENDLESS)
        good.await_status(unfinished=1)
        vanishing.close()
        good.await_status(unfinished=0, clients=4)
        halting.socket.sendall(b'{"examples": [')
        deaf.socket.settimeout(0.2)
        with self.assertRaises(socket.timeout):
            deaf.send(*[STATUS] * 200_000)
        generator = random.Random(1)
        for _ in range(300):
            line = bytearray(json.dumps({**EVENS, "options": {"max-programs": 99}}).encode())
            line[generator.randrange(len(line))] = generator.choice(b'\0\xff"\\{]-e,')
            garbled.socket.sendall(line + b"\n")
            self.assertIn("status", garbled.receive())
        self.assertEqual(good.ask(EVENS)["status"], "solved")
        deaf.close()
        good.await_status(clients=3)

    def test_a_client_may_close_its_sending_side(self) -> None:
        self.serve()
        client = self.connect()
        client.send({**IMPOSSIBLE, "options": {"timeout": 0.05}})
        client.socket.shutdown(socket.SHUT_WR)
        self.assertEqual([json.loads(line)["status"] for line in client.replies], ["timeout"])

    def test_shutdown_waits_for_tasks_and_a_signal_does_not(self) -> None:
        service = self.serve()
        client = self.connect()
        client.send(ENDLESS)
        self.assertEqual(client.ask({"command": "shutdown"})["event"], "shutdown")
        self.assertIn("shutting down", client.ask(EVENS)["message"])
        self.assertEqual(self.record("submit", *SOCKET, "--status")["unfinished"], 1)
        service.terminate()
        self.assertEqual(client.receive()["status"], "interrupted")
        self.assertEqual(service.wait(PATIENCE), 0)
        self.assertFalse((self.folder / "socket").exists())

    def test_submit_fails_if_the_service_ends_its_tasks_to_stop(self) -> None:
        service = self.serve()
        client = self.start("submit", *SOCKET, self.file("task.json", lines_of(IMPOSSIBLE)))
        self.connect().await_status(unfinished=1)
        service.terminate()
        output, errors = client.communicate(timeout=PATIENCE)
        self.assertIn("interrupted", output)
        self.assertIn("stopped early", errors)
        self.assertEqual(client.returncode, 2)

    def test_submit_when_either_side_is_stopped(self) -> None:
        service = self.serve()
        words = ["submit", *SOCKET, self.file("task.json", lines_of(IMPOSSIBLE)), "--json"]
        watcher = self.connect()
        interrupted = self.start(*words)
        watcher.await_status(unfinished=1)
        interrupted.send_signal(signal.SIGINT)
        (record,) = records_in(interrupted.communicate(timeout=PATIENCE)[0])
        self.assertEqual(record["status"], "interrupted")
        orphaned = self.start(*words)
        watcher.await_status(unfinished=1)
        service.kill()
        self.assertIn("stopped early", orphaned.communicate(timeout=PATIENCE)[1])
        self.assertEqual(orphaned.returncode, 2)
