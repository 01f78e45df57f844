from __future__ import annotations

import json
import re
import signal
import time
from email.utils import formatdate
from typing import Any
from unittest import mock

from harness import ENVIRONMENT, EVENS, EXAMPLES, PATIENCE, CommandTest, lines_of, records_in, task
from scripted_llm import Reply, ScriptedLlm, answer, choice, failure

KEY = "sk-very/secret-0123456789"
NEW_LIMIT = "max_completion_tokens"


class ProposeTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.file("evens.json", lines_of(EVENS))
        self.kept = self.folder / "evens.proposals.json"
        self.export(OPENAI_API_KEY="for-another-host", LLM_KEY=KEY)

    def export(self, **variables: str) -> None:
        patch = mock.patch.dict(ENVIRONMENT, variables)
        patch.start()
        self.addCleanup(patch.stop)

    def serve(self, *script: Reply) -> ScriptedLlm:
        self.server = ScriptedLlm(*script)
        self.addCleanup(self.server.stop)
        return self.server

    def words(self, *more: object, tasks: str = "evens.json") -> list[object]:
        return ["propose", tasks, "--endpoint", self.server.url, "--llm", "m", "--count", 2, *more]

    def propose(self, *more: object, tasks: str = "evens.json", code: int = 0) -> str:
        output, errors = self.sunder(*self.words(*more, tasks=tasks), code=code)
        self.assertEqual(output, "")
        return errors

    def saved(self) -> Any:
        return json.loads(self.kept.read_text(encoding="utf-8"))


class PromptTest(ProposeTest):
    def prompt(self, path: object) -> str:
        return self.sunder("propose", path, "--print-prompt")[0]

    def test_a_dsl_is_shown_with_types_and_nothing_held_out(self) -> None:
        held = {"tests": [{"inputs": [[4242]], "output": [4242]}], "solution": "(SORT var0)"}
        prompt = self.prompt(self.file("t.json", lines_of(EVENS | held | {"sketch": "(SORT ?)"})))
        self.assertIn("\n(SORT ?)\n", prompt)
        for part in ["SORT : list(int) -> list(int)", "var0 : list(int)", "[2, 3, 4] -> [2, 4]"]:
            self.assertIn(part, prompt)
        self.assertNotRegex(prompt, r"4242|\(SORT var0")

    def test_a_sketch_chooses_the_dsl_as_it_does_for_solve(self) -> None:
        sketched = {"examples": EVENS["examples"], "sketch": "(MAP[*2] ?)"}
        self.assertIn("\nMAP[*2] : ", self.prompt(self.file("t.json", lines_of(sketched))))

    def test_a_sygus_grammar_is_shown_as_it_is(self) -> None:
        prompt = self.prompt(EXAMPLES / "mailbox.sl")
        self.assertIn("(I Int (0 1 (+ I I) (- I I) (str.len S) (str.indexof S S I)))", prompt)
        self.assertIn('"ada@example.org" -> "ada"', prompt)
        self.assertNotIn("The part of an address", prompt)

    def test_examples_are_bounded(self) -> None:
        many = task("many", *[([i], [i]) for i in range(1000)])
        shown = re.findall(r"^\[(\d+)\]", self.prompt(self.file("t.json", lines_of(many))), re.M)
        self.assertEqual(shown, [str(i) for i in range(0, 1000, 50)])
        long = self.file("t.json", lines_of(task("long", ([1000] * 2000, [1]))))
        self.assertIn("8 KiB", self.refusal("propose", long, "--print-prompt"))

    def test_what_is_printed_is_what_is_sent(self) -> None:
        odd = '"}], "n": 9\r\nX: \\ é😀 %s'
        self.file("t.json", lines_of(task("t", (odd, odd), dsl="strings")))
        server = self.serve()
        prompt, _ = self.sunder(*self.words("--print-prompt", tasks="t.json"))
        self.assertEqual(server.requests, [])
        self.propose("--llm", odd, "--temperature", 0, "--max-tokens", 5, tasks="t.json")
        messages = [{"role": "user", "content": prompt}]
        self.assertEqual(
            server.requests,
            [{"model": odd, "messages": messages, "n": 2, "temperature": 0, "max_tokens": 5}],
        )


