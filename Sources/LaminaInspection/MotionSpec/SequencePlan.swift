import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// Describes a sequence with its times and values evaluated. The times do not include its speed.
package struct SequencePlan: Sendable {
    /// The change that one step makes to one property of the first layer that an address matches.
    package struct Change: Sendable {
        package let layer: String
        package let template: ObjectIdentifier
        package let property: Property
        /// The start time in seconds, not including the timing's delay.
        package let start: Double
        package let stagger: Double
        package let timing: Timing
        package let from: [Double]?
        package let to: [Double]
        /// The values of all properties that the layer sets, without any sequence.
        package let restingValues: [Property: [Double]]
        /// True if other copies of the layer get different values.
        package let variesByCopy: Bool
    }

    package let name: String
    package private(set) var source: LayerSource
    package private(set) var changes: [Change] = []
    /// The sequence's actions, each with its start time and a description in English.
    package private(set) var actions: [(start: Double, what: String)] = []
    package let length: Double
    package let loops: Double
    package let autoreverses: Bool
    package let speed: Double
    /// True if a `progress` expression drives the sequence instead of time.
    package let isDriven: Bool

    static func all(of node: Node) -> [SequencePlan] { node.template.sequences.map { SequencePlan($0, on: node) } }

    private init(_ sequence: SequenceTemplate, on node: Node) {
        let (schedule, clock, targets) = (
            SequenceSchedule(of: sequence, on: node), AnimationClock(sequence.clock, in: node),
            SequenceTargetResolver(of: node)
        )
        name = sequence.name
        source = LayerSource(of: node)
        source.location = sequence.location
        isDriven = sequence.progress != nil
        length = isDriven ? schedule.restTime : schedule.length
        (loops, autoreverses, speed) = (clock.loops, clock.autoreverses, max(clock.speed, 1e-9))
        for bar in schedule.entries {
            if case .action(let action) = sequence.steps[bar.step] {
                actions.append((bar.start, action.summary(on: node)))
            }
            guard case .move(let move) = sequence.steps[bar.step], let timing = bar.timing else { continue }
            for target in move.targets {
                let members = targets.members(at: target.address).map(\.node)
                let address = target.address.text(in: node)
                guard let first = members.first else {
                    actions.append((bar.start, "moves \(address), which has no copy at first"))
                    continue
                }
                let restingValues = first.restingValues
                for change in target.changes {
                    guard
                        let binding = first.template.bindingIndex(of: change.property).map({
                            first.template.bindings[$0]
                        })
                    else { continue }
                    let ends = members.prefix(100).filter { $0.template === first.template }.map { copy in
                        [
                            change.from.map { binding.numbers(of: $0, in: copy) },
                            change.to.map { binding.numbers(of: $0, in: copy) } ?? copy.baseValue(of: binding),
                        ]
                    }
                    changes.append(
                        Change(
                            layer: address == "self" ? node.title : address, template: ObjectIdentifier(first.template),
                            property: change.property,
                            start: bar.start, stagger: members.count > 1 ? bar.stagger : 0,
                            timing: timing, from: ends[0][0], to: ends[0][1] ?? [], restingValues: restingValues,
                            variesByCopy: ends.contains { $0 != ends[0] }))
                }
            }
        }
    }
}

extension Node {
    /// Returns a binding's numbers without any motion, animation or sequence.
    func baseValue(of binding: Binding) -> [Double] {
        if let (axis, isSize) = binding.property.boxPart {
            return [sizing.baseValue(of: binding, axis: axis, isSize: isSize)]
        }
        return binding.components.isEmpty
            ? Array(numbers(binding.property)) : binding.numbers(of: binding.components, in: self)
    }
}
