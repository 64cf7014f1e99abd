import LaminaGraphics
import LaminaSystem

/// What a text layer shows.
final class Caption: Sendable {
    private let pages: [Page]
    private let animators: [LetterAnimator]
    private let grouping: AnchorGrouping
    let parts: Int

    init(_ json: JSONValue, fonts: FontBook, _ reading: Reading) throws(FileFailure) {
        let document = reading.resolved(json["d"])
        if document["x"].text?.isEmpty == false { reading.omit("expressions") }
        if json["p"]["m"].exists { reading.omit("the path that text follows") }
        animators = json["a"].items.map { LetterAnimator($0, reading) }
        grouping = AnchorGrouping(json["m"], reading)
        let overridden = (reading.overrides(of: json["d"]) + [json["d"]]).dropFirst().map { $0["k"][0]["s"] }
        var pages: [Page] = []
        var (letters, parts) = (0, 0)
        for keyframe in document["k"].items {
            let page = try Page([keyframe["s"]] + overridden, start: keyframe["t"].number ?? 0, fonts: fonts, reading)
            pages.append(page)
            letters += page.letters.count
            let outlines = page.letters.reduce(0) {
                if case .shapes(let group) = $1.look { $0 + group.parts } else { $0 + 1 }
            }
            parts = max(parts, outlines + page.letters.count * animators.count)
            try reading.check(parts: max(letters, parts), depth: 0)
        }
        if pages.count > 1 { reading.noteMoving() }
        self.pages = pages
        self.parts = parts
    }

    func layer(at frame: Double, shapes: ShapeProjector) -> Layer? {
        guard let page = pages.last(where: { $0.start <= frame }) ?? pages.first else { return nil }
        let plain = LetterAnimator.Look(fill: page.fill, stroke: page.stroke, strokeWidth: page.strokeWidth)
        var looks = Array(repeating: plain, count: page.letters.count)
        for animator in animators { animator.apply(to: &looks, of: page.letters, at: frame) }
        let shifts = trackingShifts(on: page, looks: looks, at: frame)
        let anchors = grouping.anchors(of: page.letters, at: frame)
        var children: [Layer] = []
        for (index, letter) in page.letters.enumerated() where !letter.isSpace && looks[index].opacity > 0 {
            let look = looks[index]
            let pivot = anchors[index] * page.size
            var transform = Transform(scale: look.scale, degrees: look.degrees)
            transform.origin = letter.origin * page.size + Point(shifts[index], 0) + pivot + look.offset
            children.append(
                Layer {
                    $0.children = Self.layers(of: letter, look, on: page, shapes: shapes)
                    $0.transform = transform * Transform(translation: -pivot - look.anchor)
                    $0.opacity = min(look.opacity, 1)
                })
        }
        return Layer { $0.children = children }
    }

    /// Returns how far the animators' tracking moves each letter. As in lottie-web, tracking goes before its letter.
    private func trackingShifts(on page: Page, looks: [LetterAnimator.Look], at frame: Double) -> [Double] {
        var widening: [Int: Double] = [:]
        let shifts = zip(page.letters, looks).map { letter, look in
            let startsAtLeft = widening[letter.line] == nil && page.alignment == 0
            widening[letter.line, default: 0] += startsAtLeft ? 0 : look.tracking
            return widening[letter.line] ?? 0
        }
        // A centred line gives back half of the tracking before its first letter.
        let lead = page.alignment == 0.5 ? animators.reduce(0) { $0 + $1.tracking(at: frame) } : 0
        return zip(page.letters, shifts).map { letter, shift in
            let total = widening[letter.line] ?? 0
            return shift - (total + lead.clamped(-abs(total), abs(total))) * page.alignment
        }
    }

    private static func layers(of letter: Letter, _ look: LetterAnimator.Look, on page: Page, shapes: ShapeProjector)
        -> [Layer]
    {
        let (path, scale): (Path, Double)
        switch letter.look {
        case .shapes(let group):
            (path, scale) = (shapes.path(of: group), page.size / 100)
        case .glyph(let glyph):
            (path, scale) = (glyph.outline, page.size)
            guard let picture = glyph.picture else { break }
            let emoji = Layer {
                $0.box = RoundedBox(size: glyph.bounds.size * page.size)
                $0.transform = Transform(translation: glyph.bounds.minimum * page.size)
                $0.content = .image(ImageContent(picture: picture, fit: .stretch, tint: nil))
            }
            return [emoji]
        }
        func paint(_ color: Vector) -> Paint { .color(Animated(color).color(at: 0, alpha: 1)) }
        var style = StrokeStyle()
        style.width = look.strokeWidth / scale
        style.join = .round
        let fill = look.fill.map { ShapeContent(path: path, fill: paint($0), fillRule: .nonzero, stroke: nil) }
        let stroke = look.stroke.map {
            ShapeContent(path: path, fill: nil, fillRule: .nonzero, stroke: (style, paint($0)))
        }
        return (page.strokesOverFill ? [fill, stroke] : [stroke, fill]).compactMap(\.self).map { content in
            Layer {
                $0.content = .shape(content)
                $0.transform = Transform(scale: Size(repeating: scale))
            }
        }
    }
}
