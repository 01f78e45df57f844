"""scripts/experiment with sbatch. Run inside with-slurm."""

import subprocess

from harness import PATIENCE
from test_experiment import CONFIG, ExperimentCase


class ExperimentJobsTest(ExperimentCase):
    def test_queued_jobs_are_waited_for_and_lost_ones_replaced(self) -> None:
        self.file("config.ini", CONFIG.replace("shares", "sbatch").replace("18", "28"))
        nodes = ["--nodes=1 2", "--ranks-per-node=1"]
        with self.begin(*nodes, "--sbatch=--hold") as first:
            assert first.stderr
            kept, lost = (first.stderr.readline().split()[2].rstrip(":") for _ in range(2))
        subprocess.run(["scancel", lost], check=True)
        with self.begin(*nodes) as second:
            assert second.stderr
            submitted = second.stderr.readline()
            subprocess.run(["scontrol", "release", kept], check=True)
            self.assertEqual(second.wait(PATIENCE), 0, second.stderr.read())
        self.assertIn("heap, 2 ranks", submitted)
        self.assert_scaling("sbatch", 2)
