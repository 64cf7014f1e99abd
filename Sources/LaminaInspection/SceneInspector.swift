import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// Gives inspection tools read access to the layers and state of a simulation.
package struct SceneInspector {
    private static let maxKnobOwners: Int = 40

    private let simulation: Simulation

    package init(_ simulation: Simulation) { self.simulation = simulation }

    var world: World { simulation.world }

    /// Returns the layer that a script's step with this address would find.
    package func layer(addressed address: String) -> InspectedLayer? {
        _ = simulation.frame()
        return world.pathResolver.layer(addressed: address, at: nil).map {
            InspectedLayer(identity: address, address: address, depth: 0, node: $0, simulation: simulation)
        }
    }

    /// The drawn layers in pre-order, without the containers that only host screens.
    package var layers: [InspectedLayer] {
        _ = simulation.frame()
        var result: [InspectedLayer] = []
        var visited: [NodeID: (identity: String, depth: Int)] = [:]
        var counts: [String: Int] = [:]
        var childIndices: [ObjectIdentifier: Int] = [:]
        func childIndex(of node: Node) -> Int? {
            if node.role == .child, childIndices[ObjectIdentifier(node.template)] == nil {
                for (index, child) in (node.parent?.template.children ?? []).enumerated() {
                    childIndices[ObjectIdentifier(child)] = index
                }
            }
            return childIndices[ObjectIdentifier(node.template)]
        }
        world.pathResolver.forEachLayer { node, address in
            let outer = node.parent.flatMap { visited[$0.id] } ?? ("", 0)
            guard !node.onlyHostsScreens else { return visited[node.id] = outer }
            let name = address ?? "\(outer.identity)#\(childIndex(of: node) ?? -1).\(node.index)"
            counts[name, default: 0] += 1
            let identity = counts[name] == 1 ? name : "\(name)#\(counts[name] ?? 0)"
            visited[node.id] = (identity, outer.depth + 1)
            result.append(
                InspectedLayer(
                    identity: identity, address: address, depth: outer.depth, node: node, simulation: simulation))
        }
        return result
    }

    /// Returns the state variables of the scene, and of the screens and component instances among `layers`. Those with
    /// a range come first.
    package func knobs(with layers: [InspectedLayer] = []) -> [Knob] {
        let owners = layers.lazy.filter { $0.node.template.variables.contains(where: \.isOwnState) }.prefix(
            Self.maxKnobOwners)
        let all = knobs(of: world.root, as: nil) + owners.flatMap { knobs(of: $0.node, as: $0) }
        return all.filter { $0.variable.range != nil } + all.filter { $0.variable.range == nil }
    }

    private func knobs(of node: Node, as layer: InspectedLayer?) -> [Knob] {
        node.template.variables.enumerated().filter { layer == nil ? $1.role == .state : $1.isOwnState }.map {
            slot, variable in
            Knob(
                variable: variable, value: node.variables[slot].withoutItemIDs.plain(isDark: world.isDark),
                initialValue: variable.initial.value(in: node).withoutItemIDs.plain(isDark: world.isDark), owner: layer)
        }
    }

    /// The endless animations of the drawn layers.
    package var endlessActivities: [Activity] { ActivityCollector(in: world) { $0 == .never }.activities }
}

extension Node {
    /// True for the root, its stack and the frame of a modal, which an inspector does not list.
    var onlyHostsScreens: Bool { role == .root || self === world.rootStackHost || entry?.isModal == true }
}

extension Variable {
    fileprivate var isOwnState: Bool { role == .state && !initial.location.file.isBuiltIn }
}

/// A state variable as the playground shows it for editing.
package struct Knob {
    package let variable: Variable
    package let value: Value
    package let initialValue: Value
    /// The screen or component instance that owns the variable, or nil if the scene does.
    package let owner: InspectedLayer?

    /// True if the variable can be edited, which requires that a recording can address its owner.
    package var isEditable: Bool { owner == nil || owner?.address != nil }
}

/// A drawn layer as an inspector sees it. Its properties reflect the simulation's current time.
package struct InspectedLayer {
    /// A key that is the same in every simulation of a scene, and across edits that do not move the layer in the tree.
    package let identity: String
    package let address: String?
    /// The number of inspected layers that enclose this one.
    package let depth: Int
    let node: Node
    /// Keeps the simulation alive, because a node is only usable while that lives.
    let simulation: Simulation

    package var title: String { isCopy ? "\(node.title)[\(node.index)]" : node.title }
    /// The title without the copy's index, which all copies of a repeat share.
    package var titleWithoutIndex: String { node.title }
    package var isCopy: Bool { node.template.repeatSpec != nil }
    package var isNamed: Bool { address != nil }
    package var isScreen: Bool { node.role == .screen }
    package var template: LayerTemplate { node.template }
    /// The layer as its formulas see it.
    package var context: any ExpressionContext { node }
    var isFadedOut: Bool { node.selfAndAncestors.contains { $0.number(.opacity) <= 0.01 } }

    /// The layer's location in the source. For a part of a built-in component, it is where that component is used.
    package var location: Location {
        node.selfAndAncestors.map(\.template.location).first { !$0.file.isBuiltIn } ?? node.template.location
    }

    /// The layer's text, or the name of its icon or file.
    package var text: String? {
        guard let content = node.template.content, content != .path else { return nil }
        return node.presentedValue(content.property).text(isDark: false)
    }

    package var values: [JSON.Member] { InspectionReport.json(of: node).members }
    package var bounds: Rect { node.placement.sceneBounds }

    /// The corners of the layer's box in scene coordinates, clockwise from the top left.
    package var corners: [Point] {
        guard !node.sharedElement.isDisplaced else { return bounds.corners }
        return Rect(size: node.size).corners.compactMap(node.placement.projection().apply(to:))
    }

    /// The centre of the layer's box in its parent's content coordinates, so that it is unaffected by the parent's
    /// motion.
    package var centerInParent: Point {
        node.placement.update()
        return node.layer.transform.apply(to: node.size / 2)
    }

    /// Returns true if the layer draws at a scene point that lies in its box. An unfilled path draws only near its
    /// stroke.
    fileprivate func drawsSomething(at point: Point) -> Bool {
        let layer = node.layer
        // These two keys move what a layer draws to a sublayer.
        let declared = node.template.declared
        if declared.contains(.merge) || (declared.contains(.preserve3D) && declared.contains(.fill)) { return true }
        if layer.fill != nil || layer.border != nil || layer.hasBackdrop { return true }
        guard case .shape(let shape) = layer.content, shape.fill == nil, let stroke = shape.stroke else {
            return layer.content != nil
        }
        let local = node.placement.point(fromScene: point)
        // The margin lets a pointer hit a hairline.
        let hitRadius = stroke.style.width / 2 + 6
        return shape.path.flattened(tolerance: 1).contains { $0.passes(within: hitRadius, of: local) }
    }

    fileprivate func isVisible(at point: Point) -> Bool {
        guard node.placement.projection().isInvertible else { return false }
        return node.selfAndAncestors.allSatisfy { outer in
            let clips = outer === node || outer.style.clips
            return outer.number(.opacity) > 0.01
                && (!clips || outer.style.box.contains(outer.placement.point(fromScene: point)))
        }
    }
}

extension [InspectedLayer] {
    /// Returns the frontmost layer that draws something at a point in scene coordinates, or else the frontmost whose
    /// box contains it.
    package func layer(at point: Point) -> InspectedLayer? {
        last { $0.isVisible(at: point) && $0.drawsSomething(at: point) } ?? last { $0.isVisible(at: point) }
    }
}
