import LaminaGraphics
import LaminaModel
import LaminaSystem

/// Finds the scenes that import a file.
struct ImportGraph {
    /// The maximum number of directory entries that one search visits.
    private static let maxEntries: Int = 5000
    private static let maxFileSize: Int = 1 << 20

    private struct FileInfo {
        let imports: [String]
        let isScene: Bool
    }

    /// The editor's workspace folders. For a file in none of them, the parent of its own folder is searched.
    var folders: [String] = []
    private var cache: [String: (stamp: FileStamp?, info: FileInfo?)] = [:]
    private var listings: [String: [String]] = [:]

    mutating func invalidateListings() { listings = [:] }

    /// Returns the scenes that import a file, directly or indirectly. Open documents come first.
    mutating func scenes(importing path: String, open: [Document]) -> [String] {
        guard path.hasPrefix("/") else { return [] }
        let folder = folders.first { path.hasPrefix($0 + "/") } ?? Files.folder(of: Files.folder(of: path))
        let listing = listings[folder] ?? Self.listing(of: folder, nearTo: path)
        listings[folder] = listing
        var all = open.sorted { $0.path < $1.path }.map { (path: $0.path, info: Self.facts(of: $0)) }
        for other in listing where !open.contains(where: { $0.path == other }) { all.append((other, facts(at: other))) }
        var reached: Set<String> = [path]
        while let next = all.first(where: {
            !reached.contains($0.path) && $0.info?.imports.contains(where: reached.contains) == true
        }) {
            reached.insert(next.path)
        }
        return all.filter { $0.path != path && reached.contains($0.path) && $0.info?.isScene == true }.map(\.path)
    }

    /// Lists the possible scene files by breadth-first search, starting with the file's own folder.
    private static func listing(of root: String, nearTo path: String) -> [String] {
        var folders = [Files.folder(of: path), root][...]
        var seen: Set<String> = []
        var found: Set<String> = []
        var count = 0
        while count < maxEntries, let folder = folders.popFirst() {
            guard let real = Files.resolved(folder), seen.insert(real).inserted else { continue }
            for entry in Files.contents(ofFolder: real).prefix(maxEntries - count) {
                count += 1
                if [".yaml", ".yml", ".json"].contains(where: entry.lowercased().hasSuffix), Files.isRegularFile(entry)
                {
                    found.insert(Files.resolved(entry) ?? entry)
                } else if !entry.hasSuffix("/node_modules"), Files.isFolder(entry) {
                    folders.append(entry)
                }
            }
        }
        return found.sorted()
    }

    private mutating func facts(at path: String) -> FileInfo? {
        let stamp = FileStamp(path)
        if let cached = cache[path], cached.stamp == stamp { return cached.info }
        let text = (try? Files.read(path, limit: Self.maxFileSize)) ?? []
        let facts = Self.facts(of: Document(uri: Files.uri(ofPath: path), text: text))
        cache[path] = (stamp, facts)
        return facts
    }

    private static func facts(of document: Document) -> FileInfo? {
        guard document.file.bytes.firstRange(of: "import".utf8) != nil,
            let named = document.recoveredTree.root?["import"]
        else {
            return nil
        }
        let paths = ([named] + named.children).compactMap(\.text).map { Files.path($0, besideFile: document.path) }
        return FileInfo(imports: paths.map { Files.resolved($0) ?? $0 }, isScene: document.isScene)
    }
}
