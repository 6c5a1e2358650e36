/* Runs one case: watches the tree against the limits, then kills and reaps all of it.
 *
 * The figures come from wait4, which is exact, and from samples every few milliseconds, which see
 * what wait4 cannot: the sum over processes that live at the same time. The larger one counts. */
#include "launcher.h"

#include <poll.h>
#include <time.h>

enum { TICK_MS = 10, LONGEST_TRUSTED_GAP_MS = 100, BACKSTOP_FACTOR = 5 };

static int wake_pipe[2];
static volatile sig_atomic_t told_to_quit;

typedef struct {
    const Box *box;
    const Request *request;
    Outcome *outcome;
    pid_t child;
    int64_t started_us, sampled_us, asleep_us, reaped_cpu_us, last_memory_bytes;
} Watch;

static int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }

static int64_t now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

static void on_signal(int number) {
    int saved = errno;
    if (number != SIGCHLD) {
        told_to_quit = 1;
        close(JUDGE_SOCKET); /* Ends a wait for the next request. */
    }
    ssize_t ignored = write(wake_pipe[1], "", 1);
    (void)ignored;
    errno = saved;
}

static void make_pipe(int ends[2], int write_end_flags) {
    if (pipe(ends)) die("create a pipe", "");
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    fcntl(ends[1], F_SETFL, write_end_flags);
}

void prepare_supervision(void) {
    make_pipe(wake_pipe, O_NONBLOCK);
    /* Ignored and blocked signals are inherited, and a program must not get the judge's. */
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (int number = 1; number < NSIG; number++)
        if (number != SIGPIPE) signal(number, SIG_DFL);
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART | SA_NOCLDSTOP};
    sigaction(SIGCHLD, &action, NULL);
    /* As process 1 we must not listen: the program could then signal us, and need not, since the
     * namespace ends with us. */
    if (getpid() == 1) return;
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
}

/* Returns the bytes read, 0 at the end, or -1 if there are none just now. */
static ssize_t collect_stderr(int pipe_end, Outcome *outcome) {
    static char chunk[16384];
    ssize_t got = read(pipe_end, chunk, sizeof chunk);
    for (ssize_t i = 0; i < got; i++) {
        int64_t at = outcome->stderr_bytes++;
        if (at < STDERR_KEPT) outcome->stderr_head[at] = chunk[i];
        else outcome->stderr_tail[at % STDERR_KEPT] = chunk[i];
    }
    return got;
}

static pid_t reap(Watch *watch, pid_t which, int options) {
    int status;
    struct rusage usage;
    pid_t pid = wait4(which, &status, options, &usage);
    if (pid <= 0) return pid;
    if (pid == watch->child) watch->outcome->status = status;
    watch->reaped_cpu_us += (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000LL +
                            usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    watch->outcome->memory_bytes = larger(watch->outcome->memory_bytes, system_peak_bytes(&usage));
    return pid;
}

/* Reaps orphans, but not the child: while it is a zombie, its group's id cannot be reused. */
static bool child_has_ended(Watch *watch) {
    for (;;) {
        siginfo_t ended = {0};
        if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) || !ended.si_pid) return false;
        if (ended.si_pid == watch->child) return true;
        reap(watch, ended.si_pid, 0);
    }
}

static bool wrote_too_much(const Request *request) {
    struct stat output;
    return !fstat(request->output, &output) && output.st_size > request->output_bytes;
}

/* Only CPU time and time that the tree was seen to sleep count towards the wall limit. The rest may
 * be a busy machine's doing. So may a long gap between samples, as when everything was suspended. */
static const char *broken_wall_limit(Watch *watch, const Sample *sample) {
    int64_t limit = watch->request->wall_us;
    if (!limit) return NULL;
    int64_t awake_us = system_awake_us(sample), now = now_us(), gap_us = now - watch->sampled_us;
    if (gap_us > LONGEST_TRUSTED_GAP_MS * 1000) gap_us = LONGEST_TRUSTED_GAP_MS * 1000;
    if (watch->sampled_us && gap_us > awake_us) watch->asleep_us += gap_us - awake_us;
    watch->sampled_us = now;

    int64_t elapsed = now - watch->started_us;
    if (elapsed > limit && watch->asleep_us + watch->outcome->cpu_us > limit) return "wall";
    return elapsed > BACKSTOP_FACTOR * limit ? "starved" : NULL;
}

