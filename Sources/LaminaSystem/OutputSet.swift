internal import CLinux
import Glibc

/// A set of output files that are committed together or not at all. Until then, their contents are spooled in one
/// unnamed file.
package final class OutputSet {
    private let spool: OutputFile
    private var members: [(path: String, range: Range<Int>)] = []

    /// `first` is the path of the first file.
    package init(first: String) throws(SystemFailure) {
        try Self.checkReplaceable(first)
        spool = try OutputFile(path: first)
    }

    package var byteCount: Int { members.reduce(0) { $0 + $1.range.count } }

    package func add(_ bytes: [UInt8], as path: String) throws(SystemFailure) {
        let start = spool.byteCount
        try spool.write(bytes)
        members.append((path, start..<spool.byteCount))
    }

    /// Adds a file with the contents of the last one.
    package func addAgain(as path: String) { members.append((path, members.last?.range ?? 0..<0)) }

    package func commit() throws(SystemFailure) {
        var names: [UnsafeMutablePointer<CChar>?] = []
        defer { for name in names { free(name) } }
        func cString(_ name: String) -> UnsafePointer<CChar>? {
            names.append(strdup(name))
            return UnsafePointer(names[names.count - 1])
        }
        var files: [lamina_replacement] = []
        for (index, member) in members.enumerated() {
            try Self.checkReplaceable(member.path)
            let target = Files.resolved(member.path) ?? member.path
            let hidden = Files.path(".lamina-\(getpid())-\(index)", besideFile: target)
            files.append(
                lamina_replacement(
                    path: cString(target), draft: cString(hidden + ".part"), backup: cString(hidden + ".old"),
                    offset: member.range.lowerBound, length: member.range.count))
        }
        let failed = lamina_replace_files(spool.descriptor, files, files.count)
        guard failed < 0 else { throw SystemFailure("cannot write '\(members[failed].path)': \(Files.lastError)") }
    }

    /// Throws if the path is a folder or a device, which cannot be replaced.
    private static func checkReplaceable(_ path: String) throws(SystemFailure) {
        var status = stat()
        guard stat(path, &status) == 0 else { return }
        guard status.st_mode & S_IFMT == S_IFREG else {
            throw SystemFailure("cannot write '\(path)': it is there already, and is not a plain file")
        }
    }
}
