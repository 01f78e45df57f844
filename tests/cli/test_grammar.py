from harness import CommandTest

DEEPCODER = ["--dsl", "deepcoder", "--type", "list(int) -> list(int)"]


class GrammarTest(CommandTest):
    def test_count_is_a_string(self) -> None:
        self.assertEqual(self.record("grammar", *DEEPCODER, "--depth", 1)["programs"], "1")
        self.assertRegex(self.record("grammar", *DEEPCODER, "--depth", 6)["programs"], r"^\d{30,}$")
        self.assertEqual(self.record("grammar", *DEEPCODER)["programs"], "infinite")

    def test_count_is_the_number_of_programs_listed(self) -> None:
        for bounds in (["--depth", "3"], ["--max-size", "3", "--no-prune"]):
            listed = self.sunder("enumerate", *DEEPCODER, *bounds)[0].count("\n")
            self.assertEqual(self.record("grammar", *DEEPCODER, *bounds)["programs"], str(listed))

    def test_prints_rules_unless_quiet(self) -> None:
        self.assertIn("SORT", self.sunder("grammar", *DEEPCODER)[0])
        self.assertEqual(self.sunder("grammar", *DEEPCODER, "--quiet")[0].count("\n"), 1)


class SplitTest(CommandTest):
    def test_each_measure_covers_every_share(self) -> None:
        record = self.record("split", *DEEPCODER, "--depth", 5, "--weights=random", "--shares", 8)
        self.assertAlmostEqual(record["by_probability"]["total"], 1, places=3)
        for measure in [record["by_probability"], record["by_sqrt_mass"], *record["by_count"]]:
            shares = measure["shares"]
            self.assertEqual(len(shares), 8)
            self.assertAlmostEqual(measure["balance"], sum(shares) / 8 / max(shares), places=5)

    def test_each_way_is_best_by_its_own_measure(self) -> None:
        words = ["split", *DEEPCODER, "--depth", "6", "--weights", "random", "--shares", "64"]
        counted = self.record(*words)
        published = self.record(*words, "--split", "probability")
        self.assertGreater(counted["by_count"][2]["balance"], published["by_count"][2]["balance"])
        self.assertLess(
            counted["by_probability"]["balance"], published["by_probability"]["balance"]
        )

    def test_more_shares_than_programs(self) -> None:
        output, _ = self.sunder("split", *DEEPCODER, "--depth", 1, "--shares", 4)
        self.assertIn("0.250  by probability", output)
        self.assertIn("0.250  by count", output)
