import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// A simulation that follows the browser's clock. Unlike the window's timeline, it keeps no past.
final class Playback {
    private(set) var simulation: Simulation
    private var playbackClock: PlaybackClock

    init(_ simulation: Simulation, clock: Double, speed: Double) {
        self.simulation = simulation
        playbackClock = PlaybackClock(simulation.now, at: clock, speed: speed)
    }

    var speed: Double { playbackClock.speed }
    var isPlayingScript: Bool { simulation.script.map { simulation.now < $0.duration } ?? false }
    /// True while the script's finger is down, during which live input is ignored.
    var isScriptBusy: Bool { simulation.script?.isBusy(at: simulation.now) == true }

    func time(at clock: Double) -> Time { playbackClock.time(at: clock) }

    /// Returns the clock time at which a frame that holds until `time` has to be drawn again.
    func clock(ofFrameAfter time: Time) -> Double {
        playbackClock.clock(at: isPlayingScript ? min(time, simulation.script?.duration ?? time) : time)
    }

    func advance(clock: Double) {
        simulation.advance(to: max(time(at: clock), simulation.now))
    }

    func setSpeed(_ speed: Double, clock: Double) {
        advance(clock: clock)
        playbackClock = PlaybackClock(simulation.now, at: clock, speed: speed)
    }

    func skip(to time: Time, clock: Double) {
        simulation.advance(to: max(time, simulation.now))
        playbackClock = PlaybackClock(simulation.now, at: clock, speed: speed)
    }

    /// Continues with another layout of the scene, or in another appearance.
    func change(to scene: Scene, isDark: Bool, clock: Double) {
        advance(clock: clock)
        let script = isPlayingScript ? scene.scripts.first { $0.name == simulation.script?.name } : nil
        simulation = Simulation(scene, script: script, isDark: isDark, continuing: simulation)
    }

    /// Delivers input at the time of its event, which ends any script.
    func send(_ input: Input, clock: Double) {
        simulation.advance(to: max(time(at: clock), simulation.now + Time.tick))
        if isPlayingScript { simulation.world.scriptPlayer.end() }
        simulation.send(input)
    }
}
