/* A plug-in: a robot that walks a grid of walls and markers. docs/plugins.md goes through it.
 *
 *     cc -O2 -shared -fPIC $(pkg-config --cflags sunder) robot.c -o robot.so */
#include <string.h>
#include <sunder/plugin.h>
#include <wchar.h>

#define MOST_ROWS 16
#define MOST_COLUMNS 16

/* A cell is a wall or a number of markers, and is written as one of these. */
static const wchar_t cell_signs[] = L".123456789#";
#define MOST_MARKERS 9
#define WALL 10

/* Clockwise. The robot's sign stands before that of its cell. */
static const wchar_t facing_signs[] = L"^>v<";
#define FACINGS 4

/* Only bytes, so there is no padding, and Sunder can compare and hash worlds by itself. */
typedef struct world {
    uint8_t rows;
    uint8_t columns;
    uint8_t robot; /* its cell */
    uint8_t facing;
    uint8_t cells[]; /* row by row */
} world;

static size_t size_of(size_t rows, size_t columns)
{
    return sizeof(world) + rows * columns;
}

/* Its place among the signs, or -1. */
static int meaning_of(const wchar_t *signs, wchar_t sign)
{
    const wchar_t *place = sign ? wcschr(signs, sign) : NULL;
    return place ? (int)(place - signs) : -1;
}

static size_t count_cells(const sunder_string *row)
{
    size_t count = 0;
    for (size_t i = 0; i < row->length; i++)
        count += meaning_of(facing_signs, row->characters[i]) < 0;
    return count;
}

static const char *read_row(world *made, size_t row, const sunder_string *text, size_t *robots)
{
    if (count_cells(text) != made->columns)
        return "its rows must have the same number of cells";
    size_t cell = row * made->columns;
    for (size_t i = 0; i < text->length; i++) {
        const int facing = meaning_of(facing_signs, text->characters[i]);
        const int content = meaning_of(cell_signs, text->characters[i]);
        if (content >= 0) {
            made->cells[cell++] = (uint8_t)content;
        } else if (facing < 0) {
            return "a cell is ., # or 1 to 9, and the robot is ^, >, v or <";
        } else if (i + 1 == text->length || text->characters[i + 1] == L'#') {
            return "the robot goes before the cell that it stands on, which is not a wall";
        } else {
            made->robot = (uint8_t)cell;
            made->facing = (uint8_t)facing;
            ++*robots;
        }
    }
    return NULL;
}

static const char *read_world(sunder_host *host, sunder_value form, sunder_value *value)
{
    const size_t rows = form.list->length;
    const size_t columns = rows ? count_cells(form.list->items[0].string) : 0;
    if (columns == 0 || rows > MOST_ROWS || columns > MOST_COLUMNS)
        return "it must have from 1 to 16 rows and columns";
    world *made = host->new_opaque(host, size_of(rows, columns), value);
    made->rows = (uint8_t)rows;
    made->columns = (uint8_t)columns;
    size_t robots = 0;
    for (size_t row = 0; row < rows; row++) {
        const char *complaint = read_row(made, row, form.list->items[row].string, &robots);
        if (complaint)
            return complaint;
    }
    return robots == 1 ? NULL : "it must have one robot";
}

static void write_world(sunder_host *host, const void *opaque, sunder_value *form)
{
    const world *w = opaque;
    sunder_value *rows = host->new_list(host, w->rows, form);
    for (int row = 0; row < w->rows; row++) {
        const bool has_robot = w->robot / w->columns == row;
        wchar_t *text = host->new_string(host, (size_t)w->columns + has_robot, &rows[row]);
        for (int cell = row * w->columns; cell < (row + 1) * w->columns; cell++) {
            if (cell == w->robot)
                *text++ = facing_signs[w->facing];
            *text++ = cell_signs[w->cells[cell]];
        }
    }
}

static uint8_t random_below(uint64_t *state, uint64_t bound)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint8_t)((*state >> 33) % bound);
}

static void draw_world(sunder_host *host, uint64_t seed, sunder_value *value)
{
    static const uint8_t contents[] = {0, 0, 0, 0, 1, 1, 2, WALL};
    const uint8_t rows = 1 + random_below(&seed, 8);
    const uint8_t columns = 2 + random_below(&seed, 7);
    world *made = host->new_opaque(host, size_of(rows, columns), value);
    made->rows = rows;
    made->columns = columns;
    made->robot = random_below(&seed, (size_t)rows * columns);
    made->facing = random_below(&seed, FACINGS);
    for (int cell = 0; cell < rows * columns; cell++)
        made->cells[cell] = contents[random_below(&seed, sizeof contents - (cell == made->robot))];
}

/* The cell beside the robot after so many right turns, or -1 if that is a wall or outside. */
static int neighbour(const world *w, int turns)
{
    const int facing = (w->facing + turns) % FACINGS;
    const int row = w->robot / w->columns + (facing == 2) - (facing == 0);
    const int column = w->robot % w->columns + (facing == 1) - (facing == 3);
    if (row < 0 || row >= w->rows || column < 0 || column >= w->columns)
        return -1;
    return w->cells[row * w->columns + column] == WALL ? -1 : row * w->columns + column;
}

