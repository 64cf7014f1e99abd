import LaminaGraphics
import LaminaMedia
import LaminaModel
import LaminaSystem

/// Lists the names that the key `icon` takes.
enum IconList {
    /// Returns a line for each name that contains the word. An SF Symbol's line also names the icon that is drawn.
    static func text(matching word: String?) throws -> String {
        let icons: [String: String]
        do { icons = try SystemMedia().icons().characters } catch {
            throw SystemFailure("the icon font \(error.reason)")
        }
        let symbols = SFSymbolMap.icons.filter { icons[$0.key] == nil && icons[$0.value] != nil }
        let lines = icons.keys.sorted() + symbols.map { "\($0.key) (\($0.value))" }.sorted()
        guard let word else { return lines.joined(separator: "\n") }
        let part = word.lowercased()
        let found = lines.filter { $0.contains(part) }
        guard !found.isEmpty else {
            throw UsageError(
                message: "no icon has '\(word)' in its name",
                hint: Suggestion.hint(for: part, among: icons.keys.sorted()) ?? "'lamina help icons' lists them all.")
        }
        return found.joined(separator: "\n")
    }
}
