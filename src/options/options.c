#include "options/options.h"

#include <string.h>

#include "guide/data/homogenizer.h"
#include "lang/interpret.h"
#include "search/plan.h"
#include "task/record.h"

#define QUOTE(text) #text
#define QUOTE_VALUE(macro) QUOTE(macro)

#define DEFAULT_TIMEOUT 60
#define TIMEOUT_NOT_GIVEN (-1)
/* Shares that run apart fit together only if each has the same memory, whatever its machine. */
#define SHARE_GIGABYTES 1

#define SOLVING (SUNDER_SOLVE | SUNDER_SERVE | SUNDER_SUBMIT)
#define SEARCHING (SOLVING | SUNDER_ENUMERATE)
#define WITHOUT_TASKS (SUNDER_GRAMMAR | SUNDER_ENUMERATE | SUNDER_SPLIT)
#define COMPILING (SOLVING | WITHOUT_TASKS)
#define LEARNING (SUNDER_GENERATE | SUNDER_TRAIN)
#define RECORDING (SUNDER_SOLVE | SUNDER_MERGE)
#define ALL (~0U)

#define FIELD(type, field) .kind = SUNDER_OPTION_##type, .offset = offsetof(sunder_options, field)
#define RANGE(from, to) .minimum = (from), .maximum = (to)
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})

