import LaminaGraphics
import LaminaModel

/// Decides, by the platform's rules, where a screen goes when the finger of a back gesture lifts.
struct BackRelease {
    let platform: Platform
    /// The kind of gesture that moved the screen.
    let gesture: Transition.Gesture

    /// Returns the presence that the screen heads for. `velocity` is in presence per second, and `length` is the drag
    /// in points that closes the screen completely.
    func goal(from presence: Double, velocity: Double, detents: [Double], length: Double) -> Double {
        switch gesture {
        case .pull: sheetGoal(from: presence, velocity: velocity, detents: detents, length: length)
        case .any where platform == .ios26: (1 - presence) * length >= 132.5 || -velocity * length >= 1050 ? 0 : 1
        case .any: presence + velocity * 0.15 < 0.88 ? 0 : 1
        default: edgeGoal(from: presence, velocity: velocity, detents: detents)
        }
    }

    /// Returns the spring that carries the screen to its goal, or nil if the transition's timing suggests it.
    func spring(to goal: Double) -> Spring? {
        switch (platform, gesture) {
        case (.ios, _): nil
        case (.ios26, .pull): goal == 0 ? Spring(response: 0.352, dampingFraction: 0.79) : nil
        case (.ios26, .any): goal == 0 ? nil : Spring(response: 0.278, dampingFraction: 0.927)
        case (.ios26, _): Spring(response: 0.3, dampingFraction: 0.85)
        case (.android, _): Spring(response: 0.237, dampingFraction: 0.9)
        }
    }

    private func edgeGoal(from presence: Double, velocity: Double, detents: [Double]) -> Double {
        if abs(velocity) >= (platform == .ios26 ? 1.06 : 1) - 1e-9 { return velocity < 0 ? 0 : detents.max() ?? 1 }
        guard platform != .ios else { return nearest(of: detents + [0], to: presence) }
        let detent = nearest(of: detents, to: presence)
        return presence <= 0.7 * detent ? 0 : detent
    }

    private func sheetGoal(from presence: Double, velocity: Double, detents: [Double], length: Double) -> Double {
        let stops = detents + [0]
        guard platform != .ios else {
            if abs(velocity) >= 2 - 1e-9 { return velocity < 0 ? 0 : detents.max() ?? 1 }
            return nearest(of: stops, to: presence + velocity * 0.12)
        }
        let (lookAhead, minFlingSpeed) = platform == .ios26 ? (0.143, 1000.0) : (0.1, 500.0)
        // A fling reaches at least the next stop on its way.
        let ahead = stops.filter { ($0 - presence) * velocity > 0 }
        let isFling = abs(velocity) * length >= minFlingSpeed - 1e-6 && !ahead.isEmpty
        return nearest(of: isFling ? ahead : stops, to: presence + velocity * lookAhead)
    }

    private func nearest(of stops: [Double], to presence: Double) -> Double {
        stops.min { abs($0 - presence) < abs($1 - presence) - 1e-12 } ?? 1
    }
}
