"""Run inside with-slurm, on a build with MPICH."""

from cluster import WRONG_LAUNCHER, SlurmTest
from harness import SUNDER

WORDS = ["suite.jsonl", "--one-at-a-time", "--timeout=1"]


class MpichTest(SlurmTest):
    def test_its_own_mpirun(self) -> None:
        self.call("mpirun.mpich", "-np", 3, SUNDER, "solve", *WORDS, "--output=results")
        self.assertEqual(self.results("results", "timeout")["impossible"]["ranks"], 3)

    def test_a_job_on_three_nodes(self) -> None:
        self.finish(self.submit("--nodes=3", "results", *WORDS, SUNDER_LAUNCHER="srun --mpi=pmi2"))
        self.assertEqual(self.results("results", "timeout")["impossible"]["ranks"], 3)

    def test_the_mpirun_of_open_mpi_is_refused(self) -> None:
        mpirun = ["mpirun", "--oversubscribe", "-np", "2"]
        self.assertIn(WRONG_LAUNCHER, self.call(*mpirun, SUNDER, "solve", *WORDS, code=2))