static const char *broken_limit(Watch *watch) {
    const Box *box = watch->box;
    const Request *request = watch->request;
    Outcome *outcome = watch->outcome;
    Sample sample = system_sample(box, request, watch->child);
    outcome->cpu_us = larger(outcome->cpu_us, watch->reaped_cpu_us + sample.cpu_us);
    /* Between vfork and exec two processes show the same memory, so a sum must be seen twice. */
    int64_t memory = sample.memory_bytes;
    if (sample.processes > 1 && watch->last_memory_bytes < memory) memory = watch->last_memory_bytes;
    watch->last_memory_bytes = sample.memory_bytes;
    outcome->memory_bytes = larger(outcome->memory_bytes, memory);

    if (outcome->memory_bytes > request->memory_bytes) return "memory";
    if (request->cpu_us && outcome->cpu_us > request->cpu_us) return "cpu";
    if (wrote_too_much(request)) return "output";
    if (sample.tasks > box->max_tasks) return "tasks";
    bool kernel_limits_scratch = box->layers & NAMESPACES && !box->keeps_scratch;
    int64_t files = kernel_limits_scratch ? 0 : scratch_usage(box->scratch);
    if (files > box->scratch_bytes || sample.unlinked_file_bytes > box->scratch_bytes - files)
        return "scratch";
    return broken_wall_limit(watch, &sample);
}

static void end_tree(Watch *watch) {
    kill(-watch->child, SIGKILL);
    kill(watch->child, SIGKILL);
    reap(watch, watch->child, 0);
    pid_t reaped;
    while ((reaped = reap(watch, -1, WNOHANG)) >= 0) {
        if (reaped) continue;
        system_kill_strays(watch->box);
        poll(NULL, 0, 1);
    }
}

bool supervise(const Box *box, const Request *request, Outcome *outcome, Message *next) {
    outcome->cpu_us = outcome->memory_bytes = outcome->stderr_bytes = 0;
    outcome->stopped_for = NULL;
    int stderr_pipe[2];
    make_pipe(stderr_pipe, 0);
    fchmod(stderr_pipe[1], 0666); /* So that another user id can open /dev/stderr. */
    Watch watch = {box, request, outcome, .started_us = now_us()};
    watch.child = start_child(box, request, stderr_pipe[1]);
    if (request->channel >= 0) close(request->channel);
    /* A pipe's reader must see its end when the program closes it, so we let go of our copy. */
    struct stat output;
    if (!fstat(request->output, &output) && S_ISFIFO(output.st_mode))
        dup2(stderr_pipe[0], request->output);

    enum { WAKE, STDERR, JUDGE, QUESTION, EVENT_COUNT };
    struct pollfd events[] = {{wake_pipe[0], POLLIN, 0},
                              {stderr_pipe[0], POLLIN, 0},
                              {JUDGE_SOCKET, POLLIN, 0},
                              {system_questions(), POLLIN, 0}};
    bool judge_is_there = true;
    int64_t next_tick_us = watch.started_us + TICK_MS * 1000;
    while (!outcome->stopped_for) {
        int wait_ms = (int)(larger(next_tick_us - now_us() + 999, 0) / 1000);
        if (poll(events, EVENT_COUNT, wait_ms) < 0) continue;
        if (events[WAKE].revents) {
            char drained[64];
            if (read(wake_pipe[0], drained, sizeof drained) > 0 && child_has_ended(&watch)) break;
        }
        if (events[QUESTION].revents & POLLIN) system_answer();
        if (events[STDERR].revents) collect_stderr(stderr_pipe[0], outcome);
        if (outcome->stderr_bytes > request->output_bytes) outcome->stopped_for = "stderr";
        if (events[JUDGE].revents || told_to_quit) {
            Message message = {0};
            judge_is_there = receive_message(&message);
            if (judge_is_there && message.file_count) {
                *next = message;
            } else {
                free(message.data);
                outcome->stopped_for = "request";
            }
        }
        if (!outcome->stopped_for && now_us() >= next_tick_us) {
            outcome->stopped_for = broken_limit(&watch);
            next_tick_us = now_us() + TICK_MS * 1000;
        }
    }
    outcome->wall_us = now_us() - watch.started_us;
    end_tree(&watch);
    outcome->memory_bytes = larger(outcome->memory_bytes, system_release_shared());
    outcome->cpu_us = larger(outcome->cpu_us, watch.reaped_cpu_us);
    while (collect_stderr(stderr_pipe[0], outcome) > 0) {}
    close(stderr_pipe[0]);
    close(stderr_pipe[1]);
    if (!outcome->stopped_for && wrote_too_much(request)) outcome->stopped_for = "output";
    return judge_is_there && !told_to_quit;
}
