/* Landlock: an allow-list of paths, and no TCP or signals where the kernel can forbid them.
 * The kernel's interface is spelled out here, because build machines often have older headers. */
#include "linux.h"

enum { CREATE_RULESET = 444, ADD_RULE = 445, PATH_BENEATH = 1 };
enum {
    EXECUTE = 1 << 0,
    WRITE_FILE = 1 << 1,
    READ_FILE = 1 << 2,
    READ_DIR = 1 << 3,
    MAKE_DEVICES = 1 << 6 | 1 << 11,
    TRUNCATE = 1 << 14,
    IOCTL_DEVICE = 1 << 15,
    FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE | IOCTL_DEVICE,
};

typedef struct __attribute__((packed)) {
    uint64_t rights;
    int32_t path;
} Rule;

static struct {
    uint64_t files, network, scopes;
} handled;
static int shared_ruleset = -1;

int landlock_version(void) { return (int)syscall(CREATE_RULESET, NULL, 0, 1); }

static int allow(int ruleset, const char *path, uint64_t rights) {
    Rule rule = {rights & handled.files, open(path, O_PATH | O_CLOEXEC)};
    struct stat status;
    if (rule.path < 0) return 0;
    if (!fstat(rule.path, &status) && !S_ISDIR(status.st_mode)) rule.rights &= FILE_RIGHTS;
    int failed = (int)syscall(ADD_RULE, ruleset, PATH_BENEATH, &rule, 0);
    close(rule.path);
    return failed;
}

static int make_ruleset(const Box *box) {
    static const char *const READABLE[] = {"/dev/zero",     "/dev/random",   "/dev/urandom",
                                           "/proc/cpuinfo", "/proc/meminfo", NULL};
    int ruleset = (int)syscall(CREATE_RULESET, &handled, sizeof handled, 0), failed = ruleset < 0;
    for (const char *path = NULL; (path = next_value(&box->settings, "read", path));)
        failed |= allow(ruleset, path, EXECUTE | READ_FILE | READ_DIR);
    for (const char *path = NULL; (path = next_value(&box->settings, "list", path));)
        failed |= allow(ruleset, path, READ_DIR);
    for (const char *const *path = READABLE; *path; path++) failed |= allow(ruleset, *path, READ_FILE);
    failed |= allow(ruleset, "/dev/null", READ_FILE | WRITE_FILE | TRUNCATE);
    failed |= allow(ruleset, box->layers & NAMESPACES ? "/proc" : "/proc/self", READ_FILE | READ_DIR);
    failed |= allow(ruleset, box->scratch, box->scratch_bytes ? ~(uint64_t)MAKE_DEVICES : READ_DIR);
    if (wants_shared_folder(box)) failed |= allow(ruleset, SHARED_FOLDER, ~(uint64_t)MAKE_DEVICES);
    return failed ? -1 : ruleset;
}

void prepare_landlock(const Box *box) {
    int version = landlock_version();
    if (version < 1) die("use Landlock", "");
    int right_count = version >= 5 ? 16 : version >= 3 ? 15 : 12 + version;
    handled.files = (1u << right_count) - 1;
    handled.network = version >= 4 ? 3 : 0; /* Binding and connecting. */
    handled.scopes = version >= 6 ? 3 : 0;  /* Abstract sockets and signals. */
    /* Without a /proc of our own, each child needs a rule for its own /proc/self. */
    if (box->layers & NAMESPACES && (shared_ruleset = make_ruleset(box)) < 0)
        die("make the Landlock rules", "");
}

int apply_landlock(const Box *box) {
    int ruleset = shared_ruleset >= 0 ? shared_ruleset : make_ruleset(box);
    return ruleset < 0 ? -1 : (int)syscall(LANDLOCK_RESTRICT_SELF, ruleset, 0);
}
