import LaminaGraphics
import LaminaModel

extension Curve: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(x1, y1, x2, y2)
        archive.write(isEmphasized)
    }

    package static func read(from archive: ArchiveReader) -> Curve {
        let cubic = Curve(archive.read(), archive.read(), archive.read(), archive.read())
        return archive.read() as Bool ? .emphasized : cubic
    }
}

extension Spring: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(frequency, dampingRatio) }

    package static func read(from archive: ArchiveReader) -> Spring {
        Spring(frequency: archive.read(), dampingRatio: archive.read())
    }
}

extension Timing.Easing: Archivable {
    package func write(to archive: ArchiveWriter) {
        switch self {
        case .curve(let curve): archive.write("curve", curve)
        case .spring(let spring): archive.write("spring", spring)
        }
    }

    package static func read(from archive: ArchiveReader) -> Timing.Easing {
        switch archive.readCase() {
        case "curve": .curve(archive.read())
        case "spring": .spring(archive.read())
        default: archive.fail()
        }
    }
}

extension Timing: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(easing, duration, delay) }

    package static func read(from archive: ArchiveReader) -> Timing {
        var timing = Timing(curve: .linear, duration: 0)
        timing.easing = archive.read()
        timing.duration = archive.read()
        timing.delay = archive.read()
        return timing
    }
}

extension TimingTemplate: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(easing, delay) }

    package static func read(from archive: ArchiveReader) -> TimingTemplate {
        TimingTemplate(easing: archive.read(), delay: archive.read())
    }
}

extension TimingTemplate.Easing: Archivable {
    package func write(to archive: ArchiveWriter) {
        switch self {
        case .fixed(let timing): archive.write("fixed", timing)
        case .curve(let parts, let duration): archive.write("curve", parts, duration)
        case .namedSpring(let choice): archive.write("namedSpring", choice)
        case .spring(let form, let parts): archive.write("spring", form, parts)
        case .conditional(let choice): archive.write("conditional", choice)
        }
    }

    package static func read(from archive: ArchiveReader) -> TimingTemplate.Easing {
        switch archive.readCase() {
        case "fixed": .fixed(archive.read())
        case "curve": .curve(archive.read(), duration: archive.read())
        case "namedSpring": .namedSpring(archive.read())
        case "spring": .spring(archive.read(), archive.read())
        case "conditional": .conditional(archive.read())
        default: archive.fail()
        }
    }
}

extension TimingChoice: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(condition, label, timing, otherwise) }

    package static func read(from archive: ArchiveReader) -> TimingChoice {
        TimingChoice(
            condition: archive.read(), label: archive.read(), timing: archive.read(), otherwise: archive.read())
    }
}

extension TimingTemplate.SpringForm: Archivable {
    package func write(to archive: ArchiveWriter) {
        switch self {
        case .physical: archive.write("physical")
        case .response: archive.write("response")
        case .perceptual: archive.write("perceptual")
        }
    }

    package static func read(from archive: ArchiveReader) -> TimingTemplate.SpringForm {
        switch archive.readCase() {
        case "physical": .physical
        case "response": .response
        case "perceptual": .perceptual
        default: archive.fail()
        }
    }
}
