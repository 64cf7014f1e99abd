import LaminaGraphics
import LaminaModel

/// The animations, sequences and features that a name in a `play` or `stop` action refers to. The search starts in the
/// innermost component instance or copy around the handler and widens, up to the whole scene, until it finds any.
struct PlaybackTargets {
    private let name: String
    private let world: World
    private var nodes: [Node] = []

    init(named name: String, from origin: Node) {
        self.name = name
        world = origin.world
        let scopes = origin.selfAndAncestors.filter {
            $0.isAddressScope || SequencePlayer(of: $0)?.canPlay(name) == true
        }
        for scope in scopes + [world.root] where nodes.isEmpty {
            scope.forEachNode(containing: .playable) { node in
                let matches =
                    node.template.hasAnimation(.named(name)) || SequencePlayer(of: node)?.canPlay(name) == true
                if matches || node.anyFeature({ $0.playbackName(of: node) == name }) { nodes.append(node) }
            }
        }
    }

    /// Starts or stops all targets, and returns the time at which the last one ends.
    func setPlaying(_ isPlaying: Bool) -> Time {
        let animated = nodes.filter { $0.template.hasAnimation(.named(name)) }.map { $0.playback }
        var end = animated.isEmpty ? world.now : Playback.setPlaying(isPlaying, named: name, on: animated, in: world)
        for player in nodes.compactMap(SequencePlayer.init) {
            if isPlaying { end = max(end, player.play(name)) } else { player.stop(name) }
        }
        for node in nodes {
            for feature in node.features where feature.playbackName(of: node) == name {
                end = max(end, feature.setPlaying(isPlaying, on: node) ?? end)
            }
        }
        return end
    }
}
