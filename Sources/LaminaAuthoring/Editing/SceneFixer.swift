import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaSystem
import LaminaTokens

/// Applies the unambiguous fix-its to a scene and to the files that it imports.
package struct SceneFixer {
    /// The limit on reloads. A syntax error hides all errors after it, so each one needs its own pass.
    private static let maxPasses: Int = 1000

    private var files: [String: (saved: [UInt8], fixed: [UInt8])] = [:]
    private var fixed: [Diagnostic] = []
    /// The fix-its that were applied. One that comes up again at the same place has not helped.
    private var applied: Set<AppliedFix> = []

    private struct AppliedFix: Hashable {
        let path: String
        let bytes: Range<Int>
        let text: String
    }

    /// Writes each file once, after all fix-its have been found, and returns the diagnostics that were fixed.
    package static func fix(_ path: String, options: LoadOptions, media: any MediaLibrary) throws -> [Diagnostic] {
        var fixer = SceneFixer()
        for _ in 0..<maxPasses {
            let source = UnsavedFiles(fixer.files.mapValues(\.fixed))
            let outcome = try? SceneLoader.load(path, from: source, options: options, media: media)
            guard fixer.applyFixes(of: outcome?.diagnostics ?? []) else { break }
        }
        for (path, file) in fixer.files where try !Files.rewrite(path, from: file.saved, to: file.fixed) {
            throw SystemFailure("'\(path)' was saved while it was being fixed, so it is left as it is")
        }
        return fixer.fixed
    }

    /// Applies fix-its to the texts in memory, and returns true if there were any.
    private mutating func applyFixes(of diagnostics: [Diagnostic]) -> Bool {
        let countBefore = fixed.count
        let fixable = diagnostics.compactMap { diagnostic in diagnostic.certainFix.map { (diagnostic, fix: $0) } }
        for (path, group) in Dictionary(grouping: fixable, by: \.fix.file.path) {
            let source = group[0].fix.file
            guard !source.isBuiltIn, let saved = files[path]?.saved ?? (try? Files.read(path, limit: Limits.fileSize)),
                case let text = files[path]?.fixed ?? saved,
                SourceFile(path: path, contents: text).bytes == source.bytes
            else { continue }
            var splices: [FileEdit.Splice] = []
            for (diagnostic, fix) in group.sorted(by: { $0.fix.bytes.lowerBound < $1.fix.bytes.lowerBound }) {
                // A fix-it that touches the previous one waits for the next pass.
                guard splices.last.map({ $0.range.upperBound < fix.bytes.lowerBound }) ?? true else { continue }
                guard applied.insert(AppliedFix(path: path, bytes: fix.bytes, text: fix.text)).inserted else {
                    continue
                }
                splices.append(FileEdit.Splice(range: fix.bytes, text: Array(fix.text.utf8)))
                fixed.append(diagnostic)
            }
            files[path] = (saved, FileEdit(path: path, before: source.bytes, splices: splices).applied(toSaved: text))
        }
        return fixed.count > countBefore
    }
}
