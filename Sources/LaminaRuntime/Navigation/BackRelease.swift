import LaminaGraphics
import LaminaModel

/// Decides, by a platform's rules, where a screen goes when the finger of a back gesture lifts.
struct BackRelease {
    let rules: BackReleaseRules
    /// The kind of gesture that moved the screen.
    let gesture: Transition.Gesture

    /// Returns the presence that the screen heads for. `velocity` is in presence per second, and `length` is the drag
    /// in points that closes the screen completely.
    func goal(from presence: Double, velocity: Double, detents: [Double], length: Double) -> Double {
        switch gesture {
        case .pull: sheetGoal(from: presence, velocity: velocity, detents: detents, length: length)
        case .any: dragCloses(from: presence, velocity: velocity, length: length) ? 0 : 1
        default: edgeGoal(from: presence, velocity: velocity, detents: detents)
        }
    }

    /// Returns the spring that carries the screen to its goal, or nil if the transition's timing suggests it.
    func spring(to goal: Double) -> Spring? {
        let springs =
            switch gesture {
            case .pull: rules.sheetSprings
            case .any: rules.dragSprings
            default: rules.edgeSprings
            }
        return goal == 0 ? springs.closing : springs.staying
    }

    private func dragCloses(from presence: Double, velocity: Double, length: Double) -> Bool {
        guard let threshold = rules.closingDrag else { return presence + velocity * 0.15 < 0.88 }
        return (1 - presence) * length >= threshold.distance || -velocity * length >= threshold.speed
    }

    private func edgeGoal(from presence: Double, velocity: Double, detents: [Double]) -> Double {
        if abs(velocity) >= rules.edgeFlingSpeed - 1e-9 { return velocity < 0 ? 0 : detents.max() ?? 1 }
        guard let fraction = rules.edgeClosingFraction else { return nearest(of: detents + [0], to: presence) }
        let detent = nearest(of: detents, to: presence)
        return presence <= fraction * detent ? 0 : detent
    }

    private func sheetGoal(from presence: Double, velocity: Double, detents: [Double], length: Double) -> Double {
        let stops = detents + [0]
        let projected = presence + velocity * rules.sheetLookAhead
        switch rules.sheetFling {
        case .toEnd(let minSpeed):
            if abs(velocity) >= minSpeed - 1e-9 { return velocity < 0 ? 0 : detents.max() ?? 1 }
            return nearest(of: stops, to: projected)
        case .toNextStop(let minSpeed):
            let ahead = stops.filter { ($0 - presence) * velocity > 0 }
            let isFling = abs(velocity) * length >= minSpeed - 1e-6 && !ahead.isEmpty
            return nearest(of: isFling ? ahead : stops, to: projected)
        }
    }

    private func nearest(of stops: [Double], to presence: Double) -> Double {
        stops.min { abs($0 - presence) < abs($1 - presence) - 1e-12 } ?? 1
    }
}
