import LaminaGraphics
import LaminaModel

extension Action.Navigation.Verb: Archivable {}
extension Trigger: Archivable {}

extension Handler: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(trigger, parameter, actions) }

    package static func read(from archive: ArchiveReader) -> Handler {
        Handler(trigger: archive.read(), parameter: archive.read(), actions: archive.read())
    }
}

extension Action: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(effect, location, condition, otherwise)
        archive.write(then, continuation, instanceDepth)
    }

    package static func read(from archive: ArchiveReader) -> Action {
        Action(
            effect: archive.read(), location: archive.read(), condition: archive.read(), otherwise: archive.read(),
            then: archive.read(), continuation: archive.read(), instanceDepth: archive.read())
    }
}

extension Action.Effect: Archivable {
    package func write(to archive: ArchiveWriter) {
        switch self {
        case .set(let assignments, let mode): archive.write("set", assignments, mode)
        case .edit(let list, let edit, let mode): archive.write("edit", list, edit, mode)
        case .wait(let duration, let name): archive.write("wait", duration, name)
        case .navigate(let navigation): archive.write("navigate", navigation)
        case .play(let name): archive.write("play", name)
        case .stop(let name): archive.write("stop", name)
        case .emit(let assignment, let actions): archive.write("emit", assignment, actions)
        case .scrollTo(let address, let x, let y, let page, let mode):
            archive.write("scrollTo", address, x, y)
            archive.write(page, mode)
        case .dragTo(let address, let x, let y, let mode):
            archive.write("dragTo", address, x, y)
            archive.write(mode)
        case .camera(let target, let scale, let mode): archive.write("camera", target, scale, mode)
        case .zoomTo(let address, let scale, let x, let y, let mode):
            archive.write("zoomTo", address, scale, x)
            archive.write(y, mode)
        case .focus(let address): archive.write("focus", address)
        case .type(let text): archive.write("type", text)
        case .sendKey(let name): archive.write("sendKey", name)
        }
    }

    package static func read(from archive: ArchiveReader) -> Action.Effect {
        switch archive.readCase() {
        case "set": .set(archive.read(), archive.read())
        case "edit": .edit(archive.read(), archive.read(), archive.read())
        case "wait": .wait(archive.read(), name: archive.read())
        case "navigate": .navigate(archive.read())
        case "play": .play(archive.read())
        case "stop": .stop(archive.read())
        case "emit": .emit(archive.read(), archive.read())
        case "scrollTo":
            .scrollTo(archive.read(), x: archive.read(), y: archive.read(), page: archive.read(), archive.read())
        case "dragTo": .dragTo(archive.read(), x: archive.read(), y: archive.read(), archive.read())
        case "camera": .camera(archive.read(), scale: archive.read(), archive.read())
        case "zoomTo":
            .zoomTo(archive.read(), scale: archive.read(), x: archive.read(), y: archive.read(), archive.read())
        case "focus": .focus(archive.read())
        case "type": .type(archive.read())
        case "sendKey": .sendKey(archive.read())
        default: archive.fail()
        }
    }
}

extension Action.LValue: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(variable, path, item != nil)
        if let item { archive.write(item.depth, item.pathLength) }
    }

    package static func read(from archive: ArchiveReader) -> Action.LValue {
        var target = Action.LValue(variable: archive.read(), path: archive.read())
        if archive.read() { target.item = (depth: archive.read(), pathLength: archive.read()) }
        return target
    }
}

extension Action.Assignment: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(target, type, value) }

    package static func read(from archive: ArchiveReader) -> Action.Assignment {
        Action.Assignment(target: archive.read(), type: archive.read(), value: archive.read())
    }
}

extension Action.AnimationMode: Archivable {
    package func write(to archive: ArchiveWriter) {
        switch self {
        case .unspecified: archive.write("unspecified")
        case .timed(let timing): archive.write("timed", timing)
        case .instant: archive.write("instant")
        }
    }

    package static func read(from archive: ArchiveReader) -> Action.AnimationMode {
        switch archive.readCase() {
        case "unspecified": .unspecified
        case "timed": .timed(archive.read())
        case "instant": .instant
        default: archive.fail()
        }
    }
}

extension Action.ListEdit: Archivable {
    package func write(to archive: ArchiveWriter) {
        switch self {
        case .insert(let item, let at): archive.write("insert", item, at)
        case .remove(let at): archive.write("remove", at)
        case .move(let from, let to): archive.write("move", from, to)
        }
    }

    package static func read(from archive: ArchiveReader) -> Action.ListEdit {
        switch archive.readCase() {
        case "insert": .insert(archive.read(), at: archive.read())
        case "remove": .remove(at: archive.read())
        case "move": .move(from: archive.read(), to: archive.read())
        default: archive.fail()
        }
    }
}

extension Action.Navigation: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(verb, screen, transition)
        archive.write(stack, follow)
        archive.write(each: props.sorted { $0.key < $1.key }) { screen, values in
            archive.write(screen)
            archive.write(each: values) { archive.write($0.slot, $0.value) }
        }
    }

    package static func read(from archive: ArchiveReader) -> Action.Navigation {
        var navigation = Action.Navigation(
            verb: archive.read(), screen: archive.read(), transition: archive.read(), stack: archive.read(),
            follow: archive.read())
        for _ in 0..<Int.read(from: archive) {
            let screen: String = archive.read()
            navigation.props[screen] = archive.readEach { (slot: archive.read(), value: archive.read()) }
        }
        return navigation
    }
}
