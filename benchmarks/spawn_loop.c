/* The floor for any judge: spawn_loop PROGRAM INPUT... starts the program once per input. */
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

int main(int count, char **words) {
    for (int i = 2; i < count; i++) {
        char *command[] = {words[1], 0}, *environment[] = {0};
        posix_spawn_file_actions_t streams;
        pid_t child;
        int status;
        posix_spawn_file_actions_init(&streams);
        posix_spawn_file_actions_addopen(&streams, 0, words[i], O_RDONLY, 0);
        posix_spawn_file_actions_addopen(&streams, 1, "/dev/null", O_WRONLY, 0);
        if (posix_spawn(&child, words[1], &streams, 0, command, environment)) return 1;
        if (waitpid(child, &status, 0) < 0 || status) return 1;
        posix_spawn_file_actions_destroy(&streams);
    }
    return 0;
}
