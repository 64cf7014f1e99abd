import LaminaGraphics
import LaminaModel

extension SequenceTracks {
    /// The end of a move, or the start of one that has a `from`.
    private struct Stop {
        let move: SequenceTrack.Move
        let isStart: Bool
        let seconds: Double
    }

    /// The keyframes of the last sequence that has begun to animate the node's box.
    var keyframeRun: KeyframeRun? {
        let all = tracks.filter { KeyframeRun.boxProperties.contains(binding(of: $0).property) }
        guard let last = all.last,
            let sequence = node.world.tree[last.owner]?.template.sequences.first(where: { $0.name == last.name })
        else { return nil }
        let run = all.enumerated().filter { index, track in
            track.owner == last.owner && track.name == last.name
                && !all[(index + 1)...].contains { $0.bindingIndex == track.bindingIndex }
        }.map { $0.element }
        let stops = Self.stops(of: run)
        guard let end = stops.last?.seconds else { return nil }
        let (now, loop) = last.position(on: node)
        func time(at seconds: Double) -> Time? {
            if case .clock(let clock) = last.timeSource { clock.time(of: seconds, inLoop: loop) } else { nil }
        }
        let keyframes = stops.map { stop in
            KeyframeRun.Keyframe(
                source: source(of: stop, in: sequence), time: time(at: stop.seconds), values: values(of: run, at: stop))
        }
        let path = (0...KeyframeRun.pathSegmentCount).map { step in
            let fraction = Double(step) / Double(KeyframeRun.pathSegmentCount)
            return values(of: run, atSeconds: stops[0].seconds + (end - stops[0].seconds) * fraction)
        }
        let nearest = stops.indices.reversed().min { abs(stops[$0].seconds - now) < abs(stops[$1].seconds - now) }
        return KeyframeRun(
            properties: run.map { binding(of: $0).property }, keyframes: keyframes, nearest: nearest ?? 0, path: path)
    }

    private func binding(of track: SequenceTrack) -> Binding { node.template.bindings[track.bindingIndex] }

    private static func stops(of run: [SequenceTrack]) -> [Stop] {
        let moves = run.flatMap { $0.moves }.sorted { ($0.start, $0.step) < ($1.start, $1.step) }
        var stops: [Stop] = []
        for (index, move) in moves.enumerated() where index == 0 || moves[index - 1].step != move.step {
            let ofStep = moves[index...].prefix { $0.step == move.step }
            let from = ofStep.first { $0.change.from != nil }
            if from != nil || index == 0 { stops.append(Stop(move: from ?? move, isStart: true, seconds: move.start)) }
            // A spring's tail overlaps the next step, by whose start the layer has all but arrived.
            let next = moves[index...].first { $0.start > move.start }?.start ?? .infinity
            let to = ofStep.first { $0.change.to != nil } ?? move
            stops.append(Stop(move: to, isStart: false, seconds: min(move.end, next)))
        }
        return stops
    }

    private func source(of stop: Stop, in sequence: SequenceTemplate) -> KeyframeRun.Keyframe.Source {
        let change = stop.move.change
        guard let written = (stop.isStart ? change.from : change.to)?.first,
            case .move(let step) = sequence.steps[stop.move.step]
        else { return .own }
        let target = step.targets.firstIndex { target in
            target.changes.contains {
                $0.property == change.property && (stop.isStart ? $0.from : $0.to)?.first === written
            }
        }
        return .step(sequence, index: stop.move.step, target: target ?? 0, isStart: stop.isStart)
    }

    private func ownValues(of binding: Binding) -> [Double] {
        guard let (axis, isSize) = binding.property.boxPart else {
            return binding.numbers(of: binding.components, in: node)
        }
        return [node.sizing.baseValue(of: binding, axis: axis, isSize: isSize)]
    }

    /// Returns the values that the moves up to a stop have led to.
    private func values(of run: [SequenceTrack], at stop: Stop) -> [Property: Double] {
        var values: [Property: Double] = [:]
        for track in run {
            let binding = binding(of: track)
            let move = track.moves.last {
                ($0.start, $0.step) <= (stop.move.start, stop.move.step)
                    && !(stop.isStart && $0.step == stop.move.step && $0.change.from == nil)
            }
            let isAtStart = stop.isStart && move?.step == stop.move.step
            let written = (isAtStart ? move?.change.from : move?.change.to).map { binding.numbers(of: $0, in: node) }
            values[binding.property] = ((isAtStart ? move?.from : move?.to) ?? written ?? ownValues(of: binding)).first
        }
        return values
    }

    private func values(of run: [SequenceTrack], atSeconds seconds: Double) -> [Property: Double] {
        var values: [Property: Double] = [:]
        for var track in run {
            let binding = binding(of: track)
            let own = ownValues(of: binding)
            // A step that has not begun has no goal yet, so it gets the one that its formula gives now.
            for (index, move) in track.moves.enumerated() where move.to == nil {
                track.setGoal(move.change.to.map { binding.numbers(of: $0, in: node) }, ofMove: index)
            }
            track.timeSource = .halted(at: seconds)
            values[binding.property] = track.values(over: own, own: own, binding, on: node).first
        }
        return values
    }
}
