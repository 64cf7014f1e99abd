import LaminaGraphics
import LaminaModel

/// Provides one letter or word of the parent's text as a layer of its own, using the glyphs shaped for the whole text.
final class TextUnitProvider: ContentProvider {
    /// The last content that the unit showed, which it keeps showing while it exits.
    struct State: Sendable {
        fileprivate let content: TextContent
        fileprivate let range: (own: Range<Int>, whole: Range<Int>)
        /// The width of the text layer in which `content` was placed.
        fileprivate let textWidth: Double
    }

    struct Cache {
        fileprivate var keys: [String] = []
        fileprivate var text: String?
        /// The UTF-8 range of each unit: `own` covers its characters, and `whole` also the whitespace up to the next
        /// unit.
        fileprivate var ranges: [(own: Range<Int>, whole: Range<Int>)] = []
        fileprivate var shaped: ShapedText?
        fileprivate var shapedUnits: [Int: ShapedText] = [:]
    }

    let node: Node

    init(node: Node) { self.node = node }

    private var textNode: Node { node.parent ?? node }
    var drawn: Content? { nil }
    func naturalSize(_ axis: Axis) -> Double? { nil }

    /// The UTF-8 ranges of all units of the parent's text. Whitespace forms no unit.
    var ranges: [(own: Range<Int>, whole: Range<Int>)] {
        let text = textNode.presentedValue(.text).text(isDark: false)
        guard textNode.extraCaches.textUnits.text != text else { return textNode.extraCaches.textUnits.ranges }
        var own: [Range<Int>] = []
        var offset = 0
        for character in text.prefix(Limits.textLength) {
            let end = offset + character.utf8.count
            let continuesWord = textNode.template.textUnit == .word && own.last?.upperBound == offset
            if !character.isWhitespace { own.append((continuesWord ? own.removeLast().lowerBound : offset)..<end) }
            offset = end
        }
        if own.count > Limits.textUnits {
            let message = "this text has over \(Limits.textUnits.grouped) pieces"
            node.fail(Diagnostic(message, at: textNode.location(of: .text), hint: "Move 'words', or shorten it."))
            return []
        }
        let starts = [0] + own.dropFirst().map { $0.lowerBound } + [Int.max]
        textNode.extraCaches.textUnits = Cache(
            text: text, ranges: own.enumerated().map { ($1, starts[$0]..<starts[$0 + 1]) })
        return textNode.extraCaches.textUnits.ranges
    }

    private var range: (own: Range<Int>, whole: Range<Int>)? {
        let ranges = ranges
        return node.index < ranges.count ? ranges[node.index] : nil
    }

    /// The key that identifies the unit across changes of the text. A unit that has a `motion` can slide to another
    /// position; any other is replaced by a new unit there.
    var key: String {
        let ranges = ranges
        let caches = textNode.extraCaches
        if caches.textUnits.keys.count != ranges.count {
            let bytes = Array((caches.textUnits.text ?? "").utf8)
            let slides = node.template.bindings[LayerTemplate.bindingIndex(ofPosition: .horizontal)].motion != nil
            var occurrences: [ArraySlice<UInt8>: Int] = [:]
            caches.textUnits.keys = ranges.enumerated().map { index, range in
                occurrences[bytes[range.own], default: 0] += 1
                let number = slides ? occurrences[bytes[range.own]] ?? 0 : index
                return "\(number) \(String(decoding: bytes[range.own], as: UTF8.self))"
            }
        }
        return node.index < ranges.count ? caches.textUnits.keys[node.index] : ""
    }

    /// Saves the current content, in case the next event removes the unit from the text.
    func saveForExit() {
        guard !node.presence.isRemoved, node.template.hasAnimation(.exit) else { return }
        node[.textUnit] = node.evaluation.untracked { currentState }
    }

    private var currentState: State? {
        if node.presence.isRemoved { return node[.textUnit] }
        guard let range, let content = TextProvider(node: textNode).content else { return nil }
        return State(content: content, range: range, textWidth: textNode.size(.horizontal))
    }

    /// The unit's frame. Under `rtl` it counts from the right, as any layer's does, because the text's left edge moves
    /// whenever its width changes.
    var frame: Rect {
        guard let currentState else { return Rect(size: .zero) }
        let bounds = Self.bounds(of: currentState)
        guard textNode.archetype.mirroring.isRightToLeft else { return bounds }
        return Rect(origin: Point(currentState.textWidth - bounds.maximum.x, bounds.minimum.y), size: bounds.size)
    }

    /// Returns the bounds of a unit's glyphs in the text layer's coordinates.
    private static func bounds(of state: State) -> Rect {
        let boxes = state.content.shaped.boxes(ofBytes: state.range.own)
        guard !boxes.isEmpty else { return Rect(size: .zero) }
        return state.content.placement.apply(to: boxes.reduce(.nothing) { $0.union($1) })
    }

    /// The unit's glyphs in a layer as large as the whole text's, so that a gradient is continuous across units.
    var layers: [Layer] {
        guard let currentState else { return [] }
        var content = currentState.content
        let caches = (node.presence.isRemoved ? node : textNode).extraCaches
        if caches.textUnits.shaped !== content.shaped {
            (caches.textUnits.shaped, caches.textUnits.shapedUnits) = (content.shaped, [:])
        }
        content.shaped =
            caches.textUnits.shapedUnits[node.index] ?? content.shaped.part(ofBytes: currentState.range.whole)
        caches.textUnits.shapedUnits[node.index] = content.shaped
        if node.template.declared.contains(.color) || (node.presence.isRemoved && textNode.spans.isEmpty) {
            content.paints = content.paints.map { _ in node.style.textPaint }
        }
        let layer = Layer(id: node.layer.id.part("text"), showing: .text(content), size: textNode.size)
        layer.transform = Transform(translation: -Self.bounds(of: currentState).minimum)
        layer.commit()
        return [layer]
    }
}

extension StateKey<TextUnitProvider.State> {
    static let textUnit: Self = Self()
}
