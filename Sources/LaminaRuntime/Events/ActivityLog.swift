import LaminaGraphics
import LaminaModel

/// The activities that a simulation has logged since the log was last emptied, in order.
package final class ActivityLog {
    package var activities: [Activity] = []
    private var lastLoggedWriteCount: Int = -1

    private let mergesLayers: Bool

    /// Without `mergesLayers`, layers that share a timing get an activity each. The copies of a repeat always share
    /// one.
    package init(mergesLayers: Bool = true) { self.mergesLayers = mergesLayers }

    func log(_ kind: Activity.Kind, _ title: String, at time: Time) {
        activities.append(Activity(kind: kind, title: title, start: time, end: time))
    }

    /// Logs the animations that started at the current instant.
    func logStartedAnimations(in world: World) {
        guard lastLoggedWriteCount != world.evaluation.writeCount else { return }
        defer { lastLoggedWriteCount = world.evaluation.writeCount }
        let now = world.now
        var logged = Array(activities.reversed().prefix { $0.start == now })
        let isPointerMove = world.pointer.state.lastMoveTime == now
        // An earlier event at this instant may have logged the same animation before the pointer moved.
        for index in logged.indices { logged[index].startsAtPointerMove = false }
        let begun = ActivityCollector(ofThoseBegunIn: world, mergesLayers: mergesLayers)
        for var activity in begun.activities where !logged.contains(activity) {
            activity.startsAtPointerMove = isPointerMove
            activities.append(activity)
        }
    }
}

/// Collects the animations that the behaviours of the drawn layers have started. Those that start together from the
/// same timing in the source merge into one activity.
package final class ActivityCollector {
    package private(set) var activities: [Activity] = []
    private var entriesByKey: [String: (index: Int, lastNode: NodeID)] = [:]
    /// Only activities that start in this range are gathered.
    let starts: ClosedRange<Time>
    private let includes: (_ end: Time) -> Bool
    private let mergesLayers: Bool

    /// Collects all animations whose end passes a test.
    package init(in world: World, mergesLayers: Bool = true, where includes: @escaping (_ end: Time) -> Bool) {
        self.mergesLayers = mergesLayers
        starts = .zero ... .never
        self.includes = includes
        world.evaluation.untracked { world.root.forEachNode(.drawn, collect) }
    }

    /// Collects the finite animations that begin now. It visits only the layers that have changed since it last ran.
    fileprivate init(ofThoseBegunIn world: World, mergesLayers: Bool) {
        self.mergesLayers = mergesLayers
        let now = world.now
        starts = now...now
        includes = { $0 > now && $0 < .never }
        world.evaluation.untracked { collectIfChanged(in: world.root) }
    }

    private func collect(from node: Node) {
        for feature in Features.all { feature.listActivities(of: node, in: self) }
    }

    private func collectIfChanged(in node: Node) {
        node.memoize(.activities) {
            guard node.role == .screen || node.isDrawn else { return }
            collect(from: node)
            for entry in node.stack?.drawnEntries ?? [] { collectIfChanged(in: entry.node) }
            node.reconcileChildren()
            node.forEachChild(in: .activities, containing: .anyLayer, collectIfChanged)
            node.forEachAttachment(containing: .anyLayer, collectIfChanged)
        }
    }

    /// Adds an activity titled with the layer's title followed by `what`. An unnamed layer's title is prefixed with its
    /// nearest named ancestor.
    func add(
        _ kind: Activity.Kind, from start: Time, to end: Time, of node: Node, by timing: Timing? = nil,
        what: () -> String
    ) {
        addTitled(kind, from: start, to: end, of: node, by: timing) {
            let owner =
                node.name == nil && node.role != .screen ? node.selfAndAncestors.lazy.compactMap { $0.name }.first : nil
            return (owner.map { $0 + " › " } ?? "") + node.title + " · " + what()
        }
    }

    func addTitled(
        _ kind: Activity.Kind, from start: Time, to end: Time, of node: Node, by timing: Timing? = nil,
        layerCount: Int = 1, stagger: Time = .zero, title: () -> String
    ) {
        guard starts.contains(start), includes(end) else { return }
        // A second event at this instant has to find the same activity again, so that it is not logged twice.
        node.evaluation.markProvisional()
        let title = title()
        let template = ObjectIdentifier(node.template)
        // Copies may differ in which of their properties change.
        let fallbackKey = kind == .motion ? "\(UInt(bitPattern: template)) \(timing?.duration ?? end.seconds)" : title
        let sourceKey = timing?.source.map { "\($0.location.file.path) \($0.location.line) \($0.location.column)" }
        let layerKey = mergesLayers ? 0 : UInt(bitPattern: template)
        let key =
            "\(kind.rawValue) \(start.flicks) \(layerKey) \(kind == .transition ? title : sourceKey ?? fallbackKey)"
        let existing = entriesByKey[key]
        entriesByKey[key] = (existing?.index ?? activities.count, node.id)
        if let existing {
            return activities[existing.index].merge(
                until: end, by: timing, isAnotherLayer: existing.lastNode != node.id)
        }
        let isBuiltIn = node.role != .screen && node.template.location.file.isBuiltIn
        activities.append(
            Activity(
                kind: kind, title: title, start: start, end: end, template: template, node: node.id,
                isBuiltIn: isBuiltIn, timing: timing))
        activities[activities.count - 1].layerCount = layerCount
        activities[activities.count - 1].stagger = stagger
    }
}

extension Activity {
    /// Merges another animation into this activity, which keeps the timing of the layer that starts first.
    fileprivate mutating func merge(until otherEnd: Time, by other: Timing?, isAnotherLayer: Bool) {
        end = max(end, otherEnd)
        if isAnotherLayer { layerCount += 1 }
        guard let own = timing, let other else { return }
        let delayDifference = Time(seconds: other.delay - own.delay)
        stagger = delayDifference < .zero ? stagger - delayDifference : max(stagger, delayDifference)
        if delayDifference < .zero { timing = other }
    }
}
