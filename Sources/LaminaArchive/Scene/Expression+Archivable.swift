import LaminaGraphics
import LaminaModel

extension EventField: Archivable {}
extension Function: Archivable {}
extension Property: Archivable {}
extension SourcePart: Archivable {}
extension TransitionField: Archivable {}

extension Expression: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(shared: self) {
            archive.write(operation, operands, type, payload)
            archive.write(reference, location)
        }
    }

    package static func read(from archive: ArchiveReader) -> Expression {
        archive.readShared {
            Expression(
                archive.read(), archive.read(), type: archive.read(), payload: archive.read(),
                reference: archive.read(), at: archive.read())
        }
    }
}

extension Expression.Operation: Archivable {
    package func write(to archive: ArchiveWriter) {
        switch self {
        case .constant: archive.write("constant")
        case .input(let input): archive.write("input", input)
        case .call(let function): archive.write("call", function)
        case .add: archive.write("add")
        case .subtract: archive.write("subtract")
        case .multiply: archive.write("multiply")
        case .divide: archive.write("divide")
        case .negate: archive.write("negate")
        case .less: archive.write("less")
        case .lessOrEqual: archive.write("lessOrEqual")
        case .equal: archive.write("equal")
        case .and: archive.write("and")
        case .or: archive.write("or")
        case .not: archive.write("not")
        case .conditional: archive.write("conditional")
        case .index: archive.write("index")
        case .field: archive.write("field")
        case .list: archive.write("list")
        case .record: archive.write("record")
        case .concatenate: archive.write("concatenate")
        case .choice: archive.write("choice")
        case .restricted: archive.write("restricted")
        case .sampled: archive.write("sampled")
        case .layer: archive.write("layer")
        }
    }

    package static func read(from archive: ArchiveReader) -> Expression.Operation {
        switch archive.readCase() {
        case "constant": .constant
        case "input": .input(archive.read())
        case "call": .call(archive.read())
        case "add": .add
        case "subtract": .subtract
        case "multiply": .multiply
        case "divide": .divide
        case "negate": .negate
        case "less": .less
        case "lessOrEqual": .lessOrEqual
        case "equal": .equal
        case "and": .and
        case "or": .or
        case "not": .not
        case "conditional": .conditional
        case "index": .index
        case "field": .field
        case "list": .list
        case "record": .record
        case "concatenate": .concatenate
        case "choice": .choice
        case "restricted": .restricted
        case "sampled": .sampled
        case "layer": .layer
        default: archive.fail()
        }
    }
}

extension VariableReference: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(depth, slot) }

    package static func read(from archive: ArchiveReader) -> VariableReference {
        VariableReference(depth: archive.read(), slot: archive.read())
    }
}

extension LayerReference: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(shared: self) {
            archive.write(each: segments) { archive.write($0.id, $0.isIndexed) }
            archive.write(field, depth)
        }
    }

    package static func read(from archive: ArchiveReader) -> LayerReference {
        archive.readShared {
            LayerReference(
                segments: archive.readEach { (id: archive.read(), isIndexed: archive.read()) }, field: archive.read(),
                depth: archive.read())
        }
    }
}

extension LayerReference.Field: Archivable {
    package func write(to archive: ArchiveWriter) {
        switch self {
        case .property(let property): archive.write("property", property)
        case .edge(let axis, let fraction): archive.write("edge", axis, fraction)
        case .scroll(let axis): archive.write("scroll", axis)
        case .page: archive.write("page")
        case .drag(let axis): archive.write("drag", axis)
        case .scrollVelocity(let axis): archive.write("scrollVelocity", axis)
        case .dragVelocity(let axis): archive.write("dragVelocity", axis)
        case .zoomScale: archive.write("zoomScale")
        case .hovered: archive.write("hovered")
        case .pressed: archive.write("pressed")
        case .focused: archive.write("focused")
        case .visibleCount: archive.write("visibleCount")
        case .bounds(let axis, let isSize): archive.write("bounds", axis, isSize)
        }
    }

    package static func read(from archive: ArchiveReader) -> LayerReference.Field {
        switch archive.readCase() {
        case "property": .property(archive.read())
        case "edge": .edge(axis: archive.read(), fraction: archive.read())
        case "scroll": .scroll(axis: archive.read())
        case "page": .page
        case "drag": .drag(axis: archive.read())
        case "scrollVelocity": .scrollVelocity(axis: archive.read())
        case "dragVelocity": .dragVelocity(axis: archive.read())
        case "zoomScale": .zoomScale
        case "hovered": .hovered
        case "pressed": .pressed
        case "focused": .focused
        case "visibleCount": .visibleCount
        case "bounds": .bounds(axis: archive.read(), isSize: archive.read())
        default: archive.fail()
        }
    }
}
