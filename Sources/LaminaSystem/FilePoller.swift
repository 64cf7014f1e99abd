/// Detects saves by polling, for files whose changes the system does not report.
struct FilePoller {
    /// For each path, the last accepted stamps of the file, or of the folder's entries.
    private var baseline: [String: [FileStamp?]] = [:]
    /// The stamps that the last poll found, if they differed from the baseline.
    private var pending: [String: [FileStamp?]]?

    private static func stamps(of path: String) -> [FileStamp?] {
        (path.hasSuffix("/") ? Files.contents(ofFolder: path) : [path]).map(FileStamp.init)
    }

    private var current: [String: [FileStamp?]] {
        Dictionary(uniqueKeysWithValues: baseline.keys.map { ($0, Self.stamps(of: $0)) })
    }

    /// True if a file has changed, and one more poll is needed to confirm that the write is over.
    var hasPendingChange: Bool { pending != nil }

    /// Sets the paths to poll. A path that is already tracked keeps its stamp, so a change that has not been noticed
    /// yet is not lost.
    mutating func track(_ paths: Set<String>) {
        baseline = Dictionary(uniqueKeysWithValues: paths.map { ($0, baseline[$0] ?? Self.stamps(of: $0)) })
    }

    /// Accepts the files' current stamps as the baseline.
    mutating func resetBaseline() {
        baseline = current
        pending = nil
    }

    /// Returns true if a file has been saved. A file that changes from one poll to the next is still being written, and
    /// does not count yet.
    mutating func poll() -> Bool {
        let now = current
        let isSaved = now != baseline && now == pending
        if isSaved { baseline = now }
        pending = now == baseline ? nil : now
        return isSaved
    }
}
