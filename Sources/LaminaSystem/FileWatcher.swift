import Dispatch
import Glibc
import LaminaGraphics
import Synchronization

/// Says when any of some files may have been saved.
///
/// It watches folders, not files, as editors replace a file more often than they write to it: the folder of every
/// step on the way to each file, through symbolic links, as far as that way exists.
package final class FileWatcher {
    /// A write counts once the file is closed, so that it is not read half done.
    private static let mask: Int32 = IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_CREATE | IN_DELETE | IN_ATTRIB

    private static let anyName: String = "*"

    private let descriptor: Int32
    private let source: (any DispatchSourceRead)?
    /// For each folder's watch, the names in it that matter.
    private let names: Names = Names()

    private final class Names: Sendable {
        let byWatch: Mutex<[Int32: (folder: String, names: Set<String>)]> = Mutex([:])
    }

    /// `onChange` is called on another thread.
    package init(onChange: @escaping @Sendable () -> Void) {
        let descriptor = inotify_init1(Int32(IN_CLOEXEC | IN_NONBLOCK))
        self.descriptor = descriptor
        source =
            descriptor < 0
            ? nil : DispatchSource.makeReadSource(fileDescriptor: descriptor, queue: DispatchQueue(label: "watcher"))
        source?.setEventHandler { [names] in if Self.drain(descriptor, names: names) { onChange() } }
        source?.setCancelHandler { close(descriptor) }
        source?.activate()
    }

    deinit { source?.cancel() }

    /// A path that ends in a slash stands for all in that folder.
    /// Takes the place of the files watched so far. False if the system has no watches left.
    package func watch(_ paths: Set<String>) -> Bool {
        var isComplete = descriptor >= 0
        names.byWatch.withLock { watches in
            let old = watches.keys
            watches = [:]
            for (folder, name) in paths.flatMap({ Self.steps(to: $0.hasSuffix("/") ? $0 + Self.anyName : $0) }) {
                let watch = inotify_add_watch(descriptor, folder, UInt32(Self.mask))
                if watch >= 0 {
                    watches[watch, default: (folder, [])].names.insert(name)
                } else if errno == ENOSPC || errno == ENOMEM {
                    isComplete = false
                }
            }
            for watch in old where watches[watch] == nil { inotify_rm_watch(descriptor, watch) }
        }
        return isComplete
    }

    /// Each folder on the way to a file, with the name in it that leads on.
    private static func steps(to path: String) -> [(folder: String, name: String)] {
        var folder = path.hasPrefix("/") ? "/" : (Files.resolved(".") ?? ".") + "/"
        var rest = path.split(separator: "/").map(String.init)[...]
        var steps = [(folder: String, name: String)]()
        var links = 0
        var buffer = [UInt8](repeating: 0, count: 4096)
        while let name = rest.popFirst(), links < 40 {
            steps.append((folder, name))
            let count = buffer.withUnsafeMutableBytes {
                readlink(folder + name, $0.baseAddress!.assumingMemoryBound(to: CChar.self), $0.count)
            }
            guard count > 0 else {
                folder += name + "/"
                continue
            }
            let target = String(decoding: buffer[..<count], as: UTF8.self)
            rest = target.split(separator: "/").map(String.init)[...] + rest
            links = links + 1
            if target.hasPrefix("/") { folder = "/" }
        }
        return steps
    }

    /// Reads the waiting events, and says whether one of them matters.
    private static func drain(_ descriptor: Int32, names: Names) -> Bool {
        var buffer = [UInt8](repeating: 0, count: 1 << 14)
        var matters = false
        while case let count = read(descriptor, &buffer, buffer.count), count > 0 {
            var offset = 0
            while offset < count {
                let event = buffer.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: offset, as: inotify_event.self) }
                let start = offset + MemoryLayout<inotify_event>.size
                offset = start + Int(event.len)
                let name = String(decoding: buffer[start..<offset].prefix { $0 != 0 }, as: UTF8.self)
                if event.mask & UInt32(IN_Q_OVERFLOW) != 0 { matters = true }
                guard let watch = names.byWatch.withLock({ $0[event.wd] }),
                    watch.names.contains(name) || watch.names.contains(Self.anyName)
                else { continue }
                // A new file is still being written; a new link or folder is whole at once.
                var status = stat()
                let isBeingWritten =
                    event.mask & UInt32(IN_CREATE) != 0 && lstat(watch.folder + name, &status) == 0
                    && status.st_mode & S_IFMT == S_IFREG && status.st_nlink == 1
                matters = matters || !isBeingWritten
            }
        }
        return matters
    }
}
