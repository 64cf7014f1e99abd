import Dispatch
import Glibc
import LaminaGraphics

/// Says when any of some files may have been saved.
///
/// It watches folders, not files, as editors replace a file more often than they write to it: the folder of every
/// step on the way to each file, through symbolic links, as far as that way exists.
///
/// Some saves are never reported, such as those from the other side of a network's or a container's mount. For them
/// it also looks at the files a few times a second.
package final class FileWatcher {
    /// A write counts once the file is closed, so that it is not read half done.
    private static let mask: Int32 =
        IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_CREATE | IN_DELETE | IN_ATTRIB | IN_MODIFY

    private static let anyName: String = "*"
    /// In seconds: from one look to the next, and to the second look at a file that has changed.
    private static let lookInterval: Double = 0.4
    private static let settling: Double = 0.05
    /// How many looks are left out for a file that is known to be half written.
    private static let patience: Int = 10

    private let descriptor: Int32
    private let sources: [any DispatchSourceProtocol]
    private let shared: Shared = Shared()

    private struct State {
        /// For each folder's watch, the names in it that matter.
        var watches: [Int32: (folder: String, names: Set<String>)] = [:]
        var versions: FileVersions = FileVersions()
        var looksToSkip: Int = 0
        var hasRelativePaths: Bool = false
    }

    private final class Shared: Sendable {
        let state: Lock<State> = Lock(State())
        let workingFolder: WorkingFolder = WorkingFolder()

        /// Runs `check` on the files that the paths lead to by now.
        func findsSave(by check: (inout State) -> Bool) -> Bool {
            state.withLock { state in
                if state.hasRelativePaths { workingFolder.reenter() }
                return check(&state)
            }
        }
    }

    /// `onChange` is called on another thread.
    package init(onChange: @escaping @Sendable () -> Void) {
        let descriptor = inotify_init1(Int32(IN_CLOEXEC | IN_NONBLOCK))
        let queue = DispatchQueue(label: "watcher")
        let reports = descriptor < 0 ? nil : DispatchSource.makeReadSource(fileDescriptor: descriptor, queue: queue)
        let timer = DispatchSource.makeTimerSource(queue: queue)
        self.descriptor = descriptor
        sources = [timer] + (reports.map { [$0] } ?? [])
        reports?.setEventHandler { [shared] in
            if shared.findsSave(by: { Self.drain(descriptor, &$0) }) { onChange() }
        }
        reports?.setCancelHandler { close(descriptor) }
        timer.setEventHandler { [shared] in
            if shared.findsSave(by: Self.look) { onChange() }
            guard shared.state.withLock({ $0.versions.isUnsettled }) else { return }
            timer.schedule(deadline: .now() + Self.settling, repeating: Self.lookInterval)
        }
        timer.schedule(deadline: .now() + Self.lookInterval, repeating: Self.lookInterval)
        for source in sources { source.activate() }
    }

    deinit { for source in sources { source.cancel() } }

    /// A path that ends in a slash stands for all in that folder. Takes the place of the files watched so far.
    /// False if the system has no watches left, so that saves are only found by looking.
    @discardableResult
    package func watch(_ paths: Set<String>) -> Bool {
        var isComplete = descriptor >= 0
        let home = shared.workingFolder.path
        let absolute = paths.map {
            ($0.hasPrefix("/") ? $0 : home + "/" + $0) + ($0.hasSuffix("/") ? Self.anyName : "")
        }
        shared.state.withLock { state in
            let old = state.watches.keys
            state.watches = [:]
            state.hasRelativePaths = paths.contains { !$0.hasPrefix("/") }
            state.versions.follow(paths)
            // A file's own watch has no name, and tells of writes through its hard links.
            let linked = paths.filter(Self.hasOtherNames).map { (folder: $0, name: "") }
            for (folder, name) in absolute.flatMap(Self.steps) + linked {
                let watch = inotify_add_watch(descriptor, folder, UInt32(Self.mask))
                if watch >= 0 {
                    state.watches[watch, default: (folder, [])].names.insert(name)
                } else if errno == ENOSPC || errno == ENOMEM {
                    isComplete = false
                }
            }
            for watch in old where state.watches[watch] == nil { inotify_rm_watch(descriptor, watch) }
        }
        return isComplete
    }

    private static func hasOtherNames(_ path: String) -> Bool {
        var status = stat()
        return stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFREG && status.st_nlink > 1
    }

    private static func look(_ state: inout State) -> Bool {
        guard state.looksToSkip > 0 else { return state.versions.look() }
        state.looksToSkip -= 1
        return false
    }

    /// Each folder on the way to an absolute path, with the name in it that leads on.
    private static func steps(to path: String) -> [(folder: String, name: String)] {
        var folder = "/"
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
    private static func drain(_ descriptor: Int32, _ state: inout State) -> Bool {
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
                guard let watch = state.watches[event.wd],
                    watch.names.contains(name) || watch.names.contains(Self.anyName)
                else { continue }
                // A new file is still being written; a new link or folder is whole at once.
                var status = stat()
                let isNewFile =
                    event.mask & UInt32(IN_CREATE) != 0 && lstat(watch.folder + name, &status) == 0
                    && status.st_mode & S_IFMT == S_IFREG && status.st_nlink == 1
                let isBeingWritten = isNewFile || event.mask & UInt32(IN_MODIFY) != 0
                state.looksToSkip = isBeingWritten ? patience : 0
                matters = matters || !isBeingWritten
            }
        }
        if matters { state.versions.catchUp() }
        return matters
    }
}
