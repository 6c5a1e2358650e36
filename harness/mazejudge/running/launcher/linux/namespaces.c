/* New namespaces, and a root folder that holds only what the program may see. */
#include "linux.h"

#include <sys/mount.h>
#include <sys/statvfs.h>

static const char *const DEVICES[] = {"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"};
static const char *const STREAM_LINKS[][2] = {{"/dev/fd", "/proc/self/fd"},
                                              {"/dev/stdin", "/proc/self/fd/0"},
                                              {"/dev/stdout", "/proc/self/fd/1"},
                                              {"/dev/stderr", "/proc/self/fd/2"}};

static int write_text(const char *path, const char *text) {
    int file = open(path, O_WRONLY | O_CLOEXEC);
    if (file < 0) return -1;
    ssize_t written = write(file, text, strlen(text));
    close(file);
    return written < 0 ? -1 : 0;
}

/* Root keeps all its ids, to reach everyone's runtimes and to hand one id to the program. */
static void map_ids(pid_t child, const char *kind, unsigned own_id) {
    char path[64], ours[4096], map[4096] = "";
    snprintf(path, sizeof path, "/proc/self/%s_map", kind);
    const char *at = geteuid() ? "" : read_text(path, ours, sizeof ours);
    unsigned long first, outside, count;
    for (int used; sscanf(at, "%lu %lu %lu%n", &first, &outside, &count, &used) == 3; at += used)
        snprintf(map + strlen(map), sizeof map - strlen(map), "%lu %lu %lu\n", first, first, count);
    snprintf(path, sizeof path, "/proc/%d/%s_map", child, kind);
    if (*map && !write_text(path, map)) return;

    char setgroups[64];
    snprintf(setgroups, sizeof setgroups, "/proc/%d/setgroups", child);
    write_text(setgroups, "deny");
    snprintf(map, sizeof map, "%u %u 1\n", own_id, own_id);
    if (write_text(path, map)) die("map ids into a user namespace", "");
}

void enter_namespaces(void) {
    int mapped[2], status = 0;
    if (pipe2(mapped, O_CLOEXEC)) die("create a pipe", "");
    long kinds = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC |
                 CLONE_NEWUTS;
    signal(SIGCHLD, SIG_DFL);
    pid_t child = (pid_t)syscall(SYS_clone, kinds | SIGCHLD, 0, 0, 0, 0);
    if (child < 0) die("create a user namespace", "");
    if (child) {
        map_ids(child, "uid", geteuid());
        map_ids(child, "gid", getegid());
        if (write(mapped[1], "", 1) != 1) die("start the supervisor", "");
        waitpid(child, &status, 0);
        _exit(status != 0);
    }
    char signal_byte;
    close(mapped[1]);
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) || read(mapped[0], &signal_byte, 1) != 1) _exit(1);
    close(mapped[0]);
    if (sethostname("sandbox", 7)) die("use a user namespace", "");
    /* In a namespace of its own the program could mount things. Where /proc/sys is read-only,
     * seccomp alone prevents it. */
    write_text("/proc/sys/user/max_user_namespaces", "0");
}

/* Paths in the new root are absolute ones less their slash: it is the current folder. */
static void make_parents(const char *path) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path + 1);
    for (char *slash = folder; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = 0;
        if (mkdir(folder, 0755) && errno != EEXIST) die("create a mount point for", path);
    }
}

static void make_mount_point(const char *path, bool is_folder) {
    make_parents(path);
    if ((is_folder ? mkdir(path + 1, 0755) : mknod(path + 1, S_IFREG | 0644, 0)) && errno != EEXIST)
        die("create a mount point for", path);
}

static int make_read_only(const char *target) {
    enum { MOUNT_SETATTR = 442, RECURSIVE = 0x8000, READ_ONLY = 1, NO_SUID = 2 };
    uint64_t change[4] = {READ_ONLY | NO_SUID};
    if (!syscall(MOUNT_SETATTR, AT_FDCWD, target, RECURSIVE, change, sizeof change)) return 0;
    /* Before Linux 5.12. A remount must repeat the flags that the mount came with. */
    struct statvfs volume;
    if (statvfs(target, &volume)) return -1;
    unsigned long kept = volume.f_flag & (ST_NODEV | ST_NOEXEC);
    return mount(NULL, target, NULL, MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID | kept, NULL);
}

static void bind_read_only(const char *path) {
    struct stat status;
    if (stat(path, &status)) return;
    make_mount_point(path, S_ISDIR(status.st_mode));
    if (mount(path, path + 1, NULL, MS_BIND | MS_REC, NULL) || make_read_only(path + 1))
        die("mount", path);
}

static void make_link(const char *path, const char *target) {
    make_parents(path);
    if (symlink(target, path + 1) && errno != EEXIST) die("create the link", path);
}

static void mount_scratch(const Box *box, int real_folder) {
    char text[96];
    const char *target = box->scratch + 1;
    make_mount_point(box->scratch, true);
    if (box->keeps_scratch) {
        snprintf(text, sizeof text, "/proc/self/fd/%d", real_folder);
        if (mount(text, target, NULL, MS_BIND, NULL)) die("mount", box->scratch);
    } else if (box->scratch_bytes) {
        snprintf(text, sizeof text, "size=%lld,nr_inodes=%d,mode=0777",
                 (long long)box->scratch_bytes, SCRATCH_ENTRIES);
        if (mount("scratch", target, "tmpfs", MS_NOSUID | MS_NODEV, text))
            die("mount", box->scratch);
    }
}

/* What it holds counts as the program's memory, so its size is only a backstop. */
static void mount_shared_folder(void) {
    char options[64];
    snprintf(options, sizeof options, "size=1g,nr_inodes=%d,mode=0777", SCRATCH_ENTRIES);
    make_mount_point(SHARED_FOLDER, true);
    if (mount("shared", &SHARED_FOLDER[1], "tmpfs", MS_NOSUID | MS_NODEV, options))
        die("mount", SHARED_FOLDER);
}

void build_root(const Box *box) {
    const Message *settings = &box->settings;
    if (mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL)) die("use a mount namespace", "");
    int real_scratch = open(box->scratch, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (mount("root", box->scratch, "tmpfs", MS_NOSUID, "size=1m,mode=0755") || chdir(box->scratch))
        die("mount a new root", "");
    for (const char *path = NULL; (path = next_value(settings, "read", path));) bind_read_only(path);
    for (const char *path = NULL; (path = next_value(settings, "link", path));)
        make_link(path, next_value(settings, "target", path));
    for (int i = 0; i < 4; i++) {
        bind_read_only(DEVICES[i]);
        make_link(STREAM_LINKS[i][0], STREAM_LINKS[i][1]);
    }
    mount_scratch(box, real_scratch);
    if (wants_shared_folder(box)) mount_shared_folder();
    close(real_scratch);
    make_mount_point("/proc", true);
    if (mount("proc", "proc", "proc", MS_RDONLY | MS_NOSUID | MS_NODEV | MS_NOEXEC, "hidepid=2"))
        die("mount", "/proc");
    if (syscall(SYS_pivot_root, ".", ".") || umount2(".", MNT_DETACH) || chdir("/") ||
        mount(NULL, "/", NULL, MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID, NULL))
        die("switch to the new root", "");
}
