/// Finds out what may stand at a place. The reader is given a word that it cannot know, and all that it would have
/// suggested instead is kept.
package enum Probe {
    private final class Heard: @unchecked Sendable {
        var names: [String] = []
        var seen: Set<String> = []
    }

    package static let word: String = "laminaProbedWord"

    @TaskLocal private static var heard: Heard?

    package static func listen<Result>(to load: () -> Result) -> (Result, offered: [String]) {
        let heard = Heard()
        return ($heard.withValue(heard, operation: load), heard.names)
    }

    /// Says whether the word is the probe's. Of `shadow.` and the word, the names that begin so are kept without that.
    @discardableResult
    static func offer(for text: String, _ names: @autoclosure () -> some Sequence<String>) -> Bool {
        guard text.utf8.count >= word.utf8.count, let heard, let place = text.firstRange(of: word) else { return false }
        let lead = text[..<place.lowerBound]
        for name in names() where name.hasPrefix(lead) && heard.seen.insert(name).inserted {
            // A hyphen is part of the name, where a dot only leads to it.
            heard.names.append(lead.hasSuffix("-") ? name : String(name.dropFirst(lead.count)))
        }
        return true
    }
}
