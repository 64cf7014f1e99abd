import LaminaGraphics
import LaminaModel

/// Animates a change of a layer's text, image or icon. A change that interrupts another continues from what is on
/// screen.
struct ContentChange: Behaviour {
    /// One version of the layer's content, past or current.
    struct Version: Sendable {
        /// The text, image name or icon name, with one entry for each span.
        let contents: [String]
        /// The number of versions that the layer had before this one.
        var serial: Int = 0
        var wrappingWidth: Double = .infinity
        /// The progress of this version's transition in, from 0 to 1.
        fileprivate(set) var arrival: ScalarAnimation = ScalarAnimation(at: 1)
    }

    struct State: Sendable {
        fileprivate var versions: [Version]
    }

    private static let defaultTiming: Timing = Timing(curve: .ease, duration: 0.25)
    /// The number of visible versions above which rapid changes are throttled.
    private static let maxUnthrottledVersions: Int = 8
    /// The number of changes that may begin within the duration of one transition while throttled.
    private static let throttledChangesPerTransition: Double = 40

    /// The maximum length of a text that rolls, in bytes. A longer text cross-fades instead.
    private static let maxRollingTextLength: Int = 400

    let node: Node
    private let kind: ContentKind

    init?(of node: Node) {
        guard node.template.bindingIndex(of: .contentTransition) != nil, let kind = node.template.content else {
            return nil
        }
        self.node = node
        self.kind = kind
    }

    private var versions: [Version] { node[.contentChange]?.versions ?? [] }
    private var contents: [String] {
        (node.spans.isEmpty ? [node] : node.spans).map { $0.text(kind.property) ?? "" }
    }

    /// Starts a transition if the content has changed. Returns true if it started one.
    func update(by observer: LifecycleObserver) -> Bool {
        guard !node.isInRowOutOfSight else {
            node[.contentChange] = nil
            return false
        }
        let now = node.world.now
        var version = Version(contents: contents)
        if kind == .text { version.wrappingWidth = node.evaluation.untracked { node.sizing.wrappingWidth } }
        var versions = Array(versions[(versions.lastIndex { $0.arrival.end <= now } ?? 0)...])
        if versions.last?.contents == version.contents {
            guard versions.last?.wrappingWidth != version.wrappingWidth else { return false }
            versions[versions.count - 1].wrappingWidth = version.wrappingWidth
            node[.contentChange] = State(versions: versions)
            return false
        }
        if let timing, let last = versions.last {
            let earliest =
                last.arrival.start + Time(seconds: timing.length.seconds / Self.throttledChangesPerTransition)
            if versions.count >= Self.maxUnthrottledVersions, now < earliest {
                observer.schedulePoll(at: earliest)
                return false
            }
            version.arrival = ScalarAnimation(from: 0, to: 1, timing: timing, start: now)
        }
        version.serial = versions.last.map { $0.serial + 1 } ?? 0
        node[.contentChange] = State(versions: versions + [version])
        return true
    }

    /// The timing for a change that begins now, or nil if the change is not animated.
    private var timing: Timing? {
        let transaction = node.world.scratch.capture
        let isOfThisEvent = transaction.time == node.world.now
        guard node.keyword(.contentTransition) != ContentTransition.none, !(isOfThisEvent && transaction.isInstant)
        else {
            return nil
        }
        let propertyTiming = node.template.bindingIndex(of: kind.property).flatMap { node.template.bindings[$0].motion }
        let own = propertyTiming?.chosen(in: node)?.resolve(in: node)
        return own ?? (isOfThisEvent ? transaction.timing : nil) ?? Self.defaultTiming
    }

    /// True while the layer displays anything other than its current content alone.
    var isInProgress: Bool {
        guard let last = versions.last else { return false }
        node.evaluation.recordChange(from: last.arrival.start, until: last.arrival.end)
        return node.evaluation.now < last.arrival.end || last.contents != contents
    }

    /// The render layers that draw the transition at the current time.
    var layers: [Layer] {
        let shown = versions.enumerated().map { index, version in
            let content =
                index == versions.count - 1 && version.contents == contents
                ? node.content : node.content(showing: version)
            return (
                id: node.layer.id.part("version", version.serial), content: content?.drawn,
                text: version.contents.joined(),
                arrival: index == 0 ? 1 : version.arrival.value(in: node.evaluation)
            )
        }
        let isShort = shown.allSatisfy { $0.text.utf8.count <= Self.maxRollingTextLength }
        if kind == .text, isShort, node.keyword(.contentTransition) == ContentTransition.roll {
            var rollingText = NumericTextTransition()
            for version in shown {
                if case .text(let content) = version.content {
                    rollingText.add(content, id: version.id, text: version.text, arrival: version.arrival)
                }
            }
            return rollingText.layers(size: node.size)
        }
        // The weights sum to one and the layers blend additively, so the cross-fade does not dim half way.
        let blend = node.makeLayer("crossfade")
        var remainingWeight = 1.0
        for version in shown.reversed() {
            let layer = Layer(id: version.id, showing: version.content, size: node.size)
            layer.box = node.style.box
            layer.opacity = remainingWeight * version.arrival.clamped(0, 1)
            layer.blend = .plus
            layer.commit()
            blend.children.append(layer)
            remainingWeight -= layer.opacity
        }
        blend.isIsolated = true
        blend.commit()
        return [blend]
    }

    /// Carries nothing over: after a hot reload the new content appears at once.
    func carryOver(from old: ContentChange, in reload: Reload) {}

    func listActivities(in list: ActivityCollector) {
        guard let arrival = versions.last?.arrival else { return }
        list.add(.motion, from: arrival.start, to: arrival.end, of: node, by: arrival.timing) { kind.property.key }
    }
}

extension StateKey<ContentChange.State> {
    static let contentChange: Self = Self()
}
