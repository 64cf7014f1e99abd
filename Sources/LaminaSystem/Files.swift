internal import FoundationEssentials
import Glibc
import LaminaGraphics

/// File system helpers that several modules share.
package enum Files {
    /// The description of `errno`, in lower case.
    package static var lastError: String { String(cString: strerror(errno)).lowercased() }

    /// Reads a file, a pipe or a device. It throws as soon as the contents exceed `limit` bytes.
    package static func read(_ path: String, limit: Int) throws(FileFailure) -> [UInt8] {
        // Opening a pipe that nobody writes to would otherwise wait for ever.
        let descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
        guard descriptor >= 0 else { throw FileFailure("cannot be read: \(lastError)") }
        defer { close(descriptor) }
        _ = fcntl(descriptor, F_SETFL, 0)
        return try read(descriptor: descriptor, limit: limit)
    }

    /// Reads the first bytes of a regular file, which identify its format.
    package static func head(of path: String, count: Int) throws(FileFailure) -> [UInt8] {
        let descriptor = open(path, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0 else { throw FileFailure("cannot be read: \(lastError)") }
        defer { close(descriptor) }
        var bytes = [UInt8](repeating: 0, count: count)
        let length = Glibc.read(descriptor, &bytes, count)
        return Array(bytes.prefix(max(length, 0)))
    }

    package static func read(descriptor: Int32, limit: Int) throws(FileFailure) -> [UInt8] {
        var bytes: [UInt8] = []
        var block = [UInt8](repeating: 0, count: 1 << 16)
        while case let count = Glibc.read(descriptor, &block, block.count), count != 0 {
            if count < 0, errno == EINTR { continue }
            guard count > 0 else { throw FileFailure("cannot be read: \(lastError)") }
            guard bytes.count + count <= limit else { throw FileFailure("is over the limit of \(limit >> 20) MB") }
            bytes += block[..<count]
        }
        return bytes
    }

    /// Returns the absolute path with all symbolic links resolved, or nil if the file does not exist.
    package static func resolved(_ path: String) -> String? {
        guard let name = realpath(path, nil) else { return nil }
        defer { free(name) }
        return String(cString: name)
    }

    /// Returns the parent folder, which is `.` for a bare name.
    package static func folder(of path: String) -> String {
        URL(filePath: path).deletingLastPathComponent().relativePath
    }

    package static func name(of path: String) -> String { URL(filePath: path).lastPathComponent }

    /// Returns the extension in lower case, without the dot.
    package static func pathExtension(of path: String) -> String { URL(filePath: path).pathExtension.lowercased() }

    /// Returns the file's name without its folder and its extension.
    package static func stem(of path: String) -> String {
        URL(filePath: path).deletingPathExtension().lastPathComponent
    }

    /// Resolves `name` relative to the folder that contains `file`.
    package static func path(_ name: String, besideFile file: String) -> String {
        let isComplete = name.hasPrefix("/") || !file.utf8.contains(UInt8(ascii: "/"))
        return isComplete ? name : folder(of: file) + "/" + name
    }

    /// Returns true if `path` exists and resolves to the same file as one of `others`.
    package static func isOne(_ path: String, of others: some Sequence<String>) -> Bool {
        guard let real = resolved(path) else { return false }
        return others.contains { resolved($0) == real }
    }

    /// Returns true if anything exists at the path, even a dangling symbolic link.
    package static func exists(_ path: String) -> Bool {
        (try? FileManager.default.attributesOfItem(atPath: path)) != nil
    }

    package static func isFolder(_ path: String) -> Bool {
        var isFolder = false
        return FileManager.default.fileExists(atPath: path, isDirectory: &isFolder) && isFolder
    }

    /// Returns false for a folder, a pipe, a device or a missing file.
    package static func isRegularFile(_ path: String) -> Bool {
        var status = stat()
        return stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFREG
    }

    /// Returns the sorted paths of a folder's entries, without hidden ones.
    package static func contents(ofFolder path: String) -> [String] {
        let names = (try? FileManager.default.contentsOfDirectory(atPath: path)) ?? []
        let prefix = path.hasSuffix("/") ? path : path + "/"
        return names.filter { !$0.hasPrefix(".") }.sorted().map { prefix + $0 }
    }

    /// Returns a folder's entries recursively. A folder that several links lead to is entered once.
    package static func tree(ofFolder path: String) -> [String] {
        var visited: Set<String> = []
        func walk(_ folder: String) -> [String] {
            guard let real = resolved(folder), visited.insert(real).inserted else { return [] }
            return contents(ofFolder: folder).flatMap { [$0] + (isFolder($0) ? walk($0) : []) }
        }
        return walk(path)
    }

    /// Creates a folder and any missing parents. A failure is ignored, and shows when something is written there.
    package static func makeFolder(_ path: String) {
        try? FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
    }

    /// Returns the path that leads from a folder to a file. Links are followed, because `..` leaves a link's target.
    package static func path(of file: String, relativeTo folder: String) -> String {
        func components(_ folder: String) -> [String] {
            URL(filePath: folder.isEmpty ? "." : folder).resolvingSymlinksInPath().absoluteURL.standardized
                .pathComponents
        }
        let (start, end) = (components(folder), components(self.folder(of: file)))
        let common = zip(start, end).prefix { $0 == $1 }.count
        return (start[common...].map { _ in ".." } + end[common...] + [name(of: file)]).joined(separator: "/")
    }

    package static func removeFile(_ path: String) { unlink(path) }
}
