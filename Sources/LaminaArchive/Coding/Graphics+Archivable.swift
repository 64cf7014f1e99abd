import LaminaGraphics

extension BlendMode: Archivable {}

extension Axis: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(self == .vertical) }
    package static func read(from archive: ArchiveReader) -> Axis { archive.read() ? .vertical : .horizontal }
}

extension Time: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(flicks) }
    package static func read(from archive: ArchiveReader) -> Time { Time(flicks: archive.read()) }
}

extension Point: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(x, y) }
    package static func read(from archive: ArchiveReader) -> Point { Point(x: archive.read(), y: archive.read()) }
}

extension Rect: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(minimum, maximum) }
    package static func read(from archive: ArchiveReader) -> Rect { Rect(from: archive.read(), to: archive.read()) }
}

extension Color: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(red, green, blue, alpha) }

    package static func read(from archive: ArchiveReader) -> Color {
        Color(red: archive.read(), green: archive.read(), blue: archive.read(), alpha: archive.read())
    }
}

extension Picture: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(picture: self) }
    package static func read(from archive: ArchiveReader) -> Picture { archive.picture(archive.read()) }
}

extension SVGSlices.Element: Archivable {
    package func write(to archive: ArchiveWriter) {
        switch self {
        case .slice(let picture, let blend): archive.write("slice", picture, blend)
        case .part(let part): archive.write("part", part.name, part.bounds, part.elements)
        case .group(let elements, let opacity, let blend, let mask):
            archive.write("group", elements, opacity, blend)
            archive.write(mask)
        }
    }

    package static func read(from archive: ArchiveReader) -> SVGSlices.Element {
        switch archive.readCase() {
        case "slice": .slice(archive.read(), blend: archive.read())
        case "part": .part(SVGSlices.Part(name: archive.read(), bounds: archive.read(), elements: archive.read()))
        case "group": .group(archive.read(), opacity: archive.read(), blend: archive.read(), mask: archive.read())
        default: archive.fail()
        }
    }
}

extension JSON: Archivable {
    package func write(to archive: ArchiveWriter) {
        switch self {
        case .null: archive.write("null")
        case .boolean(let truth): archive.write("boolean", truth)
        case .text(let text): archive.write("text", text)
        case .list(let items): archive.write("list", items)
        case .object(let members):
            archive.write("object")
            archive.write(each: members) { archive.write($0.key, $0.value) }
        case .number(let number):
            // Most numbers of a Lottie file have three decimals at most, and are far shorter as such.
            let thousandths = (number * 1000).rounded()
            guard abs(thousandths) < 1e15, thousandths / 1000 == number else { return archive.write("number", number) }
            archive.write("thousandths", Int64(thousandths))
        }
    }

    package static func read(from archive: ArchiveReader) -> JSON {
        switch archive.readCase() {
        case "thousandths": .number(Double(archive.readInteger()) / 1000)
        case "list": .list(archive.read())
        case "object": .object(archive.readEach { Member(key: archive.read(), value: archive.read()) })
        case "number": .number(archive.read())
        case "text": .text(archive.read())
        case "boolean": .boolean(archive.read())
        case "null": .null
        default: archive.fail()
        }
    }
}
