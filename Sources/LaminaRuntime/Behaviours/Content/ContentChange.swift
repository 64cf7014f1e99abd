import LaminaGraphics
import LaminaScene

/// A text, an image or an icon that gives way to the next. Each change goes on from what is on show.
struct ContentChange: Behaviour {
    /// What the layer showed, or shows.
    struct Face: Sendable {
        /// One for each span.
        let names: [String]
        var wrappingWidth: Double = .infinity
        /// From 0 to 1, as it comes in.
        fileprivate(set) var arrival: Glide = Glide(at: 1)
    }

    struct State: Sendable {
        fileprivate var faces: [Face]
    }

    private static let standard: Timing = Timing(curve: .ease, duration: 0.25)
    /// Once this many faces are on show, the changes of a text that changes all the time are thinned out.
    private static let unthrottledFaces: Int = 8
    /// That many more then begin in the time that one takes to come in.
    private static let facesPerChange: Double = 40

    /// In bytes. A longer text fades.
    private static let longestRoll: Int = 400

    let node: Node
    private let kind: ContentKind

    init?(of node: Node) {
        guard node.template.place(of: .contentTransition) != nil, let kind = node.template.content else { return nil }
        self.node = node
        self.kind = kind
    }

    private var faces: [Face] { node.state.contentChange?.faces ?? [] }
    private var names: [String] {
        (node.state.spans.isEmpty ? [node] : node.spans).map { $0.text(kind.property) ?? "" }
    }

    /// Says whether a change has begun.
    func watch(by watcher: Watcher) -> Bool {
        let now = node.world.now
        var face = Face(names: names)
        if kind == .text { face.wrappingWidth = node.moment.unnoticed { node.sizing.wrappingWidth } }
        var faces = Array(faces[(faces.lastIndex { $0.arrival.end <= now } ?? 0)...])
        defer { node.state.contentChange = State(faces: faces) }
        if faces.last?.names == face.names {
            faces[faces.count - 1].wrappingWidth = face.wrappingWidth
            return false
        }
        if let timing, let last = faces.last {
            let earliest = last.arrival.start + Time(seconds: timing.length.seconds / Self.facesPerChange)
            if faces.count >= Self.unthrottledFaces, now < earliest {
                watcher.lookAgain(at: earliest)
                return false
            }
            face.arrival = Glide(from: 0, to: 1, timing: timing, start: now)
        }
        faces.append(face)
        return true
    }

    private var timing: Timing? {
        let look = node.world.scratch.look
        let isOfThisEvent = look.time == node.world.now
        guard node.word(.contentTransition) != ContentTransition.none, !(isOfThisEvent && look.isInstant) else {
            return nil
        }
        let own = node.template.place(of: kind.property).flatMap { node.template.bindings[$0].motion }
        return own?.resolve(in: node) ?? (isOfThisEvent ? look.timing : nil) ?? Self.standard
    }

    /// Whether it shows anything but what the layer says now.
    var isUnderWay: Bool {
        guard let last = faces.last else { return false }
        node.moment.changes(from: last.arrival.start, until: last.arrival.end)
        return node.moment.now < last.arrival.end || last.names != names
    }

    var layers: [Layer] {
        let shown = faces.enumerated().map { place, face in
            let content = place == faces.count - 1 && face.names == names ? node.content : node.content(showing: face)
            return (
                content: content?.drawn, text: face.names.joined(),
                arrival: place == 0 ? 1 : face.arrival.value(in: node.moment)
            )
        }
        let isShort = shown.allSatisfy { $0.text.utf8.count <= Self.longestRoll }
        if kind == .text, isShort, node.word(.contentTransition) == ContentTransition.roll {
            var roll = Roll()
            for face in shown {
                if case .text(let content) = face.content { roll.add(content, text: face.text, arrival: face.arrival) }
            }
            return roll.layers(size: node.size)
        }
        // Their light adds up, as their shares do: a cross-fade with no dip half way.
        let blend = Layer()
        var rest = 1.0
        for face in shown.reversed() {
            let layer = Layer(showing: face.content, size: node.size)
            layer.box = node.style.box
            layer.opacity = rest * face.arrival.clamped(0, 1)
            layer.blend = .plus
            layer.commit()
            blend.children.append(layer)
            rest -= layer.opacity
        }
        blend.isIsolated = true
        blend.commit()
        return [blend]
    }

    /// A save shows the content as it is now written.
    func carryOver(from old: ContentChange, in reload: Reload) {}

    func listActivities(in list: ActivityList) {
        guard let arrival = faces.last?.arrival else { return }
        list.add(.motion, from: arrival.start, to: arrival.end, of: node, by: arrival.timing) { kind.property.key }
    }
}