/* clang-format off */
const sunder_option sunder_option_table[] = {
    {"dsl", "NAME|FILE", FIELD(SOURCE, settings.dsl),
     .commands = COMPILING | SUNDER_RUN | LEARNING | SUNDER_REDUNDANCIES | SUNDER_PROPOSE,
     .help = "the language: list, strings, arithmetic, deepcoder, dreamcoder or a DSL file"},
    {"plugin", "FILE", .kind = SUNDER_OPTION_PLUGIN,
     .commands = COMPILING | SUNDER_RUN | LEARNING | SUNDER_REDUNDANCIES | SUNDER_PROPOSE,
     .help = "run this shared object, to add its primitives and types; may be repeated"},
    {"type", "TYPE", FIELD(TEXT, type), .commands = WITHOUT_TASKS | LEARNING,
     .initial = "list(int) -> list(int)",
     .help = "the type of the programs; without it, generated tasks have several"},
    {"depth", "N", FIELD(COUNT, settings.bounds.depth), RANGE(1, 1000), .commands = COMPILING,
     .help = "the deepest program; a leaf has depth 1"},
    {"max-size", "N", FIELD(COUNT, settings.bounds.size), RANGE(1, 1000), .commands = COMPILING,
     .help = "the largest program; a leaf has size 1"},
    {"min-variable-depth", "N", FIELD(COUNT, settings.bounds.variable_depth), RANGE(0, 1000),
     .commands = COMPILING,
     .help = "no input stands nearer the root, which is at 0"},
    {"type-size", "N", FIELD(COUNT, settings.bounds.type_size), RANGE(1, 16), .commands = COMPILING,
     .help = "the largest type that a type variable stands for (default: the DSL's)"},
    {"sketch", "PROGRAM", FIELD(SKETCH, settings.sketches), .commands = COMPILING,
     .help = "only programs of this shape, in which each ? is a hole; may be repeated"},
    {"weights", "uniform|random|FILE", FIELD(SOURCE, settings.weights), .commands = COMPILING,
     .initial = "uniform",
     .help = "the probabilities of the rules"},
    {"model", "NAME|FILE|none", FIELD(SOURCE, settings.guidance.model), .commands = SOLVING,
     .help = "the trained model that guides the search (default: a built-in DSL's own)"},
    {"proposals", "FILE", FIELD(SOURCE, proposals),
     .commands = SUNDER_SOLVE | SUNDER_SUBMIT | WITHOUT_TASKS,
     .help = "an LLM's attempts, as a JSON array of strings: they are tried, then guide the search"},
    {"proposals-beside", NULL, FIELD(FLAG, proposals_beside), .commands = SUNDER_SOLVE | SUNDER_SUBMIT,
     .help = "a task in X.sl or X.json takes the proposals in X.proposals.json, if that exists"},
    {"guide", "GUIDE", FIELD(CHOICE, settings.guidance.guide), .commands = COMPILING,
     CHOICES([SUNDER_GUIDE_NARCISSUS] = "narcissus", [SUNDER_GUIDE_FREQUENCIES] = "frequencies",
             [SUNDER_GUIDE_NONE] = "none"),
     .initial = "narcissus",
     .help = "how proposals weigh the grammar; with none they are only tried"},
    {"without", "SIGNAL,...", FIELD(SET, settings.guidance.without_signals), .commands = COMPILING,
     CHOICES("prefix", "fragments", "exploration", "repair"), /* in the order of sunder_signal */
     .help = "the signals that narcissus leaves out, with commas between them"},
    {"seed", "N", FIELD(WORD, settings.search.seed), RANGE(0, UINT64_MAX),
     .commands = COMPILING | LEARNING | SUNDER_REDUNDANCIES, .initial = "0",
     .help = "for random weights, sampling, generated inputs and the repair of proposals"},
    {"no-prune", NULL, FIELD(NEGATION, settings.search.prune), .commands = COMPILING,
     .help = "keep redundant programs: the plain grammar and the published algorithm"},

    {"search", "METHOD", FIELD(CHOICE, settings.search.method), .commands = SEARCHING,
     CHOICES([SUNDER_BUCKET] = "bucket", [SUNDER_HEAP] = "heap", [SUNDER_SQRT] = "sqrt",
             [SUNDER_ASTAR] = "astar", [SUNDER_THRESHOLD] = "threshold",
             [SUNDER_SORT_AND_ADD] = "sort-and-add", [SUNDER_DFS] = "dfs", [SUNDER_BFS] = "bfs",
             [SUNDER_STEPWISE] = "stepwise", [SUNDER_ALL_METHODS] = "auto"),
     .help = "the search (default: auto to solve, which shares the time; heap to enumerate)"},
    {"trust", "PART", FIELD(REAL, settings.guidance.trust), RANGE(0.01, 1), .commands = SOLVING,
     .help = "the part of the time that follows guidance (default: " QUOTE_VALUE(SUNDER_USUAL_TRUST)
             "; 1 with --no-prune)"},
    {"depth-first", NULL, FIELD(FLAG, settings.guidance.depth_first), .commands = SOLVING,
     .help = "the step-wise search goes depth first, in place of its beam"},
    {"no-drop", NULL, FIELD(FLAG, settings.guidance.without_drop), .commands = SOLVING,
     .help = "the step-wise search ignores which variables its network would drop"},
    {"no-deduce", NULL, FIELD(NEGATION, settings.search.deduce), .commands = SOLVING,
     .help = "only enumerate: never work back from the outputs"},
    {"solutions", "K", FIELD(COUNT, settings.search.solutions), RANGE(1, 100000),
     .commands = SOLVING,
     .help = "report K programs, the cheapest by rounded cost or, with --no-prune, by true cost"},
    {"timeout", "SECONDS", FIELD(REAL, settings.timeout), RANGE(0, 1000000000),
     .commands = SEARCHING,
     .help = "per task; 0 is none (default: " QUOTE_VALUE(DEFAULT_TIMEOUT)
             ", or none if another limit ends the search)"},
    {"max-programs", "N", FIELD(WORD, settings.max_programs), RANGE(1, INT64_MAX),
     .commands = SEARCHING,
     .help = "stop after so many candidates, over all ranks"},
    {"max-cost", "BITS", FIELD(BITS, settings.search.max_cost), RANGE(0, 1000000),
     .commands = SEARCHING,
     .help = "stop at this cost, which is -log2 of probability; bucket rounds it rule by rule"},
    {"memory", "SIZE", FIELD(BYTES, settings.search.memory), RANGE(SUNDER_LEAST_MEMORY, UINT64_C(1) << 47),
     .commands = SEARCHING | SUNDER_TRAIN,
     .help = "per rank, such as 512M (default: half of what is free, or "
             QUOTE_VALUE(SHARE_GIGABYTES) "G with --share)"},
    {"max-steps", "N", FIELD(WORD, settings.search.max_steps), RANGE(1, SUNDER_STEP_LIMIT),
     .commands = SOLVING | SUNDER_RUN,
     .help = "a program that needs more on one input is undefined there"},
    {"cost-unit", "BITS", FIELD(BITS, settings.search.cost_unit), RANGE(0.01, 16),
     .commands = SEARCHING, .initial = "1",
     .help = "bucket rounds the cost of each rule to a multiple of this"},
    {"kernels", "BUILD", FIELD(CHOICE, settings.search.kernels), .commands = SOLVING,
     CHOICES([SUNDER_KERNELS_AUTO] = "auto", [SUNDER_KERNELS_AVX512] = "avx512",
             [SUNDER_KERNELS_AVX2] = "avx2", [SUNDER_KERNELS_PORTABLE] = "portable"),
     .initial = "auto",
     .help = "the instructions that bucket uses"},

    {"shares", "K", FIELD(COUNT, shares), RANGE(1, SUNDER_MAX_SHARES), .commands = SUNDER_SPLIT,
     .initial = "2",
     .help = "how many shares to make"},
    {"share", "I/K", FIELD(SHARE, settings), RANGE(1, SUNDER_MAX_SHARES),
     .commands = SUNDER_SOLVE | SUNDER_ENUMERATE,
     .help = "search only share I of K, counted from 0"},
    {"split", "WAY", FIELD(CHOICE, settings.division), .commands = SEARCHING | SUNDER_SPLIT,
     CHOICES([SUNDER_DIVIDE_DEFAULT] = "auto", [SUNDER_DIVIDE_LEVELS] = "levels",
             [SUNDER_DIVIDE_COUNT] = "count", [SUNDER_DIVIDE_PROBABILITY] = "probability",
             [SUNDER_DIVIDE_SQRT] = "sqrt"),
     .help = "how to divide the work (default: levels for bucket, sqrt for sqrt, else count)"},
    {"one-at-a-time", NULL, FIELD(FLAG, one_at_a_time), .commands = SUNDER_SOLVE,
     .help = "all ranks work on each task in turn"},
    {"stall-timeout", "SECONDS", FIELD(REAL, stall_seconds), RANGE(1, 1000000000),
     .commands = SUNDER_SOLVE | SUNDER_SERVE, .cosmetic = true,
     .help = "go on without a rank that is silent this long (default: 10)"},

    {"curve", NULL, FIELD(FLAG, curve), .commands = SUNDER_ENUMERATE, .cosmetic = true,
     .help = "in place of the programs, print their cumulative probability by count and time"},
    {"socket", "PATH", FIELD(TEXT, socket), .commands = SUNDER_SERVE | SUNDER_SUBMIT,
     .help = "the service's Unix socket; without one, serve reads standard input"},
    {"queue", "N", FIELD(COUNT, queue), RANGE(1, 10000), .commands = SUNDER_SERVE, .initial = "256",
     .help = "how many unfinished tasks each client may have"},
    {"status", NULL, FIELD(FLAG, status), .commands = SUNDER_SUBMIT,
     .help = "print what the service is doing"},
    {"cancel", "NAME", FIELD(TEXT, cancel), .commands = SUNDER_SUBMIT,
     .help = "end the tasks of this name, whoever sent them"},
    {"cancel-all", NULL, FIELD(FLAG, cancel_all), .commands = SUNDER_SUBMIT,
     .help = "end every task"},
    {"shutdown", NULL, FIELD(FLAG, shutdown), .commands = SUNDER_SUBMIT,
     .help = "let the service finish its tasks, and wait until it has stopped"},

    {"count", "N", FIELD(WORD, count), RANGE(1, INT64_MAX),
     .commands = SUNDER_GENERATE | SUNDER_PROPOSE, .initial = "100",
     .help = "how many tasks to make, or completions to ask for on each task"},
    {"shape", "SHAPE", FIELD(CHOICE, generating.shape), .commands = LEARNING,
     CHOICES([SUNDER_SHAPE_TREE] = "tree", [SUNDER_SHAPE_LINE] = "line"), .initial = "tree",
     .help = "trees from the grammar, or statements that share variables"},
    {"size", "N[..M]", FIELD(TEXT, generating.size), .commands = LEARNING,
     .help = "a tree's nodes (default: 2..12) or a line's statements (default: 1..14)"},
    {"examples", "N[..M]", FIELD(TEXT, generating.examples), .commands = LEARNING,
     .help = "the examples in a task (default: it varies, around 5)"},
    {"lengths", "N[..M]", FIELD(TEXT, generating.lengths), .commands = LEARNING,
     .help = "the lengths of the inputs that are lists (default: each task has its own range)"},
    {"values", "N[..M]", FIELD(TEXT, generating.values), .commands = LEARNING,
     .help = "the integers among the inputs (default: each task has its own range)"},
    {"homogenize", "VARIABLE,...", FIELD(SET, generating.salients), .commands = LEARNING,
     CHOICES([SUNDER_SALIENT_SIZE] = "size", [SUNDER_SALIENT_DEPTH] = "depth",
             [SUNDER_SALIENT_LIST_LENGTH] = "list-length",
             [SUNDER_SALIENT_VALUE_RANGE] = "value-range",
             [SUNDER_SALIENT_STRING_LENGTH] = "string-length", [SUNDER_SALIENT_COUNT] = "none"),
     .help = "the variables to spread the tasks evenly over, with commas between them"},

    {"column", "NAME|N", FIELD(TEXT, table.column), .commands = SUNDER_SOLVE,
     .help = "the column of a table to fill in (default: the one that is partly filled)"},
    {"from", "COLUMN,...", FIELD(TEXT, table.from), .commands = SUNDER_SOLVE,
     .help = "the columns to fill it from (default: the others)"},
    {"header", "LINE", FIELD(COUNT, table.header), RANGE(1, 1000000), .commands = SUNDER_SOLVE,
     .help = "the line that names a table's columns (default: found by its look)"},
    {"no-header", NULL, FIELD(FLAG, table.no_header), .commands = SUNDER_SOLVE,
     .help = "a table's first row is data"},
    {"filled", "FILE|FOLDER", FIELD(SOURCE, filled), .commands = SUNDER_SOLVE, .cosmetic = true,
     .help = "write filled tables here, as new files (default: a lone table to standard output)"},

    {"networks", "NAME,...", FIELD(SET, training.networks), .commands = SUNDER_TRAIN,
     CHOICES("rules", "steps"), /* in the order of sunder_networks */
     .help = "which to train, with commas between them (default: those that suit the DSL)"},
    {"base", "FILE", FIELD(SOURCE, training.base), .commands = SUNDER_TRAIN,
     .help = "a model from which to copy the networks that are not trained"},
    {"tasks", "N", FIELD(WORD, training.tasks), RANGE(1, 1000000000), .commands = SUNDER_TRAIN,
     .help = "how many tasks to generate (default, here and below: each network's own)"},
    {"epochs", "N", FIELD(COUNT, training.epochs), RANGE(1, 100000), .commands = SUNDER_TRAIN,
     .help = "how many passes to make over the tasks"},
    {"steps", "N", FIELD(WORD, training.steps), RANGE(1, 1000000000000), .commands = SUNDER_TRAIN,
     .help = "how many batches to learn from, in place of --epochs"},
    {"batch", "N", FIELD(COUNT, training.batch), RANGE(1, 1000000), .commands = SUNDER_TRAIN,
     .help = "the lessons in a batch, over all ranks"},
    {"rate", "RATE", FIELD(REAL, training.rate), RANGE(1e-9, 1), .commands = SUNDER_TRAIN,
     .help = "the learning rate at its peak"},

    {"endpoint", "URL", FIELD(TEXT, asking.endpoint), .commands = SUNDER_PROPOSE,
     .help = "the OpenAI-compatible server that is sent the tasks; there is no default"},
    {"llm", "NAME", FIELD(TEXT, asking.model), .commands = SUNDER_PROPOSE,
     .help = "the model, as the server names it"},
    {"key-variable", "NAME", FIELD(TEXT, asking.key_variable), .commands = SUNDER_PROPOSE,
     .help = "the environment variable with the key (default: none, but OPENAI_API_KEY for OpenAI)"},
    {"temperature", "T", FIELD(REAL, asking.temperature), RANGE(0, 2), .commands = SUNDER_PROPOSE,
     .help = "how much the completions vary (default: the server's)"},
    {"max-tokens", "N", FIELD(COUNT, asking.max_tokens), RANGE(1, 1000000),
     .commands = SUNDER_PROPOSE, .initial = "1024",
     .help = "the longest completion, with any reasoning"},
    {"request-timeout", "SECONDS", FIELD(REAL, asking.timeout), RANGE(0.01, 86400),
     .commands = SUNDER_PROPOSE, .initial = "300",
     .help = "how long to wait for one reply"},
    {"retries", "N", FIELD(COUNT, asking.retries), RANGE(0, 100), .commands = SUNDER_PROPOSE,
     .initial = "6",
     .help = "how often to repeat a request after a passing failure"},
    {"print-prompt", NULL, FIELD(FLAG, asking.print_prompt), .commands = SUNDER_PROPOSE,
     .help = "print each task's prompt, and send nothing"},

    {"output", "FILE", FIELD(SOURCE, output), .commands = RECORDING | SUNDER_TRAIN | SUNDER_PROPOSE,
     .cosmetic = true,
     .help = "the file for the records, model or proposals; it must be new, or given --resume"},
    {"resume", NULL, FIELD(FLAG, resume), .commands = SUNDER_SOLVE | SUNDER_TRAIN | SUNDER_PROPOSE,
     .cosmetic = true,
     .help = "go on from what --output holds, if anything"},
    {"checkpoint-every", "SECONDS", FIELD(REAL, checkpoint_every), RANGE(0, 1000000000),
     .commands = SUNDER_SOLVE | SUNDER_TRAIN, .initial = "10", .cosmetic = true,
     .help = "how often --output saves unfinished work; 0 is only on a signal"},
    {"require-solved", NULL, FIELD(FLAG, require_solved), .commands = RECORDING | SUNDER_SUBMIT,
     .cosmetic = true,
     .help = "exit with 1 unless every task is solved"},
    {"json", NULL, FIELD(FLAG, json), .commands = COMPILING | LEARNING | SUNDER_RUN | SUNDER_MERGE,
     .cosmetic = true,
     .help = "print JSON, one record a line"},
    {"quiet", NULL, FIELD(FLAG, quiet), .commands = COMPILING | LEARNING | SUNDER_PROPOSE,
     .cosmetic = true,
     .help = "print less: no progress or notices, and totals in place of listings"},
    {"help", NULL, FIELD(FLAG, help), .commands = ALL, .cosmetic = true,
     .help = "print this help"},
    {"version", NULL, FIELD(FLAG, version), .commands = ALL, .cosmetic = true,
     .help = "print the version"},
};
/* clang-format on */