/* Arguments never change, so an action works on a copy. NULL if the steps have run out. */
static world *copy(sunder_host *host, const world *w, sunder_value *result)
{
    const size_t size = size_of(w->rows, w->columns);
    void *bytes = host->new_opaque(host, size, result);
    return bytes ? memcpy(bytes, w, size) : NULL;
}

static bool step(sunder_host *host, const world *w, int turns, sunder_value *result)
{
    const int cell = neighbour(w, turns);
    world *next = cell < 0 ? NULL : copy(host, w, result);
    if (next)
        next->robot = (uint8_t)cell;
    return next != NULL;
}

static bool turn(sunder_host *host, const world *w, int turns, sunder_value *result)
{
    world *next = copy(host, w, result);
    if (next)
        next->facing = (uint8_t)((w->facing + turns) % FACINGS);
    return next != NULL;
}

static bool add_markers(sunder_host *host, const world *w, int more, sunder_value *result)
{
    const int markers = w->cells[w->robot] + more;
    world *next = markers < 0 || markers > MOST_MARKERS ? NULL : copy(host, w, result);
    if (next)
        next->cells[w->robot] = (uint8_t)markers;
    return next != NULL;
}

/* Defines an action, and the inverse that finds the world before it. */
#define ACTION(name, change, amount, opposite)                                                    \
    static bool name(sunder_host *host, const sunder_value *arguments, sunder_value *result)      \
    {                                                                                             \
        return change(host, arguments[0].opaque, amount, result);                                 \
    }                                                                                             \
    static bool undo_##name(sunder_host *host, const sunder_value *arguments, sunder_value after, \
                            sunder_value *before)                                                 \
    {                                                                                             \
        (void)arguments;                                                                          \
        return change(host, after.opaque, opposite, before);                                      \
    }

ACTION(move, step, 0, 2)
ACTION(turn_left, turn, 3, 1)
ACTION(turn_right, turn, 1, 3)
ACTION(pick, add_markers, -1, 1)
ACTION(put, add_markers, 1, -1)

#define CONDITION(name, holds)                                                               \
    static bool name(sunder_host *host, const sunder_value *arguments, sunder_value *result) \
    {                                                                                        \
        (void)host;                                                                          \
        const world *w = arguments[0].opaque;                                                \
        result->integer = (holds);                                                           \
        return true;                                                                         \
    }

CONDITION(front_clear, neighbour(w, 0) >= 0)
CONDITION(left_clear, neighbour(w, 3) >= 0)
CONDITION(right_clear, neighbour(w, 1) >= 0)
CONDITION(marker, w->cells[w->robot] > 0)
CONDITION(no_marker, w->cells[w->robot] == 0)

/* (then first second world) */
static bool run_both(sunder_host *host, const sunder_value *arguments, sunder_value *result)
{
    return host->call(host, arguments[0], &arguments[2], 1, result) &&
           host->call(host, arguments[1], result, 1, result);
}

/* (when condition action world) */
static bool run_when(sunder_host *host, const sunder_value *arguments, sunder_value *result)
{
    sunder_value holds;
    *result = arguments[2];
    return host->call(host, arguments[0], result, 1, &holds) &&
           (!holds.integer || host->call(host, arguments[1], result, 1, result));
}

/* (while condition action world). Each call spends steps, so even an endless loop ends. */
static bool run_while(sunder_host *host, const sunder_value *arguments, sunder_value *result)
{
    sunder_value holds;
    *result = arguments[2];
    while (host->call(host, arguments[0], result, 1, &holds)) {
        if (!holds.integer)
            return true;
        if (!host->call(host, arguments[1], result, 1, result))
            return false;
    }
    return false;
}

static const sunder_plugin_type types[] = {
    {"world", "list(string)", read_world, write_world, .draw = draw_world},
    {0},
};

static const sunder_plugin_primitive primitives[] = {
    {"move", "world -> world", move, .inverses = {undo_move}},
    {"turn-left", "world -> world", turn_left, .inverses = {undo_turn_left}},
    {"turn-right", "world -> world", turn_right, .inverses = {undo_turn_right}},
    {"pick", "world -> world", pick, .inverses = {undo_pick}},
    {"put", "world -> world", put, .inverses = {undo_put}},
    {"front-clear?", "world -> bool", .forward = front_clear},
    {"left-clear?", "world -> bool", .forward = left_clear},
    {"right-clear?", "world -> bool", .forward = right_clear},
    {"marker?", "world -> bool", .forward = marker},
    {"no-marker?", "world -> bool", .forward = no_marker},
    {"then", "(world -> world) -> (world -> world) -> world -> world", .forward = run_both},
    {"when", "(world -> bool) -> (world -> world) -> world -> world", .forward = run_when},
    {"while", "(world -> bool) -> (world -> world) -> world -> world", .forward = run_while},
    {0},
};

const sunder_plugin sunder_plugin_entry = {SUNDER_PLUGIN_VERSION, "robot", types, primitives};
