import LaminaGraphics

/// Where a scene and its imports are read from.
package protocol FileSource: Sendable {
    func bytes(ofFile path: String) throws(FileFailure) -> [UInt8]
    /// The paths of what a folder holds, in order. Nil if it is no folder.
    func contents(ofFolder path: String) -> [String]?
    /// The same for all paths that lead to one file. Nil if there is none.
    func identity(of path: String) -> String?
}

/// The files as they are saved.
package struct SavedFiles: FileSource {
    package init() {}

    package func bytes(ofFile path: String) throws(FileFailure) -> [UInt8] {
        try Files.read(path, limit: Limits.fileSize)
    }

    package func contents(ofFolder path: String) -> [String]? {
        Files.isFolder(path) ? Files.contents(ofFolder: path) : nil
    }

    package func identity(of path: String) -> String? { Files.resolved(path) }
}

/// Text that stands in for some files, as an editor has it before a save. The rest are read as they are saved.
package struct UnsavedFiles: FileSource {
    private let saved: SavedFiles = SavedFiles()
    private var texts: [String: [UInt8]] = [:]

    package init(_ texts: [String: [UInt8]?]) {
        for (path, text) in texts { self.texts[key(for: path)] = text }
    }

    private func key(for path: String) -> String { saved.identity(of: path) ?? path }

    package func bytes(ofFile path: String) throws(FileFailure) -> [UInt8] {
        if let text = texts[key(for: path)] { return text }
        return try saved.bytes(ofFile: path)
    }

    package func contents(ofFolder path: String) -> [String]? { saved.contents(ofFolder: path) }

    package func identity(of path: String) -> String? { texts[path] == nil ? saved.identity(of: path) : path }
}
