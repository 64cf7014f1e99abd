internal import CLinux
import Glibc
import LaminaGraphics

/// A file that takes its place only once it is whole. Until then it has no name, so not even a kill leaves a trace.
package final class OutputFile {
    package let path: String
    package private(set) var byteCount: Int = 0
    package private(set) var descriptor: Int32 = STDOUT_FILENO
    /// Where it goes when it is whole. Nil for standard output, a pipe or a device, which are written as they are.
    private var destination: String?
    /// Only on a file system that cannot make a file without a name.
    private var draftPath: String?

    /// Whether it has the owner, the permissions and the extended attributes of the file that it replaces.
    private(set) var keepsAttributes: Bool = true

    /// `-` is standard output.
    package init(path: String) throws(SystemFailure) {
        self.path = path
        guard path != "-" else { return }
        var status = stat()
        let exists = stat(path, &status) == 0
        if exists, status.st_mode & S_IFMT != S_IFREG {
            descriptor = open(path, O_WRONLY | O_CLOEXEC)
        } else {
            let target = Files.resolved(path) ?? path
            let withoutName = 0o20_000_000 | O_DIRECTORY
            destination = target
            descriptor = open(Files.folder(of: target), withoutName | O_RDWR | O_CLOEXEC, 0o666)
            if descriptor < 0, errno == EOPNOTSUPP || errno == EISDIR {
                draftPath = draftName(beside: target)
                descriptor = open(draftName(beside: target), O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0o666)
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

    /// Gives what is written to it, in place of keeping that anywhere.
    package static func bytes(writtenBy body: (OutputFile) throws -> Void) throws -> [UInt8] {
        let file = try scratch()
        try body(file)
        return try file.bytes()
    }

    /// One that lives in memory. Errors call it by `name`.
    package static func scratch(named name: String = "memory") throws(SystemFailure) -> OutputFile {
        let descriptor = lamina_memory_file()
        guard descriptor >= 0 else { throw SystemFailure("cannot make a file in memory: \(Files.lastError)") }
        return OutputFile(descriptor: descriptor, name: name)
    }

    /// A path by which this process can open it, for as long as it lives.
    package var openPath: String { "/proc/self/fd/\(descriptor)" }

    /// Reads back what has been written.
    package func bytes(in range: Range<Int>? = nil) throws(SystemFailure) -> [UInt8] {
        let range = range ?? 0..<sizeOnDisk
        var bytes = [UInt8](repeating: 0, count: range.count)
        guard pread(descriptor, &bytes, range.count, range.lowerBound) == range.count else { throw failure }
        return bytes
    }

    /// Takes over an open pipe.
    package init(descriptor: Int32, name: String) {
        self.descriptor = descriptor
        path = name
    }

    /// For a file that another program has written.
    package var sizeOnDisk: Int {
        var status = stat()
        return fstat(descriptor, &status) == 0 ? status.st_size : 0
    }

    deinit {
        if descriptor > STDERR_FILENO { close(descriptor) }
        if let draftPath { unlink(draftPath) }
    }

    private func draftName(beside target: String) -> String {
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

    /// The pixels as they are in memory, without the padding between rows.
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

    /// Puts the file in its place. Unless it `replaces`, it fails if there is one already.
    package func commit(replaces: Bool = true) throws(SystemFailure) {
        guard let destination else { return }
        // A network's file system tells of a full disk only when a descriptor is closed.
        guard close(dup(descriptor)) == 0 else { throw failure }
        let draft = draftName(beside: destination)
        if draftPath == nil {
            // A new file gets its own name at once. Only one that replaces another needs a second name for a moment.
            if linkat(AT_FDCWD, openPath, AT_FDCWD, destination, AT_SYMLINK_FOLLOW) == 0 { return }
            guard linkat(AT_FDCWD, openPath, AT_FDCWD, draft, AT_SYMLINK_FOLLOW) == 0 else {
                throw failure
            }
            draftPath = draft
        }
        guard replaces ? rename(draft, destination) == 0 : link(draft, destination) == 0 else { throw failure }
        if replaces { draftPath = nil }
    }

    /// Puts the file in its place unless another program has changed what lies there, and reports whether it did.
    func commit(ifReplacing expected: [UInt8]) throws(SystemFailure) -> Bool {
        guard let destination, Files.file(destination, holds: expected) else { return false }
        let draft = draftName(beside: destination)
        guard draftPath != nil || linkat(AT_FDCWD, openPath, AT_FDCWD, draft, AT_SYMLINK_FOLLOW) == 0 else {
            throw failure
        }
        draftPath = draft
        // An exchange keeps the displaced file, so that a save in the last instant can still be put back.
        guard lamina_exchange_files(draft, destination) else {
            try commit()
            return true
        }
        if Files.file(draft, holds: expected) { return true }
        guard lamina_exchange_files(draft, destination) else { throw failure }
        // A second save may have replaced this file between the two exchanges, and that one is the newest.
        if try !Files.file(draft, holds: bytes()), rename(draft, destination) != 0 { throw failure }
        return false
    }
}
