import LaminaGraphics

/// The easing, duration and delay of an animation.
package struct Timing: Equatable, Sendable {
    /// The shape of an animation's progress over time.
    package enum Easing: Equatable, Sendable {
        case curve(Curve)
        case spring(Spring)
    }

    package var easing: Easing
    /// The duration in seconds. For a spring, this is its settling time.
    package var duration: Double
    package var delay: Double = 0
    /// Where the timing is written, or nil if it does not come from a file.
    package var source: (any TimingSource)?

    package init(curve: Curve, duration: Double) {
        easing = .curve(curve)
        self.duration = duration
    }
    package init(spring: Spring) {
        easing = .spring(spring)
        duration = spring.settlingTime()
    }

    package static func == (left: Timing, right: Timing) -> Bool {
        left.easing == right.easing && left.duration == right.duration && left.delay == right.delay
    }

    package var spring: Spring? { if case .spring(let spring) = easing { spring } else { nil } }

    /// The time from the triggering event to the end: the delay plus the duration.
    package var length: Time { Time(seconds: delay) + Time(seconds: duration) }

    /// Returns the eased progress when `fraction` of the duration has passed.
    package func eased(_ fraction: Double) -> Double {
        guard fraction < 1 else { return 1 }
        switch easing {
        case .curve(let curve): return curve.value(at: fraction)
        case .spring(let spring):
            let taper = Spring.endTaper(secondsBeforeEnd: (1 - fraction) * duration)
            return 1 - spring.displacement(at: max(fraction, 0) * duration) * (fraction > 0 ? taper : 1)
        }
    }

    /// Returns the fraction of the duration that has passed, `elapsed` after the triggering event.
    package func fraction(after elapsed: Time) -> Double {
        elapsed >= length ? 1 : ((elapsed.seconds - delay) / max(duration, 1e-12)).clamped(0, 1)
    }

    /// Returns the eased progress, `elapsed` after the triggering event.
    package func progress(after elapsed: Time) -> Double { eased(fraction(after: elapsed)) }
}

/// A timing as written in a scene, with expressions for its numbers.
package struct TimingTemplate: Sendable {
    /// An easing that is either constant or computed from expressions.
    package enum Easing: Sendable {
        case fixed(Timing)
        /// A curve. A single expression selects a named curve; four expressions are its control points.
        case curve([Expression], duration: Expression)
        case namedSpring(Expression)
        case spring(SpringForm, [Expression])
        /// One of two timings, each with its own delay.
        indirect case conditional(TimingChoice)
    }

    /// The three sets of parameters with which a scene can specify a spring.
    package enum SpringForm: CaseIterable, Sendable {
        case physical, response, perceptual

        package var parameters: [(key: String, standard: Double)] {
            switch self {
            case .physical: [("stiffness", 100), ("damping", 10), ("mass", 1)]
            case .response: [("response", 0.5), ("dampingFraction", 1)]
            case .perceptual: [("duration", 0.5), ("bounce", 0)]
            }
        }
    }

    package var easing: Easing
    package var delay: Expression?
    package var source: (any TimingSource)?

    package init(easing: Easing, delay: Expression? = nil, source: (any TimingSource)? = nil) {
        self.easing = easing
        self.delay = delay
        self.source = source
    }

    var hasFixedEasing: Bool { if case .fixed = easing { true } else { false } }

    /// Evaluates the expressions. A value that is out of range is reported to `context` and replaced by a harmless one.
    package func resolve(in context: any ExpressionContext) -> Timing {
        var timing = resolveEasing(in: context)
        timing.source = timing.source ?? source
        if let delay { timing.delay = delay.number(in: context).clamped(-1e8, 1e8) }
        return timing
    }

    private func resolveEasing(in context: any ExpressionContext) -> Timing {
        func read(_ expression: Expression, _ rule: String, _ isValid: (Double) -> Bool) -> Double {
            let value = expression.number(in: context)
            if isValid(value), abs(value) < 1e12 { return value }
            context.fail(Diagnostic("\(rule), not \(value.formatted)", at: expression.location))
            return 0.5
        }
        switch easing {
        case .fixed(let timing):
            return timing
        case .conditional:
            return chosen(in: context)?.resolve(in: context) ?? Timing(curve: .linear, duration: 0)
        case .curve(let parts, let duration):
            let seconds = read(duration, "a duration is 0 or more") { $0 >= 0 }
            if parts.count == 1 {
                return Timing(curve: Curve.named[parts[0].number(in: context).floored].curve, duration: seconds)
            }
            let points = parts.enumerated().map { index, part in
                index % 2 == 0
                    ? read(part, "a curve's x1 and x2 lie from 0 to 1") { $0 >= 0 && $0 <= 1 }
                    : read(part, "a curve's y is finite") { _ in true }
            }
            return Timing(curve: Curve(points[0], points[1], points[2], points[3]), duration: seconds)
        case .namedSpring(let choice):
            return Timing(spring: Spring.named[choice.number(in: context).floored].spring)
        case .spring(let form, let parts):
            let values = zip(form.parameters, parts).map { parameter, part in
                parameter.key == "bounce"
                    ? read(part, "'bounce' lies between -1 and 1, or the spring would never come to rest") {
                        abs($0) < 0.999_999
                    }
                    : read(part, "a spring's '\(parameter.key)' is above 0") { $0 > 1e-6 }
            }
            switch form {
            case .physical: return Timing(spring: Spring(stiffness: values[0], damping: values[1], mass: values[2]))
            case .response: return Timing(spring: Spring(response: values[0], dampingFraction: values[1]))
            case .perceptual: return Timing(spring: Spring(duration: values[0], bounce: values[1]))
            }
        }
    }
}
