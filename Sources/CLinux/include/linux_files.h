#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/// `memfd_create`, which Swift's Glibc leaves out.
int lamina_memory_file(void);

/// Swaps two files in one step. It fails on a file system that cannot do that.
bool lamina_exchange_files(const char *first, const char *second);

/// Gives an open file the owner, the permissions and the extended attributes of another, and reports whether all of
/// them could be given. An access list is one such attribute.
bool lamina_copy_attributes(const char *source, int destination);

/// One file of a set, and where its new contents lie in the spool.
struct lamina_replacement {
    const char *path;
    /// Unused names beside `path`.
    const char *draft;
    const char *backup;
    off_t offset;
    size_t length;
};

/// Replaces all of the files or none. Gives the index of the one that failed, with `errno` set, or else -1.
///
/// This is C because the work is done by a forked process, which goes on to the end if this one is killed.
long lamina_replace_files(int spool, const struct lamina_replacement *files, long count);
