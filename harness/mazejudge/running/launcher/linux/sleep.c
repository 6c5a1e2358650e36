/* Finds evidence that a case is asleep, as opposed to waiting for a core or a disk.
 *
 * One look at each thread is not enough: a thread that we have seen asleep may be woken by one that
 * is asleep too by the time we get to it. So the tree counts as asleep only if two looks in a row
 * show the same threads, all asleep, and none has been switched out in between. */
#include "linux.h"

enum { MAX_THREADS = 512 };

typedef struct {
    int64_t id, switches, awake_ns;
} Thread;

typedef struct {
    int count; /* 0 if some thread was awake. */
    Thread threads[MAX_THREADS];
} Look;

static bool read_sleeper(pid_t pid, pid_t id, Thread *thread) {
    static const char STATE[] = "\nState:\t", SWITCHES[] = "\nvoluntary_ctxt_switches:";
    static char text[16384];
    char path[96];
    snprintf(path, sizeof path, "/proc/%d/task/%d/status", pid, id);
    const char *state = strstr(read_text(path, text, sizeof text), STATE);
    if (!state || !memchr("STtZ", state[sizeof STATE - 1], 4)) return false;
    const char *switches = strstr(state, SWITCHES);
    *thread = (Thread){id, switches ? atoll(switches + sizeof SWITCHES - 1) : 0, 0};
    long long running_ns = 0, queued_ns = 0;
    snprintf(path, sizeof path, "/proc/%d/task/%d/schedstat", pid, id);
    sscanf(read_text(path, text, sizeof text), "%lld %lld", &running_ns, &queued_ns);
    thread->awake_ns = running_ns + queued_ns;
    return true;
}

static bool add_sleepers(pid_t pid, Look *look) {
    DIR *threads = open_below(pid, "task");
    bool asleep = threads;
    for (struct dirent *entry; asleep && (entry = readdir(threads));) {
        pid_t id = atoi(entry->d_name);
        if (id)
            asleep = look->count < MAX_THREADS && read_sleeper(pid, id, &look->threads[look->count++]);
    }
    if (threads) closedir(threads);
    return asleep;
}

static void take_look(Look *look) {
    look->count = 0;
    for (int i = find_members(); i-- > 0;) {
        if (add_sleepers(members[i].pid, look)) continue;
        look->count = 0;
        return;
    }
}

static bool are_same(const Look *a, const Look *b) {
    return a->count == b->count && !memcmp(a->threads, b->threads, (size_t)a->count * sizeof(Thread));
}

static int64_t awake_between_ns(const Look *before, const Look *after) {
    int64_t total = 0;
    for (const Thread *new = after->threads; new < after->threads + after->count; new++) {
        total += new->awake_ns;
        for (const Thread *old = before->threads; old < before->threads + before->count; old++)
            if (old->id == new->id && old->awake_ns <= new->awake_ns) total -= old->awake_ns;
    }
    return total;
}

int64_t system_awake_us(const Sample *sample) {
    static Look before, now, again;
    now.count = 0;
    if (!sample->is_running) take_look(&now);
    if (now.count && !are_same(&before, &now)) {
        take_look(&again);
        if (!are_same(&now, &again)) now.count = 0;
    }
    int64_t awake_us = before.count && now.count ? awake_between_ns(&before, &now) / 1000 : ALL_ALONG;
    before.count = now.count;
    memcpy(before.threads, now.threads, (size_t)now.count * sizeof(Thread));
    return awake_us;
}
