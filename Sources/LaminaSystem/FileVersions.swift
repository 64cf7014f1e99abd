/// Notices saves by looking at the files, for those that the system does not report.
struct FileVersions {
    /// For each path, the stamps of the file or of all that the folder holds.
    private var known: [String: [FileStamp?]] = [:]
    /// What the last look found, if that was news.
    private var unsettled: [String: [FileStamp?]]?

    private static func stamps(of path: String) -> [FileStamp?] {
        (path.hasSuffix("/") ? Files.contents(ofFolder: path) : [path]).map(FileStamp.init)
    }

    private var current: [String: [FileStamp?]] {
        Dictionary(uniqueKeysWithValues: known.keys.map { ($0, Self.stamps(of: $0)) })
    }

    /// Whether a file has changed, and has to be looked at once more.
    var isUnsettled: Bool { unsettled != nil }

    /// A file that is followed already keeps its stamp, so a change that has not been noticed yet still will be.
    mutating func follow(_ paths: Set<String>) {
        known = Dictionary(uniqueKeysWithValues: paths.map { ($0, known[$0] ?? Self.stamps(of: $0)) })
    }

    /// Takes the files as they are now for known.
    mutating func catchUp() {
        known = current
        unsettled = nil
    }

    /// Says whether a file has been saved. One that is still changing from look to look is not whole yet.
    mutating func look() -> Bool {
        let now = current
        let isSaved = now != known && now == unsettled
        if isSaved { known = now }
        unsettled = now == known ? nil : now
        return isSaved
    }
}
