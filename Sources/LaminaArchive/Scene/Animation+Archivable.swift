import LaminaGraphics
import LaminaModel

extension Transition.Gesture: Archivable {}

extension AnimationTrack: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(property, keyframes) }

    package static func read(from archive: ArchiveReader) -> AnimationTrack {
        AnimationTrack(property: archive.read(), keyframes: archive.read())
    }
}

extension AnimationTrackBinding: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(chain, track) }

    package static func read(from archive: ArchiveReader) -> AnimationTrackBinding {
        AnimationTrackBinding(chain: archive.read(), track: archive.read())
    }
}

extension Animation: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(shared: self) {
            archive.write(start, clock, times, tracks)
            archive.write(group, curves)
        }
    }

    package static func read(from archive: ArchiveReader) -> Animation {
        archive.readShared {
            Animation(
                start: archive.read(), clock: archive.read(), times: archive.read(), tracks: archive.read(),
                group: archive.read(), curves: archive.read())
        }
    }
}

extension Animation.Start: Archivable {
    package func write(to archive: ArchiveWriter) {
        switch self {
        case .withScreen: archive.write("withScreen")
        case .named(let name): archive.write("named", name)
        case .enter: archive.write("enter")
        case .exit: archive.write("exit")
        }
    }

    package static func read(from archive: ArchiveReader) -> Animation.Start {
        switch archive.readCase() {
        case "withScreen": .withScreen
        case "named": .named(archive.read())
        case "enter": .enter
        case "exit": .exit
        default: archive.fail()
        }
    }
}

extension Animation.Clock: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(timing, loop, isEndless, playsLottie)
        archive.write(autoreverse, hold, speed)
    }

    package static func read(from archive: ArchiveReader) -> Animation.Clock {
        Animation.Clock(
            timing: archive.read(), loop: archive.read(), isEndless: archive.read(), playsLottie: archive.read(),
            autoreverse: archive.read(), hold: archive.read(), speed: archive.read())
    }
}

extension Transition: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(shared: self) {
            archive.write(name, timing, push, pop)
            archive.write(keepsBelow, gesture, closesOnTapOutside, background)
            archive.write(matches, dragged, initialVelocity, liftsSource)
        }
    }

    package static func read(from archive: ArchiveReader) -> Transition {
        archive.readShared {
            Transition(
                name: archive.read(), timing: archive.read(), push: archive.read(), pop: archive.read(),
                keepsBelow: archive.read(), gesture: archive.read(), closesOnTapOutside: archive.read(),
                background: archive.read(), matches: archive.read(), dragged: archive.read(),
                initialVelocity: archive.read(), liftsSource: archive.read())
        }
    }
}

extension Transition.Direction: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(upper, lower, timing) }

    package static func read(from archive: ArchiveReader) -> Transition.Direction {
        Transition.Direction(upper: archive.read(), lower: archive.read(), timing: archive.read())
    }
}

extension Transition.Side: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(parts) }

    package static func read(from archive: ArchiveReader) -> Transition.Side {
        Transition.Side(parts: archive.read())
    }
}

extension Transition.Side.Part: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(timing, times, followsProgress, track)
        archive.write(isReversed)
    }

    package static func read(from archive: ArchiveReader) -> Transition.Side.Part {
        Transition.Side.Part(
            timing: archive.read(), times: archive.read(), followsProgress: archive.read(), track: archive.read(),
            isReversed: archive.read())
    }
}
