import LaminaGraphics

/// Spells tracks as SMIL animations. All of them last as long as the document, so they stay in step when they repeat.
struct SMIL {
    private let grid: SampleGrid
    private let timing: String
    private let timeDecimals: Int

    init(_ document: VectorDocument) {
        grid = document.grid
        let seconds = (grid.duration / 1000 / document.speed).text(decimals: 6)
        let repeats = document.loopCount == 0 ? "indefinite\"" : "\(document.loopCount)\" fill=\"freeze\""
        timing = "dur=\"\(seconds)s\" repeatCount=\"\(repeats)"
        timeDecimals = (0.04 / max(grid.duration, 1)).decimalsAsTolerance
    }

    static func number(_ number: Double, decimals: Int) -> String {
        number.text(decimals: decimals, hasLeadingZero: false)
    }

    static func list(_ numbers: [Double], decimals: Int) -> String {
        numbers.map { number($0, decimals: decimals) }.joined(separator: " ")
    }

    /// Sets an attribute to the track's first value, and animates it if it changes. A constant `default` is left out.
    func set(_ key: String, of element: inout MarkupElement, to track: Track, default usual: Double? = nil) {
        if let usual, track.isAlways(usual) { return }
        set(key, of: &element, to: track) { Self.list($0, decimals: track.decimals) }
    }

    func set(_ key: String, of element: inout MarkupElement, to track: Track, _ spell: ([Double]) -> String) {
        element.set(key, spell(track.first))
        if !track.isConstant { element.content += "<animate attributeName=\"\(key)\" \(keyframes(of: track, spell))/>" }
    }

    /// Sets a colour and its alpha, such as `fill` and `fill-opacity`.
    func set(_ key: String, opacity: String, of element: inout MarkupElement, to color: (rgb: Track, alpha: Track)) {
        set(key, of: &element, to: color.rgb) { Color(red: $0[0], green: $0[1], blue: $0[2]).hex }
        set(opacity, of: &element, to: color.alpha, default: 1)
    }

    func animateTransform(_ type: String, _ track: Track) -> String {
        let values = keyframes(of: track) { Self.list($0, decimals: track.decimals) }
        return "<animateTransform attributeName=\"transform\" type=\"\(type)\" \(values)/>"
    }

    /// Gives an attribute a value during some spans, and `none` at other times.
    func set(_ key: String, of element: inout MarkupElement, to value: String, during spans: Spans) {
        var keyframes = spans.hull.lowerBound > 0 || spans.isEmpty ? [Track.Keyframe(time: 0, numbers: [0])] : []
        for range in spans.ranges {
            keyframes.append(Track.Keyframe(time: grid.milliseconds(at: range.lowerBound), numbers: [1]))
            guard range.upperBound <= grid.last else { continue }
            keyframes.append(Track.Keyframe(time: grid.milliseconds(at: range.upperBound), numbers: [0]))
        }
        set(key, of: &element, to: Track(keyframes: keyframes, decimals: 0)) { $0[0] == 1 ? value : "none" }
    }

    private func keyframes(of track: Track, _ spell: ([Double]) -> String) -> String {
        let isDiscrete = track.keyframes.allSatisfy { $0.easing == .hold }
        var entries: [(time: Double, value: String, easing: Track.Easing)] = []
        for keyframe in track.keyframes {
            let value = spell(keyframe.numbers)
            if entries.isEmpty, keyframe.time > 0 { entries.append((0, value, .hold)) }
            // A jump is two values at the same time.
            if let last = entries.last, !isDiscrete, last.easing == .hold, last.value != value {
                entries.append((keyframe.time, last.value, .hold))
            }
            entries.append((keyframe.time, value, keyframe.easing))
        }
        if let last = entries.last, last.time < grid.duration, !isDiscrete {
            entries.append((grid.duration, last.value, .hold))
        }
        // Times are rounded down, so that a jump has happened at its instant.
        let unit = 1 / Double(1.0.scaled(decimals: timeDecimals))
        let times = entries.map { entry in
            let fraction = entry.time / grid.duration
            return Self.number(fraction < 1 ? max(fraction - 0.499 * unit, 0) : 1, decimals: timeDecimals)
        }
        let text =
            "\(timing) keyTimes=\"\(times.joined(separator: ";"))\" values=\"\(entries.map { $0.value }.joined(separator: ";"))\""
        if isDiscrete { return "calcMode=\"discrete\" " + text }
        guard entries.contains(where: { $0.easing != .hold && $0.easing != .linear }) else { return text }
        let splines = entries.dropLast().map { entry in
            guard case .bezier(let first, let second) = entry.easing else { return "0 0 1 1" }
            return Self.list([first.x, first.y, second.x, second.y], decimals: 6)
        }
        return "calcMode=\"spline\" \(text) keySplines=\"\(splines.joined(separator: ";"))\""
    }
}
