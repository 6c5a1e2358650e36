/* The system call filter: an allow-list. Other calls fail with ENOSYS, as on an older kernel, so
 * that runtimes fall back on their own and a harmless probe is no crash. */
#include "linux.h"

#if defined(__x86_64__) || defined(__aarch64__)
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include "syscalls.h"

#ifdef __x86_64__
#define ARCHITECTURE AUDIT_ARCH_X86_64
#else
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#endif

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define VALUES(...) (const uint32_t[]){__VA_ARGS__}, COUNT(((uint32_t[]){__VA_ARGS__}))
#define ALLOW SECCOMP_RET_ALLOW
#define FAIL(error) (SECCOMP_RET_ERRNO | (error))
#define ANY UINT32_MAX

enum { SYSCALL_LIMIT = 512, SHARED_ANONYMOUS = MAP_SHARED | MAP_ANONYMOUS };

/* The kernel's interface for asking a supervisor, which older headers lack. */
typedef struct {
    uint64_t id;
    uint32_t pid, flags;
    struct seccomp_data call;
} Question;

typedef struct {
    uint64_t id;
    int64_t value;
    int32_t error;
    uint32_t flags;
} Answer;

#define RECEIVE (uint32_t) _IOWR('!', 0, Question)
#define REPLY (uint32_t) _IOWR('!', 1, Answer)
enum { ASK = 0x7fc00000, NEW_LISTENER = 1 << 3, GO_AHEAD = 1 };

static struct sock_filter program[512];
static int length;
static int listener = -1;

static void emit(uint16_t code, uint32_t value, int if_true, int if_false) {
    program[length++] = (struct sock_filter){code, (uint8_t)if_true, (uint8_t)if_false, value};
}

/* Decides one call by whether the masked low half of one argument is among some values. */
static void by_argument(int call, int argument, uint32_t mask, const uint32_t *values, int count,
                        uint32_t if_among, uint32_t otherwise) {
    emit(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)call, 0, count + 4);
    emit(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args) + 8u * (unsigned)argument, 0, 0);
    emit(BPF_ALU | BPF_AND | BPF_K, mask, 0, 0);
    for (int i = 0; i < count; i++) emit(BPF_JMP | BPF_JEQ | BPF_K, values[i], count - i, 0);
    emit(BPF_RET | BPF_K, otherwise, 0, 0);
    emit(BPF_RET | BPF_K, if_among, 0, 0);
}

static void emit_argument_rules(bool signals_are_contained) {
    uint32_t new_namespaces = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET |
                              CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP;
    by_argument(SYS_clone, 0, new_namespaces, VALUES(0), ALLOW, FAIL(EPERM));
    /* Shared memory that we are not told of could not be counted. */
    if (listener < 0)
        by_argument(SYS_mmap, 3, SHARED_ANONYMOUS, VALUES(SHARED_ANONYMOUS), FAIL(EPERM), ALLOW);
    by_argument(SYS_mknodat, 2, S_IFMT, VALUES(S_IFIFO), ALLOW, FAIL(EPERM));
#ifdef SYS_mknod
    by_argument(SYS_mknod, 1, S_IFMT, VALUES(S_IFIFO), ALLOW, FAIL(EPERM));
#endif
    /* Landlock before version 3 lets a file that is opened for reading be truncated. */
    by_argument(SYS_openat, 2, O_ACCMODE | O_TRUNC, VALUES(O_TRUNC, O_ACCMODE | O_TRUNC),
                FAIL(EACCES), ALLOW);
#ifdef SYS_open
    by_argument(SYS_open, 1, O_ACCMODE | O_TRUNC, VALUES(O_TRUNC, O_ACCMODE | O_TRUNC),
                FAIL(EACCES), ALLOW);
#endif
    /* The last two are the supervisor's: no program holds the listener that they need. */
    by_argument(SYS_ioctl, 1, ANY, VALUES(FIONREAD, FIONBIO, FIOCLEX, FIONCLEX, RECEIVE, REPLY),
                ALLOW, FAIL(ENOTTY));
    /* An owner is sent signals, and a lease holds up others who open the file. */
    by_argument(SYS_fcntl, 1, ANY, VALUES(F_SETOWN, F_SETOWN_EX, F_SETLEASE), FAIL(EPERM), ALLOW);
    /* A datagram socket, even one of a pair, can send to any address. */
    by_argument(SYS_socketpair, 1, 0xf, VALUES(SOCK_STREAM, SOCK_SEQPACKET), ALLOW, FAIL(EPERM));
    by_argument(SYS_prlimit64, 0, ANY, VALUES(0), ALLOW, FAIL(EPERM));
    if (signals_are_contained) return;
    uint32_t self = (uint32_t)syscall(SYS_getpid);
    by_argument(SYS_kill, 0, ANY, VALUES(0, self, -self), ALLOW, FAIL(EPERM));
    by_argument(SYS_tgkill, 0, ANY, VALUES(self), ALLOW, FAIL(EPERM));
    by_argument(SYS_tkill, 0, ANY, VALUES(self), ALLOW, FAIL(EPERM));
}

