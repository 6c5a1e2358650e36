/* The system calls that a program may make. seccomp.c narrows some by their arguments. */

static const int ALLOWED[] = {
    /* Open files */
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_dup, SYS_dup3, SYS_fcntl, SYS_ioctl, SYS_flock, SYS_fsync,
    SYS_fdatasync, SYS_ftruncate, SYS_fstat, SYS_fstatfs, SYS_getdents64, SYS_sendfile, SYS_splice,
    SYS_fadvise64,
    /* Paths: namespaces and Landlock decide which */
    SYS_openat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_readlinkat, SYS_getcwd,
    SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat, SYS_renameat2, SYS_linkat,
    SYS_symlinkat, SYS_umask,
    /* Pipes and waiting */
    SYS_pipe2, SYS_socketpair, SYS_sendto, SYS_recvfrom, SYS_shutdown, SYS_getsockname,
    SYS_getsockopt, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait,
    SYS_eventfd2, SYS_futex, SYS_nanosleep, SYS_clock_nanosleep, SYS_sched_yield,
    /* Memory */
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_membarrier,
    /* Processes. Leaving the process group is not among them. */
    SYS_clone, SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_set_tid_address,
    SYS_set_robust_list, SYS_prctl, SYS_prlimit64, SYS_getrlimit, SYS_setrlimit,
    /* Signals and timers */
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall, SYS_kill, SYS_tkill, SYS_tgkill,
    SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_gettime,
    SYS_timer_getoverrun, SYS_timer_delete, SYS_timerfd_create, SYS_timerfd_settime,
    SYS_timerfd_gettime,
    /* Questions */
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_getrusage, SYS_times, SYS_uname, SYS_sysinfo,
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_getrandom, SYS_getcpu,
    SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_max,
    SYS_sched_get_priority_min, SYS_getpriority, SYS_getpgid, SYS_capget,
#ifdef SYS_faccessat2
    SYS_faccessat2,
#endif
#ifdef SYS_close_range
    SYS_close_range,
#endif
#ifdef __x86_64__
    SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir,
    SYS_rmdir, SYS_unlink, SYS_rename, SYS_link, SYS_symlink, SYS_dup2, SYS_pipe, SYS_poll,
    SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_eventfd, SYS_fork, SYS_vfork, SYS_pause,
    SYS_alarm, SYS_time, SYS_getpgrp, SYS_arch_prctl,
#endif
};

/* These succeed and do nothing. Landlock does not guard them, and linkers expect them to work. */
static const int IGNORED[] = {
    SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat,
#ifdef __x86_64__
    SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes,
#endif
};

/* What the supervisor needs besides, when it shares the filter. Inside the namespaces, and without
 * capabilities, these get a program nothing. */
static const int FOR_SUPERVISOR[] = {
    SYS_recvmsg, SYS_setpgid, SYS_fchmod, SYS_setgroups, SYS_setresuid, SYS_setresgid, SYS_capset,
    LANDLOCK_RESTRICT_SELF,
};
