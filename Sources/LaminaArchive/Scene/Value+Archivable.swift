import LaminaGraphics
import LaminaModel

extension Value: Archivable {
    package func write(to archive: ArchiveWriter) {
        switch self {
        case .number(let number): archive.write("number", number)
        case .boolean(let truth): archive.write("boolean", truth)
        case .color(let color): archive.write("color", color)
        case .text(let text): archive.write("text", text)
        case .list(let items): archive.write("list", items)
        case .record(let fields): archive.write("record", fields)
        case .withSourceText(let value, let text): archive.write("withSourceText", value, text)
        case .adaptive(let light, let dark): archive.write("adaptive", light, dark)
        case .identified(let value, let id): archive.write("identified", value, id)
        }
    }

    package static func read(from archive: ArchiveReader) -> Value {
        switch archive.readCase() {
        case "number": .number(archive.read())
        case "boolean": .boolean(archive.read())
        case "color": .color(archive.read())
        case "text": .text(archive.read())
        case "list": .list(archive.read())
        case "record": .record(archive.read())
        case "withSourceText": .withSourceText(archive.read(), archive.read())
        case "adaptive": .adaptive(light: archive.read(), dark: archive.read())
        case "identified": .identified(archive.read(), archive.read())
        default: archive.fail()
        }
    }
}

extension Value.Field: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(name, value) }

    package static func read(from archive: ArchiveReader) -> Value.Field {
        Value.Field(name: archive.read(), value: archive.read())
    }
}

extension ItemID: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(serial, generation) }

    package static func read(from archive: ArchiveReader) -> ItemID {
        ItemID(serial: archive.read(), generation: archive.read())
    }
}

extension ValueType: Archivable {
    package func write(to archive: ArchiveWriter) {
        switch self {
        case .number: archive.write("number")
        case .boolean: archive.write("boolean")
        case .color: archive.write("color")
        case .text: archive.write("text")
        case .list(let element, let count): archive.write("list", element, count)
        case .record(let fields): archive.write("record", fields)
        case .unknown: archive.write("unknown")
        }
    }

    package static func read(from archive: ArchiveReader) -> ValueType {
        switch archive.readCase() {
        case "number": .number
        case "boolean": .boolean
        case "color": .color
        case "text": .text
        case "list": .list(archive.read(), count: archive.read())
        case "record": .record(archive.read())
        case "unknown": .unknown
        default: archive.fail()
        }
    }
}
