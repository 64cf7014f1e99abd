import LaminaGraphics
import LaminaModel

/// The animations, sequences and emitters that a name in a `play` or `stop` action refers to. The search starts in the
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
            scope.forEachNode { node in
                let matches =
                    node.template.hasAnimation(.named(name)) || SequencePlayer(of: node)?.canPlay(name) == true
                if matches || Emitter(of: node)?.name == name { nodes.append(node) }
            }
        }
    }

    /// Starts or stops all targets, and returns the time at which the last one ends.
    func setPlaying(_ isPlaying: Bool) -> Time {
        let animated = nodes.filter { $0.template.hasAnimation(.named(name)) }.map(\.playback)
        var end = animated.isEmpty ? world.now : Playback.setPlaying(isPlaying, named: name, on: animated, in: world)
        for player in nodes.compactMap(SequencePlayer.init) {
            if isPlaying { end = max(end, player.play(name)) } else { player.stop(name) }
        }
        for emitter in nodes.compactMap(Emitter.init) where emitter.name == name {
            end = max(end, emitter.setPlaying(isPlaying))
        }
        return end
    }
}
