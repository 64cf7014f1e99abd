import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// Generates Core Animation code for a keyframe animation, with one animation group per layer.
struct CoreAnimationCode {
    private static let keyPaths: [Property: String] = [
        .x: "position.x", .y: "position.y", .width: "bounds.size.width", .height: "bounds.size.height",
        .translateX: "transform.translation.x", .translateY: "transform.translation.y", .scale: "transform.scale",
        .scaleX: "transform.scale.x", .scaleY: "transform.scale.y", .rotate: "transform.rotation.z",
        .rotateX: "transform.rotation.x",
        .rotateY: "transform.rotation.y", .opacity: "opacity", .radius: "cornerRadius", .fill: "backgroundColor",
        .borderWidth: "borderWidth",
        .borderColor: "borderColor", .shadowRadius: "shadowRadius", .shadowColor: "shadowColor",
        .strokeStart: "strokeStart",
        .strokeEnd: "strokeEnd", .strokeWidth: "lineWidth", .strokeColor: "strokeColor",
        .strokeDashOffset: "lineDashPhase", .z: "zPosition",
    ]

    let code: CodeWriter
    let animation: KeyframeAnimation

    func write() {
        let type = code.identifier(animation.swiftTypeName, isType: true)
        code.line()
        code.comment(animation.notes)
        guard !animation.isDriven else {
            return code.block("enum \(type)") {
                code.writeSwiftMappings(animation.mappings, in: type, color: "UIColor", alpha: "alpha")
            }
        }
        let tracks = animation.tracks.filter { track in
            let count = track.property.definition.kind.containsColors ? 4 : 1
            return Self.keyPaths[track.property] != nil
                && track.segments.allSatisfy { $0.from.count == count && $0.to.count == count }
        }
        let unsupported = animation.tracks.filter { track in
            !tracks.contains { $0.layer == track.layer && $0.property == track.property }
        }
        code.comment(
            unsupported.map {
                "Not expressed: the \($0.property.key) of \($0.layer), which is no one value of a CALayer."
            })
        code.comment(
            tracks.filter(\.overlaps).map {
                "Not expressed: the steps of \($0.layer).\($0.property.key) overlap, and here each starts from rest."
            })
        guard !tracks.isEmpty else { return }
        code.requireHelper(Self.layerChangesHelper)
        let isSized = tracks.contains { $0.property == .width || $0.property == .height }
        code.comment(
            "Add each to its view's layer."
                + (isSized ? " A size changes about the anchorPoint, and in the scene from the top left." : ""))
        code.block("enum \(type)") {
            for ofLayer in tracks.grouped(by: { $0.layer == $1.layer }) { write(ofLayer, in: type) }
        }
    }

    private func write(_ tracks: [KeyframeAnimation.Track], in space: String) {
        let segments = tracks.flatMap(\.segments)
        let takesIndex =
            tracks.contains(where: \.isStaggered) || (animation.takesIndex && animation.delay != .number(0))
        let end = KeyframeAnimation.Segment.staggeredTime(
            max(segments.map(\.end).max() ?? 0, animation.length), segments.map(\.stagger).max() ?? 0)
        code.line()
        code.block(
            "static func \(code.identifier(tracks[0].layer, space: space))(\(takesIndex ? "index: Int" : "")) -> CAAnimation"
        ) {
            code.line("var changes = LayerChanges()")
            for track in tracks {
                for segment in track.segments {
                    let from = track.overlaps ? track.value(at: segment.start - 1e-9) : segment.from
                    let easing =
                        switch segment.timing.easing {
                        case .curve(let curve): ".curve(\(curve.points))"
                        case .spring(let spring):
                            ".spring(stiffness: \(spring.stiffness.short), damping: \(spring.damping.short))"
                        }
                    code.line(
                        "changes.add(\"\(Self.keyPaths[track.property] ?? "")\", from: \(value(from, of: track)), to: \(value(segment.to, of: track)), at: \(segment.startTime.serialized(in: .swift)), duration: \(segment.timing.duration.short), \(easing))"
                    )
                }
            }
            code.line(
                "return changes.group(duration: \(animation.repeats ? animation.length.short : end.serialized(in: .swift)), delay: \(animation.delay.serialized(in: .swift)), loops: \(animation.loops.isFinite ? animation.loops.short : ".infinity"), autoreverses: \(animation.autoreverses), holds: \(animation.fillsForwards))"
            )
        }
    }

    private func value(_ parts: [Double], of track: KeyframeAnimation.Track) -> String {
        switch track.property {
        case _ where parts.count == 4:
            return code.swiftLiteral(
                .color(Color(premultiplied: PremultipliedColor(parts))), color: "UIColor", alpha: "alpha") + ".cgColor"
        case .rotate, .rotateX, .rotateY: return "\(parts[0].short) * Double.pi / 180"
        // A `CALayer`'s position is that of its anchor point, not of its top left corner.
        case .x: return (parts[0] + (track.baseValues[.width]?[0] ?? 0) * (track.baseValues[.anchor]?[0] ?? 0.5)).short
        case .y: return (parts[0] + (track.baseValues[.height]?[0] ?? 0) * (track.baseValues[.anchor]?[1] ?? 0.5)).short
        default: return parts[0].short
        }
    }

    private static let layerChangesHelper: String = """
        /// Gathers what happens to one layer. Of two changes to one key path, the later takes over when it begins.
        struct LayerChanges {
            enum Pace {
                case curve(Float, Float, Float, Float)
                case spring(stiffness: CGFloat, damping: CGFloat)
            }

            private var animations: [CABasicAnimation] = []

            mutating func add(_ keyPath: String, from: Any, to: Any, at start: TimeInterval, duration: TimeInterval, _ pace: Pace) {
                let animation: CABasicAnimation
                switch pace {
                case .curve(let x1, let y1, let x2, let y2):
                    animation = CABasicAnimation(keyPath: keyPath)
                    animation.timingFunction = CAMediaTimingFunction(controlPoints: x1, y1, x2, y2)
                case .spring(let stiffness, let damping):
                    let spring = CASpringAnimation(keyPath: keyPath)
                    (spring.mass, spring.stiffness, spring.damping, spring.allowsOverdamping) = (1, stiffness, damping, true)
                    animation = spring
                }
                (animation.fromValue, animation.toValue) = (from, to)
                // A duration of 0 would stand for the default one.
                (animation.beginTime, animation.duration) = (start, max(duration, 0.0001))
                animation.fillMode = animations.contains { $0.keyPath == keyPath } ? .forwards : .both
                animations.append(animation)
            }

            func group(duration: TimeInterval, delay: TimeInterval, loops: Float, autoreverses: Bool, holds: Bool) -> CAAnimation {
                let group = CAAnimationGroup()
                group.animations = animations
                (group.beginTime, group.duration) = (CACurrentMediaTime() + delay, duration)
                (group.repeatCount, group.autoreverses) = (loops, autoreverses)
                (group.fillMode, group.isRemovedOnCompletion) = (.both, !holds)
                return group
            }
        }
        """
}
