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
enum { MAX_SIDE = 10000 };

/* The cells reached in the last minute, and room for the next. The two lists take turns, so a
 * narrow search touches only a few pages of them. */
typedef struct {
    int32_t *cells, *next;
    size_t count;
} Frontier;

/* Advances a frontier by one minute. Returns the border cell that the runner steps onto, or -1.
 *
 * The fire stops at cells that the runner reached first. That loses nothing: wherever it could go
 * from there, he is earlier too. */
static inline __attribute__((always_inline)) int32_t
advance(Frontier *frontier, char *grid, int32_t stride, int is_runner) {
    int32_t *cells = frontier->cells, *next = frontier->next;
    size_t count = 0;
#define TRY(other, move)                              \
    if (grid[other] == FLOOR) {                       \
        grid[other] = is_runner ? move : FIRE;        \
        next[count++] = other;                        \
    } else if (is_runner && grid[other] == OUTSIDE) { \
        grid[other] = move;                           \
        return other;                                 \
    }
    for (size_t i = 0, end = frontier->count; i < end; i++) {
        int32_t cell = cells[i];
        TRY(cell - stride, '^')
        TRY(cell - 1, '<')
        TRY(cell + 1, '>')
        TRY(cell + stride, 'v')
    }
#undef TRY
    *frontier = (Frontier){next, cells, count};
    return -1;
}

static Frontier all_cells(char kind, const char *grid, size_t size, int32_t *lists) {
    Frontier found = {lists, lists + size, 0};
    for (const char *at = grid; (at = memchr(at, kind, size - (size_t)(at - grid))); at++)
        found.cells[found.count++] = (int32_t)(at - grid);
    return found;
}

static void trace_route(char *route, size_t minutes, const char *grid, int32_t stride, int32_t cell) {
    while (minutes--) {
        char move = route[minutes] = grid[cell];
        cell += move == '^' ? stride : move == 'v' ? -stride : move == '<' ? 1 : -1;
    }
}

static int copy_rows(char *grid, PyObject *rows, size_t height, size_t width) {
    for (size_t row = 0; row < height; row++) {
        Py_ssize_t length;
        const char *text = PyUnicode_AsUTF8AndSize(PyTuple_GetItem(rows, (Py_ssize_t)row), &length);
        if (!text) return -1;
        if ((size_t)length != width) {
            PyErr_Format(PyExc_ValueError, "row %zu is not %zu cells long", row + 1, width);
            return -1;
        }
        memcpy(grid + (row + 1) * (width + 2) + 1, text, width);
    }
    return 0;
}

static PyObject *search_grid(PyObject *module, PyObject *args) {
    PyObject *rows, *result = NULL;
    Py_ssize_t width;
    int wants_details;
    if (!PyArg_ParseTuple(args, "O!np", &PyTuple_Type, &rows, &width, &wants_details)) return NULL;
    Py_ssize_t height = PyTuple_Size(rows);
    if (width < 1 || height < 1 || width > MAX_SIDE || height > MAX_SIDE)
        return PyErr_Format(PyExc_ValueError, "sides must be from 1 to %d", MAX_SIDE);
    int32_t stride = (int32_t)width + 2;
    size_t size = (size_t)(height + 2) * (size_t)stride;
    char *grid = calloc(size, 1);
    int32_t *lists = malloc(4 * size * sizeof *lists);
    if (!grid || !lists) {
        PyErr_NoMemory();
    } else if (!copy_rows(grid, rows, (size_t)height, (size_t)width)) {
        Frontier fires = all_cells(FIRE, grid, size, lists);
        Frontier runners = all_cells(RUNNER, grid, size, lists + 2 * size);
        size_t minutes = 0;
        int32_t way_out = -1;
        for (; way_out < 0 && runners.count; minutes++) {
            if (fires.count) advance(&fires, grid, stride, 0);
            way_out = advance(&runners, grid, stride, 1);
        }
        if (way_out < 0) minutes = 0;
        char *route = (char *)lists; /* The lists are no longer needed. */
        if (wants_details) trace_route(route, minutes, grid, stride, way_out);
        result = Py_BuildValue("ns#s#", (Py_ssize_t)minutes, route,
                               (Py_ssize_t)(wants_details ? minutes : 0), grid,
                               (Py_ssize_t)(wants_details ? size : 0));
    }
    free(grid);
    free(lists);
    return result;
}

static PyMethodDef METHODS[] = {{"search", search_grid, METH_VARARGS, NULL}, {0}};
static struct PyModuleDef MODULE = {PyModuleDef_HEAD_INIT, "_search", NULL, 0, METHODS};

PyMODINIT_FUNC PyInit__search(void) { return PyModule_Create(&MODULE); }