const size_t sunder_option_count = SUNDER_LENGTH(sunder_option_table);

const sunder_option *sunder_option_find(const char *name, size_t length)
{
    for (size_t i = 0; i < sunder_option_count; i++) {
        const sunder_option *option = &sunder_option_table[i];
        if (strlen(option->name) == length && memcmp(option->name, name, length) == 0)
            return option;
    }
    return NULL;
}

sunder_options sunder_options_initial(unsigned command)
{
    sunder_options options = {
        .settings.timeout = TIMEOUT_NOT_GIVEN,
        .settings.search.method = command & SOLVING ? SUNDER_ALL_METHODS : SUNDER_HEAP,
        .settings.search.prune = true,
        .settings.search.deduce = true,
        .settings.search.max_cost = SUNDER_COST_INFINITE,
    };
    sunder_error never;
    for (size_t i = 0; i < sunder_option_count; i++) {
        const sunder_option *option = &sunder_option_table[i];
        if (option->initial)
            sunder_option_set(option, &options, option->initial, &never);
    }
    return options;
}

/* Sampling never runs out of programs below a cost. */
static bool ends_without_timeout(const sunder_settings *settings)
{
    return settings->max_programs || (settings->search.max_cost < SUNDER_COST_INFINITE &&
                                      settings->search.method != SUNDER_SQRT);
}