/* A binary search over runs of calls that share an action. On loading a filter, the kernel tries
 * it on every call, so a long chain of comparisons would be slow to load. */
static void emit_search(const uint32_t *actions, const int *starts, int count) {
    if (count == 1) {
        emit(BPF_RET | BPF_K, actions[*starts], 0, 0);
        return;
    }
    int half = count / 2;
    emit(BPF_JMP | BPF_JGE | BPF_K, (uint32_t)starts[half], 2 * half - 1, 0);
    emit_search(actions, starts, half);
    emit_search(actions, starts + half, count - half);
}

static int load(unsigned flags) {
    struct sock_fprog filter = {(unsigned short)length, program};
    /* Without this flag, kernels before 5.16 turn on mitigations that slow the program down. */
    flags |= SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    return (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter);
}

/* A filter on the supervisor, which never maps shared memory itself; its children inherit it. */
void watch_shared_mappings(void) {
    length = 0;
    emit(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr), 0, 0);
    by_argument(SYS_mmap, 3, SHARED_ANONYMOUS, VALUES(SHARED_ANONYMOUS), ASK, ALLOW);
    emit(BPF_RET | BPF_K, ALLOW, 0, 0);
    if (!prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)) listener = load(NEW_LISTENER);
}

int system_questions(void) { return listener; }

void system_answer(void) {
    static const uint64_t MOST_BYTES = 1ULL << 40; /* Keeps the sums from overflowing. */
    Question question = {0};
    if (ioctl(listener, RECEIVE, &question)) return;
    uint64_t bytes = question.call.args[1], page = (uint64_t)getpagesize();
    Answer allow = {question.id, .flags = GO_AHEAD}, refuse = {question.id, .error = -ENOMEM};
    /* Before Linux 5.5 we can only refuse. */
    if (bytes > MOST_BYTES || ioctl(listener, REPLY, &allow)) ioctl(listener, REPLY, &refuse);
    else note_shared_mapping((int64_t)((bytes + page - 1) / page * page));
}

int apply_seccomp(bool signals_are_contained, bool includes_supervisor) {
    uint32_t actions[SYSCALL_LIMIT];
    int starts[SYSCALL_LIMIT], run_count = 0;
    for (int call = 0; call < SYSCALL_LIMIT; call++) actions[call] = FAIL(ENOSYS);
    for (int i = 0; i < COUNT(ALLOWED); i++) actions[ALLOWED[i]] = ALLOW;
    for (int i = 0; i < COUNT(IGNORED); i++) actions[IGNORED[i]] = FAIL(0);
    for (int i = 0; includes_supervisor && i < COUNT(FOR_SUPERVISOR); i++)
        actions[FOR_SUPERVISOR[i]] = ALLOW;
    /* It can take space past the limit on file size. Go's linker falls back on this error only. */
    actions[SYS_fallocate] = FAIL(EOPNOTSUPP);
    for (int call = 0; call < SYSCALL_LIMIT; call++)
        if (!call || actions[call] != actions[call - 1]) starts[run_count++] = call;

    length = 0;
    emit(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, arch), 0, 0);
    emit(BPF_JMP | BPF_JEQ | BPF_K, ARCHITECTURE, 1, 0);
    emit(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS, 0, 0);
    emit(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr), 0, 0);
    emit_argument_rules(signals_are_contained);
    emit_search(actions, starts, run_count);
    return load(0);
}

#else

void watch_shared_mappings(void) {}

int system_questions(void) { return -1; }

void system_answer(void) {}

int apply_seccomp(bool signals_are_contained, bool includes_supervisor) {
    errno = ENOTSUP; /* No list of calls has been made for this processor. */
    return -1;
}

#endif
