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
        // Replacing the file would break its hard links and could change its owner. In those cases it is overwritten in
        // place.
        guard status.st_nlink == 1, access(folder(of: target), W_OK) == 0,
            let replacement = try? OutputFile(path: target),
            replacement.keepsAttributes
        else { return try overwrite(path, from: old, to: new) }
        try replacement.write(new)
        guard fsync(replacement.descriptor) == 0 else { throw SystemFailure("cannot write '\(path)': \(lastError)") }
        return try replacement.commit(ifReplacing: old)
    }

    static func file(_ path: String, holds bytes: [UInt8]) -> Bool {
        (try? read(path, limit: bytes.count + 1)) == bytes
    }

    /// Overwrites the file in place. The space is allocated first, so that a full disk is detected before any byte has
    /// changed.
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
