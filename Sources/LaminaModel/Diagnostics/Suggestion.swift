import Synchronization

/// Makes "did you mean" suggestions for unknown names.
package enum Suggestion {
    /// Maps the names that CSS, UIKit and SwiftUI use, in lower case and without hyphens, to Lamina's keys.
    private static let foreignKeys: [String: String] = [
        "borderradius": "radius", "cornerradius": "radius", "backgroundcolor": "fill", "background": "fill",
        "alpha": "opacity", "children": "layers", "sublayers": "layers", "subviews": "layers", "zindex": "z",
        "zposition": "z", "rotation": "rotate", "boxshadow": "shadow", "overflow": "clip", "clipstobounds": "clip",
        "maskstobounds": "clip", "ishidden": "hidden", "anchorpoint": "anchor", "transformorigin": "anchor",
        "textcolor": "color", "foregroundcolor": "color", "colour": "color", "fontsize": "font", "fontweight": "font",
        "fontfamily": "font", "borderwidth": "border", "bordercolor": "border", "spacing": "gap", "alignitems": "align",
        "justifycontent": "justify", "flexgrow": "grow", "flexdirection": "layout", "numberoflines": "lines",
        "linelimit": "lines", "objectfit": "fit", "contentmode": "fit", "left": "x", "top": "y", "easing": "curve",
        "timingfunction": "curve", "repeatcount": "loop", "backdropfilter": "backdropBlur", "src": "image",
        // A scene and a transition have no box to fill.
        "fill": "background",
    ]

    private final class Interceptor: Sendable {
        let handles: @Sendable (_ word: String, _ candidates: () -> [String]) -> Bool

        init(handles: @escaping @Sendable (String, () -> [String]) -> Bool) { self.handles = handles }
    }

    private static let interceptor: AtomicLazyReference<Interceptor> = AtomicLazyReference()

    /// Shows `handles` every later search with its sorted candidates, which is how code completion learns them. If it
    /// returns true, nothing is suggested. Only the first call has an effect.
    package static func intercept(by handles: @escaping @Sendable (String, () -> [String]) -> Bool) {
        _ = interceptor.storeIfNil(Interceptor(handles: handles))
    }

    /// Returns the candidate with the smallest edit distance, or nil if even that one is too different.
    package static func nearest(to word: String, in candidates: some Sequence<String>) -> String? {
        if interceptor.load()?.handles(word, { candidates.sorted() }) == true { return nil }
        let wanted = Array(word.lowercased().utf8.prefix(64))
        var best: (name: String?, distance: Int) = (nil, max((wanted.count + 1) / 3, 1))
        // The difference in length is a lower bound on the distance, which rules out most candidates at once.
        for candidate in candidates where abs(min(candidate.utf8.count, 64) - wanted.count) <= best.distance {
            guard
                let distance = editDistance(wanted, Array(candidate.lowercased().utf8.prefix(64)), upTo: best.distance)
            else { continue }
            if distance < best.distance || best.name.map({ candidate < $0 }) ?? true { best = (candidate, distance) }
        }
        return best.name
    }

    /// Returns a hint that names the nearest candidate, or else lists the candidates if they are few.
    package static func hint(for word: String, among candidates: some Sequence<String>) -> String? {
        let candidates = Array(candidates)
        if let nearest = nearest(to: word, in: candidates) { return "Did you mean '\(nearest)'?" }
        return (1...16).contains(candidates.count) ? "The choices are: \(candidates.joined(separator: ", "))." : nil
    }

    /// Returns a hint for an unknown key. It also recognises the names that other frameworks use.
    package static func hint(forKey key: String, among keys: [String]) -> String? {
        if let ours = foreignKeys[key.lowercased().filter { $0 != "-" && $0 != "_" }], keys.contains(ours) {
            return "In Lamina that is '\(ours)'."
        }
        return hint(for: key, among: keys)
    }

    /// Returns the Damerau-Levenshtein distance (optimal string alignment): the number of insertions, deletions,
    /// substitutions and adjacent transpositions. Returns nil if it exceeds `limit`.
    private static func editDistance(_ first: [UInt8], _ second: [UInt8], upTo limit: Int) -> Int? {
        var old = Array(0...second.count)
        var (older, new) = (old, old)
        for (row, letter) in first.enumerated() {
            new[0] = row + 1
            for (column, other) in second.enumerated() {
                var cost = min(old[column + 1] + 1, new[column] + 1, old[column] + (letter == other ? 0 : 1))
                if row > 0, column > 0, letter == second[column - 1], other == first[row - 1] {
                    cost = min(cost, older[column - 1] + 1)
                }
                new[column + 1] = cost
            }
            guard new.contains(where: { $0 <= limit }) else { return nil }
            swap(&older, &old)
            swap(&old, &new)
        }
        return old[second.count] <= limit ? old[second.count] : nil
    }
}
