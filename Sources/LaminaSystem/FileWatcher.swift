import Dispatch
import Glibc
import LaminaGraphics

/// Reports when any of a set of files may have been saved. It uses inotify on folders, not files, because editors
/// replace a file more often than they write to it. Every existing folder on the path to each file is watched,
/// following symbolic links. Some saves are never reported, such as those from the other side of a network or container
/// mount, so it also polls a few times a second.
package final class FileWatcher {
    /// The inotify events to watch. A write counts only once the file is closed, so that it is not read half written.
    private static let mask: Int32 =
        IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_CREATE | IN_DELETE | IN_ATTRIB | IN_MODIFY

    private static let anyName: String = "*"
    /// The time between polls, in seconds. `settleDelay` is the shorter time until a changed file is polled again.
    private static let pollInterval: Double = 0.4
    private static let settleDelay: Double = 0.05
    /// The number of polls that are skipped while a file is known to be half written.
    private static let pollsSkippedDuringWrite: Int = 10

    private let descriptor: Int32
    private let sources: [any DispatchSourceProtocol]
    private let shared: Shared = Shared()

    private struct State {
        /// For each inotify watch, its folder and the relevant names in it.
        var watches: [Int32: (folder: String, names: Set<String>)] = [:]
        var poller: FilePoller = FilePoller()
        var pollsToSkip: Int = 0
        var hasRelativePaths: Bool = false
    }

    /// The state that the watcher shares with its event handlers.
    private final class Shared: Sendable {
        let state: Lock<State> = Lock(State())
        let workingFolder: WorkingFolder = WorkingFolder()

        /// Runs `check` under the lock. It first re-enters the working folder, so that relative paths lead to the
        /// current files.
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
        let eventSource = descriptor < 0 ? nil : DispatchSource.makeReadSource(fileDescriptor: descriptor, queue: queue)
        let timer = DispatchSource.makeTimerSource(queue: queue)
        self.descriptor = descriptor
        sources = [timer] + (eventSource.map { [$0] } ?? [])
        eventSource?.setEventHandler { [shared] in
            if shared.findsSave(by: { Self.drain(descriptor, &$0) }) { onChange() }
        }
        eventSource?.setCancelHandler { close(descriptor) }
        timer.setEventHandler { [shared] in
            if shared.findsSave(by: Self.poll) { onChange() }
            guard shared.state.withLock({ $0.poller.hasPendingChange }) else { return }
            timer.schedule(deadline: .now() + Self.settleDelay, repeating: Self.pollInterval)
        }
        timer.schedule(deadline: .now() + Self.pollInterval, repeating: Self.pollInterval)
        for source in sources { source.activate() }
    }

    deinit { for source in sources { source.cancel() } }

    /// Replaces the set of watched files. A path that ends in a slash stands for everything in that folder. Returns
    /// false if the system has no watches left, in which case saves are found only by polling.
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
            state.poller.track(paths)
            // A watch on the file itself has no name, and reports writes through its other hard links.
            let linked = paths.filter(Self.hasHardLinks).map { (folder: $0, name: "") }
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

    private static func hasHardLinks(_ path: String) -> Bool {
        var status = stat()
        return stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFREG && status.st_nlink > 1
    }

    private static func poll(_ state: inout State) -> Bool {
        guard state.pollsToSkip > 0 else { return state.poller.poll() }
        state.pollsToSkip -= 1
        return false
    }

    /// Returns each folder along an absolute path, with the name of the next component in it. Symbolic links are
    /// followed.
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

    /// Reads the pending inotify events, and returns true if one of them means that a watched file was saved.
    private static func drain(_ descriptor: Int32, _ state: inout State) -> Bool {
        var buffer = [UInt8](repeating: 0, count: 1 << 14)
        var isRelevant = false
        while case let count = read(descriptor, &buffer, buffer.count), count > 0 {
            var offset = 0
            while offset < count {
                let event = buffer.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: offset, as: inotify_event.self) }
                let start = offset + MemoryLayout<inotify_event>.size
                offset = start + Int(event.len)
                let name = String(decoding: buffer[start..<offset].prefix { $0 != 0 }, as: UTF8.self)
                if event.mask & UInt32(IN_Q_OVERFLOW) != 0 { isRelevant = true }
                guard let watch = state.watches[event.wd],
                    watch.names.contains(name) || watch.names.contains(Self.anyName)
                else { continue }
                // A new file is still being written, but a new link or folder is complete at once.
                var status = stat()
                let isNewFile =
                    event.mask & UInt32(IN_CREATE) != 0 && lstat(watch.folder + name, &status) == 0
                    && status.st_mode & S_IFMT == S_IFREG && status.st_nlink == 1
                let isBeingWritten = isNewFile || event.mask & UInt32(IN_MODIFY) != 0
                state.pollsToSkip = isBeingWritten ? pollsSkippedDuringWrite : 0
                isRelevant = isRelevant || !isBeingWritten
            }
        }
        if isRelevant { state.poller.resetBaseline() }
        return isRelevant
    }
}
