import LaminaModel

/// Collects code completions. The scene is loaded with a sentinel word at the cursor, and every name that the loader
/// would have suggested for that unknown word is kept.
package enum CompletionCollector {
    /// The names collected during one load, without duplicates.
    private final class Candidates: @unchecked Sendable {
        var names: [String] = []
        var seen: Set<String> = []
    }

    /// The word to insert at the cursor, which no scene defines.
    package static let sentinel: String = "laminaProbedWord"

    @TaskLocal private static var candidates: Candidates?

    /// Runs `load`, and returns its result with the names that were offered for the sentinel.
    package static func collect<Result>(to load: () -> Result) -> (Result, offered: [String]) {
        let candidates = Candidates()
        Suggestion.intercept { word, names in offer(for: word, names()) }
        return ($candidates.withValue(candidates, operation: load), candidates.names)
    }

    /// Collects `names` and returns true if `text` contains the sentinel. If a prefix such as `shadow.` precedes the
    /// sentinel, only the names with that prefix are kept, without it.
    @discardableResult
    package static func offer(for text: String, _ names: @autoclosure () -> some Sequence<String>) -> Bool {
        guard text.utf8.count >= sentinel.utf8.count, let candidates, let range = text.firstRange(of: sentinel) else {
            return false
        }
        let prefix = text[..<range.lowerBound]
        for name in names() where name.hasPrefix(prefix) && candidates.seen.insert(name).inserted {
            // A hyphen is part of the name, where a dot only leads to it.
            candidates.names.append(prefix.hasSuffix("-") ? name : String(name.dropFirst(prefix.count)))
        }
        return true
    }
}
