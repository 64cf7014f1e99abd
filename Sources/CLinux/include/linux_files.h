#pragma once
#include <stddef.h>
#include <sys/types.h>

/// `memfd_create`, which Swift's Glibc leaves out.
int lamina_memory_file(void);

/// One file of a set: where its new contents lie in the spool, and its permissions, or -1 for those of a new file.
struct lamina_replacement {
    const char *path;
    /// Unused names beside `path`.
    const char *draft;
    const char *backup;
    off_t offset;
    size_t length;
    int mode;
};

/// Replaces all of the files or none. Gives the index of the one that failed, with `errno` set, or else -1.
///
/// This is C because the work is done by a forked process, which goes on to the end if this one is killed.
long lamina_replace_files(int spool, const struct lamina_replacement *files, long count);
