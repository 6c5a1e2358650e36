/* The search behind every stated rule. plan.py turns the rules into the tables that it reads.
 *
 * It is breadth-first, one moment at a time. Moves are grouped into passes of equal cost, and at
 * time t a pass of cost c extends the states of time t - c. So each state is final when it is first
 * made, as in a plain BFS. A state is a cell, the keys held and the budget left; it is dropped if
 * one as early had the same cell and keys, and as much left. Time is O(states x moves).
 *
 * The grid gets a margin of OUTSIDE cells as wide as the longest move, so none needs a bounds
 * check. In Python, a snake of half a million steps takes as many rounds of the interpreter. */
#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))

/* plan.py repeats these. */
enum { OUTSIDE, BURNT, REACHED };                     /* Cells of our own. */
enum { START = 1, GOAL = 2, SOURCE = 4, BURNS = 8 }; /* What a cell can be. */
enum { NO_WRAP, FLAT_INDEX, NEGATIVE_INDEX, STACKED_LAYERS };
enum { BLOCKED = 0xFFFF, MOST_OFFSETS = 128, RING = 128 };
enum { NO_ROUTE = -1, NO_MEMORY = -2, GOES_ON = -3 };

typedef struct { int32_t cell; uint16_t left, keys; } State;
typedef struct { int32_t parent, cell, time; } Visit;
typedef struct { State *states; size_t count, room, first_visit; } Level;
typedef struct { int count; int32_t offsets[MOST_OFFSETS]; } Moves;
typedef struct { int cost, needs_empty_budget; const uint16_t *spends; Moves moves; } Pass;

typedef struct {
    /* The plan. */
    const unsigned char *kinds;
    const uint16_t *keys_after, *plane_of;
    Pass *passes;
    int is_plain, is_only_steps, pass_count, reach, layer_reach, planes, wants_all, wrap, least_mark;
    int longest_cost; /* Rounded up to a mask for the ring of levels. */
    Moves spread;
    int spread_wrap, delay, ends_with_hazard;
    int shift_down, shift_right, first_shift, last_shift, remembers_time;
    /* The maze. */
    int32_t layers, height, width, stride, area, origin, goal;
    size_t size, goals_left;
    unsigned char *grid;
    /* The search. */
    uint16_t *seen;
    Level levels[RING], burning, catching;
    Visit *visits;
    size_t visit_count, visit_room;
    int32_t *times, *hazard_times, time, hazard_time;
} Search;

static int grow(void *pointer, size_t *room, size_t size) {
    void *larger = realloc(*(void **)pointer, (*room * 2 + MOST_OFFSETS + 1) * size);
    if (!larger) return 0;
    *(void **)pointer = larger;
    *room = *room * 2 + MOST_OFFSETS + 1;
    return 1;
}

INLINE int has_room(Level *level) {
    return level->count + MOST_OFFSETS < level->room ||
           grow(&level->states, &level->room, sizeof(State));
}

static void locate(const Search *s, int32_t cell, int32_t *place) {
    place[0] = cell / s->area - s->layer_reach;
    place[1] = cell % s->area / s->stride - s->reach;
    place[2] = cell % s->stride - s->reach;
}

static int32_t cell_at(const Search *s, int32_t index) {
    int32_t row = index / s->width;
    return s->origin + row / s->height * s->area + row % s->height * s->stride + index % s->width;
}

/* Where a faulty program ends up when it steps off the grid. */
static int32_t wrapped(const Search *s, int32_t cell, int how) {
    int32_t at[3], sides[] = {s->layers, s->height, s->width};
    locate(s, cell, at);
    for (int axis = 0; axis < 3; axis++) {
        if (how == NEGATIVE_INDEX && at[axis] < 0) at[axis] += sides[axis];
        int runs_on = how == FLAT_INDEX || (how == STACKED_LAYERS && axis == 1);
        if (!runs_on && (at[axis] < 0 || at[axis] >= sides[axis])) return cell;
    }
    int32_t index = (at[0] * s->height + at[1]) * s->width + at[2];
    return index < 0 || index >= s->layers * s->height * s->width ? cell : cell_at(s, index);
}

static int is_shifted_onto(const Search *s, int32_t cell) {
    int32_t at[3];
    locate(s, cell, at);
    for (int32_t time = s->time + s->first_shift; time <= s->time + s->last_shift; time++) {
        int32_t row = at[1] - time * s->shift_down, column = at[2] - time * s->shift_right;
        if (time < 0 || row < 0 || row >= s->height || column < 0 || column >= s->width) continue;
        if (s->kinds[s->grid[s->origin + at[0] * s->area + row * s->stride + column]] & SOURCE)
            return 1;
    }
    return 0;
}

/* `is_plain` and `count` are constants, so the compiler makes a tight copy of each loop for the
 * common case: four moves, and no keys, shifting, wrapping or route to record. */
