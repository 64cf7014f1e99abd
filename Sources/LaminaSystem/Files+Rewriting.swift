import Glibc

extension Files {
    /// Changes what a file holds from `old` to `new`, wholly or not at all. Its owner, permissions, access list,
    /// extended attributes and links stay.
    /// - Returns: `false`, with the file left alone, if it no longer holds `old`.
    package static func rewrite(_ path: String, from old: [UInt8], to new: [UInt8]) throws(SystemFailure) -> Bool {
        var status = stat()
        guard stat(path, &status) == 0, status.st_mode & S_IFMT == S_IFREG, let target = resolved(path) else {
            throw SystemFailure("'\(name(of: path))' is no file that can be changed")
        }
        guard access(path, W_OK) == 0, status.st_mode & 0o222 != 0 else {
            throw SystemFailure("'\(name(of: path))' is read-only")
        }
        // A new file in its place would part it from its other names, and belong to whoever made it.
        guard status.st_nlink == 1, access(folder(of: target), W_OK) == 0, let draft = try? OutputFile(path: target),
            draft.keepsAttributes
        else { return try overwrite(path, from: old, to: new) }
        try draft.write(new)
        guard fsync(draft.descriptor) == 0 else { throw SystemFailure("cannot write '\(path)': \(lastError)") }
        return try draft.commit(ifReplacing: old)
    }

    static func file(_ path: String, holds bytes: [UInt8]) -> Bool {
        (try? read(path, limit: bytes.count + 1)) == bytes
    }

    /// The room is claimed first, so that a full disk is found before any byte has changed.
    private static func overwrite(_ path: String, from old: [UInt8], to new: [UInt8]) throws(SystemFailure) -> Bool {
        let descriptor = open(path, O_WRONLY | O_CLOEXEC)
        guard descriptor >= 0 else { throw SystemFailure("cannot write '\(path)': \(lastError)") }
        defer { close(descriptor) }
        func put(_ bytes: [UInt8]) -> Bool {
            pwrite(descriptor, bytes, bytes.count, 0) == bytes.count && ftruncate(descriptor, bytes.count) == 0
                && fsync(descriptor) == 0
        }
        guard file(path, holds: old) else { return false }
        errno = new.count > old.count ? posix_fallocate(descriptor, old.count, new.count - old.count) : 0
        guard errno != 0 || !put(new) else { return true }
        let failure = SystemFailure("cannot write '\(path)': \(lastError)")
        _ = put(old)
        throw failure
    }
}
