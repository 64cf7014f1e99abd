import LaminaGraphics
import LaminaScene

/// A sequence with its times and values worked out. Its speed is not worked in.
package struct SequencePlan: Sendable {
    /// What one step does to one property of the first layer that an address means.
    package struct Change: Sendable {
        package let layer: String
        package let template: ObjectIdentifier
        package let property: Property
        /// In seconds, before the timing's delay.
        package let start: Double
        package let stagger: Double
        package let timing: Timing
        package let from: [Double]?
        package let to: [Double]
        /// All that the layer sets, as it is without any sequence.
        package let resting: [Property: [Double]]
        /// Whether other copies get other values.
        package let variesByCopy: Bool
    }

    package let name: String
    package private(set) var place: LayerPlace
    package private(set) var changes: [Change] = []
    /// Each with its time, in words.
    package private(set) var actions: [(start: Double, what: String)] = []
    package let length: Double
    package let loops: Double
    package let autoreverses: Bool
    package let speed: Double
    package let isDriven: Bool

    static func all(of node: Node) -> [SequencePlan] { node.template.sequences.map { SequencePlan($0, on: node) } }

    private init(_ sequence: Choreography, on node: Node) {
        let (score, clock, troupe) = (
            Score(of: sequence, on: node), AnimationClock(sequence.clock, in: node), Troupe(of: node)
        )
        name = sequence.name
        place = LayerPlace(of: node)
        place.location = sequence.location
        isDriven = sequence.progress != nil
        length = isDriven ? score.restTime : score.length
        (loops, autoreverses, speed) = (clock.loops, clock.autoreverses, max(clock.speed, 1e-9))
        for bar in score.bars {
            if case .act(let action) = sequence.steps[bar.step] {
                actions.append((bar.start, action.summary(on: node)))
            }
            guard case .move(let move) = sequence.steps[bar.step], let timing = bar.timing else { continue }
            for target in move.targets {
                let members = troupe.members(at: target.address).map(\.node)
                let address = target.address.text(in: node)
                guard let first = members.first else {
                    actions.append((bar.start, "moves \(address), which has no copy at first"))
                    continue
                }
                let resting = first.restingValues
                for change in target.changes {
                    guard let binding = first.template.place(of: change.property).map({ first.template.bindings[$0] })
                    else { continue }
                    let ends = members.prefix(100).filter { $0.template === first.template }.map { copy in
                        [
                            change.from.map { binding.numbers(of: $0, in: copy) },
                            change.to.map { binding.numbers(of: $0, in: copy) } ?? copy.ownValue(of: binding),
                        ]
                    }
                    changes.append(
                        Change(
                            layer: address == "self" ? node.title : address, template: ObjectIdentifier(first.template),
                            property: change.property,
                            start: bar.start, stagger: members.count > 1 ? bar.stagger : 0,
                            timing: timing, from: ends[0][0], to: ends[0][1] ?? [], resting: resting,
                            variesByCopy: ends.contains { $0 != ends[0] }))
                }
            }
        }
    }
}

extension Node {
    /// With no motion, animation or sequence.
    func ownValue(of binding: Binding) -> [Double] {
        if let (axis, isSize) = binding.property.boxPart {
            return [sizing.ownValue(of: binding, axis: axis, isSize: isSize)]
        }
        return binding.components.isEmpty
            ? Array(numbers(binding.property)) : binding.numbers(of: binding.components, in: self)
    }
}
