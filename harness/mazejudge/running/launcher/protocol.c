/* Messages to and from the judge. running/connection.py is the other end. */
#include "launcher.h"

#include <sys/socket.h>
#include <sys/uio.h>

static bool read_fully(char *into, size_t size) {
    while (size) {
        ssize_t got = read(JUDGE_SOCKET, into, size);
        if (got < 0 && errno == EINTR) continue;
        if (got <= 0) return false;
        into += got;
        size -= (size_t)got;
    }
    return true;
}

bool receive_message(Message *message) {
    uint32_t size;
    union {
        struct cmsghdr header;
        char space[CMSG_SPACE(MAX_PASSED_FILES * sizeof(int))];
    } control;
    struct iovec part = {&size, sizeof size};
    struct msghdr envelope = {
        .msg_iov = &part, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
    ssize_t got;
    do got = recvmsg(JUDGE_SOCKET, &envelope, MSG_WAITALL);
    while (got < 0 && errno == EINTR);
    if (got != sizeof size) return false;

    *message = (Message){.data = calloc(size + 1, 1), .size = size};
    struct cmsghdr *files = CMSG_FIRSTHDR(&envelope);
    if (files && files->cmsg_type == SCM_RIGHTS) {
        message->file_count = (int)((files->cmsg_len - CMSG_LEN(0)) / sizeof(int));
        memcpy(message->files, CMSG_DATA(files), (size_t)message->file_count * sizeof(int));
        for (int i = 0; i < message->file_count; i++) fcntl(message->files[i], F_SETFD, FD_CLOEXEC);
    }
    return message->data && read_fully(message->data, size);
}

const char *next_value(const Message *message, const char *key, const char *previous) {
    size_t length = strlen(key);
    const char *at = previous ? previous + strlen(previous) + 1 : message->data;
    for (; at < message->data + message->size; at += strlen(at) + 1)
        if (!strncmp(at, key, length) && at[length] == '=') return at + length + 1;
    return NULL;
}

int64_t number_value(const Message *message, const char *key) {
    const char *value = next_value(message, key, NULL);
    return value ? strtoll(value, NULL, 10) : 0;
}

char **all_values(const Message *message, const char *key) {
    size_t count = 0;
    for (const char *value = NULL; (value = next_value(message, key, value));) count++;
    char **values = calloc(count + 1, sizeof *values), **next = values;
    if (!values) die("allocate memory", "");
    for (const char *value = NULL; (value = next_value(message, key, value));)
        *next++ = (char *)value;
    return values;
}

void send_reply(const char *header, const char *body, size_t body_size) {
    uint32_t size = (uint32_t)(strlen(header) + 1 + body_size);
    struct iovec parts[] = {
        {&size, sizeof size}, {(char *)header, strlen(header)}, {"\n", 1}, {(char *)body, body_size}};
    /* If the judge has gone, the next read says so. */
    ssize_t ignored = writev(JUDGE_SOCKET, parts, 4);
    (void)ignored;
}

void die(const char *step, const char *subject) {
    char text[PATH_MAX + 200];
    snprintf(text, sizeof text, "cannot %s%s%s: %s", step, *subject ? " " : "", subject,
             strerror(errno));
    send_reply("error", text, strlen(text));
    _exit(1);
}
