import LaminaGraphics
import LaminaScene

/// One element in flight. If several changes carry it at once, each goes on from where the one before has it.
struct Flight {
    private let host: Node
    private var look: FlightLook
    /// Each layer that it stands for, with its share. The shares add up to one.
    private var ends: [(end: FlightEnd, weight: Double)]
    /// It is drawn above this screen.
    private(set) var screen: Node?

    init(from end: FlightEnd, in host: Node) {
        self.host = host
        look = end.look
        ends = [(end, 1)]
    }

    func stands(for node: Node) -> Bool { ends.contains { $0.end.node === node } }

    /// `share` may overshoot.
    mutating func move(towards goal: Flight, by share: Double) {
        look.move(towards: goal.look, by: share)
        let weight = share.clamped(0, 1)
        for index in ends.indices { ends[index].weight *= 1 - weight }
        for (end, part) in goal.ends {
            if let index = ends.firstIndex(where: { $0.end.node === end.node }) {
                ends[index].weight += weight * part
            } else {
                ends.append((end, weight * part))
            }
        }
    }

    /// All that fly between the screens of a stack.
    static func all(in stack: Stack) -> [Flight] {
        let passages = stack.awakeEntries.compactMap(\.passage).filter(\.hasFlights)
        /// An end may itself be in flight on its own screen.
        func end(_ node: Node) -> Flight {
            let carriers = passages.filter { $0.carries(node) }
            let resting = { (screen: Node) in screen.entry?.transform(restingIn: carriers) }
            let swaps = node.lineage.lazy.filter(\.state.$swaps.exists).flatMap {
                Swaps(of: $0).flights(in: stack.host, resting: resting) { $0 === node }
            }
            return swaps.first { _ in true }
                ?? Flight(from: FlightEnd(node, in: stack.host, resting: resting), in: stack.host)
        }
        var flights: [Flight] = []
        for passage in passages where passage.isRunning {
            // It has arrived once a sheet is at its lowest detent.
            let lowest = passage.upper.entry?.detents.min() ?? 1
            let share = lowest < 1 ? min(passage.presence / lowest, 1) : passage.presence
            for (lower, upper) in passage.flyingNodes {
                let index = flights.firstIndex { $0.stands(for: lower) } ?? flights.count
                if index == flights.count { flights.append(end(lower)) }
                let goal = end(upper)
                flights[index].move(towards: goal, by: share)
                if let pull = passage.pull {
                    flights[index].look.center +=
                        (goal.look.center + pull.travel - flights[index].look.center) * pull.weight
                }
                flights[index].screen = passage.upper
            }
        }
        return flights
    }

    /// The layer of each, once the screens have been drawn. It also puts their stand-ins in place.
    static func layers(of flights: [Flight]) -> [Layer] {
        for flight in flights {
            for (end, _) in flight.ends {
                end.node.extraCaches.flight = Flights.Cache(
                    host: flight.host, look: flight.look, face: end.transform(in: flight.look))
            }
        }
        // Inner ones first, as their stand-ins are a part of the outer ones' faces.
        return flights.reversed().map(\.layer).reversed()
    }

    private var layer: Layer {
        let box = box
        let standIns = ends.map { StandIn(for: $0.end, weight: $0.weight, in: host) }
        for standIn in standIns { standIn.show(box) }
        box.transform = Transform(translation: -look.visible.minimum) * box.transform
        box.opacity *= 1 - (standIns.map(\.nearness).max() ?? 0)
        box.commitPlacement()
        let window = Layer()
        window.box = RoundedBox(size: look.visible.size)
        window.transform = Transform(translation: look.visible.minimum)
        window.clips = true
        window.children = [box]
        window.commit()
        return window
    }

    private var box: Layer {
        // The two kinds of corner differ by less than a pixel, so the change half way does not show.
        let isContinuous = ends.max { $0.weight < $1.weight }?.end.node.layer.box.isContinuous == true
        let isCut = ends.contains(where: \.end.node.layer.clips)
        // The faces' light adds up, as their shares do: a cross-fade with no dip half way.
        let blend = Layer()
        blend.children = ends.map {
            $0.end.face(in: look, opacity: $0.weight, isContinuous: isContinuous, isCut: isCut)
        }
        blend.isIsolated = true
        blend.commit()
        let box = Layer()
        box.box = RoundedBox(size: look.size, radii: look.radii, isContinuous: isContinuous)
        box.transform = look.transform
        box.opacity = look.opacity.clamped(0, 1)
        box.fill = look.fill.w > 0 ? .color(look.fill) : nil
        box.border = look.border.width > 0 ? Border(width: look.border.width, paint: .color(look.border.color)) : nil
        box.shadows = look.shadows.filter { $0.color.w > 0 }
        box.backdropBlur = look.backdropBlur
        box.backdropSaturation = look.backdropSaturation
        // Glass has to see what lies behind the flight, which a face cannot.
        let panes = ends.filter { $0.end.node.layer.glass != nil }.map { end, weight in
            let pane = Layer()
            pane.box = box.box
            pane.glass = end.node.layer.glass
            pane.opacity = weight
            pane.commit()
            return pane
        }
        box.children = panes + [blend]
        box.commit()
        return box
    }
}
