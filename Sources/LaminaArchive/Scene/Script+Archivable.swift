import LaminaGraphics
import LaminaModel

extension Script: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(name, steps.filter { $0.input.isArchived }, duration)
        // The source text of a step stays with the author.
        archive.write(each: lines) { archive.write($0.start, $0.end) }
    }

    package static func read(from archive: ArchiveReader) -> Script {
        var script = Script(name: archive.read())
        script.steps = archive.read()
        script.duration = archive.read()
        script.lines = archive.readEach { Line(start: archive.read(), end: archive.read(), text: "") }
        return script
    }
}

extension Script.Step: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(time, input, location) }

    package static func read(from archive: ArchiveReader) -> Script.Step {
        Script.Step(time: archive.read(), input: archive.read(), location: archive.read())
    }
}

extension Script.Input: Archivable {
    /// False for the steps that only check or name an instant, which a page has no use for.
    package var isArchived: Bool {
        switch self {
        case .expect, .snapshot, .marker: false
        default: true
        }
    }

    package func write(to archive: ArchiveWriter) {
        switch self {
        case .down(let target): archive.write("down", target)
        case .move(let x, let y): archive.write("move", x, y)
        case .lift(let isCancelled): archive.write("lift", isCancelled)
        case .drag(let from, let destination, let curve, let duration, let hold):
            archive.write("drag", from, destination, curve)
            archive.write(duration, hold)
        case .pinch(let target, let end, let duration, let hold):
            archive.write("pinch", target, end, duration)
            archive.write(hold)
        case .fingers(let fingers): archive.write("fingers", fingers)
        case .type(let text, let needsField): archive.write("type", text, needsField)
        case .swipe(let target, let by, let duration): archive.write("swipe", target, by, duration)
        case .hover(let target): archive.write("hover", target)
        case .glide(let target, let curve, let duration): archive.write("glide", target, curve, duration)
        case .rightClick(let target): archive.write("rightClick", target)
        case .wheel(let target, let by): archive.write("wheel", target, by)
        case .key(let name): archive.write("key", name)
        case .action(let action): archive.write("action", action)
        case .setState(let name, let value, let of): archive.write("setState", name, value, of)
        default: preconditionFailure("a step that gives no input is left out")
        }
    }

    package static func read(from archive: ArchiveReader) -> Script.Input {
        switch archive.readCase() {
        case "down": .down(archive.read())
        case "move": .move(x: archive.read(), y: archive.read())
        case "lift": .lift(isCancelled: archive.read())
        case "drag":
            .drag(
                from: archive.read(), archive.read(), curve: archive.read(), duration: archive.read(),
                hold: archive.read())
        case "pinch": .pinch(archive.read(), end: archive.read(), duration: archive.read(), hold: archive.read())
        case "fingers": .fingers(archive.read())
        case "type": .type(archive.read(), needsField: archive.read())
        case "swipe": .swipe(archive.read(), by: archive.read(), duration: archive.read())
        case "hover": .hover(archive.read())
        case "glide": .glide(to: archive.read(), curve: archive.read(), duration: archive.read())
        case "rightClick": .rightClick(archive.read())
        case "wheel": .wheel(archive.read(), by: archive.read())
        case "key": .key(archive.read())
        case "action": .action(archive.read())
        case "setState": .setState(archive.read(), archive.read(), of: archive.read())
        default: archive.fail()
        }
    }
}

extension Script.Target: Archivable {
    package func write(to archive: ArchiveWriter) {
        switch self {
        case .address(let address, let spot, let fallback): archive.write("address", address, spot, fallback)
        case .point(let x, let y): archive.write("point", x, y)
        }
    }

    package static func read(from archive: ArchiveReader) -> Script.Target {
        switch archive.readCase() {
        case "address": .address(archive.read(), archive.read(), fallback: archive.read())
        case "point": .point(archive.read(), archive.read())
        default: archive.fail()
        }
    }
}

extension Script.Destination: Archivable {
    package func write(to archive: ArchiveWriter) {
        switch self {
        case .to(let target): archive.write("to", target)
        case .by(let offset): archive.write("by", offset)
        }
    }

    package static func read(from archive: ArchiveReader) -> Script.Destination {
        switch archive.readCase() {
        case "to": .to(archive.read())
        case "by": .by(archive.read())
        default: archive.fail()
        }
    }
}

extension Script.PinchState: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(center, scale, degrees) }

    package static func read(from archive: ArchiveReader) -> Script.PinchState {
        Script.PinchState(center: archive.read(), scale: archive.read(), degrees: archive.read())
    }
}

extension Script.LayerPoint: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(fraction, offset) }

    package static func read(from archive: ArchiveReader) -> Script.LayerPoint {
        var spot = Script.LayerPoint.center
        spot.fraction = archive.read()
        spot.offset = archive.read()
        return spot
    }
}