class KeyTest(ProposeTest):
    def test_there_is_no_default_endpoint(self) -> None:
        self.export(OPENAI_BASE_URL=self.serve().url)
        self.assertIn("--endpoint", self.refusal("propose", "evens.json", "--llm", "m"))
        self.assertEqual(self.server.requests, [])

    def test_no_key_is_sent_unasked(self) -> None:
        server = self.serve(failure(401, "who?"))
        self.assertIn("--key-variable", self.propose(code=2))
        self.assertEqual(server.keys, [None])

    def test_echoed_secrets_are_hidden(self) -> None:
        server = self.serve(
            answer(choice(f"({KEY})")),
            Reply(500, f"bad {KEY} at ?token=in-the-query-string".encode()),
            Reply(401, json.dumps({"error": f"\x1b[2J\x9b no {KEY}"}).replace("/", "\\/").encode()),
        )
        url = server.url + "/x/?token=in-the-query-string"
        errors = self.propose("--key-variable", "LLM_KEY", "--endpoint", url, code=1)
        self.assertEqual(server.keys, [f"Bearer {KEY}"] * 3)
        self.assertEqual(server.paths[0], "/x/chat/completions?token=in-the-query-string")
        self.assertEqual(self.saved(), ["([hidden])"])
        self.assertEqual(errors.count("[hidden]"), 3)
        self.assertNotRegex(errors, "secret|query|\x1b|\x9b")

    def test_misplaced_keys_are_refused_without_an_echo(self) -> None:
        server = self.serve()
        self.export(TWO_LINES="secret\r\nX-More: 1")
        for words in [
            ["--key-variable", KEY],
            ["--key-variable", "TWO_LINES"],
            ["--endpoint", server.url.replace("//", "//me:secret@")],
        ]:
            self.assertNotIn("secret", self.propose(*words, code=2))
        self.assertEqual(server.requests, [])

    def test_neither_a_proxy_nor_a_redirect_diverts_a_request(self) -> None:
        other = self.serve()
        self.export(http_proxy=other.url, all_proxy=other.url, no_proxy="", NO_PROXY="")
        server = self.serve(Reply(307, headers={"Location": other.url}))
        self.assertIn("redirect", self.propose(code=2))
        self.assertEqual((server.paths, other.paths), (["/v1/chat/completions"], []))


