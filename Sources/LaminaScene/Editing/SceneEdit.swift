import LaminaGraphics
import LaminaSystem

/// Why a value is left as it is.
package struct Refusal: Error, Equatable {
    package let message: String

    /// Whether the file no longer has what was to be changed.
    package fileprivate(set) var isConflict: Bool = false

    package init(_ message: String) { self.message = message }
}

/// One change to a scene, in whichever of its files that takes.
package struct SceneEdit: Equatable, Sendable {
    private static let saveAttempts: Int = 5

    package let files: [FileEdit]

    package var isEmpty: Bool { files.isEmpty }
    package var inverse: SceneEdit { SceneEdit(files: files.map(\.inverse)) }

    /// Makes the change in texts that are not saved. A file that is not among them is read.
    package func apply(to texts: inout [String: [UInt8]]) throws(Refusal) {
        for file in files {
            let text = if let known = texts[file.path] { known } else { try Self.read(file.path).text }
            texts[file.path] = try Self.moved(file, onto: text).after
        }
    }

    /// Makes the change in the files as they are now, in all of them or in none. Gives the change as it was made.
    @discardableResult
    package func save() throws(Refusal) -> SceneEdit {
        for _ in 0..<Self.saveAttempts {
            if let made = try attemptSave() { return made }
        }
        throw Refusal("another program keeps saving the file, so it is left as it is")
    }

    /// Returns nil, with nothing changed, if another program saves one of the files meanwhile.
    private func attemptSave() throws(Refusal) -> SceneEdit? {
        let plans = try files.map { file throws(Refusal) in
            let (saved, text) = try Self.read(file.path)
            return (edit: try Self.moved(file, onto: text), saved: saved)
        }
        var writtenCount = 0
        defer {
            for (edit, saved) in plans.prefix(writtenCount) where writtenCount < plans.count {
                _ = try? Files.rewrite(edit.path, from: edit.applied(toSaved: saved), to: saved)
            }
        }
        for (edit, saved) in plans {
            do {
                guard try Files.rewrite(edit.path, from: saved, to: edit.applied(toSaved: saved)) else { return nil }
            } catch {
                throw Refusal(error.message)
            }
            writtenCount += 1
        }
        return SceneEdit(files: plans.map(\.edit))
    }

    private static func read(_ path: String) throws(Refusal) -> (saved: [UInt8], text: [UInt8]) {
        do {
            let saved = try Files.read(path, limit: Limits.fileSize)
            return (saved, SourceFile(path: path, contents: saved).bytes)
        } catch {
            throw Refusal("'\(Files.name(of: path))' \(error.reason)")
        }
    }

    private static func moved(_ file: FileEdit, onto text: [UInt8]) throws(Refusal) -> FileEdit {
        guard let moved = file.moved(onto: text) else {
            var refusal = Refusal(
                "that line of '\(Files.name(of: file.path))' has changed on disk, so it is left as it is")
            refusal.isConflict = true
            throw refusal
        }
        return moved
    }
}