INLINE int spread(Search *s, int is_plain, int count) {
    Level from = s->burning, to = s->catching;
    unsigned char *grid = s->grid;
    const unsigned char *kinds = s->kinds;
    to.count = 0;
    s->hazard_time++;
    for (size_t i = 0; i < from.count; i++) {
        if (!has_room(&to)) return s->catching = to, 0;
        int32_t here = from.states[i].cell;
#pragma GCC unroll 4
        for (int move = 0; move < count; move++) {
            int32_t cell = here + s->spread.offsets[move];
            if (!is_plain && s->spread_wrap && grid[cell] == OUTSIDE)
                cell = wrapped(s, cell, s->spread_wrap);
            if (!(kinds[grid[cell]] & BURNS)) continue;
            grid[cell] = BURNT;
            to.states[to.count++].cell = cell;
            if (!is_plain && s->hazard_times) s->hazard_times[cell] = s->hazard_time;
        }
    }
    s->burning = to, s->catching = from;
    return 1;
}

static int record(Search *s, int32_t parent, int32_t cell) {
    if (s->visit_count == s->visit_room && !grow(&s->visits, &s->visit_room, sizeof(Visit)))
        return 0;
    s->visits[s->visit_count++] = (Visit){parent, cell, s->time};
    if (s->times[cell] < 0) s->times[cell] = s->time;
    return 1;
}

/* Extends the states of `from`, from its `first` on, by one pass. Both levels may be the same. */
INLINE int extend(Search *s, const Pass *pass, const Level *from, size_t first, Level *to,
                  int is_plain, int count) {
    unsigned char *grid = s->grid;
    const unsigned char *kinds = s->kinds;
    const uint16_t *spends = pass->spends;
    uint16_t *seen = s->seen;
    for (size_t i = first, end = from->count; i < end; i++) {
        if (!has_room(to)) return NO_MEMORY;
        State here = from->states[i], *next = to->states + to->count;
        if (!is_plain && pass->needs_empty_budget && here.left > 1) continue;
#pragma GCC unroll 4
        for (int move = 0; move < count; move++) {
            int32_t cell = here.cell + pass->moves.offsets[move];
            if (!is_plain && s->wrap && grid[cell] == OUTSIDE) cell = wrapped(s, cell, s->wrap);
            unsigned char entered = grid[cell];
            int left = here.left - spends[entered], keys = 0;
            size_t mark = (size_t)cell;
            if (!is_plain) {
                if ((keys = s->keys_after[here.keys << 8 | entered]) == BLOCKED) continue;
                mark += s->plane_of[keys] * s->size;
            }
            if (left <= seen[mark]) continue;
            if (!is_plain) {
                if ((s->shift_down || s->shift_right) && is_shifted_onto(s, cell)) continue;
                if (s->times && !record(s, (int32_t)(from->first_visit + i), cell))
                    return NO_MEMORY;
            }
            seen[mark] = (uint16_t)(!is_plain && left < s->least_mark ? s->least_mark : left);
            *next++ = (State){cell, (uint16_t)left, (uint16_t)keys};
            if (kinds[entered] & GOAL || cell == s->goal) {
                if (--s->goals_left == 0) return s->time;
                grid[cell] = REACHED;
            }
        }
        to->count = (size_t)(next - to->states);
    }
    return GOES_ON;
}

/* Makes the level of the present time. */
INLINE int advance(Search *s, Level *level, int is_plain) {
    int end = GOES_ON, has_free_moves = 0;
    for (const Pass *pass = s->passes; pass < s->passes + s->pass_count; pass++) {
        has_free_moves |= !pass->cost;
        if (!pass->cost || pass->cost > s->time) continue;
        const Level *from = &s->levels[(s->time - pass->cost) & s->longest_cost];
        end = pass->moves.count == 4 ? extend(s, pass, from, 0, level, is_plain, 4)
                                     : extend(s, pass, from, 0, level, is_plain, pass->moves.count);
        if (end != GOES_ON) return end;
    }
    for (size_t done = 0; has_free_moves && done < level->count;) {
        size_t known = level->count;
        for (const Pass *pass = s->passes; pass < s->passes + s->pass_count; pass++) {
            if (!pass->cost) end = extend(s, pass, level, done, level, is_plain, pass->moves.count);
            if (end != GOES_ON) return end;
        }
        done = known;
    }
    return GOES_ON;
}

