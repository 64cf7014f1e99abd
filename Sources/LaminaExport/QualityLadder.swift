import Glibc
import LaminaGraphics

/// A list of export settings from the best to the smallest. Each rung gives up whatever is least noticeable.
package struct QualityLadder {
    package struct Rung: Equatable {
        package var quality: Int
        /// The output width in pixels.
        package var width: Int
        package var framesPerSecond: Double
    }

    private enum Step {
        case quality(Int)
        /// Reduces the width gradually to this many pixels per point.
        case scale(Double)
        case rate(Double)
    }

    private static let steps: [Step] = [
        .quality(65), .rate(30), .scale(1.5), .rate(25), .scale(1), .quality(40), .rate(20), .scale(0.7), .quality(25),
        .rate(15), .scale(0.5), .quality(1), .rate(12), .scale(0.3), .rate(10), .scale(0.15),
    ]
    /// The smallest output width, in pixels.
    private static let minWidth: Int = 48

    private(set) var rungs: [Rung]

    /// Builds the ladder down from `best`. `points` is the width of the output in the scene's points.
    init(from best: Rung, points: Double, keepsWidth: Bool, keepsRate: Bool) {
        rungs = [best]
        var rung = best
        for step in Self.steps {
            switch step {
            case .quality(let minimum):
                while rung.quality > minimum {
                    rung.quality -= 1
                    rungs.append(rung)
                }
            case .scale(let scale):
                let minimum = max(Int(points * scale), Self.minWidth)
                while !keepsWidth, rung.width > minimum {
                    rung.width = max(rung.width * 49 / 100 * 2, minimum)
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

extension QualityLadder.Rung {
    /// Estimates the logarithm of the file size, up to a constant. `slope` is what one step of quality adds.
    func estimatedLogSize(slope: Double) -> Double {
        let fromQuality = slope * Double(quality + max(quality - 85, 0))
        return fromQuality + 1.5 * log(Double(width)) + 0.75 * log(framesPerSecond)
    }

    /// Estimates the export time as a multiple of the time that `baseline` takes.
    func estimatedTime(beside baseline: QualityLadder.Rung) -> Double {
        let widthRatio = Double(width) / Double(baseline.width)
        let pixels = (0.1 + 0.9 * widthRatio * widthRatio) * framesPerSecond / baseline.framesPerSecond
        return pixels * (1 + Double(quality - baseline.quality).clamped(-30, 20) / 150)
    }
}
