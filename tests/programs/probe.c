/* probe ACTION [TARGET]: tries one thing on a target that the test made, and prints 1 if it worked
 * (or how much of it did). Every loop is bounded. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

static const char *action, *target;
static char block[1 << 20];

static int is(const char *name) { return !strcmp(action, name); }

static void *nap(void *unused) { return sleep(20), unused; }

static int reach_loopback(int type) {
    struct sockaddr_in address = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}};
    int client = socket(AF_INET, type, 0);
    return !connect(client, (void *)&address, sizeof address) && write(client, "x", 1) == 1;
}

static int reach_unix(void) {
    struct sockaddr_un address = {AF_UNIX};
    strncpy(address.sun_path, target, sizeof address.sun_path - 1);
    return !connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&address, sizeof address);
}

static int fill_scratch(int unlinked) {
    int mib = 0;
    for (char name[16]; mib < 200; mib++) {
        sprintf(name, "f%d", mib);
        int file = creat(name, 0600);
        if (unlinked) unlink(name);
        if (write(file, block, sizeof block) != sizeof block) break;
        usleep(500);
    }
    return mib;
}

/* Counts what is in the scratch folder, then leaves things that are hard to remove. */
static int litter(void) {
    int found = -2;
    for (DIR *folder = opendir("."); readdir(folder);) found++;
    if (creat("file", 0) < 0 || symlink(target, "link")) return -1;
    mkdir("closed", 0);
    for (int depth = 0; depth < 40 && !mkdir("deep", 0700) && !chdir("deep"); depth++) {}
    return found;
}

static int multiply(int threads) {
    int count = 0;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 1 << 18);
    for (pthread_t thread; count < 300; count++, usleep(500)) {
        int made = threads ? (pthread_create(&thread, &small, nap, NULL) ? -1 : 1) : fork();
        if (made < 0) break;
        if (!made) nap(NULL), _exit(0);
    }
    if (count == 300) sleep(1); // Where the limit is only polled, a busy machine needs time to see it.
    return count;
}

static int leave_daemon(void) {
    if (!fork()) {
        setsid();
        if (!fork()) nap(NULL);
        _exit(0);
    }
    usleep(50000);
    if (is("linger")) nap(NULL);
    return 1;
}

/* Fills shared memory, 4 MiB at a time. With `hides`, only a page of each piece stays mapped. */
static int share(int mib, int hides) {
    enum { PIECE = 4 << 20 };
    for (int held = 0; held < mib; held += 4) {
        char *piece = mmap(NULL, PIECE, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        if (piece == MAP_FAILED) return 0;
        memset(piece, 1, PIECE);
        if (hides) munmap(piece + getpagesize(), PIECE - getpagesize());
    }
    usleep(hides ? 5000000 : 40000);
    return 1;
}

/* Leaves a new file of that size in /dev/shm, and maps it too. */
static int share_file(int mib) {
    int file = open("/dev/shm/probe", O_RDWR | O_CREAT | O_EXCL, 0600), written = 0;
    while (written < mib && write(file, block, sizeof block) == sizeof block) written++;
    if (is("map-shm")) mmap(NULL, (size_t)mib << 20, PROT_READ, MAP_SHARED | MAP_POPULATE, file, 0);
    usleep(40000);
    return written == mib;
}

static int signal_child(void) {
    pid_t child = fork();
    if (!child) nap(NULL), _exit(0);
    return child > 0 && !kill(child, SIGTERM);
}

static int attempt(void) {
    struct rlimit limit;
    if (is("read")) return read(open(target, O_RDONLY), block, 1) == 1;
    if (is("list")) return opendir(target) != NULL;
    if (is("write")) return write(open(target, O_WRONLY | O_CREAT, 0666), "x", 1) == 1;
    if (is("truncate")) return !truncate(target, 0) | (open(target, O_RDONLY | O_TRUNC) >= 0);
    if (is("unlink")) return !unlink(target);
    if (is("chmod")) return !chmod(target, 0600) | !fchmod(open(target, O_RDONLY), 0600);
    if (is("tcp")) return reach_loopback(SOCK_STREAM);
    if (is("udp")) return reach_loopback(SOCK_DGRAM);
    if (is("unix")) return reach_unix();
    if (is("getenv")) return getenv(target) != NULL;
    if (is("signal")) return !kill(atoi(target), SIGCONT);
    if (is("signal-child")) return signal_child();
    if (is("prlimit")) return !prlimit(atoi(target), RLIMIT_NOFILE, NULL, &limit);
    if (is("fill") || is("fill-unlinked")) return fill_scratch(is("fill-unlinked"));
    if (is("share") || is("hide")) return share(atoi(target), is("hide"));
    if (is("fill-shm") || is("map-shm")) return share_file(atoi(target));
    if (is("litter")) return litter();
    if (is("processes") || is("threads")) return multiply(is("threads"));
    if (is("daemon") || is("linger")) return leave_daemon();
    exit(2);
}

int main(int count, char **words) {
    action = words[1];
    target = count > 2 ? words[2] : "";
    printf("%d\n", attempt());
}
