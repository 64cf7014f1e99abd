/// Hides the folders of files that a scene names by their absolute paths.
struct AbsolutePaths {
    /// The folders, shortest first, so that a path and each beginning of it in the scene get the same alias.
    private let folders: [String]

    /// Finds the folders in which a scene's `strings` begin the `paths` of its files.
    init(_ paths: [String], among strings: [String]) {
        let paths = paths.filter { $0.hasPrefix("/") }
        let found = strings.filter { $0.hasPrefix("/") }.compactMap { string -> String? in
            if paths.contains(where: { $0.hasPrefix(string + "/") }) { return string }
            guard paths.contains(where: { $0.hasPrefix(string) }), let end = string.lastIndex(of: "/") else {
                return nil
            }
            return String(string[..<end])
        }
        folders = Set(found).filter { !$0.isEmpty }.sorted { ($0.count, $0) < ($1.count, $1) }
    }

    func hidden(in string: String) -> String {
        guard let index = folders.firstIndex(where: { string == $0 || string.hasPrefix($0 + "/") }) else {
            return string
        }
        return "/\(index)" + string.dropFirst(folders[index].count)
    }
}
