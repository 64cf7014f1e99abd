/// An instant or a duration in flicks, a unit that represents every common frame rate and every millisecond exactly.
package struct Time: Comparable, Hashable, AdditiveArithmetic, Sendable {
    package static var flicksPerSecond: Int64 { 705_600_000 }
    package static var zero: Time { Time(flicks: 0) }
    /// A time later than any other. Addition saturates at this value.
    package static var never: Time { Time(flicks: 1 << 61) }

    package let flicks: Int64

    package init(flicks: Int64) { self.flicks = flicks }
    package init(milliseconds: some BinaryInteger) { flicks = Int64(milliseconds) * (Self.flicksPerSecond / 1000) }

    package init(seconds: Double) {
        let limit = Double(Self.never.flicks)
        let exact = (seconds * Double(Self.flicksPerSecond)).clamped(-limit, limit)
        flicks = Int64(exact + (exact < 0 ? -0.5 : 0.5))
    }

    package var seconds: Double { Double(flicks) / Double(Self.flicksPerSecond) }

    package static func < (left: Time, right: Time) -> Bool { left.flicks < right.flicks }
    package static func + (left: Time, right: Time) -> Time {
        Time(flicks: min(left.flicks + right.flicks, never.flicks))
    }
    package static func - (left: Time, right: Time) -> Time {
        Time(flicks: max(left.flicks - right.flicks, -never.flicks))
    }
}
