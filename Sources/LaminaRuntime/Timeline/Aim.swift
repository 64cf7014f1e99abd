import LaminaGraphics
import LaminaScene

/// A point of the scene, as a recording names it.
struct Aim {
    private let world: World
    private let point: Point

    init(in world: World, at point: Point) {
        self.world = world
        self.point = point
    }

    private var rounded: Point { point.rounded(toParts: 10) }

    var plainTarget: Script.Target {
        .point(Expression(rounded.x, at: world.scene.location), Expression(rounded.y, at: world.scene.location))
    }

    /// By the address of what lies there, if that leads back to the same layers.
    var target: Script.Target {
        let hits = Hits(at: point, in: world)
        guard let taker = hits.taker else { return plainTarget }
        var addresses: [NodeID: String] = [:]
        world.addresses.forEachLayer { node, address in if node.role != .screen { addresses[node.id] = address } }
        // The content of a scroller is no better a guide than the scroller itself.
        let inner = taker.scrolling == nil ? taker.drawnChildren : []
        for node in [taker] + inner + taker.lineage.dropFirst() {
            if let address = addresses[node.id], let target = target(on: node, addressed: address, hitting: hits) {
                return target
            }
        }
        return plainTarget
    }

    private func target(on node: Node, addressed whole: String, hitting hits: Hits) -> Script.Target? {
        guard node.size.min() > 0, !node.lineage.contains(where: { $0.name?.contains(".") == true }) else { return nil }
        let local = node.placement.point(fromScene: point)
        guard Rect(size: node.size).contains(local) else { return nil }
        let spellings = [String(whole.split(separator: "/").last ?? ""), whole].filter { $0 != "none" }
        guard let address = spellings.first(where: { world.addresses.layer(addressed: $0, at: nil) === node }) else {
            return nil
        }
        for parts in [1.0, 10, 100] {
            let spot = Script.Spot(percent: (local / node.size * 100).rounded(toParts: parts))
            let target = Script.Target.address(
                Expression(text: address, at: world.scene.location), spot, fallback: rounded)
            guard let again = world.scriptPlayer.point(target), (again - point).length < 1 else { continue }
            if Hits(at: again, in: world).nodes == hits.nodes { return target }
        }
        return nil
    }
}

extension SIMD2<Double> {
    /// To the very numbers that their decimals are read back as.
    func rounded(toParts parts: Double) -> Self { (self * parts).rounded(.toNearestOrEven) / parts }
}
