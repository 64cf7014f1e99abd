import LaminaGraphics
import LaminaModel
import LaminaRuntime

extension Action {
    /// The timing that the action gives explicitly, if any.
    var timing: TimingTemplate? {
        switch effect {
        case .set(_, .timed(let timing)), .edit(_, _, .timed(let timing)), .scrollTo(_, _, _, _, .timed(let timing)),
            .dragTo(_, _, _, .timed(let timing)), .zoomTo(_, _, _, _, .timed(let timing)):
            timing
        default: nil
        }
    }

    /// Returns a description in English of what the action does.
    func summary(on node: Node) -> String {
        func name(_ lvalue: LValue) -> String {
            node.variables.owner(of: lvalue.variable).node.template.variables[lvalue.variable.slot].name
        }
        func goal(_ parts: KeyValuePairs<String, Expression?>) -> String {
            let given = parts.compactMap { key, value in value.map { "\(key) \($0.number(in: node).formatted)" } }
            return given.isEmpty ? "" : " to " + given.joined(separator: ", ")
        }
        switch effect {
        case .set(let assignments, _): return "sets " + assignments.map { name($0.target) }.joined(separator: ", ")
        case .edit(let list, _, _): return "changes the list " + name(list)
        case .navigate(let navigation):
            return "does '\(navigation.verb.rawValue)\(navigation.screen.map { ": " + $0.text(in: node) } ?? "")'"
        case .play(let name): return "plays " + name.text(in: node)
        case .stop(let name): return "stops " + name.text(in: node)
        case .emit: return "tells its user"
        case .scrollTo(let address, let x, let y, let page, _):
            return "scrolls " + address.text(in: node) + goal(["x": x, "y": y, "page": page])
        case .dragTo(let address, let x, let y, _): return "sends " + address.text(in: node) + goal(["x": x, "y": y])
        case .zoomTo(let address, let scale, _, _, _): return "zooms " + address.text(in: node) + goal(["scale": scale])
        case .focus: return "moves the focus"
        case .type, .sendKey: return "types"
        case .wait(let seconds, _): return "waits \(seconds.number(in: node).formatted) s"
        }
    }
}

extension Handler {
    /// Describes the handler's trigger, such as "on tap" or "after 2 s".
    func triggerDescription(on node: Node) -> String {
        switch trigger {
        case .after: "after \((parameter?.number(in: node) ?? 0).formatted) s"
        case .swipe: "on a swipe \(Direction.allCases[Int(parameter?.number(in: node) ?? 0)].rawValue)"
        case .when: "when its condition comes true"
        default: "on \(trigger.rawValue)"
        }
    }

    func summary(on node: Node) -> String {
        let all = actions.flatMap(\.withNested)
        let steps = all.prefix(8).map { ($0.condition == nil ? "" : "perhaps ") + $0.summary(on: node) }
        return "\(triggerDescription(on: node)), \(steps.joined(separator: "; "))\(all.count > 8 ? "; and more" : "")"
    }
}
