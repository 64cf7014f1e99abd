internal import CLinux
import Glibc
import LaminaGraphics

/// An output file that appears atomically when it is committed. Until then it has no name (`O_TMPFILE`), so even a
/// killed process leaves nothing behind.
package final class OutputFile {
    package let path: String
    package private(set) var byteCount: Int = 0
    package private(set) var descriptor: Int32 = STDOUT_FILENO
    /// The path that the file gets when it is committed. It is nil for standard output, a pipe or a device, which are
    /// written directly.
    private var destination: String?
    /// The file's temporary name, if it has one: during a commit, or on a file system that does not support unnamed
    /// files.
    private var temporaryPath: String?

    /// True if the file has the owner, permissions and extended attributes of the one that it replaces.
    private(set) var keepsAttributes: Bool = true

    /// Opens a file for writing. The path `-` stands for standard output.
    package init(path: String) throws(SystemFailure) {
        self.path = path
        guard path != "-" else { return }
        var status = stat()
        let exists = stat(path, &status) == 0
        if exists, status.st_mode & S_IFMT != S_IFREG {
            descriptor = open(path, O_WRONLY | O_CLOEXEC)
        } else {
            let target = Files.resolved(path) ?? path
            let tmpfileFlag = 0o20_000_000 | O_DIRECTORY
            destination = target
            descriptor = open(Files.folder(of: target), tmpfileFlag | O_RDWR | O_CLOEXEC, 0o666)
            if descriptor < 0, errno == EOPNOTSUPP || errno == EISDIR {
                temporaryPath = temporaryName(beside: target)
                descriptor = open(temporaryName(beside: target), O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0o666)
            }
        }
        guard descriptor >= 0 else { throw failure }
        if exists, let destination { keepsAttributes = lamina_copy_attributes(destination, descriptor) }
    }

    /// Writes a whole file at once.
    package static func write(_ bytes: [UInt8], to path: String, replaces: Bool = true) throws(SystemFailure) {
        let file = try OutputFile(path: path)
        try file.write(bytes)
        try file.commit(replaces: replaces)
    }

    /// Returns the bytes that `body` writes, without storing them on disk.
    package static func bytes(writtenBy body: (OutputFile) throws -> Void) throws -> [UInt8] {
        let file = try scratch()
        try body(file)
        return try file.bytes()
    }

    /// Creates a file in memory. Error messages refer to it by `name`.
    package static func scratch(named name: String = "memory") throws(SystemFailure) -> OutputFile {
        let descriptor = lamina_memory_file()
        guard descriptor >= 0 else { throw SystemFailure("cannot make a file in memory: \(Files.lastError)") }
        return OutputFile(descriptor: descriptor, name: name)
    }

    /// A path by which this process can open the file for as long as this object lives.
    package var openPath: String { "/proc/self/fd/\(descriptor)" }

    /// Reads back what has been written.
    package func bytes(in range: Range<Int>? = nil) throws(SystemFailure) -> [UInt8] {
        let range = range ?? 0..<sizeOnDisk
        var bytes = [UInt8](repeating: 0, count: range.count)
        guard pread(descriptor, &bytes, range.count, range.lowerBound) == range.count else { throw failure }
        return bytes
    }

    /// Takes ownership of an open descriptor, such as a pipe.
    package init(descriptor: Int32, name: String) {
        self.descriptor = descriptor
        path = name
    }

    /// The file's actual size. Unlike `byteCount`, it includes what another program has written.
    package var sizeOnDisk: Int {
        var status = stat()
        return fstat(descriptor, &status) == 0 ? status.st_size : 0
    }

    deinit {
        if descriptor > STDERR_FILENO { close(descriptor) }
        if let temporaryPath { unlink(temporaryPath) }
    }

    private func temporaryName(beside target: String) -> String {
        Files.path(".lamina-\(getpid())-\(UInt(bitPattern: ObjectIdentifier(self))).part", besideFile: target)
    }

    private var failure: SystemFailure {
        SystemFailure("cannot write \(path == "-" ? "to standard output" : "'\(path)'"): \(Files.lastError)")
    }

    package func write(_ bytes: [UInt8]) throws(SystemFailure) {
        guard
            bytes.withUnsafeBytes({
                write([iovec(iov_base: UnsafeMutableRawPointer(mutating: $0.baseAddress), iov_len: $0.count)])
            })
        else { throw failure }
    }

    package func write(contentsOf other: OutputFile) throws(SystemFailure) {
        let size = other.sizeOnDisk
        let block = 1 << 20
        for start in stride(from: 0, to: size, by: block) {
            try write(other.bytes(in: start..<min(start + block, size)))
        }
    }

    /// Writes the bitmap's raw pixels, without the padding between rows.
    package func write(rowsOf bitmap: Bitmap) throws(SystemFailure) {
        let rows = (0..<bitmap.height).map { iovec(iov_base: bitmap.row($0).baseAddress, iov_len: bitmap.width * 4) }
        guard withExtendedLifetime(bitmap, { write(rows) }) else { throw failure }
    }

    private func write(_ parts: [iovec]) -> Bool {
        var rest = parts[...]
        while !rest.isEmpty {
            var written = rest.withUnsafeBufferPointer {
                writev(descriptor, $0.baseAddress, Int32(min($0.count, 1024)))
            }
            if written < 0, errno == EINTR { continue }
            guard written >= 0 else { return false }
            byteCount += written
            while let first = rest.first, first.iov_len <= written {
                written = written - first.iov_len
                rest = rest.dropFirst()
            }
            if written > 0, let first = rest.first {
                rest[rest.startIndex] = iovec(iov_base: first.iov_base + written, iov_len: first.iov_len - written)
            }
        }
        return true
    }

    /// Moves the file to its destination. If `replaces` is false, it fails when a file exists there already.
    package func commit(replaces: Bool = true) throws(SystemFailure) {
        guard let destination else { return }
        // A network file system reports a full disk only when a descriptor is closed.
        guard close(dup(descriptor)) == 0 else { throw failure }
        let temporary = temporaryName(beside: destination)
        if temporaryPath == nil {
            // A new file is linked directly to its destination. Only one that replaces another needs a temporary name.
            if linkat(AT_FDCWD, openPath, AT_FDCWD, destination, AT_SYMLINK_FOLLOW) == 0 { return }
            guard linkat(AT_FDCWD, openPath, AT_FDCWD, temporary, AT_SYMLINK_FOLLOW) == 0 else {
                throw failure
            }
            temporaryPath = temporary
        }
        guard replaces ? rename(temporary, destination) == 0 : link(temporary, destination) == 0 else { throw failure }
        if replaces { temporaryPath = nil }
    }

    /// Moves the file to its destination if that still contains `expected`. Returns false if another program has
    /// changed it.
    func commit(ifReplacing expected: [UInt8]) throws(SystemFailure) -> Bool {
        guard let destination, Files.file(destination, holds: expected) else { return false }
        let temporary = temporaryName(beside: destination)
        guard temporaryPath != nil || linkat(AT_FDCWD, openPath, AT_FDCWD, temporary, AT_SYMLINK_FOLLOW) == 0 else {
            throw failure
        }
        temporaryPath = temporary
        // An exchange keeps the displaced file, so that a save in the last instant can still be put back.
        guard lamina_exchange_files(temporary, destination) else {
            try commit()
            return true
        }
        if Files.file(temporary, holds: expected) { return true }
        guard lamina_exchange_files(temporary, destination) else { throw failure }
        // A second save may have replaced this file between the two exchanges, and that one is the newest.
        if try !Files.file(temporary, holds: bytes()), rename(temporary, destination) != 0 { throw failure }
        return false
    }
}
