import LaminaGraphics
import LaminaScene

/// One element in flight. If several transitions carry it at once, each goes on from where the one before has it.
struct Flight {
    private var look: FlightLook
    /// Each node that it stands for, with how far it has come over those before.
    private var faces: [(node: Node, share: Double)]
    /// It is drawn above this screen.
    private(set) var screen: Node

    /// All that fly between the screens of a stack.
    static func all(in stack: Stack) -> [Flight] {
        var flights: [Flight] = []
        for passage in stack.entries.compactMap(\.passage) where passage.isRunning {
            for (lower, upper) in passage.flyingNodes {
                let index = flights.firstIndex { $0.faces.contains { $0.node === lower } } ?? flights.count
                if index == flights.count {
                    flights.append(
                        Flight(look: FlightLook(lower, in: stack), faces: [(lower, 1)], screen: passage.upper))
                }
                // It has arrived once a sheet is at its lowest detent.
                let lowest = passage.upper.entry?.detents.min() ?? 1
                let share = lowest < 1 ? min(passage.presence / lowest, 1) : passage.presence
                flights[index].look.move(towards: FlightLook(upper, in: stack), by: share)
                flights[index].faces.append((upper, share.clamped(0, 1)))
                flights[index].screen = passage.upper
            }
        }
        for flight in flights {
            for face in flight.faces {
                face.node.extraCaches.flight = Flights.Cache(host: stack.host, look: flight.look)
            }
        }
        return flights
    }

    var layer: Layer {
        let box = Layer()
        let isContinuous = faces.contains { $0.node.layer.box.isContinuous }
        box.box = RoundedBox(size: look.size, radii: look.radii, isContinuous: isContinuous)
        box.transform = Transform(translation: -look.visible.minimum) * look.transform
        box.opacity = look.opacity.clamped(0, 1)
        box.fill = look.fill.w > 0 ? .color(look.fill) : nil
        box.border = look.border.width > 0 ? Border(width: look.border.width, paint: .color(look.border.color)) : nil
        box.shadow = look.shadow.color.w > 0 ? look.shadow : nil
        box.clips = faces.contains { $0.node.layer.clips }
        // The faces' shares add up to one, and so does their light: a cross-fade with no dip half way.
        let blend = Layer()
        var rest = 1.0
        for (node, share) in faces.reversed() {
            blend.children.insert(face(of: node, opacity: rest * share, isContinuous: isContinuous), at: 0)
            rest *= 1 - share
        }
        blend.isIsolated = true
        blend.commit()
        box.children = [blend]
        box.commit()
        let window = Layer()
        window.box = RoundedBox(size: look.visible.size)
        window.transform = Transform(translation: look.visible.minimum)
        window.clips = true
        window.children = [box]
        window.commit()
        return window
    }

    private func face(of node: Node, opacity: Double, isContinuous: Bool) -> Layer {
        let own = node.layer
        let scale = max(look.contentScale(for: node), 1e-6)
        let face = Layer()
        face.box = RoundedBox(size: look.size / scale, radii: look.radii / scale, isContinuous: isContinuous)
        face.transform = Transform(scale: Size(repeating: scale))
        face.opacity = opacity
        face.blend = .plus
        face.fill = own.fill?.solidColor == nil ? own.fill : nil
        face.border = own.border?.paint.solidColor == nil ? own.border : nil
        face.content = own.content
        face.children = own.children
        face.innerShadows = own.innerShadows
        face.glass = own.glass
        face.dim = own.dim
        face.mask = own.mask
        face.blur = own.blur
        face.filter = own.filter
        face.backdropBlur = own.backdropBlur
        face.backdropSaturation = own.backdropSaturation
        face.commit()
        return face
    }
}
