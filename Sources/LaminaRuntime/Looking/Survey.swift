import LaminaGraphics
import LaminaScene
import LaminaSystem

/// What a simulation shows, for an inspector.
package struct Survey {
    private static let mostHolders: Int = 40

    private let simulation: Simulation

    package init(_ simulation: Simulation) { self.simulation = simulation }

    private var world: World { simulation.world }

    /// The one that a script's step would find.
    package func layer(addressed address: String) -> SurveyedLayer? {
        _ = simulation.frame()
        return world.addresses.layer(addressed: address, at: nil).map {
            SurveyedLayer(identity: address, address: address, depth: 0, node: $0, simulation: simulation)
        }
    }

    /// Those that are drawn, each before those inside it, without the frames that only hold screens.
    package var layers: [SurveyedLayer] {
        _ = simulation.frame()
        var result: [SurveyedLayer] = []
        var around: [NodeID: (identity: String, depth: Int)] = [:]
        var counts: [String: Int] = [:]
        var places: [ObjectIdentifier: Int] = [:]
        func place(of node: Node) -> Int? {
            if node.role == .child, places[ObjectIdentifier(node.template)] == nil {
                for (index, child) in (node.parent?.template.children ?? []).enumerated() {
                    places[ObjectIdentifier(child)] = index
                }
            }
            return places[ObjectIdentifier(node.template)]
        }
        world.addresses.forEachLayer { node, address in
            let outer = node.parent.flatMap { around[$0.id] } ?? ("", 0)
            guard node.role != .root, node !== world.frontHost, node.entry?.isModal != true else {
                return around[node.id] = outer
            }
            let name = address ?? "\(outer.identity)#\(place(of: node) ?? -1).\(node.state.index)"
            counts[name, default: 0] += 1
            let identity = counts[name] == 1 ? name : "\(name)#\(counts[name] ?? 0)"
            around[node.id] = (identity, outer.depth + 1)
            result.append(
                SurveyedLayer(
                    identity: identity, address: address, depth: outer.depth, node: node, simulation: simulation))
        }
        return result
    }

    /// The scene's state, and that of the screens and the instances among some layers. Those with a range come first.
    package func knobs(with layers: [SurveyedLayer] = []) -> [Knob] {
        let holders = layers.lazy.filter { $0.node.template.variables.contains(where: \.isOwnState) }.prefix(
            Self.mostHolders)
        let all = knobs(of: world.root, as: nil) + holders.flatMap { knobs(of: $0.node, as: $0) }
        return all.filter { $0.variable.range != nil } + all.filter { $0.variable.range == nil }
    }

    private func knobs(of node: Node, as layer: SurveyedLayer?) -> [Knob] {
        node.template.variables.enumerated().filter { layer == nil || $1.isOwnState }.map { slot, variable in
            Knob(
                variable: variable, value: node.variables[slot].withoutItemIDs.plain(isDark: world.isDark),
                first: variable.initial.value(in: node).withoutItemIDs.plain(isDark: world.isDark), holder: layer)
        }
    }

    /// The animations on show that never end.
    package var endlessActivities: [Activity] { ActivityList(in: world) { $0 == .never }.activities }
}

extension Variable {
    fileprivate var isOwnState: Bool { role == .state && !initial.location.file.isBuiltIn }
}

/// A value of state.
package struct Knob {
    package let variable: Variable
    package let value: Value
    package let first: Value
    /// The screen or the instance that has it. Nil for the scene's own.
    package let holder: SurveyedLayer?

    /// A recording has to be able to name its holder.
    package var canTurn: Bool { holder == nil || holder?.address != nil }
}

/// A layer that is drawn, as an inspector sees it. It speaks of the instant at which its simulation is.
package struct SurveyedLayer {
    /// The same in every simulation of a scene, and through edits that leave the layer in its place.
    package let identity: String
    package let address: String?
    /// How many layers of the survey lie around it.
    package let depth: Int
    fileprivate let node: Node
    /// A node is of use only while its simulation lives.
    fileprivate let simulation: Simulation

    package var title: String { isCopy ? "\(node.title)[\(node.state.index)]" : node.title }
    /// What all the copies of its repeat are called.
    package var sharedTitle: String { node.title }
    package var isCopy: Bool { node.template.repetition != nil }
    package var isNamed: Bool { address != nil }
    package var template: LayerTemplate { node.template }
    var isFadedOut: Bool { node.lineage.contains { $0.number(.opacity) <= 0.01 } }

    /// Where it is written. A part of a built-in component counts as that component's use.
    package var location: Location {
        node.lineage.map(\.template.location).first { !$0.file.isBuiltIn } ?? node.template.location
    }

    /// Its words, or the name of its icon or file.
    package var text: String? {
        guard let content = node.template.content, content != .path else { return nil }
        return node.shown(content.property).text(isDark: false)
    }

    package var values: [JSON.Member] { Inspection.json(of: node).members }
    package var bounds: Rect { node.placement.sceneBounds }

    /// Of its box in the scene, clockwise from the top left.
    package var corners: [Point] {
        guard !node.flights.isCarried else { return bounds.corners }
        return Rect(size: node.size).corners.compactMap(node.placement.projection().apply(to:))
    }

    /// Of its box among the layers beside it, so that it stays still while only its parent moves.
    package var ownCenter: Point {
        node.placement.update()
        return node.layer.transform.apply(to: node.size / 2)
    }

    fileprivate var paints: Bool {
        let layer = node.layer
        return layer.fill != nil || layer.content != nil || layer.border != nil || layer.hasBackdrop
    }

    fileprivate func shows(at point: Point) -> Bool {
        guard node.placement.projection().isInvertible else { return false }
        return node.lineage.allSatisfy { outer in
            let cuts = outer === node || outer.style.clips
            return outer.number(.opacity) > 0.01
                && (!cuts || outer.style.box.contains(outer.placement.point(fromScene: point)))
        }
    }
}

extension [SurveyedLayer] {
    /// The frontmost that shows something at a point of the scene, or failing that the frontmost that lies there.
    package func layer(at point: Point) -> SurveyedLayer? {
        last { $0.paints && $0.shows(at: point) } ?? last { $0.shows(at: point) }
    }
}
