import LaminaGraphics
import LaminaScene

/// Draws an emitter's particles. Each kind is worked out at fixed ages, and a particle is a copy of the nearest.
struct ParticleLayers {
    final class Cache {
        /// What `age` reads.
        fileprivate(set) var age: Double = 0
        fileprivate var kinds: [NodeID: Kind] = [:]
    }

    fileprivate final class Kind {
        let id: NodeID
        let ages: Bool
        /// Whether its age does no more than move and fade it.
        let keepsItsLook: Bool
        var looks: [Layer?]
        /// One for each of its particles on show, with the look that it was last given.
        var pool: [(layer: Layer, look: Layer?)] = []
        var usedCount: Int = 0
        /// Until when the looks so far hold.
        var horizon: Time = .never

        init(_ node: Node) {
            id = node.id
            ages = node.template.readsAge
            let template = node.template
            let isPlacing = { (property: Property) in property == .opacity || property.traits == .transformed }
            keepsItsLook =
                !(template.children + template.spans + [template.mask].compactMap(\.self)).contains(where: \.readsAge)
                && template.bindings.allSatisfy { !$0.reads(.age) || isPlacing($0.property) }
            looks = Array(repeating: nil, count: ages ? ParticleLayers.ageSteps + 1 : 1)
        }
    }

    fileprivate static let ageSteps: Int = 256

    let emitter: Emitter

    private var node: Node { emitter.node }

    var layers: [Layer] {
        let cache = node.extraCaches.particles ?? Cache()
        node.extraCaches.particles = cache
        node.refresh(.order) { cache.kinds = Dictionary(uniqueKeysWithValues: node.children.map { ($0.id, Kind($0)) }) }
        let kinds = cache.kinds.values
        guard !kinds.isEmpty else { return [] }
        let moment = node.moment
        for kind in kinds where moment.now >= kind.horizon {
            kind.looks = kind.looks.map { _ in nil }
            kind.horizon = .never
        }
        for kind in kinds { kind.usedCount = 0 }
        node.layer.isScattered = true
        let center = node.size / 2
        var layers: [Layer] = []
        for spell in emitter.spells where moment.now < spell.restTime {
            moment.changes(from: spell.start, until: spell.restTime)
            let kinds = (spell.kinds ?? emitter.kinds).compactMap { cache.kinds[$0] }
            guard !kinds.isEmpty else { continue }
            spell.forEachParticle(at: moment.now) { particle in
                let layer = next(of: kinds[particle.number % kinds.count], aged: particle.age, in: cache)
                layer.transform = particle.placement * layer.transform
                layer.transform.origin += center
                layer.commitPlacement()
                layers.append(layer)
            }
        }
        return layers
    }

    /// Between two ages it moves and fades smoothly.
    private func next(of kind: Kind, aged age: Double, in cache: Cache) -> Layer {
        let position = kind.ages ? age * Double(Self.ageSteps) : 0
        let look = look(of: kind, step: Int(position), in: cache)
        let place = kind.usedCount
        kind.usedCount += 1
        if place == kind.pool.count { kind.pool.append((Layer(), nil)) }
        let layer = kind.pool[place].layer
        let model = kind.keepsItsLook ? self.look(of: kind, step: 0, in: cache) : look
        if kind.pool[place].look !== model {
            layer.take(from: model)
            kind.pool[place].look = model
        }
        layer.transform = look.transform
        layer.opacity = look.opacity
        guard kind.ages else { return layer }
        let next = self.look(of: kind, step: Int(position) + 1, in: cache)
        let share = position - position.rounded(.down)
        layer.opacity += (next.opacity - look.opacity) * share
        layer.transform.xAxis += (next.transform.xAxis - look.transform.xAxis) * share
        layer.transform.yAxis += (next.transform.yAxis - look.transform.yAxis) * share
        layer.transform.origin += (next.transform.origin - look.transform.origin) * share
        return layer
    }

    private func look(of kind: Kind, step: Int, in cache: Cache) -> Layer {
        if let known = kind.looks[step] { return known }
        guard let child = node.world.tree[kind.id] else { return Layer() }
        cache.age = Double(step) / Double(Self.ageSteps)
        child.forEachNode(.made) { $0.caches.cells = $0.caches.cells.map { _ in .unknown } }
        let moment = node.moment
        let look = moment.unnoticed {
            moment.horizon = .never
            child.drawing.update()
            let look = child.layer.frozen
            // A kind that has been hidden or removed keeps its particles, unless it plays an exit on them.
            if child.hidesByAge ? child.flag(.hidden) : child.template.hasAnimation(.exit) && !child.isDrawn {
                look.opacity = 0
            }
            kind.horizon = min(kind.horizon, moment.horizon)
            return look
        }
        // A particle has no depth, so one that turns over is seen from far away.
        look.projection = nil
        look.transform.origin -= child.size / 2
        kind.looks[step] = look
        return look
    }
}

extension Layer {
    /// A copy that no later frame changes.
    fileprivate var frozen: Layer {
        let copy = Layer(copying: self)
        copy.children = children.map(\.frozen)
        copy.mask = mask?.frozen
        copy.commit()
        return copy
    }
}
