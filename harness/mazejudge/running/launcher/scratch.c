/* Measures and empties the scratch folder, whatever a program has built in it. */
#include "launcher.h"

#include <dirent.h>

enum { MAX_DEPTH = 32 };
static const int64_t TOO_MUCH = INT64_MAX / 4;

static DIR *open_folder(int parent, const char *name) {
    int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    return folder < 0 ? NULL : fdopendir(folder);
}

static const char *next_name(DIR *folder) {
    struct dirent *entry;
    while ((entry = readdir(folder)))
        if (strcmp(entry->d_name, ".") && strcmp(entry->d_name, "..")) return entry->d_name;
    return NULL;
}

/* What cannot be looked into counts as too much: it could hide anything. */
static int64_t usage_below(int parent, const char *name, int depth, int *entries) {
    if (depth > MAX_DEPTH) return TOO_MUCH;
    DIR *folder = open_folder(parent, name);
    if (!folder) return errno == EACCES ? TOO_MUCH : 0;
    int64_t bytes = 0;
    while (bytes < TOO_MUCH && (name = next_name(folder))) {
        struct stat status;
        if (++*entries > SCRATCH_ENTRIES) bytes = TOO_MUCH;
        else if (fstatat(dirfd(folder), name, &status, AT_SYMLINK_NOFOLLOW))
            bytes += errno == EACCES ? TOO_MUCH : 0;
        else if (S_ISDIR(status.st_mode))
            bytes += usage_below(dirfd(folder), name, depth + 1, entries);
        else bytes += status.st_blocks * 512 / (status.st_nlink ? (int64_t)status.st_nlink : 1);
    }
    closedir(folder);
    return bytes;
}

int64_t scratch_usage(const char *folder) {
    int entries = 0;
    return usage_below(AT_FDCWD, folder, 0, &entries);
}

/* Folders that lie too deep are moved to the top for the next pass, which bounds the recursion.
 * Returns whether there was anything. No process is alive to race with us. */
static bool remove_below(int top, DIR *folder, int depth) {
    static unsigned moved;
    bool found = false;
    for (const char *name; (name = next_name(folder)); found = true) {
        int parent = dirfd(folder);
        if (!unlinkat(parent, name, 0)) continue;
        fchmodat(parent, name, 0700, 0);
        if (depth == MAX_DEPTH) {
            char new_name[32];
            do snprintf(new_name, sizeof new_name, "deep-%u", moved++);
            while (!faccessat(top, new_name, F_OK, AT_SYMLINK_NOFOLLOW));
            if (renameat(parent, name, top, new_name)) die("empty the scratch folder of", name);
            continue;
        }
        DIR *inner = open_folder(parent, name);
        if (!inner) die("empty the scratch folder of", name);
        remove_below(top, inner, depth + 1);
        closedir(inner);
        if (unlinkat(parent, name, AT_REMOVEDIR) && errno != ENOTEMPTY)
            die("empty the scratch folder of", name);
    }
    return found;
}

void empty_scratch(const char *path) {
    for (bool found = true; found;) {
        DIR *folder = open_folder(AT_FDCWD, path);
        if (!folder) die("open the scratch folder", path);
        found = remove_below(dirfd(folder), folder, 0);
        closedir(folder);
    }
}
