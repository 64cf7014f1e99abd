import LaminaGraphics
import LaminaModel
import LaminaSystem

/// The reason that an edit cannot be made.
package struct EditError: Error, Equatable {
    package let message: String

    /// True if the text to be edited has changed on disk in the meantime.
    package fileprivate(set) var isConflict: Bool = false

    package init(_ message: String) { self.message = message }
}

/// One edit to a scene, which may span several of its files.
package struct SceneEdit: Equatable, Sendable {
    private static let saveAttempts: Int = 5

    package let files: [FileEdit]

    package var isEmpty: Bool { files.isEmpty }
    package var inverse: SceneEdit { SceneEdit(files: files.map(\.inverse)) }

    /// Returns true if these are the texts that the edit gives without being rebased.
    package func gives(_ texts: [String: [UInt8]]) -> Bool { files.allSatisfy { texts[$0.path] == $0.after } }

    /// Applies the edit to unsaved texts, keyed by path. A file that is not among them is read from disk.
    package func apply(to texts: inout [String: [UInt8]]) throws(EditError) {
        for file in files {
            let text = if let unsaved = texts[file.path] { unsaved } else { try Self.read(file.path).text }
            texts[file.path] = try Self.rebased(file, onto: text).after
        }
    }

    /// Applies the edit to the current files on disk, to all of them or to none. Returns the edit as it was applied,
    /// after rebasing.
    @discardableResult
    package func save() throws(EditError) -> SceneEdit {
        for _ in 0..<Self.saveAttempts {
            if let made = try attemptSave() { return made }
        }
        throw EditError("another program keeps saving the file, so it is left as it is")
    }

    /// Tries to save once. Returns nil, with nothing changed, if another program saves one of the files meanwhile.
    private func attemptSave() throws(EditError) -> SceneEdit? {
        let plans = try files.map { file throws(EditError) in
            let (saved, text) = try Self.read(file.path)
            return (edit: try Self.rebased(file, onto: text), saved: saved)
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
                throw EditError(error.message)
            }
            writtenCount += 1
        }
        return SceneEdit(files: plans.map(\.edit))
    }

    private static func read(_ path: String) throws(EditError) -> (saved: [UInt8], text: [UInt8]) {
        do {
            let saved = try Files.read(path, limit: Limits.fileSize)
            return (saved, SourceFile(path: path, contents: saved).bytes)
        } catch {
            throw EditError("'\(Files.name(of: path))' \(error.reason)")
        }
    }

    private static func rebased(_ file: FileEdit, onto text: [UInt8]) throws(EditError) -> FileEdit {
        guard let rebased = file.rebased(onto: text) else {
            var conflict = EditError(
                "that line of '\(Files.name(of: file.path))' has changed on disk, so it is left as it is")
            conflict.isConflict = true
            throw conflict
        }
        return rebased
    }
}
