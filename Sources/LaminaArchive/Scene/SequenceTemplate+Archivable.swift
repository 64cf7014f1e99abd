import LaminaGraphics
import LaminaModel

extension SequenceTemplate: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(shared: self) {
            archive.write(name, location, steps, clock)
            archive.write(progress)
        }
    }

    package static func read(from archive: ArchiveReader) -> SequenceTemplate {
        archive.readShared {
            SequenceTemplate(
                name: archive.read(), location: archive.read(), steps: archive.read(), clock: archive.read(),
                progress: archive.read())
        }
    }
}

extension SequenceTemplate.Step: Archivable {
    package func write(to archive: ArchiveWriter) {
        switch self {
        case .move(let move): archive.write("move", move)
        case .wait(let duration): archive.write("wait", duration)
        case .action(let action): archive.write("action", action)
        }
    }

    package static func read(from archive: ArchiveReader) -> SequenceTemplate.Step {
        switch archive.readCase() {
        case "move": .move(archive.read())
        case "wait": .wait(archive.read())
        case "action": .action(archive.read())
        default: archive.fail()
        }
    }
}

extension SequenceTemplate.Move: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(timing, stagger, overlap, targets)
    }

    package static func read(from archive: ArchiveReader) -> SequenceTemplate.Move {
        SequenceTemplate.Move(
            timing: archive.read(), stagger: archive.read(), overlap: archive.read(), targets: archive.read())
    }
}

extension SequenceTemplate.Target: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(address, changes) }

    package static func read(from archive: ArchiveReader) -> SequenceTemplate.Target {
        SequenceTemplate.Target(address: archive.read(), changes: archive.read())
    }
}

extension SequenceTemplate.Change: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(property, from, to) }

    package static func read(from archive: ArchiveReader) -> SequenceTemplate.Change {
        SequenceTemplate.Change(property: archive.read(), from: archive.read(), to: archive.read())
    }
}
