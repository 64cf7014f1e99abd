import LaminaArchive
import LaminaGraphics

/// Shapes with Pango all that a page needs of its fonts.
struct FontPreparer {
    private static let ascii: [Character] = characters(0x20...0x7E)
    /// The letters of Latin-1 and Latin Extended-A, and those that Romanian adds.
    private static let accented: [Character] = characters(0xC0...0x17F, 0x218...0x21B)
    private static let signs: [Character] = characters(0xA0...0xAC, 0xAE...0xBF) + "–—‘’‚“”„•…‹›€™−"
    private static let numeric: [Character] = Array("0123456789.,:-+%/ ")
    /// How far the page may put a glyph from where Pango does, in points, before it is given Pango's own layout.
    private static let tolerance: Double = 0.005
    /// The most faces that the fonts of animations add.
    private static let maxFaces: Int = 200

    let media: any MediaLibrary

    private static func characters(_ ranges: ClosedRange<UInt32>...) -> [Character] {
        ranges.joined().compactMap(Unicode.Scalar.init).map(Character.init)
    }

    func fonts(for uses: [Font: MediaNeeds.FontUse], requests: Set<TextRequest>) -> PreparedFonts {
        var usesByFace: [Font: MediaNeeds.FontUse] = [:]
        for (font, use) in uses { usesByFace[face(of: font), default: MediaNeeds.FontUse()].formUnion(use) }
        let requests = requests.map { (order: $0.sortKey, request: $0) }.sorted { $0.order < $1.order }.map(\.request)
        for span in requests.flatMap(\.spans) {
            let face = face(of: span.font)
            guard usesByFace[face] != nil || usesByFace.count < Self.maxFaces else { continue }
            usesByFace[face, default: MediaNeeds.FontUse()].texts.insert(span.text)
        }
        var fonts = PreparedFonts()
        fonts.faces = usesByFace.sorted { $0.key.sortKey < $1.key.sortKey }.map(prepare)
        let plain = fonts
        for request in requests {
            let (expected, width) = (media.shape(request), request.width ?? .infinity)
            if Self.agree(plain.shape(request) { text, _ in Self.blank(text) }, expected) { continue }
            fonts.add(PreparedFonts.Layout(widths: width...width, text: expected), for: request)
        }
        return fonts
    }

    /// Returns a font without the settings that the page applies by itself, and with those rounded that may animate.
    private func face(of font: Font) -> Font {
        let axes = media.axes(ofFamily: font.family)
        var face = font
        face.size = axes.contains("opsz") ? max(font.size.rounded(), 1) : 64
        let step = axes.isEmpty ? 100 : 25
        face.weight = (font.weight + step / 2) / step * step
        (face.lineHeight, face.letterSpacing, face.isUnderlined, face.isStruckThrough) = (0, 0, false, false)
        return face
    }

    private func prepare(_ font: Font, for use: MediaNeeds.FontUse) -> PreparedFace {
        let shaper = LineShaper(font: font, media: media)
        var face = PreparedFace(font: font, extent: shaper.extent)
        let texts = use.texts.sorted()
        let own = Set(texts.joined()).union(use.isOpen ? Self.ascii + Self.accented + Self.signs : [" ", "…"])
        let characters = own.filter { !$0.isShapedInContext && !$0.isNewline && $0 != "\0" }.sorted().map(String.init)
        for (text, clusters) in zip(characters, shaper.clusters(ofEach: characters)) {
            face.clusters[Array(text.utf8)] = clusters
        }
        for lineBreak in own.filter(\.isNewline) + ["\n"] {
            face.clusters[Array(lineBreak.utf8)] = [Self.blank(String(lineBreak)[...])]
        }
        let pairs = Self.pairs(in: texts, for: use).filter {
            $0.allSatisfy { face.clusters[Array($0.utf8)]?.count == 1 }
        }
        // Pango sets a line's leading space in the next character's font. A letter in front keeps it in this font.
        let lines = pairs.map { $0.first == " " ? "n" + $0 : $0 }
        for (line, clusters) in zip(lines, shaper.clusters(ofEach: lines)) where clusters.count == line.count {
            add(String(line.suffix(2)), shapedAs: Array(clusters.suffix(2)), to: &face)
        }
        let words = Set(texts.flatMap(PreparedFace.words)).filter { $0.first?.isWhitespace == false }.sorted().map(
            String.init)
        for (word, clusters) in zip(words, shaper.clusters(ofEach: words)) {
            let assembled = face.shape(word, draw: Self.blank).map(\.cluster)
            if !assembled.elementsEqual(clusters, by: Self.agree) { face.clusters[Array(word.utf8)] = clusters }
        }
        let foreign = words.filter { $0.unicodeScalars.contains { $0.value >= 0x370 } }
        let space = face.clusters[Array(" ".utf8)]?.first?.advance ?? 0
        for (word, clusters) in zip(foreign, shaper.clusters(ofEach: foreign.map { $0 + " " })) {
            if let advance = clusters.last?.advance, abs(advance - space) > 1e-6 { face.spacesAfter[word] = advance }
        }
        return face
    }

