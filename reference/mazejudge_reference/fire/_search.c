/* The breadth-first search of `fire`, in O(cells). In Python, a snake of half a million steps
 * takes as many rounds of the interpreter, with or without NumPy.
 *
 * The grid gets a border of OUTSIDE cells, so no step needs a bounds check. Each cell that the
 * runner reaches holds the move that entered it, which is enough to walk the route back. */
#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { OUTSIDE = 0, FLOOR = '.', RUNNER = 'J', FIRE = 'F' };
static const char MOVES[4] = {'^', 'v', '<', '>'};

typedef struct {
    int32_t *cells;
    size_t head, tail;
} Queue;

typedef struct {
    char *grid;
    int32_t steps[4];
    Queue fires, runners;
} Search;

/* The fire stops at cells that the runner reached first. That loses nothing: wherever it could
 * go from there, he is earlier too. */
static void spread(Search *search) {
    char *grid = search->grid;
    int32_t *queue = search->fires.cells, stride = search->steps[1];
    size_t head = search->fires.head, tail = search->fires.tail;
    for (size_t end = tail; head < end; head++) {
        int32_t cell = queue[head], around[4] = {cell - stride, cell + stride, cell - 1, cell + 1};
        for (int way = 0; way < 4; way++) {
            /* Without branches: on a random grid they would be guessed wrong half the time. */
            char seen = grid[around[way]];
            int ignites = seen == FLOOR;
            grid[around[way]] = (char)(seen + ignites * (FIRE - FLOOR));
            queue[tail] = around[way];
            tail += ignites;
        }
    }
    search->fires.head = head;
    search->fires.tail = tail;
}

/* Moves the runner's frontier one step. Returns the border cell that he steps onto, or -1. */
static int32_t run(Search *search) {
    char *grid = search->grid;
    int32_t *queue = search->runners.cells, stride = search->steps[1];
    size_t head = search->runners.head, tail = search->runners.tail;
    for (size_t end = tail; head < end; head++) {
        int32_t cell = queue[head], around[4] = {cell - stride, cell + stride, cell - 1, cell + 1};
        for (int way = 0; way < 4; way++) {
            char seen = grid[around[way]];
            if (seen == OUTSIDE) {
                grid[around[way]] = MOVES[way];
                return around[way];
            }
            int enters = seen == FLOOR;
            grid[around[way]] = (char)(seen + enters * (MOVES[way] - FLOOR));
            queue[tail] = around[way];
            tail += enters;
        }
    }
    search->runners.head = head;
    search->runners.tail = tail;
    return -1;
}

static void enqueue_all(Queue *queue, const char *grid, size_t size, char wanted) {
    for (const char *at = grid; (at = memchr(at, wanted, size - (size_t)(at - grid))); at++)
        queue->cells[queue->tail++] = (int32_t)(at - grid);
}

static PyObject *route_to(const Search *search, int32_t cell, size_t minutes) {
    char *route = (char *)search->runners.cells; /* The queue is no longer needed. */
    for (size_t i = minutes; i-- > 0;) {
        char move = route[i] = search->grid[cell];
        cell -= search->steps[(move == 'v') + 2 * (move == '<') + 3 * (move == '>')];
    }
    return PyUnicode_FromStringAndSize(route, (Py_ssize_t)minutes);
}

static PyObject *search_grid(PyObject *module, PyObject *args) {
    const char *cells;
    Py_ssize_t count, width;
    int wants_grid;
    if (!PyArg_ParseTuple(args, "s#np", &cells, &count, &width, &wants_grid)) return NULL;
    if (width < 1 || count < 1 || count % width || count > 100000000) {
        PyErr_SetString(PyExc_ValueError, "the cells do not form a grid of that width");
        return NULL;
    }
    size_t height = (size_t)(count / width), stride = (size_t)width + 2;
    size_t size = (height + 2) * stride;
    Search search = {
        .grid = calloc(size, 1),
        .steps = {-(int32_t)stride, (int32_t)stride, -1, 1},
        .fires.cells = malloc(size * sizeof(int32_t)),
        .runners.cells = malloc(size * sizeof(int32_t)),
    };
    PyObject *result = NULL;
    if (search.grid && search.fires.cells && search.runners.cells) {
        for (size_t row = 0; row < height; row++)
            memcpy(search.grid + (row + 1) * stride + 1, cells + row * width, (size_t)width);
        enqueue_all(&search.fires, search.grid, size, FIRE);
        enqueue_all(&search.runners, search.grid, size, RUNNER);
        size_t minutes = 0;
        int32_t way_out = -1;
        while (way_out < 0 && search.runners.head < search.runners.tail) {
            spread(&search);
            way_out = run(&search);
            minutes++;
        }
        result = Py_BuildValue("Ns#", route_to(&search, way_out, way_out < 0 ? 0 : minutes),
                               search.grid, (Py_ssize_t)(wants_grid ? size : 0));
    } else {
        PyErr_NoMemory();
    }
    free(search.grid);
    free(search.fires.cells);
    free(search.runners.cells);
    return result;
}

static PyMethodDef METHODS[] = {{"search", search_grid, METH_VARARGS, NULL}, {0}};
static struct PyModuleDef MODULE = {PyModuleDef_HEAD_INIT, "_search", NULL, 0, METHODS};

PyMODINIT_FUNC PyInit__search(void) { return PyModule_Create(&MODULE); }
