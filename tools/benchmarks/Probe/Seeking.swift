import LaminaCompositor
import LaminaGraphics
import LaminaModel
import LaminaRuntime
import LaminaSystem
import LaminaTimeline

/// Plays each scene for an hour without a pause, with a tap or a fling each second, and then seeks to 200 instants.
func printSeeking(in paths: [String]) throws {
    for path in paths {
        let timeline = Timeline(RunConfiguration(scene: try loadScene(path), script: nil, isDark: false))
        // Multiples of an irrational number spread evenly, and are the same in each run.
        func spread(_ count: Int, _ step: Double) -> Double {
            (Double(count) * step).truncatingRemainder(dividingBy: 1)
        }
        for second in 0..<3600 {
            timeline.seek(to: Time(seconds: Double(second)))
            var point =
                timeline.configuration.scene.size
                * Point(second % 5 == 1 ? 0.02 : spread(second, 0.618_034), spread(second, 0.414_214))
            timeline.send(.down(point))
            for _ in 0..<30 where second % 2 == 1 {
                timeline.seek(to: timeline.now + Time(milliseconds: 15))
                point += second % 5 == 1 ? Point(10, 0) : Point(0, second % 4 == 1 ? 8 : -8)
                timeline.send(.move(point))
            }
            timeline.send(.up(point))
        }
        let compositor = Compositor()
        compositor.draw(timeline.simulation.renderScene())
        let times = (1...200).map { count in
            milliseconds {
                timeline.seek(to: Time(seconds: spread(count, 0.618_034) * 3600))
                compositor.draw(timeline.simulation.renderScene())
            }
        }
        print(
            "\(Files.stem(of: path)): median \(median(times).formatted(decimals: 1)) ms, slowest \((times.max() ?? 0).formatted(decimals: 1)) ms;",
            "\(timeline.inputCount.grouped) inputs, \(timeline.byteCount >> 20) MB of checkpoints")
    }
}