    /// Returns the pairs of characters that may come to stand side by side, and that have one scalar each.
    private static func pairs(in texts: [String], for use: MediaNeeds.FontUse) -> [String] {
        var pairs = Set(texts.flatMap { zip($0, $0.dropFirst()).map { String([$0, $1]) } })
        func combine(_ some: some Collection<Character>, _ others: [Character]) {
            for first in some {
                for second in others { pairs.formUnion([String([first, second]), String([second, first])]) }
            }
        }
        let ends = Set(texts.flatMap { [$0.first, $0.last].compactMap(\.self) }).sorted().prefix(100)
        combine(ends, use.isOpen ? numeric + ends : [" ", "…"])
        if use.isOpen { combine(numeric, numeric) }
        if use.hasUnknownText {
            combine(ascii + "‘’“”", ascii)
            combine(accented, ascii.filter(\.isLetter))
        }
        return pairs.filter {
            $0.unicodeScalars.count == 2 && $0.count == 2 && !$0.contains { $0.isNewline || $0 == "\t" }
        }.sorted()
    }

    private func add(_ text: String, shapedAs clusters: [PreparedCluster], to face: inout PreparedFace) {
        let scalars = Array(text.unicodeScalars)
        let alone = scalars.compactMap { face.clusters[Array($0.utf8)]?.first }
        var pair = PreparedFace.Pair()
        if Self.haveSameGlyphs(clusters[0], alone[0]) {
            pair.kerning = clusters[0].advance - alone[0].advance
        } else {
            pair.first = clusters[0]
        }
        if !Self.agree(clusters[1], alone[1]) { pair.second = clusters[1] }
        guard abs(pair.kerning) > 1e-6 || pair.first != nil || pair.second != nil else { return }
        face.pairs[PreparedFace.key(ofPair: scalars[0], scalars[1])] = pair
    }

    private static func blank(_ text: Substring) -> PreparedCluster {
        PreparedCluster(glyphs: [], advance: 0, byteCount: text.utf8.count, isRightToLeft: false)
    }

    // MARK: Comparing

    private static func haveSameGlyphs(_ left: PreparedCluster, _ right: PreparedCluster) -> Bool {
        left.glyphs.elementsEqual(right.glyphs) { $0.glyph.isLike($1.glyph) && ($0.origin - $1.origin).length < 1e-6 }
    }

    private static func agree(_ left: PreparedCluster, _ right: PreparedCluster) -> Bool {
        haveSameGlyphs(left, right) && abs(left.advance - right.advance) < 1e-6 && left.byteCount == right.byteCount
            && left.isRightToLeft == right.isRightToLeft
    }

    private static func agree(_ left: ShapedText, _ right: ShapedText) -> Bool {
        let hasSameGlyphs = left.runs.flatMap(\.glyphs).elementsEqual(right.runs.flatMap(\.glyphs)) {
            $0.glyph.isLike($1.glyph) && ($0.origin - $1.origin).length < tolerance
        }
        let hasSameClusters = left.lines.flatMap(\.clusters).elementsEqual(right.lines.flatMap(\.clusters)) {
            $0.bytes == $1.bytes && abs($0.right - $1.right) < tolerance
        }
        return hasSameGlyphs && hasSameClusters && (left.size - right.size).length < tolerance
            && left.isRightToLeft == right.isRightToLeft
    }
}

extension Glyph {
    fileprivate func isLike(_ other: Glyph) -> Bool {
        self === other || (picture == nil && other.picture == nil && outline.contentHash == other.outline.contentHash)
    }
}

// An export puts fonts and texts in this order, so that the same scene always gives the same file.
extension Font {
    fileprivate var sortKey: String {
        "\(family) \(weight) \(isItalic) \(hasTabularFigures) \(axes) \(language) \(size) \(lineHeight) \(letterSpacing) \(isUnderlined) \(isStruckThrough)"
    }
}

extension TextRequest {
    fileprivate var sortKey: String {
        spans.map { $0.font.sortKey + $0.text }.joined() + " \(width ?? -1) \(alignment.rawValue) \(lineLimit)"
    }
}