INLINE int run(Search *s, int is_plain) {
    int32_t shifts_until = s->shift_down ? s->height + 1 : s->shift_right ? s->width + 1 : 0;
    int had_hazard = s->burning.count > 0;
    for (int32_t last_state = 0; s->time - last_state <= s->longest_cost; s->time++) {
        Level *level = &s->levels[s->time & s->longest_cost];
        if (s->time) level->count = 0, level->first_visit = s->visit_count;
        while (s->burning.count && s->hazard_time < s->time - s->delay)
            if (!(s->spread.count == 4 ? spread(s, is_plain, 4)
                                       : spread(s, is_plain, s->spread.count)))
                return NO_MEMORY;
        if (!is_plain && s->ends_with_hazard && had_hazard && !s->burning.count) break;
        /* While the walls move, to be in a cell again is to be in a new state. */
        if (!is_plain && s->remembers_time && s->time && s->time <= shifts_until)
            memset(s->seen, 0, s->size * (size_t)s->planes * sizeof *s->seen);
        int end = advance(s, level, is_plain);
        if (end != GOES_ON) return end;
        if (level->count) last_state = s->time;
    }
    return NO_ROUTE;
}

/* Four free steps that the hazard shares need no visited set: both write into the grid. The hazard
 * then stops where he came first. That loses nothing: wherever it could go from there, he is
 * earlier too. The two lists of each take turns, so a narrow search touches few pages of them. */
static int run_steps(Search *s) {
    int32_t *lists = malloc(4 * s->size * sizeof *lists), goal = s->goal, steps[4], time = 0;
    if (!lists) return NO_MEMORY;
    int32_t *fires = lists, *new_fires = fires + s->size, *places = new_fires + s->size;
    int32_t *new_places = places + s->size, *spare;
    unsigned char *grid = s->grid, kinds[256], enters[256];
    size_t fire_count = s->burning.count, count = s->levels->count, goals_left = s->goals_left;
    for (int i = 0; i < 256; i++) kinds[i] = s->kinds[i], enters[i] = !s->passes->spends[i];
    for (int i = 0; i < 4; i++) steps[i] = s->passes->moves.offsets[i];
    for (size_t i = 0; i < fire_count; i++) fires[i] = s->burning.states[i].cell;
    for (size_t i = 0; i < count; i++) grid[places[i] = s->levels->states[i].cell] = BURNT;
    while (count && goals_left) {
        size_t made = 0;
        for (size_t i = 0; i < fire_count; i++)
#pragma GCC unroll 4
            for (int32_t step = 0, here = fires[i]; step < 4; step++)
                if (kinds[grid[here + steps[step]]] & BURNS)
                    grid[new_fires[made++] = here + steps[step]] = BURNT;
        spare = fires, fires = new_fires, new_fires = spare, fire_count = made, made = 0;
        time++;
        for (size_t i = 0; i < count && goals_left; i++)
#pragma GCC unroll 4
            for (int32_t step = 0, here = places[i]; step < 4; step++) {
                int32_t cell = here + steps[step];
                if (!enters[grid[cell]]) continue;
                if ((kinds[grid[cell]] & GOAL || cell == goal) && goals_left) goals_left--;
                grid[new_places[made++] = cell] = BURNT;
            }
        spare = places, places = new_places, new_places = spare, count = made;
    }
    free(lists);
    return goals_left ? NO_ROUTE : time;
}

static int add_start(Search *s, int32_t cell, int budget) {
    Level *level = s->levels;
    if (!has_room(level) || (s->times && !record(s, -1, cell))) return NO_MEMORY;
    level->states[level->count++] = (State){cell, (uint16_t)(budget + 1), 0};
    s->seen[cell] = (uint16_t)(budget + 1 < s->least_mark ? s->least_mark : budget + 1);
    if (!(s->kinds[s->grid[cell]] & GOAL) && cell != s->goal) return GOES_ON;
    s->grid[cell] = REACHED;
    return --s->goals_left ? GOES_ON : 0;
}

static int solve(Search *s, int32_t start, int budget) {
    unsigned char *grid = s->grid, *end = grid + s->size;
    int result = GOES_ON;
    s->goals_left = !s->wants_all;
    for (int kind = ' '; kind < 127 && s->wants_all; kind++)
        if (s->kinds[kind] & GOAL)
            for (size_t cell = 0; cell < s->size; cell++) s->goals_left += grid[cell] == kind;
    if (!s->goals_left) result = 0, s->goals_left = 1;
    if (start >= 0 && result == GOES_ON) result = add_start(s, start, budget);
    for (int kind = ' '; kind < 127; kind++) {
        int is_start = s->kinds[kind] & START, spreads = s->kinds[kind] & SOURCE && s->spread.count;
        if (!is_start && !spreads) continue;
        for (unsigned char *at = grid; (at = memchr(at, kind, (size_t)(end - at))); at++) {
            int32_t cell = (int32_t)(at - grid);
            if (is_start) {
                if (result == GOES_ON) result = add_start(s, cell, budget);
                continue;
            }
            if (!has_room(&s->burning)) return NO_MEMORY;
            s->burning.states[s->burning.count++].cell = cell;
            if (s->hazard_times) s->hazard_times[cell] = 0;
        }
    }
    if (result != GOES_ON) return result;
    if (s->is_only_steps && !s->times) return run_steps(s);
    return s->is_plain && !s->times ? run(s, 1) : run(s, 0);
}

#include "_search_arguments.h"
