import LaminaGraphics
import LaminaScene
import LaminaSystem

/// Finds the scenes that import a file.
struct ImportGraph {
    /// How much of a folder is searched.
    private static let mostEntries: Int = 5000
    private static let largestFile: Int = 1 << 20

    private struct Facts {
        let imports: [String]
        let isScene: Bool
    }

    /// The editor's. For a file in none of them, the folder above its own is searched.
    var folders: [String] = []
    private var read: [String: (stamp: FileStamp?, facts: Facts?)] = [:]
    private var listings: [String: [String]] = [:]

    mutating func forget() { listings = [:] }

    /// Those that are open come first.
    mutating func scenes(importing path: String, open: [Document]) -> [String] {
        guard path.hasPrefix("/") else { return [] }
        let folder = folders.first { path.hasPrefix($0 + "/") } ?? Files.folder(of: Files.folder(of: path))
        let listing = listings[folder] ?? Self.listing(of: folder, nearTo: path)
        listings[folder] = listing
        var all = open.sorted { $0.path < $1.path }.map { (path: $0.path, facts: Self.facts(of: $0)) }
        for other in listing where !open.contains(where: { $0.path == other }) { all.append((other, facts(at: other))) }
        var reached: Set<String> = [path]
        while let next = all.first(where: {
            !reached.contains($0.path) && $0.facts?.imports.contains(where: reached.contains) == true
        }) {
            reached.insert(next.path)
        }
        return all.filter { $0.path != path && reached.contains($0.path) && $0.facts?.isScene == true }.map(\.path)
    }

    /// Level by level, from the file's own folder first.
    private static func listing(of root: String, nearTo path: String) -> [String] {
        var folders = [Files.folder(of: path), root][...]
        var seen: Set<String> = []
        var found: Set<String> = []
        var count = 0
        while count < mostEntries, let folder = folders.popFirst() {
            guard let real = Files.resolved(folder), seen.insert(real).inserted else { continue }
            for entry in Files.contents(ofFolder: real).prefix(mostEntries - count) {
                count += 1
                if [".yaml", ".yml", ".json"].contains(where: entry.lowercased().hasSuffix), Files.isPlainFile(entry) {
                    found.insert(Files.resolved(entry) ?? entry)
                } else if !entry.hasSuffix("/node_modules"), Files.isFolder(entry) {
                    folders.append(entry)
                }
            }
        }
        return found.sorted()
    }

    private mutating func facts(at path: String) -> Facts? {
        let stamp = FileStamp(path)
        if let known = read[path], known.stamp == stamp { return known.facts }
        let text = (try? Files.read(path, limit: Self.largestFile)) ?? []
        let facts = Self.facts(of: Document(uri: Files.uri(ofPath: path), text: text))
        read[path] = (stamp, facts)
        return facts
    }

    private static func facts(of document: Document) -> Facts? {
        guard document.file.bytes.firstRange(of: "import".utf8) != nil, let named = document.whole.root?["import"]
        else {
            return nil
        }
        let paths = ([named] + named.children).compactMap(\.text).map { Files.path($0, besideFile: document.path) }
        return Facts(imports: paths.map { Files.resolved($0) ?? $0 }, isScene: document.isScene)
    }
}