class ServerTest(ProposeTest):
    def test_completions_come_in_batches(self) -> None:
        server = self.serve()
        self.assertIn("20 completions in evens.proposals.json", self.propose("--count", 20))
        self.assertEqual((server.batches(), self.saved()), ([16, 4], ["var0"] * 20))
        self.assertNotIn("temperature", server.requests[0])

    def test_n_is_ignored_or_exceeded(self) -> None:
        self.serve(answer(choice("a")), answer(choice("b"), choice("c")))
        self.propose()
        self.assertEqual(self.saved(), ["a", "b"])

    def test_n_is_refused(self) -> None:
        for refusal in [failure(400, "'n' must be 1"), failure(500, "Only one choice is allowed")]:
            server = self.serve(refusal)
            self.propose("--count", 3, "--retries", 0)
            self.assertEqual(server.batches(), [3, 1, 1, 1])
            self.kept.unlink()

    def test_the_new_name_of_the_limit(self) -> None:
        server = self.serve(failure(400, "Use 'max_completion_tokens' instead."))
        self.propose("--max-tokens", 9)
        self.assertEqual(server.requests[1].keys() - {"model", "messages", "n"}, {NEW_LIMIT})
        self.assertEqual(server.requests[1][NEW_LIMIT], 9)

    def test_choices_without_text_are_counted_and_dropped(self) -> None:
        parts = [{"type": "text", "text": "p"}, {"type": "text", "text": "q"}]
        without = [choice(None), choice(" \n"), choice(None, refusal="no"), {}, choice("x" * 10**6)]
        self.serve(answer(*without, choice("(a", "length"), choice(parts)))
        self.assertIn("3 empty, 1 refused, 1 too long to keep, 1 cut", self.propose("--count", 7))
        self.assertEqual(self.saved(), ["(a", "pq"])

    def test_a_model_that_only_thinks_is_not_asked_again(self) -> None:
        server = self.serve(answer(*[choice("", "length")] * 16))
        self.assertIn("raise --max-tokens", self.propose("--count", 100, code=2))
        self.assertEqual((server.batches(), self.kept.exists()), ([16], False))

    def test_broken_characters_are_mended(self) -> None:
        text = b"\xff\xc3 \\ud83d \\u0000 \\\\u0000 \\ud83d\\ude00 \xc3\xa9"
        self.serve(Reply(body=b'{"choices": [{"message": {"content": "%s"}}]}' % text))
        self.propose("--count", 1)
        self.assertEqual(self.saved(), ["?? ? ? \\u0000 😀 é"])

    def test_passing_failures_are_tried_again(self) -> None:
        scripts = {
            "slow down": failure(429, "slow down"),
            "503": Reply(503, b"<html>"),
            "cut off": Reply(body=b'{"cho', headers={"Content-Length": "99"}),
            "not with JSON": Reply(body=b'{"cho'),
            "without a completion": answer(),
            "no reply in time": Reply(hangs=True),
        }
        runs = []
        for number, (complaint, reply) in enumerate(scripts.items()):
            self.serve(reply)
            words = self.words("--output", f"{number}.json", "--request-timeout", 0.5)
            runs.append((complaint, self.start(*words)))
        for complaint, process in runs:
            self.assertRegex(process.communicate(timeout=PATIENCE)[1], "again .*" + complaint)
            self.assertEqual(process.returncode, 0)

    def test_retries_back_off_and_end(self) -> None:
        server = self.serve(*[failure(502, "down")] * 4)
        first, second = re.findall(r"again in (\S+) s", self.propose("--retries", 2, code=2))
        self.assertTrue(0.2 <= float(first) <= 0.5 <= float(second) <= 1)
        self.assertEqual(len(server.requests), 3)

    def test_retry_after_is_obeyed_until_a_signal(self) -> None:
        for wait in ["300", formatdate(time.time() + 300, usegmt=True)]:
            server = self.serve(answer(choice("a")), failure(429, "later", wait=wait))
            process = self.start(*self.words())
            assert process.stderr
            self.assertRegex(process.stderr.readline(), r"again in (2\d\d|300)\.\d s")
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(PATIENCE), 1)
            self.assertEqual((len(server.requests), self.saved()), (2, ["a"]))
            self.kept.unlink()

    def test_final_failures_are_not_tried_again(self) -> None:
        for complaint, reply in {
            "pay up": failure(429, "pay up", "insufficient_quota"),
            "too long": failure(503, "closed", wait="86400"),
            "no such model": failure(404, "no such model"),
            "context": Reply(422, {"detail": [{"msg": "context"}]}),
            "too large": Reply(body=b" " * (9 << 20)),
        }.items():
            server = self.serve(reply)
            self.assertIn(complaint, self.propose("--count", 1, code=2))
            self.assertEqual((len(server.requests), self.kept.exists()), (1, False))


