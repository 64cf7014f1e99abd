import LaminaGraphics
import LaminaModel

/// One shared element in flight between its endpoints. If several transitions carry the element at once, each
/// interpolates from the result of the previous one.
struct Flight {
    /// The node in whose coordinate space the flight is drawn.
    private let host: Node
    private var appearance: FlightAppearance
    /// The layers that the flight represents, each with its cross-fade weight. The weights sum to one.
    private var endpoints: [(end: FlightEndpoint, weight: Double)]
    /// How far the last interpolation went outside 0...1, which the weights do not show.
    private var overshoot: Double = 0
    /// The screen above which the flight is drawn.
    private(set) var screen: Node?

    init(from end: FlightEndpoint, in host: Node) {
        self.host = host
        appearance = end.appearance
        endpoints = [(end, 1)]
    }

    func hasEndpoint(for node: Node) -> Bool { endpoints.contains { $0.end.node === node } }

    /// Interpolates towards another flight. `fraction` may lie outside 0...1 when a spring overshoots.
    mutating func interpolate(towards goal: Flight, by fraction: Double) {
        appearance.interpolate(towards: goal.appearance, by: fraction)
        let weight = fraction.clamped(0, 1)
        overshoot = fraction - weight
        for index in endpoints.indices { endpoints[index].weight *= 1 - weight }
        for (end, goalWeight) in goal.endpoints {
            if let index = endpoints.firstIndex(where: { $0.end.node === end.node }) {
                endpoints[index].weight += weight * goalWeight
            } else {
                endpoints.append((end, weight * goalWeight))
            }
        }
    }

    /// Returns all flights between the screens of a stack.
    static func all(in stack: Stack) -> [Flight] {
        let screenTransitions = stack.awakeEntries.compactMap { $0.screenTransition }.filter { $0.hasFlights }
        /// Returns the flight's value at one endpoint, which may itself be in a matched-geometry flight within its
        /// screen.
        func endpointFlight(_ node: Node) -> Flight {
            let carriers = screenTransitions.filter { $0.carries(node) }
            let resting = { (screen: Node) in screen.entry?.transform(restingIn: carriers) }
            let matchedFlights = node.selfAndAncestors.lazy.filter({ $0.has(.matchedGeometry) }).flatMap {
                MatchedGeometry(of: $0).flights(in: stack.host, resting: resting) { $0 === node }
            }
            return matchedFlights.first { _ in true }
                ?? Flight(from: FlightEndpoint(node, in: stack.host, resting: resting), in: stack.host)
        }
        var flights: [Flight] = []
        for screenTransition in screenTransitions where screenTransition.isRunning {
            let fraction = screenTransition.flightFraction
            var pulled: [(node: Node, shift: Point)] = []
            for (lower, upper) in screenTransition.flyingNodes {
                let index = flights.firstIndex { $0.hasEndpoint(for: lower) } ?? flights.count
                if index == flights.count { flights.append(endpointFlight(lower)) }
                let goal = endpointFlight(upper)
                flights[index].interpolate(towards: goal, by: fraction)
                if let pull = screenTransition.freeDrag {
                    // An element inside another keeps its place in that one.
                    let own = (goal.appearance.center + pull.travel - flights[index].appearance.center) * pull.weight
                    let shift = pulled.first { upper.lies(inside: $0.node) }?.shift ?? own
                    pulled.append((node: upper, shift: shift))
                    flights[index].appearance.center += shift
                }
                flights[index].screen = screenTransition.upper
            }
        }
        return flights
    }

    /// Returns a render layer for each flight, and installs the in-place cross-fades. The screens must already have
    /// been drawn.
    static func layers(of flights: [Flight]) -> [Layer] {
        for flight in flights {
            for (end, _) in flight.endpoints {
                end.node.extraCaches.flight = SharedElement.Cache(
                    host: flight.host, appearance: flight.appearance,
                    contentTransform: end.transform(in: flight.appearance, content: flight.style.content))
            }
        }
        // Inner flights are built first, because their in-place copies are part of the outer flights' content.
        return flights.reversed().map { $0.layer }.reversed()
    }

    private var style: FlightStyle {
        FlightStyle(of: endpoints.map { $0.end.node }, strongest: endpoints.max { $0.weight < $1.weight }?.end.node)
    }

    private func makeLayer(_ role: StaticString) -> Layer { endpoints[0].end.node.makeLayer(role) }

    private var layer: Layer {
        let box = box
        let crossfades = endpoints.map { InPlaceCrossfade(for: $0.end, weight: $0.weight, in: host) }
        for crossfade in crossfades { crossfade.show(box) }
        box.transform = Transform(translation: -appearance.clipRect.minimum) * box.transform
        box.opacity *= 1 - (crossfades.map { $0.strength }.max() ?? 0)
        box.commitPlacement()
        let clipLayer = makeLayer("flight")
        clipLayer.box = RoundedBox(size: appearance.clipRect.size)
        clipLayer.transform = Transform(translation: appearance.clipRect.minimum)
        clipLayer.clips = true
        clipLayer.children = [box]
        clipLayer.commit()
        return clipLayer
    }

    /// The render layer for the element's interpolated box, containing the cross-faded content of the endpoints.
    private var box: Layer {
        let style = style
        // The weights sum to one and the contents blend additively, so the cross-fade does not dim half way.
        let blend = makeLayer("crossfade")
        let parts = PartFlight(of: style.resizesParts ? endpoints : [], size: appearance.size, overshoot: overshoot)
        blend.children = endpoints.map { end, weight in
            end.contentLayer(in: appearance, weight: weight, style: style, resized: parts.layers[end.node.id])
        }
        blend.isIsolated = true
        blend.commit()
        let box = makeLayer("box")
        box.anchor = appearance.size / 2
        box.degrees = appearance.degrees
        box.box = RoundedBox(size: appearance.size, radii: appearance.radii, isContinuous: style.isContinuous)
        box.transform = appearance.transform
        box.opacity = appearance.opacity.clamped(0, 1)
        box.fill = appearance.fill.w > 0 ? .color(appearance.fill) : nil
        box.border =
            appearance.border.width > 0
            ? Border(width: appearance.border.width, paint: .color(appearance.border.color)) : nil
        box.shadows = appearance.shadows.filter { $0.color.w > 0 }
        box.backdropBlur = appearance.backdropBlur
        box.backdropSaturation = appearance.backdropSaturation
        // Glass samples the backdrop behind the flight, so it cannot be inside the isolated cross-fade group.
        let panes = endpoints.filter { $0.end.node.layer.glass != nil }.map { end, weight in
            let pane = end.node.makeLayer("glass")
            pane.box = box.box
            pane.glass = end.node.layer.glass
            if let shape = end.node.layer.paneShape {
                pane.content = .shape(ShapeContent(path: shape.path, fill: nil, fillRule: shape.fillRule, stroke: nil))
                pane.transform = end.transform(in: appearance, content: style.content)
            }
            pane.opacity = weight
            pane.commit()
            return pane
        }
        box.children = panes + [blend]
        box.commit()
        return box
    }
}
