import LaminaGraphics

extension TextRequest.Alignment: Archivable {}

extension Font: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(family, size, weight, isItalic)
        archive.write(lineHeight, letterSpacing, hasTabularFigures, isUnderlined)
        archive.write(isStruckThrough, language, axes)
    }

    package static func read(from archive: ArchiveReader) -> Font {
        var font = Font()
        font.family = archive.read()
        font.size = archive.read()
        font.weight = archive.read()
        font.isItalic = archive.read()
        font.lineHeight = archive.read()
        font.letterSpacing = archive.read()
        font.hasTabularFigures = archive.read()
        font.isUnderlined = archive.read()
        font.isStruckThrough = archive.read()
        font.language = archive.read()
        font.axes = archive.read()
        return font
    }
}

extension TextRequest: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(spans, width, alignment, lineLimit)
    }

    package static func read(from archive: ArchiveReader) -> TextRequest {
        TextRequest(spans: archive.read(), width: archive.read(), alignment: archive.read(), lineLimit: archive.read())
    }
}

extension TextRequest.Span: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(text, font) }

    package static func read(from archive: ArchiveReader) -> TextRequest.Span {
        TextRequest.Span(text: archive.read(), font: archive.read())
    }
}

extension ShapedText: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(shared: self) {
            archive.write(runs, size, isRightToLeft, lines)
        }
    }

    package static func read(from archive: ArchiveReader) -> ShapedText {
        archive.readShared {
            ShapedText(runs: archive.read(), size: archive.read(), isRightToLeft: archive.read(), lines: archive.read())
        }
    }
}

extension GlyphRun: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(span, fontSize)
        archive.write(each: glyphs) { archive.write($0.glyph, $0.origin) }
        archive.write(rules, clusters)
    }

    package static func read(from archive: ArchiveReader) -> GlyphRun {
        var run = GlyphRun(
            span: archive.read(), fontSize: archive.read(),
            glyphs: archive.readEach { (glyph: archive.read(), origin: archive.read()) }, rules: archive.read())
        run.clusters = archive.read()
        return run
    }
}

extension ShapedText.Line: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(start, box)
        archive.write(each: clusters) { cluster in
            archive.write(cluster.bytes.lowerBound, cluster.bytes.upperBound)
            archive.write(cluster.left - box.minimum.x, cluster.right - box.minimum.x, cluster.isRightToLeft)
        }
    }

    package static func read(from archive: ArchiveReader) -> ShapedText.Line {
        ShapedText.Line(
            start: archive.read(), box: archive.read(),
            clusters: archive.readEach {
                ShapedText.Cluster(
                    bytes: Int.read(from: archive)..<archive.read(), left: archive.read(), right: archive.read(),
                    isRightToLeft: archive.read())
            })
    }
}
