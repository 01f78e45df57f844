"""Run inside with-hosts: the ranks are on three hosts, and talk over TCP."""

from pathlib import Path

from cluster import SUITE, ClusterTest
from harness import IMPOSSIBLE, SUNDER, lines_of, records_in

MPIRUN = ["mpirun", "--host", "h1:2,h2:1,h3:2"]


class HostsTest(ClusterTest):
    def test_only_the_first_host_needs_the_files(self) -> None:
        Path("/run/local/suite.jsonl").write_text(SUITE)
        self.call(*MPIRUN, "sh", "-c", "echo $(hostname) $(ls /run/local) >>seen")
        seen = (self.folder / "seen").read_text().splitlines()
        self.assertCountEqual(seen, ["h1 suite.jsonl"] * 2 + ["h2", "h3", "h3"])

        words = ["/run/local/suite.jsonl", "--one-at-a-time", "--timeout=2", "--output=results"]
        self.call(*MPIRUN, SUNDER, "solve", *words)
        record = self.results("results", "timeout")["impossible"]
        self.assertEqual([each > 0 for each in record["rank_cpu_seconds"]], [True] * 5)

    def test_the_hosts_cover_the_grammar(self) -> None:
        bounds = ["--dsl=deepcoder", "--depth=4", "--max-size=5", "--no-prune", "--weights=random"]
        programs = int(self.record("grammar", *bounds)["programs"])
        words = [self.file("task.json", lines_of(IMPOSSIBLE)), *bounds, "--search=heap"]
        self.call(*MPIRUN, SUNDER, "solve", *words, "--output=results")
        (record,) = records_in((self.folder / "results").read_text())
        self.assertEqual(record["status"], "exhausted")
        # Ranks that join a task repeat the programs tied at the cost that it had reached.
        self.assertIn(record["programs"], range(programs, programs + programs // 100))
