import LaminaGraphics
import LaminaModel

extension Expression.Input: Archivable {
    package func write(to archive: ArchiveWriter) {
        switch self {
        case .variable(let variable): archive.write("variable", variable)
        case .time: archive.write("time")
        case .dark: archive.write("dark")
        case .topScreen: archive.write("topScreen")
        case .index(let depth): archive.write("index", depth)
        case .fontSize(let depth): archive.write("fontSize", depth)
        case .pressed(let depth): archive.write("pressed", depth)
        case .hovered(let depth): archive.write("hovered", depth)
        case .dragging(let depth): archive.write("dragging", depth)
        case .page(let depth): archive.write("page", depth)
        case .zoomScale(let depth): archive.write("zoomScale", depth)
        case .focused(let depth): archive.write("focused", depth)
        case .size(let depth, let axis): archive.write("size", depth, axis)
        case .parentSize(let depth, let axis): archive.write("parentSize", depth, axis)
        case .availableSpace(let depth, let axis): archive.write("availableSpace", depth, axis)
        case .fittingSize(let depth, let axis): archive.write("fittingSize", depth, axis)
        case .automaticSize(let depth, let axis): archive.write("automaticSize", depth, axis)
        case .position(let depth, let axis): archive.write("position", depth, axis)
        case .localPointer(let depth, let axis): archive.write("localPointer", depth, axis)
        case .inherited(let depth, let property): archive.write("inherited", depth, property)
        case .scroll(let depth, let axis): archive.write("scroll", depth, axis)
        case .drag(let depth, let axis): archive.write("drag", depth, axis)
        case .scrollVelocity(let depth, let axis): archive.write("scrollVelocity", depth, axis)
        case .dragVelocity(let depth, let axis): archive.write("dragVelocity", depth, axis)
        case .pointer(let axis): archive.write("pointer", axis)
        case .editing: archive.write("editing")
        case .age: archive.write("age")
        case .nearestIndex: archive.write("nearestIndex")
        case .textUnitCount: archive.write("textUnitCount")
        case .textUnitBox(let axis, let isSize): archive.write("textUnitBox", axis, isSize)
        case .transitionProgress: archive.write("transitionProgress")
        case .transitionCover: archive.write("transitionCover")
        case .source(let part): archive.write("source", part)
        case .transitionField(let field): archive.write("transitionField", field)
        case .scrollPull(let depth): archive.write("scrollPull", depth)
        case .event(let field): archive.write("event", field)
        }
    }

    package static func read(from archive: ArchiveReader) -> Expression.Input {
        switch archive.readCase() {
        case "variable": .variable(archive.read())
        case "time": .time
        case "dark": .dark
        case "topScreen": .topScreen
        case "index": .index(depth: archive.read())
        case "fontSize": .fontSize(depth: archive.read())
        case "pressed": .pressed(depth: archive.read())
        case "hovered": .hovered(depth: archive.read())
        case "dragging": .dragging(depth: archive.read())
        case "page": .page(depth: archive.read())
        case "zoomScale": .zoomScale(depth: archive.read())
        case "focused": .focused(depth: archive.read())
        case "size": .size(depth: archive.read(), axis: archive.read())
        case "parentSize": .parentSize(depth: archive.read(), axis: archive.read())
        case "availableSpace": .availableSpace(depth: archive.read(), axis: archive.read())
        case "fittingSize": .fittingSize(depth: archive.read(), axis: archive.read())
        case "automaticSize": .automaticSize(depth: archive.read(), axis: archive.read())
        case "position": .position(depth: archive.read(), axis: archive.read())
        case "localPointer": .localPointer(depth: archive.read(), axis: archive.read())
        case "inherited": .inherited(depth: archive.read(), archive.read())
        case "scroll": .scroll(depth: archive.read(), axis: archive.read())
        case "drag": .drag(depth: archive.read(), axis: archive.read())
        case "scrollVelocity": .scrollVelocity(depth: archive.read(), axis: archive.read())
        case "dragVelocity": .dragVelocity(depth: archive.read(), axis: archive.read())
        case "pointer": .pointer(axis: archive.read())
        case "editing": .editing
        case "age": .age
        case "nearestIndex": .nearestIndex
        case "textUnitCount": .textUnitCount
        case "textUnitBox": .textUnitBox(axis: archive.read(), isSize: archive.read())
        case "transitionProgress": .transitionProgress
        case "transitionCover": .transitionCover
        case "source": .source(archive.read())
        case "transitionField": .transitionField(archive.read())
        case "scrollPull": .scrollPull(depth: archive.read())
        case "event": .event(archive.read())
        default: archive.fail()
        }
    }
}