bool sunder_options_settle(sunder_options *options, const char **notice, sunder_error *error)
{
    sunder_settings *settings = &options->settings;
    if (settings->timeout == TIMEOUT_NOT_GIVEN)
        settings->timeout = ends_without_timeout(settings) ? 0 : DEFAULT_TIMEOUT;
    if (settings->shares && !settings->search.memory)
        settings->search.memory = (size_t)SHARE_GIGABYTES << 30;
    if (settings->division == SUNDER_DIVIDE_LEVELS &&
        sunder_complete_method(settings->search.method) != SUNDER_BUCKET)
        return sunder_fail(
            error, "--split levels is for bucket search, which deals out its levels as it runs; "
                   "other searches, and the split command, take count, probability or sqrt");

    if (settings->search.method == SUNDER_STEPWISE && settings->search.solutions)
        return sunder_fail(error,
                           "--solutions needs a search that goes by cost, which stepwise does not");

    if (settings->guidance.without_signals && settings->guidance.guide != SUNDER_GUIDE_NARCISSUS)
        return sunder_fail(error, "--without is for --guide narcissus");

    if (options->table.header && options->table.no_header)
        return sunder_fail(error, "--header and --no-header do not go together");
    /* Proposals have a file by default. */
    if (options->resume && !options->output && !options->asking.endpoint)
        return sunder_fail(error, "--resume needs --output, to name the file to go on from");
    if (options->output && strcmp(options->output, "-") == 0)
        return sunder_fail(error, "--output takes a file; --json prints the records");

    *notice = NULL;
    if (sunder_method_needs_bound(settings->search.method) && !settings->bounds.depth &&
        !settings->bounds.size)
        *notice = settings->sketches.count ? "this search needs a bound, so unless the DSL has one "
                                             "it uses a depth that leaves room for the holes"
                                           : "this search needs a bound, so unless the DSL has one "
                                             "it uses --depth " QUOTE_VALUE(SUNDER_SQRT_DEPTH);
    return true;
}

void sunder_options_record(const sunder_options *options, unsigned command, cJSON *record)
{
    cJSON *values = cJSON_CreateObject();
    for (size_t i = 0; i < sunder_option_count; i++) {
        const sunder_option *option = &sunder_option_table[i];
        if ((option->commands & command) && !option->cosmetic)
            sunder_option_record(option, options, values);
    }
    sunder_record_add_origin(record, options->settings.search.seed, values);
}
