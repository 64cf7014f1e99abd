import Foundation
import TestSupport

extension Folder {
    /// Creates a folder with the scenes of these tests, and the files that they show.
    static func withVectorScenes() throws -> Folder {
        let folder = try Folder()
        let files = ["scenes/art", "tools/benchmarks/scenes/photo.jpg"].map { projectRoot.appending(path: $0).path }
        try folder.tool("cp", "-r", projectRoot.appending(path: "Tests/Vector/Scenes").path + "/.", ".")
        for place in [".", "exact", "effects"] { try folder.tool(["ln", "-s"] + files + [place]) }
        return folder
    }

    /// Runs Python with all of `players.py` at hand, and returns what it prints.
    func play(_ code: String) throws -> String {
        let path = ["Tests/Vector", ".build/players"].map { projectRoot.appending(path: $0).path }.joined(
            separator: ":")
        let words = ["/usr/bin/python3", "-B", "-c", "from players import *\n" + code]
        let result = try run(words, environment: ["PYTHONPATH": path, "LAMINA": laminaPath], within: 400)
        return result.status == 0 ? String(result.output.dropLast()) : result.output + result.errors
    }
}
