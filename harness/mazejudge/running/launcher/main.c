/* Reads the settings, then answers requests until the judge goes. launcher.h has the design. */
#include "launcher.h"

static void report(const Outcome *outcome) {
    static const char GAP[] = "\n[...]\n";
    static char body[2 * STDERR_KEPT + sizeof GAP];
    int64_t total = outcome->stderr_bytes, from = STDERR_KEPT;
    size_t size = (size_t)(total < STDERR_KEPT ? total : STDERR_KEPT);
    memcpy(body, outcome->stderr_head, size);
    if (total > 2 * STDERR_KEPT) {
        memcpy(body + size, GAP, sizeof GAP - 1);
        size += sizeof GAP - 1;
        from = total - STDERR_KEPT;
    }
    for (; from < total; from++) body[size++] = outcome->stderr_tail[from % STDERR_KEPT];

    char header[200];
    int status = outcome->status;
    snprintf(header, sizeof header, "done %d %d %lld %lld %lld %s",
             WIFEXITED(status) ? WEXITSTATUS(status) : 0, WIFSIGNALED(status) ? WTERMSIG(status) : 0,
             (long long)outcome->cpu_us, (long long)outcome->wall_us,
             (long long)outcome->memory_bytes, outcome->stopped_for ? outcome->stopped_for : "-");
    send_reply(header, body, size);
}

static bool serve(const Box *box, const Message *message, Message *next) {
    static Outcome outcome;
    Request request = {
        .arguments = all_values(message, "argument"),
        .input = message->files[0],
        .output = message->files[1],
        .channel = message->file_count > 2 ? message->files[2] : -1,
        .cpu_us = number_value(message, "cpu_us"),
        .wall_us = number_value(message, "wall_us"),
        .memory_bytes = number_value(message, "memory_bytes"),
        .stack_bytes = number_value(message, "stack_bytes"),
        .output_bytes = number_value(message, "output_bytes"),
    };
    bool judge_is_there = supervise(box, &request, &outcome, next);
    if (!box->keeps_scratch) empty_scratch(box->scratch);
    close(request.input);
    close(request.output);
    free(request.arguments);
    if (judge_is_there) report(&outcome);
    return judge_is_there;
}

int main(void) {
    static Box box;
    signal(SIGPIPE, SIG_IGN);
    umask(022);
    /* Keeps descriptor 3 taken, so that giving it to a child never closes something else. */
    if (fcntl(3, F_GETFD) < 0) fcntl(2, F_DUPFD_CLOEXEC, 3);
    if (!receive_message(&box.settings)) return 1;
    const char *probe_folder = next_value(&box.settings, "probe", NULL);
    if (probe_folder) {
        system_probe(probe_folder);
        return 0;
    }
    box.layers = (unsigned)number_value(&box.settings, "layers");
    box.scratch = next_value(&box.settings, "scratch", NULL);
    box.scratch_bytes = number_value(&box.settings, "scratch_bytes");
    box.keeps_scratch = number_value(&box.settings, "keeps_scratch");
    box.max_tasks = (int)number_value(&box.settings, "max_tasks");
    box.environment = all_values(&box.settings, "variable");
    system_enter(&box);
    prepare_supervision();
    send_reply("ready", "", 0);

    Message message = {0};
    bool serving = true;
    while (serving && (message.data || receive_message(&message))) {
        Message next = {0};
        /* A message without files asks to stop a case, which here has already ended. */
        if (message.file_count >= 2) serving = serve(&box, &message, &next);
        free(message.data);
        message = next;
    }
    return 0;
}
