/* The launcher starts programs, confines them, and measures them.
 *
 * One launcher serves one program for many cases. It sets up what is slow (namespaces, mounts)
 * once; for each case it starts a child, which takes on its limits and filters and then becomes
 * the program. The launcher watches the child's whole tree, kills all that is left of it, empties
 * the scratch folder and reports. The judge may send one request ahead, which waits its turn.
 *
 * It is a separate small program because a child inherits its parent's peak memory: started from
 * Python, an empty program would be charged for the judge. It ends, and ends its tree, when the
 * judge's end of the socket closes, so nothing outlives the judge.
 *
 * Everything that is not POSIX is behind the `system_` functions: see linux/ and portable/. */
#pragma once
#define _GNU_SOURCE
#define _DARWIN_C_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { JUDGE_SOCKET = 0, MAX_PASSED_FILES = 3, SCRATCH_ENTRIES = 4096, STDERR_KEPT = 8192 };
enum { NAMESPACES = 1, LANDLOCK = 2, SECCOMP = 4, RLIMITS = 8 };
#define ALL_ALONG INT64_MAX

/* A length, then that many bytes of NUL-terminated "key=value" strings. Keys may repeat. */
typedef struct {
    char *data;
    size_t size;
    int files[MAX_PASSED_FILES], file_count;
} Message;

/* What stays the same for all cases. */
typedef struct {
    Message settings;
    unsigned layers;
    const char *scratch;
    int64_t scratch_bytes; /* 0 makes the folder read-only. */
    bool keeps_scratch;    /* A compiler's files are its result. */
    int max_tasks;
    char **environment;
} Box;

typedef struct {
    char **arguments;
    int input, output, channel; /* `channel` becomes descriptor 3, unless it is -1. */
    int64_t cpu_us, wall_us, memory_bytes, stack_bytes, output_bytes; /* 0 is no time limit. */
} Request;

typedef struct {
    int status;
    int64_t cpu_us, wall_us, memory_bytes;
    const char *stopped_for;
    int64_t stderr_bytes;
    char stderr_head[STDERR_KEPT], stderr_tail[STDERR_KEPT]; /* The tail is a ring. */
} Outcome;

/* The living processes of a case, at one moment. */
typedef struct {
    int64_t cpu_us, memory_bytes, unlinked_file_bytes;
    int processes, tasks;
    bool is_running;  /* If false, some thread may still be awake. */
    int64_t switches; /* Of context, where the system sums them up for us. */
} Sample;

/* protocol.c */
bool receive_message(Message *message);
const char *next_value(const Message *message, const char *key, const char *previous);
int64_t number_value(const Message *message, const char *key);
char **all_values(const Message *message, const char *key);
void send_reply(const char *header, const char *body, size_t body_size);
_Noreturn void die(const char *step, const char *subject);

/* child.c */
pid_t start_child(const Box *box, const Request *request, int stderr_pipe);

/* supervise.c: false if the judge went away. A request that comes meanwhile is left in `next`. */
void prepare_supervision(void);
bool supervise(const Box *box, const Request *request, Outcome *outcome, Message *next);

/* scratch.c */
int64_t scratch_usage(const char *folder);
void empty_scratch(const char *folder);

/* The system's side. */
void system_probe(const char *empty_folder);
void system_enter(const Box *box);
const char *system_confine(const Box *box); /* In the child. NULL, or the step that failed. */
int64_t system_task_ceiling(const Box *box);
Sample system_sample(const Box *box, const Request *request, pid_t child);
/* How long threads ran or waited for a core since the last call: ALL_ALONG, unless the whole tree
 * was asleep both then and now. */
int64_t system_awake_us(const Sample *sample);
int system_questions(void); /* Readable while the program waits for `system_answer`; or -1. */
void system_answer(void);
int64_t system_release_shared(void); /* After a case. Returns bytes that it is known to have held. */
void system_kill_strays(const Box *box);
int64_t system_peak_bytes(const struct rusage *usage);
pid_t system_spawn(int (*child_main)(void *), void *argument); /* Like vfork, where there is one. */
