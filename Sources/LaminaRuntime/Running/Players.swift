import LaminaGraphics
import LaminaScene

/// All that `play` and `stop` mean by a name: in the nearest instance or copy around a handler that has any; else all.
struct Players {
    private let name: String
    private let world: World
    private var nodes: [Node] = []

    init(named name: String, from origin: Node) {
        self.name = name
        world = origin.world
        let scopes = origin.lineage.filter { $0.isAddressScope || Conductor(of: $0)?.canPlay(name) == true }
        for scope in scopes + [world.root] where nodes.isEmpty {
            scope.forEachNode { node in
                let isMeant = node.template.hasAnimation(.named(name)) || Conductor(of: node)?.canPlay(name) == true
                if isMeant || Emitter(of: node)?.name == name { nodes.append(node) }
            }
        }
    }

    /// Gives the time at which they end.
    func setPlaying(_ isPlaying: Bool) -> Time {
        let animated = nodes.filter { $0.template.hasAnimation(.named(name)) }.map(\.playback)
        var end = animated.isEmpty ? world.now : Playback.setPlaying(isPlaying, named: name, on: animated, in: world)
        for conductor in nodes.compactMap(Conductor.init) {
            if isPlaying { end = max(end, conductor.play(name)) } else { conductor.stop(name) }
        }
        for emitter in nodes.compactMap(Emitter.init) where emitter.name == name {
            end = max(end, emitter.setPlaying(isPlaying))
        }
        return end
    }
}
