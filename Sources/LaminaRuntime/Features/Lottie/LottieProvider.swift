import LaminaGraphics
import LaminaModel

/// Provides the content of a layer that plays a Lottie animation.
final class LottieProvider: ContentProvider {
    private final class Cache: FeatureCache {
        let name: String
        let movie: any VectorAnimation
        let render: (_ frame: Double) -> Layer

        init(name: String, movie: any VectorAnimation) {
            self.name = name
            self.movie = movie
            render = movie.makeRenderer()
        }
    }

    let node: Node

    init(node: Node) { self.node = node }

    var drawn: Content? {
        guard let file else { return nil }
        let (first, last) = frameRange(of: file.movie)
        let frame = first + (last - first) * node.number(.playbackProgress)
        // Stay just before the end, because a Lottie layer's out point is exclusive and the very last instant is empty.
        let picture = file.render(frame.clamped(file.movie.frames.lowerBound, file.movie.frames.upperBound - 1e-3))
        let fit: ImageContent.Fit = node.template.declared.contains(.fit) ? node.keyword(.fit) : .contain
        let destination = fit.frame(of: file.movie.size, in: node.size)
        picture.transform = Transform(scale: destination.size / file.movie.size, translation: destination.minimum)
        picture.commitPlacement()
        let clipLayer = node.makeLayer("lottie")
        clipLayer.box = node.style.box
        clipLayer.clips = fit == .cover || clipLayer.box.largestRadius > 0
        clipLayer.children = [picture]
        clipLayer.commit()
        return .tree(clipLayer, name: file.name)
    }

    /// Returns the intrinsic size, keeping the animation's aspect ratio if one side is given.
    func naturalSize(_ axis: Axis) -> Double? {
        guard let animationSize = file?.movie.size else { return 0 }
        let followsOtherSide = axis == .vertical || node.sizing.sizeExpression(axis.other) != nil
        return followsOtherSide
            ? node.size(axis.other) * animationSize[axis] / animationSize[axis.other] : animationSize[axis]
    }

    /// The linear timing of one loop at the file's own frame rate.
    var playbackTiming: Timing? {
        guard let movie = file?.movie else { return Timing(curve: .linear, duration: 0) }
        let (first, last) = frameRange(of: movie)
        return Timing(curve: .linear, duration: abs(last - first) / movie.framesPerSecond)
    }

    /// Returns the first and last frames to play. The animation plays backwards if `last` is the earlier one.
    private func frameRange(of movie: any VectorAnimation) -> (first: Double, last: Double) {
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

    /// The loaded animation, or nil if its name is empty or it fails to load.
    private var file: Cache? {
        guard let name = node.text(.lottie), !name.isEmpty else { return nil }
        if let cached = node.extras?.features.lazy.compactMap({ $0 as? Cache }).first, cached.name == name {
            return cached
        }
        let location = node.location(of: .lottie)
        guard
            let movie = node.attempt({ () throws(Diagnostic) in
                try node.world.scene.media.movie(named: name, at: location)
            })
        else { return nil }
        // The warnings for a literal name were already reported when the scene was loaded.
        let possibleNames =
            node.template.bindingIndex(of: .lottie).map { node.template.bindings[$0].components[0].outcomes } ?? []
        for warning in movie.warnings(named: name, at: location)
        where !possibleNames.contains(where: { $0.constantText == name }) {
            node.world.diagnostics.warnOnce(about: warning.message) { warning }
        }
        let cache = Cache(name: name, movie: movie)
        node.extraCaches.features = node.extraCaches.features.filter { !($0 is Cache) } + [cache]
        return cache
    }
}
