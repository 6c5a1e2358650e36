/* Systems other than Linux: limits and measurement, but no isolation. */
#include "../launcher.h"

#ifdef __APPLE__
#include <libproc.h>
#include <mach/mach_time.h>
#endif

void system_probe(const char *empty_folder) {
    static const char LAYERS[] = "namespaces=this is not Linux\nlandlock=this is not Linux\n"
                                 "seccomp=this is not Linux\n";
    send_reply("layers", LAYERS, sizeof LAYERS - 1);
}

void system_enter(const Box *box) {}

const char *system_confine(const Box *box) { return NULL; }

int64_t system_task_ceiling(const Box *box) { return 0; }

/* The case is the child's process group. Without libproc, only the final figures are known. */
Sample system_sample(const Box *box, const Request *request, pid_t child) {
    Sample sample = {0};
#ifdef __APPLE__
    pid_t members[512];
    mach_timebase_info_data_t tick;
    mach_timebase_info(&tick);
    int bytes = proc_listpids(PROC_PGRP_ONLY, (uint32_t)child, members, sizeof members);
    for (int i = 0; i < bytes / (int)sizeof(pid_t); i++) {
        struct proc_taskinfo task;
        if (proc_pidinfo(members[i], PROC_PIDTASKINFO, 0, &task, sizeof task) != sizeof task)
            continue;
        uint64_t ticks = task.pti_total_user + task.pti_total_system;
        sample.cpu_us += (int64_t)(ticks * tick.numer / tick.denom / 1000);
        sample.memory_bytes += (int64_t)task.pti_resident_size;
        sample.tasks += task.pti_threadnum;
        sample.is_running |= task.pti_numrunning > 0;
        sample.switches += task.pti_csw;
        sample.processes++;
    }
#endif
    return sample;
}

/* Time in the queue for a core is not known here, so each switch of context is taken to cost some. */
int64_t system_awake_us(const Sample *sample) {
    enum { SWITCH_US = 1000 };
    static Sample before;
    bool slept = sample->processes && sample->processes == before.processes &&
                 !sample->is_running && !before.is_running && sample->switches >= before.switches;
    int64_t awake_us = (sample->switches - before.switches) * SWITCH_US;
    if (sample->cpu_us > before.cpu_us) awake_us += sample->cpu_us - before.cpu_us;
    before = *sample;
    return slept ? awake_us : ALL_ALONG;
}

int system_questions(void) { return -1; }

void system_answer(void) {}

int64_t system_release_shared(void) { return 0; }

void system_kill_strays(const Box *box) {}

int64_t system_peak_bytes(const struct rusage *usage) {
#ifdef __APPLE__
    return usage->ru_maxrss;
#else
    return usage->ru_maxrss * 1024LL;
#endif
}

pid_t system_spawn(int (*child_main)(void *), void *argument) {
    pid_t child = fork();
    if (!child) _exit(child_main(argument));
    return child;
}
