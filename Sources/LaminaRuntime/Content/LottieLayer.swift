import LaminaGraphics
import LaminaScene

struct LottieLayer: LayerContent {
    struct Cache {
        let name: String
        let movie: any Movie
        let project: (_ frame: Double) -> Layer
    }

    let node: Node

    var drawn: Content? {
        guard let file else { return nil }
        let (first, last) = stretch(of: file.movie)
        let frame = first + (last - first) * node.number(.playbackProgress)
        // Its layers have all gone at its very end.
        let picture = file.project(frame.clamped(file.movie.frames.lowerBound, file.movie.frames.upperBound - 1e-3))
        let fit: ImageContent.Fit = node.template.declared.contains(.fit) ? node.word(.fit) : .contain
        let place = fit.frame(of: file.movie.size, in: node.size)
        picture.transform = Transform(scale: place.size / file.movie.size, translation: place.minimum)
        picture.commitPlacement()
        let window = Layer()
        window.box = node.style.box
        window.clips = fit == .cover || window.box.largestRadius > 0
        window.children = [picture]
        window.commit()
        return .tree(window)
    }

    /// It keeps its shape if one side is given.
    func naturalSize(_ axis: Axis) -> Double? {
        guard let shape = file?.movie.size else { return 0 }
        let followsOtherSide = axis == .vertical || node.sizing.writtenSize(axis.other) != nil
        return followsOtherSide ? node.size(axis.other) * shape[axis] / shape[axis.other] : shape[axis]
    }

    /// Of one round, at its own speed.
    var timing: Timing {
        guard let movie = file?.movie else { return Timing(curve: .linear, duration: 0) }
        let (first, last) = stretch(of: movie)
        return Timing(curve: .linear, duration: abs(last - first) / movie.framesPerSecond)
    }

    /// It plays backwards if the last frame is the earlier.
    private func stretch(of movie: any Movie) -> (first: Double, last: Double) {
        func frames(_ property: Property) -> ClosedRange<Double>? {
            guard let name = node.text(property), !name.isEmpty else { return nil }
            return node.attempt { () throws(Diagnostic) in
                try movie.frames(named: name, at: node.location(of: property))
            }
        }
        let (from, to) = (frames(.playbackFrom), frames(.playbackTo))
        if let from, from == to { return (from.lowerBound, from.upperBound) }
        return (from?.lowerBound ?? movie.frames.lowerBound, to?.lowerBound ?? movie.frames.upperBound)
    }

    /// An empty name shows nothing.
    private var file: Cache? {
        guard let name = node.text(.lottie), !name.isEmpty else { return nil }
        if let known = node.caches.extras?.lottie, known.name == name { return known }
        let location = node.location(of: .lottie)
        guard
            let movie = node.attempt({ () throws(Diagnostic) in
                try node.world.scene.media.movie(named: name, at: location)
            })
        else { return nil }
        // A name that is written out has had its warnings at load.
        let written = node.template.place(of: .lottie).map { node.template.bindings[$0].components[0].outcomes } ?? []
        for warning in movie.warnings(named: name, at: location)
        where !written.contains(where: { $0.constantText == name }) {
            node.world.faults.warnOnce(about: warning.message) { warning }
        }
        node.extraCaches.lottie = Cache(name: name, movie: movie, project: movie.makeProjector())
        return node.extraCaches.lottie
    }
}
