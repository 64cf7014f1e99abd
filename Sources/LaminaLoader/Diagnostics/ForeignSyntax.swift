import LaminaGraphics
import LaminaModel

/// Recognises what people write out of habit from CSS, React or SwiftUI, and offers Lamina's spelling as a fix-it.
enum ForeignSyntax {
    private static let triggers: [String: Trigger] = [
        "click": .tap, "doubleclick": .doubleTap, "tapgesture": .tap, "longpressgesture": .longPress,
        "mouseenter": .hover, "mouseleave": .unhover,
    ]
    private static let repeatKeys: [String] = ["repeat", "repeatCount", "iterations", "loop"]
    private static let endlessWords: [String] = ["infinite", "infinity", "forever", "true"]
    private static let controlKeys: [String] = ["ctrl", "control", "cmd", "command", "meta", "super", "mod", "⌘"]

    // MARK: Handlers

    /// Adds the fix-it for a key such as `onTap` to its error.
    static func addHandlerFixIt(_ entry: YAMLNode.Entry, in error: inout Diagnostic) {
        let word = entry.key.lowercased().filter { $0 != "-" && $0 != "_" }
        guard word.hasPrefix("on"), case let name = String(word.dropFirst(2)),
            let trigger = triggers[name] ?? Trigger.allCases.first(where: { $0.rawValue.lowercased() == name })
        else { return }
        error.hint = "Handlers go under 'on', as in on: {\(trigger.rawValue): …}."
        error.attachedFix = handlerFix(forKeyAt: entry.location, trigger.rawValue)
    }

    /// Nests a key and its value under `on`. A layer that already has that key gets no fix-it.
    private static func handlerFix(forKeyAt location: Location, _ trigger: String) -> FixIt? {
        let tree = SyntaxTree(of: location.file)
        defer { withExtendedLifetime(tree) {} }
        guard let value = tree.value(ofKeyAt: location), let key = value.key, let layer = value.parent, !layer.isJSON,
            layer["on"] == nil
        else { return nil }
        let bytes = key.start.offset..<value.end.offset
        let rest = String(decoding: location.file.bytes[key.end.offset..<bytes.upperBound], as: UTF8.self)
        var text = "on: {\(trigger)\(rest)}"
        if !layer.isFlow, !value.isFlow {
            let lineBreak = location.file.bytes.contains(UInt8(ascii: "\r")) ? "\r\n" : "\n"
            let indent = String(repeating: " ", count: location.column + 1)
            text = "on:" + lineBreak + indent + trigger + rest.replacing(lineBreak, by: lineBreak + "  ")
        }
        return FixIt(title: "Write it under 'on'", file: location.file, bytes: bytes, text: text)
    }

    // MARK: Animations

    /// Throws for `repeat: infinite` and its like in an animation.
    static func rejectRepeatCount(in animation: YAMLNode) throws(Diagnostic) {
        for entry in animation.entries ?? [] where repeatKeys.contains(entry.key) {
            guard let text = entry.value.text, let end = entry.value.end else { continue }
            let isEndless = endlessWords.contains(text.lowercased())
            guard entry.key != "loop" || (isEndless && text != "forever" && text != "true") else { continue }
            let replacement = "loop: " + (isEndless ? "forever" : text)
            let message =
                entry.key == "loop" ? "a loop is a count or 'forever'" : "unknown key '\(entry.key)' in an animation"
            var error = Diagnostic(message, at: entry.location, hint: "Write '\(replacement)'.")
            if isEndless || Double(text) != nil { error.attach(replacement, over: entry.location.offset..<end.offset) }
            throw error
        }
    }

    /// Throws if a curve is written as CSS's function, here or in a token.
    static func rejectCubicBezier(_ curve: YAMLNode) throws(Diagnostic) {
        var (text, location) = (curve.text, curve.location)
        if case .computed(let value) = curve.content { (text, location) = (value.constantText, value.location) }
        if let text, let error = cubicBezierError(in: text, at: location) { throw error }
    }

    /// Returns the error for a scalar that begins with `cubic-bezier(`. YAML may have cut it at the first comma.
    static func cubicBezierError(in text: String, at location: Location) -> Diagnostic? {
        guard text.lowercased().filter({ $0 != "-" }).hasPrefix("cubicbezier(") else { return nil }
        var error = Diagnostic("a curve is a list of four numbers", at: location, hint: "Write it as [x1, y1, x2, y2].")
        let line = location.file.bytes(ofLine: location.line)
        let rest = line[location.offset.clamped(line.startIndex, line.endIndex)...]
        guard let open = rest.firstIndex(of: UInt8(ascii: "(")),
            let close = rest[open...].firstIndex(of: UInt8(ascii: ")"))
        else { return error }
        let numbers = String(decoding: rest[(open + 1)..<close], as: UTF8.self).split(separator: ",").map(\.trimmed)
        guard numbers.count == 4, numbers.allSatisfy({ Double($0) != nil }) else { return error }
        let list = "[\(numbers.joined(separator: ", "))]"
        let isQuoted = rest.first.map("\"'".utf8.contains) == true && rest[(close + 1)...].first == rest.first
        error.hint = "Write '\(list)'."
        error.attach(list, over: rest.startIndex..<close + (isQuoted ? 2 : 1))
        return error
    }

    // MARK: Keys

    /// Adds the fix-it for a key name such as `cmd+k` to its error.
    static func addModifierFixIt(of node: YAMLNode, in error: inout Diagnostic) {
        guard let written = node.text else { return }
        let parts = written.lowercased().split { $0 == "+" || $0 == "-" }.map { String($0.trimmed) }
        let modifiers = parts.dropLast()
        guard let key = parts.last, key.count == 1 || KeyName.words.contains(key), !modifiers.isEmpty,
            modifiers.allSatisfy({ $0 == "shift" || controlKeys.contains($0) })
        else { return }
        let control = modifiers.contains(where: controlKeys.contains) ? "ctrl+" : ""
        let replacement = control + (modifiers.contains("shift") ? "shift+" : "") + key
        error.hint = "Write '\(replacement)'."
        let line = node.location.file.bytes(ofLine: node.location.line)
        let rest = line[node.location.offset.clamped(line.startIndex, line.endIndex)...]
        if let bytes = rest.firstRange(of: written.utf8) { error.attach(replacement, over: bytes) }
    }
}

extension Diagnostic {
    fileprivate mutating func attach(_ text: String, over bytes: Range<Int>) {
        guard !location.file.isJSON else { return }
        attachedFix = FixIt(title: "Write '\(text)'", file: location.file, bytes: bytes, text: text)
    }
}
