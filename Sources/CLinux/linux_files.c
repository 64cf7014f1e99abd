#define _GNU_SOURCE
#include "linux_files.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

int lamina_memory_file(void) { return memfd_create("lamina", MFD_CLOEXEC); }

bool lamina_exchange_files(const char *first, const char *second) {
    return renameat2(AT_FDCWD, first, AT_FDCWD, second, RENAME_EXCHANGE) == 0;
}

bool lamina_copy_attributes(const char *source, int destination) {
    struct stat status;
    if (stat(source, &status) != 0) return false;
    bool is_whole = fchown(destination, status.st_uid, status.st_gid) == 0;
    // A new file inherits its folder's default access list, which the source may not have.
    fremovexattr(destination, "system.posix_acl_access");
    char names[XATTR_LIST_MAX];
    char value[XATTR_SIZE_MAX];
    ssize_t length = listxattr(source, names, sizeof names);
    for (ssize_t at = 0; at < length; at += strlen(names + at) + 1) {
        ssize_t size = getxattr(source, names + at, value, sizeof value);
        if (size < 0 || fsetxattr(destination, names + at, value, size, 0) != 0) is_whole = false;
    }
    return fchmod(destination, status.st_mode & 0777) == 0 && is_whole;
}

struct outcome {
    long failed;
    int error;
};

static bool write_draft(int spool, const struct lamina_replacement *file) {
    int draft = open(file->draft, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    if (draft < 0) return false;
    lamina_copy_attributes(file->path, draft);
    off_t offset = file->offset;
    off_t end = offset + file->length;
    while (offset < end) {
        if (sendfile(draft, spool, &offset, end - offset) <= 0) return false;
    }
    return close(draft) == 0;
}

/// All old files step aside before the first new one comes, so the two are never there together.
static struct outcome replace(int spool, const struct lamina_replacement *files, long count) {
    long drafted = 0;
    long cleared = 0;
    long placed = 0;
    while (drafted < count && write_draft(spool, &files[drafted])) drafted++;
    while (drafted == count && cleared < count &&
           (rename(files[cleared].path, files[cleared].backup) == 0 || errno == ENOENT))
        cleared++;
    while (cleared == count && placed < count && rename(files[placed].draft, files[placed].path) == 0) placed++;
    if (placed == count) {
        for (long index = 0; index < count; index++) unlink(files[index].backup);
        return (struct outcome){-1, 0};
    }
    struct outcome failure = {drafted < count ? drafted : cleared < count ? cleared : placed, errno};
    for (long index = 0; index < count; index++) unlink(index < placed ? files[index].path : files[index].draft);
    for (long index = 0; index < cleared; index++) rename(files[index].backup, files[index].path);
    return failure;
}

long lamina_replace_files(int spool, const struct lamina_replacement *files, long count) {
    struct outcome *shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) return 0;
    *shared = (struct outcome){0, EINTR};
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pid_t child = fork();
    if (child == 0) {
        // A kill of the whole process group passes it by.
        setsid();
        *shared = replace(spool, files, count);
        _exit(0);
    }
    if (child < 0) shared->error = errno;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
    struct outcome outcome = *shared;
    munmap(shared, sizeof *shared);
    errno = outcome.error;
    return outcome.failed;
}
