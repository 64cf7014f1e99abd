import LaminaGraphics

/// The file system from which a scene and its imports are read.
package protocol FileSource: Sendable {
    func bytes(ofFile path: String) throws(FileFailure) -> [UInt8]
    /// Returns the sorted paths of a folder's entries, or nil if `path` is not a folder.
    func contents(ofFolder path: String) -> [String]?
    /// Returns a key that is the same for all paths to one file, or nil if the file does not exist.
    func identity(of path: String) -> String?
}

/// Reads files from disk.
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

/// Overlays an editor's unsaved text on some files. The others are read from disk.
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
