import LaminaGraphics
import LaminaScene

/// What a simulation has noted since it was last emptied, in order.
final class Journal {
    var activities: [Activity] = []
    private var lookedAtEpoch: Int = 0

    func note(_ kind: Activity.Kind, _ title: String, at time: Time) {
        activities.append(Activity(kind: kind, title: title, start: time, end: time))
    }

    /// Notes the motion that has begun at this instant.
    func noteMotion(in world: World) {
        guard lookedAtEpoch != world.moment.epoch else { return }
        lookedAtEpoch = world.moment.epoch
        let now = world.now
        let noted = activities.reversed().prefix { $0.start == now }
        let begun = ActivityList(in: world, startingAt: now) { $0 > now && $0 < .never }
        activities += begun.activities.filter { !noted.contains($0) }
    }
}

/// Gathers what the behaviours of the layers on show have set moving. All that moves by one written timing counts as one.
final class ActivityList {
    private(set) var activities: [Activity] = []
    private var places: [String: (index: Int, lastNode: NodeID)] = [:]
    /// Only activities that start in this range are gathered.
    let starts: ClosedRange<Time>
    private let matters: (_ end: Time) -> Bool

    init(in world: World, startingAt start: Time? = nil, where matters: @escaping (_ end: Time) -> Bool) {
        starts = (start ?? .zero)...(start ?? .never)
        self.matters = matters
        world.moment.unnoticed {
            world.root.forEachNode(.drawn) { node in node.forEachBehaviour { $0.listActivities(in: self) } }
        }
    }

    /// `what` goes behind the layer's title. One without a name goes behind the nearest that has one.
    func add(
        _ kind: Activity.Kind, from start: Time, to end: Time, of node: Node, by timing: Timing? = nil,
        what: () -> String
    ) {
        addTitled(kind, from: start, to: end, of: node, by: timing) {
            let owner = node.name == nil && node.role != .screen ? node.lineage.lazy.compactMap(\.name).first : nil
            return (owner.map { $0 + " › " } ?? "") + node.title + " · " + what()
        }
    }

    func addTitled(
        _ kind: Activity.Kind, from start: Time, to end: Time, of node: Node, by timing: Timing? = nil,
        turns: Int = 1, stagger: Time = .zero, title: () -> String
    ) {
        guard starts.contains(start), matters(end) else { return }
        let title = title()
        let template = ObjectIdentifier(node.template)
        // Copies may differ in which of their properties change.
        let kin = kind == .motion ? "\(UInt(bitPattern: template)) \(timing?.duration ?? end.seconds)" : title
        let written = timing?.source.map { "\($0.location.file.path) \($0.location.line) \($0.location.column)" }
        let key = "\(kind) \(start.flicks) \(kind == .transition ? title : written ?? kin)"
        let known = places[key]
        places[key] = (known?.index ?? activities.count, node.id)
        if let known {
            return activities[known.index].join(until: end, by: timing, isAnother: known.lastNode != node.id)
        }
        let isBuiltIn = node.role != .screen && node.template.location.file.isBuiltIn
        activities.append(
            Activity(
                kind: kind, title: title, start: start, end: end, template: template, isBuiltIn: isBuiltIn,
                timing: timing))
        activities[activities.count - 1].layerCount = turns
        activities[activities.count - 1].stagger = stagger
    }
}

extension Activity {
    /// It keeps the timing of the layer that sets off first.
    fileprivate mutating func join(until otherEnd: Time, by other: Timing?, isAnother: Bool) {
        end = max(end, otherEnd)
        if isAnother { layerCount += 1 }
        guard let own = timing, let other else { return }
        let lead = Time(seconds: other.delay - own.delay)
        stagger = lead < .zero ? stagger - lead : max(stagger, lead)
        if lead < .zero { timing = other }
    }
}
