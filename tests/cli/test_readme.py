"""The README's console blocks, run in one shell. .ci/run runs its sh blocks, which build."""

import re
import subprocess
from pathlib import Path

from harness import MPI_ENVIRONMENT, PATIENCE, ROOT, SUNDER, CommandTest

BLOCK = re.compile(r"^```console\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# A command, with its here-document if it has one, and what it prints.
STEP = re.compile(r"^\$ (.*<<'END'\n(?:.*\n)*?END\n|.*\n)((?:(?!\$ ).*\n)*)", re.MULTILINE)
# Times, counts and the choice among programs that fit depend on the processor.
UNSETTLED = re.compile(
    r"[\d.]+ (?:s|times|(?:[kMG] )?programs)\b|solved \d+|^  \(.* bits", re.MULTILINE
)
SEPARATOR = "\f"


def transcript() -> list[tuple[str, str]]:
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    return [step for block in BLOCK.findall(readme) for step in STEP.findall(block)]


class ReadmeTest(CommandTest):
    maxDiff = None

    def outputs_of(self, commands: list[str]) -> list[str]:
        for name in "configs", "scripts":
            (self.folder / name).symlink_to(ROOT / name)
        script = "".join(f"{command}printf '{SEPARATOR}'\n" for command in commands)
        done = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", script],
            check=False,
            cwd=self.folder,
            encoding="utf-8",
            env=MPI_ENVIRONMENT | {"PATH": f"{Path(SUNDER).parent}:{MPI_ENVIRONMENT['PATH']}"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=PATIENCE,
        )
        self.assertEqual(done.returncode, 0, done.stdout)
        return done.stdout.split(SEPARATOR)

    def test_each_command_prints_what_is_shown(self) -> None:
        steps = transcript()
        self.assertTrue(steps)
        outputs = self.outputs_of([command for command, _ in steps])
        for (command, shown), printed in zip(steps, outputs):
            with self.subTest(command):
                self.assertEqual(UNSETTLED.sub("…", printed), UNSETTLED.sub("…", shown))
