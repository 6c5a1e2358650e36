/* The Python side of _search.c: reads the arguments, and builds the result. */

static const double MOST_MARKS = 1 << 30;

/* Each offset is three signed bytes: layers up, rows down and columns right. */
static void read_moves(const Search *s, Moves *moves, const char *bytes, Py_ssize_t length) {
    const signed char *at = (const signed char *)bytes;
    for (moves->count = 0; moves->count < length / 3 && moves->count < MOST_OFFSETS; at += 3)
        moves->offsets[moves->count++] = at[0] * s->area + at[1] * s->stride + at[2];
}

static int read_plan(Search *s, PyObject *plan, int budget) {
    PyObject *passes;
    const char *offsets;
    Py_ssize_t length, unused;
    int marks_of_budget;
    if (!PyArg_ParseTuple(plan, "y#O!y#y#iiipippi(y#iip)(iiiip)", &s->kinds, &unused, &PyTuple_Type,
                          &passes, &s->keys_after, &unused, &s->plane_of, &unused, &s->planes,
                          &s->reach, &s->layer_reach, &s->wants_all, &s->wrap, &s->is_plain,
                          &s->is_only_steps, &marks_of_budget, &offsets, &length, &s->spread_wrap,
                          &s->delay, &s->ends_with_hazard, &s->shift_down, &s->shift_right,
                          &s->first_shift, &s->last_shift, &s->remembers_time))
        return 0;
    s->least_mark = marks_of_budget ? budget + 2 - marks_of_budget : 0;
    double stride = s->width + 2.0 * s->reach, area = stride * (s->height + 2.0 * s->reach);
    if (area * (s->layers + 2.0 * s->layer_reach) * s->planes > MOST_MARKS)
        return PyErr_Format(PyExc_ValueError, "the maze has over 2^30 states"), 0;
    s->stride = (int32_t)stride, s->area = (int32_t)area;
    s->size = (size_t)s->area * (size_t)(s->layers + 2 * s->layer_reach);
    s->origin = s->layer_reach * s->area + s->reach * s->stride + s->reach;
    read_moves(s, &s->spread, offsets, length);
    s->pass_count = (int)PyTuple_Size(passes);
    if (!(s->passes = malloc(sizeof(Pass) * (size_t)(s->pass_count + 1))))
        return PyErr_NoMemory(), 0;
    for (int i = 0; i < s->pass_count; i++) {
        Pass *pass = &s->passes[i];
        if (!PyArg_ParseTuple(PyTuple_GetItem(passes, i), "ipy#y#", &pass->cost,
                              &pass->needs_empty_budget, &pass->spends, &unused, &offsets, &length))
            return 0;
        if (pass->cost < 0 || pass->cost >= RING)
            return PyErr_Format(PyExc_ValueError, "a move costs %d", pass->cost), 0;
        read_moves(s, &pass->moves, offsets, length);
        while (s->longest_cost < pass->cost) s->longest_cost = 2 * s->longest_cost + 1;
    }
    return 1;
}

static int32_t *no_times(const Search *s) {
    int32_t *times = malloc(s->size * sizeof *times);
    return times ? memset(times, -1, s->size * sizeof *times) : NULL;
}

static int read_maze(Search *s, PyObject *rows, int wants_details) {
    s->grid = calloc(s->size, 1);
    s->seen = calloc(s->size * (size_t)s->planes, sizeof *s->seen);
    if (!s->grid || !s->seen || (wants_details && !(s->times = no_times(s))) ||
        (wants_details && s->spread.count && !(s->hazard_times = no_times(s))))
        return PyErr_NoMemory(), 0;
    for (int32_t row = 0; row < s->layers * s->height; row++) {
        Py_ssize_t length;
        const char *text = PyUnicode_AsUTF8AndSize(PyTuple_GetItem(rows, row), &length);
        if (!text) return 0;
        if (length != s->width)
            return PyErr_Format(PyExc_ValueError, "row %d is not %d cells long", row + 1, s->width), 0;
        memcpy(s->grid + cell_at(s, row * s->width), text, (size_t)length);
    }
    return 1;
}

