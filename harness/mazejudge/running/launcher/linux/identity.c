/* Who the program runs as. It never keeps root's user id: no process limit binds root. */
#include "linux.h"

#include <linux/capability.h>
#include <linux/securebits.h>

enum { PRIVATE_IDS = 0x7e000000, NOBODY = 65534 };

static uid_t program_id; /* 0: stay who we are. */

static bool is_mapped(const char *map_path, unsigned long id) {
    char text[4096];
    const char *at = read_text(map_path, text, sizeof text);
    if (!*at) return true; /* A kernel without user namespaces has all ids. */
    unsigned long first, outside, count;
    for (int used; sscanf(at, "%lu %lu %lu%n", &first, &outside, &count, &used) == 3; at += used)
        if (id >= first && id - first < count) return true;
    return false;
}

static bool can_become(uid_t id) {
    return is_mapped("/proc/self/uid_map", id) && is_mapped("/proc/self/gid_map", id);
}

static bool has_capability(int capability) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct sets[2];
    return !syscall(SYS_capget, &header, sets) && sets[0].effective & 1u << capability;
}

void choose_identity(void) {
    if (geteuid() || !has_capability(CAP_SETUID) || !has_capability(CAP_SETGID)) return;
    uid_t private_id = PRIVATE_IDS + (uid_t)getpid();
    program_id = can_become(private_id) ? private_id : can_become(NOBODY) ? NOBODY : 0;
}

bool has_own_user_id(void) { return program_id >= PRIVATE_IDS; }

/* Without a mount namespace, the way to a runtime or the cache may lead through root's closed
 * home folder. The program then keeps the right to pass, and Landlock says what it may open. */
static int right_to_pass(const Box *box) {
    if (!program_id || box->layers & NAMESPACES || !(box->layers & LANDLOCK)) return -1;
    if (has_capability(CAP_DAC_READ_SEARCH)) return CAP_DAC_READ_SEARCH;
    return has_capability(CAP_DAC_OVERRIDE) ? CAP_DAC_OVERRIDE : -1;
}

int drop_privileges(const Box *box) {
    int kept = right_to_pass(box);
    if (has_capability(CAP_SETPCAP)) {
        int bits = SECBIT_NOROOT | SECBIT_NOROOT_LOCKED | SECBIT_NO_SETUID_FIXUP;
        if (prctl(PR_SET_SECUREBITS, bits)) return -1;
    } else if (program_id && prctl(PR_SET_KEEPCAPS, 1)) {
        return -1;
    }
    /* Raw calls: libc's would try to reach the other threads of the memory that we share. */
    uid_t id = program_id;
    if (id && (syscall(SYS_setgroups, 0, NULL) || syscall(SYS_setresgid, id, id, id) ||
               syscall(SYS_setresuid, id, id, id)))
        return -1;
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct sets[2] = {{0}};
    if (kept >= 0) sets[0].effective = sets[0].permitted = sets[0].inheritable = 1u << kept;
    if (syscall(SYS_capset, &header, sets)) return -1;
    return kept >= 0 ? prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, kept, 0, 0) : 0;
}
