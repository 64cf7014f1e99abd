import LaminaGraphics
import LaminaModel

/// The thresholds and springs with which one platform ends a back gesture.
struct BackReleaseRules {
    /// How far a fling carries a sheet.
    enum SheetFling {
        /// From this speed, in presence per second, the sheet closes or opens fully.
        case toEnd(minSpeed: Double)
        /// From this speed, in points per second, the sheet reaches at least the next stop on its way.
        case toNextStop(minSpeed: Double)
    }

    /// The springs after one kind of gesture. Where one is nil, the transition's timing suggests it.
    struct Springs {
        var closing: Spring?
        var staying: Spring?
    }

    /// The speed, in presence per second, from which only the direction of an edge swipe counts.
    var edgeFlingSpeed: Double = 1
    /// The fraction of its detent at which a slow edge swipe closes a screen, or nil if the nearest stop wins.
    var edgeClosingFraction: Double?
    /// The distance and the speed, in points, of which either makes a drag anywhere close a screen. With nil, the
    /// fraction that the drag heads for decides.
    var closingDrag: (distance: Double, speed: Double)?
    var sheetFling: SheetFling
    /// The seconds for which a sheet's velocity is projected to choose its stop.
    var sheetLookAhead: Double
    var edgeSprings: Springs = Springs()
    var sheetSprings: Springs = Springs()
    var dragSprings: Springs = Springs()
}

extension Platform {
    /// The rules by which this platform ends a back gesture.
    var backReleaseRules: BackReleaseRules {
        switch self {
        case .ios:
            return BackReleaseRules(sheetFling: .toEnd(minSpeed: 2), sheetLookAhead: 0.12)
        case .ios26:
            let edgeSpring = Spring(response: 0.3, dampingFraction: 0.85)
            return BackReleaseRules(
                edgeFlingSpeed: 1.06, edgeClosingFraction: 0.7, closingDrag: (distance: 132.5, speed: 1050),
                sheetFling: .toNextStop(minSpeed: 1000), sheetLookAhead: 0.143,
                edgeSprings: .init(closing: edgeSpring, staying: edgeSpring),
                sheetSprings: .init(closing: Spring(response: 0.352, dampingFraction: 0.79)),
                dragSprings: .init(staying: Spring(response: 0.278, dampingFraction: 0.927)))
        case .android:
            let spring = Spring(response: 0.237, dampingFraction: 0.9)
            let springs = BackReleaseRules.Springs(closing: spring, staying: spring)
            return BackReleaseRules(
                edgeClosingFraction: 0.7, sheetFling: .toNextStop(minSpeed: 500), sheetLookAhead: 0.1,
                edgeSprings: springs, sheetSprings: springs, dragSprings: springs)
        }
    }
}
