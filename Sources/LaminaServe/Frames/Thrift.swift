/// Chooses how rough a moving frame is, so that frames fit what the link has been seen to carry.
struct Thrift {
    /// In bytes a frame. The most comes to 34 Mbit/s at 60 frames a second.
    private static let budgets: ClosedRange<Double> = 10_000...70_000
    private static let qualities: ClosedRange<Double> = 30...80
    /// In seconds, from sending a frame to hearing that it shows.
    private static let slowTrip: Double = 0.1
    /// More than this would take a phone too long to decode.
    private static let mostPixels: Int = 2_000_000

    private var budget: Double = budgets.upperBound
    private var level: Double = 60
    private var isSparing: Bool = false

    var quality: Int { Int(level) }

    func halves(pixels: Int) -> Bool { isSparing || pixels > Self.mostPixels }

    mutating func noteSent(bytes: Int) {
        let share = Double(bytes) / budget
        if share > 1 { level -= min((share - 1) * 60 + 1, 25) } else if share < 0.85 { level += 1 }
        if level < Self.qualities.lowerBound, !isSparing { (isSparing, level) = (true, 60) }
        if level > Self.qualities.upperBound, isSparing, share < 0.4 { (isSparing, level) = (false, 50) }
        level = level.clamped(Self.qualities.lowerBound, Self.qualities.upperBound)
    }

    mutating func noteShown(after seconds: Double) {
        budget = (budget * (seconds > Self.slowTrip ? 0.8 : 1.05)).clamped(
            Self.budgets.lowerBound, Self.budgets.upperBound)
    }
}
