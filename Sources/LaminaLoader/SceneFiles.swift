import LaminaGraphics
import LaminaModel
import LaminaSystem

/// Distinguishes scene files from the other files in a folder.
package enum SceneFiles {
    package static func hasSceneExtension(_ path: String) -> Bool {
        ["yaml", "yml", "json"].contains(Files.pathExtension(of: path))
    }

    private static func document(at path: String) -> YAMLNode? {
        var warnings: [Diagnostic] = []
        return (try? Files.read(path, limit: Limits.fileSize)).flatMap {
            try? YAMLComposer.read(SourceFile(path: path, contents: $0), warnings: &warnings)
        }
    }

    /// Returns the files in a folder and its subfolders that have layers or screens. A YAML file that cannot be parsed
    /// is included, so that a broken scene is not skipped.
    package static func scenes(inFolder folder: String) -> [String] {
        Files.tree(ofFolder: folder).filter { path in
            guard hasSceneExtension(path), !Files.isFolder(path) else { return false }
            guard let document = document(at: path) else { return Files.pathExtension(of: path) != "json" }
            return isScene(document)
        }
    }

    package static func isScene(_ path: String) -> Bool { document(at: path).map(isScene) == true }

    private static func isScene(_ document: YAMLNode) -> Bool {
        // A Lottie file has layers too, beside its frame rate and its last frame.
        let isLottie = document["fr"] != nil && document["op"] != nil
        return !isLottie && (document["layers"] != nil || document["screens"] != nil)
    }

    /// Returns true if a file is empty, or contains only scripts.
    package static func isRecording(_ path: String) -> Bool {
        guard let document = document(at: path) else { return false }
        let keys = document.entries?.map(\.key) ?? []
        return (try? Files.read(path, limit: 0)) != nil
            || (keys.contains("scripts") && Set(keys).isSubset(of: ["lamina", "scripts"]))
    }
}
