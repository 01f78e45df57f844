from harness import PATIENCE, CommandTest, records_in

GRAMMAR = ["--dsl", "deepcoder", "--weights", "random", "--seed", "3"]


class EnumerateTest(CommandTest):
    def listing(self, *options: object) -> list[tuple[float, str]]:
        lines = self.sunder("enumerate", *GRAMMAR, *options)[0].splitlines()
        return [(float(cost), text) for cost, text in (line.split("\t") for line in lines)]

    def test_heap_lists_distinct_programs_cheapest_first(self) -> None:
        costs, programs = zip(*self.listing("--max-programs", 5000))
        self.assertEqual(list(costs), sorted(costs))
        self.assertEqual(len(set(programs)), 5000)

    def test_a_polymorphic_dsl_has_no_repeats(self) -> None:
        output, _ = self.sunder("enumerate", "--dsl", "dreamcoder", "--max-programs", 20000)
        self.assertEqual(len({line.split("\t")[1] for line in output.splitlines()}), 20000)

    def test_probabilities_sum_to_one(self) -> None:
        self.assertAlmostEqual(sum(2**-cost for cost, _ in self.listing("--depth", 3)), 1, places=6)

    def test_json_lists_the_same(self) -> None:
        output, _ = self.sunder("enumerate", *GRAMMAR, "--depth", 2, "--json")
        records, listing = records_in(output), self.listing("--depth", 2)
        self.assertEqual([each["program"] for each in records], [text for _, text in listing])
        for record, (cost, _) in zip(records, listing):
            self.assertAlmostEqual(record["cost"], cost, places=8)

    def test_max_cost(self) -> None:
        expected = [each for each in self.listing("--depth", 3) if each[0] <= 12]
        self.assertCountEqual(self.listing("--depth", 3, "--max-cost", 12), expected)

    def test_shares_hold_every_program_once(self) -> None:
        whole = sorted(self.listing("--depth", 3))
        for options in (["--search=heap"], ["--split=probability"], ["--search=bucket"]):
            with self.subTest(options):
                shares = [self.listing("--depth=3", f"--share={i}/3", *options) for i in range(3)]
                self.assertEqual(sorted(each for share in shares for each in share), whole)

    def test_sqrt_repeats_from_its_seed_and_names_its_depth(self) -> None:
        words = ["enumerate", "--search", "sqrt", "--max-programs", "50"]
        output, errors = self.sunder(*words)
        self.assertIn("--depth 6", errors)
        self.assertEqual(self.sunder(*words)[0], output)
        self.assertNotEqual(self.sunder(*words, "--seed", 1)[0], output)
        self.assertEqual(self.sunder(*words, "--depth", 3)[1], "")
        self.assertEqual(self.sunder(*words)[0], self.sunder(*words, "--depth=6")[0])

    def test_quiet_only_counts(self) -> None:
        for method in ("heap", "bucket", "sqrt"):
            record = self.record("enumerate", "--quiet", "--search", method, "--max-programs", 9999)
            self.assertEqual((record["programs"], record["status"]), (9999, "limit"))
            self.assertLessEqual({"seconds", "cpu_seconds", "peak_memory"}, record.keys())

    def test_curve_sums_the_distinct_programs_of_the_listing(self) -> None:
        for method in "heap bucket sqrt astar threshold sort-and-add dfs bfs".split():
            with self.subTest(method):
                options = ["--search", method, "--depth", "3", "--max-programs", "1500"]
                listing = self.listing(*options)
                output, _ = self.sunder("enumerate", *GRAMMAR, *options, "--curve", "--json")
                points = records_in(output)
                self.assertEqual((points[0]["programs"], points[-1]["programs"]), (1, 1500))
                for point in points:
                    expected = sum(2**-cost for cost, _ in set(listing[: point["programs"]]))
                    self.assertAlmostEqual(point["probability"], expected, places=6)

    def test_curve_estimates_the_draws_that_it_cannot_remember(self) -> None:
        words = ["enumerate", "--curve", "--search=sqrt", "--depth=4", "--max-programs=400000"]
        words += ["--dsl", "deepcoder"]
        exact, estimate = (
            float(self.sunder(*words, "--memory", memory)[0].split()[-1])
            for memory in ("256M", "32M")
        )
        self.assertNotEqual(estimate, exact)
        self.assertAlmostEqual(estimate, exact, delta=0.01)

    def test_an_early_end_is_explained(self) -> None:
        self.assertIn("out of memory", self.sunder("enumerate", "--quiet", "--memory", "32M")[1])
        self.assertIn("out of time", self.sunder("enumerate", "--quiet", "--timeout", 0.01)[1])

    def test_a_closed_pipe_ends_it_quietly(self) -> None:
        process = self.start("enumerate", "--timeout", 0)
        assert process.stdout and process.stderr
        self.assertIn("var0", process.stdout.readline())
        process.stdout.close()
        self.assertEqual(process.wait(PATIENCE), 0)
        self.assertEqual(process.stderr.read(), "")