/* Drops the margin in place, and returns the length in bytes. */
static Py_ssize_t packed(const Search *s, int32_t *times) {
    size_t width = (size_t)s->width, rows = times ? (size_t)(s->layers * s->height) : 0;
    for (size_t row = 0; row < rows; row++)
        memmove(times + row * width, times + cell_at(s, (int32_t)(row * width)), 4 * width);
    return (Py_ssize_t)(4 * rows * width);
}

/* The time; then as arrays of int32 the route, backwards, as (layer, row, column, time,
 * index), and when the walker and the hazard first came to each cell. */
static PyObject *result_of(Search *s, int time) {
    int32_t last = time >= 0 ? (int32_t)s->visit_count - 1 : -1;
    size_t count = 0;
    for (int32_t at = last; at >= 0; at = s->visits[at].parent) count++;
    int32_t *route = malloc(20 * count + 1), *next = route;
    if (!route) return PyErr_NoMemory();
    for (int32_t at = last; at >= 0; at = s->visits[at].parent, next += 5) {
        locate(s, s->visits[at].cell, next);
        next[3] = s->visits[at].time;
        next[4] = (next[0] * s->height + next[1]) * s->width + next[2];
        if (at == last && s->kinds[OUTSIDE] & GOAL) next[4] = -1;
    }
    PyObject *result = Py_BuildValue(
        "iy#y#y#", time, (char *)route, (Py_ssize_t)(20 * count), s->times ? (char *)s->times : "",
        packed(s, s->times), s->hazard_times ? (char *)s->hazard_times : "", packed(s, s->hazard_times));
    free(route);
    return result;
}

/* `start` and `goal` count the cells in reading order, and are -1 where the plan's kinds say. */
static PyObject *search(PyObject *module, PyObject *arguments) {
    PyObject *rows, *plan, *result = NULL;
    int layers, budget, start, goal, wants_details;
    if (!PyArg_ParseTuple(arguments, "O!iiiiO!p", &PyTuple_Type, &rows, &layers, &budget, &start,
                          &goal, &PyTuple_Type, &plan, &wants_details))
        return NULL;
    Py_ssize_t count = PyTuple_Size(rows);
    Py_ssize_t width = count ? PyObject_Length(PyTuple_GetItem(rows, 0)) : 0;
    if (width < 1 || layers < 1 || count % layers || (double)width * (double)count > MOST_MARKS)
        return PyErr_Format(PyExc_ValueError, "the rows are no grid of %d layer(s)", layers);
    if (budget < 0 || budget >= BLOCKED - 1 || start >= width * count || goal >= width * count)
        return PyErr_Format(PyExc_ValueError, "the budget, start or goal is out of range");
    Search s = {.layers = layers, .height = (int32_t)count / layers, .width = (int32_t)width};
    if (read_plan(&s, plan, budget) && read_maze(&s, rows, wants_details)) {
        s.goal = goal < 0 ? -1 : cell_at(&s, goal);
        int time = solve(&s, start < 0 ? -1 : cell_at(&s, start), budget);
        result = time == NO_MEMORY ? PyErr_NoMemory() : result_of(&s, time);
    }
    for (int i = 0; i <= s.longest_cost; i++) free(s.levels[i].states);
    void *held[] = {s.passes, s.grid,         s.seen,           s.visits,
                    s.times,  s.hazard_times, s.burning.states, s.catching.states};
    for (size_t i = 0; i < sizeof held / sizeof *held; i++) free(held[i]);
    return result;
}

static PyMethodDef METHODS[] = {{"search", search, METH_VARARGS, NULL}, {0}};
static struct PyModuleDef MODULE = {PyModuleDef_HEAD_INIT, "_search", NULL, 0, METHODS};

PyMODINIT_FUNC PyInit__search(void) { return PyModule_Create(&MODULE); }
