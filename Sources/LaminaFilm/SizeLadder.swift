import Glibc
import LaminaGraphics

/// The settings of an export from the best to the smallest, each step giving up what is missed least.
package struct SizeLadder {
    package struct Rung: Equatable {
        package var quality: Int
        /// In pixels.
        package var width: Int
        package var framesPerSecond: Double
    }

    private enum Step {
        case quality(Int)
        /// Down to this many pixels a point.
        case scale(Double)
        case rate(Double)
    }

    private static let steps: [Step] = [
        .quality(65), .rate(30), .scale(1.5), .rate(25), .scale(1), .quality(40), .rate(20), .scale(0.7), .quality(25),
        .rate(15), .scale(0.5), .quality(1), .rate(12), .scale(0.3), .rate(10), .scale(0.15),
    ]
    /// In pixels.
    private static let leastWidth: Int = 48

    private(set) var rungs: [Rung]

    /// `points` is the picture's width in the scene's points.
    init(from best: Rung, points: Double, keepsWidth: Bool, keepsRate: Bool) {
        rungs = [best]
        var rung = best
        for step in Self.steps {
            switch step {
            case .quality(let least):
                while rung.quality > least {
                    rung.quality -= 1
                    rungs.append(rung)
                }
            case .scale(let scale):
                let least = max(Int(points * scale), Self.leastWidth)
                while !keepsWidth, rung.width > least {
                    rung.width = max(rung.width * 49 / 100 * 2, least)
                    rungs.append(rung)
                }
            case .rate(let rate):
                guard !keepsRate, rung.framesPerSecond > rate else { continue }
                rung.framesPerSecond = rate
                rungs.append(rung)
            }
        }
    }
}

extension SizeLadder.Rung {
    /// About the logarithm of its file's size, give or take a constant. `slope` is what a step of quality adds to that.
    func bulk(slope: Double) -> Double {
        let fromQuality = slope * Double(quality + max(quality - 85, 0))
        return fromQuality + 1.5 * log(Double(width)) + 0.75 * log(framesPerSecond)
    }

    /// About how long it takes, where `plain` takes 1.
    func effort(beside plain: SizeLadder.Rung) -> Double {
        let side = Double(width) / Double(plain.width)
        let pixels = (0.1 + 0.9 * side * side) * framesPerSecond / plain.framesPerSecond
        return pixels * (1 + Double(quality - plain.quality).clamped(-30, 20) / 150)
    }
}
