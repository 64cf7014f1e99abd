import Glibc

/// File metadata that tells one version of a file from another without reading it.
package struct FileStamp: Equatable, Sendable {
    private let inode: UInt
    private let size: Int
    private let changeSeconds: Int
    private let changeNanoseconds: Int
    /// The modification time. Some mounted file systems update only this, and not the change time.
    private let writeSeconds: Int
    private let writeNanoseconds: Int

    /// Returns nil if the file does not exist.
    package init?(_ path: String) {
        var status = stat()
        guard stat(path, &status) == 0 else { return nil }
        inode = status.st_ino
        size = status.st_size
        changeSeconds = status.st_ctim.tv_sec
        changeNanoseconds = status.st_ctim.tv_nsec
        writeSeconds = status.st_mtim.tv_sec
        writeNanoseconds = status.st_mtim.tv_nsec
    }
}