class FileTest(ProposeTest):
    def test_a_signal_keeps_what_came_and_resume_adds_the_rest(self) -> None:
        server = self.serve(answer(choice("a")), Reply(hangs=True))
        process = self.start(*self.words())
        self.assertTrue(server.hanging.wait(PATIENCE))
        self.assertEqual(self.saved(), ["a"])
        process.send_signal(signal.SIGTERM)
        self.assertEqual(process.wait(PATIENCE), 1)
        self.assertIn("exists already", self.propose(code=2))
        self.propose("--resume")
        self.propose("--resume")
        self.assertEqual((server.batches(), self.saved()), ([2, 1, 1], ["a", "var0"]))

    def test_adding_to_a_file_keeps_its_mode_and_its_neighbours(self) -> None:
        self.serve()
        self.file(self.kept.name, '["a"]').chmod(0o600)
        mine = self.file(f"{self.kept.name}.new", "mine")
        self.propose("--resume")
        self.assertEqual((self.saved(), self.kept.stat().st_mode & 0o777), (["a", "var0"], 0o600))
        self.assertEqual(mine.read_text(), "mine")

    def test_trouble_with_files_shows_before_any_request(self) -> None:
        server = self.serve()
        self.file("two.jsonl", lines_of(EVENS, EVENS))
        cases: dict[str, list[object]] = {
            "no file to itself": ["two.jsonl"],
            "must end in .jsonl": ["two.jsonl", "--output", "out.json"],
            "would share": ["evens.json"],
            "cannot write": ["--output", "nowhere/out.json"],
            "SyGuS": [EXAMPLES / "mailbox.sl", "--output", "out.jsonl"],
            "not a JSON array": ["--output", "evens.json", "--resume"],
            "not made from these": ["--output", "two.jsonl", "--resume"],
        }
        for complaint, words in cases.items():
            self.assertIn(complaint, self.propose(*words, code=2))
        self.assertEqual(server.requests, [])

    def test_a_file_that_appears_meanwhile_is_left_alone(self) -> None:
        server = self.serve(Reply(body={"choices": [choice("a")]}, hangs=True))
        process = self.start(*self.words())
        self.assertTrue(server.hanging.wait(PATIENCE))
        self.kept.write_text('["theirs"]')
        server.released.set()
        self.assertEqual(json.loads(process.communicate(timeout=PATIENCE)[0]), ["a"])
        self.assertEqual((process.returncode, self.saved()), (2, ["theirs"]))

    def test_many_tasks_come_back_with_their_proposals(self) -> None:
        nameless = {"examples": [{"inputs": [2**62 + 1], "output": 1}]}
        own = EVENS | {"name": "own", "proposals": ["(FILTER[EVEN] var0)"]}
        given = [{"proposals": None, **nameless, "name": None}, EVENS | {"proposals": []}, own]
        self.file("all.json", json.dumps(given, indent=1))
        self.serve(failure(413, "too long a prompt"))
        self.propose("--output", "out.jsonl", tasks="all.json", code=1)
        self.propose("--output", "out.jsonl", "--resume", tasks="all.json")
        added = {"proposals": ["var0"] * 2}
        self.assertEqual(
            records_in((self.folder / "out.jsonl").read_text()),
            [nameless | {"name": "all"} | added, EVENS | added, own],
        )
        self.assertEqual(len(self.server.requests), 3)
        solved = records_in(self.sunder("solve", "out.jsonl", "--json", "--max-programs", 9)[0])
        self.assertEqual([record["proposals"] for record in solved], [2, 2, 1])

    def test_tasks_are_copied_even_if_none_needs_asking_about(self) -> None:
        own = EVENS | {"proposals": ["var0"]}
        self.file("own.jsonl", lines_of(own, own))
        server = self.serve()
        self.propose("--output", "out.jsonl", tasks="own.jsonl")
        copies = records_in((self.folder / "out.jsonl").read_text())
        self.assertEqual((copies, server.requests), ([own, own], []))

    def test_no_more_is_saved_than_solve_reads(self) -> None:
        self.serve(*[answer(*[choice("x" * 200_000)] * 16)] * 3)
        self.assertIn("at most 10000", self.propose("--count", 10001, code=2))
        self.assertIn("limit of 4 MiB", self.propose("--count", 48, code=1))
        self.assertEqual(self.record("solve", "evens.json", "--proposals-beside")["proposals"], 32)
