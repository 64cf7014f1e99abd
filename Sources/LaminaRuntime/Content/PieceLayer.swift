import LaminaGraphics
import LaminaScene

/// One letter or word of the text around it, with the very glyphs that it has there.
struct PieceLayer: LayerContent {
    /// What a piece showed last, which it goes on showing while it exits.
    struct State: Sendable {
        fileprivate let content: TextContent
        fileprivate let range: (own: Range<Int>, whole: Range<Int>)
    }

    struct Cache {
        fileprivate var keys: [String] = []
        fileprivate var text: String?
        /// The bytes of each piece, and those that go with it up to the next.
        fileprivate var ranges: [(own: Range<Int>, whole: Range<Int>)] = []
        fileprivate var shaped: ShapedText?
        fileprivate var parts: [Int: ShapedText] = [:]
    }

    let node: Node

    private var whole: Node { node.parent ?? node }
    var drawn: Content? { nil }
    func naturalSize(_ axis: Axis) -> Double? { nil }

    /// Spaces are no pieces.
    var ranges: [(own: Range<Int>, whole: Range<Int>)] {
        let text = whole.shown(.text).text(isDark: false)
        guard whole.extraCaches.pieces.text != text else { return whole.extraCaches.pieces.ranges }
        var own: [Range<Int>] = []
        var offset = 0
        for character in text.prefix(Limits.textLength) {
            let end = offset + character.utf8.count
            let goesOn = whole.template.pieces == .word && own.last?.upperBound == offset
            if !character.isWhitespace { own.append((goesOn ? own.removeLast().lowerBound : offset)..<end) }
            offset = end
        }
        if own.count > Limits.pieces {
            let message = "this text has over \(Limits.pieces.grouped) pieces"
            node.fail(Diagnostic(message, at: whole.location(of: .text), mend: "Move 'words', or shorten it."))
            return []
        }
        let starts = [0] + own.dropFirst().map(\.lowerBound) + [Int.max]
        whole.extraCaches.pieces = Cache(text: text, ranges: own.enumerated().map { ($1, starts[$0]..<starts[$0 + 1]) })
        return whole.extraCaches.pieces.ranges
    }

    private var range: (own: Range<Int>, whole: Range<Int>)? {
        let ranges = ranges
        return node.state.index < ranges.count ? ranges[node.state.index] : nil
    }

    /// Tells a piece from the others through changes of the text. A piece that has a motion may slide to another
    /// position, and any other gives way to a new one there.
    var key: String {
        let ranges = ranges
        let caches = whole.extraCaches
        if caches.pieces.keys.count != ranges.count {
            let bytes = Array((caches.pieces.text ?? "").utf8)
            let slides = node.template.bindings[LayerTemplate.place(ofPosition: .horizontal)].motion != nil
            var occurrences: [ArraySlice<UInt8>: Int] = [:]
            caches.pieces.keys = ranges.enumerated().map { index, range in
                occurrences[bytes[range.own], default: 0] += 1
                let number = slides ? occurrences[bytes[range.own]] ?? 0 : index
                return "\(number) \(String(decoding: bytes[range.own], as: UTF8.self))"
            }
        }
        return node.state.index < ranges.count ? caches.pieces.keys[node.state.index] : ""
    }

    /// Notes what it shows, in case the next event takes it out of the text.
    func watch() {
        guard !node.presence.isRemoved, node.template.hasAnimation(.exit) else { return }
        node.state.piece = node.moment.unnoticed { shown }
    }

    private var shown: State? {
        if node.presence.isRemoved { return node.state.piece }
        guard let range, let content = TextLayer(node: whole).content else { return nil }
        return State(content: content, range: range)
    }

    /// In the text layer's points.
    var box: Rect {
        guard let shown else { return Rect(size: .zero) }
        let (content, range) = (shown.content, shown.range)
        let boxes = content.shaped.boxes(ofBytes: range.own)
        return boxes.isEmpty ? Rect(size: .zero) : content.placement.apply(to: boxes.reduce(.nothing) { $0.union($1) })
    }

    /// It is drawn in a layer as large as the whole text's, so that a gradient runs on from piece to piece.
    var layers: [Layer] {
        guard let shown else { return [] }
        var content = shown.content
        let caches = (node.presence.isRemoved ? node : whole).extraCaches
        if caches.pieces.shaped !== content.shaped {
            (caches.pieces.shaped, caches.pieces.parts) = (content.shaped, [:])
        }
        content.shaped = caches.pieces.parts[node.state.index] ?? content.shaped.part(ofBytes: shown.range.whole)
        caches.pieces.parts[node.state.index] = content.shaped
        if node.template.declared.contains(.color) || (node.presence.isRemoved && whole.state.spans.isEmpty) {
            content.paints = content.paints.map { _ in node.style.textPaint }
        }
        let layer = Layer(showing: .text(content), size: whole.size)
        layer.transform = Transform(translation: -box.minimum)
        layer.commit()
        return [layer]
    }
}
