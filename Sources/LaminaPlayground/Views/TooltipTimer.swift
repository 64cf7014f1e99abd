import LaminaGraphics

/// Decides when a tooltip appears: once the pointer has rested, or at once if another has just been shown.
struct TooltipTimer {
    private static let delay: Double = 0.4

    private var rest: (pointer: Point?, since: Double) = (nil, 0)
    private var isShowing: Bool = false

    /// Returns the clock time from which the current tooltip shows, or nil if there is none. Call it once per frame.
    mutating func due(hasTooltip: Bool, pointer: Point?, clock: Double) -> Double? {
        if pointer != rest.pointer { rest = (pointer, clock) }
        // A tooltip without a pointer belongs to a drag, and cannot wait.
        let due = isShowing || pointer == nil ? clock : rest.since + Self.delay
        isShowing = hasTooltip && due <= clock
        return hasTooltip ? due : nil
    }
}
