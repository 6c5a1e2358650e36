/* Linked into a C or C++ solution for stress testing. Before any of the solution's own code runs,
 * the process stops here and forks once per case. running/warm.py describes the protocol.
 * It must compile as C and as C++. */
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif
#ifdef __cplusplus
#include <locale>
#endif

enum { CHANNEL = 3 };

__attribute__((constructor(101))) static void serve_cases(void) {
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
#endif
#ifdef __cplusplus
    std::locale::classic(); /* The slowest part of starting the standard library. */
#endif
    char go;
    long long reply = 0;
    while (write(CHANNEL, &reply, sizeof reply) > 0 && read(CHANNEL, &go, 1) == 1) {
        int status;
        struct rusage usage;
        pid_t child = fork();
        if (child == 0) {
            close(CHANNEL);
            return;
        }
        if (child < 0 || wait4(child, &status, 0, &usage) < 0) break;
        if (waitpid(-1, 0, WNOHANG) >= 0) break; /* It left a process behind. */
        reply = status ? -1 : usage.ru_maxrss;
    }
    _exit(0);
}
