import LaminaGraphics

/// Characters that were shaped as a unit: most often one letter with one glyph. Lengths are in ems.
package struct PreparedCluster {
    package var glyphs: [(glyph: Glyph, origin: Point)]
    package var advance: Double
    package var byteCount: Int
    package let isRightToLeft: Bool

    package init(glyphs: [(glyph: Glyph, origin: Point)], advance: Double, byteCount: Int, isRightToLeft: Bool) {
        self.glyphs = glyphs
        self.advance = advance
        self.byteCount = byteCount
        self.isRightToLeft = isRightToLeft
    }
}

/// What a page carries of one font, with which it shapes text that was not known at export. Lengths are in ems.
package struct PreparedFace {
    /// How two neighbouring characters differ from each by itself.
    package struct Pair {
        /// The change to the first one's advance.
        package var kerning: Double = 0
        /// The forms that the two take beside each other, such as a raised colon after a digit.
        package var first: PreparedCluster?
        package var second: PreparedCluster?

        package init() {}
    }

    package let font: Font
    /// How far a line reaches above and below its baseline.
    package let extent: (above: Double, below: Double)
    /// The clusters of each character, and of each word that its characters and pairs would shape wrongly, by UTF-8.
    package var clusters: [[UInt8]: [PreparedCluster]] = [:]
    package var pairs: [Int64: Pair] = [:]
    /// The advance of a space after each word that is set in a fallback font, as that font then supplies the space too.
    package var spacesAfter: [String: Double] = [:]

    package init(font: Font, extent: (above: Double, below: Double)) {
        self.font = font
        self.extent = extent
    }

    package static func key(ofPair first: Unicode.Scalar, _ second: Unicode.Scalar) -> Int64 {
        Int64(first.value) << 21 | Int64(second.value)
    }

    /// Returns how badly this face would stand in for a font. Each term outweighs all that follow it.
    func distance(to other: Font) -> Double {
        var distance = font.family == other.family ? 0.0 : 1e9
        distance += font.isItalic == other.isItalic ? 0 : 1e8
        distance += font.axes == other.axes && font.language == other.language ? 0 : 1e7
        distance += Double(abs(font.weight - other.weight)) * 1e3
        distance += font.hasTabularFigures == other.hasTabularFigures ? 0 : 500
        return distance + min(abs(font.size - other.size), 400)
    }
}

extension ArchiveWriter {
    /// Writes a length in the unit in which text is shaped: 1,024ths of a pixel, at 64 pixels to the em.
    fileprivate func write(ems: Double) { write(Int64((ems * 65_536).rounded())) }
}

extension ArchiveReader {
    fileprivate func readEms() -> Double { Double(readInteger()) / 65_536 }
}

extension PreparedCluster: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(each: glyphs) { glyph, origin in
            archive.write(glyph)
            archive.write(ems: origin.x)
            archive.write(ems: origin.y)
        }
        archive.write(ems: advance)
        archive.write(byteCount, isRightToLeft)
    }

    package static func read(from archive: ArchiveReader) -> PreparedCluster {
        PreparedCluster(
            glyphs: archive.readEach { (glyph: archive.read(), origin: Point(archive.readEms(), archive.readEms())) },
            advance: archive.readEms(), byteCount: archive.read(), isRightToLeft: archive.read())
    }
}

extension PreparedFace: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(font, extent.above, extent.below, spacesAfter)
        archive.write(each: clusters.sorted { $0.key.lexicographicallyPrecedes($1.key) }) { text, clusters in
            archive.write(bytes: text)
            archive.write(clusters)
        }
        var lastKey: Int64 = 0
        archive.write(each: pairs.sorted { $0.key < $1.key }) { key, pair in
            archive.write(key - lastKey, pair.first, pair.second)
            archive.write(ems: pair.kerning)
            lastKey = key
        }
    }

    package static func read(from archive: ArchiveReader) -> PreparedFace {
        var face = PreparedFace(font: archive.read(), extent: (above: archive.read(), below: archive.read()))
        face.spacesAfter = archive.read()
        for _ in 0..<Int.read(from: archive) {
            let text = archive.readBytes()
            face.clusters[text] = [PreparedCluster].read(from: archive)
        }
        var key: Int64 = 0
        for _ in 0..<Int.read(from: archive) {
            key += archive.readInteger()
            var pair = Pair()
            pair.first = archive.read()
            pair.second = archive.read()
            pair.kerning = archive.readEms()
            face.pairs[key] = pair
        }
        return face
    }
}
