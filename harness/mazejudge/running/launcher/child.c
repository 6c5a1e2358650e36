/* The steps between fork and exec. */
#include "launcher.h"

enum { MAX_OPEN_FILES = 512 };

typedef struct {
    const Box *box;
    const Request *request;
    int stderr_pipe, failure_pipe;
    int64_t task_ceiling;
} Start;

typedef struct {
    const char *step; /* A string constant: the same address in parent and child. */
    int error;
} Failure;

static const char EXECUTE[] = "execute";

/* Where the hard limit is lower than we want, take what there is; the judge tells the user. */
static int set_limit(int resource, int64_t wanted) {
    struct rlimit limit;
    if (getrlimit(resource, &limit)) return -1;
    if (limit.rlim_max == RLIM_INFINITY || (rlim_t)wanted < limit.rlim_max)
        limit.rlim_max = (rlim_t)wanted;
    limit.rlim_cur = limit.rlim_max;
    return setrlimit(resource, &limit);
}

/* The hard limit stays, since programs raise their own limit before they recurse, and many do not
 * survive a refusal. They gain nothing by it: the stack counts as memory. */
static int set_stack_limit(int64_t wanted) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit)) return -1;
    limit.rlim_cur = (rlim_t)wanted < limit.rlim_max ? (rlim_t)wanted : limit.rlim_max;
    return setrlimit(RLIMIT_STACK, &limit);
}

/* These only back up the supervisor, whose measurements give the verdicts. */
static int set_backstops(const Start *start) {
    const Request *request = start->request;
    int64_t largest_file = request->output_bytes + 1;
    if (largest_file < start->box->scratch_bytes) largest_file = start->box->scratch_bytes;
    return set_limit(RLIMIT_FSIZE, largest_file) || set_limit(RLIMIT_NOFILE, MAX_OPEN_FILES) ||
           (request->cpu_us && set_limit(RLIMIT_CPU, request->cpu_us / 1000000 + 2)) ||
           (start->task_ceiling && set_limit(RLIMIT_NPROC, start->task_ceiling));
}

static const char *become_program(const Start *start) {
    const Request *request = start->request;
    signal(SIGPIPE, SIG_DFL);
    if (setpgid(0, 0)) return "start a process group";
    if (dup2(request->input, 0) < 0 || dup2(request->output, 1) < 0 ||
        dup2(start->stderr_pipe, 2) < 0 || (request->channel >= 0 && dup2(request->channel, 3) < 0))
        return "connect the standard streams";
    if (chdir(start->box->scratch)) return "enter the scratch folder";
    if (set_limit(RLIMIT_CORE, 0) || set_stack_limit(request->stack_bytes) ||
        (start->box->layers & RLIMITS && set_backstops(start)))
        return "set resource limits";
    const char *failed = system_confine(start->box);
    if (failed) return failed;
    execve(request->arguments[0], request->arguments, start->box->environment);
    return EXECUTE;
}

static int child_main(void *argument) {
    const Start *start = argument;
    Failure failure = {.step = become_program(start)};
    failure.error = errno;
    _exit(write(start->failure_pipe, &failure, sizeof failure) < 0 ? 126 : 127);
}

pid_t start_child(const Box *box, const Request *request, int stderr_pipe) {
    int failures[2];
    if (pipe(failures)) die("create a pipe", "");
    fcntl(failures[0], F_SETFD, FD_CLOEXEC);
    fcntl(failures[1], F_SETFD, FD_CLOEXEC);
    Start start = {box, request, stderr_pipe, failures[1], system_task_ceiling(box)};
    pid_t child = system_spawn(child_main, &start);
    if (child < 0) die("start a process", "");
    close(failures[1]);
    Failure failure;
    ssize_t got;
    do got = read(failures[0], &failure, sizeof failure);
    while (got < 0 && errno == EINTR);
    close(failures[0]);
    if (got != sizeof failure) return child;
    waitpid(child, NULL, 0);
    errno = failure.error;
    die(failure.step, failure.step == EXECUTE ? request->arguments[0] : "");
}
