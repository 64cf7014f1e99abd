import LaminaGraphics

/// Converts between the browser's clock, in seconds, and a scene's time.
struct PlaybackClock {
    /// The scene's seconds for each of the clock's. It is 0 while the scene is paused.
    let speed: Double
    private let clock: Double
    private let time: Time

    /// Makes a clock by which it is `time` at `clock`.
    init(_ time: Time, at clock: Double, speed: Double) {
        self.time = time
        self.clock = clock
        self.speed = speed
    }

    func time(at clock: Double) -> Time { time + Time(seconds: (clock - self.clock) * speed) }

    /// Returns when `time` comes, which is infinity if it never does.
    func clock(at time: Time) -> Double {
        speed > 0 && time < .never ? clock + (time - self.time).seconds / speed : .infinity
    }
}
