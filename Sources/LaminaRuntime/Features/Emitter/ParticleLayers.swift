import LaminaGraphics
import LaminaModel

/// Draws an emitter's particles. Each prototype is evaluated at fixed ages, and a particle is drawn as a copy of the
/// sample for its age.
struct ParticleLayers {
    final class Cache: FeatureCache {
        /// The value that expressions read as `age`.
        fileprivate(set) var age: Double = 0
        fileprivate var prototypes: [NodeID: Prototype] = [:]

        static func of(_ node: Node) -> Cache? { node.extras?.features.lazy.compactMap { $0 as? Cache }.first }
    }

    /// The cached samples and reusable render layers for one child of the emitter.
    fileprivate final class Prototype {
        let id: NodeID
        let dependsOnAge: Bool
        /// True if age affects only the prototype's transform and opacity.
        let hasStaticContent: Bool
        /// The prototype's render layer at each sampled age, evaluated on demand.
        var samples: [Layer?]
        /// One reusable render layer for each live particle, with the sample that was last copied into it.
        var pool: [(layer: Layer, sample: Layer?)] = []
        var usedCount: Int = 0
        /// The time until which the cached samples stay valid.
        var validUntil: Time = .never

        init(_ node: Node) {
            id = node.id
            dependsOnAge = node.template.readsAge
            let template = node.template
            let isTransformOrOpacity = { (property: Property) in property == .opacity || property.traits == .transformed
            }
            hasStaticContent =
                !(template.children + template.spans + [template.mask].compactMap { $0 }).contains { $0.readsAge }
                && template.bindings.allSatisfy { !$0.reads(.age) || isTransformOrOpacity($0.property) }
            samples = Array(repeating: nil, count: dependsOnAge ? ParticleLayers.ageSteps + 1 : 1)
        }
    }

    fileprivate static let ageSteps: Int = 256

    let emitter: Emitter

    private var node: Node { emitter.node }

    var layers: [Layer] {
        let existing = Cache.of(node)
        let cache = existing ?? Cache()
        if existing == nil { node.extraCaches.features.append(cache) }
        node.memoize(.paintOrder) {
            cache.prototypes = Dictionary(pairs: node.children.map { ($0.id, Prototype($0)) })
        }
        let prototypes = cache.prototypes.values
        guard !prototypes.isEmpty else { return [] }
        let evaluation = node.evaluation
        for prototype in prototypes where evaluation.now >= prototype.validUntil {
            prototype.samples = prototype.samples.map { _ in nil }
            prototype.validUntil = .never
        }
        for prototype in prototypes { prototype.usedCount = 0 }
        node.layer.isScattered = true
        let center = node.size / 2
        let firstID = node.layer.id.part("particle")
        var layers: [Layer] = []
        for emission in emitter.emissions where evaluation.now < emission.restTime {
            evaluation.recordChange(from: emission.start, until: emission.restTime)
            let prototypes = (emission.prototypes ?? emitter.prototypes).compactMap { cache.prototypes[$0] }
            guard !prototypes.isEmpty else { continue }
            let birthplace = emission.settings.leavesTrail ? birthplaces(in: emission) : nil
            emission.forEachParticle(at: evaluation.now) { particle in
                let layer = dequeueLayer(
                    of: prototypes[particle.number % prototypes.count], aged: particle.age, in: cache)
                layer.id = firstID.copy(at: particle.number)
                layer.degrees += particle.degrees
                layer.transform = particle.placement * layer.transform
                if let birthplace { layer.transform = birthplace(particle) * layer.transform }
                layer.transform.origin += center
                layer.commitPlacement()
                layers.append(layer)
            }
        }
        return layers
    }

    /// Returns a function that gives the transform from where a particle was born to where the emitter is now.
    private func birthplaces(in emission: EmissionInterval) -> ((EmissionInterval.Particle) -> Transform)? {
        let (now, trail) = (node.evaluation.now, emitter.trail)
        let current = EmitterTrail.Sample(time: now, placement: EmitterTrail.placement(of: node), isMoving: false)
        guard current.placement.isInvertible else { return nil }
        let toEmitter = current.placement.inverse
        return { particle in
            let birth = emission.burst > 0 ? emission.start : max(now - Time(seconds: particle.seconds), emission.start)
            return toEmitter * trail.placement(at: birth, before: current)
        }
    }

    /// Returns the next pooled layer, set up for a particle of the given age. Its transform and opacity are
    /// interpolated between the two nearest samples.
    private func dequeueLayer(of prototype: Prototype, aged age: Double, in cache: Cache) -> Layer {
        let position = prototype.dependsOnAge ? age * Double(Self.ageSteps) : 0
        let look = look(of: prototype, step: Int(position), in: cache)
        let poolIndex = prototype.usedCount
        prototype.usedCount += 1
        if poolIndex == prototype.pool.count { prototype.pool.append((Layer(), nil)) }
        let layer = prototype.pool[poolIndex].layer
        let model = prototype.hasStaticContent ? self.look(of: prototype, step: 0, in: cache) : look
        if prototype.pool[poolIndex].sample !== model {
            layer.assign(from: model)
            prototype.pool[poolIndex].sample = model
        }
        layer.transform = look.transform
        layer.degrees = look.degrees
        layer.opacity = look.opacity
        guard prototype.dependsOnAge else { return layer }
        let next = self.look(of: prototype, step: Int(position) + 1, in: cache)
        let fraction = position - position.rounded(.down)
        layer.opacity += (next.opacity - look.opacity) * fraction
        layer.transform.xAxis += (next.transform.xAxis - look.transform.xAxis) * fraction
        layer.transform.yAxis += (next.transform.yAxis - look.transform.yAxis) * fraction
        layer.transform.origin += (next.transform.origin - look.transform.origin) * fraction
        return layer
    }

    private func look(of prototype: Prototype, step: Int, in cache: Cache) -> Layer {
        if let cached = prototype.samples[step] { return cached }
        guard let child = node.world.tree[prototype.id] else { return Layer() }
        var look = Layer()
        let expiry = node.evaluation.expiry { look = node.extend(.paintOrder) { sample(child, step: step, in: cache) } }
        prototype.validUntil = min(prototype.validUntil, expiry)
        prototype.samples[step] = look
        return look
    }

    /// Evaluates a prototype at one age. Everywhere else its age is 0, whichever particles were drawn last.
    private func sample(_ child: Node, step: Int, in cache: Cache) -> Layer {
        func setAge(_ age: Double) {
            cache.age = age
            child.forEachNode(.existing) { $0.markValuesStale() }
        }
        setAge(Double(step) / Double(Self.ageSteps))
        defer { setAge(0) }
        child.rendering.update()
        let look = child.layer.frozen
        // A prototype that has been hidden or removed keeps its live particles, unless it plays an exit animation
        // on them.
        if child.hidesByAge ? child.flag(.hidden) : child.template.hasAnimation(.exit) && !child.isDrawn {
            look.opacity = 0
        }
        // Particles have no depth, so a 3D rotation is drawn without perspective.
        look.projection = nil
        look.anchor = child.size / 2
        look.transform.origin -= child.size / 2
        return look
    }
}

extension Layer {
    /// A deep copy that later frames do not modify.
    fileprivate var frozen: Layer {
        let copy = Layer(copying: self)
        copy.children = children.map { $0.frozen }
        copy.mask = mask?.frozen
        copy.commit()
        return copy
    }
}
