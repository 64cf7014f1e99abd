import LaminaGraphics
import LaminaModel

/// Converts a point in scene coordinates to the target that a recorded script uses for it.
package struct RecordedTarget {
    private let world: World
    private let point: Point
    private let location: Location

    package init(in world: World, at point: Point) {
        self.world = world
        self.point = point
        location = world.scene.location.withoutText
    }

    private var rounded: Point { point.rounded(toParts: 10) }

    /// The target as plain coordinates, rounded to a tenth of a point.
    package var pointTarget: Script.Target {
        .point(Expression(rounded.x, at: location), Expression(rounded.y, at: location))
    }

    /// The target as a layer's address and a position in that layer, if that hits the same layers. Otherwise it is
    /// `pointTarget`.
    package var target: Script.Target {
        let hits = HitTest(at: point, in: world)
        guard let pressTarget = hits.pressTarget else { return pointTarget }
        var addresses: [NodeID: String] = [:]
        world.pathResolver.forEachLayer { node, address in if node.role != .screen { addresses[node.id] = address } }
        // A scroller's children make no more stable a target than the scroller itself.
        let inner = pressTarget.scrolling == nil ? pressTarget.drawnChildren : []
        for node in [pressTarget] + inner + pressTarget.selfAndAncestors.dropFirst() {
            if let address = addresses[node.id], let target = target(on: node, addressed: address, hitting: hits) {
                return target
            }
        }
        return pointTarget
    }

    private func target(on node: Node, addressed fullAddress: String, hitting hits: HitTest) -> Script.Target? {
        guard node.size.min() > 0, !node.selfAndAncestors.contains(where: { $0.name?.contains(".") == true }) else {
            return nil
        }
        let local = node.placement.point(fromScene: point)
        guard Rect(size: node.size).contains(local) else { return nil }
        let candidates = [String(fullAddress.split(separator: "/").last ?? ""), fullAddress].filter { $0 != "none" }
        guard let address = candidates.first(where: { world.pathResolver.layer(addressed: $0, at: nil) === node })
        else {
            return nil
        }
        for parts in [1.0, 10, 100] {
            let spot = Script.LayerPoint(percent: (local / node.size * 100).rounded(toParts: parts))
            let target = Script.Target.address(
                Expression(text: address, at: location), spot, fallback: rounded)
            guard let resolved = world.scriptPlayer.point(target), (resolved - point).length < 1 else { continue }
            if HitTest(at: resolved, in: world).nodes == hits.nodes { return target }
        }
        return nil
    }
}

extension SIMD2<Double> {
    /// Rounds to multiples of 1 / `parts`, giving exactly the numbers that their decimal forms parse back to.
    package func rounded(toParts parts: Double) -> Self { (self * parts).rounded(.toNearestOrEven) / parts }
}
