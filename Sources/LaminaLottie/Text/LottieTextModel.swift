import LaminaGraphics

/// The content of a Lottie text layer: its keyframed text documents and its text animators.
final class LottieTextModel: Sendable {
    private let documents: [LottieTextDocument]
    private let animators: [LottieTextAnimator]
    private let grouping: AnchorGrouping
    let complexity: Int

    init(_ json: LottieValue, fonts: LottieFontRegistry, _ context: LottieParseContext) throws(FileFailure) {
        let source = context.resolved(json["d"])
        if source["x"].text?.isEmpty == false { context.noteUnsupported("expressions") }
        if json["p"]["m"].exists { context.noteUnsupported("the path that text follows") }
        animators = json["a"].items.map { LottieTextAnimator($0, context) }
        grouping = AnchorGrouping(json["m"], context)
        let overridden = (context.overrides(of: json["d"]) + [json["d"]]).dropFirst().map { $0["k"][0]["s"] }
        var documents: [LottieTextDocument] = []
        var (letters, complexity) = (0, 0)
        for keyframe in source["k"].items {
            let document = try LottieTextDocument(
                [keyframe["s"]] + overridden, start: keyframe["t"].number ?? 0, fonts: fonts, context)
            documents.append(document)
            letters += document.letters.count
            let outlines = document.letters.reduce(0) {
                if case .shapes(let group) = $1.source { $0 + group.complexity } else { $0 + 1 }
            }
            complexity = max(complexity, outlines + document.letters.count * animators.count)
            try context.checkLimits(complexity: max(letters, complexity), depth: 0)
        }
        if documents.count > 1 { context.noteAnimated() }
        self.documents = documents
        self.complexity = complexity
    }

    func layer(at frame: Double, shapes: LottieShapeRenderer) -> Layer? {
        guard let document = documents.last(where: { $0.start <= frame }) ?? documents.first else { return nil }
        let baseStyle = LottieTextAnimator.LetterStyle(
            fill: document.fill, stroke: document.stroke, strokeWidth: document.strokeWidth)
        var styles = Array(repeating: baseStyle, count: document.letters.count)
        for animator in animators { animator.apply(to: &styles, of: document.letters, at: frame) }
        let shifts = trackingShifts(on: document, styles: styles, at: frame)
        let anchors = grouping.anchors(of: document.letters, at: frame)
        var children: [Layer] = []
        for (index, letter) in document.letters.enumerated() where !letter.isSpace && styles[index].opacity > 0 {
            let letterStyle = styles[index]
            let pivot = anchors[index] * document.size
            var transform = Transform(scale: letterStyle.scale, degrees: letterStyle.degrees)
            transform.origin = letter.origin * document.size + Point(shifts[index], 0) + pivot + letterStyle.offset
            children.append(
                Layer {
                    $0.id = LayerID.root.copy(at: index)
                    $0.children = Self.layers(of: letter, letterStyle, on: document, shapes: shapes)
                    $0.transform = transform * Transform(translation: -pivot - letterStyle.anchor)
                    $0.opacity = min(letterStyle.opacity, 1)
                })
        }
        return Layer { $0.children = children }
    }

    /// Returns how far the animators' tracking moves each letter. As in lottie-web, tracking goes before its letter.
    private func trackingShifts(
        on document: LottieTextDocument, styles: [LottieTextAnimator.LetterStyle], at frame: Double
    ) -> [Double] {
        var trackingByLine: [Int: Double] = [:]
        let shifts = zip(document.letters, styles).map { letter, letterStyle in
            let startsAtLeft = trackingByLine[letter.line] == nil && document.alignment == 0
            trackingByLine[letter.line, default: 0] += startsAtLeft ? 0 : letterStyle.tracking
            return trackingByLine[letter.line] ?? 0
        }
        // A centred line also shifts back by half of the tracking that precedes its first letter.
        let leadingTracking = document.alignment == 0.5 ? animators.reduce(0) { $0 + $1.tracking(at: frame) } : 0
        return zip(document.letters, shifts).map { letter, shift in
            let total = trackingByLine[letter.line] ?? 0
            return shift - (total + leadingTracking.clamped(-abs(total), abs(total))) * document.alignment
        }
    }

    private static func layers(
        of letter: Letter, _ letterStyle: LottieTextAnimator.LetterStyle, on document: LottieTextDocument,
        shapes: LottieShapeRenderer
    )
        -> [Layer]
    {
        let (path, scale): (Path, Double)
        switch letter.source {
        case .shapes(let group):
            (path, scale) = (shapes.path(of: group), document.size / 100)
        case .glyph(let glyph):
            (path, scale) = (glyph.outline, document.size)
            guard let picture = glyph.picture else { break }
            let emoji = Layer {
                $0.box = RoundedBox(size: glyph.bounds.size * document.size)
                $0.transform = Transform(translation: glyph.bounds.minimum * document.size)
                $0.content = .image(ImageContent(picture: picture, fit: .stretch, tint: nil))
            }
            return [emoji]
        }
        func paint(_ color: Vector) -> Paint { .color(Animated(color).color(at: 0, alpha: 1)) }
        var style = StrokeStyle()
        style.width = letterStyle.strokeWidth / scale
        style.join = .round
        let fill = letterStyle.fill.map { ShapeContent(path: path, fill: paint($0), fillRule: .nonzero, stroke: nil) }
        let stroke = letterStyle.stroke.map {
            ShapeContent(path: path, fill: nil, fillRule: .nonzero, stroke: (style, paint($0)))
        }
        return (document.strokesOverFill ? [fill, stroke] : [stroke, fill]).compactMap { $0 }.map { content in
            Layer {
                $0.content = .shape(content)
                $0.transform = Transform(scale: Size(repeating: scale))
            }
        }
    }
}
